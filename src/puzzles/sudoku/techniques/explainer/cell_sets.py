"""Sets of the cells of a classic grid, each stored in two 64-bit integers."""

from typing import TypeAlias

import numpy as np

from backtrack import count_bits, lowest_bit
from backtrack.jit import lookup_table, unsigned
from puzzles.sudoku.geometry import CLASSIC
from puzzles.sudoku.techniques.explainer.finding import Finding
from puzzles.sudoku.techniques.explainer.grid import Grid, new_grid

Cells: TypeAlias = tuple[int, int]

HALF = 41
_peers = [sum(1 << peer for peer in {c for _, house in mine for c in house}) for mine in CLASSIC.houses_at]
PEERS = lookup_table(
    np.array([divmod(bits ^ 1 << cell, 1 << HALF)[::-1] for cell, bits in enumerate(_peers)], np.int64)
)
HOUSE_SETS = lookup_table((1 << new_grid(CLASSIC).houses_of).sum(axis=1))  # for each cell, a bit for each of its houses


def only(cell: int) -> Cells:
    bit = 1 << (cell if cell < HALF else cell - HALF)
    return bit * (cell < HALF), bit * (cell >= HALF)


def nothing() -> Cells:
    return less(only(0), only(0))


def peers_of(cell: int) -> Cells:
    return int(PEERS[unsigned(cell), 0]), int(PEERS[unsigned(cell), 1])


def common(a: Cells, b: Cells) -> Cells:
    return a[0] & b[0], a[1] & b[1]


def either(a: Cells, b: Cells) -> Cells:
    return a[0] | b[0], a[1] | b[1]


def less(a: Cells, b: Cells) -> Cells:
    return a[0] & ~b[0], a[1] & ~b[1]


def number_of(cells: Cells) -> int:
    return count_bits(cells[0]) + count_bits(cells[1])


def has_any(cells: Cells) -> bool:
    return cells[0] | cells[1] != 0


def pop(cells: Cells) -> tuple[int, Cells]:
    """The first cell, and the rest."""
    low, high = cells
    if low:
        return lowest_bit(low), (low & low - 1, high)
    return HALF + lowest_bit(high), (low, high & high - 1)


def sees(cell: int, other: int) -> bool:
    return has_any(common(peers_of(cell), only(other)))


def with_candidates(grid: Grid, fewest: int, most: int) -> Cells:
    low = high = 0
    for cell in range(HALF):
        low |= (fewest <= count_bits(grid.candidates[cell]) <= most) << cell
    for cell in range(HALF, 81):
        high |= (fewest <= count_bits(grid.candidates[cell]) <= most) << cell - HALF
    return low, high


def seeing_several(cells: Cells, fewest: int) -> Cells:
    """The cells that see at least `fewest` of these, which is 2 or 3."""
    once = twice = thrice = nothing()
    while has_any(cells):
        cell, cells = pop(cells)
        thrice = either(thrice, common(twice, peers_of(cell)))
        twice = either(twice, common(once, peers_of(cell)))
        once = either(once, peers_of(cell))
    return twice if fewest == 2 else thrice


def seeing_all(cells: Cells) -> Cells:
    cell, cells = pop(cells)
    seeing = peers_of(cell)
    while has_any(cells):
        cell, cells = pop(cells)
        seeing = common(seeing, peers_of(cell))
    return seeing


def places_in(grid: Grid, house: int, cells: Cells) -> int:
    """The places of these cells in a house, or 0 unless all of them are in it."""
    places = 0
    for place in range(9):
        places |= has_any(common(cells, only(grid.houses[house, place]))) << place
    return places if count_bits(places) == number_of(cells) else 0


def propose_cells(grid: Grid, finding: Finding, cells: Cells, digits: int) -> None:
    while has_any(cells):
        cell, cells = pop(cells)
        finding.propose(grid, cell, digits)


def show_cells(finding: Finding, cells: Cells, part: int) -> None:
    while has_any(cells):
        cell, cells = pop(cells)
        finding.show(cell, part)
