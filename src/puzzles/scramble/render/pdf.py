"""Tiles to cut out, and their solution, on paper."""

import functools
import math
from collections.abc import Iterator

from backtrack import InputError
from backtrack.draw.pdf import Document
from backtrack.draw.shapes import Line, Shape, Text
from puzzles.scramble.puzzle import Board, Puzzle, Spot
from puzzles.scramble.render.pictures import Picture, Pictures
from puzzles.scramble.render.tile import PAPER, Drawing, turned

MARGIN, HEADING = 36, 44  # All lengths are in points.
SMALLEST, LARGEST = 85, 200  # The default side of a tile. A board that is too large for one page takes several.
SMALLEST_GIVEN = 36  # The smallest side that a user may ask for.
MARK_GAP, MARK_END, MARK_WIDTH = 4, 16, 0.75  # A crop mark starts and ends this far from the tiles.
TOP_MIDDLE, TOP_TRIANGLE = (0, -0.5), ((0, 0), (-0.5, -0.5), (0.5, -0.5))  # Of a tile that is 1 wide.


class Sheets:
    def __init__(
        self, document: Document, puzzle: Puzzle, title: str, pictures: Pictures | None, crop_marks: bool
    ) -> None:
        self.document, self.puzzle, self.title, self.drawing = document, puzzle, title, Drawing(puzzle, PAPER)
        self.pictures, self.crop_marks = pictures, crop_marks
        self.top = MARGIN + HEADING + (MARK_END if crop_marks else 0)
        self.width, self.height = document.size.width - 2 * MARGIN, document.size.height - MARGIN - self.top

    def write(self, solution: Board | None, side: float | None) -> None:
        puzzle, widest = self.puzzle, min(self.width, self.height)
        whole = min(self.width / puzzle.cols, self.height / puzzle.rows, LARGEST)
        if side is None:
            side = min(max(whole, SMALLEST), widest)
        elif not SMALLEST_GIVEN <= side <= widest:
            most = int(widest / 7.2) / 10
            raise InputError(f"on this paper, the tile size is from {SMALLEST_GIVEN / 72}in to {most}in")
        cols, rows = (int(length / side + 1e-9) for length in (self.width, self.height))
        if cols >= puzzle.cols and rows >= puzzle.rows:
            cols, rows = puzzle.cols, puzzle.rows
        spots = puzzle.unsolved
        advice = f"Cut out the tiles, and lay them {puzzle.rows} by {puzzle.cols} so that every edge matches."
        if not puzzle.turns:
            advice += " Keep every number upright."
        for at in range(0, len(spots), rows * cols):
            self.page(self.title, advice, spots[at : at + rows * cols], cols, side, self.crop_marks)
        if solution:
            self.page("Solution", self.title, solution, puzzle.cols, whole, crop_marks=False)

    def page(self, heading: str, note: str, board: Board, cols: int, side: float, crop_marks: bool) -> None:
        """Tiles with crop marks have no outlines, which would show wherever a cut strays."""
        document, middle = self.document, self.document.size.width / 2
        document.draw(Text(heading, middle, MARGIN + 8, 16, max_width=self.width, bold=True))
        document.draw(Text(note, middle, MARGIN + 28, 9, max_width=self.width))
        left = middle - cols * side / 2
        for cell, spot in enumerate(board):
            if spot:
                x, y = left + (cell % cols + 0.5) * side, self.top + (cell // cols + 0.5) * side
                self.tile(spot, x, y, side, outlined=not crop_marks)
        if crop_marks:
            rows = math.ceil(len(board) / cols)
            document.draw(*_crop_marks(rows, min(cols, len(board)), side), x=left, y=self.top)
        document.end_page()

    def tile(self, spot: Spot, x: float, y: float, scale: float, outlined: bool) -> None:
        """Draw a tile that is centred on (x, y), and `scale` points wide."""
        shapes: list[Shape] = []
        for side, label in enumerate(self.puzzle.edges(spot)):
            if self.pictures and label in self.pictures:
                self.half(*self.pictures.on_edge(label, side), x, y, scale, side)
            else:
                shapes += self.drawing.edge(label, side)
        if outlined:
            shapes.append(self.drawing.square())
        self.document.draw(*shapes, *self.drawing.caption(spot), x=x, y=y, scale=scale)

    def half(self, picture: Picture, is_upper: bool, x: float, y: float, scale: float, side: int) -> None:
        """Centre the whole image on an edge, and show only the triangle between that edge and the tile's centre."""
        middle, *triangle = ((x + scale * dx, y + scale * dy) for dx, dy in turned((TOP_MIDDLE, *TOP_TRIANGLE), side))
        turns = side + 2 if is_upper else side
        self.document.image(picture.image, *middle, scale * picture.scale, turns, clip=triangle)


def _crop_marks(rows: int, cols: int, side: float) -> Iterator[Line]:
    """A short line beyond both ends of each cut."""
    line = functools.partial(Line, cap="butt", stroke="ink", width=MARK_WIDTH)
    bottom, right = rows * side, cols * side
    for x in (col * side for col in range(cols + 1)):
        yield line(((x, -MARK_GAP), (x, -MARK_END)))
        yield line(((x, bottom + MARK_GAP), (x, bottom + MARK_END)))
    for y in (row * side for row in range(rows + 1)):
        yield line(((-MARK_GAP, y), (-MARK_END, y)))
        yield line(((right + MARK_GAP, y), (right + MARK_END, y)))
