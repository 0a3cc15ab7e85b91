"""Choosing a search order for a puzzle, and starting the search."""

import functools
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from backtrack import InputError, Problem, Search
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.engine.lockstep.engine import LockstepTask
from backtrack.engine.protocol import Task
from backtrack.limits import UNLIMITED, Limits
from backtrack.run.identity import Identity, digest
from backtrack.run.walk import Walk
from backtrack.support.orders import Order, order_name, parse_order
from backtrack.wording import quoted
from puzzles.sudoku.geometry import CLASSIC, Geometry
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.cell_orders import FewestCandidates, FixedOrder, ascending, cell_by_cell
from puzzles.sudoku.search.classic import HAND_OVER_NODES, digits_of_state, one_problem
from puzzles.sudoku.search.propagation import propagating

ORDERS = (
    "auto",
    "row-major",
    "column-major",
    "box-major",
    "random",
    "fewest-candidates",
    "propagate",
    "learn",
    "lockstep",
)
LARGEST_WITHOUT_LEARNING = 9  # up to this size, a nogood costs more time than it saves
NOT_DEPTH_FIRST = "learn", "lockstep"
VALUES = ("ascending", "descending", "random")


@dataclass(frozen=True)
class Plan:
    """How to search. Every puzzle draws its randomness afresh from the seed, so none depends on its neighbours."""

    order: Order = "auto"
    values: str = "ascending"
    seed: int = 0

    @staticmethod
    def of(order: str | Iterable[int], values: str, seed: int) -> "Plan":
        """From a user's arguments. The seed is kept only where it matters, since a checkpoint holds it."""
        if values not in VALUES:
            raise InputError(f"the order of digits is one of {', '.join(VALUES)}, not {quoted(values)}")
        parsed = parse_order(order, ORDERS)
        return Plan(parsed, values, seed if "random" in (parsed, values) else 0)

    def order_name(self, puzzle: Puzzle) -> str:
        if self.order == "auto":
            return (
                "lockstep" if puzzle.is_classic else "learn" if puzzle.size > LARGEST_WITHOUT_LEARNING else "propagate"
            )
        return order_name(self.order)

    def check(self, puzzle: Puzzle) -> None:
        """Raise `InputError` if the order does not apply to the puzzle."""
        if self.order == "lockstep" and not puzzle.is_classic:
            raise puzzle.error("--order lockstep is for classic 9x9 puzzles; use auto or propagate")
        if isinstance(self.order, tuple) and max(self.order) > (last := len(puzzle.givens) - 1):
            raise puzzle.error(f"--order has cell {max(self.order)}, and the last is {last}")

    def on_the_driver(self) -> "Plan":
        """For what needs the moves of a depth-first search, which two of the orders do not have."""
        if self.order in NOT_DEPTH_FIRST:
            raise InputError(f"--order {self.order} has no --trace or --html; use propagate")
        return replace(self, order="propagate") if self.order == "auto" else self

    def task(self, puzzle: Puzzle, limits: Limits) -> Task:
        """For a puzzle whose givens do not clash. Its solutions are tuples of digits."""
        self.check(puzzle)
        if self.order_name(puzzle) == "learn":
            return inferring(puzzle, self.value_order(puzzle.geometry), learns=True)
        if self.order_name(puzzle) != "lockstep":
            return ProblemTask(self.problem(puzzle))
        values, give_up_after = self.value_order(CLASSIC)[0], HAND_OVER_NODES if self.order == "auto" else UNLIMITED
        new_problem = functools.partial(one_problem, puzzle.candidates(), values, limits.most_solutions)
        return LockstepTask(new_problem, functools.partial(digits_of_state, values), give_up_after)

    def search(self, puzzle: Puzzle, limits: Limits) -> Search:
        """On the calling thread. Under `auto` it may be given up; `api.search` then goes on with `propagate`."""
        return Walk(self.task(puzzle, limits), limits)

    def identity(self, puzzle: Puzzle) -> Identity:
        """All that decides the tree, for a checkpoint."""
        geometry = puzzle.geometry
        rules = digest([geometry.regions, geometry.diagonal, puzzle.candidates().tolist(), *puzzle.variant])
        how = {"order": self.order_name(puzzle), "values": self.values, "seed": self.seed}
        if how["order"] == "learn":  # its moves name the slots of helper variables too
            how["network"] = inferring(puzzle, ascending(puzzle.geometry), learns=True).digest()
        return Identity({"problem": "sudoku", "puzzle": rules, **how})

    def problem(self, puzzle: Puzzle) -> Problem:
        """The puzzle for the depth-first driver."""
        values = self.value_order(puzzle.geometry)
        if self.order in ("auto", "propagate"):
            return inferring(puzzle, values).problem
        if puzzle.variant:
            from puzzles.sudoku.search.on_model import variant_problem

            return variant_problem(puzzle, values, self.cell_order(puzzle), self.order == "fewest-candidates")
        kind = FewestCandidates if self.order == "fewest-candidates" else FixedOrder
        return cell_by_cell(kind, puzzle, self.cell_order(puzzle), values)

    def cell_order(self, puzzle: Puzzle) -> Sequence[int]:
        geometry, cells = puzzle.geometry, puzzle.geometry.cells
        match self.order:
            case "column-major":
                return sorted(cells, key=lambda cell: geometry.places[cell][1])
            case "box-major":
                return sorted(cells, key=geometry.regions.__getitem__)
            case "random":
                return shuffled(cells, random.Random(f"cells {self.seed}"))
            case tuple(listed):  # the cells that it leaves out follow, row by row
                self.check(puzzle)
                return list(dict.fromkeys([*listed, *cells]))
        return cells

    def value_order(self, geometry: Geometry) -> np.ndarray:
        """For each cell, the digits in the order to try them."""
        if self.values != "random":
            return ascending(geometry) if self.values == "ascending" else np.fliplr(ascending(geometry)).copy()
        rng = random.Random(f"values {self.seed}")
        return np.array([shuffled(range(1, geometry.size + 1), rng) for _ in geometry.cells], np.uint8)


def inferring(puzzle: Puzzle, values: np.ndarray, learns: bool = False) -> Any:
    """The task of the order `learn` or `propagate`. For the latter a plain grid has its own, which looks ahead."""
    if not (learns or puzzle.variant):
        return ProblemTask(propagating(puzzle, values))
    from puzzles.sudoku.search.on_model import learning_task, variant_problem

    return learning_task(puzzle, values) if learns else ProblemTask(variant_problem(puzzle, values))


def shuffled(items: Sequence[int], rng: random.Random) -> list[int]:
    """Uses only `random()`, whose sequence for a seed is the same in every Python."""
    return sorted(items, key=lambda _: rng.random())
