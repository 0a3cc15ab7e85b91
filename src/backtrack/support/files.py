"""Writing files without losing anything.

An output replaces only a file of its own kind. So a command can be run twice, and a slip such as
`--trace a.txt b.txt` cannot destroy the puzzles in `a.txt`.
"""

import os
import re
import stat
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Literal, TextIO, TypeAlias

from backtrack.errors import InputError
from backtrack.wording import quoted

FilePath: TypeAlias = str | os.PathLike[str]
Kind: TypeAlias = Literal["a trace", "a page from --html", "a plot", "a PDF", "an SVG", "a JSON pieces file"]

START_BYTES = 1 << 16
TRACE_LINE = rb"(?:(?: *(?:place|reject|undo)\b[^\n]*| *solution|\r?\n# search \d+)\r?\n)"
# How each kind of file starts, in every release. A file's kind is the first that fits.
STARTS: dict[Kind, bytes] = {
    "a trace": rb'\{"event": "\w+", "search": |%b{8}|%b+\Z' % (TRACE_LINE, TRACE_LINE),
    "a page from --html": rb"<!DOCTYPE html>.{,300}default-src 'none'; style-src 'unsafe-inline'",
    "a plot": rb"%PDF-1\.\d\n%\xac\xdc \xab\xba|(?:\x89PNG|<\?xml).{,1000}Matplotlib",  # as Matplotlib writes them
    "a PDF": rb"%PDF-",
    "an SVG": rb"(?:<\?xml.{,1000})?<svg\b",
    "a JSON pieces file": rb'\s*\{.*"pieces":\s*\[\s*\[',
}


def check_replaceable(path: FilePath | None, kind: Kind) -> None:
    """Refuse an output if its file already holds something of another kind. Call this before the work is done."""
    if not path or _is_stream(path):
        return
    try:
        with open(path, "rb") as file:
            start = file.read(START_BYTES)
    except FileNotFoundError:
        return
    if start and not re.match(STARTS[kind], start, re.DOTALL):
        name = quoted(os.fspath(path), 200)
        raise InputError(f"{name} is not {kind}, and would be written over; name another file, or delete it first")


def open_log(path: FilePath) -> TextIO:
    """Open a file that is written as the work goes on."""
    return open(path, "a" if _is_stream(path) else "w", encoding="utf-8")


def save(path: FilePath, data: str | bytes) -> None:
    """Write a file whole, or leave what was there as it was.

    Data of a `Kind` does not replace a file of another kind. For any other data, such as a checkpoint, the caller must
    have read the old file first.
    """
    content = data.encode(errors="replace") if isinstance(data, str) else data
    if _is_stream(path):
        with open(path, "ab") as stream:
            stream.write(content)
        return
    if kind := next(
        (kind for kind, start in STARTS.items() if re.match(start, content[:START_BYTES], re.DOTALL)), None
    ):
        check_replaceable(path, kind)
    target = Path(path).resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.draft")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def keep_apart(others: Iterable[FilePath | int | None], *outputs: FilePath | None, kind: Kind | None = None) -> None:
    """Refuse an output that is one of the other files, or another output, under whatever name or descriptor.

    If the `kind` of the outputs is given, also refuse one that would replace a file of another kind.
    """
    taken = {_file_behind(other) for other in others if other is not None}
    for path in filter(None, outputs):
        if (file := _file_behind(path)) is not None and file in taken:
            raise InputError(f"{quoted(os.fspath(path), 200)} is used twice, and would be written over")
        taken.add(file)
        if kind:
            check_replaceable(path, kind)


def _is_stream(path: FilePath) -> bool:
    """Whether it is a device, a pipe, or an open descriptor such as /dev/stdout. These are added to, not replaced."""
    is_descriptor = os.fspath(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/"))
    return is_descriptor or (os.path.exists(path) and not os.path.isfile(path))


def _file_behind(name: FilePath | int) -> Hashable:
    """What two names have in common if they are one file. None for a pipe or a device, which cannot be overwritten."""
    try:
        found = os.stat(name)
    except (OSError, ValueError):  # it does not exist yet, or is no name of a file
        return None if isinstance(name, int) else os.path.normcase(os.path.realpath(name))
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None
