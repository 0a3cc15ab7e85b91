"""Grading killers beside explaining them as far, which takes the same steps one at a time and in words."""

import itertools

from backtrack.limits import Limits
from puzzles.sudoku.techniques.grading import grade
from puzzles.sudoku.techniques.steps import Walkthrough
from puzzles.sudoku.techniques.table import STEP_TABLE
from tests.sudoku.techniques.test_grading import random_killer

MEDIUM = [random_killer(seed)[0] for seed in (21, 25, 31, 38, 39, 43, 53, 58, 97, 126)]
GROUP = "ten medium killers"


def test_grading(timed):
    assert timed(GROUP, lambda: {grade(each, "medium").rating.level for each in MEDIUM}) == {"medium"}


def test_explaining(timed):
    def placed():
        steps = itertools.chain.from_iterable(Walkthrough(each, STEP_TABLE, Limits()) for each in MEDIUM)
        return sum(len(step.place) for step in steps)

    assert timed(GROUP, placed, rounds=3) == 81 * len(MEDIUM)
