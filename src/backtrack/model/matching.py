"""All that follows from a house having as many cells as values, by Régin's method on bit sets.

Some cells that have only as many values between them as there are cells, a Hall set, take those values from the other
cells. To find such sets, each cell is matched with a value of its own. A value then leads to the other values of its
cell, and a set of values that leads nowhere else is a Hall set.
"""

import numpy as np

from backtrack.jit import unsigned
from backtrack.jit.bits import count_bits, lowest_bit
from backtrack.model.network import EVERY_BIT, HALL_SET
from backtrack.model.store import Reasons, Store, cause, is_single

FEWEST_CELLS = 4  # among fewer, singles find everything


def remove_hall_sets(store: Store, number: int, cells: np.ndarray, values: int) -> None:
    """`values` are those that `match` has returned. `weights` is a stack of the parts that may split further."""
    why = cause(HALL_SET, number, 0)
    store.weights[0], parts = values, int(count_bits(values) >= FEWEST_CELLS)
    while parts:
        parts -= 1
        part = store.weights[unsigned(parts)]
        closed = closed_subset(store, part)
        others = part & ~closed if closed else 0
        for each in closed, others:
            store.weights[unsigned(parts)], parts = each, parts + (count_bits(each) >= FEWEST_CELLS)
        while others:
            bit = unsigned(lowest_bit(others))
            store.before[bit] &= ~closed
            store.hall_sets[unsigned(store.height[0])] = closed
            store.narrow(cells[unsigned(store.noted[bit])], ~closed, why)
            others &= others - 1


def match(store: Store, number: int, cells: np.ndarray) -> int:
    """Returns the values of the open cells, or 0 after a contradiction. Singles must have been dealt with.

    For each value, `noted` gets the position of its cell, and `before` all that cell's values. Most cells keep the
    value that they had last time.
    """
    first, taken, unmatched = store.network.slots.starts[number], 0, 0
    for at in range(len(cells)):
        values = store.domains[cells[at]]
        mine = store.matched[unsigned(first + at)] & values & ~taken
        if not is_single(values):
            unmatched |= (mine == 0) << at
            store.noted[unsigned(lowest_bit(mine))], store.before[unsigned(lowest_bit(mine))] = at, values
            taken |= mine
    while unmatched:
        gained = find_value(store, number, cells, unsigned(lowest_bit(unmatched)), taken)
        if not gained:
            return 0
        taken, unmatched = taken | gained, unmatched & unmatched - 1
    return taken


def find_value(store: Store, number: int, cells: np.ndarray, at: int, taken: int) -> int:
    """Give a cell a value, by moving other cells on to a value that is free, and return that value.

    `after` has, for each value that is reached, the value whose cell could move to it.
    """
    own = store.domains[cells[at]]
    reached = untried = own
    while untried and not reached & ~taken:
        bit = unsigned(lowest_bit(untried))
        new = store.before[bit] & ~reached
        reached, untried = reached | new, untried & untried - 1 | new
        while new:
            store.after[unsigned(lowest_bit(new))], new = bit, new & new - 1
    if not reached & ~taken:
        store.hall_sets[unsigned(store.height[0])] = reached
        store.narrow(cells[at], 0, cause(HALL_SET, number, 0))
        return 0
    first, free = store.network.slots.starts[number], unsigned(lowest_bit(reached & ~taken))
    bit = free
    while not own >> bit & 1:
        earlier = unsigned(store.after[bit])
        store.noted[bit], store.before[bit] = store.noted[earlier], store.before[earlier]
        store.matched[unsigned(first + store.noted[bit])], bit = 1 << bit, earlier
    store.noted[bit], store.before[bit], store.matched[unsigned(first + at)] = at, own, 1 << bit
    return 1 << free


def closed_subset(store: Store, values: int) -> int:
    """Some of these values, but not all, that lead to none of the others; or 0 if there are none such."""
    reached = untried = leading_back = values & -values
    while untried and reached != values:
        new = store.before[unsigned(lowest_bit(untried))] & ~reached
        reached, untried = reached | new, untried & untried - 1 | new
    if reached != values:
        return reached
    before = 0
    while leading_back != before:
        before, untried = leading_back, values & ~leading_back
        while untried:
            leading_back |= untried & -untried if store.before[unsigned(lowest_bit(untried))] & leading_back else 0
            untried &= untried - 1
    return values & ~leading_back


def explain_hall_set(reasons: Reasons, cells: np.ndarray, changed: int) -> None:
    """Its cells had lost all other values. A large set takes in the cells with one value, to need fewer losses."""
    store, placed, unplaced = reasons.store, 0, 0
    values = store.hall_sets[unsigned(reasons.entry[0])]
    for at in range(len(cells)):
        store.before[at] = mine = reasons.domain_then(cells[at])
        placed |= mine if is_single(mine) and cells[at] != changed else 0
        unplaced |= mine
    if count_bits(values) > count_bits(unplaced & ~placed & ~values):
        values |= placed
    for at in range(len(cells)):
        if cells[at] != changed and not store.before[at] & ~values:
            reasons.because(cells[at], EVERY_BIT & ~values)
