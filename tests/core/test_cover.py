"""`exact_cover`, against brute force and published counts."""

import itertools
import json
import math
import random
import shutil
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import backtrack
from backtrack import Coloured, InputError, exact_cover
from backtrack.jit.plain import plain_view
from backtrack.run import scheduler
from tests.conftest import TESTS
from tests.covers import (
    graph_colouring_options,
    langford_options,
    pentomino_options,
    permutation_square_options,
    queens_options,
    random_subset_options,
    some_pentomino_options,
    sudoku_options,
    tiling_options,
    word_square_options,
)


def renumbered(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("backtrack.cover.plain.MOST_OPTIONS", -1)
        return exact_cover(*arguments)


def with_lists(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("backtrack.cover.renumbered.MOST_WORDS", -1)
        return renumbered(*arguments)


@given(st.lists(st.sets(st.sampled_from("abcdeXY")).filter(lambda option: option - {"X", "Y"}), max_size=9))
def test_it_agrees_with_brute_force(options):
    primary = set().union(*options) - {"X", "Y"}
    choices = (each for size in range(6) for each in itertools.combinations(range(len(options)), size))
    held = {choice: [item for index in choice for item in options[index]] for choice in choices}
    expected = sorted(choice for choice, items in held.items() if len(items) == len({*items}) and primary <= {*items})
    for make in exact_cover, renumbered, with_lists:
        assert sorted(backtrack.solutions(make(options, "XY"), plain=True)) == expected


@pytest.mark.parametrize(
    ("case", "known"),
    [
        (queens_options(9), 352),
        (langford_options(8), 300),
        (pentomino_options(), 2339),
        (permutation_square_options(4), 576),
    ],
)
def test_published_counts(case, known):
    assert backtrack.count(exact_cover(*case)).solutions == known


def test_both_classes_search_one_tree_plain_or_compiled():
    case = queens_options(8)[0] + [[100 + item] for item in range(70)], queens_options(8)[1]  # past one word of each
    problems = exact_cover(*case), with_lists(*case)
    results = [backtrack.count(problem, plain=plain) for problem in problems for plain in (False, True)]
    assert len({(result.solution, result.solutions, result.nodes_by_depth) for result in results}) == 1
    assert (results[0].solutions, type(problems[0]) is type(problems[1])) == (92, False)


@pytest.mark.usefixtures("plain")
@pytest.mark.parametrize("case", [random_subset_options(1000, 4, 16), word_square_options(400, 3, 9)])
def test_renumbering_leaves_the_tree_as_it_was(case, tmp_path):
    problem, saved = renumbered(*case), tmp_path / "saved"
    backtrack.verify(problem, nodes=5)
    backtrack.count(problem, max_nodes=33, checkpoint=saved)
    resumed = backtrack.count(renumbered(*case), max_nodes=167, checkpoint=saved)
    expected = backtrack.count(exact_cover(*case), max_nodes=200)
    assert replace(resumed, seconds=0) == replace(expected, seconds=0)
    hooks, out = plain_view(problem), np.zeros(problem.max_moves(), int)
    for depth in range(3):
        hooks.moves(depth, out)
        hooks.place(depth, int(out[0]))
    assert problem.used[3] > problem.used[0]


@pytest.mark.usefixtures("plain")
@pytest.mark.parametrize(
    "case", [sudoku_options(3, 62), tiling_options(12, 4, 300), graph_colouring_options(15, 40, 3)]
)
@pytest.mark.parametrize(
    "constants",
    [
        {"sparse.ITEMS_PER_RIVAL": 0, "sparse.MOST_PARTS": 3, "rivals.LIFETIME": 20},
        {"sparse.NARROW": 0, "rivals.ROOM": 30},
    ],
)
def test_lists_search_the_tree_of_bit_sets_however_they_are_tuned(case, constants, monkeypatch):
    for name, value in constants.items():
        monkeypatch.setattr(f"backtrack.cover.{name}", value)
    found, expected = (backtrack.count(make(*case), max_nodes=400) for make in (with_lists, exact_cover))
    assert replace(found, seconds=0) == replace(expected, seconds=0)
    assert found.dead_ends + found.solutions > 5


def test_many_items_get_bit_sets_only_if_the_options_are_dense():
    kinds = [type(exact_cover(*random_subset_options(5000, size, 600))).__name__ for size in (3, 15)]
    assert kinds == ["SparseCover", "RenumberedCover"]


def test_listing_solutions_copies_no_fields(monkeypatch):
    monkeypatch.delattr("backtrack.engine.dfs.engine.snapshot")
    assert list(backtrack.solutions(exact_cover(["a", "b", "ab"]), plain=True)) == [(0, 1), (2,)]


def test_many_options_need_little_memory():
    dominoes = [[cell, cell + 1] for cell in range(19_999)]
    assert backtrack.count(exact_cover(dominoes)).solution == tuple(range(0, 19_999, 2))


def test_it_is_an_ordinary_problem(tmp_path, monkeypatch):
    monkeypatch.setattr("backtrack.jit.loader.DISABLED", True)
    options, secondary = queens_options(6)
    problem, saved = exact_cover(options, secondary), tmp_path / "saved"
    for each in problem, with_lists(options, secondary):
        backtrack.verify(each, nodes=30)
    backtrack.count(problem, max_nodes=20, checkpoint=saved)
    reordered = exact_cover([option[::-1] for option in options], secondary[::-1])
    assert backtrack.count(reordered, checkpoint=saved).solutions == 4
    assert backtrack.compare({"bit sets": problem, "lists": with_lists(options, secondary)}).agree
    backtrack.replay(problem, tmp_path / "page.html")
    assert "option 7" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (exact_cover([]), [()]),
        (exact_cover([], primary="a"), []),
        (exact_cover([], primary=range(50_000)), []),
        (exact_cover(["a", "b"], primary="abc"), []),
        (exact_cover(["a", "b"], secondary="c"), [(0, 1)]),
        (exact_cover(iter([iter("ab"), iter("ba")])), [(0,), (1,)]),
        (exact_cover([], costs=[]), [()]),
        (exact_cover([], primary="a", times={"a": 0}), [()]),
        (exact_cover(["a", "a"], times={"a": 10**30}), []),
        (exact_cover(["a", "a"], times={"a": np.int8(2)}), [(0, 1)]),
        (exact_cover(["a", "a"], times={"a": range(10**30)}), [(), (0,), (0, 1), (1,)]),
        (exact_cover([["a", ("x", 1)], ["b", ("x", 1)]], [("x", 1), "x"]), []),  # a tuple is an item, not a colour
        (exact_cover([["a", Coloured("x", None)], ["b", Coloured("x", None)]], [Coloured("x", 0)]), [(0, 1)]),
    ],
)
def test_the_edges(problem, expected):
    assert list(backtrack.solutions(problem, plain=True)) == expected


