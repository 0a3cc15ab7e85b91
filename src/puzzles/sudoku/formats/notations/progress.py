"""The lines in which solving programs keep a game in progress, with its placed digits and pencil marks."""

import re

from backtrack.wording import quoted
from puzzles.sudoku.formats import lines, variants
from puzzles.sudoku.formats.symbols import NO_CANDIDATES, Cells, Unreadable
from puzzles.sudoku.geometry import boxed
from puzzles.sudoku.reading import ReadingOptions

HODOKU_LINE = r"(?:^|(?<=[\s,;\"]))(:[\w-]*:\w*:)?((?:\+?[\d.]){40,})(?::([^:]*)|(?![^\s,;\"]))"
HODOKU_REMOVED = r"[1-9]{3}( +[1-9]{3})+"  # a single number after a plain grid is a count of its solutions
EVERY_DIGIT = 0b111111111


def read_hodoku(text: str, line: int, options: ReadingOptions) -> Cells | None:
    """HoDoKu's library line, `:technique:digits:grid:removed:...`, or just its `grid:removed`.

    In the grid a `+` comes before each digit that the player has placed. A removed candidate is its digit, row and
    column.
    """
    match = re.search(HODOKU_LINE, text) if ":" in text or "+" in text else None
    if not match:
        return None
    grid, removed = match[2].replace("+", ""), (match[3] or "").strip(' "')
    if not (match[1] or grid != match[2] or re.fullmatch(HODOKU_REMOVED, removed)):
        return None
    if len(grid) != 81:
        raise Unreadable(lines.wrong_count(len(grid)), line, grid)
    if not removed:
        return Cells(grid, line)
    cells = ["123456789" if cell in ".0" else cell for cell in grid]
    for candidate in removed.split():
        if not re.fullmatch("[1-9]{3}", candidate):
            raise Unreadable(f"the removed candidate {quoted(candidate)} is not a digit, a row and a column", line)
        cell = (int(candidate[1]) - 1) * 9 + int(candidate[2]) - 1
        if grid[cell] in ".0":
            cells[cell] = cells[cell].replace(candidate[0], "") or NO_CANDIDATES
    return Cells(cells, line)


def read_sudokuwiki(text: str, line: int, options: ReadingOptions) -> Cells | None:
    """SudokuWiki's packed boards, which have two characters for each cell.

    After `S9B` they are a number in base 36: 1 to 9 is a given, 10 to 18 a placed digit, and more is 18 plus a set of
    candidates. The older form has no prefix and is in base 32: a set of digits, shifted left over a bit that marks a
    given.
    """
    if "9B" in text and (match := re.search(r"\b([A-Z])9B([0-9a-z]{100,})", text)):
        kind, packed = match.groups()
        if kind not in "SX":
            raise variants.unsupported(f"a SudokuWiki board of the kind {quoted(kind + '9B')}", line)
        if len(packed) != 162:
            raise Unreadable(f"this SudokuWiki board has {len(packed)} characters after {kind}9B, not 162", line)
        sets = [_digit_set(number) for number in _numbers(packed, 36)]
        if max(sets) > EVERY_DIGIT:
            raise Unreadable("this SudokuWiki board is damaged: a cell has a candidate above 9", line)
        return _cells(sets, line)._replace(shape=boxed(9, diagonal=True) if kind == "X" else None)
    packed = text.strip()
    if len(packed) == 162 and re.fullmatch("[0-9a-v]*[g-v][0-9a-v]*", packed):
        numbers = _numbers(packed, 32)
        if all(number.bit_count() == 2 for number in numbers if number & 1):  # a given is one digit
            return _cells([number >> 1 for number in numbers], line)
    return None


def _numbers(packed: str, base: int) -> list[int]:
    return [int(packed[at : at + 2], base) for at in range(0, len(packed), 2)]


def _digit_set(number: int) -> int:
    return 1 << (number - 1) % 9 if 0 < number <= 18 else max(0, number - 18)


def _cells(sets: list[int], line: int) -> Cells:
    """A cell with no digits is one that has not been marked."""
    return Cells(["".join(str(d + 1) for d in range(9) if (s or EVERY_DIGIT) >> d & 1) for s in sets], line)
