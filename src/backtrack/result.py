"""What a search reports."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Reason: TypeAlias = Literal["nodes", "time", "interrupt"]


@dataclass(frozen=True, kw_only=True)
class Result:
    """How far a search got. A node is a move that passed `check` and was placed; the root is not one."""

    solution: Any
    """The first solution found, or None."""
    solutions: int
    """How many were found."""
    complete: bool
    """Whether the whole tree was searched, so that there are no others."""
    stopped: Reason | None
    """Why the search gave up, if it did. Reaching the limit on solutions is not giving up."""
    nodes: int
    nodes_by_depth: tuple[int, ...]
    """The nodes one move from the root, two moves from it, and so on."""
    dead_ends: int
    """The levels, the root included, where the board was not full and no move fitted."""
    full_boards: int
    """The full boards reached, whether or not `accept` counted them."""
    seconds: float
    """The time spent searching, without compiling."""
    conflicts: int = 0
    """The dead ends that the search of a model learnt from."""
    restarts: int = 0
    """How often the search began again."""


@dataclass(frozen=True, kw_only=True)
class Minimum(Result):
    """What `minimize` found. `solution` is the best so far, and `solutions` counts the times that it got better.

    `complete` says that no solution costs less.
    """

    cost: float | None
    """That of `solution`, or None if there is none. It is an `int` if the hook gives integers."""


def without_trailing_zeros(counts: list[int]) -> tuple[int, ...]:
    while counts and not counts[-1]:
        counts.pop()
    return tuple(counts)
