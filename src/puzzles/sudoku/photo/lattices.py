"""Where a grid may be: four-sided shapes that lie in rows and columns.

A shape may be a cell, a box or the whole grid, since faint lines vanish at some thresholds and not at others.
"""

import itertools
from collections.abc import Iterator

import cv2
import numpy as np

THRESHOLDS = (0.07, 0.16, 0.03, 0.35)  # how much darker than its surroundings a line is
SMALLEST_SIDE = 11  # of a shape, in pixels
MOST_SHAPES, MOST_GROUPS, MOST_ACROSS = 900, 4, 25
CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
STEPS = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)]

Group = dict[tuple[int, int], np.ndarray]  # the corners of each shape, clockwise, by its column and row


def lattices(smooth: np.ndarray) -> Iterator[np.ndarray]:
    """Rough meshes, each at least 9 cells by 9, with the picture's x and y for each corner of each cell."""
    paper = cv2.morphologyEx(cv2.blur(smooth, (3, 3)), cv2.MORPH_CLOSE, np.ones((19, 19), np.uint8))
    ink = 1 - smooth / paper
    for threshold in THRESHOLDS:
        groups = sorted(_groups(_shapes(ink < threshold)), key=_area, reverse=True)
        for shapes_across in (9, 3, 1):
            for group in [group for group in groups if _may_be_grid(group, shapes_across)][:MOST_GROUPS]:
                yield _mesh(group, 9 // shapes_across)


def _shapes(is_paper: np.ndarray) -> np.ndarray:
    shapes = []
    contours, _ = cv2.findContours(is_paper.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    for contour in sorted(contours, key=cv2.contourArea, reverse=True)[:MOST_SHAPES]:
        if cv2.contourArea(contour) < SMALLEST_SIDE**2:
            break
        hull = cv2.convexHull(contour)
        corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32) if len(hull) >= 4 else hull
        if len(corners) == 4 and cv2.contourArea(hull) > 0.88 * cv2.contourArea(corners):
            sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
            if sides.max() < 2 * sides.min():
                shapes.append(corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1])
    return np.array(shapes, float).reshape(-1, 4, 2)


def _groups(shapes: np.ndarray) -> Iterator[Group]:
    """Shapes of about one size, joined to their neighbours."""
    centres, sizes = shapes.mean(axis=1), np.linalg.norm(shapes[:, 0] - shapes[:, 2], axis=1)
    is_free = np.ones(len(shapes), bool)
    for first in range(len(shapes)):
        if not is_free[first]:
            continue
        is_free[first] = False
        group, queue = {(0, 0): _turned_like(shapes[first], CORNERS)}, [((0, 0), first)]
        for (col, row), at in queue:
            corners = group[col, row]
            expected = centres[at] + 1.12 * np.array(STEPS) @ (CORNERS.T @ corners)
            (alike,) = np.nonzero(is_free & (np.abs(np.log(sizes / sizes[at])) < 0.22))
            distances = np.linalg.norm(expected[:, None] - centres[alike], axis=2)
            for step, other in np.argwhere(distances < 0.2 * sizes[at]):
                place, other = (col + STEPS[step][0], row + STEPS[step][1]), alike[other]
                if place not in group and is_free[other]:
                    is_free[other], group[place] = False, _turned_like(shapes[other], corners)
                    queue.append((place, other))
        yield group


def _turned_like(corners: np.ndarray, model: np.ndarray) -> np.ndarray:
    """The same corners, beginning with the one that lies as the model's first does."""
    return np.roll(corners, -np.argmax((corners - corners.mean(axis=0)) @ (model[0] - model[2])), axis=0)


def _area(group: Group) -> float:
    return sum(cv2.contourArea(corners.astype(np.float32)) for corners in group.values())


def _may_be_grid(group: Group, shapes_across: int) -> bool:
    across = np.ptp(list(group), axis=0).max() + 1
    if shapes_across == 9:
        return len(group) >= 8 and across <= MOST_ACROSS
    is_large = _area(group) / len(group) > (SMALLEST_SIDE * 9 / shapes_across) ** 2
    return is_large and (len(group) >= 2 and across <= 3 if shapes_across == 3 else len(group) == 1)


def _mesh(group: Group, cells_in_shape: int) -> np.ndarray:
    """It reaches as far as any 9x9 that has the whole group."""
    places = np.array(list(group)) - np.min(list(group), axis=0) + 0.5
    corners = np.array(list(group.values()))
    ideal = (places[:, None] + CORNERS * _share_within_lines(group)) * cells_in_shape
    homography, _ = cv2.findHomography(ideal.reshape(-1, 2), corners.reshape(-1, 2))
    spans = (np.ptp(places, axis=0) + 1) * cells_in_shape
    cols, rows = (np.arange(min(0, span - 9), max(9, span) + 1, dtype=float) for span in spans)
    return cv2.perspectiveTransform(np.dstack(np.meshgrid(cols, rows)), homography)


def _share_within_lines(group: Group) -> float:
    """A shape's side, as a share of the distance from one line to the next."""
    shares = [
        np.linalg.norm(step @ CORNERS.T @ corners) / np.linalg.norm((other - corners).mean(axis=0))
        for (col, row), corners in group.items()
        for step in np.eye(2, dtype=int)
        if (other := group.get((col + step[0], row + step[1]))) is not None
    ]
    return float(np.median(shares)) if shares else 1.0
