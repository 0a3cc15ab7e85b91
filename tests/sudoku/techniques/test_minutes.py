"""The time that a person takes."""

import dataclasses
import statistics

import numpy as np
import pytest

from backtrack import jit
from backtrack.cli.options import Options
from backtrack.limits import Limits
from backtrack.support.rng import new_rng
from puzzles import sudoku
from puzzles.sudoku.api.bulk import as_digits
from puzzles.sudoku.api.rating import rate_block
from puzzles.sudoku.cli.rate import RateReport
from puzzles.sudoku.puzzle import Block
from puzzles.sudoku.techniques.player import BOXES, Player, new_player
from puzzles.sudoku.techniques.solver import efforts
from tests.conftest import DATA
from tests.sudoku.techniques.test_soundness import solution_of

PUZZLES = (DATA / "sudoku" / "minimal.txt").read_text().splitlines()[1:21]
GIVENS = as_digits([line.split()[0] for line in PUZZLES])
SOLUTION = "831627549549318726627495138315764982492581367786239415278943651154876293963152874"


@pytest.fixture(scope="module")
def solutions():
    return np.array([solution_of(line.split()[0]) for line in PUZZLES], np.uint8)


def test_the_player_only_fills_in_true_digits(solutions):
    class Checked(Player):
        def fill(self, digit, box, spot):
            filled.append((box, spot, digit + 1))
            super().fill(digit, box, spot)

    for givens, solution in zip(GIVENS[:, BOXES].astype(int), solutions[:, BOXES].astype(int), strict=True):
        filled = []
        Checked(*new_player()).play(givens, solution, new_rng(0))
        assert sorted(filled) == [(box, 1 << spot, digit) for (box, spot), digit in np.ndenumerate(solution)]


def test_the_tier_and_the_place_in_a_list_make_no_difference(solutions):
    with jit.using(compile="never"):
        plain = efforts(GIVENS[:4], solutions[:4])
    with jit.compile_now():
        assert plain == efforts(GIVENS[::-1], solutions[::-1])[:-5:-1]


def test_a_block_gets_the_minutes_of_its_puzzles(plain):
    rows = np.vstack([np.zeros((1, 81), np.uint8), GIVENS[:3]])
    in_block = [each.minutes for each in rate_block(Block(rows, np.arange(4)), Limits(2)).each()]
    assert in_block == [None, *(sudoku.rate(row).minutes for row in GIVENS[:3])]
    assert all(2 < minutes < 40 for minutes in in_block[1:])


def test_more_givens_take_less_time(solutions):
    medians = [
        statistics.median(efforts(np.where(np.arange(81) % 9 < columns, solutions, GIVENS), solutions))
        for columns in (0, 1, 3, 6, 9)
    ]
    assert medians == sorted(set(medians), reverse=True)
    assert medians[-1] == 0


def test_there_is_no_time_without_a_basis(plain):
    nearly = sudoku.parse("." + SOLUTION[1:])
    marked = dataclasses.replace(nearly, marks=tuple(nearly.candidates().tolist()))
    assert sudoku.rate(nearly).minutes == sudoku.explain(nearly).minutes == 0.1
    for puzzle in marked, ".234341221434321", "." * 81, "11" + "." * 79:
        assert sudoku.rate(puzzle).record()["minutes"] is None
    assert sudoku.explain(nearly, techniques="singles").minutes is None


def test_the_text_formats_show_it_and_read_back(backtrack, plain):
    rated = sudoku.rate(GIVENS[0])
    line = backtrack("sudoku", "rate", "-", "--format", "line", text=PUZZLES[0]).stdout
    assert line.split()[1:] == [str(rated.rating), rated.level, rated.hardest, f"{rated.minutes}min"]
    assert sudoku.parse(line) == rated.puzzle
    grid = backtrack("sudoku", "rate", "-", "--format", "grid", text=line).stdout
    assert f"A practised person takes about {round(rated.minutes)} minutes." in grid


def test_the_lines_of_a_block_are_those_of_its_puzzles():
    block = Block(GIVENS[:4].astype(np.uint8), np.arange(4))
    report = RateReport(Options(), "line", True, None)
    assert report.block(block) == report.output([sudoku.rate(block.puzzle(row)) for row in range(4)])
