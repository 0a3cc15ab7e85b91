"""Subsets and fish. Each is a locked set: n members that have only n options between them.

In a naked set the members are cells, and their options are digits. In a hidden set the members are digits, and their
options are places in a house. In a fish the members are parallel lines, and their options are the places of one digit.
"""

import numpy as np

from backtrack import count_bits, lowest_bit
from backtrack.jit import unsigned
from puzzles.sudoku.techniques.explainer.finding import HELPER, NONE, PLAIN, Finding, Form
from puzzles.sudoku.techniques.explainer.grid import COLUMN, DIRECT_SETS, HIDDEN_SETS, NAKED_SETS, ROW, Grid

_HIDDEN = "In {house}, {digits} can only go in {cells}, so those cells hold nothing else."
NAKED = (Form("{cells} hold only {digits}, so they take those digits between them, and no other cell of {house} can."),)
HIDDEN = (Form(_HIDDEN),)
DIRECT = (Form(_HIDDEN + " That leaves {digit} only {cell} in {house}."),)
FISH = (
    Form("In columns {columns}, {digits} can only go in rows {rows}, so it leaves the rest of those rows."),
    Form("In rows {rows}, {digits} can only go in columns {columns}, so it leaves the rest of those columns."),
)


def union(options: np.ndarray, members: int) -> int:
    together = 0
    while members:
        together, members = together | options[lowest_bit(members)], members & members - 1
    return together


def next_choice(among: int, size: int, choice: int) -> int:
    """The subset of `among` with `size` bits that comes after `choice` in numerical order.

    Start with a `choice` of 0. After the last subset it returns 0.
    """
    higher = ((choice | ~among) + (choice & -choice)) & among
    if (choice and not higher) or count_bits(among) < size:
        return 0
    while count_bits(higher) < size:
        higher, among = higher | among & -among, among & among - 1
    return higher


def next_locked(options: np.ndarray, size: int, fewest: int, members: int) -> int:
    """The locked set that comes after `members`, or 0. Each member must have at least `fewest` options."""
    among = 0
    for member in range(len(options)):
        among |= (fewest <= count_bits(options[member]) <= size) << member
    while True:
        members = next_choice(among, size, members)
        if not members or count_bits(union(options, members)) == size:
            return members


def naked_set(grid: Grid, finding: Finding, scratch: object, size: int) -> bool:
    for house in range(len(grid.houses)):
        if grid.is_searched(house, NAKED_SETS + size):
            continue
        if count_bits(grid.blanks[house]) < 2 * size and not finding.has_gaps:  # a smaller hidden set covers it
            continue
        options, places = grid.cell_options(house), 0
        while True:
            places = next_locked(options, size, 2, places)
            if not places:
                break
            digits = union(options, places)
            finding.propose_places(grid, house, ~places, digits)
            if finding.commit(0, 0):
                finding.describe(house, NONE, digits, 0)
                finding.show_places(grid, house, places, PLAIN)
                return True
    grid.mark_searched(NAKED_SETS + size)
    return False


def hidden_set(grid: Grid, finding: Finding, scratch: object, size: int) -> bool:
    for house in range(len(grid.houses)):
        if grid.is_searched(house, HIDDEN_SETS + size):
            continue
        if count_bits(grid.blanks[house]) <= 2 * size and not finding.has_gaps:  # a naked set covers it
            continue
        digits = 0
        while True:
            digits = next_locked(grid.places[house], size, 2, digits)
            if not digits:
                break
            places = union(grid.places[house], digits)
            finding.propose_places(grid, house, places, ~digits)
            if finding.commit(0, 0):
                finding.describe(house, NONE, digits, 0)
                finding.show_places(grid, house, places, PLAIN)
                return True
    grid.mark_searched(HIDDEN_SETS + size)
    return False


def direct_hidden_set(grid: Grid, finding: Finding, scratch: object, size: int) -> bool:
    """A hidden set that leaves another digit one place in the same house."""
    for house in range(len(grid.houses)):
        if grid.is_searched(house, DIRECT_SETS + size):
            continue
        digits = 0
        while count_bits(grid.blanks[house]) > size:
            digits = next_locked(grid.places[house], size, 2, digits)
            if not digits:
                break
            locked = union(grid.places[house], digits)
            for digit in range(grid.size):
                places = grid.places[house, digit]
                if places & locked and count_bits(places & ~locked) == 1:
                    finding.place(grid.cell_at(house, places & ~locked), digit, 0, 0)
                    finding.describe(house, NONE, digits, 0)
                    finding.show_places(grid, house, locked, PLAIN)
                    return True
    grid.mark_searched(DIRECT_SETS + size)
    return False


def naked_set_with(
    grid: Grid, finding: Finding, house: int, group: int, extra: int, form: int, bonus: int, size: int
) -> bool:
    """A naked set in which some places of a house act as one cell, because one of them holds an `extra` digit."""
    options, places = grid.cell_options(house), 0
    for place in range(grid.size):
        if group >> place & 1:
            options[place] = extra if place == lowest_bit(group) else 0
    while True:
        places = next_locked(options, size, 2, places)
        if not places:
            return False
        if places & group:
            finding.propose_places(grid, house, ~(places | group), union(options, places))
            if finding.commit(form, bonus):
                finding.show_places(grid, house, places & ~group, HELPER)
                return True


def fish(grid: Grid, finding: Finding, scratch: object, size: int) -> bool:
    for kind in range(COLUMN, ROW + 1):
        base, cover = kind * grid.size, (ROW + COLUMN - kind) * grid.size
        for digit in range(grid.size):
            lacking = lines = 0
            for line in range(grid.size):
                grid.options[line] = grid.places[unsigned(base + line), digit]
                lacking += grid.options[line] != 0
            if lacking < 2 * size and not finding.has_gaps:  # a smaller fish across these lines covers it
                continue
            while True:
                lines = next_locked(grid.options, size, 2, lines)
                if not lines:
                    break
                across = union(grid.options, lines)
                while across:
                    house, across = cover + lowest_bit(across), across & across - 1
                    finding.propose_places(grid, house, grid.places[house, digit] & ~lines, 1 << digit)
                if finding.commit(kind - COLUMN, 0):
                    finding.describe(base + lowest_bit(lines), NONE, 1 << digit, 0)
                    for line in range(grid.size):
                        finding.show_places(grid, base + line, grid.options[line] * (lines >> line & 1), PLAIN)
                    return True
    return False
