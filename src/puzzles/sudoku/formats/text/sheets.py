"""Where grids can lie in a spreadsheet, whose empty rows and columns may be their own blanks or a margin.

Only the pattern of filled and empty cells is looked at here. A typed grid has no empty cells, so it has one place.
"""

import itertools
from collections.abc import Sequence

from backtrack.support.tables import Sheet, as_csv
from puzzles.sudoku.geometry import SIZES

USUAL_SIZES = (4, 6, 9, 12, 16, 25)

Layout = tuple[tuple[int, ...], ...]  # the rows of each grid


def sheet_text(sheet: Sheet) -> str:
    """A workbook's sheet as CSV. It goes on past its last value, so a grid's last rows or columns may lie there.

    It ends in a blank line, which with the one between two sheets parts their grids for certain.
    """
    return as_csv([*row, "", ""] for row in [*sheet, *[[""] * len(sheet[0])] * 2]) + "\n"


def width_of(table: list[list[str]]) -> int:
    """How many columns the rows have, or 0 if they disagree."""
    widths = [len(row) for row in table]
    if len(set(widths)) == 1:
        return widths[0]
    # An editor trims the tabs from the ends of lines, and with them the last empty cells.
    is_trimmed = all(row[-1] for row in table if row) and any("" in row for row in table)
    is_trimmed = is_trimmed and sum(width < max(widths) for width in widths) > 1
    return next((size for size in USUAL_SIZES if size >= max(widths)), 0) if is_trimmed else 0


def column_choices(filled: list[int], width: int, size: int | None) -> list[Sequence[int]]:
    """Each set of columns that can be a grid's, given those that have anything in them."""
    span = filled[-1] - filled[0] + 1
    spacers = [rank for rank in range(1, len(filled)) if filled[rank] > filled[rank - 1] + 1]
    has_spacers = spacers and spacers == list(range(spacers[0], len(filled), spacers[0]))
    if has_spacers and len(filled) == spacers[0] * (len(spacers) + 1) and len(filled) in (9, 12, 16, 25):
        return [filled]
    usual = next((each for each in USUAL_SIZES if each >= span), 0)
    sizes = [each for each in SIZES if span <= each <= usual and 2 * len(filled) > each]
    if width in (4, 6, 9) and width not in sizes and len(filled) != usual:  # a grid with few givens
        sizes.append(width)
    return [
        range(start, start + each)
        for each in ([size] if size else sizes)
        for start in range(max(0, filled[-1] - each + 1), min(filled[0], width - each) + 1)
    ]


def layouts(filled: list[bool], size: int) -> list[Layout]:
    """Each way to make grids of the rows, leaving out only empty ones.

    Grids lie equally far apart. A stack may also have one stray empty row, and nothing shows which one that is.
    """
    rows = list(range(len(filled)))
    if len(rows) == size:
        return [(tuple(rows),)]
    found = _equally_apart(rows, filled, size)
    if not found or sum(filled) > size:
        for stray in (row for row in rows if not filled[row]):
            found += _equally_apart(rows[:stray] + rows[stray + 1 :], filled[:stray] + filled[stray + 1 :], size)
    return list(dict.fromkeys(found)) or _parted_by_empty_rows(filled, size)


def _equally_apart(rows: list[int], filled: list[bool], size: int) -> list[Layout]:
    first, last = filled.index(True), len(filled) - 1 - filled[::-1].index(True)
    found = []
    for top, step in itertools.product(range(max(0, first - size + 1), first + 1), range(size, 2 * size)):
        starts = range(top, last + 1, step)
        if starts[-1] + size <= len(rows) and all(
            2 * sum(filled[at : at + size]) > size and not any(filled[at + size : at + step]) for at in starts
        ):
            found.append(tuple(tuple(rows[at : at + size]) for at in starts))
    return found


def _parted_by_empty_rows(filled: list[bool], size: int) -> list[Layout]:
    """The layout in which no empty row is a grid's own, if the rest are whole grids or equal bands."""
    heights = {len(list(run)) for is_filled, run in itertools.groupby(filled) if is_filled}
    rows = [row for row in range(len(filled)) if filled[row]]
    are_bands = len(heights) == 1 and size % min(heights) == 0
    if len(rows) % size or not (are_bands or all(height % size == 0 for height in heights)):
        return []
    return [tuple(tuple(rows[at : at + size]) for at in range(0, len(rows), size))]
