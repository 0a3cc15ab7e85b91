"""Unsigned integers in users' code give Python's own answer, or an error."""

import itertools

import numpy as np
import pytest

from backtrack import ProblemError, count_bits, jit

TOP = 1 << 63
UNSIGNED = 0, 1, 7, (1 << 53) + 1, 1 << 60, (1 << 60) + 1, TOP - 1, TOP, TOP + 5, 2 * TOP - 1
SIGNED = -5, -1, 1, 3, 1 << 53, 1 << 60, TOP - 1


def larger(u, s):
    if u > s:
        return u
    return s


def calculate(which, unsigned, signed, small, out):
    u, s = unsigned[0], signed[0]
    if which == 0:
        return (u == s) + 2 * (u != s) + 4 * (u == 1 << 60)
    if which == 1:
        return (u < s) + 2 * (s <= u) + 4 * (u > s) + 8 * (s >= u)
    if which == 2:
        return int(u + s > 1 << 60) + 2 * (u - s < 0)
    if which == 3:
        return u * s % 1000
    if which == 4:
        return u % s + (u // s & 255)
    if which == 5:
        return max(u, s) % 1000 + min(s, u) % 10
    if which == 6:
        return larger(u, s) % 1000
    if which == 7:
        return abs(small[0] - small[1]) + (-small[1] < 0) + (small[0] - small[1] < s)
    if which == 8:
        return (u in (1 << 60, 3)) + (-u < 0)
    if which == 9:
        mask, bits = 0, 0
        mask |= u
        while mask:
            mask, bits = mask & (mask - 1), bits + 1
        return bits + count_bits(u & -u)
    bit = 1 << s % 64
    out[0] = u | bit
    out[0] ^= 1 << 63
    return ((out[0] & bit) == bit) + 2 * (out[0] >> 62)


@pytest.mark.parametrize("which", range(11))
def test_exact_or_refused(which):
    refused = set()
    for u, s in itertools.product(UNSIGNED, SIGNED):
        arrays = np.array([u], np.uint64), np.array([s]), np.array([1, 200], np.uint8), np.zeros(1, np.uint64)
        right = calculate(which, [u], [s], [1, 200], [0])
        try:
            assert jit.compiled(calculate, which, *arrays)(which, *arrays) == right, (u, s)
        except ProblemError:
            refused.add((u, s))
    if which == 0:
        assert all(u >= TOP and s < 0 for u, s in refused)
    if which in (7, 9, 10):  # small types and bit boards
        assert not refused
    assert not any(u < 100 and 0 < s < 100 for u, s in refused)


def whole_array(unsigned):
    return (unsigned + 1)[0] == 5


def test_an_array_that_would_become_floats():
    with pytest.raises(ProblemError, match=r"(?s)mixes a uint64 with signed.*unsigned \+ 1"):
        jit.compiled(whole_array, np.zeros(1, np.uint64))
