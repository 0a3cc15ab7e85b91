"""A grid as SVG: for a file, for a notebook, and as the parts from which `grid.js` draws it in a page."""

import dataclasses
from typing import Any

from backtrack.draw.shapes import PAPER, SCREEN, Shape, bounds, smallest_text
from backtrack.draw.svg import VARIABLES, svg_element, svg_units, to_svg, view_box
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.render.figure import Figure

MARGIN = 0.1
FONT = {"font-family": "DejaVu Sans, Verdana, Arial, sans-serif"}
CELL_PIXELS, SMALLEST_TEXT_PIXELS = 36, 12  # The smallest that a notebook shows.


def for_file(shapes: list[Shape], title: str) -> str:
    return to_svg(shapes, title, PAPER, {"width": "150mm", "height": "150mm", **FONT}, margin=MARGIN, background=True)


def for_notebook(shapes: list[Shape], title: str) -> str:
    """The picture is made large enough for its pencil marks to be read."""
    width = round(bounds(shapes)[2] * max(CELL_PIXELS, SMALLEST_TEXT_PIXELS / smallest_text(shapes)))
    attributes = {"width": width, "style": "max-width: 100%; height: auto", "role": "img", **FONT}
    return to_svg(shapes, title, SCREEN, attributes, margin=MARGIN, background=True)


def grid_drawing(puzzle: Puzzle) -> dict[str, Any]:
    """The frame, and a stamp for each thing that a cell can show.

    A stamp is a shape drawn in the first cell. The page copies it to the corner of whichever cell needs it.
    """
    figure, digits = Figure(puzzle), range(puzzle.size)
    frame = figure.numbered_frame()
    return {
        "viewBox": view_box(frame, MARGIN),
        "frame": list(map(svg_element, frame)),
        "corners": [list(map(svg_units, figure.corner(cell))) for cell in puzzle.geometry.cells],
        "givens": puzzle.givens,
        "colours": VARIABLES,
        "stamps": {
            "tint": svg_element(figure.tint(0, "paper")),
            "cross": svg_element(dataclasses.replace(figure.digit(0, 0, "bad"), text="×")),
            "givens": [svg_element(figure.digit(0, digit, "ink", bold=True)) for digit in digits],
            "digits": [svg_element(figure.digit(0, digit, "move")) for digit in digits],
            "marks": [svg_element(figure.mark(0, digit)) for digit in digits],
        },
    }
