"""Finding the 9x9 grids in a picture, and following their lines.

An edge is one cell's length of a line. Arrays of edges are for the lines that run across, by line and then by column.
The lines that run down are those of the transposed mesh.
"""

import itertools
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from puzzles.sudoku.photo.lattices import lattices
from puzzles.sudoku.photo.mesh import area, overlap, straightened, widened

WORKING_SIDE = 900  # pixels
CELL, FLANK = 24, 4  # A line is darker than what lies FLANK pixels to both sides of it.
FAINTEST, CLEAR = 0.003, 0.015  # contrasts of a line
UNSEEN = 0.4  # how far an edge outside the picture counts as there
ENOUGH = 0.6  # the share of its inner edges that a grid shows
MOST_TRIES = 24  # rough meshes
STIFFNESS = 0.6
IS_BOX_LINE = np.arange(10) % 3 == 0


class Edges(NamedTuple):
    offset: np.ndarray  # from the mesh to the line, in cells
    contrast: np.ndarray
    weight: np.ndarray  # its darkness times its width
    seen: np.ndarray  # whether it is in the picture

    @property
    def presence(self) -> np.ndarray:
        return np.where(self.seen, np.clip((self.contrast - FAINTEST) / (CLEAR - FAINTEST), 0, 1), UNSEEN)


class Grid(NamedTuple):
    mesh: np.ndarray
    fit: float  # from 0 to 1
    is_part: bool  # of a grid with more than nine rows or columns
    has_walls: bool  # thick lines that are not those of the boxes


def find_grids(grey: np.ndarray) -> list[Grid]:
    """Those with dark lines, the largest first."""
    scale = WORKING_SIDE / max(grey.shape)
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    smooth = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 1.0) + 10  # never 0, for ratios and logarithms
    darkness = -np.log(smooth)
    found: list[Grid] = []
    untried = (rough for rough in lattices(smooth) if not any(_accounts_for(grid, rough) for grid in found))
    for rough in itertools.islice(untried, MOST_TRIES):
        if grid := _fitted(darkness, rough):
            found.append(grid)
    kept: list[Grid] = []
    for grid in sorted(found, key=lambda grid: -grid.fit):
        if not any(overlap(grid.mesh, better.mesh) for better in kept):
            kept.append(grid)
    return [grid._replace(mesh=(grid.mesh + 0.5) / scale - 0.5) for grid in sorted(kept, key=lambda g: -area(g.mesh))]


def _accounts_for(grid: Grid, rough: np.ndarray) -> bool:
    most_area = (4 if grid.is_part else 1.5) * area(grid.mesh)
    return grid.fit > 0.93 and area(rough) < most_area and overlap(rough, grid.mesh)


def _fitted(darkness: np.ndarray, rough: np.ndarray) -> Grid | None:
    mesh, share = _best_window(darkness, widened(rough, 1))
    if share < 0.45:
        return None
    mesh = _snapped(darkness, _snapped(darkness, mesh, reach=7), reach=6)
    mesh, _ = _best_window(darkness, widened(mesh, 2))
    mesh = _snapped(darkness, _snapped(darkness, mesh, reach=7), reach=4)
    wide = _both_ways(darkness, widened(mesh, 1), reach=2)
    inner = [Edges(*(values[2:-2, 1:-1] for values in edges)) for edges in wide]
    presence = np.array([edges.presence for edges in inner])
    if presence.mean() < ENOUGH or presence.mean(axis=1).min() < 0.25 or not _is_regular(mesh):
        return None
    fit = float(np.mean([edges.presence[1:-1, 1:-1] for edges in wide]))
    return Grid(mesh, fit, _goes_on(*wide) or _goes_on(*wide[::-1]), _has_walls(inner))


def _edges(darkness: np.ndarray, mesh: np.ndarray, reach: int) -> Edges:
    """The strongest line within `reach` pixels of each edge. It must run the whole length, as no digit does."""
    margin, columns = CELL // 2, mesh.shape[1] - 1
    flat = straightened(darkness, mesh, CELL, margin)[:, margin:-margin]
    quarters = flat.reshape(-1, CELL, columns, CELL)[..., 2:-2].reshape(-1, CELL, columns, 4, 5).mean(axis=4)
    flanks = np.maximum(quarters[:, : -2 * FLANK], quarters[:, 2 * FLANK :])
    ridges = (quarters[:, FLANK:-FLANK] - flanks).min(axis=3)
    near = ridges[:, margin - FLANK - reach : margin - FLANK + reach]
    profile = np.median(quarters, axis=3)[:, margin - FLANK : margin + FLANK]
    weight = (profile - np.maximum(profile[:, :1], profile[:, -1:])).clip(0).sum(axis=1)
    middles = (mesh[:, 1:] + mesh[:, :-1]) / 2
    seen = ((middles > 3) & (middles < np.array(darkness.shape[::-1]) - 4)).all(axis=2)
    return Edges((near.argmax(axis=1) - reach + 0.5) / CELL, near.max(axis=1), weight, seen)


