"""Searching one problem: the public functions, and the slices that give them limits."""

import functools
import threading
from collections.abc import Callable, Iterator
from typing import Any, Protocol

from backtrack import driver, jit
from backtrack.plain import plain_view
from backtrack.problem import Problem, breach, working_copy
from backtrack.result import Limits, Pace, Reason, Result, without_trailing_zeros


class AnySearch(Protocol):
    """A search on any driver."""

    def __iter__(self) -> Iterator[Any]: ...

    def finish(self) -> Result: ...

    @property
    def result(self) -> Result: ...


class Search(Iterator[Any]):
    """The solutions of a problem, each found when it is asked for. `solutions` makes one."""

    def __init__(self, problem: Problem, limits: Limits, plain: bool = False) -> None:
        self._problem = working_copy(problem)
        self._stack = driver.new_stack(int(problem.max_depth()), int(problem.max_moves()))
        self._limits = limits
        self._drive = self._driver(plain)
        self._pace = Pace(budget=16)
        self._first: Any = None
        self._complete = False
        self._stopped: Reason | None = None

    def __next__(self) -> Any:
        found = int(self._stack.tally[driver.SOLUTIONS])
        if not self._advance_to(found + 1):
            raise StopIteration
        solution = self._problem.solution(self._stack.path())
        if not found:
            self._first = solution
        return solution

    def finish(self) -> Result:
        """Count the solutions that are left without reading them out."""
        if not self._stack.tally[driver.SOLUTIONS]:
            next(self, None)
        self._advance_to(self._limits.most_solutions)
        return self.result

    @property
    def result(self) -> Result:
        """How far the search has got."""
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

    def _driver(self, plain: bool) -> Callable[[int, int], int]:
        if plain:
            return functools.partial(driver.drive, *plain_view((self._problem, self._stack)))
        return functools.partial(
            jit.compiled(driver.drive, self._problem, self._stack, 0, 0), self._problem, self._stack
        )

    def _advance_to(self, wanted: int) -> bool:
        """Search until solution number `wanted` is on the board, and say whether it is."""
        limits, pace, stack = self._limits, self._pace, self._stack
        while not (self._complete or self._stopped or stack.tally[driver.SOLUTIONS] >= limits.most_solutions):
            if limits.interrupted or pace.seconds > limits.most_seconds:
                self._stopped = "interrupt" if limits.interrupted else "time"
                break
            allowed = limits.most_nodes - (0 if limits.nodes is None else sum(stack.nodes_by_depth()))
            budget = min(pace.budget, allowed)
            pace.start()
            reason = self._drive(budget, wanted)
            pace.stop(spent_budget=reason == driver.OUT_OF_NODES)
            if reason == driver.AT_SOLUTION:
                return True
            if reason == driver.EXHAUSTED:
                self._complete = True
            elif reason != driver.OUT_OF_NODES:
                raise breach(self._problem, stack.depth(), too_deep=reason == driver.TOO_DEEP)
            elif budget == allowed:
                self._stopped = "nodes"
        return False


def solutions(
    problem: Problem,
    *,
    limit: int | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    plain: bool = False,
) -> Search:
    """Iterate lazily over the solutions, in depth-first order. The problem itself is never changed.

    The search ends after `limit` solutions. It gives up when it needs more than `max_nodes` nodes or `timeout`
    seconds of searching, or once `interrupt` is set. With `plain`, the hooks run as ordinary Python, where
    breakpoints and bounds checks work.
    """
    return Search(problem, Limits(limit, max_nodes, timeout, interrupt), plain)


def count(
    problem: Problem,
    *,
    limit: int | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    plain: bool = False,
) -> Result:
    """Count the solutions, and keep the first. The options are those of `solutions`."""
    return Search(problem, Limits(limit, max_nodes, timeout, interrupt), plain).finish()


def first(
    problem: Problem,
    *,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    plain: bool = False,
) -> Result:
    """Search as far as the first solution. The options are those of `solutions`."""
    return Search(problem, Limits(1, max_nodes, timeout, interrupt), plain).finish()
