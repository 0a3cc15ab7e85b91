"""When a run of attempts ends. Attempts may never succeed, so a thread watches the time and reports on the run."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Self

from backtrack import jit
from backtrack.limits import Limits

TICK = 0.02  # seconds


@dataclass(frozen=True)
class Attempts:
    """How far a run of `generate` has come."""

    made: int
    wanted: int
    attempts: int
    seconds: float
    """Without compiling."""


class Quota:
    """Within a `with` block, sets `stop` when enough has been made, or at the timeout or interrupt of `limits`.

    `progress` is called many times a second from another thread, and once more at the end.
    """

    def __init__(self, wanted: int, limits: Limits, progress: Callable[[Attempts], object] | None) -> None:
        self.wanted, self.made, self.attempts = wanted, 0, 0
        self.stop = threading.Event()
        self._limits, self._progress, self._seconds = limits, progress, 0.0
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop.set()
        self._watcher.join()
        self._report()

    def numbers(self) -> Iterator[int]:
        """0, 1, 2 and so on, until the run is over."""
        return takewhile(lambda _: not self.stop.is_set(), count())

    def add(self, made: int, attempts: int) -> None:
        self.made, self.attempts = self.made + made, self.attempts + attempts
        if self.made >= self.wanted:
            self.stop.set()

    def _watch(self) -> None:
        before = time.monotonic()
        while not self.stop.wait(TICK):
            now = time.monotonic()
            if not jit.loading.is_under_way():
                self._seconds += now - before
            before = now
            if self._limits.interrupted or self._seconds > self._limits.most_seconds:
                self.stop.set()
            self._report()

    def _report(self) -> None:
        if self._progress:
            self._progress(Attempts(self.made, self.wanted, self.attempts, self._seconds))
