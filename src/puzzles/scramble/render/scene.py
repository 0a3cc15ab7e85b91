"""A Scramble Squares search as a person sees it, in a trace or a replay."""

from typing import Any

import numpy as np

from backtrack import FULL
from backtrack.analysis.events import Scene
from backtrack.wording import printable
from puzzles.scramble.puzzle import FACING, SIDES, Puzzle, Spot
from puzzles.scramble.search.cell_orders import cell_of, list_tiles, tile_of
from puzzles.scramble.search.tiles import PER_WORD


class EveryTile:
    """A mixin that makes an order offer every free tile and refuse some in `check`, so that a replay can show them."""

    __slots__ = ()

    def moves(self: Any, depth: int, out: np.ndarray) -> int:
        if depth == len(self.cells):
            return FULL
        cell, listed = self.next_cell(depth), 0
        for word in range(len(self.offered)):
            listed = list_tiles(cell, word, self.offered[word] & self.allowed[cell, word], out, listed)
        return listed

    def check(self: Any, depth: int, move: int) -> bool:
        return self.fits(cell_of(move), tile_of(move) // PER_WORD) >> tile_of(move) % PER_WORD & 1 != 0


class BoardScene(Scene):
    offering_all = EveryTile
    scripts = ("puzzles.scramble.render/replay.js",)

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle

    def words(self, problem: Any, depth: int, move: int) -> str:
        (piece, turns), (row, col) = divmod(tile_of(move), 4), divmod(cell_of(move), self.puzzle.cols)
        return f"piece {piece + 1}, top facing {FACING[turns]}, in r{row + 1}c{col + 1}"

    def clash(self, problem: Any, move: int) -> tuple[str, int | None]:
        tile, board = tile_of(move), problem.board
        for side, other in enumerate(problem.neighbours[cell_of(move)].tolist()):
            if not problem.fitting.item(board.item(other), side, tile // PER_WORD) >> tile % PER_WORD & 1:
                mine, theirs = self.label(tile, side), self.label(board.item(other), side ^ 2)
                return f"its {SIDES[side]} edge, {mine}, does not fit {theirs}", other
        return "", None

    def label(self, tile: int, side: int) -> str:
        return printable(self.puzzle.edges(Spot(*divmod(tile, 4)))[side])

    def board(self, problem: Any) -> np.ndarray:
        return problem.board[:-1].copy()

    def solved_board(self, solution: tuple[int, ...]) -> list[int]:
        return list(solution)

    def drawing(self) -> dict[str, Any]:
        from puzzles.scramble.render.svg import tile_parts  # Most searches draw nothing.

        return tile_parts(self.puzzle)
