"""Compiling a plain function with numba.

Numba freezes globals into a function when it first compiles it, and keeps that function for the life of the
process. So numba gets a copy of every function, called a twin. Later compilations use the same twins, which saves
typing and lowering them again, until anything that went into one has changed. So no old value can reach new code.
"""

import contextlib
import functools
import gc
import inspect
from collections.abc import Callable, Iterator
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

import numba
import numpy as np
from numba import types
from numba.extending import is_jitted, models, overload, overload_attribute, overload_method, register_model

from backtrack.errors import is_ours, place_of
from backtrack.jit import bits, failures, instructions, internals, simd, vector
from backtrack.jit.dependencies import (
    MISSING,
    Dependencies,
    all_names,
    global_names,
    is_all_ours,
    is_library,
    member,
    overloads,
)
from backtrack.jit.inheritance import SuperCall, super_calls, without_super
from backtrack.jit.internals import OVERLOADING, Reference, as_passed, borrower
from backtrack.jit.plain import UNOPTIMISED, PlainArray, is_record

F = TypeVar("F", bound=Callable[..., Any])

NEVER = 1 << 30  # as a threshold of the garbage collector
WHOLE = (types.Integer, types.Boolean), "an integer or a bool"
NUMBER = (types.Integer, types.Boolean, types.Float), "a number"
ANSWERING_HOOKS = "moves", "check", "accept"
INSTRUCTIONS: dict[object, Any] = {
    function: getattr(compiled, name)
    for plain, compiled in ((bits, instructions), (vector, simd))
    for name, function in inspect.getmembers(plain, inspect.isfunction)
    if hasattr(compiled, name)
}
"""For each function that is a single instruction, the intrinsic of the same name."""

_twins: dict[bool, "Twins"] = {}  # with users' indexes checked, and unchecked


