"""Text that comes from users: reading it in bounded pieces, and naming what is not text."""

import contextlib
import errno
import functools
import io
import itertools
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import webencodings

from backtrack.errors import InputError
from backtrack.support.tables import Sheet, as_csv

PIECE_BYTES = 1 << 20
MOST_DOCUMENT = 1 << 25
"""Characters in anything that has to be held whole: a JSON or XML file, or a line."""

MOST_PICTURE_BYTES = 40_000_000

ZIP_START = b"PK\x03\x04"
PICTURE_START = rb"\x89PNG\r|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|\0.{3}ftyp(hei|mif|avif)"
# How the files begin that people give by mistake, and what to tell them.
OTHER_FILES = {
    rb"%PDF-\d": "this is a PDF; type the puzzle as text",
    rb"\xd0\xcf\x11\xe0": "this is an old Office file, such as .xls, or has a password; save it as .xlsx or CSV",
}
COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]*m")
UNDECODED_BYTE = re.compile(r"[\udc80-\udcff]")


class PictureError(InputError):
    """The file is a picture. A frontend that reads pictures takes `data`, which is cut short once past the limit."""

    def __init__(self, blocks: Iterable[bytes]) -> None:
        super().__init__("this is a binary file (a picture); type the puzzle as text")
        data = bytearray()
        for block in blocks:
            data += block
            if len(data) > MOST_PICTURE_BYTES:
                break
        self.data = bytes(data)


def name_of(path: str) -> str:
    return "standard input" if path == "-" else path


def read_pieces(path: str, sheet_text: Callable[[Sheet], str] = as_csv) -> Iterator[str]:
    """The text of a file or of `-`, in pieces that end with a newline. A pipe's text comes as soon as it is there.

    An `.xlsx` workbook comes as the `sheet_text` of each sheet, with an empty line between them.
    """
    if path == "-" and (sys.stdin is None or sys.stdin.closed):
        raise InputError("it is closed; name a file, or pipe one in")
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
            widen_pipe(stream)
            blocks = iter(functools.partial(stream.read1, PIECE_BYTES), b"")  # type: ignore[union-attr]
            yield from _decoded(blocks, sheet_text)
    except OSError as error:
        if os.path.isdir(path):
            raise InputError("this is a folder; name the files in it") from None
        is_missing = path != "-" and error.errno in (errno.ENOENT, errno.EINVAL)  # the latter is Windows' bad name
        raise InputError("there is no such file" if is_missing else f"cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise InputError("its UTF-16 text is damaged; save it as UTF-8") from None


def _decoded(blocks: Iterator[bytes], sheet_text: Callable[[Sheet], str]) -> Iterator[str]:
    first = next(blocks, b"")
    blocks = itertools.chain([first], blocks)
    if first.startswith(ZIP_START):
        from backtrack.support.spreadsheet import read_sheets

        return whole_lines(["\n".join(map(sheet_text, read_sheets(blocks)))])
    if re.match(PICTURE_START, first, re.DOTALL):
        raise PictureError(blocks)
    for start, cause in OTHER_FILES.items():
        if re.match(start, first, re.DOTALL):
            raise InputError(cause)
    # Bytes that are not UTF-8 are kept as surrogates. A comment may have them; `check_utf8` finds them in data.
    return whole_lines(webencodings.iter_decode(blocks, "utf-8", "surrogateescape")[0])


def is_utf8(text: str) -> bool:
    """Whether every byte of this part of a file could be decoded."""
    return not UNDECODED_BYTE.search(text)


def check_utf8(text: str, line: int | None = None) -> None:
    if not is_utf8(text):
        raise InputError("this is not UTF-8 text; save the file as UTF-8", line)


def widen_pipe(stream: Any) -> None:
    """A pipe hands over 64 KB at a time by default, which is too few puzzles for a batch, in or out."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):  # it is not a pipe
            fcntl.fcntl(stream, fcntl.F_SETPIPE_SZ, PIECE_BYTES)


def whole_lines(texts: Iterable[str]) -> Iterator[str]:
    newlines, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
    for text in texts:
        if "\0" in text:
            raise InputError("this is a binary file, or text that is not UTF-8; save it as UTF-8 text, CSV or .xlsx")
        if "\x1b" in text and COLOUR_CODE.search(text):
            raise InputError("it has terminal colour codes; save the text again with colours turned off")
        lines, newline, tail = newlines.decode(text).rpartition("\n")
        if newline:
            yield "".join((rest, lines, newline))
            rest = ""
        rest += tail
        if len(rest) > MOST_DOCUMENT:
            raise InputError(f"a line is longer than the limit of {MOST_DOCUMENT:,} characters")
    if rest:
        yield rest + "\n"


def whole_text(pieces: Iterable[str], most: int = MOST_DOCUMENT) -> str:
    text = io.StringIO()
    for piece in pieces:
        text.write(piece)
        if text.tell() > most:
            raise InputError(f"it is longer than the limit of {most:,} characters")
    return text.getvalue()
