"""One lockstep search on the calling thread, whose remaining work can be read out and resumed."""

import dataclasses
from typing import TypeAlias

import numpy as np

from backtrack.dfs.roots import ROOT_DEPTH, STATE, UNCOUNTED, Roots
from backtrack.dfs.search import Search
from backtrack.jit import Tier
from backtrack.jit.plain import plain_view
from backtrack.limits import UNLIMITED, Limits
from backtrack.lockstep import driver
from backtrack.lockstep.batch import Batch
from backtrack.lockstep.driver import BOTTOM, BUSY, DEPTH, ENDING, NODES, ROOTS_TAKEN, SOLUTIONS, TAKEN, TOP
from backtrack.lockstep.problem import LockstepProblem
from backtrack.result import Reason, Result

State: TypeAlias = tuple[int, ...]


class LockstepWalk(Search):
    """The first job of a problem. A solution is the words of its state, and they come in depth-first order.

    After `patience` nodes without a solution it stops, as if at a limit on nodes. `known` is how many solutions the
    parts of the tree before this one have, which decides when it starts to count many at once.
    """

    def __init__(
        self, problem: LockstepProblem, limits: Limits, tier: Tier, patience: int = UNLIMITED, known: int = 0
    ) -> None:
        self._problem, self._limits, self._known = problem, limits, min(known, driver.SEVERAL)
        in_all = Limits(limits.solutions and limits.solutions + self._known, limits.nodes)
        self._batch = Batch(problem, 1, in_all, tier, by_depth=True, patience=patience)
        self._tally = self._batch.jobs.tallies[0]
        self._tally[SOLUTIONS] = self._known
        self._first: State | None = None
        self._ended = False
        self._stopped: Reason | None = None

    def __next__(self) -> State:
        if not self._batch.jobs.pausing:
            self._batch.jobs = self._batch.jobs._replace(pausing=True)
        before = self._tally[SOLUTIONS]
        while self._tally[SOLUTIONS] == before:
            if not self._advance():
                raise StopIteration
        solution = tuple(self._batch.lanes.state[: self._problem.words()].tolist())
        self._first = self._first or solution
        return solution

    def finish(self) -> Result:
        if not self._tally[SOLUTIONS]:
            next(self, None)
        self._batch.jobs = self._batch.jobs._replace(pausing=False)
        while self._advance():
            pass
        return self.result

    @property
    def found(self) -> int:
        """The solutions so far. The last step may have taken it past the limit."""
        return int(self._tally[SOLUTIONS]) - self._known

    @property
    def result(self) -> Result:
        result, found = self._batch.result(0, self._first), min(self.found, self._limits.most_solutions)
        stopped = result.stopped or self._stopped
        complete = result.complete and self._ended and not stopped
        return dataclasses.replace(result, solutions=found, full_boards=found, complete=complete, stopped=stopped)

    @property
    def is_warming_up(self) -> bool:
        return self._batch.runner.is_warming_up

    def resume(self, roots: Roots) -> None:
        """Search only these subtrees. Raises `ValueError` if they are not this problem's."""
        if not roots.rows:
            return
        problem, batch, rows = self._problem, self._batch, np.array(roots.rows, np.uint16)
        if rows.shape[1] != STATE + problem.words() or (rows[:, UNCOUNTED] > rows[:, ROOT_DEPTH]).any():
            raise ValueError("these are not rows of subtrees")
        if not problem.allows(rows[:, STATE:]):
            raise ValueError(f"{type(problem).__name__} does not allow these states")
        batch.lanes.queue[TAKEN] = 1
        batch.jobs = batch.jobs._replace(
            roots=np.pad(rows, ((0, 0), (0, driver.padded_words(problem) - problem.words()))),
            nodes_by_depth=np.zeros((1, int(rows[:, ROOT_DEPTH].max()) + problem.max_depth()), np.int64),
        )

    def left(self) -> Roots | None:
        lanes, ending = self._batch.lanes, int(self._tally[ENDING])
        if not lanes.queue[TAKEN]:
            return Roots()
        # A search that can reach a limit has only the first lane. The limit leaves that lane idle, but as it was.
        working = int(lanes.queue[BUSY]) if ending == driver.EXHAUSTED else 1
        rows = [row for lane in range(len(lanes.status)) if working >> lane & 1 for row in self._rows_of(lane, ending)]
        rows += self._batch.jobs.roots[lanes.queue[ROOTS_TAKEN] :].tolist()
        rows.sort(key=lambda row: -row[ROOT_DEPTH])
        return Roots(tuple(tuple(row[: STATE + self._problem.words()]) for row in rows)) if rows else None

    def _rows_of(self, lane: int, ending: int) -> list[list[int]]:
        """The lane's own state, unless that has been counted as solved, and the other branch of each of its forks."""
        lanes, problem, rows = self._batch.lanes, plain_view(self._problem), []
        status, uncounted = lanes.status[lane].tolist(), int(ending != driver.EXHAUSTED)
        if ending != driver.AT_LIMIT:
            rows.append([status[DEPTH] + uncounted, uncounted, *driver.state_of(lanes, lane).tolist()])
        for fork in reversed(range(status[BOTTOM], status[TOP])):
            (move, depth), state = lanes.forks[lane, fork].tolist(), lanes.saved[lane, fork].copy()
            problem.exclude(plain_view(state), move)
            rows.append([depth + 1, 1, *state.tolist()])
        return rows

    def _advance(self) -> bool:
        """Search on for a moment, unless it has ended."""
        limits, batch = self._limits, self._batch
        if self._ended:
            return False
        if self._tally[ENDING] == driver.EXHAUSTED and (limits.interrupted or batch.pace.seconds > limits.most_seconds):
            self._ended, self._stopped = True, "interrupt" if limits.interrupted else "time"
            return False
        if reporter := limits.due_reporter():
            left = self.left()
            reporter.tell(left.share() if left else 0, int(self._tally[NODES]), self.found, batch.pace.seconds)
        self._ended = not batch.run_slice()
        return True
