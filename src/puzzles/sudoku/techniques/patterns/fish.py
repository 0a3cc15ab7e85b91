"""Fish: in n parallel lines, the base, a digit can only go in n lines across them, the cover.

A finned fish has some more places in its base, the fins. Either a fin has the digit, or the fish holds. A sashimi fish
is a finned fish that would lack a corner without its fins, and the same reasoning applies to it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from puzzles.sudoku.techniques.deduction import Deduction, members
from puzzles.sudoku.techniques.patterns.board import Board, House, names, tight_sets, union


class Lines(NamedTuple):
    """One digit, seen along the rows or along the columns."""

    digit: int
    base: list[House]
    cover: list[House]
    across: dict[int, int]  # for each cell of the grid with the digit, the number of its cover line

    def options(self, cells: int) -> list[tuple[int, int]]:
        """For each base line, the cover lines in which it has one of these cells."""
        shared = ((number, line.cells & cells) for number, line in enumerate(self.base))
        return [(number, sum(1 << self.across[cell] for cell in members(own))) for number, own in shared if own]

    def houses(self, base: int, cover: int) -> tuple[list[House], list[House]]:
        return [self.base[line] for line in members(base)], [self.cover[line] for line in members(cover)]


def both_ways(board: Board) -> Iterator[Lines]:
    """A fish lies within one grid."""
    for digit, places in enumerate(board.places):
        for rows, columns in board.layout.grids:
            for base, cover in (rows, columns), (columns, rows):
                across = {cell: number for number, line in enumerate(cover) for cell in members(places & line.cells)}
                yield Lines(digit, base, cover, across)


def cells_of(houses: list[House]) -> int:
    return union(house.cells for house in houses)


def fish(board: Board, size: int) -> Iterator[Deduction]:
    for lines in both_ways(board):
        options = [(line, own) for line, own in lines.options(board.places[lines.digit]) if own.bit_count() > 1]
        for chosen in tight_sets(options, size, size):
            base, cover = lines.houses(*chosen)
            if remove := board.of_digit(lines.digit, cells_of(cover) & ~cells_of(base)):
                digit, kind = board.words.digit(lines.digit), cover[0].name.split()[0]
                text = (
                    f"The {digit}s of {names(base)} can only go in {names(cover)}. That gives each of those {kind}s "
                    f"its {digit}, so no other cell of them can be {digit}."
                )
                body = board.of_digit(lines.digit, cells_of(base))
                yield board.deduction(text, f"at {names(base)}", remove, [body], base + cover)


def finned_fish(board: Board, size: int) -> Iterator[Deduction]:
    """Try each candidate as the one to remove. If it were true, the base would have too few cover lines left."""
    for lines in both_ways(board):
        places = board.places[lines.digit]
        whole = dict(lines.options(places))
        for cell in sorted(lines.across):
            own_line, unseen = 1 << lines.across[cell], dict(whole)
            for number, line in enumerate(lines.base):
                if line.cells >> cell & 1 or whole.get(number, 0).bit_count() < 2:
                    unseen.pop(number, 0)
                else:
                    for seen in members(line.cells & places & board.layout.peers[cell]):
                        unseen[number] ^= 1 << lines.across[seen]
            for base_lines, cover_lines in tight_sets(unseen.items(), size, size - 1):
                base, cover = lines.houses(base_lines, cover_lines | own_line)
                body = places & cells_of(base)
                if len(cover) == size and body & ~cells_of(cover) and all(body & line.cells for line in cover):
                    yield describe_finned(board, lines.digit, base, cover)


def describe_finned(board: Board, digit: int, base: list[House], cover: list[House]) -> Deduction:
    fins = board.places[digit] & cells_of(base) & ~cells_of(cover)
    body = board.places[digit] & cells_of(base) & ~fins
    remove = board.seeing(digit, fins) & board.of_digit(digit, cells_of(cover) & ~cells_of(base))
    symbol, kind = board.words.digit(digit), cover[0].name.split()[0]
    the_fins, a_fin, every_fin = ("fins", "a", "every") if fins.bit_count() > 1 else ("fin", "the", "the")
    sashimi = " (a sashimi fish)" if any((body & line.cells).bit_count() < 2 for line in base) else ""
    text = (
        f"The {symbol}s of {names(base)} can only go in {names(cover)}, or in the {the_fins} {board.words.cells(fins)}"
        f"{sashimi}. Either {a_fin} fin is {symbol}, or those {kind}s get their {symbol}s from {names(base)}. "
        f"So no other cell of those {kind}s that sees {every_fin} fin can be {symbol}."
    )
    pattern = board.of_digit(digit, body), board.of_digit(digit, fins)
    return board.deduction(text, f"at {names(base)}", remove, pattern, base + cover)
