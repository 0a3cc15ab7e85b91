"""One line of text as a row of a grid: its cells, and the note that may follow them."""

import functools
import re
import string
from dataclasses import dataclass

from puzzles.sudoku.formats import lines, words
from puzzles.sudoku.formats.symbols import BLANK_MARKS, BLANKS, Cells, Unreadable, is_whole_float, side_of, tidy

ASSIGNMENT = r"""^\s*[A-Za-z_][^="']{0,80}=[\w.\s]{0,40}(?=[\[({"'])"""  # `grid = np.array`
ROW_NAME = r"(?i)^(\W{0,20})(?:row|line)[ _]?(?=\d)"
LABEL_BEFORE_FIELDS = r"^(\s*r?\d{1,2})[.:)] +(?=\w{0,2}([,;]))"  # `1: 5,3,`
NOTE_SIGN = r"(?<=[\s,;])(<-|-- [^\W\d]{3}|\w+=|[\[(][^\[\]()]*[\])]\s*$)"
DATE = r"(\d{4}-\d\d-\d\d|\d\d[./-]\d\d[./-]\d{4})([ T]\d\d:.*)?"
MOVE = r"[IE]\d{3,5}|(?i:r\dc\d)\b.*"  # as saved games list them below the grid
BRACKETS = str.maketrans("[](){}", "\n" * 6)
DASHES = frozenset("-_–—")


@dataclass(eq=False)
class Row:
    """A line that is not prose. A blank line and a border have no cells."""

    line: int
    text: str
    cells: list[str]
    delimited: bool = False  # as in a spreadsheet, so its cells may be empty
    note: str = ""
    gap: int = 0  # the lines that part it from the row above; one border does not

    @functools.cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def is_dashes(self) -> bool:
        """Whether it may be a rule across the grid instead of a row of blanks."""
        return len(marks := set("".join(self.filled))) == 1 and marks <= DASHES | {"*"}

    @property
    def is_data(self) -> bool:
        """Whether it may be the remains of a puzzle if no grid uses it, and not a count, an id or a heading."""
        is_wide = len(self.cells) > (8 if self.delimited else 12) and len(self.filled) > 1
        return is_wide and sum(map(str.isalpha, self.cells)) < 3 and not (self.numbered_columns or self.is_dashes)

    @functools.cached_property
    def numbered_columns(self) -> int:
        """How many columns it would number, if it were a heading."""
        labels = self.filled[1:] if self.filled and _rank(self.filled[0]) is None else self.filled
        return len(labels) if counts_up(labels) else 0


def counts_up(labels: list[str]) -> bool:
    """Whether they run 1, 2, 3 or 0, 1, 2 or A, B, C, perhaps with a prefix such as `r`, or without the letter I."""
    if len(labels) < 4 or (first := _rank(labels[0])) not in (0, 1):
        return False
    ranks, in_order = list(map(_rank, labels)), range(first or 0, (first or 0) + len(labels))
    return ranks == list(in_order) or (labels[0].isalpha() and ranks == [rank + (rank > 8) for rank in in_order])


def _rank(label: str) -> int | None:
    """The place that a label such as `3`, `r3`, `3.` or `C` stands for."""
    label = label.removesuffix(".")
    number = label.lstrip(string.ascii_letters + " _")
    if number.isdecimal() and len(number) < 3:
        return int(number) if int(number) <= 26 else None
    return ord(label.upper()) - ord("@") if len(label) == 1 and label in string.ascii_letters else None


def is_border(text: str) -> bool:
    """Whether it has signs that no row of blanks has: `+---+`, `=====`, `*---*`."""
    signs = set(text) - set(" \t|")
    if not signs <= DASHES | set("=+:~`.*'"):
        return False
    return bool(signs & set("=+:~`") or (signs & DASHES and signs & set(".*'")))


def _in_brackets(text: str) -> list[str]:
    """The rows of a list literal, or else the line as one piece without its brackets."""
    pieces = text.translate(BRACKETS).split("\n")
    lengths = {at: piece.count(",") + 1 if "," in piece else len(piece.split()) for at, piece in enumerate(pieces)}
    lists = [at for at in lengths if lengths[at] > 3]
    if len(lists) > 3 or (lists and all(lengths[at] > 8 for at in lists)):
        return [pieces[at] for at in lists]
    return [" ".join(piece for piece in pieces if piece.strip(" ") not in (",", ";"))]


def rows_of(text: str, line: int, comment: str = "") -> list[Row]:
    """The rows on a line, or none if it is prose. Only a list literal has several."""
    if not text.strip("0123456789, |"):  # the usual case, with nothing to take off
        return [Row(line, text, *_cells(text), note=comment)]
    if re.fullmatch(f"{DATE}|{MOVE}", text.strip(' \t,;"')):
        return []
    bare = re.sub(LABEL_BEFORE_FIELDS, r"\1\2", re.sub(ROW_NAME, r"\1r", re.sub(ASSIGNMENT, "", text)))
    if len(parts := words.tokens(bare.lower())) == 9 and all(part.removeprefix("u").isdigit() for part in parts):
        bare = bare.lower().replace("u", "")  # SudoCue writes `u5` for a digit that the player has placed
    if _has_a_slip(fields := words.fields(bare)):
        return [Row(line, text, fields, delimited=True)]
    bare, note = _without_note(bare)
    if is_border(text) or (is_border(bare) and len(bare) > 8):
        return [Row(line, text, [])]
    rows = [Row(line, text, *_cells(piece), note=f"{note} {comment}".strip()) for piece in _in_brackets(bare)]
    return [] if any(_is_title(row, bool(note)) for row in rows) else rows


