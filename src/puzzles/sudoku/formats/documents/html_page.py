"""HTML: a grid as a table, or any text that a page shows."""

import re
from collections.abc import Iterator

from puzzles.sudoku.formats.symbols import Found
from puzzles.sudoku.formats.text.reader import read_lines
from puzzles.sudoku.rules import Rules


def recognises(opening: str) -> bool:
    """A table may also come below a title, as it does in Markdown."""
    if "<" not in opening or re.search("<(opensudoku|ksudoku)", opening):
        return False
    return bool(re.search(r"(?im)(^|>)[ \t]*<(!doctype html|html|body|table|tr|pre)[\s>]", opening))


def read(text: str, rules: Rules) -> Iterator[Found]:
    from puzzles.sudoku.formats.documents.html_text import lines_of

    return read_lines(lines_of(text), rules, report=True)
