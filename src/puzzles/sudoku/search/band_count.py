"""Counting the solutions of a classic Sudoku whose stacks are settled, with no search.

Once it is known which three digits each column has in each box, the columns and the boxes are right however those
digits are ordered. Only the rows are left, and a row lies within one band. So the bands are independent, and the
number of solutions is the product of their counts. The same holds with rows and columns exchanged.

A filling gives a digit to each cell of a column of the band, or of a box. It is written as the digits that each of
the three rows gets, ROW_BITS apart.
"""

import itertools
from typing import NamedTuple

import numpy as np

from backtrack import count_bits, lowest_bit
from backtrack.engine.lockstep.problem import spot
from backtrack.jit import lookup_table, unsigned, window
from backtrack.jit.vector import (
    MOST_LANES,
    Vector,
    equal_lanes,
    if_equal,
    lane_count,
    load,
    minimum,
    opaque,
    splat,
    store,
)

ALL = 0x1FF
ROW_BITS = 16
ORDER_SHIFT = 9  # A column is written as its three digits, and above them the set of their orders that fit its cells.
COUNT = 9  # An entry of `BandCounter.known` has a band's nine columns, and then its count.
SLOT_BITS = 15
HASH_FACTORS = lookup_table(np.array([pow(0x9E3779B1, column + 1, 1 << 32) for column in range(9)], np.uint32))


def fillings_table() -> np.ndarray:
    """For each set of three digits, the filling that each of their six orders makes."""
    table = np.zeros((ALL + 1, 6), np.int64)
    orders = np.array(list(itertools.combinations(1 << np.arange(9), 3)))[:, list(itertools.permutations(range(3)))]
    table[orders[:, 0].sum(axis=1)] = orders @ (1 << ROW_BITS * np.arange(3))
    return table


FILLINGS = lookup_table(fillings_table())


class BandCounter(NamedTuple):
    cells: np.ndarray  # [row of a band, column]: the candidates of the three bands, side by side
    columns: np.ndarray  # the 27 columns of those bands
    boxes: np.ndarray  # [0 or 1, row, filling]: those of two boxes of a band
    known: np.ndarray  # a hash table of bands that were counted before

    def best_step(self, lane: np.ndarray) -> int:
        """The `step` for which the products will be greatest. One band with few givens makes most of a product."""
        will_count = len(self.known) > 1
        return 9 if will_count and looseness(lane, 1, 9) > looseness(lane, 9, 1) else 1

    def product(self, state: np.ndarray, step: int) -> int:
        """The solutions of a grid whose rows have their cells `step` apart: 1, or 9 to exchange rows and columns."""
        gap = 9 // step
        for band in range(opaque(3)):
            for column in range(9):
                for row in range(3):
                    cell = (3 * band + row) * gap + column * step
                    self.cells[row, unsigned(9 * band + column)] = state[unsigned(cell)]
        for at in range(0, 27, lane_count()):
            rows = lanes_of(self.cells[0], at), lanes_of(self.cells[1], at), lanes_of(self.cells[2], at)
            store(window(self.columns, at, lane_count()), 0, column_of(*rows))
        product = 1
        for band in range(opaque(3)):
            product *= self.look_up(band)
        return product

    def look_up(self, band: int) -> int:
        """The count of one band. Most bands come up again and again."""
        columns, digest, differs = window(self.columns, 9 * band, 9), 0, 0
        for column in range(9):
            digest += columns[column] * HASH_FACTORS[column]
        entry = self.known[unsigned(digest >> 32 - SLOT_BITS & len(self.known) - 1)]
        for column in range(9):
            differs |= entry[column] ^ columns[column]
        if differs:
            for column in range(9):
                entry[column] = columns[column]
            entry[COUNT] = self.count_band(band)
        return entry[COUNT]

    def count_band(self, band: int) -> int:
        """Try each pair of fillings of two boxes. The box that has most fillings gets the digits that are left.

        A pair counts if no row gets a digit twice, and each cell of the last box has a candidate that its row lacks.
        """
        one, other, last = 3 * band, 3 * band + 1, 3 * band + 2
        if self.size(last) < self.size(one):
            one, last = last, one
        if self.size(last) < self.size(other):
            other, last = last, other
        if self.size(one) < self.size(other):
            one, other = other, one
        many, few, found = self.fill_box(one, self.boxes[0]), self.fill_box(other, self.boxes[1]), 0
        for at in range(0, many, lane_count()):
            rows = lanes_of(self.boxes[0, 0], at), lanes_of(self.boxes[0, 1], at), lanes_of(self.boxes[0, 2], at)
            for i in range(few):
                shared, least = splat(0), splat(ALL)
                for row in range(3):
                    mine, theirs = rows[row], splat(self.boxes[1, row, i])
                    shared |= mine & theirs
                    for column in range(3):
                        least = minimum(least, splat(self.cells[row, unsigned(3 * last + column)]) & ~(mine | theirs))
                found += count_bits(equal_lanes(shared, splat(0)) & ~equal_lanes(least, splat(0)))
        return found

    def size(self, box: int) -> int:
        """How many fillings it has."""
        a, b, c = self.columns_of(box)
        return count_bits(a >> ORDER_SHIFT) * count_bits(b >> ORDER_SHIFT) * count_bits(c >> ORDER_SHIFT)

    def columns_of(self, box: int) -> tuple[int, int, int]:
        columns = window(self.columns, 3 * box, 3)
        return int(columns[0]), int(columns[1]), int(columns[2])

    def fill_box(self, box: int, out: np.ndarray) -> int:
        """List its fillings, and say how many there are. The lanes after the last get one that fits nothing."""
        (a, b, c), size = self.columns_of(box), 0
        orders_a = a >> ORDER_SHIFT
        while orders_a:
            orders_b = b >> ORDER_SHIFT
            while orders_b:
                orders_c = c >> ORDER_SHIFT
                while orders_c:
                    rows = first_filling(a, orders_a) | first_filling(b, orders_b) | first_filling(c, orders_c)
                    for row in range(3):
                        out[row, unsigned(size)] = rows >> row * ROW_BITS & ALL
                    size += 1
                    orders_c &= orders_c - 1
                orders_b &= orders_b - 1
            orders_a &= orders_a - 1
        store(window(out[0], size, lane_count()), 0, splat(ALL))
        return size


