"""Bit sets for an exact cover that has many options and not many items.

A few levels down, the live options are so scattered that a word holds only one or two of them. So a level at which
they have become sparse numbers them afresh, and writes their holders to unused words. The levels below it then work
on a few full words.
"""

from typing import NamedTuple

import numpy as np

from backtrack.cover.items import NO_COLOUR, Item, Table
from backtrack.cover.plain import BitSets, Lists, as_lists, bit_set_fields, bit_sets, with_lists, without_lowest
from backtrack.jit import unsigned
from backtrack.jit.bits import count_bits, lowest_bit
from backtrack.problem import FULL, Constant, Problem, Scratch

MOST_PRIMARIES, MOST_WORDS = 512, 1 << 20  # the words are those of `holders`, before any renumbering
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

    def _same_tree(self) -> Problem:
        """The problem that identifies this one in a checkpoint, which resumes with bit sets and with lists alike."""
        if self.has_colours():
            return self
        options = [self.items.of(option).tolist() for option in range(len(self.covers))]
        items = [Item([], [], least=int(item < self.primaries), most=1) for item in range(self.no_colour)]
        for option, held in enumerate(options):
            for item in held:
                items[item].holders.append(option)
        return with_lists(Table(items, self.primaries, options))


def single_bit(position: int) -> int:
    """As a signed word, so that plain Python can store it."""
    return 1 << position if position < 63 else -1 << 63


def fits_renumbering(table: Table) -> bool:
    rows = sum(1 + max(item.colours, default=NO_COLOUR) for item in table.items)
    return table.primaries <= MOST_PRIMARIES and rows * (len(table.options) // 64 + 1) <= MOST_WORDS


def with_renumbering(table: Table) -> RenumberedCover:
    size, deepest, no_colour = len(table.options), table.most_chosen(), len(table.items)
    rows: list[list[int]] = [*(item.holders for item in table.items), []]
    colour_rows: list[list[int]] = [[] for _ in table.options]
    for item in table.items:
        before = len(rows) - 1
        rows += [[] for _ in range(max(item.colours, default=NO_COLOUR))]
        for option, colour in zip(item.holders, item.colours, strict=True):
            colour_rows[option].append(no_colour if colour == NO_COLOUR else before + colour)
            if colour != NO_COLOUR:
                rows[before + colour].append(option)
    words = size // 64 + 1
    room = words + words // (SPARSE - 1)  # each renumbering on a path takes SPARSE times less than the one before
    return RenumberedCover(
        deepest,
        table.most_holders(),
        table.primaries,
        no_colour,
        items=as_lists(table.options),
        colours=as_lists(colour_rows).entries,
        holders=np.pad(bit_sets(rows, size), ((0, 0), (0, room - words))),
        options=np.arange(64 * room, dtype=np.int32),
        used=np.full(deepest + 1, words),
        **bit_set_fields(table),
    )
