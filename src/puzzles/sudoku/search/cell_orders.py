"""Orders that fill one cell at a time, checking only the digits that its houses already hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from backtrack import FULL, Constant, count_bits
from backtrack.jit import unsigned
from puzzles.sudoku.geometry import Geometry
from puzzles.sudoku.puzzle import Puzzle

DIGIT_BITS = 5
NOT = 1 << 15  # added to a move, it takes the digit out of the cell; only the search of a variant does that


def move_for(cell: int, digit: int) -> int:
    """The move that puts this digit in this cell."""
    return int(cell) << DIGIT_BITS | int(digit)


def cell_of(move: int) -> int:
    return unsigned(move >> DIGIT_BITS)


def digit_of(move: int) -> int:
    return unsigned(move & (1 << DIGIT_BITS) - 1)


def bit_of(digit: int) -> int:
    return 1 << digit >> 1


def ascending(geometry: Geometry) -> np.ndarray:
    """The usual `values`: every cell tries the digits from 1 up."""
    return np.tile(np.arange(1, geometry.size + 1, dtype=np.uint8), (len(geometry.cells), 1))


def list_digits(cell: int, candidates: int, values: np.ndarray, out: np.ndarray) -> int:
    """A move for each candidate, in the order that `values` has for the cell."""
    listed = 0
    if candidates:
        for digit in values[cell]:
            out[unsigned(listed)] = move_for(cell, digit)
            listed += candidates >> digit - 1 & 1
    return listed


class FixedOrder(NamedTuple):
    """Fills the blanks in the order in which they are listed."""

    blanks: Constant[np.ndarray]
    houses_of: Constant[np.ndarray]
    allowed: Constant[np.ndarray]  # each cell's pencil marks
    values: Constant[np.ndarray]  # for each cell, the digits in the order to try them
    digits: np.ndarray
    taken: np.ndarray  # the digits in each house

    def max_depth(self) -> int:
        return len(self.blanks)

    def max_moves(self) -> int:
        return self.values.shape[1]

    def candidates(self, cell: int) -> int:
        """Its pencil marks, less the digits that any of its houses holds."""
        left = self.allowed[cell]
        for house in self.houses_of[cell]:
            left &= ~self.taken[house]
        return left

    def next_cell(self, depth: int) -> int:
        return self.blanks[depth]

    def moves(self, depth: int, out: np.ndarray) -> int:
        if depth == len(self.blanks):
            return FULL
        cell = self.next_cell(depth)
        return list_digits(cell, self.candidates(cell), self.values, out)

    def check(self, depth: int, move: int) -> bool:
        """Only candidates are listed."""
        return True

    def place(self, depth: int, move: int) -> None:
        self.digits[cell_of(move)] = digit_of(move)
        for house in self.houses_of[cell_of(move)]:
            self.taken[house] |= bit_of(digit_of(move))

    def undo(self, depth: int, move: int) -> None:
        self.digits[cell_of(move)] = 0
        for house in self.houses_of[cell_of(move)]:
            self.taken[house] &= ~bit_of(digit_of(move))

    def solution(self, path: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(self.digits.tolist())


class FewestCandidates(FixedOrder):
    """Fills the first of the blanks that have the fewest candidates."""

    def next_cell(self, depth: int) -> int:
        best, fewest = self.blanks[0], self.values.shape[1] + 1
        for cell in self.blanks:
            count = fewest if self.digits[cell] else count_bits(self.candidates(cell))
            if count < fewest:
                best, fewest = cell, count
                if count == 0:
                    break
        return best


def cell_by_cell(kind: type[FixedOrder], puzzle: Puzzle, cells: Sequence[int], values: np.ndarray) -> FixedOrder:
    """The problem for a puzzle whose givens do not clash, with its blanks in the order that `cells` has them."""
    tables, digits = puzzle.geometry.tables, np.array(puzzle.givens, np.int32)
    return kind(
        blanks=np.array([cell for cell in cells if not puzzle.givens[cell]], np.uint16),
        houses_of=tables.houses_of,
        allowed=puzzle.candidates(),
        values=values,
        digits=digits,
        taken=np.bitwise_or.reduce((1 << digits >> 1)[tables.houses], axis=1),
    )
