"""Knuth's estimate of a tree's size: walk down at random, and suppose that every branch is like the one taken."""

import math
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from backtrack import jit
from backtrack.analysis.precheck import as_problem, checked
from backtrack.engine.dfs.driver import SPARE_SLOTS
from backtrack.engine.dfs.faults import breach
from backtrack.engine.dfs.fields import working_copy
from backtrack.engine.dfs.hooks import Hooks
from backtrack.errors import with_short_traceback
from backtrack.limits import Limits, Pace
from backtrack.problem import FULL, Problem
from backtrack.support.rng import below, new_rng

if TYPE_CHECKING:
    from backtrack.model.model import Model

PROBES = 100_000
# The slots of `Probes.sums`. SPREAD is the sum of squared deviations from MEAN.
COUNT, MEAN, SPREAD, SOLUTIONS = range(4)


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """The expected size of a whole tree. It is unbiased, but most runs fall short on a very lopsided tree."""

    nodes: float
    error: float
    """The standard error of `nodes`."""
    solutions: float
    probes: int


class Probes(NamedTuple):
    width: int
    rng: np.ndarray
    moves: np.ndarray
    path: np.ndarray
    sums: np.ndarray


def probe(problem: Hooks, probes: Probes, fitting_at_root: np.ndarray) -> int:
    """Walk from the root to a leaf and back. Returns the depth at which the problem broke its contract, or -1."""
    depth, weight, nodes, sums = 0, 1.0, 0.0, probes.sums
    moves = fitting_at_root
    while len(moves):
        if depth == len(probes.path):
            return depth
        weight *= len(moves)
        nodes += weight
        probes.path[depth] = moves[below(probes.rng, len(moves))]
        problem.place(depth, probes.path[depth])
        depth += 1
        fitting = fitting_moves(problem, probes, depth, weight)
        if fitting < 0:
            return depth
        moves = probes.moves[:fitting]
    for level in range(depth - 1, -1, -1):
        problem.undo(level, probes.path[level])
    sums[COUNT] += 1
    deviation = nodes - sums[MEAN]
    sums[MEAN] += deviation / sums[COUNT]
    sums[SPREAD] += deviation * (nodes - sums[MEAN])
    return -1


def fitting_moves(problem: Hooks, probes: Probes, depth: int, weight: float) -> int:
    """Leave a level's fitting moves at the start of `probes.moves`, and return how many; -1 for too many."""
    listed, fitting = problem.moves(depth, probes.moves[: probes.width]), 0
    if listed == FULL:
        probes.sums[SOLUTIONS] += weight * problem.accept(depth)
    elif not 0 <= listed <= probes.width:
        return -1
    for move in probes.moves[: max(listed, 0)]:
        if problem.check(depth, move):
            probes.moves[fitting] = move
            fitting += 1
    return fitting


def run_probes(problem: Hooks, probes: Probes, root: np.ndarray, count: int) -> int:
    """The root's moves are listed once, as in a search, and kept in `root` after their count."""
    if probes.sums[COUNT] == 0:
        root[0] = fitting_moves(problem, probes, 0, 1.0)
        for i in range(root[0]):
            root[1 + i] = probes.moves[i]
    if root[0] < 0:
        return 0
    for _ in range(count):
        broken_at = probe(problem, probes, root[1 : 1 + root[0]])
        if broken_at >= 0:
            return broken_at
    return -1


@with_short_traceback
def estimate(
    problem: "Problem | Model",
    *,
    probes: int = PROBES,
    seed: int = 0,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    plain: bool = False,
    unchecked: bool = False,
) -> Estimate:
    """Estimate the nodes and solutions of a complete search, from that many random paths or as many as time allows."""
    if probes < 2:
        raise ValueError("probes must be at least 2")
    limits = Limits(None, None, timeout, interrupt)
    with checked(problem, plain, unchecked):
        return estimate_within(as_problem(problem), limits, probes, seed)


def estimate_within(problem: Problem, limits: Limits, probes: int, seed: int) -> Estimate:
    state, width = working_copy(problem), int(problem.max_moves())
    moves, path = np.zeros(width + SPARE_SLOTS, np.int64), np.zeros(int(problem.max_depth()), np.int64)
    work, root = Probes(width, new_rng("probes", seed), moves, path, np.zeros(4)), np.zeros(width + 1, np.int64)
    runner, pace, done = jit.Runner(run_probes, state, work, root, like=(0,)), Pace(budget=2), 0
    while done < 2 or (done < probes and pace.seconds < limits.most_seconds and not limits.interrupted):
        run = runner.ready()
        pace.start()
        broken_at = run(min(pace.budget, probes - done))
        pace.stop(True, runner.slowdown)
        if broken_at >= 0:
            raise breach(problem, broken_at, too_deep=broken_at == len(path))
        done = int(work.sums[COUNT])
    _, mean, spread, found = work.sums.tolist()
    solutions = found / done if root[0] else found
    return Estimate(nodes=mean, error=math.sqrt(spread / (done - 1) / done), solutions=solutions, probes=done)
