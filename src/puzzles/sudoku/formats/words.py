"""Telling cells from prose in one line of text."""

import re
import unicodedata

from backtrack.support.tables import DELIMITERS, delimiter_of, split_cells
from puzzles.sudoku.formats.symbols import BLANK_MARKS, BLANKS, tidy

VERTICALS = "│┃║╎╏┆┇┊┋¦!"
BORDERS = str.maketrans(
    {chr(code): "|" if chr(code) in VERTICALS else "=" for code in (*range(0x2500, 0x2580), *map(ord, VERTICALS))}
    | dict.fromkeys("“”„‘’", '"')
    | dict.fromkeys("\ufeff\ufe0f\u200b\x1a", "")
    | {"、": ",", "。": ".", "−": "-", "ー": "-"}
)
LINK = (
    r"""(?:(?i:https?)://|www\.|\b[a-z][\w.-]{0,60}\.(?:com|org|net|app|io|coach)/)[^\s"<>()\[\]|]*[^\s"<>()\[\]|,;']"""
)
COMMENT = r"#(?!N/A|[A-Z][A-Z/0]{2,}[|?])|(?<!:)//|(?<!\S)%"  # but #N/A and #REF! are damaged cells
LABELLED = r"#\d{1,9}[.:)]?\s|#[^\s,;|.\d][^,;\t|]{0,80}[,;\t|]|#\d{1,9}[,;|]"  # `#12 `, or a first field `#tag,`
WHOLE_LINE = r"[\d.+_*?x-]{36}"  # the start of a puzzle that is written on one line
TOKEN = re.compile(r"""[^\s,;:|"'`=+()\[\]{}<>/\\&]+""")
SCIENTIFIC = r"\b\d(\.\d+)?[eE]\+0[01]\b"  # as NumPy saves 5: 5.000e+00
LETTERS = re.compile(r"[^\W\d_]{3,}")
SHORTEST_DATA = 45  # characters; longer than a UUID, a SHA-1 hash or a word
CELL_CHARACTERS = frozenset(BLANK_MARKS + "0123456789ABCDEFGHIJKLMNOPabcdefghijklmnop")
WITHOUT_DIGITS = str.maketrans("", "", "0123456789. ")
CAPTIONS = (*"-=*[`©", "(c)", "copyright", "page", "total", "generated ", "created ", "made ")


def normal(line: str) -> str:
    """The line with ordinary digits and spaces, and `|` and `=` for every kind of border."""
    if not line.isascii():
        line = unicodedata.normalize("NFKC", line).translate(BORDERS)
    if "+0" in line:
        line = re.sub(SCIENTIFIC, lambda number: f"{float(number[0]):g}", line)
    return line.replace("!", "|").replace("\r", " ").replace("\x1a", "")


def without_comment(line: str) -> str:
    """The line up to its comment. A `#` is not one in a link, or in the label or name that comes before a puzzle."""
    if "#" not in line and "//" not in line and "%" not in line:
        return line
    label_ends = 0
    for mark in re.finditer(f"({LINK})|{COMMENT}" if "/" in line else COMMENT, line):
        if not mark.lastindex and mark.start() >= label_ends:
            label_ends = _puzzle_after_label(line, mark.start())
            if not label_ends:
                return line[: mark.start()]
    return line


def _puzzle_after_label(line: str, at: int) -> int:
    """Where the line's puzzle starts, if what looks like a comment at `at` is in a label before it; or else 0."""
    puzzle = re.search(WHOLE_LINE, line)
    if not puzzle or puzzle.start() < at:
        return 0
    if not (parts := tokens(line[:at])):
        in_label = bool(line[:at].strip() or re.match(LABELLED, line[at:]))
    else:
        follows_cells = len("".join(parts)) >= 9 and not is_prose(parts)
        in_label = not follows_cells or line[: puzzle.start()].rstrip('"')[-1] in DELIMITERS
    return puzzle.start() if in_label else 0


def with_dots(line: str, blanks: str) -> str:
    """The line with a dot for each of the user's own blanks, except where that is a letter of some word."""
    if not blanks:
        return line
    dots = dict.fromkeys(map(ord, blanks), ".")

    def replaced(word: re.Match[str]) -> str:
        dotted = word[0].translate(dots)
        return dotted if CELL_CHARACTERS.issuperset(dotted) and not _is_capitalised(word[0]) else word[0]

    return re.sub(rf"[\w{re.escape(blanks)}]+", replaced, line)


def tokens(line: str) -> list[str]:
    return TOKEN.findall(line)


def _is_capitalised(text: str) -> bool:
    return text[:1].isupper() and text[1:2].islower() and "x" not in text[:2].lower()


def is_word(token: str) -> bool:
    """Whether it has letters that are not cells. One letter that is repeated may be a blank."""
    runs = LETTERS.findall(token) if len(token) > 2 and token not in BLANKS else []
    if not runs or len(set(token.translate(WITHOUT_DIGITS))) == 1:
        return False
    return any(_is_capitalised(run) or not (".." in token or CELL_CHARACTERS.issuperset(run)) for run in runs)


def is_prose(parts: list[str]) -> bool:
    """Whether these are words rather than cells. A slip or two does not turn cells into prose."""
    text = "".join(part for part in parts if part not in BLANKS)
    others = text.translate(WITHOUT_DIGITS)
    if not others or (len(set(others)) == 1 and len(others) > 2):  # the one other symbol may be a blank
        return False
    strange = sum(character not in CELL_CHARACTERS for character in others)
    return 3 * strange > len(text) + sum(part in BLANKS for part in parts) or any(map(is_word, parts))


def is_caption(text: str) -> bool:
    """Whether prose reads as a title or a footer, such as "Grid 02", "Source: a newsletter" or "© Ann"."""
    name, colon, rest = text.partition(":")
    is_labelled = bool(colon) and name.replace(" ", "").isalpha() and rest[:1] in ("", " ")
    is_numbered = text[:1].isalpha() and text.rstrip(".):,;")[-1:].isdigit()
    return not text or is_labelled or is_numbered or text.lower().startswith(CAPTIONS)


def data_in(text: str) -> str | None:
    """The part of a line of prose that is too long, and has too many digits, to be a word or a hash."""
    for part in tokens(text):
        is_hash = len(part) in (56, 64, 96, 128) and not part.lower().strip("0123456789abcdef")
        if len(part) >= SHORTEST_DATA and 6 * sum(map(str.isdigit, part)) > len(part) and not is_hash:
            return part
    return None


def fields(line: str, delimiter: str | None = None) -> list[str]:
    """The fields of a row of CSV or of a Markdown table. A line with no delimiter has none."""
    delimiter = delimiter or delimiter_of(line)
    return list(map(tidy, split_cells(line, delimiter))) if delimiter and line.strip(" ") else []
