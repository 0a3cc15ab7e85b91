"""MiniZinc data. Its names and arrays mean what the keys and lists of a JSON object do."""

import re
from collections.abc import Iterator

from backtrack.support.json_text import Items
from puzzles.sudoku.formats import json_values
from puzzles.sudoku.formats.symbols import Found
from puzzles.sudoku.formats.text.reader import read_lines
from puzzles.sudoku.rules import Rules

COMMENT = r"%.*|/\*(?s:.*?)(?:\*/|\Z)"
ARRAY = r"(?i)\s*(?:array[12]d\s*\([^\[]*)?\[([^\[\]]*)"


def recognises(opening: str) -> bool:
    if "=" not in opening or not ("array" in opening.lower() or "[|" in opening):
        return False
    return bool(re.search(r"(?i)\w\s*=\s*(array[12]d\s*\(|\[\|)", _without_comments(opening)))


def read(text: str, rules: Rules) -> Iterator[Found]:
    """A name that comes again starts another puzzle, as when several files have been joined."""
    members: dict[str, object] = {}
    line = 1
    for statement in _without_comments(text).split(";"):
        target, equals, value = statement.partition("=")
        if equals and (names := re.findall(r"\w+", target)):
            if names[-1] in members:
                yield from json_values.read(members, line, rules, read_lines)
                members = {}
            members[names[-1]] = _value(value, line + target.count("\n"))
        line += statement.count("\n")
    yield from json_values.read(members, line, rules, read_lines)


def _without_comments(text: str) -> str:
    return re.sub(COMMENT, lambda comment: "\n" * comment[0].count("\n"), text)


def _value(text: str, line: int) -> object:
    """An array as a flat list or a list of rows; anything else as its text."""
    if not (array := re.match(ARRAY, text)):
        return text.strip().strip('"')
    rows = [_items(re.findall(r"[^\s,]+", row.replace("<>", "_")), line) for row in array[1].split("|") if row.strip()]
    return rows[0] if len(rows) == 1 else _items([*rows], line)


def _items(values: list[object], line: int) -> Items:
    items = Items(values)
    items.line = line
    return items