@pytest.mark.parametrize(
    ("options", "keywords", "message"),
    [
        (["ab", "cac"], {}, "option 1 has the item 'c' twice"),
        (["a", ""], {}, "option 1 has no primary item"),
        (["a", "b"], {"secondary": "b"}, "option 1 has no primary item"),
        (["ab"], {"primary": "a"}, "'b', which is neither"),
        (["ab"], {"primary": "ab", "secondary": "b"}, "'b' is both"),
        ([1, 2], {}, "option 0 must be a list of items"),
        ([[[1, 2]]], {}, "option 0 must be a list of items"),
        ({"name": [1]}, {}, r"list\(options.values\(\)\)"),
        (["a"], {"times": {"b": 1}}, "'b', which is in no option"),
        (["a"], {"times": [2]}, "times must be a dictionary"),
        (["a"], {"times": {"a": -1}}, "cannot be negative"),
        (["a"], {"times": {"a": range(-1, 2)}}, "cannot be negative"),
        (["a"], {"times": {"a": 2.0}}, "2.0, but it must be an integer or a range"),
        (["a"], {"times": {"a": (1, 2)}}, "must be an integer or a range"),
        (["a"], {"times": {"a": range(0, 5, 2)}}, "cannot have a step"),
        (["a"], {"times": {"a": range(2, 2)}}, "range is empty"),
        (["ab"], {"times": {"b": 2}, "secondary": "b"}, "'b' is in both times and secondary"),
        ([["a", Coloured("b", 1)]], {}, "option 0 gives a colour to the primary item 'b'"),
        ([["a", Coloured("b", 1), Coloured("b", 2)]], {"secondary": "b"}, "'b' twice"),
        ([["a", Coloured("b", [])]], {"secondary": "b"}, "option 0 must be a list of items"),
        (["a", "a"], {"costs": [1]}, "got 1 cost for 2 options"),
        (["a"], {"costs": 1}, "costs must be a list"),
        (["a"], {"costs": {0: 5}}, "not a dict"),
        (["a"], {"costs": ["1"]}, "option 0 has the cost '1'"),
        (["a", "a"], {"costs": [1, math.nan]}, "option 1 has the cost nan"),
        (["a"], {"costs": np.array([-math.inf])}, "option 0 has the cost -inf"),
        (["a", "b"], {"costs": np.array([2**62, 2**62])}, "could overflow"),
        (["a", "b"], {"costs": [-1e308, -1e308]}, "could overflow"),
        (["a", "b"], {"costs": [10**400, 0.5]}, "could overflow"),
    ],
)
def test_a_clear_error(options, keywords, message):
    with pytest.raises(InputError, match=message):
        exact_cover(options, **keywords)


