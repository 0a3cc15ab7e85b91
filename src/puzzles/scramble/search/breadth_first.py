"""Counting a small subtree of a row or column scan a whole level at a time.

Depth first, each node waits for the one before it, and the processor cannot guess when to back up. The nodes of one
level do not depend on each other, so it works on several at once, and these loops have no branch to guess.
"""

from typing import TYPE_CHECKING

import numpy as np

from backtrack import count_bits
from backtrack.engine.dfs.skipping import CANNOT_SKIP, WORKSPACE
from backtrack.jit import unsigned, window

if TYPE_CHECKING:
    from puzzles.scramble.search.two_edges import TwoEdges

# The words of a node: its row of the tables, the bits of the free pieces, and its last RECENT_TILES tiles, a byte
# each, with the latest lowest.
ROW, FREE, RECENT, WORDS = range(4)
RECENT_TILES = 8
WIDEST = WORKSPACE // (2 * WORDS + 2)  # nodes in a level, so that two levels and the queue fit


def count_levels(problem: "TwoEdges", first: int, moves: int, most: int, nodes: np.ndarray, space: np.ndarray) -> int:
    """The hook `count_below`."""
    level, below = window(space, 0, WORDS * WIDEST), window(space, WORDS * WIDEST, WORDS * WIDEST)
    queue = window(space, 2 * WORDS * WIDEST, 2 * WIDEST)
    recent, size, dead_ends = 0, 1, 0
    for depth in range(max(0, first - RECENT_TILES), first):
        recent = recent << 8 | problem.placed[depth + 1]
    write_node(level, 0, problem.row_at(first), problem.free[first], recent)
    if count_bits(moves_of(problem, level, 0)) != moves:
        return CANNOT_SKIP
    for depth in range(first, len(problem.plans)):
        waiting = list_parents(problem, level, size, queue)
        if waiting and (depth + 1 == len(problem.plans) or problem.distance(depth + 1) >= RECENT_TILES):
            return CANNOT_SKIP
        dead_ends += size - waiting
        nodes[depth] = size = expand(problem, depth + 1, level, queue, waiting, below) if waiting else 0
        most, level, below = most - size, below, level
        if most < 0 or size >= WIDEST - 1:
            return CANNOT_SKIP
    return dead_ends


def list_parents(problem: "TwoEdges", level: np.ndarray, size: int, queue: np.ndarray) -> int:
    """Queue each node that has moves, as where it is and those moves. An entry that is not wanted is written over."""
    waiting = 0
    for at in range(0, WORDS * size, WORDS):
        waiting = enqueue(queue, waiting, at, moves_of(problem, level, at))
    return waiting


def moves_of(problem: "TwoEdges", level: np.ndarray, at: int) -> int:
    node = window(level, at, WORDS)
    return problem.fitting[unsigned(node[ROW])] & node[FREE]


def enqueue(queue: np.ndarray, waiting: int, at: int, moves: int) -> int:
    queue[unsigned(2 * waiting)], queue[unsigned(2 * waiting + 1)] = at, moves
    return waiting + (moves != 0)


def expand(
    problem: "TwoEdges", depth: int, level: np.ndarray, queue: np.ndarray, waiting: int, below: np.ndarray
) -> int:
    """Write the nodes at this depth, and say how many there are. A parent with another move joins the queue again."""
    shift, size = 8 * problem.distance(depth), 0
    while size < waiting:
        at, moves = queue[unsigned(2 * size)], queue[unsigned(2 * size + 1)]
        waiting = min(enqueue(queue, waiting, at, moves & moves - 1), WIDEST - 1)
        parent = window(level, at, WORDS)
        tile = problem.tile_at(parent[ROW], moves)
        recent = parent[RECENT] << 8 | tile
        row = problem.row_for(depth, recent >> shift & 0xFF, tile)
        write_node(below, size, row, parent[FREE] & problem.others[tile], recent)
        size += 1
    return size


def write_node(level: np.ndarray, index: int, row: int, free: int, recent: int) -> None:
    node = window(level, WORDS * index, WORDS)
    node[ROW], node[FREE], node[RECENT] = row, free, recent
