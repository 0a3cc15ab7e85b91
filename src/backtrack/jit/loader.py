"""Getting the machine code of a function: from memory, from the cache on disk, or by compiling it."""

import functools
import logging
import os
import pickle
import threading
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

from backtrack.jit.mode import current_mode
from backtrack.jit.plain import as_plain, layout
from backtrack.support.threads import holding

if TYPE_CHECKING:  # A job that stays plain imports neither this nor the cache.
    from backtrack.jit.dependencies import Dependencies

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
_loaded: dict[Hashable, tuple["Dependencies", Any]] = {}
_dependencies: dict[Hashable, "Dependencies"] = {}
_passed: set[object] = set()
_locks: dict[Hashable, threading.Lock] = {}


def compiled(function: Callable[..., R], *args: Any) -> Callable[..., R]:
    """`function` as machine code that releases the GIL. Call it only with arguments laid out like `args`.

    An array that it writes must not overlap another argument. Each function has its own lock, so one that is
    loaded never waits for another to compile.
    """
    if DISABLED:
        return as_plain(function)
    key = _key(function, args)
    with holding(_locks.setdefault(key, threading.Lock())):
        if key not in _loaded or not _loaded[key][0].is_current():
            with loading:
                dependencies = dependencies_of(function, args)
                _loaded[key] = dependencies, _load_or_compile(function, args, dependencies)
        return _loaded[key][1].entry_point


def dependencies_of(function: Callable[..., Any], args: tuple[Any, ...]) -> "Dependencies":
    """All that would go into the machine code of a function, without loading or compiling it."""
    from backtrack.jit.dependencies import Dependencies

    key = _key(function, args)
    if key not in _dependencies or not _dependencies[key].is_current():
        _dependencies[key] = Dependencies(function, args, current_mode().checked)
    return _dependencies[key]


def _key(function: Callable[..., Any], args: tuple[Any, ...]) -> Hashable:
    return function, layout(args), current_mode().checked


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
    return _key(function, args) in _loaded


def is_cached(function: Callable[..., Any], args: tuple[Any, ...]) -> bool:
    from backtrack.jit import cache

    return cache.probably_has(dependencies_of(function, args))


@functools.cache
def _announce() -> None:
    """Once in a process. With no logging set up, a warning goes to standard error."""
    logging.getLogger("backtrack").warning("Compiling for this machine. Later runs of this kind will not wait.")


def _load_or_compile(function: Callable[..., Any], args: tuple[Any, ...], dependencies: "Dependencies") -> Any:
    from backtrack.jit import cache, object_code

    path = cache.path_for(dependencies, object_code.platform())

    def compile_once() -> Any:
        with cache.locked(path):
            if code := _load(cache.read(path)):  # another process may have held the lock
                return code
            from backtrack.jit import internals, translate

            code = translate.translate(function, args, dependencies)
            if saved := internals.saved(code):
                cache.write(path, pickle.dumps(saved))
            return object_code.Code(saved) if isinstance(saved, object_code.Files) else code

    if code := _load(cache.read(path)):
        return code
    with compiling:
        _announce()
        return current_mode().wait(compile_once)


def _load(data: bytes | None) -> Any:
    """The code that was saved, or None if there is none that can be used."""
    from backtrack.jit import object_code

    if data is None:
        return None
    if isinstance(saved := pickle.loads(data), object_code.Files):
        return object_code.Code(saved)
    from backtrack.jit import internals

    return internals.rebuilt(*saved)
