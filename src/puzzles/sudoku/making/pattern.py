"""A pattern file: a square of marks and blanks, such as `x` and `.`, or a puzzle whose shape is to be copied."""

import math
import re
import unicodedata

from backtrack.text import InputError, quoted, read_pieces, whole_text

BLANKS = {"", *"._-0·•"}
MARKS = re.compile(r"[1-9A-PxXo#*@■█]|[12]\d")
BORDER = re.compile(r"[-=+|─-╿ *.:']*[+─-╿=][-=+|─-╿ *.:']*")


def read(path: str) -> tuple[bool, ...]:
    """Whether each cell holds a given. Titles and comments may stand above the square."""
    rows: list[tuple[int, list[str]]] = []
    for number, line in enumerate(unicodedata.normalize("NFKC", whole_text(read_pieces(path), 100_000)).split("\n"), 1):
        cells = _cells(line)
        strange = [cell for cell in cells if cell not in BLANKS and not MARKS.fullmatch(cell)]
        if strange and rows and not line.lstrip().startswith(("#", "//")):
            raise InputError(f"{quoted(strange[0])} is not a mark such as x, or a blank such as .", number)
        rows += [(number, cells)] * bool(cells and not strange)
    size = math.isqrt(len(rows[0][1])) if len(rows) == 1 else max((len(cells) for _, cells in rows), default=0)
    if len(rows) != size:  # then a line of dashes is a border, and not a row of blanks
        rows = [(number, cells) for number, cells in rows if set(cells) != {"-"}]
        size = math.isqrt(len(rows[0][1])) if len(rows) == 1 else len(rows)
    for number, cells in rows:
        if len(cells) * len(rows) != size**2:
            raise InputError(f"this line has {len(cells)} cells, and the pattern has {len(rows)} lines", number)
    marked = tuple(cell not in BLANKS for _, cells in rows for cell in cells)
    if all(marked):
        raise InputError("it needs a square with x for each given and . for each blank")
    return marked


def _cells(line: str) -> list[str]:
    if BORDER.fullmatch(line) and not re.search(r"[|│]\s*[.*-]\s*[.*|│-]? ", line):
        return []
    line = re.sub(r"[|│┃\"]", " ", line)
    if re.search("[,;\t]", line):
        return [cell.strip() for cell in re.split("[,;\t]", line)]
    words = line.split()
    return words if len(words) > 9 and max(map(len, words)) == 2 else list("".join(words))
