"""Pieces in lists and dictionaries, whether they come from JSON, from pasted code or from a program."""

from collections.abc import Mapping
from typing import Any

from backtrack import InputError
from backtrack.wording import quoted
from puzzles.scramble.formats.draft import Draft
from puzzles.scramble.formats.labels import as_pieces, split_words, tidy, words_in
from puzzles.scramble.formats.sides import parse_sides, side_columns
from puzzles.scramble.matching import RULES, Pair
from puzzles.scramble.puzzle import Piece

VERSIONS = ("1", "2")  # Version 2 adds "turns", "sides" and "match".
# Keys are compared in lower case and without separators. Each setting is read from the first of its keys.
KEYS = {
    "pieces": ("pieces", "tiles", "cards"),
    "rows": ("rows",),
    "cols": ("cols", "columns"),
    "turns": ("turns", "rotate", "rotation", "rotations", "allowrotation", "canrotate", "rotatable"),
    "sides": ("sides", "sideorder", "edgeorder"),
    "match": ("match", "matching", "rule"),
}
# Words in a key that change the puzzle in a way that cannot be followed here.
RULE_WORDS = (
    *("fixed", "locked", "pinned", "placed", "placement", "given", "hint", "clue", "constraint", "rules", "match"),
    *("flip", "mirror", "sided", "wrap", "torus", "toroid", "border", "forbid", "holes", "blocked", "rotat", "noturn"),
)
NOT_RULE_WORDS = ("wrapper", "bordercolo", "borderwidth")
PIECE_RULE_WORDS = ("fixed", "locked", "pinned", "flip")
PIECE_COUNTS = ("count", "copies", "quantity", "qty")
HARMLESS_LISTS = ("how", "pairs", "solution", "solutions", "tags", "meta", "metadata", "notes", "authors", "size")
HALF_KEYS = ("half", "part", "end", "head", "top", "polarity", "sign", "orientation")


def read(value: Any) -> Draft:
    given = value if isinstance(value, Mapping) else {"pieces": value}
    members = {_bare(key): item for key, item in given.items()}
    if tidy(members.get("version", 1)) not in VERSIONS:
        raise InputError(f"it is version {quoted(members['version'])}, and this release reads versions 1 and 2")
    used = {setting: next((key for key in keys if key in members), setting) for setting, keys in KEYS.items()}
    listed = members.get(used["pieces"])
    listed = list(listed.values()) if isinstance(listed, Mapping) else listed
    if not isinstance(listed, list | tuple):
        raise InputError('it needs a list of "pieces"')
    turns, sides, match = (members.get(used[setting]) for setting in ("turns", "sides", "match"))
    if turns not in (None, True, False):
        raise InputError(f'"turns" is {quoted(turns)}, not true or false')
    if match is not None and _bare(match) not in RULES:
        raise InputError(f'"match" is {quoted(match)}, not {", ".join(RULES)}')
    rows, cols = _whole_number(members, used["rows"]), _whole_number(members, used["cols"])
    # A width and a height may be those of a picture, so they count only if they agree with the pieces.
    height, width = members.get("height"), members.get("width")
    if not (rows or cols) and isinstance(height, int) and isinstance(width, int) and 0 < height * width == len(listed):
        rows, cols = abs(height), abs(width)
    draft = Draft(
        pieces=_pieces(listed),
        name=str(members.get("name") or ""),
        rows=rows,
        cols=cols,
        frame=None if members.get("frame") is None else tidy(members["frame"]),
        pairs=_pairs(members.get("pairs")),
        match=None if match is None else _bare(match),
        turns=turns is None or bool(turns),
        sides=parse_sides(sides) if isinstance(sides, str | list | tuple) else None,
        names_sides=any(map(_names_sides, listed)),
        can_name_frame=True,
    )
    for key, item in given.items():
        if _bare(key) not in used.values():
            _check_other_key(key, item, draft)
    return draft


def _bare(key: object) -> str:
    return "".join(words_in(key))


def _has_any(words: tuple[str, ...], key: object) -> bool:
    return any(word in _bare(key) for word in words)


