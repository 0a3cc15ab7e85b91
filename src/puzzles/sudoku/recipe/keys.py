"""The keys that a recipe may have, and what each of them holds."""

import difflib
import json
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from backtrack.support.options import Table, table_of
from backtrack.wording import printable, quoted
from puzzles.sudoku import reading
from puzzles.sudoku.generator import choices
from puzzles.sudoku.render.book.values import Design


class Kind(NamedTuple):
    description: str
    accepts: Callable[[Any], bool]


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _is_pair(value: object, accepts: Callable[[object], bool]) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(map(accepts, value))


def _is_range(value: object) -> bool:
    return _is_number(value) or _is_pair(value, _is_number)


TEXT = Kind("text in quotes", lambda value: isinstance(value, str))
FLAG = Kind("true or false, without quotes", lambda value: isinstance(value, bool))
WHOLE = Kind("a whole number, without quotes", lambda value: type(value) is int)
TEXTS = Kind(
    "text in quotes, or a list of such",
    lambda value: all(map(TEXT.accepts, value if isinstance(value, list) else [value])),
)
RANGE = Kind("a number, or the lowest and the highest, such as [2.6, 4]", _is_range)
KINDS = {str: TEXT, os.PathLike: TEXT, bool: FLAG, int: WHOLE}
OWN_KINDS = {  # For the options that a recipe does not write as the command line does.
    "box": Kind("a height and a width, such as [2, 3]", lambda value: _is_pair(value, WHOLE.accepts)),
    "clues": Kind(
        '"newspaper", "minimal", a number, or the fewest and the most, such as [24, 28]',
        lambda value: value in ("newspaper", "minimal") or _is_range(value),
    ),
    "gutter": Kind('a length in quotes, such as "0.25in"', TEXT.accepts),
    "how_to_play": Kind("true, false, or your own text in quotes", lambda value: isinstance(value, bool | str)),
    "minutes": RANGE,
    "needs": TEXTS,
    "paper": Kind('text in quotes, such as "A4" or "6x9in"', TEXT.accepts),
    "rating": RANGE,
    "variant": TEXTS,
}


def _keys_for(table: Table) -> dict[str, Kind]:
    return {name: OWN_KINDS.get(name) or KINDS[option.type] for name, option in table.items()}


WORDS = Kind("a table, under a line [words]", lambda value: isinstance(value, dict))
DESIGN, READING = {**_keys_for(table_of(Design)), "words": WORDS}, _keys_for(reading.READING)
REQUEST = {"seed": WHOLE, **_keys_for(choices.REQUEST)}
LAYOUT = {name: DESIGN[name] for name in ("per_page", "print_symbols")}
BOOK = {
    "version": WHOLE,
    **DESIGN,
    "exclude": TEXTS,
    "chapter": Kind(
        "a list of chapters, each under a line [[chapter]] with double brackets",
        lambda value: isinstance(value, list) and all(isinstance(each, dict) for each in value),
    ),
}
FILE_CHAPTER = {"title": TEXT, **LAYOUT, "file": TEXT, **READING}
NEW_CHAPTER = {"title": TEXT, **LAYOUT, "count": WHOLE, **REQUEST}
CHAPTER = FILE_CHAPTER | NEW_CHAPTER
OTHER_WORDS = {"n": "count", "number": "count", "puzzles": "count", "difficulty": "level", "name": "title"}


def faults_in(table: Mapping[str, Any], keys: Mapping[str, Kind]) -> Iterator[str]:
    for key, value in table.items():
        if key not in keys:
            yield _misplaced(key, keys)
        elif not keys[key].accepts(value):
            typed = printable(json.dumps(value, default=str, ensure_ascii=False))
            yield f"{key} is {keys[key].description}, not {typed[:40]}{'...' if typed[40:] else ''}"


def _misplaced(key: str, keys: Mapping[str, Kind]) -> str:
    """Why a key cannot stand among these."""
    if key == "symbols" and "file" not in keys:
        return "symbols says how a chapter's file writes its digits; to choose how they are printed, use print_symbols"
    if key == "minutes" and "count" not in keys:
        return "minutes picks a chapter's new puzzles; to print each puzzle's time, use show_minutes = true"
    if keys is BOOK and key in CHAPTER:
        return f"{key} belongs in a chapter, under a line [[chapter]]"
    if key == "words":
        return "words are for the whole book, so they belong under a line [words]"
    if key in BOOK:
        return f"{key} is for the whole book, so it belongs above the first [[chapter]]"
    if keys is FILE_CHAPTER and key in CHAPTER:
        return f"{key} is for generating, and this chapter names a file; it can do one or the other"
    if key in CHAPTER:
        return f"{key} is for reading a file, and this chapter names none"
    known = list(BOOK if keys is BOOK else CHAPTER)
    word = OTHER_WORDS.get(key.lower(), key.lower())
    return f"there is no key {quoted(key)}; the nearest is '{difflib.get_close_matches(word, known, 1, 0)[0]}'"
