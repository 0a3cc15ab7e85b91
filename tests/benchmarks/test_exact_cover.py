"""`exact_cover` beside xcover, counting the solutions of the same options, each in a program of its own."""

import pickle
import subprocess
import sys
import time

import pytest

from tests.covers import langford_options, pentomino_options, queens_options

CASES = {
    "13-Queens": (queens_options(13), 73_712),
    "6x10 pentominoes": (pentomino_options(), 2_339),
    "Langford pairs of 12": (langford_options(12), 2 * 108_144),
}
COUNTS = {
    "backtrack": "backtrack.count(backtrack.exact_cover(options, secondary)).solutions",
    "xcover": "sum(1 for _ in xcover.covers(options, primary, secondary))",
}
# It counts twice. The second time, which has no start-up in it, is printed and taken off the program's.
PROGRAM = """
import pickle, sys, time, {package}
options, primary, secondary = pickle.load(sys.stdin.buffer)
found, start = {count}, time.perf_counter()
print(found, {count}, time.perf_counter() - start)
"""


@pytest.mark.parametrize("name", CASES)
def test_against_xcover(name, report):
    pytest.importorskip("xcover")
    (options, secondary), known = CASES[name]
    primary = sorted({item for option in options for item in option} - set(secondary))
    whole, alone = {}, {}
    for _ in range(4):
        for package, count in COUNTS.items():
            argv = sys.executable, "-c", PROGRAM.format(package=package, count=count)
            start = time.perf_counter()
            *found, second = subprocess.check_output(argv, input=pickle.dumps((options, primary, secondary))).split()
            whole.setdefault(package, []).append(time.perf_counter() - start - float(second))
            alone.setdefault(package, []).append(float(second))
            assert list(map(int, found)) == [known, known]
    ratios = [min(times["xcover"]) / min(times["backtrack"]) for times in (whole, alone)]
    report(f"{name}, times as fast as xcover: a whole program {ratios[0]:.1f}, the search alone {ratios[1]:.1f}.")
