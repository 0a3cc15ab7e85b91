"""What the search that learns does between slices: moving to another part of the tree, and clearing out nogoods."""

import math
from typing import Any

import numpy as np

from backtrack import jit
from backtrack.engine.dfs import subtrees
from backtrack.engine.dfs.subtrees import Subtrees
from backtrack.jit.plain import plain_view
from backtrack.limits import Pace
from backtrack.model import conflicts, learning
from backtrack.model.activity import SHORT_RANGE, new_activity
from backtrack.model.builder import Flat
from backtrack.model.learning import BACK_UP, FLOOR, LEVEL, PHASE, PROPAGATE, SPLITS, Solver
from backtrack.model.lookahead import new_lookahead
from backtrack.model.network import HOUSE, MOST_SLOTS, NEGATED, NONE, SET_SIZE
from backtrack.model.nogoods import GIVEN, USED, Nogoods, Table, table_of, watched
from backtrack.model.problem import most_decisions
from backtrack.model.store import new_store, reopen

SHORTEST_RUN = 100  # conflicts between restarts; the runs are Luby's multiples of this
SPLIT_RUN = 12  # conflicts that a branch of a search of houses may take before it is split
FIRST_CAPACITY = 400  # nogoods that are learnt before the first clearing
CAPACITY_STEP = 30  # by which that grows with each clearing
FACTS_PER_NOGOOD = 40  # that there is room for at first
MOST_LEARNT, MOST_FACTS = 100_000, 4_000_000  # that are kept at a clearing; these bound memory


class Learner:
    """A solver and its nogoods, which may be sent from one part of the tree to another."""

    def __init__(self, flat: Flat, objective: int | None, first_values: np.ndarray | None, seed: int | None) -> None:
        """`objective` is the slot to minimise."""
        self.flat, self.objective, self.clearings, self.facts_per_nogood = flat, objective, 0, FACTS_PER_NOGOOD
        self.highest = math.inf  # the objective slot has no greater value
        self.most_levels = 2 * most_decisions(flat, np.arange(len(flat.domains))) + 2
        self.solver = with_levels(new_solver(flat, objective is not None, first_values, seed), self.most_levels)
        self.nogoods = self.with_room(flat.nogoods)
        self.runner = jit.Runner(learning.search, like=(self.solver, self.nogoods, 0, 0, 0))
        self.pace = Pace(budget=16)

    def with_room(self, table: Table) -> Nogoods:
        """For what is learnt until the next clearing. A search that splits soon leaves its nogoods behind."""
        flat, has_split = self.flat, self.solver.state[SPLITS] > 0
        count = FIRST_CAPACITY if has_split else min(FIRST_CAPACITY + CAPACITY_STEP * self.clearings, MOST_LEARNT // 2)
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
        if self.objective is not None and self.highest < math.inf:
            keep_at_most(solver, self.objective, self.highest)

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


def new_solver(flat: Flat, minimizes: bool, first_values: np.ndarray | None, seed: int | None) -> Solver:
    state = np.zeros(10, np.int64)
    store = new_store(flat.network, flat.domains, len(flat.nogoods.lengths) + 2 * MOST_LEARNT)
    splits = not minimizes and not len(flat.nogoods.lengths) and bool((flat.network.kinds == HOUSE).all())
    state[learning.UNTIL_RESTART], state[learning.HALVED] = SHORTEST_RUN, NONE
    return Solver(
        store=store,
        analysis=conflicts.new_analysis(store),
        activity=new_activity(store, flat, minimizes, first_values, seed),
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
