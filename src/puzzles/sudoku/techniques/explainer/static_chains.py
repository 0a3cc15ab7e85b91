"""Static chains and cycles: a single line of links, from a candidate to its own opposite or back to itself."""

from typing import Any, NamedTuple

import numpy as np

from backtrack import lowest_bit
from backtrack.jit import copy_array, unsigned
from backtrack.jit.vector import opaque
from backtrack.limits import UNLIMITED
from puzzles.sudoku.techniques.explainer.cell_sets import (
    common,
    either,
    has_any,
    less,
    nothing,
    only,
    peers_of,
    propose_cells,
)
from puzzles.sudoku.techniques.explainer.finding import NONE, Finding, Form
from puzzles.sudoku.techniques.explainer.grid import Grid
from puzzles.sudoku.techniques.explainer.links import (
    CANDIDATES,
    IN_BOX,
    IN_COLUMN,
    IN_ROW,
    OFF,
    ON,
    Graph,
    length_bonus,
)
from puzzles.sudoku.techniques.explainer.reach import (
    CELL_PAIRS,
    CYCLE,
    FROM_OFF,
    FROM_ON,
    MIXED,
    WORD,
    WORDS,
    Reach,
    first_weak_type,
)

SKYSCRAPER, KITE, TURBOT_FISH, X_CHAIN, XY_CHAIN, CHAIN, CYCLES = range(7)
CHAIN_NAMES = "Skyscraper", "2-String Kite", "Turbot Fish", "X-Chain", "XY-Chain", "Forcing Chain"
CIRCLE = (
    "{proof}The links run in a circle, so either all of these hold or none does. A candidate that sees its digit "
    "on both sides is false either way.\n{eureka}"
)
FORMS = (
    *(Form("{proof}That contradicts the assumption.\n{eureka}", name) for name in CHAIN_NAMES),
    *(Form(CIRCLE, name) for name in ("X-Cycle", "XY-Cycle", "Mixed Cycle")),
)
ORDER_BITS = 12  # the low bits of a rank, which have the scan order
# The slots of `Paths.best`.
RANK, NODES, WAY, PASS = range(4)


def rank_of(links: int, way: int, nodes: int) -> int:
    """Chains are ranked by their bonus, then their nodes, then the links that they use, and then by scan order."""
    bonus = (5 if links == MIXED else way != CYCLE) + length_bonus(nodes)
    return ((bonus << 11 | nodes) << 2 | links) << ORDER_BITS


def bonus_of(rank: int) -> int:
    return rank >> 13 + ORDER_BITS


class Paths(NamedTuple):
    """A breadth-first search in hops from one start, which keeps the first path that it finds to each candidate."""

    queue: np.ndarray
    nodes: np.ndarray  # how many are on the path to each candidate, or 0 if it has not been reached
    came: np.ndarray  # how each candidate was reached: the previous candidate that is on, and its rival
    path: np.ndarray
    kept: np.ndarray  # the best path
    best: np.ndarray

    def try_pass(self, graph: Graph, reach: Reach, links: int) -> None:
        """Try longer and longer paths, from only those starts that `reach` finds, while one could be the best."""
        hops, is_going = 1, True
        while is_going and rank_of(links, CYCLE, 2 * hops) < self.best[RANK]:
            is_going, chained = False, 0
            for word in range(reach.counts[WORDS]):
                is_going |= reach.hop(word)
                chained |= reach.chained[word]
            if chained:
                for way in range(opaque(1 if links == CELL_PAIRS else 3)):
                    self.try_starts(graph, reach, links, way, hops)
            hops += 1

    def try_starts(self, graph: Graph, reach: Reach, links: int, way: int, hops: int) -> None:
        nodes = 2 * hops if way == CYCLE else 2 * hops + 2
        for word in range(reach.counts[WORDS]):
            starts = reach.starts[word, way]
            while starts:
                start, starts = word * WORD + lowest_bit(starts), starts & starts - 1
                if way == FROM_ON:
                    reach.try_partners_off(start)
                elif way == CYCLE and not reach.may_be_on_a_useful_cycle(start):
                    continue
                rank, length = rank_of(links, way, nodes) | 4 * start + way, nodes + (way == CYCLE)
                if rank < self.best[RANK] and self.search(graph, reach.partners, start, links, way, length):
                    self.best[RANK], self.best[NODES], self.best[WAY], self.best[PASS] = rank, length, way, links
                    copy_array(self.path, self.kept)

    def search(self, graph: Graph, partners: np.ndarray, start: int, links: int, way: int, length: int) -> bool:
        """Look for a path of this length that comes back to the start, and write it in `path`."""
        self.nodes.fill(0)
        if way == FROM_OFF:
            tail = self.reach_partners(partners, start, start, 2, 0)
        else:
            self.queue[0], self.nodes[start], tail = start, 1, 1
        head, last = 0, length - 1 if way == FROM_ON else length - 2  # the nodes up to the last one that is searched
        while head < tail:
            on, head = unsigned(self.queue[unsigned(head)]), head + 1
            nodes = self.nodes[on]
            for group_type in range(first_weak_type(links), 4):
                group = graph.group(on, group_type)
                for slot in range(graph.size_of(group)):
                    rival = unsigned(graph.members[group, slot])
                    if rival == on:
                        continue
                    if nodes < last:
                        tail = self.reach_partners(partners, on, rival, nodes + 2, tail)
                    elif rival == start if way == FROM_ON else is_partner(partners, rival, start):
                        self.path[nodes], self.path[nodes + 1] = 2 * rival + OFF, 2 * start + ON
                        is_simple = self.trace(on, rival)
                        if way != CYCLE or (is_simple and has_victims(graph, self.path[: length - 1])):
                            return True
        return False

    def reach_partners(self, partners: np.ndarray, on: int, rival: int, nodes: int, tail: int) -> int:
        """Put the rival's partners in the queue, unless they have been reached. Returns the queue's new tail."""
        for slot in range(partners[rival, 0]):
            partner = unsigned(partners[rival, slot + 1])
            if not self.nodes[partner]:
                self.nodes[partner], self.came[partner, 0], self.came[partner, 1] = nodes, on, rival
                self.queue[unsigned(tail)], tail = partner, tail + 1
        return tail

    def trace(self, on: int, avoided: int) -> bool:
        """Write the path to a candidate. Returns whether `avoided` is not among its off nodes."""
        is_avoided = True
        for at in range(self.nodes[on] - 1, -1, -2):
            self.path[at] = 2 * on + ON
            if at:
                on, rival = self.came[on, 0], self.came[on, 1]
                self.path[at - 1], is_avoided = 2 * rival + OFF, is_avoided and rival != avoided
        return is_avoided


