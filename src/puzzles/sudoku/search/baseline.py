"""The boards that the baseline of `compare` mutates."""

from typing import NamedTuple

import numpy as np

from backtrack import count_bits
from backtrack.support.rng import below, shuffle
from puzzles.sudoku.puzzle import Puzzle


class ShuffledRows(NamedTuple):
    """Full grids in which each row has every digit. The score counts the different digits of each house.

    Where rows overlap, as in a samurai, the boxes take their place.
    """

    houses: np.ndarray
    allowed: np.ndarray
    filled: np.ndarray  # one such grid
    blanks: np.ndarray  # row by row
    row_starts: np.ndarray  # in `blanks`
    row_of: np.ndarray  # each cell

    def cells(self) -> int:
        return len(self.filled)

    def perfect(self) -> int:
        return self.houses.size

    def deal(self, board: np.ndarray, rng: np.ndarray) -> None:
        for cell, digit in enumerate(self.filled):
            board[cell] = digit
        for row in range(len(self.row_starts) - 1):
            cells = self.blanks[self.row_starts[row] : self.row_starts[row + 1]].copy()
            shuffle(rng, cells)
            for i, cell in enumerate(cells):
                board[cell] = self.filled[self.blanks[self.row_starts[row] + i]]

    def mutate(self, board: np.ndarray, rng: np.ndarray) -> None:
        """Swap two blanks of a row; half of the time, go on to do it again."""
        for _ in range(len(self.blanks)):
            one = self.blanks[below(rng, len(self.blanks))]
            row = self.row_of[one]
            other = self.blanks[self.row_starts[row] + below(rng, self.row_starts[row + 1] - self.row_starts[row])]
            board[one], board[other] = board[other], board[one]
            if below(rng, 2):
                break

    def score(self, board: np.ndarray) -> int:
        score = 0
        for house in self.houses:
            digits = 0
            for cell in house:
                digits |= 1 << board[cell] - 1 & self.allowed[cell]
            score += count_bits(digits)
        return score


def shuffled_rows(puzzle: Puzzle) -> ShuffledRows:
    geometry, filled = puzzle.geometry, np.array(puzzle.givens)
    rows = np.array(list(geometry.rows.values()))
    if rows.size > len(filled):
        rows = np.array(list(geometry.boxes.values()))
    row_of = rows.argsort(axis=None) // puzzle.size
    blanks = rows[filled[rows] == 0]
    filled[blanks] = [digit for row in filled[rows] for digit in range(1, puzzle.size + 1) if digit not in row]
    row_starts = np.searchsorted(row_of[blanks], np.arange(len(rows) + 1))
    return ShuffledRows(geometry.tables.houses, puzzle.candidates(), filled, blanks, row_starts, row_of)
