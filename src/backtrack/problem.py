"""The contract between a problem and the search."""

import dis
import functools
import inspect
import itertools
import sys
from typing import Annotated, Any, Final, Protocol, TypeAlias, TypeVar

import numpy as np

from backtrack.jit.reach import is_record
from backtrack.pointing import Place, ProblemError, blame, place_of
from backtrack.threads import apart

T = TypeVar("T")

FULL: Final = -1
"""What `moves` returns when the board is full."""

Constant: TypeAlias = Annotated[T, "constant"]
"""Marks a field that no hook writes. Searches share it instead of copying it."""

Scratch: TypeAlias = Annotated[T, "scratch"]
"""Marks a field that `undo` need not restore, because the hooks write it again before they read it."""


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


REQUIRED = ("max_depth", "max_moves", "moves", "check", "place", "undo")
ANSWERING = ("max_depth", "max_moves", "moves", "check", "accept")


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
    name, place = type(problem).__name__, place_of(type(problem).max_depth if too_deep else type(problem).moves)
    if too_deep:
        return blame(f"{name} has a move to make at depth {depth}, which is already its max_depth()", place)
    return blame(f"at depth {depth}, {name}.moves returned neither FULL nor a count up to max_moves()", place)


@functools.cache
def with_defaults(problem_class: type) -> Any:
    """A subclass that has every hook."""
    name = problem_class.__name__
    if not (issubclass(problem_class, tuple) and hasattr(problem_class, "_fields")):
        raise blame(f"a problem is an instance of a NamedTuple class, not of {name}", place_of(problem_class))
    if missing := [hook for hook in REQUIRED if not callable(getattr(problem_class, hook, None))]:
        raise blame(f"{name} has no method {', '.join(missing)}", place_of(problem_class))
    complete = type(name, (problem_class, Defaults), {"__slots__": ()})
    for hook in *REQUIRED, "accept", "solution", "describe":
        _check_hook(f"{name}.{hook}", getattr(complete, hook), getattr(Problem if hook in REQUIRED else Defaults, hook))
    return complete


def _check_hook(name: str, hook: Any, model: Any) -> None:
    wanted = inspect.signature(model).parameters
    if not callable(hook):
        raise ProblemError(f"{name} is the name of a hook, so it cannot be a field")
    try:
        inspect.signature(hook).bind(*wanted)
    except TypeError:
        raise blame(f"{name} must take ({', '.join(wanted)})", place_of(hook)) from None
    if model.__name__ in ANSWERING and inspect.isfunction(hook):
        for before, step in itertools.pairwise(dis.get_instructions(hook)):
            loaded = before if step.opname == "RETURN_VALUE" and before.opname == "LOAD_CONST" else step
            if step.opname.startswith("RETURN_") and loaded.opname.endswith("_CONST") and loaded.argval is None:
                line = step.positions and step.positions.lineno
                place = Place(hook.__code__.co_filename, line) if line else place_of(hook)
                raise blame(f"{name} can end here without returning anything", place)


def declaring(record_class: type) -> type:
    return next(base for base in record_class.__mro__ if "_fields" in vars(base))


@functools.cache
def fields_marked(record_class: type, mark: str) -> frozenset[str]:
    """Those that are `constant`, or those that are `scratch`."""
    scope = getattr(sys.modules.get(declaring(record_class).__module__), "__dict__", {})

    def is_marked(hint: Any) -> bool:
        if text := getattr(hint, "__forward_arg__", None):  # under `from __future__ import annotations`
            try:
                hint = eval(text.partition("[")[0], scope)
            except NameError:  # imported for type checking only
                return text.partition("[")[0].lower().endswith(mark)
        return mark in getattr(hint, "__metadata__", ())

    return frozenset(name for name, hint in inspect.get_annotations(declaring(record_class)).items() if is_marked(hint))


def working_copy(problem: Problem) -> Any:
    """The problem for one search to change, with its constant arrays shared and read-only."""
    declared: type = type(problem)
    return with_defaults(declared)._make(_copy(problem, declared, "", constant=False))


def read_only(array: np.ndarray) -> np.ndarray:
    view = np.asarray(array, order="C").view()
    view.flags.writeable = False
    return view


def _copy(value: Any, owner: type, field: str, constant: bool) -> Any:
    if isinstance(value, np.ndarray) and value.dtype.kind in "biufc" and value.dtype != np.float16:
        return read_only(value) if constant else apart(value)
    if is_record(value):
        owner = value.__class__
        shared, fields = fields_marked(owner, "constant"), zip(value._fields, value, strict=True)
        return value._make(_copy(item, owner, name, constant or name in shared) for name, item in fields)
    if isinstance(value, tuple):
        return tuple(_copy(item, owner, field, constant) for item in value)
    if isinstance(value, int) and not -(1 << 63) <= value < 1 << 63:
        fault = "does not fit in a signed 64-bit integer"
    elif isinstance(value, int | float | np.number | np.bool_):
        return value
    else:
        kind = f"an array of {value.dtype}" if isinstance(value, np.ndarray) else f"a {type(value).__name__}"
        fault = f"is {kind}; a field is a NumPy array of numbers, a number, or a tuple of those"
    raise blame(f"{owner.__name__}.{field} {fault}", place_of(declaring(owner), field))
