"""`verify`."""

from typing import NamedTuple

import numpy as np
import pytest

import backtrack
from backtrack import Constant, ProblemError, Scratch
from examples.langford import Langford, langford
from puzzles import scramble
from puzzles.scramble.search import orders
from puzzles.scramble.search.tiles import Tiles
from puzzles.sudoku.search.orders import Plan
from tests.conftest import DATA
from tests.sudoku.techniques.test_techniques import INKALA, classic


class HalfUndone(Langford):
    def undo(self, depth, left):
        self.row[left] = 0


class Meddling(Langford):
    def check(self, depth, left):
        self.row[0] = 9
        return True


class OutOfBounds(Langford):
    def check(self, depth, left):
        return self.row[left + 9] == 0


class Overflowing(Langford):
    def check(self, depth, left):
        return Langford.check(self, depth, left) and (left + 2) ** 41 > 0


class Overlisting(Langford):
    def moves(self, depth, out):
        return 99


class Shallow(Langford):
    def max_depth(self):
        return 2


class Marked(NamedTuple):
    n: int
    row: Scratch[np.ndarray]
    table: Constant[np.ndarray]

    max_depth, max_moves, gap, place = Langford.max_depth, Langford.max_moves, Langford.gap, Langford.place
    moves, check = Langford.moves, Langford.check

    def undo(self, depth, left):
        pass


class Writing(Marked):
    def place(self, depth, left):
        self.table[0] = 1


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        (HalfUndone, r"HalfUndone.undo, at depth \d, move \d: row\[\d\] was 0 before place, and is \d now"),
        (Meddling, r"Meddling.check, at depth 0, move 0: it changed row\[0\] from 0 to 9"),
        (OutOfBounds, r"(?s)OutOfBounds.check, at depth 0, move 1: IndexError.*self.row\[left \+ 9\]"),
        (Overflowing, r"Overflowing.check, at depth 0, move \d: its answer is 1 as plain Python but 0 compiled"),
        (Overlisting, "returned 99, which is neither FULL"),
        (Shallow, "at depth 2, move .* already max_depth"),
        (Marked, "Scratch field"),
        (Writing, r"(?s)Writing.place.*writes to a Constant field.*self.table\[0\] = 1"),
    ],
)
def test_verify_names_the_fault(kind, message):
    with pytest.raises(ProblemError, match=message):
        backtrack.verify(kind(*langford(5), *[np.zeros(1)] * issubclass(kind, Marked)))


@pytest.mark.parametrize("order", ["row-major", "fewest-candidates", "propagate", "center-first", "most-constrained"])
def test_our_own_problems_keep_the_contract(order):
    bugs = Tiles(scramble.parse((DATA / "scramble" / "bugs.json").read_text()))
    problem = orders.problem(bugs, order) if order in orders.ORDERS[1:] else Plan(order).problem(classic(INKALA))
    assert backtrack.verify(problem, nodes=8 if order == "propagate" else 100) is None