@pytest.mark.parametrize(
    ("name", "more", "nodes"), [("cover", [], 117), ("large-cover", [[100, 101]] + [[100, 0]] * 8192, 118)]
)
def test_a_released_checkpoint_resumes(name, more, nodes, tmp_path):
    saved = shutil.copy(TESTS / "fixtures" / f"checkpoint-{name}.json", tmp_path)
    options, secondary = queens_options(6)
    result = backtrack.count(exact_cover(options + more, secondary), checkpoint=saved, plain=True)
    assert (result.solutions, result.nodes, result.solution[:6]) == (4, nodes, (1, 9, 17, 18, 26, 34))


def fits(chosen, times):
    """Whether these options are a solution. The primary items are those of `times`."""
    entries = [entry for option in chosen for entry in option]
    for item in "XY":
        uses = [entry for entry in entries if getattr(entry, "item", entry) == item]
        if len(uses) > 1 and (item in uses or len(set(uses)) > 1):
            return False
    return all(entries.count(item) in ([n] if isinstance(n, int) else n) for item, n in times.items())


def brute_force(options, times):
    sets = (each for size in range(len(options) + 1) for each in itertools.combinations(range(len(options)), size))
    return sorted(each for each in sets if fits([options[index] for index in each], times))


def random_options(rng, size):
    def secondary(item):
        return rng.choice([[], [], [], [item], [Coloured(item, "red")], [Coloured(item, "red")], [Coloured(item, 2)]])

    return [rng.sample("abcd", rng.choice([1, 1, 2, 3])) + secondary("X") + secondary("Y") for _ in range(size)]


def random_times(rng):
    return {item: rng.choice([0, 1, 1, 2, range(2), range(3), range(1, 3), range(1, 99), range(99)]) for item in "abcd"}


def general(options, times, costs=None):
    return exact_cover(options, "XY", primary=times, times=times, costs=costs)


SEEDS = st.integers(0, 10**9).map(random.Random)
COSTS = {
    "small": lambda rng: rng.randint(0, 3),
    "signed": lambda rng: rng.randint(-50, 50),
    "past a float's precision": lambda rng: rng.choice([-1, 1]) * 2**59 + rng.randint(0, 3),
    "tenths": lambda rng: rng.randint(-9, 9) / 10,
    "far apart": lambda rng: rng.uniform(-1, 1) * 10.0 ** rng.choice([-320, -9, 0, 18, 306]),
    "tiny": lambda rng: rng.randint(-9, 9) * 5e-324,
}


@given(SEEDS, st.sampled_from([1, 20, 1 << 22]))
def test_each_set_of_options_is_found_once(rng, most_moves):
    options, times = random_options(rng, rng.randint(4, 9)), random_times(rng)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("backtrack.cover.general.MOST_MOVES", most_moves)
        problem = general(options, times)
    assert sorted(backtrack.solutions(problem, plain=True)) == brute_force(options, times)


@given(SEEDS)
def test_colours_give_one_tree_with_bit_sets_and_with_lists(rng):
    options = random_options(rng, 9)
    expected = brute_force(options, {item: 1 for item in "abcd" if any(item in option for option in options)})
    searches = [backtrack.solutions(make(options, "XY"), plain=True) for make in (exact_cover, with_lists, renumbered)]
    found = list(map(list, searches))
    assert (sorted(found[0]), found[0], found[0]) == (expected, found[1], found[2])
    assert searches[0].result.nodes_by_depth == searches[1].result.nodes_by_depth


def least_cost_below(problem, depth=0):
    """Walk the whole tree, and hold each level's bound to the costs below it, with no allowance for rounding."""
    out = np.zeros(problem.max_moves(), int)
    listed, least = problem.moves(depth, out), math.inf
    if listed == backtrack.FULL:
        return problem.cost(depth)
    for move in out[:listed].tolist():
        problem.place(depth, move)
        least = min(least, least_cost_below(problem, depth + 1))
        problem.undo(depth, move)
    assert not listed or problem.bound(depth) <= least
    return least


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", COSTS)
@settings(max_examples=25)
@given(SEEDS)
def test_the_least_cost_is_that_of_brute_force(kind, rng):
    options, times = random_options(rng, 8), random_times(rng)
    costs = [COSTS[kind](rng) for _ in options]
    problem = general(options, times, costs)
    best = backtrack.minimize(problem, plain=True)
    totals = {each: sum(Fraction(costs[index]) for index in each) for each in brute_force(options, times)}
    assert least_cost_below(plain_view(problem)) == (best.cost if totals else math.inf)
    if totals:
        rounding = 0 if isinstance(costs[0], int) else Fraction(max(map(abs, costs))) / 10**14
        assert totals[best.solution] - min(totals.values()) <= rounding
        assert abs(Fraction(best.cost) - totals[best.solution]) <= rounding
    else:
        assert (best.solution, best.complete) == (None, True)


