"""A page that replays a search, or races several."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from backtrack.analysis.events import Event, Scene, watched_search
from backtrack.analysis.precheck import as_problem, checked
from backtrack.analysis.race import Standing, judge
from backtrack.draw.pages import render_template
from backtrack.errors import with_short_traceback
from backtrack.limits import MOST_EVENTS, Limits
from backtrack.problem import Problem
from backtrack.result import Result
from backtrack.support.files import FilePath, check_replaceable, save
from backtrack.wording import counted

if TYPE_CHECKING:
    from backtrack.model.model import Model


class _FullError(BaseException):
    """Ends a search whose recording has no more room. It is no `Exception`, which would be taken for a hook's."""


class Recording:
    """The first events of one search. Most recur, so each is kept once, and the search is a list of their numbers."""

    def __init__(
        self, name: str, problem: Problem, limits: Limits, scene: Scene, most: int, whole: Result | None = None
    ) -> None:
        """`whole` is the result of the same search at full speed, which tells how one that is cut went on."""
        self.name, self.scene, self.most = name, scene, most
        self.opening = self._board = scene.board(problem)
        self.distinct: dict[tuple[Event, tuple[int, ...]], int] = {}
        self.events: list[int] = []
        try:
            watched = watched_search(problem, limits, scene, self._note).finish()
        except _FullError:
            watched = None
        self.cut, self.whole = watched is None or watched.stopped == "interrupt", whole or watched

    def standing(self) -> Standing:
        if self.whole:
            return Standing(self.name, self.whole.nodes, not self.whole.stopped)
        is_node = [event.kind == "place" for event, _ in self.distinct]
        return Standing(self.name, sum(is_node[number] for number in self.events), False)

    def _note(self, event: Event, problem: Any) -> None:
        changes: tuple[int, ...] = ()
        if event.kind != "reject":
            board = self.scene.board(problem)
            cells = np.flatnonzero(board != self._board)
            changes = tuple(np.column_stack([cells, self._board[cells], board[cells]]).ravel().tolist())
            self._board = board
        if event.kind == "start" and not changes:
            return
        if len(self.events) == self.most:
            raise _FullError
        self.events.append(self.distinct.setdefault((event, changes), len(self.distinct)))

    def data(self) -> dict[str, Any]:
        solution = self.whole.solution if self.cut and self.whole else None
        return {
            "solution": None if solution is None else self.scene.solved_board(solution),
            "name": self.name,
            "whole": self.whole and {key: getattr(self.whole, key) for key in ("nodes", "solutions", "stopped")},
            "ending": _ending(self.whole, self.cut),
            "outcome": _outcome(self.whole) if self.whole else "",
            "cut": self.cut,
            "opening": self.opening.tolist(),
            "distinct": [[*event, changes] for event, changes in self.distinct],
            "events": self.events,
        }


def _ending(whole: Result | None, cut: bool) -> str:
    """What a replay says at its end. Only a search that tried everything may say that there is no solution."""
    if whole is None:
        return "The replay is cut here."
    if whole.stopped:
        ending = "was stopped by a limit" + ("." if whole.solutions else ", so there may still be a solution.")
    else:
        ending = "ended." if whole.solutions else "ended. It found no solution."
    return f"The replay is cut here. Later the search {ending}" if cut else f"The search {ending}"


def _outcome(whole: Result) -> str:
    counts = f"{counted(whole.nodes, 'node')} and {counted(whole.solutions, 'solution')}"
    if whole.stopped:
        return f"The search was stopped by a limit, after {counts}."
    return f"The whole search: {counts}. It {'tried everything' if whole.complete else 'did not look for more'}."


def write_page(path: FilePath, title: str, recordings: Sequence[Recording], notes: Sequence[str] = ()) -> None:
    """The recordings are of one puzzle, and share a scene."""
    scene = recordings[0].scene
    data: dict[str, Any] = {"drawing": scene.drawing(), "lanes": [recording.data() for recording in recordings]}
    data["race"] = judge([recording.standing() for recording in recordings])._asdict()
    save(
        path,
        render_template("backtrack.analysis/replay.html", title=title, notes=notes, scripts=scene.scripts, data=data),
    )


@with_short_traceback
def replay(
    problems: "Problem | Model | Mapping[str, Problem | Model]",
    path: FilePath,
    *,
    limit: int | None = None,
    max_events: int = MOST_EVENTS,
    plain: bool = False,
    unchecked: bool = False,
) -> None:
    """Write one self-contained page that replays a search's tree. Several problems, by name, race side by side.

    Each search ends after `limit` solutions, and is cut after `max_events` events.
    """
    named = problems if isinstance(problems, Mapping) else {type(problems).__name__: problems}
    if not named or max_events < 1:
        raise ValueError("a replay needs at least one problem and one event")
    check_replaceable(path, "a page from --html")
    recordings = []
    for name, problem in named.items():
        with checked(problem, plain, unchecked):
            recordings.append(Recording(str(name), as_problem(problem), Limits(limit), Scene(), max_events))
    write_page(path, ", ".join(map(str, named)), recordings)
