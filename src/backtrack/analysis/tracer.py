"""A log of a search's events."""

import contextlib
import functools
import json
import os
import threading
from typing import TextIO

from backtrack.analysis.events import Event, Scene, WatchedSearch
from backtrack.jit import Tier
from backtrack.limits import Limits
from backtrack.problem import Problem
from backtrack.result import Result
from backtrack.support.files import FilePath, check_replaceable, open_log
from backtrack.wording import printable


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

    def search(self, problem: Problem, limits: Limits, scene: Scene, tier: Tier) -> WatchedSearch:
        file = self._file = self._file or open_log(self._path)
        self._searches += 1
        if self._as_text and self._searches > 1:
            file.write(f"\n# search {self._searches}\n")
        line = text_line if self._as_text else functools.partial(json_line, self._searches)
        known = functools.lru_cache(maxsize=1 << 16)(line)

        def log(event: Event, _: object) -> None:
            if event.kind != "start":
                file.write(known(event))

        return WatchedSearch(problem, limits, scene, log, tier)


def text_line(event: Event) -> str:
    words = f"{event.kind} {event.text}{': ' if event.why else ''}{event.why}"
    return f"{'  ' * event.depth}{printable(words).rstrip()}\n"


def json_line(search: int, event: Event) -> str:
    record = {"event": event.kind, "search": search, "depth": event.depth, "move": event.move}
    record |= {"text": event.text or None, "why": event.why or None}
    return json.dumps({key: value for key, value in record.items() if value is not None}) + "\n"


def trace(
    problem: Problem,
    path: FilePath,
    *,
    limit: int | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    plain: bool = False,
) -> Result:
    """As `count`, and log every `place`, `reject`, `undo` and `solution` to a file.

    The log is JSON Lines, or indented text if the name ends in `.txt` or `.log`.
    """
    with contextlib.closing(Trace(path)) as log:
        return log.search(
            problem, Limits(limit, max_nodes, timeout, interrupt), Scene(), "plain" if plain else "compiled"
        ).finish()