def is_partner(partners: np.ndarray, one: int, other: int) -> bool:
    found = False
    for slot in range(partners[one, 0]):
        found |= partners[one, slot + 1] == other
    return found


def victims(graph: Graph, cycle: np.ndarray, digit: int) -> tuple[int, int]:
    """The cells outside a cycle that have this digit, and see both an on node and an off node of it."""
    inside = sees_on = sees_off = nothing()
    for node in cycle:
        cell = graph.cell(node >> 1)
        inside = either(inside, only(cell))
        if graph.digit(node >> 1) == digit:
            if node & 1:
                sees_on = either(sees_on, peers_of(cell))
            else:
                sees_off = either(sees_off, peers_of(cell))
    return less(common(common(sees_on, sees_off), graph.cells_with(digit)), inside)


def has_victims(graph: Graph, cycle: np.ndarray) -> bool:
    tried = 0
    for node in cycle:
        digit = graph.digit(node >> 1)
        if not tried >> digit & 1 and has_any(victims(graph, cycle, digit)):
            return True
        tried |= 1 << digit
    return False


def static_chain(grid: Grid, finding: Finding, scratch: Any, size: int) -> bool:
    graph, reach, paths = scratch.graph, scratch.reach, scratch.paths
    count, paths.best[RANK] = graph.build(grid), UNLIMITED
    reach.read(graph, count)
    for links in range(opaque(MIXED + 1)):
        if rank_of(links, CYCLE, 4) < paths.best[RANK]:
            reach.begin(graph, count, links)
            paths.try_pass(graph, reach, links)
    if paths.best[RANK] == UNLIMITED:
        return False
    path, way, bonus = paths.kept[: paths.best[NODES]], paths.best[WAY], bonus_of(paths.best[RANK])
    form, start = form_of(graph, path, way, paths.best[PASS]), path[0] >> 1
    if way == FROM_OFF:
        finding.place(graph.cell(start), graph.digit(start), form, bonus)
    elif way == FROM_ON:
        finding.propose(grid, graph.cell(start), 1 << graph.digit(start))
    for digit in range(9 if way == CYCLE else 0):
        propose_cells(grid, finding, victims(graph, path, digit), 1 << digit)
    finding.commit(form, bonus)
    finding.link(0, 0, graph.named(path[0]), NONE, NONE)
    for at in range(1, len(path)):
        finding.link(
            0, at, graph.named(path[at]), graph.named(path[at - 1]), pair_group(graph, path[at - 1] >> 1, path[at] >> 1)
        )
    return True


def pair_group(graph: Graph, one: int, other: int) -> int:
    """The group in which two candidates are partners, if there is one. A line is easier to see than a box."""
    group = NONE
    for group_type in range(4):
        if graph.partner(one, group_type) == other:
            group = graph.group(one, group_type)
    return group


def form_of(graph: Graph, path: np.ndarray, way: int, links: int) -> int:
    if way == CYCLE:
        return CYCLES + links
    if links == MIXED:
        by_cells = way == FROM_ON
        for at in range(1, len(path)):
            by_cells &= (graph.cell(path[at - 1] >> 1) == graph.cell(path[at] >> 1)) == (path[at] & 1 == ON)
        return XY_CHAIN if by_cells else CHAIN
    if len(path) != 6:
        return X_CHAIN
    a, b, c, d = path[1] >> 1, path[2] >> 1, path[3] >> 1, path[4] >> 1
    for line, across in ((IN_ROW, IN_COLUMN), (IN_COLUMN, IN_ROW)):
        if way == FROM_ON and graph.partner(a, line) == b:
            if graph.partner(c, line) == d and graph.group(b, across) == graph.group(c, across):
                return SKYSCRAPER
            if graph.partner(c, across) == d and graph.group(b, IN_BOX) == graph.group(c, IN_BOX):
                return KITE
    return TURBOT_FISH


def new_paths() -> Paths:
    return Paths(
        queue=np.zeros(CANDIDATES, np.int16),
        nodes=np.zeros(CANDIDATES, np.int16),
        came=np.zeros((CANDIDATES, 2), np.int16),
        path=np.zeros(2 * CANDIDATES + 4, np.int16),
        kept=np.zeros(2 * CANDIDATES + 4, np.int16),
        best=np.zeros(4, np.int64),
    )
