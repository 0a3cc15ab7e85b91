"""`backtrack sudoku convert`."""

import itertools
from typing import Any

from backtrack import InputError
from backtrack.cli import interrupt, output
from backtrack.cli.options import FILES, Group, Options, command, shared
from backtrack.support.options import Option, flag
from puzzles.sudoku.api import sharing
from puzzles.sudoku.api.reader import entries, singly
from puzzles.sudoku.formats.sources import Sources
from puzzles.sudoku.reading import READING, ReadingOptions


@command(
    FILES,
    to=Option("The form to write.", choices=sharing.FORMS, any_case=True, required=True),
    solution=flag("Include the solution, which must be the only one."),
    title=Option("The title, in place of the puzzle's own.", metavar="TEXT"),
    author=Option("The author, in place of the puzzle's own.", metavar="TEXT"),
    reading=Group(ReadingOptions, READING),
    options=shared("max_nodes timeout"),
)
def convert(files: tuple[str, ...], to: str, reading: ReadingOptions, options: Options, **contents: Any) -> int:
    """Write each puzzle as a link that a solver can play, in the typed form, or as a plain line.

    \b
    Example:
      backtrack sudoku convert killer.txt --to sudokupad --title "Sunday Killer" --solution
    """
    status, ending = 0, "\n\n" if to == "typed" else "\n"
    found = itertools.chain.from_iterable(map(singly, entries(Sources(files, reading), options)))
    for entry in interrupt.until_requested(found):
        try:
            if isinstance(entry, InputError):
                raise entry
            output.write(sharing.convert(entry, to, **contents, **options.budget) + ending)
        except InputError as error:
            output.notice(f"Error: {error}")
            status = output.BAD_INPUT
    return status
