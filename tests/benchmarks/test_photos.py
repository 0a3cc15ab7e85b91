"""How many pictures are read rightly.

SUDOKU_PHOTOS names a folder of photographs, where `expected.json` has their lines. SUDOKU_HANDS names a folder of
handwriting fonts, for the pictures that are drawn.
"""

import json
import os
from collections import Counter
from pathlib import Path

import pytest

from backtrack import InputError
from puzzles.sudoku.api.picture import read_picture
from puzzles.sudoku.reading import ReadingOptions
from tests.sudoku.photo.trials import SPOILERS, in_an_app, on_paper, spoiled

FIRST_SEED = 1000  # The reader was tuned on lower ones.


def outcome(picture, givens):
    try:
        puzzle = read_picture(picture, ReadingOptions()).puzzle
    except InputError:
        return "refused"
    return ("right" if str(puzzle) == givens else "wrong") + (" with doubt" if puzzle.scan.doubtful else "")


def check(name, trials):
    outcomes = Counter(outcome(picture, givens) for picture, givens, *_ in trials)
    print(f"\n{name}: {dict(outcomes)}")
    assert not outcomes["wrong"]


@pytest.mark.skipif("SUDOKU_PHOTOS" not in os.environ, reason="needs SUDOKU_PHOTOS")
@pytest.mark.parametrize("way", ["as taken", *SPOILERS])
def test_photographs(way):
    folder = Path(os.environ["SUDOKU_PHOTOS"])
    expected = json.loads((folder / "expected.json").read_text())
    pictures = ((folder / name).read_bytes() for name in expected)
    if way in SPOILERS:
        pictures = (spoiled(picture, way, seed) for seed, picture in enumerate(pictures))
    check(way, zip(pictures, expected.values(), strict=True))


@pytest.mark.skipif("SUDOKU_HANDS" not in os.environ, reason="needs SUDOKU_HANDS")
def test_handwriting():
    hands = sorted(Path(os.environ["SUDOKU_HANDS"]).glob("*.ttf"))
    check("handwriting", (on_paper(FIRST_SEED + at, hands) for at in range(300)))


def test_apps():
    check("apps", (in_an_app(FIRST_SEED + at) for at in range(100)))
