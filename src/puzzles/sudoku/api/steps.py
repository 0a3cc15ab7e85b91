"""Solving as a person would. Each function first proves by search that the puzzle has exactly one solution."""

import contextlib
import dataclasses
import logging
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Unpack

from backtrack import Result
from backtrack.frontend.answer import status_of
from backtrack.frontend.settings import Settings
from backtrack.limits import Limits
from backtrack.support.files import FilePath
from puzzles.sudoku.api.reader import PuzzleLike, Reading, parse_within
from puzzles.sudoku.api.search import answer_fields, given_up, search
from puzzles.sudoku.levels import slug
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.results import Rated
from puzzles.sudoku.search.orders import Plan
from puzzles.sudoku.step_results import Entry, Explanation, Hint, Step
from puzzles.sudoku.techniques import steps as deductions
from puzzles.sudoku.techniques.deduction import Position
from puzzles.sudoku.techniques.entries import as_set_and_as_filled, mistakes
from puzzles.sudoku.techniques.names import chosen_techniques
from puzzles.sudoku.techniques.ratings import minutes_of_puzzle, rating_of_puzzle
from puzzles.sudoku.techniques.table import STEP_TABLE, TABLE, Rows


def explain(
    puzzle: PuzzleLike,
    *,
    techniques: str | Iterable[str] | None = None,
    html: FilePath | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    **reading: Unpack[Reading],
) -> Explanation:
    """Solve by logic alone, with the reason for each step.

    `techniques` names the only techniques or families to use, or is `explainer` for the steps that give the rating.
    `html` is a file for a page that shows each step.
    """
    settings = Settings(max_nodes=max_nodes, timeout=timeout, interrupt=interrupt, html=html)
    puzzle = parse_within(settings, puzzle, reading)
    chosen = None if techniques is None else chosen_techniques(techniques)
    result, order = search(puzzle, Plan(), settings)
    solve, rating = _solve(puzzle, result, chosen, settings.limits, until=lambda step: False), None
    has_a_rating = chosen is None or (chosen == TABLE and not puzzle.is_variant)  # a scale is of a whole table
    if has_a_rating and solve.positions and not solve.result.stopped:
        rating = rating_of_puzzle(puzzle, settings.limits)
        solve = solve if rating else solve._replace(result=given_up(result, settings.limits))
    fields = answer_fields(puzzle, result, order) | solve.fields(puzzle, chosen, nudge=False)
    fields["minutes"] = minutes_of_puzzle(puzzle, result.solution, rating)
    explanation = Explanation.of(solve.result, **fields, **Rated._fields_for(rating))
    if html and not settings.limits.interrupted:
        note = " That rating is of Sudoku Explainer's own steps, which differ from these."
        _write_page(html, puzzle, solve, explanation.ending() + note * explanation._has_other_steps(), start=0)
    return explanation


def hint(
    puzzle: PuzzleLike,
    *,
    nudge: bool = False,
    next: bool = False,
    entries: Mapping[tuple[int, int], int | str] | None = None,
    givens: PuzzleLike | None = None,
    techniques: str | Iterable[str] | None = None,
    html: FilePath | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    **reading: Unpack[Reading],
) -> Hint:
    """Point out wrong entries, or else give the steps to the next digit. A `nudge` only says where to look.

    `next` gives just one step, whether or not it places a digit. `html` is a file for a picture of the hint.

    `entries` has the player's own digits by row and column, from 1, as in `{(4, 1): 7}`. Or `puzzle` holds them
    already, perhaps with pencil marks, and `givens` is the puzzle as it was set.
    """
    settings = Settings(max_nodes=max_nodes, timeout=timeout, interrupt=interrupt, html=html)
    chosen = None if techniques is None else chosen_techniques(techniques)
    as_set = givens if givens is None or isinstance(givens, Puzzle) else parse_within(settings, givens, reading)
    puzzle = parse_within(settings, puzzle, reading, as_set)
    original, grid = as_set_and_as_filled(puzzle, as_set, entries or {})
    unread = dict.fromkeys(phrase for each in (as_set or puzzle, puzzle) for phrase in each.not_applied)
    original = dataclasses.replace(original, not_applied=tuple(unread))
    result, order = search(original, Plan(), settings)
    wrong, erased = mistakes(grid, result.solution) if status_of(result) == "unique" else ([], [])
    solve = Solve(result)
    if not (wrong or erased):
        solve = _solve(grid, result, chosen, settings.limits, until=lambda step: next or bool(step.place))
    answer = Hint.of(
        solve.result,
        **answer_fields(original, dataclasses.replace(result, solution=None), order),
        **solve.fields(grid, chosen, nudge),
        wrong=tuple(_entry(grid, cell, grid.givens[cell] - 1) for cell in wrong),
        wrong_marks=tuple(_entry(grid, cell, 0)[:2] for cell in erased),
        _grid=grid,
    )
    if html and not settings.limits.interrupted:
        shown = solve._replace(steps=tuple(step.as_nudge() for step in solve.steps[:1])) if nudge else solve
        _write_page(html, grid, shown, answer.ending() if answer.stuck or answer.stopped else "", start=1)
    return answer


