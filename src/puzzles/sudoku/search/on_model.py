"""A puzzle on the core's constraint solver. Cell `c` is slot `c`, and digit `d` is bit `d - 1`."""

import functools
from collections.abc import Sequence

import numpy as np

from backtrack import Problem
from backtrack.model import network
from backtrack.model.builder import Builder, Flat
from backtrack.model.engine import LearningTask
from backtrack.model.problem import FEWEST_VALUES, FIRST_OPEN, MOST_CONFLICTS, Propagating, propagating
from puzzles.sudoku.geometry import Clue, Geometry
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.cell_orders import NOT, cell_of, digit_of, move_for
from puzzles.sudoku.variants import implied
from puzzles.sudoku.variants.clues import constraints_by_clue
from puzzles.sudoku.variants.constraints import Constraint, Different
from puzzles.sudoku.variants.narrowing import add_constraint


@functools.lru_cache(maxsize=4)
def _variant_rules(geometry: Geometry, variant: tuple[Clue, ...]) -> Flat:
    """With no givens, since a setter's tools search one set of clues many times."""
    size, blank = geometry.size, Puzzle(geometry, (0,) * len(geometry.cells), variant=variant)
    constraints: list[Constraint] = [Different(house) for house in geometry.houses.values()]
    constraints += (each for mine in constraints_by_clue(blank).values() for each in mine)
    builder = Builder(blank.candidates().tolist())
    for constraint in *constraints, *implied.implied_sums(constraints, geometry):
        add_constraint(builder, constraint, size)
    return builder.finish()


def flattened(puzzle: Puzzle) -> Flat:
    candidates = puzzle.candidates()
    if puzzle.variant:
        rules = _variant_rules(puzzle.geometry, puzzle.variant)
        cells, others = np.split(rules.domains, [len(candidates)])
        return rules._replace(domains=np.concatenate([cells & candidates, others]))
    builder = Builder(candidates.tolist())
    for house in puzzle.geometry.houses.values():
        add_constraint(builder, Different(house), puzzle.size)
    return builder.finish(thorough=True)


def digits_in(count: int, domains: np.ndarray) -> tuple[int, ...]:
    return tuple(digits.bit_length() for digits in domains[:count].tolist())


def learning_task(puzzle: Puzzle, values: np.ndarray) -> LearningTask:
    """Of each cell's `values`, only the first that it may have matters: the search tries that first."""
    is_allowed = puzzle.candidates()[:, None] >> values - 1 & 1
    first = np.take_along_axis(values, is_allowed.argmax(axis=1)[:, None], axis=1)[:, 0]
    return LearningTask(flattened(puzzle), functools.partial(digits_in, len(values)), first_values=first - 1)


class Variant(Propagating):
    """The search that does not learn, with the moves of the other Sudoku orders."""

    __slots__ = ()

    @property
    def candidates(self) -> np.ndarray:
        return self.store.domains[: len(self.values)]

    def encoded(self, move: int) -> int:
        return move_for(network.slot_of(move), network.value_of(move) + 1) | (NOT if move & network.NEGATED else 0)

    def decoded(self, move: int) -> int:
        return network.move_for(cell_of(move & ~NOT), digit_of(move) - 1) | (network.NEGATED if move & NOT else 0)

    def solution(self, path: tuple[int, ...]) -> tuple[int, ...]:
        return digits_in(len(self.values), self.store.domains)


def variant_problem(puzzle: Puzzle, values: np.ndarray, cells: Sequence[int] = (), fewest: bool = False) -> Problem:
    """Given `cells`, it branches on the first that is open; or with `fewest`, the first with the fewest candidates."""
    order = MOST_CONFLICTS if not cells else FEWEST_VALUES if fewest else FIRST_OPEN
    return propagating(Variant, flattened(puzzle), [cells or range(len(values)), ()], order, values - 1)
