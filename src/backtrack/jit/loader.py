"""Getting the machine code of a function: from memory, from the cache on disk, or by compiling it."""

import functools
import importlib
import logging
import os
import threading
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from backtrack.jit.mode import current_mode
from backtrack.jit.plain import as_plain, layout
from backtrack.support.threads import holding

if TYPE_CHECKING:  # A job that stays plain imports neither this nor the cache.
    from backtrack.jit.dependencies import Dependencies

P = ParamSpec("P")
R = TypeVar("R")

DISABLED = os.environ.get("NUMBA_DISABLE_JIT", "0").strip() not in ("", "0")
"""Whether numba's own switch asks that nothing be compiled."""


class Activity:
    """Something that any number of threads may be doing, each in a `with` block."""

    def __init__(self) -> None:
        self._threads: list[None] = []  # appending and popping are atomic, so a signal handler may look at any time

    def __enter__(self) -> None:
        self._threads.append(None)

    def __exit__(self, *_: object) -> None:
        self._threads.pop()

    def is_under_way(self) -> bool:
        return bool(self._threads)


loading = Activity()  # from the cache, or by compiling
compiling = Activity()  # or waiting for another process to compile
STANDALONE: set[object] = set()
_loaded: dict[Hashable, tuple["Dependencies", Any]] = {}
_dependencies: dict[Hashable, "Dependencies"] = {}
_passed: set[object] = set()
_locks: dict[Hashable, threading.Lock] = {}


def standalone(function: Callable[P, R]) -> Callable[P, R]:
    """Marks a function that is loaded from the cache without numba. It must allocate nothing and raise nothing.

    Its arguments are arrays, Python's own numbers, and tuples of those. It returns an integer or a tuple of them.
    It is loaded once, so the globals that it reads must not change.
    """
    STANDALONE.add(function)
    return function


def compiled(function: Callable[..., R], *args: Any) -> Callable[..., R]:
    """`function` as machine code that releases the GIL. Call it only with arguments laid out like `args`.

    An array that it writes must not overlap another argument. Each function has its own lock, so one that is
    loaded never waits for another to compile.
    """
    if DISABLED:
        return as_plain(function)
    from backtrack.jit.dependencies import Dependencies

    checked = current_mode().checked
    key = function, layout(args), checked
    with holding(_locks.setdefault(key, threading.Lock())):
        if key not in _loaded or not (function in STANDALONE or _loaded[key][0].is_current()):
            with loading:
                dependencies = Dependencies(function, args, checked)
                _loaded[key] = dependencies, _load_or_compile(function, args, dependencies)
        return _loaded[key][1].entry_point


def dependencies_of(function: Callable[..., Any], args: tuple[Any, ...]) -> "Dependencies":
    """All that would go into the machine code of a function, without loading or compiling it."""
    from backtrack.jit.dependencies import Dependencies

    key = function, layout(args)
    if key not in _dependencies or not _dependencies[key].is_current():
        _dependencies[key] = Dependencies(function, args)
    return _dependencies[key]


def once(dependencies: "Dependencies", name: str, test: Callable[[], bool]) -> None:
    """Run a test of some code, unless the cache remembers that it has returned True for this code."""
    from backtrack.jit import cache

    if not DISABLED and (path := cache.path_for(dependencies, name)) not in _passed:
        if cache.read(path) is None:
            if not test():
                return
            with cache.locked(path):
                cache.write(path, b"")
        _passed.add(path)


def is_loaded(function: Callable[..., Any], args: tuple[Any, ...]) -> bool:
    return (function, layout(args), current_mode().checked) in _loaded


def is_cached(function: Callable[..., Any], args: tuple[Any, ...]) -> bool:
    from backtrack.jit import cache

    return cache.probably_has(dependencies_of(function, args))


@functools.cache
def _announce() -> None:
    """Once in a process. With no logging set up, a warning goes to standard error."""
    logging.getLogger("backtrack").warning("Compiling for this machine. Later runs of this kind will not wait.")


def _load_or_compile(function: Callable[..., Any], args: tuple[Any, ...], dependencies: "Dependencies") -> Any:
    from backtrack.jit import cache

    serial = importlib.import_module(
        "backtrack.jit.object_code" if function in STANDALONE else "backtrack.jit.internals"
    )
    path = cache.path_for(dependencies, serial.platform())

    def compile_once() -> Any:
        with cache.locked(path):
            if (code := serial.loads(cache.read(path))) is None:  # another process may have held the lock
                from backtrack.jit.translate import translate

                code = translate(function, args, dependencies, function not in STANDALONE)
                if data := serial.dumps(code):
                    cache.write(path, data)
                code = serial.loads(data) if function in STANDALONE else code
            return code

    if (code := serial.loads(cache.read(path))) is not None:
        return code
    with compiling:
        _announce()
        return current_mode().wait(compile_once)
