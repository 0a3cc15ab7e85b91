"""Ctrl-C asks searches to stop, so that they can report what they have found."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from typing import TypeVar

from backtrack import jit
from backtrack.cli.output import INTERRUPTED

T = TypeVar("T")

requested = threading.Event()
_reading = False


def install() -> None:
    signal.signal(signal.SIGINT, _on_signal)


def _on_signal(*_: object) -> None:
    if jit.compiling.is_set() or requested.is_set():  # LLVM cannot be asked to stop, and a second Ctrl-C means now
        if sys.stderr.isatty():
            os.write(2, b"\x1b[?25h\n")  # a progress bar hides the cursor
        os._exit(INTERRUPTED)
    requested.set()
    if _reading:
        raise KeyboardInterrupt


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
