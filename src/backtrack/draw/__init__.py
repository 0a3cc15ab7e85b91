"""Shapes, and their writers for SVG, PDF and pages. It knows no puzzle and no search.

A puzzle describes a picture once, as a list of shapes. `to_svg` makes a file of that list, `Document.draw` puts it on
paper, and `svg_element` turns each shape into data for the scripts of a page.
"""

from backtrack.draw.pages import render_template
from backtrack.draw.pdf import Document, parse_length, parse_size
from backtrack.draw.shapes import (
    DIGIT_WIDTH,
    PAPER,
    SCREEN,
    Circle,
    Group,
    Layer,
    Line,
    Point,
    Shape,
    Text,
    bounds,
    smallest_text,
    xy,
)
from backtrack.draw.svg import VARIABLES, svg_element, svg_units, to_svg, view_box

__all__ = [
    "DIGIT_WIDTH",
    "PAPER",
    "SCREEN",
    "VARIABLES",
    "Circle",
    "Document",
    "Group",
    "Layer",
    "Line",
    "Point",
    "Shape",
    "Text",
    "bounds",
    "parse_length",
    "parse_size",
    "render_template",
    "smallest_text",
    "svg_element",
    "svg_units",
    "to_svg",
    "view_box",
    "xy",
]
