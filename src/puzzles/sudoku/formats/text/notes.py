"""The lines that are no part of a puzzle: what they say of its rules, and the one report of them."""

import logging
import math
from collections.abc import Iterator

from backtrack.wording import counted, quoted
from puzzles.sudoku.formats import variants
from puzzles.sudoku.formats.symbols import Cells, Found
from puzzles.sudoku.reading import ReadingOptions

MOST_SHOWN = 3
MARKUP = ("```", "[Puzzle]", "sep=")


class Notes:
    """Puzzles pass through this, and come out knowing the titles and footers that name a variant.

    Such a title holds until a later one names another variant or says "classic". The latest puzzle is held back,
    since a footer may follow it.
    """

    def __init__(self, options: ReadingOptions) -> None:
        self.options = options
        self.named: tuple[str, ...] = ()  # for the puzzles to come
        self.size = 0  # of the latest puzzle
        self._footer: tuple[str, ...] = ()  # named since the latest puzzle
        self._latest: Cells | None = None
        self._after_gap = False
        self._unused = 0
        self._first_unused: list[tuple[int, str]] = []
        self._warnings: list[str] = []

    def bears_on_rules(self, text: str) -> bool:
        return bool(variants.rules_named(text, self.options) or (self.named and "classic" in text.lower()))

    def is_known(self, text: str) -> bool:
        """Whether it is plainly a title: it names a variant, or it came at the top of the text too."""
        return self.bears_on_rules(text) or any(text == title for _, title in self._first_unused)

    def unused(self, line: int, text: str, comment: str = "") -> None:
        if self.bears_on_rules(title := f"{text} {comment}".strip(' \t,;|#/%"')):
            self.named = self._footer = (*self._footer, *variants.rules_named(title, self.options))[:MOST_SHOWN]
        if text and not text.startswith(MARKUP):
            self._unused += 1
            self._first_unused = [*self._first_unused, (line, text)][:MOST_SHOWN]

    def warn(self, warning: str) -> None:
        self._warnings = [*self._warnings, warning][:MOST_SHOWN]

    def gap(self) -> None:
        """A blank line. What stands between it and the puzzle above is that puzzle's footer."""
        if self._latest and not self._after_gap:
            self._latest, self._footer = self._latest.leaving_out(self._footer), ()
        self._after_gap = True

    def through(self, found: Found) -> Iterator[Found]:
        yield from self.release(has_footer=False)
        self._footer, self._after_gap = (), False
        if isinstance(found, Cells):
            self._latest, self.size = found.leaving_out(self.named), math.isqrt(len(found.texts))
        else:
            yield found

    def release(self, has_footer: bool) -> Iterator[Cells]:
        latest, self._latest = self._latest, None
        if latest:
            yield latest.leaving_out(self._footer if has_footer else ())

    def report(self) -> None:
        if not self.size:  # the error for a text with no puzzle says it all
            return
        log, more = logging.getLogger("backtrack"), self._unused - len(self._first_unused)
        shown = [f"line {line} {quoted(text.strip(' ,;'), 20)}" for line, text in self._first_unused]
        if shown:
            log.info(f"Passed over {', '.join(shown)}{' and ' + counted(more, 'more line') if more else ''}.")
        for warning in self._warnings:
            log.warning(warning)
