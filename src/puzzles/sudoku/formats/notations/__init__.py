"""The ways in which programs and sites pack a puzzle into one line. To add one, add its function to the table."""

from collections.abc import Callable
from typing import TypeAlias

from puzzles.sudoku.formats.notations import links, progress, solo, variant_line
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


NOTATIONS: tuple[Notation, ...] = (
    variant_line.read_killer,
    solo.read,
    progress.read_hodoku,
    progress.read_sudokuwiki,
    _spaced_line,
)


def read(text: str, line: int, options: ReadingOptions) -> Cells | None:
    """The puzzle of a line that is in one of the notations, or that has a link to a puzzle."""
    if cells := variant_line.read(
        text, line, options
    ):  # its data has slashes, so it comes before a link is taken apart
        return cells
    if link := links.link_in(text):
        return links.read(link, line, options, _in_any)
    return _in_any(text, line, options)


def _in_any(text: str, line: int, options: ReadingOptions) -> Cells | None:
    for notation in NOTATIONS:
        if cells := notation(text, line, options):
            return cells
    return None
