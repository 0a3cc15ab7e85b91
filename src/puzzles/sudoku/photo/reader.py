"""From a picture to a puzzle and its doubts, or to the cause why there is none."""

import dataclasses
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from backtrack import InputError
from puzzles.sudoku.formats import symbols
from puzzles.sudoku.photo.cells import Cells, read_cells
from puzzles.sudoku.photo.choosing import Solutions, is_needed, proper_reading
from puzzles.sudoku.photo.decoding import decoded
from puzzles.sudoku.photo.grids import Grid, find_grids
from puzzles.sudoku.photo.ink import FEWEST_GIVENS, MARGIN, sharp_view
from puzzles.sudoku.photo.mesh import area, overlap
from puzzles.sudoku.photo.network import MARKS, OTHER, PRINTED, WRITTEN
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.scan import Places, Scan

SURE = 0.9  # the chance of a cell's value, below which it is doubtful
LEAST_SURE = 3  # how many cells to point at, if the puzzle is not proper and no cell is unsure
PLAIN = 0.8  # the fit of a grid whose lines are plain to see
MOST_GRIDS, MOST_CONFIRMED, MOST_DOUBTS, MOST_GIVENS = 4, 6, 30, 64

NO_GRID = "no 9x9 grid was found in the picture; take it from above and close up, with the whole grid in view"
CUT_OFF = "part of the grid is outside the picture; take it again with the whole grid in view"
DRAWINGS = "drawn lines or dots"
TYPE_IT = "which cannot be read from a picture; type the puzzle, or give its link"


class Reading(NamedTuple):
    puzzle: Puzzle
    view: np.ndarray  # the grid, straightened and upright

    def view_as_jpeg(self) -> bytes:
        """Brightened, since a photograph of a page is often dim."""
        bright = cv2.convertScaleAbs(self.view, alpha=245 / max(float(np.quantile(self.view, 0.99)), 80))
        return cv2.imencode(".jpg", cv2.cvtColor(bright, cv2.COLOR_RGB2BGR))[1].tobytes()


def read(data: bytes, options: ReadingOptions, solutions: Solutions) -> Reading:
    if options.jigsaw:
        raise InputError("--jigsaw needs a region map, which a picture cannot give; type the puzzle")
    picture = decoded(data)
    with threadpool_limits(1):  # The matrices are small. On a busy machine, threads would mostly wait for each other.
        cells, *others = _puzzles_in(picture)
    texts = [str(digit or ".") for digit in cells.chances.argmax(axis=1)]
    first = symbols.to_puzzle(symbols.Cells(texts, 1, alphabet="1-9A-P"), options)
    proper = proper_reading(first, cells.chances, solutions)
    not_applied = (DRAWINGS,) if cells.has_drawings and first.is_classic else ()
    if not proper and cells.is_hidden.any():
        raise InputError(CUT_OFF)
    if not proper and not_applied:
        raise InputError(f"the grid in the picture has {DRAWINGS}, {TYPE_IT}")
    if proper:
        cells = cells._replace(chances=_confirmed(cells.chances, proper, solutions))
    scan = _scan(cells, first, proper, len(others))
    if len(scan.doubtful) > MOST_DOUBTS:
        raise InputError("the digits in the picture are too unclear to read; take it again, closer and in better light")
    view = sharp_view(picture, cells.mesh)[MARGIN:-MARGIN, MARGIN:-MARGIN]
    return Reading(dataclasses.replace(proper or first, scan=scan, not_applied=not_applied), view)


def _puzzles_in(picture: np.ndarray) -> list[Cells]:
    """The largest, and any that are nearly as large. Crosswords and solutions are passed over."""
    found: list[tuple[Cells, str | None]] = []
    causes = []
    for grid in _grids_in(picture):
        if found and area(grid.mesh) < 0.5 * area(found[0][0].mesh):
            break
        cells = read_cells(picture, grid.mesh)
        variant = _variant(grid, cells)
        if grid.fit < PLAIN and (variant or (cells.kinds == PRINTED).sum() < FEWEST_GIVENS):
            continue  # With faint lines, only the digits show that it is a grid at all.
        if not variant and (cause := _why_no_puzzle(grid, cells)):
            causes.append(cause)
        else:
            found.append((cells, variant))
    if not found:
        raise InputError(causes[0] if causes else NO_GRID)
    if all(variant for _, variant in found):
        raise InputError(f"the grid in the picture has {found[0][1]}, {TYPE_IT}")
    return [cells for cells, _ in sorted(found, key=lambda each: bool(each[1]))]


