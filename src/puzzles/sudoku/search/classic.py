"""Classic puzzles in and out of the lockstep driver.

Lockstep's inference is weak on a sparse puzzle that has no solution, and can search it for hours where `propagate`
refutes it at once. So a search that has no solution after HAND_OVER_NODES nodes starts again under `propagate`.
"""

import operator
import threading
from typing import NamedTuple

import numpy as np

from backtrack import Result, jit
from backtrack.engine.lockstep.batch import Batch
from backtrack.engine.lockstep.driver import AT_LIMIT, ENDING, EXHAUSTED, NODES
from backtrack.limits import UNLIMITED, Limits
from backtrack.run.walk import walk_to_end
from puzzles.sudoku.geometry import CLASSIC
from puzzles.sudoku.puzzle import Answers, Puzzle
from puzzles.sudoku.search.band_count import ALL
from puzzles.sudoku.search.bands import Bands, bands
from puzzles.sudoku.search.cell_orders import ascending
from puzzles.sudoku.search.propagation import propagating

HAND_OVER_NODES = 10_000  # several times what the hardest known puzzles take


class Searched(NamedTuple):
    """The searches of many rows of 81 digits; or, if they were interrupted, of as many as were begun."""

    batch: Batch
    solutions: np.ndarray
    handed_over: dict[int, Result]  # the rows that `propagate` took over

    def order(self, row: int) -> str:
        return "propagate" if row in self.handed_over else "lockstep"

    def results(self) -> list[Result]:
        found, solutions = self.batch.counts().tolist(), self.solutions.tolist()
        return [
            self.handed_over.get(row) or self.batch.result(row, tuple(solutions[row]) if found[row] else None)
            for row in range(self.batch.begun)
        ]

    def counts(self) -> np.ndarray:
        counts = self.batch.counts()
        for row, result in self.handed_over.items():
            counts[row] = result.solutions
        return counts

    def answers(self) -> Answers:
        tallies, solutions = self.batch.jobs.tallies[: self.batch.begun], self.solutions[: self.batch.begun]
        counts, nodes, endings = self.counts(), tallies[:, NODES], tallies[:, ENDING]
        solutions[np.flatnonzero(counts == 0)] = 0
        complete, stopped = endings == EXHAUSTED, endings > AT_LIMIT
        for row, result in self.handed_over.items():
            solutions[row], nodes[row] = result.solution or 0, result.nodes
            complete[row], stopped[row] = result.complete, bool(result.stopped)
        return Answers(solutions=solutions, counts=counts, complete=complete, stopped=stopped, nodes=nodes)


class Rows:
    """An array of rows of 81 digits, which may be changed and searched again and again."""

    def __init__(self, givens: np.ndarray, limits: Limits, hand_over: bool = True) -> None:
        self.givens, self._problem = givens, bands(givens, np.full(81, ALL), limits.most_solutions)
        self._batch = Batch(self._problem, 0, limits, give_up_after=HAND_OVER_NODES if hand_over else UNLIMITED)

    def search(self, count: int) -> Searched:
        """Of the first `count` rows. The next search overwrites it."""
        batch, handed_over = self._batch, {}
        batch.restart(count)
        batch.finish()
        for row in batch.given_up():
            puzzle = Puzzle(CLASSIC, tuple(self.givens[row].tolist()))
            with jit.using(compile="when hot"):  # few puzzles get here, and most of those are refuted at once
                handed_over[row] = walk_to_end(propagating(puzzle, ascending(CLASSIC)), batch.limits)
        return Searched(batch, self._problem.solutions, handed_over)


class ReusedRows(threading.local):
    """For many searches in turn. Each thread keeps its arrays, so its next search overwrites its last."""

    def __init__(self, limits: Limits, hand_over: bool = True) -> None:
        self._limits, self._hand_over = limits, hand_over
        self._rows: Rows | None = None

    def search(self, givens: np.ndarray) -> Searched:
        if not self._rows or len(self._rows.givens) < len(givens):
            self._rows = Rows(np.empty_like(givens), self._limits, self._hand_over)
        self._rows.givens[: len(givens)] = givens
        return self._rows.search(len(givens))


def search_rows(givens: np.ndarray, limits: Limits) -> Searched:
    return Rows(givens, limits).search(len(givens))


def one_problem(candidates: np.ndarray, values: np.ndarray, limit: int) -> Bands:
    """The kernel prefers low digits. To prefer them in the order of `values`, this renames them."""
    marks = (candidates[:, None] >> values - 1 & 1) @ (1 << np.arange(9))
    return bands(np.zeros((1, 81), np.uint8), marks, limit)


def digits_of_state(values: np.ndarray, state: tuple[int, ...]) -> tuple[int, ...]:
    """The solution that a search of `one_problem` has found."""
    digits = {1 << rank: digit for rank, digit in enumerate(values.tolist())}
    return operator.itemgetter(*state[:81])(digits)


def was_given_up(result: Result) -> bool:
    return (result.stopped, result.nodes, result.solutions) == ("nodes", HAND_OVER_NODES, 0)
