"""Links that have a puzzle in their own text. Nothing is ever fetched."""

import re
from collections.abc import Callable

from puzzles.sudoku.formats import lines, variants, words
from puzzles.sudoku.formats.symbols import Cells, Unreadable
from puzzles.sudoku.reading import ReadingOptions

VARIANT_SITES = (
    *("f-puzzles", "fpuzzles", "sudokupad", "crackingthecryptic", "sudokumaker", "penpa"),
    "interactive-sudoku-solver",
)
SHORTENERS = ("tinyurl", "bit.ly")
PAGE_ENDINGS = ("htm", "html", "php", "asp", "aspx", "png", "svg", "pdf")
LONGEST_NAME = 40  # Longer parts of a link are data.
HOW_TO_EXPORT = (
    "open the puzzle in f-puzzles or SudokuMaker, choose Export, and copy the long link that holds the puzzle itself; "
    "or type its clues under the line `variant sudoku 1`"
)


def why_empty(text: str) -> str:
    """What to add to the message for a text that has no puzzle."""
    if _names_any(text, VARIANT_SITES + SHORTENERS) and "/" in text:
        return f": a short link holds only a name, and links are never fetched; {HOW_TO_EXPORT}"
    return ", and links are never fetched" if "://" in text else ""


def is_link(text: str) -> bool:
    return "/" in text and bool(re.fullmatch(words.LINK, _with_both_slashes(text.strip())))


def link_in(text: str) -> str | None:
    """The longest link on a line that has no puzzle outside its links."""
    if "/" not in text or not (links := re.findall(words.LINK, text := _with_both_slashes(text))):
        return None
    runs = lines.long_runs(words.tokens(re.sub(words.LINK, " ", text)))
    return None if any(map(lines.is_grid, runs)) else max(links, key=len)


def read(
    link: str, line: int, options: ReadingOptions, decode: Callable[[str, int, ReadingOptions], Cells | None]
) -> Cells | None:
    """The puzzle in a link's query, fragment or path. It is written out, or in a notation that `decode` knows."""
    from urllib.parse import unquote

    parts = [unquote(part) for part in re.split(r"[/?&#=]", _rows_joined(link))]
    if _names_any(link, VARIANT_SITES) and len(link) > 2 * words.SHORTEST_DATA:
        raise Unreadable(f"this link does not hold its rules in a form that can be read; {HOW_TO_EXPORT}", line)
    cells = next(filter(None, (decode(part, line, options) for part in parts)), None) or _written_out(
        parts, line, options
    )
    if not cells:
        return None
    # The name of the page or of a parameter is often all that tells a variant from a plain Sudoku.
    names = parts[parts.index("") + 2 :] if "://" in link else parts[1:]
    unread = (phrase for name in names if len(name) < LONGEST_NAME for phrase in _rules_named(name, options))
    return cells._replace(not_applied=(*cells.not_applied, *unread))


def _names_any(text: str, sites: tuple[str, ...]) -> bool:
    return any(map(text.lower().__contains__, sites))


def _with_both_slashes(text: str) -> str:
    """A link that has passed for a path starts with `https:/`."""
    return text.replace("://", ":/").replace(":/", "://") if "http" in text else text


def _rows_joined(link: str) -> str:
    """Some sites put `/`, `-` or `_` between the rows."""
    return re.sub(r"(?:[\d.]{9}[-/_]){8}[\d.]{9}", lambda rows: re.sub("[-/_]", "", rows[0]), link)


def _written_out(parts: list[str], line: int, options: ReadingOptions) -> Cells | None:
    parts = list(map(_without_ending, parts))
    runs = [run for part in parts for run in words.tokens(part) if lines.is_grid(run)]
    joined = ["".join(words.tokens(part)) for part in parts]
    runs = runs or [run for run in joined if lines.is_grid(run) or len(run) > words.SHORTEST_DATA]
    found = lines.in_runs([*runs, "link"], line, options, listed=False)
    return found[0] if found else None


def _without_ending(part: str) -> str:
    stem, _, ending = part.rpartition(".")
    return stem if ending in PAGE_ENDINGS else part


def _rules_named(name: str, options: ReadingOptions) -> tuple[str, ...]:
    """A lone `x` is a parameter or a part of a path."""
    name = _without_ending(name)
    return variants.rules_named(name, options, "linked page") if len(name) > 1 else ()
