"""All that depends on the insides of numba, so that a new release of it touches only this file.

It has four parts: linking, compiling, passing arguments, and saving machine code.
"""

import functools
import inspect
import operator
import pickle
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite.ir import MDValue
from numba import types
from numba.core import cgutils, ir, serialize
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.callconv import CPUCallConv
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import register_pass
from numba.core.cpu import CPUContext
from numba.core.errors import TypingError
from numba.core.lowering import Lower
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.runtime import rtsys
from numba.core.typed_passes import NativeLowering, NopythonRewrites
from numba.core.typing.templates import AttributeTemplate, builtin_registry
from numba.core.untyped_passes import InlineClosureLikes
from numba.extending import infer_getattr, intrinsic, lower_builtin, lower_getattr_generic

from backtrack.errors import ProblemError
from backtrack.jit import failures, object_code
from backtrack.jit.integers import ExactTyping, Guards, operation_of

__all__ = ["cgutils", "global_compiler_lock"]  # beside what is defined here

INLINED = {"nopython": True, "forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
# Numba links recursive calls while compiling, and cannot link them again on loading.
RECURSIVE_CALL = ".numba.unresolved$"
# What code may refer to and still run without numba: the counting of references, and LLVM's own operations, but for
# those on floats that may become calls of a library.
ALWAYS_AT_HAND = re.compile(r"NRT_(incref|decref|MemInfo_call_dtor)|llvm\.(fabs|sqrt)\..*|llvm\.(?!.*f(32|64)).*")
OWNER, DATA, SHAPE = 0, 4, 5  # some of the parts of an array
NO_COUNTING = "\n".join(
    f"define linkonce_odr void @NRT_{name}(i8* %owner) alwaysinline {{ ret void }}" for name in ("incref", "decref")
)


class Fragment(JITCodeLibrary):
    """The code of a helper.

    Numba would link each helper with all that it calls, optimise that and generate machine code for it, again at every
    level of nesting. Here it is only simplified, and the rest is done once, by the `Whole`.
    """

    codegen = property(lambda self: self)  # so that numba calls the `set_env` below

    def set_env(self, name: str, environment: Any) -> None:
        """Note the Python objects that the code may use, as it does for `print`."""
        self.environment = name, environment

    def _optimize_functions(self, module: Any) -> None:
        """The first level is quicker than numba's third, and the `Whole` comes out as fast."""
        if numba.version_info.short < (0, 62):  # it did little here anyway
            return super()._optimize_functions(module)
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager(opt=1)
                passes.run(function, builder)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class Whole(JITCodeLibrary):
    """The code of an entry, and of every helper that it reaches."""

    _linking_libraries: list[Any]
    is_optimised: bool
    stands_alone = False  # whether it runs without numba

    def link_helpers(self) -> None:
        """Link each once. They become internal, so that LLVM drops them when it has inlined them."""
        module, libraries = self._final_module, list(dict.fromkeys(self._linking_libraries))
        exported = {function.name for function in module.functions if not function.is_declaration}
        for library in libraries:  # the list grows
            if isinstance(library, Fragment):
                libraries += [each for each in dict.fromkeys(library._linking_libraries) if each not in libraries]
        self._fragments, self._linking_libraries = [each for each in libraries if isinstance(each, Fragment)], []
        for fragment in self._fragments:
            module.link_in(fragment._final_module, preserve=True)
        for library in libraries:  # Numba's own come last, since only what is already called is taken from them.
            if not isinstance(library, Fragment) and library is not rtsys.library:
                module.link_in(library._get_module_for_linking(), preserve=True)
        exported |= {each.name.removeprefix(RECURSIVE_CALL) for each in module.global_variables}
        for function in module.functions:
            if not function.is_declaration and function.name not in exported:
                function.linkage = "internal"

    def needs_numba(self) -> bool:
        module = self._final_module
        missing = (each.name for each in (*module.functions, *module.global_variables) if each.is_declaration)
        has_addresses = any(each.name.startswith("numba.dynamic.globals") for each in module.global_variables)
        return has_addresses or not all(map(ALWAYS_AT_HAND.fullmatch, missing))

    def finalize(self) -> None:
        if self.stands_alone:  # It allocates nothing and its arguments are borrowed, so there is nothing to count.
            self._final_module.link_in(llvm.parse_assembly(NO_COUNTING))
        super().finalize()
        for name, environment in (each.environment for each in self._fragments):
            if self._codegen._engine.is_symbol_defined(name):
                self._codegen.set_env(name, environment)

    def _optimize_final_module(self) -> None:
        if self.is_optimised:
            super()._optimize_final_module()


class OwnLowering(Lower):
    """Turns one of our own functions into LLVM. It means the same as numba's would, but is shorter."""

    def pre_lower(self) -> None:
        super().pre_lower()
        graph = compute_cfg_from_blocks(self.func_ir.blocks)
        self.back_edges = {self.blocks[source] for source, _ in graph._back_edges}

    def post_block(self, block: Any) -> None:
        """Our loops are short, so unrolling one of unknown length gains nothing, and it doubles LLVM's work."""
        if block in self.back_edges:
            loop = MDValue(self.module, [], str(len(self.module.metadata)))
            loop.operands = loop, self.module.add_metadata(["llvm.loop.unroll.runtime.disable"])
            self.builder.block.terminator.set_metadata("llvm.loop", loop)
        super().post_block(block)

    def incref(self, kind: Any, value: Any) -> None:
        super().incref(*self.counted_part(kind, value))

    def decref(self, kind: Any, value: Any) -> None:
        super().decref(*self.counted_part(kind, value))

    def counted_part(self, kind: Any, value: Any) -> tuple[Any, Any]:
        """Numba would take out every part of an array to find it."""
        if isinstance(kind, types.Array):
            return types.MemInfoPointer(kind.dtype), self.builder.extract_value(value, OWNER)
        return kind, value

    def lower_inst(self, statement: Any) -> None:
        if isinstance(statement, ir.SetItem | ir.StaticSetItem) and self.is_element(statement.target, statement):
            kind = self.typeof(statement.target.name).dtype
            value = self._cast_var(statement.value, kind)
            self.context.pack_value(self.builder, kind, value, self.address_of(statement.target, statement))
        else:
            super().lower_inst(statement)

    def lower_expr(self, result_type: Any, expression: Any) -> Any:
        if expression.op in ("getitem", "static_getitem") and self.is_element(expression.value, expression):
            kind = self.typeof(expression.value.name).dtype
            value = self.context.unpack_value(self.builder, kind, self.address_of(expression.value, expression))
            return self.context.cast(self.builder, value, kind, result_type)
        return super().lower_expr(result_type, expression)

    def is_element(self, array: Any, access: Any) -> bool:
        """Whether a read or a write is of one element of a contiguous array, with no check of its index."""
        kind = self.typeof(array.name)
        if not isinstance(kind, types.Array) or kind.layout != "C" or self.context.enable_boundscheck:
            return False
        index = self.typeof(_index_in(access).name)
        parts = index if isinstance(index, types.BaseTuple) else [index]
        return len(parts) == kind.ndim and all(isinstance(part, types.Integer) for part in parts)

    def address_of(self, array: Any, access: Any) -> Any:
        """That of an element. Numba would copy the array's description to the stack, and read it back in parts."""
        builder, parts, index = self.builder, self.loadvar(array.name), _index_in(access)
        kind, value, offset = self.typeof(index.name), self.loadvar(index.name), cgutils.intp_t(0)
        is_tuple = isinstance(kind, types.BaseTuple)
        for axis, part in enumerate(kind if is_tuple else [kind]):
            at = self.context.cast(builder, builder.extract_value(value, axis) if is_tuple else value, part, types.intp)
            length = builder.extract_value(parts, [SHAPE, axis])
            if part.signed:
                at = builder.select(cgutils.is_neg_int(builder, at), builder.add(at, length), at)
            offset = builder.add(builder.mul(offset, length), at) if axis else at
        return builder.gep(builder.extract_value(parts, DATA), [offset])


def _index_in(access: Any) -> Any:
    """The variable that holds the index. Where that is a constant, `index` is the constant itself."""
    return access.index if isinstance(access.index, ir.Var) else access.index_var


@register_pass(mutates_CFG=True, analysis_only=False)
class OwnLoweringPass(NativeLowering):
    _name, lowering_class = "backtrack_own_lowering", OwnLowering


class LineNumbers(CPUCallConv):
    """Gives an exception that numba raises, such as for a bad index, the line of the user's code in its traceback."""

    def return_user_exc(self, builder: Any, exc: Any, exc_args: Any = None, loc: Any = None, **name: Any) -> None:
        lowering = self.context.lowering
        if loc is None and builder is lowering.builder:
            loc, name = lowering.loc, {"func_name": lowering.func_ir.func_id.func.__name__}
        super().return_user_exc(builder, exc, exc_args, loc, **name)


class UsersContext(CPUContext):
    call_conv = property(LineNumbers)


class UsersLowering(Lower):
    """Turns a user's function into LLVM, with the guards of `integers`."""

    def lower_function_body(self) -> Any:
        self.context.__class__, self.context.lowering = UsersContext, self  # each function has its own copy
        self.guards = Guards(self)
        return super().lower_function_body()

    def lower_inst(self, statement: Any) -> None:
        if isinstance(statement, ir.Assign):
            source = statement.value
            copied = source.value if getattr(source, "op", "") == "cast" else source  # a cast comes before a return
            if isinstance(copied, ir.Var):
                self.guards.convert(copied, self.type_of(statement.target))
            self.guards.before_operation(*self.call_in(source), statement.target)
        super().lower_inst(statement)

    def lower_binop(self, kind: Any, expression: Any, operation: Any) -> Any:
        return self.guards.corrected(*self.call_in(expression), super().lower_binop(kind, expression, operation))

    def call_in(self, expression: Any) -> tuple[Any, list[Any]]:
        """The operator or function that an expression applies, if any, and its operands."""
        match getattr(expression, "op", ""):
            case "binop" | "inplace_binop":
                return operation_of(expression.fn), [expression.lhs, expression.rhs]
            case "unary":
                return expression.fn, [expression.value]
            case "call":
                return operation_of(self.type_of(expression.func)), list(expression.args)
        return None, []

    def uses_of(self, variable: Any) -> Iterator[tuple[Any, Any]]:
        """For each statement that reads a variable, its operation and the variable that this writes to."""
        for statement in (statement for block in self.func_ir.blocks.values() for statement in block.body):
            target = getattr(statement, "target", None)
            if any(each.name == variable.name and each is not target for each in statement.list_vars()):
                is_store = isinstance(statement, ir.SetItem | ir.StaticSetItem)
                yield operator.setitem if is_store else self.call_in(getattr(statement, "value", None))[0], target

    def type_of(self, variable: Any) -> Any:
        return types.unliteral(self.typeof(variable.name))

    def bits_of(self, variable: Any) -> Any:
        return self.context.cast(self.builder, self.loadvar(variable.name), self.typeof(variable.name), types.int64)

    def refuse_if(self, condition: Any, message: str) -> None:
        with self.builder.if_then(condition, likely=False):
            self.context.call_conv.return_user_exc(self.builder, ProblemError, (message,))


@register_pass(mutates_CFG=True, analysis_only=False)
class UsersLoweringPass(NativeLowering):
    _name, lowering_class = "backtrack_users_lowering", UsersLowering


class RememberingTyping:
    """Numba's typing context, which would try every overload of an operator again at each use of it."""

    signatures: ClassVar[dict[object, Any]] = {}

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, args: tuple[Any, ...], keywords: Any) -> Any:
        key = function, *args, *dict(keywords).items()
        if not self.signatures.get(key):
            self.signatures[key] = self._context.resolve_function_type(function, args, keywords)
        return self.signatures[key]


