"""The whole `generate` command, start-up included, against QQWing. Ours makes so many times as many puzzles."""

import shutil
import subprocess

import pytest

from tests.benchmarks.conftest import best_times, run_command, with_baseline
from tests.conftest import COMMAND

THEIRS = 100
TIMES = {None: 300, "easy": 50, "medium": 50, "hard": 50, "expert": 50}


def group(level):
    return f"{THEIRS} from QQWing, or {TIMES[level]} times as many {'of a level' if level else 'minimal puzzles'}"


def lines_from(*argv):
    return subprocess.run(list(map(str, argv)), capture_output=True).stdout.count(b"\n")


@pytest.mark.parametrize("level", TIMES)
def test_generate(timed, level):
    argv = *COMMAND, "sudoku", "generate", "-n", THEIRS * TIMES[level], "--jobs", 1, *["--level", level] * bool(level)
    assert timed(group(level), lambda: lines_from(*argv), rounds=2) == THEIRS * TIMES[level]


def test_minimal_puzzles_a_second(report):
    """With a BASELINE, both must make the same puzzles."""
    count, made = THEIRS * TIMES[None], set()

    def generate(checkout):
        made.add(run_command("sudoku", "generate", "-n", count, "--jobs", 1, "--seed", 1, checkout=checkout))

    times = best_times(with_baseline(generate), rounds=5)
    assert [lines.count(b"\n") for lines in made] == [count]
    report("Minimal puzzles a second: " + ", ".join(f"{name} {count / each:,.0f}" for name, each in times.items()))


@pytest.mark.skipif(not shutil.which("qqwing"), reason="needs QQWing")
@pytest.mark.parametrize("level", [None, "expert"])
def test_qqwing(timed, level):
    argv = "qqwing", "--generate", THEIRS, "--one-line", *["--difficulty", level] * bool(level)
    assert timed(group(level), lambda: lines_from(*argv), rounds=5) == THEIRS
