"""Compiling in a child process, while this one goes on as plain Python. The child leaves the code in the cache.

A thread would not do: it would take turns with the job for Python's lock, and could not be stopped inside LLVM.

The child ends with the job. A job that always ends first would never get its code, so the cache adds up the seconds
that were lost in this way. Past a limit, the next job waits for the compiler.
"""

import atexit
import contextlib
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from backtrack.jit import cache, loader
from backtrack.jit.dependencies import Dependencies
from backtrack.jit.plain import is_record

MOST_LOST_SECONDS = 3

_children: dict[str, "subprocess.Popen[bytes] | None"] = {}  # for each digest
_starting = threading.Lock()


def start(function: Callable[..., Any], args: tuple[Any, ...]) -> Callable[[], bool]:
    """Begin to compile, unless a child has begun already. What it returns says whether the child is still at work.

    A child that fails, or cannot start, has simply ended. Asking for the code then compiles it here, and says why not.
    """
    dependencies = loader.dependencies_of(function, args)
    with _starting:
        if dependencies.digest not in _children:
            has_python = not getattr(sys, "frozen", False)  # in a bundled program, `sys.executable` is that program
            is_useful = dependencies.is_ours and has_python and cache.lost_seconds(dependencies) < MOST_LOST_SECONDS
            _children[dependencies.digest] = _start_child(function, args) if is_useful else None
    child = _children[dependencies.digest]
    return lambda: child is not None and child.poll() is None


def _start_child(function: Callable[..., Any], args: tuple[Any, ...]) -> "subprocess.Popen[bytes] | None":
    import cloudpickle

    try:
        cache.check_writable()
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the parent to act on.
        )
    except OSError:
        return None
    atexit.register(_end, child, loader.dependencies_of(function, args), time.monotonic())
    with contextlib.suppress(OSError):
        cloudpickle.dump((function, _emptied(args)), child.stdin)
    return child


def _emptied(value: Any) -> Any:
    """Arguments that are laid out alike, but whose arrays are small."""
    if isinstance(value, np.ndarray):
        small = np.zeros_like(value, shape=[min(length, 2) for length in value.shape])
        small.flags.writeable = value.flags.writeable
        return small
    if isinstance(value, tuple):
        return value._make(map(_emptied, value)) if is_record(value) else tuple(map(_emptied, value))
    return value


def _end(child: "subprocess.Popen[bytes]", dependencies: Dependencies, start: float) -> None:
    if child.poll() is None:
        cache.add_lost_seconds(dependencies, int(time.monotonic() - start))
    child.kill()
    child.communicate()
    cache.drop_drafts(dependencies)


def end_with_parent() -> None:
    """For a child process. Its standard input closes when the parent ends, even if that is killed."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _compile_for_parent() -> None:
    function, args = pickle.load(sys.stdin.buffer)
    end_with_parent()
    loader.compiled(function, *args)
    os._exit(0)  # The parent is waiting, and freeing numba's objects takes long.


if __name__ == "__main__":
    _compile_for_parent()
