"""The links of puzz.link and its mirrors: `p?sudoku/9/9/1h5h47...`.

A given is a hexadecimal digit, or `-` and two of them. `g` to `z` are 1 to 20 blanks, and `.` is a question mark.
"""

import re

from puzzles.sudoku.formats.symbols import Cells, Unreadable
from puzzles.sudoku.geometry import boxed
from puzzles.sudoku.reading import ReadingOptions

LINK = r"\?sudoku(?:_edit|_play)?/(v:[^/\s]{0,20}/)?(\d{1,3})/(\d{1,3})/([-.0-9a-z]*)"
SIZES = (4, 6, 9, 16, 25)


def read(text: str, line: int, options: ReadingOptions) -> Cells | None:
    if "?sudoku" not in text or not (found := re.search(LINK, text)):
        return None
    has_other_rules, width, height, packed = found.groups()
    if (size := int(width)) not in SIZES or int(height) != size:
        raise Unreadable(f"this link has a grid of {width}x{height}, which puzz.link does not make", line)
    cells = [cell for part in re.findall(r"-[0-9a-f]{2}|[^-]", packed) for cell in _expanded(part)]
    if len(cells) == size**2 + 1 and packed.endswith("."):  # It ends a sentence.
        cells.pop()
    if len(cells) != size**2:
        raise Unreadable(f"this link is damaged or cut short: it has {len(cells)} cells, not {size**2}", line)
    unread = ("its mark for a variant",) if has_other_rules else ()
    return Cells(cells, line, boxed(size), "numbers", not_applied=unread)


def _expanded(part: str) -> list[str]:
    if part == ".":
        return [part]
    number = int(part.removeprefix("-"), 36 if len(part) == 1 else 16)
    return ["."] * (number - 15) if part >= "g" else [str(number)]
