"""What a technique found: what it does to the grid, and the facts that its wording needs."""

from typing import NamedTuple

import numpy as np

from backtrack.jit import unsigned
from puzzles.sudoku.geometry import Geometry
from puzzles.sudoku.techniques.explainer.grid import Grid

NONE = -1
# The slots of `Finding.facts`. FORM is an index into the technique's forms. BONUS is added to its rating, in tenths.
FORM, BONUS, HOUSE, OTHER, THIRD, DIGITS, EXTRA, CELL, DIGIT = range(9)
# The slots of `Finding.counts`. The first KEPT removals belong to the finding. The rest, up to PROPOSED, are not yet
# committed. SKIP is how many findings `commit` should discard, so that a caller can ask for the second or the third.
KEPT, PROPOSED, SHOWN, LINKS, SKIP = range(5)
# The parts that cells play in a pattern.
PLAIN, KEY, HELPER = range(3)
MOST_LINKS = 1 << 14


class Form(NamedTuple):
    """One of the ways in which a technique's step is worded."""

    text: str  # a template, whose fields are the properties of `facts.Facts`
    title: str = ""  # only if the step is not named after its technique


class Finding(NamedTuple):
    has_gaps: bool  # whether only some techniques are in use, so a finder cannot assume that easier ones were tried
    facts: np.ndarray
    counts: np.ndarray
    removals: np.ndarray  # each row is a cell and the digits that it loses
    shown: np.ndarray  # each row is a cell of the pattern and the part that it plays
    links: np.ndarray  # each row is a link of a chain, with the columns of `facts.Inference`

    def clear(self) -> None:
        self.facts.fill(0)
        self.counts.fill(0)
        self.facts[HOUSE] = self.facts[OTHER] = self.facts[THIRD] = self.facts[CELL] = NONE

    def place(self, cell: int, digit: int, form: int, bonus: int) -> None:
        self.facts[CELL], self.facts[DIGIT], self.facts[FORM], self.facts[BONUS] = cell, digit, form, bonus

    def propose(self, grid: Grid, cell: int, digits: int) -> None:
        """Propose to remove whichever of these digits the cell has."""
        digits &= grid.candidates[unsigned(cell)]
        if digits:
            at = unsigned(self.counts[PROPOSED])
            self.removals[at, 0], self.removals[at, 1], self.counts[PROPOSED] = cell, digits, at + 1

    def propose_places(self, grid: Grid, house: int, places: int, digits: int) -> None:
        places &= grid.blanks[unsigned(house)]
        while places:
            self.propose(grid, grid.cell_at(house, places), digits)
            places &= places - 1

    def commit(self, form: int, bonus: int) -> bool:
        """Replace the finding's removals with the proposed ones. Returns False if none were proposed."""
        kept, proposed = self.counts[KEPT], self.counts[PROPOSED] - self.counts[KEPT]
        if proposed and self.counts[SKIP]:
            self.counts[SKIP], self.counts[PROPOSED], proposed = self.counts[SKIP] - 1, kept, 0
        if not proposed:
            return False
        for at in range(proposed):
            self.removals[at, 0], self.removals[at, 1] = self.removals[kept + at, 0], self.removals[kept + at, 1]
        self.counts[KEPT], self.counts[PROPOSED], self.counts[SHOWN] = proposed, proposed, 0
        self.facts[FORM], self.facts[BONUS] = form, bonus
        return True

    def describe(self, house: int, other: int, digits: int, extra: int) -> None:
        self.facts[HOUSE], self.facts[OTHER], self.facts[DIGITS], self.facts[EXTRA] = house, other, digits, extra

    def show(self, cell: int, part: int) -> None:
        at = unsigned(self.counts[SHOWN])
        self.shown[at, 0], self.shown[at, 1], self.counts[SHOWN] = cell, part, at + 1

    def show_places(self, grid: Grid, house: int, places: int, part: int) -> None:
        while places:
            self.show(grid.cell_at(house, places), part)
            places &= places - 1

    def link(self, branch: int, turn: int, node: int, parent: int, reason: int) -> None:
        at = unsigned(min(self.counts[LINKS], len(self.links) - 1))
        row, self.counts[LINKS] = self.links[at], at + 1
        row[0], row[1], row[2], row[3], row[4] = branch, turn, node, parent, reason

    def apply(self, grid: Grid) -> None:
        for at in range(self.counts[KEPT]):
            grid.remove(self.removals[at, 0], self.removals[at, 1])
        if self.facts[CELL] != NONE:
            grid.fill(self.facts[CELL], self.facts[DIGIT])


def new_finding(geometry: Geometry, has_gaps: bool) -> Finding:
    return Finding(
        has_gaps=has_gaps,
        facts=np.zeros(9, np.int64),
        counts=np.zeros(5, np.int64),
        removals=np.zeros((len(geometry.cells) * geometry.size, 2), np.int32),
        shown=np.zeros((len(geometry.cells), 2), np.int32),
        links=np.zeros((MOST_LINKS, 5), np.int32),
    )
