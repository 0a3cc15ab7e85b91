"""The search that learns, as an engine and as a task. Between its slices, this clears out nogoods with NumPy."""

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
from backtrack.jit.plain import plain_view
from backtrack.limits import Limits, Pace
from backtrack.model import conflicts, learning
from backtrack.model.activity import SHORT_RANGE, new_activity
from backtrack.model.builder import Flat
from backtrack.model.learning import BACK_UP, FLOOR, LEVEL, PHASE, PROPAGATE, SPLITS, Solver
from backtrack.model.lookahead import new_lookahead
from backtrack.model.network import HOUSE, MOST_SLOTS, NEGATED, NONE, SET_SIZE, move_for
from backtrack.model.nogoods import GIVEN, USED, Nogoods, Table, table_of, watched
from backtrack.model.problem import most_decisions
from backtrack.model.store import new_store, reopen
from backtrack.result import without_trailing_zeros

SHORTEST_RUN = 100  # conflicts between restarts; the runs are Luby's multiples of this
SPLIT_RUN = 12  # conflicts that a branch of a search of houses may take before it is split
FIRST_ROOM, MORE_ROOM = 400, 30  # nogoods that are learnt before the first clearing, and how that grows with each
FACTS_PER_NOGOOD = 40  # that there is room for at first
MOST_LEARNT, MOST_FACTS = 100_000, 4_000_000  # that are kept at a clearing; these bound memory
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
            self._own.learner = Learner(self)
        return Learning(self, self._own.learner, limits)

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


