"""A generic depth-first search: describe a problem with a few plain methods, and it runs as machine code."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)  # The names are in __init__.pyi.
