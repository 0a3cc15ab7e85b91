"""`Saved` fields, and problems with no `check` or `undo`."""

import itertools
import json
from typing import NamedTuple

import numpy as np
import pytest

import backtrack
from backtrack import FULL, ProblemError, Saved
from examples.langford import Langford, langford
from tests.assignments import Assignment, assignment, random_prices


class Counters(NamedTuple):
    total: np.ndarray
    rows: tuple


class Mixed(NamedTuple):
    """Words of three bits, with Saved arrays of several shapes, one that `moves` changes, and one for `undo`."""

    nested: "Saved[Counters]"
    levels: Saved[np.ndarray]
    ones: np.ndarray

    def max_depth(self):
        return 3

    def max_moves(self):
        return 2

    def moves(self, depth, out):
        self.levels[0] += 1
        out[0], out[1] = 0, 1
        return FULL if depth == 3 else 2

    def place(self, depth, bit):
        self.nested.total[()] += bit / 2
        self.nested.rows[1][1, depth] += bit
        self.ones[0] += bit

    def undo(self, depth, bit):
        self.ones[0] -= bit

    def solution(self, path):
        return float(self.nested.total), self.nested.rows[1][1].tolist(), self.levels[0], self.ones[0]


@pytest.mark.parametrize("plain", [False, True])
def test_every_kind_of_field_is_restored(plain):
    rows = np.zeros(0, bool), np.zeros((2, 3), np.int8, order="F")
    problem = Mixed(Counters(np.zeros(()), rows), np.zeros(1, np.int16), np.zeros(1, int))
    expected = [(sum(bits) / 2, list(bits), 4, sum(bits)) for bits in itertools.product((0, 1), repeat=3)]
    assert list(backtrack.solutions(problem, plain=plain)) == expected


def test_threads_and_checkpoints(tmp_path):
    problem, saved = assignment(random_prices(6, 0)), tmp_path / "saved"
    assert list(backtrack.solutions(problem, jobs=2, plain=True)) == list(itertools.permutations(range(6)))
    assert backtrack.count(problem, max_nodes=500, checkpoint=saved, plain=True).stopped == "nodes"
    assert backtrack.count(problem, checkpoint=saved, plain=True).solutions == 720
    assert json.loads(saved.read_text())["version"] == 4


def test_studying_the_search(tmp_path, monkeypatch):
    monkeypatch.setattr("backtrack.jit.loader.DISABLED", True)
    problem = assignment(random_prices(4, 0))
    backtrack.verify(problem, nodes=50)
    assert backtrack.estimate(problem, probes=10).solutions == 24
    assert backtrack.compare({"it": problem}).records[0]["nodes"] == 4 + 12 + 24 + 24
    assert backtrack.trace(problem, tmp_path / "log").solutions == 24
    backtrack.replay(problem, tmp_path / "page.html", max_events=20)
    assert "BoundedAssignment" in (tmp_path / "page.html").read_text()


class Unmarked(NamedTuple):
    n: int
    row: np.ndarray

    max_depth, max_moves, gap = Langford.max_depth, Langford.max_moves, Langford.gap
    moves, check, place = Langford.moves, Langford.check, Langford.place


@pytest.mark.parametrize("plain", [False, True])
def test_a_field_that_nothing_would_restore_is_refused(plain):
    with pytest.raises(ProblemError, match=r"(?s)no undo.*Saved\[np.ndarray\].*self.row\[left\] = "):
        backtrack.count(Unmarked(*langford(4)), plain=plain)


def test_the_problem_is_left_as_it_was():
    problem = assignment(random_prices(3, 0), Assignment)
    backtrack.first(problem, plain=True)
    assert (problem.taken.any(), problem.prices.flags.writeable) == (False, True)
