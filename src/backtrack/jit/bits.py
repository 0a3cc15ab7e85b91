"""Bit and index tricks. In compiled code each is a few machine instructions at most."""

import numpy as np

WORD = (1 << 64) - 1


def count_bits(bits: int) -> int:
    """How many bits are set, of the low 64."""
    return (int(bits) & WORD).bit_count()


def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit, counted from 0; 64 when there is none."""
    word = int(bits) & WORD
    return (word & -word).bit_length() - 1 if word else 64


def highest_bit(bits: int) -> int:
    """The position of the highest set bit of a number that is not negative; -1 when there is none."""
    return int(bits).bit_length() - 1


def entries_below(array: np.ndarray, start: int, limit: int) -> int:
    """The set of those of the 64 entries from `start` that are below the limit, in a contiguous signed vector."""
    return np.packbits(array[start : start + 64] < limit, bitorder="little").view("<i8").item()


def unsigned(index: int) -> int:
    """`index` itself, with a promise that it is not negative, which spares compiled code the wrap-around test."""
    return index


def window(array: np.ndarray, start: int, length: int) -> np.ndarray:
    """A slice of a contiguous vector, with a promise that it lies inside, which spares compiled code the clamping."""
    return array[start : start + length]


def copy_array(source: np.ndarray, target: np.ndarray) -> None:
    """Copy between contiguous arrays of one type and size, whatever their shapes, with no test for overlap."""
    np.copyto(target, source.reshape(target.shape))
