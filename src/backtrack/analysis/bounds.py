"""`verify`, which also holds `cost` and `bound` to their contract."""

import math
import numbers
import random
from typing import Any, NamedTuple

import numpy as np

from backtrack import jit
from backtrack.analysis.precheck import checked, is_model
from backtrack.analysis.verifier import CHANGED, Copy, Level, Verifier
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.engine.dfs.hooks import Wrapper, unwrapped
from backtrack.engine.dfs.minimum import with_costs
from backtrack.errors import ProblemError, with_short_traceback
from backtrack.limits import Limits
from backtrack.problem import FULL, Problem
from backtrack.run.walk import Walk

ROUNDING = 1e-9  # the share of a cost by which a floating-point bound may exceed it
COMPILED_NODES = 1000  # for each node of the plain walk
MOST_SECONDS = 5.0


def exceeds(bound: float, cost: float) -> bool:
    return bound > cost + ROUNDING * abs(cost)


class CostVerifier(Verifier):
    """Also asks for the bound of each level and the cost of each solution, as plain Python."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.bounds: dict[int, float] = {}  # by depth

    def arrive(self) -> Level:
        level = super().arrive()
        if level.accepted:
            self.check_bounds(self.number("cost"))
        elif level.listed != FULL and level.listed:
            self.bounds[len(self.path)] = self.number("bound")
        return level

    def number(self, hook: str) -> Any:
        before = self.copy.snapshot()
        try:
            answer = getattr(unwrapped(self.copy.arguments[0]), hook)(len(self.path))
        except Exception as error:
            raise self.raised(hook, None, error) from None
        if not isinstance(answer, numbers.Real) or math.isnan(answer):
            raise self.fault(hook, None, f"it returned {answer!r}, which is not a number")
        self.expect_state(before, hook, None, CHANGED)
        return answer

    def check_bounds(self, cost: float) -> None:
        solution = tuple(self.path)
        for depth in range(len(solution)):
            bound = self.bounds[depth]
            if bound > cost if isinstance(bound - cost, int) else exceeds(bound, cost):
                del self.path[depth:]
                raise self.fault("bound", None, f"it is {bound}, but the solution {solution} below it costs {cost}")

    def follow(self, path: tuple[int, ...]) -> None:
        self.arrive()
        for move in path:
            self.descend(move)


class AuditFields(NamedTuple):
    problem: Any
    highest: np.ndarray  # for each depth, the highest bound of the levels above it


class Audit(AuditFields, Wrapper):
    """A problem whose solutions are those that cost less than a bound above them. Nothing is pruned."""

    __slots__ = ()

    def moves(self, depth: int, out: np.ndarray) -> int:
        listed = self.problem.moves(depth, out)
        if listed > 0:
            self.highest[depth + 1] = max(self.highest[depth], self.problem.bound(depth))
        return listed

    def accept(self, depth: int) -> bool:
        return exceeds(self.highest[depth], self.problem.cost(depth)) if self.problem.accept(depth) else False


def verify_bounds(problem: Problem, nodes: int, seed: int) -> None:
    """A plain walk meets few solutions, if any, so a compiled search then looks at many more."""
    kind: type = type(problem)
    costed = with_costs(kind)._make(problem)
    CostVerifier(costed).walk(nodes, random.Random(seed))
    audit = Audit(costed, np.full(int(costed.max_depth()) + 2, -math.inf))
    with jit.compile_now():
        search = Walk(ProblemTask(audit, seed=seed, restarts=True), Limits(1, nodes * COMPILED_NODES, MOST_SECONDS))
    if found := search.next_found():
        CostVerifier(costed).follow(found.path)


@with_short_traceback
def verify(problem: Problem, *, nodes: int = 1000, seed: int = 0, minimize: bool = False) -> None:
    """Raise `ProblemError`, naming the hook, the depth, the move and the field, if the problem breaks the contract.

    It walks that many nodes at random as plain Python, and then again beside the compiled hooks.
    With `minimize`, it also checks `cost`, and that `bound` never exceeds the cost of a board below it.
    """
    if is_model(problem):
        raise ProblemError("verify checks a problem's hooks, and a Model has none")
    with checked(problem, plain=True, minimize=minimize):
        Verifier(problem).walk(nodes, random.Random(seed))
    Verifier(problem, Copy(problem, compiled=True)).walk(nodes, random.Random(seed))
    if minimize:
        verify_bounds(problem, nodes, seed)
