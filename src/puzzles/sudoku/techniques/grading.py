"""A variant's level: that of the hardest step which it needs, when the easiest step is always taken first.

The steps are those that `explain` shows, but here all the findings of a step are applied at once, and the common ones
are found with no words.
"""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from backtrack.limits import Limits
from puzzles.sudoku.levels import VARIANT_LEVELS, Rating
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.techniques.deduction import Position, members
from puzzles.sudoku.techniques.patterns.board import Board, Context, House, only, tight_sets
from puzzles.sudoku.techniques.table import STEP_TABLE, ExplainerRow, Pattern, Technique, variant_rows
from puzzles.sudoku.techniques.variant import finders
from puzzles.sudoku.techniques.variant.clues import clues_of
from puzzles.sudoku.techniques.variant.marks import Marks, Removed


class Grade(NamedTuple):
    rating: Rating | None  # None if the puzzle is above the highest level that was allowed
    position: Position  # as far as the steps got


def grade(puzzle: Puzzle, highest: str = "extreme", limits: Limits | None = None) -> Grade:
    """The puzzle must have a solution. If its level is below `extreme`, the steps prove that it has only one.

    Past the limits, this raises `TimeoutError`.
    """
    grader = Grader(puzzle, limits or Limits())
    rows = [row for row in _rows(puzzle.rules) if row.rating <= VARIANT_LEVELS[highest]]
    with grader.context.timed():
        needed = grader.solve(rows)
    is_finished = not grader.marks.blanks or (needed and needed.family == "trial")
    rating = Rating(needed.rating if needed else 0, True, needed.title if needed else None, False, variant=True)
    return Grade(rating if is_finished else None, grader.marks.position())


@functools.lru_cache(maxsize=64)
def _rows(rules: tuple[str, ...]) -> list[Technique]:
    """A full house is found as a hidden single."""
    return [row for row in variant_rows(STEP_TABLE, rules) if row.name != "full-house"]


class Grader:
    def __init__(self, puzzle: Puzzle, limits: Limits) -> None:
        blank = Puzzle(puzzle.geometry, (0,) * len(puzzle.givens), variant=puzzle.variant)
        self.context, self.clues = Context(puzzle, limits, ()), clues_of(blank)  # A generator tries many givens.
        self.layout = self.context.layout
        self.marks = Marks(self.layout.opening(puzzle), puzzle.size)

    def solve(self, rows: list[Technique]) -> Technique | None:
        """Go as far as these rows allow, or up to the first trial. Returns the hardest row that was needed."""
        marks, steps = self.marks, [self._step_for(row) for row in rows]
        fresh, at, hardest = [-1] * len(rows), 0, -1  # for each row, the cells that have changed since it last ran
        while marks.blanks and at < len(rows) and all(marks.sets):
            if rows[at].family == "trial":
                return rows[at]
            self.context.check_time()
            marks.fresh, marks.changed, fresh[at] = fresh[at], 0, 0
            for removed in steps[at]():
                marks.remove(removed)
            if marks.changed:
                fresh, at, hardest = [cells | marks.changed for cells in fresh], 0, max(hardest, at)
            else:
                at += 1
        return rows[hardest] if hardest >= 0 else None

    def _step_for(self, row: Technique) -> Callable[[], Iterable[Removed]]:
        if isinstance(row, ExplainerRow) and row.family == "subsets":
            return functools.partial(self._naked_sets if "naked" in row.name else self._hidden_sets, row.setting)
        if not isinstance(row, Pattern):
            singles = {"hidden-single": self._hidden_singles, "naked-single": self._naked_singles}
            return (singles | {"pointing": self._pointing, "claiming": self._claiming})[row.name]
        if row.family == "variant":
            find = getattr(finders, row.finder.removeprefix("steps."))
            return lambda: (each.removed for each in find(self.clues, self.marks, *row.settings))
        return functools.partial(self._pattern, row)

    def _fresh_houses(self) -> list[int]:
        """The blank cells of each house that may have something new."""
        fresh, blanks = self.marks.fresh, self.marks.blanks
        return [cells & blanks for _, cells in self.layout.houses if cells & fresh and cells & blanks]

    def _hidden_singles(self) -> Iterable[Removed]:
        marks, houses = self.marks, self._fresh_houses()
        for digit, places in enumerate(marks.places):
            for place in [places & cells for cells in houses if (places & cells).bit_count() == 1]:
                if marks.places[digit] & place:
                    marks.place(only(place), digit, self.layout.peers)
        return ()

    def _naked_singles(self) -> Iterable[Removed]:
        marks = self.marks
        for cell in members(marks.blanks & marks.fresh):
            if marks.sets[cell].bit_count() == 1:
                marks.place(cell, only(marks.sets[cell]), self.layout.peers)
        return ()

    def _pointing(self) -> Iterable[Removed]:
        return self._confined((box, line) for line, box in self.layout.crossings)

    def _claiming(self) -> Iterable[Removed]:
        return self._confined(self.layout.crossings)

    def _confined(self, crossings: Iterable[tuple[House, House]]) -> Iterator[Removed]:
        """A digit whose places in one house all lie in another leaves the rest of that one."""
        marks = self.marks
        for (_, house), (_, other) in crossings:
            own, shared, rest = house & ~other, house & other, other & ~house
            for digit, places in enumerate(marks.places) if house & marks.fresh else ():
                if not places & own and places & shared and places & rest:
                    yield marks.losing(1 << digit, rest)

    def _naked_sets(self, size: int) -> Iterator[Removed]:
        for house in self._fresh_houses():
            options = [(cell, self.marks.sets[cell]) for cell in members(house)]
            for cells, digits in tight_sets(options, size, size):
                yield self.marks.losing(digits, house & ~cells)

    def _hidden_sets(self, size: int) -> Iterator[Removed]:
        sets = self.marks.sets
        for house in self._fresh_houses():
            options = [(digit, places & house) for digit, places in enumerate(self.marks.places)]
            for digits, cells in tight_sets(options, size, size):
                yield {cell: sets[cell] & ~digits for cell in members(cells) if sets[cell] & ~digits}

    def _pattern(self, row: Pattern) -> Iterator[Removed]:
        """These seldom apply, so their words cost little."""
        if found := next(row.deductions(Board(self.context, self.marks.position())), None):
            yield from ({cell: 1 << digit} for cell, digit in found.remove)
