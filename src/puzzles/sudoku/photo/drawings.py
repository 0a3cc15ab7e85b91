"""Whether a variant's clues are drawn on a grid. Unlike digits, they cross from cell to cell."""

import numpy as np

from puzzles.sudoku.photo.ink import CELL, MARGIN

FAINTEST = 0.13  # of a digit's ink
FEWEST_CROSSINGS = 4
ALONG = slice(CELL // 2 - 9, CELL // 2 + 9)  # the middle of an edge


def has_drawings(grey: np.ndarray) -> bool:
    """Lines, arrows or dots. `grey` is the ink of each cell."""
    cells = grey[:, MARGIN:-MARGIN, MARGIN:-MARGIN].reshape(9, 9, CELL, CELL)
    crossings = _crossings(cells) + _crossings(cells.transpose(1, 0, 3, 2))
    return crossings >= FEWEST_CROSSINGS or _has_diagonal(cells) or _has_diagonal(cells[:, ::-1, :, ::-1])


def _crossings(cells: np.ndarray) -> int:
    """How many edges between rows have ink on both sides, at one place. A fold crosses a whole column of them."""
    sides = np.array([cells[:-1, :, -7:-3], cells[1:, :, 3:7]])
    beyond_line = (sides - np.median(sides[..., 5:-5], axis=-1, keepdims=True)).max(axis=3)
    is_crossed = beyond_line.min(axis=0)[..., ALONG].max(axis=2) > FAINTEST
    in_column = is_crossed.sum(axis=0)
    return int(in_column[in_column < 5].sum())


def _has_diagonal(cells: np.ndarray) -> bool:
    """From the top left. It is looked for near the corners of the cells, where no digit is."""
    on_diagonal = cells[range(9), range(9)]
    on_it = np.minimum(on_diagonal[:, 7:10, 7:10].max(axis=(1, 2)), on_diagonal[:, -10:-7, -10:-7].max(axis=(1, 2)))
    beside = np.maximum(on_diagonal[:, 7:10, -10:-7].max(axis=(1, 2)), on_diagonal[:, -10:-7, 7:10].max(axis=(1, 2)))
    return bool((on_it - beside > FAINTEST).sum() >= 6)
