"""The few kinds of constraint that every rule comes down to.

Each has `cells`, and `narrowed`, which gives the candidates that it leaves to each of them. That is the simple form of
its reasoning, for hints and messages; the search has a faster and stronger one in the core's model.
"""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

Candidates: TypeAlias = Sequence[int] | Mapping[int, int]  # a set of digits for each cell


def set_of(digits: Iterable[int]) -> int:
    return union(1 << digit - 1 for digit in digits)


def digits_of(digits: int) -> list[int]:
    return [digit for digit in range(1, digits.bit_length() + 1) if digits >> digit - 1 & 1]


def union(sets: Iterable[int]) -> int:
    return functools.reduce(operator.or_, sets, 0)


def sets_with_sum(count: int, total: int, highest: int) -> Iterator[int]:
    """Every set of so many digits, none above `highest`, that has this sum."""
    if count == 0 == total:
        yield 0
    elif count > 0 and count * (count + 1) <= 2 * total <= count * (2 * highest - count + 1):
        yield from sets_with_sum(count, total, highest - 1)
        yield from (rest | 1 << highest - 1 for rest in sets_with_sum(count - 1, total - highest, highest - 1))


def without_repeats(sets: Sequence[int]) -> list[int]:
    """What cells that all differ have left, by one round of singles."""
    once = twice = certain = 0
    for digits in sets:
        if digits.bit_count() == 1:
            if digits & certain:
                return [0] * len(sets)
            certain |= digits
        once, twice = once | digits, twice | once & digits
    if once.bit_count() < len(sets):
        return [0] * len(sets)
    hidden = once & ~twice if once.bit_count() == len(sets) else 0  # only then is every digit needed
    return [digits if digits.bit_count() == 1 else digits & hidden or digits & ~certain for digits in sets]


@dataclass(frozen=True)
class Different:
    """No digit repeats in these cells."""

    cells: tuple[int, ...]

    def narrowed(self, candidates: Candidates) -> list[int]:
        return without_repeats([candidates[cell] for cell in self.cells])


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

    def turned(self) -> "Pair":
        """The same constraint, from the second cell to the first."""
        return Pair((self.cells[1], self.cells[0]), _transposed(self.partners))

    def narrowed(self, candidates: Candidates) -> list[int]:
        one, other = (candidates[cell] for cell in self.cells)
        fitting = [digit for digit in digits_of(one) if self.partners[digit - 1] & other]
        return [set_of(fitting), other & union(self.partners[digit - 1] for digit in fitting)]


@functools.cache
def _transposed(partners: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(set_of(d for d, row in enumerate(partners, 1) if row >> at & 1) for at in range(len(partners)))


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

    def ways(self, sets: Sequence[int]) -> Iterator[tuple[int, ...]]:
        """Every way to make the total, given a set of digits for each of the cells in turn."""
        ways = itertools.product(*map(digits_of, sets))
        return (way for way in ways if sum(map(operator.mul, way, self.weights)) == self.total)

    def narrowed(self, candidates: Candidates) -> list[int]:
        """A set of amounts is kept as bits. Each cell's amounts are counted from the least that it can add."""
        if not all(candidates[cell] for cell in self.cells):
            return [0] * len(self.cells)
        amounts, rest, made = [], self.total, [1]  # what the cells before each can make
        for cell, weight in self.terms():
            least = min(weight * digit for digit in digits_of(candidates[cell]))
            amounts.append({digit: weight * digit - least for digit in digits_of(candidates[cell])})
            made.append(union(made[-1] << amount for amount in amounts[-1].values()))
            rest -= least
        left, wanted = [], 1 << rest if rest >= 0 else 0  # what they have to make
        for mine, before in zip(amounts[::-1], made[:-1][::-1], strict=True):
            left.append(set_of(digit for digit, amount in mine.items() if wanted >> amount & before))
            wanted = union(wanted >> amount for amount in mine.values())
        return left[::-1]


@dataclass(frozen=True)
class DigitSets:
    """The cells all differ, and between them hold exactly one of these sets of digits."""

    cells: tuple[int, ...]
    sets: tuple[int, ...]

    def ways(self, candidates: Candidates) -> dict[int, list[int]]:
        """The sets that still fit, and what each leaves to the cells."""
        ways = {digits: without_repeats([candidates[cell] & digits for cell in self.cells]) for digits in self.sets}
        return {digits: left for digits, left in ways.items() if all(left)}

    def narrowed(self, candidates: Candidates) -> list[int]:
        ways = self.ways(candidates).values()
        return [union(way[at] for way in ways) for at in range(len(self.cells))]


@dataclass(frozen=True)
class Patterns:
    """The cells match at least one of these patterns. A pattern has a set of digits for each cell."""

    cells: tuple[int, ...]
    patterns: tuple[tuple[int, ...], ...]

    def narrowed(self, candidates: Candidates) -> list[int]:
        sets = [candidates[cell] for cell in self.cells]
        fitting = [pattern for pattern in self.patterns if all(map(operator.and_, pattern, sets))]
        return [digits & union(pattern[at] for pattern in fitting) for at, digits in enumerate(sets)]


Constraint: TypeAlias = Different | Pair | Sum | DigitSets | Patterns