def with_passes(pipeline: Any, replacements: dict[Any, Any]) -> list[Any]:
    """The pipeline, with some of its passes replaced or left out."""
    passes = ((replacements.get(each, each), name) for each, name in pipeline.passes)
    pipeline.passes = [(each, name) for each, name in passes if each]
    pipeline.finalize()
    return [pipeline]


class FragmentCompiler(Compiler):
    """Compiles a twin. That of a user's function has the attribute `checks_indexes`."""

    def __init__(self, typing_context: Any, target_context: Any, _: Any, *rest: Any) -> None:
        super().__init__(typing_context, target_context, Fragment(target_context.codegen(), "helper"), *rest)
        self.state.typingctx = RememberingTyping(typing_context)

    def define_pipelines(self) -> list[Any]:
        """Our own code has no arithmetic on whole arrays to fuse, and numba need not check its work after each pass."""
        (pipeline,) = super().define_pipelines()
        if isinstance(self.state.typingctx, ExactTyping):
            return with_passes(pipeline, {NativeLowering: UsersLoweringPass})
        pipeline._ENFORCING = False
        replacements = {NativeLowering: OwnLoweringPass, NopythonRewrites: None}
        has_closures = any(map(inspect.iscode, self.state.func_id.code.co_consts))
        return with_passes(pipeline, replacements if has_closures else replacements | {InlineClosureLikes: None})

    def compile_extra(self, function: Any) -> Any:
        if hasattr(function, "checks_indexes"):
            self.state.typingctx = ExactTyping(self.state.typingctx)
            self.state.targetctx.enable_boundscheck = function.checks_indexes
        try:
            code = super().compile_extra(function)
            kinds, words = getattr(function, "answer", None) or (object, "")
            if not isinstance(code.signature.return_type, kinds):
                raise TypingError(f"it returns {code.signature.return_type}, not {words}")
            return code
        except Exception as error:
            failures.noted.append((function, error))
            raise


