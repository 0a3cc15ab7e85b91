"""Tiles to cut out, and their solution, on paper."""

from backtrack import InputError
from backtrack.draw import Document
from puzzles.scramble.puzzle import Board, Puzzle, Spot
from puzzles.scramble.render.pictures import Picture, Pictures
from puzzles.scramble.render.tile import PAPER, SIDE, Drawing, Shape, Text

MARGIN, HEADING = 36, 44  # All lengths are in points.
SMALLEST, LARGEST = 85, 200  # A tile's side, unless it is given. A board that needs smaller tiles takes several pages.
SMALLEST_GIVEN = 36
MARK_GAP, MARK_END, MARK_WIDTH = 4, 16, 0.75  # A crop mark starts and ends this far from the tiles.
ROUND_JOIN = 1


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
        document.write(heading, middle, MARGIN + 8, 16, room=self.width, bold=True)
        document.write(note, middle, MARGIN + 28, 9, room=self.width)
        left = middle - cols * side / 2
        for cell, spot in enumerate(board):
            if spot:
                x, y = left + (cell % cols + 0.5) * side, self.top + (cell // cols + 0.5) * side
                self.tile(spot, x, y, side / SIDE, outlined=not crop_marks)
        if crop_marks:
            self.mark_cuts(left, -(-len(board) // cols), min(cols, len(board)), side)
        document.end_page()

    def mark_cuts(self, left: float, rows: int, cols: int, side: float) -> None:
        """A short line at both ends of each cut."""
        with self.document.frame(left, self.top) as canvas:
            canvas.setLineWidth(MARK_WIDTH)
            for x in (col * side for col in range(cols + 1)):
                canvas.line(x, -MARK_GAP, x, -MARK_END)
                canvas.line(x, rows * side + MARK_GAP, x, rows * side + MARK_END)
            for y in (row * side for row in range(rows + 1)):
                canvas.line(-MARK_GAP, y, -MARK_END, y)
                canvas.line(cols * side + MARK_GAP, y, cols * side + MARK_END, y)

    def tile(self, spot: Spot, x: float, y: float, scale: float, outlined: bool) -> None:
        shapes: list[Shape] = []
        for side, label in enumerate(self.puzzle.edges(spot)):
            if self.pictures and label in self.pictures:
                self.half(*self.pictures.on_edge(label, side), x, y, scale, side)
            else:
                shapes += self.drawing.edge(label, side)
        if outlined:
            shapes.append(PAPER.border)
        for shape in shapes + self.drawing.caption(spot):
            self.shape(shape, x, y, scale)

    def half(self, picture: Picture, is_upper: bool, x: float, y: float, scale: float, side: int) -> None:
        """Centre the whole image on an edge, and show what lies in the triangle from there to the tile's centre."""
        reach = SIDE / 2
        with self.document.frame(x, y, scale, degrees=90 * side) as canvas:
            triangle = canvas.beginPath()
            triangle.moveTo(0, 0)
            triangle.lineTo(-reach, -reach)
            triangle.lineTo(reach, -reach)
            triangle.close()
            canvas.clipPath(triangle, stroke=0)
            canvas.translate(0, -reach)
            canvas.rotate(180 if is_upper else 0)
            canvas.scale(picture.scale, picture.scale)
            self.document.image(picture.image)

    def shape(self, shape: Shape, x: float, y: float, scale: float) -> None:
        """Put down one shape of the tile whose centre is at (x, y)."""
        if isinstance(shape, Text):
            at = x + scale * shape.x, y + scale * shape.y
            self.document.write(
                shape.text, *at, scale * shape.size, room=scale * shape.room, bold=shape.bold, degrees=shape.degrees
            )
            return
        with self.document.frame(x, y, scale) as canvas:
            path = canvas.beginPath()
            path.moveTo(*shape.points[0])
            for point in shape.points[1:]:
                path.lineTo(*point)
            path.close()
            canvas.setStrokeColor(shape.stroke)
            canvas.setFillColor(shape.fill or shape.stroke)
            canvas.setLineJoin(ROUND_JOIN)
            canvas.setLineWidth(shape.width)
            canvas.drawPath(path, fill=shape.fill is not None)
