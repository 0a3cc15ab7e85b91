"""Errors that point at the line of the user's that is to blame."""

import inspect
import linecache
from typing import Any, NamedTuple


class Place(NamedTuple):
    file: str
    line: int


class ProblemError(Exception):
    """A problem breaks the contract."""


def blame(message: str, place: Place | None) -> ProblemError:
    if place:
        source = linecache.getline(*place).strip()
        message += f'\n  File "{place.file}", line {place.line}' + f"\n    {source}" * bool(source)
    return ProblemError(message)


def place_of(thing: Any, field: str = "") -> Place | None:
    """Where a function or a class is defined, or a field of the class."""
    if code := getattr(inspect.unwrap(thing), "__code__", None):
        return Place(code.co_filename, code.co_firstlineno)
    try:
        lines, first = inspect.getsourcelines(thing)
    except (OSError, TypeError):  # typed into a prompt or a notebook, where only functions know their lines
        methods = (member for member in getattr(thing, "__dict__", {}).values() if inspect.isfunction(member))
        return next((place_of(method) for method in methods if method.__name__[0] != "_"), None)
    at = next((at for at, line in enumerate(lines) if field and line.lstrip().startswith(f"{field}:")), 0)
    return Place(inspect.getfile(thing), first + at)
