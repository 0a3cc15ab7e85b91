"""A problem's fields: their marks, and the copies that a search makes of them."""

import sys
from typing import NamedTuple

import numpy as np
import pytest

import backtrack
from backtrack import Constant, Scratch
from backtrack.engine.dfs.fields import field_marks
from tests.problems import Tree, tree


class Pair(NamedTuple):
    word: np.ndarray
    more: tuple
    tables: Constant[tuple]

    width, height, banned = 2, 2, -1
    max_depth, max_moves, moves = Tree.max_depth, Tree.max_moves, Tree.moves
    check, place, undo = Tree.check, Tree.place, Tree.undo


def test_fields_that_share_memory_are_refused_by_name():
    row, table = np.full(4, -1), np.zeros(3)
    with pytest.raises(backtrack.ProblemError, match=r"(?s)Pair.word and more\[1\] share memory.*more: tuple"):
        backtrack.count(Pair(row[:2], (table, row[1:]), ()), plain=True)
    with pytest.raises(backtrack.ProblemError, match=r"word and tables\[0\] share memory"):
        backtrack.verify(Pair(row, (), (row,)))
    assert backtrack.count(Pair(row[::2], (row[1::2],), (table, table)), plain=True).solutions == 4


class Viewing(Tree):
    def solution(self, path):
        return {"word": self.word[:], "letters": (letter for letter in self.word)}


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_solution_that_is_a_view_does_not_change(jobs):
    found = list(backtrack.solutions(tree(2, 2, kind=Viewing), plain=True, jobs=jobs))
    words = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert [each["word"].tolist() for each in found] == [list(each["letters"]) for each in found] == words


@pytest.mark.parametrize("future", ["", "from __future__ import annotations"])
def test_marks_are_seen_however_annotations_are_evaluated(future):
    scope = globals() | {"Scratch": Scratch}
    exec(f"{future}\nclass Marked(NamedTuple):\n a: Constant[int]\n b: Scratch[np.ndarray]\n c: int", scope)
    assert field_marks(scope["Marked"]) == {"a": {"constant"}, "b": {"scratch"}, "c": set()}


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14")
def test_lazy_annotations_may_name_what_was_never_imported():
    scope = globals() | {"Scratch": Scratch}
    exec("class Marked(NamedTuple):\n a: Constant[Missing]\n b: missing.Scratch[Missing]\n c: Missing", scope)
    assert field_marks(scope["Marked"]) == {"a": {"constant"}, "b": {"scratch"}, "c": set()}
