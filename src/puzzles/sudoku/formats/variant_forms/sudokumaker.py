"""The JSON of SudokuMaker. Each of its `constraints` has a number for its `type`."""

from collections import defaultdict
from collections.abc import Sequence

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
from puzzles.sudoku.variants import meanings
from puzzles.sudoku.variants.rules import RULES

GIVENS, REGIONS, CUSTOM_CODE, ROWS_AND_COLUMNS, FOG = 0, 1, 1000, 2003, (4000, 4001)
DRAWINGS = {2000: "lines", 2001: "cages", 2002: "symbols"}
# fmt: off
TYPES = {
    10: "falling-diagonal", 11: "rising-diagonal", 12: "anti-king", 13: "anti-knight", 14: "disjoint-groups",
    15: "nonconsecutive", 16: "global entropy",
    100: "even", 101: "odd", 102: "maximum", 103: "minimum",
    200: "difference", 201: "ratio", 202: "xv",
    300: "thermometer", 301: "cage", 302: "clone", 303: "quadruple", 304: "look-and-say cages", 305: "extra-region",
    306: "counting circles",
    400: "renban", 401: "whispers", 402: "palindrome", 403: "between", 404: "region-sum", 405: "sequence lines",
    406: "entropic", 407: "lockout lines", 408: "arrow", 409: "double-arrow",
    500: "little-killer", 501: "sandwich", 502: "x-sum", 503: "skyscraper", 504: "numbered rooms",
    600: "row-indexer", 601: "column-indexer",
}
# fmt: on
OVERRIDES = ("overrideNegativeRatios", "overrideNegativeDifferences")
GROUPS = {"entropic": meanings.thirds, "modular": meanings.by_remainder(3), "parity": meanings.by_remainder(2)}


def read(document: Members, line: int, options: ReadingOptions) -> Cells:
    puzzle = member(document, "puzzle", dict, document.get("sudoku"))
    entries = [entry for entry in items(puzzle, "constraints", dict) if not entry.get("disabled")]
    active = [entry for entry in entries if not entry.get("solverIgnored")]
    types = [member(entry, "type", int) for entry in active]
    size = _size(puzzle, active)
    cells = [member({"cells": cell}, "cells", dict, {}) for cell in member(puzzle, "cells", list)]
    if len(cells) != size**2:
        raise InputError(f"the size is {size}, but the grid has {len(cells)} cells")
    digits = [member(cell, "value", int, 0) for cell in cells]
    givens = [digit if cell.get("given") and GIVENS in types else 0 for digit, cell in zip(digits, cells, strict=True)]
    maps = [items(entry, "regions", int) for entry in active if entry["type"] == REGIONS]
    regions = [None if region < 0 else region for region in maps[0]] if maps else [None] * size**2

    stated = [each for entry in active for each in _stated(entry, size, active)]
    stated += [a_rule("in its second set of regions")] if maps[1:] else []
    stated += ["its clues that are only drawn"] if len(active) < len(entries) else []
    stated += [decorations.COLOURS] if any(cell.get("colors") for cell in cells) else []
    stated += [decorations.NOT_GIVEN] if digits != givens and not all(digits) else []
    caption = parts.caption_of(puzzle.get("name"), puzzle.get("author"), puzzle.get("comment"))
    stated += variants.unread_members({"title": caption.title, "rules": caption.rules}, options)
    is_solved = digits != givens and all(1 <= digit <= size for digit in digits)
    found = parts.puzzle_of(givens, regions, stated, line)
    return found._replace(setters_solution=tuple(digits) if is_solved else None, caption=caption)


def _size(puzzle: Members, active: list[Members]) -> int:
    """A custom grid is a Sudoku only if it is square, has the usual digits, and has the rule for rows and columns."""
    if puzzle.get("type", "sudoku") == "sudoku":
        return numbered.size_of(puzzle.get("size", 9))
    size = numbered.size_of(puzzle.get("width", 9))
    if (puzzle.get("height", 9), puzzle.get("minDigit", 1), puzzle.get("maxDigit", 9)) != (size, 1, size):
        raise InputError("this custom grid is not a square with the digits from 1 to its size, so it is not supported")
    if not any(entry["type"] == ROWS_AND_COLUMNS and not entry.get("areas") for entry in active):
        raise InputError("this custom grid lets digits repeat in a row or a column, so it is not supported")
    return size


def _stated(entry: Members, size: int, active: list[Members]) -> Stated:
    kind = entry["type"]
    if kind == CUSTOM_CODE:
        yield f"its custom code {quoted(entry.get('name') or member(entry, 'definition', dict, {}).get('name'))}"
    elif kind in DRAWINGS:
        yield from [f"its drawn {DRAWINGS[kind]}"] if entry.get(DRAWINGS[kind]) else []
    elif TYPES.get(kind) in RULES:
        yield from _clues(TYPES[kind], entry, size)
        yield from _negative(TYPES[kind], entry, active)
    elif kind not in (GIVENS, REGIONS, ROWS_AND_COLUMNS, *FOG):
        yield a_rule(quoted(TYPES[kind]) if kind in TYPES else f"of the type {kind}")


