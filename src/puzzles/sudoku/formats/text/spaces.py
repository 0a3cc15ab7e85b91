"""Grids whose blanks are spaces, so that only its column on the page says where a digit belongs."""

import itertools

from puzzles.sudoku.formats.text.rows import Row
from puzzles.sudoku.geometry import SAMURAI, default_box

DIGITS = frozenset("123456789")


def with_blanks(lines: list[Row]) -> list[Row]:
    """The lines, with a dot in each blank of those that are whole grids of this kind."""
    lines = lines.copy()
    for may_be_drawn, group in itertools.groupby(range(len(lines)), lambda at: _may_be_drawn(lines[at])):
        places = [at for at in group if _is_row(lines[at].text)] if may_be_drawn else []
        if len(places) % 9 == 1 and lines[places[0]].numbered_columns:
            del places[0]
        span = range(places[0], places[-1] + 1) if places else ()
        if len(span) in (9, SAMURAI.side) and not any(_is_rule(lines[at].text) for at in span):
            places = list(span)  # an empty line among them is a row that has been trimmed
        size = len(places) if len(places) in (4, 6, 8, SAMURAI.side) else 9
        for start in range(0, len(places), size) if len(places) % size == 0 else ():
            grid = {at: lines[at].text for at in places[start : start + size]}
            if columns := _cell_columns(list(grid.values())):
                for at, text in grid.items():
                    lines[at] = Row(lines[at].line, text, [text[x : x + 1].strip() or "." for x in columns])
    return lines


def _may_be_drawn(row: Row) -> bool:
    return not row.cells or row.is_dashes or not (row.delimited or row.text.strip("123456789 |"))


def _is_rule(text: str) -> bool:
    return DIGITS.isdisjoint(text) and bool(text.strip("| \t"))


def _is_row(text: str) -> bool:
    return not _is_rule(text) and (bool(text.strip()) or len(text) >= 9)


def _cell_columns(rows: list[str]) -> tuple[int, ...] | None:
    """The page's column for each column of the grid, if just one regular layout holds every digit."""
    size, box = len(rows), 3 if len(rows) == SAMURAI.side else default_box(len(rows))[1]
    short_rows = sum(sum(map(DIGITS.__contains__, row)) < size for row in rows)
    if 2 * short_rows <= size or not any(" " in row for row in rows):  # more likely a full grid that has lost a digit
        return None
    used = {at for row in rows for at, character in enumerate(row) if character in DIGITS}
    walls = {at for row in rows for at, character in enumerate(row) if character == "|"}
    layouts = set()
    for first, step, extra in itertools.product(range(min(min(used, default=-1), 60) + 1), range(1, 5), range(5)):
        columns = tuple(first + cell * step + cell // box * extra for cell in range(size))
        boxes = [range(columns[at], columns[at + box - 1] + 1) for at in range(0, size, box)]
        if used.issubset(columns) and not any(wall in inside for inside in boxes for wall in walls):
            layouts.add(columns)
    if len(layouts) > 1:  # unless an editor has trimmed the lines, the grid is no wider than they are
        layouts = {columns for columns in layouts if columns[-1] < max(map(len, rows))}
    return layouts.pop() if len(layouts) == 1 else None
