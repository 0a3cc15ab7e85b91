"""What a clue of each rule means, as constraints. Each function takes the clue and its puzzle."""

import itertools
import math
import operator
from collections.abc import Callable, Hashable, Iterable
from typing import Protocol, TypeAlias

from backtrack import InputError
from puzzles.sudoku.geometry import Clue, Geometry
from puzzles.sudoku.variants import outside
from puzzles.sudoku.variants.constraints import (
    Constraint,
    Different,
    DigitSets,
    Pair,
    Patterns,
    Sum,
    set_of,
    sets_with_sum,
)


class Layout(Hashable, Protocol):
    """What the rules need to know about a `Puzzle`. They do not depend on its digits."""

    @property
    def geometry(self) -> Geometry: ...

    @property
    def size(self) -> int: ...

    @property
    def variant(self) -> tuple[Clue, ...]: ...

    def error(self, cause: str) -> InputError: ...


Constraints: TypeAlias = Iterable[Constraint]
Meaning: TypeAlias = Callable[[Clue, Layout], Constraints]

MOST_SETS = 600  # a cage with more ways to make its sum is treated as a plain sum; none up to 16x16 has more
FEW_SETS = 35  # no nabner line up to 9x9 can hold more sets of digits
SIDES = ((0, 1), (1, 0))
CORNERS = ((1, 1), (1, -1))
KNIGHT = ((1, 2), (2, 1), (1, -2), (2, -1))
DOTS = ("difference", "ratio")


def unmarked(puzzle: Layout, *rules: str) -> list[tuple[int, int]]:
    """The cells that share a side, and have no clue of these rules between them."""
    marked = {frozenset(clue.cells) for clue in puzzle.variant if clue.rule in rules}
    return [pair for pair in puzzle.geometry.apart(SIDES) if frozenset(pair) not in marked]


def in_ratio(one: int, other: int, ratio: int) -> bool:
    return one == ratio * other or other == ratio * one


def far_apart(one: int, other: int, gap: int) -> bool:
    return abs(one - other) >= gap


def digits_where(test: Callable[[int], bool]) -> Meaning:
    """The clue's cell has a digit that passes the test."""
    return lambda clue, puzzle: [Patterns(clue.cells, ((set_of(filter(test, range(1, puzzle.size + 1))),),))]


def neighbours_where(test: Callable[[int, int, int], bool]) -> Meaning:
    """Each digit of the clue and the next pass the test, which also gets the clue's number."""
    return lambda clue, puzzle: Pair.where(
        lambda one, other: test(one, other, clue.value), itertools.pairwise(clue.cells), puzzle.size
    )


def no_repeats_at(steps: Iterable[tuple[int, int]]) -> Meaning:
    return lambda _, puzzle: map(Different, puzzle.geometry.apart(steps))


def beside(test: Callable[[int, int], bool]) -> Meaning:
    """The clue's digit passes the test with each that shares a side with it, unless that has the same clue."""

    def meaning(clue: Clue, puzzle: Layout) -> Constraints:
        (cell,), alike = clue.cells, {other.cells[0] for other in puzzle.variant if other.rule == clue.rule}
        around = {other for pair in puzzle.geometry.apart(SIDES) if cell in pair for other in pair}
        return Pair.where(test, [(cell, other) for other in sorted(around - alike)], puzzle.size)

    return meaning


def indexer(kind: str) -> Meaning:
    """In the cell's row, column or box, its digit is the place of the digit that is its own place."""

    def meaning(clue: Clue, puzzle: Layout) -> Constraints:
        (cell,), size = clue.cells, puzzle.size
        word = puzzle.geometry.region_word if kind == "box" else kind
        house = next(cells for name, cells in puzzle.geometry.houses_at[cell] if name.startswith(word))
        own = house.index(cell) + 1

        def points_to(place: int) -> list[Pair]:
            return Pair.where(lambda mine, its: (mine == place) == (its == own), [(cell, house[place - 1])], size)

        return [pair for place in range(1, size + 1) if place != own for pair in points_to(place)]

    return meaning


def diagonal(name: str) -> Meaning:
    return lambda _, puzzle: [
        Different(cells) for each, cells in puzzle.geometry.diagonals.items() if each.startswith(name)
    ]


def disjoint_groups(_: Clue, puzzle: Layout) -> Constraints:
    return [Different(group) for grid in puzzle.geometry.grids for group in zip(*grid.boxes.values(), strict=True)]


def nonconsecutive(_: Clue, puzzle: Layout) -> Constraints:
    return Pair.where(lambda one, other: abs(one - other) != 1, unmarked(puzzle, *DOTS), puzzle.size)


def negative_ratio(_: Clue, puzzle: Layout) -> Constraints:
    ratios = {clue.value for clue in puzzle.variant if clue.rule == "ratio"} or {2}
    return Pair.where(lambda a, b: not any(in_ratio(a, b, r) for r in ratios), unmarked(puzzle, *DOTS), puzzle.size)


def negative_xv(_: Clue, puzzle: Layout) -> Constraints:
    return Pair.where(lambda one, other: one + other not in (5, 10), unmarked(puzzle, "xv"), puzzle.size)


def all_different(clue: Clue, _: Layout) -> Constraints:
    return [Different(clue.cells)]


def total(clue: Clue, _: Layout) -> Constraints:
    return [Sum.of(((cell, 1) for cell in clue.cells), clue.value)]


def cage(clue: Clue, puzzle: Layout) -> Constraints:
    if not clue.values:
        return all_different(clue, puzzle)
    sets = as_digit_sets(clue.cells, clue.value, puzzle.size)
    return [sets] if sets else [*all_different(clue, puzzle), *total(clue, puzzle)]


