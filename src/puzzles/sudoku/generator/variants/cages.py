"""A killer's cages. They are connected, they cover the grid, and none has a digit twice."""

import copy
import math
import random
from collections.abc import Iterable

from puzzles.sudoku.generator.variants.canvas import Canvas
from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.levels import LEVELS
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.variants.constraints import sets_with_sum

Cage = frozenset[int]

# For each level from easy up, a cage grows toward one of these sizes. It may also take in a cell that is left alone.
SIZES = (
    (2, 2, 2, 2, 2, 3, 3, 3, 4),
    (2, 2, 2, 2, 3, 3, 3, 4, 4),
    (2, 2, 2, 3, 3, 3, 4, 4, 5),
    (2, 2, 3, 3, 3, 4, 4, 5),
    (2, 3, 3, 4, 4, 5),
)
LARGEST = 6
OWN_BOX = 0.5  # How much a cage prefers to grow within its box, which makes for innies and outies.
RECUTS = 6  # of a few cages, from which one is kept


class Cages:
    """One way to cut up a solution. Whatever is done to a cage is done to its images."""

    def __init__(self, full: Puzzle, level: str, canvas: Canvas, rng: random.Random) -> None:
        """`full` has the solution as its givens. If it has clues, the cages are larger, to leave those some work."""
        self._geometry, self._digits, self._canvas, self._rng = full.geometry, full.givens, canvas, rng
        self._largest = min(LARGEST, full.size - 1)
        sizes = SIZES[min(list(LEVELS).index(level) + 2 * bool(full.variant), len(SIZES) - 1)]
        self._sizes = [min(size, self._largest) for size in sizes]
        self._cage_of = [Cage([cell]) for cell in canvas.cells]
        self._cut(canvas.cells)

    def clues(self) -> list[Clue]:
        return [Clue("cage", tuple(sorted(cage)), (self._total(cage),)) for cage in dict.fromkeys(self._cage_of)]

    def lone_cells(self) -> list[int]:
        """A cage of one cell is a given in disguise. A symmetry may leave no other way for a cell that it holds still."""
        lone = (cell for cell, cage in enumerate(self._cage_of) if len(cage) == 1)
        maps = self._canvas.maps
        return [cell for cell in lone if not maps[1:] or maps[1][cell] != cell]

    def recut(self, cell: int, easier: bool) -> "Cages":
        """A copy in which the cages at and beside a cell are cut anew, so that their sums tell more, or less."""
        near = sorted({each for beside in (cell, *self._canvas.beside[cell]) for each in self._cage_of[beside]})
        copies = [self._with_new_cages(near) for _ in range(RECUTS)]
        changed = [each for each in copies if each._cage_of != self._cage_of] or copies
        sign = 1 if easier else -1
        return min(changed, key=lambda each: (len(each.lone_cells()), sign * each._vagueness(near)))

    def _with_new_cages(self, cells: list[int]) -> "Cages":
        other = copy.copy(self)
        other._cage_of = self._cage_of.copy()
        for image in self._canvas.images(cells):
            for cell in image:
                other._cage_of[cell] = Cage([cell])
        other._cut(cells)
        return other

    def _vagueness(self, cells: list[int]) -> float:
        """The logarithm of the number of ways to fill the cages at these cells and their images, each by itself."""
        cages = {self._cage_of[cell] for image in self._canvas.images(cells) for cell in image}
        return math.log(math.prod(map(self._ways, cages)))

    def _ways(self, cage: Cage) -> int:
        return math.factorial(len(cage)) * len([*sets_with_sum(len(cage), self._total(cage), self._geometry.size)])

    def _total(self, cage: Cage) -> int:
        return sum([self._digits[cell] for cell in cage])

    def _cut(self, cells: Iterable[int]) -> None:
        """Put each of these cells in a cage, if it can be done. The one with the fewest free neighbours goes first."""
        cage_of, beside, free = self._cage_of, self._canvas.beside, list(cells)
        self._rng.shuffle(free)
        while free:
            cell = min(free, key=lambda cell: sum([len(cage_of[near]) == 1 for near in beside[cell]]))
            self._grow(cell, self._rng.choice(self._sizes))
            if len(cage_of[cell]) == 1:
                self._join_one_of(cell, sorted(beside[cell], key=lambda near: len(cage_of[near])))
            free = [each for each in free if len(cage_of[each]) == 1 and each != cell]

    def _grow(self, cell: int, size: int) -> None:
        cage_of, beside, regions = self._cage_of, self._canvas.beside, self._geometry.regions
        while len(cage_of[cell]) < size:
            around = [near for each in sorted(cage_of[cell]) for near in beside[each] if len(cage_of[near]) == 1]
            around.sort(key=lambda near: self._rng.random() - OWN_BOX * (regions[near] == regions[cell]))
            if not self._join_one_of(cell, around):
                return

    def _join_one_of(self, cell: int, others: Iterable[int]) -> bool:
        """Merge the cell's cage with the first of theirs that it can. A cage that meets its image takes that in too."""
        for other in others:
            cage = self._cage_of[cell] | self._cage_of[other]
            while overlap := [
                each for each in self._canvas.images(cage) if 0 < len(cage.intersection(each)) < len(cage)
            ]:
                cage = cage.union(*overlap)
            images = list(map(Cage, self._canvas.images(cage)))
            if len(cage) <= self._largest and all(
                len({self._digits[at] for at in each}) == len(cage) for each in images
            ):
                for image in images:
                    for each in image:
                        self._cage_of[each] = image
                return True
        return False
