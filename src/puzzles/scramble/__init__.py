"""Scramble Squares, and other puzzles of square pieces whose edges must match. `docs/python.md` has examples."""

import lazy_loader

from backtrack.notebook import register_drawing

register_drawing(__name__, "puzzles.scramble.render.svg:html_of")
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)  # The names are in __init__.pyi.
