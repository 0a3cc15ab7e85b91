"""Running the control loop and the simulated player, as plain Python or compiled."""

import bisect
import functools
import itertools
import threading
import time
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from backtrack.engine.dfs.driver import Stack
from backtrack.jit import Runner, compile_late, run
from backtrack.limits import Limits
from backtrack.support.rng import new_rng
from puzzles.sudoku.geometry import CLASSIC, Geometry
from puzzles.sudoku.levels import NO_CEILING
from puzzles.sudoku.techniques.control import BASE, LAST_ROW, OUT_OF_TIME, Finder, PuzzleQueue, control_loop
from puzzles.sudoku.techniques.explainer import forcing_chains, links, reach, rectangles, static_chains, trees
from puzzles.sudoku.techniques.explainer.finding import NONE, Finding, new_finding
from puzzles.sudoku.techniques.explainer.grid import Grid, new_grid, saved_size
from puzzles.sudoku.techniques.player import BOXES, PLAYS, new_player, play_all
from puzzles.sudoku.techniques.table import TABLE, ExplainerRow

STAGES = 45, 65, 75  # The ratings at which a new stage begins. A stage is compiled only if a puzzle gets that far.
SLICE = 30_000  # The budget of one call of a stage, which takes about 10 ms compiled. Limits are checked between calls.
LAST_STAGE_STEP = 2.0  # The seconds that one step of the last stage can take as plain Python.


class Scratch(NamedTuple):
    """The working memory of the finders in every stage but the first."""

    ring: rectangles.Ring
    ring_stack: Stack
    extras: np.ndarray
    graph: links.Graph
    reach: reach.Reach
    paths: static_chains.Paths
    trees: trees.Trees
    cases: forcing_chains.Cases
    grid_copy: Grid
    pattern_finding: Finding


def stage_of(technique: ExplainerRow) -> int:
    return bisect.bisect(STAGES, technique.rating)


def finders_of(stage: int) -> tuple[Finder, ...]:
    return tuple(dict.fromkeys(each.find for each in TABLE if stage_of(each) == stage))