OVERLOADING = {"strict": False, "jit_options": INLINED | {"pipeline_class": FragmentCompiler}}


class EntryLowering(Lower):
    def create_cpython_wrapper(self, release_gil: bool = False) -> None:
        """Code that stands alone needs none, since `object_code` calls it."""
        library = self.library
        library.link_helpers()
        can_be_called = _result_of(self.fndesc) and all(map(_is_words, self.fndesc.argtypes))
        library.stands_alone = can_be_called and not library.needs_numba()
        if not library.stands_alone:
            library.add_linking_library(rtsys.library)
            super().create_cpython_wrapper(release_gil)


def _result_of(function: Any) -> Any:
    """What the function returns, as in `object_code.Files`, or None if that cannot describe it."""
    kind = types.unliteral(function.restype)
    if isinstance(kind, types.UniTuple) and kind.dtype == types.int64:
        return tuple, len(kind)
    return {types.none: (None, 1), types.boolean: (bool, 1), types.int64: (int, 1)}.get(kind)


def _is_words(kind: Any) -> bool:
    """Whether `object_code` can pass an argument of this type."""
    if isinstance(kind, types.BaseTuple):
        return all(map(_is_words, kind))
    return isinstance(kind, types.Array | types.Boolean | types.Integer | types.Float)


