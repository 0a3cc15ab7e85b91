"""Counting the solutions of many puzzles of one geometry."""

import threading
from typing import Any

import numpy as np

from backtrack import lowest_bit
from backtrack.engine.dfs import driver
from backtrack.engine.dfs.fields import working_copy
from backtrack.jit import Runner
from backtrack.limits import UNLIMITED, Limits
from puzzles.sudoku.geometry import CLASSIC, Geometry
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.classic import ReusedRows, search_rows
from puzzles.sudoku.search.orders import Plan

LARGE = 10  # from this size on, a search has a budget
NODE_BUDGET = 40


class Abandoned(Exception):
    """The run has ended, so the work in hand is of no use."""


def count_each(problem: Any, stack: driver.Stack, givens: np.ndarray, limit: int, budget: int, found: Any) -> None:
    counts, solutions = found
    for row in range(len(givens)):
        problem.load(givens[row])
        tally = driver.rewound(stack).tally
        while True:  # It pauses at the first solution. A second call of `drive` would be compiled again.
            reason = driver.drive(problem, stack, budget, limit if tally[driver.SOLUTIONS] else 1)
            if reason != driver.AT_SOLUTION or tally[driver.SOLUTIONS] > 1:
                break
            for cell in range(givens.shape[1]):
                solutions[row, cell] = lowest_bit(problem.candidates[cell]) + 1
        counts[row] = tally[driver.SOLUTIONS] if reason == driver.EXHAUSTED else limit


class Counter:
    def __init__(self, geometry: Geometry, stop: threading.Event) -> None:
        self.geometry, self.stop = geometry, stop
        self._rows = ReusedRows(Limits(2, interrupt=stop))
        if geometry != CLASSIC:
            self._problem = working_copy(Plan().problem(Puzzle(geometry, (0,) * geometry.size**2)))
            self._stack = driver.new_stack(geometry.size**2, geometry.size)

    def count(self, givens: np.ndarray, limit: int = 2, budgets: int = 1) -> tuple[np.ndarray, np.ndarray]:
        """How many solutions each row has, and the first. One that runs out of nodes counts as having `limit`."""
        if self.geometry == CLASSIC:
            answers = search_rows(givens, Limits(limit, interrupt=self.stop)).answers()
            self.check()
            return answers.counts, answers.solutions
        size, counts, solutions = self.geometry.size, np.zeros(len(givens), np.int64), np.zeros_like(givens)
        budget, step = NODE_BUDGET * budgets if size >= LARGE else UNLIMITED, max(1, 10**6 // size**4 // limit)
        like = givens, limit, budget, (counts, solutions)
        runner = Runner(count_each, self._problem, self._stack, like=like)
        for rows in (slice(at, at + step) for at in range(0, len(givens), step)):
            runner.ready()(givens[rows], limit, budget, (counts[rows], solutions[rows]))
            self.check()
        return counts, solutions

    def are_unique(self, givens: np.ndarray) -> np.ndarray:
        """Whether each row has one solution. Carving asks this thousands of times, so it keeps its arrays."""
        if self.geometry != CLASSIC:
            return self.count(givens)[0] == 1
        counts = self._rows.search(givens).counts()
        self.check()
        return counts == 1

    def check(self) -> None:
        if self.stop.is_set():
            raise Abandoned
