"""`Model` as a user meets it: known answers, the other tools, and bad input."""

import itertools
import json
import shutil
import threading

import numpy as np
import pytest

import backtrack
from backtrack import Model, ProblemError
from tests.conftest import TESTS
from tests.core.model.test_random import queens

pytestmark = pytest.mark.usefixtures("plain")


def test_a_cryptarithm():
    model = Model()
    t, w, o, f, u, r = letters = model.variables(6, range(10))
    model.all_different(letters)
    two, four = 100 * t + 10 * w + o, 1000 * f + 100 * o + 10 * u + r
    model.add(t != 0, f != 0, two + two == four)
    assert sorted(each[two] for each in backtrack.solutions(model)) == [734, 765, 836, 846, 867, 928, 938]


def test_a_solution_is_read_by_variable_expression_or_array():
    model = Model()
    x = model.variables((2, 2), [np.int8(-3), 5])
    model.add(x[0] == np.array([5, -3]), x[1] == x[0, ::-1])
    solution = backtrack.first(model).solution
    assert solution[x].tolist() == [[5, -3], [-3, 5]]
    assert (solution[x.sum()], solution[abs(x[0, 1])], solution[x[0, 0] > 0]) == (4, 3, 1)


def test_a_model_can_be_searched_again_and_added_to():
    model = Model()
    x = model.variables(2, range(3))
    assert backtrack.count(model).solutions == backtrack.count(model).solutions == 9
    model.add(x[0] < x[1])
    assert backtrack.count(model).solutions == 3


def test_large_ranges():
    model = Model()
    x, y = model.variables(2, range(10**9))
    model.add(3 * x + 5 * y == 1_000_000_007, x >= 2 * y)
    best = backtrack.minimize(model, cost=x + y)
    y_most = max(
        v for v in range(90_909_080, 90_909_092) if (1_000_000_007 - 5 * v) % 3 == 0 and 11 * v <= 1_000_000_007
    )
    assert (best.complete, best.solution[y]) == (True, y_most)


def test_a_cycle_of_inequalities_over_a_large_range_ends():
    model = Model()
    x, y = model.variables(2, range(4096))
    model.add(x < y, y < x)
    assert backtrack.count(model).solutions == 0


def test_an_inequality_bounds_the_helper_of_the_same_sum():
    model = Model()
    marks = model.variables(4, range(70))
    model.all_different([b - a + 3 for a, b in itertools.combinations(marks, 2)])
    model.add(marks[0] == 0, marks[3] <= 7, *(a < b for a, b in itertools.pairwise(marks)))
    rulers = [(0, *rest) for rest in itertools.combinations(range(1, 8), 3)]
    right = [each for each in rulers if len({b - a for a, b in itertools.combinations(each, 2)}) == 6]
    assert sorted(map(tuple, backtrack.solutions(model))) == right


@pytest.mark.parametrize("empty", [lambda m: m.variable([]), lambda m: m.table([m.variable(range(2))], [])])
def test_an_empty_domain_or_table_has_no_solution(empty):
    empty(model := Model())
    result = backtrack.count(model)
    assert (result.solutions, result.complete) == (0, True)


def test_a_model_with_no_variables_has_one_solution():
    assert backtrack.count(Model()).solutions == 1


def test_a_seed_is_repeatable_and_changes_the_solution():
    found = [tuple(backtrack.first(queens(8), seed=seed).solution) for seed in (1, 1, 2, 3)]
    assert found[0] == found[1]
    assert len(set(found)) > 1


def test_limits_and_interrupts():
    stop = threading.Event()
    stop.set()
    assert backtrack.count(queens(8), limit=3).solutions == 3
    assert backtrack.count(queens(8), max_nodes=17).nodes == 17
    assert not backtrack.count(queens(8), interrupt=stop).complete


