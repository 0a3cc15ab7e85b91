"""The command line's FILE arguments, as one stream of puzzles."""

import functools
import os
from collections.abc import Iterator, Sequence

from backtrack import InputError
from backtrack.support.text import name_of, read_pieces
from puzzles.sudoku import formats
from puzzles.sudoku.formats import Entry, lines, notations, words
from puzzles.sudoku.formats.notations import links, variant_line
from puzzles.sudoku.formats.text.sheets import sheet_text
from puzzles.sudoku.reading import ReadingOptions


def is_typed_in(argument: str, options: ReadingOptions) -> bool:
    """Whether an argument is a puzzle itself, or a link, and not the name of a file."""
    if argument == "-" or (os.path.exists(argument) and argument.strip(".")):  # on Windows, any row of dots exists
        return False
    text = words.with_dots(words.normal(argument.replace("\n", " ")), options.blank)
    try:
        if links.is_link(argument) or variant_line.is_packed(argument) or notations.read(text, 1, options):
            return True
    except InputError:  # it is a damaged puzzle, which reading will report
        return True
    parts = words.tokens(words.without_comment(text))
    cells = "".join(parts)
    if len(cells) < lines.SHORTEST or words.is_prose(parts):
        return False
    return lines.is_grid(cells) or not os.path.splitext(argument)[1][1:].isalpha()


class Sources:
    """Iterates over each entry and the name of its file. A file that cannot be read gives one error."""

    def __init__(self, arguments: Sequence[str], options: ReadingOptions) -> None:
        self.arguments, self.options = arguments, options
        self.read = 0  # characters so far

    @functools.cached_property
    def total(self) -> int | None:
        """About how many characters there are to read, if that can be known."""
        return sum(map(os.path.getsize, self.arguments)) if all(map(os.path.isfile, self.arguments)) else None

    def __iter__(self) -> Iterator[tuple[str, Entry | InputError]]:
        for argument in self.arguments:
            typed = is_typed_in(argument, self.options)
            name = "the argument" if typed else name_of(argument)
            try:
                for entry in formats.read([argument + "\n"] if typed else self._counted(argument), self.options):
                    yield name, entry
            except InputError as error:
                yield name, error

    def _counted(self, path: str) -> Iterator[str]:
        for piece in read_pieces(path, sheet_text):
            self.read += len(piece)
            yield piece
