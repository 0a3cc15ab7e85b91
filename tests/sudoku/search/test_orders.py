import random
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import backtrack
from backtrack.errors import InputError
from backtrack.limits import Limits
from puzzles import sudoku
from puzzles.sudoku.geometry import CLASSIC, boxed, jigsaw
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.orders import ORDERS, VALUES, Plan
from tests.conftest import TESTS
from tests.sudoku import naive

HOUSES = naive.houses_of(9, (3, 3))
ANY_GEOMETRY = [order for order in ORDERS if order != "lockstep"]
REGIONS = list("AAAABBACCABBCCDDBBCCDDDEFFDEEEFFFFEE")


def every_solution(plan, puzzle):
    search = plan.search(puzzle, Limits())
    return list(search), search.result


@pytest.mark.parametrize("values", VALUES)
@settings(max_examples=25)
@given(seed=st.integers(0, 10**6), blanks=st.integers(1, 46), wrong=st.booleans())
def test_every_order_against_a_naive_solver(values, seed, blanks, wrong):
    rng = random.Random(seed)
    givens = naive.blanked(rng, naive.full_grid(rng), blanks)
    givens = naive.with_a_wrong_given(rng, givens, HOUSES) if wrong else givens
    expected, _ = naive.search(givens, HOUSES)
    for order in (*ORDERS, (40, 0, 80)):
        found, result = every_solution(Plan(order, values, seed), Puzzle(CLASSIC, givens))
        assert sorted(found) == expected
        assert (result.complete, result.solutions, result.nodes) == (True, len(found), sum(result.nodes_by_depth))


