"""Among the likely readings of a grid, the likeliest that is a proper puzzle."""

import dataclasses
import heapq
from collections.abc import Callable

import numpy as np

from puzzles.sudoku.puzzle import Puzzle

MOST_COST = 6.5  # the log of how many times less likely than the first a reading may be, for each changed cell
MOST_CHANGES, MOST_READINGS, MOST_SEARCHES = 4, 2000, 40

Solutions = Callable[[Puzzle], int]  # 0, 1, or 2 for more or for not known


def proper_reading(first: Puzzle, chances: np.ndarray, solutions: Solutions) -> Puzzle | None:
    """`first` has the likeliest value of each cell."""
    costs = np.log(chances.max(axis=1, keepdims=True) / chances.clip(1e-12))
    changes = [(int(cell), int(digit)) for cell, digit in np.argwhere(costs < MOST_COST) if digit != first.givens[cell]]
    queue, queued, searches = [(0.0, 0, first.givens)], {first.givens}, 0
    while queue and searches < MOST_SEARCHES:
        cost, changed, givens = heapq.heappop(queue)
        puzzle = dataclasses.replace(first, givens=givens)
        if not (suspects := puzzle.clashing_cells()):
            searches += 1
            if (count := solutions(puzzle)) == 1:
                return puzzle
            suspects = {cell for cell in range(81) if count or givens[cell]}  # No further given mends a contradiction.
        for cell, digit in changes if changed < MOST_CHANGES and len(queued) < MOST_READINGS else ():
            following = (*givens[:cell], digit, *givens[cell + 1 :])
            if cell in suspects and givens[cell] == first.givens[cell] and following not in queued:
                queued.add(following)
                heapq.heappush(queue, (cost + costs[cell, digit], changed + 1, following))
    return None


def is_needed(proper: Puzzle, cell: int, solutions: Solutions) -> bool:
    """Whether the puzzle has several solutions without this given. A player's digit is never needed."""
    return solutions(dataclasses.replace(proper, givens=(*proper.givens[:cell], 0, *proper.givens[cell + 1 :]))) > 1
