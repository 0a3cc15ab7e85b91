"""From a contradiction to a nogood that rules it out.

The facts that make the contradiction are traced to the entries that made them true. The last of those is replaced by
its reason, again and again, until only one slot has entries at the deepest level. Entries that follow from the others
are then dropped. A reason is asked only for the part of an entry that is needed, which keeps it short.
"""

from typing import NamedTuple

import numpy as np

from backtrack.jit import unsigned
from backtrack.model.network import DECISION, NONE, PEER
from backtrack.model.nogoods import Nogoods
from backtrack.model.propagation import explain
from backtrack.model.store import CAUSE, NEW, OLD, SLOT, Reasons, Store, kind_of, new_reasons, number_of

LINKED, MARKED, OPEN_SLOTS, LENGTH, GLUE, STEPS = range(6)  # the elements of `Analysis.counts`
MOST_STEPS = 12  # entries that are followed to show that one can be dropped


class Analysis(NamedTuple):
    reasons: Reasons
    counts: np.ndarray
    levels: np.ndarray  # this and the next four are by entry
    needed: np.ndarray  # the part of its change that the nogood has
    implied: np.ndarray  # that part, and whatever else is known to follow from the nogood
    is_essential: np.ndarray  # it is known not to follow
    is_marked: np.ndarray
    marked: np.ndarray  # the entries that have had any of those
    steps: np.ndarray  # of an attempt to drop an entry: each entry met, the part that is new, and what it had before
    open_entries: np.ndarray  # for each slot, its needed entries at the deepest level
    positions: np.ndarray  # for each slot, its row in `facts`, or NONE
    has_level: np.ndarray  # for each level, whether the nogood has an entry there
    facts: np.ndarray  # of the nogood, with the two deepest first
    fact_levels: np.ndarray

    def link(self, marks: np.ndarray, level: int) -> None:
        """Give each new entry its level, and chain it to the last one of its slot. `marks` has each level's start."""
        reasons, trail = self.reasons, self.reasons.store.trail
        while marks[unsigned(level - 1)] > self.counts[LINKED]:
            level -= 1
        for at in range(self.counts[LINKED], reasons.store.height[0]):
            while marks[unsigned(level)] <= at:
                level += 1
            slot = unsigned(trail[unsigned(at), SLOT])
            self.levels[unsigned(at)], reasons.earlier[unsigned(at)] = level, reasons.latest[slot]
            reasons.latest[slot] = at
        self.counts[LINKED] = reasons.store.height[0]

    def unlink(self, height: int) -> None:
        reasons = self.reasons
        for at in range(self.counts[LINKED] - 1, height - 1, -1):
            reasons.latest[unsigned(reasons.store.trail[unsigned(at), SLOT])] = reasons.earlier[unsigned(at)]
        self.counts[LINKED] = min(self.counts[LINKED], height)

    def beyond_root(self, slot: int, fact: int) -> int:
        """What is left of a fact without the part that needs no reason; 0 if that is all of it."""
        root = self.reasons.root[slot]
        return (fact if fact > root else 0) if self.reasons.store.is_bound(slot) else fact & root

    def split(self, slot: int, at: int, fact: int) -> tuple[int, int]:
        """The part of a fact that this entry made true, and the part that was true before it."""
        old = self.reasons.store.trail[at, OLD]
        if self.reasons.store.is_bound(slot):
            return (fact, 0) if fact > old else (0, fact)
        return fact & old, fact & ~old

    def both(self, slot: int, one: int, other: int) -> int:
        return max(one, other) if self.reasons.store.is_bound(slot) else one | other

    def mark(self, at: int) -> None:
        """List an entry, so that it is cleared at the end."""
        if not self.is_marked[at]:
            self.is_marked[at] = True
            self.marked[unsigned(self.counts[MARKED])] = at
            self.counts[MARKED] += 1

    def need_facts(self, level: int) -> None:
        """Add the facts in `reasons` to the nogood."""
        reasons = self.reasons
        for row in range(reasons.length[0]):
            slot = unsigned(reasons.facts[row, 0])
            fact, at = self.beyond_root(slot, reasons.facts[row, 1]), reasons.latest[slot]
            while fact:
                at = unsigned(at)
                part, fact = self.split(slot, at, fact)
                if part:
                    if not self.needed[at] and self.levels[at] == level:
                        self.counts[OPEN_SLOTS] += self.open_entries[slot] == 0
                        self.open_entries[slot] += 1
                    self.mark(at)
                    self.needed[at] = self.implied[at] = self.both(slot, self.needed[at], part)
                at = reasons.earlier[at]

    def resolve(self, nogoods: Nogoods, failed: int, level: int) -> None:
        """Start from the entry that left a slot with no value."""
        reasons, store = self.reasons, self.reasons.store
        slot, at = unsigned(store.trail[failed, SLOT]), failed
        reasons.length[0] = 0
        if store.is_bound(slot):
            reasons.because(slot, store.trail[failed, NEW])
            reasons.because(slot ^ 1, store.domains[slot ^ 1])
        else:
            reasons.because(slot, reasons.root[slot])
        while True:
            self.need_facts(level)
            if self.counts[OPEN_SLOTS] <= 1 and not self.needed[failed]:
                return
            while not self.needed[unsigned(at)]:
                at -= 1
            slot = unsigned(store.trail[unsigned(at), SLOT])
            explain(reasons, nogoods, unsigned(at), self.needed[unsigned(at)])
            self.needed[unsigned(at)] = 0
            self.open_entries[slot] -= 1
            self.counts[OPEN_SLOTS] -= self.open_entries[slot] == 0

    def minimise(self, nogoods: Nogoods, level: int) -> None:
        for at in self.marked[: self.counts[MARKED]]:
            self.has_level[unsigned(self.levels[at])] |= self.needed[at] != 0
        for index in range(self.counts[MARKED]):
            at = unsigned(self.marked[index])
            if self.levels[at] < level and self.follows(nogoods, at):
                self.needed[at] = 0
        for at in self.marked[: self.counts[MARKED]]:
            self.has_level[unsigned(self.levels[at])] = False

    def follows(self, nogoods: Nogoods, entry: int) -> bool:
        """Whether the needed part of an entry follows from the rest. Entries on the way are assumed to, until not."""
        trail, steps, done = self.reasons.store.trail, self.steps, 0
        if kind_of(trail[entry, CAUSE]) == DECISION:
            return False
        steps[0, 0], steps[0, 1], self.counts[STEPS] = entry, self.needed[entry], 1
        while done < self.counts[STEPS]:
            explain(self.reasons, nogoods, unsigned(steps[done, 0]), steps[done, 1])
            if not self.assume_facts():
                for step in range(self.counts[STEPS] - 1, 0, -1):
                    at = unsigned(steps[step, 0])
                    self.implied[at] = steps[step, 2]
                    self.is_essential[at] |= step == done
                return False
            done += 1
        return True

    def assume_facts(self) -> bool:
        """Add a step for each part of the facts in `reasons` that is not implied yet. False if one cannot be."""
        reasons, trail = self.reasons, self.reasons.store.trail
        for row in range(reasons.length[0]):
            slot = unsigned(reasons.facts[row, 0])
            fact, at = self.beyond_root(slot, reasons.facts[row, 1]), reasons.latest[slot]
            while fact:
                at = unsigned(at)
                part, fact = self.split(slot, at, fact)
                if part and self.both(slot, self.implied[at], part) != self.implied[at]:
                    step = unsigned(self.counts[STEPS])
                    is_hopeless = self.is_essential[at] or not self.has_level[unsigned(self.levels[at])]
                    if is_hopeless or kind_of(trail[at, CAUSE]) == DECISION or step == len(self.steps):
                        return False
                    self.mark(at)
                    self.steps[step, 0], self.steps[step, 1], self.steps[step, 2] = at, part, self.implied[at]
                    self.implied[at] = self.both(slot, self.implied[at], part)
                    self.counts[STEPS] += 1
                at = reasons.earlier[at]
        return True

    def shorten(self, level: int) -> None:
        """Where several slots have lost a value to the same peer, say instead that the peer has it."""
        reasons, trail, marked = self.reasons, self.reasons.store.trail, self.marked[: self.counts[MARKED]]
        more_losers = self.positions  # for each peer, those beyond the first
        for at in marked:
            self.open_entries[unsigned(trail[at, SLOT])] += self.needed[at] != 0
        for at in marked:
            if self.is_lost_to_peer(at):
                more_losers[number_of(trail[at, CAUSE])] += 1
        reasons.length[0] = 0
        for at in marked:
            if self.is_lost_to_peer(at) and more_losers[number_of(trail[at, CAUSE])]:
                reasons.because(number_of(trail[at, CAUSE]), ~self.needed[at])
                self.needed[at] = 0
        for row in range(reasons.length[0]):
            more_losers[unsigned(reasons.facts[row, 0])] = NONE
        for at in marked:
            if self.is_lost_to_peer(at):
                more_losers[number_of(trail[at, CAUSE])] = NONE
        self.need_facts(level)

    def is_lost_to_peer(self, at: int) -> bool:
        entry = self.reasons.store.trail[at]
        return self.needed[at] != 0 and kind_of(entry[CAUSE]) == PEER and self.open_entries[unsigned(entry[SLOT])] == 1

    def collect(self) -> None:
        """Write the nogood to `facts`, with one for each slot, and clear the marks."""
        trail, length = self.reasons.store.trail, 0
        for at in self.marked[: self.counts[MARKED]]:
            slot = unsigned(trail[at, SLOT])
            if self.needed[at]:
                if self.positions[slot] == NONE:
                    self.positions[slot], self.facts[length, 0], self.facts[length, 1] = length, slot, 0
                    self.fact_levels[length], length = 0, length + 1
                row = unsigned(self.positions[slot])
                self.facts[row, 1] = self.both(slot, self.facts[row, 1], self.needed[at])
                self.fact_levels[row] = max(self.fact_levels[row], self.levels[at])
            self.needed[at] = self.implied[at] = self.open_entries[slot] = 0
            self.is_essential[at] = self.is_marked[at] = False
        glue = 0
        for row in range(length):
            self.positions[unsigned(self.facts[row, 0])] = NONE
            glue += not self.has_level[unsigned(self.fact_levels[row])]
            self.has_level[unsigned(self.fact_levels[row])] = True
        for row in range(length):
            self.has_level[unsigned(self.fact_levels[row])] = False
        self.counts[LENGTH], self.counts[GLUE], self.counts[MARKED], self.counts[OPEN_SLOTS] = length, glue, 0, 0
        self.pad_and_order()

    def pad_and_order(self) -> None:
        """A nogood needs two facts to watch, so a shorter one gets a fact that always holds."""
        for row in range(self.counts[LENGTH], 2):
            self.facts[row, 0], self.facts[row, 1], self.fact_levels[row] = self.reasons.store.network.always, 2, 0
            self.counts[LENGTH] += 1
        for first in range(2):
            deepest = first
            for row in range(first + 1, self.counts[LENGTH]):
                deepest = row if self.fact_levels[row] > self.fact_levels[unsigned(deepest)] else deepest
            self.fact_levels[first], self.fact_levels[deepest] = self.fact_levels[deepest], self.fact_levels[first]
            for at in range(2):
                self.facts[first, at], self.facts[deepest, at] = self.facts[deepest, at], self.facts[first, at]


def new_analysis(store: Store) -> Analysis:
    slots, entries = len(store.domains), len(store.trail)
    return Analysis(
        reasons=new_reasons(store),
        counts=np.zeros(6, np.int64),
        levels=np.empty(entries, np.int32),
        needed=np.zeros(entries, np.int64),
        implied=np.zeros(entries, np.int64),
        is_essential=np.zeros(entries, bool),
        is_marked=np.zeros(entries, bool),
        marked=np.empty(entries, np.uint32),
        steps=np.empty((MOST_STEPS, 3), np.int64),
        open_entries=np.zeros(slots, np.int32),
        positions=np.full(slots, NONE, np.int32),
        has_level=np.zeros(1, bool),
        facts=np.empty((slots + 2, 2), np.int64),
        fact_levels=np.empty(slots + 2, np.int64),
    )
