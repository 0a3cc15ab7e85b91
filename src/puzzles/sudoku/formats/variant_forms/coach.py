"""The JSON of sudoku.coach. Each of its `givenConstraints` has a `type`, `settings`, and a segment for each clue."""

import base64
import math
import zlib

from backtrack import InputError
from backtrack.wording import quoted
from puzzles.sudoku.formats.symbols import Cells
from puzzles.sudoku.formats.variant_forms import decorations, numbered, parts
from puzzles.sudoku.formats.variant_forms.decorations import Members
from puzzles.sudoku.formats.variant_forms.numbered import Stated, items, member
from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.unread import a_rule
from puzzles.sudoku.variants.rules import RULES

KEYS = ("gridSize", "givenDigits", "regions", "givenConstraints", "colours", "givenColours")
# fmt: off
TYPES = {
    "diagonalPositive": "rising-diagonal", "diagonalNegative": "falling-diagonal", "antiKnight": "anti-knight",
    "antiKing": "anti-king", "nonconsecutive": "nonconsecutive",
    "odd": "odd", "even": "even", "minimum": "minimum", "maximum": "maximum",
    "difference": "difference", "ratio": "ratio", "twoCellSum": "xv", "greaterLess": "thermometer",
    "cage": "cage", "region": "extra-region", "quadruple": "quadruple", "arrow": "arrow", "pillArrow": "arrow",
    "thermometer": "thermometer", "whisper": "whispers", "renban": "renban", "palindromeLine": "palindrome",
    "betweenLine": "between", "entropicLine": "entropic", "modularLine": "modular", "regionSumLine": "region-sum",
    "littleKiller": "little-killer", "sandwich": "sandwich",
}
# fmt: on
NUMBER_KEYS = {"cage": "sum", "xv": "sum", "little-killer": "value", "sandwich": "value"}  # A dot's is its name.


