"""Rectangles that rely on there being one solution: their corners cannot end up with just two digits between them."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from puzzles.sudoku.techniques.deduction import Deduction, members
from puzzles.sudoku.techniques.explainer.rectangles import DEADLY
from puzzles.sudoku.techniques.patterns.board import Board, House, only


class Rectangle(NamedTuple):
    digits: int  # the two that could be swapped
    corner: int  # a cell that has only those
    opposite: int
    cells: int


def rectangles(board: Board) -> Iterator[Rectangle]:
    """The rectangles in which swapping the two digits would leave every house with the same digits."""
    layout, size = board.layout, board.layout.size
    for corner in members(board.pairs):
        digits, (row, column) = board.candidates[corner], divmod(corner, size)
        others = sum(1 << cell for cell in members(board.blanks) if board.candidates[cell] & digits) ^ 1 << corner
        beside, below = members(others & layout.rows[row].cells), members(others & layout.columns[column].cells)
        for one, other in itertools.product(beside, below):
            opposite = one + other - corner
            diagonal, across = 1 << corner | 1 << opposite, 1 << one | 1 << other
            if others >> opposite & 1 and all(
                (house.cells & diagonal).bit_count() == (house.cells & across).bit_count() < 2
                for house in layout.houses
            ):
                yield Rectangle(digits, corner, opposite, diagonal | across)


def deadly(
    board: Board, rectangle: Rectangle, conclusion: str, remove: int, keys: int, houses: list[House]
) -> Iterator[Deduction]:
    """The deduction, if it removes anything, and if the puzzle itself would allow the swap."""
    digits, cells = rectangle.digits, rectangle.cells
    if remove and all(board.context.allows(cell, digits) for cell in members(cells)):
        text = DEADLY.format(ring=board.words.cells(cells), digits=board.words.digits(digits)) + conclusion
        pattern = board.of_digits(digits, cells), board.of_digits(digits, keys)
        yield board.deduction(text, f"at {board.words.cells(cells)}", remove, pattern, houses)


def unique_rectangle(board: Board) -> Iterator[Deduction]:
    """Types 1, 2 and 4. The roof is the corners that have other candidates."""
    words, found = board.words, []
    for rectangle in rectangles(board):
        roof = sum(1 << cell for cell in members(rectangle.cells) if board.candidates[cell] & ~rectangle.digits)
        found += [(roof, rectangle)] if roof else []
    for roof, rectangle in sorted(found, key=lambda each: each[0].bit_count()):
        digits, extras = rectangle.digits, board.digits_in(roof) & ~rectangle.digits
        if roof.bit_count() == 1:
            text = f"Only {words.cells(roof)} has another candidate, so it cannot be {words.digits(digits):or}."
            yield from deadly(board, rectangle, text, board.of_digits(digits, roof), roof, [])
        elif extras.bit_count() == 1:
            text = f"Their only other candidate is {words.digits(extras)}. {words.one_of(only(extras), roof)}"
            yield from deadly(board, rectangle, text, board.seeing(only(extras), roof), roof, [])
        for house in board.layout.houses_with(roof) if roof.bit_count() == 2 else ():
            for x, y in itertools.permutations(members(digits)):
                if board.places[x] & house.cells == roof:
                    text = (
                        f"In {house.name}, {words.digit(x)} can only go in {words.cells(roof):or}, so the other of "
                        f"those cannot be {words.digit(y)}."
                    )
                    yield from deadly(board, rectangle, text, board.of_digit(y, roof), roof, [house])


def hidden_rectangle(board: Board) -> Iterator[Deduction]:
    """Both lines through the opposite corner have x only in the rectangle, so that corner cannot be y."""
    layout, words = board.layout, board.words
    for rectangle in rectangles(board):
        opposite = rectangle.opposite
        row, column = layout.rows[opposite // layout.size], layout.columns[opposite % layout.size]
        beside = rectangle.cells & (row.cells ^ column.cells)
        for x, y in itertools.permutations(members(rectangle.digits)):
            if board.places[x] & (row.cells ^ column.cells) == beside:
                text = (
                    f"In {row.name} and {column.name}, {words.digit(x)} can only go in those cells. So "
                    f"{words.digit(y)} in {words.cell(opposite)} would put {words.digit(x)} in {words.cells(beside)}, "
                    f"and {words.digit(y)} in {words.cell(rectangle.corner)}: just those two digits."
                )
                remove = board.of_digit(y, 1 << opposite)
                yield from deadly(board, rectangle, text, remove, 1 << opposite, [row, column])
