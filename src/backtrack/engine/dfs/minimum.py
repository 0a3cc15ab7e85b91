"""A problem with costs, pruned by its bound."""

import functools
import math
from typing import Any, NamedTuple

import numpy as np

from backtrack.engine.dfs.hooks import Wrapper, check_hook, unwrapped, with_defaults
from backtrack.engine.protocol import Ceiling
from backtrack.errors import ProblemError, blame, place_of
from backtrack.limits import UNLIMITED
from backtrack.problem import Problem

LEAST = -UNLIMITED - 1
ROUNDING = 1e-6  # the share by which a floating-point bound may exceed a cost
CEILING = -1  # its place in `Bounded.wholes` and `Bounded.reals`


class CostHooks:
    """The hooks of a minimisation. `cost` is here only as a model of its arguments."""

    __slots__ = ()
    _numeric_hooks = "cost", "bound"  # for the compiler to check

    def cost(self, depth: int) -> float:
        raise NotImplementedError

    def bound(self, depth: int) -> float:
        return -math.inf


@functools.cache
def with_costs(problem_class: type) -> Any:
    """A subclass that has `cost` and `bound`."""
    with_defaults(problem_class)  # to refuse what is not a problem at all
    name = problem_class.__name__
    if not hasattr(problem_class, "cost"):
        if remedy := getattr(problem_class, "_without_cost", None):
            raise ProblemError(remedy)
        raise blame(f"{name} has no method cost(self, depth), which gives what to minimize", place_of(problem_class))
    complete = type(name, (problem_class, CostHooks), {"__slots__": ()})
    for hook in CostHooks._numeric_hooks:
        check_hook(f"{name}.{hook}", getattr(complete, hook), getattr(CostHooks, hook))
    return complete


class BoundedFields(NamedTuple):
    problem: Any
    # For each depth its bound, or its cost if the board is full; and last the ceiling. Neither type holds all numbers
    # of the other, so a number goes into the array of its own type, and the other array gets its least value.
    wholes: np.ndarray
    reals: np.ndarray


class Bounded(BoundedFields, Wrapper):
    """A problem without the levels whose bound is above the ceiling, and without the solutions whose cost is."""

    __slots__ = ()

    def moves(self, depth: int, out: np.ndarray) -> int:
        listed = self.problem.moves(depth, out)
        if not 0 < listed <= len(out):
            return listed
        self.note(depth, self.problem.bound(depth))
        return 0 if self.is_too_high(depth) else listed

    def check(self, depth: int, move: int) -> bool:
        """The ceiling may have come down since the level's moves were listed."""
        return False if self.is_too_high(depth) else bool(self.problem.check(depth, move))

    def accept(self, depth: int) -> bool:
        if not self.problem.accept(depth):
            return False
        self.note(depth, self.problem.cost(depth))
        return not self.is_too_high(depth)

    def note(self, depth: int, number: Any) -> None:
        if isinstance(number, (float, np.float32)):
            self.wholes[depth], self.reals[depth] = LEAST, number
        else:
            self.wholes[depth], self.reals[depth] = number, -math.inf
            if number > 0 > self.wholes[depth]:
                raise ProblemError("a cost or a bound does not fit in a signed 64-bit integer")

    def noted(self, depth: int) -> float:
        return self.reals.item(depth) if self.wholes[depth] == LEAST else self.wholes.item(depth)

    def is_too_high(self, depth: int) -> bool:
        return (self.wholes[depth] > self.wholes[CEILING]) | (self.reals[depth] > self.reals[CEILING])

    def lower_to(self, ceiling: Ceiling) -> None:
        cost, ties = ceiling
        within = min(max(cost, LEAST + 1), UNLIMITED + 1)
        self.wholes[CEILING] = min(math.floor(within) if ties else math.ceil(within) - 1, UNLIMITED)
        self.reals[CEILING] = cost if ties else math.nextafter(cost, -math.inf)


def bounded(problem: Problem) -> Bounded:
    """A problem that has the hooks of `with_costs`, with no ceiling yet."""
    slots = int(problem.max_depth()) + 2
    return Bounded(problem, np.full(slots, UNLIMITED), np.full(slots, math.inf))


def refuse_high_bounds(problem: Bounded, path: tuple[int, ...]) -> None:
    """With the solution at the end of this path on the board, raise `ProblemError` if a bound above it is higher."""
    *bounds, cost = map(problem.noted, range(len(path) + 1))
    sizes = [abs(each) for each in (*bounds, cost) if isinstance(each, float) and math.isfinite(each)]
    highest = cost + ROUNDING * max(1, *sizes) if sizes else cost
    for depth, bound in enumerate(bounds):
        if bound > highest:
            kind = type(unwrapped(problem))
            cause = f"{kind.__name__}.bound, at depth {depth}: it is {bound}, but the solution {path} below it costs"
            raise blame(f"{cause} {cost}; a bound that is too high can lose the best solution", place_of(kind.bound))
