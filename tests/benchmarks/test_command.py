"""The whole command: its start-up and its memory."""

import subprocess
import sys

import numpy as np
import pytest

from tests.benchmarks.conftest import OWN_SETS, as_lines, disguised
from tests.conftest import COMMAND, DATA

EXAMPLE = DATA / "sudoku" / "example.txt"
SMALL_JOBS = {
    "solve": ["sudoku", EXAMPLE],
    "scramble": ["scramble", DATA / "scramble" / "bugs.json"],
    "hint": ["sudoku", "hint", EXAMPLE],
    "rate": ["sudoku", "rate", EXAMPLE],
    "explain": ["sudoku", "explain", EXAMPLE],
    "generate": ["sudoku", "generate", "--seed", "1"],
}


def run(*argv):
    return subprocess.run(argv, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode


@pytest.mark.parametrize("job", SMALL_JOBS)
def test_a_small_job_with_an_empty_cache(timed, job, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert timed("start-up", lambda: run(*COMMAND, *SMALL_JOBS[job]), rounds=9) == 0
    assert list(tmp_path.iterdir()) == []


def test_importing_numpy(timed):
    assert timed("start-up", lambda: run(sys.executable, "-c", "import numpy"), rounds=9) == 0


@pytest.mark.parametrize("millions", [1, 10])
def test_peak_memory(millions, tmp_path, report):
    """The child reports it, since a new process starts with the peak of the one that it was forked from."""
    np.tile(as_lines(disguised(OWN_SETS[0], 10_000)), (100 * millions, 1)).tofile(tmp_path / "lines")
    status = "atexit.register(lambda: sys.stderr.write(open('/proc/self/status').read()))"
    program = f"import atexit, sys, backtrack.__main__ as m; {status}; m.main()"
    argv = sys.executable, "-c", program, "sudoku", tmp_path / "lines"
    assert run(*argv) == 0  # this may compile, which takes more
    done = subprocess.run(argv, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert f"{millions},000,000 unique" in done.stderr
    report(f"Peak memory for {millions} million lines: {done.stderr.partition('VmHWM:')[2].split()[0]} kB.")
