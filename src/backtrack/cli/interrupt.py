"""Ctrl-C, SIGTERM and SIGHUP ask the work to stop, so that it can save and report what it has found."""

import contextlib
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from typing import NoReturn, TypeVar

from backtrack import jit
from backtrack.cli.output import INTERRUPTED
from backtrack.frontend.answer import STOPPED

T = TypeVar("T")

ECHO_SECONDS = 0.3  # a wrapper such as `timeout` delivers one signal twice
GRACE_SECONDS = 10.0  # after SIGTERM or SIGHUP, since nobody may be there to send a second signal

requested = threading.Event()
exit_status = INTERRUPTED
_first_signal = float("inf")
_reading = False


def install() -> None:
    signal.signal(signal.SIGINT, _on_signal)
    for name in "SIGTERM", "SIGHUP":
        number = getattr(signal, name, None)  # Windows has no SIGHUP.
        if number and signal.getsignal(number) != signal.SIG_IGN:  # Under `nohup` it stays ignored.
            signal.signal(number, _on_signal)


def was_signalled() -> bool:
    """`requested` does not tell, since an error on one thread sets it too, to stop the others."""
    return _first_signal < float("inf")


def _end_now() -> None:
    if os.isatty(2):
        with contextlib.suppress(OSError):
            os.write(2, b"\x1b[?25h\n")  # A progress bar hides the cursor.
    os._exit(exit_status)


def _on_signal(number: int, _: object) -> None:
    global exit_status, _first_signal
    exit_status, _first_signal = 128 + number, min(_first_signal, time.monotonic())
    # The compiler cannot be asked to stop, so then the process ends at once. It does at a second Ctrl-C too.
    if jit.compiling.is_under_way() or (number == signal.SIGINT and time.monotonic() > _first_signal + ECHO_SECONDS):
        _end_now()
    if number != signal.SIGINT:
        STOPPED["interrupt"] = f"Stopped by {signal.Signals(number).name}"
        deadline = threading.Timer(GRACE_SECONDS, _end_now)
        deadline.daemon = True
        deadline.start()
    again = requested.is_set()
    requested.set()
    if _reading and not again:
        raise KeyboardInterrupt


def exit_with(status: int) -> NoReturn:
    """End the command with this status, unless it was interrupted."""
    sys.exit(INTERRUPTED if requested.is_set() else status)


def until_requested(source: Iterator[T]) -> Iterator[T]:
    """The items of an input, which ends at Ctrl-C even if it is waiting on a pipe or a keyboard."""
    global _reading
    while not requested.is_set():
        try:
            _reading = True
            item = next(source)
            _reading = False
        except (StopIteration, KeyboardInterrupt):
            return
        finally:
            _reading = False
        yield item