def _row(number: int) -> tuple[int, ...]:
    """A row for the control loop. Looking for a technique costs about three times more for each point of rating."""
    each = TABLE[number]
    return number, finders_of(stage_of(each)).index(each.find), each.setting, each.rating, 3 ** (each.rating // 10 - 1)


class Solver:
    """Applies the Explainer's techniques to puzzles that have one solution each. It works on one job at a time."""

    def __init__(self, geometry: Geometry, chosen: Collection[ExplainerRow] | None = None) -> None:
        self.grid, self.finding = new_grid(geometry), new_finding(geometry, chosen is not None)
        in_use = [
            number
            for number, each in enumerate(TABLE)
            if each.applies_to(geometry) and (chosen is None or each in chosen)
        ]
        stages = itertools.groupby(in_use, lambda number: stage_of(TABLE[number]))
        self._stages = [(stage, np.array(list(map(_row, numbers)), np.int64)) for stage, numbers in stages]
        self._runners: dict[int, Runner[None]] = {}

    def rate(self, givens: np.ndarray, marks: np.ndarray, limits: Limits, ceiling: int = NO_CEILING) -> PuzzleQueue:
        """Solve each row of digits as far as the techniques go. An interrupt leaves the rest UNFINISHED."""
        queue, seconds = self._begin(givens, marks, ceiling), np.zeros(len(givens))
        budget = 1 if limits.most_seconds < 0.1 else SLICE * 81**2 // len(marks) ** 2
        for stage in itertools.takewhile(lambda _: not limits.interrupted, _waiting_stages(queue)):
            queue.costs.fill(0)
            elapsed = self._run(stage, queue, budget)
            if limits.seconds is not None:  # each puzzle is charged for its share of the cost
                seconds += elapsed * queue.costs / max(1, queue.costs.sum())
                for puzzle in np.flatnonzero((seconds > limits.seconds) & (queue.stages != NONE)).tolist():
                    queue.end(puzzle, OUT_OF_TIME)
        return queue

    def steps(self, givens: Sequence[int], marks: np.ndarray, limits: Limits) -> Iterator[ExplainerRow]:
        """Solve one puzzle. Each technique is yielded after its `finding` has been applied to `grid`.

        Past the limits, the iterator raises `TimeoutError`.
        """
        queue = self._begin(np.array([givens], np.uint8), marks, NO_CEILING)
        return self._steps(queue, limits) if self._stages else iter(())

    def load_code(self) -> None:
        """Load or compile every stage now."""
        queue = self._begin(np.zeros((0, len(self.grid.digits)), np.uint8), self.grid.candidates, NO_CEILING)
        for stage in range(len(self._stages)):
            self._run(stage, queue, 0)

    def _steps(self, queue: PuzzleQueue, limits: Limits) -> Iterator[ExplainerRow]:
        seconds = 0.0
        for stage in _waiting_stages(queue):
            if limits.interrupted or seconds > limits.most_seconds:
                raise TimeoutError
            queue.state[LAST_ROW] = NONE
            seconds += self._run(stage, queue, 1)
            if queue.state[LAST_ROW] != NONE:
                yield TABLE[queue.state[LAST_ROW]]

    def _begin(self, givens: np.ndarray, marks: np.ndarray, ceiling: int) -> PuzzleQueue:
        return PuzzleQueue(
            ceiling=ceiling,
            lowest_ratings=np.array([rows[0, BASE] for _, rows in self._stages], np.int64),
            givens=givens.astype(np.int32, order="C"),
            marks=marks.astype(np.int32),
            saved=np.empty((len(givens), saved_size(self.grid)), np.int32),
            is_saved=np.zeros(len(givens), bool),
            stages=np.zeros(len(givens), np.int64),
            costs=np.zeros(len(givens), np.int64),
            outcomes=np.zeros((len(givens), 4), np.int32),
            used=np.zeros((len(givens), len(TABLE)), np.int16),
            state=np.full(2, NONE, np.int64),
        )

    @functools.cached_property
    def _scratch(self) -> Scratch:
        ring, ring_stack = rectangles.new_ring()
        static = links.new_graph(), reach.new_reach(), static_chains.new_paths()
        forcing = trees.new_trees(), forcing_chains.new_cases()
        spare = new_grid(CLASSIC), new_finding(CLASSIC, False)
        return Scratch(ring, ring_stack, np.zeros(81, np.int32), *static, *forcing, *spare)

    def _run(self, stage: int, queue: PuzzleQueue, budget: int) -> float:
        """Run a slice of one of the stages that are in use. Returns the seconds that count toward a timeout."""
        if stage not in self._runners:
            number, rows = self._stages[stage]
            fixed = self.grid, self.finding, self._scratch if number else (), rows, stage
            loop, seconds = control_loop(finders_of(number)), LAST_STAGE_STEP if number == len(STAGES) else 0
            self._runners[stage] = Runner(loop, *fixed, like=(queue, budget), call_seconds=seconds)
        runner = self._runners[stage]
        with compile_late(self._stages[stage][0] > 0):  # the later stages seldom run for long
            advance, start = runner.ready(), time.perf_counter()
        advance(queue, budget if runner.is_compiled else min(budget, SLICE // 100))
        return (time.perf_counter() - start) / runner.slowdown


def _waiting_stages(queue: PuzzleQueue) -> Iterator[int]:
    """Cycle through the stages that a puzzle is waiting for, until all the puzzles have ended."""
    while queue.stages.max(initial=NONE) != NONE:
        yield from (stage for stage in range(len(queue.lowest_ratings)) if stage in queue.stages)


_own = threading.local()


def solver_for(geometry: Geometry) -> Solver:
    """This thread's solver with the whole table. Use it only for `rate`, since two `steps` would share its grid."""
    if not hasattr(_own, "solvers"):
        _own.solvers = functools.lru_cache(maxsize=4)(Solver)
    return _own.solvers(geometry)


def efforts(givens: np.ndarray, solutions: np.ndarray) -> list[float]:
    """The simulated player's mean effort on each row of 81 digits. Every row gets the same random numbers."""
    rngs, totals = np.tile(new_rng("minutes"), (len(givens), 1)), np.zeros(len(givens), np.int64)
    by_boxes = (np.ascontiguousarray(grids[:, BOXES], np.int64) for grids in (givens, solutions))
    run(play_all, new_player(), *by_boxes, rngs, totals)
    return (totals / PLAYS).tolist()