def _clues(name: str, entry: Members, size: int) -> Stated:
    def lists(members: Members, key: str) -> list[tuple[int, ...]]:
        return [numbered.cells(each, size) for each in items(members, key, list) if len(each) > 1]

    def cells(members: Members, key: str = "cells") -> tuple[int, ...]:
        return numbered.cells(items(members, key, int), size)

    match name, RULES[name].form:
        case _, "grid":
            yield Clue(name)
        case _, "cell":
            yield from (Clue(name, (cell,)) for cell in cells(entry))
        case "extra-region", _:
            yield from [Clue(name, cells(entry))] if cells(entry) else []
        case "cage", _:
            for cage in items(entry, "cages", dict):
                yield Clue(name, cells(cage), (total,) if (total := member(cage, "value", int, 0)) else ())
        case "thermometer", _:
            name = "slow-thermometer" if entry.get("slow") else name
            yield from (Clue(name, line) for line in lists(entry, "thermometers"))
        case "arrow", _:
            for bulb in items(entry, "bulbsWithArrows", dict):
                yield from (Clue(name, line, (), cells(bulb, "bulbCells")) for line in lists(bulb, "arrows"))
        case "clone", _:
            yield from _clones(lists(entry, "groups"), size)
        case _, "line":
            yield from _lines(name, lists(entry, "lines"), entry, size)
        case _:
            yield from (_placed(name, clue, size) for clue in items(entry, "clues", dict))


def _clones(groups: list[tuple[int, ...]], size: int) -> Stated:
    """Each group has one digit. Cells whose copies lie at the same offset make one clone."""
    by_offset = defaultdict(list)
    for first, *copies in groups:
        for copy in copies:
            by_offset[copy // size - first // size, copy - first].append((first, copy))
    for pairs in by_offset.values():
        yield Clue("clone", tuple(cell for cell, _ in pairs), (), tuple(copy for _, copy in pairs))


def _lines(name: str, lines: list[tuple[int, ...]], entry: Members, size: int) -> Stated:
    if name == "whispers":
        yield from (numbered.whispers(line, member(entry, "minDifference", int), size) for line in lines)
    elif name == "entropic":
        groups = sorted(group >> 1 for group in items(entry, "groups", int))  # There, digit `d` is bit `d`.
        rule = next((rule for rule in GROUPS if sorted(GROUPS[rule](size)) == groups), None)
        yield from (Clue(rule, line) if rule else a_rule("of its lines with other groups of digits") for line in lines)
    elif name == "region-sum" and entry.get("singleRegionTotals"):
        yield from [a_rule("'region-sum' with one total for all the passes through a region")] if lines else []
    elif name in ("renban", "region-sum"):
        yield from numbered.joined(name, lines)
    else:
        yield from (Clue(name, line) for line in lines)


def _placed(name: str, clue: Members, size: int) -> Clue | str:
    """A clue on a corner, on an edge or outside the grid. Each kind of place is numbered row by row."""
    rule = RULES[name]
    if not clue.get("digits") and clue.get("value") is None:
        return f"its {rule.noun or name} that has no value"
    if rule.form == "corner":
        row, col = divmod(member(clue, "corner", int), size + 1)
        return Clue(name, numbered.around(row, col, size), tuple(items(clue, "digits", int)))
    if rule.form == "pair":  # A row has the left sides of its cells, and then their bottom sides.
        row, at = divmod(member(clue, "edge", int), 2 * size)
        places = [(row, at - 1), (row, at)] if at < size else [(row, at - size), (row + 1, at - size)]
        return Clue(name, numbered.cells_at(places, size), (member(clue, "value", int),))
    row, col = divmod(member(clue, "outerCell", int), size + 2)
    slope = 0 if rule.form == "row" else 1 if member(clue, "diagonal", int) > 0 else -1
    return Clue(name, numbered.seen_from(row - 1, col - 1, size, slope), (member(clue, "value", int),))


def _negative(name: str, entry: Members, active: list[Members]) -> Stated:
    """Our negative rules never apply across a dot. SudokuMaker's do, if it is of the other colour with no override."""
    banned = set(items(entry, "negative", int))
    if not banned and name != "nonconsecutive":
        return
    ours, expected = {
        "nonconsecutive": ("nonconsecutive", set()),
        "difference": ("nonconsecutive", {1}),
        "ratio": ("negative-ratio", {member(dot, "value", int, 2) for dot in _dots("ratio", active)} or {2}),
        "xv": ("negative-xv", {5, 10}),
    }.get(name, ("", None))
    if banned != expected:
        yield a_rule(f"that bans {' and '.join(map(str, sorted(banned)))} where there is no {RULES[name].noun or name}")
        return
    yield Clue(ours)
    strict = [each for each in active if not any(map(each.get, OVERRIDES))]
    if name != "xv" and _dots("difference" if name == "ratio" else "ratio", strict):
        yield numbered.OTHER_DOTS


def _dots(name: str, entries: Sequence[Members]) -> list[Members]:
    return [dot for entry in entries if TYPES.get(entry["type"]) == name for dot in items(entry, "clues", dict)]
