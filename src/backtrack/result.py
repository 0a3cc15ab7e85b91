"""What a search may spend, and what it reports."""

import threading
import time
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from backtrack.progress import Reporter

Reason: TypeAlias = Literal["nodes", "time", "interrupt"]
UNLIMITED = (1 << 63) - 1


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


@dataclass(frozen=True)
class Limits:
    """Where one search ends early, and who hears how it is going. None is no limit."""

    solutions: int | None = None
    nodes: int | None = None
    seconds: float | None = None
    interrupt: threading.Event | None = None
    reporter: Reporter | None = None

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

    def due_reporter(self) -> Reporter | None:
        return self.reporter if self.reporter and self.reporter.is_due() else None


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
    while counts and not counts[-1]:
        counts.pop()
    return tuple(counts)
