"""The game ids of Solo, in Simon Tatham's collection: `3x3:4d3a2_1...`, with `x` for diagonals and `j` for a jigsaw.

Before the colon are a box's height and width. After it a number is a given, and `a` to `z` are 1 to 26 blanks.
Commas set off a jigsaw's regions, and then a killer's cages and their sums. A killer has `k`.
"""

import re
from collections import defaultdict

from puzzles.sudoku import geometry
from puzzles.sudoku.formats.symbols import Cells, Unreadable
from puzzles.sudoku.reading import ReadingOptions

ID = (
    r"(?<![\w.:])(\d{1,2})(?:x(\d{1,2})|(?=j))([a-z][a-z\d]{0,9})?:([\d_]*[a-z][a-z\d_]*)((?:,[a-z\d_]+){0,3})(?![\w.])"
)


def read(text: str, line: int, options: ReadingOptions) -> Cells | None:
    match = re.search(ID, text) if ":" in text else None
    if not match:
        return None
    height, width, flags = int(match[1]), int(match[2] or 1), match[3] or ""
    size, flags = height * width, re.sub("d.", "", flags)  # `d` and a letter are the difficulty
    if match[4].isalpha() and not match[5]:  # a caption such as `9x9:easy`
        return None
    cells, parts = _grid(match[4], size, line), iter(match[5].split(",")[1:])
    if "j" in flags:
        shape = geometry.jigsaw(size, _regions(next(parts, ""), size, line), "x" in flags)
    else:
        shape = geometry.boxed(size, (height, width), "x" in flags)
    cages = _cages(next(parts, ""), next(parts, ""), size, line) if "k" in flags else ()
    return Cells(cells, line, shape, "numbers", cages)


def _grid(code: str, size: int, line: int) -> list[str]:
    cells = [cell for part in re.findall(r"\d+|[a-z]", code) for cell in _expanded(part)]
    if size not in geometry.SIZES or len(cells) != size**2:
        raise Unreadable(f"this Solo id has {len(cells)} cells, which do not make a {size}x{size} Sudoku", line)
    return cells


def _cages(walls: str, sums: str, size: int, line: int) -> tuple[geometry.Clue, ...]:
    """The walls are written as those of regions are. The sums are a grid, with a number in one cell of each cage."""
    if not sums:
        raise Unreadable("this Solo id is of a killer, but has no cages; copy the whole id again", line)
    cages, numbers = defaultdict(list), _grid(sums, size, line)
    for cell, label in enumerate(_regions(walls, size, line)):
        cages[label].append(cell)
    clues = []
    for label, cells in cages.items():
        totals = [numbers[cell] for cell in cells if numbers[cell] != "."]
        if len(totals) != 1 or len(totals[0]) > 3 or not int(totals[0]) or len(cells) > size:
            raise Unreadable(f"the cage at {label} of this Solo id is damaged", line)
        clues.append(geometry.Clue("cage", tuple(cells), (int(totals[0]),)))
    return tuple(clues)


def _expanded(part: str) -> list[str]:
    return [part] if part.isdigit() else ["."] * _rank(part)


def _rank(letter: str) -> int:
    return "_abcdefghijklmnopqrstuvwxyz".index(letter)


def _regions(code: str, size: int, line: int) -> list[str]:
    """A label for each cell's region.

    The code goes through the pairs of neighbours, along each row and then down each column. A letter counts the pairs
    that are joined before the next wall, and `z` is 25 of them with no wall after.
    """
    pairs = [(row * size + col, row * size + col + 1) for row in range(size) for col in range(size - 1)]
    pairs += [(row * size + col, (row + 1) * size + col) for col in range(size) for row in range(size - 1)]
    letters = "" if re.search(r"\d", code) else code
    joined = [
        join for letter in letters for join in ([True] * 25 if letter == "z" else [True] * _rank(letter) + [False])
    ]
    if len(joined) != len(pairs) + 1:
        raise Unreadable("the regions of this Solo id are damaged", line)
    labels = list(range(size**2))
    for (one, other), join in zip(pairs, joined, strict=False):
        if join:
            labels = [labels[one] if label == labels[other] else label for label in labels]
    return [geometry.cell_name(label, size) for label in labels]
