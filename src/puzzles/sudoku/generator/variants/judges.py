"""Whether a draft is within a level. Each judge agrees with `rate`, and what it solves has only one solution."""

import abc
import functools
from typing import TypeAlias

import numpy as np

from backtrack.limits import Limits
from puzzles.sudoku.levels import LEVELS, Rating
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.orders import Plan
from puzzles.sudoku.techniques.grading import grade
from puzzles.sudoku.techniques.ratings import rating_of
from puzzles.sudoku.techniques.solver import solver_for
from puzzles.sudoku.variants.constraints import set_of

Open: TypeAlias = dict[int, int]  # some cells, each with its set of candidates

PROOF_NODES = 3000  # A draft that takes more is given up.


class Judge(abc.ABC):
    """Its methods raise `TimeoutError` once the run is stopped."""

    def __init__(self, level: str, limits: Limits) -> None:
        self.level, self.limits = level, limits

    @abc.abstractmethod
    def open_cells(self, puzzle: Puzzle) -> Open:
        """The cells that are left unsolved. There are none if the puzzle is within the level."""

    @abc.abstractmethod
    def rating(self, puzzle: Puzzle) -> Rating | None:
        """Of a puzzle that is within the level."""

    def solves(self, puzzle: Puzzle) -> bool:
        return not self.open_cells(puzzle)

    def check(self) -> None:
        if self.limits.interrupted:
            raise TimeoutError


class ByGrader(Judge):
    """For our own scale, up to `expert`."""

    def __init__(self, level: str, limits: Limits) -> None:
        super().__init__(level, limits)
        self._grade = functools.lru_cache(maxsize=2)(functools.partial(grade, highest=level, limits=limits))

    def open_cells(self, puzzle: Puzzle) -> Open:
        return {cell: digits for cell, digits in enumerate(self._grade(puzzle).position.candidates) if digits}

    def rating(self, puzzle: Puzzle) -> Rating | None:
        return self._grade(puzzle).rating

    def solves(self, puzzle: Puzzle) -> bool:
        """A search finds a second solution far sooner than all the harder steps fail."""
        return not (self.level in ("hard", "expert") and self.open_to_search(puzzle)) and super().solves(puzzle)

    def open_to_search(self, puzzle: Puzzle) -> Open:
        """The cells in which two solutions differ."""
        search = Plan("propagate").search(puzzle, Limits(2, PROOF_NODES, interrupt=self.limits.interrupt))
        found = list(search)
        self.check()
        if search.result.stopped:
            return _all_open(puzzle)
        return {cell: set_of(digits) for cell, digits in enumerate(zip(*found, strict=True)) if len(set(digits)) > 1}


class BySearch(ByGrader):
    """For `extreme`, where the steps prove nothing."""

    def open_cells(self, puzzle: Puzzle) -> Open:
        return self.open_to_search(puzzle)


class ByExplainer(Judge):
    """For a jigsaw with no other rule. It does not say which cells are left, so all count as open."""

    def open_cells(self, puzzle: Puzzle) -> Open:
        return {} if self.rating(puzzle) else _all_open(puzzle)

    def rating(self, puzzle: Puzzle) -> Rating | None:
        givens, ceiling = np.array([puzzle.givens], np.uint8), LEVELS[self.level][1]
        queue = solver_for(puzzle.geometry).rate(givens, puzzle.candidates(), self.limits, ceiling)
        self.check()
        rating = rating_of(queue.outcomes[0].tolist(), puzzle.geometry)
        return rating if rating and rating.exact else None


def _all_open(puzzle: Puzzle) -> Open:
    return dict.fromkeys(puzzle.geometry.cells, (1 << puzzle.size) - 1)


def judge_for(kinds: tuple[str, ...], level: str, limits: Limits) -> Judge:
    return (ByExplainer if kinds == ("jigsaw",) else BySearch if level == "extreme" else ByGrader)(level, limits)
