"""From random solution grids to puzzles that meet a request."""

import contextlib
import threading
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from backtrack.limits import Limits
from backtrack.support.rng import new_rng
from puzzles.sudoku.generator.counter import LARGE, Abandoned, Counter
from puzzles.sudoku.generator.needs import shows
from puzzles.sudoku.generator.request import Request
from puzzles.sudoku.generator.solution_grids import SolutionGrids
from puzzles.sudoku.geometry import CLASSIC
from puzzles.sudoku.levels import NO_CEILING, Rating
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.techniques.control import ENDING, RATING, SOLVED, STUCK, PuzzleQueue
from puzzles.sudoku.techniques.ratings import minutes_of, rating_of
from puzzles.sudoku.techniques.solver import efforts, solver_for
from puzzles.sudoku.techniques.table import BEYOND

WALKERS, NEIGHBOURS, ROUNDS = 16, 128, 200  # of a local search on classic puzzles; slower searches have fewer
MOST_SOLUTIONS = 1000  # that a local search tells apart


class Made(NamedTuple):
    givens: np.ndarray
    solution: np.ndarray
    rating: Rating | None  # if the request has one
    minutes: float | None  # likewise


class Batch:
    """Some attempts. What they make depends on the request, the seed and the batch's number, and on nothing else.

    A long run carves all the grids `side_by_side`. In a small job they go one by one, so that the first comes soon.
    """

    def __init__(self, request: Request, seed: int, number: int, stop: threading.Event, side_by_side: bool) -> None:
        self.request, self.geometry, self.counter = request, request.geometry, Counter(request.geometry, stop)
        rng = new_rng("generate", seed, number)
        self.random, self.grids = np.random.default_rng(rng.tolist()), SolutionGrids(self.geometry, rng)
        self.large, self.classic = self.geometry.size >= LARGE, self.geometry == CLASSIC
        self.attempts = 1 if self.large else 64 << min(number, 4) if self.classic else 16
        self.side_by_side, self.is_complete = side_by_side, False

    def make(self) -> Iterator[Made]:
        """It ends early once the run is stopped."""
        found = self.in_pattern(self.grids.take(self.attempts)) if self.request.pattern else self.with_clues()
        with contextlib.suppress(Abandoned):
            for puzzles in filter(len, found):
                yield from self.finished(puzzles)
            self.is_complete = True

    def with_clues(self) -> Iterator[np.ndarray]:
        count, cells = self.attempts, self.geometry.size**2
        low, high = self.request.clues or (0, cells)
        most = min(high, cells - 1)
        targets = self.random.integers(low, most + 1, count) if self.request.clues else np.zeros(count, int)
        grids, puzzles = np.zeros((2, count, cells), np.uint8)
        step = count if self.side_by_side else 1
        for rows in (slice(at, at + step) for at in range(0, count, step)):
            grids[rows] = self.grids.take(step)
            puzzles[rows] = self.carved(grids[rows], targets[rows])
            if self.is_carved_by_rating and self.request.is_beyond_the_scale:  # go just past what the rating allows
                fewest = np.maximum(targets[rows], clues_in(puzzles[rows]) - self.request.orbit_sizes.max())
                puzzles[rows] = self.carved(puzzles[rows], fewest, by_rating=False)
            yield puzzles[rows][clues_in(puzzles[rows]) <= most]
        fitting = clues_in(puzzles) <= most
        if WALKERS * fitting.sum() < len(grids):
            sparsest = np.flatnonzero(~fitting)[np.argsort(clues_in(puzzles[~fitting]), kind="stable")[:WALKERS]]
            yield from self.thinned(puzzles[sparsest], grids[sparsest], low, high)

    def carved(self, puzzles: np.ndarray, fewest: np.ndarray | int = 0, by_rating: bool = True) -> np.ndarray:
        """Try to take out each orbit of givens, in random order, leaving at least `fewest` clues."""
        puzzles, orbits, clues = puzzles.copy(), self.request.orbits, clues_in(puzzles)
        present = puzzles[:, orbits[:, 0]] > 0
        order, held = np.argsort(self.random.random(present.shape) - present), present.sum(axis=1)
        cells = puzzles.reshape(-1)  # one index is several times quicker than two
        for turn, chosen in enumerate(np.ascontiguousarray(order.T[: held.max()])):
            left = clues - self.request.orbit_sizes[chosen]
            rows = np.flatnonzero((turn < held) & (left >= fewest))
            if len(rows):
                removed = rows[:, None] * puzzles.shape[1] + orbits.take(chosen[rows], axis=0)
                digits, cells[removed] = cells[removed], 0
                is_safe = self.are_acceptable(puzzles.take(rows, axis=0), by_rating)
                cells[removed], clues[rows] = digits * ~is_safe[:, None], np.where(is_safe, left[rows], clues[rows])
        return puzzles

    @property
    def is_carved_by_rating(self) -> bool:
        """Whether each has one solution.

        A large or diagonal grid with no spare clue is nearly always too hard for any level. So if a level is wanted,
        such a puzzle is acceptable only while that level's techniques can solve it.
        """
        return bool(self.request.ratings) and (self.large or (self.geometry.diagonal and self.geometry.size > 6))

    def are_acceptable(self, puzzles: np.ndarray, by_rating: bool) -> np.ndarray:
        if by_rating and self.is_carved_by_rating:
            return self.rated(puzzles).outcomes[:, ENDING] == SOLVED
        return self.counter.are_unique(puzzles)

    def thinned(self, puzzles: np.ndarray, solutions: np.ndarray, low: int, high: int) -> Iterator[np.ndarray]:
        """Local search: swap a clue for another, and carve again, as long as that leaves no more clues than before."""
        orbits = self.request.orbits
        for _ in range(ROUNDS):
            owners, trials = self.copies(puzzles)
            held = trials[:, orbits[:, 0]] > 0
            np.put_along_axis(trials, orbits[self.one_of(held)], 0, axis=1)
            added = orbits[self.one_of(trials[:, orbits[:, 0]] == 0)]
            np.put_along_axis(trials, added, np.take_along_axis(solutions[owners], added, axis=1), axis=1)
            self.change(trials[::2], added[::2, 0])
            counts, found = self.counter.count(trials)
            moved = np.flatnonzero((counts == 1) & (trials != puzzles[owners]).any(axis=1))
            if len(moved):
                carved = self.carved(trials[moved])
                for row, puzzle in zip(moved, carved, strict=True):
                    if np.count_nonzero(puzzle) <= np.count_nonzero(puzzles[owners[row]]):
                        puzzles[owners[row]], solutions[owners[row]] = puzzle, found[row]
            filled = self.topped_up(puzzles, solutions, low, high)
            done = (low <= clues_in(filled)) & (clues_in(filled) <= high)
            yield filled[done]
            puzzles, solutions = puzzles[~done], solutions[~done]
            if not len(puzzles):
                return

    def topped_up(self, puzzles: np.ndarray, solutions: np.ndarray, low: int, high: int) -> np.ndarray:
        """Put back orbits at random, where that comes closer to `low` clues without passing `high`."""
        puzzles = puzzles.copy()
        for row in np.flatnonzero(clues_in(puzzles) < low):
            for orbit in self.random.permutation(self.request.orbits):
                fuller = puzzles[row].copy()
                fuller[orbit] = solutions[row, orbit]
                if np.count_nonzero(puzzles[row]) < low and np.count_nonzero(fuller) <= high:
                    puzzles[row] = fuller
        return puzzles

    def in_pattern(self, grids: np.ndarray) -> Iterator[np.ndarray]:
        """Local search: change a given or two, and keep the change that leaves the fewest solutions."""
        puzzles = grids * np.array(self.request.pattern)
        counts = self.counter.count(puzzles)[0]
        yield puzzles[counts == 1]
        if WALKERS * np.sum(counts == 1) >= len(grids):
            return
        puzzles = puzzles[counts > 1]
        counts = self.counter.count(puzzles, MOST_SOLUTIONS)[0]
        best = np.argsort(counts, kind="stable")[:WALKERS]
        puzzles, counts = puzzles[best], counts[best]
        for _ in range(ROUNDS):
            _, trials = self.copies(puzzles)
            for changed in trials, trials[::2]:
                self.change(changed, self.one_of(changed > 0))
            found = self.counter.count(trials, int(min(MOST_SOLUTIONS, 2 * counts.max())))[0].reshape(len(puzzles), -1)
            useless = (found == 0) | (trials.reshape(*found.shape, -1) == puzzles[:, None]).all(axis=2)
            scores = np.where(
                useless, np.inf, found * self.random.uniform(1, 3, found.shape)
            )  # noise escapes a dead end
            for row in np.flatnonzero(~useless.all(axis=1)):
                chosen = scores[row].argmin()
                puzzles[row], counts[row] = trials[row * found.shape[1] + chosen], found[row, chosen]
            yield puzzles[counts == 1]
            puzzles, counts = puzzles[counts > 1], counts[counts > 1]
            if not len(puzzles):
                return

    def copies(self, puzzles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Copies to vary, and the row that each is of."""
        owners = np.repeat(np.arange(len(puzzles)), NEIGHBOURS if self.classic else NEIGHBOURS // 4)
        self.attempts += len(puzzles)
        return owners, puzzles[owners]

    def one_of(self, allowed: np.ndarray) -> np.ndarray:
        """For each row, a column at random of those that are allowed."""
        return (self.random.random(allowed.shape, np.float32) + allowed).argmax(axis=1)

    def change(self, puzzles: np.ndarray, cells: np.ndarray) -> None:
        puzzles[np.arange(len(cells)), cells] = self.random.integers(1, self.geometry.size + 1, len(cells))

    def rated(self, puzzles: np.ndarray) -> PuzzleQueue:
        size, ceiling = self.geometry.size, self.request.ratings[1] if self.request.ratings else NO_CEILING
        marks, limits = np.full(size**2, (1 << size) - 1), Limits(interrupt=self.counter.stop)
        work = solver_for(self.geometry).rate(puzzles, marks, limits, ceiling)
        self.counter.check()
        return work

    def finished(self, puzzles: np.ndarray) -> Iterator[Made]:
        """Those that rate as asked, each proved unique in its final form."""
        size = self.geometry.size
        # A large puzzle that lacks its highest digit could be misread as counting from 0, so its 1s become that digit.
        unclear = ~(puzzles == size).any(axis=1, keepdims=True) & self.large
        puzzles = np.where(unclear & (puzzles == 1), size, puzzles).astype(np.uint8)
        ratings: list[Rating | None] = [None] * len(puzzles)
        if self.request.ratings:
            work, (low, high) = self.rated(puzzles), self.request.ratings
            unbounded = (self.classic and low <= BEYOND and high >= NO_CEILING) or self.request.is_beyond_the_scale
            wanted = (work.outcomes[:, ENDING] == SOLVED) & (work.outcomes[:, RATING] >= low)
            wanted |= (work.outcomes[:, ENDING] == STUCK) & unbounded
            for forms in (need.forms for need in self.request.needs if need.forms):
                wanted &= (work.used & forms).any(axis=1)
            puzzles, ratings = (
                puzzles[wanted],
                [rating_of(row, self.geometry) for row in work.outcomes[wanted].tolist()],
            )
        counts, solutions = self.counter.count(puzzles, budgets=10)
        for row in np.flatnonzero(counts == 1).tolist():
            made = self.timed(Made(puzzles[row], solutions[row], ratings[row], None))
            if made and self.shows_its_needs(puzzles[row]):
                yield made

    def timed(self, made: Made) -> Made | None:
        """With its minutes, if the request asks for a time; None if it takes another."""
        if not self.request.minutes:
            return made
        (effort,) = efforts(made.givens[None], made.solution[None])
        minutes, (low, high) = minutes_of(effort, made.rating), self.request.minutes
        return made._replace(minutes=minutes) if minutes and low <= round(10 * minutes) <= high else None

    def shows_its_needs(self, givens: np.ndarray) -> bool:
        if not any(need.shown for need in self.request.needs):
            return True
        puzzle, limits = Puzzle(self.geometry, tuple(givens.tolist())), Limits(interrupt=self.counter.stop)
        try:
            return shows(puzzle, self.request.needs, self.request.table, limits)
        except TimeoutError:
            raise Abandoned from None


def clues_in(puzzles: np.ndarray) -> np.ndarray:
    return np.count_nonzero(puzzles, axis=1)
