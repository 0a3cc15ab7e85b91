"""The search that learns a nogood from each contradiction, and jumps back to where that says something.

To count, it must never jump back over a decision whose other branch has been counted. So the first `floor` decisions
are a fixed path, as in a depth-first search, and each says whether its other branch is still to come. Restarts and
jumps stop at the floor. Nogoods follow from the model alone, so they hold on any path.

A search of houses also raises the floor when it restarts, by a decision that `lookahead` chooses.
"""

from typing import NamedTuple

import numpy as np

from backtrack.jit import unsigned
from backtrack.jit.bits import highest_bit
from backtrack.limits import UNLIMITED
from backtrack.model.activity import Activity
from backtrack.model.conflicts import GLUE, LENGTH, Analysis
from backtrack.model.lookahead import Lookahead
from backtrack.model.network import NEGATED, NOGOOD, NONE
from backtrack.model.nogoods import Nogoods
from backtrack.model.propagation import propagate
from backtrack.model.store import SLOT, Store, cause, is_single

# Why `search` returned.
GO_ON, EXHAUSTED, OUT_OF_NODES, AT_SOLUTION, OUT_OF_ROOM = range(5)
# The elements of `Solver.state`. FOLLOWED and SCORED are heights of the trail, and FAILED is an entry. UNTIL_RESTART
# counts conflicts down, and RUNS counts the restarts that did not split. HALVED is a bound slot or NONE: until the
# next restart, the first decision is for the lower half of its range.
PHASE, LEVEL, FLOOR, FOLLOWED, SCORED, FAILED, UNTIL_RESTART, RUNS, SPLITS, HALVED = range(10)
# What the search does next. To REPEAT is to make the move of a probe that has failed, so as to learn from it.
PROPAGATE, PROBE, DECIDE, REPEAT, LEARN, BACK_UP = range(6)
# The elements of `Solver.tally`.
SOLUTIONS, NODES, DEAD_ENDS, CONFLICTS, RESTARTS = range(5)


