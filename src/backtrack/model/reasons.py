"""What a few constraints rule out in a position, and which of the position's losses that follows from.

This is for explaining to a person, who takes one constraint at a time. It knows only set slots.
"""

import threading
from collections.abc import Sequence

import numpy as np

from backtrack.jit import Runner, current_mode
from backtrack.jit.plain import plain_view
from backtrack.model.builder import Flat
from backtrack.model.network import DECISION, EVERY_BIT, NONE
from backtrack.model.nogoods import Nogoods, watched
from backtrack.model.propagation import explain, propagate
from backtrack.model.store import NEW, OLD, SLOT, Store, new_reasons, new_store


def settle(store: Store, nogoods: Nogoods, domains: np.ndarray) -> int:
    """Start again from these domains, with an entry for each slot. Returns the entry that failed, or NONE."""
    for slot in range(len(domains)):
        store.record(slot, slot, EVERY_BIT, domains[slot], DECISION)
    store.height[0] = len(domains)
    return propagate(store, nogoods, 0, True)


class Reasoner:
    """A small network. A position gives the domains of its first slots, and the others are helpers.

    It runs as plain Python, so that nobody waits for the compiler, except within `jit.compile_now`.
    """

    def __init__(self, flat: Flat) -> None:
        self._root, self._start = flat.domains.tolist(), flat.domains.copy()
        store = new_store(flat.network, flat.domains, len(flat.nogoods.lengths))
        parts = store, watched(flat.nogoods, flat.network, flat.domains)
        self._runner = Runner(settle, *parts, like=(self._start,))
        self._store, self._nogoods = plain_view(parts)
        self._lock = threading.Lock()

    def narrowed(self, position: Sequence[int]) -> tuple[int, ...]:
        """What is left of each domain. That is nothing at all if there is a contradiction."""
        with self._lock:
            has_failed = self._settle(position) != NONE
            return (0,) * len(position) if has_failed else tuple(self._store.domains.tolist()[: len(position)])

    def losses_behind(self, position: Sequence[int], slot: int, gone: int) -> list[int]:
        """For each slot, values that the position lacks, and whose loss is enough to take `gone` from `slot`.

        If the position leads to a contradiction, they are enough for that instead.
        """
        with self._lock:
            failed, needed = self._settle(position), [0] * len(self._root)
            if failed != NONE:
                self._store.restore(failed + 1)
                slot, gone = self._store.trail[failed, SLOT], EVERY_BIT
            needed[slot] = gone
            self._trace_back(needed)
            return [needed[at] & self._root[at] for at in range(len(position))]

    def _settle(self, position: Sequence[int]) -> int:
        self._start[:] = [*map(int.__and__, position, self._root), *self._root[len(position) :]]
        if current_mode().compile == "now":
            return self._runner.ready()(self._start)
        return settle(self._store, self._nogoods, plain_view(self._start))

    def _trace_back(self, needed: list[int]) -> None:
        """Replace each needed loss that a propagator made by its reason, from the latest to the first."""
        reasons = plain_view(new_reasons(self._store))
        reasons.root[:] = self._root
        trail = self._store.trail[: self._store.height[0]].tolist()
        for at, entry in enumerate(trail):
            reasons.earlier[at], reasons.latest[entry[SLOT]] = reasons.latest[entry[SLOT]], at
        for at in reversed(range(len(needed), len(trail))):
            entry = trail[at]
            if part := needed[entry[SLOT]] & entry[OLD] & ~entry[NEW]:
                needed[entry[SLOT]] ^= part
                explain(reasons, self._nogoods, at, part)
                for slot, fact in reasons.facts[: reasons.length[0]].tolist():
                    needed[slot] |= fact
