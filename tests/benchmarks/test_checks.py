"""What the checks on a user's problem cost: the index checks in a search, and the walk on the first run."""

import os
import subprocess
import sys
import tempfile

import pytest

import backtrack
from examples.golomb import golomb
from examples.langford import langford
from examples.pentominoes import pentominoes
from examples.queens import queens
from tests.benchmarks.conftest import best_times

JOBS = {
    "13-Queens": lambda **options: backtrack.count(queens(13), **options),
    "Langford pairs of 11": lambda **options: backtrack.count(langford(11), **options),
    "Pentominoes": lambda **options: backtrack.count(pentominoes(), **options),
    "Golomb ruler of 10": lambda **options: backtrack.minimize(golomb(10), **options),
}


@pytest.mark.parametrize("name", JOBS)
def test_index_checks(name, report):
    checked, unchecked = ([] for _ in range(2))
    for _ in range(7):
        checked.append(JOBS[name]())
        unchecked.append(JOBS[name](unchecked=True))
    assert checked[0].nodes == unchecked[0].nodes
    report(f"{name}: {min(each.seconds for each in checked) / min(each.seconds for each in unchecked):.2f}x as long")


def test_first_run(report):
    def first_run(unchecked):
        program = f"import backtrack, examples.langford as e; backtrack.count(e.langford(7), unchecked={unchecked})"
        with tempfile.TemporaryDirectory() as folder:
            env = os.environ | {"NUMBA_CACHE_DIR": folder}
            assert subprocess.run([sys.executable, "-c", program], env=env, capture_output=True).returncode == 0

    seconds = best_times({"checked": lambda: first_run(False), "unchecked": lambda: first_run(True)})
    report(f"Seconds from an empty cache: {seconds}")
