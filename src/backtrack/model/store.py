"""The domains of a search, and the trail of their changes.

Each entry on the trail has its cause, from which a propagator can work out the reason later, if a conflict needs it. A
propagator that finds a contradiction says so by leaving a slot with no value, so a contradiction has a cause too.
"""

from typing import NamedTuple

import numpy as np

from backtrack.jit import unsigned
from backtrack.jit.bits import count_bits
from backtrack.model.network import DECISION, EVERY_BIT, NEGATED, NONE, WORD_BITS, Network, move_for, slot_of, value_of
from backtrack.problem import Constant, Scratch

SLOT, OLD, NEW, CAUSE = range(4)  # the columns of the trail
CROSSED = 16  # is added to the cause of a bound that has passed the opposite one
SMALL_STEPS = 4  # for each bound slot, the entries that the trail keeps for steps that do not halve its range
LEAST_SMALL_STEPS = 1 << 14


def cause(kind: int, number: int, detail: int) -> int:
    """`number` says which propagator, slot or nogood it was. The `detail` is for that propagator's own use."""
    return kind | int(number) << 5 | int(detail) << 36


def kind_of(packed: int) -> int:
    return packed & CROSSED - 1


def number_of(packed: int) -> int:
    return unsigned(packed >> 5 & (1 << 31) - 1)


def detail_of(packed: int) -> int:
    return unsigned(packed >> 36)


def is_single(bits: int) -> bool:
    """Whether at most one bit is set."""
    return bits & bits - 1 == 0


def up_to(bit: int) -> int:
    """The set of the bits from 0 to this one, which may lie outside a word."""
    return EVERY_BIT >> 62 - max(-1, min(bit, 62))


class Store(NamedTuple):
    network: Constant[Network]
    small_steps_end: int  # the height of the trail from which a bound takes only large steps
    domains: np.ndarray
    height: np.ndarray  # of the trail, as its only element
    trail: Scratch[np.ndarray]
    waiting: Scratch[np.ndarray]  # the set of propagators that have to run
    put_off: Scratch[np.ndarray]  # the set of those whose slow part has to run
    hall_sets: Scratch[np.ndarray]  # for each entry that a Hall set has caused, its values
    matched: Scratch[np.ndarray]  # for each cell of each house, the value that it was last matched with
    # A propagator's own notes, with an element for each of its slots.
    noted: Scratch[np.ndarray]
    before: Scratch[np.ndarray]
    after: Scratch[np.ndarray]
    weights: Scratch[np.ndarray]

    def is_bound(self, slot: int) -> bool:
        return slot >= self.network.first_bound

    def holds(self, slot: int, fact: int, domain: int) -> bool:
        """Whether a fact about the slot is true when that is its domain."""
        return domain >= fact if self.is_bound(slot) else domain & fact == 0

    def is_ruled_out(self, slot: int, fact: int) -> bool:
        if self.is_bound(slot):
            return fact > self.farthest(slot)
        return self.domains[unsigned(slot)] & ~fact == 0

    def farthest(self, slot: int) -> int:
        """How far a bound can move without passing the opposite one."""
        return self.network.spans[unsigned(slot)] - self.domains[unsigned(slot ^ 1)]

    def size(self, slot: int) -> int:
        """How many values are left."""
        domain = self.domains[unsigned(slot)]
        return self.farthest(slot) - domain + 1 if self.is_bound(slot) else count_bits(domain)

    def upper_half(self, slot: int) -> int:
        """The move that takes a bound halfway to the opposite one."""
        return move_for(slot, self.domains[unsigned(slot)] + self.farthest(slot) + 1 >> 1)

    def record(self, height: int, slot: int, old: int, new: int, why: int) -> None:
        at = unsigned(height)
        self.trail[at, SLOT], self.trail[at, OLD], self.trail[at, NEW], self.trail[at, CAUSE] = slot, old, new, why
        self.domains[unsigned(slot)] = new

    def narrow(self, slot: int, kept: int, why: int) -> None:
        """Keep only these values of a set slot. With no change the entry is written over, which saves a branch."""
        height, old = self.height[0], self.domains[unsigned(slot)]
        self.record(height, slot, old, old & kept, why)
        self.height[0] = height + (old & kept != old)

    def narrow_all(self, slots: np.ndarray, kept: int, why: int) -> None:
        """As `narrow`. Most of a search's changes are made here, so the height stays in a register."""
        height = self.height[0]
        for slot in slots:
            old = self.domains[slot]
            self.record(height, slot, old, old & kept, why)
            height += old & kept != old
        self.height[0] = height

    def push(self, slot: int, distance: int, why: int) -> None:
        """Move a bound so far, unless it is there already. It goes at most one step past the opposite bound."""
        old, farthest = self.domains[unsigned(slot)], self.farthest(slot)
        if min(distance, farthest + 1) > old:
            self.record(self.height[0], slot, old, min(distance, farthest + 1), why + CROSSED * (distance > farthest))
            self.height[0] += 1

    def rule_out(self, slot: int, fact: int, why: int) -> None:
        if self.is_bound(slot):
            self.push(slot ^ 1, self.network.spans[unsigned(slot)] - fact + 1, why)
        else:
            self.narrow(slot, fact, why)

    def decide(self, move: int) -> None:
        slot, value = slot_of(move), value_of(move)
        if not self.is_bound(slot):
            self.rule_out(slot, ~(1 << value) if move & NEGATED else 1 << value, DECISION)
        elif move & NEGATED:
            self.rule_out(slot, value, DECISION)
        else:
            self.push(slot, value, DECISION)

    def is_move(self, move: int) -> bool:
        """Whether it names a slot and a value that the slot might have. A damaged checkpoint may hold anything."""
        if move < 0 or slot_of(move) >= len(self.domains):
            return False
        return value_of(move) <= (self.network.spans[slot_of(move)] if self.is_bound(slot_of(move)) else 62)

    def restore(self, height: int) -> None:
        """Undo every change since the trail had that height."""
        for at in range(self.height[0] - 1, height - 1, -1):
            self.domains[unsigned(self.trail[unsigned(at), SLOT])] = self.trail[unsigned(at), OLD]
        self.height[0] = height


