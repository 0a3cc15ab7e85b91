"""Deciding what each line of a text is: a whole puzzle, a row of a grid, or neither."""

import re
from collections.abc import Iterable, Iterator, Sequence

from backtrack import InputError
from backtrack.support.json_text import JsonSyntaxError, parse_json
from backtrack.support.text import is_utf8
from backtrack.wording import quoted
from puzzles.sudoku.formats import json_values, lines, notations, variants, words
from puzzles.sudoku.formats.notations import links, variant_line
from puzzles.sudoku.formats.symbols import Cells, Found, Unreadable
from puzzles.sudoku.formats.text import datasets, grids, readings, rows
from puzzles.sudoku.formats.text.notes import Notes
from puzzles.sudoku.formats.text.rows import Row
from puzzles.sudoku.reading import ReadingOptions

MOST_LINE = 100_000
MOST_FIELD_LINES = 100  # in one quoted field
MOST_ROWS = 3600  # held before they are read
# In a SadMan file, each of these headings is followed by a grid that is not a puzzle.
EXTRA_GRIDS = {"[state]", "[pencilmarks]", "[colours]", "[colors]", "[pencilmarkcolours]", "[solution]"}
MEMBER = r"\b(\w+)\W? *: *(\S[^,}]*)"  # of an object that is not quite JSON


def read_lines(numbered: Iterable[tuple[int, str]], options: ReadingOptions, report: bool = False) -> Iterator[Found]:
    """The puzzles in text that a document holds, given with the document's line numbers."""
    reader = TextReader(options)
    for line, text in numbered:
        for part in text.split("\n"):
            yield from reader.feed(line, part)
    yield from reader.finish(report)


