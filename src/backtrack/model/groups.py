"""The propagators for set slots that all differ. That they differ is left to their peers.

A house needs each of some values. A cage holds one of some sets of values, and has a slot of its own that says which.
"""

import numpy as np

from backtrack.jit import unsigned
from backtrack.jit.bits import lowest_bit
from backtrack.model.network import CAGE, ELSEWHERE, EVERY_BIT, HOUSE, NONE, OVERLAP
from backtrack.model.store import Reasons, Store, cause, is_single, up_to


def house(store: Store, number: int, cells: np.ndarray, needed: int) -> int:
    """A value that has a single place goes there. Returns the values that have several."""
    once = twice = placed = 0
    for cell in cells:
        values = store.domains[cell]
        twice |= once & values
        once |= values
        placed |= values if is_single(values) else 0
    hidden = needed & ~twice & ~placed
    while hidden:
        bit, home = unsigned(lowest_bit(hidden)), cells[0]  # with no place at all, this leaves the first cell empty
        for cell in cells:
            home = cell if store.domains[cell] >> bit & 1 else home
        store.narrow(home, 1 << bit, cause(HOUSE, number, bit))
        hidden &= hidden - 1
    return needed & twice


def with_two_places(domains: np.ndarray, cells: np.ndarray) -> int:
    once = twice = thrice = 0
    for cell in cells:
        thrice |= twice & domains[cell]
        twice |= once & domains[cell]
        once |= domains[cell]
    return twice & ~thrice & ~ELSEWHERE


def last_two_places(domains: np.ndarray, cells: np.ndarray, bit: int) -> tuple[int, int]:
    one = other = cells[0]
    for cell in cells:
        one, other = (other, cell) if domains[cell] >> bit & 1 else (one, other)
    return one, other


def explain_house(reasons: Reasons, cells: np.ndarray, home: int, bit: int) -> None:
    for cell in cells:
        if cell != home:
            reasons.because(cell, 1 << bit)


def cage(store: Store, number: int, choice: int, cells: np.ndarray, sets: np.ndarray) -> int:
    """The cells keep what some set leaves them. Returns the values that every set needs and that are not placed."""
    placed = anywhere = count = 0
    for cell in cells:  # the open cells are noted, and each of the others is written over
        values, at = store.domains[cell], unsigned(count)
        store.noted[at], store.before[at], store.after[at] = cell, values, 0
        placed |= values if is_single(values) else 0
        anywhere |= values
        count += not is_single(values)
    untried, fitting, in_every_set = store.domains[choice], 0, EVERY_BIT
    while untried:
        values = sets[unsigned(lowest_bit(untried))]
        if not placed & ~values | values & ~anywhere and try_set(store, count, values & ~placed):
            fitting, in_every_set = fitting | untried & -untried, in_every_set & values
        untried &= untried - 1
    store.narrow(choice, fitting, cause(CAGE, number, 0))
    for at in range(count if fitting else 0):
        store.narrow(store.noted[at], store.after[at], cause(CAGE, number, 0))
    return in_every_set & ~placed if fitting else 0


def try_set(store: Store, count: int, values: int) -> bool:
    """Whether the open cells may hold just these values. If so, what each could then be is added to `after`."""
    once = twice = singles = faults = 0
    for at in range(count):
        mine = store.before[at] & values
        single = mine if is_single(mine) else 0
        faults |= (mine == 0) | singles & single
        singles |= single
        twice |= once & mine
        once |= mine
    if faults:
        return False
    for at in range(count):
        mine = store.before[at] & values
        hidden = mine & ~twice  # A set leaves every cell something, so cells that all end with one value hold a set.
        store.after[at] |= hidden if hidden else mine & ~singles if mine & ~singles else mine
    return True


def explain_cage(reasons: Reasons, choice: int, cells: np.ndarray, sets: np.ndarray, slot: int, gone: int) -> None:
    """Each set that would have allowed one of the values that are `gone` was ruled out, or did not leave it."""
    store, live, ruled_out = reasons.store, reasons.domain_then(choice), 0
    for at in range(len(cells)):
        store.before[at], store.after[at] = reasons.domain_then(cells[at]), 0
    for index in range(len(sets)):
        if slot == choice and gone >> index & 1:
            note_misfit(store, len(cells), sets[index])
        elif slot != choice and sets[index] & gone:
            ruled_out |= 1 << index & ~live
            for at in range(len(cells) if live >> index & 1 else 0):
                store.after[at] |= sets[index] if cells[at] != slot else 0
    reasons.because(choice, ruled_out)
    for at in range(len(cells)):
        reasons.because(cells[at], store.after[at] & ~store.before[at])


def note_misfit(store: Store, count: int, values: int) -> None:
    """Add to `after` the losses that show why the cells cannot hold this set."""
    nowhere, stranger = values, NONE
    for at in range(count):
        nowhere &= ~store.before[at]
        if not store.before[at] & values and (stranger == NONE or store.after[at]):
            stranger = at
    if stranger != NONE:
        store.after[stranger] |= values
    for at in range(count if stranger == NONE else 0):
        store.after[at] |= nowhere & -nowhere if nowhere else values


def confine(store: Store, number: int, cells: np.ndarray, needed: int) -> None:
    """A value that a group needs, and can have only in one of its overlaps, leaves what lies outside that."""
    network = store.network
    for overlap in range(network.first_overlap[number], network.first_overlap[number + 1] if needed else 0):
        shared, confined = network.shared[unsigned(overlap)], needed
        elsewhere = up_to(len(cells) - 1) & ~shared
        while elsewhere:
            confined &= ~store.domains[cells[unsigned(lowest_bit(elsewhere))]]
            elsewhere &= elsewhere - 1
        if confined:
            why, other = cause(OVERLAP, number, overlap), network.overlap_cages[unsigned(overlap)]
            if other != NONE:
                store.narrow(network.slots.row(other)[0], sets_with(network.numbers.row(other), confined), why)
            store.narrow_all(network.outside.row(overlap), ~confined, why)


def sets_with(sets: np.ndarray, values: int) -> int:
    """Which of the sets have all of these values."""
    chosen = 0
    for index in range(len(sets)):
        chosen |= (values & ~sets[index] == 0) << index
    return chosen


def explain_overlap(reasons: Reasons, number: int, overlap: int, slot: int, gone: int) -> None:
    network, values = reasons.store.network, gone
    slots, numbers, other = network.slots.row(number), network.numbers.row(number), network.overlap_cages[overlap]
    is_cage = network.kinds[number] == CAGE
    cells = slots[int(is_cage) :]
    if other != NONE and slot == network.slots.row(other)[0]:  # what is gone is sets, each of which lacks a value
        confined, sets, values = numbers[0], network.numbers.row(other), 0
        for at in range(len(cells)):
            confined &= ~reasons.domain_then(cells[at]) | -(network.shared[overlap] >> at & 1)
        for index in range(len(sets)):
            lacking = confined & ~sets[index] if gone >> index & 1 else 0
            values |= 0 if lacking & values else lacking & -lacking
    if is_cage:
        reasons.because(slots[0], EVERY_BIT & ~sets_with(numbers, values))
    for at in range(len(cells)):
        if not network.shared[overlap] >> at & 1:
            reasons.because(cells[at], values)
