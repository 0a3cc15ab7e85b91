"""`backtrack compile` in a child process of low priority. On a thread, the compiler would hold up every request."""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Iterator

from backtrack import jit


@contextlib.contextmanager
def in_background() -> Iterator[subprocess.Popen[bytes]]:
    """The child ends with the `with` block. It watches its standard input, so it ends if this process is killed."""
    argv = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        try:
            with jit.using(is_another_compiling=lambda: child.poll() is None):
                yield child
        finally:
            child.kill()


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)  # It is not the lowest, since a request may be waiting for what this is compiling.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    from backtrack.cli.main import run

    run(["compile"])
