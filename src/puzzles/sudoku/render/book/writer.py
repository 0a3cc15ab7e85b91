"""Drawing the pages of a book."""

import dataclasses
import logging
from collections.abc import Iterator, Sequence

from backtrack import InputError
from backtrack.draw.pdf import Document, parse_length
from backtrack.draw.shapes import Shape, Text, bounds
from backtrack.wording import counted, quoted
from puzzles.sudoku.render.book.front import FrontMatter, TextPage
from puzzles.sudoku.render.book.layout import (
    INNER_MARGINS,
    LEVEL_SHARE,
    LINE_SPACING,
    MARGIN,
    Layout,
    Page,
    Slots,
    gutter_for,
    least_inner_margin,
    solution_figure,
)
from puzzles.sudoku.render.book.values import Chapter, Design, Entry, prepared
from puzzles.sudoku.render.book.words import Words
from puzzles.sudoku.render.figure import figure_of

log = logging.getLogger("backtrack")

THINNEST_LINE = 0.76  # Amazon KDP asks for 0.75 points, and a PDF rounds its numbers.
THINNEST_WALL = 2.1  # A wall has to stand out from the other lines.


class Book:
    def __init__(self, document: Document, design: Design, words: Words, chapters: Sequence[Chapter]) -> None:
        self.document, self.design, self.words, self.number = document, design, words, 1
        chapters = prepared(chapters, design)
        # A wider gutter may make the book longer, and a longer book needs a wider gutter. Take the first that fits.
        for gutter in map(gutter_for, INNER_MARGINS) if design.gutter is None else [parse_length(design.gutter)]:
            self.layout = Layout(document, design, words, gutter)
            self.body = self.layout.pages(chapters)
            self.front = FrontMatter(self.layout, self.body).pages()
            if gutter >= gutter_for(len(self.front) + len(self.body)):
                break
        numbered = list(enumerate(self.body, len(self.front) + 1))
        self.solution_pages = {entry.number: at for at, page in numbered if page.solved for entry in page.entries}
        self.sides = {entry.number: page.slots.side for page in self.body if not page.solved for entry in page.entries}

    def write(self) -> Iterator[int]:
        """Draw the pages, and yield the share that is done after each, in percent."""
        for text_page in self.front:
            self._text_page(text_page)
        for done, page in enumerate(self.body, 1):
            self._page(page)
            yield 100 * done // len(self.body)
        for warning in self._warnings():
            log.warning(f"Warning: {warning}.")

    def _warnings(self) -> Iterator[str]:
        """Where the book falls short of what printers ask, or of its language."""
        if keys := self.words.untranslated:
            yield f"these words are still in English, so add them under [words]: {', '.join(sorted(keys))}"
        layout, pages = self.layout, len(self.front) + len(self.body)
        if (least := least_inner_margin(pages)) > MARGIN + layout.gutter:
            yield (
                f"a book of {pages:,} pages needs an inner margin of {least / 72}in, and this gutter leaves "
                f"{(MARGIN + layout.gutter) / 72:.2f}in; leave the gutter out to have it chosen"
            )
        cramped = [
            (entry, page)
            for page in self.body
            for entry in page.entries
            if not page.solved and page.slots.side < layout.least_side(entry)
        ]
        if cramped:
            entry, page = cramped[0]
            others = f" and {counted(len(cramped) - 1, 'other')}" if cramped[1:] else ""
            asker = "large print needs" if self.design.large_print else "printers ask"
            remedy = "put fewer on a page, or use larger paper" if page.slots.corners[1:] else "use larger paper"
            yield f"puzzle {entry.number}{others} cannot have the {layout.smallest_type} pt type that {asker}; {remedy}"

    @property
    def _left(self) -> float:
        return self.layout.left(self.number)

    def _text_page(self, page: TextPage) -> None:
        width, y = self.layout.width, page.top
        if page.bookmark and self.design.bookmarks:
            self.document.bookmark(page.bookmark)
        for row in page.rows:
            for text, align in (row.text, row.align), (row.page_number, 1):
                if text:
                    at = self._left + align * width, y + row.height / 2
                    self.document.draw(Text(text, *at, row.size, align=align, bold=row.bold))
            y += row.height
        self._end_page(page.is_numbered)

    def _page(self, page: Page) -> None:
        if page.starts_chapter and self.design.bookmarks:
            self.document.bookmark(page.heading or self.words("puzzles"))
        if page.starts_chapter and page.heading:
            self._heading(page.heading)
        else:
            self._running_head(page.heading)
        for entry, (x, y) in zip(page.entries, page.slots.corners, strict=False):
            draw = self._solution if page.solved else self._puzzle
            draw(entry, self._left + x, self.layout.top + y, page.slots)
        self._end_page(is_numbered=True)

    def _heading(self, text: str) -> None:
        """A long heading is made smaller. If that is not enough, it takes two lines."""
        width, least, full = self.layout.width, self.layout.smallest_type, self.layout.heading_size
        size = max(least, min(full, 0.999 * full * width / self.document.width(text, full, bold=True)))
        lines = self.document.wrap(text, size, width, bold=True)
        if len(lines) > 2:
            raise InputError(f"the chapter title {quoted(text)} does not fit on two lines")
        for at, line in enumerate(lines):
            self.document.draw(Text(line, self._left + width / 2, MARGIN + (0.5 + 1.2 * at) * size, size, bold=True))

    def _running_head(self, heading: str) -> None:
        """The book's title on the left page, and the chapter's on the right. A long title is cut short."""
        outer, size, width = self.number % 2, max(8, self.layout.smallest_type), self.layout.width
        text = (heading or self.design.title) if outer else (self.design.title or heading)
        if lines := self.document.wrap(text, size, width - 2 * size):
            head = f"{lines[0]}..." if lines[1:] else lines[0]
            self.document.draw(Text(head, self._left + width * outer, MARGIN + size / 2, size, align=outer))

    def _puzzle(self, entry: Entry, x: float, y: float, slots: Slots) -> None:
        document, (_, side, label, note), puzzle = self.document, slots, entry.puzzle
        document.draw(Text(str(entry.number), x, y - label, label, align=0, bold=True))
        size = max(self.layout.smallest_type, 0.85 * label)
        level = self.words.difficulty(entry.level, entry.minutes)
        document.draw(Text(level, x + side, y - label, size, align=1, max_width=LEVEL_SHARE * side))
        # Large print has bold givens, which is how `figure_of` draws them in a solution.
        self._grid(figure_of(puzzle, puzzle.givens if self.design.large_print else None), x, y, side)
        notes = [(line, 0) for line in document.wrap(self.words.rules(puzzle), note, side)]
        if self.design.solutions:
            notes.append((self.words("solution_on_page", page=self.solution_pages[entry.number]), 1))
        for at, (text, align) in enumerate(notes):
            below = (at + 0.9) * LINE_SPACING * note
            document.draw(Text(text, x + align * side, y + side + below, note, align=align, max_width=side))

    def _solution(self, entry: Entry, x: float, y: float, slots: Slots) -> None:
        """A solution is never drawn larger than its puzzle."""
        side = min(slots.side, self.sides[entry.number])
        x += (slots.side - side) / 2
        self.document.draw(Text(str(entry.number), x, y - slots.label_size, slots.label_size, align=0, bold=True))
        self._grid(solution_figure(entry), x, y, side)

    def _grid(self, shapes: list[Shape], x: float, y: float, side: float) -> None:
        """Fit a grid into the square whose top left corner is at (x, y)."""
        left, top, width, height = bounds(shapes)
        scale = side / max(width, height)
        printed = (_thick_enough(shape, scale) for shape in shapes)
        self.document.draw(*printed, x=x - scale * left, y=y - scale * top, scale=scale, cmyk=True)

    def _end_page(self, is_numbered: bool) -> None:
        if is_numbered:
            outer, size = self.number % 2, max(9, self.layout.smallest_type)
            x, y = self._left + self.layout.width * outer, self.document.size.height - MARGIN - 4
            self.document.draw(Text(str(self.number), x, y, size, align=outer))
        self.document.end_page()
        self.number += 1


def _thick_enough(shape: Shape, scale: float) -> Shape:
    thinnest = (THINNEST_WALL if shape.role == "wall" else THINNEST_LINE) / scale
    return shape if isinstance(shape, Text) or shape.width >= thinnest else dataclasses.replace(shape, width=thinnest)
