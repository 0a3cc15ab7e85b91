"""Static chains and cycles: a single line of links, from a candidate to its own opposite or back to itself."""

from typing import Any, NamedTuple

import numpy as np

from backtrack.jit import unsigned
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
    IN_CELL,
    IN_COLUMN,
    IN_ROW,
    OFF,
    ON,
    Graph,
    length_bonus,
)

ONE_DIGIT, CELL_PAIRS, MIXED = range(3)  # which links a pass may use
CYCLE, FROM_ON, FROM_OFF = range(3)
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
HALF = 10  # a hop packs two candidates into one integer, as `rival << HALF | partner`
LOW = (1 << HALF) - 1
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
    """A breadth-first search in hops. A hop goes from a candidate that is on, to a rival, to that rival's partner."""

    partners: np.ndarray  # [candidate]: a count, and then the partners
    hops: np.ndarray  # `rival << HALF | partner`
    first_hop: np.ndarray
    queue: np.ndarray
    nodes: np.ndarray  # how many are on the path to each candidate, or 0 if it has not been reached
    came: np.ndarray  # how each candidate was reached: `rival << HALF | the previous candidate that is on`
    promising: np.ndarray  # whether to try assuming a candidate off, which is so if a partner had a good chain
    path: np.ndarray  # nodes, from the last back to the first
    kept: np.ndarray  # the best path
    best: np.ndarray

    def prepare(self, graph: Graph, count: int, links: int) -> None:
        for candidate in range(count):
            listed = 0
            for group_type in range(IN_BOX if links == ONE_DIGIT else IN_CELL, IN_BOX if links == CELL_PAIRS else 4):
                partner = self.partners[candidate, listed + 1] = graph.partner(candidate, group_type)
                listed += (partner >= 0) & ((listed == 0) | (partner != self.partners[candidate, listed]))
            self.partners[candidate, 0], self.promising[candidate] = listed, False
        listed = 0
        for candidate in range(count):
            self.first_hop[candidate] = listed
            for at in range(
                graph.rival_ends[candidate, 0] if links == ONE_DIGIT else 0, graph.rival_ends[candidate, 1]
            ):
                rival = unsigned(graph.rivals[candidate, unsigned(at)])
                for slot in range(1, self.partners[rival, 0] + 1):
                    self.hops[unsigned(listed)] = rival << HALF | self.partners[rival, slot]
                    listed += self.partners[rival, slot] != candidate
        self.first_hop[count] = listed

    def search(self, graph: Graph, start: int, assumed: int, links: int) -> None:
        head, tail = 0, 1 if assumed == ON else self.partners[start, 0]
        for at in range(tail):
            first = self.queue[at] = start if assumed == ON else self.partners[start, at + 1]
            self.nodes[first], self.came[first] = 1 if assumed == ON else 2, start << HALF | first
        while head < tail:
            on, head = unsigned(self.queue[unsigned(head)]), head + 1
            nodes = self.nodes[on]
            if rank_of(links, CYCLE, nodes + 1) > self.best[RANK]:
                break
            if assumed == ON and links != CELL_PAIRS and on != start and are_rivals(graph, on, start):
                self.offer(graph, start, on, start, FROM_ON, links)
            for at in range(self.first_hop[on], self.first_hop[on + 1]):
                hop = self.hops[unsigned(at)]
                reached = unsigned(hop & LOW)
                if reached == start:
                    self.offer(graph, start, on, hop >> HALF, CYCLE if assumed == ON else FROM_OFF, links)
                elif not self.nodes[reached]:
                    self.nodes[reached], self.came[reached] = nodes + 2, hop & ~LOW | on
                    self.queue[unsigned(tail)], tail = reached, tail + 1
        for at in range(tail):
            self.nodes[unsigned(self.queue[at])] = 0

    def offer(self, graph: Graph, start: int, on: int, rival: int, way: int, links: int) -> None:
        """Keep a path if it is the best so far. It ends at `on`, `rival` and, unless `way` is FROM_ON, `start`."""
        nodes = self.nodes[on] + (2 if way == FROM_OFF else 1)
        rank = rank_of(links, way, nodes)
        if way == FROM_ON and rank <= self.best[RANK]:
            for slot in range(1, self.partners[start, 0] + 1):
                self.promising[self.partners[start, slot]] = True
        rank |= 4 * start + way
        if rank >= self.best[RANK]:
            return
        length, repeats = 0, False
        if way != FROM_ON:
            self.path[0], length = 2 * start + ON, 1
        self.path[length], self.path[length + 1] = 2 * rival + OFF, 2 * on + ON
        while self.nodes[on] > 1:
            length, before, on = length + 2, self.came[on] >> HALF, self.came[on] & LOW
            self.path[length], self.path[length + 1], repeats = (
                2 * before + OFF,
                2 * on + ON,
                repeats or before == rival,
            )
            if before == start and way == FROM_OFF:
                break
        length = nodes + (way == CYCLE)
        if way != CYCLE or (not repeats and has_victims(graph, self.path[:nodes])):
            self.best[RANK], self.best[NODES], self.best[WAY], self.best[PASS] = rank, length, way, links
            for at in range(length):
                self.kept[at] = self.path[length - 1 - at]


def are_rivals(graph: Graph, one: int, other: int) -> bool:
    shared = False
    for group_type in range(4):
        shared |= graph.group(one, group_type) == graph.group(other, group_type)
    return shared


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
    graph, paths = scratch.graph, scratch.paths
    count, paths.best[RANK] = graph.build(grid), UNLIMITED
    for links in range(MIXED + 1):
        if rank_of(links, CYCLE, 4) < paths.best[RANK]:
            paths.prepare(graph, count, links)
            for search in range(2 * count):
                start, assumed = (search, ON) if search < count else (search - count, OFF)
                if paths.promising[start] if assumed == OFF else links != CELL_PAIRS or paths.partners[start, 0] > 0:
                    paths.search(graph, start, assumed, links)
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
        partners=np.zeros((CANDIDATES, 8), np.int16),
        hops=np.zeros(CANDIDATES * 28 * 4, np.int32),
        first_hop=np.zeros(CANDIDATES + 1, np.int32),
        queue=np.zeros(CANDIDATES + 4, np.int32),
        nodes=np.zeros(CANDIDATES, np.int32),
        came=np.zeros(CANDIDATES, np.int32),
        promising=np.zeros(CANDIDATES, bool),
        path=np.zeros(2 * CANDIDATES + 4, np.int32),
        kept=np.zeros(2 * CANDIDATES + 4, np.int32),
        best=np.zeros(4, np.int64),
    )
