"""Innies and outies. If cages cover some houses except for a few cells, inside or outside, those have a known sum."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from puzzles.sudoku.geometry import Clue, Geometry
from puzzles.sudoku.techniques.deduction import members
from puzzles.sudoku.variants import implied
from puzzles.sudoku.variants.constraints import Constraint, Sum

MOST_CELLS = 12  # A longer equation has too many blank cells to be of use until the puzzle is nearly solved.


class Area(NamedTuple):
    """Houses that do not overlap."""

    name: str
    cells: int
    total: int
    houses: int


class ClueSum(NamedTuple):
    """A clue which says that the cells of `plus`, less those of `minus`, make `total`."""

    plus: int
    minus: int
    total: int
    clue: Clue


class Equation(NamedTuple):
    """The sum of an area, less the sums of some clues. `plus` is the innies, and `minus` the outies."""

    plus: int
    minus: int
    total: int
    area: Area
    clues: tuple[ClueSum, ...]

    def less(self, each: ClueSum) -> "Equation":
        """This equation less a clue's sum. It is left as it is if the result would count a cell twice."""
        plus, minus = self.plus, self.minus
        if each.plus & minus or each.minus & plus:
            return self
        plus, minus = plus & ~each.plus | each.minus & ~minus, minus & ~each.minus | each.plus & ~plus
        return Equation(plus, minus, self.total - each.total, self.area, (*self.clues, each))

    def as_sum(self) -> Sum:
        """With the outies on the left, if there are no innies."""
        sign = 1 if self.plus else -1
        terms = [*((cell, sign) for cell in members(self.plus)), *((cell, -sign) for cell in members(self.minus))]
        return Sum.of(terms, sign * self.total)


def clue_sums(clue: Clue, constraints: Iterable[Constraint]) -> Iterator[ClueSum]:
    """One that has two sides, such as an arrow, comes both ways round."""
    for each in filter(None, map(implied.as_sum, constraints)):
        if each.cells and set(each.weights) <= {1, -1}:
            plus, minus = (sum([1 << cell for cell, weight in each.terms() if weight == sign]) for sign in (1, -1))
            yield ClueSum(plus, minus, each.total, clue)
            if minus:
                yield ClueSum(minus, plus, -each.total, clue)


def equations(sums: Sequence[ClueSum], geometry: Geometry, most_houses: int) -> list[Equation]:
    """Those of the smallest areas come first."""
    found: dict[tuple[int, int], Equation] = {}
    for area in _areas(geometry) if sums else ():
        for each in _equations_of(area, sums) if area.houses <= most_houses else ():
            if each.clues and 0 < (each.plus | each.minus).bit_count() <= MOST_CELLS:
                found.setdefault((max(each.plus, each.minus), min(each.plus, each.minus)), each)
    for own in sums:  # A clue says its own sum better.
        found.pop((own.plus, own.minus), None)
    return list(found.values())


def _equations_of(area: Area, sums: Sequence[ClueSum]) -> tuple[Equation, Equation, Equation]:
    """Its innies, its outies, and the shortest mix of the two."""
    left, inside, crossing = area.cells, [], []
    for each in [each for each in sums if each.plus & area.cells]:
        if each.minus or each.plus & ~left:
            crossing.append(each)
        else:
            left ^= each.plus
            inside.append(each)
    innies = outies = mixed = Equation(left, 0, area.total - sum([each.total for each in inside]), area, (*inside,))
    for each in crossing:
        if not each.minus and each.plus & outies.plus:
            outies = outies.less(each)
        cancelled = each.plus & mixed.plus | each.minus & mixed.minus
        if 2 * cancelled.bit_count() > (each.plus | each.minus).bit_count():
            mixed = mixed.less(each)
    return innies, outies, mixed


@functools.lru_cache(maxsize=16)
def _areas(geometry: Geometry) -> list[Area]:
    return [
        Area(name, sum(1 << cell for cell in cells), total, len(cells) // geometry.size)
        for name, cells, total in implied.areas(geometry)
    ]
