"""Classic puzzles in and out of the lockstep driver.

Lockstep's inference is weak on a sparse puzzle that has no solution, and can search it for hours where `propagate`
refutes it at once. So a search that has no solution after PATIENCE nodes starts again under `propagate`.
"""

import dataclasses
import operator
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from backtrack import Result, Search
from backtrack.dfs import Walk, read_only
from backtrack.jit import Tier
from backtrack.limits import UNLIMITED, Limits
from backtrack.lockstep import AT_LIMIT, ENDING, EXHAUSTED, NODES, Batch
from puzzles.sudoku.geometry import CLASSIC
from puzzles.sudoku.puzzle import Answers, Puzzle
from puzzles.sudoku.search.band_count import ALL, band_counter
from puzzles.sudoku.search.bands import Bands
from puzzles.sudoku.search.cell_orders import ascending
from puzzles.sudoku.search.propagation import propagating

PATIENCE = 10_000  # several times what the hardest known puzzles take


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

    def answers(self) -> Answers:
        tallies, solutions = self.batch.jobs.tallies[: self.batch.begun], self.solutions[: self.batch.begun]
        counts, nodes, endings = self.batch.counts(), tallies[:, NODES], tallies[:, ENDING]
        solutions[np.flatnonzero(counts == 0)] = 0
        complete, stopped = endings == EXHAUSTED, endings > AT_LIMIT
        for row, result in self.handed_over.items():
            solutions[row], counts[row], nodes[row] = result.solution or 0, result.solutions, result.nodes
            complete[row], stopped[row] = result.complete, bool(result.stopped)
        return Answers(solutions=solutions, counts=counts, complete=complete, stopped=stopped, nodes=nodes)


def search_rows(givens: np.ndarray, limits: Limits, tier: Tier, hand_over: bool = True) -> Searched:
    counter = band_counter(limits.most_solutions)
    problem = Bands(read_only(givens), np.full(81, ALL, np.uint16), np.empty_like(givens), counter)
    batch = Batch(problem, len(givens), limits, tier, patience=PATIENCE if hand_over else UNLIMITED)
    batch.finish()
    handed_over = {}
    for row in batch.out_of_patience():
        puzzle = Puzzle(CLASSIC, tuple(givens[row].tolist()))
        handed_over[row] = Walk(propagating(puzzle, ascending(9)), limits, "auto").finish()
    return Searched(batch, problem.solutions, handed_over)


def one_problem(candidates: np.ndarray, values: np.ndarray, limit: int) -> Bands:
    """The kernel prefers low digits. To prefer them in the order of `values`, this renames them."""
    marks = (candidates[:, None] >> values - 1 & 1) @ (1 << np.arange(9))
    blanks, solutions = np.zeros((2, 1, 81), np.uint8)
    return Bands(read_only(blanks), marks.astype(np.uint16), solutions, band_counter(limit))


class OnePuzzle(Search):
    """A search of `one_problem`, whose solutions are digits again. It may hand over to what `stronger` starts."""

    def __init__(self, lanes: Search, values: np.ndarray, stronger: Callable[[], Search] | None) -> None:
        self._lanes, self._stronger = lanes, stronger
        self._digits = {1 << rank: digit for rank, digit in enumerate(values.tolist())}
        self._successor: Search | None = None

    def __next__(self) -> tuple[int, ...]:
        if state := next(self._lanes, None):
            return self._read(state)
        return next(self._hand_over() or iter(()))

    def finish(self) -> Result:
        self._lanes.finish()
        if successor := self._hand_over():
            successor.finish()
        return self.result

    @property
    def result(self) -> Result:
        if self._successor:
            return self._successor.result
        result = self._lanes.result
        return dataclasses.replace(result, solution=result.solution and self._read(result.solution))

    @property
    def order(self) -> str:
        return "propagate" if self._successor else "lockstep"

    def _hand_over(self) -> Search | None:
        if self._stronger and not self._successor:
            result = self._lanes.result
            if (result.stopped, result.nodes, result.solutions) == ("nodes", PATIENCE, 0):
                self._successor = self._stronger()
        return self._successor

    def _read(self, state: tuple[int, ...]) -> tuple[int, ...]:
        return operator.itemgetter(*state[:81])(self._digits)
