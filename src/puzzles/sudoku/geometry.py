"""The shape of a Sudoku, as data: its cells, its houses, and the clues that a variant draws on them.

A puzzle is a picture of one square grid, or of several that overlap. Cells are numbered from 0, row by row across the
whole picture. A house is a set of cells that holds every digit once.
"""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from backtrack import InputError
from backtrack.wording import Listed

SIZES = range(4, 26)

Place: TypeAlias = tuple[int, int]  # a row and a column of the picture, from 0
Houses: TypeAlias = dict[str, tuple[int, ...]]  # the cells of each, by its name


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
    overlaps: np.ndarray  # for each crossing: each house, and its shared places as bits


class Walls(NamedTuple):
    """The sides of cells where a region ends. Every drawing of a grid has a heavy line there.

    Each is the row and column of a cell. For the grid's right and bottom edges, that cell is just outside the grid.
    """

    left: frozenset[Place]
    above: frozenset[Place]


class Corner(NamedTuple):
    """Where a grid starts in the picture. Only one of several has a name."""

    row: int
    col: int
    name: str = ""


ONE_GRID = (Corner(0, 0),)
FIVE_GRIDS = (
    Corner(0, 0, "the top left grid"),
    Corner(0, 12, "the top right grid"),
    Corner(6, 6, "the middle grid"),
    Corner(12, 0, "the bottom left grid"),
    Corner(12, 12, "the bottom right grid"),
)


class Grid(NamedTuple):
    """The houses of one square grid. Rows and columns have their numbers in the picture, as the names of cells do."""

    rows: Houses
    columns: Houses
    boxes: Houses  # or a jigsaw's regions
    diagonals: Houses  # even if the puzzle lets digits repeat on them


