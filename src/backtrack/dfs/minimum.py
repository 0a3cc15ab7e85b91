"""Branch and bound on one thread. The driver finds each solution under a ceiling, which is then lowered to its cost."""

import dataclasses
import functools
import math
from typing import Any, NamedTuple

import numpy as np

from backtrack.dfs.hooks import Wrapper, check_hook, unwrapped, with_defaults
from backtrack.dfs.search import Found, Walk
from backtrack.errors import ProblemError, blame, place_of
from backtrack.jit import Tier
from backtrack.limits import UNLIMITED, Limits
from backtrack.problem import Problem
from backtrack.result import Minimum, Result

LEAST = -UNLIMITED - 1
ROUNDING = 1e-6  # the share by which a floating-point bound may exceed a cost
CEILING = -1  # its place in `Bounded.wholes` and `Bounded.reals`


class Ceiling(NamedTuple):
    """A solution counts if it costs less than this; with `ties`, also if it costs the same."""

    cost: float = math.inf
    ties: bool = False

    def highest_whole(self) -> int:
        cost = min(max(self.cost, LEAST + 1), UNLIMITED + 1)
        return min(math.floor(cost) if self.ties else math.ceil(cost) - 1, UNLIMITED)

    def highest_real(self) -> float:
        return self.cost if self.ties else math.nextafter(self.cost, -math.inf)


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


def bounded(problem: Problem) -> Bounded:
    """With no ceiling yet."""
    kind: type = type(problem)
    costed = with_costs(kind)._make(problem)
    slots = int(costed.max_depth()) + 2
    return Bounded(costed, np.full(slots, UNLIMITED), np.full(slots, math.inf))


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


class MinimumWalk(Walk):
    """An iterator of ever cheaper solutions."""

    def __init__(self, problem: Problem, limits: Limits, tier: Tier) -> None:
        super().__init__(bounded(problem), limits, tier)
        self._best: Found | None = None
        self._checks_bounds = tier != "unchecked"

    def lower_to(self, ceiling: Ceiling) -> None:
        """Call this after `resume`, whose path a ceiling might not allow."""
        self._problem.wholes[CEILING], self._problem.reals[CEILING] = ceiling.highest_whole(), ceiling.highest_real()

    def __next__(self) -> Found:
        solution, cost = super().__next__(), self._problem.noted(self._stack.depth())
        if not math.isfinite(cost):
            kind = type(unwrapped(self.given))
            cause = f"{kind.__name__}.cost is {cost} after the moves {self.path()}; return a finite number"
            raise blame(cause, place_of(kind.cost))
        if self._checks_bounds:
            refuse_high_bounds(self._problem, self.path())
        self._best = Found(self.path(), solution, cost)
        self.lower_to(Ceiling(cost))
        if self._limits.reporter:
            self._limits.reporter.note_best(cost, solution)
            self._report()
        return self._best

    def finish(self) -> Minimum:
        """Ctrl-C ends it, with the best so far."""
        try:
            for _ in self:
                pass
        except KeyboardInterrupt:
            self._stopped = "interrupt"
        return self.result

    count = finish

    @property
    def result(self) -> Minimum:
        return as_minimum(super().result, self._best)


def as_minimum(result: Result, best: Found | None) -> Minimum:
    solution, cost = (best.solution, best.cost) if best else (None, None)
    return Minimum(**vars(dataclasses.replace(result, solution=solution)), cost=cost)