def unpack(packed: str, most: int) -> str:
    """The JSON in a link's data, which is Base32hex of zlib."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.b32hexdecode(packed + "0" * (-len(packed) % 8), casefold=True), most + 1)
    except zlib.error:
        data = b""
    if len(data) > most:
        raise InputError(f"the link unpacks to more than the limit of {most:,} characters")
    if not inflater.eof:
        raise InputError(parts.DAMAGED)
    return data.decode(errors="replace")


def read(members: Members, line: int, options: ReadingOptions) -> Cells:
    size = numbered.size_of(members["gridSize"])
    givens = _digits(member(members, "givenDigits", str, "") or "0" * size**2)
    if len(givens) != size**2:
        raise InputError(f"the size is {size}, but the grid has {len(givens)} cells")
    usual = parts.usual_shape(size).regions if parts.has_boxes(size) and "regions" not in members else ()
    regions = items(members, "regions", int) or usual or [None] * size**2
    entries = items(members, "givenConstraints", dict)
    stated = [each for entry in entries for each in _stated(entry, size)]
    stated += _negatives(entries, [each for each in stated if isinstance(each, Clue)])
    return parts.puzzle_of(givens, regions, [*stated, *_left_out(members, options)], line)


def _left_out(members: Members, options: ReadingOptions) -> Stated:
    """The setter's keys begin with `given`, and the player's with `user`."""
    if str(members.get("givenColours") or "").strip(","):
        yield decorations.COLOURS
    for key in (key for key in members if members[key] and key not in KEYS):
        if key.startswith("given"):
            yield f"its key {quoted(key)}"
        elif not key.startswith("user"):
            yield from decorations.unknown(key, members[key], options)


def _digits(text: str) -> list[int]:
    if not text.replace(".", "0").isalnum() or not text.isascii():
        raise InputError(f"{quoted(text)} is not a list of digits")
    return [int(character, 36) for character in text.replace(".", "0")]


def _stated(entry: Members, size: int) -> Stated:
    kind, segments = member(entry, "type", str), items(entry, "segments", dict)
    name = TYPES.get(kind, "")
    if kind.startswith("cosmetic"):
        yield from ["its drawings"] if segments else []
    elif not name or (name == "entropic" and size != 9):  # Its groups are those of 9x9 at every size.
        yield from [a_rule(quoted(kind))] if kind != "fog" else []
    elif RULES[name].form == "grid":
        yield Clue(name)
    elif name in ("renban", "palindrome", "region-sum"):
        yield from numbered.joined(name, [numbered.cells(items(each, "cells", int), size) for each in segments])
    else:
        yield from (each for segment in segments for each in _segment(name, segment, entry, size))


def _segment(name: str, segment: Members, entry: Members, size: int) -> Stated:
    rule, parameters = RULES[name], member(segment, "parameters", dict, {})
    value = parameters.get("digits" if rule.form == "corner" else NUMBER_KEYS.get(name, name))
    text = "" if value is None else parts.text_of(value)
    text = "" if text == "0" and name != "sandwich" else text
    if text and not parts.is_number(text):
        yield a_rule(f"in the value {quoted(text)} of its {rule.noun or name}")
    elif not text and rule.number == "needed":
        yield f"its {rule.noun or name} that has no value"
    elif rule.form in ("row", "diagonal"):
        yield Clue(name, _seen(segment, parameters, rule.form == "diagonal", size), (int(text),))
    elif cells := numbered.cells(items(segment, "cells", int), size):
        yield from _on_cells(name, cells, text, entry, size)


def _on_cells(name: str, cells: tuple[int, ...], number: str, entry: Members, size: int) -> Stated:
    row, col = divmod(cells[0], size)
    if RULES[name].form == "cell":
        yield from (Clue(name, (cell,)) for cell in cells)
    elif name == "quadruple":
        yield Clue(name, numbered.around(row + 1, col + 1, size), tuple(_digits(number)))
    elif name == "arrow":
        circle = 2 if entry["type"] == "pillArrow" else 1
        yield Clue(name, cells[circle - 1 :], (), cells[:circle])
    elif name == "whispers":
        yield numbered.whispers(cells, member(member(entry, "settings", dict, {}), "difference", int, 5), size)
    elif name == "xv" and int(number) not in (5, 10):  # Two neighbours differ anyway, so they are a cage.
        are_neighbours = len(cells) == 2 and math.dist((row, col), divmod(cells[1], size)) == 1
        yield Clue("cage", cells, (int(number),)) if are_neighbours else a_rule("'twoCellSum' on cells that are apart")
    else:
        yield Clue(name, cells, (int(number),) if number else ())


def _seen(segment: Members, parameters: Members, slanting: bool, size: int) -> tuple[int, ...]:
    """The cells of a clue that is outside the grid."""
    match segment.get("cells"), parameters:
        case [[int(col), int(row)], *_], _ if slanting:
            return numbered.seen_from(row, col, size, 1 if parameters.get("positive") else -1)
        case _, {"side": "left" | "right" | "top" | "bottom" as side, "index": int(at)} if not slanting:
            row, col = {"left": (at, -1), "right": (at, size), "top": (-1, at), "bottom": (size, at)}[side]
            return numbered.seen_from(row, col, size)
    raise InputError(f"a clue outside the grid has no place: {quoted(segment)}")


def _negatives(entries: list[Members], clues: list[Clue]) -> Stated:
    """In this format a negative rule also applies across a dot of the other colour, and bans only the ratio 2."""
    rules = {clue.rule for clue in clues}
    kinds = {entry["type"] for entry in entries if member(entry, "settings", dict, {}).get("negativeConstraint")}
    for kind in sorted(kinds | {"difference"} if "nonconsecutive" in rules else kinds):
        if kind == "difference":
            yield Clue("nonconsecutive")
        elif kind == "ratio" and all(clue.value in (0, 2) for clue in clues if clue.rule == "ratio"):
            yield Clue("negative-ratio")
        else:
            yield a_rule(f"that all clues of the type {quoted(kind)} are shown")
            continue
        if rules & {"difference", "ratio"} - {kind}:
            yield numbered.OTHER_DOTS