def _check_other_key(key: object, item: Any, draft: Draft) -> None:
    """Refuse a key that holds a rule. Warn of one that might."""
    is_prose = isinstance(item, str) and " " in item.strip()
    is_off = item is None or item is False or item in ("", [], {})
    is_rule = _has_any(RULE_WORDS, key) and not _has_any(NOT_RULE_WORDS, key) and not is_off
    if is_rule and not is_prose:
        raise _unknown_rule(f"the key {quoted(key)}", item)
    if is_rule or (item and isinstance(item, list | tuple | Mapping) and _bare(key) not in HARMLESS_LISTS):
        draft.passed_over.append(f"the key {quoted(key)} was passed over")


def _unknown_rule(where: str, item: Any) -> InputError:
    cause = f"{where} holds a rule that cannot be followed here; remove it to solve the puzzle without that rule"
    return InputError(cause, getattr(item, "line", None))


def _names_sides(item: Any) -> bool:
    if not isinstance(item, Mapping):
        return False
    return bool(side_columns(list(map(str, item)))) or any(map(_names_sides, item.values()))


def _pieces(listed: list[Any] | tuple[Any, ...]) -> list[Piece]:
    found = [_edges(item, number) for number, item in enumerate(listed, 1)]
    parts = [two for edges, _ in found for edge in edges if (two := _two_parts(edge))]
    # Of an edge's two parts, the half is the one that takes only two values.
    half_first = len({one for one, _ in parts}) <= 2 < len({other for _, other in parts})

    def label(edge: Any) -> Any:
        if isinstance(edge, Mapping) and len(edge) == 1:
            return next(iter(edge.values()))
        two = _two_parts(edge)
        return ":".join(reversed(two) if half_first else two) if two else edge

    return as_pieces([(list(map(label, edges)), line) for edges, line in found])


def _two_parts(edge: Any) -> Pair | None:
    """The picture and the half of an edge such as `["ant", 0]` or `{"picture": "ant", "half": 0}`."""
    if isinstance(edge, Mapping):
        keys = sorted(edge, key=lambda key: (_has_any(HALF_KEYS, key), str(key)))
        edge = [edge[key] for key in keys if len(keys) == 2 or _bare(key) != "id"]
    if isinstance(edge, list | tuple) and len(edge) == 2 and all(isinstance(part, str | int | float) for part in edge):
        return tidy(edge[0]), tidy(edge[1])
    return None


def _edges(item: Any, number: int) -> tuple[list[Any], int | None]:
    """A piece's edges as they are written, and the line that they are on."""
    line = getattr(item, "line", None)
    if isinstance(item, str):
        return list(item.split(",") if "," in item else split_words(item)), line
    if isinstance(item, list | tuple):
        return list(item), line
    if not isinstance(item, Mapping):
        raise InputError(f"piece {number} is {quoted(item)}, not a list of 4 edges")
    for key, value in item.items():
        if value and (_has_any(PIECE_RULE_WORDS, key) or (_bare(key) in PIECE_COUNTS and value != 1)):
            raise _unknown_rule(f"the key {quoted(key)} of piece {number}", value)
    values, members = list(item.values()), {_bare(key): value for key, value in item.items()}
    if columns := side_columns(list(map(str, item))):
        return [values[column] for column in columns], getattr(values[columns[0]], "line", None)
    if isinstance(edges := members.get("edges", members.get("sides")), list | tuple | Mapping | str):
        return _edges(edges, number)
    raise InputError(f"piece {number} needs the keys top, right, bottom and left, or north, east, south and west")


def _whole_number(members: dict[str, Any], key: str) -> int | None:
    if members.get(key) is None:
        return None
    text = tidy(members[key])
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text)):
        raise InputError(f'"{key}" is {quoted(text)}, not a whole number above 0')
    return int(text)


def _pairs(table: Any) -> list[Pair] | None:
    if table is None:
        return None
    pairs = list(table.items()) if isinstance(table, Mapping) else table
    if not isinstance(pairs, list | tuple) or not all(isinstance(two, list | tuple) and len(two) == 2 for two in pairs):
        raise InputError('"pairs" must be a list such as [["a", "b"], ["c", "d"]]', getattr(table, "line", None))
    return [(tidy(one), tidy(other)) for one, other in pairs]
