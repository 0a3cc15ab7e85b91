"""A killer's cages. They are connected, they cover the grid, and none has a digit twice."""

import copy
import itertools
import math
import random
from collections.abc import Iterable, Iterator, Sequence

from puzzles.sudoku.generator.variants.canvas import Canvas
from puzzles.sudoku.generator.variants.judges import Open
from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.levels import LEVELS
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.variants.constraints import set_of, sets_with_sum, union

Cage = frozenset[int]

# For each level from easy up, a cage grows toward one of these sizes. It may also take in a cell that is left alone.
SIZES = (
    (2, 2, 2, 2, 2, 3, 3, 3, 4),
    (2, 2, 2, 2, 3, 3, 3, 4, 4),
    (2, 2, 3, 3, 3, 4, 4, 5),
    (2, 2, 3, 3, 4, 4, 5),
    (2, 3, 3, 4, 4, 5),
)
LARGEST = 6
OWN_BOX = 0.5  # How much a cage prefers to grow within its box, which makes for innies and outies.
FIRST_CUTS = 20  # of the whole grid, until one leaves no cell alone
RECUTS = 12  # of a few cages, from which the best is kept


class Cages:
    """One way to cut up a solution. Whatever is done to a cage is done to its images."""

    def __init__(self, full: Puzzle, level: str, canvas: Canvas, rng: random.Random) -> None:
        """`full` has the solution as its givens. If it has clues, the cages are larger, to leave those some work."""
        self._geometry, self._digits, self._canvas, self._rng = full.geometry, full.givens, canvas, rng
        self._largest = min(LARGEST, full.size - 1)
        sizes = SIZES[min(list(LEVELS).index(level) + 2 * bool(full.variant), len(SIZES) - 1)]
        self._sizes = [min(size, self._largest) for size in sizes]
        self._swaps = list(_swaps(full))
        for _ in range(FIRST_CUTS):
            self._cage_of = [Cage([cell]) for cell in canvas.cells]
            self._cut(canvas.cells)
            if not self.has_lone_cell():
                break

    def clues(self) -> list[Clue]:
        return [Clue("cage", tuple(sorted(cage)), (self._total(cage),)) for cage in dict.fromkeys(self._cage_of)]

    def has_lone_cell(self) -> bool:
        """A cage of one cell is a given in disguise."""
        return any(len(cage) == 1 for cage in self._cage_of)

    def swappable(self) -> Open:
        """Cells in which two digits could change places and keep every sum. This is far quicker than grading."""
        found: Open = {}
        for digits, cells in self._swaps:
            if all(len(self._cage_of[cell] & cells) == 2 for cell in cells):
                found |= dict.fromkeys(cells, digits)
        return found

    def easier(self, open_cells: Open) -> "Cages":
        """A copy with a few new cages, which tell as much as can be found about the open cells."""
        candidates = [open_cells.get(cell, 0) | set_of([digit]) for cell, digit in enumerate(self._digits)]
        return max(self._recuts(list(open_cells)), key=lambda other: other._news(self, candidates), default=self)

    def harder(self) -> "Cages":
        """A copy with a few new cages, which tell less than those that they replace."""
        anything = [(1 << self._geometry.size) - 1] * len(self._digits)
        copies = self._recuts(self._canvas.cells)
        return max(copies, key=lambda other: self._news(other, anything) - other._news(self, anything), default=self)

    def _recuts(self, cells: Sequence[int]) -> Iterator["Cages"]:
        """Copies in each of which the cages at and beside one of these cells are cut anew."""
        for cell in self._rng.choices(cells, k=RECUTS):
            near = self._rng.sample(self._canvas.beside[cell], self._rng.randint(1, 2))
            other = self._with_new_cages(sorted({each for at in (cell, *near) for each in self._cage_of[at]}))
            if other._cage_of != self._cage_of and not other.has_lone_cell():
                yield other

    def _with_new_cages(self, cells: list[int]) -> "Cages":
        other = copy.copy(self)
        other._cage_of = self._cage_of.copy()
        for image in self._canvas.images(cells):
            for cell in image:
                other._cage_of[cell] = Cage([cell])
        other._cut(cells)
        return other

    def _news(self, other: "Cages", candidates: list[int]) -> float:
        """How much is told by those of its cages that the other lacks."""
        new = dict.fromkeys(own for own, its in zip(self._cage_of, other._cage_of, strict=True) if own != its)
        return sum(self._information(cage, [candidates[cell] for cell in cage]) for cage in new)

    def _information(self, cage: Cage, candidates: list[int]) -> float:
        """About how many bits a cage's sum tells, when its cells have these candidates."""
        anywhere, placed = union(candidates), union(digits for digits in candidates if digits.bit_count() == 1)
        sets = sets_with_sum(len(cage), self._total(cage), self._geometry.size)
        allowed = union(
            each for each in sets if not each & ~anywhere | placed & ~each and all(each & own for own in candidates)
        )
        before, after = (math.prod((own & mask).bit_count() for own in candidates) for mask in (anywhere, allowed))
        return math.log2(before / after)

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


def _swaps(full: Puzzle) -> Iterator[tuple[int, frozenset[int]]]:
    """Two digits as a set, and cells in which the houses would let them change places. None has a clue on it."""
    houses = [{full.givens[cell]: cell for cell in house} for house in full.geometry.houses.values()]
    with_clues = {cell for clue in full.variant for cell in clue.cells}
    for one, other in itertools.combinations(range(1, full.size + 1), 2):
        linked: dict[int, frozenset[int]] = {}
        for house in houses:
            pair = frozenset([house[one], house[other]])
            cells = linked.get(house[one], pair) | linked.get(house[other], pair)
            linked |= dict.fromkeys(cells, cells)
        yield from ((set_of([one, other]), cells) for cells in dict.fromkeys(linked.values()) if not cells & with_clues)
