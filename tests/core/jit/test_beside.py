"""A job goes on as plain Python while a child process compiles for it."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import time

import cloudpickle
import psutil
import pytest

import backtrack
from backtrack.jit import beside, tiers
from backtrack.jit.dependencies import Dependencies
from puzzles import scramble, sudoku
from tests.conftest import DATA

# It counts until the code has arrived, or for ever if that is asked for.
JOB = """
import sys
import numpy as np
from backtrack import jit
from backtrack.jit import tiers
from backtrack.support.rng import below, new_rng

tiers.BEFORE_LOADING, tiers.BEFORE_COMPILING["when hot"], tiers.BEFORE_WAITING = 0, 0, np.inf
rng, drawn = new_rng(1), []
runner = jit.Runner(below, rng, like=(100,))
drawn += [runner.ready()(100), runner.ready()(100)]
print("started", flush=True)
if "wait" in sys.argv:
    sys.stdin.read()
    sys.exit()
while not runner.is_compiled:
    drawn.append(runner.ready()(100))
again = jit.plain.plain_view(new_rng(1))
print(drawn == [below(again, 100) for _ in drawn], len(drawn) > 100, "numba" in sys.modules)
"""


def start(folder, *args):
    env = os.environ | {"NUMBA_CACHE_DIR": str(folder)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    job = subprocess.Popen([sys.executable, "-c", JOB, *args], env=env, text=True, **pipes)
    assert job.stdout.readline() == "started\n"
    return job


def test_the_job_goes_on_and_then_loads_the_code(tmp_path):
    job = start(tmp_path)
    assert (job.stdout.read(), job.communicate()[1]) == ("True True False\n", "")


@pytest.mark.parametrize("is_killed", [False, True])
def test_the_child_ends_with_the_job(tmp_path, is_killed):
    job = start(tmp_path, "wait")
    (child,) = psutil.Process(job.pid).children()
    if is_killed:
        job.send_signal(signal.SIGTERM)
    job.communicate()
    with contextlib.suppress(psutil.NoSuchProcess):
        while is_killed and child.status() != psutil.STATUS_ZOMBIE:  # It notices once it has started up.
            time.sleep(0.05)
    assert is_killed or not child.is_running()
    assert [*tmp_path.rglob("*.jit"), *tmp_path.rglob("*.draft")] == []


def test_a_job_that_always_ends_first_gets_its_code_at_last(tmp_path):
    start(tmp_path, "wait").communicate()
    (lost,) = tmp_path.rglob("*.lost")
    lost.write_bytes(b"." * beside.MOST_LOST_SECONDS)
    start(tmp_path, "wait").communicate()
    assert len(list(tmp_path.rglob("*.jit"))) == 1


def test_the_child_gets_the_digest_that_the_job_looks_for(monkeypatch):
    digests = {}

    def note(runner):
        if runner._key not in digests:
            sent = pickle.loads(cloudpickle.dumps((runner._function, beside._emptied(runner._args))))
            digests[runner._key] = {Dependencies(*each).digest for each in (sent, (runner._function, runner._args))}
        return runner._run_plain

    monkeypatch.setattr(tiers.Runner, "ready", note)
    monkeypatch.setattr("puzzles.sudoku.techniques.solver._own", threading.local())
    sudoku.rate(DATA / "sudoku" / "example.txt")
    sudoku.generate(size=4, seed=1)
    for order in "propagate", "learn":
        sudoku.solve(sudoku.parse("." * 16, anti_knight=True), order=order)
    scramble.solve(DATA / "scramble" / "bugs.json", max_nodes=3)
    backtrack.count(backtrack.exact_cover(["ab", "c"]))
    assert len(digests) >= 8
    assert [key for key, both in digests.items() if len(both) > 1] == []
