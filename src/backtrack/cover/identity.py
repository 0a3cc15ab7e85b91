"""What identifies a large exact cover in a checkpoint, whichever class searches it.

A checkpoint holds a digest of this record's name and of its fields' values, so a change to either stops old ones
resuming.
"""

from typing import Any, NamedTuple

import numpy as np

from backtrack.cover.lists import Lists
from backtrack.problem import Scratch


class LargeExactCover(NamedTuple):
    deepest: int
    widest: int
    primaries: int
    holders: Lists
    items: Lists | tuple[Lists, np.ndarray]  # with the colour of each entry, if any has one
    sizes: np.ndarray
    is_live: np.ndarray
    removed: Scratch[np.ndarray]
    lengths: Scratch[np.ndarray]


def large_exact_cover(cover: Any, items: Lists, item_count: int, colours: np.ndarray) -> LargeExactCover:
    holders, options = items.transposed(item_count), len(items.starts) - 1
    return LargeExactCover(
        cover.deepest,
        cover.widest,
        cover.primaries,
        holders,
        items=(items, colours) if colours.any() else items,
        sizes=holders.lengths(),
        is_live=np.ones(options, bool),
        removed=np.zeros(options, np.int32),
        lengths=np.zeros(cover.deepest + 1, np.int64),
    )
