"""The search that learns a nogood from each contradiction, and jumps back to where that says something.

To count, it must never jump back over a decision whose other branch has been counted. So the first `floor` decisions
are a fixed path, as in a depth-first search, and each says whether its other branch is still to come. Restarts and
jumps stop at the floor. Nogoods follow from the model alone, so they hold on any path.
"""

from typing import NamedTuple

import numpy as np

from backtrack.jit import by_reference, standalone, unsigned
from backtrack.jit.bits import count_bits, highest_bit, lowest_bit
from backtrack.limits import UNLIMITED
from backtrack.model.conflicts import GLUE, LENGTH, MARKED, Analysis
from backtrack.model.network import NEGATED, NOGOOD, NONE, move_for
from backtrack.model.nogoods import Nogoods
from backtrack.model.propagation import propagate
from backtrack.model.store import NEW, SLOT, Store, cause, is_single

# Why `search` returned.
GO_ON, EXHAUSTED, OUT_OF_NODES, AT_SOLUTION, OUT_OF_ROOM = range(5)
# The elements of `Solver.state`. FOLLOWED and SCORED are heights of the trail, and FAILED is an entry.
PHASE, LEVEL, FLOOR, FOLLOWED, SCORED, FAILED, NEXT_RESTART, RUNS, BEST_HEIGHT = range(9)
# What the search does next.
PROPAGATE, DECIDE, LEARN, BACK_UP = range(4)
# The elements of `Solver.tally`.
SOLUTIONS, NODES, DEAD_ENDS, CONFLICTS, RESTARTS = range(5)
# The elements of `Solver.rates`.
BUMP, GROWTH, RECENT_GLUE, USUAL_GLUE, RUN, MARGIN, TARGET, MINIMISE, VALUES, LATE = range(10)
BLOCK = 16  # slots, of which the best is remembered until one of them changes


