"""The orders in which to fill a board, and the search for a puzzle in one of them."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from backtrack import InputError, Problem
from backtrack.run.identity import Identity, digest
from backtrack.support.orders import Order, order_name
from puzzles.scramble.puzzle import Puzzle
from puzzles.scramble.search.cell_orders import FixedOrder, MostConstrained, cell_order
from puzzles.scramble.search.tiles import Tiles
from puzzles.scramble.search.two_edges import two_edges

ORDERS = ("auto", "center-first", "row-major", "column-major", "cross", "most-constrained")
CROSS = [4, 1, 5, 7, 3, 0, 2, 8, 6]


def spiral(rows: int, cols: int) -> Iterator[int]:
    """The cells in a spiral from the middle: right, down, left and up. Take only as many as the board has."""
    row, col, down, across = (rows - 1) // 2, (cols - 1) // 2, 0, 1
    for leg in itertools.count(2):
        for _ in range(leg // 2):
            if 0 <= row < rows and 0 <= col < cols:
                yield row * cols + col
            row, col = row + down, col + across
        down, across = across, -down


def cells_in(order: Order, puzzle: Puzzle) -> list[int]:
    rows, cols, cells = puzzle.rows, puzzle.cols, range(len(puzzle.pieces))
    if isinstance(order, tuple):  # The cells that it leaves out follow, row by row.
        if max(order) not in cells:
            raise InputError(f"--order has cell {max(order)}, and the last is {cells[-1]}")
        return list(dict.fromkeys([*order, *cells]))
    if order == "cross" and (rows, cols) != (3, 3):
        raise InputError(f"--order cross is for 3x3 boards, and this is {rows}x{cols}")
    if order == "center-first" or (order == "most-constrained" and puzzle.frame is None):
        return list(itertools.islice(spiral(rows, cols), len(cells)))
    if order == "column-major":
        return sorted(cells, key=lambda cell: cell % cols)
    return CROSS if order == "cross" else list(cells)


def expected_nodes(tiles: Tiles, cells: list[int]) -> float:
    """The logarithm of the tree's size, supposing that any two edges are equally likely to fit."""
    inner = tiles.edges[::4][tiles.edges[::4] != tiles.frame]
    shares = np.bincount(inner, minlength=len(tiles.fit)) / max(1, inner.size)
    fit_chance = max(shares @ tiles.fit @ shares, 1e-9)
    legal, symmetry = tiles.legal(), tiles.symmetry
    allowed = (legal & symmetry.standard[:, symmetry.looks]).sum(axis=1).tolist()
    # In a frame, the corners, the sides and the inside each draw on their own pool of pieces.
    borders = np.zeros(tiles.cells, int) if tiles.frame is None else (tiles.neighbours == tiles.cells).sum(axis=1)
    pools, left = np.bincount(borders), np.bincount(borders)
    filled, levels = np.zeros(tiles.cells + 1, bool), [0.0]
    for cell in cells:
        choices = max(1, allowed[cell]) * left[borders[cell]] / pools[borders[cell]]
        levels.append(levels[-1] + math.log(choices * fit_chance ** filled[tiles.neighbours[cell]].sum()))
        filled[cell] = True
        left[borders[cell]] -= 1
    return float(np.logaddexp.reduce(levels[1:]))


def resolve(order: Order, tiles: Tiles) -> Order:
    """The order itself. `auto` is centre first on 3x3, and elsewhere the fixed order with the least expected tree."""
    if order != "auto":
        return order
    if (tiles.puzzle.rows, tiles.puzzle.cols) == (3, 3):
        return "center-first"
    fixed = ("row-major", "column-major", "center-first")
    return min(fixed, key=lambda name: round(expected_nodes(tiles, cells_in(name, tiles.puzzle)), 6))


def problem(tiles: Tiles, order: Order, break_symmetry: bool = True) -> Problem:
    """The fastest problem that has this order's tree."""
    fixed = order != "most-constrained" and two_edges(tiles, cells_in(order, tiles.puzzle), break_symmetry)
    return fixed or general_problem(tiles, order, break_symmetry)


def general_problem(tiles: Tiles, order: Order, break_symmetry: bool = True) -> FixedOrder:
    """The problem that works for any order. It keeps the whole board up to date, which a trace or a replay needs."""
    kind = MostConstrained if order == "most-constrained" else FixedOrder
    return cell_order(kind, tiles, cells_in(order, tiles.puzzle), break_symmetry)


def identity(tiles: Tiles, order: Order, break_symmetry: bool) -> Identity:
    """All that decides the tree. Checkpoints store it, so for a given search it must never change."""
    puzzle = tiles.puzzle
    facts = [puzzle.rows, puzzle.cols, tiles.edges[::4].tolist(), np.argwhere(tiles.fit).tolist(), tiles.frame]
    pieces = digest(facts if puzzle.turns else [*facts, "no turns"])
    rule = tiles.symmetry_rule if break_symmetry else "none"
    return Identity({"problem": "scramble", "puzzle": pieces, "order": order_name(order), "symmetry rule": rule})
