"""The steps that `hint` and `explain` show: take the first row that finds anything, and start again from the top."""

import dataclasses
import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from backtrack.limits import Limits
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.techniques.deduction import Deduction, Position
from puzzles.sudoku.techniques.explainer.facts import Facts
from puzzles.sudoku.techniques.patterns.board import Board, Context
from puzzles.sudoku.techniques.solver import Solver
from puzzles.sudoku.techniques.table import TABLE, ExplainerRow, Pattern, Rows, Technique, variant_rows

ALTERNATIVES = 8  # How many of a pattern's deductions are searched for one that leaves a single.


@dataclass(frozen=True, kw_only=True)
class Step(Deduction):
    row: Technique
    title: str
    tenths: int
    action: str
    after: Position

    @property
    def paragraphs(self) -> list[str]:
        return [*self.reason, self.action] if self.action else self.reason

    def as_nudge(self) -> "Step":
        """The same step, saying only where to look."""
        secrets: dict[str, Any] = {"action": "", "place": [], "remove": [], "marks": {}, "branches": []}
        secrets |= {"sets": {}, "cases": "", "conclusion": "", "ends": ()}
        return dataclasses.replace(self, reason=[self.nudge], **secrets)


class ExplainerSteps:
    """Finds steps with consecutive rows of the Explainer's. It reloads the position only if another row changed it."""

    def __init__(self, context: Context, rows: Iterable[Any]) -> None:
        self._context = context
        self._rows: tuple[ExplainerRow, ...] = tuple(rows)
        self._loaded: Position | None = None
        self._upcoming: Iterator[ExplainerRow] = iter(())

    @functools.cached_property
    def _solver(self) -> Solver:
        return Solver(self._context.puzzle.geometry, chosen=None if self._rows == TABLE else self._rows)

    def step(self, before: Position) -> Step | None:
        solver, words = self._solver, self._context.words
        if before is not self._loaded:
            self._upcoming = solver.steps(before.digits, np.array(before.candidates), self._context.limits)
        if not (row := next(self._upcoming, None)):
            return None
        self._loaded = after = Position(solver.grid.digits.tolist(), solver.grid.candidates.tolist())
        facts = Facts(words, self._context.puzzle.geometry, solver.finding)
        found = facts.deduction(row.forms[facts.form], before, is_fish=row.family == "fish")
        title, tenths = row.step_titles[facts.form], row.rating + facts.bonus
        return Step(**vars(found), row=row, title=title, tenths=tenths, action=words.action(found), after=after)


class PatternSteps:
    """Finds steps with some consecutive patterns."""

    def __init__(self, context: Context, rows: Iterable[Any]) -> None:
        self._context = context
        self._rows: tuple[Pattern, ...] = tuple(rows)

    def step(self, before: Position) -> Step | None:
        with self._context.timed():
            board = Board(self._context, before)
            return next(filter(None, (self._step(row, board) for row in self._rows)), None)

    def _step(self, row: Pattern, board: Board) -> Step | None:
        self._context.check_time()
        alternatives = itertools.islice(row.deductions(board), ALTERNATIVES)
        if not (first := next(alternatives, None)):
            return None
        found = next(filter(board.leaves_a_single, itertools.chain([first], alternatives)), first)
        action, after = board.words.action(found), Position(board.digits, board.candidates_after(found))
        return Step(**vars(found), row=row, title=row.title, tenths=row.rating, action=action, after=after)


class Walkthrough:
    """The steps of a puzzle that has one solution. Each is found when it is asked for.

    Past the limits, asking for a step raises `TimeoutError`.
    """

    def __init__(
        self, puzzle: Puzzle, rows: Rows, limits: Limits, position: Position | None = None, solution: Sequence[int] = ()
    ) -> None:
        """Only a variant puzzle needs its `solution`, which is used where no technique applies."""
        context = Context(puzzle, limits, solution)
        self.position = position or context.layout.opening(puzzle)
        rows = variant_rows(rows, puzzle.rules) if puzzle.is_variant else rows
        self._finders = [
            PatternSteps(context, run) if is_pattern else ExplainerSteps(context, run)
            for is_pattern, run in itertools.groupby(rows, lambda row: isinstance(row, Pattern))
        ]

    def __iter__(self) -> Iterator[Step]:
        while not all(self.position.digits):
            if not (step := next(filter(None, (finder.step(self.position) for finder in self._finders)), None)):
                return
            self.position = step.after
            yield step
