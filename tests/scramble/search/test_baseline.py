"""The random boards of the baseline."""

import numpy as np
import pytest

from backtrack.support.rng import new_rng
from puzzles import scramble
from puzzles.scramble.search.baseline import shuffled_pieces
from puzzles.scramble.search.tiles import Tiles
from tests.conftest import DATA


@pytest.mark.parametrize(("turns", "expected"), [(True, {0, 1, 2, 3}), (False, {0})])
def test_pieces_are_turned_only_if_they_may_be(turns, expected):
    boards = shuffled_pieces(Tiles(scramble.read(DATA / "scramble" / "bugs.json", turns=turns)))
    board, rng, seen = np.zeros(9, np.int64), new_rng(1), set()
    boards.deal(board, rng)
    for _ in range(30):
        boards.mutate(board, rng)
        seen |= set(board % 4)
    assert (seen, sorted(board // 4)) == (expected, list(range(9)))
