"""Checking that a class has the hooks of a problem, and adding the optional ones."""

import dis
import functools
import inspect
import itertools
from types import FunctionType
from typing import Any, Protocol

from backtrack.errors import Place, ProblemError, blame, place_of
from backtrack.problem import Problem

REQUIRED = ("max_depth", "max_moves", "moves", "place")
OPTIONAL = ("check", "undo", "accept", "solution", "describe")
ANSWERS = {
    "max_depth": "the most moves on a path",
    "max_moves": "the most moves at a level",
    "moves": "the number of moves written, or FULL",
    "check": "True or False",
    "accept": "True or False",
    "cost": "a number",
    "bound": "a number",
}
"""What each hook that has an answer must return."""


class Hooks(Protocol):
    """What the driver calls: the hooks of a problem, once it has the optional ones too."""

    def moves(self, depth: int, out: Any, /) -> int: ...

    def check(self, depth: int, move: int, /) -> bool: ...

    def place(self, depth: int, move: int, /) -> None: ...

    def undo(self, depth: int, move: int, /) -> None: ...

    def accept(self, depth: int, /) -> bool: ...


class Defaults:
    """The optional hooks."""

    __slots__ = ()

    def check(self, depth: int, move: int) -> bool:
        return True

    def undo(self, depth: int, move: int) -> None:
        pass

    def accept(self, depth: int) -> bool:
        return True

    def solution(self, path: tuple[int, ...]) -> object:
        return path

    def describe(self, depth: int, move: int) -> str:
        return str(move)


class Wrapper:
    """The base of a NamedTuple that adds to the problem in its first field. A hook that it leaves alone is passed on.

    Undoing, shuffling and bounding are added this way, so that the driver has no code for them.
    """

    __slots__ = ()
    problem: Any

    def max_depth(self) -> int:
        return self.problem.max_depth()

    def max_moves(self) -> int:
        return self.problem.max_moves()

    def moves(self, depth: int, out: Any) -> int:
        return self.problem.moves(depth, out)

    def check(self, depth: int, move: int) -> bool:
        return self.problem.check(depth, move)

    def place(self, depth: int, move: int) -> None:
        self.problem.place(depth, move)

    def undo(self, depth: int, move: int) -> None:
        self.problem.undo(depth, move)

    def accept(self, depth: int) -> bool:
        return self.problem.accept(depth)

    def cost(self, depth: int) -> float:
        return self.problem.cost(depth)

    def bound(self, depth: int) -> float:
        return self.problem.bound(depth)


def unwrapped(problem: Any) -> Any:
    """The user's own problem, inside any wrappers."""
    return unwrapped(problem.problem) if isinstance(problem, Wrapper) else problem


@functools.cache
def with_defaults(problem_class: type) -> Any:
    """A subclass that has every hook."""
    name = problem_class.__name__
    if not (issubclass(problem_class, tuple) and hasattr(problem_class, "_fields")):
        raise blame(f"a problem is an instance of a NamedTuple class, not of {name}", place_of(problem_class))
    if missing := [hook for hook in REQUIRED if not callable(getattr(problem_class, hook, None))]:
        raise blame(f"{name} has no method {', '.join(missing)}", place_of(problem_class))
    complete = type(name, (problem_class, Defaults), {"__slots__": ()})
    for hook in *REQUIRED, *OPTIONAL:
        check_hook(f"{name}.{hook}", getattr(complete, hook), getattr(Problem if hook in REQUIRED else Defaults, hook))
    return complete


def check_hook(name: str, hook: Any, model: Any) -> None:
    """Refuse a hook that does not take the arguments of `model`, or that can end without its answer."""
    wanted = inspect.signature(model).parameters
    if not callable(hook):
        raise ProblemError(f"{name} is the name of a hook, so it cannot be a field")
    try:
        inspect.signature(hook).bind(*wanted)
    except TypeError:
        raise blame(f"{name} must take ({', '.join(wanted)})", place_of(hook)) from None
    if model.__name__ in ANSWERS and inspect.isfunction(hook) and (place := _bare_return(hook)):
        raise blame(f"{name} can end here without returning anything; return {ANSWERS[model.__name__]}", place)


def _bare_return(function: FunctionType) -> Place | None:
    """Where the function can return None. Pythons load it by LOAD_CONST, RETURN_CONST or LOAD_COMMON_CONSTANT."""
    for before, step in itertools.pairwise(dis.get_instructions(function)):
        loaded = before if step.opname == "RETURN_VALUE" else step
        if step.opname.startswith("RETURN_") and "_CONST" in loaded.opname and loaded.argrepr == "None":
            line = step.positions and step.positions.lineno
            return Place(function.__code__.co_filename, line) if line else place_of(function)
    return None
