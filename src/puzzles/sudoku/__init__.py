"""Sudoku: read, solve, rate, explain, generate and print it. `docs/python.md` has examples."""

from typing import TYPE_CHECKING

from backtrack.lazy import exporter
from backtrack.notebook import register_drawing

register_drawing(__name__, "puzzles.sudoku.render.notebook:html_of")

if TYPE_CHECKING:
    from puzzles.sudoku.api.bulk import solve_many
    from puzzles.sudoku.api.comparison import compare
    from puzzles.sudoku.api.generator import generate
    from puzzles.sudoku.api.paper import save_book, save_svg
    from puzzles.sudoku.api.rating import rate
    from puzzles.sudoku.api.reader import parse, read
    from puzzles.sudoku.api.search import problem, solve
    from puzzles.sudoku.api.steps import explain, hint
    from puzzles.sudoku.puzzle import Answers, Puzzle
    from puzzles.sudoku.results import Answer, Explanation, Generated, Hint, Rated, Step
else:
    __getattr__ = exporter(
        __name__,
        {
            "api.bulk": "solve_many",
            "api.comparison": "compare",
            "api.generator": "generate",
            "api.rating": "rate",
            "api.steps": "explain hint",
            "api.paper": "save_book save_svg",
            "api.reader": "parse read",
            "api.search": "problem solve",
            "puzzle": "Answers Puzzle",
            "results": "Answer Explanation Generated Hint Rated Step",
        },
    )

__all__ = [
    "Answer",
    "Answers",
    "Explanation",
    "Generated",
    "Hint",
    "Puzzle",
    "Rated",
    "Step",
    "compare",
    "explain",
    "generate",
    "hint",
    "parse",
    "problem",
    "rate",
    "read",
    "save_book",
    "save_svg",
    "solve",
    "solve_many",
]
