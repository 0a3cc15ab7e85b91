"""Two strong links on one digit. An end of one sees an end of the other, so one of the far ends holds the digit."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from puzzles.sudoku.techniques.deduction import Deduction, Node, StrongLink, members
from puzzles.sudoku.techniques.patterns.board import Board, House


class LinkPair(NamedTuple):
    digit: int
    first: House
    second: House
    one: int  # the digit's two places in the first house
    other: int
    joint: int  # the near ends, which see each other
    ends: int  # the far ends


def skyscraper(board: Board) -> Iterator[Deduction]:
    """The links are in parallel lines, and have their near ends in one line across."""
    layout = board.layout
    for found in link_pairs(board):
        for lines, across in (layout.rows, layout.columns), (layout.columns, layout.rows):
            parallel = found.first in lines and found.second in lines
            if parallel and lie_in(found.joint, across) and not lie_in(found.ends, across):
                yield describe(board, found)


def kite(board: Board) -> Iterator[Deduction]:
    """The links are in a row and a column, and have their near ends in one box."""
    layout = board.layout
    for found in link_pairs(board):
        if found.first in layout.rows and found.second in layout.columns and lie_in(found.joint, layout.boxes):
            yield describe(board, found)


def turbot_fish(board: Board) -> Iterator[Deduction]:
    """The links are in any houses."""
    return (describe(board, found) for found in link_pairs(board))


def link_pairs(board: Board) -> Iterator[LinkPair]:
    """The pairs of links that remove a candidate."""
    peers = board.layout.peers
    for digit in range(board.layout.size):
        for (one, first), (other, second) in itertools.combinations(board.conjugate_pairs(digit).items(), 2):
            for near, beside in itertools.product(members(one), members(other)):
                if one & other or not peers[near] >> beside & 1:
                    continue
                joint = 1 << near | 1 << beside
                ends = (one | other) ^ joint
                if board.seeing(digit, ends):
                    yield LinkPair(digit, first, second, one, other, joint, ends)


def lie_in(cells: int, houses: list[House]) -> bool:
    return any(not cells & ~house.cells for house in houses)


def describe(board: Board, found: LinkPair) -> Deduction:
    digit, first, second, one, other, joint, ends = found
    words, symbol = board.words, board.words.digit(digit)
    shared = board.layout.houses_with(joint)
    text = (
        f"{symbol} has just two places in {first.name} ({words.cells(one)}), and two in {second.name} "
        f"({words.cells(other)}). {words.cells(joint)} {f'share {shared[0].name}' if shared else 'see each other'}, "
        f"so they cannot both be {symbol}. {words.one_of(digit, ends)}"
    )
    chain = [
        StrongLink(Node(digit, one & ends), Node(digit, one & joint), first.name),
        StrongLink(Node(digit, other & joint), Node(digit, other & ends), second.name),
    ]
    pattern = board.of_digit(digit, joint), board.of_digit(digit, ends)
    where = f"at {first.name} and {second.name}"
    return board.deduction(text, where, board.seeing(digit, ends), pattern, [first, second], chain)


def empty_rectangle(board: Board) -> Iterator[Deduction]:
    """One of the links is a box, in which the digit lies on one row and one column."""
    for digit in range(board.layout.size):
        pairs = board.conjugate_pairs(digit)
        for box, line, across in crosses(board, digit):
            places = board.places[digit] & box.cells
            arm, rest = places & line.cells, places & ~line.cells
            for pair, house in pairs.items():
                near, far = pair & line.cells, pair & ~line.cells
                if pair & box.cells or not (near and far):
                    continue
                if remove := board.seeing(digit, far | rest) & board.of_digit(digit, across.cells):
                    words, symbol = board.words, board.words.digit(digit)
                    text = (
                        f"The {symbol} of {box.name} is in {line.name} or {across.name}. That of {house.name} is "
                        f"in {words.cells(pair):or}. If it is in {words.cells(near)}, {box.name} must have it in "
                        f"{across.name}. If not, it is in {words.cells(far)}. Either way, a cell further along "
                        f"{across.name} that sees {words.cells(far)} cannot be {symbol}."
                    )
                    chain = [
                        StrongLink(Node(digit, far), Node(digit, near), house.name),
                        StrongLink(Node(digit, arm), Node(digit, rest), box.name),
                    ]
                    pattern = board.of_digit(digit, places), board.of_digit(digit, pair)
                    yield board.deduction(text, f"at {box.name} and {house.name}", remove, pattern, [box, house], chain)


def crosses(board: Board, digit: int) -> Iterator[tuple[House, House, House]]:
    """A box, and two lines that are both needed to cover the digit's places in it, each way round."""
    for box in board.layout.boxes:
        places = board.places[digit] & box.cells
        rows = [row for row in board.layout.rows if row.cells & places and places & ~row.cells]
        columns = [column for column in board.layout.columns if column.cells & places and places & ~column.cells]
        for row, column in itertools.product(rows, columns):
            if not places & ~(row.cells | column.cells):
                yield box, row, column
                yield box, column, row
