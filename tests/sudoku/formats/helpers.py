"""Puzzles for the tests of reading, and short ways to read a text."""

import random

from puzzles.sudoku import formats
from puzzles.sudoku.api.reader import singly
from puzzles.sudoku.formats.sources import Sources
from puzzles.sudoku.geometry import default_box
from puzzles.sudoku.puzzle import STANDARD, Block, Puzzle, written
from puzzles.sudoku.reading import ReadingOptions
from tests.sudoku import forms, naive


def read(text, **rules):
    entries = formats.read([text if text.endswith("\n") else text + "\n"], ReadingOptions(**rules))
    return [p for e in entries for p in (map(e.puzzle, range(len(e))) if isinstance(e, Block) else [e])]


def givens_in(text, **rules):
    return [entry.givens if isinstance(entry, Puzzle) else str(entry) for entry in read(text, **rules)]


def some_givens(seed, size=9):
    """A puzzle that uses every digit, with blanks and givens in each outer row and column."""
    rng = random.Random(seed)
    while True:
        givens = naive.blanked(rng, naive.full_grid(rng, default_box(size)), size * size * 5 // 9)
        edges = givens[:size], givens[-size:], givens[::size], givens[size - 1 :: size]
        if len(set(givens)) == size + 1 and all(any(edge) and not all(edge) for edge in edges):
            return givens


def as_rows(givens, symbols=STANDARD):
    size = round(len(givens) ** 0.5)
    return [[symbols[d - 1] if d else "." for d in givens[at : at + size]] for at in range(0, len(givens), size)]


ONE, TWO, THREE = (some_givens(seed) for seed in range(3))
ROWS, FULL = as_rows(ONE), tuple(naive.full_grid(random.Random(0)))
EVERY_FORM = forms.SPACED | forms.COMPACT | forms.NUMERIC
LINE = written(ONE)


def givens_from(*arguments, **rules):
    """The same as `givens_in`, for the command's arguments."""
    entries = Sources([str(argument) for argument in arguments], ReadingOptions(**rules))
    return [entry.givens if isinstance(entry, Puzzle) else str(entry) for _, each in entries for entry in singly(each)]
