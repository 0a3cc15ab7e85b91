"""Rating against skfr, on one thread. SKFR names its program, and RATED_SET a file to use in place of our own."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from backtrack.limits import Limits
from puzzles.sudoku import solve_many
from puzzles.sudoku.api.bulk import as_digits
from puzzles.sudoku.geometry import CLASSIC
from puzzles.sudoku.techniques.control import RATING
from puzzles.sudoku.techniques.solver import solver_for
from tests.benchmarks.conftest import OWN_SETS, classic_lines
from tests.conftest import COMMAND

PATH = Path(os.environ.get("RATED_SET", OWN_SETS[0]))
PUZZLES = classic_lines(PATH) * 10
GROUP = f"rating {PATH.stem} ten times"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "set.txt").write_text("\n".join(PUZZLES) + "\n")
    return tmp_path


def test_techniques_alone(timed):
    def rate():
        grids = as_digits(PUZZLES)
        assert (solve_many(grids, jobs=1).counts == 1).all()
        return solver_for(CLASSIC).rate(grids, np.full(81, 511), Limits())

    assert timed(GROUP, rate, rounds=3).outcomes[:, RATING].all()


def test_command(timed, folder):
    argv = *COMMAND, "sudoku", "rate", folder / "set.txt", "--jobs", "1"
    assert timed(GROUP, lambda: subprocess.run(argv, capture_output=True), rounds=3).stdout.count(b"\n") == len(PUZZLES)


@pytest.mark.skipif("SKFR" not in os.environ, reason="SKFR is not set")
def test_skfr(timed, folder):
    argv, env = [os.environ["SKFR"], "--input=set"], os.environ | {"OMP_NUM_THREADS": "1"}
    timed(GROUP, lambda: subprocess.run(argv, cwd=folder, env=env, capture_output=True), rounds=3)
    assert (folder / "set_rat.txt").read_text().count("ED=") == len(PUZZLES)
