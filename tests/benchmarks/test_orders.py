"""Every order of both puzzles on the project's own data, with each search's nodes in its name."""

import os
from collections import Counter

import pytest

import backtrack
from backtrack.analysis.records import name_of
from backtrack.limits import NODE_BUDGET, Limits
from puzzles import scramble, sudoku
from puzzles.scramble.search import orders
from puzzles.scramble.search.tiles import Tiles
from puzzles.sudoku.search.orders import ORDERS, Plan
from tests.conftest import DATA
from tests.sudoku.test_samurai import HARD


def measure(benchmark, timed, group, order, search):
    result = search()
    benchmark.name = f"{order}: {result.nodes:,} nodes{' (stopped)' * bool(result.stopped)}"
    benchmark.extra_info["nodes"] = result.nodes
    assert timed(group, search).solutions == 1 or result.stopped


@pytest.mark.parametrize("order", ORDERS[1:])
@pytest.mark.parametrize("name", ["example.txt", "hard.txt"])
def test_sudoku(benchmark, timed, name, order):
    puzzle = next(sudoku.read(DATA / "sudoku" / name))
    limits = Limits(2, NODE_BUDGET)
    measure(benchmark, timed, f"sudoku/{name}", order, lambda: Plan(order).search(puzzle, limits).finish())


@pytest.mark.parametrize("order", ["propagate", "learn"])
@pytest.mark.parametrize("text", [HARD, "." * 369], ids=["hard", "empty"])
def test_samurai(benchmark, timed, text, order):
    puzzle, group = sudoku.parse(text), f"samurai, {'hard' if text == HARD else 'empty'}"
    measure(benchmark, timed, group, order, lambda: Plan(order).search(puzzle, Limits(1, NODE_BUDGET)).finish())


@pytest.mark.parametrize("symmetry", [True, False])
@pytest.mark.parametrize("order", orders.ORDERS[1:])
def test_scramble(benchmark, timed, order, symmetry):
    problem = orders.problem(Tiles(scramble.parse((DATA / "scramble" / "bugs.json").read_text())), order, symmetry)
    measure(benchmark, timed, "scramble/bugs.json", name_of(order, symmetry), lambda: backtrack.count(problem))


@pytest.mark.skipif("LARGE_SET" not in os.environ, reason="LARGE_SET is not set")
def test_large_grids(report):
    """LARGE_SET names a file of puzzles that each have one solution."""
    answers = [sudoku.solve(puzzle, timeout=15, stats=True) for puzzle in sudoku.read(os.environ["LARGE_SET"])]
    outcomes = Counter((answer.status, answer.solutions) for answer in answers)
    assert outcomes.keys() <= {("unique", 1), ("stopped", 1), ("stopped", 0)}
    report(f"Large grids in 15 seconds each, by status and solutions found: {dict(outcomes)}")


@pytest.mark.parametrize("order", ["propagate", "learn"])
def test_an_easy_large_grid(benchmark, timed, order):
    """Here most of the time goes to setting the search up."""
    puzzle = next(sudoku.read(DATA / "sudoku" / "16x16.txt"))
    measure(benchmark, timed, "sudoku/16x16.txt", order, lambda: Plan(order).search(puzzle, Limits(2)).finish())
