"""Text that comes from users: reading it in bounded pieces, and showing it safely."""

import contextlib
import functools
import io
import json
import json.decoder
import json.scanner
import sys
from bisect import bisect
from collections.abc import Iterable, Iterator
from typing import Any

import webencodings

PIECE_BYTES = 1 << 21
MOST_DOCUMENT = 1 << 25
"""Characters in anything that has to be held whole: a JSON or XML file, or a line."""
MOST_NESTING = 32


class InputError(ValueError):
    """Input that cannot be read. The message gives the cause; `line` says where, if it is known."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line

    def located(self, name: str) -> str:
        """The whole message, fit for a terminal."""
        return printable(f"{name}{'' if self.line is None else f', line {self.line}'}: {self}")


def printable(text: str) -> str:
    """The text without control characters, which could rewrite a terminal, and without undecodable bytes."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def quoted(text: object, most: int = 30) -> str:
    """A short excerpt for a message."""
    text = str(text)
    return f"'{printable(text[:most])}{'...' if len(text) > most else ''}'"


def name_of(path: str) -> str:
    return "standard input" if path == "-" else path


def read_pieces(path: str) -> Iterator[str]:
    """The text of a file or of `-`, in pieces that end with a newline. A pipe's text comes as soon as it is there."""
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
            _widen_pipe(stream)
            blocks = iter(functools.partial(stream.read1, PIECE_BYTES), b"")  # type: ignore[union-attr]
            # Bytes that are not UTF-8 stay distinct, so labels in a legacy encoding cannot merge.
            yield from whole_lines(webencodings.iter_decode(blocks, "utf-8", "surrogateescape")[0])
    except FileNotFoundError:
        raise InputError("there is no such file") from None
    except IsADirectoryError:
        raise InputError("this is a folder; name the files in it") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise InputError("its UTF-16 text is damaged; save it as UTF-8") from None


def _widen_pipe(stream: Any) -> None:
    """A pipe hands over 64 KB at a time by default, which is too few puzzles to keep a batch's lanes full."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):  # it is not a pipe
            fcntl.fcntl(stream, fcntl.F_SETPIPE_SZ, 1 << 20)


def whole_lines(texts: Iterable[str]) -> Iterator[str]:
    newlines, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
    for text in texts:
        if "\0" in text:
            raise InputError("this is a binary file; save it as UTF-8 text or CSV")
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


class Items(list[Any]):
    """A JSON array, and the line on which it starts."""

    line: int


class Text(str):
    """A JSON string, and the line on which it starts."""

    line: int


class JsonSyntaxError(InputError):
    """Text that is not JSON, though it may be something else."""


def parse_json(text: str, first_line: int = 1) -> Any:
    """JSON whose arrays and strings know their lines. Refuses deep nesting, and a key that would hide another."""
    ends = [at for at, character in enumerate(text) if character == "\n"] if text.count("\n") > 1 else []
    decoder: Any = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_int=_whole_number)
    depth = 0

    def nested(parse: Any, *args: Any) -> tuple[Any, int]:
        nonlocal depth
        line = first_line + bisect(ends, args[0][1] - 1)
        depth += 1
        if depth > MOST_NESTING:
            raise InputError(f"it is nested deeper than the limit of {MOST_NESTING}", line)
        value, end = parse(*args)
        depth -= 1
        if isinstance(value, list):
            value = Items(value)
            value.line = line
        return value, end

    def string(*args: Any) -> tuple[Text, int]:
        value, end = json.decoder.scanstring(*args)  # type: ignore[attr-defined]
        value = Text(value)
        value.line = first_line + bisect(ends, args[1])
        return value, end

    decoder.parse_array = functools.partial(nested, decoder.parse_array)
    decoder.parse_object = functools.partial(nested, decoder.parse_object)
    decoder.parse_string = string
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg.removesuffix(' at').lower()} at column {error.colno}"
        raise JsonSyntaxError(cause, first_line + error.lineno - 1) from None


def _whole_number(digits: str) -> int:
    if len(digits) > 1000:
        raise InputError(f"the number {quoted(digits)} is too long")
    return int(digits)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if members.setdefault(key, value) != value:
            raise InputError(f"the key {quoted(key)} appears twice in one object", getattr(value, "line", None))
    return members
