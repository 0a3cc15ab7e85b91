"""Many short searches under one budget of nodes and time."""

import contextlib
import dataclasses
from collections.abc import Iterator, Sequence

import numpy as np

from backtrack import Result, jit
from backtrack.frontend.answer import NO_SEARCH
from backtrack.frontend.quota import Quota
from backtrack.limits import Limits
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.classic import search_rows
from puzzles.sudoku.search.orders import Plan

FIRST_NODES, GROWTH = 500, 10  # Each search gets so many nodes, and so many times more in each later round.


class Searches:
    def __init__(self, limits: Limits) -> None:
        self._limits, self.nodes = limits, 0
        self.is_complete = True  # until a limit keeps a search from its end

    def results(self, puzzles: Sequence[Puzzle]) -> list[Result | None]:
        """The search of each for two solutions, or None where a limit came first.

        They take turns, so that one long search cannot use up the time of all the short ones.
        """
        found: dict[int, Result] = {}
        nodes = FIRST_NODES
        while (waiting := [at for at in range(len(puzzles)) if at not in found]) and self._goes_on():
            for at, result in zip(waiting, self._round([puzzles[at] for at in waiting], nodes), strict=False):
                self.nodes += result.nodes
                found |= {} if result.stopped else {at: result}
            nodes *= GROWTH
        self.is_complete &= not waiting
        return [found.get(at) for at in range(len(puzzles))]

    def _goes_on(self) -> bool:
        return not self._limits.interrupted and self.nodes < self._limits.most_nodes

    def _round(self, puzzles: list[Puzzle], nodes: int) -> Iterator[Result]:
        """It ends early at a limit."""
        limits = Limits(2, nodes, interrupt=self._limits.interrupt)
        if self._limits.nodes is None and all(puzzle.is_classic and not puzzle.marks for puzzle in puzzles):
            yield from search_rows(np.array([puzzle.givens for puzzle in puzzles], np.uint8), limits).results()
            return
        for puzzle in puzzles:
            if not self._goes_on():
                return
            own = dataclasses.replace(limits, nodes=min(nodes, self._limits.most_nodes - self.nodes))
            plan = Plan("propagate" if puzzle.is_classic else "auto")
            yield NO_SEARCH if puzzle.clash() else plan.search(puzzle, own).finish()


@contextlib.contextmanager
def searches_within(limits: Limits) -> Iterator[Searches]:
    """The time limit is on all the work, since setting a search up can take longer than running it."""
    with jit.compile_late():
        if limits.seconds is None:
            yield Searches(limits)
            return
        with Quota(1, limits, None) as clock:
            yield Searches(dataclasses.replace(limits, interrupt=clock.stop))
