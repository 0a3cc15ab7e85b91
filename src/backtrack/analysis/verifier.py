"""Holding a problem to its contract, on a random walk up and down its tree."""

import math
import random
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from backtrack import jit
from backtrack.analysis.events import HOOK_NAMES, call_hook, new_out
from backtrack.engine.dfs.fields import arrays_in, working_copy
from backtrack.engine.dfs.hooks import unwrapped
from backtrack.errors import READ_ONLY, Place, ProblemError, blame, place_of, place_raising
from backtrack.jit.plain import plain_view
from backtrack.problem import FULL, Problem

Snapshot = dict[str, np.ndarray]

UNRESTORED = "{} was {} before place, and is {} now"
CHANGED = "it changed {} from {} to {}"


def differences(one: Snapshot, other: Snapshot) -> Iterator[tuple[str, np.ndarray]]:
    """Each array that differs, and which of its elements do. Adding a float and taking it away may leave rounding."""
    for name, array in one.items():
        if array.tobytes() != other[name].tobytes():
            differs = np.asarray(array != other[name])
            if array.dtype.kind in "fc":
                rounding = np.finfo(array.dtype).eps ** 0.5
                differs &= ~np.isclose(array, other[name], rtol=rounding, atol=rounding, equal_nan=True)
            if differs.any():
                yield name, differs


def difference(one: Snapshot, other: Snapshot) -> tuple[str, Any, Any] | None:
    """The first element that differs, and its two values."""
    for name, differs in differences(one, other):
        index = np.argwhere(differs)[0].tolist()
        return f"{name}{index}", one[name].item(*index), other[name].item(*index)
    return None


class Copy:
    """A copy of the problem whose hooks are called one at a time."""

    def __init__(self, problem: Problem, compiled: bool = False) -> None:
        self.problem, self.out = working_copy(problem), new_out(problem)
        self.arguments = (self.problem, self.out) if compiled else plain_view((self.problem, self.out))
        self.call: Callable[..., Any] = (
            jit.compiled(call_hook, self.problem, self.out, 0, 0, 0) if compiled else call_hook
        )
        self.fields = [field for field in arrays_in(unwrapped(self.problem)) if field.array.flags.writeable]

    def run(self, hook: str, depth: int, move: int) -> Any:
        answer = self.call(*self.arguments, HOOK_NAMES.index(hook), depth, move)
        is_count = hook == "moves" and isinstance(answer, int | np.integer) and 0 <= answer <= len(self.out)
        return self.out[:answer].tolist() if is_count else answer

    def snapshot(self, scratch: bool = False) -> Snapshot:
        """The arrays that hooks can write, by name. The Scratch ones are left out unless they are wanted."""
        return {name: array.copy() for name, array, marks in self.fields if scratch or "scratch" not in marks}


class Level(NamedTuple):
    """What the hooks said on arriving at a level."""

    listed: Any  # the moves, or FULL
    fitting: list[int]
    accepted: bool


