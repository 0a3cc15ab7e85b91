"""A variant puzzle on one line: packed as an editor does it, in a link or bare; a killer; or our own typed form."""

import re

from puzzles.sudoku.formats import variants
from puzzles.sudoku.formats.symbols import Cells, Unreadable
from puzzles.sudoku.reading import ReadingOptions

TYPED = r"(?i)variant\s+sudoku\s+\d+[\s\",]*(;|#|//|%|$)"
PREFIX = "(?:fpuz(?:zles)?|scl|ctc)"  # with which SudokuPad names a form
PACKED = rf"(?:[?&](?:load|puzzle)=|[/=]{PREFIX}|^\W*{PREFIX}?)(N4[A-Za-z0-9+/%-]{{8,}}(?: +[A-Za-z0-9+/%-]+)*)"
COACH = r"\bSCv(\d+)_(32_)?([0-9a-v]*)"


def is_packed(text: str) -> bool:
    return bool(re.search(PACKED, text))


def header_in(text: str) -> re.Match[str] | None:
    """The words with which a typed puzzle begins, wherever they are in a line."""
    return re.search(TYPED, text) if "v" in text or "V" in text else None


def read(text: str, line: int, options: ReadingOptions) -> Cells | None:
    if "N4" in text and (found := re.search(PACKED, text)):
        from urllib.parse import unquote

        from puzzles.sudoku.formats.variant_forms import packed

        # A link that has passed through a form has spaces for its plus signs.
        data = re.split(r"[^A-Za-z0-9+/-]", unquote(found[1]).replace(" ", "+"))[0]
        return packed.read_lz_string(data, line, options)
    if header := header_in(text):
        if text[: header.start()].strip().strip('",'):
            raise Unreadable(
                "a typed variant puzzle must start its line, or be in a column that is headed puzzle", line
            )
        if header[1] != ";":
            raise Unreadable("a typed variant puzzle must start its file, or be on one line with semicolons", line)
        from puzzles.sudoku.formats.variant_forms import typed

        return typed.read([(line, text)], options)
    return None


def read_coach(text: str, line: int, options: ReadingOptions) -> Cells | None:
    if "SCv" not in text or not (found := re.search(COACH, text)):
        return None
    if found.group(1, 2) != ("7", "32_"):
        raise Unreadable(
            "of sudoku.coach's forms, only SCv7_32_ can be read; open the puzzle there, and export it", line
        )
    from puzzles.sudoku.formats.variant_forms import packed

    return packed.read_coach(found[3], line, options)


def read_killer(text: str, line: int, options: ReadingOptions) -> Cells | None:
    """JSudoku's line for Killer Sudoku. SumoCue's is recognised so that it is not misread."""
    if "SumoCueV1" in text:
        raise variants.unsupported("this Killer Sudoku", line)
    if ":k:" not in text or not (found := re.search(r"[0-9]{1,2}x[0-9]{1,2}:d?:k:[^\"'\[]*", text)):
        return None
    from puzzles.sudoku.formats.variant_forms import packed

    return packed.read_killer(found[0], line)
