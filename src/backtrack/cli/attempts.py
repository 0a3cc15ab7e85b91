"""Showing how a run of `generate` is going, so that an unlikely request cannot hang without a word."""

from typing import Self

from backtrack.cli import interrupt, output
from backtrack.cli.progress import Bar
from backtrack.frontend.answer import STOPPED
from backtrack.frontend.quota import Attempts
from backtrack.wording import counted

FIRST_SILENCE = 5.0  # seconds without a new puzzle before a notice; each wait after that is twice as long


class AttemptsDisplay:
    """The `progress` of a library's `generate`, within a `with` block."""

    def __init__(self, wanted: int) -> None:
        self._bar, self._latest = Bar(wanted), Attempts(0, wanted, 0, 0.0)
        self._last_made, self._silence = 0.0, FIRST_SILENCE

    def __enter__(self) -> Self:
        self._bar.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.__exit__()

    def __call__(self, now: Attempts) -> None:
        if now.made > self._latest.made:
            self._last_made = now.seconds
        self._latest = now
        self._bar.update(now.made, self._state())
        if now.seconds - self._last_made > self._silence and not self._bar.shown:
            output.notice(f"Still trying: {self._state()}. Ctrl-C or --timeout keeps what has been made.")
            self._silence *= 2

    def report(self) -> int:
        """Say why the run fell short, if it did, and return the exit status."""
        if self._latest.made >= self._latest.wanted:
            return 0
        interrupted = interrupt.requested.is_set()
        output.notice(f"{STOPPED['interrupt' if interrupted else 'time']}: {self._state()}.")
        return output.INTERRUPTED if interrupted else output.EXIT_STATUS["stopped"]

    def _state(self) -> str:
        now = self._latest
        return f"{now.made:,} of {counted(now.wanted, 'puzzle')} in {counted(now.attempts, 'attempt')}"
