"""The forms in which variant puzzles come. They are recognised outside these modules, so a classic one imports none.

fpuzzles     the givens and rules in the JSON of f-puzzles
decorations  the rest of that JSON, such as drawings and prose
sudokumaker  the JSON of SudokuMaker
sudokupad    SudokuPad's own JSON
coach        the JSON of sudoku.coach
editors      the table of those four readers
packed       their JSON as links carry it, and JSudoku's line for Killer Sudoku
lz_string    the compression in most of those links
typed        our own form, for typing by hand
parts        what they have in common
numbered     what the editors that number their cells have in common
"""

from typing import Any


def editor_of(value: Any) -> str | None:
    """The program whose JSON this is, if it is one of those in `editors`."""
    match value:
        case {"size": _, "grid": [[dict(), *_], *_]}:
            return "f-puzzles"
        case {"formatVersion": _, "puzzle": {"constraints": _}} | {"formatVersion": _, "sudoku": {"constraints": _}}:
            return "SudokuMaker"
        case {"cells": [[dict(), *_], *_]} if "cellSize" in value or _has_lists_of_places(value.get("regions")):
            return "SudokuPad"
        case {"ce": [[dict(), *_], *_]}:
            return "SudokuPad"
        case {"gridSize": _} if "givenDigits" in value or "givenConstraints" in value:
            return "sudoku.coach"
    return None


def _has_lists_of_places(value: Any) -> bool:
    match value:
        case [[[int(), int()], *_], *_]:
            return True
    return False
