"""Lists for an exact cover that has too many items for bit sets. Its memory grows with the entries of the options.

A primary item's tally counts its live holders in the high bits, and has the XOR of their indexes in the low bits. So
tallies compare as the counts do, and an item with one live holder says which that is. An open item is forced if it has
at most one. Most levels have such an item, so a move notes the parts of the items in which it may have left one.
"""

from typing import NamedTuple

import numpy as np

from backtrack.cover.identity import LargeExactCover, large_exact_cover
from backtrack.cover.items import Table
from backtrack.cover.lists import Lists
from backtrack.cover.plain import Cover
from backtrack.cover.rivals import LIVE, Rivals, new_rivals
from backtrack.jit import unsigned
from backtrack.jit.bits import entries_below, lowest_bit
from backtrack.problem import FULL, Constant, Scratch

HEAD = 4  # an option's first items are counted in a loop of fixed length
BLOCK = 64  # the tallies that `entries_below` compares at once
MOST_PARTS = 63  # so that a set of parts is a word, and is not negative
NARROW, WIDE = 1 << 30, 1 << 62  # the highest bit of a tally, in 32 bits and in 64
ITEMS_PER_RIVAL = 128  # looking through that many items takes as long as noting the parts of one rival


class SparseFields(NamedTuple):
    deepest: int
    widest: int
    primaries: int
    longest: int  # the most primary items in an option
    one: int  # what a live holder adds to the count in a tally
    covered: int  # the bit of a tally that is set unless the item is open
    part_bits: int  # an item is in the part `item >> part_bits`
    heads: Constant[np.ndarray]  # for each option, HEAD of its primary items, with spare items if it has fewer
    tails: Constant[Lists]  # and the rest of them
    rivals: Rivals
    tallies: Scratch[np.ndarray]  # whole blocks, and then the spare items
    parts: Scratch[np.ndarray]  # at each depth, the set of parts that may have a forced item
    chosen: Scratch[np.ndarray]  # at each depth, the option
    placed: Scratch[np.ndarray]  # its one entry is the number of moves that are in effect


