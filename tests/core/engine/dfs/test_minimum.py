"""`minimize` on one thread."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import backtrack
from backtrack import ProblemError
from examples.langford import langford
from tests.assignments import Assignment, BoundedAssignment, assignment, cheapest, random_prices

PRICES = random_prices(7, seed=3, highest=99)


@given(st.integers(1, 5), st.integers(0, 1000), st.sampled_from([Assignment, BoundedAssignment]), st.booleans())
def test_it_agrees_with_brute_force(size, seed, kind, halves):
    prices = random_prices(size, seed, highest=3) * (0.5 if halves else 1)
    result = backtrack.minimize(assignment(prices, kind), plain=True)
    assert (result.cost, result.solution, result.complete) == (*cheapest(prices), True)
    assert type(result.cost) is (float if halves else int)


@pytest.mark.parametrize(
    "prices", [PRICES, PRICES + (1 << 59), (PRICES / 4).astype(np.float32)], ids=["int", "big", "f4"]
)
def test_compiled_costs_are_exact(prices):
    result = backtrack.minimize(assignment(prices))
    assert (result.cost, result.solution) == cheapest(prices)


def test_a_bound_prunes():
    with_bound, without = (assignment(PRICES[:6, :6], kind) for kind in (BoundedAssignment, Assignment))
    assert backtrack.minimize(without, plain=True).full_boards == 720
    assert backtrack.minimize(with_bound).full_boards < 100


def test_below_is_strict():
    least, _ = cheapest(PRICES)
    for below, cost in (
        (least, None),
        (least + 0.5, least),
        (np.int64(least + 1), least),
        (10**30, least),
        (-1e30, None),
    ):
        result = backtrack.minimize(assignment(PRICES), below)
        assert (result.cost, result.solution is None, result.complete) == (cost, cost is None, True)
    with pytest.raises(ValueError, match="below"):
        backtrack.minimize(assignment(PRICES), math.nan)


def test_progress_hears_of_each_improvement():
    heard = []
    result = backtrack.minimize(assignment(PRICES), progress=heard.append)
    costs = {each.solution: each.cost for each in heard if each.solution}
    assert list(costs.values()) == sorted(set(costs.values()), reverse=True)
    assert (len(costs), heard[-1].cost) == (result.solutions, result.cost)
    assert all(PRICES[range(7), jobs].sum() == cost for jobs, cost in costs.items())


def press_ctrl_c(progress):
    if progress.solutions >= 2:
        raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("options", "stopped"),
    [
        ({"max_nodes": 50}, "nodes"),
        ({"timeout": 0.05}, "time"),
        ({"limit": 2}, None),
        ({"progress": press_ctrl_c}, "interrupt"),
        ({"progress": press_ctrl_c, "jobs": 2}, "interrupt"),
        ({"timeout": 0.05, "jobs": 2}, "time"),
    ],
)
def test_an_early_end_gives_the_best_so_far(options, stopped):
    prices = random_prices(30, 1)
    result = backtrack.minimize(assignment(prices), **options)
    assert (result.stopped, result.complete) == (stopped, False)
    assert prices[range(30), result.solution].sum() == result.cost


class NoAnswer(Assignment):
    def cost(self, depth):
        self.spent[0] + 1


class Pair(Assignment):
    def cost(self, depth):
        return self.spent[0], depth


class NotANumber(Assignment):
    def cost(self, depth):
        return math.nan


class OtherBound(Assignment):
    def bound(self):
        return 0


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        (langford(3), r"Langford has no method cost\(self, depth\)"),
        (assignment(PRICES, NoAnswer), "NoAnswer.cost can end here without returning anything; return a number"),
        (assignment(PRICES, Pair), "Pair.cost: it returns .*, not a number"),
        (assignment(PRICES, OtherBound), r"OtherBound.bound must take \(self, depth\)"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_faulty_hook_is_named(problem, message):
    with pytest.raises(ProblemError, match=message):
        backtrack.minimize(problem)
    assert backtrack.first(problem, plain=True).solutions == 1  # nothing else looks at those names


def test_a_cost_must_be_finite():
    with pytest.raises(ProblemError, match="cost is nan"):
        backtrack.minimize(assignment(PRICES, NotANumber), plain=True)
