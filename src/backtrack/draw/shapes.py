"""The shapes that every picture is made of.

In a picture of a puzzle, a cell is 1 wide. The y axis points down, and turns are clockwise. A colour is `#rrggbb` or a
name from `SCREEN`. A page can change a named colour through the CSS variable of that name.
"""

import enum
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

Point: TypeAlias = tuple[float, float]

DIGIT_WIDTH, CAPITAL_HEIGHT = 0.62, 0.73  # As shares of the font size.

SCREEN = {
    "paper": "#ffffff",
    "ink": "#1d2433",
    "quiet": "#5c6577",
    "thin-line": "#8d95a5",
    "shade": "#e6e8ed",
    "move": "#1560bd",
    "good": "#17753c",
    "bad": "#c62828",
    "house-tint": "#e9effa",
    "blue-tint": "#cfe2fb",
    "amber-tint": "#ffebb5",
    "violet-tint": "#e9dcfa",
    "green-tint": "#d2efda",
    "red-tint": "#ffd9d9",
    "blue-disc": "#93bff5",
    "amber-disc": "#ffcc55",
    "violet-disc": "#c9aaf2",
    "green-disc": "#6fd08c",
    "red-disc": "#ff9d9d",
    "amber-line": "#a86400",
    "purple-clue": "#e9b8f5",
    "green-clue": "#8fe08f",
    "blue-clue": "#7fd0f5",
    "orange-clue": "#ffcc88",
    "peach-clue": "#f5b9a0",
    "teal-clue": "#70d0c8",
    "grey-clue": "#cfcfcf",
}
PAPER = SCREEN | {"ink": "#000000", "thin-line": "#000000", "move": "#000000", "shade": "#e0e0e0"}


class Layer(enum.IntEnum):
    """A shape covers those of earlier layers, and the earlier shapes of its own layer."""

    BACKDROP = 0
    TINTS = 1
    LINES = 2
    DISCS = 3
    SYMBOLS = 4
    ARROWS = 5


@dataclass(frozen=True, kw_only=True)
class _Shape:
    layer: Layer = Layer.LINES
    role: str = ""  # What it shows, such as a wall. In SVG this is its class.


@dataclass(frozen=True, kw_only=True)
class Outlined(_Shape):
    fill: str | None = None
    stroke: str | None = None
    width: float = 0
    dashes: tuple[float, ...] = ()  # The lengths of a dash and of a gap.


@dataclass(frozen=True)
class Line(Outlined):
    """Straight pieces through some points. With a fill, it is a polygon."""

    points: tuple[Point, ...]
    closed: bool = False
    cap: Literal["square", "butt", "round"] = "square"
    """A square end reaches half the width past its point, and a butt end stops there. Round also rounds the corners."""

    def extent(self) -> tuple[Point, ...]:
        return self.points


@dataclass(frozen=True)
class Circle(Outlined):
    x: float
    y: float
    radius: float

    def extent(self) -> tuple[Point, ...]:
        return (self.x - self.radius, self.y - self.radius), (self.x + self.radius, self.y + self.radius)


@dataclass(frozen=True)
class Text(_Shape):
    """One line of text. Its capital letters are centred vertically on `y`."""

    text: str
    x: float
    y: float
    size: float
    fill: str = "ink"
    bold: bool = False
    align: float = 0.5  # 0 puts its left end at `x`, 0.5 its middle and 1 its right end.
    max_width: float = math.inf  # Text that would be wider is made smaller.
    turns: int = 0  # Quarter turns around (x, y).

    def extent(self) -> tuple[Point, ...]:
        width = min(DIGIT_WIDTH * self.size * len(self.text), self.max_width)
        left = -self.align * width
        corners = complex(left, -self.size / 2), complex(left + width, self.size / 2)
        return tuple(xy(complex(self.x, self.y) + corner * 1j**self.turns) for corner in corners)


Shape: TypeAlias = Line | Circle | Text


@dataclass(frozen=True)
class Group(_Shape):
    """Shapes that are moved together by (x, y). Their layers only order them within the group."""

    shapes: tuple[Shape, ...]
    x: float
    y: float

    def extent(self) -> tuple[Point, ...]:
        return tuple((self.x + x, self.y + y) for shape in self.shapes for x, y in shape.extent())


def xy(point: complex) -> Point:
    """Geometry is often easier in complex numbers, where multiplying by 1j makes a quarter turn."""
    return point.real, point.imag


def bounds(shapes: Iterable[Shape | Group]) -> tuple[float, float, float, float]:
    """The left, top, width and height of the box around the shapes."""
    xs, ys = zip(*(point for shape in shapes for point in shape.extent()), strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def smallest_text(shapes: Iterable[Shape]) -> float:
    """The smallest font size among the shapes, or infinity if they have no text."""
    return min((shape.size for shape in shapes if isinstance(shape, Text)), default=math.inf)


def back_to_front(shapes: Iterable[Shape | Group]) -> list[Shape | Group]:
    return sorted(shapes, key=lambda shape: shape.layer)
