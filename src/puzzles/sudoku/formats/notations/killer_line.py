"""A 9x9 killer in 81 characters, such as `9H6<DM<<C^^<...`.

One cell of each cage has its sum: `0` to `9`, `A` to `Z` for 10 to 35, or `a` to `j` for 36 to 45. Each other cell
points to a neighbour in its cage.
"""

import re
import string
from collections import defaultdict

from puzzles.sudoku.formats.symbols import Cells, Unreadable
from puzzles.sudoku.geometry import CLASSIC, Clue, cell_name
from puzzles.sudoku.reading import ReadingOptions

SUMS = (string.digits + string.ascii_uppercase + string.ascii_lowercase)[:46]
POINTERS = {
    "<": (0, -1),
    ">": (0, 1),
    "^": (-1, 0),
    "v": (1, 0),
    "`": (-1, -1),
    "'": (-1, 1),
    ",": (1, -1),
    ".": (1, 1),
}
LINE = r"(?<![^\s\"])[0-9A-Za-j<>^v`',.]{60,100}(?![^\s\"])"
FIELD = r"(?<![\w<>^])[0-9A-Za-j<>^v]{81}(?![\w<>^])"  # With no slanting pointer, a comma may end it, as in CSV.
FEWEST = 9  # pointers, and sums too; a line with fewer is something else


def read(text: str, line: int, options: ReadingOptions) -> Cells | None:
    if sum(map(text.count, "<>^")) < FEWEST or not (found := re.search(FIELD, text) or re.search(LINE, text)):
        return None
    if sum(map(SUMS.__contains__, packed := found[0])) < FEWEST or sum(map(packed.count, "<>^")) < FEWEST:
        return None
    if len(packed) != 81:
        raise Unreadable(f"this killer line has {len(packed)} characters, not 81", line)
    cages = defaultdict(list)
    for cell in range(81):
        cages[_cell_with_sum(cell, packed, line)].append(cell)
    totals = {cell: SUMS.index(packed[cell]) for cell in cages}
    clues = tuple(Clue("cage", tuple(cages[cell]), (total,) if total else ()) for cell, total in totals.items())
    return Cells("." * 81, line, CLASSIC, "1-9A-P", clues)


def _cell_with_sum(start: int, packed: str, line: int) -> int:
    row, col = divmod(start, 9)
    for _ in packed:  # Any more steps go round in a circle.
        if (character := packed[row * 9 + col]) in SUMS:
            return row * 9 + col
        row, col = row + POINTERS[character][0], col + POINTERS[character][1]
        if not (0 <= row < 9 and 0 <= col < 9):
            break
    raise Unreadable(f"in this killer line, the arrows from {cell_name(start, 9)} lead to no sum", line)
