"""A JSON document. JSON Lines, and list literals that are not quite JSON, are read as text."""

import re
from collections.abc import Iterator

from backtrack.support.json_text import JsonSyntaxError, parse_json
from puzzles.sudoku.formats import json_values
from puzzles.sudoku.formats.symbols import Found
from puzzles.sudoku.formats.text.reader import read_lines
from puzzles.sudoku.rules import Rules

WRAPPING = r"(?m)^[ \t]*(```\w*[ \t]*$|//.*)"
CLOSERS = {"{": "}", "[": "]"}


def recognises(opening: str) -> bool:
    if opening[0] in "`/":
        opening = _unwrapped(opening).lstrip()
        return json_values.opens_an_object(opening) and recognises(opening)
    if opening[0] not in CLOSERS or re.match(r"\[[A-Za-z ]{4,}\]", opening):  # the latter is SadMan's `[Puzzle]`
        return False
    first, _, rest = opening.partition("\n")
    return not (rest.lstrip()[:1] == first[0] and first.rstrip().endswith(CLOSERS[first[0]]))


def _unwrapped(text: str) -> str:
    """The text without the code fence or the comment lines that it may have been copied with."""
    return re.sub(WRAPPING, "", text) if text.lstrip()[0] in "`/" else text


def read(text: str, rules: Rules) -> Iterator[Found]:
    text = _unwrapped(text)
    try:
        yield from json_values.read(parse_json(text), 1, rules, read_lines)
    except JsonSyntaxError:
        if json_values.opens_an_object(text.lstrip().lstrip("[ \n")):
            raise
        yield from read_lines(enumerate(text.split("\n"), 1), rules, report=True)
