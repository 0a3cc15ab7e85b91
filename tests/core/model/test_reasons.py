"""A reasoner's answers, against every way to fill a few slots."""

import itertools
import random

import pytest

from backtrack.model.builder import Builder, bits_of
from backtrack.model.reasons import Reasoner

EVERY = 0b11111
KINDS = {
    "house": (lambda b: b.house(range(4), 0b1111), lambda v: sorted(v) == [0, 1, 2, 3]),
    "cage": (lambda b: b.cage(range(4), [0b01111, 0b11101]), lambda v: sorted(v) in ([0, 1, 2, 3], [0, 2, 3, 4])),
    "sum": (lambda b: b.exact_sum({0: 1, 1: 1, 2: 2, 3: -1}, 5), lambda v: v[0] + v[1] + 2 * v[2] - v[3] == 5),
    "pair": (lambda b: b.pair(0, 2, [EVERY & -2 << bit for bit in range(5)]), lambda v: v[0] < v[2]),
    "table": (lambda b: b.table([1, 3], [(1, 6), (12, 1)]), lambda v: v[1::2] in [(0, 1), (0, 2), (2, 0), (3, 0)]),
    "failure": (lambda b: b.fail(), lambda v: False),
}


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_ruled_out_follows_from_the_losses_that_are_named(kind):
    (add, holds), builder, rng = KINDS[kind], Builder([EVERY] * 4), random.Random(kind)
    add(builder)
    reasoner, removals = Reasoner(builder.finish()), 0
    for _ in range(30):
        position = [rng.randint(1, EVERY) for _ in range(4)]
        for slot, left in enumerate(reasoner.narrowed(position)):
            if gone := position[slot] & ~left:
                losses = reasoner.losses_behind(position, slot, gone)
                assert not any(lost & had for lost, had in zip(losses, position, strict=True))
                ways = filter(holds, itertools.product(*(bits_of(EVERY & ~lost) for lost in losses)))
                assert not any(gone >> way[slot] & 1 for way in ways)
                removals += 1
    assert removals > 10
