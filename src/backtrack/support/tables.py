"""Lines of plain text, CSV or a Markdown table, as rows of cells. A workbook is read as CSV, so it comes here too."""

import csv
import io
import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from backtrack.errors import InputError

DELIMITERS = ",;\t|"
MOST_LINES_IN_FIELD = 50

FENCE_OR_EXCEL_HINT = re.compile(r'```\w*|"?sep=."?')
UNDER_MARKDOWN_HEADER = re.compile(r"\|?( *:?-{2,}:? *\|| *:-:? *\|| *-: *\|)+( *:?-+:? *)?")
EMPHASIS = re.compile(r"(\*\*|__|\*|_|`)([^*_`]|[^*_`].*[^*_`])\1")

Sheet = list[list[str]]


class Row(NamedTuple):
    line: int
    text: str  # The row as it was written.
    cells: list[str]
    delimiter: str  # Empty if only spaces are between the cells.


def table_rows(lines: Iterable[str], first_line: int = 1) -> Iterator[Row]:
    """A row for each line, or for several if a quoted field runs over them. Lines of mere markup are left out."""
    source, number = iter(lines), first_line
    ahead: deque[str] = deque()
    rows_with_bars = 0
    while (text := ahead.popleft() if ahead else next(source, None)) is not None:
        line = number
        if text.count('"') % 2:
            ahead.extend(itertools.islice(source, MOST_LINES_IN_FIELD - len(ahead)))
            for _ in range(_lines_to_close_quote(text, ahead)):
                text += " " + ahead.popleft()
                number += 1
        number += 1
        rows_with_bars = rows_with_bars + 1 if "|" in text else 0
        is_under_header = rows_with_bars == 2 and UNDER_MARKDOWN_HEADER.fullmatch(text.strip())
        if not (is_under_header or FENCE_OR_EXCEL_HINT.fullmatch(text.strip())):
            yield row_of(text, line)


def row_of(text: str, line: int = 0) -> Row:
    delimiter = delimiter_of(text)
    try:
        return Row(line, text, split_cells(text, delimiter), delimiter)
    except InputError as error:
        raise InputError(str(error), line or None) from None


def delimiter_of(text: str) -> str:
    """The commonest of the `DELIMITERS` outside quotes, or an empty string if there is none."""
    unquoted = "".join(text.split('"')[::2]) if text.count('"') % 2 == 0 else text
    if unquoted.lstrip().startswith("|") and unquoted.rstrip().endswith("|"):
        return "|"
    delimiter = max(DELIMITERS, key=unquoted.count)
    return delimiter if delimiter in unquoted else ""


def split_cells(text: str, delimiter: str) -> list[str]:
    """The cells of one row, without the quotes and spaces around them."""
    if not delimiter:
        return text.split()
    if delimiter == "|":
        text = text.replace("&nbsp;", " ").strip().removeprefix("|").removesuffix("|")
    try:
        cells = [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error as error:
        raise InputError(f"this is not a row of a table: {error}") from None
    if delimiter == "|":
        return [marked[2] if (marked := EMPHASIS.fullmatch(cell)) else cell for cell in cells]
    return cells


def as_csv(rows: Iterable[Iterable[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _lines_to_close_quote(text: str, following: Iterable[str]) -> int:
    """How many of the following lines belong to this row. None do if its quote is never properly closed."""
    if text.lstrip().startswith(("#", "//", "%", "{", "[")):  # a comment, or JSON
        return 0
    reader = csv.reader([text, *following], delimiter=delimiter_of(text) or ",", skipinitialspace=True, strict=True)
    try:
        next(reader)
    except csv.Error:
        return 0
    return reader.line_num - 1
