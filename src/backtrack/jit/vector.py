"""`Vector`, a value with sixteen bits for each lane.

Compiled, it is a SIMD register of 16 or 32 lanes, and `simd` has an instruction for each function here. As plain
Python there is one lane, and a vector is an integer of which only the low sixteen bits count. A vector has the
operators `& | ^ ~ + - << >>`; the left side of `>>` must not have overflowed. A set of lanes is an integer with
one bit for each.
"""

from typing import TypeAlias

import numpy as np

Vector: TypeAlias = int

CHUNK = 8  # the words in 128 bits, within which every processor shuffles cheaply
MOST_LANES = 32
LANE_BITS = 0xFFFF


def compiled_lane_count() -> int:
    """What `lane_count` is in compiled code. This imports LLVM."""
    from backtrack.jit.object_code import features

    return MOST_LANES if "+avx512bw" in features() else 16


def lane_count() -> int:
    return 1


def load(board: np.ndarray, row: int) -> Vector:
    """Row `row` of a flat uint16 array that has a column for each lane."""
    return board.item(row)


def store(board: np.ndarray, row: int, value: Vector) -> None:
    board[row] = value & LANE_BITS


def widen(array: np.ndarray) -> Vector:
    """A byte for each lane, from the start of a contiguous array."""
    return array.item(0)


def narrow(array: np.ndarray, value: Vector) -> None:
    """Store the low byte of each lane at the start of a contiguous array."""
    array[0] = value & 0xFF


def splat(number: int) -> Vector:
    """The same number in every lane."""
    return number


def count_each(a: Vector) -> Vector:
    """How many bits each lane has set."""
    return (a & LANE_BITS).bit_count()


def past_two(a: Vector) -> Vector:
    """Something other than 0 in just the lanes that have more than two bits set."""
    return int((a & LANE_BITS).bit_count() > 2)


def minimum(a: Vector, b: Vector) -> Vector:
    return min(a & LANE_BITS, b & LANE_BITS)


def excess(a: Vector, b: Vector) -> Vector:
    """`a - b`, or 0 where that would be negative."""
    difference = (a & LANE_BITS) - (b & LANE_BITS)
    return difference if difference > 0 else 0


def in_two(a: Vector, b: Vector, c: Vector) -> Vector:
    """The bits that are set in at least two of the three."""
    return (a & b) | ((a | b) & c)


def if_equal(a: Vector, b: Vector, then: Vector, otherwise: Vector) -> Vector:
    """`then` in the lanes where `a == b`, and `otherwise` in the rest."""
    return otherwise if (a ^ b) & LANE_BITS else then


def equal_lanes(a: Vector, b: Vector) -> int:
    """The set of lanes where `a == b`."""
    return 0 if (a ^ b) & LANE_BITS else 1


def in_lanes(lanes: int, then: Vector, otherwise: Vector) -> Vector:
    """`then` in this set of lanes, and `otherwise` in the rest."""
    return then if lanes & 1 else otherwise


def opaque(number: int) -> int:
    """The number itself, hidden from the optimiser. A loop with such a bound is not unrolled into register spills."""
    return number


def transpose_chunks(board: np.ndarray, first_row: int) -> None:
    """Rearrange the CHUNK rows from `first_row` on, so that each lane's words lie side by side; or back again.

    With one lane they already do.
    """


def load_words(lane: np.ndarray, word: int) -> Vector:
    """A vector of one lane's words, from a transposed board that starts at that lane. `word` must begin a chunk."""
    return lane.item(word)


def store_words(lane: np.ndarray, word: int, value: Vector) -> None:
    lane[word] = value & LANE_BITS


def copy_chunk(source: np.ndarray, source_word: int, target: np.ndarray, target_word: int) -> None:
    """Copy CHUNK words between contiguous vectors."""
    target[target_word : target_word + CHUNK] = source[source_word : source_word + CHUNK]
