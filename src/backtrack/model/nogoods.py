"""Nogoods: facts that cannot all hold. A nogood is a clause, written as what it forbids.

Each watches its first two facts. While neither of those holds, the nogood can say nothing, so it is looked at only when
a watched fact comes to hold. A watch carries another fact of its nogood, the blocker: if that is ruled out, the nogood
need not be read at all.

A slot has several lists of watches. For each value of a set slot there is one for the fact that this value has gone,
and one for the fact that only this value is left. A bound slot has one for each stretch of its span. A first list has
all other facts, and is read at every change.
"""

from typing import NamedTuple

import numpy as np

from backtrack.jit import unsigned
from backtrack.jit.bits import count_bits
from backtrack.model.network import MOST_SLOTS, NOGOOD, NONE, SLOT_BITS, Network, slot_of
from backtrack.model.store import Reasons, Store, cause, is_single

# The columns of `Nogoods.facts`. A PLACE is a slot, and above that the list for watching this fact. A nogood begins
# with a row that has its length and its glue instead.
PLACE, FACT = LENGTH, GLUE = range(2)
WATCHED, BLOCKER, BLOCKER_SLOT, START = range(4)  # the columns of `Nogoods.watches`
FIRST, COUNT, CAPACITY, MENTIONS = range(4)  # those of `Nogoods.lists`
FACTS_USED, WATCHES_USED, NOGOODS = range(3)  # the elements of `Nogoods.totals`
MOST_STRETCHES, ALL_STRETCHES = 256, 2 * MOST_SLOTS  # of one bound slot, and of all together
GIVEN = 0  # the glue of a nogood that is part of the model
USED = 1 << 32  # is added to the glue of a nogood that has been part of a conflict since the last clearing


