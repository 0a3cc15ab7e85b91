"""Searching one problem on one thread, in slices that give it limits."""

import abc
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, NoReturn

import numpy as np

from backtrack.dfs import driver, skipping, subtrees
from backtrack.dfs.fields import snapshot, working_copy
from backtrack.dfs.hooks import Defaults, unwrapped
from backtrack.dfs.subtrees import Subtrees
from backtrack.jit import Runner, Tier
from backtrack.limits import Limits, Pace
from backtrack.problem import Problem
from backtrack.result import Reason, Result, without_trailing_zeros

MARGIN = 1 << 16  # slots


class Found(NamedTuple):
    path: tuple[int, ...]
    solution: Any
    cost: Any = None  # in a minimisation


class Search(Iterator[Any]):
    """The solutions of a problem, each found when it is asked for. `solutions` makes one."""

    @abc.abstractmethod
    def finish(self) -> Result:
        """Count the solutions that are left without reading them out."""

    @property
    @abc.abstractmethod
    def result(self) -> Result:
        """How far the search has got."""


class Walk(Search):
    """A search on the calling thread. It calls the driver for a slice at a time, and checks the limits in between."""

    def __init__(self, problem: Problem, limits: Limits, tier: Tier = "compiled") -> None:
        self.given, self._problem = problem, working_copy(problem)
        self._stack = _with_margin(driver.new_stack(int(problem.max_depth()), int(problem.max_moves())))
        self._limits, self._runner = limits, self._new_runner(tier)
        self._runner.ready()  # so that a hook that cannot be compiled is refused now
        self._pace = Pace(budget=16)
        self._first: Any = None
        self._complete = False
        self._stopped: Reason | None = None

    def __next__(self) -> Any:
        found = int(self._stack.tally[driver.SOLUTIONS])
        if not self._advance_to(found + 1):
            raise StopIteration
        solution = self._solution()
        if not found:
            self._first = solution
        return solution

    def finish(self) -> Result:
        if not self._stack.tally[driver.SOLUTIONS]:
            next(self, None)
        return self.count()

    def count(self) -> Result:
        """As `finish`, without reading out even the first solution."""
        self._advance_to(self._limits.most_solutions)
        return self.result

    @property
    def result(self) -> Result:
        tally, by_depth = self._stack.tally.tolist(), without_trailing_zeros(self._stack.nodes_by_depth())
        return Result(
            solution=self._first,
            solutions=tally[driver.SOLUTIONS],
            complete=self._complete,
            stopped=self._stopped,
            nodes=sum(by_depth),
            nodes_by_depth=by_depth,
            dead_ends=tally[driver.DEAD_ENDS],
            full_boards=tally[driver.FULL_BOARDS],
            seconds=self._pace.seconds,
        )

    @property
    def is_warming_up(self) -> bool:
        """Whether it has run plain so far, and may yet be compiled."""
        return self._runner.is_warming_up

    def path(self) -> tuple[int, ...]:
        return self._stack.path()

    def left(self) -> Subtrees | None:
        return subtrees.left_on(self._stack)

    def resume(self, pending: Subtrees) -> None:
        """Search only these subtrees. Raises `ValueError` if they are not this problem's."""
        if pending.untried:
            path = np.array(pending.path, np.int64)
            tier: Tier = self._runner.tier_now
            descend = Runner(subtrees.descend, self._problem, self._stack, path, like=(), tier=tier)
            arrived = len(path) <= self._stack.max_depth and descend.ready()()
            if not (arrived and subtrees.put_on(self._stack, pending)):
                raise ValueError(f"{type(unwrapped(self._problem)).__name__} does not allow the moves {pending.path}")

    def _new_runner(self, tier: Tier) -> Runner[int]:
        if isinstance(self._problem, tuple(skipping.SKIPPABLE)):
            room = np.empty(skipping.ROOM + self._stack.max_depth, np.int64)
            return Runner(skipping.drive_skipping, self._problem, self._stack, room, like=(0, 0), tier=tier)
        return Runner(driver.drive, self._problem, self._stack, like=(0, 0), tier=tier)

    def _driver(self) -> Callable[[int, int], int]:
        """What runs the next slice, given a budget of nodes and the number of solutions to stop at."""
        return self._runner.ready()

    def _solution(self) -> Any:
        """The hook reads a snapshot, so that a solution may keep a view of a field."""
        problem = unwrapped(self._problem)
        if type(problem).solution is Defaults.solution:
            return self._stack.path()
        return snapshot(problem).solution(self._stack.path())

    def _report(self) -> None:
        if self._limits.reporter:
            left, result = self.left(), self.result
            self._limits.reporter.tell(left.share() if left else 0, result.nodes, result.solutions, result.seconds)

    def _fail(self, cause: Exception | int) -> NoReturn:
        """Raise the error for an exception in the driver, or for its reason to return, with the line at fault."""
        from backtrack.dfs import faults

        if isinstance(cause, Exception):
            raise faults.located(cause, self.given, self._stack)
        raise faults.breach(self.given, self._stack.depth(), cause == driver.TOO_DEEP, self._stack)

    def _advance_to(self, wanted: int) -> bool:
        """Search until solution number `wanted` is on the board, and say whether it is."""
        limits, pace, stack = self._limits, self._pace, self._stack
        while not (self._complete or self._stopped or stack.tally[driver.SOLUTIONS] >= limits.most_solutions):
            if limits.interrupted or pace.seconds > limits.most_seconds:
                self._stopped = "interrupt" if limits.interrupted else "time"
                break
            if limits.due_reporter():
                self._report()
            allowed = limits.most_nodes - (0 if limits.nodes is None else sum(stack.nodes_by_depth()))
            budget, drive = min(pace.budget, allowed), self._driver()
            pace.start()
            try:
                reason = drive(budget, wanted)
            except Exception as error:
                self._fail(error)
            pace.stop(reason == driver.OUT_OF_NODES, self._runner.slowdown)
            if reason == driver.AT_SOLUTION:
                return True
            if reason == driver.EXHAUSTED:
                self._complete = True
            elif reason != driver.OUT_OF_NODES:
                self._fail(reason)
            elif budget == allowed:
                self._stopped = "nodes"
        return False


def _with_margin(stack: driver.Stack) -> driver.Stack:
    """Room for a `moves` that writes far too many, so that it gets an error and not a crash. Unused, it is free."""
    slots = np.empty(len(stack.slots) + MARGIN, np.int64)
    slots[: len(stack.slots)] = stack.slots
    return stack._replace(slots=slots)