def test_minimising_resumes_from_a_checkpoint(tmp_path):
    model = Model()
    x = model.variables(5, range(1, 8))
    model.all_different(x)
    cost = sum(weight * each for weight, each in zip((-5, 4, -3, 2, 1), x, strict=True))
    assert not backtrack.minimize(model, cost=cost, max_nodes=12, checkpoint=tmp_path / "saved").complete
    best = backtrack.minimize(model, cost=cost, checkpoint=tmp_path / "saved")
    assert (best.cost, best.complete, best.solution[x].tolist()) == (-42, True, [7, 1, 6, 2, 3])


def test_a_stored_checkpoint_resumes(tmp_path):
    """Its moves name the network's slots. A change to how a model is flattened needs a migration."""
    saved = shutil.copy(TESTS / "fixtures" / "checkpoint-4-model.json", tmp_path)
    assert backtrack.count(queens(7), checkpoint=saved).solutions == 40


def test_a_checkpoint_of_another_model_is_refused(tmp_path):
    backtrack.count(queens(6), max_nodes=5, checkpoint=tmp_path / "saved")
    with pytest.raises(backtrack.CheckpointError):
        backtrack.count(queens(7), checkpoint=tmp_path / "saved")


def test_the_other_tools_take_a_model(tmp_path):
    model = queens(6)
    ways = {"learning": model, "without": model.problem("first-open")}
    learning, without = backtrack.compare(ways).records
    assert learning["solutions"] == without["solutions"] == 4
    nodes = backtrack.count(model.problem()).nodes
    assert nodes / 2 < backtrack.estimate(model, probes=50).nodes < nodes * 2
    backtrack.trace(model, tmp_path / "log")
    assert [json.loads(line)["event"] for line in (tmp_path / "log").open()].count("place") == nodes
    backtrack.replay(model, tmp_path / "page.html")
    assert "startPlayer" in (tmp_path / "page.html").read_text("utf-8")


def test_a_conflict_names_the_lines_of_the_few_constraints_that_clash():
    model = Model()
    x, y, z = model.variables(3, range(5))
    model.add(x < y)
    model.add(x + z == 4)
    model.all_different([x, z])
    model.add(y < z)
    assert model.conflict() is None
    model.add(z < 2)
    conflict = model.conflict()
    assert [each.number for each in conflict] == [0, 3, 4]
    assert repr(conflict[1]).endswith("model.add(y < z)")
    assert "test_model.py, line" in repr(conflict[1])


MISTAKES = {
    "takes integers": lambda m, x: x[0] * 0.5,
    "takes integers, not the float": lambda m, x: m.variable([1.5]),
    "cannot be multiplied": lambda m, x: x[0] * x[1],
    "two models": lambda m, x: x[0] + Model().variable([1, 2]),
    "another model": lambda m, x: Model().add(x[0] == 1),
    "no truth value": lambda m, x: x[0] == 1 and x[1] == 1,
    "chained comparisons": lambda m, x: 0 <= x[0] <= 3,
    "could reach": lambda m, x: x[0] * 10**12,
    "at most 65,536 values": lambda m, x: m.variable(itertools.count()),
    "at most 250,000 variables": lambda m, x: m.variables(10**9, range(2)),
    "does not have 2 values": lambda m, x: m.table(x, [(1, 2, 3)]),
    "add takes conditions": lambda m, x: m.add(x[0] + 1),
    "each in brackets": lambda m, x: x[0] == 1 | x[1] == 2,
    "cannot be an index": lambda m, x: [1, 2][x[0]],
    "collection of states": lambda m, x: m.regular(x, {}, "a", "a"),
    "give the expression": lambda m, x: backtrack.minimize(m),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_refused_where_it_is_made(message):
    model = Model()
    with pytest.raises((TypeError, ProblemError), match=message):
        MISTAKES[message](model, model.variables(2, range(5)))


def test_verify_says_that_a_model_has_no_hooks():
    with pytest.raises(ProblemError, match="a Model has none"):
        backtrack.verify(backtrack.Model())
