"""The givens and the rules in the JSON of f-puzzles."""

from collections.abc import Iterator
from typing import Any

from backtrack import InputError
from backtrack.wording import quoted
from puzzles.sudoku.formats.symbols import Cells
from puzzles.sudoku.formats.variant_forms import decorations, parts
from puzzles.sudoku.formats.variant_forms.decorations import Members
from puzzles.sudoku.geometry import SIZES, Clue, cell_name
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.unread import a_rule
from puzzles.sudoku.variants.constraints import set_of
from puzzles.sudoku.variants.rules import RULES, Rule

BY_KEY = {rule.key: rule for rule in RULES.values() if rule.key} | {"germanwhispers": RULES["whispers"]}
NEGATIVES = {"ratio": "negative-ratio", "xv": "negative-xv", "difference": "nonconsecutive"}
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
ROMAN = {"V": "5", "X": "10"}


def read(members: Members, line: int, options: ReadingOptions) -> Cells:
    members = {key: value for key, value in members.items() if value or key in ("size", "grid")}
    known = {key: value for key, value in members.items() if key in BY_KEY or key == "negative"}
    size, cells = _grid(members)
    stated = [each for key, value in known.items() for each in _clues(key, value, size)]
    givens = [_given(cell, at, size) for at, cell in enumerate(cells)]
    marks = [_marks(cell, at, size) for at, cell in enumerate(cells)]
    found = parts.puzzle_of(givens, _regions(cells, size), stated, line, marks)
    others = {key: value for key, value in members.items() if key not in known}
    unread = [*decorations.left_out(others, cells, [each for each in stated if isinstance(each, Clue)], options)]
    solution, caption = decorations.solution_in(members, size), decorations.caption_in(members)
    return found.leaving_out(unread)._replace(setters_solution=solution, caption=caption)


def _grid(members: Members) -> tuple[int, list[Members]]:
    if parts.text_of(members["size"]) not in map(str, SIZES):
        raise InputError(f"the size is from {SIZES[0]} to {SIZES[-1]}, not {quoted(members['size'])}")
    size, rows = int(parts.text_of(members["size"])), members["grid"]
    if len(rows) != size or any(len(_listed(row, dict, "a row of the grid")) != size for row in rows):
        raise InputError(f"the size is {size}, but the grid does not have {size} rows of {size} cells")
    return size, [cell for row in rows for cell in row]


def _listed(value: Any, kind: type, what: str) -> list[Any]:
    if not isinstance(value, list) or not all(isinstance(item, kind) for item in value):
        raise InputError(f"{what} is not laid out as f-puzzles does it: {quoted(value)}")
    return value


def _number(value: Any, what: str) -> int:
    if not parts.is_number(text := parts.text_of(value)):
        raise InputError(f"{what} has the value {quoted(value)}, which is not a whole number")
    return int(text)


def _digit(value: Any, cell: int, size: int) -> int:
    if not 1 <= (digit := _number(value, cell_name(cell, size))) <= size:
        raise InputError(f"{cell_name(cell, size)} has {digit}, which is not a digit of a {size}x{size} grid")
    return digit


def _given(cell: Members, at: int, size: int) -> int:
    return _digit(cell["value"], at, size) if cell.get("given") and cell.get("value") else 0


def _marks(cell: Members, at: int, size: int) -> int:
    marks = _listed(cell.get("givenPencilMarks") or [], object, f"the pencil marks of {cell_name(at, size)}")
    has_given = cell.get("given") and cell.get("value")
    return set_of([_digit(mark, at, size) for mark in marks] if marks and not has_given else range(1, size + 1))


def _regions(cells: list[Members], size: int) -> list[int | None]:
    """A cell names its region only if that is not its usual box. With `null` it is in none."""
    if not parts.has_boxes(size) and not any("region" in cell for cell in cells):
        return [None] * size**2
    regions = [cell.get("region", box) for cell, box in zip(cells, parts.usual_shape(size).regions, strict=True)]
    return [None if region is None else _number(region, "a region") for region in regions]


