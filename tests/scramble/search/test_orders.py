import dataclasses
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import backtrack
from backtrack.errors import InputError
from puzzles import scramble
from puzzles.scramble.search import orders
from puzzles.scramble.search.cell_orders import MostConstrained, cell_order
from puzzles.scramble.search.tiles import Tiles
from tests.conftest import DATA
from tests.scramble import naive

BUGS = scramble.read(DATA / "scramble" / "bugs.json")


def count(puzzle, order, break_symmetry=True):
    return backtrack.count(orders.problem(Tiles(puzzle), order, break_symmetry))


def boards(puzzle, order, break_symmetry):
    tiles = Tiles(puzzle)
    search = backtrack.solutions(orders.problem(tiles, order, break_symmetry))
    return [tiles.board(solution) for solution in search], search.result


def test_bugs_row_major_without_symmetry():
    result = count(BUGS, "row-major", break_symmetry=False)
    assert result.nodes_by_depth == (36, 146, 528, 1629, 631, 228, 355, 46, 4)
    assert (result.nodes, result.full_boards, result.solutions) == (3603, 4, 1)


def test_bugs_by_default():
    result = count(BUGS, orders.resolve("auto", Tiles(BUGS)))
    assert (result.nodes, result.full_boards, result.solutions) == (523, 1, 1)


def test_bugs_in_the_other_two_ways():
    assert (count(BUGS, "row-major").nodes, count(BUGS, "center-first", False).nodes) == (2631, 2216)


def test_the_cell_orders():
    assert orders.cells_in("center-first", BUGS) == [4, 5, 8, 7, 6, 3, 0, 1, 2]
    assert orders.cells_in("cross", BUGS) == [4, 1, 5, 7, 3, 0, 2, 8, 6]
    assert orders.cells_in((8, 2), BUGS) == [8, 2, 0, 1, 3, 4, 5, 6, 7]
    with pytest.raises(InputError, match="3x3"):
        orders.cells_in("cross", dataclasses.replace(BUGS, rows=1, cols=9))


@pytest.mark.parametrize(("rows", "cols", "frame"), [(2, 8, None), (8, 2, None), (4, 4, None), (3, 7, 0), (7, 3, 0)])
def test_auto_picks_a_cheap_order(rows, cols, frame):
    puzzle = naive.as_puzzle(naive.solvable_pieces(random.Random(0), rows, cols, 6, frame), rows, cols, frame)
    nodes = {order: count(puzzle, order).nodes for order in ("row-major", "column-major", "center-first")}
    assert nodes[orders.resolve("auto", Tiles(puzzle))] < 2 * min(nodes.values()) < max(nodes.values()) * 2


# Few pictures make identical pieces, and pieces that look the same turned.
@pytest.mark.parametrize(
    ("rows", "cols", "pictures", "frame"),
    [(1, 1, 1, None), (1, 3, 1, None), (2, 2, 1, None), (2, 3, 2, None), (3, 2, 2, None), (3, 3, 4, None),
     (2, 2, 1, 0), (1, 4, 1, 0), (2, 4, 1, 0), (3, 3, 1, 0), (3, 4, 2, 0), (4, 4, 4, 0)],
)  # fmt: skip
@settings(max_examples=3)
@given(seed=st.integers(0, 10**6))
def test_every_order_against_a_naive_solver(rows, cols, pictures, frame, seed):
    pieces = naive.solvable_pieces(random.Random(seed), rows, cols, pictures, frame)
    check_against_naive(pieces, rows, cols, frame)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("centre", [(1, 2, 3, 4), (1, 2, 1, 2)])
def test_the_centre_has_a_twin_that_is_turned_in_the_file(centre, turns):
    top, right, bottom, left = centre
    board = [centre, (5, 6, -top, -right), (7, 8, 9, -6)]
    board += [(-bottom, -left, 10, 11), centre, (-9, 12, 13, -right)]
    board += [(-10, 14, 15, 16), (-bottom, 17, 18, -14), (-13, 19, 20, -17)]
    board[4] = naive.turned(centre, turns)
    assert check_against_naive(board, 3, 3, None)


def check_against_naive(pieces, rows, cols, frame):
    puzzle = naive.as_puzzle(pieces, rows, cols, frame)
    every, nodes = naive.search(pieces, rows, cols, orders.cells_in("center-first", puzzle), frame)
    classes = {naive.class_of(board, rows, cols) for board in every}
    for order in [name for name in orders.ORDERS[1:] if name != "cross" or rows == cols == 3] + [(rows * cols - 1,)]:
        found, result = boards(puzzle, order, break_symmetry=False)
        assert result.full_boards == len(every)
        assert order != "center-first" or result.nodes == nodes
        assert boards(puzzle, order, break_symmetry=True)[0] == found
        looks = [tuple(naive.turned(pieces[piece], turns) for piece, turns in board) for board in found]
        assert len(looks) == len(classes)
        assert {naive.class_of(look, rows, cols) for look in looks} == classes
        assert all(sorted(piece for piece, _ in board) == list(range(rows * cols)) for board in found)
        assert (rows, cols) != (3, 3) or all(board[4].turns == 0 for board in found)
    return len(classes)


def test_identical_pieces_are_tried_once():
    result = count(naive.as_puzzle([(0, 0, 0, 0)] * 25, 5, 5), "row-major")
    assert (result.nodes, result.solutions) == (25, 1)


def test_plain_python_searches_the_same_tree():
    problem = cell_order(MostConstrained, Tiles(BUGS), orders.cells_in("most-constrained", BUGS), True)
    plain, compiled = backtrack.count(problem, plain=True), backtrack.count(problem)
    assert (plain.nodes_by_depth, plain.solution) == (compiled.nodes_by_depth, compiled.solution)


@pytest.mark.parametrize(
    ("rows", "cols", "pictures", "frame"),
    [(1, 1, 1, None), (2, 2, 1, None), (2, 3, 1, None), (3, 3, 1, None), (3, 3, 2, None), (3, 3, 1, 0), (3, 4, 1, 0)],
)
def test_without_turns_against_a_naive_solver(rows, cols, pictures, frame):
    for seed in range(4):
        pieces = naive.solvable_pieces(random.Random(seed), rows, cols, pictures, frame, turns=False)
        puzzle = naive.as_puzzle(pieces, rows, cols, frame, turns=False)
        every, nodes = naive.search(pieces, rows, cols, range(rows * cols), frame, turns=False)
        for order in "row-major", "center-first", "most-constrained":
            found, result = boards(puzzle, order, break_symmetry=False)
            assert result.full_boards == len(every)
            assert order != "row-major" or result.nodes == nodes
            assert boards(puzzle, order, break_symmetry=True)[0] == found
            assert sorted(tuple(pieces[spot.piece] for spot in board) for board in found) == sorted(set(every))
            assert {spot.turns for board in found for spot in board} == {0}