def spread_out(text: str, line: int) -> list[Cells]:
    """The puzzle of a line that is too long for a row, and has separators between its cells or groups of cells."""
    rows = rows_of(text, line) if len(text) > lines.LONGEST_ROW else []
    if len(rows) != 1 or len(cells := rows[0].cells) <= lines.LONGEST_ROW + 2 or len(words.tokens(text)) < 4:
        return []
    for whole in cells, rows[0].filled:
        if side_of(len(whole)) and len(whole) > lines.LONGEST_ROW and not rows[0].is_dashes:
            return [Cells(whole, line)]
    if len(cells) > lines.LONGEST_ROW + 10 and all(cells) and not rows[0].is_dashes:
        raise Unreadable(lines.wrong_count(len(cells)), line, "".join(cells))
    return []


def _is_title(row: Row, has_words: bool) -> bool:
    if has_words and (len(row.cells) < 4 or (words.is_prose(row.cells[:1]) and len(row.cells) < 9)):
        return True
    return words.is_prose(row.cells) or (row.delimited and len(row.filled) == 1 and len(row.filled[0]) > 4)


def _has_a_slip(fields: list[str]) -> bool:
    """Whether it is plainly a sheet's row but for one cell, such as `#N/A`, which the message should then name."""
    filled = [field for field in fields if field]
    odd = [field for field in filled if len(field) > 2 and field not in BLANKS and field[0] not in "[({"]
    if len(fields) <= 5 or len(odd) != 1:
        return False
    is_error = odd[0].upper().startswith(("#N", "#DIV", "#REF", "#VALUE", "N/A"))
    return is_error or (odd != filled[-1:] and sum(map(str.isdigit, filled)) > 1)


def _without_note(text: str) -> tuple[str, str]:
    """A note starts at a sign such as `<-`, at a word, or at a rating that is not shaped like the cells before it."""
    sign = re.search(NOTE_SIGN, text)
    is_a_list = sign and sign[0][0] in "[(" and text.lstrip()[0] in "[({"
    end = sign.start() if sign and not is_a_list and len(text[: sign.start()].replace(" ", "")) > 4 else len(text)
    previous = ""
    for token in words.TOKEN.finditer(text, 0, end):
        stands_out = token.start() > 6 and previous and len(previous) not in range(2, 6) and _may_be_a_note(token[0])
        if stands_out or words.is_word(token[0]):
            end = token.start()
            break
        previous = token[0]
    head = text[:end].rstrip('"[(') if end < len(text) else text
    return head[:-1] if end < len(text) and head.endswith(tuple(",;\t")) else head, text[end:].strip(' \t,;"')


def _may_be_a_note(token: str) -> bool:
    """Whether it is like `7.2` or `ok`. A group of cells can be too."""
    is_rating = token[0] != "." and token.replace(".", "", 1).isdigit() and "." in token and not is_whole_float(token)
    return 1 < len(token) < 6 and token not in BLANKS and (is_rating or (token.isalpha() and not token.isupper()))


def _cells(text: str) -> tuple[list[str], bool]:
    """The cells of a row, and whether a delimiter parts each from the next."""
    if "||" in text and not set(BLANK_MARKS + "0 ").isdisjoint(
        text.strip()
    ):  # a wall, since blanks are shown otherwise
        text = text.replace("||", "|")
    fields = words.fields(text)
    is_trimmed = "|" not in text and ("" in fields or "\t" in text) and all(len(field) < 3 for field in fields)
    if len(fields) < (2 if is_trimmed else 4) or any(
        len(field) > 2 and len(words.tokens(field)) > 1 for field in fields
    ):
        return _ungrouped(words.tokens(text)), False
    return _ungrouped(fields) if all(fields) and "\t" not in text else fields, True


def _ungrouped(parts: list[str]) -> list[str]:
    """A cell for each part, unless the parts are groups of cells, as in `53. .7. ...`. A label stays whole."""
    if len(parts) > 3 and all(map(is_whole_float, parts)):  # NumPy prints 5 as `5.`
        return [part.partition(".")[0] for part in parts]
    are_marks = len(parts) in (4, 5) and set("".join(parts)) <= set("12345"[: len(parts)]) and min(map(len, parts)) < 4
    if (
        are_marks
        or counts_up(parts)
        or (len(parts) > 3 and all(len(part) == 1 or part in BLANKS for part in parts[1:]))
    ):
        return list(map(tidy, parts))
    lengths = set(map(len, parts[1:]))
    if len(lengths) == 1 and len(parts) - 1 <= len(parts[1]) != len(parts[0]) and _rank(parts[0]) is not None:
        return [parts[0], *"".join(parts[1:])]
    are_groups = len(parts) < 6 or (
        lengths == {len(parts[0])} and len(parts[0]) > 2 and lines.has_blanks("".join(parts))
    )
    return list("".join(parts)) if are_groups else list(map(tidy, parts))
