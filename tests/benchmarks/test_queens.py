"""What genericity costs: 13-Queens through the core, and in loops that are fused by hand."""

import functools

import numba
import numpy as np

import backtrack
from examples import queens as example
from tests.benchmarks.conftest import best_times
from tests.problems import queens


@numba.njit
def textbook(n):
    """Bit masks, legal moves only, and a stack entry for each row."""
    stack, every, row, found = np.zeros((n + 1, 4), np.int64), (1 << n) - 1, 0, 0
    stack[0, 3] = every
    while row >= 0:
        free = stack[row, 3]
        if not free:
            row -= 1
            continue
        bit = free & -free
        stack[row, 3] = free ^ bit
        if row == n - 1:
            found += 1
            continue
        above, left, right = stack[row, 0] | bit, (stack[row, 1] | bit) << 1, (stack[row, 2] | bit) >> 1
        row += 1
        stack[row, 0], stack[row, 1], stack[row, 2], stack[row, 3] = above, left, right, ~(above | left | right) & every
    return found


@numba.njit
def tuned(n):
    """The state stays in registers, and a row is stacked only if it has moves left. It counts no nodes."""
    stack, every, top, found = np.zeros((n + 1, 4), np.int64), (1 << n) - 1, np.uint64(1), 0
    above, left, right, free = 0, 0, 0, every
    while top:
        while free:
            bit = free & -free
            free ^= bit
            stack[top, 0], stack[top, 1], stack[top, 2], stack[top, 3] = above, left, right, free
            top += np.uint64(free != 0)
            above, left, right = above | bit, (left | bit) << 1, (right | bit) >> 1
            free = ~(above | left | right) & every
        found += above == every
        top -= np.uint64(1)
        above, left, right, free = stack[top, 0], stack[top, 1], stack[top, 2], stack[top, 3]
    return found


def core(n):
    return backtrack.count(queens(n)).solutions


def the_example(n):
    return backtrack.count(example.queens(n)).solutions


def test_queens(report):
    counters = tuned, textbook, core, the_example
    assert {count(13) for count in counters} == {73_712}
    times = best_times({count.__name__: functools.partial(count, 13) for count in counters}, rounds=30)
    ratios = ", ".join(f"{name} {seconds / times['tuned']:.2f}" for name, seconds in times.items())
    report(f"13-Queens, as multiples of the tuned loop's time: {ratios}.")
