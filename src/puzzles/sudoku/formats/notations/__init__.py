"""The ways in which programs and sites pack a puzzle into one line. To add one, add its function to the table."""

from collections.abc import Callable
from typing import TypeAlias

from puzzles.sudoku.formats.notations import killer_line, links, progress, puzzlink, short_digits, solo, variant_line
from puzzles.sudoku.formats.symbols import Cells
from puzzles.sudoku.reading import ReadingOptions

Notation: TypeAlias = Callable[[str, int, ReadingOptions], Cells | None]
"""Gives a line's puzzle, or None if it is not in this notation. Raises `Unreadable` if it is, but is damaged."""


def _spaced_line(text: str, line: int, options: ReadingOptions) -> Cells | None:
    """A line of 81 characters whose blanks are spaces."""
    run = text.strip('"')
    # A row of pencil marks can be as long, but it has nine groups of digits.
    if len(run) != 81 or run.strip("123456789 ") or len(run.split()) <= 9 or "  " not in run:
        return None
    return Cells(run.replace(" ", "."), line)


# These get a link whole, since their data has slashes, or the rest of the link tells what it is.
IN_WHOLE_LINKS: tuple[Notation, ...] = (
    variant_line.read,
    variant_line.read_coach,
    short_digits.read_exchange,
    short_digits.read_scf,
    puzzlink.read,
)
NOTATIONS: tuple[Notation, ...] = (
    killer_line.read,
    variant_line.read_killer,
    solo.read,
    progress.read_hodoku,
    progress.read_sudokuwiki,
    _spaced_line,
)


def read(text: str, line: int, options: ReadingOptions) -> Cells | None:
    """The puzzle of a line that is in one of the notations, or that has a link to a puzzle."""
    if cells := _in_any(text, line, options, IN_WHOLE_LINKS):
        return cells
    if link := links.link_in(text):
        return links.read(link, line, options, _in_any)
    return _in_any(text, line, options)


def _in_any(text: str, line: int, options: ReadingOptions, table: tuple[Notation, ...] = NOTATIONS) -> Cells | None:
    for notation in table:
        if cells := notation(text, line, options):
            return cells
    return None
