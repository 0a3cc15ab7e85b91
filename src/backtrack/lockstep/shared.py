"""One lockstep search in slices, like any other: on threads, on a cluster, or with a checkpoint."""

import dataclasses
import itertools
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from backtrack.dfs.roots import Roots
from backtrack.dfs.search import Found
from backtrack.jit import Tier
from backtrack.limits import UNLIMITED, Limits
from backtrack.lockstep.driver import SEVERAL
from backtrack.lockstep.problem import LockstepProblem
from backtrack.lockstep.walk import LockstepWalk
from backtrack.parallel.search import Part, SharedSearch
from backtrack.parallel.slices import Report
from backtrack.result import Result


@dataclass(frozen=True)
class LockstepSlice:
    new_problem: Callable[[], LockstepProblem]  # each slice has its own, since the hooks write to it
    roots: Roots
    limits: Limits
    keep: int
    tier: Tier
    patience: int = UNLIMITED
    known: int = 0

    def walk(self) -> LockstepWalk:
        walk = LockstepWalk(self.new_problem(), self.limits, self.tier, self.patience, self.known)
        walk.resume(self.roots)
        return walk

    def run(self) -> Report:
        """A solution's state stands for its path. Any solutions past the limit are reported, so that none is lost."""
        walk = self.walk()
        found = [Found(state, state) for state in itertools.islice(walk, self.keep)]
        result = dataclasses.replace(walk.finish(), solutions=walk.found, full_boards=walk.found)
        return Report(result, found, walk.left(), walk.is_warming_up)


class SharedLockstep(SharedSearch):
    """Its nodes and its first solution are those of a `LockstepWalk`, so it is not split any sooner than that is."""

    _kind_of_slice = LockstepSlice
    _whole_tree = Roots()
    _version = 3

    def __init__(self, patience: int, *arguments: Any) -> None:
        self._patience = patience
        super().__init__(*arguments)

    @property
    def result(self) -> Result:
        result = super().result
        found = min(result.solutions, self._limits.most_solutions)
        return dataclasses.replace(result, solutions=found, full_boards=found)

    def _leaf(self, path: tuple[int, ...]) -> Roots:
        return Roots(((0, 0, *path),))

    def _depth_of(self, found: Found) -> int:
        """As a subtree it has no node, so its node stays in the totals."""
        return 0

    def _slice(self, part: Part, seconds: float, interrupt: threading.Event | None = None) -> LockstepSlice:
        patience, known = self._patience - sum(self._totals.nodes_by_depth), self._totals.solutions
        return dataclasses.replace(super()._slice(part, seconds, interrupt), patience=patience, known=known)

    def _split(self, size: int) -> bool:
        return self._totals.solutions >= SEVERAL and super()._split(size)
