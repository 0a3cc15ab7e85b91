"""Describing an option once, for the command line, the pages' forms and a book's recipe.

A table is a dictionary of `Option`s by their keywords. Options that belong together are the fields of a dataclass, each
annotated with its `Option`, and `table_of` gives their table.
"""

import dataclasses
import os
from collections.abc import Callable, Collection
from typing import Any, Literal, NamedTuple, TypeAlias

from backtrack.errors import InputError
from backtrack.support.files import Kind, check_replaceable
from backtrack.wording import quoted


class Option(NamedTuple):
    help: str | None = None
    type: Any = str  # What is typed: str, bool, int, float, or os.PathLike for a file that must exist.
    default: Any = None  # In a dataclass, the field's default takes its place.
    low: int | None = None
    high: int | None = None  # For text, it is the most characters that a form may send.
    choices: Collection[Any] = ()
    any_case: bool = False  # Whether a choice may be typed in capitals too.
    repeats: bool = False
    required: bool = False
    flags: str = ""  # Such as "-o --output", if they do not follow from its keyword.
    metavar: str | None = None
    file: Literal["input", "output"] | None = None
    check: Callable[[Any], object] | None = None  # It raises `InputError` if what was typed is wrong.
    parse: Callable[[Any], Any] | None = None  # As `check`, and its result replaces what was typed.


Table: TypeAlias = dict[str, Option]


def table_of(values: Any) -> Table:
    """The options of a dataclass, with the defaults of its fields."""
    annotated = (each for each in dataclasses.fields(values) if hasattr(each.type, "__metadata__"))
    return {each.name: vars(each.type)["__metadata__"][0]._replace(default=each.default) for each in annotated}


def flag(help: str, flags: str = "") -> Option:
    return Option(help, bool, False, flags=flags)


def number(help: str | None, low: int | None = 1, high: int | None = None, **more: Any) -> Option:
    return Option(help, int, low=low, high=high, metavar="N", **more)


def output_file(help: str, kind: Kind | None = None, **more: Any) -> Option:
    """A file to write. It is refused before any work if it has no folder, or holds something of another kind."""

    def check(path: str) -> None:
        if not (path and os.path.isdir(os.path.dirname(path) or ".")):
            raise InputError(f"there is no folder to hold {quoted(path, 200)}")
        if kind:
            check_replaceable(path, kind)

    return Option(help, file="output", check=check, metavar="FILE", **more)
