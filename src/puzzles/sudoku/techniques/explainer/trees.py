"""All that follows from one assumption, as a tree of nodes that each keep the first reason found for them."""

from typing import Any, NamedTuple

import numpy as np

from backtrack import count_bits, lowest_bit
from backtrack.jit import copy_array, lookup_table, unsigned, window
from puzzles.sudoku.techniques.explainer.finding import DIGITS, HOUSE, KEPT, NONE, OTHER, SHOWN, SKIP, Finding
from puzzles.sudoku.techniques.explainer.grid import Grid
from puzzles.sudoku.techniques.explainer.links import (
    CANDIDATES,
    GROUPS,
    GROUPS_OF,
    IN_BOX,
    IN_CELL,
    IN_COLUMN,
    IN_ROW,
    MEMBER,
    OFF,
    ON,
    Graph,
)
from puzzles.sudoku.techniques.explainer.singles import intersection
from puzzles.sudoku.techniques.explainer.subsets import fish, hidden_set, naked_set

# How far an assumption is followed. Nishio keeps to one digit. A static tree leaves the grid unchanged. The others
# remove each candidate that is off, which creates new strong links. PLUS also looks for these patterns.
NISHIO, STATIC, DYNAMIC, PLUS = range(4)
PATTERN_NAMES = "pointing", "claiming", "hidden pair", "naked pair", "X-Wing"
POINTING, CLAIMING, HIDDEN_PAIR, NAKED_PAIR, X_WING = range(5)
GROUP_TYPE_OF_HOUSE = lookup_table(np.array([IN_BOX, IN_COLUMN, IN_ROW]))
UNTRIED = -2  # in place of a clash
ABSENT = 3000  # in place of a depth; nine of them fit in sixteen bits

# The reason for an on node is the group in which it is the last member left. The reason for an off node is either a
# rival that is on, or a pattern. A pattern is packed, from the high bits down, as its number plus 1 and two causes.
# A cause is packed as a group, followed by a bit for each member of the group that had to be off.
CAUSE_BITS, SLOT_BITS = 18, 9


