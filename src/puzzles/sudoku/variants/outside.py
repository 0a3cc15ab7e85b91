"""The ways to fill a row or a column that has a clue outside the grid.

Each way is a pattern, with a set of digits for each cell. A pattern may rely on the digits all being different.
"""

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import TypeAlias

from backtrack import InputError
from puzzles.sudoku.variants.constraints import set_of, sets_with_sum

Pattern: TypeAlias = tuple[int, ...]
Arrangements: TypeAlias = Callable[[int, int], Iterator[Pattern]]
"""It takes the clue's number and the grid's size."""

MOST_PATTERNS = 20_000  # no sandwich or X-sum up to 16x16 has more, and no skyscraper clue up to 11x11


@functools.lru_cache(maxsize=64)
def patterns(arrangements: Arrangements, number: int, size: int) -> tuple[Pattern, ...]:
    found = tuple(itertools.islice(arrangements(number, size), MOST_PATTERNS + 1))
    if len(found) > MOST_PATTERNS:
        raise InputError(f"has more than the limit of {MOST_PATTERNS:,} arrangements")
    return found


def sandwiches(total: int, size: int) -> Iterator[Pattern]:
    """A pattern for each set of digits between the lowest and the highest, at each place in a row."""
    lowest, highest, middle = set_of([1]), set_of([size]), set_of(range(2, size))
    for count in range(size - 1):
        for lowered in sets_with_sum(count, total - count, size - 2):  # each digit less one, so that none is a 1
            filling, outside = [lowered << 1] * count, [middle & ~(lowered << 1)] * (size - 2 - count)
            for start in range(len(outside) + 1):
                yield (*outside[:start], lowest, *filling, highest, *outside[start:])
                yield (*outside[:start], highest, *filling, lowest, *outside[start:])


def x_sums(total: int, size: int) -> Iterator[Pattern]:
    """A pattern for each set of digits that has this sum, and holds the count of its own digits."""
    every = set_of(range(1, size + 1))
    for count in range(1, size + 1):
        first = set_of([count])
        for digits in sets_with_sum(count, total, size):
            if digits & first:
                yield (first, *[digits & ~first] * (count - 1), *[every & ~digits] * (size - count))


def skylines(visible: int, size: int, start: Pattern = (), tallest: int = 0) -> Iterator[Pattern]:
    """A pattern for each choice of the visible digits and their places. It goes on from `start`, if that is given."""
    if visible == 1:
        yield (*start, set_of([size]), *[set_of(range(1, size))] * (size - len(start) - 1))
    elif visible > 1:
        for digit in range(tallest + 1, size - visible + 2):
            for hidden in range(digit - len(start)):  # So far no digit is higher, which limits the count of cells.
                longer = (*start, set_of([digit]), *[set_of(range(1, digit))] * hidden)
                yield from skylines(visible - 1, size, longer, digit)
