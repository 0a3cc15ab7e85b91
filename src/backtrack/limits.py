"""What a search may spend."""

import threading
import time
from dataclasses import dataclass

from backtrack.progress import Reporter

UNLIMITED = (1 << 63) - 1
NODE_BUDGET, SECONDS_BUDGET = 10_000_000, 10.0
"""What `compare` allows each search by default."""
BASELINE_ROUNDS = 500_000
MOST_EVENTS = 100_000
"""Where a replay is cut by default."""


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

    def wants_progress(self) -> bool:
        return self.reporter is not None and self.reporter.wants_progress()


class Pace:
    """Times the slices of a search, and sizes the next one so that the driver returns to Python every 10 ms or so."""

    SLICE = 0.01

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.seconds = 0.0
        self._start = 0.0

    def start(self) -> None:
        self._start = time.perf_counter()

    def stop(self, spent_budget: bool, slowdown: int = 1) -> None:
        """End a slice. If it ran `slowdown` times slower than the search will, it counts for that much less."""
        elapsed = time.perf_counter() - self._start
        self.seconds += elapsed / slowdown
        if spent_budget or elapsed > self.SLICE:
            self.budget = max(1, int(self.budget * min(4, self.SLICE / max(elapsed, 1e-9))))
