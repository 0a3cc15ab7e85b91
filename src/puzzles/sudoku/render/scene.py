"""A Sudoku search as a person sees it, in a trace or a replay."""

from typing import Any

import numpy as np

from backtrack import FULL, Result
from backtrack.analysis.events import Scene
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.cell_orders import NOT, bit_of, cell_of, digit_of, list_digits

NO_CANDIDATES = -1
FEW_NODES = 10


class EveryDigit:
    """Makes a cell order offer all digits, and leave the refusing to `check`."""

    __slots__ = ()

    def moves(self: Any, depth: int, out: np.ndarray) -> int:
        return FULL if depth == len(self.blanks) else list_digits(self.next_cell(depth), -1, self.values, out)

    def check(self: Any, depth: int, move: int) -> bool:
        return self.candidates(cell_of(move)) & bit_of(digit_of(move)) != 0


class Grid(Scene):
    offering_all: type | None = EveryDigit
    scripts = ("puzzles.sudoku.render/grid.js", "puzzles.sudoku.render/replay.js")

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle

    def words(self, problem: Any, depth: int, move: int) -> str:
        digit, cell = self.puzzle.symbols[digit_of(move) - 1], self.puzzle.geometry.cell_name(cell_of(move & ~NOT))
        return f"no {digit} in {cell}" if move & NOT else f"{digit} in {cell}"

    def clash(self, problem: Any, move: int) -> tuple[str, int | None]:
        geometry, cell = self.puzzle.geometry, cell_of(move)
        holders = np.flatnonzero(problem.digits == digit_of(move)).tolist()
        for name, house in geometry.houses_at[cell]:
            for other in holders:
                if other in house:
                    return f"{name} has one in {geometry.cell_name(other)}", other
        return "the pencil marks rule it out", None

    def board(self, problem: Any) -> np.ndarray:
        return problem.digits.copy()

    def solved_board(self, solution: tuple[int, ...]) -> list[int]:
        return list(solution)

    def drawing(self) -> dict[str, Any]:
        from puzzles.sudoku.render.svg import grid_drawing  # Most searches draw nothing.

        return grid_drawing(self.puzzle)


class PropagatedGrid(Grid):
    offering_all = None

    def board(self, problem: Any) -> np.ndarray:
        counts, digits = np.bitwise_count(problem.candidates), np.frexp(problem.candidates)[1]
        return np.where(counts == 0, NO_CANDIDATES, digits * (counts == 1))

    def advice(self, result: Result) -> list[str]:
        if result.nodes >= FEW_NODES or self.puzzle.variant:
            return []
        left = "little" if result.nodes else "nothing"
        return [f"Propagation leaves {left} to watch here. Try the order row-major."]


def scene_for(puzzle: Puzzle, order: str) -> Grid:
    return PropagatedGrid(puzzle) if order == "propagate" or puzzle.variant else Grid(puzzle)
