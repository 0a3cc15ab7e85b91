"""The sample samurai, and its rules in a form that shares nothing with the product."""

import itertools

from tests.conftest import DATA

PATH = DATA / "sudoku" / "samurai.txt"
PICTURE = [row.ljust(21) for row in PATH.read_text().splitlines()[1:]]
PLACES = [(row, col) for row, col in itertools.product(range(21), repeat=2) if PICTURE[row][col] != " "]
CORNERS = (0, 0), (0, 12), (6, 6), (12, 0), (12, 12)


def digits_of(picture):
    return tuple(int(symbol) for symbol in "".join(picture).replace(" ", "").replace(".", "0"))


def in_each_grid(houses):
    """The houses of a 9x9, five times over."""
    return [
        [PLACES.index((top + cell // 9, left + cell % 9)) for cell in house]
        for top, left in CORNERS
        for house in houses
    ]


GIVENS = digits_of(PICTURE)
