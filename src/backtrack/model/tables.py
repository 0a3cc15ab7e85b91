"""The propagators that look values up, and the one that ties a set slot to a pair of bounds."""

import numpy as np

from backtrack.jit import unsigned
from backtrack.jit.bits import highest_bit, lowest_bit
from backtrack.model.network import ELSEWHERE, EVERY_BIT, LINK, NONE, PAIRS, SET_SIZE, TABLE
from backtrack.model.store import Reasons, Store, cause, up_to

FROM_LOW, FROM_HIGH, FROM_BOTH = range(3)  # the details of a link's change to its set slot


def pairs(store: Store, number: int, slots: np.ndarray, partners: np.ndarray) -> None:
    """The other slots keep the partners of the first one's values."""
    values, allowed = store.domains[slots[0]], 0
    while values:
        allowed |= partners[unsigned(lowest_bit(values))]
        values &= values - 1
    store.narrow_all(slots[1:], allowed, cause(PAIRS, number, 0))


def explain_pairs(reasons: Reasons, source: int, partners: np.ndarray, gone: int) -> None:
    supports = 0
    for bit in range(len(partners)):
        supports |= (partners[bit] & gone != 0) << bit
    reasons.because(source, supports)


def table(store: Store, number: int, slots: np.ndarray, rows: np.ndarray) -> None:
    """The slots keep what the rows that still fit allow them. A row has a set of values for each slot."""
    count = len(slots)
    for at in range(count):
        store.before[at], store.after[at] = store.domains[slots[at]], 0
    if count == 3:
        note_fitting_triples(store, rows)
    else:
        note_fitting_rows(store, rows, count)
    for at in range(count):
        store.narrow(slots[at], store.after[at], cause(TABLE, number, at))


def note_fitting_rows(store: Store, rows: np.ndarray, count: int) -> None:
    """Add to `after` the values of each row that fits the domains in `before`."""
    for start in range(0, len(rows), count):
        fitting = 0
        while fitting < count and rows[unsigned(start + fitting)] & store.before[unsigned(fitting)]:
            fitting += 1
        for at in range(count if fitting == count else 0):
            store.after[at] |= rows[unsigned(start + at)]


def note_fitting_triples(store: Store, rows: np.ndarray) -> None:
    """Every step of an automaton is such a table, so it is read with no branch."""
    first = second = third = 0
    for start in range(0, len(rows), 3):
        x, y, z = rows[unsigned(start)], rows[unsigned(start + 1)], rows[unsigned(start + 2)]
        if_fits = -int((x & store.before[0] != 0) & (y & store.before[1] != 0) & (z & store.before[2] != 0))
        first, second, third = first | x & if_fits, second | y & if_fits, third | z & if_fits
    store.after[0], store.after[1], store.after[2] = first, second, third


def explain_table(reasons: Reasons, slots: np.ndarray, rows: np.ndarray, column: int, gone: int) -> None:
    """Each row that has a value which is gone fails in another column. One that is blamed already is preferred."""
    store, count = reasons.store, len(slots)
    for at in range(count):
        store.before[at], store.after[at] = reasons.domain_then(slots[at]), ~reasons.root[slots[at]]
    for start in range(0, len(rows), count):
        blamed = NONE
        for at in range(count if rows[unsigned(start + column)] & gone else 0):
            values = rows[unsigned(start + at)]
            if not values & store.before[at] and (blamed == NONE or not values & ~store.after[at]):
                blamed = at
        if blamed != NONE:
            store.after[unsigned(blamed)] |= rows[unsigned(start + blamed)]
    for at in range(count):
        reasons.because(slots[at], store.after[at] & EVERY_BIT)


def link(store: Store, number: int, word: int, lower: int, offset: int) -> None:
    """Bit `b` of the set slot `word` says that the variable is `offset + b` above its least value."""
    low, high = store.domains[lower] - offset, store.farthest(lower) - offset
    store.narrow(word, ELSEWHERE | ~up_to(low - 1), cause(LINK, number, FROM_LOW))
    store.narrow(word, ELSEWHERE | up_to(high), cause(LINK, number, FROM_HIGH))
    store.narrow(word, ~ELSEWHERE if low >= 0 and high < SET_SIZE else EVERY_BIT, cause(LINK, number, FROM_BOTH))
    values, why = store.domains[word], cause(LINK, number, 0)
    if values and (low >= 0 or not values & ELSEWHERE):
        store.push(lower, offset + lowest_bit(values), why)
    if values and (high < SET_SIZE or not values & ELSEWHERE):
        store.push(lower ^ 1, store.network.spans[lower] - offset - highest_bit(values & ~ELSEWHERE), why)


def explain_link(reasons: Reasons, slots: np.ndarray, offset: int, slot: int, detail: int, fact: int) -> None:
    word, lower, upper = slots[0], slots[1], slots[1] ^ 1
    top = reasons.store.network.spans[lower] - offset  # the bit of the greatest value, before its bound has fallen
    if slot == word:
        if detail != FROM_HIGH:
            reasons.because(lower, offset + (highest_bit(fact) + 1 if detail == FROM_LOW else 0))
        if detail != FROM_LOW:
            reasons.because(upper, top - (lowest_bit(fact) if detail == FROM_HIGH else SET_SIZE) + 1)
        return
    passed = up_to(fact - offset - 1) if slot == lower else ~up_to(top - fact) & ELSEWHERE - 1
    if not reasons.domain_then(word) & ELSEWHERE:
        reasons.because(word, passed | ELSEWHERE)
        return
    then = reasons.domain_then(slot)
    reasons.because(slot, then)
    reasons.because(word, passed & (~up_to(then - offset - 1) if slot == lower else up_to(top - then)))
