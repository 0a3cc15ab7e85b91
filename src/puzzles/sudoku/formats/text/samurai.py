"""The 21 rows of a samurai, where the gaps between its grids are spaces or are left out.

Such rows differ in length. With dots put in their gaps, they are read as any square of cells is.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from puzzles.sudoku.formats.text.rows import Row, counts_up
from puzzles.sudoku.geometry import SAMURAI

SIDE, OWN_LENGTHS = SAMURAI.side, SAMURAI.row_lengths
# How long a row may be, by the number of its own cells. Those of the middle grid may lack just the gap after them.
LENGTHS = {21: (21,), 18: (18, 21), 9: (9, 15, 21)}


def with_gaps(lines: list[Row]) -> list[Row]:
    """The lines, with each that is a short row of a whole samurai filled out to 21 cells."""
    if len(lines) < SIDE:
        return lines
    lines, places, start = lines.copy(), _places_of_rows(lines), 0
    while start + SIDE <= len(places):
        own = places[start : start + SIDE]
        table = next(filter(_has_short_rows, _tables([lines[at] for at in own])), [])
        for number, (at, cells) in enumerate(zip(own, table, strict=False)):
            lines[at] = Row(lines[at].line, lines[at].text, _filled_out(cells, number), True, lines[at].note)
        start += SIDE if table else 1
    return lines


def fault_in(rows: Sequence[Row]) -> str | None:
    """What is wrong with rows that make no grid, if they are plainly meant as a samurai."""
    lengths = [len(row.filled) for row in rows]
    counts = Counter(lengths)
    if counts[SIDE] >= 3 and any(row.note.startswith("###") for row in rows):
        return "a # starts a comment; if it fills the gaps of a samurai, use --blank '#'"
    if counts[SIDE] < 3 or counts[18] + counts[15] + counts[9] < 2 or not 15 < len(rows) < 27:
        return None
    if len(rows) != SIDE:
        return f"this samurai has {len(rows)} rows, and needs {SIDE}"
    for row, length, usual in zip(rows, lengths, _usual_lengths(lengths), strict=True):
        if length != usual:
            return f"the row on line {row.line} has {length} cells, and that row of this samurai needs {usual}"
    return None


def _places_of_rows(lines: Sequence[Row]) -> list[int]:
    """Which lines are no headings or borders. Dashes are a border unless they are the blanks of other rows."""
    symbols = {symbol for row in lines if not row.is_dashes for cell in row.filled for symbol in cell}
    rows = ((at, row) for at, row in enumerate(lines) if row.filled and row.numbered_columns < SIDE)
    return [at for at, row in rows if row.filled[0][0] in symbols]


def _tables(rows: Sequence[Row]) -> Iterator[list[list[str]]]:
    """The ways to take the rows' cells: with or without their labels, and as they were parted or one by one."""
    if len("".join(rows[OWN_LENGTHS.index(SIDE)].filled)) < SIDE:  # This passes quickly over smaller grids.
        return
    is_labelled = counts_up([row.filled[0] for row in rows])
    table = [row.filled[is_labelled:] for row in rows]
    yield table
    yield [list("".join(cells)) for cells in table]


def _has_short_rows(table: list[list[str]]) -> bool:
    """Rows of one kind must agree, or else a row that has lost three cells could pass for one that has no gap."""
    lengths = list(map(len, table))
    return min(lengths) < SIDE and lengths == _usual_lengths(lengths)


def _usual_lengths(lengths: Sequence[int]) -> list[int]:
    """For each of the 21 rows, the length that most rows of its kind have, of those that it may have."""
    kinds = list(zip(OWN_LENGTHS, lengths, strict=True))
    usual = {own: max(LENGTHS[own], key=lambda length: kinds.count((own, length))) for own in LENGTHS}
    return [usual[own] for own in OWN_LENGTHS]


def _filled_out(cells: list[str], row: int) -> list[str]:
    if len(cells) > OWN_LENGTHS[row]:
        return cells + ["."] * (SIDE - len(cells))
    left = iter(cells)
    return [next(left) if (row, col) in SAMURAI.cell_at else "." for col in range(SIDE)]