def as_digit_sets(cells: tuple[int, ...], total: int, size: int) -> DigitSets | None:
    """A sum of cells that all differ, unless it can be made in too many ways."""
    sets = tuple(itertools.islice(sets_with_sum(len(cells), total, size), MOST_SETS + 1))
    return DigitSets(cells, sets) if len(sets) <= MOST_SETS else None


def arrow(clue: Clue, _: Layout) -> Constraints:
    """The line's first cell is in the circle. The digits of a longer pill are read as one number."""
    number = [(cell, -(10**place)) for place, cell in enumerate(reversed(clue.others))]
    return [Sum.of([*number, *((cell, 1) for cell in clue.cells[1:])], 0)]


def equal_sums(groups: Iterable[Iterable[int]]) -> Constraints:
    """Each group of cells has the same sum as the smallest."""
    first, *others = sorted(map(list, groups), key=len)
    return [Sum.of([*((cell, 1) for cell in group), *((cell, -1) for cell in first)], 0) for group in others]


def double_arrow(clue: Clue, _: Layout) -> Constraints:
    return equal_sums([clue.cells[1:-1], (clue.cells[0], clue.cells[-1])]) if len(clue.cells) > 2 else []


def zipper(clue: Clue, _: Layout) -> Constraints:
    cells, last = clue.cells, len(clue.cells) - 1
    return equal_sums([cells[at] for at in {near, last - near}] for near in range(last // 2 + 1))


def thermometer(clue: Clue, puzzle: Layout) -> Constraints:
    return [*Pair.where(operator.lt, itertools.pairwise(clue.cells), puzzle.size), Different(clue.cells)]


def clone(clue: Clue, puzzle: Layout) -> Constraints:
    pairs = [(one, other) for one, other in zip(clue.cells, clue.others, strict=True) if one != other]
    return Pair.where(operator.eq, pairs, puzzle.size)


def palindrome(clue: Clue, puzzle: Layout) -> Constraints:
    half = len(clue.cells) // 2
    return clone(clue._replace(cells=clue.cells[:half], others=clue.cells[::-1][:half]), puzzle)


def renban(clue: Clue, puzzle: Layout) -> Constraints:
    cells = tuple(dict.fromkeys(clue.cells))  # a line may cross itself, or close
    return [DigitSets(cells, tuple((1 << len(cells)) - 1 << low for low in range(puzzle.size - len(cells) + 1)))]


def region_sum(clue: Clue, puzzle: Layout) -> Constraints:
    runs = [list(run) for _, run in itertools.groupby(clue.cells, puzzle.geometry.regions.__getitem__)]
    if len(runs) > 1 and clue.cells[0] == clue.cells[-1]:  # a loop ends in the run that it began with
        runs[0] += runs.pop()[:-1]
    return equal_sums(runs)


def nabner(clue: Clue, puzzle: Layout) -> Constraints:
    cells = tuple(dict.fromkeys(clue.cells))
    room = max(0, puzzle.size + 1 - len(cells))  # the digits to choose from, with the gaps between them taken out
    if math.comb(room, len(cells)) > FEW_SETS:
        return Pair.where(lambda one, other: far_apart(one, other, 2), itertools.combinations(cells, 2), puzzle.size)
    choices = itertools.combinations(range(1, room + 1), len(cells))
    return [DigitSets(cells, tuple(set_of(digit + gaps for gaps, digit in enumerate(each)) for each in choices))]


def thirds(size: int) -> list[int]:
    """The sets of low, middle and high digits. There are as many low ones as high ones."""
    low = round(size / 3)
    return [set_of(range(start + 1, end + 1)) for start, end in itertools.pairwise((0, low, size - low, size))]


def by_remainder(divisor: int) -> Callable[[int], list[int]]:
    return lambda size: [set_of(range(first, size + 1, divisor)) for first in range(1, divisor + 1)]


def in_turn(groups_for: Callable[[int], list[int]]) -> Meaning:
    """The line goes through some sets of digits again and again, in any one order."""

    def meaning(clue: Clue, puzzle: Layout) -> Constraints:
        patterns = []
        for order in itertools.permutations(groups_for(puzzle.size)):
            turns = list(zip(clue.cells, itertools.cycle(order)))
            if len(set(turns)) == len(dict(turns)):  # a line that comes back to a cell must have the same set there
                patterns.append(tuple(dict(turns).values()))
        return [Patterns(tuple(dict.fromkeys(clue.cells)), tuple(dict.fromkeys(patterns)))]

    return meaning


def between(clue: Clue, puzzle: Layout) -> Constraints:
    inside, patterns = tuple(dict.fromkeys(clue.cells[1:-1])), []
    for one, other in itertools.permutations(range(1, puzzle.size + 1), 2):
        if digits := set_of(range(min(one, other) + 1, max(one, other))):
            patterns.append((set_of([one]), set_of([other]), *[digits] * len(inside)))
    return [Patterns((clue.cells[0], clue.cells[-1], *inside), tuple(patterns))] if inside else []


def quadruple(clue: Clue, puzzle: Layout) -> Constraints:
    anything = [(1 << puzzle.size) - 1] * (len(clue.cells) - len(clue.values))
    orders = itertools.permutations([*(set_of([digit]) for digit in clue.values), *anything], len(clue.cells))
    return [Patterns(clue.cells, tuple(sorted(set(orders))))]


def arranged(arrangements: outside.Arrangements) -> Meaning:
    """The row or column matches one of the patterns for its number."""
    return lambda clue, puzzle: [Patterns(clue.cells, outside.patterns(arrangements, clue.value, puzzle.size))]
