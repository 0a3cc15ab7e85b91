"""The fields of a problem: how they are marked, and copying them for a search."""

import functools
import inspect
import itertools
import re
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

import numpy as np

from backtrack.engine.dfs.hooks import Defaults, Wrapper, with_defaults
from backtrack.errors import blame, place_of
from backtrack.jit.plain import is_record
from backtrack.problem import Problem
from backtrack.support.threads import cache_aligned

MARKS = "constant", "scratch", "saved"
REMEDIES = {
    list: "pass np.array(...) of it",
    dict: "number its keys, and pass an array of its values",
    set: "pass an array of bools that says which numbers are in it",
}


class Field(NamedTuple):
    """An array of a problem."""

    name: str  # such as `board`, `tables.houses` or `rows[2]`
    array: np.ndarray
    marks: frozenset[str]  # its own, and those of the fields that hold it


def declaring(record_class: type) -> type:
    """The NamedTuple class that this one is, or derives from."""
    return next(base for base in record_class.__mro__ if "_fields" in vars(base))


@functools.cache
def field_marks(record_class: Any) -> dict[str, frozenset[str]]:
    """For each field, which of MARKS its annotation has."""
    scope = getattr(sys.modules.get(declaring(record_class).__module__), "__dict__", {})

    def marks_of(hint: Any) -> frozenset[str]:
        if text := getattr(hint, "__forward_arg__", hint if isinstance(hint, str) else None):  # it was not evaluated
            try:
                hint = eval(text.partition("[")[0], scope)
            except NameError:  # imported for type checking only, or inside a function
                return frozenset(mark for mark in MARKS if text.partition("[")[0].lower().endswith(mark))
        return frozenset(mark for mark in MARKS if mark in getattr(hint, "__metadata__", ()))

    hints = _annotations(declaring(record_class))
    return {name: marks_of(hints.get(name)) for name in record_class._fields}


def _annotations(record_class: type) -> dict[str, Any]:
    if sys.version_info < (3, 14):
        return inspect.get_annotations(record_class)
    else:  # annotations are evaluated only now, and may name what was imported for type checking only
        import annotationlib

        return annotationlib.get_annotations(record_class, format=annotationlib.Format.FORWARDREF)


def working_copy(problem: Problem) -> Any:
    """The problem for one search to change, with every hook, and with its constant arrays shared and read-only."""
    declared: Any = type(problem)
    if isinstance(problem, Wrapper):
        inner, *own = cast(Any, problem)
        return declared(working_copy(inner), *map(cache_aligned, own))
    complete = with_defaults(declared)
    copy = complete._make(_copy(problem, declared, "", frozenset(), undoes=complete.undo is not Defaults.undo))
    fields = list(arrays_in(problem))
    _refuse_shared_memory(declared, fields)
    if saved := {name: array for name, array, marks in fields if "saved" in marks and "constant" not in marks}:
        from backtrack.engine.dfs.history import with_history

        return with_history(copy, saved)
    return copy


def snapshot(value: Any) -> Any:
    """A working copy as it is now, which nothing that the search does later will change."""
    if isinstance(value, np.ndarray):
        return value.copy() if value.flags.writeable else value
    if isinstance(value, tuple):
        return value._make(map(snapshot, value)) if is_record(value) else tuple(map(snapshot, value))
    return value


def arrays_in(value: Any, name: str = "", marks: frozenset[str] = frozenset()) -> Iterator[Field]:
    """Every array of a problem, however deep in tuples it lies."""
    if isinstance(value, np.ndarray):
        yield Field(name, value, marks)
    elif is_record(value):
        for field, item in zip(value._fields, value, strict=True):
            yield from arrays_in(item, f"{name}.{field}".lstrip("."), marks | field_marks(value.__class__)[field])
    elif isinstance(value, tuple):
        for at, item in enumerate(value):
            yield from arrays_in(item, f"{name}[{at}]", marks)


def _refuse_shared_memory(owner: type, fields: list[Field]) -> None:
    """A search copies each field by itself, so a write to one would no longer show in the other."""
    for one, other in itertools.combinations(fields, 2):
        if "constant" not in one.marks & other.marks and np.shares_memory(one.array, other.array):
            raise blame(
                f"{owner.__name__}.{one.name} and {other.name} share memory, but a search copies each field by itself; "
                "keep one field and slice it in the hooks, or pass a .copy() if they are meant to be separate",
                place_of(declaring(owner), re.split(r"[.\[]", other.name)[0]),
            )


def read_only(array: np.ndarray) -> np.ndarray:
    view = np.asarray(array, order="C").view()
    view.flags.writeable = False
    return view


def _copy(value: Any, owner: type, field: str, marks: frozenset[str], undoes: bool) -> Any:
    """Unless the problem `undoes`, nothing would restore an array with no mark, so a write to one is made an error."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "biufc" and value.dtype != np.float16:
        return read_only(value) if "constant" in marks or not (marks or undoes) else cache_aligned(value)
    if is_record(value):
        owner = value.__class__
        own, fields = field_marks(owner), zip(value._fields, value, strict=True)
        return value._make(_copy(item, owner, name, marks | own[name], undoes) for name, item in fields)
    if isinstance(value, tuple):
        return tuple(_copy(item, owner, field, marks, undoes) for item in value)
    if isinstance(value, int) and not -(1 << 63) <= value < 1 << 63:
        fault = "does not fit in a signed 64-bit integer"
    elif isinstance(value, int | float | np.number | np.bool_):
        return value
    else:
        kind = f"an array of {value.dtype}" if isinstance(value, np.ndarray) else f"a {type(value).__name__}"
        fault = f"is {kind}; a field is a NumPy array of numbers, a number, or a tuple of those"
        fault += next((f", so {remedy}" for each, remedy in REMEDIES.items() if isinstance(value, each)), "")
    raise blame(f"{owner.__name__}.{field} {fault}", place_of(declaring(owner), field))
