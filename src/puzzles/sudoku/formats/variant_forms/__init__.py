"""The forms in which variant puzzles come. They are recognised outside these modules, so a classic one imports none.

fpuzzles     the givens and rules in the JSON of f-puzzles
decorations  the rest of that JSON, such as drawings and prose
packed       that JSON as links carry it, and JSudoku's line for Killer Sudoku
lz_string    the compression in those links
typed        our own form, for typing by hand
parts        what they have in common
"""

from typing import Any


def is_fpuzzles(value: Any) -> bool:
    match value:
        case {"size": _, "grid": [[dict(), *_], *_]}:
            return True
    return False
