"""How code is to run just now. The code that knows the size of a job says so once, with a `with` block around it."""

import contextlib
import contextvars
import dataclasses
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Block: TypeAlias = contextlib.AbstractContextManager[None]


@dataclass(frozen=True)
class Mode:
    compile: Literal["never", "late", "when hot", "now"] = "when hot"
    checked: bool = True
    """Whether users' code checks its indexes."""
    wait: Callable[[Callable[[], Any]], Any] = operator.call
    """Calls a function that takes seconds to compile something. The command shows a spinner meanwhile."""

    @contextlib.contextmanager
    def applied(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current = contextvars.ContextVar("mode", default=Mode())  # noqa: B039 - it is frozen


def current_mode() -> Mode:
    return _current.get()


def using(**changes: Any) -> Block:
    """The current mode with these fields changed."""
    return dataclasses.replace(current_mode(), **changes).applied()


def compile_now(wanted: object = True) -> Block:
    """For work that is long, or whose time is reported. It changes nothing unless it is `wanted`."""
    return using(compile="now") if wanted and current_mode().compile != "never" else using()


def compile_late(wanted: object = True) -> Block:
    """For work that is likely to be over before the compiler would be. It changes nothing unless it is `wanted`."""
    return using(compile="late") if wanted and current_mode().compile == "when hot" else using()