@register_pass(mutates_CFG=True, analysis_only=False)
class EntryLoweringPass(NativeLowering):
    _name, lowering_class = "backtrack_entry_lowering", EntryLowering


class EntryCompiler(Compiler):
    """Compiles a function that Python calls. It has the attribute `is_optimised`."""

    def define_pipelines(self) -> list[Any]:
        return with_passes(super().define_pipelines()[0], {NativeLowering: EntryLoweringPass})

    def compile_extra(self, function: Any) -> Any:
        self.state.flags.noalias = True  # The arrays do not overlap, so a write to one need not reload the others.
        library = self.state.library = Whole(self.state.targetctx.codegen(), function.__qualname__)
        library.is_optimised = function.is_optimised
        library.enable_object_caching()
        return super().compile_extra(function)


class Helper(CPUDispatcher):
    """Compiles once for `int`, where numba would compile once for each constant that is passed."""

    def get_call_template(self, args: Any, kws: dict[str, Any]) -> Any:
        general = [types.intp if isinstance(arg, types.IntegerLiteral) else arg for arg in args]
        return super().get_call_template(general, kws)


def helper(function: Callable[..., Any], declared_types: dict[str, Any], options: dict[str, Any]) -> Any:
    """A function that compiled code can call, and that is inlined there."""
    return Helper(function, declared_types, options | INLINED, FragmentCompiler)


