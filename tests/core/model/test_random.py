"""Seeded random models against brute force. A wrong nogood would lose solutions with no other sign.

MODEL_SEEDS sets how many models the first test tries.
"""

import os
import random

import pytest

import backtrack
from backtrack import jit
from backtrack.limits import Limits
from backtrack.model import engine, learner, learning, sums
from backtrack.model.problem import ORDERS
from backtrack.run.walk import Walk
from examples.latin_square import completion, with_holes
from tests.core.model.random_models import random_case

SEEDS = int(os.environ.get("MODEL_SEEDS", "600"))


@pytest.fixture(autouse=True)
def compiled():
    with jit.compile_now():
        yield


@pytest.fixture
def tiny_limits(monkeypatch):
    """Restart, split and clear out nogoods all the time."""
    limits = {"SHORTEST_RUN": 1, "SPLIT_RUN": 1, "FIRST_CAPACITY": 3, "CAPACITY_STEP": 1}
    for name, value in limits.items():
        monkeypatch.setattr(learner, name, value)


def listed(search):
    return sorted(map(tuple, search))


def check(seed):
    """Returns the number of conflicts."""
    case = random_case(seed)
    search = backtrack.solutions(case.model)
    assert listed(search) == case.solutions, seed
    best = backtrack.minimize(case.model, cost=case.cost(case.variables), seed=seed if seed % 3 else None)
    assert (best.cost, best.complete) == (min(map(case.cost, case.solutions), default=None), True), seed
    assert best.solution is None or tuple(best.solution) in case.solutions
    return search.result.conflicts + best.conflicts


def test_with_tiny_limits(tiny_limits):
    assert sum(map(check, range(SEEDS))) > 2 * SEEDS


def test_with_the_usual_limits():
    assert sum(map(check, range(-100, 0))) > 200


@pytest.mark.parametrize("order", ORDERS)
def test_without_learning(order, plain):
    for seed in range(ORDERS.index(order), 36, 3):
        case = random_case(seed)
        assert listed(backtrack.solutions(case.model.problem(order))) == case.solutions, seed
        best = backtrack.minimize(case.model.problem(order, cost=case.cost(case.variables)))
        assert best.cost == min(map(case.cost, case.solutions), default=None), seed


def test_through_checkpoints(tiny_limits, tmp_path):
    resumed = 0
    for seed in range(3, 60, 2):
        case, rng = random_case(seed), random.Random(seed)
        budget, path = 3 + len(case.solutions) // 2, tmp_path / str(seed)
        while not (
            result := backtrack.count(case.model, max_nodes=rng.randint(budget, 9 * budget), checkpoint=path)
        ).complete:
            resumed, budget = resumed + 1, 2 * budget
        assert result.solutions == len(case.solutions), seed
    assert resumed > 10


def test_every_reason_holds_under_its_constraint(tiny_limits, monkeypatch, plain):
    monkeypatch.setenv("BACKTRACK_CHECK_REASONS", "1")
    monkeypatch.setattr("backtrack.model.audit.MOST_CASES", 100)
    for seed in range(15):
        case = random_case(seed)
        assert backtrack.count(case.model, limit=8).solutions == min(len(case.solutions), 8)


def test_the_audit_finds_a_reason_that_is_too_weak(monkeypatch, plain):
    monkeypatch.setenv("BACKTRACK_CHECK_REASONS", "1")
    monkeypatch.setattr(sums, "explain_linear", lambda *_: None)
    model = backtrack.Model()
    model.add(model.variables(3, range(4)).sum() <= 4)
    with pytest.raises(AssertionError, match="the reason for slot"):
        backtrack.count(model)


def latin_model(size, givens):
    model = backtrack.Model()
    cells = model.variables((size, size), range(size))
    for line in *cells, *cells.T:
        model.all_different(line)
    model.add(*(cells[cell] == symbol for cell, symbol in givens.items()))
    return model


def test_the_reasons_of_hall_sets(monkeypatch, plain):
    monkeypatch.setenv("BACKTRACK_CHECK_REASONS", "1")
    model = backtrack.Model()
    x = model.variables(5, range(5))
    model.all_different(x)
    model.add((x[0] > 0) | (x[1] + x[2] == 3), (x[4] != 1) | (x[0] < 3) & (x[1] < 3) & (x[3] > 1))
    model.add((x[0] != 2) | (x[3] > 2) & (x[4] > 2))
    assert listed(backtrack.solutions(model)) == listed(backtrack.solutions(model.problem("first-open")))


def test_splitting_by_lookahead_counts_as_exact_cover_does(tiny_limits):
    splits = 0
    for seed in range(6):
        givens = with_holes(12, 76, seed)
        task = latin_model(12, givens)._task()
        assert Walk(task, Limits()).count().solutions == backtrack.count(completion(12, givens)[0]).solutions
        splits += task._own.learner.solver.state[learning.SPLITS]
    assert splits


def queens(size):
    model = backtrack.Model()
    rows = model.variables(size, range(size))
    for slope in -1, 0, 1:
        model.all_different([row + slope * column for column, row in enumerate(rows)])
    return model


def test_threads_share_a_count(tiny_limits, monkeypatch):
    monkeypatch.setattr(engine, "MANY_SOLUTIONS", 0)
    monkeypatch.setattr("backtrack.run.scheduler.OWN_SLICES", 0)
    monkeypatch.setattr("backtrack.limits.Pace.SLICE", 1e-4)
    assert backtrack.count(queens(9), jobs=2).solutions == 352
    found = listed(backtrack.solutions(queens(8), jobs=3))
    assert len(found) == len(set(found)) == 92
    for seed in range(0, 40):
        case = random_case(seed)
        assert backtrack.count(case.model, jobs=2).solutions == len(case.solutions), seed


def test_a_cluster_shares_a_count(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(engine, "MANY_SOLUTIONS", 0)
    monkeypatch.setattr("backtrack.run.scheduler.OWN_SLICES", 0)
    settings = {"processes": False, "n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(protocol="tcp://", host="127.0.0.1", **settings) as cluster:
        assert backtrack.count(queens(10), cluster=cluster.scheduler_address).solutions == 724


def test_the_nogoods_that_are_kept_are_bounded(monkeypatch):
    """Twelve pigeons in eleven holes, stated pair by pair, take far more conflicts than this."""
    monkeypatch.setattr(learner, "MOST_LEARNT", 200)
    model = backtrack.Model()
    holes = model.variables(12, range(11))
    model.add(*(holes[i] != holes[j] for i in range(12) for j in range(i)))
    task = model._task()
    assert Walk(task, Limits(nodes=5000)).count().conflicts > 2000
    assert len(task._own.learner.nogoods.starts) <= 300
