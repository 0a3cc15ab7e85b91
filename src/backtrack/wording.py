"""Values in messages. What a user typed is shown safely, and numbers get their nouns."""

import re
from collections import Counter
from collections.abc import Iterable

STATUSES = "unique", "solved", "multiple", "unsolvable", "stopped", "invalid"
VERDICTS = {
    "unique": "has exactly one solution",
    "solved": "has a solution",
    "multiple": "has more than one solution",
    "unsolvable": "has no solution",
}
"""What the status of a search that was not stopped says about its puzzle."""


def printable(text: str) -> str:
    """The text without control characters, which could rewrite a terminal, and without undecodable bytes."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def legible(text: str) -> str:
    """As `printable`, for text that is typeset. It keeps the joiners and special spaces that are part of spelling."""
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+", lambda found: printable(found[0]), text)


def quoted(text: object, most: int = 30) -> str:
    """A short excerpt for a message."""
    text = str(text)
    return f"'{printable(text[:most])}{'...' if len(text) > most else ''}'"


def capital(text: str) -> str:
    """The text as the start of a sentence. A cell's name, such as r1c2, keeps its small letter."""
    return text if text[1:2].isdigit() else text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return f"{capital(text)}."


def plural(number: int, noun: str) -> str:
    """The noun as it goes with that number."""
    return noun if number == 1 else f"{noun}s"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {plural(number, noun)}"


def tally(statuses: Iterable[str]) -> str:
    """How many puzzles have each status, from a list or a `Counter`, as in "2 unique, 1 invalid"."""
    counts = Counter(statuses)
    return ", ".join(f"{counts[status]:,} {status}" for status in STATUSES if counts[status])


class Listed(list[str]):
    """Formats as "a, b and c"; or, with the format `or`, as "a, b or c"."""

    def __format__(self, last: str) -> str:
        return f" {last or 'and'} ".join(filter(None, [", ".join(self[:-1]), *self[-1:]]))
