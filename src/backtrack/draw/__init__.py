"""Shapes, and their writers for SVG, PDF and pages. It knows no puzzle and no search."""

from backtrack.draw.pages import render_template
from backtrack.draw.pdf import Document, parse_length, parse_size

__all__ = ["Document", "parse_length", "parse_size", "render_template"]
