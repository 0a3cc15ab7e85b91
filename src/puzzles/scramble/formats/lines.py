"""A line of a table as fields, without its comment, its numbering, and the brackets and quotes around its labels."""

import re
from typing import NamedTuple

from backtrack import InputError
from backtrack.support.tables import DELIMITERS, delimiter_of, split_cells, table_rows
from puzzles.scramble.formats.labels import normal, split_words
from puzzles.scramble.formats.sides import side_columns

MOST_LINES = MOST_LINE = 5_000
LEGENDS = {"symbols", "pictures", "colors", "colours", "legend", "key", "note", "notes", "name", "title"}
COMMENT = re.compile(r"\s(#\s|//)")
NUMBERING = re.compile(
    r"""(((piece|tile|card)\ ?\#?\ ?|\#)\d+\ ?[:.)=-]? | \d+\ ?[:.)] | [-*•])\s+  # Piece 3, #3, 3. or a bullet
    | ((piece|tile|card)\ )?\w+\ ?[:=]\ (?!.*[:=]\ )  # any name before the line's only colon""",
    re.IGNORECASE | re.VERBOSE,
)
NUMBER_IN_BRACKETS = re.compile(r"\( ?\d+ ?\)")  # as accounts write a negative one
PAIR_IN_BRACKETS = re.compile(r"[(\[] ?['\"]?([\w-]+)['\"]?, ?['\"]?([\w+-]+)['\"]? ?[)\]]")


class Line(NamedTuple):
    number: int
    text: str
    fields: list[str]
    is_numbered: bool = False  # It began with something like `3.` or `Piece 3:`, which is not among its fields.

    @property
    def is_comment(self) -> bool:
        return self.text.startswith(("#", "//"))

    @property
    def may_be_data(self) -> bool:
        """Whether its `#` may instead begin a heading (`#,top`), a piece's number (`#1`) or a label (`#ff0000`)."""
        return self.text[0] == "#" and self.text[1:2] not in "# " and (len(self.fields) >= 4 or self.text[1].isdigit())


def read_lines(text: str) -> list[Line]:
    """The lines that have any field."""
    texts = text.split("\n")
    if (count := sum(bool(line.strip()) for line in texts)) > MOST_LINES:
        raise InputError(f"it has {count:,} lines, and the limit is {MOST_LINES:,}")
    for number, line in enumerate(texts, 1):
        if len(line) > MOST_LINE:
            raise InputError(f"the line is longer than the limit of {MOST_LINE:,} characters", number)
    lines = (_line(row.line, row.text) for row in table_rows(map(normal, texts)) if any(row.cells))
    return [line for line in lines if any(line.fields)]


def _line(number: int, text: str) -> Line:
    text = _without_comment(" ".join(filter(None, text.split(" "))))
    shown = " ".join(text.strip(DELIMITERS).split())
    if not any(map(str.isalnum, text)) and (len(set(text.split())) < 3 or not text.strip("-:|+= ")):  # a rule
        return Line(number, shown, [])
    if text.partition(": ")[0].strip().casefold() in LEGENDS:
        return Line(number, shown, [text])
    quote = '"' if text.startswith('"') else ""  # A spreadsheet puts the number inside the first field's quotes.
    if numbering := NUMBERING.match(text.lstrip(), len(quote)):
        text = quote + text.lstrip()[numbering.end() :]
    return Line(number, shown, _fields(text), bool(numbering))


def _without_comment(text: str) -> str:
    """A ` # ` starts a comment, unless it is in quotes, or in a field that has most of the row after it."""
    if not (comment := COMMENT.search(text, len(text) - len(text.lstrip()))):
        return text
    before, after = text[: comment.start()], text[comment.start() :]
    is_early = max(map(text.count, DELIMITERS)) >= 3 and len(_fields(before)) < 4 and len(_fields(after)) > 1
    return text if is_early or before.count('"') % 2 else before


def _fields(text: str) -> list[str]:
    if len(PAIR_IN_BRACKETS.findall(text)) == 4:
        text = PAIR_IN_BRACKETS.sub(r" \1:\2 ", text)
    if text.startswith("(") and text.rstrip(",").endswith(")") and NUMBER_IN_BRACKETS.sub("", text).count("(") == 1:
        text = text.rstrip(",")[1:-1]
    text = text.replace("[", " ").replace("]", " ").strip(" ")
    if not (delimiter := delimiter_of(text)):
        return list(map(_unquoted, _between_spaces(text)))
    cells = list(map(_unquoted, split_cells(text, delimiter)))
    if sum(map(bool, cells)) > 3 or text in cells:
        return cells
    parts = [part for cell in cells for part in _fields(cell)]  # One cell may hold a whole piece.
    return parts if len(parts) >= 4 else cells


def _between_spaces(text: str) -> list[str]:
    """The fields of a line with no delimiter. Slashes or dashes may stand between them, or quotes around them."""
    if text.count('"') == 2 and text[0] == text[-1] == '"':
        return _fields(text[1:-1])
    for mark in " / ", " - ":
        if text.count(mark) == 3 and not text.endswith((" +", " -")) and " + " not in text:
            return text.split(mark)
    if text.count("/") == 3 and all(len(split_words(field)) == 1 for field in text.split("/")):
        return text.split("/")
    if text.count('"') == 8:
        return split_cells(text, " ")
    return text.split() if side_columns(text.split()) else split_words(text.replace('"', " "))


def _unquoted(field: str) -> str:
    """Quotes go only in pairs, because `A'` is not the same label as `A`. A spreadsheet keeps `-1` as text by `'-1`."""
    field = field.strip()
    if len(field) > 2 and field[0] == field[-1] and field[0] in "'\"":
        return field[1:-1].strip()
    return field[1:] if len(field) > 1 and field[0] == "'" and field[1] in "+-0123456789" else field
