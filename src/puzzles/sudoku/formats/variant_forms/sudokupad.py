"""SudokuPad's own JSON, from its `scl` and `ctc` links. Givens, regions and cages are rules; the rest is drawn."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any

from backtrack import InputError
from backtrack.wording import quoted
from puzzles.sudoku.formats import variants
from puzzles.sudoku.formats.symbols import Cells
from puzzles.sudoku.formats.variant_forms import decorations, numbered, parts
from puzzles.sudoku.formats.variant_forms.decorations import Members
from puzzles.sudoku.formats.variant_forms.numbered import Stated, items, member
from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.unread import a_rule

# fmt: off
SHORT_KEYS = {
    "ce": "cells", "re": "regions", "ca": "cages", "v": "value", "cs": "cellSize", "t": "title", "vd": "videos",
    "l": "lines", "a": "arrows", "o": "overlays", "u": "underlays", "d": "duration",
}
# fmt: on
TOKEN = r"(?s)'(?:\\.|[^'\\])*'?|[^\s,:\[\]{}']+|\S"
KEPT_WORD = r"[,:\[\]{}]|null|true|false|-?(0|[1-9]\d*)(\.\d+)?"
DRAWINGS = {"lines": "lines", "arrows": "arrows", "overlays": "shapes", "underlays": "shapes"}
MARKS = ("pencilMarks", "centremarks", "candidates")
SWITCHES = {"antiknight": "anti-knight", "antiking": "anti-king", "nonconsecutive": "nonconsecutive"}
READ_ELSEWHERE = ("cells", "regions", "cages", "global", "metadata", "metaData", "solution", *SWITCHES)
NOT_RULES = ("cellSize", "settings", "videos", "duration", "triggereffect", "msgcorrect", *decorations.FOG)
# A cage that does not say whether it is `unique` is a killer cage, unless it has one of these.
LOOKS_DRAWN = ("outlineC", "fontC", "borderColor", "c1", "textColor", "fromConstraint", "hidden")


def as_json(text: str) -> str:
    """JSON from its short form, which has single quotes or none, `t` and `f`, and leaves out `{}` in a list."""
    return "".join(_json_tokens(["", *re.findall(TOKEN, text), ""])) if '"' not in text else text


def _json_tokens(tokens: list[str]) -> Iterator[str]:
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if (before, token) in (("[", ","), (",", ","), (",", "]")):
            yield "{}"
        if token.startswith("'"):
            yield '"' + re.sub(r"\\(.)", lambda escape: "'" if escape[1] == "'" else escape[0], token[1:-1]) + '"'
        elif after != ":" and token in ("t", "f"):
            yield json.dumps(token == "t")
        else:
            yield token if re.fullmatch(KEPT_WORD, token) and after != ":" else json.dumps(token)


def read(members: Members, line: int, options: ReadingOptions) -> Cells:
    members = _with_long_keys(members)
    about = member(members, "metadata", dict, members.get("metaData") or {})
    rows, cages = items(members, "cells", list), items(members, "cages", dict)
    size = numbered.size_of(len(rows))
    if any(len(row) != size for row in rows) or about.get("norowcol") or any(c.get("type") == "rowcol" for c in cages):
        raise InputError("this grid is not a square whose rows and columns hold every digit, so it is not supported")
    cells = items({"cells": list(itertools.chain(*rows))}, "cells", dict)
    notes = {
        "cage": [cage for cage in cages if _is_a_note(cage)],
        "metadata": about,
        "solution": members.get("solution"),
    }
    caption = decorations.caption_in(notes)

    stated = [each for cage in cages if not _is_a_note(cage) for each in _cage(cage, size)]
    stated += _switches(members, about)
    stated += _left_out(members, cells, options)
    others = {key: value for key, value in about.items() if key not in (*SWITCHES, *NOT_RULES)}
    stated += variants.unread_members(others | {"title": caption.title, "rules": caption.rules}, options)
    found = parts.puzzle_of([_given(cell) for cell in cells], _regions(members, size), stated, line)
    return found._replace(setters_solution=decorations.solution_in(notes, size), caption=caption)


def _left_out(members: Members, cells: list[Members], options: ReadingOptions) -> Stated:
    if any(cell.get(key) for cell in cells for key in MARKS):
        yield "its pencil marks"
    if not members.get("regions"):
        yield "any regions that are only drawn"
    for key in (key for key in members if members[key]):
        if key in DRAWINGS:
            yield f"its drawn {DRAWINGS[key]}"
        elif key not in (*READ_ELSEWHERE, *NOT_RULES):
            yield from decorations.unknown(key, members[key], options)


def _with_long_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {SHORT_KEYS.get(key, key): _with_long_keys(each) for key, each in value.items()}
    return list(map(_with_long_keys, value)) if isinstance(value, list) else value


def _given(cell: Members) -> int:
    text = "" if cell.get("value") is None or cell.get("given") is False else parts.text_of(cell["value"])
    if text and not (parts.is_number(text) and int(text)):
        raise InputError(f"the grid has {quoted(text)}, which is not a digit from 1 up")
    return int(text or 0)


def _regions(members: Members, size: int) -> list[int | None]:
    """Clues outside a grid are often in a margin of cells that have no region. That must not pass for a larger grid."""
    regions = [numbered.cells_at(places, size) for places in items(members, "regions", list) if places]
    if regions and sorted(itertools.chain(*regions)) != list(range(size**2)):
        raise InputError(f"its regions do not cover its {size}x{size} cells once each, so it is not supported")
    numbers = {cell: number for number, cells in enumerate(regions) for cell in cells}
    return [numbers.get(cell) for cell in range(size**2)]


def _is_a_note(cage: Members) -> bool:
    return decorations.is_a_note(cage) or not cage.get("cells")


def _cage(cage: Members, size: int) -> Stated:
    value = cage.get("value") or cage.get("sum")
    text = parts.text_of(value).strip("?") if value else ""
    is_killer = cage.get("unique", cage.get("style", "killer") == "killer" and not any(map(cage.get, LOOKS_DRAWN)))
    if not is_killer:
        yield from [] if cage.get("hidden") and not text else ["its drawn cages"]
        return
    cells = numbered.cells_at(items(cage, "cells", list), size)
    if cage.get("type") == "disjoint":
        yield Clue("disjoint-groups")
    elif cage.get("style") == "extraregion":
        yield Clue("extra-region", cells)
    elif text and not parts.is_number(text):
        yield from (Clue("cage", cells), a_rule(f"in the value {quoted(text)} of a cage"))
    else:
        yield Clue("cage", cells, (int(text),) if text and int(text) else ())


def _switches(members: Members, about: Members) -> Stated:
    """Dots are only drawn, so it is not known where a rule about neighbours gives way to one."""
    names = [*items(members, "global", str), *(name for name in SWITCHES if about.get(name) or members.get(name))]
    for name in names:
        if name == "nonconsecutive" and members.get("overlays"):
            yield a_rule("'nonconsecutive' beside drawn shapes")
        elif name in SWITCHES or name == "disjoint":
            yield Clue(SWITCHES.get(name, "disjoint-groups"))
        else:
            yield a_rule(quoted(name))
