"""How many photographs are read rightly. SUDOKU_PHOTOS names their folder, where `expected.json` has their lines."""

import json
import os
from pathlib import Path

import pytest

from puzzles import sudoku


@pytest.mark.skipif("SUDOKU_PHOTOS" not in os.environ, reason="needs SUDOKU_PHOTOS")
def test_photographs():
    folder = Path(os.environ["SUDOKU_PHOTOS"])
    expected = json.loads((folder / "expected.json").read_text())
    found = {name: puzzle for name in expected for puzzle in sudoku.read(folder / name, on_error=print)}
    right = {name for name, puzzle in found.items() if str(puzzle) == expected[name]}
    doubted = {name for name, puzzle in found.items() if puzzle.scan.doubtful}
    print(f"{len(right)} of {len(expected)} are right, and {len(doubted)} have a doubtful cell.")
    assert found.keys() <= right | doubted