class Nogoods(NamedTuple):
    facts: np.ndarray
    starts: np.ndarray  # of each nogood among the facts
    watches: np.ndarray
    lists: np.ndarray  # where each one's watches are; it has room for every nogood that mentions it
    first_lists: np.ndarray  # by slot
    values: np.ndarray  # by slot, those that have lists
    stretch_bits: np.ndarray  # by slot; a distance shifted by this is the number of its stretch
    totals: np.ndarray

    def list_of(self, slot: int, value: int) -> int:
        """That for the fact that this one value has gone. The next is for its being the only one left."""
        return unsigned(self.first_lists[slot] + 1 + 2 * count_bits(self.values[slot] & value - 1))

    def follow_up(self, store: Store, slot: int, old: int, new: int) -> None:
        """Look at each nogood whose watched fact has come to hold by this change."""
        values, first = self.values[slot] & (old if is_single(new) else old & ~new), unsigned(self.first_lists[slot])
        number, stretch, last = first, max(1, old + 1 >> self.stretch_bits[slot]), new >> self.stretch_bits[slot]
        while True:
            self.read_list(store, number, slot, old, new)
            if values:
                value, values = values & -values, values & values - 1
                number = self.list_of(slot, value) + (value == new)
            elif stretch <= last:
                number, stretch = unsigned(first + stretch), stretch + 1
            else:
                return

    def read_list(self, store: Store, number: int, slot: int, old: int, new: int) -> None:
        at = int(self.lists[number, FIRST])
        end = at + self.lists[number, COUNT]
        while at < end:
            watch = self.watches[unsigned(at)]
            is_news = store.holds(slot, watch[WATCHED], new) & (not store.holds(slot, watch[WATCHED], old))
            is_open = is_news & (not store.is_ruled_out(watch[BLOCKER_SLOT], watch[BLOCKER]))
            if is_open and self.move(store, slot, watch):
                end -= 1
                for column in range(4):
                    watch[column] = self.watches[unsigned(end), column]
                self.lists[number, COUNT] -= 1
            else:
                at += 1

    def move(self, store: Store, slot: int, watch: np.ndarray) -> bool:
        """Watch another fact that does not hold, and return True; or else rule out the last one that is left."""
        facts, start = self.facts, unsigned(watch[START])
        mine = start + 1 + (slot_of(facts[start + 1, PLACE]) != slot)
        partner = unsigned(2 * start + 3 - mine)
        other_slot, other = slot_of(facts[partner, PLACE]), facts[partner, FACT]
        watch[BLOCKER_SLOT], watch[BLOCKER] = other_slot, other
        if store.is_ruled_out(other_slot, other):
            return False
        for each in range(start + 3, start + 1 + facts[start, LENGTH]):
            at = unsigned(each)
            candidate = slot_of(facts[at, PLACE])
            if not store.holds(candidate, facts[at, FACT], store.domains[candidate]):
                if store.is_ruled_out(candidate, facts[at, FACT]):
                    watch[BLOCKER_SLOT], watch[BLOCKER] = candidate, facts[at, FACT]
                    return False
                for column in range(2):
                    facts[mine, column], facts[at, column] = facts[at, column], facts[mine, column]
                self.watch(start, mine, partner)
                return True
        store.rule_out(other_slot, other, cause(NOGOOD, start, 0))
        return False

    def watch(self, start: int, watched: int, blocker: int) -> None:
        place = self.lists[unsigned(self.facts[watched, PLACE] >> SLOT_BITS)]
        watch = self.watches[unsigned(place[FIRST] + place[COUNT])]
        watch[WATCHED], watch[START] = self.facts[watched, FACT], start
        watch[BLOCKER], watch[BLOCKER_SLOT] = self.facts[blocker, FACT], slot_of(self.facts[blocker, PLACE])
        place[COUNT] += 1

    def explain(self, reasons: Reasons, start: int, slot: int) -> None:
        """All the other facts held. `slot` is that of the fact that was ruled out."""
        self.facts[start, GLUE] |= USED
        for at in range(start + 1, start + 1 + self.facts[start, LENGTH]):
            if slot_of(self.facts[unsigned(at), PLACE]) != slot:
                reasons.because(slot_of(self.facts[unsigned(at), PLACE]), self.facts[unsigned(at), FACT])

    def add(self, facts: np.ndarray, glue: int, root: np.ndarray) -> int:
        """Add a nogood, given two or more slots and their facts. Returns its start, or NONE if there is no room."""
        start = unsigned(self.totals[FACTS_USED])
        if start + len(facts) >= len(self.facts) or self.totals[NOGOODS] == len(self.starts):
            return NONE
        self.facts[start, LENGTH], self.facts[start, GLUE] = len(facts), glue + USED
        for at in range(len(facts)):
            slot, fact = unsigned(facts[at, 0]), facts[at, 1]
            number, left = unsigned(self.first_lists[slot] + (fact >> self.stretch_bits[slot])), root[slot] & ~fact
            if fact & self.values[slot] and (is_single(fact) or (left and is_single(left))):
                number = self.list_of(slot, fact) if is_single(fact) else self.list_of(slot, left) + 1
            if not self.mention(number):
                return NONE
            self.facts[start + 1 + at, PLACE], self.facts[start + 1 + at, FACT] = number << SLOT_BITS | slot, fact
        for at in range(2):
            self.watch(start, start + 1 + at, start + 2 - at)
        self.starts[unsigned(self.totals[NOGOODS])] = start
        self.totals[NOGOODS] += 1
        self.totals[FACTS_USED] += 1 + len(facts)
        return start

    def mention(self, number: int) -> bool:
        """Make room in a list for one more watch, if possible. One that is full moves to the end, and grows."""
        place, end = self.lists[number], self.totals[WATCHES_USED]
        if place[MENTIONS] == place[CAPACITY]:
            capacity = 2 * place[CAPACITY] + 2
            if end + capacity > len(self.watches):
                return False
            for at in range(place[COUNT]):
                for column in range(4):
                    self.watches[unsigned(end + at), column] = self.watches[unsigned(place[FIRST] + at), column]
            place[FIRST], place[CAPACITY], self.totals[WATCHES_USED] = end, capacity, end + capacity
        place[MENTIONS] += 1
        return True


