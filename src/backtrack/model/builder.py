"""Collecting slots and propagators, and turning them into a `Network`. Values are positions of bits here."""

import functools
import itertools
import operator
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from backtrack.errors import ProblemError
from backtrack.model.network import (
    CAGE,
    ELSEWHERE,
    EVERY_BIT,
    HOUSE,
    LINEAR,
    LINK,
    MOST_SLOTS,
    NONE,
    PAIRS,
    SET_SIZE,
    SUM,
    TABLE,
    WORD_BITS,
    Network,
    rows_of,
)
from backtrack.model.nogoods import GIVEN, Table

Fact: TypeAlias = tuple[int, int]  # a slot, and how far it has moved

FIRST_BOUND = MOST_SLOTS  # bound slots are numbered from here until the number of set slots is known
MOST_PEERS = 20_000_000
MOST_VALUES = 4_000_000  # of all the set slots


class Flat(NamedTuple):
    """All that a search needs."""

    network: Network
    domains: np.ndarray
    nogoods: Table


class Propagator(NamedTuple):
    kind: int
    slots: tuple[int, ...]
    numbers: tuple[int, ...]


class Overlap(NamedTuple):
    """Some cells of a group, and others that lose a value which the group needs and can have only there."""

    shared: int  # the positions of those cells in the group, as bits
    outside: Sequence[int]
    cage: int = NONE  # a propagator whose set must then have the value


def bits_of(values: int) -> list[int]:
    return [bit for bit in range(values.bit_length()) if values >> bit & 1]


def union(sets: Iterable[int]) -> int:
    return functools.reduce(operator.or_, sets, 0)


@functools.lru_cache(maxsize=4096)
def sets_with_sum(count: int, total: int, values: int) -> tuple[int, ...] | None:
    """Every set of so many of these values that has this sum; None if there are more than a slot can tell apart."""
    bits = bits_of(values)
    if count > len(bits) or not sum(bits[:count]) <= total <= sum(bits[len(bits) - count :]):
        return ()
    if not count:
        return (0,)
    rest = values ^ 1 << bits[-1]
    without = sets_with_sum(count, total, rest)
    with_it = None if without is None else sets_with_sum(count - 1, total - bits[-1], rest)
    if without is None or with_it is None or len(without) + len(with_it) > SET_SIZE:
        return None
    return (*without, *(each | 1 << bits[-1] for each in with_it))


@functools.lru_cache(maxsize=1024)
def transposed(partners: tuple[int, ...], width: int) -> tuple[int, ...]:
    return tuple(sum((row >> bit & 1) << at for at, row in enumerate(partners)) for bit in range(width))


