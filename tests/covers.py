"""Exact covers whose counts are known. Each function gives the options and the secondary items."""

import itertools

from backtrack import Coloured
from examples.pentominoes import CELLS, NAMES, pentominoes


def queens_options(n):
    """Rows and columns are primary items, and diagonals secondary."""
    options = [[r, n + c, 2 * n + r + c, 5 * n + r - c] for r in range(n) for c in range(n)]
    return options, sorted({item for option in options for item in option[2:]})


def langford_options(n):
    """A number and its two positions. A row and its reverse both count."""
    return [[k - 1, n + left, n + left + k + 1] for k in range(1, n + 1) for left in range(2 * n - k - 1)], []


def pentomino_options():
    """The cells and the piece of each placing in the 6x10 box, with X in one quarter of it."""
    placings = pentominoes().placings.tolist()
    return [
        [*(cell for cell in range(CELLS) if move >> cell & 1), CELLS + (move >> CELLS & 15)] for move in placings
    ], []


def some_pentomino_options(names):
    """The placings of only these pieces, whose items are their names."""
    named = [[*cells, NAMES[piece - CELLS]] for *cells, piece in pentomino_options()[0]]
    return [option for option in named if option[-1] in names], []


def permutation_square_options(n):
    """Each row and column takes a permutation, which colours its cells. The solutions are the Latin squares."""
    lines = {f"row {r}": [f"cell {r} {c}" for c in range(n)] for r in range(n)}
    lines |= {f"column {c}": [f"cell {r} {c}" for r in range(n)] for c in range(n)}
    options = [
        [line, *map(Coloured, cells, symbols)]
        for line, cells in lines.items()
        for symbols in itertools.permutations(range(n))
    ]
    return options, sorted({cell for cells in lines.values() for cell in cells})
