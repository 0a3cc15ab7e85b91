"""What a search may spend, and what it reports."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Reason: TypeAlias = Literal["nodes", "time", "interrupt"]
UNLIMITED = (1 << 63) - 1
PROGRESS_SECONDS = 0.2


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


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A search under way. The estimates suppose that the subtrees of a level are all of one size."""

    fraction: float
    """Of the tree that is done."""
    nodes: int
    solutions: int
    nodes_per_second: float
    seconds_left: float
    """Infinite until there is anything to judge by."""


@dataclass(frozen=True)
class Limits:
    """Where one search ends early, and who hears how it is going. None is no limit."""

    solutions: int | None = None
    nodes: int | None = None
    seconds: float | None = None
    interrupt: threading.Event | None = None
    progress: Callable[[Progress], object] | None = None
    _told: list[float] = field(default_factory=lambda: [time.monotonic()], init=False, compare=False)

    def __post_init__(self) -> None:
        if self.solutions is not None and self.solutions < 1:
            raise ValueError("limit must be at least 1")
        if self.nodes is not None and self.nodes < 0:
            raise ValueError("max_nodes must not be negative")
        if self.seconds is not None and not self.seconds >= 0:
            raise ValueError("timeout must not be negative")

    @property
    def most_solutions(self) -> int:
        return UNLIMITED if self.solutions is None else int(min(self.solutions, UNLIMITED))

    @property
    def most_nodes(self) -> int:
        return UNLIMITED if self.nodes is None else int(min(self.nodes, UNLIMITED))

    @property
    def most_seconds(self) -> float:
        return float("inf") if self.seconds is None else float(self.seconds)

    @property
    def interrupted(self) -> bool:
        return self.interrupt is not None and self.interrupt.is_set()

    @property
    def splits(self) -> bool:
        """Whether the results are the same in whatever order the parts of the tree are searched."""
        return self.solutions is None and self.nodes is None

    def wants_progress(self) -> bool:
        return self.progress is not None and time.monotonic() > self._told[0] + PROGRESS_SECONDS

    def tell(self, left: float, nodes: int, solutions: int, seconds: float, since: tuple[float, int] = (1, 0)) -> None:
        """`left` is a share of the tree. `since` has that and the nodes as they were `seconds` ago."""
        self._told[0], done = time.monotonic(), since[0] - left
        rate, seconds_left = (nodes - since[1]) / max(seconds, 1e-9), seconds * left / done if done > 0 else math.inf
        if self.progress:
            fraction = min(1.0, max(0.0, 1 - left))
            self.progress(
                Progress(
                    fraction=fraction,
                    nodes=nodes,
                    solutions=solutions,
                    nodes_per_second=rate,
                    seconds_left=seconds_left,
                )
            )


class Pace:
    """A clock for slices of work, and a budget for the next that brings a driver back to Python every 10 ms or so."""

    SLICE = 0.01

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.seconds = 0.0
        self._start = 0.0

    def start(self) -> None:
        self._start = time.perf_counter()

    def stop(self, spent_budget: bool) -> None:
        elapsed = time.perf_counter() - self._start
        self.seconds += elapsed
        if spent_budget or elapsed > self.SLICE:
            self.budget = max(1, int(self.budget * min(4, self.SLICE / max(elapsed, 1e-9))))


def without_trailing_zeros(counts: list[int]) -> tuple[int, ...]:
    """A depth that no node reached has none below it."""
    return tuple(count for count in counts if count)
