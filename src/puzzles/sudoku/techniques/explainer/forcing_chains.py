"""Forcing chains: an assumption that contradicts itself, or a set of cases that all lead to the same node."""

from typing import Any, NamedTuple

import numpy as np

from backtrack.jit import unsigned, window
from backtrack.jit.vector import opaque
from puzzles.sudoku.techniques.explainer.finding import NONE, Finding, Form
from puzzles.sudoku.techniques.explainer.grid import Grid
from puzzles.sudoku.techniques.explainer.links import CANDIDATES, IN_CELL, OFF, ON, Graph, length_bonus
from puzzles.sudoku.techniques.explainer.trees import ABSENT, DYNAMIC, NISHIO, STATIC, Trees

BOTH_WAYS, CELL, HOUSE, CONTRADICTION = range(4)  # of proofs with equally many nodes, the earlier kind wins
TEXTS = (
    "{proof}Either way, {conclusion}.",
    "{proof}Whichever digit that cell holds, {conclusion}.",
    "{proof}Wherever that digit goes in {house}, {conclusion}.",
    "{proof}That has {clash} both ways, so the assumption is false.",
)
FORMS = tuple(map(Form, TEXTS))
STATIC_FORMS = tuple(Form(TEXTS[kind], f"{'House' if kind == HOUSE else 'Cell'} Forcing Chains") for kind in range(4))
# The slots of `Cases.best`.
NODES, KIND, GROUP, CONCLUSION, BRANCHES = range(5)


class Cases(NamedTuple):
    """The current proof and the best one so far. Each branch is a tree's root and a node that follows from it."""

    roots: np.ndarray
    totals: np.ndarray  # for each node, its depths in all the branches' trees together
    kept: np.ndarray  # the best proof's branches
    best: np.ndarray

    def most_nodes(self, kind: int) -> int:
        """The most nodes that a proof of this kind can have and still beat the best one so far."""
        return self.best[NODES] - (kind >= self.best[KIND])

    def count_nodes(
        self, graph: Graph, trees: Trees, width: int, kind: int, branches: int, node: int, most: int
    ) -> int:
        """Add up the nodes of each branch of a proof. It stops early once the total is over `most`."""
        nodes = 0
        for branch in range(branches):
            if nodes <= most:
                nodes += trees.prove(graph, width, self.roots[branch], goal(kind, branch, node), most - nodes)
        return nodes

    def offer(self, graph: Graph, trees: Trees, width: int, kind: int, branches: int, group: int) -> None:
        """Keep the shortest proof from these roots, if it is the best. A placement wins a tie, then the first found."""
        root, most, chosen, earliest = self.roots[0], self.most_nodes(kind), NONE, 0
        if kind == CONTRADICTION:
            first, last = trees.clashes[root], trees.clashes[root] + 1
        else:
            first, last = 0, width if self.add_depths(trees, width, branches) <= most else 0
        for node in range(first, last):
            if kind == CONTRADICTION or self.totals[unsigned(node)] <= most:
                nodes = self.count_nodes(graph, trees, width, kind, branches, node, most)
                order = (~node & 1) * width + trees.turns[root * width + node]
                if nodes < most or (nodes == most and (chosen == NONE or order < earliest)):
                    most, chosen, earliest = nodes, node, order
        if chosen != NONE:
            self.best[NODES], self.best[KIND], self.best[GROUP], self.best[BRANCHES] = most, kind, group, branches
            self.best[CONCLUSION] = root ^ 1 if kind == CONTRADICTION else chosen
            for branch in range(branches):
                self.kept[branch, 0], self.kept[branch, 1] = self.roots[branch], goal(kind, branch, chosen)

    def add_depths(self, trees: Trees, width: int, branches: int) -> int:
        """Fill `totals`, and return the least."""
        totals, least = window(self.totals, 0, width), np.int16(ABSENT)
        totals.fill(0)
        for branch in range(branches):
            depths = window(trees.depths, self.roots[branch] * width, width)
            for node in range(width):
                totals[node] += depths[node]
        for node in range(width):
            least = min(least, totals[node])
        return int(least)

    def gather(self, graph: Graph, trees: Trees, candidate: int, attempt: int, mode: int) -> tuple[int, int, int]:
        """Set the roots for one of a candidate's seven kinds of proof. Returns the kind, how many, and the group."""
        choices, self.roots[0] = graph.size_of(graph.cell(candidate)), 2 * candidate + (ON if attempt != 1 else OFF)
        if attempt < 2:
            self.roots[1] = self.roots[0]
            return CONTRADICTION, 2 * (mode != STATIC and trees.clashes[self.roots[0]] != NONE), NONE
        if attempt == 2:
            self.roots[1] = 2 * candidate + OFF
            return BOTH_WAYS, 2 * (mode >= DYNAMIC and choices > 2), NONE
        group = graph.group(candidate, attempt - 3)
        wanted = mode != NISHIO and graph.members[group, 0] == candidate and (choices > 2 or mode != STATIC)
        for slot in range(graph.size_of(group) * wanted):
            self.roots[slot] = 2 * graph.members[group, slot] + ON
        return CELL if attempt - 3 == IN_CELL else HOUSE, graph.size_of(group) * wanted, group


def goal(kind: int, branch: int, node: int) -> int:
    return node ^ branch ^ 1 if kind == CONTRADICTION else node


def find(grid: Grid, finding: Finding, scratch: Any, mode: int) -> bool:
    graph, trees, cases = scratch.graph, scratch.trees, scratch.cases
    width = 2 * graph.build(grid)
    for candidate in range(width // 2):
        graph.list_rivals(candidate)
    trees.grow_all(scratch, grid, width, mode)
    cases.best[NODES], cases.best[KIND] = ABSENT - 1, NONE
    for candidate in range(width // 2):
        for attempt in range(opaque(7)):
            kind, branches, group = cases.gather(graph, trees, candidate, attempt, mode)
            if branches > 1:
                cases.offer(graph, trees, width, kind, branches, group)
    if cases.best[KIND] == NONE:
        return False
    kind, bonus, node = cases.best[KIND], length_bonus(cases.best[NODES]), cases.best[CONCLUSION]
    if node & 1:
        finding.place(graph.cell(node >> 1), graph.digit(node >> 1), kind, bonus)
    else:
        finding.propose(grid, graph.cell(node >> 1), 1 << graph.digit(node >> 1))
        finding.commit(kind, bonus)
    finding.describe((cases.best[GROUP] - 81) // 9 if kind == HOUSE else NONE, NONE, 0, 0)
    for branch in range(cases.best[BRANCHES]):
        trees.write_proof(graph, finding, branch, width, cases.kept[branch, 0], cases.kept[branch, 1])
    return True


def new_cases() -> Cases:
    totals = np.zeros(2 * CANDIDATES, np.int16)
    return Cases(np.zeros(9, np.int64), totals, np.zeros((9, 2), np.int64), np.zeros(5, np.int64))
