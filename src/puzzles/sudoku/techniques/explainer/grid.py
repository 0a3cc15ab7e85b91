"""A partly solved grid.

Houses are numbered in the order in which the Explainer scans them: boxes, columns, rows, and then any diagonals.
A place is the position of a cell within a house.
"""

import functools
from typing import NamedTuple

import numpy as np

from backtrack import lowest_bit
from backtrack.jit import copy_array, unsigned, window
from puzzles.sudoku.geometry import Geometry

BOX, COLUMN, ROW, DIAGONAL = range(4)  # the kinds of house
# The searches that need to look only at the houses that have changed. A finder's setting is added to each.
INTERSECTIONS, NAKED_SETS, HIDDEN_SETS, DIRECT_SETS = range(0, 20, 5)


class Grid(NamedTuple):
    size: int
    boxes: int  # how many there are
    houses: np.ndarray
    kinds: np.ndarray  # of the houses
    houses_of: np.ndarray
    place_bits: np.ndarray  # each cell's place in each of its houses, as a bit
    crossings: np.ndarray  # for two houses that overlap: the first, its shared places, the second, its shared places
    digits: np.ndarray  # from 1; 0 is a blank
    candidates: np.ndarray  # a filled cell has none
    places: np.ndarray  # [house, digit]: the places that have the digit as a candidate
    blanks: np.ndarray  # the empty places of each house
    searched: np.ndarray  # for each house, the set of searches that have found nothing since it last changed
    options: np.ndarray  # scratch space, with a bit set for each member of a house

    def cell_at(self, house: int, places: int) -> int:
        """The cell in the first of these places."""
        return unsigned(self.houses[unsigned(house), lowest_bit(places)])

    def load(self, givens: np.ndarray, marks: np.ndarray) -> None:
        for cell in range(len(givens)):
            self.digits[cell], self.candidates[cell] = givens[cell], 0 if givens[cell] else marks[cell]
        for house in range(len(self.houses)):
            taken, blanks = 0, 0
            for place in range(self.size):
                digit = self.digits[unsigned(self.houses[house, place])]
                taken, blanks = taken | 1 << digit >> 1, blanks | (digit == 0) << place
            self.blanks[house] = blanks
            for cell in self.houses[house]:
                self.candidates[unsigned(cell)] &= ~taken
        self.searched.fill(0)
        self.index_places()

    def index_places(self) -> None:
        self.places.fill(0)
        for cell in range(len(self.candidates)):
            digits = self.candidates[cell]
            while digits:
                for nth in range(self.place_bits.shape[1]):
                    self.places[unsigned(self.houses_of[cell, nth]), lowest_bit(digits)] |= self.place_bits[cell, nth]
                digits &= digits - 1

    def remove(self, cell: int, digits: int) -> None:
        cell = unsigned(cell)
        digits &= self.candidates[cell]
        self.candidates[cell] ^= digits
        while digits:
            for nth in range(self.place_bits.shape[1]):
                house = unsigned(self.houses_of[cell, nth])
                self.places[house, lowest_bit(digits)] &= ~self.place_bits[cell, nth]
                self.searched[house] = 0
            digits &= digits - 1

    def fill(self, cell: int, digit: int) -> None:
        """Write a digit in, and take it from the cell's peers."""
        cell, digit = unsigned(cell), unsigned(digit)
        self.digits[cell] = digit + 1
        self.remove(cell, -1)
        for nth in range(self.place_bits.shape[1]):
            house = unsigned(self.houses_of[cell, nth])
            self.blanks[house] &= ~self.place_bits[cell, nth]
            while self.places[house, digit]:
                self.remove(self.cell_at(house, self.places[house, digit]), 1 << digit)

    def is_searched(self, house: int, search: int) -> bool:
        return self.searched[unsigned(house)] >> search & 1 != 0

    def mark_searched(self, search: int) -> None:
        for house in range(len(self.searched)):
            self.searched[house] |= 1 << search

    def save(self, saved: np.ndarray) -> None:
        """Write all that can change in a vector of `saved_size`."""
        at = 0
        for part in (self.digits, self.candidates, self.blanks, self.searched):
            copy_array(part, window(saved, at, len(part)))
            at += len(part)
        copy_array(self.places, window(saved, at, self.places.size))

    def restore(self, saved: np.ndarray) -> None:
        at = 0
        for part in (self.digits, self.candidates, self.blanks, self.searched):
            copy_array(window(saved, at, len(part)), part)
            at += len(part)
        copy_array(window(saved, at, self.places.size), self.places)

    def is_full(self) -> bool:
        blanks = 0
        for box in range(self.boxes):
            blanks |= self.blanks[box]
        return blanks == 0

    def cell_options(self, house: int) -> np.ndarray:
        """The candidates of each place in a house."""
        for place in range(self.size):
            self.options[place] = self.candidates[unsigned(self.houses[unsigned(house), place])]
        return self.options


def saved_size(grid: Grid) -> int:
    return sum(part.size for part in (grid.digits, grid.candidates, grid.blanks, grid.searched, grid.places))


def kinds_of(geometry: Geometry) -> np.ndarray:
    """The kind of each house, in the geometry's own order."""
    return np.repeat(np.array([ROW, COLUMN, BOX, DIAGONAL], np.int32), list(map(len, geometry.houses_by_kind)))


def scan_order(geometry: Geometry) -> list[int]:
    """For each house in scan order, its number in the geometry."""
    return kinds_of(geometry).argsort(kind="stable").tolist()


@functools.lru_cache(maxsize=16)
def house_names(geometry: Geometry) -> list[str]:
    names = list(geometry.houses)
    return [names[house] for house in scan_order(geometry)]


def new_grid(geometry: Geometry) -> Grid:
    tables, size = geometry.tables, geometry.size
    order = scan_order(geometry)
    renumbered, kinds = np.argsort(order), kinds_of(geometry)[order]
    overlaps = tables.overlaps.copy()
    overlaps[:, ::2] = renumbered[overlaps[:, ::2]]
    crossings = np.vstack([overlaps, np.roll(overlaps, 2, axis=1)])
    one, other = crossings[:, 0], crossings[:, 2]
    return Grid(
        size=size,
        boxes=len(geometry.boxes),
        houses=tables.houses[order].astype(np.int32),
        kinds=kinds,
        houses_of=renumbered[tables.houses_of].astype(np.int32),
        place_bits=tables.place_bits,
        crossings=crossings[np.lexsort([other, one, kinds[other], kinds[one]])],
        digits=np.zeros(len(geometry.cells), np.int32),
        candidates=np.zeros(len(geometry.cells), np.int32),
        places=np.zeros((len(order), size), np.int32),
        blanks=np.zeros(len(order), np.int32),
        searched=np.zeros(len(order), np.int32),
        options=np.zeros(size, np.int32),
    )