class Solver(NamedTuple):
    store: Store
    analysis: Analysis
    activity: Activity
    lookahead: Lookahead
    shortest_run: int  # conflicts between restarts
    split_run: int  # conflicts that a branch may take before it is split; 0 if none is
    state: np.ndarray
    tally: np.ndarray
    path: np.ndarray  # this and the next three are by level
    has_other_branch: np.ndarray
    marks: np.ndarray  # the height of the trail before the level's decision
    nodes_by_depth: np.ndarray

    def propagate(self, nogoods: Nogoods) -> None:
        """Follow up the latest decision, or else make a probe. They share one call, which is slow to compile."""
        state, store, is_probe = self.state, self.store, self.state[PHASE] == PROBE
        if is_probe:
            self.path[unsigned(state[LEVEL])] = self.lookahead.next_probe()
            store.decide(self.path[unsigned(state[LEVEL])])
        state[FAILED] = propagate(store, nogoods, state[FOLLOWED], not is_probe)
        if is_probe:
            self.end_probe()
            return
        state[FOLLOWED], state[PHASE] = store.height[0], DECIDE if state[FAILED] == NONE else LEARN
        if state[FAILED] == NONE and state[LEVEL] == 0:  # what is known now is known for good, and needs no entries
            self.activity.note_changes(state[SCORED])
            for at in range(store.height[0]):
                slot = unsigned(store.trail[at, SLOT])
                self.analysis.reasons.root[slot] = store.domains[slot]
            store.height[0] = state[FOLLOWED] = state[SCORED] = 0

    def end_probe(self) -> None:
        state, level = self.state, unsigned(self.state[LEVEL])
        best = self.lookahead.note_probe(state[FOLLOWED]) if state[FAILED] == NONE else NONE
        if state[FAILED] != NONE:
            state[PHASE] = REPEAT
        elif best != NONE:
            self.path[level], self.has_other_branch[level] = best, True
            state[FLOOR], state[PHASE], state[UNTIL_RESTART] = level + 1, DECIDE, self.split_run
            state[SPLITS] += 1
        self.store.restore(state[FOLLOWED])

    def go_back_to(self, level: int) -> None:
        state = self.state
        if level < state[LEVEL]:
            height = self.marks[unsigned(level)]
            self.activity.note_undoing(height)
            self.analysis.unlink(height)
            self.store.restore(height)
            state[LEVEL], state[FOLLOWED], state[SCORED] = level, height, min(height, state[SCORED])

    def next_move(self) -> int:
        """NONE at a solution."""
        state = self.state
        if state[LEVEL] < state[FLOOR] or state[PHASE] == REPEAT:
            return self.path[unsigned(state[LEVEL])]
        if state[LEVEL] == 0 and state[HALVED] != NONE and self.store.size(state[HALVED]) > 1:
            return self.store.upper_half(state[HALVED]) | NEGATED
        self.activity.note_changes(state[SCORED])
        state[SCORED] = self.store.height[0]
        return self.activity.choose()

    def decide(self, move: int) -> None:
        level = unsigned(self.state[LEVEL])
        self.has_other_branch[level] |= level >= self.state[FLOOR]
        self.path[level], self.marks[level] = move, self.store.height[0]
        self.nodes_by_depth[level] += 1
        self.tally[NODES] += 1
        self.store.decide(move)
        self.state[LEVEL], self.state[PHASE] = level + 1, PROPAGATE

    def back_up(self) -> bool:
        """All that lies below the current level is done. Returns False if no decision has another branch."""
        state, level = self.state, self.state[LEVEL] - 1
        while level >= 0 and not self.has_other_branch[unsigned(level)]:
            level -= 1
        if level >= 0:
            self.go_back_to(level)
            self.path[level] ^= NEGATED
            self.has_other_branch[level], state[FLOOR], state[PHASE] = False, level + 1, DECIDE
            state[UNTIL_RESTART] = self.split_run or state[UNTIL_RESTART]
        return level >= 0

    def learn(self, nogoods: Nogoods) -> bool:
        """Deal with a contradiction. Returns False if there is no room for the nogood."""
        state, analysis, level = self.state, self.analysis, self.state[LEVEL]
        self.tally[DEAD_ENDS] += 1
        state[PHASE] = BACK_UP
        if level <= state[FLOOR]:
            return True
        self.tally[CONFLICTS] += 1
        state[UNTIL_RESTART] -= 1
        self.store.restore(state[FAILED] + 1)
        self.marks[unsigned(level)] = UNLIMITED
        analysis.link(self.marks, level)
        analysis.resolve(nogoods, unsigned(state[FAILED]), level)
        self.activity.note_conflict(analysis)
        analysis.minimise(nogoods, level)
        analysis.shorten(level)
        analysis.collect()
        facts = analysis.facts[: analysis.counts[LENGTH]]
        deepest, second = analysis.fact_levels[0], analysis.fact_levels[1]
        is_open = deepest > state[FLOOR]
        self.go_back_to(max(state[FLOOR], min(second, deepest - 1)) if is_open else deepest)
        start = nogoods.add(facts, analysis.counts[GLUE], analysis.reasons.root) if deepest else 0
        if start != NONE and is_open and second < deepest:
            self.store.rule_out(facts[0, 0], facts[0, 1], cause(NOGOOD, start, 0))
        state[PHASE] = PROPAGATE if is_open else BACK_UP
        return start != NONE

    def wants_restart(self) -> bool:
        state = self.state
        return state[UNTIL_RESTART] <= 0 and state[PHASE] == DECIDE and state[LEVEL] >= state[FLOOR]

    def restart(self) -> None:
        state = self.state
        self.tally[RESTARTS] += 1
        state[HALVED] = NONE
        self.go_back_to(state[FLOOR])
        if self.split_run and self.lookahead.start(self.activity, state[LEVEL]):
            state[PHASE] = PROBE
        else:
            state[RUNS] += 1
            state[UNTIL_RESTART] = self.shortest_run * luby(state[RUNS])


def luby(number: int) -> int:
    """That term of 1, 1, 2, 1, 1, 2, 4, 1, 1, 2 and so on, counted from 1."""
    while not is_single(number + 1):
        number -= (1 << highest_bit(number)) - 1
    return number + 1 >> 1


def search(solver: Solver, nogoods: Nogoods, steps: int, most_nodes: int, wanted: int) -> int:
    """Take at most that many steps, with at most `most_nodes` nodes and `wanted` solutions in all."""
    state, tally = solver.state, solver.tally
    for _ in range(steps):
        if state[PHASE] <= PROBE:
            solver.propagate(nogoods)
        elif state[PHASE] == LEARN:
            if not solver.learn(nogoods):
                return OUT_OF_ROOM
        elif state[PHASE] == BACK_UP:
            if not solver.back_up():
                return EXHAUSTED
        elif solver.wants_restart():
            solver.restart()
        else:
            move = solver.next_move()
            if move == NONE:
                tally[SOLUTIONS] += 1
                state[PHASE] = BACK_UP
                if tally[SOLUTIONS] >= wanted:
                    return AT_SOLUTION
            elif tally[NODES] == most_nodes:
                return OUT_OF_NODES
            else:
                solver.decide(move)
    return GO_ON