class Verifier:
    """Walks one copy of a problem. A `twin` is a compiled copy that must give the same answers at every step."""

    compiled = False

    def __init__(self, problem: Problem, twin: Copy | None = None) -> None:
        self.problem, self.copy, self.twin = problem, Copy(problem, self.compiled), twin
        self.path: list[int] = []
        self.levels: list[Level] = []

    def fault(self, hook: str, move: int | None, what: str, place: Place | None = None) -> ProblemError:
        kind = type(unwrapped(self.copy.problem))
        when = f"at depth {len(self.path)}" + ("" if move is None else f", move {move}")
        message = f"{kind.__name__}.{hook}, {when}: {what}\n  The path to it: {tuple(self.path)}"
        return blame(message, place or place_of(getattr(kind, hook)))

    def failure(self, hook: str, move: int | None, what: str, place: Place | None = None) -> Exception:
        """A fault that a search would report by itself."""
        return self.fault(hook, move, what, place)

    def raised(self, hook: str, move: int | None, error: Exception) -> Exception:
        cause = READ_ONLY if "read-only" in str(error) else f"{type(error).__name__}: {error}"
        return self.failure(hook, move, cause, place_raising(error))

    def expect_state(self, before: Snapshot, hook: str, move: int | None, wording: str) -> None:
        """The hook must have left the fields as they were `before`."""
        if changed := difference(before, self.copy.snapshot()):
            raise self.fault(hook, move, wording.format(*changed))

    def run(self, hook: str, move: int | None = None) -> Any:
        try:
            answer = self.copy.run(hook, len(self.path), move or 0)
        except Exception as error:
            raise self.raised(hook, move, error) from None
        if hook == "moves" and not isinstance(answer, list) and answer != FULL:
            what = f"it returned {answer!r}, which is neither FULL nor a count up to max_moves()"
            raise self.failure(hook, move, what)
        if self.twin:
            compiled = self.twin.run(hook, len(self.path), move or 0)
            states = self.copy.snapshot(scratch=True), self.twin.snapshot(scratch=True)
            if differs := ("its answer", answer, compiled) if answer != compiled else difference(*states):
                what = "{} is {} as plain Python but {} compiled, where integers have 64 bits".format(*differs)
                raise self.fault(hook, move, what)
        return answer

    def ask(self, hook: str, move: int | None = None) -> bool:
        """Call a hook that must change nothing."""
        before = self.copy.snapshot()
        answer = bool(self.run(hook, move))
        self.expect_state(before, hook, move, CHANGED)
        return answer

    def arrive(self) -> Level:
        listed = self.run("moves")
        if listed == FULL:
            return Level(FULL, [], self.ask("accept"))
        fitting = [move for move in listed if self.ask("check", move)]
        if fitting and len(self.path) >= self.problem.max_depth():
            raise self.failure("moves", fitting[0], "the move fits, but this depth is already max_depth()")
        return Level(listed, fitting, False)

    def descend(self, move: int) -> None:
        self.run("place", move)
        self.path.append(move)
        self.levels.append(self.arrive())

    def walk(self, nodes: int, rng: random.Random, seconds: float = math.inf) -> None:
        deadline = time.monotonic() + seconds
        self.levels = [self.arrive()]
        befores: list[Snapshot] = []
        for _ in range(nodes if self.levels[0].fitting else 0):
            if not self.levels[-1].fitting:
                self.compare_with_a_fresh_start()
                for _ in range(rng.choice([1, rng.randint(1, len(self.path))])):
                    self.take_back(befores.pop())
            move = rng.choice(self.levels[-1].fitting)
            if not self.ask("check", move):
                raise self.stale("check", move, "it passed this move before")
            befores.append(self.copy.snapshot())
            self.descend(move)
            if time.monotonic() > deadline:
                break
        while befores:
            self.take_back(befores.pop())

    def take_back(self, before: Snapshot) -> None:
        move, _ = self.path.pop(), self.levels.pop()
        self.run("undo", move)
        self.expect_state(before, "undo", move, UNRESTORED)

    def stale(self, hook: str, move: int | None, what: str) -> ProblemError:
        """The error for an answer that depends on more than the path."""
        return self.fault(hook, move, f"{what}, so it reads a Scratch field that needs restoring, or a random number")

    def compare_with_a_fresh_start(self) -> "Verifier":
        """Threads and checkpoints reach a level by its path alone, so nothing else may decide the hooks' answers."""
        fresh = type(self)(self.problem)
        fresh.levels = [fresh.arrive()]
        for level, move in zip(self.levels, [*self.path, None], strict=True):
            for hook, now, afresh in zip(("moves", "check", "accept"), level, fresh.levels[-1], strict=True):
                if now != afresh:
                    self.path = fresh.path
                    raise self.stale(hook, None, f"it gave {now} after backing up, but {afresh} afresh")
            if move is not None:
                fresh.descend(move)
        return fresh
