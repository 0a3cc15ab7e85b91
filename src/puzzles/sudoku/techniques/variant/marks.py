"""A position that can be changed, kept both by cell and by digit."""

from collections.abc import Sequence

from puzzles.sudoku.techniques.deduction import Position, members

Removed = dict[int, int]  # some cells, and the digits that each loses


class Marks:
    def __init__(self, position: Position, size: int) -> None:
        self.sets = [1 << digit - 1 if digit else left for digit, left in zip(*position, strict=True)]
        self.blanks = sum(1 << cell for cell, digit in enumerate(position.digits) if not digit)
        self.places = [  # for each digit, the blank cells that allow it
            sum([1 << cell for cell, left in enumerate(position.candidates) if left >> digit & 1])
            for digit in range(size)
        ]
        self.changed = 0  # the cells that have lost a digit or been filled
        self.fresh = -1  # the cells that have changed since the current finder last ran; it may skip all others

    def position(self) -> Position:
        cells = [(self.blanks >> cell & 1, digits) for cell, digits in enumerate(self.sets)]
        return Position(
            [0 if is_blank else digits.bit_length() for is_blank, digits in cells],
            [digits if is_blank else 0 for is_blank, digits in cells],
        )

    def remove(self, removed: Removed) -> None:
        for cell, digits in removed.items():
            for digit in members(digits):
                self.places[digit] &= ~(1 << cell)
            self.sets[cell] &= ~digits
            self.changed |= 1 << cell

    def place(self, cell: int, digit: int, peers: Sequence[int]) -> None:
        self.remove({cell: self.sets[cell]} | self.losing(1 << digit, peers[cell]))
        self.sets[cell] = 1 << digit
        self.blanks &= ~(1 << cell)

    def losing(self, digits: int, cells: int) -> Removed:
        """What it takes to remove these digits from these cells."""
        holders = 0
        for digit in members(digits):
            holders |= self.places[digit] & cells
        return {cell: self.sets[cell] & digits for cell in members(holders)}

    def placed_in(self, cells: int) -> int:
        """The digits of those that are filled."""
        digits = 0
        for cell in members(cells & ~self.blanks):
            digits |= self.sets[cell]
        return digits
