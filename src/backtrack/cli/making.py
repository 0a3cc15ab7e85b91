"""What every puzzle's `generate` and `print` share."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

from backtrack.cli import interrupt, output
from backtrack.cli.options import Group, Options, usage_errors
from backtrack.cli.progress import Bar
from backtrack.errors import InputError
from backtrack.frontend.answer import STOPPED, UnprintableError
from backtrack.frontend.quota import Attempts
from backtrack.support.files import check_replaceable
from backtrack.support.options import output_file, table_of
from backtrack.wording import counted

T = TypeVar("T")

OUTPUT = output_file("The file to write.", flags="-o --output", required=True)
FIRST_SILENCE = 5.0  # Seconds without a new puzzle before a notice. Each later wait is twice as long.


class AttemptsDisplay:
    """Shows how a run of `generate` is going, so that an unlikely request cannot hang without a word."""

    def __init__(self, wanted: int) -> None:
        self._bar, self._latest = Bar(wanted), Attempts(0, wanted, 0, 0.0)
        self._last_made, self._silence = 0.0, FIRST_SILENCE

    def run(self, generate: Callable[..., T], options: Options, **keywords: Any) -> T:
        """Call a library's `generate` with these keywords and the shared ones."""
        keywords |= {"seed": options.seed, "timeout": options.timeout, "interrupt": options.interrupt}
        with usage_errors(), self._bar:
            return generate(**keywords, jobs=options.threads, progress=self)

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


def only_given(values: type) -> Group:
    """The options of a dataclass, as a dictionary of those that were typed. A recipe may set the others."""
    return Group(dict, {name: option._replace(default=None) for name, option in table_of(values).items()})


def checked_ending(path: str, *endings: str) -> str:
    """The ending of the output's name, which must be one of these. A file of another kind is not replaced."""
    ending = os.path.splitext(path)[1].lower()
    if ending not in endings:
        raise click.BadParameter(f"the name must end in {' or '.join(endings)}.", param_hint="-o")
    check_replaceable(path, "an SVG" if ending == ".svg" else "a PDF")
    return ending


def report_unprinted(error: InputError) -> int:
    """Say why nothing was printed, and return the exit status."""
    for line in str(error).splitlines():
        output.notice(f"Error: {line}")
    return output.exit_status(error.statuses if isinstance(error, UnprintableError) else ["invalid"])
