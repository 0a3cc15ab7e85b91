"""The estimator, comparisons and traces, on problems that the core has never heard of."""

import json
from collections import Counter

import pytest

import backtrack
from tests.problems import Tree, queens, tree


def test_the_estimate_of_a_uniform_tree_is_exact():
    assert backtrack.estimate(tree(3, 4), probes=5) == backtrack.Estimate(nodes=120, error=0, solutions=81, probes=5)


@pytest.mark.parametrize(("problem", "solutions"), [(tree(3, 0), 1), (tree(0, 3), 0)])
def test_the_estimate_of_a_bare_root(problem, solutions):
    guess = backtrack.estimate(problem)
    assert (guess.nodes, guess.error, guess.solutions) == (0, 0, solutions)


def test_the_estimate_of_12_queens_is_near_the_published_size():
    guess = backtrack.estimate(queens(12), seed=1)
    assert guess.nodes == pytest.approx(856_188, abs=3 * guess.error)
    assert guess.error < 0.01 * guess.nodes
    assert guess.solutions == pytest.approx(14_200, rel=0.1)
    assert guess == backtrack.estimate(queens(12), seed=1) != backtrack.estimate(queens(12), seed=2)


def test_two_standard_errors_hold_the_truth_about_95_times_in_100():
    guesses = [backtrack.estimate(tree(2, 20, banned=1), probes=500, seed=seed) for seed in range(200)]
    truth = backtrack.count(tree(2, 20, banned=1)).nodes
    assert 180 <= sum(abs(guess.nodes - truth) <= 2 * guess.error for guess in guesses) <= 198


def test_an_estimate_stops_at_its_timeout():
    assert 2 <= backtrack.estimate(queens(12), probes=10**15, timeout=0.02).probes < 10**15


class Endless(Tree):
    def max_depth(self):
        return self.height - 1


def test_an_estimate_reports_a_broken_contract(plain):
    with pytest.raises(backtrack.ProblemError, match="max_depth"):
        backtrack.estimate(tree(2, 3, kind=Endless))


def test_compare_marks_a_stopped_order_and_estimates_it():
    comparison = backtrack.compare({"[b]wide": tree(4, 3), "deep": tree(2, 6)}, max_nodes=100)
    wide, deep = comparison.records
    assert (wide["nodes"], wide["stopped"], wide["estimate"], wide["node_ratio"]) == (84, 0, None, 1)
    assert (deep["nodes"], deep["stopped"], deep["estimate"], deep["estimate_high"]) == (100, 1, 126, 126)
    assert comparison.agree
    assert "[b]wide" in str(comparison)
    assert "deep was stopped. Its full tree has about 126 nodes" in str(comparison)


def test_compare_notices_a_disagreement():
    assert not backtrack.compare({"one": tree(2, 3), "other": tree(2, 3, banned=1)}).agree
    assert not backtrack.compare({"done": tree(2, 1), "stopped with more": tree(9, 1)}, max_nodes=5).agree


class Spelling(Tree):
    def describe(self, depth, letter):
        return f"{'ab'[letter]} at {depth}"


@pytest.mark.parametrize("plain", [False, True])
def test_a_trace_as_text(tmp_path, plain):
    backtrack.trace(tree(2, 2, banned=0, kind=Spelling), tmp_path / "trace.log", limit=2, plain=plain)
    assert (tmp_path / "trace.log").read_text().splitlines() == [
        "place a at 0",
        "  reject a at 1",
        "  place b at 1",
        "    solution",
        "  undo b at 1",
        "undo a at 0",
        "place b at 0",
        "  place a at 1",
        "    solution",
    ]


@pytest.mark.parametrize("most", [None, 0, 17])
def test_a_trace_has_a_place_for_each_node(tmp_path, most):
    result = backtrack.trace(queens(7), tmp_path / "trace", max_nodes=most)
    events = Counter(json.loads(line)["event"] for line in (tmp_path / "trace").read_text().splitlines())
    assert result.nodes_by_depth == backtrack.count(queens(7), max_nodes=most).nodes_by_depth
    assert (events["place"], events["solution"]) == (result.nodes, result.solutions)
    assert events["undo"] == events["place"] or result.stopped