@dataclass(frozen=True)
class Geometry:
    size: int  # how many digits there are, and so how many cells a house has
    regions: tuple[int, ...]  # each cell's box or jigsaw region, numbered in order of first appearance
    region_word: str
    diagonal: bool
    corners: tuple[Corner, ...] = ONE_GRID

    @property
    def cells(self) -> range:
        return range(len(self.regions))

    @functools.cached_property
    def places(self) -> list[Place]:
        """Where each cell is."""
        return _places(self.size, self.corners)

    @functools.cached_property
    def cell_at(self) -> dict[Place, int]:
        return {place: cell for cell, place in enumerate(self.places)}

    @property
    def side(self) -> int:
        """How many rows the picture has, and how many columns."""
        return self.corners[-1].row + self.size

    @functools.cached_property
    def row_lengths(self) -> list[int]:
        """How many cells each row of the picture has."""
        return list(Counter(row for row, _ in self.places).values())

    @functools.cached_property
    def box(self) -> tuple[int, int] | None:
        """The height and the width of a box. A jigsaw has none."""
        width = self.regions[: self.size].count(0)
        return (self.size // width, width) if self.region_word == "box" else None

    @property
    def name(self) -> str:
        """Such as "9x9 grid"."""
        return "samurai" if self.corners == FIVE_GRIDS else f"{self.size}x{self.size} grid"

    @functools.cached_property
    def grids(self) -> list[Grid]:
        """A box that two grids share has its name from the first."""
        grids, size, box_names = [], self.size, dict[int, str]()
        for top, left, name in self.corners:
            rows = [tuple(self.cell_at[top + row, left + col] for col in range(size)) for row in range(size)]
            boxes: dict[int, list[int]] = {}
            for cell in itertools.chain(*rows):
                boxes.setdefault(self.regions[cell], []).append(cell)
            of = f" of {name}" if name else ""
            for number, region in enumerate(sorted(boxes), 1):
                box_names.setdefault(region, f"{self.region_word} {number}{of}")
            grid = Grid(
                rows={f"row {number}{of}": row for number, row in enumerate(rows, top + 1)},
                columns={f"column {number}{of}": col for number, col in enumerate(zip(*rows, strict=True), left + 1)},
                boxes={box_names[region]: tuple(boxes[region]) for region in sorted(boxes)},
                diagonals={
                    f"the falling diagonal{of}": tuple(row[at] for at, row in enumerate(rows)),
                    f"the rising diagonal{of}": tuple(row[-1 - at] for at, row in enumerate(rows)),
                },
            )
            grids.append(grid)
        return grids

    @property
    def rows(self) -> Houses:
        return _merged(grid.rows for grid in self.grids)

    @property
    def columns(self) -> Houses:
        return _merged(grid.columns for grid in self.grids)

    @property
    def boxes(self) -> Houses:
        return _merged(grid.boxes for grid in self.grids)

    @property
    def diagonals(self) -> Houses:
        return _merged(grid.diagonals for grid in self.grids)

    @property
    def houses_by_kind(self) -> list[Houses]:
        return [self.rows, self.columns, self.boxes, self.diagonals if self.diagonal else {}]

    @functools.cached_property
    def houses(self) -> Houses:
        return _merged(self.houses_by_kind)

    @functools.cached_property
    def crossings(self) -> list[tuple[int, int]]:
        """The numbers of each two houses of different kinds that share several cells, such as a row and a box."""
        houses = [(kind, set(cells)) for kind, each in enumerate(self.houses_by_kind) for cells in each.values()]
        return [
            (i, j)
            for (i, (kind, one)), (j, (other_kind, other)) in itertools.combinations(enumerate(houses), 2)
            if kind != other_kind and 1 < len(one & other) < self.size
        ]

    @functools.cached_property
    def houses_at(self) -> list[list[tuple[str, tuple[int, ...]]]]:
        """For each cell, the name and the cells of each of its houses."""
        return [[house for house in self.houses.items() if cell in house[1]] for cell in self.cells]

    @functools.cached_property
    def walls(self) -> Walls:
        region = dict(zip(self.places, self.regions, strict=True)).get
        places = list(itertools.product(range(self.side + 1), repeat=2))
        return Walls(
            left=frozenset((row, col) for row, col in places if region((row, col - 1)) != region((row, col))),
            above=frozenset((row, col) for row, col in places if region((row - 1, col)) != region((row, col))),
        )

    def apart(self, steps: Iterable[Place]) -> list[tuple[int, int]]:
        """Every two cells that are one of these steps apart. A step goes so many rows down and columns across."""
        return [
            (cell, self.cell_at[row + down, col + across])
            for down, across in steps
            for cell, (row, col) in enumerate(self.places)
            if (row + down, col + across) in self.cell_at
        ]

    def ray(self, start: Place, step: Place) -> tuple[int, ...]:
        """The cells from a place to the next edge, in steps of so many rows and columns."""
        places = ((start[0] + n * step[0], start[1] + n * step[1]) for n in range(self.side))
        return tuple(self.cell_at[place] for place in itertools.takewhile(self.cell_at.__contains__, places))

    @functools.cached_property
    def tables(self) -> Tables:
        houses = list(self.houses.values())
        houses_of: list[list[int]] = [[] for _ in self.regions]
        for number, house in enumerate(houses):
            for cell in house:
                houses_of[cell].append(number)
        overlaps = []
        for i, j in self.crossings:
            shared = set(houses[i]) & set(houses[j])
            one_places, other_places = (sum(1 << houses[h].index(cell) for cell in shared) for h in (i, j))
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
        return Geometry, (self.size, self.regions, self.region_word, self.diagonal, self.corners)

    def features(self) -> list[str]:
        """How it differs from the usual grid of its size."""
        has = {
            "samurai": self.corners == FIVE_GRIDS,
            "jigsaw": self.box is None,
            "other boxes": self.box not in (None, default_box(self.size)),
            "diagonal": self.diagonal,
        }
        return [name for name in has if has[name]]

    def with_boxes(self) -> "Geometry":
        """The same, with its regions called boxes if that is what they are."""
        size = self.size
        shapes = (boxed(size, (rows, size // rows), self.diagonal) for rows in range(1, size + 1) if size % rows == 0)
        return next((shape for shape in shapes if shape.regions == self.regions), self)

    def cell_name(self, cell: int) -> str:
        return place_name(self.places[cell])


def _places(size: int, corners: Iterable[Corner]) -> list[Place]:
    return sorted({(top + row, left + col) for top, left, _ in corners for row in range(size) for col in range(size)})


def _merged(houses: Iterable[Houses]) -> Houses:
    return {name: cells for each in houses for name, cells in each.items()}


def place_name(place: Place) -> str:
    return f"r{place[0] + 1}c{place[1] + 1}"


def cell_name(cell: int, size: int) -> str:
    """For a reader of a square of cells, which has no geometry yet."""
    return place_name(divmod(cell, size))


def houses_name(names: Sequence[str]) -> str:
    """Of houses of one kind, as in "boxes 1, 2 and 4" or "rows 7 and 9 of the middle grid"."""
    words = [name.split() for name in names]
    kind, _, *of_grid = words[0]
    if len(names) == 1 or any(each[2:] != of_grid for each in words):
        return format(Listed(names))
    return " ".join(["boxes" if kind == "box" else f"{kind}s", format(Listed(each[1] for each in words)), *of_grid])


@functools.cache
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


def _samurai() -> Geometry:
    boxes = [(row // 3, col // 3) for row, col in _places(9, FIVE_GRIDS)]
    numbers = {box: number for number, box in enumerate(dict.fromkeys(boxes))}
    return Geometry(9, tuple(numbers[box] for box in boxes), "box", False, FIVE_GRIDS)


CLASSIC = boxed(9)
SAMURAI = _samurai()
