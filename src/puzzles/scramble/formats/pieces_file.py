"""Writing a pieces file: a puzzle, or a template to fill in."""

import json

from puzzles.scramble.puzzle import SIDES, Puzzle

VERSION = 2
HOW = [
    "Number the pieces, and mark one edge of each as its top.",
    "For each piece, read the edges clockwise from the top.",
    "Name the picture and its half, such as ant:head or ant:tail.",
]


def template(rows: int, cols: int, turns: bool = True) -> str:
    members = {"version": VERSION, "how": HOW, "name": "My puzzle", "rows": rows, "cols": cols}
    if not turns:
        members["turns"] = False
    pieces = [{"piece": number + 1} | dict.fromkeys(SIDES, "") for number in range(rows * cols)]
    return _layout(members | {"pieces": pieces})


def to_json(puzzle: Puzzle, one_line: bool = False) -> str:
    members = {"version": VERSION, "name": puzzle.name, "rows": puzzle.rows, "cols": puzzle.cols}
    if not puzzle.turns:
        members["turns"] = False
    if puzzle.frame is not None:
        members["frame"] = puzzle.frame
    if puzzle.matching.rule == "pairs":
        members["pairs"] = list(puzzle.matching.pairs)
    else:
        members["match"] = puzzle.matching.rule
    members["pieces"] = list(puzzle.pieces)
    return json.dumps(members) + "\n" if one_line else _layout(members)


def _layout(members: dict[str, object]) -> str:
    """JSON with a line for each member, and for each item of a list."""

    def written(value: object) -> str:
        if not isinstance(value, list):
            return json.dumps(value)
        return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"

    return "{\n" + ",\n".join(f'  "{key}": {written(value)}' for key, value in members.items()) + "\n}\n"
