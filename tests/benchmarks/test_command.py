"""The whole command: its start-up, its threads, and its reading and writing."""

import subprocess
import sys

import numpy as np
import pytest

from puzzles.sudoku import solve_many
from tests.benchmarks.conftest import as_lines, disguised, puzzle_sets
from tests.conftest import COMMAND, DATA

TRIVIAL = "import numba\n@numba.njit(cache=True)\ndef add(a, b): return a + b\nprint(add(1, 2))\n"


def run(*argv):
    return subprocess.run(argv, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode


@pytest.mark.parametrize("puzzle", ["sudoku/example.txt", "scramble/bugs.json"])
def test_one_puzzle(timed, puzzle):
    assert timed("start-up", lambda: run(*COMMAND, puzzle.partition("/")[0], DATA / puzzle), rounds=15) == 0


def test_one_cached_numba_call(timed, tmp_path):
    (tmp_path / "trivial.py").write_text(TRIVIAL)
    assert timed("start-up", lambda: run(sys.executable, tmp_path / "trivial.py"), rounds=15) == 0


@pytest.mark.parametrize("path", puzzle_sets())
class TestLongFile:
    """Take the start-up off the command's times to compare them with each other, and with the search alone."""

    def grids(self, path):
        grids = disguised(path, 10_000)
        return np.tile(grids, (2000 // int(4 + solve_many(grids).nodes.mean()), 1))

    @pytest.mark.parametrize("jobs", ["1", "2"])
    def test_command(self, timed, path, jobs, tmp_path):
        as_lines(self.grids(path)).tofile(tmp_path / "lines")
        argv = *COMMAND, "sudoku", tmp_path / "lines", "--jobs", jobs
        assert timed(f"a long file of {path.stem}", lambda: run(*argv), rounds=3) == 0

    def test_search_alone(self, timed, path):
        grids = self.grids(path)
        assert timed(f"a long file of {path.stem}", lambda: solve_many(grids, jobs=1), rounds=3).counts.all()
