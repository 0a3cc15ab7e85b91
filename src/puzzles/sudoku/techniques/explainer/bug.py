"""Bivalue universal grave: a grid that is a few extra candidates away from having two solutions."""

from typing import Any

import numpy as np

from backtrack import count_bits
from puzzles.sudoku.techniques.explainer.cell_sets import (
    Cells,
    either,
    nothing,
    number_of,
    only,
    places_in,
    pop,
    propose_cells,
    seeing_all,
    show_cells,
)
from puzzles.sudoku.techniques.explainer.finding import KEY, NONE, Finding, Form
from puzzles.sudoku.techniques.explainer.grid import Grid
from puzzles.sudoku.techniques.explainer.subsets import naked_set_with

ONE_CELL, ONE_EXTRA, NAKED_SET, LOCKED_DIGIT = range(4)
DEADLY = (
    "But for {extra} in {keys}, every cell would have two candidates and every digit two places in each house, "
    "and such a grid never has just one solution. "
)
CONCLUSIONS = (
    "So {keys} is {extra:or}.",
    "So one of those is {extra}, and no cell that sees them all can be.",
    "So one of those is {extra:or}, which makes a naked set with {helpers} in {house}.",
    "So one of the two is {extra:or}, and the other is {digits}, which has no other place in {house}.",
)
FORMS = tuple(Form(DEADLY + end) for end in CONCLUSIONS)


def extras_of(grid: Grid, cell: int) -> int:
    """A candidate is extra if its digit has 3+ places in a house, and no other of those cells has 3+ candidates."""
    extras = 0
    for house in grid.houses_of[cell]:
        digits = grid.candidates[cell]
        for other in grid.houses[house]:
            if other != cell and count_bits(grid.candidates[other]) > 2:
                digits &= ~grid.candidates[other]
        for digit in range(9):
            extras |= digits & (count_bits(grid.places[house, digit]) != 2) << digit
    return extras


def find_extras(grid: Grid, extras: np.ndarray) -> bool:
    """Returns whether they leave two candidates in every blank."""
    for cell in range(81):
        held = grid.candidates[cell]
        extras[cell] = extras_of(grid, cell) if count_bits(held) > 2 else 0
        if held and count_bits(held & ~extras[cell]) != 2:
            return False
    return True


def is_grave(grid: Grid, extras: np.ndarray) -> bool:
    for house in range(27):
        once = twice = 0
        for cell in grid.houses[house]:
            digits = grid.candidates[cell] & ~extras[cell]
            if twice & digits:
                return False
            once, twice = once | digits, twice | once & digits
        if once != twice:
            return False
    return True


def bug(grid: Grid, finding: Finding, scratch: Any, size: int) -> bool:
    if not (find_extras(grid, scratch.extras) and is_grave(grid, scratch.extras)):
        return False
    cells, extra = nothing(), 0
    for cell in range(81):
        if scratch.extras[cell]:
            cells, extra = either(cells, only(cell)), extra | scratch.extras[cell]
    found = extra != 0 and use_grave(grid, finding, scratch.extras, cells, extra)
    if found:
        show_cells(finding, cells, KEY)
    return found


def use_grave(grid: Grid, finding: Finding, extras: np.ndarray, cells: Cells, extra: int) -> bool:
    (first, rest), kind = pop(cells), ONE_CELL if number_of(cells) == 1 else ONE_EXTRA
    if kind == ONE_CELL or count_bits(extra) == 1:
        propose_cells(
            grid, finding, cells if kind == ONE_CELL else seeing_all(cells), ~extra if kind == ONE_CELL else extra
        )
        if finding.commit(kind, kind):
            finding.describe(NONE, NONE, 0, extra)
            return True
    for size in range(1, 7):
        for house in grid.houses_of[first][::-1]:
            places = places_in(grid, house, cells)
            if places and size == 1 and number_of(cells) == 2:
                second = pop(rest)[0]
                shared = grid.candidates[first] & grid.candidates[second] & ~extra
                if count_bits(shared) == 1:
                    for cell in (first, second):
                        finding.propose(grid, cell, ~(shared | extras[cell]))
                    finding.describe(house, NONE, shared, extra)
                    return finding.commit(LOCKED_DIGIT, 1)
            if places and size > 1 and naked_set_with(grid, finding, house, places, extra, NAKED_SET, size, size):
                finding.describe(house, NONE, 0, extra)
                return True
    return False
