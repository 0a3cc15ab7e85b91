"""Small jobs start plain. Wherever a job changes tier, its output is that of compiled code."""

import itertools
import json
import os
import re
import signal
import subprocess
import sys
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backtrack import Model, estimate, jit
from backtrack.engine.lockstep import batch
from backtrack.jit import loader, plain, tiers
from backtrack.limits import Pace
from puzzles import scramble, sudoku
from tests.conftest import COMMAND, DATA

EXAMPLE, BUGS = DATA / "sudoku" / "example.txt", DATA / "scramble" / "bugs.json"
LOOSE = "..1.2.5.9.4...87.........3....76...2.9....3..78.2.9...27.9...5..5.........3....7."
MINIMAL = (DATA / "sudoku" / "minimal.txt").read_text().split("\n")[1:9]


def listed(solve, puzzle, **keywords):
    found = []
    return solve(puzzle, limit=None, on_solution=lambda *each: found.append(each), **keywords), found


JOBS = {
    "lockstep": lambda: listed(sudoku.solve, LOOSE, max_nodes=150),
    "lockstep count": lambda: sudoku.solve(LOOSE, limit=None),
    "lanes": lambda: [each.tolist() for each in vars(sudoku.solve_many([*MINIMAL, LOOSE], jobs=1)).values()],
    "propagate": lambda: listed(sudoku.solve, "1" + "." * 15, jobs=2),
    "cells": lambda: listed(sudoku.solve, LOOSE, order="fewest-candidates", max_nodes=300),
    "scramble": lambda: listed(scramble.solve, BUGS, symmetry=False),
    "rate": lambda: sudoku.rate(EXAMPLE),
    "explain": lambda: sudoku.explain(MINIMAL[1]),
    "generate": lambda: sudoku.generate(2, size=4, seed=3),
}


def changing_tier(job, calls):
    """Run a job a node or a step at a time, plain for that many calls of a driver and compiled from then on."""
    counter, stop = itertools.count(), Pace.stop

    def one_at_a_time(pace, *args, **keywords):
        stop(pace, *args, **keywords)
        pace.budget = 1

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tiers.Runner, "is_hot", lambda _: next(counter) >= calls)
        patch.setattr(Pace, "stop", one_at_a_time)
        return job()


@pytest.mark.parametrize("name", JOBS)
@settings(max_examples=3)
@given(calls=st.integers(1, 150))
def test_the_output_is_the_same_wherever_the_tier_changes(name, calls):
    with jit.compile_now():
        expected = JOBS[name]()
    assert changing_tier(JOBS[name], calls) == expected


def test_a_few_generated_puzzles_begin_the_list_of_many():
    assert changing_tier(lambda: sudoku.generate(2, seed=1), 30) == sudoku.generate(50, seed=1)[:2]


SMALL_JOBS = [
    ["sudoku", EXAMPLE],
    ["sudoku", "hint", EXAMPLE],
    ["sudoku", "generate", "--size", 6, "--seed", 1],
    ["scramble", BUGS],
]


def test_small_jobs_need_no_numba_and_no_cache(backtrack, tmp_path):
    script = f"""if True:
        import contextlib, sys
        from backtrack.cli import making
        from backtrack.cli.main import run
        from backtrack.jit import tiers
        tiers.BEFORE_COMPILING.update(dict.fromkeys(tiers.BEFORE_COMPILING, 60))  # whatever the machine's speed
        tiers.BEFORE_WAITING = making.FIRST_SILENCE = 60
        for args in {[[*map(str, args), "--format", "json"] for args in SMALL_JOBS]}:
            with contextlib.suppress(SystemExit):
                run(args)
            assert args[1] != {str(EXAMPLE)!r} or not [name for name in sys.modules if ".techniques" in name]
        assert "numba" not in sys.modules"""
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=env)
    with jit.compile_now():
        expected = "".join(backtrack(*args, "--format", "json").stdout for args in SMALL_JOBS)
    assert (done.stdout, done.stderr, list(tmp_path.iterdir())) == (expected, "", [])


