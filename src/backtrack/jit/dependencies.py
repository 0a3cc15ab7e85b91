"""Everything that goes into a compiled function: the code that it reaches, and the values that numba freezes."""

import dis
import enum
import functools
import hashlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from backtrack.errors import CORE, is_ours
from backtrack.jit.inheritance import SuperCall, super_calls
from backtrack.jit.plain import is_record, layout

# Numba has its own implementations of these, so their versions stand for their code.
LIBRARIES = frozenset({"llvmlite", "numba", "numpy"})
STANDARD_LIBRARY = os.path.dirname(inspect.__file__)
LOAD_GLOBAL = dis.opmap["LOAD_GLOBAL"]
COMPILER = "backtrack.jit.translate"  # which makes overloads of its own
MISSING = object()


def is_library(value: object) -> bool:
    """Whether a module, class or function belongs to Python, NumPy or numba.

    A user's module may have the name of a standard one, such as `sched` or `code`, so its file decides.
    """
    value = getattr(value, "py_func", value)  # a function that numba wraps
    if isinstance(value, FunctionType):
        scope = value.__globals__
    else:
        module = value if isinstance(value, ModuleType) else sys.modules.get(getattr(value, "__module__", ""))
        scope = getattr(module, "__dict__", {})
    package, file = str(scope.get("__name__")).partition(".")[0], scope.get("__file__") or ""
    if package not in sys.stdlib_module_names:
        return package in LIBRARIES
    return not file.endswith((".py", ".pyc")) or file.startswith(os.path.join(STANDARD_LIBRARY, package))


def is_all_ours(record_class: type) -> bool:
    """Whether no part of a NamedTuple class is a user's."""
    return all(is_ours(base) for base in record_class.__mro__ if base not in (tuple, object))


def overloads() -> list[tuple[object, Callable[..., Any]]]:
    """What users have told numba with `@overload` and its like: each function or attribute's name, and its overload."""
    if "numba" not in sys.modules:
        return []
    from backtrack.jit.internals import registered_overloads

    return [each for each in registered_overloads() if _is_users_overload(*each)]


def _is_users_overload(key: object, chooser: Any) -> bool:
    """With `register_jitable` the overload is numba's own, but the function is the user's."""
    home = chooser.__globals__["__name__"]
    is_of_users_function = isinstance(key, FunctionType) and not is_library(key)
    return home != COMPILER and (is_of_users_function or home.partition(".")[0] not in LIBRARIES)


