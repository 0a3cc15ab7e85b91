"""The depth-first driver as an engine, and a problem as a task."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

import numpy as np

from backtrack import jit
from backtrack.engine.dfs import driver, skipping, subtrees
from backtrack.engine.dfs.fields import snapshot, working_copy
from backtrack.engine.dfs.hooks import Defaults, unwrapped
from backtrack.engine.dfs.minimum import bounded, refuse_high_bounds, with_costs
from backtrack.engine.dfs.shuffle import shuffled
from backtrack.engine.dfs.subtrees import Subtrees
from backtrack.engine.protocol import Ceiling, Engine, Found, Pause, Totals
from backtrack.engine.restarts import Restarting
from backtrack.errors import blame, place_of
from backtrack.limits import Limits, Pace
from backtrack.problem import Problem
from backtrack.result import without_trailing_zeros

MARGIN = 1 << 16  # slots
FIRST_BUDGET = 2  # nodes for each level of the tree, before the first restart


@dataclass(frozen=True)
class ProblemTask:
    problem: Problem
    ceiling: Ceiling | None = None  # if it is a minimisation
    seed: int | None = None  # if the moves are tried in a random order
    restarts: bool = False

    @property
    def minimizes(self) -> bool:
        return self.ceiling is not None

    def wrapped(self, run: int = 0) -> Problem:
        """The problem as the driver gets it."""
        kind: type = type(self.problem)
        problem = with_costs(kind)._make(self.problem) if self.minimizes else self.problem
        if self.seed is not None or self.restarts:
            problem = shuffled(problem, self.seed or 0, run)
        return bounded(problem) if self.minimizes else problem

    def engine(self, limits: Limits) -> Engine:
        if not self.restarts:
            return self._run(0, limits)
        return Restarting(self._run, FIRST_BUDGET * (int(self.problem.max_depth()) + 1), limits)

    def whole(self) -> Subtrees:
        return Subtrees()

    def leaf(self, path: tuple[int, ...]) -> tuple[Subtrees, Totals]:
        return subtrees.leaf(path), Totals(1, 1, 0, (*[0] * (len(path) - 1), 1) if path else ())

    def _run(self, number: int, limits: Limits) -> Engine:
        problem = self.wrapped(number)
        return DepthFirst(problem, limits) if self.ceiling is None else Minimizing(problem, limits, self.ceiling)


class DepthFirst:
    """Calls the driver for a budget of nodes at a time, on a copy of the problem."""

    def __init__(self, problem: Problem, limits: Limits) -> None:
        self.given, self.problem, self.limits = problem, working_copy(problem), limits
        self.stack = _with_margin(driver.new_stack(int(problem.max_depth()), int(problem.max_moves())))
        self.runner, self._pace = self.new_runner(), Pace(budget=16)
        self.runner.ready()  # so that a hook that cannot be compiled is refused now

    @property
    def solutions(self) -> int:
        return self.stack.tally.item(driver.SOLUTIONS)

    @property
    def seconds(self) -> float:
        return self._pace.seconds

    @property
    def can_be_shared(self) -> bool:
        """Other threads would only slow plain Python down."""
        return not self.runner.is_warming_up

    def new_runner(self) -> jit.Runner[int]:
        if isinstance(self.problem, tuple(skipping.SKIPPABLE)):
            space = np.empty(skipping.WORKSPACE + self.stack.max_depth, np.int64)
            return jit.Runner(skipping.drive_skipping, self.problem, self.stack, space, like=(0, 0))
        return jit.Runner(driver.drive, self.problem, self.stack, like=(0, 0))

    def ready(self) -> Callable[[int, int], int]:
        """What to call next, with a budget of nodes and the number of solutions to stop at."""
        return self.runner.ready()

    def advance(self, pausing: bool) -> Pause:
        limits, pace = self.limits, self._pace
        allowed = limits.most_nodes - (0 if limits.nodes is None else sum(self.stack.nodes_by_depth()))
        budget, drive = min(pace.budget, allowed), self.ready()
        pace.start()
        try:
            reason = drive(budget, self.solutions + 1 if pausing else limits.most_solutions)
        except Exception as error:
            self._fail(error)
        pace.stop(reason == driver.OUT_OF_NODES, self.runner.slowdown)
        if reason == driver.OUT_OF_NODES:
            return Pause.OUT_OF_NODES if budget == allowed else Pause.MORE
        if reason not in (driver.AT_SOLUTION, driver.EXHAUSTED):
            self._fail(reason)
        return Pause.AT_SOLUTION if reason == driver.AT_SOLUTION else Pause.EXHAUSTED

    def found(self) -> Found:
        """The hook reads a snapshot, so that a solution may keep a view of a field."""
        problem, path = unwrapped(self.problem), self.stack.path()
        if type(problem).solution is Defaults.solution:
            return Found(path, path)
        reads_fields = getattr(problem, "_solution_reads_fields", True)
        return Found(path, (snapshot(problem) if reads_fields else problem).solution(path))

    def totals(self) -> Totals:
        tally, by_depth = self.stack.tally.tolist(), without_trailing_zeros(self.stack.nodes_by_depth())
        return Totals(tally[driver.SOLUTIONS], tally[driver.FULL_BOARDS], tally[driver.DEAD_ENDS], by_depth)

    def left(self) -> Subtrees | None:
        return subtrees.left_on(self.stack)

    def resume(self, pending: Subtrees, earlier: Totals, ceiling: Ceiling | None) -> None:
        if pending.untried:
            path = np.array(pending.path, np.int64)
            with jit.compile_now(self.runner.is_compiled):
                descend = jit.Runner(subtrees.descend, self.problem, self.stack, path, like=()).ready()
            if not (len(path) <= self.stack.max_depth and descend() and subtrees.put_on(self.stack, pending)):
                raise ValueError(f"{type(unwrapped(self.problem)).__name__} does not allow the moves {pending.path}")

    def _fail(self, cause: Exception | int) -> NoReturn:
        """Raise the error for an exception in the driver, or for its reason to return, with the line at fault."""
        from backtrack.engine.dfs import faults

        if isinstance(cause, Exception):
            raise faults.located(cause, self.given, self.stack)
        raise faults.breach(self.given, self.stack.depth(), cause == driver.TOO_DEEP, self.stack)


class Minimizing(DepthFirst):
    """Branch and bound. The driver finds each solution under a ceiling, which is then lowered to its cost."""

    def __init__(self, problem: Problem, limits: Limits, ceiling: Ceiling) -> None:
        super().__init__(problem, limits)
        self._ceiling = ceiling
        self.problem.lower_to(ceiling)

    def found(self) -> Found:
        (path, solution, _), cost = super().found(), self.problem.noted(self.stack.depth())
        if not math.isfinite(cost):
            kind = type(unwrapped(self.problem))
            cause = f"{kind.__name__}.cost is {cost} after the moves {path}; return a finite number"
            raise blame(cause, place_of(kind.cost))
        if jit.current_mode().checked:
            refuse_high_bounds(self.problem, path)
        self.problem.lower_to(Ceiling(cost))
        return Found(path, solution, cost)

    def resume(self, pending: Subtrees, earlier: Totals, ceiling: Ceiling | None) -> None:
        self.problem.lower_to(Ceiling(ties=True))  # the path may lead through levels that a ceiling would not allow
        super().resume(pending, earlier, ceiling)
        self.problem.lower_to(ceiling or self._ceiling)


def _with_margin(stack: driver.Stack) -> driver.Stack:
    """Room for an unchecked `moves` that writes far too many, so that it gets an error. Unused, it is free."""
    slots = np.empty(len(stack.slots) + MARGIN, np.int64)
    slots[: len(stack.slots)] = stack.slots
    return stack._replace(slots=slots)
