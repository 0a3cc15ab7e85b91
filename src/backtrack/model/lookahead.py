"""Choosing where to split a search of houses, such as a large Sudoku or a Latin square.

Their nogoods are long and seldom of use twice, so what counts is a small tree. A two-way choice is a slot with two
values, or a value with two places in a house. The most active choices are probed: each branch is propagated, measured
and undone. The best is the one whose branches both tighten the puzzle most.
"""

from typing import NamedTuple

import numpy as np

from backtrack.jit import lookup_table, unsigned
from backtrack.jit.bits import count_bits, highest_bit, lowest_bit
from backtrack.model.activity import Activity
from backtrack.model.groups import last_two_places, with_two_places
from backtrack.model.network import NEGATED, NONE, WORD_BITS, move_for
from backtrack.model.store import NEW, OLD, Store

FEWEST_PROBED, MOST_PROBED, FEWER_PER_LEVEL = 28, 400, 40  # choices; the first splits matter most
# What a slot adds to the tightness, by its number of values; or a value of a house, by its number of places.
TIGHTNESS = lookup_table(np.array([0, 20, 20, 8, 3, *[0] * 60]))
LISTED, UNPROBED, CURRENT, FIRST_GAIN, BEST = range(5)  # the elements of `Lookahead.state`


class Lookahead(NamedTuple):
    store: Store
    state: np.ndarray
    best_score: np.ndarray  # as its only element
    moves: np.ndarray  # this and the next are by choice
    activities: np.ndarray
    tightness: np.ndarray  # of each house, before the probes

    def start(self, activity: Activity, level: int) -> bool:
        """Returns False if there are few choices. The puzzle is then so loose that restarts do better."""
        store, state = self.store, self.state
        state[LISTED], state[FIRST_GAIN], self.best_score[0] = 0, 0, 0.0
        for slot in range(store.network.first_bound):
            values = store.domains[slot]
            if count_bits(values) == 2:
                bit, other = lowest_bit(values), highest_bit(values)
                self.add(move_for(slot, bit), activity.of_value(slot, bit) + activity.of_value(slot, other))
        for number in store.network.houses:
            cells = store.network.slots.row(number)
            self.tightness[number], values = tightness_of(store.domains, cells), with_two_places(store.domains, cells)
            while values:
                bit, values = unsigned(lowest_bit(values)), values & values - 1
                one, other = last_two_places(store.domains, cells, bit)
                self.add(move_for(one, bit), activity.of_value(one, bit) + activity.of_value(other, bit))
        for at in range(state[LISTED]):
            self.activities[at] = self.activities[at] / activity.bump[0] + 1e-3
        state[UNPROBED] = min(state[LISTED], max(FEWEST_PROBED, MOST_PROBED - FEWER_PER_LEVEL * level))
        return state[LISTED] >= FEWEST_PROBED

    def add(self, move: int, activity: float) -> None:
        at = unsigned(self.state[LISTED])
        self.moves[at], self.activities[at] = move, activity
        self.state[LISTED] += 1

    def next_probe(self) -> int:
        """The other branch of the current choice, or else the first of the most active choice that is left."""
        state = self.state
        if state[FIRST_GAIN]:
            return self.moves[unsigned(state[CURRENT])] | NEGATED
        best = 0
        for at in range(state[LISTED]):
            best = at if self.activities[unsigned(at)] > self.activities[unsigned(best)] else best
        state[CURRENT] = best
        return self.moves[unsigned(best)]

    def note_probe(self, start: int) -> int:
        """It has made the entries from `start` on. Returns the best move if it was the last probe, or else NONE."""
        state, current, gain = self.state, unsigned(self.state[CURRENT]), max(self.gain(start), 1)
        if not state[FIRST_GAIN]:
            state[FIRST_GAIN] = gain
            return NONE
        score = state[FIRST_GAIN] * gain * self.activities[current] ** 0.5
        if score > self.best_score[0]:
            state[BEST], self.best_score[0] = self.moves[current], score
        state[FIRST_GAIN], self.activities[current] = 0, 0.0
        state[UNPROBED] -= 1
        return NONE if state[UNPROBED] else state[BEST]

    def gain(self, start: int) -> int:
        """The houses that a probe has changed are those whose slow part is put off. This empties that set."""
        store, gain = self.store, 0
        for at in range(start, store.height[0]):
            entry = store.trail[unsigned(at)]
            gain += TIGHTNESS[unsigned(count_bits(entry[NEW]))] - TIGHTNESS[unsigned(count_bits(entry[OLD]))]
        for word in range(len(store.put_off)):
            while store.put_off[word]:
                number = unsigned(word * WORD_BITS + lowest_bit(store.put_off[word]))
                gain += tightness_of(store.domains, store.network.slots.row(number)) - self.tightness[number]
                store.put_off[word] &= store.put_off[word] - 1
        return gain


def tightness_of(domains: np.ndarray, cells: np.ndarray) -> int:
    """Of the values of a house. `two` has those with at least two places, and so on."""
    one = two = three = four = five = 0
    for cell in cells:
        values = domains[cell]
        five, four, three, two = five | four & values, four | three & values, three | two & values, two | one & values
        one |= values
    fewest = TIGHTNESS[1] * count_bits(one & ~two) + TIGHTNESS[2] * count_bits(two & ~three)
    return fewest + TIGHTNESS[3] * count_bits(three & ~four) + TIGHTNESS[4] * count_bits(four & ~five)


def new_lookahead(store: Store, is_used: bool) -> Lookahead:
    most = (len(store.domains) + len(store.network.slots.items)) * is_used
    houses = len(store.network.kinds) * is_used
    return Lookahead(
        store, np.zeros(5, np.int64), np.zeros(1), np.zeros(most, np.int64), np.zeros(most), np.zeros(houses, np.int64)
    )
