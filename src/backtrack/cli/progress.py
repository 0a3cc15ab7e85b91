"""A progress bar, on standard error when that is a terminal. Any other output to the terminal clears it first."""

import contextlib
import datetime
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self, TypeVar

from backtrack.progress import Progress
from backtrack.support.threads import wait_for
from backtrack.wording import counted

T = TypeVar("T")

DELAY = 1.0  # seconds of quiet before a bar appears; shorter runs do not import rich
YEAR = 365.25 * 86_400

_lock = threading.RLock()
_bars: "list[Bar]" = []
_spinners: list[Any] = []  # one for each thread that waits for the compiler; only the first is shown


@contextlib.contextmanager
def cleared() -> Iterator[None]:
    with _lock:
        for bar in _bars:
            bar.hide()
        for spinner in _spinners[:1]:
            spinner.stop()
        yield
        for spinner in _spinners[:1]:
            spinner.start()


def wait_for_compiler(work: Callable[[], T]) -> T:
    """Compile on another thread, so that this one can act on Ctrl-C while LLVM is busy. A terminal shows a spinner."""
    with ThreadPoolExecutor(1) as pool, _spinning() if sys.stderr.isatty() else contextlib.nullcontext():
        wait_for([future := pool.submit(work)])
    return future.result()


@contextlib.contextmanager
def _spinning() -> Iterator[None]:
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner

    console = Console(stderr=True)
    spinner = Live(
        Spinner("dots", "Compiling"), console=console, transient=True, redirect_stdout=False, redirect_stderr=False
    )
    with cleared():
        _spinners.append(spinner)
    try:
        yield
    finally:
        with cleared():
            _spinners.remove(spinner)


class Bar:
    def __init__(self, total: float | None = 1.0) -> None:
        self._total = total
        self._live: Any = None
        self._show_after = float("inf")

    @property
    def shown(self) -> bool:
        return self._live is not None

    def update(self, done: float, text: str) -> None:
        with _lock:
            if self._live:
                self._live.update(self._live.task_ids[0], completed=done, description=text)
            elif time.monotonic() > self._show_after and not _spinners:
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
        found = counted(progress.solutions, "solution") if progress.cost is None else f"cost {progress.cost}"
        self.update(progress.fraction, f"{rate} nodes/s, {found}, {time_left(progress.seconds_left)}")

    def hide(self) -> None:
        if self._live:
            self._live.stop()
        self._live, self._show_after = None, time.monotonic() + DELAY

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
            self._show_after = float("inf")


def time_left(seconds: float) -> str:
    if seconds > 1000 * YEAR:
        return "no end in sight"
    return (
        f"{seconds / YEAR:,.0f} years left"
        if seconds > 2 * YEAR
        else f"{datetime.timedelta(seconds=round(seconds))} left"
    )
