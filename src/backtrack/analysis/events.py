"""A search that reports each event as it happens.

The driver runs as plain Python and calls the compiled hooks one at a time, so a watcher sees the problem as it
is at that moment, and a search that nobody watches has no trace of this in it.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from backtrack.engine.dfs import driver
from backtrack.engine.dfs.engine import DepthFirst, ProblemTask
from backtrack.engine.dfs.hooks import Hooks, unwrapped
from backtrack.jit import Runner, unoptimised
from backtrack.limits import Limits
from backtrack.problem import Problem
from backtrack.result import Result
from backtrack.run.walk import Walk

HOOK_NAMES = "moves", "check", "place", "undo", "accept"
MOVES, CHECK, PLACE, UNDO, ACCEPT = range(5)


class Event(NamedTuple):
    kind: str  # start, place, reject, undo or solution
    depth: int
    move: int | None = None
    text: str = ""
    why: str = ""  # it was rejected
    clash: int | None = None  # the cell that it clashes with


Watcher = Callable[[Event, Any], None]
"""Gets each event and the problem. By the time of `start` and `place`, `moves` has run for the new level."""


class Scene:
    """How a problem looks to a person. This one has only words; a frontend's adds a board."""

    offering_all: type | None = None
    """Hooks to mix in, which leave `check` to refuse the moves that the problem itself would not list."""
    scripts: tuple[str, ...] = ()
    """Templates, as `package/file`, that define the page's `makeBoard`."""

    def words(self, problem: Any, depth: int, move: int) -> str:
        return str(problem.describe(depth, move))

    def clash(self, problem: Any, move: int) -> tuple[str, int | None]:
        """Why the move does not fit, and the cell that is to blame."""
        return "", None

    def board(self, problem: Any) -> np.ndarray:
        """A number for each cell."""
        return np.zeros(0, int)

    def solved_board(self, solution: Any) -> list[int] | None:
        """The same for a search's `solution`, if that tells what the board was."""
        return None

    def drawing(self) -> dict[str, Any]:
        """What `makeBoard` needs to know."""
        return {}

    def advice(self, result: Result) -> list[str]:
        """Notes for someone who is about to watch this search."""
        return []


@functools.cache
def mixed(hooks: type, problem_class: type) -> Any:
    return type(problem_class.__name__, (hooks, problem_class), {"__slots__": ()})


@unoptimised
def call_hook(problem: Hooks, out: np.ndarray, hook: int, depth: int, move: int) -> int:
    if hook == MOVES:
        return problem.moves(depth, out)
    if hook == PLACE:
        problem.place(depth, move)
    elif hook == UNDO:
        problem.undo(depth, move)
    elif problem.check(depth, move) if hook == CHECK else problem.accept(depth):
        return 1
    return 0


def new_out(problem: Problem) -> np.ndarray:
    width = int(problem.max_moves())
    return np.zeros(width + driver.SPARE_SLOTS, np.int64)[:width]


class Watched:
    """A problem's hooks, with a report from each."""

    call: Callable[[int, int, int], int]  # `call_hook`, plain or compiled, with the problem and `out` filled in

    def __init__(self, problem: Any, scene: Scene, watch: Watcher) -> None:
        self.problem, self.scene, self.watch = unwrapped(problem), scene, watch
        self.path: list[Event] = []
        self.out = new_out(problem)

    def moves(self, depth: int, out: memoryview) -> int:
        listed = self.call(MOVES, depth, 0)
        out[:] = self.out.data
        self.watch(self.path[-1] if depth else Event("start", 0), self.problem)
        return listed

    def check(self, depth: int, move: int) -> bool:
        if self.call(CHECK, depth, move):
            return True
        text = self.scene.words(self.problem, depth, move)
        self.watch(Event("reject", depth, move, text, *self.scene.clash(self.problem, move)), self.problem)
        return False

    def place(self, depth: int, move: int) -> None:
        self.path.append(Event("place", depth, move, self.scene.words(self.problem, depth, move)))
        self.call(PLACE, depth, move)

    def undo(self, depth: int, move: int) -> None:
        self.call(UNDO, depth, move)
        self.watch(Event("undo", depth, move, self.path.pop().text), self.problem)

    def accept(self, depth: int) -> bool:
        if accepted := bool(self.call(ACCEPT, depth, 0)):
            self.watch(Event("solution", depth), self.problem)
        return accepted

    def drive(self, stack: driver.Stack, budget: int, wanted: int) -> int:
        reason = driver.drive(self, stack, budget, wanted)
        while reason == driver.EXHAUSTED and self.path:  # the driver has no need to take back its last path
            self.undo(self.path[-1].depth, self.path[-1].move or 0)
        return reason


class WatchedEngine(DepthFirst):
    def __init__(self, problem: Problem, limits: Limits, new_watched: Callable[[Any], Watched]) -> None:
        self._new_watched = new_watched
        super().__init__(problem, limits)

    def new_runner(self) -> Runner[int]:
        self.watched = self._new_watched(self.problem)
        return Runner(call_hook, self.problem, self.watched.out, like=(0, 0, 0))

    def ready(self) -> Callable[[int, int], int]:
        self.watched.call = self.runner.ready()
        stack: Any = self.stack
        viewed = stack._replace(slots=stack.slots.data, tally=stack.tally.data)  # Python reads these far faster
        return functools.partial(self.watched.drive, viewed)


@dataclass(frozen=True, kw_only=True)
class WatchedTask(ProblemTask):
    new_watched: Callable[[Any], Watched]  # given the search's copy of the problem

    def engine(self, limits: Limits) -> WatchedEngine:
        return WatchedEngine(self.problem, limits, self.new_watched)


def watched_search(problem: Problem, limits: Limits, scene: Scene, watch: Watcher) -> Walk:
    if scene.offering_all:
        kind: type = type(problem)
        problem = mixed(scene.offering_all, kind)._make(problem)
    return Walk(WatchedTask(problem, new_watched=lambda copy: Watched(copy, scene, watch)), limits)
