"""Where a grid lies in a spreadsheet, whose empty rows and columns may be its own blanks or a margin."""

import itertools

from backtrack import InputError
from backtrack.support.tables import Sheet, as_csv
from puzzles.sudoku.formats.symbols import Cells, to_puzzle
from puzzles.sudoku.formats.text.rows import Row
from puzzles.sudoku.rules import Rules


def sheet_text(sheet: Sheet) -> str:
    """A workbook's sheet as CSV. It goes on past its last value, so a grid's last row or column may lie there."""
    more_columns = [""] if any(row[-1] for row in sheet) else []
    more_rows = [[""] * len(sheet[0])] if any(sheet[-1]) else []
    return as_csv(row + more_columns for row in sheet + more_rows)


def without_spacers(rows: list[Row]) -> list[Row]:
    """Drop the two empty rows with which a sheet of one 9x9 grid sets its bands apart."""
    filled = [at for at, row in enumerate(rows) if row.text]
    if [at - filled[0] for at in filled] == [0, 1, 2, 4, 5, 6, 8, 9, 10] and len(rows[filled[0]].cells) >= 9:
        return [rows[at] for at in filled]
    return rows


def ends_of_grids(rows: list[Row], size: int) -> list[bool]:
    """For each row, whether it and the rows down to the next gap are whole grids and empty rows."""
    possible, room = [True] * (len(rows) + 1), 0
    for at in reversed(range(len(rows))):
        last = at + 1 == len(rows) or rows[at + 1].after_gap
        room = 1 if last else room + 1
        starts_one = room == size or (room > size and possible[at + size])
        possible[at] = rows[at].delimited and (starts_one or (not rows[at].text and (last or possible[at + 1])))
    return possible


def regular_starts(rows: list[Row], size: int) -> set[int]:
    """The rows at which grids start in any layout that has several of them, all equally far apart."""
    filled = [at for at, row in enumerate(rows) if row.text]
    starts: set[int] = set()
    for first in range(max(0, filled[0] - size + 1), filled[0] + 1):
        for step in range(size, 2 * size):
            layout = range(first, filled[-1] + 1, step)
            if len(layout) > 1 and layout[-1] + size <= len(rows) and all((at - first) % step < size for at in filled):
                starts.update(layout)
    return starts


def columns_of(table: list[list[str]], size: int) -> list[list[list[str]]]:
    """Each way to read the table with `size` cells in each row."""
    widths = set(map(len, table))
    if widths == {size}:
        return [table]
    filled = sorted({at for row in table for at, cell in enumerate(row) if cell})
    if all(len("".join(row)) == size and all(row[at] for at in filled if at < len(row)) for row in table):
        return [[list("".join(row)) for row in table]]
    if not filled:
        return []
    if max(widths) <= size:  # an editor has trimmed the tabs from the ends of the lines
        trimmed = sum(len(row) < size for row in table) > 1 and not any(row[-1] == "" for row in table if row)
        uses_empties = any("" in row for row in table)
        return [[row + [""] * (size - len(row)) for row in table]] if trimmed and uses_empties else []
    if len(widths) > 1:  # only a row that has lost a note from its end may be shorter, and only by empty cells
        narrowest = min(widths)
        mostly_even = 2 * sum(len(row) == max(widths) for row in table) > size
        is_margin = mostly_even and narrowest >= max(size, filled[-1] + 1)
        return columns_of([row[:narrowest] for row in table], size) if is_margin else []
    spacers = [rank for rank in range(1, len(filled)) if filled[rank] > filled[rank - 1] + 1]
    if len(filled) == size and (not spacers or spacers == list(range(spacers[0], size, spacers[0]))):
        return [[[row[at] for at in filled] for row in table]]
    starts = range(max(0, filled[-1] - size + 1), min(filled[0], max(widths) - size) + 1)
    if len(starts) > 1 and 2 * len(filled) <= size:
        return []
    return [[row[start : start + size] for row in table] for start in starts]


def is_contradictory(cells: Cells, rules: Rules) -> bool:
    """Whether placing singles leaves a digit twice in a house, or with no place in one.

    That is nearly always so for a grid that has slipped by a row or a column.
    """
    try:
        puzzle = to_puzzle(cells, rules)
    except InputError:
        return True
    sets, before = puzzle.candidates().tolist(), None
    digits = [1 << digit for digit in range(puzzle.geometry.size)]
    while sets != before:
        before = sets.copy()
        for house, digit in itertools.product(puzzle.geometry.houses.values(), digits):
            places = [cell for cell in house if sets[cell] == digit] or [cell for cell in house if sets[cell] & digit]
            if len(places) == 1:
                for cell in house:
                    sets[cell] = digit if cell == places[0] else sets[cell] & ~digit
            elif not places or sets[places[0]] == digit:
                return True
    return False
