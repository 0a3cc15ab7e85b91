"""The Explainer's control loop: apply the first technique that finds anything, and start again from the top.

The techniques are divided into stages. Each stage has its own copy of the loop, so that it can be compiled separately.
A puzzle that needs another stage waits in the queue, with its candidates, until that stage's loop runs.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from puzzles.sudoku.techniques.explainer.finding import BONUS, FORM, NONE, Finding
from puzzles.sudoku.techniques.explainer.grid import Grid

Finder: TypeAlias = Callable[[Grid, Finding, Any, int], bool]
"""It takes a grid, a finding, scratch space and a setting. If it finds its technique, it fills in the finding."""

# The columns of a stage's `rows`. ROW is an index into `TABLE`, and BASE is the rating before any bonus.
ROW, FINDER, SETTING, BASE, COST = range(5)
# The columns of `PuzzleQueue.outcomes`.
ENDING, RATING, HARDEST, HARDEST_FORM = range(4)
# How a solve ended.
UNFINISHED, SOLVED, STUCK, TOO_HARD, OUT_OF_TIME = range(5)
# The slots of `PuzzleQueue.state`: the puzzle that the grid holds, and the row of the table that took the latest step.
LOADED, LAST_ROW = range(2)


class PuzzleQueue(NamedTuple):
    """Puzzles of one geometry, and how far each has got. The arrays have a row for each."""

    ceiling: int  # a puzzle is dropped once it rates higher
    lowest_ratings: np.ndarray  # of each stage that is in use
    givens: np.ndarray
    marks: np.ndarray  # the candidates that all of them start with
    saved: np.ndarray  # the grid of each that has been put aside
    is_saved: np.ndarray
    stages: np.ndarray  # the stage that each waits for, or NONE once it has ended
    costs: np.ndarray  # the total cost of the techniques that were tried on each
    outcomes: np.ndarray
    used: np.ndarray  # [puzzle, row of the table]: the set of forms that were applied
    state: np.ndarray

    def end(self, puzzle: int, ending: int) -> None:
        self.outcomes[puzzle, ENDING], self.stages[puzzle] = ending, NONE

    def send_to_next_stage(self, puzzle: int, stage: int) -> None:
        """Call this when no technique of this stage applies."""
        if stage + 1 == len(self.lowest_ratings):
            self.end(puzzle, STUCK)
        elif self.lowest_ratings[stage + 1] > self.ceiling:
            self.end(puzzle, TOO_HARD)
        else:
            self.stages[puzzle] = stage + 1

    def load(self, puzzle: int, grid: Grid) -> None:
        """Put a puzzle on the grid, after saving the one that is there."""
        loaded, self.state[LOADED] = self.state[LOADED], puzzle
        if loaded == puzzle:
            return
        if loaded != NONE and self.stages[loaded] != NONE:
            grid.save(self.saved[loaded])
            self.is_saved[loaded] = True
        if self.is_saved[puzzle]:
            grid.restore(self.saved[puzzle])
        else:
            grid.load(self.givens[puzzle], self.marks)

    def record_step(self, puzzle: int, row: np.ndarray, finding: Finding) -> None:
        rating, form = row[BASE] + finding.facts[BONUS], finding.facts[FORM]
        outcome, self.state[LAST_ROW], self.stages[puzzle] = self.outcomes[puzzle], row[ROW], 0
        self.used[puzzle, row[ROW]] |= 1 << form
        if rating > outcome[RATING]:
            outcome[RATING], outcome[HARDEST], outcome[HARDEST_FORM] = rating, row[ROW], form
        if rating > self.ceiling:
            self.end(puzzle, TOO_HARD)


def dispatcher(finders: Sequence[Finder], first: int = 0) -> Callable[..., bool]:
    """A function that calls a finder by its number, since compiled code cannot index a table of functions."""
    if len(finders) == 1:
        find = finders[0]
        return lambda number, grid, finding, scratch, setting: find(grid, finding, scratch, setting)
    middle = first + len(finders) // 2
    early, late = dispatcher(finders[: middle - first], first), dispatcher(finders[middle - first :], middle)
    return lambda number, grid, finding, scratch, setting: (
        early(number, grid, finding, scratch, setting)
        if number < middle
        else late(number, grid, finding, scratch, setting)
    )


@functools.cache
def control_loop(
    finders: tuple[Finder, ...],
) -> Callable[[Grid, Finding, Any, np.ndarray, int, PuzzleQueue, int], None]:
    """The loop of a stage that has these finders."""
    find = dispatcher(finders)

    def try_rows(grid: Grid, finding: Finding, scratch: Any, rows: np.ndarray, stage: int, queue: PuzzleQueue) -> int:
        """Take one step in the loaded puzzle, or else end it or send it to the next stage. Returns the cost."""
        puzzle, cost = queue.state[LOADED], 0
        if grid.is_full():
            queue.end(puzzle, SOLVED)
            return 1
        finding.clear()
        for row in rows:
            if row[BASE] > queue.ceiling:
                queue.end(puzzle, TOO_HARD)
                return cost
            cost += row[COST]
            if find(row[FINDER], grid, finding, scratch, row[SETTING]):
                finding.apply(grid)
                queue.record_step(puzzle, row, finding)
                return cost
        queue.send_to_next_stage(puzzle, stage)
        return cost

    def advance(
        grid: Grid, finding: Finding, scratch: Any, rows: np.ndarray, stage: int, queue: PuzzleQueue, budget: int
    ) -> None:
        """Go on with the puzzles that wait for this stage, until none does or the budget is spent."""
        for puzzle in range(len(queue.stages)):
            while queue.stages[puzzle] == stage and budget > 0:
                queue.load(puzzle, grid)
                spent = try_rows(grid, finding, scratch, rows, stage, queue)
                queue.costs[puzzle] += spent
                budget -= spent

    return advance
