"""The exact covers in which each primary item is in one chosen option.

An item is open until a chosen option holds it. A level takes the open primary item that the fewest live options hold,
and its moves are the indexes of those options. Three classes search that same tree. The one here has bit sets, and so
has that of `renumbered`, for more options. That of `sparse` has lists, and can be of any size.

A checkpoint holds a digest of a class's name and of its fields' values, so a change to either stops old ones resuming.
"""

from typing import Any, NamedTuple

import numpy as np

from backtrack.cover.items import NO_COLOUR, Table
from backtrack.cover.lists import Lists
from backtrack.jit import unsigned
from backtrack.jit.bits import count_bits, lowest_bit
from backtrack.problem import FULL, Constant, Scratch

MOST_OPTIONS, MOST_WORDS = 8192, 40_000  # for bit sets; the words are those of `ExactCover.holders`
COVERED = 1 << 30  # more than any item has options


class Cover:
    """The hooks that the classes of exact cover share."""

    __slots__ = ()
    _without_cost = "this exact cover has nothing to minimize; pass costs to exact_cover, with one for each option"
    _solution_reads_fields = False  # so they need not be copied for each solution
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


def fits_bit_sets(table: Table) -> bool:
    options = table.option_count()
    return options <= MOST_OPTIONS and table.primaries * (options // 64 + 1) <= MOST_WORDS


def with_bit_sets(table: Table) -> ExactCover:
    holders = bit_sets(table.items.below(table.primaries).transposed(table.primaries), table.option_count())
    return ExactCover(table.most_chosen(), table.most_holders(), holders, _compatible(table), **bit_set_fields(table))


def bit_set_fields(table: Table) -> dict[str, Any]:
    """The fields that all `BitSets` make alike."""
    depths, primaries = table.most_chosen() + 1, table.primaries
    open_items, live = (_bit_set(np.arange(size), size).repeat(depths, 0) for size in (primaries, table.option_count()))
    return {
        "covers": bit_sets(table.items.below(primaries), primaries),
        "open_items": open_items,
        "live": live,
        "positions": np.tile(np.arange(live.shape[1]), (depths, 1)),
        "lengths": np.full(depths, live.shape[1]),
    }


def _compatible(table: Table) -> np.ndarray:
    """For each option, the set of options that share no item with it, except in the same colour."""
    size, all_colours = table.option_count(), Lists(table.holders.starts, table.holder_colours)
    compatible = np.full((size, size // 64 + 1), -1, np.int64)
    for item in range(table.item_count()):
        holders, colours = table.holders.of(item), all_colours.of(item)
        others = ~_bit_set(holders, size)
        for colour in set(colours.tolist()):
            alike = holders[colours == colour]
            compatible[alike] &= others if colour == NO_COLOUR else others | _bit_set(alike, size)
    return compatible


def bit_sets(sets: Lists, size: int) -> np.ndarray:
    """A row of words for each set of numbers below `size`."""
    rows, members = np.zeros((len(sets.starts) - 1, size // 64 + 1), np.int64), sets.entries.astype(np.int64)
    np.bitwise_or.at(rows, (sets.owners(), members >> 6), 1 << members % 64)
    return rows


def _bit_set(members: np.ndarray, size: int) -> np.ndarray:
    return bit_sets(Lists(np.array([0, len(members)]), members), size)
