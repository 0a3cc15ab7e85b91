"""The `propagate` order, for any geometry: infer all that singles and locked candidates allow, then branch."""

from typing import NamedTuple

import numpy as np

from backtrack import FULL, Constant, Scratch, count_bits, lowest_bit
from backtrack.bits import natural
from puzzles.sudoku.cell_orders import bit_of, cell_of, digit_of, list_digits, move_for
from puzzles.sudoku.geometry import Tables
from puzzles.sudoku.puzzle import Puzzle

FAILED, UNCHANGED, CHANGED = range(-1, 2)
DONE = 1 << 30  # beside a solved cell's digit, once that has left its peers


def is_single(digits: int) -> bool:
    return digits & digits - 1 == 0


class Propagate(NamedTuple):
    """Row `depth` of `grids` has every cell's candidates at that depth, so `undo` has nothing to restore."""

    tables: Constant[Tables]
    values: Constant[np.ndarray]
    grids: Scratch[np.ndarray]

    def max_depth(self) -> int:
        return len(self.grids) - 1

    def max_moves(self) -> int:
        return self.values.shape[1]

    def every_digit(self) -> int:
        return (1 << self.values.shape[1]) - 1

    def moves(self, depth: int, out: np.ndarray) -> int:
        """The digits of the most constrained cell, or else the two places of a digit in a house."""
        grid = self.grids[depth]
        if not self.infer(grid):
            return 0
        cell = self.tightest_cell(grid)
        if cell < 0:
            return FULL
        if count_bits(grid[cell]) > 2 and self.list_two_places(grid, out):
            return 2
        return list_digits(cell, grid[cell], self.values, out)

    def check(self, depth: int, move: int) -> bool:
        """Only candidates are listed."""
        return True

    def place(self, depth: int, move: int) -> None:
        before, after = self.grids[depth], self.grids[depth + 1]
        for cell in range(len(before)):
            after[cell] = before[cell]
        after[cell_of(move)] = bit_of(digit_of(move))

    def undo(self, depth: int, move: int) -> None:
        pass

    def solution(self, path: tuple[int, ...]) -> tuple[int, ...]:
        return tuple((digits ^ DONE).bit_length() for digits in self.grids[len(path)].tolist())

    def infer(self, grid: np.ndarray) -> bool:
        """Apply the cheapest rule that changes anything, until none does. False means a contradiction."""
        outcome = CHANGED
        while outcome == CHANGED:
            outcome = self.naked_singles(grid)
            if outcome == UNCHANGED:
                outcome = self.hidden_singles(grid)
            if outcome == UNCHANGED:
                outcome = self.locked_candidates(grid)
        return outcome != FAILED

    def naked_singles(self, grid: np.ndarray) -> int:
        """A cell's last digit leaves its peers."""
        outcome = UNCHANGED
        for cell in range(len(grid)):
            digit = grid[cell]
            if digit & DONE:
                if digit == DONE:
                    return FAILED
            elif is_single(digit):
                if not digit:
                    return FAILED
                grid[cell], outcome = digit | DONE, CHANGED
                for peer in self.tables.peers[cell]:
                    if peer >= 0:
                        grid[peer] &= ~digit
        return outcome

    def tally(self, grid: np.ndarray, house: np.ndarray) -> tuple[int, int, int]:
        """The digits that have at least one, two and three places in the house."""
        once = twice = thrice = 0
        for cell in house:
            digits = grid[cell] & ~DONE
            once, twice, thrice = once | digits, twice | once & digits, thrice | twice & digits
        return once, twice, thrice

    def hidden_singles(self, grid: np.ndarray) -> int:
        """A digit with one place in a house takes it."""
        outcome = UNCHANGED
        for house in self.tables.houses:
            once, twice, _ = self.tally(grid, house)
            if once != self.every_digit():
                return FAILED
            for cell in house:
                forced = grid[cell] & once & ~twice
                if not is_single(forced):
                    return FAILED
                if forced and forced != grid[cell] & ~DONE:
                    grid[cell], outcome = forced, CHANGED
        return outcome

    def locked_candidates(self, grid: np.ndarray) -> int:
        """A digit that one house has only where it overlaps another leaves the rest of the other."""
        outcome = UNCHANGED
        for overlap in self.tables.overlaps:
            one, other = self.tables.houses[overlap[0]], self.tables.houses[overlap[2]]
            in_one, in_other = digits_outside(grid, one, overlap[1]), digits_outside(grid, other, overlap[3])
            locked = (in_one ^ in_other) & ~DONE
            if locked:
                remove_outside(grid, one, overlap[1], locked)
                remove_outside(grid, other, overlap[3], locked)
                outcome = CHANGED
        return outcome

    def tightest_cell(self, grid: np.ndarray) -> int:
        """The open cell with the fewest candidates, and of those the one that shares most with its peers; or -1."""
        fewest = self.values.shape[1]
        for digits in grid:
            if not digits & DONE:
                fewest = min(fewest, count_bits(digits))
        best, most = -1, -1
        for cell in range(len(grid)):
            if not grid[cell] & DONE and count_bits(grid[cell]) == fewest:
                shared = 0
                for peer in self.tables.peers[cell]:
                    if peer >= 0:  # a peer with two candidates counts double, as it is solved by losing one
                        shared += count_bits(grid[peer] & grid[cell]) << (count_bits(grid[peer]) == 2)
                if shared > most:
                    best, most = cell, shared
        return best

    def list_two_places(self, grid: np.ndarray, out: np.ndarray) -> bool:
        """List both places of a digit that has only two in some house, if there is such a digit."""
        for house in self.tables.houses:
            _, twice, thrice = self.tally(grid, house)
            if twice != thrice:
                digit, listed = lowest_bit(twice & ~thrice) + 1, 0
                for cell in house:
                    if grid[cell] & bit_of(digit):
                        out[natural(listed)] = move_for(cell, digit)
                        listed += 1
                return True
        return False


def digits_outside(grid: np.ndarray, house: np.ndarray, places: int) -> int:
    digits = 0
    for place in range(len(house)):
        digits |= 0 if places >> place & 1 else grid[house[place]]
    return digits


def remove_outside(grid: np.ndarray, house: np.ndarray, places: int, digits: int) -> None:
    for place in range(len(house)):
        if not places >> place & 1:
            grid[house[place]] &= ~digits


def propagating(puzzle: Puzzle, values: np.ndarray) -> Propagate:
    grids = np.zeros((puzzle.givens.count(0) + 1, len(puzzle.givens)), np.int32)
    grids[0] = puzzle.candidates()
    return Propagate(puzzle.geometry.tables, values, grids)
