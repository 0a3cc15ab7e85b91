"""The pages of text before the puzzles: the title, the copyright, the contents and how to play."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from backtrack import InputError
from puzzles.sudoku.render.book.layout import LINE_SPACING, MARGIN, Layout, Page


class Row(NamedTuple):
    """A line of text that has not been put on a page yet."""

    text: str
    size: float
    bold: bool = False
    align: float = 0  # 0 for left, and 0.5 for centred.
    page_number: str = ""  # Shown at the right, in the table of contents.

    @property
    def height(self) -> float:
        return LINE_SPACING * self.size


class TextPage(NamedTuple):
    rows: Sequence[Row] = ()
    top: float = MARGIN
    bookmark: str = ""
    is_numbered: bool = False


class FrontMatter:
    def __init__(self, layout: Layout, pages: Sequence[Page]) -> None:
        self.layout, self.design, self.words, self.body = layout, layout.design, layout.words, pages
        self.puzzles = [entry.puzzle for page in pages if not page.solved for entry in page.entries]
        self.height = layout.top + layout.height - MARGIN

    def pages(self) -> list[TextPage]:
        """There is an even number of them, so that the puzzles begin on the right."""
        opening, guide = self._title() + self._copyright(), self._how_to_play()
        before_guide = len(opening) + len(self._contents(0, 0))
        blanks = [TextPage()] if (before_guide + len(guide)) % 2 else []
        contents = self._contents(before_guide + 1, before_guide + len(guide) + len(blanks) + 1)
        return opening + contents + guide + blanks

    def _title(self) -> list[TextPage]:
        """Long texts are set smaller, until the page holds them."""
        design, width = self.design, self.layout.width
        if not (design.title or design.subtitle or design.author):
            return []
        for size in width / 14, width / 20, width / 30:
            title = self._rows(design.title or self.words("sudoku"), size, bold=True, align=0.5)
            others = (design.subtitle, 0.65), (self.words.count(len(self.puzzles)), 0.47), (design.author, 0.6)
            rows = title.copy()
            for text, share in others:
                rows += [Row("", size), *self._rows(text, share * size, align=0.5)] if text else []
            if (spare := self.height - sum(row.height for row in rows)) >= 0:
                return [TextPage(rows, MARGIN + spare / 3)]
        raise InputError("the title, subtitle and author do not fit on a page")

    def _copyright(self) -> list[TextPage]:
        """The notice is at the foot of its page."""
        pages = self._flowed(self._rows(self.design.copyright, 9))
        return [page._replace(top=MARGIN + self.height - sum(row.height for row in page.rows)) for page in pages]

    def _contents(self, guide_page: int, first_page: int) -> list[TextPage]:
        items = [(page.heading, first_page + at) for at, page in enumerate(self.body) if page.starts_chapter]
        if not self.design.title or sum(page.starts_chapter and not page.solved for page in self.body) < 2:
            return []
        if self.design.how_to_play:
            items.insert(0, (self.words("how_to_play"), guide_page))
        rows = []
        for heading, number in items:
            *lines, last = self._rows(heading, 11, margin=4 * max(11, self.layout.smallest_type)) or [Row("", 11)]
            rows += [*lines, last._replace(page_number=str(number)), Row("", 4)]
        return self._section(self.words("contents"), rows)

    def _how_to_play(self) -> list[TextPage]:
        if not (text := self.design.how_to_play):
            return []
        rows = self._rows(text if isinstance(text, str) else self.words.instructions(self.puzzles), 11)
        return [page._replace(is_numbered=True) for page in self._section(self.words("how_to_play"), rows)]

    def _section(self, heading: str, rows: list[Row]) -> list[TextPage]:
        title = self._rows(heading, self.layout.heading_size, bold=True)
        first, *more = self._flowed([*title, Row("", 11), *rows])
        return [first._replace(bookmark=heading), *more]

    def _rows(self, text: str, size: float, bold: bool = False, align: float = 0, margin: float = 0) -> list[Row]:
        """Wrap the text, keeping its own line breaks."""
        size, wrap = max(size, self.layout.smallest_type), self.layout.document.wrap
        wrapped = (wrap(line, size, self.layout.width - margin, bold) or [""] for line in text.strip().splitlines())
        return [Row(line, size, bold, align) for line in itertools.chain(*wrapped)]

    def _flowed(self, rows: Sequence[Row]) -> list[TextPage]:
        """As many pages as the rows need. None of them begins with a blank row."""
        pages: list[list[Row]] = []
        space = 0.0
        for row in rows:
            if row.height > space and row.text:
                pages.append([])
                space = self.height
            if row.height <= space:
                pages[-1].append(row)
            space -= row.height
        return [TextPage(page) for page in pages]
