"""Running the propagators until nothing changes, and asking one of them for its reason."""

import numpy as np

from backtrack.jit import unsigned
from backtrack.jit.bits import lowest_bit
from backtrack.model import groups, matching, sums, tables
from backtrack.model.network import (
    CAGE,
    ELSEWHERE,
    EVERY_BIT,
    HALL_SET,
    HOUSE,
    LINEAR,
    NOGOOD,
    NONE,
    OVERLAP,
    PAIRS,
    PEER,
    SUM,
    TABLE,
    WORD_BITS,
)
from backtrack.model.nogoods import NOGOODS, Nogoods
from backtrack.model.store import (
    CAUSE,
    CROSSED,
    NEW,
    OLD,
    SLOT,
    Reasons,
    Store,
    cause,
    detail_of,
    is_single,
    kind_of,
    number_of,
)


def propagate(store: Store, nogoods: Nogoods, start: int, thorough: bool) -> int:
    """Follow up the trail from `start` on. Returns the first entry that left a slot with no value, or NONE.

    The propagators take turns in a ring, so that each has many changes to look at when it runs. The slow part of a
    house is put off until nothing else is waiting. That saves time, and gives simpler reasons. Unless `thorough`, it
    is left in `store.put_off`.
    """
    network = store.network
    word = bit = own_end = late_word = late_bit = 0
    while True:
        failed = follow_up(store, nogoods, start, own_end, word, bit)
        if failed != NONE:
            for each in range(len(store.waiting)):
                store.waiting[each] = store.put_off[each] = 0
            return failed
        start, own_end = store.height[0], 0
        while store.height[0] == start:
            word, bit = next_waiting(store.waiting, word, bit)
            if bit != NONE:
                store.waiting[word] ^= 1 << bit
                number = unsigned(word * WORD_BITS + bit)
                store.put_off[word] |= run(store, number) << bit
                is_group = network.kinds[number] == HOUSE or network.kinds[number] == CAGE
                own_end = store.height[0] if is_group and not network.wakes_itself else 0
                continue
            bit, (late_word, late_bit) = 0, next_waiting(store.put_off, late_word, late_bit)
            if late_bit == NONE or not thorough:
                return NONE
            store.put_off[late_word] ^= 1 << late_bit
            run_slow_part(store, unsigned(late_word * WORD_BITS + late_bit))


def follow_up(store: Store, nogoods: Nogoods, at: int, own_end: int, word: int, bit: int) -> int:
    """For each change, wake the slot's propagators, take its last value from its peers, and look at its nogoods.

    The changes up to `own_end` were made by the propagator of that word and bit, and do not wake it.
    """
    network, has_nogoods = store.network, nogoods.totals[NOGOODS] > 0
    while at < store.height[0]:
        entry = store.trail[unsigned(at)]
        slot, new = unsigned(entry[SLOT]), entry[NEW]
        if entry[CAUSE] & CROSSED if store.is_bound(slot) else not new:
            return at
        at += 1
        wakes = network.wakes.row(slot)
        for each in range(0, len(wakes), 2):
            store.waiting[unsigned(wakes[each])] |= wakes[unsigned(each + 1)]
        if at == own_end:
            store.waiting[word] &= ~(1 << bit)
        if is_single(new) and new != ELSEWHERE:
            store.narrow_all(network.peers.row(slot), ~new, cause(PEER, slot, 0))
        if has_nogoods:
            nogoods.follow_up(store, slot, entry[OLD], new)
    return NONE


def next_waiting(words: np.ndarray, word: int, bit: int) -> tuple[int, int]:
    """The first of a set of propagators from this one on, going round. Its bit is NONE if there is none."""
    waiting = words[unsigned(word)] & -(1 << bit)
    for _ in range(len(words)):
        if waiting:
            break
        word = word + 1 if word + 1 < len(words) else 0
        waiting = words[unsigned(word)]
    return unsigned(word), lowest_bit(waiting) if waiting else NONE


def run_slow_part(store: Store, number: int) -> None:
    cells = store.network.slots.row(number)
    unplaced = matching.match(store, number, cells)
    matching.remove_hall_sets(store, number, cells, unplaced)
    groups.confine(store, number, cells, unplaced)


def run(store: Store, number: int) -> bool:
    """Returns whether the propagator has a part that is put off."""
    network = store.network
    kind, slots, numbers = network.kinds[number], network.slots.row(number), network.numbers.row(number)
    if kind == PAIRS:
        tables.pairs(store, number, slots, numbers)
    elif kind == CAGE:
        groups.confine(store, number, slots[1:], groups.cage(store, number, slots[0], slots[1:], numbers))
    elif kind == HOUSE:
        unplaced = groups.house(store, number, slots, numbers[0])
        if numbers[1]:
            return True
        groups.confine(store, number, slots, unplaced)
    elif kind == TABLE:
        tables.table(store, number, slots, numbers)
    elif kind == SUM:
        sums.exact_sum(store, number, slots, numbers)
    elif kind == LINEAR:
        sums.linear(store, number, slots, numbers)
    else:
        tables.link(store, number, slots[0], slots[1], numbers[0])
    return False


def explain(reasons: Reasons, nogoods: Nogoods, at: int, fact: int) -> None:
    """Leave in `reasons` some facts that held before an entry, and from which this part of its change follows."""
    store, network = reasons.store, reasons.store.network
    reasons.entry[0], reasons.length[0] = at, 0
    slot, why = unsigned(store.trail[at, SLOT]), store.trail[at, CAUSE]
    kind, number, detail = kind_of(why), number_of(why), detail_of(why)
    if kind == PEER:
        reasons.because(number, EVERY_BIT & ~fact)
    elif kind == NOGOOD:
        nogoods.explain(reasons, number, slot ^ 1 if store.is_bound(slot) else slot)
    elif kind == OVERLAP:
        groups.explain_overlap(reasons, number, detail, slot, fact)
    else:
        slots, numbers = network.slots.row(number), network.numbers.row(number)
        if kind == PAIRS:
            tables.explain_pairs(reasons, slots[0], numbers, fact)
        elif kind == CAGE:
            groups.explain_cage(reasons, slots[0], slots[1:], numbers, slot, fact)
        elif kind == HOUSE:
            groups.explain_house(reasons, slots, slot, detail)
        elif kind == HALL_SET:
            matching.explain_hall_set(reasons, slots, slot)
        elif kind == TABLE:
            tables.explain_table(reasons, slots, numbers, detail, fact)
        elif kind == SUM:
            sums.explain_sum(reasons, slots, numbers, slot, detail)
        elif kind == LINEAR:
            sums.explain_linear(reasons, slots, numbers, detail, fact)
        else:
            tables.explain_link(reasons, slots, numbers[0], slot, detail, fact)
