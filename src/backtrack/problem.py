"""The contract between a problem and the search."""

import functools
import inspect
import sys
from typing import Annotated, Any, Final, Protocol, TypeAlias, TypeVar

import numpy as np

from backtrack.jit.reach import is_record

T = TypeVar("T")

FULL: Final = -1
"""What `moves` returns when the board is full."""

Constant: TypeAlias = Annotated[T, "constant"]
"""Marks a field that no hook writes. Searches share it instead of copying it."""

Scratch: TypeAlias = Annotated[T, "scratch"]
"""Marks a field that `undo` need not restore, because the hooks write it again before they read it."""


class ProblemError(Exception):
    """A problem breaks the contract."""


class Problem(Protocol):
    """A `NamedTuple` of NumPy arrays, numbers and tuples of those, with these methods.

    `depth` is the number of moves made before the one in hand. A move is an integer that says what it does,
    not where it stands in a list. Three more methods are optional:

    - `accept(self, depth) -> bool` says whether a full board counts as a solution. By default all do.
    - `solution(self, path)` reads a solution out, given the tuple of moves that led to it. By default it is that
      tuple. It runs as ordinary Python while the board is full, and must copy whatever it keeps.
    - `describe(self, depth, move) -> str` puts a move in words, for traces and replays. By default it is the number.
      It runs as ordinary Python, before the move is placed.
    """

    def max_depth(self) -> int:
        """The most moves on any path."""

    def max_moves(self) -> int:
        """The most moves that `moves` lists at once."""

    def moves(self, depth: int, out: np.ndarray, /) -> int:
        """Write this level's moves to `out` and return how many, or `FULL`. Runs once on arriving at a level."""

    def check(self, depth: int, move: int, /) -> bool:
        """Whether a listed move fits. It changes nothing, and may be asked twice."""

    def place(self, depth: int, move: int, /) -> None:
        """Make a move that passed `check`."""

    def undo(self, depth: int, move: int, /) -> None:
        """Restore every field that is not `Scratch` to what it was before `place`."""


HOOKS = ("max_depth", "max_moves", "moves", "check", "place", "undo")


class Defaults:
    """The optional hooks."""

    __slots__ = ()

    def accept(self, depth: int) -> bool:
        return True

    def solution(self, path: tuple[int, ...]) -> object:
        return path

    def describe(self, depth: int, move: int) -> str:
        return str(move)


def breach(problem: Problem, depth: int, too_deep: bool) -> ProblemError:
    name = type(problem).__name__
    if too_deep:
        return ProblemError(f"{name} has a move to make at depth {depth}, which is already its max_depth()")
    return ProblemError(f"at depth {depth}, {name}.moves returned neither FULL nor a count up to max_moves()")


@functools.cache
def with_defaults(problem_class: type) -> Any:
    """A subclass that has every hook."""
    name = problem_class.__name__
    if not (issubclass(problem_class, tuple) and hasattr(problem_class, "_fields")):
        raise ProblemError(f"a problem is an instance of a NamedTuple class, not of {name}")
    if missing := [hook for hook in HOOKS if not callable(getattr(problem_class, hook, None))]:
        raise ProblemError(f"{name} has no method {', '.join(missing)}")
    return type(name, (problem_class, Defaults), {"__slots__": ()})


@functools.cache
def constant_fields(record_class: type) -> frozenset[str]:
    declaring = next(base for base in record_class.__mro__ if "_fields" in vars(base))
    scope = getattr(sys.modules.get(declaring.__module__), "__dict__", {})

    def is_constant(hint: Any) -> bool:
        if text := getattr(hint, "__forward_arg__", None):  # under `from __future__ import annotations`
            try:
                hint = eval(text.partition("[")[0], scope)
            except NameError:  # imported for type checking only; copying the field is always safe
                return False
        return "constant" in getattr(hint, "__metadata__", ())

    return frozenset(name for name, hint in inspect.get_annotations(declaring).items() if is_constant(hint))


def working_copy(problem: Problem) -> Any:
    """The problem for one search to change, with its constant arrays shared and read-only."""
    declared: type = type(problem)
    complete = with_defaults(declared)
    return complete._make(_copy(problem, type(problem).__name__, constant=False))


def read_only(array: np.ndarray) -> np.ndarray:
    view = np.asarray(array, order="C").view()
    view.flags.writeable = False
    return view


def _copy(value: Any, name: str, constant: bool) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind in "biufc":
        return read_only(value) if constant else np.array(value, order="C")
    if is_record(value):
        record_class: type = type(value)
        shared_fields = constant_fields(record_class)
        fields = zip(value._fields, value, strict=True)
        return value._make(_copy(item, f"{name}.{field}", constant or field in shared_fields) for field, item in fields)
    if isinstance(value, tuple):
        return tuple(_copy(item, name, constant) for item in value)
    if isinstance(value, int) and not -(1 << 63) <= value < 1 << 63:
        raise ProblemError(f"{name} does not fit in a signed 64-bit integer")
    if isinstance(value, int | float | np.number | np.bool_):
        return value
    kind = f"an array of {value.dtype}" if isinstance(value, np.ndarray) else f"a {type(value).__name__}"
    raise ProblemError(f"{name} is {kind}; a field is a NumPy array of numbers, a number, or a tuple of those")
