"""Sue de Coq: cells where two houses cross, and some more in each house, with just as many digits as cells."""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from puzzles.sudoku.techniques.deduction import Deduction, members
from puzzles.sudoku.techniques.patterns.board import Board, House, tight_sets

MOST_IN_A_WING, MOST_ON_A_LARGE_GRID = 4, 2


class Wing(NamedTuple):
    """The cells that one of the houses adds."""

    house: House
    cells: int
    digits: int

    def gain(self, shared: int) -> int:
        """How many more cells than digits it adds to a crossing that has these digits."""
        return self.cells.bit_count() - (self.digits & ~shared).bit_count()


def sue_de_coq(board: Board) -> Iterator[Deduction]:
    @functools.cache
    def wings_in(house: House) -> list[Wing]:
        sizes = range(1, 1 + (MOST_IN_A_WING if board.layout.size <= 9 else MOST_ON_A_LARGE_GRID))
        return [Wing(house, *found) for size in sizes for found in tight_sets(board.options(house), size, size + 2)]

    found = []
    for line, box, middle in middles(board):
        shared = board.digits_in(middle)
        spare = shared.bit_count() - middle.bit_count()  # the wings have to make up for these
        if spare < 2:
            continue
        ones, others = (useful(wings_in(house), middle, shared, spare) for house in (line, box))
        for (one, gain), (other, more) in itertools.product(ones, others):
            apart = not (one.digits & other.digits & shared or one.cells & other.cells)
            if apart and gain + more == spare and removals(board, middle, one, other):
                found.append(((middle | one.cells | other.cells).bit_count(), middle, one, other))
    return (describe(board, *each[1:]) for each in sorted(found))


def useful(wings: list[Wing], middle: int, shared: int, spare: int) -> list[tuple[Wing, int]]:
    """The wings that make up for some of the spare digits but not for all of them, each with its gain."""
    return [(wing, gain) for wing in wings if not wing.cells & middle and 0 < (gain := wing.gain(shared)) < spare]


def middles(board: Board) -> Iterator[tuple[House, House, int]]:
    """Two houses, and two or three of the blank cells that they share."""
    for line, box in board.layout.crossings:
        blanks = [1 << cell for cell in members(line.cells & box.cells & board.blanks)]
        for cells in itertools.chain(itertools.combinations(blanks, 2), itertools.combinations(blanks, 3)):
            yield line, box, sum(cells)


def locked_in(board: Board, middle: int, wing: Wing, other: Wing) -> int:
    """The digits that the pattern must have in one wing's house."""
    return wing.digits | board.digits_in(middle) & ~other.digits


def removals(board: Board, middle: int, one: Wing, other: Wing) -> int:
    outside = ~(middle | one.cells | other.cells)
    in_one = board.of_digits(locked_in(board, middle, one, other), one.house.cells & outside)
    return in_one | board.of_digits(locked_in(board, middle, other, one), other.house.cells & outside)


def describe(board: Board, middle: int, one: Wing, other: Wing) -> Deduction:
    words, cells, twice = board.words, middle | one.cells | other.cells, one.digits & other.digits
    repeats = f"Only {words.digits(twice)} can be there twice" if twice else "No digit can be there twice"
    text = (
        f"{words.cells(middle)} lie in both {one.house.name} and {other.house.name}. Add {words.cells(one.cells)} "
        f"from the first and {words.cells(other.cells)} from the second: these {cells.bit_count()} cells hold only "
        f"{words.digits(board.digits_in(cells))}. {repeats}, so all are needed. So they have the "
        f"{words.digits(locked_in(board, middle, one, other))} of {one.house.name}, and the "
        f"{words.digits(locked_in(board, middle, other, one))} of {other.house.name}."
    )
    pattern = board.in_cells(one.cells), board.in_cells(middle), board.in_cells(other.cells)
    where = f"where {one.house.name} crosses {other.house.name}"
    return board.deduction(text, where, removals(board, middle, one, other), pattern, [one.house, other.house])