def nested(code: CodeType) -> Iterator[CodeType]:
    """The code itself, and that of its inner functions and comprehensions."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


@functools.cache
def global_names(code: CodeType) -> list[str]:
    """The globals that the code reads. This decodes the bytecode itself, since `dis` takes as long as loading does."""
    names = set()
    for part in nested(code):
        argument = 0
        for operation, low_byte in zip(part.co_code[::2], part.co_code[1::2], strict=True):
            argument |= low_byte
            if operation == LOAD_GLOBAL:
                names.add(part.co_names[argument >> 1])  # the lowest bit says whether it is about to be called
            argument = argument << 8 if operation == dis.EXTENDED_ARG else 0
    return sorted(names)


def all_names(code: CodeType) -> list[str]:
    """Every global and attribute that the code mentions."""
    return sorted({name for part in nested(code) for name in part.co_names})


def member(owner: object, name: str) -> Any:
    """What a module or class holds under `name`, without running a descriptor."""
    if isinstance(owner, ModuleType) and name in getattr(owner, "__all__", ()):  # it may be imported on first use
        return getattr(owner, name, MISSING)
    for space in getattr(owner, "__mro__", (owner,)):
        if name in vars(space) and space not in (tuple, object):
            return vars(space)[name]
    return MISSING


def source_digest(path: str | Path) -> str:
    try:
        return hashlib.sha256(Path(path).read_bytes()).hexdigest()
    except OSError:  # typed into a prompt or a notebook; the bytecode stands for it
        return ""


@functools.cache
def compiler_digest() -> list[str]:
    return sorted(map(source_digest, Path(__file__).parent.glob("*.py")))


def contents(array: np.ndarray) -> str:
    return f"{array.dtype} {array.shape} {hashlib.sha256(array.tobytes()).hexdigest()}"


class Dependencies:
    """A walk from one function and its arguments.

    `digest` changes with any source file, bytecode or global value met on the way. `members` holds, for each
    NamedTuple class among the arguments, the methods, properties and class constants that the code mentions.
    `users_values` has the name and value of each global, class member and default that code outside the core reads.
    `names` has every global and attribute that the code mentions.
    `checked` says whether users' code is to check its indexes, and `is_ours` that there is none.
    """

    def __init__(self, function: Callable[..., Any], args: tuple[Any, ...], checked: bool = True) -> None:
        self.checked = checked
        self.members: dict[type, dict[str, Any]] = {}
        self.users_values: list[tuple[str, object]] = []
        self._in_core = False  # whether the function in hand is the core's own
        self._facts: list[object] = []
        self.names: set[str] = set()
        self._seen: set[object] = set()
        self._files: set[str] = set()
        self._bindings: list[tuple[Callable[[], object], object]] = []
        self._arrays: list[tuple[np.ndarray, str]] = []

        self._note_argument(args)
        self._note(function)
        while self._note_new_members() or self._note_new_overloads():
            pass
        self.is_ours = all(is_ours(each) for each in self._seen if isinstance(each, FunctionType))
        self._facts.append(checked or self.is_ours)
        self._facts.append((compiler_digest(), sorted(filter(None, map(source_digest, self._files)))))
        self.digest = hashlib.sha256(repr(self._facts).encode()).hexdigest()
        self.name = type(args[0]).__name__ if args and is_record(args[0]) else function.__name__

    def is_current(self) -> bool:
        """Whether nothing that the walk met has since been rebound or edited. Only users do that to their code."""
        if self.is_ours and all(map(is_all_ours, self.members)):
            return True
        return all(read() is value for read, value in self._bindings) and all(
            contents(array) == before for array, before in self._arrays
        )

    def inherited(self, function: FunctionType, call: SuperCall) -> object:
        """The method that a call through `super()` runs, which depends on the class of the argument that it is for."""
        after = call.after(function)
        order: Any = next((owner.__mro__ for owner in self.members if after in owner.__mro__), [after])
        bases = order[order.index(after) + 1 :]
        return next((vars(base)[call.method] for base in bases if call.method in vars(base)), MISSING)

    def _note_argument(self, value: object) -> None:
        if not isinstance(value, tuple):
            self._facts.append(layout(value))
            return
        self._facts.append((type(value).__qualname__, getattr(value, "_fields", len(value)), is_all_ours(type(value))))
        if is_record(value):
            self.members[type(value)] = {}
        for item in value:
            self._note_argument(item)

    def _note_new_members(self) -> bool:
        found = False
        for owner, members in self.members.items():
            for name in sorted(self.names - members.keys() - set(owner._fields)):  # type: ignore[attr-defined]
                if member(owner, name) is not MISSING:
                    members[name] = self._follow(name, functools.partial(member, owner, name))
                    found = True
        return found

    def _note_new_overloads(self) -> bool:
        """Follow each overload of a function that was met, or of a name that the code mentions."""
        before = len(self._seen)
        for key, chooser in overloads():
            name = getattr(key, "__name__", key)
            if (key in self._seen or name in self.names) and chooser not in self._seen and not is_library(chooser):
                self._remember(f"the overload of {name}", chooser)
                self._note(chooser)
        return len(self._seen) > before

    def _follow(self, name: str, read: Callable[[], object], mentioned: tuple[str, ...] = ()) -> object:
        value = read()
        self._bindings.append((read, value))
        self._remember(name, value)
        self._facts.append(name)
        self._note(value, mentioned)
        return value

    def _remember(self, name: str, value: object) -> None:
        if not self._in_core:
            self.users_values.append((name, value))

    def _note(self, value: Any, mentioned: tuple[str, ...] = ()) -> None:
        """Add a value to the facts. Of a module or a class, only the `mentioned` attributes matter."""
        if isinstance(value, np.ndarray):
            self._arrays.append((value, contents(value)))
            self._facts.append(self._arrays[-1][1])
        elif isinstance(value, tuple):
            self._facts.append(getattr(value, "_fields", len(value)))
            for item in value:
                self._note(item)
        elif isinstance(value, ModuleType | type):
            self._note_namespace(value, mentioned)
        elif isinstance(value, FunctionType):
            self._note_function(value)
        elif isinstance(value, property):
            self._note(value.fget)
        elif isinstance(inspect.unwrap(value), FunctionType):  # a static method, or one that numba wraps
            self._facts.append((getattr(value, "targetoptions", None), getattr(value, "locals", None)))
            self._note(inspect.unwrap(value))
        else:
            self._facts.append((type(value).__name__, value))

    def _note_namespace(self, space: Any, mentioned: tuple[str, ...]) -> None:
        self._facts.append((space.__name__, getattr(space, "_fields", None)))
        if isinstance(space, enum.EnumType):
            self._facts.append(list(space))
        elif not is_library(space):
            for name in mentioned:
                if (space, name, mentioned) not in self._seen and member(space, name) is not MISSING:
                    self._seen.add((space, name, mentioned))
                    self._follow(name, functools.partial(member, space, name), mentioned)

    def _note_function(self, function: FunctionType) -> None:
        self._facts.append((function.__module__, function.__qualname__))
        if function in self._seen or is_library(function):
            return
        self._seen.add(function)
        caller_in_core, self._in_core = self._in_core, function.__code__.co_filename.startswith(CORE)
        self._note_code(function)
        self._in_core = caller_in_core

    def _note_code(self, function: FunctionType) -> None:
        code = function.__code__
        mentioned = tuple(all_names(code))
        self.names.update(mentioned)
        self._files.add(function.__globals__.get("__file__", "") if is_ours(function) else code.co_filename)
        self._bindings.append((lambda: function.__code__, code))
        for part in nested(code):
            constants = [c for c in part.co_consts if not isinstance(c, CodeType)]
            self._facts.append((part.co_code, part.co_names, part.co_varnames, constants))
        if defaults := (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).items()):
            self._remember(f"the defaults of {function.__name__}", defaults)
            self._note(defaults)
        # Pickling a closure for `beside` gives it globals of its own and no file name, and must not change its digest.
        scope = function if "<locals>" in function.__qualname__ else id(function.__globals__)
        for name in global_names(code):
            is_namespace = isinstance(function.__globals__.get(name), ModuleType | type)
            if is_namespace or (scope, name) not in self._seen:
                self._seen.add((scope, name))
                self._follow(name, functools.partial(function.__globals__.get, name), mentioned)
        for call in super_calls(code):
            self._follow(call.name, functools.partial(self.inherited, function, call))
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            self._follow(name, functools.partial(getattr, cell, "cell_contents", None), mentioned)
