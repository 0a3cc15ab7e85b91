"""Constraints as flat arrays, so that one piece of machine code serves every model.

A slot holds what is known of one variable. A set slot has a bit for each value that is left. A variable with more
values than a word has bits takes two bound slots, `s` and `s ^ 1`: how far its lower bound has risen, and how far its
upper bound has fallen. Either kind only ever moves one way.

A fact says that a slot has moved so far. For a set slot it is some values, all of which have gone. For a bound slot it
is a distance that the bound has covered. Reasons and nogoods are made of facts.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from backtrack.jit import unsigned, window

SET_SIZE = 62
ELSEWHERE = 1 << SET_SIZE
"""The last bit of a set slot that has only some of a variable's values. It stands for all the others."""
EVERY_BIT = (1 << 63) - 1
WORD_BITS = 63  # in each word of a set of propagators, so that no word is negative
NONE = -1

# The kinds of propagator, which take their turns in this order; and then the other causes of a change.
PAIRS, CAGE, HOUSE, TABLE, SUM, LINEAR, LINK, HALL_SET, OVERLAP, PEER, NOGOOD, DECISION = range(12)


class Rows(NamedTuple):
    """Lists of any length, one after another."""

    items: np.ndarray
    starts: np.ndarray

    def row(self, number: int) -> np.ndarray:
        start = self.starts[unsigned(number)]
        return window(self.items, start, self.starts[unsigned(number + 1)] - start)


def rows_of(lists: Iterable[Sequence[int]], kind: type = np.uint32) -> Rows:
    lists = list(lists)
    starts = np.cumsum([0, *map(len, lists)], dtype=np.uint32)
    return Rows(np.array([item for each in lists for item in each], kind), starts)


class Network(NamedTuple):
    first_bound: int  # the slots from this one on are bound slots
    always: int  # a set slot that has only its lowest bit
    # Whether a house or a cage runs again after its own changes. It must where the order of work is not fixed, as with
    # nogoods, whose watches move, since the domains at a node may depend only on its path.
    wakes_itself: bool
    spans: np.ndarray  # for a bound slot, the distance between the two bounds at the start
    peers: Rows  # for a set slot, the others that cannot have the same bit
    wakes: Rows  # for a slot, the set of propagators that read it, as pairs of a word's position and that word
    houses: np.ndarray  # the propagators of that kind
    kinds: np.ndarray  # this and the next three are by propagator
    slots: Rows
    numbers: Rows  # the function for each kind says what these are
    first_overlap: np.ndarray
    shared: np.ndarray  # this and the next two are by overlap; `Overlap` describes them
    outside: Rows
    overlap_cages: np.ndarray


# A move is a slot, a value, and whether it is negated. It gives a set slot that one bit, or moves a bound that far.
SLOT_BITS = 20
NEGATED = 1 << SLOT_BITS
MOST_SLOTS = NEGATED


def move_for(slot: int, value: int) -> int:
    return int(value) << SLOT_BITS + 1 | int(slot)


def slot_of(move: int) -> int:
    return unsigned(move & NEGATED - 1)


def value_of(move: int) -> int:
    return unsigned(move >> SLOT_BITS + 1)
