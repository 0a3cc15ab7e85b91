"""Puzzles anywhere in a JSON value."""

import contextlib
import itertools
import re
from collections.abc import Callable, Collection, Container, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from backtrack import InputError
from backtrack.support.json_text import Items, Text
from backtrack.wording import quoted
from puzzles.sudoku.formats import lines, variants
from puzzles.sudoku.formats.json_values import programs
from puzzles.sudoku.formats.symbols import NO_CANDIDATES, Cells, Found, Unreadable, side_of, tidy, to_puzzle
from puzzles.sudoku.geometry import SAMURAI
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.unread import a_rule

ReadLines = Callable[[Iterable[tuple[int, str]], ReadingOptions], Iterator[Found]]
SOLUTION_KEYS = ("solution", "solved", "answer")
SHORT_FORMS = r"sudokupad\.app/scf|sudokuexchange\.com/.*[?&]s=|\?sudoku/\d"  # These hold a puzzle in few characters.
REGION_KEYS = ("regions", "region_map", "map")


def opens_an_object(text: str) -> bool:
    return text.startswith("{") and bool(re.match(r'\{\s*"[^"]*"\s*:', text))


def read(value: Any, line: int, options: ReadingOptions, read_lines: ReadLines) -> list[Found]:
    """The puzzles in a value that starts on `line`. Strings go to `read_lines`, so they can have any form of text."""
    return _Search(options, read_lines).in_value(value, line)


@dataclass
class _Search:
    options: ReadingOptions
    read_lines: ReadLines

    def in_value(self, value: Any, line: int) -> list[Found]:
        if isinstance(value, dict):
            line = next((member.line for member in value.values() if isinstance(member, Text | Items)), line)
            try:
                return self.in_object(value, line)
            except Unreadable as error:
                return [error]
        if isinstance(value, Text):
            return self.in_texts([value]) if len(value) >= lines.SHORTEST and not _is_bare_link(value) else []
        return self.in_list(value) if isinstance(value, Items) and value else []

    def in_list(self, items: Items) -> list[Found]:
        if all(isinstance(item, Text) for item in items):
            lengths = list(map(len, items))
            if min(lengths) >= lines.SHORTEST or (max(lengths) > 3 and not side_of(len(items))):
                return self.in_texts(items)
        if all(map(_is_scalar, items)):
            return _in_flat_list(items)
        if all(map(_is_row, items)) and len(items) > 2:
            return [_in_rows(items)]
        found = [self.in_value(item, items.line) for item in items]
        if any(found) and all(isinstance(item, dict) for item in items):
            found = [each or [Unreadable(f"item {n} has no puzzle", items.line)] for n, each in enumerate(found, 1)]
        return [entry for each in found for entry in each]

    def in_object(self, members: dict[str, Any], line: int) -> list[Found]:
        if cells := programs.read(members, line, self.options):
            return [cells]
        stated = programs.record_keys(members)
        members = {key: value for key, value in members.items() if key not in stated}
        keys = list(members)
        named = [keys[at] for at in lines.puzzle_names(keys)]
        regions = [key for key in keys if key.lower() in REGION_KEYS]
        solutions = [key for key in keys if key.lower().startswith(SOLUTION_KEYS)]
        others = [key for key in keys if key not in named + regions + solutions]
        damaged = next((key for key in named if _may_be_a_puzzle(members[key], bool(solutions))), None)
        # A solution is read only when it is all there is, and never in place of a damaged puzzle.
        for choice in (*([key] for key in named), others, [] if damaged else solutions[:1]):
            if found := self.under(choice, members, line):
                maps = self.under(regions, members, line)
                unread = self.unread(found, maps, members)
                puzzles = [_with_rules(each, stated, unread) for each in itertools.chain(*found.values())]
                if self.options.jigsaw:
                    return [*puzzles, *itertools.chain(*maps.values())]
                if solutions and solutions[0] not in found and "nodes" not in members:  # A record's is no setter's.
                    return self.with_solution(puzzles, members[solutions[0]], line)
                return puzzles
        if damaged:
            raise _damaged(damaged, members[damaged], line)
        return []

    def under(self, keys: list[str], members: dict[str, Any], line: int) -> dict[str, list[Found]]:
        return {key: found for key in keys if (found := self.in_value(members[key], line))}

    def unread(self, puzzles: Container[str], maps: Collection[str], members: dict[str, Any]) -> tuple[str, ...]:
        """What the keys beside the puzzles may say about their rules."""
        beside = [key for key in members if key not in maps and (key not in puzzles or variants.may_name_a_rule(key))]
        unused = [a_rule(f"in the key {quoted(key)}, a jigsaw map") for key in maps if not self.options.jigsaw]
        return (*unused, *variants.unread_members({key: members[key] for key in beside}, self.options))

    def with_solution(self, found: list[Found], value: Any, line: int) -> list[Found]:
        """Keeps a solution that the rules reject. Many generators store one of several, so any other says nothing."""
        match found, self.in_value(value, line):
            case [Cells() as cells], [Cells() as solved] if len(cells.texts) == len(solved.texts):
                with contextlib.suppress(InputError):
                    puzzle, digits = to_puzzle(cells, self.options), to_puzzle(solved, self.options).givens
                    if all(digits) and not puzzle.is_solved_by(digits):
                        return [cells._replace(setters_solution=digits)]
        return found

    def in_texts(self, texts: list[Text]) -> list[Found]:
        return list(self.read_lines(((text.line, text) for text in texts), self.options))


