"""The objects in which programs save a puzzle: those of the variant editors and GNOME Sudoku, and our own records."""

from typing import Any

from backtrack import InputError
from puzzles.sudoku import geometry
from puzzles.sudoku.formats.symbols import Cells, Unreadable, side_of
from puzzles.sudoku.formats.variant_forms import editor_of
from puzzles.sudoku.reading import ReadingOptions

SHAPES = ("jigsaw", "other boxes", "diagonal")  # the `rules` of a record whose puzzle is a plain line


def read(members: dict[str, Any], line: int, options: ReadingOptions) -> Cells | None:
    """The puzzle of an object that is of a program's own design, or else None."""
    if editor_of(members):
        from puzzles.sudoku.formats.variant_forms import editors

        return editors.read(members, line, options)
    cells = members.get("cells")
    if isinstance(cells, list) and any(isinstance(cell, dict) and "position" in cell for cell in cells):
        return _gnome_game(cells, line)
    return None


def _gnome_game(cells: list[Any], line: int) -> Cells:
    """It lists the cells that hold anything, and a given is `fixed`."""
    givens = ["."] * 81
    for number, cell in enumerate(cells, 1):
        match cell:
            case {"position": [int(row), int(col)], "value": value, "fixed": fixed} if 0 <= row < 9 and 0 <= col < 9:
                if fixed:
                    givens[row * 9 + col] = str(value)
            case _:
                raise Unreadable(f"cell {number} of this saved game needs a position, a value and 'fixed'", line)
    return Cells(givens, line)


def record_keys(members: dict[str, Any]) -> dict[str, Any]:
    """The members in which one of our own records states the rules of its `puzzle`."""
    own = {key: members[key] for key in ["not_applied"] if key in members}
    match members:
        case {"puzzle": str(puzzle), "rules": [*_]} if puzzle.startswith("variant sudoku"):
            return own | {"rules": []}  # They are all in the puzzle itself.
        case {"puzzle": str(), "rules": [_, *_] as names, "regions": str(regions)} if all(n in SHAPES for n in names):
            return own | {"rules": names, "regions": regions}
        case {"puzzle": str(), "rules": ["diagonal"]} if "regions" not in members:
            return own | {"rules": ["diagonal"]}
    return own


def with_record(cells: Cells, stated: dict[str, Any]) -> Cells:
    """The puzzle with what `record_keys` found."""
    phrases = stated.get("not_applied") or []
    phrases = phrases if isinstance(phrases, list) else [phrases]
    cells = cells._replace(not_applied=(*cells.not_applied, *map(str, phrases)))
    if not stated.get("rules"):
        return cells
    size, diagonal = side_of(len(cells.texts)) or 0, "diagonal" in stated["rules"]
    if len(cells.texts) != size**2:
        raise Unreadable("a samurai with further rules must be in the typed form", cells.line)
    try:
        if "regions" not in stated:
            return cells._replace(shape=geometry.boxed(size, diagonal=diagonal), alphabet="1-9A-P")
        shape = geometry.jigsaw(size, list(stated["regions"]), diagonal)
    except InputError as error:
        raise Unreadable(str(error), cells.line) from None
    return cells._replace(shape=shape if "jigsaw" in stated["rules"] else shape.with_boxes(), alphabet="1-9A-P")
