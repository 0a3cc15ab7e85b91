"""Solving, explaining and drawing a samurai."""

import itertools
import pickle

import pytest
from pypdf import PdfReader

from backtrack import InputError
from backtrack.draw.shapes import Text
from puzzles import sudoku
from puzzles.sudoku.geometry import SAMURAI
from puzzles.sudoku.puzzle import Puzzle, digits_in
from puzzles.sudoku.render.figure import figure_of
from puzzles.sudoku.search.baseline import shuffled_rows
from puzzles.sudoku.variants.implied import areas
from tests.sudoku import naive
from tests.sudoku.samurai import GIVENS, PATH, PLACES, digits_of, in_each_grid

pytestmark = pytest.mark.usefixtures("plain")

HOUSES = in_each_grid(naive.houses_of(9, (3, 3)))
HARD = """\
2.6...4..   1.86.3...
..1.....9   ..4......
35.......   .7.......
...3.....   ....8...1
..58...61   3..46..5.
...1947..   ....57..6
..2...............13.
.49...........38...2.
....1.....41.......4.
      ..8......
      .7.92...1
      9..6.4.8.
.9........3.....8....
..5.2...6.........95.
6....................
.........   .1...8294
..1..4.3.   .....7...
.4.9..6.8   ..2....6.
.8.3.7..1   .....9.45
9...51...   .7..6....
..3......   2..4....3"""


@pytest.fixture
def solution():
    answer = sudoku.solve(PATH)
    assert answer.status == "unique"
    assert naive.obeys(digits_in(answer.solution), GIVENS, HOUSES)
    return digits_in(answer.solution)


def solutions_of(puzzle, order="auto"):
    found = []
    sudoku.solve(puzzle, order=order, limit=None, on_solution=lambda _, line: found.append(digits_in(line)))
    return sorted(found)


def test_its_houses():
    assert sorted(map(list, SAMURAI.houses.values())) == sorted(map(list, {*map(tuple, HOUSES)}))
    assert (SAMURAI.places, pickle.loads(pickle.dumps(SAMURAI))) == (PLACES, SAMURAI)


@pytest.mark.parametrize("order", ["row-major", "column-major", "fewest-candidates", "propagate", "learn"])
def test_each_order_finds_what_a_naive_search_does(solution, order):
    givens = tuple(0 if digit < 4 and row > 11 else digit for (row, _), digit in zip(PLACES, solution, strict=True))
    expected = naive.search(givens, HOUSES)[0]
    assert len(expected) > 1
    assert solutions_of(Puzzle(SAMURAI, givens), order) == sorted(expected)


def test_a_row_of_the_picture_is_not_a_house():
    assert not sudoku.parse("variant sudoku 1; samurai; given 5 r7c1 r7c10 r7c21").clash()
    clash = sudoku.parse("variant sudoku 1; samurai; given 5 r7c7 r7c15").clash()
    assert clash == "the givens clash: r7c7 and r7c15 are both 5, in row 7 of the middle grid"


def test_clues_hold_across_its_grids(solution):
    cells = [PLACES.index(place) for place in ((5, 8), (6, 8), (6, 9))]
    givens = tuple(0 if digit in {solution[cell] for cell in cells[:2]} else digit for digit in solution)
    total = sum(solution[cell] for cell in cells[1:])
    every = naive.search(givens, HOUSES)[0]
    expected = [each for each in every if each[cells[1]] + each[cells[2]] == total]
    assert 0 < len(expected) < len(every)
    assert solutions_of(f"{Puzzle(SAMURAI, givens)}; cage {total} r7c9 r7c10") == sorted(expected)


def test_the_areas_for_innies_have_their_sums(solution):
    found = {area.name: area for area in areas(SAMURAI)}
    assert all(sum(solution[cell] for cell in area.cells) == area.total for area in found.values())
    rows = {PLACES.index((row, col)) for row in (8, 9) for col in range(6, 15)}
    assert found["rows 9 and 10 of the middle grid"].cells == rows


def test_each_grid_has_its_own_diagonals():
    houses = sudoku.parse("." * 369, diagonal=True).geometry.houses
    assert {*houses.values()} == {*map(tuple, in_each_grid(naive.houses_of(9, (3, 3), diagonal=True)))}


def test_every_step_is_sound():
    explained = sudoku.explain(HARD)
    digits = digits_in(explained.solution)
    assert naive.obeys(digits, digits_of(HARD.split()), HOUSES)
    right = {(row + 1, col + 1, digit) for (row, col), digit in zip(PLACES, digits, strict=True)}
    placed = [entry for step in explained.steps for entry in step.place]
    assert right.issuperset(placed)
    assert right.isdisjoint(entry for step in explained.steps for entry in step.remove)
    assert len(placed) == HARD.count(".")
    assert {"pointing", "xy-wing", "finned-x-wing", "trial"} <= {step.technique for step in explained.steps}
    assert (explained.level, explained.rating) == ("extreme", None)


def test_a_record_has_a_level_and_reads_back(backtrack):
    first = backtrack("sudoku", "rate", PATH, "--format", "json")
    (record,) = first.records
    assert (record["rules"], record["level"], record["rating"]) == (["samurai"], "medium", None)
    assert sudoku.parse(first.stdout).givens == GIVENS


def test_a_hint_names_cells_by_the_whole_picture(solution):
    cell = len(GIVENS) - 1 - GIVENS[::-1].index(0)
    row, col, wrong = PLACES[cell][0] + 1, PLACES[cell][1] + 1, solution[cell] % 9 + 1
    assert sudoku.hint(PATH, entries={(row, col): wrong}).wrong == ((row, col, wrong),)
    with pytest.raises(InputError, match=r"r1c10=.* does not fit a samurai"):
        sudoku.hint(PATH, entries={(1, 10): 1})


def test_the_baseline_fills_each_box():
    filled = shuffled_rows(sudoku.parse(PATH)).filled.tolist()
    assert naive.obeys(filled, GIVENS, in_each_grid(naive.houses_of(9, (3, 3))[18:]))


def test_its_figure_has_nothing_in_the_gaps():
    shapes = figure_of(sudoku.parse(PATH))
    digits = {(shape.y - 0.5, shape.x - 0.5): int(shape.text) for shape in shapes if isinstance(shape, Text)}
    assert digits == {place: digit for place, digit in zip(PLACES, GIVENS, strict=True) if digit}
    sides = set()
    for (x, y), (to_x, to_y) in (shape.points for shape in shapes if len(getattr(shape, "points", ())) == 2):
        sides.update(itertools.pairwise(itertools.product(range(y, to_y + 1), range(x, to_x + 1))))
    corners = [((r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)) for r, c in PLACES]
    assert sides == {side for a, b, c, d in corners for side in ((a, b), (a, c), (b, d), (c, d))}


def test_a_book_gives_it_a_page_and_states_its_rule(tmp_path):
    sudoku.save_book([PATH, PATH], tmp_path / "book.pdf", solutions=False)
    pages = [page.extract_text() for page in PdfReader(tmp_path / "book.pdf").pages]
    assert [("five 9x9 grids" in page, "Medium" in page) for page in pages] == [(True, True)] * 2
