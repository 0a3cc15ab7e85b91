"""Bit sets for an exact cover that has many options and not many items.

A few levels down, the live options are so scattered that a word holds only one or two of them. So a level at which
they have become sparse numbers them afresh, and writes their holders to unused words. The levels below it then work
on a few full words.
"""

from typing import NamedTuple

import numpy as np

from backtrack.cover.identity import LargeExactCover, large_exact_cover
from backtrack.cover.items import NO_COLOUR, Table
from backtrack.cover.lists import Lists, starts_of
from backtrack.cover.plain import BitSets, bit_set_fields, bit_sets, without_lowest
from backtrack.jit import unsigned
from backtrack.jit.bits import count_bits, lowest_bit
from backtrack.problem import FULL, Constant, Scratch

MOST_PRIMARIES, MOST_WORDS = 512, 1 << 20  # the words are those of `holders`, before any renumbering
# Lists are slow if an option rules out more than a DENSE share of all options, so then the limit is higher.
DENSE, MOST_DENSE_PRIMARIES = 1 / 5, 4096
SAMPLE = 16  # options, from which that share is measured
FEWEST_WORDS, SPARSE = 8, 4  # a level renumbers if it has that many words, and would have SPARSE times fewer


class RenumberedFields(NamedTuple):
    deepest: int
    widest: int
    primaries: int
    no_colour: int  # the empty row of `holders`. The items' rows are before it, and those of their colours after it.
    items: Constant[Lists]  # for each option
    colours: Constant[np.ndarray]  # for each entry of `items`, the row of the options that give the item that colour
    covers: Constant[np.ndarray]
    holders: Scratch[np.ndarray]
    options: Scratch[np.ndarray]  # the option that each bit of a row of `holders` stands for
    used: Scratch[np.ndarray]  # at each depth, how many words of such a row are in use
    open_items: Scratch[np.ndarray]
    live: Scratch[np.ndarray]
    positions: Scratch[np.ndarray]
    lengths: Scratch[np.ndarray]


class RenumberedCover(RenumberedFields, BitSets):
    __slots__ = ()

    def has_colours(self) -> bool:
        return len(self.holders) > self.no_colour + 1

    def moves(self, depth: int, out: np.ndarray) -> int:
        item = self.scarcest_item(depth)
        if item < 0:
            return FULL
        listed = self.list_holders(depth, item, out)
        for at in range(listed):
            out[at] = self.options[unsigned(out[at])]
        if listed > 1 and self.lengths[depth] >= FEWEST_WORDS:
            words = self.words_if_renumbered(depth)
            if SPARSE * words <= self.lengths[depth]:
                self.renumber(depth, words)
        return listed

    def words_if_renumbered(self, depth: int) -> int:
        options = 0
        for at in range(self.lengths[depth]):
            options += count_bits(self.live[depth, at])
        return (options + 63) // 64

    def renumber(self, depth: int, words: int) -> None:
        first = unsigned(self.used[depth])
        for word in range(first, first + words):
            for row in range(len(self.holders)):
                self.holders[row, word] = 0
        number = 64 * first
        for at in range(self.lengths[depth]):
            bits = self.live[depth, at]
            while bits:
                self.give_number(self.options[unsigned(64 * self.positions[depth, at] + lowest_bit(bits))], number)
                bits, number = without_lowest(bits), number + 1
        for at in range(words):
            self.live[depth, at], self.positions[depth, at] = -1, first + at
        if number & 63:
            self.live[depth, words - 1] = ~(-1 << (number & 63))
        self.lengths[depth], self.used[depth] = words, first + words

    def give_number(self, option: int, number: int) -> None:
        word, bit = unsigned(number >> 6), single_bit(number & 63)
        self.options[unsigned(number)] = option
        for at in range(self.items.starts[unsigned(option)], self.items.starts[unsigned(option + 1)]):
            self.holders[unsigned(self.items.entries[unsigned(at)]), word] |= bit
            if self.colours[unsigned(at)] != self.no_colour:
                self.holders[unsigned(self.colours[unsigned(at)]), word] |= bit

    def place(self, depth: int, option: int) -> None:
        option, kept = unsigned(option), 0
        self.close_items(depth, option)
        for at in range(self.lengths[depth]):
            position = unsigned(self.positions[depth, at])
            kept = self.keep(depth + 1, kept, position, self.live[depth, at] & ~self.rivals(option, position))
        self.lengths[depth + 1], self.used[depth + 1] = kept, self.used[depth]

    def rivals(self, option: int, word: int) -> int:
        """One word of the set of options that share an item with this one, except in the same colour."""
        rivals = 0
        for at in range(self.items.starts[option], self.items.starts[option + 1]):
            alike = self.holders[unsigned(self.colours[unsigned(at)]), word] if self.has_colours() else 0
            rivals |= self.holders[unsigned(self.items.entries[unsigned(at)]), word] & ~alike
        return rivals

    def _identified_by(self) -> LargeExactCover:
        return large_exact_cover(self, self.items, self.no_colour, self.colours - self.no_colour)


def single_bit(position: int) -> int:
    """As a signed word, so that plain Python can store it."""
    return 1 << position if position < 63 else -1 << 63


def fits_renumbering(table: Table) -> bool:
    rows = table.item_count() + table.colour_counts().sum()
    if rows * (table.option_count() // 64 + 1) > MOST_WORDS or table.primaries > MOST_DENSE_PRIMARIES:
        return False
    return table.primaries <= MOST_PRIMARIES or _share_ruled_out(table) > DENSE


def _share_ruled_out(table: Table) -> float:
    """The share of the options that have a primary item in common with a typical one."""
    options, shares = table.option_count(), []
    for option in range(0, options, options // SAMPLE + 1):
        is_rival = np.zeros(options, bool)
        for item in table.items.of(option):
            is_rival[table.holders.of(item)] |= item < table.primaries
        shares.append(is_rival.mean())
    return sum(shares) / max(1, len(shares))


def with_renumbering(table: Table) -> RenumberedCover:
    size, deepest, no_colour = table.option_count(), table.most_chosen(), table.item_count()
    before = starts_of(table.colour_counts())  # for each item, how many colours those before it have
    colours = np.where(table.item_colours == NO_COLOUR, 0, before[table.items.entries] + table.item_colours)
    of_colours = bit_sets(Lists(table.items.starts, colours).transposed(before[-1] + 1), size)
    of_colours[NO_COLOUR] = 0
    words = size // 64 + 1
    room = words + words // (SPARSE - 1)  # each renumbering on a path takes SPARSE times less than the one before
    return RenumberedCover(
        deepest,
        table.most_holders(),
        table.primaries,
        no_colour,
        items=table.items,
        colours=(no_colour + colours).astype(np.int32),
        holders=np.pad(np.vstack([bit_sets(table.holders, size), of_colours]), ((0, 0), (0, room - words))),
        options=np.arange(64 * room, dtype=np.int32),
        used=np.full(deepest + 1, words),
        **bit_set_fields(table),
    )
