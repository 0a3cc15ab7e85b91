"""Rows to puzzles: parting the rows into tables, accepting the one reading of each, or saying why there is none."""

import itertools
from collections.abc import Iterator, Sequence

from puzzles.sudoku.formats import lines
from puzzles.sudoku.formats.symbols import BLANKS, Cells, Found, Unreadable
from puzzles.sudoku.formats.text import samurai, spaces
from puzzles.sudoku.formats.text.notes import Notes
from puzzles.sudoku.formats.text.readings import Reading, readings_of, usual_width, without_clashes
from puzzles.sudoku.formats.text.rows import Row
from puzzles.sudoku.geometry import SIZES
from puzzles.sudoku.reading import ReadingOptions

UNCLEAR = "it is unclear which rows and columns belong to this grid; write 0 in its empty cells"

Item = Found | Row  # a `Row` is one that no grid has used


def read(block: list[Row], notes: Notes) -> Iterator[Item]:
    """The grids among lines that have no prose between them."""
    rows = _rows_with_gaps(spaces.with_blanks(samurai.with_gaps(block)))
    starts = [at for at, row in enumerate(rows) if row.gap or not at]
    paragraphs = [rows[start:end] for start, end in itertools.pairwise([*starts, len(rows)])]
    for width, group in itertools.groupby(paragraphs, usual_width):
        alike = list(group)
        yield from _small_puzzles([*itertools.chain(*alike)], width, notes.options) or _grids(alike, width, notes)


def _rows_with_gaps(block: list[Row]) -> list[Row]:
    """The lines that have cells, each knowing whether a blank line or two borders come before it."""
    solid = [row for row in block if row.filled and not row.is_dashes]
    symbols, widths = {cell for row in solid for cell in row.cells}, {len(row.cells) for row in solid}
    # If blanks are written, as 0 or a dot, an empty row of a sheet is no row of a grid.
    has_marks = 2 * sum(any(cell in BLANKS or cell == "0" for cell in row.filled) for row in solid) > len(solid)
    rows: list[Row] = []
    between: list[Row] = []
    for row in block:
        if not row.cells or (has_marks and not row.filled):
            between.append(row)
        elif not (solid and row.is_dashes) or (row.filled[0] in symbols and len(row.cells) in widths):
            # Beside an empty row of a sheet, one blank line may as well be inside a grid.
            is_stray = "|" not in row.text and not all(each.filled for each in (*rows[-1:], row))
            is_blank = any(each.cells or not each.text.strip() for each in between)
            row.gap, between = len(between) if len(between) > 1 or (is_blank and not is_stray) else 0, []
            rows.append(row)
    return rows


def _small_puzzles(rows: list[Row], width: int, options: ReadingOptions) -> list[Item]:
    """A line of 16 cells is a 4x4 puzzle or the row of a 16x16 one, and likewise for 25 cells."""
    size = {16: 4, 25: 5}.get(width)
    if not size or options.known_size not in (None, size):
        return []
    givens = [[cell for cell in row.filled if cell not in BLANKS and cell != "0"] for row in rows]
    fitting = [line for line in givens if set(line) <= set("12345"[:size] + "ABCDE"[:size] + "abcde"[:size])]
    repeating = sum(len(set(line)) < len(line) for line in fitting)
    if not (options.known_size or len(fitting) == len(rows) or 2 * repeating >= len(rows)):
        return []
    if len(rows) % width == 0 and not repeating and not options.known_size:
        doubt = f"{width} puzzles of {size}x{size}, or one of {width}x{width}"
        return [Unreadable(f"this has two readings: {doubt}; settle it with --size", rows[0].line)]
    return [_cells(row.cells, [row], options) if len(row.cells) == width else row for row in rows if row.filled]


