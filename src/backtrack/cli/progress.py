"""A progress bar, on standard error when that is a terminal. Any other output to the terminal clears it first."""

import contextlib
import datetime
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any, Self

from backtrack.progress import Progress

DELAY = 1.0  # of quiet before a bar appears; shorter runs do not import rich
YEAR = 365.25 * 86_400

_lock = threading.RLock()
_bars: "list[Bar]" = []


@contextlib.contextmanager
def cleared() -> Iterator[None]:
    with _lock:
        for bar in _bars:
            bar.hide()
        yield


class Bar:
    def __init__(self, total: float | None = 1.0) -> None:
        self._total = total
        self._live: Any = None
        self._due = float("inf")

    @property
    def shown(self) -> bool:
        return self._live is not None

    def update(self, done: float, text: str) -> None:
        with _lock:
            if self._live:
                self._live.update(self._live.task_ids[0], completed=done, description=text)
            elif time.monotonic() > self._due:
                from rich import console, progress

                columns = (
                    progress.BarColumn(20),
                    progress.TaskProgressColumn(),
                    progress.TextColumn("{task.description}"),
                )
                self._live = progress.Progress(
                    *columns,
                    console=console.Console(stderr=True),
                    transient=True,
                    redirect_stdout=False,
                    redirect_stderr=False,
                )
                self._live.add_task(text, total=self._total, completed=done)
                self._live.start()

    def search(self, progress: Progress) -> None:
        if progress.seconds < DELAY:  # the quiet so far was spent compiling
            return
        rate = (
            f"{progress.nodes_per_second / 1e6:.1f}M"
            if progress.nodes_per_second > 1e6
            else f"{progress.nodes_per_second:,.0f}"
        )
        found = f"{progress.solutions:,} solution{'s' * (progress.solutions != 1)}"
        self.update(progress.fraction, f"{rate} nodes/s, {found}, {time_left(progress.seconds_left)}")

    def hide(self) -> None:
        if self._live:
            self._live.stop()
        self._live, self._due = None, time.monotonic() + DELAY

    def __enter__(self) -> Self:
        with _lock:
            if sys.stderr.isatty():
                _bars.append(self)
                self.hide()
        return self

    def __exit__(self, *_: object) -> None:
        with _lock:
            if self in _bars:
                _bars.remove(self)
                self.hide()
            self._due = float("inf")


def time_left(seconds: float) -> str:
    if seconds > 1000 * YEAR:
        return "no end in sight"
    return (
        f"{seconds / YEAR:,.0f} years left"
        if seconds > 2 * YEAR
        else f"{datetime.timedelta(seconds=round(seconds))} left"
    )
