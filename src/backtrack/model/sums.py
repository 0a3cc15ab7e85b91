"""The propagators for sums. A set slot counts as the position of its bit, and a bound slot as its distance."""

import numpy as np

from backtrack.jit import unsigned
from backtrack.jit.bits import highest_bit, lowest_bit
from backtrack.model.network import EVERY_BIT, LINEAR, SUM
from backtrack.model.store import Reasons, Store, cause, is_single, up_to

TOP = 30  # the highest bit of a slot in an exact sum, which leaves room for as many slots again
FEW_OPEN = 3  # with no more open slots than this, every way to fill them is considered
MOST_AMOUNT = 61  # in a set of amounts, which is one word
FROM_LEAST, FROM_MOST, FROM_ALL = range(3)  # the details of an exact sum's change


def linear(store: Store, number: int, slots: np.ndarray, numbers: np.ndarray) -> None:
    """If the first slot has one of the values `numbers[1]`, the others add up to at most `numbers[0]`.

    Each of them then has a weight and a set of values. With such a set it counts as 1 if it has one of them, or else 0.
    Only a set slot with no such set may have a negative weight.
    """
    condition, slack = store.domains[slots[0]], numbers[0]
    if not condition & numbers[1]:
        return
    for at in range(1, len(slots)):
        slack -= least(store, slots[at], numbers[2 * at], numbers[2 * at + 1], store.domains[slots[at]])
    if slack < 0:
        store.narrow(slots[0], ~numbers[1], cause(LINEAR, number, 0))
    for at in range(1, 0 if slack < 0 or condition & ~numbers[1] else len(slots)):
        keep_within(store, slots[at], numbers[2 * at], numbers[2 * at + 1], slack, cause(LINEAR, number, at))


def least(store: Store, slot: int, weight: int, counted: int, domain: int) -> int:
    """The least that a term adds, with that domain."""
    if store.is_bound(slot):
        return weight * domain
    if counted:
        return 0 if domain & ~counted else weight
    return weight * (lowest_bit(domain) if weight > 0 else highest_bit(domain))


