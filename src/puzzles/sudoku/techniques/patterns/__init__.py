"""The techniques that the guides teach, as ordinary Python for any geometry.

A finder takes a `Board` and yields deductions, the simplest first. `board.py` has what the finders share, and each
other file holds a family.
"""
