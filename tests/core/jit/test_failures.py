"""The errors for a problem that cannot run."""

import json
from typing import NamedTuple

import numpy as np
import pytest

import backtrack
from backtrack import ProblemError
from examples.langford import Langford, langford

TABLE = {1: 2}


@pytest.fixture
def plain_check():
    """Here the automatic check is compiled, as it is for users."""


def helper(move):
    return json.dumps(move)


class UsesADict(Langford):
    def check(self, depth, left):
        return TABLE[1] == 2


class Assigns(Langford):
    def place(self, depth, left):
        self.n = 3


class CallsPython(Langford):
    def place(self, depth, left):
        helper(left)


class Misspells(Langford):
    def place(self, depth, left):
        self.rwo[left] = 1


class Forgets(Langford):
    def check(self, depth, left):
        if left:
            return True


class TakesTooFew(Langford):
    def place(self, left):
        pass


class Halves(Langford):
    def moves(self, depth, out):
        return depth / 2


class Walrus(Langford):
    def check(self, depth, left):
        first = last = 0
        return (taken := self.row[left]) > first and taken > last


class Keyed(Langford):
    def check(self, depth, left):
        return min(range(3), key=lambda at: self.row[at]) > 0


class Ranges(Langford):
    def moves(self, depth, out):
        out[:3] = range(3)
        return 3


class Lacks(NamedTuple):
    n: int
    row: np.ndarray


@pytest.mark.parametrize(
    ("kind", "cause", "line"),
    [
        (UsesADict, "UsesADict.check: Untyped global name 'TABLE'", "return TABLE[1] == 2"),
        (Assigns, "n cannot be assigned to", "self.n = 3"),
        (CallsPython, "helper: Unknown attribute 'dumps'", "return json.dumps(move)"),
        (Misspells, "Unknown attribute 'rwo'", "self.rwo[left] = 1"),
        (Forgets, "without returning anything", "if left:"),
        (TakesTooFew, "must take (self, depth, move)", "def place(self, left):"),
        (Halves, "returns float64", "def moves(self, depth, out):"),
        (Walrus, "assign the name in a statement of its own. With plain=True", "return (taken :="),
        (Keyed, "cannot be passed as key= here; loop over", "return min(range(3)"),
        (Ranges, "write np.arange(...) in place of range", "out[:3] = range(3)"),
        (Lacks, "has no method max_depth", "class Lacks(NamedTuple):"),
        (lambda n, row: Langford(n, list(row)), "Langford.row is a list", "row: np.ndarray"),
    ],
)
def test_a_short_error_points_at_the_line(kind, cause, line):
    with pytest.raises(ProblemError) as caught:
        backtrack.count(kind(*langford(3)))
    assert len(caught.traceback) == 2  # this test's line, and one of the library's
    message, place, source = str(caught.value).split("\n")
    assert (cause in message, '.py", line' in place, source.strip().startswith(line)) == (True, True, True)
    assert ("plain=True" in message) == message.startswith("numba cannot compile")
