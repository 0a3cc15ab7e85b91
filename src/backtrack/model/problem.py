"""The search that does not learn: `place` narrows, `moves` propagates, and `undo` pops the trail.

The order `most-conflicts` blames each contradiction on some slots and on the value that was last tried, and branches
where the blame is greatest for the number of ways. That decides only where it branches. The domains at a node depend on
its path alone, and a node's moves part its solutions between them, so a search that is resumed or shared still finds
each solution once.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from backtrack.jit import lookup_table, unsigned
from backtrack.jit.bits import count_bits, lowest_bit
from backtrack.model import network
from backtrack.model.builder import Flat
from backtrack.model.groups import last_two_places, with_two_places
from backtrack.model.network import CAGE, HOUSE, NEGATED, NONE, OVERLAP, PAIRS, SET_SIZE, Network, Rows
from backtrack.model.nogoods import Nogoods, watched
from backtrack.model.propagation import propagate
from backtrack.model.store import CAUSE, NEW, SLOT, Store, kind_of, new_store, number_of
from backtrack.problem import FULL, Constant, Scratch

ORDERS = "first-open", "fewest-values", "most-conflicts"
FIRST_OPEN, FEWEST_VALUES, MOST_CONFLICTS = range(3)
BLAME = 100  # for a slot that is emptied, and for the slot and the value of the last move
SHARED_BLAME = 1000  # for the slots of a propagator that finds a contradiction, between them
HALF_LIFE = 2048  # contradictions, after which all blame is halved
PER_VALUE = lookup_table(np.array([0, 0, *(10_000 // count for count in range(2, SET_SIZE + 2))]))


class Blame(NamedTuple):
    slots: np.ndarray
    values: np.ndarray
    contradictions: np.ndarray  # how many there have been, as its only element

    def share(self, slots: np.ndarray) -> None:
        for slot in slots:
            self.slots[slot] += SHARED_BLAME // len(slots)

    def note(self, store: Store, first: int, failed: int) -> None:
        """The move at the first of these entries has led to a contradiction at the other."""
        kind, number = kind_of(store.trail[failed, CAUSE]), number_of(store.trail[failed, CAUSE])
        if PAIRS < kind < OVERLAP:
            self.share(store.network.slots.row(number)[int(kind == CAGE) :])
        else:
            self.slots[store.trail[failed, SLOT]] += BLAME
        slot, values = store.trail[first, SLOT], store.trail[first, NEW]
        self.slots[slot] += BLAME
        if count_bits(values) == 1 and not store.is_bound(slot) and lowest_bit(values) < len(self.values):
            self.values[lowest_bit(values)] += BLAME
        self.contradictions[0] += 1
        if self.contradictions[0] % HALF_LIFE == 0:
            halve(self.slots)
            halve(self.values)


def halve(blame: np.ndarray) -> None:
    """None falls to zero."""
    for at in range(len(blame)):
        blame[at] -= blame[at] // 2


def opening_blame(wired: Network, width: int) -> Blame:
    """Until there has been a contradiction, the search starts where the constraints other than houses are."""
    sizes = np.diff(wired.slots.starts).astype(np.int64)
    shares = np.where(wired.kinds == HOUSE, 0, SHARED_BLAME // (sizes - (wired.kinds == CAGE)))
    totals = np.bincount(wired.slots.items, np.repeat(shares, sizes), len(wired.spans)).astype(np.int64)
    return Blame(BLAME + totals, np.full(width, BLAME), np.zeros(1, np.int64))


class Propagating(NamedTuple):
    store: Store
    nogoods: Scratch[Nogoods]
    choices: Constant[Rows]  # the slots to branch on: first the user's own, in order, and then any that are still open
    values: Constant[np.ndarray]  # for each slot, or else in one row for all, the bits in the order to try them
    order: int
    objective: tuple[int, int]  # a slot, and the cost when it has not moved
    marks: Scratch[np.ndarray]  # the trail's height before each depth's move
    blame: Scratch[Blame]
    reading: Scratch[tuple[np.ndarray, ...]]  # whatever a subclass needs to read a solution out

    def max_depth(self) -> int:
        return len(self.marks)

    def max_moves(self) -> int:
        return self.values.shape[1] + 1

    def encoded(self, move: int) -> int:
        """A move of the network as the driver sees it. A subclass may have moves of its own."""
        return move

    def decoded(self, move: int) -> int:
        return move

    def moves(self, depth: int, out: np.ndarray) -> int:
        start = self.marks[depth - 1] if depth else 0
        failed = propagate(self.store, self.nogoods, start, True)
        if failed != NONE:
            self.blame.note(self.store, start, failed)
            return 0
        for part in range(2):
            slot = self.next_slot(self.choices.row(part))
            if slot != NONE:
                listed = self.list_moves(unsigned(slot), out)
                for at in range(listed):
                    out[at] = self.encoded(out[at])
                return listed
        return FULL

    def check(self, depth: int, move: int) -> bool:
        """Every listed move fits, so this fails only for a damaged checkpoint."""
        return move >= 0 and self.store.is_move(self.decoded(move))

    def place(self, depth: int, move: int) -> None:
        self.marks[depth] = self.store.height[0]
        self.store.decide(self.decoded(move))

    def undo(self, depth: int, move: int) -> None:
        self.store.restore(self.marks[depth])

    def bound(self, depth: int) -> int:
        slot, base = self.objective
        return base + (self.store.domains[slot] if self.store.is_bound(slot) else lowest_bit(self.store.domains[slot]))

    def next_slot(self, slots: np.ndarray) -> int:
        """The first of the open slots that have the best score, or NONE."""
        best, most = NONE, 0
        for slot in slots:
            score = PER_VALUE[unsigned(min(self.store.size(slot), 2 if self.order == FIRST_OPEN else SET_SIZE))]
            score *= self.blame.slots[slot] if self.order == MOST_CONFLICTS else 1
            if score > most:
                best, most = int(slot), score
        return best

    def list_moves(self, slot: int, out: np.ndarray) -> int:
        """A range is halved. A set has a move for each value, but under `most-conflicts` just two."""
        domain, listed = self.store.domains[slot], 0
        if self.store.is_bound(slot):
            out[1] = self.store.upper_half(slot)
            out[0] = out[1] | NEGATED
            return 2
        for bit in self.values[min(slot, len(self.values) - 1)]:
            out[unsigned(listed)] = network.move_for(slot, bit)
            listed += domain >> bit & 1
        if self.order != MOST_CONFLICTS or listed == 2:
            return listed
        one, other = self.better_places(slot)
        out[0], out[1] = (one, other) if one != NONE else (out[0], out[0] | NEGATED)
        return 2

    def better_places(self, rival: int) -> tuple[int, int]:
        """The two moves for a value that has two places in a house, if that beats branching on a slot; or else NONE.

        Their score is the greater blame of the two slots, halved, and times the value's blame as a share of the mean.
        """
        wired, domains, blame, all_values = self.store.network, self.store.domains, self.blame, 0
        for each in blame.values:
            all_values += each
        most = 2 * blame.slots[rival] * all_values // (count_bits(domains[rival]) * len(blame.values))
        best = NONE, NONE
        for number in wired.houses:
            cells = wired.slots.row(number)
            values = with_two_places(domains, cells) & wired.numbers.row(number)[0]
            while values:
                bit = unsigned(lowest_bit(values))
                one, other = last_two_places(domains, cells, bit)
                one, other = (one, other) if blame.slots[one] >= blame.slots[other] else (other, one)
                if blame.slots[one] * blame.values[bit] > most:
                    most = blame.slots[one] * blame.values[bit]
                    best = network.move_for(one, bit), network.move_for(other, bit)
                values &= values - 1
        return best


def most_decisions(flat: Flat, slots: np.ndarray) -> int:
    """On one path, if each removes a value from a set or halves a range."""
    spans = flat.network.spans[slots]
    halvings = np.ceil(np.log2(spans + 1.0)) + 1
    return int(np.where(spans > 0, halvings, np.bitwise_count(flat.domains[slots]).astype(int)).sum())


def propagating(
    kind: Any, flat: Flat, choices: Sequence[Sequence[int]], order: int, values: np.ndarray, **more: Any
) -> Any:
    """`kind` is a subclass of `Propagating`, and `more` has its `objective` and its `reading`, if it has those."""
    slots = network.rows_of(choices)
    return kind(
        store=new_store(flat.network, flat.domains, len(flat.nogoods.lengths)),
        nogoods=watched(flat.nogoods, flat.network, flat.domains),
        choices=slots,
        values=values,
        order=order,
        marks=np.zeros(most_decisions(flat, slots.items), np.int64),
        blame=opening_blame(flat.network, values.shape[1]),
        **{"objective": (flat.network.always, 0), "reading": (np.zeros(0, np.int64),)} | more,
    )