def test_four_each_of_three_pentominoes():
    options, _ = some_pentomino_options("LYT")
    assert backtrack.count(exact_cover(options, times=dict.fromkeys("LYT", 4)), jobs=2).solutions == 596


@pytest.mark.parametrize("scale", [1, -1, 0.1])
def test_the_bound_spares_nearly_all_of_an_assignment(scale):
    prices = np.random.default_rng(1).integers(100, 200, (12, 12)) * scale
    least = {0: 0}  # for each set of jobs, the cost of giving them to the first workers
    for jobs in range(1, 1 << 12):
        row = prices[jobs.bit_count() - 1].tolist()
        least[jobs] = min(least[jobs ^ 1 << job] + row[job] for job in range(12) if jobs >> job & 1)
    problem = exact_cover([[worker, 12 + job] for worker, job in np.ndindex(12, 12)], costs=prices.ravel())
    best = backtrack.minimize(problem, max_nodes=200, plain=True)
    assert (best.cost, best.complete) == (pytest.approx(least[4095]), True)


@pytest.mark.parametrize("cost", [1, 2.5])
def test_solutions_that_tie_are_not_all_visited(cost):
    options, secondary = queens_options(10)
    problem = exact_cover(options, secondary, costs=[cost] * len(options))
    best = backtrack.minimize(problem, max_nodes=500, plain=True)
    assert (best.cost, best.complete) == (10 * cost, True)


def test_a_wide_item_that_is_covered_often_needs_little_memory():
    problem = exact_cover(["a"] * 5000, times={"a": range(3, 5000)})
    assert problem.max_depth() * problem.max_moves() < 5_000_000
    assert backtrack.first(problem, plain=True).solution == (0, 1, 2)


@pytest.fixture
def mixed():
    """A problem with multiplicities, colours and costs, and the cost of each of its solutions."""
    rng, times = random.Random(4), {"a": 2, "b": range(1, 4), "c": range(3), "d": range(1, 99)}
    options = random_options(rng, 12)
    costs = [rng.randint(-9, 9) for _ in options]
    totals = {each: sum(costs[index] for index in each) for each in brute_force(options, times)}
    assert len(totals) > 30
    return general(options, times, costs), totals


def test_compiled_hooks_keep_the_contract(mixed):
    problem, totals = mixed
    backtrack.verify(problem, nodes=100, minimize=True)
    assert backtrack.minimize(problem).cost == min(totals.values())


@pytest.mark.usefixtures("plain")
def test_threads_and_checkpoints(mixed, tmp_path, monkeypatch):
    problem, totals = mixed
    monkeypatch.setattr(scheduler, "OWN_SLICE", 0)
    monkeypatch.setattr(scheduler.Threads, "longest_slice", 1e-9)
    assert sorted(backtrack.solutions(problem, jobs=2)) == sorted(totals)
    for search in backtrack.count, backtrack.minimize:
        whole, saved = search(problem), tmp_path / search.__name__
        assert not search(problem, max_nodes=whole.nodes // 2, checkpoint=saved).complete
        resumed = search(problem, jobs=2, checkpoint=saved)
        assert (resumed.solution, resumed.complete) == (whole.solution, True)
    assert backtrack.count(problem, checkpoint=tmp_path / "count").solutions == len(totals)
    assert resumed.cost == totals[resumed.solution] == min(totals.values())


@pytest.mark.usefixtures("plain")
def test_the_other_searches(mixed, tmp_path):
    problem, totals = mixed
    assert backtrack.first(problem, seed=1, restarts=True).solution in totals
    assert backtrack.estimate(problem, probes=500).solutions == pytest.approx(len(totals), rel=0.3)
    assert backtrack.compare({"it": problem}).records[0]["solutions"] == len(totals)
    backtrack.replay(problem, tmp_path / "page.html")
    assert "not option" in (tmp_path / "page.html").read_text()


def test_a_trace_says_what_each_move_does(tmp_path):
    backtrack.trace(exact_cover("aaa", times={"a": range(2, 4)}), tmp_path / "log", plain=True)
    events = map(json.loads, (tmp_path / "log").read_text().splitlines())
    assert [event["text"] for event in events if event["event"] == "place"] == [
        *["option 0", "option 1", "not option 2", "option 2", "option 2, and not 1"],
        *["option 1, and not 0", "option 2"],
    ]


@pytest.mark.parametrize("problem", [exact_cover("a"), with_lists("a"), exact_cover("a", times={"a": 2})])
def test_minimize_needs_costs(problem):
    with pytest.raises(backtrack.ProblemError, match="pass costs to exact_cover"):
        backtrack.minimize(problem)
