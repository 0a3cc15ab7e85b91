"""Where the search that learns branches: on the slots and values that have had most to do with recent conflicts."""

from typing import NamedTuple

import numpy as np

from backtrack.jit import unsigned
from backtrack.jit.bits import count_bits, highest_bit, lowest_bit
from backtrack.model.builder import Flat
from backtrack.model.conflicts import MARKED, Analysis
from backtrack.model.network import NEGATED, NONE, SET_SIZE, move_for, value_of
from backtrack.model.problem import opening_blame
from backtrack.model.store import NEW, SLOT, Store, is_single

DECAY = 0.97  # what a conflict counts for, beside the one after it
HIGHEST_BUMP = 1e100  # past which all activities are scaled down
BLOCK = 16  # slots, of which the best is remembered until one of them changes
SHORT_RANGE = 256  # values, among which a minimisation tries the lowest first


class Activity(NamedTuple):
    store: Store
    minimizes: bool
    bump: np.ndarray  # what the next conflict adds, as its only element
    slots: np.ndarray
    values: np.ndarray
    first_values: np.ndarray  # for each slot, where its bits start in `values`
    last_domains: np.ndarray  # for each slot, its domain when it last had one value
    is_stale: np.ndarray  # this and the next two are by block
    best_slots: np.ndarray
    best_scores: np.ndarray

    def of_value(self, slot: int, bit: int) -> float:
        return self.values[unsigned(self.first_values[slot] + bit)]

    def note_changes(self, start: int) -> None:
        """Those on the trail from `start` on."""
        for at in range(start, self.store.height[0]):
            self.is_stale[unsigned(self.store.trail[unsigned(at), SLOT]) // BLOCK] = True

    def note_undoing(self, start: int) -> None:
        store = self.store
        for at in range(start, store.height[0]):
            slot, new = unsigned(store.trail[unsigned(at), SLOT]), store.trail[unsigned(at), NEW]
            self.is_stale[slot // BLOCK] = True
            size = store.size(slot) if store.is_bound(slot) else count_bits(new)
            self.last_domains[slot] = new if size == 1 else self.last_domains[slot]

    def note_conflict(self, analysis: Analysis) -> None:
        """Each slot that the analysis has met is bumped once. So is each value that was set or removed."""
        trail, bump, met = self.store.trail, self.bump[0], analysis.marked[: analysis.counts[MARKED]]
        for at in met:
            slot, new, part = unsigned(trail[at, SLOT]), trail[at, NEW], analysis.implied[at]
            self.slots[slot] += bump if analysis.positions[slot] == NONE else 0.0
            analysis.positions[slot], self.is_stale[slot // BLOCK] = 0, True
            values = 0 if self.store.is_bound(slot) else new if count_bits(new) == 1 and not is_single(part) else part
            while values:
                self.values[unsigned(self.first_values[slot] + lowest_bit(values))] += bump
                values &= values - 1
        for at in met:
            analysis.positions[unsigned(trail[at, SLOT])] = NONE
        self.bump[0] = bump / DECAY
        if bump > HIGHEST_BUMP:
            self.scale_down()

    def scale_down(self) -> None:
        """No slot's activity falls to zero, since it would then never be chosen."""
        for slot in range(len(self.slots)):
            self.slots[slot] = (self.slots[slot] + 1) / HIGHEST_BUMP
            self.is_stale[slot // BLOCK] = True
        for at in range(len(self.values)):
            self.values[at] /= HIGHEST_BUMP
        self.bump[0] /= HIGHEST_BUMP

    def choose(self) -> int:
        """A move for the open slot that has the most activity for its size, or NONE."""
        best, most = NONE, 0.0
        for block in range(len(self.is_stale)):
            if self.is_stale[block]:
                self.score(block)
            if self.best_scores[block] > most:
                best, most = self.best_slots[block], self.best_scores[block]
        if best == NONE:
            return NONE
        return self.move_in_range(unsigned(best & ~1)) if self.store.is_bound(best) else self.move_in(unsigned(best))

    def score(self, block: int) -> None:
        """The size of a range is taken as the number of times that it can be halved, plus one."""
        store, best, most = self.store, NONE, 0.0
        for each in range(block * BLOCK, min((block + 1) * BLOCK, len(store.domains))):
            slot = unsigned(each)
            size = highest_bit(store.size(slot) - 1) + 2 if store.is_bound(slot) else store.size(slot)
            score = self.slots[slot] / size if size > 1 else 0.0
            best, most = slot if score > most else best, max(score, most)
        self.is_stale[block], self.best_slots[block], self.best_scores[block] = False, best, most

    def move_in(self, slot: int) -> int:
        """The value that the slot had before, or else its most active one."""
        values = self.store.domains[slot] & self.last_domains[slot] or self.store.domains[slot]
        best = unsigned(lowest_bit(values))
        while values:
            bit, values = unsigned(lowest_bit(values)), values & values - 1
            best = bit if self.of_value(slot, bit) > self.of_value(slot, best) else best
        return move_for(slot, best)

    def move_in_range(self, lower: int) -> int:
        """The half that has the value which the variable had before, or else its lowest value."""
        if self.minimizes and self.store.size(lower) <= SHORT_RANGE:
            return move_for(lower, self.store.domains[lower] + 1) | NEGATED
        move = self.store.upper_half(lower)
        return move if self.last_domains[lower] >= value_of(move) else move | NEGATED


def new_activity(
    store: Store, flat: Flat, minimizes: bool, first_bits: np.ndarray | None, seed: int | None
) -> Activity:
    """`first_bits` has, for the first slots, the one to try first. A seed chooses those at random instead."""
    count, spans = len(flat.domains), flat.network.spans
    slots, last_domains = opening_blame(flat.network, 0).slots / 1e4, np.zeros(count, np.int64)
    if first_bits is not None:
        last_domains[: len(first_bits)] = 1 << first_bits.astype(np.int64)
    if seed is not None:
        rng = np.random.default_rng(abs(seed))
        slots *= 1 + rng.random(count)
        bits = (flat.domains[:, None] >> np.arange(SET_SIZE) & 1) * rng.random((count, SET_SIZE), np.float32)
        last_domains = np.where(spans > 0, rng.integers(0, spans + 1), 1 << bits.argmax(axis=1))
    widths, blocks = np.frexp(flat.domains)[1].astype(np.int64), -(-count // BLOCK)
    return Activity(
        store=store,
        minimizes=minimizes,
        bump=np.ones(1),
        slots=slots,
        values=np.zeros(widths.sum()),
        first_values=np.cumsum(widths) - widths,
        last_domains=last_domains,
        is_stale=np.ones(blocks, bool),
        best_slots=np.zeros(blocks, np.int64),
        best_scores=np.zeros(blocks),
    )
