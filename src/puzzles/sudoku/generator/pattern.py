"""A pattern file: a square of marks and blanks, such as `x` and `.`, or a puzzle whose shape is to be copied."""

import math
import re
import unicodedata

from backtrack import InputError
from backtrack.support.text import read_pieces, whole_text
from backtrack.wording import quoted
from puzzles.sudoku.generator.choices import SIZES

BLANKS = {"", *"._-0·•"}
MARKS = re.compile(r"[1-9A-PxXo#*@■█]|[12]\d")
BORDER = re.compile(r"[-=+|─-╿ *.:']*[+─-╿=][-=+|─-╿ *.:']*")

Row = tuple[int, list[str]]  # a line's number and its cells


MOST_CHARACTERS = 100_000


def read(path: str) -> tuple[bool, ...]:
    return parse(whole_text(read_pieces(path), MOST_CHARACTERS))


def parse(text: str) -> tuple[bool, ...]:
    """Whether each cell holds a given. Titles and comments may stand around the square."""
    rows: list[Row] = []
    for number, line in enumerate(unicodedata.normalize("NFKC", text).split("\n"), 1):
        cells = _cells(line)
        strange = [cell for cell in cells if cell not in BLANKS and not MARKS.fullmatch(cell)]
        if strange and rows and len(cells) == len(rows[0][1]) > len(rows):
            raise InputError(f"{quoted(strange[0])} is not a mark such as x, or a blank such as .", number)
        if cells and not strange:
            rows.append((number, cells))
    marked = tuple(cell not in BLANKS for cell in _square(rows))
    if all(marked):
        raise InputError("it needs a square with x for each given and . for each blank")
    return marked


def _square(rows: list[Row]) -> list[str]:
    """Lines of dashes or of empty cells are rows of blanks, unless it takes leaving them out to make a square."""
    if len(rows) == 1 and math.isqrt(len(rows[0][1])) ** 2 == len(rows[0][1]) > 9:
        return rows[0][1]
    trimmed = [row for row in rows if set(row[1]) not in ({"-"}, {""})]
    for kept in (rows, trimmed) if len(rows) in SIZES else (trimmed,):
        if all(len(cells) >= len(kept) and not any(cells[len(kept) :]) for _, cells in kept):
            return [cell for _, cells in kept for cell in cells[: len(kept)]]
    number, cells = next(row for row in kept if len(row[1]) != len(kept))
    raise InputError(f"this line has {len(cells)} cells, and the pattern has {len(kept)} lines", number)


def _cells(line: str) -> list[str]:
    if BORDER.fullmatch(line) and not re.search(r"[|│]\s*[.*-]\s*[.*|│-]? ", line):
        return []
    line = re.sub(r"[|│┃\"]", " ", line)
    if re.search("[,;\t]", line):
        return [cell.strip() for cell in re.split("[,;\t]", line)]
    words = line.split()
    return words if len(words) > 9 and max(map(len, words)) == 2 else list("".join(words))
