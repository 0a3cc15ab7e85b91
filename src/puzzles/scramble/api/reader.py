"""Reading a puzzle, and writing it as a pieces file."""

import contextlib
import dataclasses
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias, TypedDict, Unpack

import numpy as np

from backtrack import InputError
from backtrack.support.files import FilePath
from backtrack.support.text import name_of
from puzzles.scramble import formats
from puzzles.scramble.formats import pieces_file
from puzzles.scramble.formats.draft import Overrides
from puzzles.scramble.puzzle import Puzzle
from puzzles.scramble.results import Generated

PuzzleLike: TypeAlias = Puzzle | Generated | str | os.PathLike[str] | Mapping[str, Any] | Iterable[Any]


class Reading(TypedDict, total=False):
    """The keywords that say how to read a puzzle. They are the fields of `Overrides`."""

    match: str | None
    rows: int | None
    cols: int | None
    frame: str | int | None
    sides: str | Sequence[str] | None
    turns: bool | None


def parse(puzzle: PuzzleLike, **reading: Unpack[Reading]) -> Puzzle:
    """One puzzle: from text in any form that the command reads, a list or an array of pieces, or a `Path`.

    A dictionary has the keys of a pieces file. The keywords are `match`, `rows`, `cols`, `frame`, `sides` and `turns`,
    which override what the puzzle says or suggests. Raises `InputError` if it cannot be read.
    """
    overrides = Overrides(**reading)
    if isinstance(puzzle, Puzzle | Generated):
        if overrides != Overrides():
            raise TypeError(f"a Puzzle has its rules already; give {', '.join(reading)} to parse or read")
        return puzzle if isinstance(puzzle, Puzzle) else puzzle.puzzle
    if isinstance(puzzle, os.PathLike):
        return read(puzzle, **reading)
    if not isinstance(puzzle, str):
        return formats.from_value(_as_lists(puzzle), overrides)
    if os.path.isfile(puzzle):
        raise InputError("this is the name of a file; use read, or pass it as a Path")
    with errors_within(""):
        return formats.from_text(puzzle, overrides)


def read(path: FilePath, **reading: Unpack[Reading]) -> Puzzle:
    """The puzzle in a file. The keywords are those of `parse`."""
    overrides, source = Overrides(**reading), name_of(os.fspath(path))
    with errors_within(source):
        return dataclasses.replace(formats.from_file(os.fspath(path), overrides), source=source)


def to_json(puzzle: PuzzleLike, *, one_line: bool = False, **reading: Unpack[Reading]) -> str:
    """The text of a pieces file for this puzzle."""
    return pieces_file.to_json(parse(puzzle, **reading), one_line)


@contextlib.contextmanager
def errors_within(source: str) -> Iterator[None]:
    """Put the name of the file, and the line, into the message of an `InputError`."""
    try:
        yield
    except InputError as error:
        raise error.within(source) from None


def _as_lists(value: object, depth: int = 4) -> object:
    """Arrays and iterators as lists, down to the parts of an edge. A data frame's rows keep their column names."""
    if hasattr(value, "columns") and hasattr(value, "to_dict") and all(isinstance(name, str) for name in value.columns):
        value = value.to_dict("records")
    elif hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if not depth or isinstance(value, str | bytes | set | frozenset) or not isinstance(value, Iterable):
        return value
    if isinstance(value, Mapping):
        return {key: _as_lists(item, depth - 1) for key, item in value.items()}
    return [_as_lists(item, depth - 1) for item in value]