def _grids(paragraphs: list[list[Row]], width: int, notes: Notes) -> Iterator[Item]:
    """Each paragraph is whole grids, or else it and its neighbours may be the bands of some."""
    found = [readings_of(rows, notes.options) for rows in paragraphs]
    if any(rows[0].gap == 1 for rows in paragraphs[1:]) and _is_cut_wrongly(paragraphs, found, width):
        paragraphs = [[*itertools.chain(*paragraphs)]]
        found = [readings_of(paragraphs[0], notes.options)]
    for are_whole, group in itertools.groupby(zip(paragraphs, found, strict=True), lambda pair: bool(pair[1])):
        tables = list(group)
        if not are_whole:
            joined = [row for rows, _ in tables for row in rows]
            readings = readings_of(joined, notes.options)
            if readings or any(2 * len(rows) <= width for rows, _ in tables):
                tables = [(joined, readings)]
        for rows, readings in tables:
            yield from _accepted(rows, readings, notes)


def _is_cut_wrongly(paragraphs: list[list[Row]], found: list[list[Reading]], width: int) -> bool:
    """Whether a paragraph may pass for grids only because a stray blank line has cut a stack there."""
    if all(readings and not any(grid.skips_a_row for grid in readings[0]) for readings in found):
        return False
    *starts, total = itertools.accumulate(map(len, paragraphs), initial=0)
    is_out_of_step = total % width == 0 and any(start % width for start in itertools.compress(starts, found))
    return is_out_of_step or not all(row.filled for rows in paragraphs for row in rows)


def _accepted(table: list[Row], readings: list[Reading], notes: Notes) -> Iterator[Item]:
    """The grids on which all the readings agree, a refusal for each other one, and the rows that are left over."""
    width = usual_width(table)
    if not readings and sum(len(row.cells) == width > 3 for row in table if row.filled and not row.is_dashes) > 1:
        yield why_not(table, notes.options)
        return
    first, *others = without_clashes(readings or [()], notes.options)
    if len(readings) > 1 and not others:
        where = f"The grid near line {first[0].first_filled.line}"
        notes.warn(f"{where} has an unclear edge, and is read in the only place where no given repeats.")
    agreed = set(first).intersection(*others)
    grids, used = {grid.first_filled: grid for grid in first}, {row for grid in first for row in grid.rows}
    for row in table:
        if grid := grids.get(row):
            yield _cells(grid.texts, grid.rows, notes.options) if grid in agreed else Unreadable(UNCLEAR, row.line)
        elif row.filled and row not in used:
            yield row


def _cells(texts: Sequence[str], rows: Sequence[Row], options: ReadingOptions) -> Cells:
    named = [name for row in rows if row.note for name in lines.rules_beside(row.note, options)]
    return Cells(texts, rows[0].line).leaving_out(named)


def why_not(table: list[Row], options: ReadingOptions) -> Unreadable:
    """Why a table has no reading."""
    rows = [row for row in table if row.filled]
    width, height = usual_width(table), table.index(rows[-1]) - table.index(rows[0]) + 1
    odd = next((row for row in rows if len(row.cells) != width and not row.numbered_columns), None)
    cause = f"the grid has {height} rows of {width} cells"
    if fault := samurai.fault_in(rows):
        cause = fault
    elif odd:
        cause = f"the row on line {odd.line} has {len(odd.cells)} cells, and the grid's other rows have {width}"
    elif height == 1:
        cause = "this row belongs to no whole grid" if rows[0].delimited else lines.wrong_count(width)
    elif width > SIZES[-1]:
        cause += f", and the largest grid is {SIZES[-1]}x{SIZES[-1]}"
    elif options.known_size not in (None, width):
        cause += f", but the options ask for {options.known_size}x{options.known_size}"
    elif height > 3 * width // 2:
        cause = f"these {height} rows of {width} cells do not make whole grids; one may be missing or extra"
    else:
        cause += "; it needs as many rows as columns"
    return Unreadable(cause, rows[0].line, "".join(rows[0].cells) if height == 1 else "")