def _both_ways(darkness: np.ndarray, mesh: np.ndarray, reach: int) -> tuple[Edges, Edges]:
    return _edges(darkness, mesh, reach), _edges(darkness, mesh.transpose(1, 0, 2), reach)


def _best_window(darkness: np.ndarray, mesh: np.ndarray) -> tuple[np.ndarray, float]:
    """The 9x9 of a mesh that has most edges, with the heavier ones round its boxes, and its share of edges."""
    shares, boxes = [], []
    for edges in _both_ways(darkness, mesh, reach=6):
        shares.append(sliding_window_view(edges.presence, (10, 9)).mean(axis=(2, 3)))
        heavy = np.clip(edges.contrast / max(np.quantile(edges.contrast, 0.85), CLEAR), 0, 1) * edges.seen
        lines = sliding_window_view(heavy, (10, 9)).mean(axis=3)
        boxes.append(lines[..., [3, 6]].mean(axis=2) - lines[..., ~IS_BOX_LINE].mean(axis=2))
    share = (shares[0] + shares[1].T) / 2
    row, col = np.unravel_index(np.argmax(share + 0.08 * (boxes[0] + boxes[1].T)), share.shape)
    return mesh[row : row + 10, col : col + 10], share[row, col]


def _snapped(darkness: np.ndarray, mesh: np.ndarray, reach: int) -> np.ndarray:
    across, down = _both_ways(darkness, mesh, reach)
    row_step, col_step = np.gradient(mesh, axis=(0, 1))
    return mesh + _corner_offsets(across)[..., None] * row_step + _corner_offsets(down).T[..., None] * col_step


def _corner_offsets(edges: Edges) -> np.ndarray:
    """By least squares: the corners follow the clear edges, and bend little. An edge far from the rest counts less."""
    same, step, bend = (np.diff(np.eye(10), order, axis=0) for order in range(3))
    middles = np.kron(same, np.abs(step) / 2)
    bends = np.vstack([np.kron(same, bend), 0.3 * np.kron(bend, same), 0.7 * np.kron(step, step), 0.03 * np.eye(100)])
    stiffness = STIFFNESS**2 * bends.T @ bends
    trust = clear = (edges.presence * edges.seen).ravel()
    for _ in range(4):
        weighted = middles.T * trust
        offsets = np.linalg.solve(weighted @ middles + stiffness, weighted @ edges.offset.ravel())
        trust = clear / (1 + ((middles @ offsets - edges.offset.ravel()) / 0.05) ** 2)
    return offsets.reshape(10, 10)


def _is_regular(mesh: np.ndarray) -> bool:
    """Whether neighbouring rows and columns are about equally wide."""
    for lines in (mesh, mesh.transpose(1, 0, 2)):
        widths = np.linalg.norm(np.diff(lines, axis=0), axis=2).mean(axis=1)
        if any(max(pair) > 1.35 * min(pair) for pair in itertools.pairwise(widths)):
            return False
    return True


def _goes_on(across: Edges, down: Edges) -> bool:
    """Whether there is a tenth row, by the edges of a mesh that is one cell wider all round."""
    least = max(0.4 * np.quantile(down.contrast[1:-1, 1:-1], 0.25), FAINTEST)
    closing, crossing = ((edges.contrast > least) & edges.seen for edges in (across, down))
    return any(crossing[1:-1, end].sum() >= 9 and closing[end, 1:-1].sum() >= 7 for end in (0, -1))


def _has_walls(inner: list[Edges]) -> bool:
    """Whether heavy edges are found off the boxes' lines, and light ones on them."""
    weights, seen = np.array([edges.weight for edges in inner]), np.array([edges.seen for edges in inner])
    on_box_line = np.broadcast_to(IS_BOX_LINE[1:-1, None], weights.shape)[seen]
    weights = weights[seen]
    light, heavy = np.quantile(weights, (0.3, 0.88))
    is_heavy = weights > (light + heavy) / 2
    return bool(heavy > 1.6 * light and is_heavy[~on_box_line].sum() >= 4 and (~is_heavy[on_box_line]).sum() >= 4)
