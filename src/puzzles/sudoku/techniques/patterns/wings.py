"""Wings: a few cells that leave one of two or three of them a certain digit, whatever the rest hold."""

import itertools
from collections.abc import Iterator

from puzzles.sudoku.techniques.deduction import Deduction, Node, StrongLink, members
from puzzles.sudoku.techniques.patterns.board import Board, House, only


def pivot_wing(board: Board, size: int) -> Iterator[Deduction]:
    """The pivot sees two cells of two candidates, xz and yz. It has xy in an XY-Wing, and xyz in an XYZ-Wing."""
    words = board.words
    for pivot in members(board.cells_with(size)):
        for one, other in itertools.combinations(members(board.pairs & board.layout.peers[pivot]), 2):
            xz, yz = board.candidates[one], board.candidates[other]
            if (xz & yz).bit_count() != 1 or board.candidates[pivot] != (xz ^ yz if size == 2 else xz | yz):
                continue
            x, y, z, wings = only(xz & ~yz), only(yz & ~xz), only(xz & yz), 1 << one | 1 << other
            holders = (wings | 1 << pivot) & board.places[z]
            if remove := board.seeing(z, holders):
                cases = sorted([(x, one), (y, other)])
                follows = (f"If it is {words.digit(d)}, {words.cell(cell)} is {words.digit(z)}." for d, cell in cases)
                text = (
                    f"{words.cell(pivot)} is {words.digits(board.candidates[pivot]):or}. {' '.join(follows)} "
                    f"{words.one_of(z, holders)}"
                )
                pattern = board.in_cells(wings), board.in_cells(1 << pivot)
                yield board.deduction(text, f"at {words.cells(wings | 1 << pivot)}", remove, pattern)


def w_wing(board: Board) -> Iterator[Deduction]:
    """Two cells have just x and z. They are not both x, since some house would then have no place for x."""
    peers, found = board.layout.peers, []
    for one, other in itertools.combinations(members(board.pairs), 2):
        if board.candidates[one] != board.candidates[other] or peers[one] >> other & 1:
            continue
        for x, z in itertools.permutations(members(board.candidates[one])):
            for house in board.layout.houses if board.seeing(z, 1 << one | 1 << other) else ():
                places = board.places[x] & house.cells
                if places & ~peers[one] and places & ~peers[other] and not places & ~(peers[one] | peers[other]):
                    found.append((places.bit_count(), one, other, x, z, house))
    return (describe_w_wing(board, *wing[1:]) for wing in sorted(found))


def describe_w_wing(board: Board, one: int, other: int, x: int, z: int, house: House) -> Deduction:
    words, wings, places = board.words, 1 << one | 1 << other, board.places[x] & house.cells
    text = (
        f"{words.cells(wings)} are each {words.digits(board.candidates[one]):or}. If both were {words.digit(x)}, they "
        f"would rule out every place for {words.digit(x)} in {house.name} ({words.cells(places)}). "
        f"{words.one_of(z, wings)}"
    )
    near = places & board.layout.peers[one]
    chain = [
        StrongLink(Node(z, 1 << one), Node(x, 1 << one), within=1 << one),
        StrongLink(Node(x, near), Node(x, places ^ near), house.name),
        StrongLink(Node(x, 1 << other), Node(z, 1 << other), within=1 << other),
    ]
    pattern = board.in_cells(wings), board.of_digit(x, places)
    where = f"at {words.cells(wings)}, with {house.name}"
    return board.deduction(text, where, board.seeing(z, wings), pattern, [house], chain)
