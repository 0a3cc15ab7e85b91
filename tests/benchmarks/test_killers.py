"""Generating killers, against Solo. SOLO names its program, which is /usr/games/sgt-solo in Debian's sgt-puzzles."""

import os
import subprocess

import pytest

from puzzles import sudoku

COUNT = 100
# Solo's levels are its own. These are Trivial, Basic and Intermediate; the first is its default for a killer.
SOLO_SETTINGS = {"easy": "3x3k", "medium": "3x3kdb", "hard": "3x3kdi"}
SEEDS = iter(range(1000))  # The grader remembers positions, so a repeated seed would flatter it.


@pytest.mark.parametrize("level", SOLO_SETTINGS)
def test_generate(timed, level):
    made = timed(
        f"{COUNT} {level} killers",
        lambda: sudoku.generate(COUNT, variant="killer", level=level, seed=next(SEEDS)),
        rounds=2,
    )
    assert [each.level for each in made] == [level] * COUNT


@pytest.mark.skipif("SOLO" not in os.environ, reason="SOLO is not set")
@pytest.mark.parametrize("level", SOLO_SETTINGS)
def test_solo(timed, level):
    argv = os.environ["SOLO"], "--generate", str(COUNT), SOLO_SETTINGS[level]
    done = timed(f"{COUNT} {level} killers", lambda: subprocess.run(argv, capture_output=True, check=True), rounds=2)
    assert done.stdout.count(b"\n") == COUNT
