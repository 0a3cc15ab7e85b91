"""A file of variant puzzles in our own typed form. Each starts with the header."""

import io
import itertools
import re
from collections.abc import Iterator

from puzzles.sudoku.formats.notations.variant_line import TYPED
from puzzles.sudoku.formats.symbols import Found, Unreadable
from puzzles.sudoku.rules import Rules

COMMENTS = ("#", "//", "%", "```")


def recognises(opening: str) -> bool:
    """Only comments may come before the header."""
    lines = map(str.strip, io.StringIO(opening))
    return bool(re.match(TYPED, next((line for line in lines if line and not line.startswith(COMMENTS)), "")))


def read(text: str, rules: Rules) -> Iterator[Found]:
    from puzzles.sudoku.formats.variant_forms import typed

    lines = list(enumerate(text.split("\n"), 1))
    starts = [at for at, (_, line) in enumerate(lines) if re.match(TYPED, line.strip())]
    for start, end in itertools.pairwise([*starts, len(lines)]):
        try:
            yield typed.read(lines[start:end], rules)
        except Unreadable as error:
            yield error
