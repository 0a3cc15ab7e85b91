"""A puzzle's constraints as arrays, for compiled code."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from backtrack.jit import unsigned, window
from puzzles.sudoku.geometry import Clue, Geometry
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.variants import implied
from puzzles.sudoku.variants.clues import constraints_by_clue
from puzzles.sudoku.variants.constraints import Constraint, Different, DigitSets, Pair, Patterns, Sum

# The kinds of propagator. They take their turns in this order.
PAIRS, DIGIT_SETS, HOUSE, PATTERNS, SUM = range(5)
WORD_BITS = 63  # in each word of a set of propagators, so that no word is negative


class Rows(NamedTuple):
    """Lists of any length, one after another."""

    items: np.ndarray
    starts: np.ndarray

    def row(self, number: int) -> np.ndarray:
        start = self.starts[unsigned(number)]
        return window(self.items, start, self.starts[unsigned(number + 1)] - start)


def rows_of(lists: Iterable[Sequence[int]], kind: type = np.uint32) -> Rows:
    lists = list(lists)
    starts = np.cumsum([0, *map(len, lists)], dtype=np.uint32)
    return Rows(np.array([item for each in lists for item in each], kind), starts)


class Propagator(NamedTuple):
    kind: int
    cells: Sequence[int]
    numbers: Sequence[int] = ()  # the function for each kind says what these are


class Overlap(NamedTuple):
    """Some cells of a group, and others that lose a digit which the group needs and can have only there."""

    shared: int  # the positions of those cells in the group, as bits
    outside: Sequence[int]


class Tables(NamedTuple):
    """After the grid's cells comes a slot for each propagator of digit sets, with the digits that it may go without."""

    size: int
    peers: Rows  # by cell or slot
    watchers: np.ndarray  # [cell or slot, word]: the set of propagators that are due when it changes
    houses: np.ndarray  # the propagators of that kind
    kinds: np.ndarray  # this and the next four are by propagator
    cells: Rows
    numbers: Rows
    slots: np.ndarray
    first_overlap: np.ndarray
    shared: np.ndarray  # this and the next are by overlap
    outside: Rows


@functools.lru_cache(maxsize=4)
def tables_for(geometry: Geometry, variant: tuple[Clue, ...]) -> Tables:
    size, blank = geometry.size, Puzzle(geometry, (0,) * geometry.size**2, variant=variant)
    constraints: list[Constraint] = [Different(house) for house in geometry.houses.values()]
    constraints += (each for mine in constraints_by_clue(blank).values() for each in mine)
    peers = implied.peers_under(constraints, size)
    constraints += implied.implied_sums(constraints, geometry)
    strong = dict.fromkeys(implied.strongest(c, peers, size) if isinstance(c, Sum) else c for c in constraints)
    propagators = sorted(_propagators(list(strong), peers, size), key=lambda each: (each.kind, len(each.cells)))
    with_slots = [number for number, each in enumerate(propagators) if each.kind == DIGIT_SETS]
    slots = {number: slot for slot, number in enumerate(with_slots, size**2)}
    cages = {slot: propagators[number].cells for number, slot in slots.items()}
    overlaps = [_overlaps(each, cages, peers) for each in propagators]
    return Tables(
        size=size,
        peers=rows_of([*map(sorted, peers), *([] for _ in slots)]),
        watchers=_watchers(propagators, slots, size),
        houses=np.array([number for number, each in enumerate(propagators) if each.kind == HOUSE], np.uint32),
        kinds=np.array([each.kind for each in propagators], np.uint8),
        cells=rows_of(each.cells for each in propagators),
        numbers=rows_of((each.numbers for each in propagators), np.int32),
        slots=np.array([slots.get(number, 0) for number in range(len(propagators))], np.uint32),
        first_overlap=np.cumsum([0, *map(len, overlaps)], dtype=np.uint32),
        shared=np.array([each.shared for mine in overlaps for each in mine], np.int32),
        outside=rows_of(each.outside for mine in overlaps for each in mine),
    )


def _propagators(constraints: list[Constraint], peers: implied.Peers, size: int) -> Iterator[Propagator]:
    """Cells that only differ need none, since they are peers."""
    yield from _pairs([each for each in constraints if isinstance(each, Pair)], peers)
    for each in constraints:
        match each:
            case Different(cells) if len(cells) == size:
                yield Propagator(HOUSE, cells)
            case Different(cells) | DigitSets(cells) if len(cells) > size or len(set(cells)) < len(cells):
                yield Propagator(PATTERNS, cells)  # nothing fits, so it has no patterns
            case DigitSets(cells, sets):
                yield Propagator(DIGIT_SETS, cells, sets)
            case Patterns(cells, patterns):
                yield Propagator(PATTERNS, cells, [digits for pattern in patterns for digits in pattern])
            case Sum():
                yield _sum(each, peers)


def _pairs(pairs: list[Pair], peers: implied.Peers) -> list[Propagator]:
    """One propagator takes a cell's candidates to all the cells that have the same relation to it."""
    others = defaultdict(list)
    for pair in [*pairs, *map(Pair.turned, pairs)]:
        (one, other), rows = pair.cells, enumerate(pair.partners)
        if one == other:  # a line that stays in its cell
            partners = tuple(row & 1 << at for at, row in rows)
        else:
            partners = tuple(row & ~(1 << at) if other in peers[one] else row for at, row in rows)
        others[one, partners].append(other)
    return [Propagator(PAIRS, [cell, *rest], partners) for (cell, partners), rest in others.items()]


def _sum(constraint: Sum, peers: implied.Peers) -> Propagator:
    """The cells are put in groups that have one weight and all differ, the largest groups first."""
    left, cells, numbers = dict(constraint.terms()), list[int](), [constraint.total]
    while left:
        group = max((_group_from(cell, left, peers) for cell in left), key=len)
        cells += group
        numbers += len(cells), left[group[0]]
        left = {cell: weight for cell, weight in left.items() if cell not in group}
    return Propagator(SUM, cells, numbers)


def _group_from(first: int, weights: dict[int, int], peers: implied.Peers) -> list[int]:
    group = [first]
    for cell in weights:
        if weights[cell] == weights[first] and peers[cell].issuperset(group):
            group.append(cell)
    return group


def _overlaps(group: Propagator, cages: dict[int, Sequence[int]], peers: implied.Peers) -> list[Overlap]:
    """A house looks to the cages that it crosses. A cage looks to all the cells that see several of its own."""
    outside = defaultdict[int, list[int]](list)
    if group.kind == HOUSE:
        for slot, cage in cages.items():
            shared = sum(1 << group.cells.index(cell) for cell in cage if cell in group.cells)
            outside[shared] += [slot, *(cell for cell in cage if cell not in group.cells)]
    elif group.kind == DIGIT_SETS:
        seen = Counter[int]()  # for each other cell, the positions that it sees
        for at, cell in enumerate(group.cells):
            seen.update(dict.fromkeys(peers[cell].difference(group.cells), 1 << at))
        for cell in sorted(seen):
            outside[seen[cell]].append(cell)
    return [Overlap(shared, cells) for shared, cells in outside.items() if shared.bit_count() > 1]


def _watchers(propagators: list[Propagator], slots: dict[int, int], size: int) -> np.ndarray:
    watchers = np.zeros((size**2 + len(slots), len(propagators) // WORD_BITS + 1), np.int64)
    for number, (kind, cells, _) in enumerate(propagators):
        watched = cells[:1] if kind == PAIRS else [*cells, slots[number]] if kind == DIGIT_SETS else cells
        watchers[list(watched), number // WORD_BITS] |= 1 << number % WORD_BITS
    return watchers
