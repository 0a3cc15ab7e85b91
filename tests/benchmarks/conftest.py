"""Each group of benchmarks does one job in several ways, so that the table's ratios come from one run.

TDOKU_LIB names tdoku's shared library. SUDOKU_SETS names a folder of puzzle sets, a line each, to use in place of
the project's own. BASELINE names the checkout of another commit, whose command is then timed beside this one's.
"""

import ctypes
import os
import subprocess
import sys
import time
from pathlib import Path

import numba
import numpy as np
import pytest

from backtrack import jit
from puzzles.sudoku.api.bulk import as_digits
from tests.conftest import COMMAND, DATA

OWN_SETS = [DATA / "sudoku" / "minimal.txt", DATA / "sudoku" / "hard.txt"]


def classic_lines(path):
    return [line for line in path.read_text().split() if len(line) == 81]


def puzzle_sets():
    paths = sorted(Path(os.environ["SUDOKU_SETS"]).glob("*.txt")) if "SUDOKU_SETS" in os.environ else OWN_SETS
    return [pytest.param(path, id=path.stem) for path in paths if classic_lines(path)]


def disguised(path, count):
    """That many puzzles of a set, with digits, lines and bands permuted, so that no branch predictor learns them."""
    rng, grids = np.random.default_rng(0), as_digits(classic_lines(path)).reshape(-1, 9, 9)

    def lines():
        return np.concatenate([3 * band + rng.permutation(3) for band in rng.permutation(3)])

    relabelled = (np.append(0, rng.permutation(9) + 1)[grid] for grid in rng.choice(grids, count))
    return np.array([grid[lines()][:, lines()] for grid in relabelled], np.uint8).reshape(-1, 81)


def as_lines(grids):
    return np.hstack([np.where(grids, grids + ord("0"), ord(".")), np.full((len(grids), 1), 10)]).astype(np.uint8)


@pytest.fixture(scope="session")
def tdoku():
    """Counts the solutions of each line, up to a limit. The loop is compiled, so a call costs tdoku nothing."""
    if "TDOKU_LIB" not in os.environ:
        pytest.skip("TDOKU_LIB is not set")
    solve = ctypes.CDLL(os.environ["TDOKU_LIB"]).TdokuSolverDpllTriadSimd
    solve.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint32, ctypes.c_void_p, ctypes.c_void_p]
    solve.restype = ctypes.c_size_t

    @numba.njit
    def count_each(lines, limit):
        counts, answer, guesses = np.zeros(len(lines), np.int64), np.zeros(82, np.uint8), np.zeros(1, np.int64)
        for i in range(len(lines)):
            counts[i] = solve(lines[i].ctypes.data, limit, 0, answer.ctypes.data, guesses.ctypes.data)
        return counts

    return count_each


@pytest.fixture(autouse=True)
def compiled():
    with jit.compile_now():
        yield


@pytest.fixture
def timed(benchmark):
    """Time a call in a group, after one run that compiles it, and return its result."""

    def run(group, call, rounds=7):
        benchmark.group = group
        return benchmark.pedantic(call, rounds=rounds, warmup_rounds=1)

    return run


def python_of(checkout):
    """Another checkout has an environment of its own, since its dependencies and entry points may differ."""
    return Path(checkout, ".venv", "bin", "python") if checkout else sys.executable


def run_command(*args, out=subprocess.PIPE, checkout=None):
    argv = python_of(checkout), *COMMAND[1:], *map(str, args)
    return subprocess.run(argv, stdout=out, stderr=subprocess.DEVNULL).stdout


def with_baseline(call):
    """The ways to run a function of `checkout`."""
    calls = {"the command": lambda: call(None)}
    return calls | ({"BASELINE": lambda: call(os.environ["BASELINE"])} if "BASELINE" in os.environ else {})


def best_times(calls, rounds=3):
    """The least seconds of each call. They take turns, so that a slow spell of the machine falls on all of them."""
    times = {name: [] for name in calls}
    for _ in range(rounds):
        for name, call in calls.items():
            start = time.perf_counter()
            call()
            times[name].append(time.perf_counter() - start)
    return {name: min(each) for name, each in times.items()}


@pytest.fixture
def report(capsys):
    """Print a figure that is not a plain time."""

    def show(text):
        with capsys.disabled():
            print(f"\n{text}")

    return show
