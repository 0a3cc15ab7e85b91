"""The margins of a book, and which grids go where on which page."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from backtrack import InputError
from backtrack.draw.pdf import Document
from backtrack.draw.shapes import Shape, bounds, smallest_text
from puzzles.sudoku.render.book.values import Chapter, Design, Entry
from puzzles.sudoku.render.book.words import Words
from puzzles.sudoku.render.figure import figure_of

MARGIN = 40
INNER_MARGINS = {150: 27, 300: 36, 500: 45, 700: 54, 828: 63}
"""The least inner margin that Amazon KDP accepts, for a book of up to so many pages."""
LINE_SPACING = 1.35
SMALLEST_CELL = 5  # A layout with smaller cells is refused, whoever chose it.
PUZZLE_CELL = 16  # A pencil needs cells this wide. By default, a page takes only as many puzzles as allow that.
SOLUTION_CELL = 13  # A page takes as many solutions as it can with cells this wide.
SOLUTIONS_A_PAGE = 12, 9, 6, 4, 2, 1
LABEL_LENGTH = 15  # A grid is at least this many font sizes wide, or more if its labels are longer.
LEVEL_SHARE = 0.75  # How much of the width above a grid its level may take. The rest is for its number.


class Slots(NamedTuple):
    """Where the grids of a page go, from the corner of the text area. Each has a label above it and notes below."""

    corners: list[tuple[float, float]]
    side: float
    label_size: float
    note_size: float


class Page(NamedTuple):
    heading: str
    entries: Sequence[Entry]
    slots: Slots
    solved: bool
    starts_chapter: bool


class Layout:
    """The text area of a page with a given gutter, and the places of the grids in it."""

    def __init__(self, document: Document, design: Design, words: Words, gutter: float) -> None:
        self.document, self.design, self.words, self.gutter = document, design, words, gutter
        self.smallest_type, self.heading_size = design.smallest_type, max(14, design.smallest_type + 4)
        self.top = MARGIN + max(24, 3 * self.smallest_type)  # There is space above for a heading on two lines.
        self.width = document.size.width - 2 * MARGIN - gutter
        self.height = document.size.height - MARGIN - 24 - self.top
        self.slots = functools.cache(self._slots)

    def left(self, page_number: int) -> float:
        return MARGIN + self.gutter * (page_number % 2)

    def pages(self, chapters: Sequence[Chapter]) -> list[Page]:
        pages = []
        for chapter in chapters:
            per_page = functools.partial(self._puzzles_a_page, fixed=chapter.per_page)
            pages += self._paged(chapter.title, chapter.entries, per_page, solved=False)
        if any(page.slots.side < SMALLEST_CELL * entry.cells_across for page in pages for entry in page.entries):
            raise InputError(
                "the grids would be too small to read; use larger --paper, or a lower --per-page or --gutter"
            )
        if self.design.solutions:
            everything = [entry for chapter in chapters for entry in chapter.entries]
            pages += self._paged(self.words("solutions"), everything, self._solutions_a_page, solved=True)
        return pages

    def least_side(self, entry: Entry) -> float:
        """The smallest side of a puzzle's grid at which all of its type is large enough."""
        size, width = self.smallest_type, self.document.width
        level = width(self.words.difficulty(entry.level, entry.minutes), size) / LEVEL_SHARE
        note = width(self.words("solution_on_page", page=999), size) if self.design.solutions else 0
        return max(side_for_type(figure_of(entry.puzzle), size), LABEL_LENGTH * size, level, note)

    def _puzzles_a_page(self, entry: Entry, fixed: int | None) -> int:
        if fixed or entry.cells_across > 9:
            return fixed or 1
        least = max(PUZZLE_CELL * entry.cells_across, self.least_side(entry))
        rules = frozenset([self.words.rules(entry.puzzle)])
        counts = (2,) if self.design.large_print else (4, 2)
        return next((count for count in counts if self.slots(count, rules).side >= least), 1)

    def _solutions_a_page(self, entry: Entry) -> int:
        least = max(SOLUTION_CELL * entry.cells_across, side_for_type(solution_figure(entry), self.smallest_type))
        return next((count for count in SOLUTIONS_A_PAGE if self.slots(count, None).side >= least), 1)

    def _paged(
        self, heading: str, entries: Sequence[Entry], per_page: Callable[[Entry], int], solved: bool
    ) -> list[Page]:
        """Fill pages in order. A page is laid out for the grid on it that needs the most space."""
        groups: list[tuple[list[Entry], int]] = []
        for entry in entries:
            count = per_page(entry)
            if groups and len(groups[-1][0]) < (shared := min(count, groups[-1][1])):
                groups[-1] = [*groups[-1][0], entry], shared
            else:
                groups.append(([entry], count))
        pages = []
        for at, (group, count) in enumerate(groups):
            rules = None if solved else frozenset(self.words.rules(entry.puzzle) for entry in group)
            pages.append(Page(heading, group, self.slots(count, rules), solved, starts_chapter=at == 0))
        return pages

    def _slots(self, count: int, rules: frozenset[str] | None) -> Slots:
        """Arrange `count` grids in equal rows, in the way that makes them largest.

        There must be space under a grid for the longest of the `rules`. Solutions have no notes, so they pass None.
        """
        choices = (self._in_rows(count // cols, cols, rules) for cols in range(1, count + 1) if count % cols == 0)
        return max(choices, key=lambda slots: slots.side)

    def _in_rows(self, rows: int, cols: int, rules: frozenset[str] | None) -> Slots:
        gap = 14 + 0.03 * self.width
        across, down = (self.width + gap) / cols, (self.height + gap / 2) / rows
        label = max(self.smallest_type, min(13, max(7.5, 0.045 * min(across, down))))
        note, height = max(self.smallest_type, 0.75 * label), down - gap / 2 - 2 * label
        side = min(across - gap, height)
        # A smaller grid has narrower notes, which may then take more lines.
        while side > 0 and (fitting := height - self._notes_height(rules, side, note)) < side:
            side = fitting
        spare = height - side - self._notes_height(rules, side, note) if side > 0 else 0
        left, top = (across - gap - side) / 2, 2 * label + spare / 3
        corners = [(left + at % cols * across, top + at // cols * down) for at in range(rows * cols)]
        return Slots(corners, side, label, note)

    def _notes_height(self, rules: frozenset[str] | None, side: float, size: float) -> float:
        if rules is None:
            return 0
        lines = max(len(self.document.wrap(text, size, side)) for text in rules) + (1 if self.design.solutions else 0)
        return (lines + 0.4) * LINE_SPACING * size if lines else 0


def solution_figure(entry: Entry) -> list[Shape]:
    """A variant's clues are left out, since their small type would need a grid as large as the puzzle's."""
    return figure_of(dataclasses.replace(entry.puzzle, variant=()), entry.solution)


def side_for_type(shapes: list[Shape], size: float) -> float:
    """The side of the smallest square in which all text among the shapes has at least `size` points."""
    return max(bounds(shapes)[2:]) * size / smallest_text(shapes)


def least_inner_margin(pages: int) -> float:
    return next((margin for most, margin in INNER_MARGINS.items() if pages <= most), max(INNER_MARGINS.values()))


def gutter_for(pages: int) -> float:
    """A quarter of an inch for a thin book. A thicker one gets what KDP adds to its inner margin on top of that."""
    return 18 + least_inner_margin(pages) - least_inner_margin(1)
