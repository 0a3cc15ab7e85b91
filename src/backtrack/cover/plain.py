"""The exact covers in which each primary item is in one chosen option.

An item is open until a chosen option holds it. A level takes the open primary item that the fewest live options hold,
and its moves are the indexes of those options. Two classes search that same tree: one with bit sets, which is faster
and allows colours, and one with lists, which can be of any size. `renumbered` has a third, for the sizes between.

A checkpoint holds a digest of a class's name and of its fields' values, so a change to either stops old ones resuming.
"""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from backtrack.cover.items import NO_COLOUR, Table
from backtrack.jit import unsigned, window
from backtrack.jit.bits import count_bits, lowest_bit
from backtrack.problem import FULL, Constant, Scratch

MOST_OPTIONS, MOST_WORDS = 8192, 40_000  # for bit sets; the words are those of `ExactCover.holders`
BLOCK = 64  # items
COVERED = 1 << 30  # more than any item has options


class Cover:
    """The hooks that the classes of exact cover share."""

    __slots__ = ()
    _without_cost = "this exact cover has nothing to minimize; pass costs to exact_cover, with one for each option"
    deepest: Any
    widest: Any

    def max_depth(self) -> int:
        return self.deepest

    def max_moves(self) -> int:
        return self.widest

    def solution(self, path: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(sorted(path))

    def describe(self, depth: int, option: int) -> str:
        return f"option {option}"


class BitSetFields(NamedTuple):
    deepest: int
    widest: int
    holders: Constant[np.ndarray]  # for each primary item, the set of options that hold it
    compatible: Constant[np.ndarray]  # for each option, the set of options that can be chosen with it
    covers: Constant[np.ndarray]  # for each option, the set of its primary items
    open_items: Scratch[np.ndarray]
    # Most words of the set of live options are soon zero, so a depth keeps only the others.
    live: Scratch[np.ndarray]
    positions: Scratch[np.ndarray]  # of those words in the whole set
    lengths: Scratch[np.ndarray]  # how many they are


class BitSets(Cover):
    """Sets are rows of 64-bit words. Each depth has its own, so there is nothing to undo."""

    __slots__ = ()
    holders: Any
    covers: Any
    open_items: Any
    live: Any
    positions: Any
    lengths: Any

    def list_holders(self, depth: int, item: int, out: np.ndarray) -> int:
        listed = 0
        for at in range(self.lengths[depth]):
            options = self.live_holders(depth, item, at)
            while options:
                out[unsigned(listed)] = 64 * self.positions[depth, at] + lowest_bit(options)
                options, listed = without_lowest(options), listed + 1
        return listed

    def scarcest_item(self, depth: int) -> int:
        """The first open item with the fewest live options, or with at most one; -1 if none is open."""
        scarcest, fewest = -1, COVERED
        for word in range(self.open_items.shape[1]):
            items = self.open_items[depth, word]
            while items:
                item, options = 64 * word + lowest_bit(items), 0
                for at in range(self.lengths[depth]):
                    options += count_bits(self.live_holders(depth, item, at))
                if options <= 1:
                    return item
                scarcest, fewest = item if options < fewest else scarcest, min(options, fewest)
                items = without_lowest(items)
        return scarcest

    def live_holders(self, depth: int, item: int, at: int) -> int:
        return self.live[depth, at] & self.holders[unsigned(item), unsigned(self.positions[depth, at])]

    def close_items(self, depth: int, option: int) -> None:
        for word in range(self.open_items.shape[1]):
            self.open_items[depth + 1, word] = self.open_items[depth, word] & ~self.covers[option, word]

    def keep(self, depth: int, kept: int, position: int, options: int) -> int:
        """Add a word to the `kept` words of a depth, unless it is zero. Returns how many they are now."""
        self.live[depth, unsigned(kept)], self.positions[depth, unsigned(kept)] = options, position
        return kept + (options != 0)


class ExactCover(BitSetFields, BitSets):
    __slots__ = ()

    def moves(self, depth: int, out: np.ndarray) -> int:
        item = self.scarcest_item(depth)
        return FULL if item < 0 else self.list_holders(depth, item, out)

    def place(self, depth: int, option: int) -> None:
        option, kept = unsigned(option), 0
        self.close_items(depth, option)
        for at in range(self.lengths[depth]):
            position = unsigned(self.positions[depth, at])
            kept = self.keep(depth + 1, kept, position, self.live[depth, at] & self.compatible[option, position])
        self.lengths[depth + 1] = kept


def without_lowest(bits: int) -> int:
    """Python's negative numbers have no highest bit, so clearing bit 63 has to be spelled out for plain runs."""
    return bits & bits - 1 if bits != -1 << 63 else 0


class Lists(NamedTuple):
    """Lists of numbers, one after another."""

    starts: np.ndarray
    entries: np.ndarray

    def of(self, index: int) -> np.ndarray:
        start = self.starts[unsigned(index)]
        return window(self.entries, start, self.starts[unsigned(index + 1)] - start)


class ListCover(Cover):
    """A cover that keeps count of each item's live options."""

    __slots__ = ()
    items: Any
    sizes: Any
    is_live: Any

    def set_live(self, option: int, live: bool) -> None:
        self.is_live[unsigned(option)] = live
        for item in self.items.of(option):
            self.sizes[unsigned(item)] += 1 if live else -1


class ListFields(NamedTuple):
    deepest: int
    widest: int
    primaries: int
    holders: Constant[Lists]  # for each item, the options that hold it
    items: Constant[Lists]  # for each option
    sizes: np.ndarray  # for each item, how many live options hold it, plus COVERED unless it is open
    is_live: np.ndarray
    removed: Scratch[np.ndarray]  # the options that are not live, in the order in which they went
    lengths: Scratch[np.ndarray]  # of `removed`, at each depth


class LargeExactCover(ListFields, ListCover):
    """Its memory, and the time for a move, grow with the entries of the options and not with their square."""

    __slots__ = ()

    def moves(self, depth: int, out: np.ndarray) -> int:
        item, listed = self.scarcest_item(), 0
        if item < 0:
            return FULL
        for option in self.holders.of(item):
            if self.is_live[option]:
                out[listed] = option
                listed += 1
        return listed

    def scarcest_item(self) -> int:
        """As for bit sets. It first finds the block of items, with a loop that compiles to vector instructions."""
        scarcest, fewest = -1, COVERED
        for first in range(0, self.primaries, BLOCK):
            least = np.int32(COVERED)
            sizes = window(self.sizes, first, min(BLOCK, self.primaries - first))
            for at in range(len(sizes)):
                least = min(least, sizes[at])
            if least < fewest:
                scarcest, fewest = first, max(int(least), 1)
                if fewest == 1:
                    break
        while scarcest >= 0 and self.sizes[scarcest] > fewest:
            scarcest += 1
        return scarcest

    def place(self, depth: int, option: int) -> None:
        length = self.lengths[depth]
        for item in self.items.of(option):
            self.sizes[item] += COVERED
            for rival in self.holders.of(item):
                if self.is_live[unsigned(rival)]:
                    self.set_live(rival, False)
                    self.removed[length] = rival
                    length += 1
        self.lengths[depth + 1] = length

    def undo(self, depth: int, option: int) -> None:
        for item in self.items.of(option):
            self.sizes[item] -= COVERED
        for at in range(self.lengths[depth], self.lengths[depth + 1]):
            self.set_live(self.removed[at], True)


def fits_bit_sets(table: Table) -> bool:
    options = len(table.options)
    return options <= MOST_OPTIONS and table.primaries * (options // 64 + 1) <= MOST_WORDS


def with_bit_sets(table: Table) -> ExactCover:
    holders = bit_sets([item.holders for item in table.items[: table.primaries]], len(table.options))
    return ExactCover(table.most_chosen(), table.most_holders(), holders, _compatible(table), **bit_set_fields(table))


def bit_set_fields(table: Table) -> dict[str, Any]:
    """The fields that all `BitSets` make alike."""
    depths, primaries, options = table.most_chosen() + 1, table.primaries, table.options
    open_items, live = (bit_sets([range(size)], size).repeat(depths, 0) for size in (primaries, len(options)))
    return {
        "covers": bit_sets([[item for item in option if item < primaries] for option in options], primaries),
        "open_items": open_items,
        "live": live,
        "positions": np.tile(np.arange(live.shape[1]), (depths, 1)),
        "lengths": np.full(depths, live.shape[1]),
    }


def _compatible(table: Table) -> np.ndarray:
    """For each option, the set of options that share no item with it, except in the same colour."""
    size = len(table.options)
    compatible = ~bit_sets([()], size).repeat(size, 0)
    for item in table.items:
        by_colour = defaultdict(list)
        for option, colour in zip(item.holders, item.colours, strict=True):
            by_colour[colour].append(option)
        others = ~bit_sets([item.holders], size)
        for colour, alike in by_colour.items():
            compatible[alike] &= others if colour == NO_COLOUR else others | bit_sets([alike], size)
    return compatible


def bit_sets(sets: Sequence[Sequence[int]], size: int) -> np.ndarray:
    """A row of words for each set of numbers below `size`."""
    starts, members = as_lists(sets)
    rows, owners = np.zeros((len(sets), size // 64 + 1), np.int64), np.arange(len(sets)).repeat(np.diff(starts))
    np.bitwise_or.at(rows, (owners, members >> 6), 1 << members.astype(np.int64) % 64)
    return rows


def with_lists(table: Table) -> LargeExactCover:
    deepest, options = table.most_chosen(), len(table.options)
    holders, items = as_lists([item.holders for item in table.items]), as_lists(table.options)
    state = (
        np.diff(holders.starts).astype(np.int32),
        np.ones(options, bool),
        np.zeros(options, np.int32),
        np.zeros(deepest + 1, np.int64),
    )
    return LargeExactCover(deepest, table.most_holders(), table.primaries, holders, items, *state)


def as_lists(lists: Sequence[Sequence[int]]) -> Lists:
    return Lists(np.cumsum([0, *map(len, lists)]), np.fromiter(itertools.chain.from_iterable(lists), np.int32))