class Builder:
    def __init__(self, domains: Iterable[int] = ()) -> None:
        """The first set slots get these domains."""
        self.domains, self.spans = list(domains), list[int]()
        self.always = self.set_slot(1)
        self._groups: list[Sequence[int]] = []  # of slots that all differ
        self._houses: list[tuple[Sequence[int], int]] = []
        self._pairs: list[tuple[int, int, tuple[int, ...]]] = []
        self._sums: list[tuple[Mapping[int, int], int]] = []
        self._cages: dict[tuple[tuple[int, ...], tuple[int, ...]], None] = {}
        self._others: list[Propagator] = []
        self._nogoods: list[list[Fact]] = []
        self._peer_count = 0

    def set_slot(self, values: int) -> int:
        self.domains.append(values)
        return len(self.domains) - 1

    def bound_slots(self, span: int) -> int:
        """The slot of the lower bound."""
        self.spans += span, span
        return FIRST_BOUND + len(self.spans) - 2

    def span(self, slot: int) -> int:
        return self.spans[slot - FIRST_BOUND]

    def placed(self, slot: int) -> int:
        """The number that a slot has in the finished network."""
        return slot if slot < FIRST_BOUND else slot - FIRST_BOUND + len(self.domains) + len(self.domains) % 2

    def negated(self, fact: Fact) -> Fact:
        slot, moved = fact
        return (slot, self.domains[slot] & ~moved) if slot < FIRST_BOUND else (slot ^ 1, self.span(slot) - moved + 1)

    def fail(self) -> None:
        """There is no solution."""
        self.nogood([])

    def keep(self, slot: int, values: int) -> None:
        """A set slot has one of these values."""
        self.nogood([(slot, values)])

    def nogood(self, facts: Iterable[Fact]) -> None:
        merged: dict[int, int] = defaultdict(int)
        for slot, moved in facts:
            merged[slot] = merged[slot] | moved & self.domains[slot] if slot < FIRST_BOUND else max(merged[slot], moved)
        is_ruled_out = (m == self.domains[s] if s < FIRST_BOUND else m > self.span(s) for s, m in merged.items())
        if any(is_ruled_out):
            return
        left = [(slot, moved) for slot, moved in merged.items() if moved]
        if len(left) == 1 and left[0][0] < FIRST_BOUND:
            self.domains[left[0][0]] = left[0][1]
        else:
            self._nogoods.append([*left, *[(self.always, 2)] * (2 - len(left))])

    def differ(self, slots: Sequence[int]) -> None:
        self._peer_count += len(slots) * (len(slots) - 1)
        if self._peer_count > MOST_PEERS:
            raise ProblemError(f"the model has more than the limit of {MOST_PEERS // 2:,} pairs that must differ")
        self._groups.append(slots)
        for slot in (slot for slot, times in Counter(slots).items() if times > 1) if len({*slots}) < len(slots) else ():
            self.keep(slot, ELSEWHERE)

    def house(self, slots: Sequence[int], needed: int) -> None:
        """Slots that all differ, and that have each of these values between them."""
        self.differ(slots)
        self._houses.append((slots, needed))

    def cage(self, slots: Sequence[int], sets: Sequence[int]) -> None:
        """Slots that all differ, and that hold one of up to SET_SIZE sets of values."""
        self.differ(slots)
        self._cages[tuple(slots), tuple(sets)] = None

    def pair(self, one: int, other: int, partners: Sequence[int]) -> None:
        """`partners` has, for each value of the first slot, those that the other may then have."""
        if one == other:
            self.keep(one, union(row & 1 << bit for bit, row in enumerate(partners)))
        else:
            self._pairs.append((one, other, tuple(partners)))

    def table(self, slots: Sequence[int], rows: Iterable[Sequence[int]]) -> None:
        """A row has a set of values for each slot. Rows that differ only in their last set are merged."""
        distinct, merged = tuple(dict.fromkeys(slots)), dict[tuple[int, ...], int]()
        for row in rows:
            if len(distinct) < len(slots):
                row = [
                    functools.reduce(operator.and_, (v for s, v in zip(slots, row, strict=True) if s == d))
                    for d in distinct
                ]
            if all(row):
                merged[tuple(row[:-1])] = merged.get(tuple(row[:-1]), 0) | row[-1]
        cells = tuple(values for start, last in merged.items() for values in (*start, last))
        self._others.append(Propagator(TABLE, distinct, cells))

    def exact_sum(self, weights: Mapping[int, int], total: int) -> None:
        """Of up to TOP set slots, none of which has a value above TOP."""
        if weights:
            self._sums.append((weights, total))
        elif total:
            self.fail()

    def linear(self, terms: Iterable[tuple[int, int, int]], most: int, condition: Fact | None = None) -> None:
        """Each term is a slot, a weight, and 0 or the values for which the slot counts as 1.

        It applies only if the `condition` holds, which is a fact about a set slot.
        """
        slot, lost = condition or (self.always, 0)
        slots, numbers = [slot], list[int]()
        for term, weight, counted in terms:
            if weight < 0 and term >= FIRST_BOUND:
                term, weight, most = term ^ 1, -weight, most - weight * self.span(term)
            elif weight < 0 and counted:
                weight, counted, most = -weight, EVERY_BIT & ~counted, most - weight
            slots.append(term)
            numbers += weight, counted
        self._others.append(Propagator(LINEAR, tuple(slots), (most, self.domains[slot] & ~lost, *numbers)))

    def link(self, word: int, lower: int, offset: int) -> None:
        self._others.append(Propagator(LINK, (word, lower, lower + 1), (offset,)))

    def finish(self, thorough: bool = False) -> Flat:
        """If `thorough`, a house also looks for Hall sets, and confines a value to where it overlaps another house."""
        peers = self._peers()
        self._remove_fixed_values(peers)
        sums = [each for each in itertools.starmap(functools.partial(self._sum, peers), self._sums) if each]
        cages = [Propagator(CAGE, (self.set_slot((1 << len(sets)) - 1), *cells), sets) for cells, sets in self._cages]
        found = dict.fromkeys(
            [*self._pair_propagators(peers), *cages, *self._house_propagators(thorough), *self._others, *sums]
        )
        propagators = sorted(found, key=lambda each: (each.kind, len(each.slots)))
        first_bound = self.placed(FIRST_BOUND)
        if first_bound + len(self.spans) > MOST_SLOTS:
            raise ProblemError(f"the model needs more than the limit of {MOST_SLOTS:,} variables, helpers included")
        if sum(map(int.bit_length, self.domains)) > MOST_VALUES:
            raise ProblemError(f"the model's small variables have more than the limit of {MOST_VALUES:,} values in all")
        domains = np.array([*self.domains, *[1] * (first_bound - len(self.domains)), *[0] * len(self.spans)], np.int64)
        overlaps = list(_overlaps(propagators, peers, thorough))
        wired = Network(
            first_bound=first_bound,
            always=self.always,
            wakes_itself=thorough or bool(self._nogoods),
            spans=np.array([*[0] * first_bound, *self.spans], np.int64),
            peers=rows_of(self._open_peers(slot, peers) for slot in range(len(domains))),
            wakes=rows_of(self._wakes(propagators, len(domains)), np.int64),
            houses=np.array([at for at, each in enumerate(propagators) if each.kind == HOUSE], np.uint32),
            kinds=np.array([each.kind for each in propagators], np.uint8),
            slots=rows_of(list(map(self.placed, each.slots)) if self.spans else each.slots for each in propagators),
            numbers=rows_of((each.numbers for each in propagators), np.int64),
            first_overlap=np.cumsum([0, *map(len, overlaps)], dtype=np.uint32),
            shared=np.array([each.shared for mine in overlaps for each in mine], np.int64),
            outside=rows_of(each.outside for mine in overlaps for each in mine),
            overlap_cages=np.array([each.cage for mine in overlaps for each in mine], np.int32),
        )
        facts = np.array([(self.placed(slot), moved) for each in self._nogoods for slot, moved in each], np.int64)
        lengths = np.array(list(map(len, self._nogoods)), np.int64)
        return Flat(wired, domains, Table(lengths, np.full(len(lengths), GIVEN), facts.reshape(-1, 2)))

    def _peers(self) -> dict[int, set[int]]:
        peers: dict[int, set[int]] = defaultdict(set)
        never_equal = [pair[:2] for pair in self._pairs if not any(row >> bit & 1 for bit, row in enumerate(pair[2]))]
        for group in *self._groups, *never_equal:
            for slot in group:
                peers[slot].update(group)
        for slot, others in peers.items():
            others.discard(slot)
        return peers

    def _remove_fixed_values(self, peers: dict[int, set[int]]) -> None:
        """From their peers, so that the search need not look at the slots that have them."""
        domains = self.domains
        fixed = [slot for slot in peers if domains[slot].bit_count() == 1]
        for slot in fixed:
            value = domains[slot] & ~ELSEWHERE
            for other in [other for other in peers[slot] if domains[other] & value]:
                domains[other] ^= value
                if domains[other].bit_count() == 1:
                    fixed.append(other)

    def _open_peers(self, slot: int, peers: dict[int, set[int]]) -> list[int]:
        return sorted(other for other in peers.get(slot, ()) if self.domains[other] & self.domains[slot] & ~ELSEWHERE)

    def _house_propagators(self, thorough: bool) -> Iterator[Propagator]:
        for slots, needed in self._houses:
            needed &= ~union(self.domains[slot] for slot in slots if self.domains[slot].bit_count() == 1)
            if needed:
                cells = tuple(slot for slot in slots if self.domains[slot] & needed)
                is_full = len(cells) == needed.bit_count() and union(self.domains[slot] for slot in cells) == needed
                yield Propagator(HOUSE, cells or (slots[0],), (needed, thorough and is_full))

    def _pair_propagators(self, peers: dict[int, set[int]]) -> list[Propagator]:
        """One takes a slot's values to all the slots that have the same relation to it. Peers may need none."""
        others = defaultdict(list)
        turned = [(other, one, transposed(rows, self.domains[other].bit_length())) for one, other, rows in self._pairs]
        for one, other, rows in *self._pairs, *turned:
            same = ELSEWHERE - 1 if other in peers.get(one, ()) else 0
            if any(self.domains[other] & ~(rows[bit] | same & 1 << bit) for bit in bits_of(self.domains[one])):
                others[one, tuple(row & ~(same & 1 << bit) for bit, row in enumerate(rows))].append(other)
        return [Propagator(PAIRS, (slot, *rest), partners) for (slot, partners), rest in others.items()]

    def _sum(self, peers: dict[int, set[int]], weights: Mapping[int, int], total: int) -> Propagator | None:
        """A sum of two slots, or of slots that all differ, goes to a kind of propagator that removes more."""
        slots, values = tuple(weights), union(self.domains[slot] for slot in weights)
        if len(slots) == 2:
            (first, second), bits = weights.values(), range(values.bit_length())
            self.pair(*slots, [sum((first * one + second * other == total) << other for other in bits) for one in bits])
            return None
        left, cells, numbers = dict(weights), list[int](), [total, values.bit_length() - 1]
        while left:
            group = max((_group_from(slot, left, peers) for slot in left), key=len)
            cells += group
            numbers += len(cells), left[group[0]]
            left = {slot: weight for slot, weight in left.items() if slot not in group}
        is_one_group = len(numbers) == 4 and total % numbers[3] == 0
        if is_one_group and (sets := sets_with_sum(len(slots), total // numbers[3], values)) is not None:
            self._cages[slots, sets] = None
            return None
        return Propagator(SUM, tuple(cells), tuple(numbers))

    def _wakes(self, propagators: list[Propagator], count: int) -> list[list[int]]:
        words: list[dict[int, int]] = [{} for _ in range(count)]
        for number, (kind, slots, _) in enumerate(propagators):
            word, bit = divmod(number, WORD_BITS)
            for slot in slots[:1] if kind == PAIRS else map(self.placed, slots):
                words[slot][word] = words[slot].get(word, 0) | 1 << bit
        return [[number for item in mine.items() for number in item] for mine in words]


def _group_from(first: int, weights: dict[int, int], peers: dict[int, set[int]]) -> list[int]:
    """Slots that have the same weight as this one, and that all differ."""
    group = [first]
    for slot in weights if first in peers else ():
        if weights[slot] == weights[first] and peers[slot].issuperset(group):
            group.append(slot)
    return group


def _overlaps(
    propagators: list[Propagator], peers: dict[int, set[int]], intersections: bool
) -> Iterator[list[Overlap]]:
    """A house looks to the groups that it crosses. A cage looks to all the slots that see several of its own."""
    groups_of = defaultdict(list)
    for number, (kind, slots, _) in enumerate(propagators):
        for slot in slots[1:] if kind == CAGE else slots if kind == HOUSE and intersections else ():
            groups_of[slot].append(number)
    for number, (kind, slots, _) in enumerate(propagators):
        found, seen = [], Counter[int]()  # for each other group or slot, the positions that it has or sees
        if kind == HOUSE and len(slots) <= SET_SIZE:
            for at, slot in enumerate(slots):
                seen.update(dict.fromkeys(groups_of[slot], 1 << at))
            for other in sorted(seen.keys() - {number}):
                is_cage = propagators[other].kind == CAGE
                outside = [slot for slot in propagators[other].slots[is_cage:] if slot not in slots]
                found.append(Overlap(seen[other], outside, other if is_cage else NONE))
        elif kind == CAGE:
            for at, slot in enumerate(slots[1:]):
                seen.update(dict.fromkeys(peers[slot].difference(slots), 1 << at))
            by_positions = itertools.groupby(sorted(seen, key=lambda slot: (seen[slot], slot)), seen.get)
            found = [Overlap(shared or 0, list(outside)) for shared, outside in by_positions]
        yield [each for each in found if each.shared.bit_count() > 1]
