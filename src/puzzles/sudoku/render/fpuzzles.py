"""A puzzle as the JSON of f-puzzles, which SudokuPad opens too.

Neither program draws the newer rules by itself. So each such clue is written twice: as a rule, for programs that solve,
and as a drawing that is marked as the copy of that rule.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from backtrack.draw.shapes import SCREEN
from puzzles.sudoku.formats.variant_forms import parts
from puzzles.sudoku.formats.variant_forms.fpuzzles import DIRECTIONS, NEGATIVES
from puzzles.sudoku.geometry import Clue, cell_name
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.render.looks import LOOKS, OTHER_LOOK, line_label
from puzzles.sudoku.variants.constraints import digits_of
from puzzles.sudoku.variants.rules import BOTH_DIAGONALS, RULES

Members: TypeAlias = dict[str, Any]

# The names by which the add-on for f-puzzles knows a copy, and leaves it out.
COPY_NAMES = {
    "renban": "Renban",
    "nabner": "Nabner",
    "whispers": "German Whispers",
    "dutch-whispers": "Dutch Whispers",
    "region-sum": "Region Sum Line",
    "entropic": "Entropic Line",
    "modular": "Modular Line",
    "parity": "Parity Line",
    "zipper": "Zipper Line",
    "slow-thermometer": "Slow Thermometer",
    "double-arrow": "Double Arrow",
    "row-indexer": "Row Indexer",
    "column-indexer": "Column Indexer",
    "box-indexer": "Box Indexer",
    "x-sum": "X Sum",
    "skyscraper": "Skyscraper",
}
INDEXER_OUTLINES = {"row-indexer": "#7cc77c", "column-indexer": "#c77c7c", "box-indexer": "#7c7cc7"}
FRAMES = {"x-sum": "◯", "skyscraper": "□"}
BLACK, WHITE = "#000000", "#ffffff"


def members_of(puzzle: Puzzle, rules: str, solution: Sequence[int] | None) -> Members:
    size, caption = puzzle.size, puzzle.caption
    cells = [_cell(puzzle, cell) for cell in range(size**2)]
    members: Members = {"size": size, "title": caption.title or "Sudoku", "author": caption.author, "ruleset": rules}
    members |= {"grid": [cells[at : at + size] for at in range(0, size**2, size)], "solution": solution}
    lists: dict[str, list[Any]] = defaultdict(list)
    for clue in (*BOTH_DIAGONALS, *puzzle.variant) if puzzle.geometry.diagonal else puzzle.variant:
        rule = RULES[clue.rule]
        if not rule.key:
            lists["negative"] += (name for name in NEGATIVES if NEGATIVES[name] == clue.rule)
        elif rule.form == "grid":
            members[rule.key] = True
        elif clue.rule == "dutch-whispers":  # Programs that solve know them only as whispers with a number.
            lists["whispers"].append(_place(clue, size) | _value(clue, size) | {"dutch": True})
        else:
            lists[rule.key].append(_place(clue, size) | _value(clue, size))
        for key, drawing in _drawings(clue, puzzle) if clue.rule in COPY_NAMES else ():
            lists[key].append(drawing | {"fromConstraint": COPY_NAMES[clue.rule]})
    return {key: value for key, value in (members | lists).items() if value}


def _cell(puzzle: Puzzle, cell: int) -> Members:
    members: Members = {}
    if puzzle.givens[cell]:
        members = {"value": puzzle.givens[cell], "given": True}
    elif puzzle.marks and len(digits := digits_of(puzzle.marks[cell])) < puzzle.size:
        members = {"givenPencilMarks": digits, "centerPencilMarks": digits}  # SudokuPad shows only the latter.
    usual = parts.usual_shape(puzzle.size).regions
    return members if puzzle.geometry.regions == usual else members | {"region": puzzle.geometry.regions[cell]}


def _names(cells: Sequence[int], size: int) -> list[str]:
    return [cell_name(cell, size).upper() for cell in cells]


def _place(clue: Clue, size: int) -> Members:
    cells, others = _names(clue.cells, size), _names(clue.others, size)
    match RULES[clue.rule].form:
        case "cell" if clue.rule not in INDEXER_OUTLINES:
            return {"cell": cells[0]}
        case "line":
            return {"lines": [cells]}
        case "arrow":
            return {"lines": [cells], "cells": others}
        case "clone":
            return {"cells": cells, "cloneCells": others}
        case "row":
            return {"cell": parts.name_before(clue.cells, size)}
        case "diagonal":
            (direction,) = (name for name in DIRECTIONS if DIRECTIONS[name] == parts.heading(clue.cells, size))
            return {"cell": parts.name_before(clue.cells, size), "cells": cells, "direction": direction}
    return {"cells": cells}


def _value(clue: Clue, size: int) -> Members:
    rule = RULES[clue.rule]
    if rule.form == "corner":
        return {"values": clue.values}
    if clue.rule == "xv":
        return {"value": "X" if clue.value == 10 else "V"}
    is_plain_dot = rule.form == "pair" and callable(rule.number) and clue.value == rule.number(size)
    return {"value": str(clue.value)} if clue.values and not is_plain_dot else {}


def _drawings(clue: Clue, puzzle: Puzzle) -> Iterator[tuple[str, Members]]:
    """Each with the key of its list."""
    size = puzzle.size
    if clue.rule in INDEXER_OUTLINES:
        yield "cage", {"cells": _names(clue.cells, size), "outlineC": INDEXER_OUTLINES[clue.rule], "fontC": BLACK}
    elif clue.rule in FRAMES:
        place = [parts.name_before(clue.cells, size)]
        yield from (_text(place, FRAMES[clue.rule], 1.5), _text(place, str(clue.value), 0.7))
    else:
        yield from _line(clue, puzzle)


def _line(clue: Clue, puzzle: Puzzle) -> Iterator[tuple[str, Members]]:
    look, cells = LOOKS.get(clue.rule, OTHER_LOOK), _names(clue.cells, puzzle.size)
    colour = SCREEN.get(look.colour, look.colour)
    yield "line", {"lines": [cells], "outlineC": colour, "width": 2 * look.width}  # Its unit is half a cell.
    circle = {"outlineC": colour, "fontC": BLACK, "width": 0.8, "height": 0.8}
    if clue.rule == "slow-thermometer":
        yield "circle", circle | {"cells": cells[:1], "baseC": colour}
    if clue.rule == "double-arrow":
        yield from (("circle", circle | {"cells": [end], "baseC": WHITE}) for end in (cells[0], cells[-1]))
    if label := line_label(clue, puzzle):
        yield _text(_names(label.cells, puzzle.size), label.text, 0.45)


def _text(cells: list[str], text: str, size: float) -> tuple[str, Members]:
    return "text", {"cells": cells, "value": text, "fontC": BLACK, "size": size}