def test_with_the_jit_disabled_everything_runs_plain(backtrack, tmp_path):
    env = {"NUMBA_DISABLE_JIT": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    text = "\n".join([sudoku.solve(EXAMPLE).solution[:-20] + "." * 20] * 64)
    for args in ["sudoku", "-"], ["sudoku", "compare", "1" + "." * 15, "--order", "propagate"]:
        with_and_without = [backtrack(*args, "--format", "json", text=text, env=each).records for each in (env, None)]
        assert (
            len({json.dumps([(r["nodes"], r.get("solution")) for r in records]) for records in with_and_without}) == 1
        )
    assert list(tmp_path.iterdir()) == []


def test_the_later_techniques_are_compiled_only_when_a_puzzle_needs_them(requests):
    def stages_after(puzzle):
        with jit.compile_now():
            sudoku.rate(puzzle)
        return sum(function.__name__ == "advance" for function, _ in requests)

    easy = str(sudoku.solve(EXAMPLE).solution[:-9] + "." * 9)
    assert [stages_after(easy), stages_after(EXAMPLE)] == [1, 3]


@pytest.fixture
def requests(monkeypatch):
    """The machine code that is asked for. Plain code stands in for it."""
    asked = set()

    def compiled(function, *args):
        asked.add((function, plain.layout(args)))
        return plain.as_plain(function)

    monkeypatch.setattr(loader, "compiled", compiled)
    monkeypatch.setattr("puzzles.sudoku.techniques.solver._own", threading.local())
    monkeypatch.setattr("backtrack.jit.compiled", compiled)
    monkeypatch.setattr(batch, "compiled_lane_count", lambda: 1)
    return asked


def test_the_estimate_of_a_model_changes_tier_when_it_is_hot(requests, monkeypatch):
    model = Model()
    model.all_different(model.variables(5, range(5)))
    looks = itertools.count()
    monkeypatch.setattr(tiers.Runner, "is_hot", lambda _: next(looks) > 0)
    assert estimate(model, probes=50).solutions == pytest.approx(120, rel=0.5)
    assert [function.__name__ for function, _ in requests] == ["run_probes"]


def test_compile_covers_what_the_commands_use(backtrack, requests, monkeypatch, tmp_path):
    monkeypatch.setattr("backtrack.comparison.ESTIMATE_SECONDS", 0)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    done = backtrack("compile")
    assert (done.returncode, str(tmp_path) in done.stderr) == (0, True)
    assert "Resuming" not in done.stderr
    ahead, short = set(requests), ["--max-nodes", 2]
    with jit.compile_now():
        for status, *args in [
            *([0, *job] for job in SMALL_JOBS),
            [3, "sudoku", "-", "--count", *short],
            [3, "sudoku", "rate", "-", *short],
            [0, "sudoku", DATA / "sudoku" / "jigsaw.txt", "--jigsaw", *short],  # It needs just two nodes.
            [3, "sudoku", EXAMPLE, "--order", "box-major", "--values", "descending", "--html", tmp_path / "a", *short],
            *[[3, "sudoku", "." * 16, "--count", "--checkpoint", tmp_path / "saved", *short]] * 2,
            [3, "sudoku", "compare", EXAMPLE, "--baseline", "--rounds", 1, *short],
            [3, "scramble", DATA / "scramble" / "framed.txt", *short],
            [3, "scramble", "compare", BUGS, "--baseline", "--rounds", 1, *short],
        ]:
            assert backtrack(*args, text="\n".join(MINIMAL * 8)).returncode == status, args
            assert requests <= ahead, args


def test_compile_refuses_a_folder_that_it_cannot_write(backtrack, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(EXAMPLE))
    done = backtrack("compile")
    assert (done.returncode, "cannot be written" in done.stderr) == (2, True)
    assert "scramble or sudoku" in backtrack("compile", "chess").stderr


def test_a_wait_for_the_compiler_has_a_spinner_and_ends_at_ctrl_c(tmp_path):
    ours, theirs = pytest.importorskip("pty").openpty()
    env = os.environ | {"TERM": "xterm", "NUMBA_CACHE_DIR": str(tmp_path)}
    process = subprocess.Popen([*COMMAND, "compile"], stdout=theirs, stderr=theirs, env=env)
    os.close(theirs)
    shown = ""
    while not re.search("[\u2800-\u28ff].*Compiling", shown):
        shown += os.read(ours, 4096).decode(errors="ignore")
    process.send_signal(signal.SIGINT)
    assert (process.wait(), shown.count("for this machine")) == (130, 1)


@pytest.mark.parametrize(("call_seconds", "is_hot"), [(0, False), (2, True)])
def test_cached_code_is_loaded_before_a_first_call_that_would_be_long(call_seconds, is_hot, monkeypatch):
    monkeypatch.setattr(loader, "is_cached", lambda *_: True)
    assert jit.Runner(lambda number: number, like=(0,), call_seconds=call_seconds).is_hot() == is_hot
