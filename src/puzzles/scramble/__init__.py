"""Scramble Squares, and other puzzles of square pieces whose edges must match. `docs/python.md` has examples."""

from typing import TYPE_CHECKING

from backtrack.lazy import exporter
from backtrack.notebook import register_drawing

register_drawing(__name__, "puzzles.scramble.render.svg:html_of")

if TYPE_CHECKING:
    from puzzles.scramble.api.comparison import compare
    from puzzles.scramble.api.generator import generate, template
    from puzzles.scramble.api.paper import save_svg, save_tiles
    from puzzles.scramble.api.reader import parse, read, to_json
    from puzzles.scramble.api.search import problem, solve
    from puzzles.scramble.puzzle import Puzzle
    from puzzles.scramble.results import Answer, Correction, Generated, Placement, Slip
else:
    __getattr__ = exporter(
        __name__,
        {
            "api.comparison": "compare",
            "api.generator": "generate template",
            "api.paper": "save_svg save_tiles",
            "api.reader": "parse read to_json",
            "api.search": "problem solve",
            "puzzle": "Puzzle",
            "results": "Answer Correction Generated Placement Slip",
        },
    )

__all__ = [
    "Answer",
    "Correction",
    "Generated",
    "Placement",
    "Puzzle",
    "Slip",
    "compare",
    "generate",
    "parse",
    "problem",
    "read",
    "save_svg",
    "save_tiles",
    "solve",
    "template",
    "to_json",
]
