"""The shape of a Sudoku, as data: its houses, and the clues that a variant draws on them.

Cells are numbered from 0, row by row. A house is a set of cells that holds every digit once.
"""

import functools
import itertools
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from backtrack import InputError

SIZES = range(4, 26)


class Clue(NamedTuple):
    """One cage, line or dot of a variant puzzle, or a rule for its whole grid."""

    rule: str
    """A name in the table of `variants.rules`."""
    cells: tuple[int, ...] = ()
    values: tuple[int, ...] = ()
    """Its number, if it has one; or the digits of a quadruple."""
    others: tuple[int, ...] = ()
    """The circle of an arrow, or the copy of a clone."""

    @property
    def value(self) -> int:
        return self.values[0] if self.values else 0


class Tables(NamedTuple):
    """A geometry for compiled code. A cell's place in a house is its position among the house's cells."""

    houses: np.ndarray  # the cells of each house
    houses_of: np.ndarray  # the houses of each cell, with the last repeated to fill the row
    house_counts: np.ndarray  # how many of those are distinct
    place_bits: np.ndarray  # the cell's place in each of them, as a bit
    overlaps: np.ndarray  # for two houses that share several cells: each house, and its shared places as bits


class Walls(NamedTuple):
    """The sides of cells where a region ends. Every drawing of a grid has a heavy line there.

    Each is the row and column of a cell. For the grid's right and bottom edges, that cell is just outside the grid.
    """

    left: frozenset[tuple[int, int]]
    above: frozenset[tuple[int, int]]


@dataclass(frozen=True)
class Geometry:
    size: int
    regions: tuple[int, ...]  # each cell's box or jigsaw region, numbered in order of first appearance
    region_word: str
    diagonal: bool

    @functools.cached_property
    def houses(self) -> dict[str, tuple[int, ...]]:
        """The cells of each house, by its name."""
        size, cells = self.size, range(self.size**2)
        houses = {f"row {i + 1}": tuple(cells[i * size : (i + 1) * size]) for i in range(size)}
        houses |= {f"column {i + 1}": tuple(cells[i::size]) for i in range(size)}
        for i in range(size):
            houses[f"{self.region_word} {i + 1}"] = tuple(cell for cell in cells if self.regions[cell] == i)
        return houses | self.diagonals if self.diagonal else houses

    @property
    def diagonals(self) -> dict[str, tuple[int, ...]]:
        size, cells = self.size, tuple(range(self.size**2))
        return {"the falling diagonal": cells[:: size + 1], "the rising diagonal": cells[size - 1 : -1 : size - 1]}

    @functools.cached_property
    def houses_at(self) -> list[list[tuple[str, tuple[int, ...]]]]:
        """For each cell, the name and the cells of each of its houses."""
        return [[house for house in self.houses.items() if cell in house[1]] for cell in range(self.size**2)]

    @functools.cached_property
    def walls(self) -> Walls:
        region = {divmod(cell, self.size): number for cell, number in enumerate(self.regions)}.get
        places = list(itertools.product(range(self.size + 1), repeat=2))
        return Walls(
            left=frozenset((row, col) for row, col in places if region((row, col - 1)) != region((row, col))),
            above=frozenset((row, col) for row, col in places if region((row - 1, col)) != region((row, col))),
        )

    @functools.cached_property
    def tables(self) -> Tables:
        houses = list(self.houses.values())
        houses_of: list[list[int]] = [[] for _ in self.regions]
        for number, house in enumerate(houses):
            for cell in house:
                houses_of[cell].append(number)
        overlaps = []
        for (i, one), (j, other) in itertools.combinations(enumerate(houses), 2):
            if 1 < len(shared := set(one) & set(other)) < self.size:
                one_places, other_places = (sum(1 << house.index(c) for c in shared) for house in (one, other))
                overlaps.append((i, one_places, j, other_places))
        counts = list(map(len, houses_of))
        filled = [mine + mine[-1:] * (max(counts) - len(mine)) for mine in houses_of]
        return Tables(
            houses=np.array(houses, np.uint16),
            houses_of=np.array(filled, np.uint16),
            house_counts=np.array(counts, np.int32),
            place_bits=np.array(
                [[1 << houses[h].index(cell) for h in mine] for cell, mine in enumerate(filled)], np.int32
            ),
            overlaps=np.array(overlaps, np.int32).reshape(-1, 4),
        )

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle leaves out the tables."""
        return Geometry, (self.size, self.regions, self.region_word, self.diagonal)

    def features(self) -> list[str]:
        """How it differs from the usual grid of its size."""
        jigsaw = self.region_word != "box"
        other_boxes = (
            not jigsaw and self.regions.count(0) // self.regions[: self.size].count(0) != default_box(self.size)[0]
        )
        return [
            name for name, has in (("jigsaw", jigsaw), ("other boxes", other_boxes), ("diagonal", self.diagonal)) if has
        ]

    def with_boxes(self) -> "Geometry":
        """The same, with its regions called boxes if that is what they are."""
        size = self.size
        shapes = (boxed(size, (rows, size // rows), self.diagonal) for rows in range(1, size + 1) if size % rows == 0)
        return next((shape for shape in shapes if shape.regions == self.regions), self)

    def cell_name(self, cell: int) -> str:
        return cell_name(cell, self.size)


def cell_name(cell: int, size: int) -> str:
    return f"r{cell // size + 1}c{cell % size + 1}"


def default_box(size: int) -> tuple[int, int]:
    """Height and width: as square as the size allows, and wider than high."""
    height = max(h for h in range(1, math.isqrt(size) + 1) if size % h == 0)
    return height, size // height


@functools.cache
def boxed(size: int, box: tuple[int, int] | None = None, diagonal: bool = False) -> Geometry:
    height, width = box or default_box(size)
    if height * width != size:
        raise InputError(f"the grid is {size}x{size}, but --box {height}x{width} is for {height * width} digits")
    if height == 1 and not box:
        raise InputError(f"a {size}x{size} grid has no boxes; use --jigsaw, or --box 1x{size} for a Latin square")
    regions = tuple(row // height * height + col // width for row in range(size) for col in range(size))
    return Geometry(size, regions, "box", diagonal)


def jigsaw(size: int, labels: list[str], diagonal: bool = False) -> Geometry:
    """The geometry of a region map, which has any label for each region."""
    if len(labels) != size**2:
        raise InputError(f"the region map has {len(labels)} cells, and its puzzle has {size**2}")
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    for label in numbers:
        if labels.count(label) != size:
            raise InputError(f"region {label!r} of the map has {labels.count(label)} cells, not {size}")
    return Geometry(size, tuple(numbers[label] for label in labels), "region", diagonal)


CLASSIC = boxed(9)
