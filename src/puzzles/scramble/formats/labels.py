"""From what was typed to tidy labels, and from labels to pieces."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from backtrack import InputError
from backtrack.wording import counted, quoted
from puzzles.scramble.formats.rules import HALF_WORDS
from puzzles.scramble.puzzle import MOST_PIECES, SIDES, Piece

MOST_LABEL = 100
HALVES = {word for pair in HALF_WORDS for word in pair}
PUNCTUATION = str.maketrans(
    dict.fromkeys("−–—", "-") | dict.fromkeys("“”„", '"') | dict.fromkeys("‘’′´ʹ", "'") | {"\u200b": "", "\ufeff": ""}
)
SPREADSHEET_NUMBER = re.compile(r"[-+]?\d{1,9}\.0+|[-+]?\d(\.\d+)?[eE]\+0\d")  # 2.0 or 2E+00
MARKED_LETTER = re.compile(r"[^\W\d_]['+-]?")


def normal(text: str) -> str:
    """Text with plain dashes, quotes and digits."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(PUNCTUATION))


def tidy(label: object) -> str:
    """A label with plain numbers and no brackets: `(2)` and `2-` become `-2`, and `ant (head)` becomes `ant head`."""
    text = " ".join(normal(str(label)).split())
    name, bracket, inside = text[:-1].partition("(")
    if (
        bracket
        and text.endswith(")")
        and inside.isalnum()
        and (name.strip()[-1:].isalnum() if name else inside.isdecimal())
    ):
        return f"{name.strip()} {inside}" if name else f"-{inside}"
    if text[:-1].isdecimal() and text[-1] in "+-":
        return text[-1] + text[:-1]
    return f"{float(text):.12g}" if SPREADSHEET_NUMBER.fullmatch(text) else text


def split_words(text: str) -> list[str]:
    """Labels with spaces between them, where a space may also come before a half: `ant head bee (tail)`."""
    words = text.replace(" :", ":").split()
    if len(words) == 4:
        return words
    if len(words) in (8, 9) and HALVES.issuperset(word.casefold() for word in words[-8::2]):  # `head ant tail bee`
        return [*words[:-8], *map("{} {}".format, words[-8::2], words[-7::2])]
    labels: list[str] = []
    lacks_half = False
    for word in words:
        is_half = word.casefold() in HALVES or (word[0] + word[-1] == "()" and word[1:-1].isalpha())
        if labels and labels[-1].endswith(":") and word[0].isalpha():
            labels[-1] += word
        elif is_half and lacks_half:
            labels[-1] += f" {word}"
        else:
            labels.append(word)
        lacks_half = not is_half and HALVES.isdisjoint(words_in(word)[-1:])
    return labels


def words_in(text: object) -> list[str]:
    """The runs of letters and digits, in lower case."""
    return "".join(character if character.isalnum() else " " for character in str(text).casefold()).split()


def run_together(word: str) -> list[str]:
    """The edges of a piece with nothing between them, as in `AbCd`, `AB'C'D` or `8074`. Any other word has none."""
    edges = list(word) if word.isdecimal() else MARKED_LETTER.findall(word)
    return edges if len(edges) == 4 and "".join(edges) == word else []


def edges_of(fields: Sequence[Any]) -> list[Any]:
    """A piece's edges, which may be written in one field, or in eight as a picture and a half for each."""
    if len(fields) == 1:
        word = str(fields[0])
        splits = [run_together(word), word.split("/"), word.split("-")]
        return next((edges for edges in splits if len(edges) == 4 and all(edges)), [word])
    halves = {str(half).casefold() for half in fields[1::2]}
    if len(fields) == 8 and (len(halves) <= 2 or halves <= HALVES):
        return [f"{name} {half}" for name, half in zip(fields[::2], fields[1::2], strict=True)]
    return list(fields)


def as_pieces(written: Sequence[tuple[Sequence[Any], int | None]]) -> list[Piece]:
    """Pieces from the fields of each, and the line that those are on."""
    if len(written) > MOST_PIECES:
        raise InputError(f"it has {len(written):,} pieces, and the limit is {MOST_PIECES:,}")
    return [_as_piece(edges_of(fields), number, line) for number, (fields, line) in enumerate(written, 1)]


def _as_piece(labels: list[Any], number: int, line: int | None) -> Piece:
    if len(labels) != 4:
        raise InputError(f"piece {number} has {counted(len(labels), 'edge')}, not 4", line)
    for side, label in zip(SIDES, labels, strict=True):
        if not isinstance(label, str | int | float | None) or isinstance(label, bool):
            raise InputError(f"the {side} edge of piece {number} is {quoted(label)}, not text or a number", line)
        if len(str(label)) > MOST_LABEL:
            raise InputError(f"a label of piece {number} is longer than the limit of {MOST_LABEL} characters", line)
        if label is None or label != label or not tidy(label):  # Only NaN, a missing number, differs from itself.
            raise InputError(f"piece {number} has no label for its {side} edge", line)
    return tuple(map(tidy, labels))
