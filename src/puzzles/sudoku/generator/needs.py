"""The techniques that a new puzzle is to need."""

from collections.abc import Sequence
from typing import NamedTuple

from backtrack import InputError
from backtrack.limits import Limits
from puzzles.sudoku.geometry import CLASSIC, Geometry
from puzzles.sudoku.levels import NO_CEILING
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.techniques.names import forms_named, not_a_technique, rows_named
from puzzles.sudoku.techniques.ratings import beyond
from puzzles.sudoku.techniques.steps import Walkthrough
from puzzles.sudoku.techniques.table import BEYOND, STEP_TABLE, TABLE, Pattern, Rows

MAY_BE_HIDDEN = range(41, 62)
"""The ratings of the Explainer's rows that `explain` shows in most puzzles that use them, but not in all. It always
shows the easier ones, and patterns stand in for the harder ones."""


class Need(NamedTuple):
    band: tuple[int, int]  # the ratings of the puzzles that need it and nothing harder
    forms: tuple[int, ...] = ()  # if the Explainer's solve must use it: its forms in each row of that table
    shown: Rows = ()  # if `explain` must show it: its rows in the step table


def need_of(name: str, geometry: Geometry) -> Need:
    rows, forms = rows_named(name), forms_named(name)
    named = [row for row, own in zip(TABLE, forms, strict=True) if own]
    if not rows and not named:
        raise not_a_technique(name)
    patterns = tuple(row for row in rows if isinstance(row, Pattern))
    # A skyscraper is a pattern of its own, though the Explainer has it as a form of its chains.
    named = [row for row in named if row.applies_to(geometry) and (not rows or row.name in {r.name for r in rows})]
    if named:
        above = min((row.rating for row in TABLE if row.rating > named[-1].rating), default=NO_CEILING + 1)
        return Need((named[0].rating, above - 1), forms, rows if named[0].rating in MAY_BE_HIDDEN else ())
    if not patterns:
        raise InputError("that technique is for classic 9x9 puzzles only")
    return Need((_lowest_rating(patterns[0], geometry), NO_CEILING), shown=patterns)


def _lowest_rating(pattern: Pattern, geometry: Geometry) -> int:
    """A puzzle gets as far as a pattern only if it is beyond those of the Explainer's techniques that come before."""
    if geometry != CLASSIC:
        return beyond(geometry).tenths
    before = {row.name for row in STEP_TABLE[: STEP_TABLE.index(pattern)]}
    return min((row.rating for row in TABLE if row.name not in before), default=BEYOND)


def rows_up_to(needs: Sequence[Need]) -> Rows:
    """The step table as far as the hardest of these."""
    rows = [row for need in needs for row in need.shown]
    rows += [row for need in needs for row, own in zip(TABLE, need.forms, strict=False) if own and row in STEP_TABLE]
    return STEP_TABLE[: 1 + max(map(STEP_TABLE.index, rows), default=len(STEP_TABLE))]


def shows(puzzle: Puzzle, needs: Sequence[Need], table: Rows, limits: Limits) -> bool:
    """Whether the rows of a table solve a puzzle, with a step for each of the needs that must be shown."""
    walkthrough = Walkthrough(puzzle, table, limits)
    used = {step.row for step in walkthrough}
    return all(walkthrough.position.digits) and all(used.intersection(need.shown) for need in needs if need.shown)