class Table(NamedTuple):
    """Nogoods with no watches, as NumPy can best work on them. A fact with no list is watched in its slot's first."""

    lengths: np.ndarray
    glues: np.ndarray
    facts: np.ndarray  # of all of them in turn

    def chosen(self, wanted: np.ndarray) -> "Table":
        return Table(self.lengths[wanted], self.glues[wanted], self.facts.compress(wanted.repeat(self.lengths), axis=0))


def table_of(nogoods: Nogoods) -> Table:
    facts, starts = nogoods.facts[: nogoods.totals[FACTS_USED]], nogoods.starts[: nogoods.totals[NOGOODS]]
    is_fact = np.ones(len(facts), bool)
    is_fact[starts] = False
    return Table(facts[starts, LENGTH], facts[starts, GLUE], facts.compress(is_fact, axis=0))


def watched(table: Table, network: Network, domains: np.ndarray, more_nogoods: int = 0, more_facts: int = 0) -> Nogoods:
    """With room to add so many. The watches are right only after a propagation that looks at everything afresh."""
    values = np.where((np.bitwise_count(domains) > 1) & bool(more_nogoods), domains, 0)
    stretches = min(MOST_STRETCHES, ALL_STRETCHES // (len(domains) - network.first_bound + 1))
    stretch_bits = np.where((network.spans > 0) & bool(more_nogoods), np.frexp(network.spans // stretches)[1], 63)
    ends = np.cumsum(1 + 2 * np.bitwise_count(values).astype(np.int64) + (network.spans + 1 >> stretch_bits))
    first_lists, places = np.r_[0, ends[:-1]], table.facts[:, PLACE]
    places = np.where(places >> SLOT_BITS, places, places | first_lists[places & MOST_SLOTS - 1] << SLOT_BITS)
    count = len(table.lengths)
    starts, used = np.cumsum(table.lengths + 1) - table.lengths - 1, len(places) + count
    facts, rows = (
        np.empty((used + more_facts, 2), np.int64),
        np.arange(len(places)) + np.arange(1, count + 1).repeat(table.lengths),
    )
    facts[starts, LENGTH], facts[starts, GLUE] = table.lengths, table.glues
    facts[rows, PLACE], facts[rows, FACT] = places, table.facts[:, FACT]
    mentions = np.bincount(places >> SLOT_BITS, minlength=ends[-1])
    capacities = 2 * mentions if more_nogoods else mentions
    own, other = facts[np.r_[starts + 1, starts + 2]], facts[np.r_[starts + 2, starts + 1]]
    numbers = own[:, PLACE] >> SLOT_BITS
    counts, offsets = np.bincount(numbers, minlength=ends[-1]), np.cumsum(capacities) - capacities
    watches = np.empty((int(capacities.sum()) * (2 if more_nogoods else 1) + 4 * more_facts, 4), np.int64)
    first_watches = np.column_stack(
        [own[:, FACT], other[:, FACT], other[:, PLACE] & MOST_SLOTS - 1, np.tile(starts, 2)]
    )
    watches[np.arange(2 * count) + (offsets - np.cumsum(counts) + counts).repeat(counts)] = first_watches[
        numbers.argsort(kind="stable")
    ]
    return Nogoods(
        facts=facts,
        starts=np.r_[starts, np.zeros(more_nogoods, np.int64)],
        watches=watches,
        lists=np.column_stack([offsets, counts, capacities, mentions]).astype(np.int32),
        first_lists=first_lists,
        values=values,
        stretch_bits=stretch_bits.astype(np.int64),
        totals=np.array([used, capacities.sum(), count], np.int64),
    )
