"""Counting in all the lanes, and still ending at the node where a single lane would reach a limit.

A stretch of the search has two parts. First the lead lane goes on in depth-first order, and hands small subtrees to
the other lanes. Then it waits while they finish. The lanes and the counts are now just as if the lead had searched
alone. Stretches shorten as a limit comes near, and one that reaches it is taken back. The lead does the last nodes.
"""

from typing import NamedTuple

import numpy as np

from backtrack.engine.lockstep import driver
from backtrack.engine.lockstep.batch import Batch
from backtrack.engine.lockstep.driver import BUSY, ENDING, EXHAUSTED, LEAD, NODES, SEVERAL, SOLUTIONS, TOP

SHORTEST, LONGEST = 32, 2048  # rounds in the first part of a stretch
ALONE = 256  # rounds of the lead alone, in place of a shorter stretch
MOST_WAIT = 16  # times those rounds; then the stretch is taken back, since a subtree was far larger than expected
# The average subtree that is handed over has SMALLEST nodes, and one more for so many rounds of the first part.
SMALLEST, ROUNDS_PER_NODE = 16, 16


class Lead(NamedTuple):
    """A copy of the lead lane."""

    state: np.ndarray
    saved: np.ndarray
    forks: np.ndarray
    status: np.ndarray
    queue: np.ndarray

    @staticmethod
    def of(lanes: driver.Lanes) -> "Lead":
        top, queue = lanes.status[LEAD, TOP], lanes.queue.copy()
        queue[BUSY] &= 1 << LEAD
        stack = lanes.saved[LEAD, :top].copy(), lanes.forks[LEAD, :top].copy()
        return Lead(driver.state_of(lanes, LEAD), *stack, lanes.status[LEAD].copy(), queue)

    def restore(self, lanes: driver.Lanes) -> None:
        """The other lanes are left idle."""
        top = self.status[TOP]
        driver.set_state(lanes, LEAD, self.state)
        lanes.saved[LEAD, :top], lanes.forks[LEAD, :top] = self.saved, self.forks
        lanes.status[LEAD], lanes.queue[:] = self.status, self.queue


class Stretches:
    """Runs a compiled batch of one job."""

    def __init__(self, batch: Batch) -> None:
        self._batch, self._rounds = batch, 0
        self._latest = np.zeros(0, np.int64)  # the nodes at each depth, in the last stretch

    def run(self) -> bool:
        """Search for a moment, and say whether any work may be left."""
        batch, jobs = self._batch, self._batch.jobs
        if self._rounds < SHORTEST or jobs.tallies[0, SOLUTIONS] < SEVERAL:
            before = jobs.nodes_by_depth[0].copy()
            has_more = batch.run_rounds(jobs, ALONE)
            self._rounds, self._latest = 2 * SHORTEST, jobs.nodes_by_depth[0] - before
            return has_more
        start, tallies, by_depth = Lead.of(batch.lanes), jobs.tallies.copy(), jobs.nodes_by_depth.copy()
        has_more = batch.run_rounds(jobs._replace(splitting=True, lead_depth=self._lead_depth()), self._rounds)
        is_whole = self._wait_for_the_others()
        self._latest = jobs.nodes_by_depth[0] - by_depth[0]
        if is_whole:
            self._rounds = min(int(self._rounds * min(2, self._room_after(tallies[0]) / 2)), LONGEST)
            return has_more
        start.restore(batch.lanes)
        jobs.tallies[:], jobs.nodes_by_depth[:] = tallies, by_depth
        self._rounds //= 4
        return True

    def _room_after(self, earlier: np.ndarray) -> float:
        """How many more stretches like the one that began with this tally would fit within the limits."""
        jobs = self._batch.jobs
        now, added = jobs.tallies[0].tolist(), (jobs.tallies[0] - earlier).tolist()
        limits = {SOLUTIONS: jobs.most_solutions, NODES: jobs.most_nodes}
        return min((most - now[column]) / max(1, added[column]) for column, most in limits.items())

    def _lead_depth(self) -> int:
        """The greatest depth at which the subtrees of the last stretch had, on average, the size that is wanted."""
        below = np.cumsum(self._latest[::-1])[::-1]
        large = np.flatnonzero(below > self._latest * (SMALLEST + self._rounds // ROUNDS_PER_NODE))
        return 1 + int(large[-1] if len(large) else self._latest.argmax())

    def _wait_for_the_others(self) -> bool:
        """Returns whether they have finished within the limits."""
        batch, jobs = self._batch, self._batch.jobs
        lead = Lead.of(batch.lanes)
        batch.lanes.queue[BUSY] &= ~(1 << LEAD)
        has_more = batch.run_rounds(jobs._replace(splitting=True, roots=jobs.roots[:0]), MOST_WAIT * self._rounds)
        lead.restore(batch.lanes)
        return not has_more and jobs.tallies[0, ENDING] == EXHAUSTED
