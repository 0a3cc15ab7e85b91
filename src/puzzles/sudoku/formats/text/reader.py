"""Deciding what each line of a text is, and handing it to the reader for puzzles or for rows."""

import logging
import re
from collections.abc import Iterable, Iterator

from backtrack import InputError
from backtrack.support.json_text import JsonSyntaxError, parse_json
from backtrack.wording import quoted
from puzzles.sudoku.formats import json_values, lines, notations, variants, words
from puzzles.sudoku.formats.symbols import Cells, Found, Unreadable
from puzzles.sudoku.formats.text import datasets, rows, spaces
from puzzles.sudoku.formats.text.grids import Table
from puzzles.sudoku.formats.text.rows import Row
from puzzles.sudoku.rules import Rules

MOST_LINE = 100_000
MOST_FIELD_LINES = 100  # in one quoted field
MOST_ROWS = 3600  # held before they are read; a multiple of every common size

SECTION = r"\[([A-Za-z ]{4,})\]"
SADMAN_EXTRAS = {"state", "pencilmarks", "colours", "colors", "pencilmarkcolours", "solution", "history"}
SIMPLE_SUDOKU_MOVE = r"[IE]\d{3,5}"
TITLE = r"(?i)[^\W\d]+\W{0,3}(no\W{0,2})?\d+\W*$|.*:$|\W*[-=*\[]|`{3}"
FOOTER = r"(?i)[^\W\d]+( [^\W\d]+)?: +\S|©|\(c\)|(copyright|page|total|(generated|created|made) (by|with|on))\b"
COUNT = r"\d{1,12}"


def read_lines(numbered: Iterable[tuple[int, str]], rules: Rules) -> Iterator[Found]:
    """The puzzles in text that a document holds, given with the document's line numbers."""
    reader = TextReader(rules)
    for line, text in numbered:
        for part in text.split("\n"):
            yield from reader.feed(line, part)
    yield from reader.finish()


