"""Beginning a search again, in another order, when it takes long."""

import dataclasses
from collections.abc import Callable
from typing import Any

from backtrack.engine.protocol import Ceiling, Engine, Found, Pause, Pending, Totals
from backtrack.limits import Limits

GROWTH = 1.3  # so the runs that are given up take at most 1.3 / 0.3 times the nodes of a whole tree


class Restarting:
    """An engine made of runs, each with a larger budget of nodes than the last. Its totals cover them all.

    `new_run` gets the number of a run and its limits. A minimisation hands its best cost on to the next run.
    """

    can_be_shared = False

    def __init__(self, new_run: Callable[[int, Limits], Engine], first_budget: float, limits: Limits) -> None:
        self._new_run, self._budget, self._limits = new_run, first_budget, limits
        self._number, self._earlier, self._earlier_seconds = 0, Totals(), 0.0
        self._ceiling: Ceiling | None = None
        self._run = self._next_run()

    @property
    def solutions(self) -> int:
        return self._earlier.solutions + self._run.solutions

    @property
    def seconds(self) -> float:
        return self._earlier_seconds + self._run.seconds

    def advance(self, pausing: bool) -> Pause:
        pause = self._run.advance(pausing)
        if pause != Pause.OUT_OF_NODES or self.totals().nodes == self._limits.most_nodes:
            return pause
        self._earlier, self._earlier_seconds = self.totals(), self.seconds
        self._number, self._budget = self._number + 1, self._budget * GROWTH
        self._run = self._next_run()
        self._run.resume(self._run.left(), self._earlier, self._ceiling)
        return Pause.MORE

    def found(self) -> Found:
        found = self._run.found()
        self._ceiling = None if found.cost is None else Ceiling(found.cost)
        return found

    def totals(self) -> Totals:
        return self._earlier.plus(self._run.totals())._replace(restarts=self._number)

    def left(self) -> Pending | None:
        return self._run.left()

    def resume(self, pending: Any, earlier: Totals, ceiling: Ceiling | None) -> None:
        raise ValueError("a search that restarts cannot be resumed")

    def _next_run(self) -> Engine:
        nodes = min(self._limits.most_nodes - self._earlier.nodes, int(self._budget))
        return self._new_run(self._number, dataclasses.replace(self._limits, nodes=nodes))
