"""What compiled code uses in place of the functions in `vector`: portable LLVM, which picks the instructions."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from backtrack.jit.internals import cgutils, compiles_for
from backtrack.jit.vector import CHUNK, compiled_lane_count

LANES = compiled_lane_count()

_WORD, _INDEX = ir.IntType(16), ir.IntType(32)
_VECTOR, _BYTES = ir.VectorType(_WORD, LANES), ir.VectorType(ir.IntType(8), LANES)


class VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name=f"u16x{LANES}")


@register_model(VectorType)
class VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


vector = VectorType()


def _address(context: Any, builder: Any, kind: Any, array: Any, word: Any, length: int) -> Any:
    """Where `length` words begin, at an offset in words from the start of a contiguous uint16 array."""
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [word]), ir.VectorType(_WORD, length).as_pointer())


def _row(context: Any, builder: Any, signature: Any, args: Any, offset: int = 0) -> Any:
    word = builder.mul(builder.add(args[1], args[1].type(offset)), args[1].type(LANES))
    return _address(context, builder, signature.args[0], args[0], word, LANES)


def _call(name: str) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        shape = ir.FunctionType(_VECTOR, [_VECTOR] * len(args))
        return builder.call(cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.v{LANES}i16"), args)

    return emit


def _shuffle(builder: Any, a: Any, b: Any, picks: Sequence[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(_INDEX, len(picks)), list(picks)))


@intrinsic
def lane_count(_: Any) -> Any:
    return types.intp(), lambda c, b, s, args: cgutils.intp_t(LANES)


@intrinsic
def load(_: Any, board: Any, row: Any) -> Any:
    return vector(board, types.intp), lambda c, b, s, args: b.load(_row(c, b, s, args), align=2)


@intrinsic
def store(_: Any, board: Any, row: Any, value: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> None:
        b.store(args[2], _row(c, b, s, args), align=2)

    return types.void(board, types.intp, vector), emit


@intrinsic
def widen(_: Any, array: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> Any:
        data = b.bitcast(c.make_array(array)(c, b, args[0]).data, _BYTES.as_pointer())
        return b.zext(b.load(data, align=1), _VECTOR)

    return vector(array), emit


@intrinsic
def narrow(_: Any, array: Any, value: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> None:
        data = b.bitcast(c.make_array(array)(c, b, args[0]).data, _BYTES.as_pointer())
        b.store(b.trunc(args[1], _BYTES), data, align=1)

    return types.void(array, vector), emit


@intrinsic
def splat(_: Any, number: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> Any:
        first = b.insert_element(ir.Constant(_VECTOR, ir.Undefined), args[0], _INDEX(0))
        return _shuffle(b, first, first, [0] * LANES)

    return vector(types.uint16), emit


@intrinsic
def count_each(_: Any, a: Any) -> Any:
    return vector(vector), _call("ctpop")


@intrinsic
def past_two(_: Any, a: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> Any:
        if compiles_for("avx512bitalg"):  # Other processors take longer to count the bits than to clear two.
            return _call("usub.sat")(c, b, s, [_call("ctpop")(c, b, s, args), _VECTOR(2)])
        rest = b.and_(args[0], b.sub(args[0], _VECTOR(1)))
        return b.and_(rest, b.sub(rest, _VECTOR(1)))

    return vector(vector), emit


@intrinsic
def minimum(_: Any, a: Any, b: Any) -> Any:
    return vector(vector, vector), _call("umin")


@intrinsic
def excess(_: Any, a: Any, b: Any) -> Any:
    return vector(vector, vector), _call("usub.sat")


@intrinsic
def in_two(_: Any, a: Any, b: Any, c: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> Any:
        if LANES == 16 or not compiles_for("avx512f"):
            return b.or_(b.and_(*args[:2]), b.and_(b.or_(*args[:2]), args[2]))
        # AVX-512 has an instruction for any function of three bits, but LLVM does not find this one.
        wide, truth_table = ir.VectorType(_INDEX, LANES // 2), _INDEX(0b11101000)
        shape = ir.FunctionType(wide, [wide, wide, wide, _INDEX])
        logic = cgutils.get_or_insert_function(b.module, shape, "llvm.x86.avx512.pternlog.d.512")
        return b.bitcast(b.call(logic, [*(b.bitcast(each, wide) for each in args), truth_table]), _VECTOR)

    return vector(vector, vector, vector), emit


@intrinsic
def if_equal(_: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    return vector(*[vector] * 4), lambda c, b, s, args: b.select(b.icmp_unsigned("==", *args[:2]), *args[2:])


@intrinsic
def equal_lanes(_: Any, a: Any, b: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> Any:
        return b.zext(b.bitcast(b.icmp_unsigned("==", *args), ir.IntType(LANES)), ir.IntType(64))

    return types.int64(vector, vector), emit


@intrinsic
def in_lanes(_: Any, lanes: Any, then: Any, otherwise: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> Any:
        return b.select(b.bitcast(b.trunc(args[0], ir.IntType(LANES)), ir.VectorType(ir.IntType(1), LANES)), *args[1:])

    return vector(types.int64, vector, vector), emit


@intrinsic
def opaque(_: Any, number: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> Any:
        return b.asm(ir.FunctionType(args[0].type, [args[0].type]), "", "=r,0", args, side_effect=False)

    return types.intp(types.intp), emit


@intrinsic
def transpose_chunks(_: Any, board: Any, first_row: Any) -> Any:
    def interleave(builder: Any, a: Any, b: Any, run: int, half: int) -> Any:
        starts = [chunk + half * CHUNK // 2 + i for chunk in range(0, LANES, CHUNK) for i in range(0, CHUNK // 2, run)]
        return _shuffle(builder, a, b, [side + at + i for at in starts for side in (0, LANES) for i in range(run)])

    def emit(c: Any, b: Any, s: Any, args: Any) -> None:
        places = [_row(c, b, s, args, offset) for offset in range(CHUNK)]
        rows = [b.load(place, align=2) for place in places]
        for run in (1, 2, 4):
            uppers = [i for i in range(CHUNK) if not i & run]
            rows = [interleave(b, rows[i], rows[i + run], run, half) for i in uppers for half in (0, 1)]
        for row, place in zip(rows, places, strict=True):
            b.store(row, place, align=2)

    return types.void(board, types.intp), emit


def _chunks(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    """Where each chunk of a vector is, for the words of one lane from `args[1]` on."""
    first = builder.mul(args[1], args[1].type(LANES))
    words = (builder.add(first, first.type(word * LANES)) for word in range(0, LANES, CHUNK))
    return [_address(context, builder, signature.args[0], args[0], word, CHUNK) for word in words]


@intrinsic
def load_words(_: Any, lane: Any, word: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> Any:
        parts = [b.load(place, align=2) for place in _chunks(c, b, s, args)]
        while len(parts) > 1:
            pairs = zip(parts[::2], parts[1::2], strict=True)
            parts = [_shuffle(b, low, high, range(2 * low.type.count)) for low, high in pairs]
        return parts[0]

    return vector(lane, types.intp), emit


@intrinsic
def store_words(_: Any, lane: Any, word: Any, value: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> None:
        for first, place in zip(range(0, LANES, CHUNK), _chunks(c, b, s, args), strict=True):
            b.store(_shuffle(b, args[2], args[2], range(first, first + CHUNK)), place, align=2)

    return types.void(lane, types.intp, vector), emit


@intrinsic
def copy_chunk(_: Any, source: Any, source_word: Any, target: Any, target_word: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> None:
        chunk = b.load(_address(c, b, s.args[0], args[0], args[1], CHUNK), align=2)
        b.store(chunk, _address(c, b, s.args[2], args[2], args[3], CHUNK), align=2)

    return types.void(source, types.intp, target, types.intp), emit


def _define(instruction: str, *operators: Callable[..., Any]) -> None:
    for each in operators:
        type_callable(each)(lambda _: lambda a, b: vector if a == b == vector else None)
        lower_builtin(each, VectorType, VectorType)(lambda c, b, s, args: getattr(b, instruction)(*args))


_define("and_", operator.and_, operator.iand)
_define("or_", operator.or_, operator.ior)
_define("xor", operator.xor, operator.ixor)
_define("add", operator.add, operator.iadd)
_define("sub", operator.sub, operator.isub)
_define("shl", operator.lshift)
_define("lshr", operator.rshift)
type_callable(operator.invert)(lambda _: lambda a: vector if a == vector else None)
lower_builtin(operator.invert, VectorType)(lambda c, b, s, args: b.not_(args[0]))
