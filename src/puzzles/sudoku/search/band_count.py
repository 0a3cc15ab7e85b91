"""Counting the solutions of a classic Sudoku whose stacks are settled, with no search.

Once it is known which three digits each column has in each box, the columns and the boxes are right however those
digits are ordered. Only the rows are left, and a row lies within one band. So the bands are independent, and the
number of solutions is the product of their counts. The same holds with rows and columns exchanged.

A filling gives a digit to each cell of a column of the band, or of a box. It is written as the digits that each of
the three rows gets, ROW_BITS apart.
"""

from typing import NamedTuple

import numpy as np

from backtrack import count_bits
from backtrack.engine.lockstep.problem import spot
from backtrack.jit import copy_array, lookup_table, unsigned, window
from backtrack.jit.vector import Vector, equal_lanes, lane_count, load, minimum, opaque, splat, store

ALL = 0x1FF
ROW_BITS = 16
CELLS, WORDS = 27, 32  # a band's cells are followed by zeros, to fill a vector
SIZE = 6  # A row of `BandCounter.columns` has up to six fillings, and then their number.
SLOT_BITS = 14
HASH_FACTORS = lookup_table(np.array([pow(0x9E3779B1, cell + 1, 1 << 32) for cell in range(CELLS)], np.uint32))


class BandCounter(NamedTuple):
    band: np.ndarray  # the candidates of the band in hand, row by row
    columns: np.ndarray  # the fillings of each of its columns
    boxes: np.ndarray  # [0 or 1, row, filling]: those of two of its boxes
    known: np.ndarray  # a hash table of bands that were counted before
    counts: np.ndarray  # and their counts

    def best_step(self, lane: np.ndarray) -> int:
        """The `step` for which the products will be greatest. One band with few givens makes most of a product."""
        will_count = len(self.known) > 1
        return 9 if will_count and looseness(lane, 1, 9) > looseness(lane, 9, 1) else 1

    def product(self, state: np.ndarray, step: int) -> int:
        """The solutions of a grid whose rows have their cells `step` apart: 1, or 9 to exchange rows and columns."""
        product, gap = 1, 9 // step
        for band in range(opaque(3)):
            for row in range(3):
                for column in range(9):
                    self.band[9 * row + column] = state[unsigned((3 * band + row) * gap + column * step)]
            product *= self.look_up()
        return product

    def look_up(self) -> int:
        """The count of the band in hand. Most bands come up again and again."""
        digest, differs = 0, splat(0)
        for word in range(CELLS):
            digest += self.band[word] * HASH_FACTORS[word]
        slot = unsigned(digest >> 32 - SLOT_BITS & len(self.known) - 1)
        entry = self.known[slot]
        for at in range(0, WORDS, lane_count()):
            differs |= lanes_of(entry, at) ^ lanes_of(self.band, at)
        if count_bits(equal_lanes(differs, splat(0))) < lane_count():
            copy_array(self.band, entry)
            self.counts[slot] = self.count_band()
        return self.counts[slot]

    def count_band(self) -> int:
        """Try each pair of fillings of two boxes. The box that has most fillings gets the digits that are left.

        A pair counts if no row gets a digit twice, and each cell of the last box has a candidate that its row lacks.
        """
        for column in range(opaque(9)):
            self.fill_column(column)
        a, b, c = self.size(0), self.size(1), self.size(2)
        last = 0 if a >= max(b, c) else 1 if b >= c else 2
        one, other = (last + 1) % 3, (last + 2) % 3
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
                        cell = splat(self.band[unsigned(9 * row + 3 * last + column)])
                        least = minimum(least, cell & ~(mine | theirs))
                found += count_bits(equal_lanes(shared, splat(0)) & ~equal_lanes(least, splat(0)))
        return found

    def size(self, box: int) -> int:
        first = unsigned(3 * box)
        return self.columns[first, SIZE] * self.columns[first + 1, SIZE] * self.columns[first + 2, SIZE]

    def fill_column(self, column: int) -> None:
        top, middle, bottom = self.band[column], self.band[9 + column], self.band[18 + column]
        digits, allowed = int(top | middle | bottom), filling(top, middle, bottom)
        a = digits & -digits
        b = (digits ^ a) & -(digits ^ a)
        c, out, listed = digits ^ a ^ b, self.columns[column], 0
        for _ in range(3):
            for each in filling(a, b, c), filling(a, c, b):
                out[unsigned(listed)] = each
                listed += each & ~allowed == 0
            a, b, c = b, c, a
        out[SIZE] = listed if count_bits(digits) == 3 else 0

    def fill_box(self, box: int, out: np.ndarray) -> int:
        """List its fillings, and say how many there are. The lanes after the last get one that fits nothing."""
        first, listed = unsigned(3 * box), 0
        a, b, c = self.columns[first], self.columns[first + 1], self.columns[first + 2]
        for i in range(a[SIZE]):
            for j in range(b[SIZE]):
                for k in range(opaque(c[SIZE])):
                    for row in range(3):
                        out[row, unsigned(listed)] = (a[i] | b[j] | c[k]) >> row * ROW_BITS & ALL
                    listed = opaque(listed + 1)  # the loop is too short to gain from being vectorised
        store(window(out[0], listed, lane_count()), 0, splat(ALL))
        return listed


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


def filling(top: int, middle: int, bottom: int) -> int:
    return int(top) | int(middle) << ROW_BITS | int(bottom) << 2 * ROW_BITS


def lanes_of(words: np.ndarray, at: int) -> Vector:
    return load(window(words, at, lane_count()), 0)


def band_counter(limit: int) -> BandCounter:
    """For searches that end at `limit` solutions. Those that end at two count nothing, and are spared the table."""
    slots = 1 << SLOT_BITS if limit > 2 else 1
    return BandCounter(
        band=np.zeros(WORDS, np.uint16),
        columns=np.zeros((9, SIZE + 1), np.int64),
        boxes=np.zeros((2, 3, 256), np.uint16),
        known=np.zeros((slots, WORDS), np.uint16),
        counts=np.zeros(slots, np.uint16),
    )
