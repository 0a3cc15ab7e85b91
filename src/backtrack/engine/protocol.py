"""What every kind of search offers to the code that runs it: advance, say what is left, and resume from that."""

import enum
import math
from itertools import zip_longest
from typing import Any, NamedTuple, Protocol, Self

from backtrack.limits import Limits


class Totals(NamedTuple):
    solutions: int = 0
    full_boards: int = 0
    dead_ends: int = 0
    nodes_by_depth: tuple[int, ...] = ()
    conflicts: int = 0
    restarts: int = 0

    @property
    def nodes(self) -> int:
        return sum(self.nodes_by_depth)

    def negated(self) -> "Totals":
        by_depth = tuple(-nodes for nodes in self.nodes_by_depth)
        return Totals(-self.solutions, -self.full_boards, -self.dead_ends, by_depth, -self.conflicts, -self.restarts)

    def plus(self, other: "Totals") -> "Totals":
        return Totals(
            self.solutions + other.solutions,
            self.full_boards + other.full_boards,
            self.dead_ends + other.dead_ends,
            tuple(map(sum, zip_longest(self.nodes_by_depth, other.nodes_by_depth, fillvalue=0))),
            self.conflicts + other.conflicts,
            self.restarts + other.restarts,
        )


class Found(NamedTuple):
    """A solution."""

    path: tuple[int, ...]  # from which `Task.leaf` finds it again
    solution: Any
    cost: Any = None  # in a minimisation


class Ceiling(NamedTuple):
    """In a minimisation, a solution counts if it costs less than this; with `ties`, also if it costs the same."""

    cost: float = math.inf
    ties: bool = False


class Pause(enum.Enum):
    """Why `advance` returned."""

    MORE = enum.auto()
    AT_SOLUTION = enum.auto()
    EXHAUSTED = enum.auto()
    OUT_OF_NODES = enum.auto()


class Pending(Protocol):
    """Some neighbouring subtrees that are still to be searched. Its fields are JSON, for a checkpoint."""

    def __len__(self) -> int: ...

    def share(self) -> float:
        """About what part of the whole tree they are."""

    def last_share(self) -> float:
        """The same for the last of them, which is the largest."""

    def cut(self, count: int) -> "tuple[Self | None, Self | None]":
        """Split them into the first `count` subtrees and the rest."""


class Engine(Protocol):
    """One search on one thread. It keeps to the limits on nodes and solutions; its caller watches the time."""

    @property
    def solutions(self) -> int:
        """How many it has found. One that counts many at once may pass the limit."""

    @property
    def seconds(self) -> float:
        """The time that it has searched, which counts toward a timeout."""

    @property
    def can_be_shared(self) -> bool:
        """Whether other workers could take on some of what is left, to any gain and with the same result."""

    def advance(self, pausing: bool) -> Pause:
        """Search for about 10 ms. If `pausing`, stop at the next solution."""

    def found(self) -> Found:
        """The solution at which it has paused."""

    def totals(self) -> Totals: ...

    def left(self) -> Pending | None: ...

    def resume(self, pending: Any, earlier: Totals, ceiling: Ceiling | None) -> None:
        """Before it begins, keep it to these subtrees. Raises `ValueError` if they are not of its tree.

        `earlier` is what the rest of the search has come to so far, and `ceiling` replaces that of the task.
        """


class Task(Protocol):
    """What to search. It is sent to the workers of a cluster, so it must survive pickling."""

    @property
    def minimizes(self) -> bool:
        """Whether each solution that it finds is cheaper than the one before, and only the last one matters."""

    def engine(self, limits: Limits) -> Engine:
        """A new search of the whole tree."""

    def whole(self) -> Pending: ...

    def leaf(self, path: tuple[int, ...]) -> tuple[Pending, Totals]:
        """A subtree that has just one solution, and what searching it adds to the totals."""
