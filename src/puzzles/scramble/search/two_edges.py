"""The fast way to search a board whose cells each touch the one before and at most one other, as in a row scan.

Most of such a search's time goes to mispredicted branches and to loads that wait for each other, so this code has few
of either. The edges of a cell's two neighbours select a row of a table, which holds the tiles that fit them as the bits
of one word. A single `and` with the word of free pieces then gives the moves. Each depth has its own word of free
pieces, so there is nothing to undo.

A piece needs one bit for each of its turns that can be in the same row. On a framed board that is nearly always one.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from backtrack import FULL, Constant, Scratch, count_bits, lowest_bit
from backtrack.engine.dfs.skipping import CANNOT_SKIP, WORKSPACE, skippable
from backtrack.jit import unsigned, window
from puzzles.scramble.search.cell_orders import TILE_BITS, cell_of, is_canonical, tile_of
from puzzles.scramble.search.tiles import Symmetry, Tiles

# `TwoEdges.plans` has a row for each depth. A cell's neighbours are the "last", filled just before, and the "other".
# The columns are: the cell, shifted as in a move; the first row of its table; the other neighbour's index in `placed`;
# and where each neighbour's part of `keys` begins.
MOVE, TABLE, OTHER, OTHER_KEYS, LAST_KEYS = range(5)
BITS, ROW_LENGTH = 63, 65  # A row of `tiles` has an entry for `lowest_bit(0)`, which is 64.
USUAL_MOVES = 3
WORTHWHILE = range(17, BITS + 1)  # In pieces. A smaller board is searched faster than these tables are made.
MOST_LABELS = 64

# The words of a node in `count_levels`: its row of the tables, the bits of the free pieces, and its last RECENT_TILES
# tiles, a byte each, with the latest lowest.
ROW, FREE, RECENT, WORDS = range(4)
RECENT_TILES = 8
WIDEST = WORKSPACE // (2 * WORDS + 2)  # nodes in a level, so that two levels and the queue fit


@skippable
class TwoEdges(NamedTuple):
    plans: Constant[np.ndarray]
    keys: Constant[np.ndarray]  # For a neighbour's tile, what its edge adds to the number of the row.
    fitting: Constant[np.ndarray]  # For each row, the bits of the tiles that fit.
    tiles: Constant[np.ndarray]  # For each row and bit, the tile.
    others: Constant[np.ndarray]  # For each tile, the bits of all other pieces.
    symmetry: Constant[Symmetry]
    placed: Scratch[np.ndarray]  # For each depth, the tile that was placed just before it.
    free: Scratch[np.ndarray]  # For each depth, the bits of the pieces that are not on the board.
    board: Scratch[np.ndarray]  # It is written only when every cell has a tile.

    def max_depth(self) -> int:
        return len(self.plans)

    def max_moves(self) -> int:
        return max(USUAL_MOVES, int(np.bitwise_count(self.fitting).max()))

    def row_for(self, depth: int, other: int, last: int) -> int:
        """The row of the tables for this depth's cell, given the tiles of its neighbours."""
        plan, count = self.plans[unsigned(depth)], len(self.others)
        other_keys, last_keys = window(self.keys, plan[OTHER_KEYS], count), window(self.keys, plan[LAST_KEYS], count)
        return unsigned(plan[TABLE] + other_keys[unsigned(other)] + last_keys[unsigned(last)])

    def row_at(self, depth: int) -> int:
        return self.row_for(depth, self.placed[unsigned(self.plans[depth, OTHER])], self.placed[depth])

    def tile_at(self, row: int, bits: int) -> int:
        """The tile of the lowest bit."""
        return self.tiles[unsigned(row * ROW_LENGTH + lowest_bit(bits))]

    def distance(self, depth: int) -> int:
        """How many tiles were placed after the other neighbour, if there is one."""
        return depth - self.plans[depth, OTHER] if self.plans[depth, OTHER] else 0

    def moves(self, depth: int, out: np.ndarray) -> int:
        if depth == len(self.plans):
            return FULL
        row, cell = self.row_at(depth), self.plans[depth, MOVE]
        bits = self.fitting[row] & self.free[depth]
        listed = count_bits(bits)
        # Three moves are written even if fewer fit, because a loop of varying length would be mispredicted.
        for at in range(USUAL_MOVES):
            out[at], bits = cell | self.tile_at(row, bits), bits & bits - 1
        at = USUAL_MOVES
        while bits:
            out[unsigned(at)] = cell | self.tile_at(row, bits)
            bits, at = bits & bits - 1, at + 1
        return listed

    def count_below(self, depth: int, moves: int, most: int, nodes: np.ndarray, space: np.ndarray) -> int:
        return count_levels(self, depth, moves, most, nodes, space)

    def check(self, depth: int, move: int) -> bool:
        """Only tiles that fit are listed."""
        return True

    def place(self, depth: int, move: int) -> None:
        self.placed[depth + 1] = tile_of(move)
        self.free[depth + 1] = self.free[depth] & self.others[tile_of(move)]

    def undo(self, depth: int, move: int) -> None:
        """What `place` wrote is not read again until another has replaced it."""

    def accept(self, depth: int) -> bool:
        for level in range(depth):
            self.board[cell_of(self.plans[level, MOVE])] = self.placed[level + 1]
        return is_canonical(self.symmetry, self.board)

    def solution(self, path: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(self.board.tolist())


def two_edges(tiles: Tiles, cells: Sequence[int], break_symmetry: bool) -> TwoEdges | None:
    """The problem for these cells in this order, or None if the order or the board does not suit this method."""
    count = len(tiles.edges)
    if count // 4 not in WORTHWHILE or len(tiles.fit) > MOST_LABELS or (tiles.symmetry.earlier_twin >= 0).any():
        return None
    allowed, plans = tiles.allowed(break_symmetry), []
    keys: list[np.ndarray] = []
    tables: list[np.ndarray] = []
    known: dict[object, tuple[int, int]] = {}
    for depth, cell in enumerate(cells):
        earlier = {
            cells.index(other): side for side, other in enumerate(tiles.neighbours[cell]) if other in cells[:depth]
        }
        last_side = earlier.pop(depth - 1, None)
        other, other_side = earlier.popitem() if earlier else (-1, None)
        if earlier:
            return None
        if (kind := (other_side, last_side, allowed[cell].tobytes())) not in known:
            (other_keys, other_fits), (last_keys, last_fits) = (
                edge_table(tiles, other_side),
                edge_table(tiles, last_side),
            )
            known[kind] = sum(map(len, tables)), len(keys) * count
            tables.append((other_fits[:, None] & last_fits & allowed[cell]).reshape(-1, count))
            keys += other_keys * len(last_fits), last_keys
        plans.append((cell << TILE_BITS, known[kind][0], other + 1, known[kind][1], known[kind][1] + count))
    rows = np.concatenate(tables).reshape(-1, count // 4, 4)
    turns = rows.sum(axis=2).max(axis=0)
    if turns.sum() > BITS:
        return None
    first_bits, (row, tile) = np.cumsum(turns) - turns, np.nonzero(rows.reshape(-1, count))
    bit = (first_bits[:, None] + rows.cumsum(axis=2) - 1).reshape(-1, count)[row, tile]
    fitting, tile_at = np.zeros(len(rows), np.int64), np.zeros((len(rows), ROW_LENGTH), np.uint8)
    np.add.at(fitting, row, 1 << bit)
    tile_at[row, bit] = tile
    return TwoEdges(
        plans=np.array(plans, np.int32),
        keys=np.concatenate(keys).astype(np.int32),
        fitting=fitting,
        tiles=tile_at.ravel(),
        others=np.repeat(~((1 << turns) - 1 << first_bits), 4),
        symmetry=tiles.symmetry,
        placed=np.zeros(len(cells) + 1, np.int64),
        free=np.full(len(cells) + 1, -1, np.int64),
        board=np.zeros(len(cells), np.uint16),
    )


def edge_table(tiles: Tiles, side: int | None) -> tuple[np.ndarray, np.ndarray]:
    """For a neighbour on this side of a cell: the edge that each tile would show it, and the tiles that fit each."""
    if side is None:
        return np.zeros(len(tiles.edges), int), np.ones((1, len(tiles.edges)), bool)
    shown, keys = np.unique(tiles.edges[:, side ^ 2], return_inverse=True)
    return keys, tiles.fit[shown][:, tiles.edges[:, side]]


def count_levels(problem: TwoEdges, first: int, moves: int, most: int, nodes: np.ndarray, space: np.ndarray) -> int:
    """The hook `count_below`. It counts a small subtree a whole level at a time.

    Depth first, each node waits for the one before it, and the processor cannot guess when to back up. The nodes of one
    level do not depend on each other, so it works on several at once, and these loops have no branch to guess.
    """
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


def list_parents(problem: TwoEdges, level: np.ndarray, size: int, queue: np.ndarray) -> int:
    """Queue each node that has moves, as where it is and those moves. An entry that is not wanted is written over."""
    waiting = 0
    for at in range(0, WORDS * size, WORDS):
        waiting = enqueue(queue, waiting, at, moves_of(problem, level, at))
    return waiting


def moves_of(problem: TwoEdges, level: np.ndarray, at: int) -> int:
    node = window(level, at, WORDS)
    return problem.fitting[unsigned(node[ROW])] & node[FREE]


def enqueue(queue: np.ndarray, waiting: int, at: int, moves: int) -> int:
    queue[unsigned(2 * waiting)], queue[unsigned(2 * waiting + 1)] = at, moves
    return waiting + (moves != 0)


def expand(problem: TwoEdges, depth: int, level: np.ndarray, queue: np.ndarray, waiting: int, below: np.ndarray) -> int:
    """Write the nodes at this depth, and say how many there are, or WIDEST - 1 if they do not fit.

    A parent with another move joins the queue again.
    """
    shift, size = 8 * problem.distance(depth), 0
    while size < waiting < WIDEST - 1:
        at, moves = queue[unsigned(2 * size)], queue[unsigned(2 * size + 1)]
        waiting = enqueue(queue, waiting, at, moves & moves - 1)
        parent = window(level, at, WORDS)
        tile = problem.tile_at(parent[ROW], moves)
        recent = parent[RECENT] << 8 | tile
        row = problem.row_for(depth, recent >> shift & 0xFF, tile)
        write_node(below, size, row, parent[FREE] & problem.others[tile], recent)
        size += 1
    return waiting


def write_node(level: np.ndarray, index: int, row: int, free: int, recent: int) -> None:
    node = window(level, WORDS * index, WORDS)
    node[ROW], node[FREE], node[RECENT] = row, free, recent
