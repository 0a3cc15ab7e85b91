"""Shapes as SVG, for a file, a notebook or the scripts of a page."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from backtrack.draw.shapes import CAPITAL_HEIGHT, SCREEN, Circle, Group, Line, Shape, Text, back_to_front, bounds

UNITS = 100  # SVG units in a cell. Browsers draw text badly at a font size of less than one unit.
LETTER_WIDTH = 0.55  # The average, as a share of the font size. The true width depends on the reader's fonts.
ANCHORS = {0: "start", 0.5: None, 1: "end"}  # "middle" is inherited from the <svg> element.
VARIABLES = {name: f"var(--{name}, {colour})" for name, colour in SCREEN.items()}
"""The colours for a page, whose style sheet changes them in dark mode."""


class Element(NamedTuple):
    """The first three fields are the arguments of `draw` in `pages/draw.js`."""

    tag: str
    attributes: dict[str, Any]
    text: str
    layer: int


def to_svg(
    shapes: Sequence[Shape | Group],
    title: str,
    colours: Mapping[str, str],
    attributes: Mapping[str, object],
    *,
    margin: float,
    background: bool = False,
) -> str:
    """A whole picture. `attributes` go on its <svg> element, and `background` makes it white, not transparent."""
    from xml.etree import ElementTree

    def add(parent: ElementTree.Element, tag: str, values: Mapping[str, object]) -> ElementTree.Element:
        return ElementTree.SubElement(parent, tag, {name: str(value) for name, value in values.items()})

    def add_shapes(parent: ElementTree.Element, shapes: Iterable[Shape | Group]) -> None:
        for shape in back_to_front(shapes):
            if isinstance(shape, Group):
                group = add(parent, "g", {"transform": f"translate({svg_units(shape.x)} {svg_units(shape.y)})"})
                add_shapes(group, shape.shapes)
            else:
                element = svg_element(shape, colours)
                add(parent, element.tag, element.attributes).text = element.text

    box = view_box(shapes, margin)
    root = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=" ".join(map(str, box)))
    for name, value in {**attributes, "text-anchor": "middle"}.items():
        root.set(name, str(value))
    add(root, "title", {}).text = title
    if background:
        add(root, "rect", dict(zip(("x", "y", "width", "height"), box, strict=True), fill="#fff"))
    add_shapes(root, shapes)
    ElementTree.indent(root, space="")
    return ElementTree.tostring(root, "unicode", short_empty_elements=False) + "\n"


def view_box(shapes: Sequence[Shape | Group], margin: float) -> list[float]:
    left, top, width, height = bounds(shapes)
    return list(map(svg_units, (left - margin, top - margin, width + 2 * margin, height + 2 * margin)))


def svg_units(length: float) -> float:
    rounded = round(UNITS * length, 1)
    return int(rounded) if rounded % 1 == 0 else rounded


def svg_element(shape: Shape, colours: Mapping[str, str] = VARIABLES) -> Element:
    attributes: dict[str, Any] = {"class": shape.role or None}
    attributes["fill"] = colours.get(shape.fill, shape.fill) if shape.fill else "none"
    if not isinstance(shape, Text) and shape.stroke:
        attributes |= {"stroke": colours.get(shape.stroke, shape.stroke), "stroke-width": svg_units(shape.width)}
        attributes["stroke-dasharray"] = " ".join(str(svg_units(length)) for length in shape.dashes) or None
    text = ""
    match shape:
        case Text():
            tag, text = "text", shape.text
            attributes |= _text_attributes(shape)
        case Circle():
            tag = "circle"
            attributes |= {"cx": svg_units(shape.x), "cy": svg_units(shape.y), "r": svg_units(shape.radius)}
        case Line():
            tag = "polygon" if shape.closed else "polyline"
            attributes["points"] = " ".join(f"{svg_units(x)},{svg_units(y)}" for x, y in shape.points)
            attributes["stroke-linecap"] = shape.cap if shape.stroke else None
            attributes["stroke-linejoin"] = "round" if shape.cap == "round" else None
    return Element(tag, {name: value for name, value in attributes.items() if value is not None}, text, shape.layer)


def _text_attributes(text: Text) -> dict[str, Any]:
    size = min(text.size, text.max_width / (LETTER_WIDTH * max(1, len(text.text))))
    return {
        "x": svg_units(text.x),
        "y": svg_units(text.y + CAPITAL_HEIGHT * size / 2),
        "font-size": svg_units(size),
        "font-weight": 700 if text.bold else None,
        "text-anchor": ANCHORS[text.align],
        "transform": f"rotate({90 * text.turns} {svg_units(text.x)} {svg_units(text.y)})" if text.turns else None,
    }
