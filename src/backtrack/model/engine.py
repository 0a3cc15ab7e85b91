"""The search that learns, as a task and as an engine."""

import functools
import hashlib
import math
import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from backtrack import jit
from backtrack.engine.dfs import subtrees
from backtrack.engine.dfs.fields import arrays_in
from backtrack.engine.dfs.subtrees import Subtrees
from backtrack.engine.protocol import Ceiling, Found, Pause, Totals
from backtrack.limits import Limits
from backtrack.model import learning
from backtrack.model.builder import Flat
from backtrack.model.learner import Learner
from backtrack.model.learning import LEVEL
from backtrack.model.network import move_for
from backtrack.result import without_trailing_zeros

MANY_SOLUTIONS = 1000  # from which a search is shared; until then, what it has learnt is worth more than other threads
LARGE = 200_000  # numbers in a network whose first propagation is too long for plain Python


@dataclass(frozen=True, eq=False)
class LearningTask:
    flat: Flat
    read: Callable[[np.ndarray], Any]  # makes a solution of the domains
    objective: tuple[int, int] | None = None  # a slot, and the cost when it has not moved
    ceiling: Ceiling | None = None
    first_values: np.ndarray | None = None  # for the first slots, the bit to try first
    seed: int | None = None

    @property
    def minimizes(self) -> bool:
        return self.objective is not None

    def engine(self, limits: Limits) -> "Learning":
        """Each thread keeps what it has learnt from one slice to the next."""
        if not hasattr(self._own, "learner"):
            self._own.learner = self.new_learner()
        return Learning(self, self._own.learner, limits)

    def new_learner(self) -> Learner:
        return Learner(self.flat, self.objective[0] if self.objective else None, self.first_values, self.seed)

    def whole(self) -> Subtrees:
        return Subtrees()

    def leaf(self, path: tuple[int, ...]) -> tuple[Subtrees, Totals]:
        return subtrees.leaf(path), Totals(solutions=1, full_boards=1)

    def digest(self) -> str:
        """Of all that gives a move its meaning."""
        arrays = (field.array.astype("<i8").tobytes() for field in arrays_in(self.flat))
        return hashlib.sha256(b"".join([repr(self.objective).encode(), *arrays])).hexdigest()

    @functools.cached_property
    def _own(self) -> Any:
        return threading.local()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_own"}


class Learning:
    """One run of a `Learner`, with totals of its own."""

    def __init__(self, task: LearningTask, learner: Learner, limits: Limits) -> None:
        self._task, self._learner, self._limits = task, learner, limits
        self._earlier_solutions = 0
        self._is_audited = bool(os.environ.get("BACKTRACK_CHECK_REASONS"))
        learner.solver.tally[:], learner.solver.nodes_by_depth[:], learner.pace.seconds = 0, 0, 0.0
        self._start: tuple[Subtrees, Ceiling | None] | None = Subtrees(), task.ceiling
        with jit.compile_now(len(task.flat.network.numbers.items) + len(task.flat.network.peers.items) > LARGE):
            learner.runner.ready()

    @property
    def solutions(self) -> int:
        return self._learner.solver.tally.item(learning.SOLUTIONS)

    @property
    def seconds(self) -> float:
        return self._learner.pace.seconds

    @property
    def can_be_shared(self) -> bool:
        has_many = self._earlier_solutions + self.solutions >= MANY_SOLUTIONS
        return has_many and not self._task.minimizes and not self._learner.runner.is_warming_up

    def advance(self, pausing: bool) -> Pause:
        self._begin()
        learner, pace = self._learner, self._learner.pace
        wanted = self.solutions + 1 if pausing else self._limits.most_solutions
        search, steps = learner.runner.ready(), 1 if self._is_audited else pace.budget
        pace.start()
        reason = search(learner.solver, learner.nogoods, steps, self._limits.most_nodes, wanted)
        pace.stop(reason == learning.GO_ON and not self._is_audited, learner.runner.slowdown)
        if self._is_audited:
            from backtrack.model.audit import check_reasons

            check_reasons(learner.solver, learner.nogoods)
        if reason == learning.OUT_OF_ROOM:
            start = time.perf_counter()
            reason = learning.GO_ON if learner.clear() else learning.EXHAUSTED
            pace.seconds += time.perf_counter() - start
        return PAUSES[reason]

    def found(self) -> Found:
        solver, objective = self._learner.solver, self._task.objective
        domains, first_bound = solver.store.domains, solver.store.network.first_bound
        if objective is None:
            return Found(tuple(solver.path[: solver.state[LEVEL]].tolist()), self._task.read(domains))
        # Its decisions led here only under the ceiling, so its path gives every slot its value.
        values = [each.bit_length() - 1 for each in domains[:first_bound].tolist()] + domains[first_bound:].tolist()
        path = tuple(move_for(slot, value) for slot, value in enumerate(values))
        found = Found(path, self._task.read(domains), objective[1] + values[objective[0]])
        self._start = self._pending, Ceiling(found.cost)
        return found

    def totals(self) -> Totals:
        solutions, _, dead_ends, learnt, restarts = self._learner.solver.tally.tolist()
        by_depth = without_trailing_zeros(np.trim_zeros(self._learner.solver.nodes_by_depth, "b").tolist())
        return Totals(solutions, solutions, dead_ends, by_depth, learnt, restarts)

    def left(self) -> Subtrees | None:
        return self._start[0] if self._start else self._learner.left()

    def resume(self, pending: Subtrees, earlier: Totals, ceiling: Ceiling | None) -> None:
        self._start, self._earlier_solutions = (pending, ceiling or self._task.ceiling), earlier.solutions
        self._begin()

    def _begin(self) -> None:
        """Move the learner to where this run starts, unless that is where it stopped."""
        if not self._start:
            return
        (self._pending, ceiling), self._start, highest = self._start, None, math.inf
        if self._task.objective and ceiling and ceiling.cost < math.inf:
            cost = max(ceiling.cost, self._task.objective[1] - 1)
            highest = (math.floor(cost) if ceiling.ties else math.ceil(cost) - 1) - self._task.objective[1]
        if highest > self._learner.highest:  # its nogoods hold only under its own ceiling
            self._learner = self._task._own.learner = self._task.new_learner()
        if highest < self._learner.highest or self._pending != self._learner.left():
            self._learner.highest = highest
            self._learner.go_to(self._pending)


PAUSES = {
    learning.GO_ON: Pause.MORE,
    learning.EXHAUSTED: Pause.EXHAUSTED,
    learning.OUT_OF_NODES: Pause.OUT_OF_NODES,
    learning.AT_SOLUTION: Pause.AT_SOLUTION,
}