def keep_within(store: Store, slot: int, weight: int, counted: int, slack: int, why: int) -> None:
    """Keep a term from adding more than `slack` beyond its least."""
    domain = store.domains[slot]
    if store.is_bound(slot):
        steps = store.farthest(slot) - domain
        if weight * steps > slack and (store.height[0] < store.small_steps_end or weight * steps > 2 * slack):
            store.rule_out(slot, domain + slack // weight + 1, why)
    elif counted:
        if weight > slack and domain & ~counted:
            store.narrow(slot, ~counted, why)
    elif abs(weight) * (highest_bit(domain) - lowest_bit(domain)) > slack:
        store.narrow(slot, within_steps(domain, weight, slack // abs(weight)), why)


def within_steps(domain: int, weight: int, steps: int) -> int:
    """The values that are at most so many steps from the one that adds least."""
    return up_to(lowest_bit(domain) + steps) if weight > 0 else ~up_to(highest_bit(domain) - steps - 1)


def explain_linear(reasons: Reasons, slots: np.ndarray, numbers: np.ndarray, term: int, fact: int) -> None:
    """The other terms added too much. Whatever they added beyond that is given back, so that the reason is weak."""
    store, excess = reasons.store, -numbers[0] - 1
    for at in range(1, len(slots)):
        slot, domain = slots[at], reasons.domain_then(slots[at])
        if at == term:  # what the term would have added
            domain = store.network.spans[slot] - fact + 1 if store.is_bound(slot) else fact
        store.before[at] = domain
        excess += least(store, slot, numbers[2 * at], numbers[2 * at + 1], domain)
    if term:
        reasons.because(slots[0], EVERY_BIT & ~numbers[1])
    for at in range(1, len(slots)):
        slot, weight, counted, domain = slots[at], numbers[2 * at], numbers[2 * at + 1], store.before[at]
        risen = least(store, slot, weight, counted, domain) - least(store, slot, weight, counted, reasons.root[slot])
        if at != term and risen <= excess:
            excess -= risen
        elif at != term:
            steps = excess // abs(weight)
            excess -= steps * abs(weight)
            if store.is_bound(slot):
                reasons.because(slot, domain - steps)
            else:
                reasons.because(slot, EVERY_BIT & ~counted if counted else within_steps(domain, weight, -steps - 1))


def exact_sum(store: Store, number: int, slots: np.ndarray, numbers: np.ndarray) -> None:
    """Set slots that add up to `numbers[0]`, and that have no bit above `numbers[1]`.

    The other numbers are for each group of slots that have one weight and all differ: where it ends, and its weight.
    A group makes the least when each slot takes the lowest value that no other has taken, and likewise the most.
    """
    smallest = largest = start = open_slots = 0
    for group in range(2, len(numbers), 2):
        end, weight = numbers[group], numbers[group + 1]
        lows = highs = low = high = 0  # `highs` counts its bits down from TOP
        for at in range(start, end):
            values = store.domains[slots[unsigned(at)]]
            up, down = first_free(lows, lowest_bit(values)), first_free(highs, TOP - highest_bit(values))
            lows, highs, low, high = lows | 1 << up, highs | 1 << down, low + up, high + TOP - down
            open_slots += not is_single(values)
        store.before[group], store.after[group], start = lows, highs, end
        smallest += weight * (low if weight > 0 else high)
        largest += weight * (high if weight > 0 else low)
    if not smallest <= numbers[0] <= largest:
        store.narrow(slots[0], 0, cause(SUM, number, FROM_LEAST if smallest > numbers[0] else FROM_MOST))
    elif open_slots:
        keep_in_bounds(store, number, slots, numbers, numbers[0] - smallest, largest - numbers[0])
        if 1 < open_slots <= FEW_OPEN:
            keep_exact(store, slots, numbers, cause(SUM, number, FROM_ALL))


def first_free(taken: int, start: int) -> int:
    """The first bit from `start` up that is not taken."""
    return lowest_bit(~taken & -(1 << start))


def keep_in_bounds(store: Store, number: int, slots: np.ndarray, numbers: np.ndarray, above: int, below: int) -> None:
    """The total is `above` the least and `below` the most, and no slot can move further than that."""
    start = 0
    for group in range(2, len(numbers), 2):
        end, weight = numbers[group], numbers[group + 1]
        rise, fall = (above, below) if weight > 0 else (below, above)
        if abs(weight) > 1:
            rise, fall = rise // abs(weight), fall // abs(weight)
        for at in range(start, end if min(rise, fall) < numbers[1] else start):
            slot = slots[unsigned(at)]
            values = store.domains[slot]
            # A slot can trade places with those that took the next values, at no cost.
            top = first_free(store.before[group], lowest_bit(values)) - 1 + rise
            bottom = TOP + 1 - first_free(store.after[group], TOP - highest_bit(values)) - fall
            store.narrow(slot, up_to(top), cause(SUM, number, FROM_LEAST if weight > 0 else FROM_MOST))
            store.narrow(slot, ~up_to(bottom - 1), cause(SUM, number, FROM_MOST if weight > 0 else FROM_LEAST))
        start = end


def keep_exact(store: Store, slots: np.ndarray, numbers: np.ndarray, why: int) -> None:
    """Keep the values that are part of some way to make the total, whether or not its values differ.

    A slot's amount is what its value adds beyond the least that it could. Going forward finds the amounts that the
    slots before each can make; going back, those that the slots after it can bring to the total.
    """
    rest, count = note_open_slots(store, slots, numbers)
    if not 0 <= rest <= MOST_AMOUNT:
        store.narrow(slots[0], 0 if rest < 0 else EVERY_BIT, why)
        return
    made = 1
    for at in range(count):
        values, store.before[at], made = store.domains[unsigned(store.noted[at])], made, 0
        while values:
            made |= store.before[at] << amount(store, at, values) & (2 << rest) - 1
            values &= values - 1
    wanted = made & 1 << rest
    for at in range(count - 1, -1, -1):
        values, earlier, kept = store.domains[unsigned(store.noted[at])], 0, 0
        while values:
            leading_here = wanted >> amount(store, at, values) & store.before[at]
            earlier |= leading_here
            kept |= values & -values if leading_here else 0
            values &= values - 1
        wanted = earlier
        store.narrow(store.noted[at], kept, why)


def note_open_slots(store: Store, slots: np.ndarray, numbers: np.ndarray) -> tuple[int, int]:
    """Note each with its weight, and in `after` the value that adds least. Returns the amount left, and a count."""
    rest, start, count = int(numbers[0]), 0, 0
    for group in range(2, len(numbers), 2):
        end, weight = numbers[group], numbers[group + 1]
        for at in range(start, end):
            slot, note = slots[unsigned(at)], unsigned(count)
            values = store.domains[slot]
            base = lowest_bit(values) if weight > 0 else highest_bit(values)
            store.noted[note], store.weights[note], store.after[note] = slot, weight, base
            rest, count = rest - weight * base, count + (not is_single(values))
        start = end
    return rest, count


def amount(store: Store, at: int, values: int) -> int:
    """What the lowest of these values adds in a noted slot."""
    return min((lowest_bit(values) - store.after[at]) * store.weights[at], MOST_AMOUNT + 1)


def explain_sum(reasons: Reasons, slots: np.ndarray, numbers: np.ndarray, changed: int, detail: int) -> None:
    start = 0
    for group in range(2, len(numbers), 2):
        weight = numbers[group + 1] if detail == FROM_LEAST else -numbers[group + 1]
        for at in range(start, numbers[group]):
            slot = slots[unsigned(at)]
            values = reasons.domain_then(slot)
            if detail != FROM_ALL:
                reasons.because(slot, EVERY_BIT & within_steps(values, weight, -1))
            elif slot != changed:
                reasons.because(slot, EVERY_BIT & ~values)
        start = numbers[group]
