"""A tile as shapes. It is 1 wide, with its centre at (0, 0)."""

import itertools
from typing import NamedTuple

from backtrack.draw.shapes import Line, Shape, Text, xy
from backtrack.wording import printable
from puzzles.scramble.puzzle import ARROWS, Puzzle, Spot
from puzzles.scramble.render.marks import Mark, Outline, marks_of

SQUARE = (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)
UNDERLINE = (-0.05, 0.075), (0.05, 0.075)
WHITE = "#ffffff"
OUTLINE_WIDTH, STRIPE_WIDTH, TEXT_WIDTH = 0.016, 0.014, 0.44
STRIPE_GAP = 0.22  # As a share of a mark's size.


class Style(NamedTuple):
    """On a screen the colours are fixed, because a tile stays light on a dark page."""

    mark_size: float  # How far a mark reaches into the tile.
    label_size: float
    ink: str
    border: str
    border_width: float
    is_upright: bool  # A screen cannot be turned round, so no text on it is upside down.


PAPER = Style(mark_size=0.2, label_size=0.05, ink="ink", border="ink", border_width=0.004, is_upright=False)
SCREEN = Style(mark_size=0.17, label_size=0.09, ink="#1d2433", border="#8d95a5", border_width=0.01, is_upright=True)


class Drawing:
    """The tiles of one puzzle."""

    def __init__(self, puzzle: Puzzle, style: Style) -> None:
        self.puzzle, self.style, self.marks = puzzle, style, marks_of(puzzle)

    def tile(self, spot: Spot) -> list[Shape]:
        edges = (shape for side, label in enumerate(self.puzzle.edges(spot)) for shape in self.edge(label, side))
        return [*edges, self.square(), *self.caption(spot)]

    def square(self, fill: str | None = None) -> Line:
        return _polygon(SQUARE, self.style.border, self.style.border_width, fill)

    def edge(self, label: str, side: int) -> list[Shape]:
        """A label's mark and its text. They are laid out on the top edge, and then turned to their side."""
        mark, style = self.marks[label], self.style

        def placed(outline: Outline) -> Outline:
            top = (OUTLINE_WIDTH - 1) / 2
            return turned(tuple((style.mark_size * x, top + style.mark_size * y) for x, y in outline), side)

        fill, contrast = (mark.colour, WHITE) if mark.solid else (WHITE, mark.colour)
        ((x, y),) = turned(((0, style.mark_size + 0.055 - 0.5),), side)
        turns = 0 if side == 2 and style.is_upright else side
        return [
            _polygon(placed(mark.outline), mark.colour, OUTLINE_WIDTH, fill),
            *(_polygon(placed(stripe), contrast, STRIPE_WIDTH) for stripe in _stripes(mark)),
            Text(printable(label), x, y, style.label_size, style.ink, max_width=TEXT_WIDTH, turns=turns),
        ]

    def caption(self, spot: Spot) -> list[Shape]:
        """The piece's number. On paper it turns with the piece, and is underlined to tell 6 from 9."""
        number, style = str(spot.piece + 1), self.style
        if style.is_upright:
            return [Text(number + ARROWS[spot.turns], 0, 0, 0.15, style.ink, bold=True, max_width=TEXT_WIDTH)]
        return [
            _polygon(turned(UNDERLINE, spot.turns), style.border, style.border_width),
            Text(number, 0, 0, 0.12, style.ink, bold=True, max_width=TEXT_WIDTH, turns=spot.turns),
        ]


def turned(points: Outline, turns: int) -> Outline:
    return tuple(xy(complex(*point) * 1j**turns) for point in points)


def _polygon(points: Outline, stroke: str, width: float, fill: str | None = None) -> Line:
    return Line(points, closed=True, cap="round", stroke=stroke, width=width, fill=fill)


def _stripes(mark: Mark) -> list[Outline]:
    """Lines from the edge to the mark's outline, evenly spaced about its middle."""
    places = (STRIPE_GAP * (number - (mark.stripes - 1) / 2) for number in range(mark.stripes))
    return [((x, 0.08), (x, _height(mark.outline, x) - 0.08)) for x in places]


def _height(outline: Outline, x: float) -> float:
    """Where a line that rises from the edge at `x` first meets the outline."""
    return min(
        y1 + (y2 - y1) * (x - x1) / (x2 - x1)
        for (x1, y1), (x2, y2) in itertools.pairwise(outline)
        if x1 != x2 and min(x1, x2) <= x <= max(x1, x2)
    )