class Trees(NamedTuple):
    """The trees of every assumption. In the first three arrays each has a row, with a column for each node."""

    depths: np.ndarray  # the length of a path from the assumption, which is a lower bound on the proof's nodes
    turns: np.ndarray  # in which order the nodes were found
    reasons: np.ndarray
    clashes: np.ndarray  # for each tree, the node that contradicts an earlier one, or NONE
    pending: np.ndarray  # two queues for the current tree: its off nodes and its on nodes
    tallies: np.ndarray
    proof: np.ndarray
    in_proof: np.ndarray

    def grow_all(self, scratch: Any, grid: Grid, width: int, mode: int) -> None:
        """Grow the trees that a proof might use.

        Nishio needs only contradictions, and a node that follows from an assumption without one has none itself.
        """
        self.clashes.fill(UNTRIED)
        for root in range(width):
            if self.clashes[root] == UNTRIED and (root & 1 or mode != STATIC):
                self.clashes[root] = self.grow(scratch, grid, width, root, mode)
                if mode == NISHIO and self.clashes[root] == NONE:
                    for node in range(width):
                        self.clashes[node] = self.clashes[node] if self.depths[root * width + node] == ABSENT else NONE

    def grow(self, scratch: Any, grid: Grid, width: int, root: int, mode: int) -> int:
        """Follow an assumption as far as it goes. Returns the first node that contradicts another, or NONE."""
        graph, offs, ons = scratch.graph, self.pending[OFF], self.pending[ON]
        depths, turns = window(self.depths, root * width, width), window(self.turns, root * width, width)
        reasons = window(self.reasons, root * width, width)
        depths.fill(ABSENT)
        for group in range(GROUPS):
            self.tallies[group] = graph.tallies[group]
        depths[root], turns[root], self.pending[root & 1, 0] = 1, 0, root
        on_at, on_end, off_at, off_end, removed = 0, root & 1, 0, ~root & 1, 0
        while True:
            if on_at < on_end:
                node, on_at = unsigned(ons[unsigned(on_at)]), on_at + 1
                for at in range(
                    graph.rival_ends[node >> 1, 0] if mode == NISHIO else 0, graph.rival_ends[node >> 1, 1]
                ):
                    off = unsigned(2 * graph.rivals[node >> 1, unsigned(at)])
                    if depths[off] == ABSENT:
                        reasons[off], turns[off] = node, on_end + off_end
                        if depths[off + ON] != ABSENT:
                            return off
                        depths[off], offs[unsigned(off_end)], off_end = depths[node] + 1, off, off_end + 1
            elif off_at < off_end:
                node, off_at = unsigned(offs[unsigned(off_at)]), off_at + 1
                for group_type in range(4):
                    group = graph.group(node >> 1, group_type)
                    left = self.tallies[group] - MEMBER - (node >> 1)
                    if mode != STATIC:
                        self.tallies[group] = left
                    if left // MEMBER == 1 and (group_type != IN_CELL or mode != NISHIO):
                        on = unsigned(2 * (left - MEMBER) + ON)
                        if depths[on] == ABSENT:
                            reasons[on], turns[on] = group, on_end + off_end
                            if depths[on - ON] != ABSENT:
                                return on
                            depths[on], ons[unsigned(on_end)], on_end = depths[node] + 1, on, on_end + 1
            elif mode == PLUS and removed < off_end:
                update_copy(scratch.grid_copy, grid, graph, offs[removed:off_end], removed == 0)
                removed, off_end = off_end, add_patterns(scratch, depths, reasons, offs, off_end)
                for at in range(removed, off_end):
                    turns[offs[at]] = on_end + at
            else:
                return NONE

    def prove(self, graph: Graph, width: int, root: int, node: int, most: int) -> int:
        """List the nodes that a node's proof needs, and return how many. It may stop once there are over `most`."""
        self.proof[0], self.in_proof[node], done, listed = node, True, 0, 1
        while done < listed <= most:
            node, done = self.proof[unsigned(done)], done + 1
            for number in range(self.parents_to_try(graph, width, root, node)):
                parent = self.parent(graph, width, root, node, number)
                if parent != NONE and not self.in_proof[unsigned(parent)]:
                    self.proof[unsigned(listed)], self.in_proof[unsigned(parent)], listed = parent, True, listed + 1
        for at in range(listed):
            self.in_proof[unsigned(self.proof[at])] = False
        return listed

    def parents_to_try(self, graph: Graph, width: int, root: int, node: int) -> int:
        reason = self.reasons[unsigned(root * width + node)]
        return 0 if node == root else graph.size_of(reason) if node & 1 else 2 * 9 if reason >> 2 * CAUSE_BITS else 1

    def parent(self, graph: Graph, width: int, root: int, node: int, number: int) -> int:
        """One of a node's parents, or NONE for a number that has none."""
        reason = self.reasons[unsigned(root * width + node)]
        if node & 1:
            member = graph.members[unsigned(reason), number]
            return NONE if member == node >> 1 else 2 * member
        if not reason >> 2 * CAUSE_BITS:
            return reason
        cause = reason >> CAUSE_BITS * (number // 9) & (1 << CAUSE_BITS) - 1
        return 2 * graph.members[cause >> SLOT_BITS, number % 9] if cause >> number % 9 & 1 else NONE

    def write_proof(self, graph: Graph, finding: Finding, branch: int, width: int, root: int, node: int) -> None:
        finding.link(branch, 0, graph.named(root), NONE, NONE)
        for each in self.proof[: self.prove(graph, width, root, node, width)]:
            reason, turn = self.reasons[root * width + each], self.turns[root * width + each]
            said = reason if each & 1 else (reason >> 2 * CAUSE_BITS) - 1  # a group, a pattern or NONE
            for number in range(self.parents_to_try(graph, width, root, each)):
                parent = self.parent(graph, width, root, each, number)
                if parent != NONE:
                    finding.link(branch, turn, graph.named(each), graph.named(parent), said)


def update_copy(copy: Grid, grid: Grid, graph: Graph, offs: np.ndarray, afresh: bool) -> None:
    """Remove a tree's off nodes from the copy of the grid."""
    if afresh:
        for part, copied in (
            (grid.candidates, copy.candidates),
            (grid.blanks, copy.blanks),
            (grid.searched, copy.searched),
        ):
            copy_array(part, copied)
        copy_array(grid.places, copy.places)
    for node in offs:
        copy.remove(graph.cell(node >> 1), 1 << graph.digit(node >> 1))


def find_pattern(grid: Grid, finding: Finding, pattern: int, skip: int) -> bool:
    """The finders get no scratch space, as in the first stage, so what was compiled for that serves here too."""
    finding.clear()
    finding.counts[SKIP] = skip
    if pattern <= CLAIMING:
        return intersection(grid, finding, (), pattern)
    if pattern == HIDDEN_PAIR:
        return hidden_set(grid, finding, (), 2)
    return naked_set(grid, finding, (), 2) if pattern == NAKED_PAIR else fish(grid, finding, (), 2)


def add_patterns(scratch: Any, depths: np.ndarray, reasons: np.ndarray, offs: np.ndarray, end: int) -> int:
    """Add the removals of the first kind of pattern that applies to `offs`. Returns the new end of `offs`."""
    graph, found, before = scratch.graph, scratch.pattern_finding, end
    for pattern in range(X_WING + 1):
        skip = 0
        while True:  # A call in the condition would be compiled twice.
            if not find_pattern(scratch.grid_copy, found, pattern, skip):
                break
            skip, causes = skip + 1, causes_of(graph, scratch.grid_copy, found, pattern)
            for at in range(found.counts[KEPT] if causes else 0):
                cell, digits = found.removals[at, 0], found.removals[at, 1]
                while digits:
                    off, digits = 2 * graph.numbers[9 * cell + lowest_bit(digits)], digits & digits - 1
                    if depths[off] == ABSENT:
                        depths[off], reasons[off] = 2, pattern + 1 << 2 * CAUSE_BITS | causes
                        offs[end], end = off, end + 1
        if skip:  # The last search failed only because it skipped what it found.
            scratch.grid_copy.searched.fill(0)
        if end > before and pattern != POINTING:  # pointing and claiming are one kind
            break
    return end


def causes_of(graph: Graph, copy: Grid, found: Finding, pattern: int) -> int:
    """The candidates whose removal made a pattern appear, packed as two causes. It is 0 if there are none."""
    group_type = IN_CELL if pattern == NAKED_PAIR else GROUP_TYPE_OF_HOUSE[found.facts[HOUSE] // 9]
    digits, other, causes, parents = found.facts[DIGITS], found.facts[OTHER], 0, 0
    for base in range(1 if pattern <= CLAIMING else 2):
        digit = lowest_bit(digits & digits - 1 if base and count_bits(digits) > 1 else digits)
        group, slots = GROUPS_OF[9 * found.shown[base * (found.counts[SHOWN] - 1), 0] + digit, group_type], 0
        for slot in range(graph.size_of(group)):
            member = graph.members[group, slot]
            crossed = other != NONE and (graph.group(member, GROUP_TYPE_OF_HOUSE[other // 9]) - 81) // 9 == other
            slots |= (not (crossed or copy.candidates[graph.cell(member)] >> graph.digit(member) & 1)) << slot
        causes, parents = causes << CAUSE_BITS | group << SLOT_BITS | slots, parents | slots
    return causes if parents else 0


def new_trees() -> Trees:
    nodes = 2 * CANDIDATES
    return Trees(
        depths=np.zeros(nodes**2, np.int16),
        turns=np.zeros(nodes**2, np.int16),
        reasons=np.zeros(nodes**2, np.int64),
        clashes=np.zeros(nodes, np.int32),
        pending=np.zeros((2, CANDIDATES + 1), np.int32),
        tallies=np.zeros(GROUPS, np.int32),
        proof=np.zeros(nodes, np.int32),
        in_proof=np.zeros(nodes, bool),
    )
