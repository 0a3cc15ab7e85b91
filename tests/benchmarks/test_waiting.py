"""The wait for the compiler with an empty cache, and the start-up of a compiled job with a filled one."""

import os
import subprocess
import sys
import time

import pytest

from tests.benchmarks.conftest import best_times, python_of, with_baseline
from tests.conftest import COMMAND, DATA, TESTS

EXAMPLES = TESTS.parent / "examples"
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."  # Its first step is hard.
RATED_8_9 = "5...7.9.....1..68.6.......7..283.......6.2.15.5........43............192....87.4."
SMALL_VARIANT = "variant sudoku 1; size 4; cage 3 r1c1 r1c2"
SMALL_COVER = "import backtrack; backtrack.count(backtrack.exact_cover(['ab', 'c', 'a', 'bc']))"

FIRST_RUNS = {
    "compile": [*COMMAND, "compile"],
    "generate(20)": [sys.executable, "-c", "from puzzles import sudoku; sudoku.generate(20, seed=1)"],
    "a user's problem": [sys.executable, EXAMPLES / "langford.py"],
    "a variant": [*COMMAND, "sudoku", DATA / "sudoku" / "variant.txt", "--stats"],
    "a hard hint": [*COMMAND, "sudoku", "hint", INKALA],
    "a hard explanation": [*COMMAND, "sudoku", "explain", RATED_8_9],
}
LATER_RUNS = {
    "a variant": [*COMMAND, "sudoku", SMALL_VARIANT, "--count", "--stats"],
    "exact cover": [sys.executable, "-c", SMALL_COVER],
    "a user's problem": [sys.executable, EXAMPLES / "langford.py"],
}


def run(argv, checkout=None, **env):
    """The seconds that it takes: by the clock, and of processor time, with that of any child that compiles."""
    start, before = time.perf_counter(), os.times()
    subprocess.run([python_of(checkout), *argv[1:]], env=os.environ | env, capture_output=True, check=True)
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - start, used


@pytest.mark.timeout(3600)
@pytest.mark.parametrize("job", FIRST_RUNS)
def test_with_an_empty_cache(job, tmp_path_factory, report):
    def first_run(checkout):
        return run(FIRST_RUNS[job], checkout, NUMBA_CACHE_DIR=str(tmp_path_factory.mktemp("cache")))

    for name, call in with_baseline(first_run).items():
        report("{}, {}: {:.1f} s, and {:.1f} s of processor time.".format(job, name, *call()))


@pytest.mark.parametrize("job", LATER_RUNS)
def test_with_a_filled_cache(job, report):
    calls = with_baseline(lambda checkout: run(LATER_RUNS[job], checkout))
    times = best_times(calls | {"numpy": lambda: run([sys.executable, "-c", "import numpy"])}, rounds=7)
    report(f"{job}: " + ", ".join(f"{name} {times[name] / times['numpy']:.1f}x importing NumPy" for name in calls))
