"""Finding the line at which a search went wrong. Compiled code keeps no lines, so its path is run again plain."""

from typing import Any

import numpy as np

from backtrack.engine.dfs.driver import NEXT, Stack
from backtrack.engine.dfs.fields import working_copy
from backtrack.engine.dfs.hooks import unwrapped
from backtrack.errors import READ_ONLY, Place, ProblemError, blame, place_of, place_raising
from backtrack.jit.plain import plain_view
from backtrack.problem import FULL, Problem

ROOM_TO_SPARE = 1 << 20  # moves


class Rerun:
    """The hooks on the path that a stack has recorded, on a fresh copy of the problem, until one raises `error`.

    A driver that raised did not record its depth, so the path goes on for as long as the recorded moves fit.
    """

    def __init__(self, problem: Problem, stack: Stack) -> None:
        self.problem, self.out = plain_view((working_copy(problem), np.zeros(stack.width, np.int64)))
        self.path: list[int] = []
        self.hook = ""
        self.error: Exception | None = None
        try:
            self._go_down_and_up(np.take(stack.slots, stack.levels()[:-1, NEXT] - 1, mode="clip").tolist())
        except Exception as error:
            self.error = error

    def _go_down_and_up(self, recorded: list[int]) -> None:
        for move in [*recorded, None]:
            listed = self._call("moves", self.out)
            if listed == FULL:
                self._call("accept")
            fitting = [each for each in self.out[: max(listed, 0)] if self._call("check", each)]
            if move is None or move not in fitting:
                break
            self._call("place", move)
            self.path.append(move)
        while self.path:
            self._call("undo", self.path.pop())

    def _call(self, hook: str, *args: Any) -> Any:
        self.hook = hook
        return getattr(self.problem, hook)(len(self.path), *args)

    def overflow(self) -> Place | None:
        """The line at which `moves` wrote past the end of `out`, if that is what went wrong."""
        if self.hook != "moves" or not isinstance(self.error, IndexError | ValueError):
            return None
        try:
            self._call("moves", plain_view(np.zeros(len(self.out) + ROOM_TO_SPARE, np.int64)))
        except Exception:
            return None
        return place_raising(self.error)


def breach(problem: Problem, depth: int, too_deep: bool, stack: Stack | None = None) -> ProblemError:
    """The error for a path that is longer than `max_depth()`, or for a count from `moves` that is out of range."""
    kind = type(unwrapped(problem))
    if too_deep:
        cause = f"{kind.__name__} has a move to make at depth {depth}, which is already its max_depth()"
        return blame(f"{cause}; raise that, or return FULL from moves at this depth", place_of(kind.max_depth))
    if stack and (place := Rerun(problem, stack).overflow()):
        return _too_many(problem, depth, place)
    cause = f"at depth {depth}, {kind.__name__}.moves returned neither FULL nor a count up to max_moves()"
    remedy = f"return the number of moves written, and raise max_moves() if that can be more than {problem.max_moves()}"
    return blame(f"{cause}; {remedy}", place_of(kind.moves))


def _too_many(problem: Problem, depth: int, place: Place) -> ProblemError:
    cause = f"at depth {depth}, {type(unwrapped(problem)).__name__}.moves writes more moves than `out` has room for"
    return blame(f"{cause}; raise max_moves(), which is {problem.max_moves()}", place)


def located(error: Exception, problem: Problem, stack: Stack) -> Exception:
    """What to raise for an exception in a search.

    A breach of the contract becomes a `ProblemError`. Any other exception keeps its type, so that a caller can still
    catch it, and gets a note with the line unless its traceback has that already.
    """
    ran_plain = place_raising(error) is not None
    if ran_plain and not isinstance(error, IndexError | ValueError):
        return error
    rerun = Rerun(problem, stack)
    if rerun.error is None or type(rerun.error) is not type(error):
        return error
    if place := rerun.overflow():
        return _too_many(problem, len(rerun.path), place)
    where = f"{type(unwrapped(problem)).__name__}, at depth {len(rerun.path)} after the moves {tuple(rerun.path)}"
    if "read-only" in str(error):
        return blame(f"{where}: {READ_ONLY}", place_raising(rerun.error))
    if not ran_plain:
        remedy = "To stop there in a debugger, search with plain=True"
        error.add_note(str(blame(f"It was raised in a hook of {where}. {remedy}.", place_raising(rerun.error))))
    return error
