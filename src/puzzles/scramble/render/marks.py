"""How edges are drawn. The two halves of a picture share a shape and a colour, and join across the edge."""

import math
from typing import NamedTuple

from backtrack.draw.shapes import Point
from puzzles.scramble.puzzle import Puzzle

Outline = tuple[Point, ...]


def _mirrored(*half: Point) -> Outline:
    """A symmetric outline, from the points of its right side."""
    return (*((-x, y) for x, y in half), *reversed(half))


# Each outline is the half of a shape that is on one piece. It stands on the edge, from x = -1 to 1,
# and is at most 1 high.
SHAPES: tuple[Outline, ...] = (
    _mirrored(*((round(math.cos(i * math.pi / 24), 3), round(math.sin(i * math.pi / 24), 3)) for i in range(13))),
    _mirrored((1, 0), (0, 1)),
    _mirrored((1, 0), (1, 0.8)),
    _mirrored((1, 0), (0.5, 0.22), (0.72, 0.72), (0.22, 0.5), (0, 1)),
    _mirrored((1, 0), (1, 0.35), (0.35, 0.35), (0.35, 1)),
    _mirrored((1, 0), (1, 1), (0, 0.25)),
    _mirrored((1, 0), (0.5, 0.87)),
    _mirrored((1, 0), (1, 0.9), (0.4, 0.9), (0.4, 0.3)),
)
# From Okabe and Ito's palette for colour-blind readers. Seven colours and eight shapes make 56 combinations.
COLOURS = ("#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#333333")
MOST_STRIPES = 7
FRAME = _mirrored((2.4, 0), (2.4, 0.3))


class Mark(NamedTuple):
    outline: Outline
    colour: str
    solid: bool  # One half is solid and the other hollow. A label that fits itself is solid.
    stripes: int = 0  # Pictures that share a shape differ in these, because colour is lost in black and white.


def marks_of(puzzle: Puzzle) -> dict[str, Mark]:
    """The mark for each label."""
    matching, labels = puzzle.matching, sorted({label for piece in puzzle.pieces for label in piece} - {puzzle.frame})
    found: dict[str, Mark] = {}
    pictures = 0
    for picture in map(matching.picture, sorted(labels, key=lambda label: label.startswith("-"))):
        if picture not in found:
            found[picture] = mark = Mark(
                SHAPES[pictures % len(SHAPES)],
                COLOURS[pictures % len(COLOURS)],
                True,
                pictures // len(SHAPES) % MOST_STRIPES,
            )
            for mate in matching.mates(picture):
                found.setdefault(mate, mark._replace(solid=False))
            pictures += 1
    frame = {} if puzzle.frame is None else {puzzle.frame: Mark(FRAME, "#777777", True)}
    return {label: found[matching.picture(label)] for label in labels} | frame
