"""Standard input, output and error, when they are closed or cannot be written."""

import io
import os
import signal
import sys
from collections.abc import Callable
from typing import Any

from backtrack.support.text import widen_pipe

failures: list[OSError] = []
"""The first write to standard output or error that failed, if one did."""


class Watched:
    """An output stream that records a failure to write.

    Lost results end the command, so standard output also raises the error. Lost messages must not keep the command
    from saving its work, as when its terminal has been closed, so standard error does not.
    """

    def __init__(self, stream: Any, raises: bool) -> None:
        self._stream, self._raises = stream, raises
        if hasattr(stream, "buffer"):
            self.buffer = Watched(stream.buffer, raises)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, data: Any) -> int:
        self._attempt(self._stream.write, data)
        return len(data)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, method: Callable[..., object], *arguments: object) -> None:
        try:
            method(*arguments)
        except OSError as error:
            if not failures:
                failures.append(error)
            if self._raises:
                raise


def install() -> None:
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `| head` ends the command quietly.
    sys.stdin = sys.stdin or _unusable("r")
    stdout, stderr = sys.stdout or _unusable("w"), sys.stderr or _unusable("w")
    if isinstance(stdout, io.TextIOWrapper):
        stdout.reconfigure(encoding="utf-8", errors="replace")
        widen_pipe(stdout)
    sys.stdout, sys.stderr = Watched(stdout, raises=True), Watched(stderr, raises=False)


def _unusable(mode: str) -> Any:
    """A stand-in for a closed stream, which fails only if it is used.

    It takes the closed stream's descriptor. Otherwise the next file to be opened would, and get that stream's output.
    """
    descriptor = os.open(os.devnull, os.O_WRONLY if mode == "r" else os.O_RDONLY)
    return open(descriptor, mode, encoding="utf-8", errors="replace", closefd=False)