def _write_page(path: FilePath, puzzle: Puzzle, solve: "Solve", ending: str, start: int) -> None:
    if not solve.positions:
        notice = "No page is written for a puzzle that has a mistake, or does not have just one solution."
        logging.getLogger("backtrack").info(notice)
        return
    from puzzles.sudoku.render import steps_page

    steps_page.write(path, puzzle, solve.positions[0], solve.steps, ending, min(start, len(solve.steps)))


class Solve(NamedTuple):
    """As much of a solve as was asked for."""

    result: Result
    positions: tuple[Position, ...] = ()  # the opening, and the position after each step; none if it was not begun
    steps: tuple[deductions.Step, ...] = ()
    stuck: bool = False
    next_technique: str | None = None

    def fields(self, puzzle: Puzzle, chosen: Rows | None, nudge: bool) -> dict[str, Any]:
        """Those of `Steps`."""
        last = self.positions[-1] if self.positions else None
        return {
            "steps": tuple(_step(puzzle, *pair, nudge) for pair in zip(self.steps, self.positions, strict=False)),
            "stuck": self.stuck,
            "candidates": last.digits_left() if last and self.stuck else None,
            "next_technique": self.next_technique,
            "_last": last,
            "_techniques": None if chosen is None else tuple(row.name for row in chosen),
        }


def _solve(
    puzzle: Puzzle, result: Result, chosen: Rows | None, limits: Limits, until: Callable[[deductions.Step], bool]
) -> Solve:
    if status_of(result) != "unique":
        return Solve(result)
    walkthrough = deductions.Walkthrough(
        puzzle, STEP_TABLE if chosen is None else chosen, limits, solution=result.solution
    )
    opening, steps, stuck, way_on = walkthrough.position, [], False, None
    try:
        for step in walkthrough:
            steps.append(step)
            if until(step):
                break
        else:
            stuck = not all(walkthrough.position.digits)
    except TimeoutError:
        result = given_up(result, limits)
    if stuck:
        with contextlib.suppress(TimeoutError):
            way_on = next(
                iter(deductions.Walkthrough(puzzle, STEP_TABLE, limits, walkthrough.position, result.solution))
            ).row.name
    return Solve(result, (opening, *(step.after for step in steps)), tuple(steps), stuck, way_on)


def _step(puzzle: Puzzle, found: deductions.Step, before: Position, nudge: bool) -> Step:
    found = found.as_nudge() if nudge else found
    return Step(
        technique=slug(found.title),
        rating=found.tenths / 10,
        text=" ".join(found.paragraphs),
        place=tuple(_entry(puzzle, *each) for each in found.place),
        remove=tuple(_entry(puzzle, *each) for each in found.remove),
        title=found.title,
        paragraphs=tuple(found.paragraphs),
        _puzzle=puzzle,
        _before=before,
        _deduction=None if nudge else found,
    )


def _entry(puzzle: Puzzle, cell: int, digit: int) -> Entry:
    """From a cell and a digit that count from 0."""
    row, col = puzzle.geometry.places[cell]
    return Entry(row + 1, col + 1, digit + 1)
