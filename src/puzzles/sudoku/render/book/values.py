"""What goes into a book, and how it is to look."""

import dataclasses
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from backtrack import InputError
from backtrack.draw.pdf import Printing, parse_length, parse_size
from backtrack.support.options import Option, flag
from backtrack.wording import Listed, quoted
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.reading import ALPHABETS

PER_PAGE = 1, 2, 4, 6
LANGUAGES = "en", "ja"  # Those whose words are shipped.
LANGUAGE_HELP = "That of the fixed words: en (the default) or ja. A recipe can give the words for any other."
GUTTER_HELP = "Added to the inner margin, for the binding; by default, what the number of pages needs."
SMALLEST_TYPE, LARGE_TYPE = 7, 16  # The least that Amazon KDP accepts, and the least that counts as large print.


@dataclass(frozen=True, kw_only=True)
class Design(Printing):
    """The fields are the options of `print`, and the keys of a recipe. `words` is too long to be an option."""

    subtitle: Annotated[str, Option()] = ""
    author: Annotated[str, Option()] = ""
    copyright: Annotated[str, Option("The text of a copyright page.")] = ""
    how_to_play: Annotated[bool | str, flag("Add a page on how to play.")] = False  # A string is the maker's own text.
    per_page: Annotated[int | None, Option("By default, what suits each grid: at most 4.", int, choices=PER_PAGE)] = (
        None
    )
    gutter: Annotated[str | None, Option(GUTTER_HELP, metavar="LENGTH", check=parse_length)] = None
    large_print: Annotated[bool, flag("No type under 16 points.")] = False
    print_symbols: Annotated[str | None, Option("The symbols to print a large grid with.", choices=ALPHABETS)] = None
    show_minutes: Annotated[bool, flag("Add each classic puzzle's expected time.")] = False
    language: Annotated[str, Option(LANGUAGE_HELP, metavar="CODE")] = "en"
    words: Mapping[str, Any] | None = None
    bookmarks: Annotated[bool, flag("Whether the PDF has them; by default, yes.", "--bookmarks/--no-bookmarks")] = True
    metadata: Annotated[
        bool,
        flag("Whether the PDF's properties name its title and author; by default, yes.", "--metadata/--no-metadata"),
    ] = True

    def __post_init__(self) -> None:
        parse_size(self.paper)
        parse_length("0" if self.gutter is None else self.gutter)
        if not re.fullmatch("[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", self.language):
            raise InputError(f"a language is a code such as en, ja or pt-BR, not {quoted(self.language)}")
        if self.per_page not in (None, *PER_PAGE):
            raise InputError(f"a page has {Listed(map(str, PER_PAGE)):or} puzzles, not {self.per_page}")
        if self.print_symbols not in (None, *ALPHABETS):
            raise InputError(f"the symbols are one of {', '.join(ALPHABETS)}, not {quoted(self.print_symbols)}")

    def updated(self, **changes: Any) -> "Design":
        """A copy with those of the changes that are not None."""
        return dataclasses.replace(self, **{name: value for name, value in changes.items() if value is not None})

    @property
    def smallest_type(self) -> float:
        return LARGE_TYPE if self.large_print else SMALLEST_TYPE


class Entry(NamedTuple):
    puzzle: Puzzle
    solution: tuple[int, ...]
    level: str
    minutes: float | None = None
    number: int = 0

    @property
    def cells_across(self) -> int:
        return self.puzzle.geometry.side


class Chapter(NamedTuple):
    """If `per_page` or `print_symbols` is None, the book's setting applies."""

    title: str
    entries: list[Entry]
    per_page: int | None = None
    print_symbols: str | None = None


def prepared(chapters: Sequence[Chapter], design: Design) -> list[Chapter]:
    """Number the puzzles, give them the symbols that they are printed with, and drop empty chapters."""
    everything = [entry for chapter in chapters for entry in chapter.entries]
    ready, count, large_in_book = [], 0, _has_large_grids(everything)
    for title, entries, per_page, symbols in chapters:
        only_large = _has_large_grids(entries) if symbols else large_in_book
        numbered = [
            entry._replace(puzzle=_in_symbols(entry.puzzle, symbols or design.print_symbols, only_large), number=number)
            for number, entry in enumerate(entries, count + 1)
        ]
        count += len(entries)
        ready.append(Chapter(title, numbered, per_page or design.per_page))
    return [chapter for chapter in ready if chapter.entries]


def _has_large_grids(entries: Sequence[Entry]) -> bool:
    return any(entry.puzzle.size > 9 for entry in entries)


def _in_symbols(puzzle: Puzzle, symbols: str | None, only_large: bool) -> Puzzle:
    """Symbols that are chosen for a 16x16, such as 0 to F, are not meant for the 9x9s beside it.

    A variant's clues do arithmetic with its digits, so a variant can only be printed with numbers.
    """
    if symbols is None or (only_large and puzzle.size <= 9) or (puzzle.variant and symbols != "numbers"):
        return puzzle
    return dataclasses.replace(puzzle, symbols=ALPHABETS[symbols])