@pytest.mark.parametrize(
    ("order", "key"),
    [
        ("row-major", lambda cell: cell),
        ("column-major", lambda cell: (cell % 9, cell)),
        ("box-major", lambda cell: (cell // 27, cell % 9 // 3, cell)),
        ((80, 79, 3), lambda cell: {80: -3, 79: -2, 3: -1}.get(cell, cell)),
    ],
)
def test_fixed_orders_have_the_naive_tree(order, key):
    rng = random.Random(4)
    givens = naive.blanked(rng, naive.full_grid(rng), 50)
    found, result = every_solution(Plan(order), Puzzle(CLASSIC, givens))
    assert (found, result.nodes_by_depth) == naive.search(givens, HOUSES, sorted(range(81), key=key))


@pytest.mark.parametrize("order", ANY_GEOMETRY)
@pytest.mark.parametrize(("diagonal", "published"), [(False, 288), (True, 48)])
def test_the_empty_four_by_four(order, diagonal, published):
    puzzle = Puzzle(boxed(4, diagonal=diagonal), (0,) * 16)
    assert Plan(order).search(puzzle, Limits()).finish().solutions == published


@pytest.mark.parametrize(
    ("geometry", "houses"),
    [
        (boxed(6), naive.houses_of(6, (2, 3))),
        (boxed(6, (3, 2)), naive.houses_of(6, (3, 2))),
        (boxed(5, (1, 5)), naive.houses_of(5, (1, 5))),
        (boxed(6, diagonal=True), naive.houses_of(6, (2, 3), diagonal=True)),
        (jigsaw(6, REGIONS), naive.houses_of(6, None, regions=REGIONS)),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_other_geometries_against_a_naive_solver(geometry, houses, seed):
    cells = geometry.size**2
    full = Plan("propagate", "random", seed).search(Puzzle(geometry, (0,) * cells), Limits(1)).finish().solution
    givens = naive.blanked(random.Random(seed), full, cells * 3 // 4)
    expected, _ = naive.search(givens, houses)
    assert full in expected
    for order in ANY_GEOMETRY:
        assert sorted(every_solution(Plan(order), Puzzle(geometry, givens))[0]) == expected


@pytest.mark.parametrize(("size", "box"), [(8, (2, 4)), (12, (3, 4)), (16, (4, 4)), (20, (4, 5)), (25, (5, 5))])
@pytest.mark.parametrize("share", [0.4, 1])
def test_large_grids(size, box, share):
    rng = random.Random(size)
    givens = naive.blanked(rng, naive.full_grid(rng, box), int(size * size * share))
    result = Plan().search(Puzzle(boxed(size), givens), Limits(1, nodes=100_000)).finish()
    assert naive.obeys(result.solution, givens, naive.houses_of(size, box))


@pytest.mark.parametrize("order", ORDERS)
def test_pencil_marks_restrict_the_search(order):
    rng = random.Random(2)
    givens = naive.blanked(rng, naive.full_grid(rng), 47)
    every, _ = naive.search(givens, HOUSES)
    cell = next(cell for cell in range(81) if every[0][cell] != every[-1][cell])
    marks = Puzzle(CLASSIC, givens).candidates().tolist()
    marks[cell] &= ~(1 << every[0][cell] - 1)
    found, _ = every_solution(Plan(order), Puzzle(CLASSIC, givens, tuple(marks)))
    assert sorted(found) == [solution for solution in every if solution[cell] != every[0][cell]]
    marks[cell] = 0
    assert every_solution(Plan(order), Puzzle(CLASSIC, givens, tuple(marks)))[0] == []


def test_values_order_the_digits():
    empty = Puzzle(boxed(4), (0,) * 16)
    ascending, descending, shuffled = (every_solution(Plan("row-major", values, 1), empty)[0] for values in VALUES)
    assert ascending == sorted(ascending) == descending[::-1] != shuffled


@pytest.mark.parametrize("order", ["row-major", "fewest-candidates", "propagate"])
def test_plain_python_searches_the_same_tree(order):
    rng = random.Random(3)
    problem = Plan(order).problem(Puzzle(CLASSIC, naive.blanked(rng, naive.full_grid(rng), 51)))
    plain, compiled = backtrack.count(problem, plain=True), backtrack.count(problem)
    assert (plain.nodes_by_depth, plain.solution) == (compiled.nodes_by_depth, compiled.solution)
    assert plain.nodes


def test_clashing_givens_are_named():
    assert Puzzle(CLASSIC, (7, *[0] * 9, 7, *[0] * 70)).clash().endswith("r1c1 and r2c2 are both 7, in box 1")
    assert "falling diagonal" in Puzzle(boxed(4, diagonal=True), (1, *[0] * 14, 1)).clash()
    assert Puzzle(boxed(4), (1, *[0] * 14, 1)).clash() is None


@pytest.mark.parametrize("order", ["lockstep", (16,)])
def test_an_order_that_does_not_fit(order):
    with pytest.raises(InputError, match="--order"):
        Plan(order).search(Puzzle(boxed(4), (0,) * 16), Limits())


LOOSE_VARIANT = """variant sudoku 1
size 6
cage 7 r1c1 r1c2 r2c1
cage 10 r2c2 r2c3 r3c3
cage 14 r5c4 r6c3 r6c4
thermo r1c4 r1c5 r2c6 r3c6
arrow r6c1 r5c2 r5c3
"""
LOOSE_16X16 = (
    "....56789ABCDEFG5678DEFG....9ABC9ABC....DEFG5678DEFG9ABC5678........89A5EBC6FGD7FBCEG..6.D578.9A89DAEB.7FG..C456"
    "6G57.DCF84A9B..E..86A5D9B7EF4CG.C5E9F84.G.D.67ABAD4F7GEB6C8..5.9B7G.C.6.A945ED8F486..7GE.F9DABC57C9B6F5D4..AG8E."
    "EF.D4.8AC5GB796.G.A5BC9.786E.F4D"
)


@pytest.mark.parametrize(("name", "text", "solutions"), [("variant", LOOSE_VARIANT, 22), ("16x16", LOOSE_16X16, 180)])
def test_a_checkpoint_from_before_the_model_resumes(name, text, solutions, tmp_path, plain):
    saved = shutil.copy(TESTS / "fixtures" / f"checkpoint-1-{name}.json", tmp_path)
    answer = sudoku.solve(text, limit=None, checkpoint=saved)
    assert (answer.solutions, answer.order) == (solutions, "propagate")
    assert sudoku.solve(text, limit=None, order="learn").solutions == solutions


def test_a_variant_keeps_the_node_counts_of_the_fixed_orders(plain):
    orders = "row-major", "column-major", "box-major", "fewest-candidates"
    assert [sudoku.solve(LOOSE_VARIANT, limit=None, order=order).nodes for order in orders] == [59, 79, 59, 52]
