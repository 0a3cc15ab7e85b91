"""Constraints on the core's model: adding one to a network, and asking what one leaves of its cells' candidates."""

import dataclasses
import functools
import itertools
import operator
from collections.abc import Sequence

from backtrack.model import network
from backtrack.model.builder import Builder
from backtrack.model.reasons import Reasoner
from puzzles.sudoku.variants.constraints import Constraint, Different, DigitSets, Pair, Patterns, Sum, digits_of, union

MOST_SHAPES, MOST_POSITIONS = 2048, 200_000  # that are remembered
SHORT_SUM = 4  # cells, for which every way to make the total is listed

Rivals = tuple[tuple[int, int], ...]  # pairs of cells that cannot have the same digit


def add_constraint(builder: Builder, constraint: Constraint, size: int) -> None:
    match constraint:
        case Different(cells) | DigitSets(cells) if len(cells) > size:
            builder.fail()
        case Different(cells) if len(cells) == size:
            builder.house(cells, (1 << size) - 1)
        case Different(cells):
            builder.differ(cells)
        case DigitSets(cells, sets) if len(sets) <= network.SET_SIZE:
            builder.cage(cells, sets)
        case DigitSets(cells, sets):  # only a sum can be made in so many ways
            builder.differ(cells)
            add_constraint(builder, Sum.of(((cell, 1) for cell in cells), sum(digits_of(sets[0]))), size)
        case Pair(cells, partners):
            builder.pair(*cells, partners)
        case Patterns(cells, patterns):
            builder.table(cells, patterns)
        case Sum(_, weights, total):
            builder.exact_sum(dict(constraint.terms()), total - sum(weights))


class Narrower:
    """One constraint by itself. Constraints that differ only in their cells share a network, and its answers.

    Each method takes a set of digits for every cell of the grid.
    """

    def __init__(self, constraint: Constraint, size: int, peers: Sequence[int] = ()) -> None:
        """`peers` has, for each cell, the set of those that cannot have its digit. A sum takes that into account."""
        self.constraint, self.cells = constraint, tuple(dict.fromkeys(constraint.cells))
        self.cell_set = sum(1 << cell for cell in self.cells)
        self.is_house = isinstance(constraint, Different) and len(self.cells) == size
        pairs = itertools.combinations(enumerate(self.cells), 2) if peers and isinstance(constraint, Sum) else ()
        rivals = tuple((i, j) for (i, one), (j, other) in pairs if peers[one] >> other & 1)
        shape = dataclasses.replace(constraint, cells=tuple(map(self.cells.index, constraint.cells)))  # type: ignore[arg-type]
        self._reasoner = _reasoner(shape, size, rivals)

    def left(self, sets: Sequence[int]) -> tuple[int, ...]:
        """What each of its cells keeps, which is nothing if it cannot be met."""
        return _narrowed(self._reasoner, tuple([sets[cell] for cell in self.cells]))

    def removed(self, sets: Sequence[int]) -> dict[int, int]:
        """The cells that lose digits, and those digits."""
        left = zip(self.cells, self.left(sets), strict=True)
        return {cell: sets[cell] ^ digits for cell, digits in left if digits != sets[cell]}

    def ways(self, sets: Sequence[int]) -> dict[int, tuple[int, ...]]:
        """Of `DigitSets`: each of its sets that still fits, and what that leaves to the cells."""
        assert isinstance(self.constraint, DigitSets)
        return _ways(self._reasoner, self.constraint.sets, tuple([sets[cell] for cell in self.cells]))

    def losses_behind(self, sets: Sequence[int], cell: int, gone: int) -> dict[int, int]:
        """The digits, lost by its cells, that explain why `cell` loses `gone`, or why it cannot be met."""
        position = [sets[each] for each in self.cells]
        return dict(zip(self.cells, self._reasoner.losses_behind(position, self.cells.index(cell), gone), strict=True))


def narrowed(constraint: Constraint, candidates: Sequence[int], size: int) -> list[int]:
    """What a constraint leaves to each of the cells that it lists."""
    narrower = Narrower(constraint, size)
    left = dict(zip(narrower.cells, narrower.left(candidates), strict=True))
    return [left[cell] for cell in constraint.cells]


@functools.lru_cache(MOST_SHAPES)
def _reasoner(constraint: Constraint, size: int, rivals: Rivals) -> Reasoner:
    builder = Builder([(1 << size) - 1] * len(set(constraint.cells)))
    for pair in rivals:
        builder.differ(pair)
    add_constraint(builder, _as_patterns(constraint, size, rivals) or constraint, size)
    return Reasoner(builder.finish())


def _as_patterns(constraint: Constraint, size: int, rivals: Rivals) -> Patterns | None:
    """A short sum as a list of the ways to make it, which removes more candidates than the sum does.

    None if it is too long, or if the model is exact already: with two cells, or with cells that all differ.
    """
    count = len(constraint.cells)
    if not isinstance(constraint, Sum) or not 2 < count <= SHORT_SUM - (size > 9):
        return None
    if len(set(constraint.weights)) == 1 and 2 * len(rivals) == count * (count - 1):
        return None
    ways = []
    for start in itertools.product(range(1, size + 1), repeat=count - 1):
        last, over = divmod(
            constraint.total - sum(map(operator.mul, start, constraint.weights)), constraint.weights[-1]
        )
        way = (*start, last)
        if not over and 1 <= last <= size and all(way[i] != way[j] for i, j in rivals):
            ways.append(tuple(1 << digit - 1 for digit in way))
    return Patterns(constraint.cells, tuple(ways))


_narrowed = functools.lru_cache(MOST_POSITIONS)(Reasoner.narrowed)


@functools.lru_cache(MOST_POSITIONS // 10)
def _ways(reasoner: Reasoner, sets: tuple[int, ...], position: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
    anywhere = union(position)
    within = {digits: tuple([each & digits for each in position]) for digits in sets if not digits & ~anywhere}
    ways = {digits: _narrowed(reasoner, kept) for digits, kept in within.items() if all(kept)}
    return {digits: left for digits, left in ways.items() if all(left)}
