"""A checkpoint resumes the same search, and no other."""

import shutil

import numpy as np
import pytest

import backtrack
from tests.conftest import TESTS
from tests.problems import Queens, Tree, queens, tree

LATE = np.array([[False] * 3, [False] * 3, [False] * 3])
DEEPEST = 99


def is_late(first, letter, *, strict=True):
    return strict and first == 2 and LATE[first, letter]


class Picky(Tree):
    """What the globals rule out is far beyond the first nodes."""

    least = 0

    def check(self, depth, letter):
        return not (depth and is_late(self.word[0], letter)) and self.least <= depth < DEEPEST


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("LATE", lambda patch: patch.setitem(globals(), "LATE", np.eye(3, dtype=bool))),
        ("DEEPEST", lambda patch: patch.setitem(globals(), "DEEPEST", 98)),
        ("least", lambda patch: patch.setattr(Picky, "least", -1)),
        ("the defaults of is_late", lambda patch: patch.setattr(is_late, "__kwdefaults__", {"strict": False})),
    ],
)
def test_a_value_that_the_hooks_read_has_changed(name, change, monkeypatch, tmp_path):
    problem, options = tree(3, 6, kind=Picky), {"plain": True, "checkpoint": tmp_path / "saved"}
    backtrack.count(problem, max_nodes=10, **options)
    change(monkeypatch)
    with pytest.raises(backtrack.CheckpointError, match=f"another value of {name},"):
        backtrack.count(problem, **options)
    monkeypatch.undo()
    assert backtrack.count(problem, **options).solutions == 3**6


def test_garbage_in_a_scratch_field_does_not_matter_but_what_is_read_does(tmp_path):
    backtrack.count(queens(7), max_nodes=50, checkpoint=tmp_path / "saved", plain=True)
    garbage = np.full((8, 3), 77)
    with pytest.raises(backtrack.CheckpointError, match="starting value of a Scratch field"):
        backtrack.count(Queens(7, garbage), checkpoint=tmp_path / "saved")
    garbage[0] = 0
    assert backtrack.count(Queens(7, garbage), checkpoint=tmp_path / "saved").solutions == 40


def test_a_checkpoint_that_has_no_globals_resumes(tmp_path):
    saved = shutil.copy(TESTS / "fixtures" / "checkpoint-1-queens.json", tmp_path)
    with pytest.raises(backtrack.CheckpointError, match="another puzzle"):
        backtrack.count(queens(9), checkpoint=saved)
    result = backtrack.count(queens(8), checkpoint=saved, max_nodes=1100)
    assert (result.solutions, result.nodes, result.complete) == (92, 2056, True)


SOURCE = '''from tests.problems import Tree
def is_late(depth): return depth > 9
class Edited(Tree):
    def accept(self, depth):
        """All of them."""
        return self.word[0] < 5 or is_late(depth)
'''


@pytest.mark.parametrize("has_source", [True, False])
@pytest.mark.parametrize(("old", "new", "name"), [("< 5", "< 2", "accept"), ("> 9", ">= 9", "is_late")])
def test_a_hook_is_edited_where_the_first_nodes_do_not_show_it(old, new, name, has_source, tmp_path):
    def count(source, **more):
        scope, file = {"__name__": "script"}, tmp_path / f"script{hash(source)}.py"
        if has_source:
            file.write_text(source)
        exec(compile(source, file, "exec"), scope)
        return backtrack.count(tree(3, 6, kind=scope["Edited"]), plain=True, checkpoint=tmp_path / "saved", **more)

    count(SOURCE, max_nodes=10)
    with pytest.raises(backtrack.CheckpointError, match=f"other code in {name};"):
        count(SOURCE.replace(old, new))
    tidied = "# A comment.\n" + SOURCE.replace(" or ", "  or ").replace("All of", "Each of" if has_source else "All of")
    assert count(tidied).solutions == 3**6
