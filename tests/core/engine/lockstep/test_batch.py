"""The lockstep driver on a problem that is not Sudoku."""

import math
import threading
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest

from backtrack import jit
from backtrack.engine.lockstep import stretches
from backtrack.engine.lockstep.batch import Batch
from backtrack.engine.lockstep.engine import LockstepTask
from backtrack.engine.lockstep.problem import spot
from backtrack.jit.vector import compiled_lane_count, count_each, equal_lanes, excess, load, splat, store
from backtrack.limits import Limits
from backtrack.run.walk import Walk

OPEN, CHOSEN, WANTED = 0, 9, 17  # in three different chunks


class Subsets(NamedTuple):
    """Each job chooses `k` of `n` things."""

    cases: np.ndarray
    found: np.ndarray

    def words(self):
        return 18

    def max_forks(self):
        return 16

    def max_depth(self):
        return 16

    def start(self, job, lane):
        lane[spot(OPEN)], lane[spot(CHOSEN)], lane[spot(WANTED)] = (1 << self.cases[job, 0]) - 1, 0, self.cases[job, 1]

    def propagate(self, board, moves, counting):
        left, wanted = load(board, OPEN), load(board, WANTED)
        store(moves, 0, left & (splat(0) - left))
        failed, solved = ~equal_lanes(excess(wanted, count_each(left)), splat(0)), equal_lanes(wanted, splat(0))
        return failed, solved, ~(failed | solved)

    def solutions_of(self, state):
        return 1

    def fork(self, lane, other, move):
        other[OPEN] ^= move
        lane[spot(OPEN)] ^= move
        lane[spot(CHOSEN)] |= move
        lane[spot(WANTED)] -= 1

    def keep(self, job, lane):
        self.found[job] = lane[spot(CHOSEN)]


@pytest.fixture(autouse=True)
def compiled():
    with jit.compile_now():
        yield


def batch_of(cases, limits):
    return Batch(Subsets(np.array(cases), np.zeros(len(cases), np.int64)), len(cases), limits, by_depth=True)


@pytest.mark.parametrize("limits", [Limits(), Limits(10**9)], ids=["split", "whole"])
def test_binomial_trees(limits):
    cases = [(n, k) for n in range(16) for k in range(n + 2)]
    batch = batch_of(cases, limits)
    batch.finish()
    for job, (n, k) in enumerate(cases):
        result, leaves = batch.result(job, None), math.comb(n + 1, k)
        assert (result.solutions, result.complete) == (math.comb(n, k), True)
        assert (result.nodes, result.dead_ends) == (2 * leaves - 2, leaves - result.solutions)
        assert sum(result.nodes_by_depth) == result.nodes
        assert k > n or batch.problem.found[job] == (1 << k) - 1


def test_solutions_come_in_depth_first_order():
    walk = Walk(LockstepTask(lambda: Subsets(np.array([(4, 2)]), np.zeros(1, np.int64))), Limits(5))
    assert [state[CHOSEN] for state in walk] == [0b0011, 0b0101, 0b1001, 0b0110, 0b1010]
    assert (walk.result.complete, walk.result.stopped) == (False, None)


@pytest.mark.parametrize("most_wait", [0, stretches.MOST_WAIT], ids=["each stretch taken back", "as usual"])
def test_a_count_in_all_lanes_reaches_its_limit_where_one_lane_does(most_wait, monkeypatch):
    monkeypatch.setattr(stretches, "MOST_WAIT", most_wait)
    task = LockstepTask(lambda: Subsets(np.array([(15, 7)]), np.zeros(1, np.int64)))
    for limits in [*map(Limits, [*range(1, 7000, 450), 6435]), *(Limits(nodes=n) for n in range(0, 24_000, 1429))]:
        alone = batch_of([(15, 7)], limits)
        alone.finish()
        assert replace(Walk(task, limits).count(), seconds=0) == replace(alone.result(0, None), seconds=0)


def test_an_interrupt_stops_the_searches_that_have_begun():
    interrupt = threading.Event()
    interrupt.set()
    batch = batch_of([(15, 7)] * 100, Limits(interrupt=interrupt))
    batch.finish()
    assert batch.begun == compiled_lane_count()
    assert {batch.result(job, None).stopped for job in range(batch.begun)} == {"interrupt"}
