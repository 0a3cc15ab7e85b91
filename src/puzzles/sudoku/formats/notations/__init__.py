"""The ways in which programs and sites pack a puzzle into one line. To add one, add its function to the table."""

from collections.abc import Callable
from typing import TypeAlias

from puzzles.sudoku.formats.notations import hodoku, links, solo, sudokuwiki, variant_line
from puzzles.sudoku.formats.symbols import Cells
from puzzles.sudoku.rules import Rules

__all__ = ["NOTATIONS", "links", "read", "variant_line"]

Notation: TypeAlias = Callable[[str, int, Rules], Cells | None]
"""Gives a line's puzzle, or None if it is not in this notation. Raises `Unreadable` if it is, but is damaged."""


def _spaced_line(text: str, line: int, rules: Rules) -> Cells | None:
    """A line of 81 characters whose blanks are spaces."""
    run = text.strip('"')
    # A row of pencil marks can be as long, but it has nine groups of digits.
    if len(run) != 81 or run.strip("123456789 ") or len(run.split()) <= 9 or "  " not in run:
        return None
    return Cells(run.replace(" ", "."), line)


NOTATIONS: tuple[Notation, ...] = (variant_line.read_killer, solo.read, hodoku.read, sudokuwiki.read, _spaced_line)


def read(text: str, line: int, rules: Rules) -> Cells | None:
    """The puzzle of a line that is in one of the notations, or that has a link to a puzzle."""
    if cells := variant_line.read(text, line, rules):  # its data has slashes, so it comes before a link is taken apart
        return cells
    if link := links.link_in(text):
        return links.read(link, line, rules, _in_any)
    return _in_any(text, line, rules)


def _in_any(text: str, line: int, rules: Rules) -> Cells | None:
    for notation in NOTATIONS:
        if cells := notation(text, line, rules):
            return cells
    return None
