"""Shapes on paper."""

import functools
import math
from typing import Any

from backtrack.draw import Document
from puzzles.sudoku.render.shapes import PAPER, Circle, Line, Shape, Text, bounds, in_order

FINEST = 0.76  # In points. Amazon KDP asks for 0.75, and a PDF rounds its numbers.
FINEST_WALL = 2.1  # It has to stand out from the finest line.
CAPS = {"butt": 0, "round": 1, "square": 2}


def draw(document: Document, shapes: list[Shape], x: float, y: float, side: float) -> None:
    """Fit the shapes into a square whose top left corner is at (x, y)."""
    left, top, width, height = bounds(shapes)
    scale = side / max(width, height)
    x, y = x - scale * left, y - scale * top
    for shape in in_order(shapes):
        if isinstance(shape, Text):
            at, size = (x + scale * shape.x, y + scale * shape.y), scale * shape.size
            document.write(shape.text, *at, size, align=shape.align, bold=shape.bold, colour=_ink(shape.fill))
        else:
            with document.frame(x, y, scale) as canvas:
                _outline(canvas, shape, scale)


def side_for_type(shapes: list[Shape], least: float) -> float:
    """The side of the smallest square in which no text of the shapes is under `least` points."""
    smallest = min((shape.size for shape in shapes if isinstance(shape, Text)), default=math.inf)
    return max(bounds(shapes)[2:]) * least / smallest


def _outline(canvas: Any, shape: Line | Circle, scale: float) -> None:
    if shape.fill:
        canvas.setFillColor(_ink(shape.fill))
    if shape.stroke:
        canvas.setStrokeColor(_ink(shape.stroke))
        canvas.setLineWidth(max(shape.width, (FINEST_WALL if shape.role == "wall" else FINEST) / scale))
    if shape.dashes:
        canvas.setDash(list(shape.dashes))
    path = canvas.beginPath()
    if isinstance(shape, Circle):
        path.circle(shape.x, shape.y, shape.radius)
    else:
        canvas.setLineCap(CAPS[shape.cap])
        canvas.setLineJoin(int(shape.round))
        path.moveTo(*shape.points[0])
        for point in shape.points[1:]:
            path.lineTo(*point)
        if shape.closed:
            path.close()
    canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(shape.fill))


@functools.cache
def _ink(colour: str) -> Any:
    """A grey is given as a share of black ink, since a press would mix one given as RGB from all four of its inks."""
    from reportlab.lib.colors import CMYKColor, HexColor

    rgb = HexColor(PAPER.get(colour, colour))
    return CMYKColor(black=1 - rgb.red) if rgb.red == rgb.green == rgb.blue else rgb
