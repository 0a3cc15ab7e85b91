"""A progress bar for a long input."""

import sys
import time
from typing import Any, Self

DELAY = 0.5  # shorter runs show nothing, and do not import rich


class Progress:
    """Shown on standard error when that is a terminal and no results are streaming to it."""

    def __init__(self, total: int | None, streaming: bool = True) -> None:
        self._total = total
        shown = sys.stderr.isatty() and not (streaming and sys.stdout.isatty())
        self._due = time.monotonic() + DELAY if shown else float("inf")
        self._bar: Any = None

    @property
    def shown(self) -> bool:
        return self._bar is not None

    def update(self, done: int, text: str) -> None:
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, description=text)
        elif time.monotonic() > self._due:
            import rich.console
            import rich.progress

            self._bar = rich.progress.Progress(
                console=rich.console.Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.add_task(text, total=self._total, completed=done)
            self._bar.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()
