"""Lists of numbers in two arrays, which is how an exact cover keeps its options and the holders of its items."""

import itertools
from typing import NamedTuple

import numpy as np

from backtrack.jit import unsigned, window


class Lists(NamedTuple):
    """Lists of numbers, one after another."""

    starts: np.ndarray
    entries: np.ndarray

    def of(self, index: int) -> np.ndarray:
        start = self.starts[unsigned(index)]
        return window(self.entries, start, self.starts[unsigned(index + 1)] - start)

    def tolist(self) -> list[list[int]]:
        entries = self.entries.tolist()
        return [entries[start:end] for start, end in itertools.pairwise(self.starts.tolist())]

    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    def owners(self) -> np.ndarray:
        """For each entry, the index of its list."""
        return np.arange(len(self.starts) - 1).repeat(self.lengths())

    def where(self, is_kept: np.ndarray) -> "Lists":
        """The same lists, with only these entries."""
        return Lists(starts_of(is_kept)[self.starts], self.entries[is_kept])

    def below(self, limit: int) -> "Lists":
        return self.where(self.entries < limit)

    def by_entry(self) -> np.ndarray:
        """The positions of the entries, in the order in which the `transposed` lists have them."""
        narrowest = np.min_scalar_type(self.entries.max(initial=0))  # NumPy sorts 16 bits several times as fast as 32
        return np.argsort(self.entries.astype(narrowest), kind="stable")

    def transposed(self, count: int) -> "Lists":
        """For each number below `count`, the indexes of the lists that have it, in ascending order."""
        lengths = np.bincount(self.entries, minlength=count)
        return Lists(starts_of(lengths), self.owners()[self.by_entry()].astype(np.int32))


def starts_of(lengths: np.ndarray) -> np.ndarray:
    """Where each of the lists of these lengths starts, and then where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)
