"""Telling the givens from a player's digits by comparing them. The network sees one cell at a time, but a puzzle's
givens are all printed alike: in one size, place, colour and weight, and each 5 like every other.
"""

from typing import NamedTuple

import cv2
import numpy as np

from puzzles.sudoku.photo.ink import CELL, FEWEST_GIVENS, WHOLE, Ink

HEIGHT, DOWN, ACROSS, WIDTH, STRENGTH, RED, BLUE = range(7)
LEAST_SPREADS = np.array([0.018, 0.025, 0.035, 0.1, 0.07, 0.02, 0.02])  # of each measure, among printed digits
LEAST_TWIN_SPREAD = 0.3
LEAST_EVIDENCE, MOST_EVIDENCE = np.array([-3] * 7 + [-6]), 3  # from each measure, and from the twin
LEAST_GAPS = {RED: 0.09, BLUE: 0.09, STRENGTH: 0.15, WIDTH: 0.2}  # between two styles of type
FEW = 3  # cells, which are too few to have a style of their own
SAME_SHADE = 5  # of 255
INSIDE = slice(8, WHOLE - 8)  # clear of the lines
SHAPE = 40  # pixels


class Styles(NamedTuple):
    measures: np.ndarray  # a row for each cell
    shapes: np.ndarray  # each cell's digit, centred, as a unit vector


def styles_of(ink: Ink) -> Styles:
    measures, shapes = zip(*map(_style, ink.grey, ink.colour), strict=True)
    return Styles(np.array(measures), np.array(shapes))


def evidence_of_print(styles: Styles, digits: np.ndarray, printed: np.ndarray, written: np.ndarray) -> np.ndarray:
    """For each cell, the log of how much more it is like the `printed` cells than like the `written` ones.

    If few are written, handwriting is taken to be like the print but less even.
    """
    measures = np.column_stack([styles.measures, _from_twin(styles.shapes, digits, printed)])
    usual, spread = _usual(measures[printed], np.append(LEAST_SPREADS, LEAST_TWIN_SPREAD))
    by_hand = _usual(measures[written], 1.5 * spread) if written.sum() > FEW else (usual, 4 * spread)
    evidence = _log_density(measures, usual, spread) - _log_density(measures, *by_hand)
    return np.nansum(evidence.clip(LEAST_EVIDENCE, MOST_EVIDENCE), axis=1)


def _from_twin(shapes: np.ndarray, digits: np.ndarray, printed: np.ndarray) -> np.ndarray:
    """The log of each shape's difference from the nearest printed one of the same digit, or NaN if there is none."""
    are_twins = (digits[:, None] == digits) & printed & ~np.eye(81, dtype=bool)
    differences = 1 - (shapes @ shapes.T * are_twins).max(axis=1)
    return np.where(are_twins.any(axis=1), np.log(differences + 0.01), np.nan)


def _usual(measures: np.ndarray, least_spread: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    known = np.ma.masked_invalid(measures)
    middle = np.ma.median(known, axis=0)
    spread = 1.5 * np.ma.median(np.abs(known - middle), axis=0)
    return middle.filled(np.nan), np.maximum(spread.filled(np.nan), least_spread)


def _log_density(values: np.ndarray, middle: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """Of Student's t with four degrees of freedom, whose long tails allow for a crease or a glare."""
    return -2.5 * np.log1p(((values - middle) / spread) ** 2 / 4) - np.log(spread)


def second_style(styles: Styles, printed: np.ndarray) -> np.ndarray:
    """The printed digits that are clearly in another colour or weight than the givens, as an app shows a player's."""
    for measure, least_gap in LEAST_GAPS.items():
        values = styles.measures[:, measure]
        ordered = np.sort(values[printed])
        at = np.argmax(np.diff(ordered)) + 1
        lower, upper = ordered[:at], ordered[at:]
        spreads_apart = 3 if min(len(lower), len(upper)) > FEW else 8  # A few may differ by a glare or a shadow.
        if upper[0] - lower[-1] < max(least_gap, spreads_apart * max(lower, upper, key=len).std()):
            continue
        if min(len(lower), len(upper)) < FEWEST_GIVENS:
            upper_is_given = len(upper) > len(lower)
        else:  # Givens are the less colourful, or else the heavier.
            upper_is_given = measure not in (RED, BLUE) or abs(upper.mean()) < abs(lower.mean())
        second = printed & ((values >= upper[0]) != upper_is_given)
        if _lie_among(second, printed & ~second):
            return second
    return np.zeros(81, bool)


def unshaded(paper: np.ndarray, printed: np.ndarray, empty: np.ndarray) -> np.ndarray:
    """The printed digits without the shade, if an app shows its givens on a shade that no empty cell has."""
    is_alike = np.abs(paper[:, None] - paper).max(axis=2) <= SAME_SHADE
    shades = is_alike & printed & ~(is_alike & empty).any(axis=1, keepdims=True)
    shaded = shades[np.argmax(shades.sum(axis=1))]
    is_plain = (is_alike & empty).any(axis=1)
    if shaded.sum() < FEWEST_GIVENS or not (printed & is_plain).any() or not _lie_among(empty, shaded):
        return np.zeros(81, bool)
    return printed & is_plain


def _lie_among(cells: np.ndarray, others: np.ndarray) -> bool:
    """Whether most of the cells touch one of the others. Those under a shadow or a glare lie together."""
    near = cv2.dilate(others.reshape(9, 9).astype(np.uint8), np.ones((3, 3), np.uint8)).ravel()
    return bool(near[cells].mean() >= 0.6)


def _style(grey: np.ndarray, colour: np.ndarray) -> tuple[list[float], np.ndarray]:
    is_ink = _digit_in(grey[INSIDE, INSIDE])
    if not is_ink.any():
        return [0.0] * len(LEAST_SPREADS), np.zeros(SHAPE**2)
    values = grey[INSIDE, INSIDE] * cv2.dilate(is_ink.astype(np.uint8), np.ones((3, 3), np.uint8))
    is_core = values >= np.quantile(values[is_ink], 0.7)
    red, green, blue = colour[INSIDE, INSIDE][is_core].mean(axis=0)
    solid = values / values[is_core].mean()
    stroke = 2 * solid.sum() / np.hypot(*np.gradient(np.pad(solid, 1))).sum()
    (top, bottom), (left, right) = _extent(values.sum(axis=1)), _extent(values.sum(axis=0))
    place = [(bottom - top) / CELL, (top + bottom) / 2 / CELL, (left + right) / 2 / CELL]
    moments = cv2.moments(values)
    centre = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    shape = cv2.getRectSubPix(cv2.GaussianBlur(values, (0, 0), 1), (SHAPE, SHAPE), centre).ravel()
    shape = shape - shape.mean()
    measures = [*place, np.log(stroke), values[is_core].mean(), red - green, blue - green]
    return measures, shape / max(np.linalg.norm(shape), 1e-6)


def _extent(ink: np.ndarray) -> np.ndarray:
    """The two places between which nearly all of it lies."""
    return np.interp((0.02, 0.98), np.cumsum(ink) / ink.sum(), np.arange(len(ink)))


def _digit_in(grey: np.ndarray) -> np.ndarray:
    """The strokes that reach the middle of the cell."""
    middle = np.s_[10:-10, 12:-12]
    _, labels = cv2.connectedComponents((grey > max(0.35 * grey[middle].max(), 0.1)).astype(np.uint8))
    return (labels > 0) & np.isin(labels, labels[middle])
