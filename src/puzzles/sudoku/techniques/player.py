"""A simulated player, whose effort gives a puzzle's `minutes`. `docs/appendix-minutes.md` has the method and its data.

People go through the digits from 1 to 9, again and again, and for each digit they look at the boxes that lack it. Most
of their time goes to that looking, so that is what a play counts. A spot is a cell within a box, and a set of spots is
nine bits, row by row.
"""

from typing import NamedTuple

import numpy as np

from backtrack import count_bits, lowest_bit
from backtrack.jit import lookup_table, unsigned
from backtrack.support.rng import below
from puzzles.sudoku.geometry import CLASSIC

PLAYS = 12
POINTING_EIGHTHS, LINES_EIGHTHS, OVERLOOKED_EIGHTHS = 6, 1, 1  # How often a player does each.

ALL_SPOTS = ALL_BOXES = 0o777
BOXES = np.array([CLASSIC.houses[f"box {number}"] for number in range(1, 10)])


def _lines_through(lines: tuple[int, ...]) -> np.ndarray:
    """For each set of spots, all the spots of the lines that pass through it."""
    spots = np.arange(ALL_SPOTS + 1)
    return lookup_table(np.sum([np.where(spots & line, line, 0) for line in lines], axis=0))


ROWS_THROUGH, COLUMNS_THROUGH = _lines_through((0o007, 0o070, 0o700)), _lines_through((0o111, 0o222, 0o444))
# For each set of spots, the spots that are off its row, if it lies in one row; and the same for a column.
OFF_ROW, OFF_COLUMN = (np.where(np.bitwise_count(each) == 3, ~each, -1) for each in (ROWS_THROUGH, COLUMNS_THROUGH))
OFF_LINE = lookup_table(np.column_stack([OFF_ROW, OFF_COLUMN]))
# For each box, the two that share its rows, and then the two that share its columns.
NEIGHBOURS = lookup_table(
    np.array([[b // 3 * 3 + (b + 1) % 3, b // 3 * 3 + (b + 2) % 3, (b + 3) % 9, (b + 6) % 9] for b in range(9)])
)


class Player(NamedTuple):
    """Digits count from 0 here, except in the givens and the solution, which are indexed by box and spot."""

    allowed: np.ndarray  # For each digit and box, the spots that the player has not ruled out.
    blanks: np.ndarray  # The empty spots of each box.
    lacking: np.ndarray  # For each digit, the set of boxes that lack it.

    def spots(self, digit: int, box: int) -> int:
        return self.allowed[unsigned(digit), unsigned(box)] & self.blanks[unsigned(box)]

    def point(self, digit: int, box: int, spots: int) -> None:
        """The digit is in one of these spots. If they share a line, it is nowhere else in that line."""
        for side in range(4):
            neighbour = unsigned(NEIGHBOURS[unsigned(box), side])
            self.allowed[unsigned(digit), neighbour] &= OFF_LINE[unsigned(spots), side // 2]

    def fill(self, digit: int, box: int, spot: int) -> None:
        self.point(digit, box, spot)
        self.allowed[unsigned(digit), unsigned(box)] = 0
        self.blanks[unsigned(box)] ^= spot
        self.lacking[unsigned(digit)] ^= 1 << box

    def by_lines(self, digit: int, box: int, spots: int) -> int:
        """If a line has no place for the digit outside this box, keep only the spots on that line."""
        beside = self.spots(digit, NEIGHBOURS[box, 0]) | self.spots(digit, NEIGHBOURS[box, 1])
        above = self.spots(digit, NEIGHBOURS[box, 2]) | self.spots(digit, NEIGHBOURS[box, 3])
        spots = spots & ~ROWS_THROUGH[beside] or spots
        return spots & ~COLUMNS_THROUGH[above] or spots

    def scan(self, digit: int, is_careful: bool, rng: np.ndarray) -> int:
        """Look at each box for a digit, for as long as that fills any. Returns how many it filled."""
        points = is_careful | (below(rng, 8) < POINTING_EIGHTHS)
        uses_lines = is_careful | (below(rng, 8) < LINES_EIGHTHS)
        at_first, before = self.lacking[digit], 0
        while self.lacking[digit] and self.lacking[digit] != before:
            before = boxes = self.lacking[digit]
            dice = below(rng, 8**9)  # An octal figure for each box.
            while boxes:
                box, boxes = lowest_bit(boxes), boxes & boxes - 1
                spots = self.spots(digit, box)
                seen = self.by_lines(digit, box, spots) if uses_lines else spots
                if seen & seen - 1 == 0 and (is_careful or dice >> 3 * box & 7 >= OVERLOOKED_EIGHTHS):
                    self.fill(digit, box, seen)
                else:
                    self.point(digit, box, spots * points)
        return count_bits(at_first ^ self.lacking[digit])

    def work_out_a_cell(self, solution: np.ndarray) -> None:
        """Fill the first cell with the fewest candidates. This adds no effort, since the rating accounts for it."""
        best = 10 << 8  # It has four bits each for the number of candidates, the box and the spot.
        for box in range(9):
            blanks = self.blanks[box]
            while blanks:
                spot, blanks, candidates = lowest_bit(blanks), blanks & blanks - 1, 0
                for digit in range(9):
                    candidates += self.allowed[digit, box] >> spot & 1
                best = min(best, candidates << 8 | box << 4 | spot)
        box, spot = best >> 4 & 15, best & 15
        self.fill(solution[box, spot] - 1, box, 1 << spot)

    def start(self, givens: np.ndarray) -> int:
        """Returns the number of empty cells."""
        self.allowed.fill(ALL_SPOTS)
        self.blanks.fill(ALL_SPOTS)
        self.lacking.fill(ALL_BOXES)
        empty = 81
        for box in range(9):
            for spot in range(9):
                if givens[box, spot]:
                    self.fill(givens[box, spot] - 1, box, 1 << spot)
                    empty -= 1
        return empty

    def play(self, givens: np.ndarray, solution: np.ndarray, rng: np.ndarray) -> int:
        """The effort of one solve: each look at a box counts for the number of cells that are still empty.

        After a round of the digits that fills nothing, the player makes a careful round and overlooks nothing.
        """
        empty, effort, is_careful = self.start(givens), 0, False
        while empty:
            before = empty
            for digit in range(9):
                if self.lacking[digit]:
                    effort += count_bits(self.lacking[digit]) * empty
                    empty -= self.scan(digit, is_careful, rng)
            if empty == before and is_careful:
                self.work_out_a_cell(solution)
                empty -= 1
            is_careful = empty == before
        return effort


def play_all(player: Player, givens: np.ndarray, solutions: np.ndarray, rngs: np.ndarray, totals: np.ndarray) -> None:
    for puzzle in range(len(givens)):
        for _ in range(PLAYS):
            totals[puzzle] += player.play(givens[puzzle], solutions[puzzle], rngs[puzzle])


def new_player() -> Player:
    return Player(np.zeros((9, 9), np.int64), np.zeros(9, np.int64), np.zeros(9, np.int64))
