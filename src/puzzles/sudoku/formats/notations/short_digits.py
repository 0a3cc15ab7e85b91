"""The short form of a 9x9 in the links of Sudoku Exchange, and in SudokuPad's that begin with `scf`.

Each character is a number below 60. Its last digit is a cell, and its tens are the blanks that follow that cell.
"""

import re
import string

from backtrack.wording import quoted
from puzzles.sudoku.formats import variants
from puzzles.sudoku.formats.symbols import Cells, Unreadable
from puzzles.sudoku.geometry import Clue, boxed
from puzzles.sudoku.puzzle import Caption
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.unread import a_rule

ALPHABET = (string.digits + string.ascii_uppercase + string.ascii_lowercase)[:60]
EXCHANGE = r"sudokuexchange\.com/\S{0,200}?[?&]s=([0-9A-Za-z]{1,80})(?![\w.%-])"
SCF = r"(?:(?:sudokupad|crackingthecryptic)\.\S{0,60}?[/=]scf|^\s*scf(?=[0-9A-Za-x]{14}))(\w+(?:[*%][^\s?&#\"<>]*)?)"
AFTER_SCF = r"([ta])((?:\*\*|[^*])*)|([^*])"  # a title or an author, or else a letter for a rule
WINDOWS = [tuple(corner + 9 * row + col for row in range(3) for col in range(3)) for corner in (10, 14, 46, 50)]


def read_exchange(text: str, line: int, options: ReadingOptions) -> Cells | None:
    if "sudokuexchange" not in text or not (found := re.search(EXCHANGE, text)):
        return None
    cells, rest = _expanded(found[1], line)
    if rest:
        raise Unreadable("this link is damaged: it has more than 81 cells", line)
    return Cells(cells, line)


def read_scf(text: str, line: int, options: ReadingOptions) -> Cells | None:
    """After the cells, `x` adds the diagonals and `w` the four windows of a windoku."""
    if "scf" not in text or not (found := re.search(SCF, text)):
        return None
    from urllib.parse import unquote

    cells, rest = _expanded(unquote(found[1]), line)
    fields = re.findall(AFTER_SCF, rest)
    about = {key: value.replace("**", "*") for key, value, _ in fields}
    letters = {letter for *_, letter in fields if letter}
    unknown = [a_rule(f"for the letter {quoted(letter)} in its link") for letter in sorted(letters - {"w", "x"})]
    return Cells(
        cells,
        line,
        boxed(9, diagonal=True) if "x" in letters else None,
        variant=tuple(Clue("extra-region", window) for window in WINDOWS if "w" in letters),
        not_applied=(*unknown, *variants.rules_named(about.get("t", ""), options)),
        caption=Caption(about.get("t", ""), about.get("a", "")),
    )


def _expanded(packed: str, line: int) -> tuple[str, str]:
    """The 81 cells, and what follows them."""
    cells = ""
    for at, character in enumerate(packed[:81]):
        if character not in ALPHABET:
            break
        blanks, digit = divmod(ALPHABET.index(character), 10)
        cells += str(digit) + "0" * blanks
        if len(cells) == 81:
            return cells, packed[at + 1 :]
    raise Unreadable(f"this link is damaged or cut short: it has {len(cells)} cells, not 81", line)