def first_filling(column: int, orders: int) -> int:
    return FILLINGS[column & ALL, lowest_bit(orders)]


def column_of(top: Vector, middle: Vector, bottom: Vector) -> Vector:
    """A column, from the candidates of its cells. Unless they are three digits in all, no order fits."""
    digits = top | middle | bottom
    a = lowest(digits)
    b = lowest(digits ^ a)
    c, fitting, bit = digits ^ a ^ b, splat(0), splat(1 << ORDER_SHIFT)
    for x, y, z in (a, b, c), (a, c, b), (b, a, c), (b, c, a), (c, a, b), (c, b, a):  # as in FILLINGS
        fitting |= if_equal(minimum(top & x, minimum(middle & y, bottom & z)), splat(0), splat(0), bit)
        bit += bit
    return digits | if_equal(c, lowest(c), fitting, splat(0))


def lowest(digits: Vector) -> Vector:
    return digits & (splat(0) - digits)


def looseness(lane: np.ndarray, gap: int, step: int) -> int:
    """A rough sum of the bands' counts, supposing that each blank doubles one."""
    total = 0
    for band in range(opaque(3)):
        blanks = 0
        for column in range(opaque(9)):
            for row in range(3):
                cell = lane[unsigned(spot((3 * band + row) * gap + column * step))]
                blanks += cell & cell - 1 != 0
        total += 1 << blanks
    return total


def lanes_of(words: np.ndarray, at: int) -> Vector:
    return load(window(words, at, lane_count()), 0)


def band_counter(limit: int) -> BandCounter:
    """For searches that end at `limit` solutions. Those that end at two count nothing, and are spared the table."""
    slots = 1 << SLOT_BITS if limit > 2 else 1
    return BandCounter(
        cells=np.zeros((3, MOST_LANES), np.uint16),
        columns=np.zeros(MOST_LANES, np.int16),
        boxes=np.zeros((2, 3, 256), np.uint16),
        known=np.zeros((slots, COUNT + 1), np.int16),
    )
