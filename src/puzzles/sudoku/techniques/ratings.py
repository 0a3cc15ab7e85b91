"""How hard a puzzle is: the rating of its hardest step, and the minutes that a practised person takes."""

from collections.abc import Sequence

import numpy as np

from backtrack.limits import Limits
from puzzles.sudoku.geometry import CLASSIC, Geometry
from puzzles.sudoku.levels import Rating
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.techniques.control import ENDING, HARDEST, HARDEST_FORM, RATING, SOLVED, STUCK
from puzzles.sudoku.techniques.solver import efforts, solver_for
from puzzles.sudoku.techniques.table import BEYOND, TABLE

SCALE, EFFORT_POWER, RATING_POWER = 0.063, 0.5, 0.25  # See docs/appendix-minutes.md.


def beyond(geometry: Geometry) -> Rating:
    """The lower bound for a puzzle that the table cannot finish: the rating of the first technique that it lacks."""
    lacking = (row.rating for row in TABLE if not row.applies_to(geometry))
    return Rating(min(lacking, default=BEYOND), False, None, geometry == CLASSIC)


def rating_of(outcome: list[int], geometry: Geometry) -> Rating | None:
    """The rating in a row of `PuzzleQueue.outcomes`, or None if that solve was cut short."""
    if outcome[ENDING] != SOLVED:
        return beyond(geometry) if outcome[ENDING] == STUCK else None
    hardest = TABLE[outcome[HARDEST]].step_titles[outcome[HARDEST_FORM]] if outcome[RATING] else None
    return Rating(outcome[RATING], True, hardest, geometry is CLASSIC or geometry == CLASSIC)


def rating_of_puzzle(puzzle: Puzzle, limits: Limits) -> Rating | None:
    """The rating of a puzzle that has one solution, or None if the limits cut the solve short."""
    if puzzle.is_variant:
        from puzzles.sudoku.techniques.grading import grade  # A classic puzzle starts sooner without it.

        try:
            return grade(puzzle, limits=limits).rating
        except TimeoutError:
            return None
    queue = solver_for(puzzle.geometry).rate(np.array([puzzle.givens], np.uint8), puzzle.candidates(), limits)
    return rating_of(queue.outcomes[0].tolist(), puzzle.geometry)


def minutes_of(effort: float, rating: Rating | None) -> float | None:
    """None for a puzzle that is beyond the scale, since nobody was timed on one."""
    if not (rating and rating.exact):
        return None
    minutes = SCALE * effort**EFFORT_POWER * (rating.tenths / 10) ** RATING_POWER
    return max(0.1, round(minutes, 1)) if effort else 0.0


def minutes_of_puzzle(puzzle: Puzzle, solution: Sequence[int] | None, rating: Rating | None) -> float | None:
    """None unless the puzzle is a classic 9x9 without pencil marks, since only those were timed."""
    if not (rating and rating.classic) or puzzle.marks:
        return None
    return minutes_of(efforts(np.array([puzzle.givens]), np.array([solution]))[0], rating)
