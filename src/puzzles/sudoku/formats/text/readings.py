"""The recogniser: every way in which a table of rows can be read as grids, and the choice of one.

The readings come from the layout alone. One that repeats a given in a house gives way to one that does not, but
nothing is ever deduced about an empty cell.
"""

import functools
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from backtrack import InputError
from puzzles.sudoku.formats import words
from puzzles.sudoku.formats.symbols import Cells, in_gaps, is_samurai, to_puzzle
from puzzles.sudoku.formats.text import sheets
from puzzles.sudoku.formats.text.rows import Row, counts_up
from puzzles.sudoku.geometry import SAMURAI
from puzzles.sudoku.reading import ReadingOptions


@dataclass(frozen=True)
class Grid:
    """Two are equal if they are the same puzzle in the same place, whichever empty rows they take."""

    texts: tuple[str, ...]
    first_filled: Row
    rows: Sequence[Row] = field(compare=False)
    skips_a_row: bool = field(compare=False)


Reading = tuple[Grid, ...]


def usual_width(table: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in table if row.filled)
    return max(widths, key=lambda width: (widths[width], width), default=len(table[0].cells))


def readings_of(table: list[Row], options: ReadingOptions) -> list[Reading]:
    """Each reading that the layout allows. A row or a column that counts up may be labels, or a part of the grid."""
    width, is_sheet = usual_width(table), 2 * sum(row.delimited for row in table) > len(table)
    # A row of another width is a title or a count, but a damaged row of a sheet must not make way for an empty one.
    table = [row for row in table if len(row.cells) == width or (is_sheet and len(words.fields(row.text)) > 1)]
    if not any(row.filled for row in table):
        is_a_grid = len(table) == width and width in sheets.USUAL_SIZES
        return [(Grid(("",) * width**2, table[0], table, False),)] if is_a_grid else []
    used_columns = len(_filled_columns([row.cells for row in table]))
    headings = {row for row in table if row.numbered_columns >= max(4, used_columns - 2)}
    dashes = {row for row in table if row.is_dashes}
    found: list[Reading] = []
    for left_out in dict.fromkeys(map(frozenset, [headings | dashes, headings, dashes, ()])):
        rows = [row for row in table if row not in left_out]
        most = min((row.numbered_columns for row in left_out & headings), default=width * 2)
        if any(row.filled for row in rows):
            labelled = [each for skip in _label_widths(rows) for each in _placed(rows, skip, most, options)]
            if labelled and left_out & headings:  # labels on both sides are no coincidence
                found = labelled
                break
            found += labelled + list(_placed(rows, 0, most, options))
    found = [reading for reading in found if all(map(_fits_a_samurai, reading))] or found
    stacked = {grid for reading in found if len(reading) > 1 for grid in reading}
    return list(dict.fromkeys(found)) if all(_has_even_bands(grid.rows) for grid in stacked) else []


def _fits_a_samurai(grid: Grid) -> bool:
    """Its gaps show where it lies, so no other reading is in doubt."""
    return is_samurai(grid.texts) and not in_gaps(grid.texts, SAMURAI)


def _label_widths(rows: list[Row]) -> list[int]:
    """How many columns can be taken off the left as the rows' labels, with the dash that may follow each."""
    table = [row.cells for row in rows if row.filled]
    margin = min(cells.index(next(filter(None, cells))) for cells in table)
    labels = [cells[margin] for cells in table]
    of_one_grid = list(dict.fromkeys(labels))
    if not counts_up(of_one_grid) or labels != of_one_grid * (len(labels) // len(of_one_grid)):
        return []
    return [margin + 1, margin + 2] if all(cells[margin + 1 :][:1] == ["-"] for cells in table) else [margin + 1]


def _filled_columns(table: list[list[str]]) -> list[int]:
    return [at for at, column in enumerate(itertools.zip_longest(*table)) if any(column)]


def _placed(rows: list[Row], skip: int, most: int, options: ReadingOptions) -> Iterator[Reading]:
    """The readings of these rows, without their first `skip` columns, as grids of at most `most` columns."""
    table = [row.cells[skip:] for row in rows]
    filled = _filled_columns(table)
    # A note has taken the cells from its own onward, so it must lie beyond the grid.
    noted = [cells for row, cells in zip(rows, table, strict=True) if row.note]
    width = sheets.width_of([row.cells[skip:] for row in rows if row.filled and not row.note] or noted)
    if not filled or width <= filled[-1] or any(len(cells) <= filled[-1] for cells in noted):
        return
    table = [cells + [""] * (width - len(cells)) for cells in table]

    @functools.cache
    def grid(places: tuple[int, ...], columns: tuple[int, ...]) -> Grid:
        own = [rows[at] for at in places]
        texts = tuple(table[at][column] for at in places for column in columns)
        return Grid(texts, next(row for row in own if row.filled), own, places[-1] - places[0] >= len(places))

    for columns in map(tuple, sheets.column_choices(filled, width, options.known_size)):
        for layout in sheets.layouts([bool(row.filled) for row in rows], len(columns)) if len(columns) <= most else ():
            yield tuple(grid(places, columns) for places in layout)


def _has_even_bands(rows: Sequence[Row]) -> bool:
    """Whether its gaps are those between bands. Any other gap is the end of a grid that is short of rows."""
    gaps = [at for at, row in enumerate(rows) if at and row.gap]
    return not gaps or (len(rows) % gaps[0] == 0 and gaps == list(range(gaps[0], len(rows), gaps[0])))


def without_clashes(readings: list[Reading], options: ReadingOptions) -> list[Reading]:
    """The readings in which the fewest grids repeat a given. That is never reason enough to skip a row in a grid."""
    if len(readings) == 1 or options.jigsaw:
        return readings
    clashing = {grid for grid in {*itertools.chain(*readings)} if clashes(Cells(grid.texts, 0), options)}
    counts = [len(clashing.intersection(reading)) for reading in readings]
    fewest = min(counts)
    best = [reading for reading, count in zip(readings, counts, strict=True) if count == fewest]
    return readings if all(any(grid.skips_a_row for grid in reading) for reading in best) else best


def clashes(cells: Cells, options: ReadingOptions) -> bool:
    """Whether the cells are no Sudoku as they stand: one is not a digit, or a house has a given twice."""
    try:
        return to_puzzle(cells, options).clash() is not None
    except InputError:
        return True
