"""Checking each reason against its constraint by brute force. BACKTRACK_CHECK_REASONS=1 turns this on.

It shares nothing with the propagators: it knows only what each kind of constraint means.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from backtrack.jit.plain import plain_view
from backtrack.limits import UNLIMITED
from backtrack.model import learning, network
from backtrack.model.builder import bits_of
from backtrack.model.conflicts import LINKED
from backtrack.model.propagation import explain
from backtrack.model.store import detail_of, kind_of, number_of

MOST_CASES = 5000  # a reason that leaves more is tested on the first so many

Values = dict[int, int]  # for each slot its one bit, or the distance of its bound when the variable is fixed
Rule = tuple[Sequence[int], Callable[[Values], bool]]


def check_reasons(solver: Any, nogoods: Any) -> None:
    """Of the entries that the last step has added. Raises `AssertionError` for one that is false or too weak."""
    solver, nogoods = plain_view((solver, nogoods))
    state, analysis, store = solver.state, solver.analysis, solver.store
    level = state[learning.LEVEL]
    if state[learning.PHASE] not in (learning.DECIDE, learning.LEARN) or not level:
        return
    if state[learning.PHASE] == learning.LEARN:
        store.restore(state[learning.FAILED] + 1)
    start, solver.marks[level] = analysis.counts[LINKED], UNLIMITED
    analysis.link(solver.marks, level)
    for at in range(start, store.height[0]):
        slot, old, new, why = store.trail[at].tolist()
        parts = {old + 1, new} if store.is_bound(slot) else {old & ~new, *(1 << bit for bit in bits_of(old & ~new))}
        for part in parts if kind_of(why) != network.DECISION else ():
            _check_reason(analysis.reasons, nogoods, at, part)


def _check_reason(reasons: Any, nogoods: Any, at: int, part: int) -> None:
    store = reasons.store
    slot, _, _, why = store.trail[at].tolist()
    explain(reasons, nogoods, at, part)
    facts = reasons.facts[: reasons.length[0]].tolist()
    where = f"the reason for slot {slot} and {part:b}, from kind {kind_of(why)}, number {number_of(why)}"
    if not all(store.holds(each, fact, reasons.domain_then(each)) for each, fact in facts):
        raise AssertionError(f"{where} has a fact that did not hold")
    rules = list(_rules(store.network, nogoods, why, slot))
    for values in _cases(reasons, {slot, *(each for slots, _ in rules for each in slots)}, facts, (slot, part)):
        if all(holds(values) for _, holds in rules):
            raise AssertionError(f"{where} allows {values}")


def _cases(reasons: Any, slots: set[int], facts: list[list[int]], denied: tuple[int, int]) -> Iterator[Values]:
    """The ways to fix these slots in which the facts hold and the denied one does not."""
    store, root, spans = reasons.store, reasons.root, reasons.store.network.spans

    def options(slot: int) -> list[Values]:
        every = [{slot: 1 << bit} for bit in bits_of(root[slot])]
        if store.is_bound(slot):
            ends = [root[slot], spans[slot] - root[slot + 1]]
            ends += [f if s == slot else spans[slot] - f for s, f in (*facts, denied) if s & ~1 == slot]
            near = {end + step for end in ends for step in range(-3, 4) if ends[0] <= end + step <= ends[1]}
            every = [{slot: distance, slot + 1: spans[slot] - distance} for distance in sorted(near)]
        fitting = (each for each in every if all(store.holds(s, fact, each[s]) for s, fact in facts if s in each))
        return [each for each in fitting if denied[0] not in each or not store.holds(*denied, each[denied[0]])]

    variables = sorted({slot & ~1 if store.is_bound(slot) else slot for slot in slots})
    for case in itertools.islice(itertools.product(*map(options, variables)), MOST_CASES):
        yield {slot: value for each in case for slot, value in each.items()}


def _rules(wired: Any, nogoods: Any, why: int, changed: int) -> Iterator[Rule]:
    """The constraints from which a change has to follow."""
    kind, number = kind_of(why), number_of(why)
    if kind == network.PEER:
        yield _differing([number, changed])
    elif kind == network.NOGOOD:
        facts = nogoods.facts[number + 1 : number + 1 + nogoods.facts[number, 0]].tolist()
        facts = [(network.slot_of(place), fact) for place, fact in facts]
        yield (
            [slot for slot, _ in facts],
            lambda values: any(values[s] < f if s >= wired.first_bound else values[s] & f for s, f in facts),
        )
    else:
        yield _meaning(wired, number)
    if kind == network.OVERLAP:
        overlap, cells = detail_of(why), wired.slots.row(number).tolist()[wired.kinds[number] == network.CAGE :]
        cage = wired.overlap_cages[overlap]
        if cage != network.NONE and changed == wired.slots.row(cage)[0]:
            yield _meaning(wired, cage)
        else:
            yield from (_differing([cells[at], changed]) for at in bits_of(wired.shared[overlap]))


def _differing(slots: Sequence[int]) -> Rule:
    def holds(values: Values) -> bool:
        named = [values[slot] for slot in slots if values[slot] != network.ELSEWHERE]
        return len(named) == len(set(named))

    return slots, holds


def _meaning(wired: Any, number: int) -> Rule:
    kind, slots, numbers = wired.kinds[number], wired.slots.row(number).tolist(), wired.numbers.row(number).tolist()

    def holds(values: Values) -> bool:
        mine = [values[slot] for slot in slots]
        amounts = [
            each if slot >= wired.first_bound else int(math.log2(each)) for slot, each in zip(slots, mine, strict=True)
        ]
        match kind:
            case network.PAIRS:
                return all(each & numbers[amounts[0]] for each in mine[1:])
            case network.CAGE:
                return _differing(slots[1:])[1](values) and sum(mine[1:]) == numbers[amounts[0]]
            case network.HOUSE:
                return all(1 << bit in mine for bit in bits_of(numbers[0]))
            case network.TABLE:
                rows = (numbers[at : at + len(slots)] for at in range(0, len(numbers), len(slots)))
                return any(all(value & each for value, each in zip(mine, row, strict=True)) for row in rows)
            case network.SUM:
                groups = list(zip([0, *numbers[2::2]], numbers[2::2], numbers[3::2], strict=False))
                total = sum(weight * sum(amounts[start:end]) for start, end, weight in groups)
                return total == numbers[0] and all(_differing(slots[start:end])[1](values) for start, end, _ in groups)
            case network.LINEAR:
                terms = zip(mine[1:], amounts[1:], numbers[2::2], numbers[3::2], strict=True)
                total = sum(
                    weight * (bool(each & counted) if counted else amount) for each, amount, weight, counted in terms
                )
                return not mine[0] & numbers[1] or total <= numbers[0]
        bit = mine[1] - numbers[0]
        return mine[0] == (1 << bit if 0 <= bit < network.SET_SIZE else network.ELSEWHERE)

    return slots, holds
