"""`first` and `minimize` with a seed, and with restarts."""

from collections import Counter

import pytest

import backtrack
from backtrack import CheckpointError
from examples.langford import langford
from examples.latin_square import completion, with_holes
from tests.assignments import BoundedAssignment, assignment, cheapest, random_prices
from tests.problems import tree


def test_a_seed_picks_any_solution_about_as_often():
    seen = Counter(backtrack.first(tree(3, 2), seed=seed, plain=True).solution for seed in range(900))
    assert (len(seen), min(seen.values()) > 65) == (9, True)


@pytest.mark.parametrize("restarts", [False, True])
def test_a_seed_repeats_plain_or_compiled(restarts):
    size, givens = 12, with_holes(12, 100, seed=0)
    problem, entries = completion(size, givens)
    one, again, other = (
        backtrack.first(problem, seed=seed, restarts=restarts, plain=plain)
        for seed, plain in ((-5, False), (-5, True), (6, False))
    )
    assert (one.solution, one.nodes) == (again.solution, again.nodes)
    assert one.solution != other.solution
    square = [(*cell, symbol) for cell, symbol in givens.items()] + [entries[index] for index in one.solution]
    for pair in (0, 1), (0, 2), (1, 2):
        assert len({(entry[pair[0]], entry[pair[1]]) for entry in square}) == len(square) == size**2


def test_restarts_prove_that_there_is_no_solution():
    whole, result = backtrack.count(langford(6), plain=True), backtrack.first(langford(6), restarts=True, plain=True)
    assert (result.solution, result.complete, result.stopped) == (None, True, None)
    assert whole.nodes < result.nodes < 6 * whole.nodes


def test_the_limits_cover_all_the_runs():
    result = backtrack.first(langford(9), restarts=True, max_nodes=500, plain=True)
    assert (result.nodes, result.stopped, result.complete) == (500, "nodes", False)
    assert backtrack.first(langford(13), restarts=True, timeout=0.05, plain=True).stopped == "time"


def test_a_checkpoint_resumes_a_seed(tmp_path):
    options = {"checkpoint": tmp_path / "saved", "plain": True}
    whole = backtrack.first(langford(8), seed=1, plain=True)
    assert backtrack.first(langford(8), seed=1, max_nodes=whole.nodes // 2, **options).stopped == "nodes"
    for seed in None, 2:
        with pytest.raises(CheckpointError, match="a solution for seed 1"):
            backtrack.first(langford(8), seed=seed, **options)
    resumed = backtrack.first(langford(8), seed=1, **options)
    assert (resumed.solution, resumed.nodes) == (whole.solution, whole.nodes)
    with pytest.raises(ValueError, match="restarts cannot go with a checkpoint"):
        backtrack.first(langford(8), restarts=True, **options)


@pytest.mark.parametrize("restarts", [False, True])
def test_minimising_in_a_random_order_proves_the_least_cost(restarts):
    prices = random_prices(6, seed=5)
    found = [
        backtrack.minimize(assignment(prices, BoundedAssignment), seed=seed, restarts=restarts, plain=True)
        for seed in range(4)
    ]
    assert {(each.cost, each.complete) for each in found} == {(cheapest(prices)[0], True)}
    assert len({each.nodes for each in found}) > 1
