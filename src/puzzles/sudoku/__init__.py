"""Sudoku: read, solve, rate, explain, generate and print it. `docs/python.md` has examples."""

import lazy_loader

from backtrack.notebook import register_drawing

register_drawing(__name__, "puzzles.sudoku.render.notebook:html_of")
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)  # The names are in __init__.pyi.