@by_reference
class Solver(NamedTuple):
    store: Store
    analysis: Analysis
    state: np.ndarray
    tally: np.ndarray
    rates: np.ndarray
    path: np.ndarray  # this and the next three are by level
    has_other_branch: np.ndarray
    marks: np.ndarray  # the height of the trail before the level's decision
    nodes_by_depth: np.ndarray
    activity: np.ndarray  # for each slot, how much it has had to do with recent conflicts
    value_activity: np.ndarray
    last_values: np.ndarray  # for each slot, its domain when it last had one value
    best_values: np.ndarray  # the same, from when the trail was highest
    per_size: np.ndarray  # what an activity is multiplied by, for each number of values that are left
    is_stale: np.ndarray  # this and the next two are by block
    best_slots: np.ndarray
    best_scores: np.ndarray

    def propagate(self, nogoods: Nogoods) -> None:
        state, store = self.state, self.store
        state[FAILED] = propagate(store, nogoods, state[FOLLOWED])
        state[FOLLOWED], state[PHASE] = store.height[0], DECIDE if state[FAILED] == NONE else LEARN
        if state[FAILED] == NONE and state[LEVEL] == 0:  # what is known now is known for good, and needs no entries
            self.note_changes()
            for at in range(store.height[0]):
                slot = unsigned(store.trail[at, SLOT])
                self.analysis.reasons.root[slot] = store.domains[slot]
            store.height[0] = state[FOLLOWED] = state[SCORED] = 0

    def note_changes(self) -> None:
        for at in range(self.state[SCORED], self.store.height[0]):
            self.is_stale[unsigned(self.store.trail[unsigned(at), SLOT]) // BLOCK] = True
        self.state[SCORED] = self.store.height[0]

    def go_back_to(self, level: int) -> None:
        store, state = self.store, self.state
        if level < state[LEVEL]:
            height = self.marks[unsigned(level)]
            for at in range(height, store.height[0]):
                slot, new = unsigned(store.trail[unsigned(at), SLOT]), store.trail[unsigned(at), NEW]
                self.is_stale[slot // BLOCK] = True
                if store.is_bound(slot):
                    self.last_values[slot] = new if store.size(slot) == 1 else self.last_values[slot]
                else:
                    self.last_values[slot] = new if count_bits(new) == 1 else self.last_values[slot]
            self.analysis.unlink(height)
            store.restore(height)
            state[LEVEL], state[FOLLOWED], state[SCORED] = level, height, min(height, state[SCORED])

    def choose(self) -> int:
        """A move for the open slot with the best score, or NONE."""
        self.note_changes()
        best, most = NONE, 0.0
        for block in range(len(self.is_stale)):
            if self.is_stale[block]:
                self.score(block)
            if self.best_scores[block] > most:
                best, most = self.best_slots[block], self.best_scores[block]
        return NONE if best == NONE else self.move_in(unsigned(best))

    def score(self, block: int) -> None:
        store, best, most = self.store, NONE, 0.0
        for each in range(block * BLOCK, min((block + 1) * BLOCK, len(store.domains))):
            slot = unsigned(each)
            size = highest_bit(store.size(slot) - 1) + 2 if store.is_bound(slot) else store.size(slot)
            score = self.activity[slot] * self.per_size[unsigned(size)]
            best, most = slot if score > most else best, max(score, most)
        self.is_stale[block], self.best_slots[block], self.best_scores[block] = False, best, most

    def move_in(self, slot: int) -> int:
        """Toward the value that the slot had before. A range is halved."""
        domain = self.store.domains[slot]
        if self.store.is_bound(slot):
            lower = slot & ~1
            middle = (self.store.domains[lower] + self.store.farthest(lower) + 1) >> 1
            last = self.last_values[lower]
            return move_for(lower, middle) | (0 if last >= middle else NEGATED)
        if self.rates[TARGET] and domain & self.best_values[slot]:
            return move_for(slot, lowest_bit(self.best_values[slot]))
        if self.rates[VALUES] < 2 and domain & self.last_values[slot]:
            return move_for(slot, lowest_bit(self.last_values[slot]))
        best, most = lowest_bit(domain), 0.0
        while domain and self.rates[VALUES]:
            bit = unsigned(lowest_bit(domain))
            best, most = (
                (bit, self.value_activity[slot, bit]) if self.value_activity[slot, bit] > most else (best, most)
            )
            domain &= domain - 1
        if self.rates[VALUES] == 3 and not self.last_values[slot] >> best & 1:
            return move_for(slot, best) | NEGATED
        return move_for(slot, best)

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
        level = self.state[LEVEL] - 1
        while level >= 0 and not self.has_other_branch[unsigned(level)]:
            level -= 1
        if level >= 0:
            self.go_back_to(level)
            self.path[level] ^= NEGATED
            self.has_other_branch[level], self.state[FLOOR], self.state[PHASE] = False, level + 1, DECIDE
        return level >= 0

    def learn(self, nogoods: Nogoods) -> bool:
        """Deal with a contradiction. Returns False if there is no room for the nogood."""
        state, analysis, level = self.state, self.analysis, self.state[LEVEL]
        self.tally[DEAD_ENDS] += 1
        state[PHASE] = BACK_UP
        if level <= state[FLOOR]:
            return True
        self.store.restore(state[FAILED] + 1)
        self.marks[unsigned(level)] = UNLIMITED
        analysis.link(self.marks, level)
        analysis.resolve(nogoods, unsigned(state[FAILED]), level)
        self.bump()
        if self.rates[MINIMISE]:
            analysis.minimise(nogoods, level)
        if self.rates[MINIMISE] > 1:
            analysis.shorten(level, int(self.rates[MINIMISE]))
        analysis.collect()
        self.note_conflict()
        facts = analysis.facts[: analysis.counts[LENGTH]]
        deepest, second = analysis.fact_levels[0], analysis.fact_levels[1]
        is_open = deepest > state[FLOOR]
        self.go_back_to(max(state[FLOOR], min(second, deepest - 1)) if is_open else deepest)
        start = nogoods.add(facts, analysis.counts[GLUE], analysis.reasons.root) if deepest else 0
        if start != NONE and is_open and second < deepest:
            self.store.rule_out(facts[0, 0], facts[0, 1], cause(NOGOOD, start, 0))
        state[PHASE] = PROPAGATE if is_open else BACK_UP
        return start != NONE

    def bump(self) -> None:
        analysis, rates = self.analysis, self.rates
        for at in analysis.marked[: analysis.counts[MARKED]]:
            slot = unsigned(self.store.trail[at, SLOT])
            if analysis.positions[slot] == NONE:
                analysis.positions[slot] = 0
                self.activity[slot] += rates[BUMP]
                self.is_stale[slot // BLOCK] = True
            if rates[VALUES] and not self.store.is_bound(slot):
                new = self.store.trail[at, NEW]
                values = new if new and is_single(new) and not is_single(analysis.implied[at]) else analysis.implied[at]
                while values:
                    self.value_activity[slot, unsigned(lowest_bit(values))] += rates[BUMP]
                    values &= values - 1
        for at in analysis.marked[: analysis.counts[MARKED]]:
            analysis.positions[unsigned(self.store.trail[at, SLOT])] = NONE
        rates[BUMP] *= rates[GROWTH]
        if rates[BUMP] > 1e100:
            for slot in range(len(self.activity)):
                self.activity[slot] = self.activity[slot] * 1e-100 + 1e-100
                self.is_stale[slot // BLOCK] = True
                for bit in range(63 if rates[VALUES] else 0):
                    self.value_activity[slot, bit] *= 1e-100
            rates[BUMP] *= 1e-100

    def note_conflict(self) -> None:
        rates, glue, state = self.rates, self.analysis.counts[GLUE], self.state
        self.tally[CONFLICTS] += 1
        state[NEXT_RESTART] -= 1
        rates[RECENT_GLUE] += (glue - rates[RECENT_GLUE]) / 32
        rates[USUAL_GLUE] += (glue - rates[USUAL_GLUE]) * rates[LATE]
        rates[LATE] = max(rates[LATE] / (1 + rates[LATE]), 1e-4)
        height = self.marks[unsigned(state[LEVEL] - 1)]
        if rates[TARGET] and height > state[BEST_HEIGHT]:
            state[BEST_HEIGHT] = height
            for at in range(height):
                slot, new = unsigned(self.store.trail[at, SLOT]), self.store.trail[at, NEW]
                self.best_values[slot] = new if count_bits(new) == 1 else self.best_values[slot]

    def wants_restart(self) -> bool:
        return self.state[NEXT_RESTART] <= 0 and self.rates[RECENT_GLUE] >= self.rates[MARGIN] * self.rates[USUAL_GLUE]

    def restart(self) -> None:
        self.tally[RESTARTS] += 1
        self.state[RUNS] += 1
        self.state[NEXT_RESTART] = int(self.rates[RUN]) * (1 if self.rates[MARGIN] else luby(self.state[RUNS]))
        self.state[BEST_HEIGHT] = 0 if self.rates[TARGET] == 2 else self.state[BEST_HEIGHT]
        self.go_back_to(self.state[FLOOR])


def luby(number: int) -> int:
    """That term of 1, 1, 2, 1, 1, 2, 4, 1, 1, 2 and so on, counted from 1."""
    while not is_single(number + 1):
        number -= (1 << highest_bit(number)) - 1
    return number + 1 >> 1


@standalone
def search(solver: Solver, nogoods: Nogoods, steps: int, most_nodes: int, wanted: int) -> int:
    """Take at most that many steps, with at most `most_nodes` nodes and `wanted` solutions in all."""
    state, tally = solver.state, solver.tally
    for _ in range(steps):
        if state[PHASE] == PROPAGATE:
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
            move = solver.path[unsigned(state[LEVEL])] if state[LEVEL] < state[FLOOR] else solver.choose()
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
