"""Random solution grids: each is the first that a search finds when every cell tries the digits in its own order."""

from typing import Any

import numpy as np

from backtrack.engine.dfs import driver
from backtrack.engine.dfs.hooks import with_defaults
from backtrack.jit import Runner
from backtrack.support.rng import shuffle
from puzzles.sudoku.geometry import Geometry
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.cell_orders import FewestCandidates, ascending, cell_by_cell

NODES_PER_CELL = 3  # past that, starting again is quicker than backing up


def fill_each(problem: Any, stack: driver.Stack, rng: np.ndarray, grids: np.ndarray) -> None:
    for grid in grids:
        reason = driver.OUT_OF_NODES
        while reason != driver.AT_SOLUTION:
            problem.digits.fill(0)
            problem.taken.fill(0)
            for digits in problem.values:
                shuffle(rng, digits)
            reason = driver.drive(problem, driver.rewound(stack), NODES_PER_CELL * len(grid), 1)
        for cell in range(len(grid)):
            grid[cell] = problem.digits[cell]


class SolutionGrids:
    """An endless series of grids. It is the same series however many are taken at a time."""

    def __init__(self, geometry: Geometry, rng: np.ndarray) -> None:
        size = self._size = geometry.size
        empty = cell_by_cell(FewestCandidates, Puzzle(geometry, (0,) * size**2), range(size**2), ascending(geometry))
        fixed = with_defaults(FewestCandidates)._make(empty), driver.new_stack(size**2, size), rng
        self._runner = Runner(fill_each, *fixed, like=(np.zeros((0, size**2), np.uint8),))

    def take(self, count: int) -> np.ndarray:
        grids = np.zeros((count, self._size**2), np.uint8)
        self._runner.ready()(grids)
        return grids