def _clues(key: str, value: Any, size: int) -> Iterator[Clue | str]:
    """The clues under a known key, and a phrase for each part of it that cannot be applied."""
    what = f"the key {quoted(key)}"
    if key == "negative":
        for name in _listed(value, str, what):
            if name not in decorations.FOG:
                yield Clue(NEGATIVES[name]) if name in NEGATIVES else a_rule(f"{quoted(name)} in {what}")
    elif BY_KEY[key].form == "grid":
        if value is not True:
            raise InputError(f"{what} is true or false, not {quoted(value)}")
        yield Clue(BY_KEY[key].name)
    else:
        for number, entry in enumerate(_listed(value, dict, what), 1):
            rule = RULES["dutch-whispers"] if key == "whispers" and entry.get("dutch") else BY_KEY[key]
            yield from _entry(rule, entry, size, f"{key} {number}")


def _entry(rule: Rule, entry: Members, size: int, what: str) -> Iterator[Clue | str]:
    """One item in a rule's list. A cage has no repeats even if its value cannot be read."""
    values = _values(rule, entry, what)
    if values is None:
        yield a_rule(f"in the value {quoted(entry['value'])} of {what}")
    elif rule.number == "needed" and not values:
        yield f"its {rule.noun or rule.name} that has no value"
    if values or rule.number == "optional" or (values is not None and rule.number != "needed"):
        yield from _placed(rule, entry, values or (), size, what)


def _placed(rule: Rule, entry: Members, values: tuple[int, ...], size: int, what: str) -> list[Clue]:
    def cells(names: Any) -> tuple[int, ...]:
        return parts.cells_named(_listed(names, str, f"the list of cells of {what}"), parts.usual_shape(size), what)

    match rule.form:
        case "cell":
            return [Clue(rule.name, (cell,), values) for cell in cells(entry.get("cells", [entry.get("cell")]))]
        case "line" | "arrow":
            circle = cells(entry.get("cells")) if rule.form == "arrow" else ()
            lines = map(cells, _listed(entry.get("lines"), list, f"the list of lines of {what}"))
            return [Clue(rule.name, line, values, circle) for line in lines if len(line) > 1]
        case "clone":
            return [Clue(rule.name, cells(entry.get("cells")), values, cells(entry.get("cloneCells")))]
        case "row":
            return [Clue(rule.name, _row(entry, size, what), values)]
        case "diagonal" if not entry.get("cells"):
            return [Clue(rule.name, _diagonal(entry, size, what), values)]
    return [Clue(rule.name, cells(entry.get("cells")), values)]


def _values(rule: Rule, entry: Members, what: str) -> tuple[int, ...] | None:
    """None if its value is not a number. A question mark is no value."""
    if rule.form == "corner":
        return tuple(_number(digit, what) for digit in _listed(entry.get("values", []), object, what))
    text = "" if entry.get("value") is None else parts.text_of(entry["value"])
    text = ROMAN.get(text.upper(), text) if rule.name == "xv" else text
    if not parts.is_number(text):
        return None if text.strip("?") else ()
    number = int(text)
    return (number,) if number or rule.form == "row" else ()  # only a sandwich can sum to 0; elsewhere 0 is no number


def _row(entry: Members, size: int, what: str) -> tuple[int, ...]:
    """The row or column that a clue outside the grid looks along."""
    row, col = parts.place_named(entry.get("cell"), what)
    down, across = ({-1: 1, size: -1}.get(place, 0) for place in (row, col))
    if bool(down) == bool(across) or not (cells := parts.looking_in((row, col), (down, across), size)):
        raise InputError(f"{what} is at r{row + 1}c{col + 1}, which is not just outside a row or a column")
    return cells


def _diagonal(entry: Members, size: int, what: str) -> tuple[int, ...]:
    row, col = parts.place_named(entry.get("cell"), what)
    step = DIRECTIONS.get(str(entry.get("direction")))
    if not step or not (cells := parts.looking_in((row, col), step, size)):
        raise InputError(f"{what} at r{row + 1}c{col + 1} does not point into the grid")
    return cells