class TextReader:
    """Feed it lines, and it yields the cells of each puzzle, or why one cannot be read.

    Titles, headers and notes are passed over. A line that may be a damaged puzzle never is.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.header: datasets.Header | None = None
        self.last_puzzle_line = -1  # of the last puzzle that had a line to itself
        self._record: tuple[int, str] | None = None  # a CSV row that waits for the rest of a quoted field
        self._drawing: list[tuple[int, str]] = []  # lines that wait because their spaces may be blanks
        self._rows: list[Row] = []  # rows that wait for the rest of their grid
        self._skipping = False  # in a section of a SadMan file that is not the puzzle
        self._gap = self._border = False
        self._title = ""

    def can_hand_over(self, line: int) -> bool:
        """Whether the scanner may go on from this line: a puzzle has just had a line to itself, and nothing waits."""
        waiting = self._record or self._drawing or self._rows
        return self.last_puzzle_line == line - 1 and not waiting and (not self.header or self.header.is_plain)

    def feed(self, line: int, raw: str) -> Iterator[Found]:
        first = line
        if self._record and line - self._record[0] < MOST_FIELD_LINES and datasets.continues(raw):
            first, raw, self._record = self._record[0], f"{self._record[1]} {raw}", None
        drawn = spaces.may_be_drawn(raw, bool(self._drawing))
        if self._record or (self._drawing and not drawn):
            yield from self._read_waiting_lines()
        if drawn:
            self._drawing.append((line, raw))
            if len(self._drawing) > MOST_ROWS:
                yield from self._read_waiting_lines(spaces.end_of_whole_grids(self._drawing))
        elif len(raw) <= MOST_LINE and datasets.ends_in_quotes(raw, self.header):
            self._record = first, raw
        else:
            yield from self._read_or_report(first, raw)
            if self.last_puzzle_line == first:
                self.last_puzzle_line = line

    def finish(self) -> Iterator[Found]:
        yield from self._read_waiting_lines()
        yield from self._read_rows()

    def _read_waiting_lines(self, most: int = MOST_ROWS) -> Iterator[Found]:
        waiting = [self._record] if self._record else spaces.with_dots(self._drawing[:most])
        self._record, self._drawing = None, self._drawing[most:]
        for line, raw in waiting:
            yield from self._read_or_report(line, raw)

    def _read_rows(self) -> Iterator[Found]:
        """Read the rows that are waiting, now that something else has come."""
        waiting, self._rows = self._rows, []
        for found in Table(waiting, self.rules).read() if waiting else ():
            if isinstance(found, Row):
                yield from self._stray_row(found)
                continue
            if isinstance(found, Cells) and len(found.texts) <= lines.LONGEST_ROW and len(waiting[0].text) >= 16:
                self.last_puzzle_line = found.line
            yield found

    def _read_or_report(self, line: int, raw: str) -> Iterator[Found]:
        try:
            yield from self._read(line, raw)
        except InputError as error:
            yield from self._read_rows()
            self.last_puzzle_line = line
            yield Unreadable(str(error), line, getattr(error, "text", ""))

    def _read(self, line: int, raw: str) -> Iterator[Found]:
        whole = raw if len(raw) > MOST_LINE else words.normal(raw)
        if len(whole) > MOST_LINE:
            raise InputError(f"the line is longer than the limit of {MOST_LINE:,} characters")
        text = words.without_comment(words.with_dots(whole, self.rules.blank))
        if "N4" in text and notations.variant_line.is_packed(text):
            text = raw  # its data may look like a comment, or like a number to tidy
        if "[" in text and (section := re.fullmatch(SECTION, text.strip())):
            yield from self._read_rows()
            self._skipping = section[1].lower().replace(" ", "") in SADMAN_EXTRAS
        elif self._skipping or self._is_move(text):
            self._gap = True
        elif header := datasets.header_of(whole, text):
            yield from self._read_rows()
            self.header, self.last_puzzle_line = header, -1
        elif found := self._json_line(line, raw.strip()) or self._record_in(line, whole) or self._puzzles(line, text):
            yield from self._read_rows()
            self.last_puzzle_line = line
            yield from found
        else:
            yield from self._part_of_a_grid(line, text)

    def _is_move(self, text: str) -> bool:
        """Whether it is one of the moves that Simple Sudoku lists below the grid of a saved game."""
        below_a_grid = len(self._rows) >= 9 and len(self._rows[-1].text) >= 9
        return below_a_grid and bool(re.fullmatch(SIMPLE_SUDOKU_MOVE, text.strip()))

    def _json_line(self, line: int, text: str) -> list[Found]:
        if not json_values.opens_an_object(text):
            return []
        try:
            found = list(json_values.read(parse_json(text, line), line, self.rules, read_lines))
        except JsonSyntaxError:
            if found := self._puzzles(line, text):
                return found
            raise
        return found or [Unreadable("this JSON has no puzzle in it", line)]

    def _record_in(self, line: int, whole: str) -> list[Found]:
        """The puzzle of a data set's row. A header is dropped if the first row under it does not fit it."""
        if not self.header or self.rules.jigsaw:
            return []
        expected = self.last_puzzle_line == line - 1 and not (re.match(FOOTER, whole) or notations.links.is_link(whole))
        if not self.header.is_row(whole, expected):
            return []
        if self.last_puzzle_line < 0:
            self.header = self.header.settled_by(whole)
        return [self.header.read(whole, line, self.rules)] if self.header else []

    def _puzzles(self, line: int, text: str) -> list[Found]:
        if cells := notations.read(text, line, self.rules):
            return [cells]
        if notations.links.is_link(text):
            return []
        variants.refuse_typed_clue(text, line)
        if "{" in text or '":' in text:  # an object that is not quite JSON
            variants.refuse_rules(dict(re.findall(r"\b(\w+)\W? *: *(\S[^,}]*)", text)), line, self.rules)
        parts = words.tokens(text)
        lines.refuse_rounded(text, parts, line)
        found = lines.in_runs(parts, line, self.rules, listed=rows.lists_strings(text))
        if found and not (len(found) > 3 and len(found[0].texts) <= lines.LONGEST_ROW):
            return [*found]
        if len(parts) > 3 and len(text) > lines.LONGEST_ROW and (bare := rows.without_brackets(text)):
            return [spread] if (spread := lines.spread_out(bare, words.tokens(bare), line)) else []
        return []

    def _part_of_a_grid(self, line: int, text: str) -> Iterator[Found]:
        if not text.strip(" \f\v"):
            self._gap = True
        elif rows.is_border(text):
            self._gap, self._border = self._gap or self._border, True  # two borders together part two grids
        elif found := rows.rows_of(text, self._rows[-1] if self._rows else None):
            if len(self._rows) >= MOST_ROWS and (self._gap or len(self._rows) == MOST_ROWS) and self._ends_a_grid():
                yield from self._read_rows()
            for cells, delimited in found:
                self._rows.append(Row(line, cells, delimited, self._gap))
                self._gap = self._border = False
        elif words.tokens(text):
            yield from self._read_rows()
            self._prose(line, text.strip())
        else:
            self._gap |= not any(bracket in text for bracket in "([{|")

    def _ends_a_grid(self) -> bool:
        """Whether the waiting rows can be read now. Holding them all would take memory without bound."""
        found = list(Table(self._rows, self.rules).read())
        return isinstance(found[-1:] and found[-1], Cells) or len(self._rows) >= 2 * MOST_ROWS

    def _prose(self, line: int, text: str) -> None:
        """Pass over a title or a note. Raises `Unreadable` if it may stand for a puzzle."""
        if run := words.data_in(text):
            cause = f"{quoted(run)} looks like a puzzle, in a form that is not known"
            raise Unreadable(f"{cause}; name an unusual blank with --blank, or start a comment with #", line, run)
        if notations.links.is_link(text):
            logging.getLogger("backtrack").warning(f"The link on line {line} holds no puzzle, and is not fetched.")
        elif self.last_puzzle_line < 0:
            self._title = text
        elif self.last_puzzle_line == line - 1 and text != self._title and not _is_caption(text):
            raise Unreadable(f"{quoted(text)} is not a puzzle; start a comment with #", line, text)

    def _stray_row(self, row: Row) -> Iterator[Unreadable]:
        """A row on its own is a count, a title or a header, unless it may be the remains of a puzzle."""
        text = row.text
        in_collection = self.last_puzzle_line == row.line - 1 and not row.dashes
        cut_short = len(text) > 7 and not (re.fullmatch(COUNT, text) or row.is_header or row.dashes)
        in_sheet = row.delimited and len(row.cells) >= 9 and len(text) > 1 and text.isdigit() and not row.is_header
        if in_sheet and not in_collection:
            yield Unreadable("this row belongs to no whole grid", row.line, text)
        elif in_collection or (cut_short and sum(map(str.isalpha, text)) < 3):
            self.last_puzzle_line = row.line
            yield Unreadable(lines.wrong_count(max(len(text), len(row.cells))), row.line, text)


def _is_caption(text: str) -> bool:
    return bool(re.match(TITLE, text) or re.match(FOOTER, text))
