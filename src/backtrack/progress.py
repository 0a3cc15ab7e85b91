"""How far a search has come, and how long the rest may take."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

INTERVAL = 0.2  # seconds


@dataclass(frozen=True, kw_only=True)
class Progress:
    """A search under way. The estimates suppose that the subtrees of a level are all of one size."""

    fraction: float
    """Of the tree that is done."""
    nodes: int
    solutions: int
    seconds: float
    """Of searching, in this run."""
    nodes_per_second: float
    seconds_left: float
    """Infinite if the fraction has not moved lately."""
    cost: float | None = None
    """Under `minimize`, the least so far."""
    solution: Any = None
    """Under `minimize`, the one with that cost."""


class Mark(NamedTuple):
    seconds: float
    left: float
    nodes: int


class Reporter:
    """Sends `Progress` to a listener. Only recent work decides the speed, since a search's start looks too quick."""

    def __init__(self, listener: Callable[[Progress], object]) -> None:
        self._listener, self._told = listener, -math.inf
        self._marks: list[Mark] = []
        self._best: dict[str, Any] = {}
        self._has_news = False

    def note_best(self, cost: float, solution: object) -> None:
        """Add these to every later report. The next `tell` reports them however soon it comes."""
        self._best, self._has_news = {"cost": cost, "solution": solution}, True

    def wants_progress(self) -> bool:
        return time.monotonic() > self._told + INTERVAL

    def tell(self, left: float, nodes: int, solutions: int, seconds: float) -> None:
        """`left` is the share of the tree that is still to be searched, from 0 to 1."""
        self._told = time.monotonic()
        if not self._marks or seconds > 2 * self._marks[-1].seconds:
            self._marks = [*self._marks[-1:], Mark(seconds, left, nodes)]
        elapsed, done = seconds - self._marks[0].seconds, self._marks[0].left - left
        if elapsed > 0 or self._has_news:
            self._has_news = False
            progress = Progress(
                fraction=min(1.0, max(0.0, 1 - left)),
                nodes=nodes,
                solutions=solutions,
                seconds=seconds,
                nodes_per_second=(nodes - self._marks[0].nodes) / elapsed if elapsed > 0 else 0.0,
                seconds_left=elapsed * left / done if done > 0 else math.inf,
                **self._best,
            )
            self._listener(progress)