def compile_entry(function: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
    entry = CPUDispatcher(function, {}, {"nopython": True, "nogil": True, "no_cfunc_wrapper": True}, EntryCompiler)
    entry.compile(signature)
    return entry.overloads[signature]


def compiles_for(feature: str) -> bool:
    """Whether numba uses this instruction set. It may leave out some that the processor has."""
    return f"+{feature}" in cpu_target.target_context.codegen().magic_tuple()[-1].split(",")


def registered_overloads() -> list[tuple[object, Callable[..., Any]]]:
    """What `@overload` and its like have told numba: each function or attribute's name, and its overload."""
    templates = *builtin_registry.functions, *builtin_registry.attributes
    return [(getattr(t, "_attr", t.key), t._overload_func) for t in templates if hasattr(t, "_overload_func")]


# Numba passes a tuple as all of its parts, and counts references to each array at every assignment. For a record of
# dozens of arrays that is most of the time that compiling takes. So arguments travel with no reference counts, and a
# record of our own travels as one pointer. Compiled code can read its fields and unpack it, and no more.


class Reference(types.BaseTuple):
    """The address of a record's fields. Each record class has a subclass of this."""

    def __init__(self, parts: list[Any], owner: Any) -> None:
        self.fields, self.types = owner._fields, tuple(parts)
        super().__init__(f"{owner.__name__}{self.types}")

    def __len__(self) -> int:
        return len(self.types)

    def __getitem__(self, index: int) -> Any:
        return self.types[index]


@infer_getattr
class ReferenceFields(AttributeTemplate):
    key = Reference

    def generic_resolve(self, record: Any, name: str) -> Any:
        return record.types[record.fields.index(name)] if name in record.fields else None


@lower_getattr_generic(Reference)
def _read_field(context: Any, builder: Any, record: Any, address: Any, name: str) -> Any:
    return builder.load(_field(context, builder, record, address, record.fields.index(name)))


@lower_builtin("static_getitem", Reference, types.IntegerLiteral)
def _unpack_field(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(_field(context, builder, signature.args[0], *args))


def _field(context: Any, builder: Any, record: Any, address: Any, index: int) -> Any:
    offset, kind = 8 * sum(map(_words_in, record.types[:index])), context.get_value_type(record.types[index])
    return builder.bitcast(builder.gep(address, [cgutils.intp_t(offset)], inbounds=True), kind.as_pointer())


@functools.cache
def _words_in(kind: Any) -> int:
    context = cpu_target.target_context
    return -(-context.get_abi_sizeof(context.get_value_type(kind)) // 8)


def as_passed(kind: Any) -> Any:
    """The type that an argument has on its way in from Python."""
    parts = list(kind if isinstance(kind, types.BaseTuple) else ())
    passed = [as_passed(part) for part in parts]
    return types.Tuple(passed) if isinstance(kind, Reference) or passed != parts else kind


def borrower(inside: Any) -> Any:
    """An intrinsic that converts an argument to the type `inside`, without reference counts: the caller owns it."""

    def disown(context: Any, builder: Any, kind: Any, item: Any) -> Any:
        if isinstance(kind, types.Array):
            array = context.make_array(kind)(context, builder, item)
            array.meminfo = array.meminfo.type(None)
            return array._getvalue()
        if not isinstance(kind, types.BaseTuple):
            context.nrt.incref(builder, kind, item)
            return item
        parts = [disown(context, builder, part, builder.extract_value(item, i)) for i, part in enumerate(kind)]
        if not isinstance(kind, Reference):
            return context.make_tuple(builder, kind, parts)
        words = sum(map(_words_in, kind))
        address = builder.bitcast(cgutils.alloca_once(builder, cgutils.intp_t, words), cgutils.voidptr_t)
        for index, part in enumerate(parts):
            builder.store(part, _field(context, builder, kind, address, index))
        return address

    @intrinsic
    def borrow(_: Any, value: Any) -> Any:
        return inside(value), lambda context, builder, _, args: disown(context, builder, inside, args[0])

    return borrow


def _versions() -> tuple[object, ...]:
    """What code that needs numba depends on, beside all that `object_code.platform` names."""
    return sys.version, numba.__version__, np.__version__, cpu_target.target_context.codegen().magic_tuple()


@global_compiler_lock
def saved(code: Any) -> object:
    """What `object_code.Code` or `rebuilt` takes, or None if the code would not work in another process."""
    if code.library.stands_alone:
        function, compiled = code.fndesc, code.library._get_compiled_object()
        kind = code.target_context.call_conv.get_function_type(function.restype, function.argtypes)
        return object_code.Files(compiled, object_code.call_of(function.llvm_func_name, kind), _result_of(function))
    if code.library.has_dynamic_globals:
        return None
    data = serialize.dumps(code._reduce())
    return None if RECURSIVE_CALL.encode() in data else (_versions(), data)


@global_compiler_lock
def rebuilt(versions: object, data: bytes) -> Any:
    """Saved code that needs numba, or None if it cannot be used."""
    if versions != _versions():
        return None
    rtsys.initialize(cpu_target.target_context)
    try:
        return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(data))
    except (ImportError, AttributeError):  # it names a class that has since moved
        return None
