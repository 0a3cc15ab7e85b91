"""Random solution grids: each is the first that a search finds when every cell tries the digits in its own order."""

from typing import Any, NamedTuple

import numpy as np

from backtrack import FULL, count_bits
from backtrack.engine.dfs import driver
from backtrack.engine.dfs.hooks import with_defaults
from backtrack.jit import Runner, unsigned
from backtrack.support.rng import shuffle
from puzzles.sudoku.geometry import Geometry
from puzzles.sudoku.search.cell_orders import ascending, bit_of, cell_of, digit_of, list_digits

NODES_PER_CELL = 3  # past that, starting again is quicker than backing up
CELL_BITS, FILLED = 10, 1 << 20


class Filling(NamedTuple):
    """Fills the first blank that has the fewest candidates. Its loops over all the cells become vector instructions."""

    values: np.ndarray  # for each cell, the digits in the order to try them
    peers: np.ndarray  # for each pair of cells, all the digits if they share a house, and otherwise none
    candidates: np.ndarray  # of each cell, at each depth
    ranks: np.ndarray  # each cell's number, plus FILLED if it is
    digits: np.ndarray

    def max_depth(self) -> int:
        return len(self.ranks)

    def max_moves(self) -> int:
        return self.values.shape[1]

    def moves(self, depth: int, out: np.ndarray) -> int:
        if depth == self.max_depth():
            return FULL
        candidates, best = self.candidates[depth], np.int32(FILLED)
        for cell in range(len(candidates)):
            best = min(best, np.int32(count_bits(candidates[cell]) << CELL_BITS | self.ranks[cell]))
        chosen = unsigned(int(best) & (1 << CELL_BITS) - 1)
        return list_digits(chosen, candidates[chosen], self.values, out)

    def check(self, depth: int, move: int) -> bool:
        return True

    def place(self, depth: int, move: int) -> None:
        before, after, peers = self.candidates[depth], self.candidates[depth + 1], self.peers[cell_of(move)]
        digit = bit_of(digit_of(move))
        for cell in range(len(before)):
            after[cell] = before[cell] & ~(peers[cell] & digit)
        self.ranks[cell_of(move)] |= FILLED
        self.digits[cell_of(move)] = digit_of(move)

    def undo(self, depth: int, move: int) -> None:
        self.ranks[cell_of(move)] &= ~FILLED


def fill_each(problem: Any, stack: driver.Stack, rng: np.ndarray, grids: np.ndarray) -> None:
    for grid in grids:
        reason = driver.OUT_OF_NODES
        while reason != driver.AT_SOLUTION:
            for cell in range(len(grid)):
                problem.ranks[cell] = cell
                shuffle(rng, problem.values[cell])
            reason = driver.drive(problem, driver.rewound(stack), NODES_PER_CELL * len(grid), 1)
        for cell in range(len(grid)):
            grid[cell] = problem.digits[cell]


class SolutionGrids:
    """An endless series of grids. It is the same series however many are taken at a time."""

    def __init__(self, geometry: Geometry, rng: np.ndarray) -> None:
        size = self._size = geometry.size
        cells, every, houses = size**2, (1 << size) - 1, geometry.tables.houses
        peers = np.zeros((cells, cells), np.uint32)
        peers[houses[:, :, None], houses[:, None, :]] = every
        candidates = np.full((cells + 1, cells), every, np.uint32)
        empty = ascending(geometry), peers, candidates, *np.zeros((2, cells), np.int32)
        fixed = with_defaults(Filling)._make(empty), driver.new_stack(size**2, size), rng
        self._runner = Runner(fill_each, *fixed, like=(np.zeros((0, size**2), np.uint8),))

    def take(self, count: int) -> np.ndarray:
        grids = np.zeros((count, self._size**2), np.uint8)
        self._runner.ready()(grids)
        return grids
