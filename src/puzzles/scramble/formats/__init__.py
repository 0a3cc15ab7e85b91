"""Reading pieces as people type them. The content decides the format, never the file's name.

JSON, Python and MiniZinc each say whether a text is theirs. Any other text is read as a table. Each gives a `Draft`,
and `assemble` checks that and works out what it leaves unsaid.
"""

from backtrack import InputError
from backtrack.support.text import read_pieces, whole_lines, whole_text
from puzzles.scramble.formats import documents, table, values
from puzzles.scramble.formats.draft import Overrides, assemble
from puzzles.scramble.puzzle import Puzzle

MOST_CHARACTERS = 1_000_000


def from_file(path: str, overrides: Overrides) -> Puzzle:
    return from_text(whole_text(read_pieces(path), MOST_CHARACTERS), overrides)


def from_text(text: str, overrides: Overrides) -> Puzzle:
    text = "".join(whole_lines([whole_text([text], MOST_CHARACTERS).removeprefix("\ufeff")]))
    if not text.strip():
        raise InputError("it is empty")
    return assemble(documents.read(text) or table.read(text, overrides), overrides)


def from_value(value: object, overrides: Overrides) -> Puzzle:
    """From a list of pieces, or a dictionary with the keys of a pieces file."""
    return assemble(values.read(value), overrides)