def _grids_in(picture: np.ndarray) -> Iterator[Grid]:
    """Those whose lines stand out from the page as most of its print does, and then those that are the other way."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    small = cv2.resize(grey, (400, 400), interpolation=cv2.INTER_AREA)
    is_dark_mode = ((small.astype(float) - cv2.medianBlur(small, 15)) ** 3).sum() > 0
    usual, inverse = (255 - grey, grey) if is_dark_mode else (grey, 255 - grey)
    grids = find_grids(usual)[:MOST_GRIDS]
    yield from grids
    if not any(grid.fit > 0.9 for grid in grids):
        others = find_grids(inverse)[:MOST_GRIDS]
        yield from (grid for grid in others if not any(overlap(grid.mesh, each.mesh) for each in grids))


def _variant(grid: Grid, cells: Cells) -> str | None:
    if grid.is_part:
        return None
    if (cells.caged > 0.995).sum() >= 4 or (cells.caged > 0.8).sum() >= 25:  # a few plain cages, or many blurred ones
        return "a killer's cages"
    if cells.has_drawings and (cells.kinds == PRINTED).sum() < FEWEST_GIVENS // 2:
        return DRAWINGS
    is_sudoku = FEWEST_GIVENS // 2 <= (cells.kinds == PRINTED).sum() <= MOST_GIVENS
    return "a jigsaw's walls" if grid.has_walls and is_sudoku else None


def _why_no_puzzle(grid: Grid, cells: Cells) -> str | None:
    printed = (cells.kinds == PRINTED).sum()
    if grid.is_part:
        return "the grid in the picture has more than nine rows or columns, and only a 9x9 can be read"
    in_view = cells.kinds[~cells.is_suspect]
    if (in_view == PRINTED).sum() > MOST_GIVENS / 81 * len(in_view):
        return "the grid in the picture is nearly all printed, so it is a solution and not a puzzle"
    if cells.is_hidden.sum() >= 9:
        return CUT_OFF
    if (cells.kinds == OTHER).sum() > max(8, printed / 3):
        return "the grid in the picture has print that is not digits, or the picture is mirrored"
    if printed < FEWEST_GIVENS // 2:
        return "the grid in the picture has too few printed digits for a Sudoku, and handwriting is not read"
    return None


def _confirmed(chances: np.ndarray, proper: Puzzle, solutions: Solutions) -> np.ndarray:
    """The chances, now that an odd digit which the puzzle needs is known to be printed."""
    chances = chances.copy()
    unsure = [cell for cell, digit in enumerate(proper.givens) if digit and chances[cell, digit] < SURE]
    for cell in unsure if len(unsure) <= MOST_CONFIRMED else ():
        if is_needed(proper, cell, solutions):
            chances[cell] = 0, *chances[cell, 1:] / chances[cell, 1:].sum()
    return chances


def _scan(cells: Cells, first: Puzzle, proper: Puzzle | None, other_puzzles: int) -> Scan:
    givens = np.array((proper or first).givens)
    chances = cells.chances[np.arange(81), givens]
    is_doubtful = (chances < SURE) | cells.is_suspect | (givens != first.givens)
    if not proper:
        is_doubtful[list(first.clashing_cells()) or np.argsort(chances)[:LEAST_SURE]] = True
    return Scan(
        doubtful=_places(is_doubtful),
        overruled=_places(givens != first.givens),
        written=_places(np.isin(cells.kinds, (WRITTEN, OTHER)) & (givens == 0)),
        marked=_places((cells.kinds == MARKS) & (givens == 0)),
        is_proper=proper is not None,
        other_puzzles=other_puzzles,
    )


def _places(chosen: np.ndarray) -> Places:
    return tuple((row + 1, col + 1) for row, col in np.argwhere(chosen.reshape(9, 9)).tolist())
