"""Unique rectangles and loops.

A ring is a set of cells that all allow the same two digits, with exactly two cells in each house that it touches.
If it held only those digits they could be swapped, and there would be two solutions. The other candidates in a ring
are its extras, and the cells that have them are its roof.
"""

from typing import Any, NamedTuple

import numpy as np

from backtrack import FULL, count_bits, lowest_bit
from backtrack.engine.dfs import driver
from backtrack.jit import lookup_table, unsigned
from backtrack.limits import UNLIMITED
from puzzles.sudoku.geometry import CLASSIC
from puzzles.sudoku.techniques.explainer.cell_sets import (
    HOUSE_SETS,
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
from puzzles.sudoku.techniques.explainer.finding import HELPER, KEY, NONE, PLAIN, Finding, Form
from puzzles.sudoku.techniques.explainer.grid import Grid, new_grid
from puzzles.sudoku.techniques.explainer.subsets import naked_set_with, next_locked, union

HOUSES = lookup_table(new_grid(CLASSIC).houses)
LONGEST = 18
# The columns of `Ring.levels`. A ring's cells are alternately odd and even, and a house holds one of each.
ODD_HOUSES, EVEN_HOUSES, ROOFS, EXTRAS = range(4)

ONE_ROOF, ONE_EXTRA, NAKED_SET, HIDDEN_SET, LOCKED_DIGIT, TYPES = range(6)
DEADLY = "If {ring} held only {digits}, those could be swapped, and the puzzle would have two solutions. "
CONCLUSIONS = (
    "So {keys} holds neither.",
    "So one of {keys} is {extra}, and no cell that sees them all can be.",
    "So one of {keys} is {extra:or}, which makes a naked set with {helpers} in {house}.",
    "So {keys} can take only one of them. The other places for {extra} in {house}, {helpers}, hold nothing else.",
    "In {house}, {extra} can only go in {keys:or}, so neither of those can hold the other digit.",
)
FORMS = tuple(Form(DEADLY + end, title) for title in ("Unique Rectangle", "Unique Loop") for end in CONCLUSIONS)


class Ring(NamedTuple):
    """The search for rings, on the core's driver. A move is `2 * cell`, plus 1 for an odd cell.

    A ring starts at its lowest cell that has no extras, so that it is found only once.
    """

    candidates: np.ndarray
    cells: np.ndarray  # the last slot has the length of a finished ring
    levels: np.ndarray

    def pair(self) -> int:
        return self.candidates[unsigned(self.cells[0])]

    def moves(self, depth: int, out: np.ndarray) -> int:
        listed = 0
        if depth == 0:
            for cell in range(81):
                out[listed], listed = 2 * cell, listed + (count_bits(self.candidates[cell]) == 2)
            return listed
        odd, even = self.levels[depth, ODD_HOUSES], self.levels[depth, EVEN_HOUSES]
        if odd == even:
            return FULL
        house, pair = lowest_bit(odd ^ even), self.pair()
        is_odd = even >> house & 1
        for cell in HOUSES[house]:
            fits = (self.candidates[cell] & pair == pair) & (HOUSE_SETS[cell] & (odd if is_odd else even) == 0)
            out[listed], listed = 2 * cell + is_odd, listed + fits
        return listed

    def check(self, depth: int, move: int) -> bool:
        """A roof of more than two cells is of use only if it has a single extra."""
        if depth == 0:
            return True
        cell = unsigned(move >> 1)
        extras = self.candidates[cell] & ~self.pair()
        if (HOUSE_SETS[cell] & self.levels[depth, ODD_HOUSES] & self.levels[depth, EVEN_HOUSES]) or self.holds(
            depth, cell
        ):
            return False
        if not extras:
            return cell > self.cells[0]
        return self.levels[depth, ROOFS] < 2 or count_bits(extras | self.levels[depth, EXTRAS]) == 1

    def holds(self, depth: int, cell: int) -> bool:
        found = False
        for earlier in self.cells[:depth]:
            found |= earlier == cell
        return found

    def place(self, depth: int, move: int) -> None:
        cell, before, after = unsigned(move >> 1), self.levels[depth], self.levels[depth + 1]
        self.cells[depth] = cell
        extras = self.candidates[cell] & ~self.pair()
        after[ODD_HOUSES] = before[ODD_HOUSES] | HOUSE_SETS[cell] * (move & 1)
        after[EVEN_HOUSES] = before[EVEN_HOUSES] | HOUSE_SETS[cell] * (~move & 1)
        after[ROOFS], after[EXTRAS] = before[ROOFS] + (extras != 0), before[EXTRAS] | extras

    def undo(self, depth: int, move: int) -> None:
        """There is nothing to undo, since each depth has its own row of `levels`."""

    def accept(self, depth: int) -> bool:
        self.cells[LONGEST] = depth
        return self.levels[depth, ROOFS] > 0


def new_ring() -> tuple[Ring, driver.Stack]:
    ring = Ring(np.zeros(81, np.int64), np.zeros(LONGEST + 1, np.int64), np.zeros((LONGEST + 1, 4), np.int64))
    return ring, driver.new_stack(LONGEST, 82)


def unique_ring(grid: Grid, finding: Finding, scratch: Any, size: int) -> bool:
    """Find the deduction with the lowest rating among all rings. The lowest type wins a tie."""
    ring, stack, best = scratch.ring, scratch.ring_stack, UNLIMITED
    for cell in range(81):
        ring.candidates[cell] = grid.candidates[cell]
    driver.rewound(stack)
    while best:  # A call in the condition would be compiled twice.
        if driver.drive(ring, stack, UNLIMITED, 0) != driver.AT_SOLUTION:
            break
        length, roof, floor = ring.cells[LONGEST], nothing(), nothing()
        for cell in ring.cells[:length]:
            if grid.candidates[cell] == ring.pair():
                floor = either(floor, only(cell))
            else:
                roof = either(roof, only(cell))
        rank = use_ring(grid, finding, ring.pair(), ring.levels[length, EXTRAS], roof, length, best)
        if rank < best:
            best = rank
            show_cells(finding, floor, PLAIN)
            show_cells(finding, roof, KEY)
    return best < UNLIMITED


def use_ring(grid: Grid, finding: Finding, pair: int, extras: int, roof: Cells, length: int, best: int) -> int:
    """Keep this ring's best deduction if its rank, `TYPES * bonus + type`, is below `best`. Returns the best rank."""
    forms, bonus = 0 if length == 4 else TYPES, length // 2 - 2 if length < 10 else 5
    kind = ONE_ROOF if number_of(roof) == 1 else ONE_EXTRA
    if TYPES * bonus + kind < best and (kind == ONE_ROOF or count_bits(extras) == 1):
        propose_cells(
            grid, finding, roof if kind == ONE_ROOF else seeing_all(roof), pair if kind == ONE_ROOF else extras
        )
        if finding.commit(forms + kind, bonus):
            finding.describe(NONE, NONE, pair, extras)
            return TYPES * bonus + kind
    for house in grid.houses_of[pop(roof)[0]][::-1]:
        places = places_in(grid, house, roof) if number_of(roof) == 2 else 0
        if not places:
            continue
        for digit in (pair & -pair, pair & pair - 1):
            if TYPES * bonus + LOCKED_DIGIT < best and grid.places[house, lowest_bit(digit)] == places:
                finding.propose_places(grid, house, places, pair ^ digit)
                finding.commit(forms + LOCKED_DIGIT, bonus)
                finding.describe(house, NONE, pair, digit)
                best = TYPES * bonus + LOCKED_DIGIT
        blanks = count_bits(grid.blanks[house])
        for size in range(count_bits(extras), blanks // 2 + 1 if count_bits(extras) > 1 else 0):
            hidden, naked = bonus + size - 2, bonus + size - 1
            wanted = 2 * size < blanks and TYPES * hidden + HIDDEN_SET < best
            if wanted and hidden_set_with(grid, finding, house, places, pair, extras, forms + HIDDEN_SET, hidden, size):
                best = TYPES * hidden + HIDDEN_SET
            wanted = TYPES * naked + NAKED_SET < best
            if wanted and naked_set_with(grid, finding, house, places, extras, forms + NAKED_SET, naked, size):
                finding.describe(house, NONE, pair, extras)
                best = TYPES * naked + NAKED_SET
    return best


def hidden_set_with(
    grid: Grid, finding: Finding, house: int, roof: int, pair: int, extras: int, form: int, bonus: int, size: int
) -> bool:
    """Find a hidden set that has the ring's two digits and no extras. The roof counts as one place."""
    for digit in range(9):
        grid.options[digit] = 0 if extras >> digit & 1 else grid.places[house, digit] & ~(roof & roof - 1)
    digits = 0
    while True:
        digits = next_locked(grid.options, size, 1, digits)
        if not digits:
            return False
        if digits & pair == pair:
            others = union(grid.options, digits) & ~roof
            finding.propose_places(grid, house, others, ~digits)
            if finding.commit(form, bonus):
                finding.describe(house, NONE, pair, digits)
                finding.show_places(grid, house, others, HELPER)
                return True
