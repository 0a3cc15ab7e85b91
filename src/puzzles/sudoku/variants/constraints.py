"""The few kinds of constraint that every rule comes down to.

They are plain values. `narrowing` puts them on the core's model, which does all the reasoning about them.
"""

import functools
import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias


def set_of(digits: Iterable[int]) -> int:
    return union(1 << digit - 1 for digit in digits)


def digits_of(digits: int) -> list[int]:
    return [digit for digit in range(1, digits.bit_length() + 1) if digits >> digit - 1 & 1]


def union(sets: Iterable[int]) -> int:
    return functools.reduce(operator.or_, sets, 0)


def sets_with_sum(count: int, total: int, highest: int) -> Iterable[int]:
    """Every set of so many digits, none above `highest`, that has this sum. Above 9 they are made when asked for."""
    return _listed_sets(count, total, highest) if highest <= 9 else _each_set(count, total, highest)


@functools.lru_cache(maxsize=4096)
def _listed_sets(count: int, total: int, highest: int) -> tuple[int, ...]:
    return tuple(_each_set(count, total, highest))


def _each_set(count: int, total: int, highest: int) -> Iterator[int]:
    if count == 0 == total:
        yield 0
    elif count > 0 and count * (count + 1) <= 2 * total <= count * (2 * highest - count + 1):
        yield from sets_with_sum(count, total, highest - 1)
        yield from (rest | 1 << highest - 1 for rest in sets_with_sum(count - 1, total - highest, highest - 1))


@dataclass(frozen=True)
class Different:
    """No digit repeats in these cells."""

    cells: tuple[int, ...]


@dataclass(frozen=True)
class Pair:
    """A relation between two cells."""

    cells: tuple[int, int]
    partners: tuple[int, ...]  # for each digit of the first cell, the digits that the second may then have

    @staticmethod
    def where(test: Callable[[int, int], bool], pairs: Iterable[tuple[int, int]], size: int) -> list["Pair"]:
        """For each pair of cells, the constraint that their digits pass the test."""
        digits = range(1, size + 1)
        partners = tuple(set_of(other for other in digits if test(digit, other)) for digit in digits)
        return [Pair(cells, partners) for cells in pairs]


@dataclass(frozen=True)
class Sum:
    """The cells' digits, each times its weight, add up to `total`."""

    cells: tuple[int, ...]
    weights: tuple[int, ...]
    total: int

    @staticmethod
    def of(terms: Iterable[tuple[int, int]], total: int) -> "Sum":
        """From cells and their weights. A cell may be listed several times."""
        weights: dict[int, int] = {}
        for cell, weight in terms:
            weights[cell] = weights.get(cell, 0) + weight
        cells = tuple(sorted(cell for cell in weights if weights[cell]))
        return Sum(cells, tuple(weights[cell] for cell in cells), total)

    def terms(self) -> list[tuple[int, int]]:
        return list(zip(self.cells, self.weights, strict=True))


@dataclass(frozen=True)
class DigitSets:
    """The cells all differ, and between them hold exactly one of these sets of digits."""

    cells: tuple[int, ...]
    sets: tuple[int, ...]


@dataclass(frozen=True)
class Patterns:
    """The cells match at least one of these patterns. A pattern has a set of digits for each cell."""

    cells: tuple[int, ...]
    patterns: tuple[tuple[int, ...], ...]


Constraint: TypeAlias = Different | Pair | Sum | DigitSets | Patterns


def never_repeats(constraint: Constraint) -> bool:
    """Whether it makes all of its cells differ."""
    if isinstance(constraint, Pair):
        return not any(digits >> digit & 1 for digit, digits in enumerate(constraint.partners))
    return isinstance(constraint, Different | DigitSets)
