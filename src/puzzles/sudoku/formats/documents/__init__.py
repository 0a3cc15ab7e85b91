"""The formats that are read whole, within `whole_text`'s limit. To add one, add a row to the table at the end."""

import io
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from backtrack import InputError
from backtrack.support.json_text import Items, JsonSyntaxError, parse_json
from puzzles.sudoku.formats import json_values
from puzzles.sudoku.formats.documents import xml_file
from puzzles.sudoku.formats.notations import solo
from puzzles.sudoku.formats.notations.variant_line import TYPED
from puzzles.sudoku.formats.symbols import Found, Unreadable
from puzzles.sudoku.formats.text.reader import read_lines
from puzzles.sudoku.reading import ReadingOptions

TYPED_COMMENTS = ("#", "//", "%", "```")
MINIZINC_COMMENT = r"%.*|/\*(?s:.*?)(?:\*/|\Z)"
MINIZINC_ARRAY = r"(?i)\s*(?:array[12]d\s*\([^\[]*)?\[([^\[\]]*)"
WRAPPING = r"(?m)^[ \t]*(```\w*[ \t]*$|//.*)"
CLOSERS = {"{": "}", "[": "]"}


def _is_typed(opening: str) -> bool:
    """Only comments may come before the header."""
    lines = map(str.strip, io.StringIO(opening))
    return bool(re.match(TYPED, next((line for line in lines if line and not line.startswith(TYPED_COMMENTS)), "")))


def _read_typed(text: str, options: ReadingOptions) -> Iterator[Found]:
    """A file of variant puzzles in our own typed form. Each starts with the header."""
    from puzzles.sudoku.formats.variant_forms import typed

    lines = list(enumerate(text.split("\n"), 1))
    starts = [at for at, (_, line) in enumerate(lines) if re.match(TYPED, line.strip())]
    for start, end in itertools.pairwise([*starts, len(lines)]):
        try:
            yield typed.read(lines[start:end], options)
        except Unreadable as error:
            yield error


def _is_solo_save(opening: str) -> bool:
    return opening.startswith("SAVEFILE:")


def _read_solo_save(text: str, options: ReadingOptions) -> list[Found]:
    """A saved game of Solo. Each line is `KEY:length:value`, and two of them make up the game's id."""
    values = dict(re.findall(r"(?m)^(\w+) *:\d+:(.*)", text))
    game_id = f"{values.get('CPARAMS') or values.get('PARAMS')}:{values.get('DESC')}"
    if values.get("GAME") != "Solo" or not (cells := solo.read(game_id, 1, options)):
        raise InputError("this saved game holds no puzzle of Solo")
    return [cells]


def _is_minizinc(opening: str) -> bool:
    if "=" not in opening or not ("array" in opening.lower() or "[|" in opening):
        return False
    return bool(re.search(r"(?i)\w\s*=\s*(array[12]d\s*\(|\[\|)", _without_comments(opening)))


def _read_minizinc(text: str, options: ReadingOptions) -> Iterator[Found]:
    """MiniZinc data. Its names and arrays mean what the keys and lists of a JSON object do.

    A name that comes again starts another puzzle, as when several files have been joined.
    """
    members: dict[str, object] = {}
    line = 1
    for statement in _without_comments(text).split(";"):
        target, equals, value = statement.partition("=")
        if equals and (names := re.findall(r"\w+", target)):
            if names[-1] in members:
                yield from json_values.read(members, line, options, read_lines)
                members = {}
            members[names[-1]] = _value(value, line + target.count("\n"))
        line += statement.count("\n")
    yield from json_values.read(members, line, options, read_lines)


def _without_comments(text: str) -> str:
    return re.sub(MINIZINC_COMMENT, lambda comment: "\n" * comment[0].count("\n"), text)


def _value(text: str, line: int) -> object:
    """An array as a flat list or a list of rows; anything else as its text."""
    if not (array := re.match(MINIZINC_ARRAY, text)):
        return text.strip().strip('"')
    rows = [_items(re.findall(r"[^\s,]+", row.replace("<>", "_")), line) for row in array[1].split("|") if row.strip()]
    return rows[0] if len(rows) == 1 else _items([*rows], line)


def _items(values: list[object], line: int) -> Items:
    items = Items(values)
    items.line = line
    return items


def _is_json(opening: str) -> bool:
    if opening[0] in "`/":
        opening = _unwrapped(opening).lstrip()
        return json_values.opens_an_object(opening) and _is_json(opening)
    if opening[0] not in CLOSERS or re.match(r"\[[A-Za-z ]{4,}\]", opening):  # the latter is SadMan's `[Puzzle]`
        return False
    first, _, rest = opening.partition("\n")
    return not (rest.lstrip()[:1] == first[0] and first.rstrip().endswith(CLOSERS[first[0]]))


def _unwrapped(text: str) -> str:
    """The text without the code fence or the comment lines that it may have been copied with."""
    return re.sub(WRAPPING, "", text) if text.lstrip()[0] in "`/" else text


def _read_json(text: str, options: ReadingOptions) -> Iterator[Found]:
    """A JSON document. JSON Lines, and list literals that are not quite JSON, are read as text."""
    text = _unwrapped(text)
    try:
        yield from json_values.read(parse_json(text), 1, options, read_lines)
    except JsonSyntaxError:
        if json_values.opens_an_object(text.lstrip().lstrip("[ \n")):
            raise
        yield from read_lines(enumerate(text.split("\n"), 1), options, report=True)


def _is_html(opening: str) -> bool:
    """A table may also come below a title, as it does in Markdown."""
    if "<" not in opening or re.search("<(opensudoku|ksudoku)", opening):
        return False
    return bool(re.search(r"(?im)(^|>)[ \t]*<(!doctype html|html|body|table|tr|pre)[\s>]", opening))


def _read_html(text: str, options: ReadingOptions) -> Iterator[Found]:
    """HTML: a grid as a table, or any text that a page shows."""
    from puzzles.sudoku.formats.documents.html_text import lines_of

    return read_lines(lines_of(text), options, report=True)


class Document(NamedTuple):
    recognises: Callable[[str], bool]  # It gets the opening of a text, after any white space.
    read: Callable[[str, ReadingOptions], Iterable[Found]]  # It raises `InputError` if the text as a whole is damaged.


DOCUMENTS = (  # The first that recognises a text reads it.
    Document(_is_typed, _read_typed),
    Document(_is_solo_save, _read_solo_save),
    Document(_is_minizinc, _read_minizinc),
    Document(_is_json, _read_json),
    Document(_is_html, _read_html),
    Document(xml_file.recognises, xml_file.read),
)
