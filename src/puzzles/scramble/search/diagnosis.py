"""Looking into a puzzle with no solution: the fullest partial board, and the changes that would make it solvable."""

import dataclasses
import itertools
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from backtrack import Result
from backtrack.limits import Limits
from backtrack.run.walk import walk_to_end
from backtrack.support.orders import Order
from puzzles.scramble.puzzle import SIDE_ORDERS, SIDES, Board, Piece, Puzzle, clockwise, repeated_pieces
from puzzles.scramble.results import Answer, Correction, Slip, rows_of
from puzzles.scramble.search import orders
from puzzles.scramble.search.tiles import Tiles

BOARD_NODES = 2_000_000  # The budget for each number of empty cells that is tried.
SLIP_NODES = 20_000_000  # The budget for all slips together.
CORRECTION_NODES = 50_000_000  # The budget for all corrections together.
TABLE_NODES = 2000  # Making the tables takes about as long as so many nodes for each piece.

Change = TypeVar("Change")


def with_diagnosis(answer: Answer, order: Order, limits: Limits) -> Answer:
    """The answer with what can be found out within the node budgets above, and the time that `limits` gives."""
    puzzle, searches = answer.puzzle, Searches(order, limits)
    partial, is_fullest = searches.fullest_board(puzzle)
    found_slips = tuple(searches.solvable(slip_trials(puzzle), SLIP_NODES))
    corrections = tuple(searches.solvable(_edge_trials(puzzle), CORRECTION_NODES))
    return dataclasses.replace(
        answer,
        partial=rows_of(partial, puzzle.cols) if partial else None,
        partial_is_fullest=is_fullest,
        slips=found_slips,
        corrections=corrections,
        corrections_complete=searches.tried_all,
    )


class Searches:
    """Many searches for a first solution, which share a deadline."""

    def __init__(self, order: Order, limits: Limits) -> None:
        self.tried_all = True
        self._order, self._limits, self._deadline = order, limits, time.monotonic() + limits.most_seconds

    def fullest_board(self, puzzle: Puzzle) -> tuple[Board | None, bool]:
        """The board with the fewest empty cells that was found, and whether fewer were shown to be impossible."""
        holes, is_fullest = 1, True
        while not self._is_out_of_time():
            tiles = Tiles(puzzle, holes)
            result = self._search(tiles, BOARD_NODES)
            if result.solution:
                return tiles.board(result.solution), is_fullest
            is_fullest &= result.complete
            holes = min(len(puzzle.pieces), holes + (1 if result.complete else 1 + holes // 2))
        return None, False

    def solvable(self, trials: Iterable[tuple[Change, Tiles]], budget: int) -> Iterator[Change]:
        """The changes whose tiles have a solution, as far as the budget of nodes goes."""
        for change, tiles in trials:
            if budget <= 0 or self._is_out_of_time():
                self.tried_all = False
                return
            result = self._search(tiles, budget)
            budget -= result.nodes + TABLE_NODES * tiles.cells
            self.tried_all &= not result.stopped
            if result.solution:
                yield change

    def _search(self, tiles: Tiles, nodes: int) -> Result:
        limits = Limits(1, nodes, max(0.0, self._deadline - time.monotonic()), self._limits.interrupt)
        return walk_to_end(orders.problem(tiles, self._order), limits)

    def _is_out_of_time(self) -> bool:
        return self._limits.interrupted or time.monotonic() >= self._deadline


def _edge_trials(puzzle: Puzzle) -> Iterator[tuple[Correction, Tiles]]:
    for piece, side, label, swapped in _edge_changes(puzzle):
        pieces = [list(each) for each in puzzle.pieces]
        old, pieces[piece][side] = pieces[piece][side], label
        changed = dataclasses.replace(puzzle, pieces=tuple(map(tuple, pieces)))
        yield Correction(piece + 1, SIDES[side], old, label, swapped), Tiles(changed)


def _edge_changes(puzzle: Puzzle) -> Iterator[tuple[int, int, str, bool]]:
    """Every change of one edge, as its piece, its side, the new label, and whether that is the old one's other half.

    The likeliest come first: swapped halves, then other labels for edges that nothing fits, then the rest.
    """
    matching, edges = puzzle.matching, list(itertools.product(range(len(puzzle.pieces)), range(4)))
    odd = puzzle.unmatched_edges()
    labels = [puzzle.pieces[piece][side] for piece, side in edges if (piece, side) not in odd]
    labels += [half for piece in puzzle.pieces for half in map(matching.other_half, piece) if half]
    pictures = {matching.picture(label): label for label in reversed(labels)}
    for piece, side in edges:
        if swapped := matching.other_half(puzzle.pieces[piece][side]):
            yield piece, side, swapped, True
    for piece, side in dict.fromkeys(odd + edges):
        label = puzzle.pieces[piece][side]
        tried = matching.picture(label), matching.picture(matching.other_half(label) or label)
        yield from ((piece, side, pictures[new], False) for new in sorted(pictures) if new not in tried)


def slip_trials(puzzle: Puzzle) -> Iterator[tuple[Slip, Tiles]]:
    """Each common mistake in typing whole pieces, with the tiles as they would be without it.

    Typing every piece anticlockwise is not among them. That gives the mirror image of the puzzle, which has just as
    many solutions. For the same reason, one piece typed anticlockwise cannot be told from all of the others typed so.
    """
    pictures = [tuple(map(puzzle.matching.picture, piece)) for piece in puzzle.pieces]
    for first, second in repeated_pieces(pictures, puzzle.turns):
        text = f"pieces {first + 1} and {second + 1} are the same: one piece was typed twice, and another left out"
        yield Slip("twice", (first + 1, second + 1), text), Tiles(puzzle, unknown=second)
    as_typed = [tuple(piece[SIDES.index(side)] for side in puzzle.sides) for piece in puzzle.pieces]
    for order in _other_orders(puzzle):
        text = f"the edges of every piece are listed in another order: try --sides {','.join(order)}"
        yield Slip("sides", (), text), _with_pieces(puzzle, [clockwise(piece, order) for piece in as_typed])
    for number, (top, right, bottom, left) in enumerate(puzzle.pieces):
        if pictures[number][1] != pictures[number][3]:
            pieces = [*puzzle.pieces[:number], (top, left, bottom, right), *puzzle.pieces[number + 1 :]]
            text = f"piece {number + 1} was typed anticlockwise (or all of the others were): swap its left and right"
            yield Slip("anticlockwise", (number + 1,), text), _with_pieces(puzzle, pieces)


def _other_orders(puzzle: Puzzle) -> list[tuple[str, ...]]:
    """If an oblong board's pieces cannot be turned, it also matters which edges are the horizontal ones."""
    orders = list(SIDE_ORDERS)
    if not puzzle.turns and puzzle.rows != puzzle.cols:
        across = {"top": "left", "left": "top", "right": "bottom", "bottom": "right"}
        orders += [tuple(across[side] for side in order) for order in SIDE_ORDERS]
    return [order for order in orders if order != puzzle.sides]


def _with_pieces(puzzle: Puzzle, pieces: list[Piece]) -> Tiles:
    return Tiles(dataclasses.replace(puzzle, pieces=tuple(pieces)))