class SparseCover(SparseFields, Cover):
    """It has no `undo`. The next hook takes back all the moves together, which mispredicts fewer branches."""

    __slots__ = ()

    def moves(self, depth: int, out: np.ndarray) -> int:
        self.back_up(depth)
        item = self.forced_item(depth)
        if item < 0:
            item = self.scarcest_item()
            return FULL if item < 0 else self.list_holders(unsigned(item), out)
        if self.tallies[unsigned(item)] == 0:
            return 0
        out[0] = self.tallies[unsigned(item)] - self.one
        return 1

    def list_holders(self, item: int, out: np.ndarray) -> int:
        holders = self.rivals.holders
        listed, at = 0, holders.starts[item]
        while (listed + 1) * self.one <= self.tallies[item]:
            option = holders.entries[unsigned(at)]
            out[unsigned(listed)] = option
            listed, at = listed + self.rivals.is_live(option), at + 1
        return listed

    def forced_item(self, depth: int) -> int:
        """The first one, or -1."""
        while self.parts[depth]:
            start = lowest_bit(self.parts[depth]) << self.part_bits
            item = self.first_below(2 * self.one, start, min(start + (1 << self.part_bits), self.primaries))
            if item >= 0:
                return item
            self.parts[depth] &= self.parts[depth] - 1
        return -1

    def scarcest_item(self) -> int:
        """The first open item with the fewest live holders, given that none is forced; -1 if none is open."""
        item = self.first_below(3 * self.one, 0, self.primaries)
        if item >= 0:
            return item
        least = self.tallies[0]
        for item in range(self.primaries):
            least = min(least, self.tallies[item])
        return -1 if least >= self.covered else self.first_below((least & -self.one) + self.one, 0, self.primaries)

    def first_below(self, limit: int, start: int, end: int) -> int:
        """The first item in these blocks whose tally is below the limit, or -1."""
        while start < end:
            items = entries_below(self.tallies, start, limit)
            if items:
                return start + lowest_bit(items)
            start += BLOCK
        return -1

    def place(self, depth: int, option: int) -> None:
        self.back_up(depth)
        self.chosen[depth], self.placed[0] = option, depth + 1
        self.change_tallies(option, 0, self.covered)
        self.rivals.choose(depth, unsigned(option))
        start, end = self.rivals.lengths[depth], self.rivals.lengths[depth + 1]
        if (end - start) * ITEMS_PER_RIVAL > self.primaries:
            self.rule_out(depth, start, end)  # it is quicker when its answer is not used
            self.parts[depth + 1] = all_parts(self.primaries, self.part_bits)
        else:
            self.parts[depth + 1] = self.parts[depth] | self.rule_out(depth, start, end)

    def rule_out(self, depth: int, start: int, end: int) -> int:
        """These entries of `removed`. Returns the set of parts in which that leaves a forced item."""
        parts = 0
        for at in range(start, end):
            rival = unsigned(self.rivals.removed[unsigned(at)])
            self.rivals.removed_at[rival] = depth
            parts |= self.change_tallies(rival, -self.one, rival)
        return parts

    def back_up(self, depth: int) -> None:
        """Take back any moves from this depth on."""
        placed, self.placed[0] = unsigned(self.placed[0]), depth
        if placed == depth:
            return
        for level in range(depth, placed):
            self.rivals.take_back(self.chosen[level])
            self.change_tallies(self.chosen[level], 0, self.covered)
        for at in range(self.rivals.lengths[depth], self.rivals.lengths[placed]):
            rival = unsigned(self.rivals.removed[unsigned(at)])
            self.rivals.removed_at[rival] = LIVE
            self.change_tallies(rival, self.one, rival)

    def change_tallies(self, option: int, added: int, flipped: int) -> int:
        """Of each primary item of the option. Returns the set of parts in which that leaves a forced item."""
        parts = 0
        for place in range(HEAD):
            parts |= self.change_tally(self.heads[unsigned(HEAD * option + place)], added, flipped)
            if place + 1 == self.longest:
                return parts
        for at in range(self.tails.starts[unsigned(option)], self.tails.starts[unsigned(option + 1)]):
            parts |= self.change_tally(self.tails.entries[unsigned(at)], added, flipped)
        return parts

    def change_tally(self, item: int, added: int, flipped: int) -> int:
        tally = (self.tallies[unsigned(item)] + added) ^ flipped
        self.tallies[unsigned(item)] = tally
        return (tally < 2 * self.one) << (item >> self.part_bits)

    def _identified_by(self) -> LargeExactCover:
        return large_exact_cover(self, self.rivals.items, len(self.rivals.users), self.rivals.item_colours)


def all_parts(primaries: int, part_bits: int) -> int:
    return (2 << (primaries >> part_bits)) - 1


def with_lists(table: Table) -> SparseCover:
    deepest, widest, primaries = table.most_chosen(), table.most_holders(), table.primaries
    one, spare = 1 << table.option_count().bit_length(), (primaries // BLOCK + 1) * BLOCK
    covered, dtype = (NARROW, np.int32) if (widest + 3) * one < NARROW else (WIDE, np.int64)
    part_bits = max(BLOCK - 1, (spare + HEAD) // MOST_PARTS).bit_length()
    held = table.items.below(primaries)
    tallies = np.full(spare + HEAD, covered + covered // 2, dtype)  # a spare item has room to count down
    tallies[:primaries] = table.holders.lengths()[:primaries] * one
    np.bitwise_xor.at(tallies, held.entries, held.owners().astype(dtype))
    return SparseCover(
        deepest,
        widest,
        primaries,
        int(held.lengths().max(initial=0)),
        one,
        covered,
        part_bits,
        *_heads_and_tails(held, spare),
        new_rivals(table),
        tallies,
        parts=np.full(deepest + 1, all_parts(primaries, part_bits)),
        chosen=np.zeros(deepest + 1, np.int64),
        placed=np.zeros(1, np.int64),
    )


def _heads_and_tails(held: Lists, spare: int) -> tuple[np.ndarray, Lists]:
    owners = held.owners()
    places = np.arange(len(owners)) - held.starts[owners]
    spares = np.arange(spare, spare + HEAD, dtype=np.uint16 if spare < 1 << 16 else np.int32)
    heads, in_head = np.tile(spares, len(held.starts) - 1), places < HEAD
    heads[(HEAD * owners + places)[in_head]] = held.entries[in_head]
    return heads, held.where(~in_head)
