"""A minimisation in slices. Each slice starts from the best cost that any has reported."""

import contextlib
import dataclasses
import math
import threading
from collections import deque
from dataclasses import dataclass
from typing import Any

from backtrack.dfs.minimum import Ceiling, MinimumWalk, as_minimum
from backtrack.dfs.search import Found
from backtrack.dfs.subtrees import Subtrees
from backtrack.jit import Tier
from backtrack.limits import Limits
from backtrack.parallel.checkpoint import Best, Checkpoint, State
from backtrack.parallel.choice import is_shared
from backtrack.parallel.identity import GOAL, OPENING_LIMITS, identity_by
from backtrack.parallel.search import Part, SharedSearch
from backtrack.parallel.slices import Report, Slice
from backtrack.problem import Problem
from backtrack.result import Minimum
from backtrack.support.files import FilePath

NO_CEILING = Ceiling()


@dataclass(frozen=True)
class MinimumSlice(Slice):
    ceiling: Ceiling = NO_CEILING

    def walk(self) -> MinimumWalk:
        walk = MinimumWalk(self.problem, self.limits, self.tier)
        walk.resume(self.subtrees)
        walk.lower_to(self.ceiling)
        return walk

    def run(self) -> Report:
        walk = self.walk()
        found = list(walk)
        return Report(walk.result, found, walk.left(), walk.is_warming_up)


class SharedMinimum(SharedSearch):
    """The best solution so far stays in the part where it was found, which gives it a place in depth-first order.

    The parts before it look for one that is at least as good, and the others for one that is better. So the answer is
    the first of the cheapest, in whatever order the slices end.
    """

    _kind_of_slice = MinimumSlice
    _version = 2

    def __init__(self, below: Ceiling, *arguments: Any) -> None:
        self._below = below
        super().__init__(*arguments)
        self._listing = False

    def finish(self) -> Minimum:
        """Ctrl-C ends it, with the best so far."""
        with contextlib.suppress(KeyboardInterrupt), self._ending_on_error():
            while not self._ended:
                self._keep_up()
                self._advance()
        return self.result

    @property
    def result(self) -> Minimum:
        return as_minimum(super().result, self._best()[1])

    def _best(self) -> tuple[int, Found | None]:
        """The number of parts that come before the best solution, and that solution."""
        held = ((at, found) for at, part in enumerate(self._parts) for found in part.found)
        return min(held, key=lambda each: each[1].cost, default=(0, None))

    def _has_work(self) -> bool:
        return any(part.left for part in self._parts)

    def _slice(self, part: Part, seconds: float, interrupt: threading.Event | None = None) -> Slice:
        ahead, best = self._best()
        ceiling = Ceiling(best.cost, ties=part in self._parts[:ahead]) if best else self._below
        allowed = super()._slice(part, seconds, interrupt).limits
        return MinimumSlice(self._problem, part.left, allowed, 0, self._tier, ceiling)

    def _merge(self, part: Part, report: Report) -> None:
        _, before = self._best()
        better = [found for found in report.found if not before or found.cost < before.cost]
        super()._merge(part, report._replace(result=dataclasses.replace(report.result, solutions=len(better))))
        _, best = self._best()
        for each in self._parts:
            each.found = deque(found for found in each.found if found is best)
        if reporter := self._limits.reporter:
            for found in better:
                reporter.note_best(found.cost, found.solution)
                self._report()

    def _restore(self, checkpoint: Checkpoint, saved: State) -> None:
        super()._restore(checkpoint, saved)
        if self._first and saved.best:
            if self._first.cost != saved.best.cost:
                raise checkpoint.refusal(
                    f"has a solution of cost {saved.best.cost}, which now costs {self._first.cost}"
                )
            self._parts.insert(saved.best.ahead, Part(None, deque([self._first])))
            if self._limits.reporter:
                self._limits.reporter.note_best(self._first.cost, self._first.solution)

    def _state(self, seconds: float) -> State:
        at, best = self._best()
        pending, ahead = [part.left for part in self._parts if part.left], sum(bool(p.left) for p in self._parts[:at])
        path, cost = (best.path, best.cost) if best else (None, None)
        return State(self._totals, seconds, 0, path, pending, Best(cost, ahead))


def find_minimum(
    problem: Problem,
    below: float | None,
    limits: Limits,
    jobs: int,
    path: FilePath | None,
    cluster: str | None,
    tier: Tier,
    **facts: Any,
) -> Minimum:
    """Search in slices if there is anything to share. `path` is that of a checkpoint, which also stores the `facts`."""
    ceiling, checkpoint = _ceiling(below), None
    if path is not None:
        facts[GOAL] = "the least cost" if ceiling == NO_CEILING else f"the least cost below {ceiling.cost}"
        checkpoint = Checkpoint(path, identity_by(_walk(problem, ceiling, OPENING_LIMITS, tier), **facts))
    if is_shared(limits, jobs, checkpoint, cluster):
        return SharedMinimum(ceiling, problem, limits, jobs, checkpoint, cluster, tier).finish()
    return _walk(problem, ceiling, limits, tier).finish()


def _walk(problem: Problem, ceiling: Ceiling, limits: Limits, tier: Tier) -> MinimumWalk:
    return MinimumSlice(problem, Subtrees(), limits, 0, tier, ceiling).walk()


def _ceiling(below: float | None) -> Ceiling:
    if below is None:
        return NO_CEILING
    if math.isnan(below):
        raise ValueError("below must be a number")
    return Ceiling(int(below) if below % 1 == 0 else float(below))