def new_store(network: Network, domains: np.ndarray, most_nogoods: int) -> Store:
    """Its trail is ready for the first propagation."""
    sets, spans = domains[: network.first_bound], network.spans[network.first_bound :]
    small_steps_end = len(domains) + int(np.bitwise_count(sets).sum())
    large_steps = 0
    if len(spans):
        small_steps_end += LEAST_SMALL_STEPS + SMALL_STEPS * len(spans)
        large_steps = int(np.bitwise_count(sets).sum()) * 3 + len(spans) * 2 * (int(spans.max()).bit_length() + 1)
    longest = max(2 * int(np.diff(network.slots.starts).max(initial=0)) + 3, 65)  # or one for each bit, and none
    entries = small_steps_end + large_steps + (most_nogoods if len(spans) else 0) + 2
    words = len(network.kinds) // WORD_BITS + 1
    store = Store(
        network,
        small_steps_end,
        domains.astype(np.int64),
        np.zeros(1, np.int64),
        np.empty((entries, 4), np.int64),
        np.zeros(words, np.int64),
        np.zeros(words, np.int64),
        np.empty(entries, np.int64),
        np.zeros(len(network.slots.items), np.int64),
        *np.zeros((4, longest), np.int64),
    )
    reopen(store)
    return store


def reopen(store: Store) -> None:
    """Put an entry for each slot on an empty trail, so that the next propagation looks at everything afresh."""
    count, slots = len(store.domains), np.arange(len(store.domains))
    untouched = np.where(slots < store.network.first_bound, EVERY_BIT, 0)
    store.trail[:count] = np.column_stack([slots, untouched, store.domains, np.full(count, DECISION)])
    store.height[0] = count


class Reasons(NamedTuple):
    """The trail as a propagator sees it when it is asked why it made a change, and the facts that it answers with."""

    store: Store
    entry: np.ndarray  # that is being explained, as its only element
    root: np.ndarray  # the domains before any decision; what is true of these needs no reason
    latest: np.ndarray  # for each slot, its last entry or NONE
    earlier: np.ndarray  # for each entry, the one before it for the same slot
    facts: np.ndarray  # a row for each: its slot and the fact
    length: np.ndarray  # of `facts`

    def domain_then(self, slot: int) -> int:
        """The domain just before the entry."""
        domain, at = self.store.domains[unsigned(slot)], self.latest[unsigned(slot)]
        while at >= self.entry[0]:
            domain, at = self.store.trail[unsigned(at), OLD], self.earlier[unsigned(at)]
        return domain

    def because(self, slot: int, fact: int) -> None:
        at = unsigned(self.length[0])
        self.facts[at, 0], self.facts[at, 1] = slot, fact
        self.length[0] += 1


def new_reasons(store: Store) -> Reasons:
    slots = len(store.domains)
    return Reasons(
        store=store,
        entry=np.zeros(1, np.int64),
        root=store.domains.copy(),
        latest=np.full(slots, NONE, np.int32),
        earlier=np.empty(len(store.trail), np.int32),
        facts=np.empty((slots + len(store.noted) + 2, 2), np.int64),
        length=np.zeros(1, np.int64),
    )
