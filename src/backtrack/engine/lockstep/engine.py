"""One lockstep search, spread over the lanes of one thread, as an engine and as a task."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from backtrack.engine.lockstep import driver
from backtrack.engine.lockstep.batch import Batch
from backtrack.engine.lockstep.driver import BOTTOM, BUSY, DEAD_ENDS, DEPTH, ENDING, ROOTS_TAKEN, SOLUTIONS, TAKEN, TOP
from backtrack.engine.lockstep.problem import ROOT_DEPTH, STATE, UNCOUNTED, LockstepProblem, Roots
from backtrack.engine.lockstep.stretches import Stretches
from backtrack.engine.protocol import Ceiling, Found, Pause, Totals
from backtrack.limits import UNLIMITED, Limits
from backtrack.result import without_trailing_zeros

MANY_FORKS = 8


@dataclass(frozen=True)
class LockstepTask:
    """The first job of a problem. The words of a solution's state stand for its path."""

    new_problem: Callable[[], LockstepProblem]  # each engine has its own, since the hooks write to it
    read: Callable[[tuple[int, ...]], Any] = tuple  # turns those words into the solution
    give_up_after: int = UNLIMITED  # nodes without a solution; it then stops as if at a limit on nodes
    minimizes = False

    def engine(self, limits: Limits) -> "Lockstep":
        return Lockstep(self, limits)

    def whole(self) -> Roots:
        return Roots()

    def leaf(self, path: tuple[int, ...]) -> tuple[Roots, Totals]:
        return Roots(((0, 0, *path),)), Totals(solutions=1, full_boards=1)


class Lockstep:
    def __init__(self, task: LockstepTask, limits: Limits) -> None:
        self._problem, self._read = task.new_problem(), task.read
        counted = Limits(limits.solutions, limits.nodes)
        self._batch = Batch(self._problem, 1, counted, by_depth=True, give_up_after=task.give_up_after)
        self._stretches = Stretches(self._batch)
        self._tally = self._batch.jobs.tallies[0]
        self._is_long = False
        self._earlier_solutions = 0  # they are in the tally, since they decide when it starts to count many at once

    @property
    def solutions(self) -> int:
        return self._tally.item(SOLUTIONS) - self._earlier_solutions

    @property
    def seconds(self) -> float:
        return self._batch.pace.seconds

    @property
    def can_be_shared(self) -> bool:
        """One thread spreads over its lanes only after SEVERAL solutions, so sharing sooner would change the nodes."""
        return self._tally[SOLUTIONS] >= driver.SEVERAL and not self._batch.runner.is_warming_up

    def advance(self, pausing: bool) -> Pause:
        batch, before = self._batch, self._tally[SOLUTIONS]
        if batch.jobs.pausing != pausing:
            batch.jobs = batch.jobs._replace(pausing=pausing)
        if not self._is_long and not pausing and self._looks_long():
            self._is_long = True
            batch.runner.expect_long_job()
        has_limit = not batch.jobs.splitting
        has_more = (
            self._stretches.run() if has_limit and batch.runner.is_compiled and not pausing else batch.run_slice()
        )
        if self._tally[ENDING] == driver.AT_LIMIT or (pausing and self._tally[SOLUTIONS] > before):
            return Pause.AT_SOLUTION
        if self._tally[ENDING] != driver.EXHAUSTED:
            return Pause.OUT_OF_NODES
        return Pause.MORE if has_more else Pause.EXHAUSTED

    def _looks_long(self) -> bool:
        """Whether it is counting with so many branches left, and such high limits, that it needs machine code."""
        jobs, forks = self._batch.jobs, self._batch.lanes.status[driver.LEAD, TOP]
        is_counting = self._tally[SOLUTIONS] >= driver.SEVERAL
        return bool(is_counting and forks >= MANY_FORKS and min(jobs.most_solutions, jobs.most_nodes) > 2**MANY_FORKS)

    def found(self) -> Found:
        state = tuple(self._batch.lanes.state[: self._problem.words()].tolist())
        return Found(state, self._read(state))

    def totals(self) -> Totals:
        by_depth = without_trailing_zeros(self._batch.jobs.nodes_by_depth[0].tolist())
        return Totals(self.solutions, self.solutions, self._tally.item(DEAD_ENDS), by_depth)

    def resume(self, pending: Roots, earlier: Totals, ceiling: Ceiling | None) -> None:
        problem, batch = self._problem, self._batch
        self._tally[SOLUTIONS] = self._earlier_solutions = min(earlier.solutions, driver.SEVERAL)
        batch.jobs = batch.jobs._replace(
            most_solutions=min(batch.jobs.most_solutions + self._earlier_solutions, UNLIMITED),
            give_up_after=batch.jobs.give_up_after - earlier.nodes,
        )
        if not pending.rows:
            return
        rows = np.array(pending.rows, np.uint16)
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
        # A limit is reached in the lead lane alone. It leaves that lane idle, but as it was.
        working = int(lanes.queue[BUSY]) if ending == driver.EXHAUSTED else 1
        rows = [row for lane in range(len(lanes.status)) if working >> lane & 1 for row in self._rows_of(lane, ending)]
        rows += self._batch.jobs.roots[lanes.queue[ROOTS_TAKEN] :].tolist()
        rows.sort(key=lambda row: -row[ROOT_DEPTH])
        return Roots(tuple(tuple(row[: STATE + self._problem.words()]) for row in rows)) if rows else None

    def _rows_of(self, lane: int, ending: int) -> list[list[int]]:
        """The lane's own state, unless that has been counted as solved, and the other branch of each of its forks."""
        lanes, rows = self._batch.lanes, []
        status, uncounted = lanes.status[lane].tolist(), int(ending != driver.EXHAUSTED)
        if ending != driver.AT_LIMIT:
            rows.append([status[DEPTH] + uncounted, uncounted, *driver.state_of(lanes, lane).tolist()])
        for fork in reversed(range(status[BOTTOM], status[TOP])):
            rows.append([lanes.forks.item(lane, fork) + 1, 1, *lanes.saved[lane, fork].tolist()])
        return rows
