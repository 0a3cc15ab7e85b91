"""Running a task on the calling thread."""

import abc
import contextlib
from collections.abc import Iterator
from typing import Any

from backtrack import jit
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.engine.protocol import Found, Pause, Task, Totals
from backtrack.limits import Limits
from backtrack.problem import Problem
from backtrack.result import Minimum, Reason, Result, without_trailing_zeros


class Search(Iterator[Any]):
    """The solutions of a problem, each found when it is asked for. `solutions` makes one."""

    def __init__(self, task: Task, limits: Limits) -> None:
        self._task, self._limits = task, limits
        self._mode = jit.current_mode()  # the search may go on long after the call that began it
        self._stopped: Reason | None = None

    def finish(self) -> Result:
        """Count the solutions that are left without reading them out."""
        with contextlib.suppress(KeyboardInterrupt) if self._task.minimizes else contextlib.nullcontext():
            self._finish()
            return self.result
        self._stopped = "interrupt"  # Ctrl-C ends a minimisation with the best solution so far
        return self.result

    @property
    @abc.abstractmethod
    def result(self) -> Result:
        """How far the search has got."""

    @abc.abstractmethod
    def _finish(self) -> None: ...

    def _result(self, totals: Totals, kept: Found | None, is_exhausted: bool, seconds: float) -> Result:
        """`kept` is the first solution or, in a minimisation, the best."""
        surplus = max(0, totals.solutions - self._limits.most_solutions)
        result = Result(
            solution=kept.solution if kept else None,
            solutions=totals.solutions - surplus,
            complete=is_exhausted and totals.solutions < self._limits.most_solutions,
            stopped=self._stopped,
            nodes=totals.nodes,
            nodes_by_depth=without_trailing_zeros(list(totals.nodes_by_depth)),
            dead_ends=totals.dead_ends,
            full_boards=totals.full_boards - surplus,
            seconds=seconds,
            conflicts=totals.conflicts,
            restarts=totals.restarts,
        )
        return Minimum(**vars(result), cost=kept.cost if kept else None) if self._task.minimizes else result


class Walk(Search):
    """It advances one engine for a moment at a time, and checks the limits in between."""

    def __init__(self, task: Task, limits: Limits) -> None:
        super().__init__(task, limits)
        self.engine = task.engine(limits)
        self._kept: Found | None = None
        self._is_exhausted = False

    def __next__(self) -> Any:
        if not (found := self.next_found()):
            raise StopIteration
        return found.solution

    def next_found(self) -> Found | None:
        with self._mode.applied():
            if not self._advance(pausing=True):
                return None
            found = self.engine.found()
        self._kept = found if self._task.minimizes else self._kept or found
        if self._task.minimizes and self._limits.reporter:
            self._limits.reporter.note_best(found.cost, found.solution)
            self._report()
        return found

    def count(self) -> Result:
        """As `finish`, without reading out even the first solution, unless its cost is needed."""
        while self._task.minimizes and self.next_found():
            pass
        with self._mode.applied():
            self._advance(pausing=False)
        return self.result

    @property
    def result(self) -> Result:
        return self._result(self.engine.totals(), self._kept, self._is_exhausted, self.engine.seconds)

    def _finish(self) -> None:
        if not self.engine.solutions:
            self.next_found()
        self.count()

    def _advance(self, pausing: bool) -> bool:
        """Search to the end or, if `pausing`, to the next solution. Returns whether it has paused at one."""
        limits, engine = self._limits, self.engine
        while not (self._is_exhausted or self._stopped or engine.solutions >= limits.most_solutions):
            if limits.interrupted or engine.seconds > limits.most_seconds:
                self._stopped = "interrupt" if limits.interrupted else "time"
                break
            if limits.wants_progress():
                self._report()
            pause = engine.advance(pausing)
            if pause == Pause.AT_SOLUTION and pausing:
                return True
            self._is_exhausted = pause == Pause.EXHAUSTED
            self._stopped = "nodes" if pause == Pause.OUT_OF_NODES else None
        return False

    def _report(self) -> None:
        if self._limits.reporter:
            left, totals = self.engine.left(), self.engine.totals()
            self._limits.reporter.tell(left.share() if left else 0, totals.nodes, totals.solutions, self.engine.seconds)


def walk_to_end(problem: Problem, limits: Limits) -> Result:
    """Search a problem on the calling thread, as far as the limits allow."""
    return Walk(ProblemTask(problem), limits).finish()
