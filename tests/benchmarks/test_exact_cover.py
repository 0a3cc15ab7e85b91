"""`exact_cover` beside xcover, counting the solutions of the same options, each in a program of its own."""

import pickle
import subprocess
import sys
import time

import pytest

from backtrack import Coloured
from tests import covers

CASES = {
    "13-Queens": (lambda: covers.queens_options(13), 73_712),
    "6x10 pentominoes": (covers.pentomino_options, 2_339),
    "Langford pairs of 12": (lambda: covers.langford_options(12), 2 * 108_144),
    "Latin squares of 5, with colours": (lambda: covers.permutation_square_options(5), 161_280),
    "Any octominoes in 4x8, 12,240 options": (lambda: covers.polyomino_options(8, 4, 8), 39_731),
    "9,000 random sets of 13 of 78 items": (lambda: covers.random_subset_options(9000, 13, 78), 0),
    "Squares of 1,100 random words, 8,800 options with colours": (
        lambda: covers.word_square_options(1100, 4, 26),
        4724,
    ),
    "A 25x25 Sudoku, 15,625 options and 2,810 items": (lambda: covers.sudoku_options(5, 315), 13_322),
    "Completing a Latin square of 31, 10,681 options and 2,883 items": (
        lambda: covers.latin_square_options(31, 324),
        414,
    ),
    "Tiling 60x60 with hexominoes, 8,800 options and 3,600 items": (lambda: covers.tiling_options(60, 6, 8800), 9216),
    "Five colours for a graph, 12,000 options and 650 items": (lambda: covers.graph_colouring_options(50, 600, 5), 120),
}
COUNTS = {
    "backtrack": "backtrack.count(backtrack.exact_cover(options, secondary)).solutions",
    "xcover": "sum(1 for _ in xcover.covers(options, primary, secondary, coloured))",
}
# It counts twice. The second time, which has no start-up in it, is printed and taken off the program's.
PROGRAM = """
import pickle, sys, time, {package}
options, primary, secondary, coloured = pickle.load(sys.stdin.buffer)
found, start = {count}, time.perf_counter()
print(found, {count}, time.perf_counter() - start)
"""


def for_xcover(entry):
    return f"{entry.item}:{entry.colour}" if isinstance(entry, Coloured) else entry


@pytest.mark.parametrize("name", CASES)
def test_against_xcover(name, report):
    pytest.importorskip("xcover")
    make, known = CASES[name]
    options, secondary = make()
    primary = sorted({item for option in options for item in option if not isinstance(item, Coloured)} - set(secondary))
    spelt = {"backtrack": options, "xcover": [list(map(for_xcover, option)) for option in options]}
    coloured = spelt["xcover"] != options
    whole, alone = {}, {}
    for _ in range(3):
        for package, count in COUNTS.items():
            argv = sys.executable, "-c", PROGRAM.format(package=package, count=count)
            given, start = pickle.dumps((spelt[package], primary, secondary, coloured)), time.perf_counter()
            *found, second = subprocess.check_output(argv, input=given).split()
            whole.setdefault(package, []).append(time.perf_counter() - start - float(second))
            alone.setdefault(package, []).append(float(second))
            assert list(map(int, found)) == [known, known]
    ratios = [min(times["xcover"]) / min(times["backtrack"]) for times in (whole, alone)]
    report(f"{name}, times as fast as xcover: a whole program {ratios[0]:.1f}, the search alone {ratios[1]:.1f}.")