def _with_rules(found: Found, stated: dict[str, Any], unread: tuple[str, ...]) -> Found:
    if not isinstance(found, Cells):
        return found
    return programs.with_record(found._replace(not_applied=(*found.not_applied, *unread)), stated)


def _is_bare_link(text: str) -> bool:
    """Whether it is a link that is too short to hold a puzzle, such as the address of a source."""
    return text.startswith("http") and len(text) < 81 and not re.search(SHORT_FORMS, text)


def _may_be_a_puzzle(value: Any, has_solution: bool) -> bool:
    """Whether a value under a key such as `puzzle` is meant as one, and is not a number or a name for it."""
    if isinstance(value, int | float):
        return value > 1e15
    return has_solution or (isinstance(value, str) and not any(map(str.isalpha, value)))


def _damaged(key: str, value: Any, line: int) -> Unreadable:
    if isinstance(value, int | float):
        return Unreadable(f"{quoted(key)} is a number, which loses digits; write the puzzle in quotes", line)
    if isinstance(value, str):
        return Unreadable(lines.wrong_count(len(value)), line)
    return Unreadable(f"the key {quoted(key)} holds no puzzle", line)


def _is_scalar(value: Any) -> bool:
    return not isinstance(value, list | dict)


def _is_row(value: Any) -> bool:
    """Whether it is a list of cells, where a cell may be a list of candidates; and not a whole grid."""
    if not isinstance(value, list) or not 3 < len(value) < 36:
        return False
    if all(map(_is_scalar, value)):
        return all(len(str(cell)) < lines.SHORTEST for cell in value)
    lists = [cell for cell in value if isinstance(cell, list)]
    marks = all(0 not in cell and all(isinstance(mark, int) for mark in cell) for cell in lists)
    return bool(lists) and marks and any(len(cell) < len(value) for cell in lists)


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return "".join(map(str, value)) or NO_CANDIDATES
    return tidy(str(value))


def _in_flat_list(cells: Items) -> list[Found]:
    if side_of(len(cells)):
        return [Cells([_cell(cell) for cell in cells], cells.line)]
    if len(cells) > lines.LONGEST_ROW and all(len(_cell(cell)) < 3 or cell is None for cell in cells):
        return [Unreadable(lines.wrong_count(len(cells)), cells.line)]
    return []


def _in_rows(rows: Items) -> Found:
    if list(map(len, rows)) == SAMURAI.row_lengths:
        return Cells([_cell(cell) for row in rows for cell in row], rows.line)
    size = max(map(len, rows), key=[len(row) for row in rows].count)
    for number, row in enumerate(rows, 1):
        if len(row) != size:
            return Unreadable(f"row {number} has {len(row)} cells, and the grid's other rows have {size}", rows.line)
    if len(rows) != size:
        return Unreadable(f"the grid has {len(rows)} rows of {size} cells; it needs as many rows as columns", rows.line)
    if not side_of(size**2):
        return Unreadable(lines.wrong_count(size**2), rows.line)
    return Cells([_cell(cell) for row in rows for cell in row], rows.line)
