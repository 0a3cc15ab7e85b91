"""Telling the givens from a player's digits by comparing them. The network sees one cell at a time, but a puzzle's
givens are all printed alike: in one size, place, colour and weight, and each 5 like every other.
"""

import itertools
from typing import NamedTuple

import cv2
import numpy as np

from puzzles.sudoku.photo.ink import CELL, FEWEST_GIVENS, WHOLE, Ink

HEIGHT, DOWN, ACROSS, WIDTH, STRENGTH, RED, BLUE = range(7)
PLACE, COLOUR = [HEIGHT, DOWN, ACROSS], [RED, BLUE]
FORM, INK = [*PLACE, WIDTH], [*COLOUR, STRENGTH]
LEAST_SPREADS = np.array([0.015, 0.015, 0.015, 0.06, 0.03, 0.015, 0.015])  # of each measure, among the givens
TAILS = np.array([1.5, 1.5, 1.5, 1.5, 3, 3, 3])  # a spread, in median deviations. The light changes the ink.
USUAL, UNLIKE, FAR = 2, 4, 5  # spreads from the givens' middle
FORM_WEIGHTS = np.array([0.5, 1, 1, 0.3])  # Heights and widths differ a little from digit to digit.
SAME_SHADE, OTHER_SHADE = 5, 30  # of 255
INSIDE = slice(8, WHOLE - 8)  # clear of the lines
SHAPE = 40  # pixels
SHIFTS = np.array(list(itertools.product((0, -0.8, 0.8), repeat=2)))  # since a smudge moves a digit's centre


class Styles(NamedTuple):
    measures: np.ndarray  # a row for each cell
    shapes: np.ndarray  # each cell's digit, centred and at each of the SHIFTS, as a unit vector


def styles_of(ink: Ink) -> Styles:
    measures, shapes = zip(*map(_style, ink.grey, ink.colour), strict=True)
    return Styles(np.array(measures), np.array(shapes))


