"""A grid as shapes, with its top left corner at (0, 0). The SVG, the PDF and the pages all show these."""

import itertools
import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from backtrack.draw.shapes import DIGIT_WIDTH, Layer, Line, Point, Shape, Text, bounds
from puzzles.sudoku.geometry import Place
from puzzles.sudoku.puzzle import Puzzle

THIN, HEAVY = 0.015, 0.075
DIGIT_SIZE = 0.6
PADDING = 0.06  # Between a cell's edge and its pencil marks.


class Figure:
    """The parts of a picture of one puzzle. A single digit counts from 0, but a whole grid's digits count from 1."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.geometry, self.size = puzzle, puzzle.geometry, puzzle.size
        self.marks_across = math.isqrt(self.size - 1) + 1
        self.marks_down = math.ceil(self.size / self.marks_across)
        # Pencil marks keep clear of a cage's outline and its sum.
        self._side, self._top = (0.17, 0.27) if "cage" in puzzle.rules else (PADDING, PADDING)
        self._mark_width = (1 - 2 * self._side) / self.marks_across
        self._mark_height = (1 - self._top - min(self._side, 0.09)) / self.marks_down
        self.mark_space = min(self._mark_width, self._mark_height)
        letters = max(map(len, puzzle.symbols[: self.size]))
        self.mark_size = self.mark_space * min(0.92, 0.9 / (DIGIT_WIDTH * letters))

    def frame(self) -> list[Shape]:
        """The lines of the grid and any clues: everything that stays the same while the puzzle is solved."""
        shapes: list[Shape] = [*self._shading(), *self._thin_lines(), *self._walls()]
        if not self.puzzle.variant:
            return shapes
        from puzzles.sudoku.render.variant import with_clues

        return with_clues(shapes, self.puzzle)

    def numbered_frame(self) -> list[Shape]:
        """The frame with row and column numbers around it, for a picture whose text names cells."""
        shapes, size = self.frame(), max(0.28, self.geometry.side / 44)
        left, top, _, _ = bounds(shapes)
        for at in range(self.geometry.side):
            shapes.append(Text(str(at + 1), at + 0.5, top - 0.8 * size, size, "quiet", role="column-number"))
            shapes.append(Text(str(at + 1), left - 0.4 * size, at + 0.5, size, "quiet", align=1, role="row-number"))
        return shapes

    def contents(self, digits: Sequence[int], candidates: Sequence[int] = (), bold: bool = True) -> list[Shape]:
        """Each cell's digit, or else its candidates. `bold` says whether the givens are bold."""
        shapes: list[Shape] = []
        for cell, (digit, marks) in enumerate(itertools.zip_longest(digits, candidates, fillvalue=0)):
            if not digit:
                shapes += (self.mark(cell, mark) for mark in range(marks.bit_length()) if marks >> mark & 1)
            elif self.puzzle.givens[cell]:
                shapes.append(self.digit(cell, digit - 1, "ink", bold))
            else:
                shapes.append(self.digit(cell, digit - 1, "move"))
        return shapes

    def tint(self, cell: int, colour: str, role: str = "", layer: Layer = Layer.TINTS) -> Line:
        x, y = self.corner(cell)
        return Line(((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)), closed=True, fill=colour, layer=layer, role=role)

    def digit(self, cell: int, digit: int, colour: str, bold: bool = False) -> Text:
        symbol = self.puzzle.symbols[digit]
        return Text(symbol, *self.centre(cell), DIGIT_SIZE, colour, bold, layer=Layer.SYMBOLS, role="digit")

    def mark(self, cell: int, digit: int) -> Text:
        symbol = self.puzzle.symbols[digit]
        return Text(symbol, *self.spot(cell, digit), self.mark_size, layer=Layer.SYMBOLS, role="mark")

    def corner(self, cell: int) -> Point:
        row, col = self.geometry.places[cell]
        return col, row

    def centre(self, cell: int) -> Point:
        x, y = self.corner(cell)
        return x + 0.5, y + 0.5

    def spot(self, cell: int, digit: int) -> Point:
        """The middle of a pencil mark."""
        (x, y), (row, col) = self.corner(cell), divmod(digit, self.marks_across)
        return x + self._side + (col + 0.5) * self._mark_width, y + self._top + (row + 0.5) * self._mark_height

    def _shading(self) -> Iterator[Line]:
        """The diagonals, or else the cells that grids share. Among clues, those could be mistaken for one."""
        cells: set[int] = set()
        if self.geometry.diagonal:
            cells.update(*self.geometry.diagonals.values())
        elif not self.puzzle.variant:
            rows = Counter(itertools.chain(*self.geometry.rows.values()))
            cells.update(cell for cell in rows if rows[cell] > 1)
        return (self.tint(cell, "shade", layer=Layer.BACKDROP) for cell in sorted(cells))

    def _thin_lines(self) -> Iterator[Line]:
        places = self.geometry.cell_at
        left = {(row, col) for row, col in places if (row, col - 1) in places}
        above = {(row, col) for row, col in places if (row - 1, col) in places}
        return (Line(ends, stroke="thin-line", width=THIN) for ends in self._along(left, above))

    def _walls(self) -> Iterator[Line]:
        return (Line(ends, stroke="ink", width=HEAVY, role="wall") for ends in self._along(*self.geometry.walls))

    def _along(self, left: Collection[Place], above: Collection[Place]) -> Iterator[tuple[Point, Point]]:
        """The ends of the straight lines that run to the left of some places, and above some others."""
        side = self.geometry.side
        for at in range(side + 1):
            yield from (((at, start), (at, end)) for start, end in _runs([(row, at) in left for row in range(side)]))
            yield from (((start, at), (end, at)) for start, end in _runs([(at, col) in above for col in range(side)]))


def _runs(flags: list[bool]) -> Iterator[tuple[int, int]]:
    """Where each unbroken run of true flags starts and ends."""
    for is_set, run in itertools.groupby(range(len(flags)), flags.__getitem__):
        if is_set:
            places = list(run)
            yield places[0], places[-1] + 1


def pencil_marks(puzzle: Puzzle) -> list[int]:
    """The pencil marks that the puzzle came with. A cell that allows every digit shows none."""
    return [marks if marks.bit_count() < puzzle.geometry.size else 0 for marks in puzzle.marks or ()]


def figure_of(puzzle: Puzzle, solution: Sequence[int] | None = None) -> list[Shape]:
    """A puzzle as it was set, or its solution with the givens in bold."""
    figure = Figure(puzzle)
    return figure.frame() + figure.contents(solution or puzzle.givens, pencil_marks(puzzle), bold=bool(solution))
