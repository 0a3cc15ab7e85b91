"""What compiled code uses in place of the functions in `bits`."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from backtrack.jit.internals import cgutils


@intrinsic
def count_bits(_: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda c, b, s, args: b.ctpop(args[0])


@intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda c, b, s, args: b.cttz(args[0], cgutils.false_bit)


@intrinsic
def highest_bit(_: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda c, b, s, args: b.sub(args[0].type(63), b.ctlz(args[0], cgutils.false_bit))


@intrinsic
def entries_below(_: Any, array: Any, start: Any, limit: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> Any:
        shape, first = ir.VectorType(args[2].type, 64), b.gep(c.make_array(array)(c, b, args[0]).data, [args[1]])
        limits = shape(ir.Undefined)
        for at in range(64):
            limits = b.insert_element(limits, args[2], ir.IntType(32)(at))
        entries = b.load(b.bitcast(first, shape.as_pointer()), align=1)
        return b.bitcast(b.icmp_signed("<", entries, limits), ir.IntType(64))

    return types.int64(array, types.intp, array.dtype), emit


@intrinsic
def unsigned(_: Any, index: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> Any:
        b.assume(b.icmp_signed(">=", args[0], args[0].type(0)))
        return args[0]

    return types.int64(types.int64), emit


@intrinsic
def window(_: Any, array: Any, start: Any, length: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> Any:
        view = c.make_array(array)(c, b, args[0])
        view.data, view.nitems, view.shape = b.gep(view.data, [args[1]]), args[2], cgutils.pack_array(b, [args[2]])
        view.meminfo = view.meminfo.type(None)
        return view._getvalue()

    return array(array, types.intp, types.intp), emit


@intrinsic
def copy_array(_: Any, source: Any, target: Any) -> Any:
    def emit(c: Any, b: Any, s: Any, args: Any) -> Any:
        origin, copy = c.make_array(source)(c, b, args[0]), c.make_array(target)(c, b, args[1])
        cgutils.raw_memcpy(b, copy.data, origin.data, origin.nitems, origin.itemsize)
        return c.get_dummy_value()

    return types.void(source, target), emit