class Learner:
    """A solver and its nogoods, which may be sent from one part of the tree to another."""

    def __init__(self, task: LearningTask) -> None:
        self.task, self.clearings, self.facts_per_nogood = task, 0, FACTS_PER_NOGOOD
        self.highest = math.inf  # the objective slot has no greater value
        self.most_levels = 2 * most_decisions(task.flat, np.arange(len(task.flat.domains))) + 2
        self.solver = new_solver(task, self.most_levels)
        self.nogoods = self.with_room(task.flat.nogoods)
        self.runner = jit.Runner(learning.search, like=(self.solver, self.nogoods, 0, 0, 0))
        self.pace = Pace(budget=16)

    def with_room(self, table: Table) -> Nogoods:
        """For what is learnt until the next clearing. A search that splits soon leaves its nogoods behind."""
        flat, has_split = self.task.flat, self.solver.state[SPLITS] > 0
        count = FIRST_ROOM if has_split else min(FIRST_ROOM + MORE_ROOM * self.clearings, MOST_LEARNT // 2)
        facts = min(count * self.facts_per_nogood, MOST_FACTS) + len(flat.domains) + 4
        self.solver.state[SPLITS] = 0
        return watched(table, flat.network, flat.domains, count, facts)

    def left(self) -> Subtrees | None:
        solver = self.solver
        is_done = solver.state[PHASE] == BACK_UP  # with all that lies below its path
        depth = solver.state.item(LEVEL if is_done else FLOOR)
        path, has_other = solver.path[:depth].tolist(), solver.has_other_branch[:depth].tolist()
        untried = [(move ^ NEGATED,) * other for move, other in zip(path, has_other, strict=True)]
        if not is_done and not depth:
            return Subtrees()
        if not is_done:
            untried[-1] = (path[-1], *untried[-1])
        return subtrees.trimmed(tuple(path), untried, (2,) * depth)

    def go_to(self, pending: Subtrees) -> None:
        """Start again from the root, to search these subtrees. Raises `ValueError` if they are not of this search."""
        path = [*pending.path, *pending.untried[-1][:1]] if pending.untried else []
        others = [*pending.untried[:-1], *(moves[1:] for moves in pending.untried[-1:])]
        if len(path) + self.most_levels > len(self.solver.path):
            self.solver = with_levels(self.solver, 2 * len(path) + self.most_levels)
        solver = self.solver
        for move, other in zip(path, others, strict=True):
            if other not in ((), (move ^ NEGATED,)) or not solver.store.is_move(move):
                raise ValueError("these are not moves of this model")
        rewind(solver)
        solver.path[: len(path)], solver.has_other_branch[: len(path)] = path, list(map(bool, others))
        solver.state[FLOOR] = len(path)
        if self.task.objective and self.highest < math.inf:
            keep_at_most(solver, self.task.objective[0], self.highest)

    def clear(self) -> bool:
        """Drop the less useful nogoods, and make room for more. Returns False if nothing is left to search."""
        pending, table = self.left(), table_of(self.nogoods)
        learnt = table.lengths[table.glues != GIVEN]
        self.facts_per_nogood = max(FACTS_PER_NOGOOD, int(1.5 * learnt.mean()) if len(learnt) else 0)
        self.clearings += 1
        self.nogoods = self.with_room(worth_keeping(table, self.solver))
        if pending:
            self.go_to(pending)
        return bool(pending)


def worth_keeping(table: Table, solver: Solver) -> Table:
    """The given nogoods and the better half of the rest, but none that can never apply.

    Those that were used since the last clearing come first, and then those of least glue.
    """
    slots, facts = table.facts[:, 0] & MOST_SLOTS - 1, table.facts[:, 1]
    wired, root = solver.store.network, solver.analysis.reasons.root
    is_ruled_out = root[slots] & ~facts == 0
    if wired.first_bound < len(root):
        is_ruled_out = np.where(slots < wired.first_bound, is_ruled_out, facts > wired.spans[slots] - root[slots ^ 1])
    is_alive = np.ones(len(table.lengths), bool)
    is_alive[np.arange(len(is_alive)).repeat(table.lengths)[is_ruled_out]] = False
    glues, was_used = table.glues % USED, table.glues >= USED
    ranking = np.lexsort((table.lengths, glues, ~was_used, glues != GIVEN))
    ranking = ranking[is_alive[ranking]]
    given = np.count_nonzero(glues[ranking] == GIVEN)
    fitting = given + np.searchsorted(np.cumsum(table.lengths[ranking[given:]]), MOST_FACTS)
    wanted = np.zeros(len(glues), bool)
    wanted[ranking[: min((given + len(ranking)) // 2, given + MOST_LEARNT, fitting)]] = True
    return table._replace(glues=glues).chosen(wanted)


def new_solver(task: LearningTask, levels: int) -> Solver:
    flat, state = task.flat, np.zeros(10, np.int64)
    store = new_store(flat.network, flat.domains, len(flat.nogoods.lengths) + 2 * MOST_LEARNT)
    splits = not task.minimizes and not len(flat.nogoods.lengths) and bool((flat.network.kinds == HOUSE).all())
    state[learning.UNTIL_RESTART], state[learning.HALVED] = SHORTEST_RUN, NONE
    solver = Solver(
        store=store,
        analysis=conflicts.new_analysis(store),
        activity=new_activity(store, flat, task.minimizes, task.first_values, task.seed),
        lookahead=new_lookahead(store, splits),
        shortest_run=SHORTEST_RUN,
        split_run=SPLIT_RUN * splits,
        state=state,
        tally=np.zeros(5, np.int64),
        path=np.zeros(0, np.int64),
        has_other_branch=np.zeros(0, bool),
        marks=np.zeros(0, np.int64),
        nodes_by_depth=np.zeros(0, np.int64),
    )
    return with_levels(solver, levels)


def with_levels(solver: Solver, count: int) -> Solver:
    """The solver with room for so many levels."""

    def longer(array: np.ndarray) -> np.ndarray:
        return np.concatenate([array, np.zeros(count + 1 - len(array), array.dtype)])

    by_level: Any = {
        name: longer(getattr(solver, name)) for name in ("path", "has_other_branch", "marks", "nodes_by_depth")
    }
    return solver._replace(analysis=solver.analysis._replace(has_level=longer(solver.analysis.has_level)), **by_level)


def rewind(solver: Solver) -> None:
    """Back to the root, where the next propagation looks at everything afresh."""
    store, reasons, state = solver.store, solver.analysis.reasons, solver.state
    spans, first_bound = store.network.spans, store.network.first_bound
    is_fixed = np.bitwise_count(store.domains) == 1
    is_fixed[first_bound:] = store.domains[first_bound:].reshape(-1, 2).sum(axis=1).repeat(2) == spans[first_bound:]
    solver.activity.last_domains[is_fixed] = store.domains[is_fixed]
    store.domains[:], reasons.latest[:], solver.activity.is_stale[:] = reasons.root, NONE, True
    state[[LEVEL, learning.FOLLOWED, learning.SCORED]], state[PHASE] = 0, PROPAGATE
    solver.analysis.counts[conflicts.LINKED] = 0
    reopen(store)


def keep_at_most(solver: Solver, slot: int, highest: float) -> None:
    """A cost with a wide range is also halved for a while, since it could otherwise fall by a billion small steps."""
    store = plain_view(solver.store)
    if highest < 0:
        store.narrow(store.network.always, 0, 0)
    elif store.is_bound(slot):
        store.rule_out(slot, int(min(highest, store.network.spans[slot])) + 1, 0)
        solver.state[learning.HALVED] = slot if store.size(slot) > SHORT_RANGE else NONE
    else:
        store.narrow(slot, (2 << int(min(highest, SET_SIZE))) - 1, 0)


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
            self._learner = self._task._own.learner = Learner(self._task)
        if highest < self._learner.highest or self._pending != self._learner.left():
            self._learner.highest = highest
            self._learner.go_to(self._pending)


PAUSES = {
    learning.GO_ON: Pause.MORE,
    learning.EXHAUSTED: Pause.EXHAUSTED,
    learning.OUT_OF_NODES: Pause.OUT_OF_NODES,
    learning.AT_SOLUTION: Pause.AT_SOLUTION,
}
