"""Framed boards: the two-edge table against the general search."""

import dataclasses
import random

import pytest

import backtrack
from backtrack import jit
from backtrack.engine.dfs import skipping
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.limits import Limits
from backtrack.run.walk import Walk, walk_to_end
from puzzles import scramble
from puzzles.scramble.search import orders, two_edges
from puzzles.scramble.search.tiles import Tiles
from puzzles.scramble.search.two_edges import TwoEdges
from tests.conftest import DATA
from tests.scramble import naive


def fast_board(rows, cols):
    for seed in range(100):
        pieces = naive.solvable_pieces(random.Random(seed), rows, cols, 4, frame=0)
        if isinstance(orders.problem(tiles := Tiles(naive.as_puzzle(pieces, rows, cols, 0)), "row-major"), TwoEdges):
            return pieces, tiles
    raise AssertionError


@pytest.mark.parametrize("shape", [(5, 5), (3, 6), (2, 9)])
@pytest.mark.parametrize("order", ["row-major", "column-major", "center-first"])
@pytest.mark.parametrize("symmetry", [True, False])
def test_the_fast_table_searches_the_same_tree(shape, order, symmetry):
    _, tiles = fast_board(*shape)
    fast, general = (
        backtrack.solutions(make(tiles, order, symmetry), max_nodes=200_000)
        for make in (orders.problem, orders.general_problem)
    )
    assert list(fast) == list(general)
    assert dataclasses.replace(fast.result, seconds=0) == dataclasses.replace(general.result, seconds=0)


@pytest.mark.parametrize("order", ["row-major", "column-major", "center-first"])
@pytest.mark.parametrize("nodes", [1_234_567, 3_000_001])
def test_counting_breadth_first_stops_where_a_walk_does(order, nodes):
    tiles = Tiles(scramble.read(DATA / "scramble" / "framed.txt"))
    with jit.compile_now():
        fast, general = (
            Walk(ProblemTask(make(tiles, order)), Limits(nodes=nodes))
            for make in (orders.problem, orders.general_problem)
        )
    assert (list(fast), fast.engine.left()) == (list(general), general.engine.left())
    assert dataclasses.replace(fast.result, seconds=0) == dataclasses.replace(general.result, seconds=0)


@pytest.mark.parametrize("shape", [(5, 5), (2, 9), (9, 2), (3, 8)])
@pytest.mark.parametrize("widest", [6, two_edges.WIDEST])
def test_skipping_tiny_subtrees_plain(shape, widest, monkeypatch):
    monkeypatch.setattr(skipping, "USUAL_SIZE", 5)
    monkeypatch.setattr(two_edges, "WIDEST", widest)
    _, tiles = fast_board(*shape)
    with jit.using(compile="never"):
        fast = walk_to_end(orders.problem(tiles, "row-major"), Limits(nodes=3000))
    general = backtrack.count(orders.general_problem(tiles, "row-major"), max_nodes=3000)
    assert dataclasses.replace(fast, seconds=0) == dataclasses.replace(general, seconds=0)


def test_against_the_naive_solver():
    pieces, tiles = fast_board(3, 6)
    boards, nodes = naive.search(pieces, 3, 6, range(18), frame=0)
    result = backtrack.count(orders.problem(tiles, "row-major", False))
    assert (result.full_boards, result.nodes, result.solutions) == (len(boards), nodes, len(boards) // 2)
    backtrack.verify(orders.problem(tiles, "row-major"), nodes=200)


def test_a_16x16_board_stops_at_its_limit():
    pieces = naive.solvable_pieces(random.Random(0), 16, 16, 22, frame=0)
    text = "16 16\n" + "".join(" ".join(str(abs(edge)) for edge in piece) + "\n" for piece in pieces)
    result = backtrack.count(orders.problem(Tiles(scramble.parse(text)), "row-major"), max_nodes=100_000)
    assert (result.stopped, len(result.nodes_by_depth) > 100) == ("nodes", True)


@pytest.mark.parametrize("order", ["row-major", "column-major"])
def test_the_fast_table_turns_no_piece_if_it_may_not(order):
    pieces = naive.solvable_pieces(random.Random(1), 4, 5, 3, turns=False)
    while len(set(pieces)) < 20:
        pieces = naive.solvable_pieces(random.Random(str(pieces)), 4, 5, 3, turns=False)
    puzzle = naive.as_puzzle(pieces, 4, 5, turns=False)
    problem = orders.problem(Tiles(puzzle), order)
    boards, nodes = naive.search(pieces, 4, 5, orders.cells_in(order, puzzle), turns=False)
    result = backtrack.count(problem)
    assert (type(problem), result.solutions, result.nodes) == (TwoEdges, len(boards), nodes)
