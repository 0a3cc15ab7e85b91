"""Exact covers whose counts are known. Each function gives the options and the secondary items."""

import itertools
import random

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
    return _square_options(n, list(itertools.permutations(range(n))))


def _square_options(n, words):
    lines = {f"row {r}": [f"cell {r} {c}" for c in range(n)] for r in range(n)}
    lines |= {f"column {c}": [f"cell {r} {c}" for r in range(n)] for c in range(n)}
    options = [[line, *map(Coloured, cells, symbols)] for line, cells in lines.items() for symbols in words]
    return options, sorted({cell for cells in lines.values() for cell in cells})


def polyomino_options(size, height, width):
    """Every way to lay any polyomino of that many cells in a rectangle, whose cells are the items."""
    shapes = {frozenset([cell]) for cell in itertools.product(range(height), range(width))}
    for _ in range(size - 1):
        shapes = {
            shape | {(r, c)}
            for shape in shapes
            for row, column in shape
            for r, c in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
            if 0 <= r < height and 0 <= c < width and (r, c) not in shape
        }
    return sorted(sorted(r * width + c for r, c in shape) for shape in shapes), []


def random_subset_options(count, size, items):
    rng = random.Random(0)
    return [rng.sample(range(items), size) for _ in range(count)], []


def word_square_options(count, side, letters):
    """As `permutation_square_options`, with random words."""
    words = random.Random(0).sample(list(itertools.product(range(letters), repeat=side)), count)
    return _square_options(side, words)


def sudoku_options(box, blanks):
    """A digit in a cell of a patterned grid of boxes of that side. A given has an item that no other option holds."""
    side = box * box
    cells = list(itertools.product(range(side), repeat=2))
    givens = set(random.Random(0).sample(cells, len(cells) - blanks))
    return [
        [f"cell {r} {c}", f"row {r} {digit}", f"column {c} {digit}", f"box {r // box} {c // box} {digit}"]
        + [f"given {r} {c}"] * ((r, c) in givens and digit == (r * box + r // box + c) % side)
        for r, c in cells
        for digit in range(side)
    ], []


def latin_square_options(side, blanks):
    """A symbol in a cell of a cyclic square. A cell that is not blank has only one option."""
    cells = list(itertools.product(range(side), repeat=2))
    blank = set(random.Random(0).sample(cells, blanks))
    return [
        [f"cell {r} {c}", f"row {r} {symbol}", f"column {c} {symbol}"]
        for r, c in cells
        for symbol in range(side)
        if (r, c) in blank or symbol == (r + c) % side
    ], []


def tiling_options(side, size, count):
    """Straight pieces of that many cells that tile a square, and random pieces to make up the count."""
    rng = random.Random(0)
    pieces = {tuple(range(first, first + size)) for first in range(0, side * side, size)}
    while len(pieces) < count:
        cells = {(rng.randrange(side), rng.randrange(side))}
        while len(cells) < size:
            (r, c), (down, right) = rng.choice(sorted(cells)), rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
            if 0 <= r + down < side and 0 <= c + right < side:
                cells.add((r + down, c + right))
        pieces.add(tuple(sorted(r * side + c for r, c in cells)))
    return [list(piece) for piece in sorted(pieces)], []


def graph_colouring_options(vertices, count, colours):
    """Each of that many random edges gives its ends two colours. The vertices' remainders are one solution."""
    rng, edges = random.Random(0), set()
    while len(edges) < count:
        a, b = sorted(rng.sample(range(vertices), 2))
        if a % colours != b % colours:
            edges.add((a, b))
    return [
        [f"edge {a} {b}", Coloured(f"vertex {a}", one), Coloured(f"vertex {b}", other)]
        for a, b in sorted(edges)
        for one, other in itertools.permutations(range(colours), 2)
    ], [f"vertex {a}" for a in range(vertices)]