class TextReader:
    """Feed it lines, and it yields the cells of each puzzle, or why one cannot be read."""

    def __init__(self, options: ReadingOptions) -> None:
        self.options, self.notes = options, Notes(options)
        self.header: datasets.Header | None = None
        self._header_line = 0, ""  # its number and its text
        self.last_puzzle_line = -1  # of the last puzzle that had a line to itself
        self._record: tuple[int, str] | None = None  # a CSV row that waits for the rest of a quoted field
        self._rows: list[Row] = []  # those that wait for the rest of their grid
        self._extra_rows = 0  # still to come, of a grid that is not a puzzle

    def can_hand_over(self, line: int) -> bool:
        """Whether the scanner may go on from this line: a puzzle has just had a line to itself, and nothing waits."""
        waiting = self._record or self._rows or self.notes.named
        return self.last_puzzle_line == line - 1 and not waiting and (not self.header or self.header.is_plain)

    def feed(self, line: int, raw: str) -> Iterator[Found]:
        first, record, self._record = line, self._record, None
        if record and line - record[0] < MOST_FIELD_LINES and datasets.continues(raw):
            first, raw = record[0], f"{record[1]} {raw}"
        elif record:
            yield from self._read_or_refuse(*record)
        if len(raw) <= MOST_LINE and datasets.ends_in_quotes(raw, self.header):
            self._record = first, raw
            return
        yield from self._read_or_refuse(first, raw)
        if self.last_puzzle_line == first:
            self.last_puzzle_line = line

    def pause(self) -> Iterator[Found]:
        """Give up the puzzle that waits for a footer, since the next line may be long in coming."""
        return self.notes.release(has_footer=not self._rows)

    def finish(self, report: bool) -> Iterator[Found]:
        if self._record:
            yield from self._read_or_refuse(*self._record)
        yield from self._read_rows()
        yield from self.pause()
        self._end_table()
        if report:
            self.notes.report()

    def _read_or_refuse(self, line: int, raw: str) -> Iterator[Found]:
        try:
            yield from self._read(line, raw)
        except InputError as error:
            cause = str(error) if is_utf8(raw) else f"{error}. The line is not UTF-8; save the file as UTF-8"
            yield from self._take(line, [Unreadable(cause, line, getattr(error, "text", ""))])

    def _read(self, line: int, raw: str) -> Iterator[Found]:
        whole = raw if len(raw) > MOST_LINE else words.normal(raw)
        if len(whole) > MOST_LINE:
            raise InputError(f"the line is longer than the limit of {MOST_LINE:,} characters")
        text = words.without_comment(words.with_dots(whole, self.options.blank))
        if "N4" in text and variant_line.is_packed(text):
            text = raw  # its data may look like a comment, or like a number to tidy
        comment = whole[len(text) :]
        if "[" in text and text.lower().replace(" ", "") in EXTRA_GRIDS:
            yield from self._read_rows()
            self._extra_rows = self.notes.size
        elif self._is_extra(text) or (self.header and self.last_puzzle_line < 0 and self.header.is_units(whole)):
            self.notes.unused(line, text)
        elif header := datasets.header_of(whole, text):
            yield from self._read_rows()
            self._end_table()
            self.header, self._header_line, self.last_puzzle_line = header, (line, text), -1
        elif found := self._json(line, raw.strip()) or self._in_data_set(line, whole) or self._on(line, text, comment):
            yield from self._take(line, found)
        elif (text.strip() or not self.notes.bears_on_rules(comment)) and (more := rows.rows_of(text, line, comment)):
            yield from self._hold(more)
        else:
            yield from self._read_rows()
            self._prose(line, text.strip(), comment)

    def _end_table(self) -> None:
        """A header with no rows may have been something else, so it is listed with the lines that were passed over."""
        if self.header and self.last_puzzle_line < 0:
            self.notes.unused(*self._header_line)

    def _is_extra(self, text: str) -> bool:
        """Whether it is a row, or all, of the grid under one of the `EXTRA_GRIDS`."""
        if not self._extra_rows or not text.strip() or rows.is_border(text):
            return False
        is_first, is_whole = self._extra_rows == self.notes.size, any(map(lines.is_grid, words.tokens(text)))
        is_extra = not words.is_prose(words.tokens(text)) and (is_first or not is_whole)
        self._extra_rows = self._extra_rows - 1 if is_extra and not is_whole else 0
        return is_extra

    def _json(self, line: int, text: str) -> list[Found]:
        if not json_values.opens_an_object(text):
            return []
        try:
            found = list(json_values.read(parse_json(text, line), line, self.options, read_lines))
        except JsonSyntaxError:
            if found := self._on(line, text, ""):
                return found
            raise
        return found or [Unreadable("this JSON has no puzzle in it", line)]

    def _in_data_set(self, line: int, whole: str) -> list[Found]:
        """The puzzle of a data set's row. A header is dropped if the first row under it does not fit it."""
        if not self.header or self.options.jigsaw or not self.header.is_row(whole, self.last_puzzle_line == line - 1):
            return []
        if self.last_puzzle_line < 0:
            self.header = self.header.settled_by(whole)
        return [self.header.read(whole, line, self.options)] if self.header else []

    def _on(self, line: int, text: str, comment: str) -> list[Found]:
        """The puzzles that are whole on this line."""
        if cells := notations.read(text, line, self.options):
            return [cells.leaving_out(lines.rules_beside(comment, self.options))]
        if links.is_link(text):
            return []
        variants.refuse_typed_clue(text, line)
        members = dict(re.findall(MEMBER, text)) if "{" in text or '":' in text else {}
        named = variants.unread_members(members, self.options)
        found = lines.puzzles_in(text, line, self.options) or rows.spread_out(text, line)
        return [cells.leaving_out(named or lines.rules_beside(text + comment, self.options)) for cells in found]

    def _take(self, line: int, found: Sequence[Found]) -> Iterator[Found]:
        yield from self._read_rows()
        self.last_puzzle_line = line
        for each in found:
            yield from self.notes.through(each)

    def _hold(self, more: list[Row]) -> Iterator[Found]:
        """Keep rows until their grids end. Holding them all would take memory without bound."""
        if self._rows or more[0].cells or len(more[0].text) > 8:
            self._rows += more
        elif not more[0].text.strip():
            self.notes.gap()
        if len(self._rows) >= MOST_ROWS:
            ends = range(len(self._rows), len(self._rows) - 2 * lines.LONGEST_ROW, -1)
            yield from self._read_rows(next(filter(self._ends_a_grid, ends), None))

    def _ends_a_grid(self, end: int) -> bool:
        *_, last = None, *grids.read(self._rows[:end], Notes(self.options))
        return isinstance(last, Cells) and (self.options.jigsaw or not readings.clashes(last, self.options))

    def _read_rows(self, end: int | None = None) -> Iterator[Found]:
        """Read the rows that are waiting, now that something else has come."""
        waiting, self._rows = self._rows[:end], self._rows[end:] if end else []
        for found in grids.read(waiting, self.notes) if waiting else ():
            if not isinstance(found, Row):
                yield from self.notes.through(found)
            elif found.is_data or self._stands_for_a_puzzle(found.line, found.text.strip()):
                self.last_puzzle_line = found.line
                yield from self.notes.through(grids.why_not([found], self.options))
            else:
                self.notes.unused(found.line, found.text)
        if waiting and not waiting[-1].text.strip():
            self.notes.gap()

    def _stands_for_a_puzzle(self, line: int, text: str) -> bool:
        """Whether the line comes in a list of puzzles, and is no title or footer."""
        return self.last_puzzle_line == line - 1 and not (words.is_caption(text) or self.notes.is_known(text))

    def _prose(self, line: int, text: str, comment: str) -> None:
        """Pass over a title or a note. Raises `Unreadable` if it may stand for a puzzle."""
        if run := words.data_in(text):
            cause = f"{quoted(run)} looks like a puzzle, in a form that is not known"
            raise Unreadable(f"{cause}; name an unusual blank with --blank, or start a comment with #", line, run)
        if links.is_link(text):
            self.notes.warn(f"The link on line {line} holds no puzzle, and is not fetched.")
        elif self._stands_for_a_puzzle(line, text):
            raise Unreadable(f"{quoted(text)} is not a puzzle; start a comment with #", line, text)
        else:
            self.notes.unused(line, text, comment)