def evidence_of_print(styles: Styles, digits: np.ndarray, printed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each cell, what its form and what its ink add to the log of the odds that it is a given.

    `printed` has the cells that look printed on their own, and so it may include a neat hand or an app's player.
    """
    alike = _givens_style(styles.measures, printed)
    deviations = _deviations(styles.measures, alike)
    odd_form = (deviations[:, FORM] - USUAL).clip(0, 6) @ FORM_WEIGHTS
    inks = (styles.measures / _usual(styles.measures[alike])[1])[:, INK]
    odd_ink = 2 * (_ink_gaps(inks, alike, printed) - USUAL).clip(0)
    may_be_given = printed & (odd_form + odd_ink < FAR)
    likely = [cell for cell in np.argsort(deviations.sum(axis=1)) if may_be_given[cell]]
    by_twin = 2 * (1 - _from_twin(styles, digits, likely).clip(0))
    by_twin = np.where(np.isnan(by_twin), -odd_form, by_twin)  # With no twin, the measures count twice.
    return by_twin - odd_form, -odd_ink


def _ink_gaps(inks: np.ndarray, alike: np.ndarray, printed: np.ndarray) -> np.ndarray:
    """The longest step on the way from the givens' ink to each cell's. A stain changes the ink by small steps."""
    steps, gaps = np.linalg.norm(inks[:, None] - inks, axis=2), np.where(alike, 0, np.inf)
    for _ in range(5):
        gaps = np.maximum(steps[:, printed], gaps[printed]).min(axis=1)
    return gaps


def _givens_style(measures: np.ndarray, printed: np.ndarray) -> np.ndarray:
    """The cells that are most alike. If an app has two such sets, the givens are the plainer and the heavier."""
    found = [_most_alike(measures, printed)]
    if (rest := printed & ~found[0]).sum() >= FEWEST_GIVENS:
        found.append(_most_alike(measures, rest))
    unevenness = [_usual(measures[cells])[1][PLACE].sum() for cells in found]
    typed = [cells for cells, uneven in zip(found, unevenness, strict=True) if uneven < 1.3 * min(unevenness)]
    return max(typed, key=lambda cells: (cells.sum() >= FEWEST_GIVENS, _boldness(measures[cells].mean(axis=0))))


def _boldness(style: np.ndarray) -> float:
    return style[WIDTH] + style[STRENGTH] - 3 * np.abs(style[COLOUR]).sum()


def _most_alike(measures: np.ndarray, among: np.ndarray) -> np.ndarray:
    """It starts from the cell with the nearest neighbours, and takes in those that are like them."""
    scaled = measures[among] / LEAST_SPREADS
    distances = np.abs(scaled[:, None] - scaled).sum(axis=2)
    reach = np.sort(distances, axis=1)[:, :FEWEST_GIVENS].max(axis=1)
    alike = among.copy()
    alike[among] = distances[np.argmin(reach)] <= reach.min()
    for _ in range(3):
        alike = among & (_deviations(measures, alike).max(axis=1) < UNLIKE)
    return alike


def _deviations(measures: np.ndarray, alike: np.ndarray) -> np.ndarray:
    middle, spread = _usual(measures[alike])
    return np.abs(measures - middle) / spread


def _usual(measures: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    middle = np.median(measures, axis=0)
    return middle, np.maximum(TAILS * np.median(np.abs(measures - middle), axis=0), LEAST_SPREADS)


def _from_twin(styles: Styles, digits: np.ndarray, likely: list[int]) -> np.ndarray:
    """By how many spreads more than usual each shape differs from its twin, or NaN if it has none.

    A twin is the nearest given of the same digit. A neat hand repeats itself too, so the `likely` givens are trusted
    in their order, and only if they match those before them.
    """
    are_twins = (digits[:, None] == digits) & ~np.eye(81, dtype=bool)
    overlaps, widths = (styles.shapes @ styles.shapes[:, 0].T).max(axis=1), styles.measures[:, WIDTH]
    differences = np.where(are_twins, np.log(1.01 - overlaps + 0.15 * (widths[:, None] - widths) ** 2), np.nan)
    nearest = np.fmin.reduce(differences[likely][:, likely], axis=1)
    middle, high = np.quantile(np.nan_to_num(nearest, nan=np.log(0.01)), (0.5, 0.75))
    differences = (differences - middle) / np.clip(0.2 + 1.5 * (high - middle), 0, 0.6)
    trusted = np.full(81, np.nan)
    for cell in likely:
        if not trusted[cell] > UNLIKE:
            trusted = np.fmin(trusted, differences[cell])
    return trusted


def unshaded(paper: np.ndarray, printed: np.ndarray, empty: np.ndarray) -> np.ndarray:
    """The printed digits without the shade, if an app shows its givens on a shade that no empty cell has."""
    is_alike = np.abs(paper[:, None] - paper).max(axis=2) <= SAME_SHADE
    is_plain = (is_alike & empty).any(axis=1)
    shades = is_alike & printed & ~is_plain
    shaded = shades[np.argmax(shades.sum(axis=1))]
    if shaded.sum() < FEWEST_GIVENS or not (printed & is_plain).any() or not _lie_among(empty, shaded):
        return np.zeros(81, bool)
    return printed & is_plain


def highlighted(paper: np.ndarray) -> np.ndarray:
    """The cells with a shade that few others have, as an app shows the selected cell or digit."""
    return (np.abs(paper[:, None] - paper).max(axis=2) < OTHER_SHADE).sum(axis=1) <= 9


def _lie_among(cells: np.ndarray, others: np.ndarray) -> bool:
    """Whether most of the cells touch one of the others. Those under a shadow or a glare lie together."""
    near = cv2.dilate(others.reshape(9, 9).astype(np.uint8), np.ones((3, 3), np.uint8)).ravel()
    return bool(near[cells].mean() >= 0.6)


def _style(grey: np.ndarray, colour: np.ndarray) -> tuple[list[float], np.ndarray]:
    is_ink = _digit_in(grey[INSIDE, INSIDE])
    if not is_ink.any():
        return [0.0] * len(LEAST_SPREADS), np.zeros((len(SHIFTS), SHAPE**2), np.float32)
    values = grey[INSIDE, INSIDE] * cv2.dilate(is_ink.astype(np.uint8), np.ones((3, 3), np.uint8))
    is_core = values >= np.quantile(values[is_ink], 0.7)
    red, green, blue = colour[INSIDE, INSIDE][is_core].mean(axis=0)
    solid = values / values[is_core].mean()
    (top, bottom), (left, right) = (_extent(solid.max(axis=axis).clip(0, 0.6) ** 2) for axis in (1, 0))
    place = [(bottom - top) / CELL, (top + bottom) / 2 / CELL, (left + right) / 2 / CELL]
    moments = cv2.moments(values)
    centre = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    smooth = cv2.GaussianBlur(values, (0, 0), 1)
    shapes = np.array([cv2.getRectSubPix(smooth, (SHAPE, SHAPE), centre + shift).ravel() for shift in SHIFTS])
    shapes -= shapes.mean(axis=1, keepdims=True)
    measures = [*place, np.log(_stroke_width(solid)), values[is_core].mean(), red - green, blue - green]
    return measures, shapes / np.linalg.norm(shapes, axis=1, keepdims=True).clip(1e-6)


def _stroke_width(solid: np.ndarray) -> float:
    """Of the thick strokes, since the digits of one typeface have different shares of thin ones."""
    depths = cv2.distanceTransform((cv2.resize(solid, None, fx=3, fy=3) > 0.5).astype(np.uint8), cv2.DIST_L2, 5)
    return float((depths**3).sum() / (depths**2).sum())


def _extent(ink: np.ndarray) -> np.ndarray:
    """The two places between which nearly all of it lies."""
    return np.interp((0.02, 0.98), np.cumsum(ink) / ink.sum(), np.arange(len(ink)))


def _digit_in(grey: np.ndarray) -> np.ndarray:
    """The strokes that reach the middle of the cell."""
    middle = np.s_[10:-10, 12:-12]
    _, labels = cv2.connectedComponents((grey > max(0.35 * grey[middle].max(), 0.1)).astype(np.uint8))
    return (labels > 0) & np.isin(labels, labels[middle])
