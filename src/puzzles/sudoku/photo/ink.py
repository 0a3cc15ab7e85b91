"""The cells of a grid as ink: how much each pixel differs from the paper near it, whatever the light."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from puzzles.sudoku.photo.mesh import area, in_picture, straightened
from puzzles.sudoku.photo.network import SIDE

CELL, MARGIN = 56, 4  # pixels. A cell's picture has a margin of its neighbours.
WHOLE = CELL + 2 * MARGIN
MIDDLE = np.s_[:, 15:-15, 15:-15]
WIDEST_STROKE = np.ones((23, 23), np.uint8)
FEWEST_GIVENS = 17


class Ink(NamedTuple):
    """Each array has an entry for each cell, row by row."""

    grey: np.ndarray  # 0 for paper, and 1 for the ink of a typical digit
    colour: np.ndarray  # the share of red, green and blue light that the ink takes
    paper: np.ndarray  # the red, green and blue behind the ink
    in_view: np.ndarray  # how much of the cell's middle is in the picture

    def for_network(self, trim: int = 0) -> np.ndarray:
        cells = self.grey[:, trim : WHOLE - trim, trim : WHOLE - trim]
        return np.array([cv2.resize(cell, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for cell in cells]).clip(0, 2)


def ink_of(picture: np.ndarray, mesh: np.ndarray) -> Ink:
    flat = sharp_view(picture, mesh).astype(np.float32)
    seen = _cells(in_picture(picture, mesh, CELL, MARGIN))
    colour = np.where(_is_light_on_dark(flat)[:, None, None, None], _dark_ink(255 - flat), _dark_ink(flat))
    grey = colour @ np.array([0.25, 0.6, 0.15], np.float32)
    grey = (grey - np.quantile(grey[:, ::2, ::2], 0.3, axis=(1, 2), keepdims=True)).clip(0) * seen
    strongest = np.sort(np.quantile(grey[MIDDLE], 0.98, axis=(1, 2)))[-FEWEST_GIVENS:]
    paper = np.median(_cells(flat)[:, 10:-10:2, 10:-10:2], axis=(1, 2))
    return Ink(grey / max(float(np.median(strongest)), 0.05), colour, paper, seen[MIDDLE].mean(axis=(1, 2)))


def sharp_view(picture: np.ndarray, mesh: np.ndarray) -> np.ndarray:
    """The straightened grid. A large one is scaled down first, so that no thin line falls between the pixels."""
    scale = min(1.0, 9 * CELL / area(mesh) ** 0.5)
    smaller = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return straightened(smaller, (mesh + 0.5) * scale - 0.5, CELL, MARGIN)


def _cells(flat: np.ndarray) -> np.ndarray:
    windows = sliding_window_view(flat, (WHOLE, WHOLE), axis=(0, 1))[::CELL, ::CELL]
    return np.moveaxis(windows, (-2, -1), (2, 3)).reshape(81, WHOLE, WHOLE, *flat.shape[2:])


def _dark_ink(flat: np.ndarray) -> np.ndarray:
    paper = cv2.morphologyEx(cv2.blur(flat, (3, 3)), cv2.MORPH_CLOSE, WIDEST_STROKE)
    return _cells((paper - flat) / (paper + 10))


def _is_light_on_dark(flat: np.ndarray) -> np.ndarray:
    """For each cell. Most follow the grid as a whole, but an app may show the selected cell the other way round."""
    inside = _cells(cv2.blur(flat.mean(axis=2), (3, 3)))[:, 11:-11, 11:-11]
    low, middle, high = np.quantile(inside, (0.02, 0.5, 0.98), axis=(1, 2))
    darker, lighter = middle - low, high - middle
    if lighter.sum() > darker.sum():
        return ~((darker > 4 * lighter) & (darker > 50))
    return (lighter > 4 * darker) & (lighter > 50)