@contextlib.contextmanager
def _collecting_only_the_young() -> Iterator[None]:
    """Looking for garbage among all of numba's many objects would take a sixth of the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(10_000, NEVER, NEVER)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _with_a_large_frame(function: F) -> F:
    """Python keeps its frames in small blocks, and frees a block as soon as it is empty.

    Numba's deep calls cross the end of a block thousands of times a second, at two system calls each. A large frame
    gets a block of up to twice its size, and the rest of that holds all of those calls.
    """
    function.__code__ = function.__code__.replace(co_stacksize=1 << 16)
    return function


@internals.global_compiler_lock
@_collecting_only_the_young()
@_with_a_large_frame
def translate(function: Callable[..., Any], args: tuple[Any, ...], dependencies: Dependencies) -> Any:
    """Compile `function` for arguments like `args`, with everything that it calls inlined."""
    twins = _twins.pop(dependencies.checked, None)  # they are put back only if nothing fails
    if not (twins and twins.can_serve(dependencies)):
        twins = Twins()
    twins.served.append(dependencies)
    names = ", ".join(f"arg{i}" for i in range(len(args)))
    lent = ", ".join(f"borrow{i}(arg{i})" for i in range(len(args)))
    scope = {"__name__": __name__, "body": twins.of(function)}
    kinds = [twins.type_of(arg) for arg in args]
    scope |= {f"borrow{i}": borrower(kind) for i, kind in enumerate(kinds)}
    exec(f"def entry({names}): return body({lent})", scope)
    scope["entry"].__qualname__ = f"{function.__name__}_{dependencies.digest[:16]}"
    scope["entry"].is_optimised = function not in UNOPTIMISED
    failures.noted.clear()
    try:
        code = internals.compile_entry(scope["entry"], tuple(map(as_passed, kinds)))
    except Exception as error:
        raise failures.explained(dependencies.name, error) from None
    _twins[dependencies.checked] = twins
    return code


class Twins:
    """The functions and NamedTuple types of one or more compilations."""

    def __init__(self) -> None:
        self.served: list[Dependencies] = []
        self.overloads = overloads()
        self.made: dict[object, Any] = dict(INSTRUCTIONS)
        self.inherited: dict[tuple[FunctionType, SuperCall], object] = {}

    @property
    def dependencies(self) -> Dependencies:
        """Those of the compilation in hand."""
        return self.served[-1]

    def can_serve(self, new: Dependencies) -> bool:
        """What `super()` means depends on the arguments, so that may differ even if nothing has changed."""
        inherits_alike = all(new.inherited(*call) is method for call, method in self.inherited.items())
        return inherits_alike and self.overloads == overloads() and all(each.is_current() for each in self.served)

    def of(self, value: Any, mentioned: tuple[str, ...] = ()) -> Any:
        """What compiled code sees in place of a global."""
        if is_jitted(value) and not is_library(value):
            return self.function(value.py_func, value.targetoptions, value.locals)
        if isinstance(value, staticmethod):
            return self.of(value.__func__)
        if isinstance(value, FunctionType) and not is_library(value):
            choosers = [chooser for key, chooser in self.overloads if key is value]
            return self.overloaded(value, choosers) if choosers else self.function(value, {}, {})
        if isinstance(value, ModuleType | type) and not is_library(value):
            return self.namespace(value, mentioned)
        return np.asarray(value) if isinstance(value, PlainArray) else value

    def function(self, original: FunctionType, options: dict[str, Any], declared: dict[str, Any]) -> Any:
        if original not in self.made:
            (code, defaults), scope = without_keyword_only(original), {"__name__": __name__}
            cells = tuple(CellType() for _ in code.co_freevars)
            inherited = {call: self.dependencies.inherited(original, call) for call in super_calls(code)}
            self.inherited |= {(original, call): method for call, method in inherited.items()}
            calls = [call for call, method in inherited.items() if isinstance(method, FunctionType)]
            copy = FunctionType(
                without_super(code, calls) if calls else code, scope, original.__name__, defaults, cells
            )
            copy.__qualname__ = f"{original.__qualname__}_{self.dependencies.digest[:16]}"
            if not is_ours(original):
                copy.checks_indexes = self.dependencies.checked  # type: ignore[attr-defined]
            self.made[original] = internals.helper(copy, declared, options)
            mentioned = tuple(all_names(code))
            for name in original.__globals__.keys() & global_names(code):
                scope[name] = self.of(original.__globals__[name], mentioned)
            scope |= {call.name: self.of(inherited[call]) for call in calls}
            for cell, source in zip(cells, original.__closure__ or (), strict=True):
                cell.cell_contents = self.of(source.cell_contents, mentioned)
        return self.made[original]

    def overloaded(self, stub: FunctionType, choosers: list[Callable[..., Any]]) -> Any:
        """For a function that `@overload` has told numba how to compile. Numba would keep what it first compiled."""

        def choose(*args: Any, **keywords: Any) -> Any:
            chosen = next(filter(None, (chooser(*args, **keywords) for chooser in choosers)), None)
            return self.function(chosen, {}, {}).py_func if isinstance(chosen, FunctionType) else chosen

        if (stub, overload) not in self.made:
            twin = self.made[stub, overload] = functools.wraps(stub)(lambda: None)
            overload(twin, **OVERLOADING)(choose)
        return self.made[stub, overload]

    def namespace(self, space: Any, mentioned: tuple[str, ...]) -> Any:
        """A stand-in for a module, or for a class whose functions are called by name, as in `Base.place(self)`."""
        members = {name: member(space, name) for name in mentioned if member(space, name) is not MISSING}
        if isinstance(space, type) and not any(inspect.isfunction(inspect.unwrap(m)) for m in members.values()):
            return space
        if (space, mentioned) not in self.made:
            stand_in = self.made[space, mentioned] = ModuleType(space.__name__)
            vars(stand_in).update({name: self.of(value, mentioned) for name, value in members.items()})
        return self.made[space, mentioned]

    def type_of(self, value: Any) -> Any:
        if is_record(value):
            parts = [self.type_of(field) for field in value]
            by_reference = is_all_ours(type(value)) and not any(isinstance(part, types.NamedTuple) for part in parts)
            if by_reference:  # Our own code writes to no constant, so one twin can serve whether or not it could.
                parts = [part.copy(readonly=False) if isinstance(part, types.Array) else part for part in parts]
            return self.record_type(type(value), by_reference)(parts, type(value))
        if isinstance(value, tuple):
            return types.Tuple([self.type_of(item) for item in value])
        return numba.typeof(value)

    def record_type(self, owner: type, by_reference: bool) -> Any:
        """A numba type for this NamedTuple class alone, with the class's own methods."""
        if (owner, by_reference) not in self.made:
            base: Any = Reference if by_reference else types.NamedTuple

            class Record(base):
                @property
                def mangling_args(self) -> tuple[str, tuple[()]]:
                    return owner.__name__, ()

                def __bool__(self) -> bool:  # numba takes a receiver with no fields for no receiver
                    return True

                def __reduce__(self) -> tuple[Any, ...]:  # saved code must load without the class
                    return types.Tuple, (self.types,)

            register_model(Record)(models.OpaqueModel if by_reference else models.TupleModel)
            self.made[owner, by_reference] = Record
        record = self.made[owner, by_reference]
        for name, value in self.dependencies.members[owner].items():
            if isinstance(value, FunctionType):
                self.function(value, {}, {}).py_func.answer = answer_of(owner, name)
            if (record, name) not in self.made:
                self.made[record, name] = value
                self.attach(record, name, value)
        return record

    def attach(self, record: Any, name: str, value: Any) -> None:
        if isinstance(value, FunctionType):
            overload_method(record, name, **OVERLOADING)(offering(self.function(value, {}, {}).py_func))
        elif isinstance(value, property):
            overload_attribute(record, name, **OVERLOADING)(offering(self.of(value.fget).py_func))
        else:
            constant = self.of(value)
            overload_attribute(record, name, **OVERLOADING)(offering(lambda _: constant))


def answer_of(owner: type, method: str) -> object:
    """What a method has to return, if it is a hook. `cost` and `bound` are hooks only of a class that says so."""
    if method in getattr(owner, "_numeric_hooks", ()):
        return NUMBER
    return WHOLE if method in ANSWERING_HOOKS and hasattr(owner, "max_moves") else None


def without_keyword_only(function: FunctionType) -> tuple[CodeType, tuple[Any, ...] | None]:
    """The function's code and defaults, with keyword-only arguments made ordinary ones, since numba misbinds them."""
    code = function.__code__
    if not code.co_kwonlyargcount:
        return code, function.__defaults__
    if code.co_flags & inspect.CO_VARARGS:
        cause = "it has both *args and keyword-only arguments; pass a tuple in place of *args"
        raise failures.refusal(function.__name__, cause, place_of(function))
    names = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    defaults = (*(function.__defaults__ or ()), *map((function.__kwdefaults__ or {}).get, names))
    return code.replace(co_argcount=code.co_argcount + len(names), co_kwonlyargcount=0), defaults


def offering(implementation: Callable[..., Any]) -> Callable[..., Any]:
    """An overload that picks `implementation` for any argument types. Numba binds calls against its signature."""
    return functools.wraps(implementation)(lambda *args, **kwargs: implementation)
