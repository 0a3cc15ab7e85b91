"""The `propagate` order, for any geometry: infer all that singles and locked candidates allow, then branch.

Of the two-way choices, it takes the one whose branches decide most, which it finds by trying both. That makes a
node slow, but without it large grids get lost below an early wrong guess.
"""

from typing import NamedTuple

import numpy as np

from backtrack import FULL, Constant, Scratch, count_bits, lowest_bit
from backtrack.jit import unsigned
from puzzles.sudoku.geometry import Tables
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.cell_orders import bit_of, cell_of, digit_of, list_digits, move_for

# The slots of `Propagate.heights`.
TRAIL, QUEUE = range(2)
DECISIVE = 1 << 30  # the score of a choice with a branch that fails


def is_single(bits: int) -> bool:
    """Whether at most one bit is set."""
    return bits & bits - 1 == 0


class Propagate(NamedTuple):
    """A candidate is written as the move that would place it. `place` queues a move, and `moves` follows it up."""

    tables: Constant[Tables]
    values: Constant[np.ndarray]
    candidates: np.ndarray  # each cell's digits
    places: np.ndarray  # [house, digit]: the same again, as the places that the digit has in the house
    heights: np.ndarray
    trail: Scratch[np.ndarray]  # the candidates removed, in order
    marks: Scratch[np.ndarray]  # the trail's height before each depth's move
    queue: Scratch[np.ndarray]  # the candidates that are forced, and whose rivals are still to be removed

    def max_depth(self) -> int:
        return len(self.candidates)

    def max_moves(self) -> int:
        return self.values.shape[1]

    def moves(self, depth: int, out: np.ndarray) -> int:
        if (depth == 0 and not self.queue_opening_singles()) or not self.infer():
            return 0
        one, other = self.best_pair()
        if cell_of(one) != cell_of(other):
            out[0], out[1] = one, other
            return 2
        cell = cell_of(one) if one else self.tightest_cell()
        return FULL if cell < 0 else list_digits(cell, self.candidates[cell], self.values, out)

    def check(self, depth: int, move: int) -> bool:
        """Only candidates are listed."""
        return True

    def place(self, depth: int, move: int) -> None:
        self.marks[depth] = self.heights[TRAIL]
        self.force(move)

    def undo(self, depth: int, move: int) -> None:
        self.restore(self.marks[depth])

    def solution(self, path: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(digits.bit_length() for digits in self.candidates.tolist())

    def load(self, givens: np.ndarray) -> None:
        """Start again, on another puzzle of this geometry."""
        tables, size = self.tables, self.values.shape[1]
        self.heights.fill(0)
        self.places.fill(0)
        for cell in range(len(givens)):
            self.candidates[cell] = bit_of(int(givens[cell])) if givens[cell] else (1 << size) - 1
        for house in tables.houses:
            taken = 0
            for cell in house:
                taken |= bit_of(int(givens[cell]))
            for cell in house:
                self.candidates[cell] &= -1 if givens[cell] else ~taken
        for house in range(len(tables.houses)):
            for place in range(size):
                digits = self.candidates[tables.houses[house, place]]
                while digits:
                    self.places[house, lowest_bit(digits) + 1] |= 1 << place
                    digits &= digits - 1

    def force(self, move: int) -> None:
        self.queue[unsigned(self.heights[QUEUE])] = move
        self.heights[QUEUE] += 1

    def in_house(self, house: int, places: int, digit: int) -> int:
        """The digit as a candidate of the first of these places."""
        return move_for(self.tables.houses[house, lowest_bit(places)], digit)

    def remove(self, move: int) -> bool:
        """Remove a candidate, and queue the singles that this makes. False means a contradiction."""
        cell, digit = cell_of(move), digit_of(move)
        self.trail[unsigned(self.heights[TRAIL])] = move
        self.heights[TRAIL] += 1
        digits = self.candidates[cell] & ~bit_of(digit)
        self.candidates[cell], possible = digits, digits != 0
        if digits and is_single(digits):
            self.force(move_for(cell, lowest_bit(digits) + 1))
        for nth in range(self.tables.house_counts[cell]):
            house = self.tables.houses_of[cell, nth]
            places = self.places[house, digit] & ~self.tables.place_bits[cell, nth]
            self.places[house, digit], possible = places, possible and places != 0
            if places and is_single(places):
                self.force(self.in_house(house, places, digit))
        return possible

    def restore(self, height: int) -> None:
        """Put back every candidate removed since the trail had that height."""
        for at in range(height, self.heights[TRAIL]):
            cell, digit = cell_of(self.trail[unsigned(at)]), digit_of(self.trail[unsigned(at)])
            self.candidates[cell] |= bit_of(digit)
            for nth in range(self.tables.house_counts[cell]):
                self.places[self.tables.houses_of[cell, nth], digit] |= self.tables.place_bits[cell, nth]
        self.heights[TRAIL], self.heights[QUEUE] = height, 0

    def remove_from(self, house: int, places: int, digit: int) -> bool:
        while places:
            if not self.remove(self.in_house(house, places, digit)):
                return False
            places &= places - 1
        return True

    def queue_opening_singles(self) -> bool:
        for cell in range(len(self.candidates)):
            if not self.candidates[cell]:
                return False
            if is_single(self.candidates[cell]):
                self.force(move_for(cell, lowest_bit(self.candidates[cell]) + 1))
        for house in range(len(self.places)):
            for digit in range(1, self.places.shape[1]):
                if not self.places[house, digit]:
                    return False
                if is_single(self.places[house, digit]):
                    self.force(self.in_house(house, self.places[house, digit], digit))
        return True

    def singles(self) -> bool:
        """Remove the rivals of every forced candidate: the cell's other digits, and the digit's other places."""
        while self.heights[QUEUE]:
            self.heights[QUEUE] -= 1
            move = self.queue[unsigned(self.heights[QUEUE])]
            cell, digit = cell_of(move), digit_of(move)
            others = self.candidates[cell] & ~bit_of(digit)
            while others:
                if not self.remove(move_for(cell, lowest_bit(others) + 1)):
                    return False
                others &= others - 1
            for nth in range(self.tables.house_counts[cell]):
                house = self.tables.houses_of[cell, nth]
                if not self.remove_from(house, self.places[house, digit] & ~self.tables.place_bits[cell, nth], digit):
                    return False
        return True

    def locked_candidates(self) -> bool:
        """A digit that one house has only where it overlaps another leaves the rest of the other."""
        for overlap in self.tables.overlaps:
            one, other = unsigned(overlap[0]), unsigned(overlap[2])
            for digit in range(1, self.places.shape[1]):
                in_one, in_other = self.places[one, digit] & ~overlap[1], self.places[other, digit] & ~overlap[3]
                locked = (in_one == 0) != (in_other == 0)
                if locked and not self.remove_from(one if in_one else other, in_one | in_other, digit):
                    return False
        return True

    def infer(self) -> bool:
        """Apply both rules until they change nothing. False means a contradiction."""
        while self.singles():
            height = self.heights[TRAIL]
            if not self.locked_candidates():
                break
            if self.heights[TRAIL] == height:
                return True
        self.heights[QUEUE] = 0
        return False

    def score(self, one: int, other: int) -> int:
        """The product of how many candidates each of two moves would remove by singles."""
        height, product = self.heights[TRAIL], 1
        for move in (one, other):
            self.force(move)
            possible = self.singles()
            product *= self.heights[TRAIL] - height
            self.restore(height)
            if not possible:
                return DECISIVE
        return product

    def pair(self, number: int) -> tuple[int, int]:
        """The two candidates of a cell, or of a digit in a house; zeros unless there are just two.

        The cells are numbered first, and then each digit of each house.
        """
        if number < len(self.candidates):
            digits = self.candidates[number]
            if count_bits(digits) == 2:
                return move_for(number, lowest_bit(digits) + 1), move_for(number, lowest_bit(digits & digits - 1) + 1)
            return 0, 0
        house, digit = divmod(number - len(self.candidates), self.places.shape[1])
        places = self.places[house, digit]
        if count_bits(places) == 2:
            return self.in_house(house, places, digit), self.in_house(house, places & places - 1, digit)
        return 0, 0

    def best_pair(self) -> tuple[int, int]:
        best, most = (0, 0), 0
        for number in range(len(self.candidates) + self.places.size):
            one, other = self.pair(number)
            score = self.score(one, other) if one else 0
            if score > most:
                best, most = (one, other), score
                if score == DECISIVE:
                    break
        return best

    def tightest_cell(self) -> int:
        """The first open cell with the fewest candidates, or -1."""
        best, fewest = -1, self.places.shape[1]
        for cell in range(len(self.candidates)):
            if 1 < count_bits(self.candidates[cell]) < fewest:
                best, fewest = cell, count_bits(self.candidates[cell])
        return best


def propagating(puzzle: Puzzle, values: np.ndarray) -> Propagate:
    tables, size, candidates = puzzle.geometry.tables, puzzle.geometry.size, puzzle.candidates()
    has_digit = candidates[tables.houses][:, None, :] << 1 >> np.arange(size + 1)[:, None] & 1  # [house, digit, place]
    return Propagate(
        tables=tables,
        values=values,
        candidates=candidates,
        places=(has_digit @ (1 << np.arange(size))).astype(np.int32),
        heights=np.zeros(2, np.int64),
        trail=np.zeros(len(candidates) * size, np.int32),
        marks=np.zeros(len(candidates), np.int64),
        queue=np.zeros(len(candidates) + tables.houses.size + 1, np.int32),  # each cell or digit is queued once at most
    )
