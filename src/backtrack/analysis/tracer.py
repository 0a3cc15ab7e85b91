"""A log of a search's events."""

import contextlib
import functools
import json
import os
import threading
from typing import TYPE_CHECKING, TextIO

from backtrack.analysis.events import Event, Scene, watched_search
from backtrack.analysis.precheck import as_problem, checked
from backtrack.errors import with_short_traceback
from backtrack.limits import Limits
from backtrack.problem import Problem
from backtrack.result import Result
from backtrack.run.walk import Search
from backtrack.support.files import FilePath, check_replaceable, open_log
from backtrack.wording import printable

if TYPE_CHECKING:
    from backtrack.model.model import Model


class Trace:
    """JSON Lines, or indented text for a `.txt` or `.log` name. The file is not touched until a search starts."""

    def __init__(self, path: FilePath) -> None:
        check_replaceable(path, "a trace")
        self._path, self._as_text = path, os.path.splitext(path)[1].lower() in (".txt", ".log")
        self._file: TextIO | None = None
        self._searches = 0

    def close(self) -> None:
        if self._file:
            self._file.close()

    def search(self, problem: Problem, limits: Limits, scene: Scene) -> Search:
        file = self._file = self._file or open_log(self._path)
        self._searches += 1
        if self._as_text and self._searches > 1:
            file.write(f"\n# search {self._searches}\n")
        line = text_line if self._as_text else functools.partial(json_line, self._searches)
        known = functools.lru_cache(maxsize=1 << 16)(line)

        def log(event: Event, _: object) -> None:
            if event.kind != "start":
                file.write(known(event))

        return watched_search(problem, limits, scene, log)


def text_line(event: Event) -> str:
    words = f"{event.kind} {event.text}{': ' if event.why else ''}{event.why}"
    return f"{'  ' * event.depth}{printable(words).rstrip()}\n"


def json_line(search: int, event: Event) -> str:
    record = {"event": event.kind, "search": search, "depth": event.depth, "move": event.move}
    record |= {"text": event.text or None, "why": event.why or None}
    return json.dumps({key: value for key, value in record.items() if value is not None}) + "\n"


@with_short_traceback
def trace(
    problem: "Problem | Model",
    path: FilePath,
    *,
    limit: int | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    plain: bool = False,
    unchecked: bool = False,
) -> Result:
    """As `count`, and log every `place`, `reject`, `undo` and `solution` to a file.

    The log is JSON Lines, or indented text if the name ends in `.txt` or `.log`.
    """
    with checked(problem, plain, unchecked), contextlib.closing(Trace(path)) as log:
        return log.search(as_problem(problem), Limits(limit, max_nodes, timeout, interrupt), Scene()).finish()
