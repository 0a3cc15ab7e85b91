"""Shapes as SVG, for a file or a notebook. The pages are built from the same elements."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from backtrack.draw import render_template
from puzzles.sudoku.render.shapes import CAPITAL_HEIGHT, PAPER, SCREEN, Circle, Shape, Text, bounds, in_order

UNITS = 100  # To a cell. Browsers set text badly at a font size of less than one unit.
BORDER = 0.1
CELL_PIXELS, SMALLEST_TEXT_PIXELS = 36, 12  # In a notebook.
VARIABLES = {name: f"var(--{name}, {colour})" for name, colour in SCREEN.items()}
ANCHORS = {0: "start", 0.5: None, 1: "end"}  # The picture as a whole sets "middle".


class Element(NamedTuple):
    layer: int
    tag: str
    attributes: dict[str, Any]
    text: str = ""


def units(length: float) -> float:
    rounded = round(UNITS * length, 1)
    return int(rounded) if rounded % 1 == 0 else rounded


def element(shape: Shape, colours: Mapping[str, str] = VARIABLES) -> Element:
    attributes: dict[str, Any] = {"class": shape.role or None}
    attributes["fill"] = colours.get(shape.fill, shape.fill) if shape.fill else "none"
    if isinstance(shape, Text):
        attributes |= {"x": units(shape.x), "y": units(shape.y + CAPITAL_HEIGHT * shape.size / 2)}
        attributes |= {"font-size": units(shape.size), "font-weight": 700 if shape.bold else None}
        return _element(shape, "text", attributes | {"text-anchor": ANCHORS[shape.align]}, shape.text)
    if shape.stroke:
        attributes |= {"stroke": colours.get(shape.stroke, shape.stroke), "stroke-width": units(shape.width)}
        attributes["stroke-dasharray"] = " ".join(str(units(length)) for length in shape.dashes) or None
    if isinstance(shape, Circle):
        attributes |= {"cx": units(shape.x), "cy": units(shape.y), "r": units(shape.radius)}
        return _element(shape, "circle", attributes)
    if shape.stroke:
        attributes |= {"stroke-linecap": shape.cap, "stroke-linejoin": "round" if shape.round else None}
    attributes["points"] = " ".join(f"{units(x)},{units(y)}" for x, y in shape.points)
    return _element(shape, "polygon" if shape.closed else "polyline", attributes)


def _element(shape: Shape, tag: str, attributes: dict[str, Any], text: str = "") -> Element:
    return Element(shape.layer, tag, {name: value for name, value in attributes.items() if value is not None}, text)


def view_box(shapes: list[Shape]) -> list[float]:
    left, top, width, height = bounds(shapes)
    return [units(left - BORDER), units(top - BORDER), units(width + 2 * BORDER), units(height + 2 * BORDER)]


def for_file(shapes: list[Shape], title: str) -> str:
    return _render(shapes, title, PAPER, {"width": "150mm", "height": "150mm"})


def for_notebook(shapes: list[Shape], title: str) -> str:
    """It is large enough for its pencil marks to be read."""
    smallest = min((shape.size for shape in shapes if isinstance(shape, Text)), default=1)
    width = round(bounds(shapes)[2] * max(CELL_PIXELS, SMALLEST_TEXT_PIXELS / smallest))
    return _render(shapes, title, SCREEN, {"width": width, "style": "max-width: 100%; height: auto", "role": "img"})


def _render(shapes: list[Shape], title: str, colours: Mapping[str, str], attributes: dict[str, Any]) -> str:
    elements = [element(shape, colours) for shape in in_order(shapes)]
    return render_template(
        "puzzles.sudoku.render/figure.svg", title=title, box=view_box(shapes), attributes=attributes, elements=elements
    )
