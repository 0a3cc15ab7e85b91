"""Tables with a puzzle in each row, under a header that says where: in one column, or in a column for each cell."""

import itertools
import re
from dataclasses import dataclass, replace

from backtrack.support.tables import DELIMITERS
from backtrack.wording import quoted
from puzzles.sudoku.formats import json_values, lines, notations, variants, words
from puzzles.sudoku.formats.notations import links, variant_line
from puzzles.sudoku.formats.symbols import Cells, Unreadable, side_of
from puzzles.sudoku.reading import ReadingOptions

NUMBER = r"\d+"


@dataclass(frozen=True)
class Header:
    delimiter: str
    names: list[str]
    columns: list[int]  # those that may be the puzzle's, the likeliest first; or else those of its cells
    by_cell: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether one column says all that there is to say about a puzzle."""
        return not self.by_cell and not any(map(variants.may_name_a_rule, self.names))

    def is_units(self, text: str) -> bool:
        """Whether the line has only dashes or units, as the one under a header may."""
        fields = set(words.fields(text, self.delimiter)) if self.delimiter in text else set()
        return 0 < len(fields) < 5 and not any(field.isdigit() or len(field) >= lines.SHORTEST for field in fields)

    def is_row(self, text: str, expected: bool) -> bool:
        """Whether the line is one of the table's. A `#` starts a comment only where it has no puzzle in its column."""
        if self.by_cell:
            return text.count(self.delimiter) > lines.SHORTEST - 2 and bool(words.tokens(text))
        if words.without_comment(text) != text and any(self._fills(text, column) for column in self.columns):
            return True
        parts = words.tokens(words.without_comment(text))
        spread = len(parts) > lines.LONGEST_ROW + len(self.names)
        is_footer = links.is_link(text) or (words.is_caption(text) and (": " in text or self.delimiter not in text))
        return bool(parts) and ((expected and not is_footer) or spread or bool(lines.long_runs(parts)))

    def settled_by(self, text: str) -> "Header | None":
        """The header as its first row shows it to be meant: `clues` may be the givens, or a count of them."""
        if self.by_cell:
            return self
        column = next((column for column in self.columns if self._fills(text, column)), self.columns[0])
        cell = self._field(text, column)
        if self.delimiter not in text or (0 < len(cell) < lines.SHORTEST and "e+" not in cell.lower()):
            return None
        return replace(self, columns=[column])

    def read(self, text: str, line: int, options: ReadingOptions) -> Cells:
        row = words.fields(text, self.delimiter)
        named = variants.unread_members(dict(zip(self.names, row, strict=False)), options, "column")
        if not named:  # the columns that are meant for rules have been judged, and any other may be a title
            others = (field for name, field in zip(self.names, row, strict=False) if not variants.may_name_a_rule(name))
            titles = (field for field in others if not (links.is_link(field) or variant_line.header_in(field)))
            named = lines.rules_beside(" ".join(titles), options)
        return self._cells(row, line, options).leaving_out(named)

    def _cells(self, row: list[str], line: int, options: ReadingOptions) -> Cells:
        if self.by_cell:
            if not side_of(len(self.columns)):
                raise Unreadable(lines.wrong_count(len(self.columns)), line)
            if len(row) <= max(self.columns) or any(row[len(self.names) :]) or len(row) < len(self.names) - 1:
                raise Unreadable(f"the row has {len(row)} fields, and the header has {len(self.names)}", line)
            return Cells([row[column] for column in self.columns], line)
        field = words.without_comment(words.with_dots("".join(row[self.columns[0] :][:1]), options.blank))
        if not field.strip():
            raise Unreadable(f"the puzzle's column is empty, under {quoted(self.names[self.columns[0]])}", line)
        return notations.read(field, line, options) or lines.in_field(field, line)

    def _field(self, text: str, column: int) -> str:
        return "".join(words.fields(text, self.delimiter)[column : column + 1])

    def _fills(self, text: str, column: int) -> bool:
        field = words.without_comment(self._field(text, column))
        return len(field) >= lines.SHORTEST and not words.is_prose(words.tokens(field)[-1:])


def header_of(whole: str, text: str) -> Header | None:
    """The header that a line is, if any. `text` is the line without its comment, but `#` can also head a column."""
    if "#" in whole and "#" in words.fields(whole)[:-1]:
        text = whole
    delimiter = max(DELIMITERS, key=text.count)
    if delimiter not in text or (len(text) < 2 * lines.SHORTEST and not any(map(str.isalpha, text))):
        return None
    if json_values.opens_an_object(text.strip()) or variant_line.header_in(text):
        return None  # The statements of a typed puzzle can look like the names of cells.
    names = words.fields(text, delimiter)
    if len(names) >= lines.SHORTEST and (columns := _cell_columns(names)):
        return Header(delimiter, names, columns, by_cell=True)
    columns = lines.puzzle_names(names) if sum(map(bool, names)) > 1 else []
    is_data = columns and (lines.long_runs(words.tokens(text)) or len(words.tokens(text)) > 2 * lines.LONGEST_ROW)
    return Header(delimiter, names, columns) if columns and not is_data else None


def _cell_columns(names: list[str]) -> list[int]:
    """The columns whose headings differ only in their numbers, as `c0` to `c80` or `r1c1` to `r9c9` do."""
    if len(set(names)) < len(names) - 2:  # headings differ, and cells do not
        return []
    patterns = [re.sub(NUMBER, "0", name) for name in names]
    if len(set(patterns)) > 8:  # the rows are letters, as in `A1` to `I9`
        patterns = [
            "r0c0" if pattern[1:] == "0" and pattern[0] in "ABCDEFGHIJabcdefghij" else pattern for pattern in patterns
        ]
    groups = [
        (pattern.lower(), list(group)) for pattern, group in itertools.groupby(range(len(names)), patterns.__getitem__)
    ]
    for pattern, columns in sorted(groups, key=lambda group: not side_of(len(group[1]))):
        if len(columns) == 2 * 81:  # the puzzle, and then its solution
            columns = columns[:81]
        # Fewer columns than these are those of one grid. A group that lacks a column is taken, so as to report it.
        enough = len(columns) > lines.LONGEST_ROW + 1 or (len(columns) >= lines.SHORTEST and pattern.count("0") > 1)
        if enough and (side_of(len(columns)) or pattern != "0") and not pattern.startswith(("sol", "ans")):
            return sorted(columns, key=lambda column: _in_reading_order(names[column]))
    return []


def _in_reading_order(name: str) -> str:
    return re.sub(NUMBER, lambda number: number[0].zfill(4), name.lower())


def ends_in_quotes(raw: str, header: Header | None) -> bool:
    """Whether a table's row stops inside a quoted field, which the next line goes on with."""
    if '"' not in raw:
        return False
    text = raw if header else words.without_comment(raw)
    before = text.replace('""', "").rpartition('"')[0]
    is_open = text.count('"') % 2 and before[-1:] in ",;\t" and not text.lstrip().startswith(("{", "["))
    return bool(is_open and (header or lines.long_runs(words.tokens(text))))


def continues(raw: str) -> bool:
    """Whether a line can go on with a quoted field. One that is never closed must not swallow the rows below."""
    return raw.count('"') % 2 == 1 or not lines.long_runs(words.tokens(raw))
