"""The first errors that a newcomer meets name the line and the remedy."""

import numpy as np
import pytest

import backtrack
from backtrack import ProblemError
from examples.langford import Langford, langford


class Divides(Langford):
    def place(self, depth, left):
        super().place(depth, left)
        self.row[left] += 0 // (depth - 3)

    def undo(self, depth, left):
        self.row[left] = 0 // (self.n - 3)


class Narrow(Langford):
    def max_moves(self):
        return 4


def test_an_exception_keeps_its_type_and_gains_the_line():
    with pytest.raises(ZeroDivisionError) as caught:
        backtrack.count(Divides(*langford(7)))
    (note,) = caught.value.__notes__
    assert "Divides, at depth 3 after the moves (0, 2, 1)" in note
    assert ("plain=True" in note, note.endswith("self.row[left] += 0 // (depth - 3)")) == (True, True)


def test_an_exception_on_the_way_back_up():
    with pytest.raises(ZeroDivisionError) as caught:
        backtrack.count(Divides(*langford(3)), jobs=2)
    assert caught.value.__notes__[0].endswith("0 // (self.n - 3)")


@pytest.mark.parametrize("plain", [False, True])
def test_too_many_moves(plain):
    with pytest.raises(
        ProblemError, match=r"(?s)depth 2, Narrow.moves.*raise max_moves\(\), which is 4.*out\[left\] ="
    ):
        backtrack.count(Narrow(*langford(4)), plain=plain)


def test_thousands_of_moves_too_many():
    with pytest.raises(ProblemError, match=r"raise max_moves\(\), which is 4"):
        backtrack.count(Narrow(3, np.zeros(50_000, np.int8)))


@pytest.mark.parametrize(("row", "remedy"), [([0], "np.array"), ({0: 0}, "number its keys"), ({0}, "array of bools")])
def test_a_field_that_is_not_an_array(row, remedy):
    with pytest.raises(ProblemError, match=f"(?s)Langford.row is a.*{remedy}.*row: np.ndarray"):
        backtrack.count(Langford(3, row))
