"""Classic puzzles in and out of the lockstep driver. Importing this imports numba."""

from collections.abc import Iterator

import numpy as np

from backtrack import Result, count_bits, jit
from backtrack.batch import Batch
from backtrack.lockstep import AT_LIMIT, EXHAUSTED, SOLUTIONS, padded
from backtrack.result import Limits
from puzzles.sudoku.bands import ALL, Lockstep
from puzzles.sudoku.puzzle import Answers, Puzzle

WORDS = padded(81)


def givens_to_states(givens: np.ndarray, states: np.ndarray) -> None:
    for row in range(len(givens)):
        digits, state = givens[row], states[row]
        for cell in range(81):
            state[cell] = 1 << (digits[cell] & 15) >> 1 if digits[cell] else ALL


def states_to_digits(states: np.ndarray, found: np.ndarray, digits: np.ndarray) -> None:
    for row in range(len(states)):
        state, out = states[row], digits[row]
        for cell in range(81):
            out[cell] = count_bits(2 * state[cell] - 1) if found[row] else 0


def solve_block(givens: np.ndarray, limits: Limits) -> Answers:
    """The answers to rows of 81 digits; or, if it is interrupted, to as many of them as were begun."""
    states = np.empty((len(givens), WORDS), np.uint16)
    jit.run(givens_to_states, givens, states)
    batch = Batch(Lockstep(), states, limits)
    batch.finish()
    counts, nodes, _, endings = np.ascontiguousarray(batch.jobs.tallies[: batch.begun].T)
    digits = np.empty((batch.begun, 81), np.uint8)
    jit.run(states_to_digits, batch.jobs.solutions[: batch.begun], counts, digits)
    return Answers(
        solutions=digits, counts=counts, complete=endings == EXHAUSTED, stopped=endings > AT_LIMIT, nodes=nodes
    )


class OnePuzzle:
    """A lockstep search with the face of `backtrack.Search`. It prefers digits in the order of `values`."""

    def __init__(self, puzzle: Puzzle, values: np.ndarray, limits: Limits) -> None:
        self._values = values
        self._first: tuple[int, ...] | None = None
        state = np.zeros((1, WORDS), np.uint16)
        for rank, digit in enumerate(values.tolist()):
            state[0, :81] |= (puzzle.candidates() >> digit - 1 & 1).astype(np.uint16) << rank
        self._batch = Batch(Lockstep(), state, limits, by_depth=True)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        for state in self._batch.solutions():
            solution = self._read(state)
            self._first = self._first or solution
            yield solution

    def finish(self) -> Result:
        self._batch.finish()
        if self._batch.jobs.tallies[0, SOLUTIONS]:
            self._first = self._read(self._batch.jobs.solutions[0])
        return self.result

    @property
    def result(self) -> Result:
        return self._batch.result(0, self._first)

    def _read(self, state: np.ndarray) -> tuple[int, ...]:
        return tuple(self._values[np.bitwise_count(state[:81] - 1)].tolist())
