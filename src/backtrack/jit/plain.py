"""The arguments of a function, and running it as plain Python with the arithmetic that it has when compiled.

A NamedTuple is called a record here.

In NumPy `1 << cells[i]` on a `uint8` array wraps at eight bits; compiled, it widens to 64. Reading elements as
Python numbers gives the compiled result. Small jobs spend much of their time in these methods, so each tries the
commonest case first.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeGuard, TypeVar

import numpy as np

from backtrack.jit.bits import WORD

R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

UNOPTIMISED: set[object] = set()

_item, _get, _set = np.ndarray.item, np.ndarray.__getitem__, np.ndarray.__setitem__


class PlainArray(np.ndarray):
    """An array whose elements come out as Python numbers, and wrap on the way in."""

    def __getitem__(self, index: Any) -> Any:
        if type(index) is int:
            return _item(self, index) if self.ndim == 1 else _get(self, index)
        if type(index) is tuple and len(index) == 2 == self.ndim and type(index[0]) is type(index[1]) is int:
            return _item(self, index)
        value = _get(self, index)
        return value.item() if isinstance(value, np.generic) else value

    def __setitem__(self, index: Any, value: Any) -> None:
        try:
            _set(self, index, value)
        except OverflowError:
            _set(self, index, np.uint64(value & WORD).astype(self.dtype))

    def __iter__(self) -> Iterator[Any]:
        """Each element is read when its turn comes, so a loop sees what it has written ahead of itself."""
        return map(self.item if self.ndim == 1 else self.__getitem__, range(len(self)))


def lookup_table(array: np.ndarray) -> np.ndarray:
    """Marks a global array that compiled code reads, so that its elements behave the same in plain Python."""
    return array.view(PlainArray)


def plain_view(value: Any) -> Any:
    """The same data, with every array seen as a `PlainArray` and every NumPy number as a Python one."""
    if isinstance(value, np.ndarray):
        return value.view(PlainArray)
    if isinstance(value, tuple):
        items = map(plain_view, value)
        return value._make(items) if is_record(value) else tuple(items)
    return value.item() if isinstance(value, np.generic) else value


def as_plain(function: Callable[..., R]) -> Callable[..., R]:
    """A stand-in for the compiled function."""
    return lambda *args: function(*plain_view(args))


def unoptimised(function: F) -> F:
    """Marks a function that does little in each call. It compiles several times as fast, and runs more slowly."""
    UNOPTIMISED.add(function)
    return function


def is_record(value: object) -> TypeGuard[Any]:
    """Whether it is an instance of a NamedTuple class."""
    return isinstance(value, tuple) and hasattr(value, "_fields")


def layout(value: Any) -> object:
    """What machine code assumes about an argument: values with equal layouts can share it."""
    if isinstance(value, np.ndarray):
        flags = value.flags
        return value.dtype, value.ndim, flags.c_contiguous or (flags.f_contiguous and "F"), flags.writeable
    if isinstance(value, tuple):
        return type(value), tuple(map(layout, value))
    return type(value)
