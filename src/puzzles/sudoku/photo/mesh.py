"""A mesh holds the picture's x and y for each corner of each cell, by row and column. It can follow a curved page."""

import cv2
import numpy as np


def straightened(picture: np.ndarray, mesh: np.ndarray, cell: int, margin: int = 0) -> np.ndarray:
    """The part of a picture that the mesh covers, with `cell` pixels to a cell, and `margin` more all round."""
    places = _places(mesh, cell, margin)
    return cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def in_picture(picture: np.ndarray, mesh: np.ndarray, cell: int, margin: int = 0) -> np.ndarray:
    """Which pixels of `straightened` are really in the picture."""
    height, width = picture.shape[:2]
    return cv2.inRange(_places(mesh, cell, margin), np.array([-0.5, -0.5]), np.array([width, height]) - 0.5) > 0


def widened(mesh: np.ndarray, cells: int) -> np.ndarray:
    return np.pad(mesh, ((cells, cells), (cells, cells), (0, 0)), "reflect", reflect_type="odd")


def area(mesh: np.ndarray) -> float:
    return cv2.contourArea(_outline(mesh))


def overlap(mesh: np.ndarray, other: np.ndarray) -> bool:
    return cv2.intersectConvexConvex(_outline(mesh), _outline(other))[0] > 0.3 * min(area(mesh), area(other))


def _outline(mesh: np.ndarray) -> np.ndarray:
    return cv2.convexHull(mesh.reshape(-1, 2).astype(np.float32))


def _places(mesh: np.ndarray, cell: int, margin: int) -> np.ndarray:
    wide = widened(mesh, 1).astype(np.float32)
    start = 3 * cell // 2 - margin  # Resizing puts each corner in the middle of a block.
    return cv2.resize(wide, None, fx=cell, fy=cell, interpolation=cv2.INTER_LINEAR)[start:-start, start:-start]
