"""Puzzles from text, rows, files and pictures."""

import dataclasses
import itertools
import json
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Set
from typing import Any, TypeAlias, TypedDict, TypeVar, Unpack

import numpy as np

from backtrack import InputError
from backtrack.frontend.settings import Settings
from backtrack.support.files import FilePath
from backtrack.support.text import PictureError, whole_lines
from backtrack.wording import printable
from puzzles.sudoku import formats
from puzzles.sudoku.api.unread import admitted
from puzzles.sudoku.formats.sources import Sources
from puzzles.sudoku.formats.symbols import NO_CANDIDATES
from puzzles.sudoku.puzzle import STANDARD, Block, Puzzle, written
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.results import Generated

T = TypeVar("T")
PuzzleLike: TypeAlias = Puzzle | Generated | str | os.PathLike[str] | Iterable[Any]


class Reading(TypedDict, total=False):
    """The keywords that say how to read a puzzle. They are the fields of `ReadingOptions`."""

    box: tuple[int, int] | None
    diagonal: bool
    jigsaw: bool
    size: int | None
    symbols: str | None
    blank: str
    anti_knight: bool
    anti_king: bool
    nonconsecutive: bool
    ignore_unread: bool


def parse(puzzle: PuzzleLike, **reading: Unpack[Reading]) -> Puzzle:
    """One puzzle: from text in any form that the command reads, from rows or an array, or from a `Path`.

    In rows, a blank is None, 0 or a dot, and a set of digits is a cell's pencil marks. The keywords are `box`,
    `diagonal`, `jigsaw`, `size`, `symbols`, `blank`, `anti_knight`, `anti_king` and `nonconsecutive`. Raises
    `InputError` if it is not exactly one puzzle. So it does if something that may be a rule was left out and the puzzle
    is not unique, unless `ignore_unread` is true.
    """
    return parse_within(Settings(), puzzle, reading)


def parse_within(settings: Settings, puzzle: PuzzleLike, reading: Reading, as_set: Puzzle | None = None) -> Puzzle:
    """As `parse`, with limits for the proof that a puzzle may need. `as_set` is that of `admitted`."""
    options = ReadingOptions(**reading)
    if isinstance(puzzle, Puzzle | Generated):
        if options != ReadingOptions(ignore_unread=options.ignore_unread):
            raise TypeError(f"a Puzzle has its rules already; give {', '.join(reading)} to parse or read")
        return puzzle if isinstance(puzzle, Puzzle) else puzzle.puzzle
    if isinstance(puzzle, os.PathLike):
        found = _only(_puzzles(unjudged(Sources([os.fspath(puzzle)], options))), os.fspath(puzzle))
    else:
        found = _in_text(puzzle if isinstance(puzzle, str) else _as_json(puzzle), options)
    warn_of_doubts(found)
    return admitted(found, options.ignore_unread, settings, as_set)


def _in_text(text: str, options: ReadingOptions) -> Puzzle:
    try:
        return _only(_puzzles(formats.read(whole_lines([text.removeprefix("\ufeff")]), options)), "")
    except InputError as error:
        if os.path.isfile(text):
            raise InputError("this is the name of a file; use read, or pass it as a Path") from None
        raise (error.within("") if "\n" in text.strip() else InputError(str(error))) from None


def read(
    path: FilePath, *, on_error: Callable[[InputError], object] | None = None, **reading: Unpack[Reading]
) -> Iterator[Puzzle]:
    """The puzzles of a file, lazily, so a file may be of any length. The keywords are those of `parse`.

    A puzzle that cannot be read raises `InputError`. With `on_error`, the error goes there and reading goes on.
    The file may be a picture of a 9x9. Then the puzzle's `scan` has the cells that are doubtful.
    """
    for entry in entries(Sources([os.fspath(path)], ReadingOptions(**reading))):
        if not isinstance(entry, InputError):
            yield from _puzzles([entry])
        elif on_error:
            on_error(entry)
        else:
            raise entry


def entries(sources: Sources, settings: Settings | None = None) -> Iterator[Puzzle | Block | InputError]:
    """What some files hold, each with the name of its file. A long run of classic puzzles stays one block.

    `settings` has the limits for the proof that a puzzle may need.
    """
    for entry in unjudged(sources):
        if isinstance(entry, Puzzle):
            warn_of_doubts(entry)
            try:
                entry = admitted(entry, sources.options.ignore_unread, settings or Settings())
            except InputError as error:
                entry = error
        yield entry


def warn_of_doubts(puzzle: Puzzle) -> None:
    """For a puzzle from a picture, if there is anything to check or anything was left out."""
    if puzzle.scan and (sentences := puzzle.scan.sentences()):
        logging.getLogger("backtrack").warning(f"Warning: {as_read(puzzle)}\n{' '.join(sentences)}")


def as_read(puzzle: Puzzle) -> str:
    return printable(f"{puzzle.source} was read as {written(puzzle.givens)}")


def unjudged(sources: Sources) -> Iterator[Puzzle | Block | InputError]:
    """As `entries`, for a caller that gives each puzzle to `admitted` itself, as on another thread."""
    for name, entry in sources:
        if isinstance(entry, PictureError):
            entry = _in_picture(entry.data, sources.options)
        yield entry.within(name) if isinstance(entry, InputError) else dataclasses.replace(entry, source=name)


def _in_picture(data: bytes, options: ReadingOptions) -> Puzzle | InputError:
    from puzzles.sudoku.api.picture import read_picture  # Reading text starts sooner without the search.

    try:
        return read_picture(data, options).puzzle
    except InputError as error:
        return error


def singly(entry: T | Block) -> Iterable[T | Puzzle]:
    """The puzzles of a block, or else the entry itself."""
    return map(entry.puzzle, range(len(entry))) if isinstance(entry, Block) else [entry]


def _puzzles(found: Iterable[Puzzle | Block | InputError]) -> Iterator[Puzzle]:
    for entry in found:
        if isinstance(entry, InputError):
            raise entry
        yield from singly(entry)


def _only(puzzles: Iterator[Puzzle], name: str) -> Puzzle:
    first, *more = itertools.islice(puzzles, 2)
    if more:
        raise InputError("it has more than one puzzle").within(name)
    return first


def _as_json(rows: object) -> str:
    def as_list(value: object) -> object:
        if hasattr(value, "__array__"):  # NumPy's arrays and numbers, and a data frame
            return np.asarray(value).tolist()
        if isinstance(value, Set) and value <= set(range(1, len(STANDARD) + 1)):
            return written(sorted(value)) or NO_CANDIDATES
        if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
            return list(value)
        raise InputError(f"a puzzle is text, rows of cells or an array, and cannot hold a {type(value).__name__}")

    return json.dumps(rows, default=as_list)
