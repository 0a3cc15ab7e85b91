"""Running the lockstep driver over a batch of searches, in slices that give it limits."""

from collections.abc import Callable
from typing import Any

import numpy as np

from backtrack.engine.lockstep import driver
from backtrack.engine.lockstep.driver import BUSY, DEAD_ENDS, ENDING, JOB, NODES, SOLUTIONS, TAKEN
from backtrack.engine.lockstep.problem import LockstepProblem
from backtrack.jit import Runner
from backtrack.jit.vector import compiled_lane_count
from backtrack.limits import UNLIMITED, Limits, Pace
from backtrack.result import Reason, Result, without_trailing_zeros
from backtrack.support.threads import cache_aligned

REASONS: dict[int, Reason] = {
    driver.OUT_OF_NODES: "nodes",
    driver.GIVEN_UP: "nodes",
    driver.OUT_OF_TIME: "time",
    driver.INTERRUPTED: "interrupt",
}

FIRST_ROUNDS = 256  # in the first compiled slice

# Once glibc has freed a block this large, it keeps smaller ones for reuse. Otherwise it hands each batch's arrays
# back to the system, and faulting them in again takes as long as solving easy puzzles does.
np.empty(30 << 20, np.uint8)


class Batch:
    """That many searches of a lockstep problem, with `limits` applying to each by itself.

    A search with no limit on solutions or nodes spreads over lanes that fall idle. That changes no result.
    """

    def __init__(
        self,
        problem: LockstepProblem,
        searches: int,
        limits: Limits,
        *,
        by_depth: bool = False,
        give_up_after: int = UNLIMITED,
    ) -> None:
        self.limits = limits
        self.problem = problem
        self.lanes = driver.new_lanes(problem, 1)
        self.jobs = driver.Jobs(
            tallies=cache_aligned(np.zeros((searches, 4), np.int64)),
            nodes_by_depth=np.zeros((searches, problem.max_depth() if by_depth else 0), np.int64),
            roots=np.zeros((0, 0), np.uint16),
            most_solutions=limits.most_solutions,
            most_nodes=limits.most_nodes,
            give_up_after=give_up_after,
            pausing=False,
            splitting=limits.splits,
        )
        self.runner = Runner(driver.drive, problem, like=(self.lanes, self.jobs, 0, 0.0))
        self.pace = Pace(budget=1)
        self._driver()

    @property
    def begun(self) -> int:
        """How many of the searches were begun: all of them, unless it was interrupted."""
        return int(self.lanes.queue[TAKEN])

    def given_up(self) -> list[int]:
        """The searches that were given up after `give_up_after` nodes without a solution."""
        return np.flatnonzero(self.jobs.tallies[:, ENDING] == driver.GIVEN_UP).tolist()

    def counts(self) -> np.ndarray:
        """The solutions of each search that was begun, up to the limit."""
        return np.minimum(self.jobs.tallies[: self.begun, SOLUTIONS], self.limits.most_solutions)

    def restart(self, searches: int) -> None:
        """Begin again with the first so many jobs. It is far quicker than a new batch."""
        by_depth = np.zeros((searches, self.jobs.nodes_by_depth.shape[1]), np.int64)
        tallies = np.zeros((searches, 4), np.int64)
        self.jobs = self.jobs._replace(tallies=tallies, nodes_by_depth=by_depth)
        self.lanes.queue.fill(0)

    def finish(self) -> None:
        while self.run_slice():
            pass

    def result(self, job: int, solution: Any) -> Result:
        """The result of one search, given its first solution as the caller reads it."""
        tally = self.jobs.tallies[job].tolist()
        solutions = min(tally[SOLUTIONS], self.limits.most_solutions)
        return Result(
            solution=solution,
            solutions=solutions,
            complete=tally[ENDING] == driver.EXHAUSTED,
            stopped=REASONS.get(tally[ENDING]),
            nodes=tally[NODES],
            nodes_by_depth=without_trailing_zeros(self.jobs.nodes_by_depth[job].tolist()),
            dead_ends=tally[DEAD_ENDS],
            full_boards=solutions,
            seconds=self.pace.seconds / max(1, self.begun),
        )

    def run_slice(self) -> bool:
        """Search for a moment, and say whether any work is left."""
        pace, drive = self.pace, self._driver()
        pace.start()
        more = drive(self.lanes, self.jobs, pace.budget, pace.seconds)
        pace.stop(more and not self.jobs.pausing, self.runner.slowdown)
        if self.limits.interrupted:
            self._stop(np.ones(len(self.lanes.started), bool), driver.INTERRUPTED)
            return False
        if self.limits.seconds is not None:
            self._stop(pace.seconds - self.lanes.started > self.limits.seconds, driver.OUT_OF_TIME)
        return more

    def run_rounds(self, jobs: driver.Jobs, rounds: int) -> bool:
        """As `run_slice` for compiled code, with other settings for the jobs, and no look at the clock."""
        drive = self._driver()
        self.pace.start()
        more = drive(self.lanes, jobs, rounds, self.pace.seconds)
        self.pace.stop(spent_budget=False)
        return more

    def _driver(self) -> Callable[[driver.Lanes, driver.Jobs, int, float], bool]:
        """What runs the next slice. When that becomes compiled code, the one lane of plain Python becomes many."""
        drive = self.runner.ready()
        if self.runner.is_compiled and len(self.lanes.status) == 1:
            self.lanes = driver.widened(self.problem, self.lanes, compiled_lane_count())
            self.pace.budget = FIRST_ROUNDS if self.limits.most_seconds >= Pace.SLICE else 1
        return drive

    def _stop(self, chosen: np.ndarray, ending: int) -> None:
        for lane in np.flatnonzero(chosen).tolist():
            if self.lanes.queue[BUSY] >> lane & 1:
                self.lanes.queue[BUSY] ^= 1 << lane
                self.jobs.tallies[self.lanes.status[lane, JOB], ENDING] = ending
