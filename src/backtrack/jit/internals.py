"""All that depends on the insides of numba, so that a new release of it touches only this file.

It has three parts: compiling, passing arguments, and saving machine code.
"""

import operator
import pickle
import sys
from collections.abc import Callable, Iterator
from typing import Any

import llvmlite
import numba
import numpy as np
from numba import types
from numba.core import cgutils, ir, serialize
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
from numba.core.typed_passes import NativeLowering
from numba.core.typing.templates import AttributeTemplate, builtin_registry
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic

from backtrack.errors import ProblemError
from backtrack.jit import failures
from backtrack.jit.integers import ExactTyping, Guards, operation_of

__all__ = ["cgutils", "global_compiler_lock"]  # beside what is defined here

INLINED = {"nopython": True, "forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
# Numba links recursive calls while compiling, and cannot link them again on loading.
RECURSIVE_CALL = b".numba.unresolved$"


class Fragment(JITCodeLibrary):
    """The code of a helper, which only ever runs inlined.

    Numba would optimise each helper and generate machine code for it, again at every level of nesting. Leaving
    both to the finished function makes compiling several times faster.
    """

    def _optimize_final_module(self) -> None:
        self._shared_module = self._final_module.clone()
        for module, linkage in (self._shared_module, "linkonce_odr"), (self._final_module, "available_externally"):
            for function in module.functions:
                if not function.is_declaration and function.linkage.name in ("external", "linkonce_odr"):
                    function.linkage = linkage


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


class FragmentCompiler(Compiler):
    """Compiles a twin. That of a user's function has the attribute `checks_indexes`."""

    def __init__(self, typing_context: Any, target_context: Any, _: Any, *rest: Any) -> None:
        super().__init__(typing_context, target_context, Fragment(target_context.codegen(), "helper"), *rest)

    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        if isinstance(self.state.typingctx, ExactTyping):
            pipeline.passes = [(UsersLoweringPass if p is NativeLowering else p, name) for p, name in pipeline.passes]
            pipeline.finalize()
        return [pipeline]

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


class EntryCompiler(Compiler):
    """Tells LLVM that the arrays do not overlap, so that a write to one need not reload the others."""

    def compile_extra(self, function: Any) -> Any:
        self.state.flags.noalias = True
        return super().compile_extra(function)


class Helper(CPUDispatcher):
    """Compiles once for `int`, where numba would compile once for each constant that is passed."""

    def get_call_template(self, args: Any, kws: dict[str, Any]) -> Any:
        general = [types.intp if isinstance(arg, types.IntegerLiteral) else arg for arg in args]
        return super().get_call_template(general, kws)


def helper(function: Callable[..., Any], declared_types: dict[str, Any], options: dict[str, Any]) -> Any:
    """A function that compiled code can call, and that is inlined there."""
    return Helper(function, declared_types, options | INLINED, FragmentCompiler)


def compile_entry(function: Callable[..., Any], signature: tuple[Any, ...], callable_from_python: bool) -> Any:
    options = {"nogil": True, "no_cfunc_wrapper": True, "no_cpython_wrapper": not callable_from_python}
    entry = CPUDispatcher(function, {}, {"nopython": True, **options}, EntryCompiler)
    entry.compile(signature)
    return entry.overloads[signature]


def registered_overloads() -> list[tuple[object, Callable[..., Any]]]:
    """What `@overload` and its like have told numba: each function or attribute's name, and its overload."""
    templates = *builtin_registry.functions, *builtin_registry.attributes
    return [(getattr(t, "_attr", t.key), t._overload_func) for t in templates if hasattr(t, "_overload_func")]


# Numba passes a tuple as all of its parts, and counts references to each array at every assignment. For a record of
# dozens of arrays that is most of the time that compiling takes. So arguments travel with no reference counts, and a
# record that is marked `by_reference` travels as one pointer.


class Reference(types.Type):
    """The address of a record's fields. Each record class has a subclass of this."""

    def __init__(self, parts: list[Any], owner: Any) -> None:
        self.fields, self.parts = owner._fields, types.Tuple(parts)
        super().__init__(f"{owner.__name__}{self.parts}")


@infer_getattr
class ReferenceFields(AttributeTemplate):
    key = Reference

    def generic_resolve(self, record: Any, name: str) -> Any:
        return record.parts[record.fields.index(name)] if name in record.fields else None


@lower_getattr_generic(Reference)
def _read_field(context: Any, builder: Any, record: Any, address: Any, name: str) -> Any:
    return builder.load(_field(context, builder, record, address, record.fields.index(name)))


def _field(context: Any, builder: Any, record: Any, address: Any, index: int) -> Any:
    kinds = [context.get_value_type(part) for part in record.parts[: index + 1]]
    offset = sum(-(-context.get_abi_sizeof(kind) // 8) * 8 for kind in kinds[:-1])
    return builder.bitcast(builder.gep(address, [cgutils.intp_t(offset)], inbounds=True), kinds[-1].as_pointer())


def as_passed(kind: Any) -> Any:
    """The type that an argument has on its way in from Python."""
    parts = list(kind.parts if isinstance(kind, Reference) else kind if isinstance(kind, types.BaseTuple) else ())
    passed = [as_passed(part) for part in parts]
    return types.Tuple(passed) if isinstance(kind, Reference) or passed != parts else kind


def borrower(inside: Any) -> Any:
    """An intrinsic that converts an argument to the type `inside`, without reference counts: the caller owns it."""

    def disown(context: Any, builder: Any, kind: Any, item: Any) -> Any:
        if isinstance(kind, types.Array):
            array = context.make_array(kind)(context, builder, item)
            array.meminfo = array.meminfo.type(None)
            return array._getvalue()
        if not isinstance(kind, types.BaseTuple | Reference):
            context.nrt.incref(builder, kind, item)
            return item
        kinds = kind.parts if isinstance(kind, Reference) else kind
        parts = [disown(context, builder, part, builder.extract_value(item, i)) for i, part in enumerate(kinds)]
        if not isinstance(kind, Reference):
            return context.make_tuple(builder, kind, parts)
        words = sum(-(-context.get_abi_sizeof(part.type) // 8) for part in parts)
        address = builder.bitcast(cgutils.alloca_once(builder, cgutils.intp_t, words), cgutils.voidptr_t)
        for index, part in enumerate(parts):
            builder.store(part, _field(context, builder, kind, address, index))
        return address

    @intrinsic
    def borrow(_: Any, value: Any) -> Any:
        return inside(value), lambda context, builder, _, args: disown(context, builder, inside, args[0])

    return borrow


def platform() -> str:
    """Everything but the source that decides the machine code: versions, numba's settings and the processor."""
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    settings = numba.config.BOUNDSCHECK, int(numba.config.OPT), cpu_target.target_context.codegen().magic_tuple()
    return repr((versions, settings))


def loads(data: bytes | None) -> Any:
    """The code that `dumps` saved, or None if there is none that can be used."""
    if data is None:
        return None
    with global_compiler_lock:
        rtsys.initialize(cpu_target.target_context)
        try:
            return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(data))
        except (ImportError, AttributeError):  # it names a class that has since moved
            return None


@global_compiler_lock
def dumps(code: Any) -> bytes | None:
    """None if the code would not work in another process."""
    if code.library.has_dynamic_globals:
        return None
    data = serialize.dumps(code._reduce())
    return None if RECURSIVE_CALL in data else data


def object_file_of(code: Any) -> tuple[bytes, str, Any, int | None]:
    """The object file of a compiled function, its name and LLVM type there, and how many integers it returns."""
    _, _, (compiled, _) = code.library.serialize_using_object_code()
    kind = code.target_context.call_conv.get_function_type(code.fndesc.restype, code.fndesc.argtypes)
    return compiled, code.fndesc.llvm_func_name, kind, getattr(code.signature.return_type, "count", None)
