"""A variant's clues as shapes, as solvers expect to see them. Points are complex numbers here, with x the real part."""

import dataclasses
import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from backtrack.draw.shapes import Circle, Layer, Line, Shape, Text, xy
from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.render.looks import GREY, LOOKS, OTHER_LOOK, line_label
from puzzles.sudoku.variants.rules import BOTH_DIAGONALS, RULES

DARK_GREY = "#8a8a8a"
BLACK, WHITE = "#000000", "#ffffff"  # A dot's colour is its meaning, so it stays the same on a dark page.
INSET, DASHES = 0.09, (0.075, 0.055)  # of a cage's outline
SUM_SIZE, OUTSIDE_SIZE = 0.24, 0.4
RING, PEN = 0.4, 0.04  # an arrow's circle and its line
SIDES = (1, 1j, -1, -1j)  # clockwise


class Placed(NamedTuple):
    """A clue, with the centres of its cells."""

    clue: Clue
    cells: list[complex]
    others: list[complex]
    puzzle: Puzzle

    @property
    def middle(self) -> complex:
        return sum(self.cells) / len(self.cells)


Drawing: TypeAlias = Callable[[Placed], Iterable[Shape]]


def with_clues(frame: list[Shape], puzzle: Puzzle) -> list[Shape]:
    """Add the clues to a frame. Their shapes in the tint layer go under the grid's lines, but over a step's tints."""
    shapes = list(_shapes(puzzle))
    under = [dataclasses.replace(shape, layer=Layer.LINES) for shape in shapes if shape.layer == Layer.TINTS]
    return [*under, *frame, *(shape for shape in shapes if shape.layer != Layer.TINTS)]


def _shapes(puzzle: Puzzle) -> Iterator[Shape]:
    # Diagonals get lines here, because their shading alone could be mistaken for a clue.
    diagonals = BOTH_DIAGONALS if puzzle.geometry.diagonal else ()
    for clue in sorted([*diagonals, *puzzle.variant], key=lambda clue: DRAWN_LAST.get(clue.rule, 0)):
        cells, others = ([_centre(cell, puzzle) for cell in each] for each in (clue.cells, clue.others))
        yield from _drawing_for(clue.rule)(Placed(clue, cells, others, puzzle))


def _centre(cell: int, puzzle: Puzzle) -> complex:
    row, col = puzzle.geometry.places[cell]
    return complex(col + 0.5, row + 0.5)


def _line(points: Iterable[complex], colour: str, width: float, layer: Layer = Layer.LINES) -> Line:
    return Line(tuple(map(xy, points)), cap="round", stroke=colour, width=width, layer=layer, role="clue")


def _box(centre: complex, half: complex, colour: str, layer: Layer) -> Line:
    corners = (centre - half, centre + half.conjugate(), centre + half, centre - half.conjugate())
    return Line(tuple(map(xy, corners)), closed=True, fill=colour, layer=layer, role="clue")


def _disc(centre: complex, radius: float, fill: str, rim: str | None, layer: Layer) -> Circle:
    return Circle(*xy(centre), radius, fill=fill, stroke=rim, width=0.025 if rim else 0, layer=layer, role="clue")


def _text(text: str, centre: complex, size: float, colour: str = "ink", bold: bool = False) -> Text:
    return Text(text, *xy(centre), size, colour, bold, layer=Layer.DISCS, role="clue")


def _chevron(tip: complex, heading: complex, length: float) -> list[complex]:
    back = -length * heading / abs(heading)
    return [tip + back * (1 + 0.8j), tip, tip + back * (1 - 0.8j)]


def cage(placed: Placed) -> Iterator[Shape]:
    for loop in _outlines(set(placed.cells)):
        yield Line(tuple(map(xy, loop)), closed=True, stroke="ink", width=0.018, dashes=DASHES, cap="butt", role="clue")
    if placed.clue.values:
        text, corner = str(placed.clue.value), _centre(min(placed.clue.cells), placed.puzzle) - 0.45 - 0.45j
        half = complex(0.32 * SUM_SIZE * len(text), 0.45 * SUM_SIZE)
        yield _box(corner + half, half, "paper", Layer.LINES)
        yield _text(text, corner + half, SUM_SIZE)


def _outlines(cells: set[complex]) -> Iterator[list[complex]]:
    """The corners of each loop that runs just inside the edge of these cells, clockwise."""
    edges = [(cell, side) for cell in sorted(cells, key=xy) for side in SIDES if cell + side not in cells]
    left, offset = dict.fromkeys(edges), 0.5 - INSET
    while left:
        (cell, side), loop = next(iter(left)), []
        while (cell, side) in left:
            del left[cell, side]
            along = side * 1j
            if cell + along not in cells:  # an outer corner
                loop.append(cell + offset * (side + along))
                side = along
            elif cell + along + side in cells:  # an inner corner
                loop.append(cell + offset * side + (1 - offset) * along)
                cell, side = cell + along + side, -along
            else:
                cell += along
        yield loop


def shaded(placed: Placed) -> Iterator[Shape]:
    yield from (_box(cell, 0.5 + 0.5j, "shade", Layer.BACKDROP) for cell in placed.cells)
    yield from (_line([*loop, loop[0]], DARK_GREY, 0.02) for loop in _outlines(set(placed.cells)))


def clone(placed: Placed) -> Iterator[Shape]:
    """A clone and its copy have the same letter. In a cell that is in several, the letters stand side by side."""
    clue, puzzle = placed.clue, placed.puzzle
    earlier = [each for each in puzzle.variant[: puzzle.variant.index(clue)] if each.rule == clue.rule]
    for cell, centre in zip(clue.cells + clue.others, placed.cells + placed.others, strict=True):
        before = sum(cell in each.cells + each.others for each in earlier)
        yield _box(centre, 0.5 + 0.5j, "shade", Layer.BACKDROP)
        yield _text(chr(ord("a") + len(earlier) % 26), centre + 0.36 - 0.15 * before + 0.34j, 0.22, "quiet")


def extreme(placed: Placed) -> Iterator[Shape]:
    """Its marks point to the lesser digit."""
    (cell,), puzzle = placed.cells, placed.puzzle
    alike = {clue.cells[0] for clue in puzzle.variant if clue.rule == placed.clue.rule}
    others = {_centre(other, puzzle) for other in puzzle.geometry.cells if other not in alike}
    yield _box(cell, 0.5 + 0.5j, "shade", Layer.BACKDROP)
    for side in SIDES:
        if cell + side in others:
            tip, heading = (0.45, side) if placed.clue.rule == "maximum" else (0.34, -side)
            yield _line(_chevron(cell + tip * side, heading, 0.1), "ink", 0.025)


def line(placed: Placed) -> Iterator[Shape]:
    look = LOOKS.get(placed.clue.rule, OTHER_LOOK)
    yield _line(placed.cells, look.colour, look.width, Layer.TINTS)
    if label := line_label(placed.clue, placed.puzzle):
        middle = sum(_centre(cell, placed.puzzle) for cell in label.cells) / len(label.cells)
        yield _disc(middle, 0.16, look.colour, None, Layer.DISCS)
        yield _text(label.text, middle, 0.22, bold=True)


def thermometer(placed: Placed) -> Iterator[Shape]:
    yield _line(placed.cells, GREY, 0.28, Layer.TINTS)
    yield _disc(placed.cells[0], 0.38, GREY, None, Layer.TINTS)


def slow_thermometer(placed: Placed) -> Iterator[Shape]:
    """It is hollow, so that it differs from a thermometer in grey print too."""
    look = LOOKS[placed.clue.rule]
    for colour, rim in (look.colour, 0.0), ("paper", 0.07):
        yield _line(placed.cells, colour, look.width - 2 * rim, Layer.TINTS)
        yield _disc(placed.cells[0], 0.42 - rim, colour, None, Layer.TINTS)


def double_arrow(placed: Placed) -> Iterator[Shape]:
    """An arrowhead points at each of its circles, which a between line does not have."""
    look, cells = LOOKS[placed.clue.rule], placed.cells
    yield _line(cells, look.colour, look.width, Layer.TINTS)
    for end, before in zip((cells[0], cells[-1]), (*cells[1:2], *cells[-2:-1]), strict=False):
        heading = (end - before) or 1
        yield _line(_chevron(end - (RING + PEN) * heading / abs(heading), heading, 0.16), look.colour, look.width)
        yield Circle(*xy(end), RING, fill="paper", stroke=look.colour, width=look.width, role="clue")


def indexer(placed: Placed) -> Iterator[Shape]:
    """A cell may be an indexer of several kinds. Each then tints a band of it, and has its letter in that band."""
    look, cells = LOOKS[placed.clue.rule], placed.clue.cells
    kinds = sorted(each.rule for each in placed.puzzle.variant if each.cells == cells and each.rule.endswith("indexer"))
    width = 1 / len(kinds)
    centre = placed.middle - 0.5 + (kinds.index(placed.clue.rule) + 0.5) * width
    yield _box(centre, width / 2 + 0.5j, look.colour, Layer.BACKDROP)
    yield _text(look.letter, centre + width / 2 - 0.14 + 0.35j, 0.2, "quiet")


def between(placed: Placed) -> Iterator[Shape]:
    yield _line(placed.cells, DARK_GREY, PEN, Layer.TINTS)
    yield from (_disc(end, RING, "shade", DARK_GREY, Layer.LINES) for end in (placed.cells[0], placed.cells[-1]))


def arrow(placed: Placed) -> Iterator[Shape]:
    *_, before, last = placed.cells
    heading = (last - before) or 1
    tip = last + 0.2 * heading / abs(heading)
    yield _line([*placed.cells, tip], DARK_GREY, PEN, Layer.TINTS)
    yield _line(_chevron(tip, heading, 0.18), DARK_GREY, PEN, Layer.TINTS)
    if len(placed.others) == 1:
        yield Circle(*xy(placed.others[0]), RING, fill="paper", stroke=DARK_GREY, width=PEN, role="clue")
    else:
        yield from (_line(placed.others, DARK_GREY, 2 * RING + PEN), _line(placed.others, "paper", 2 * RING - PEN))


def dot(placed: Placed) -> Iterator[Shape]:
    """It shows its number only if that is not the usual one."""
    usual, is_black = RULES[placed.clue.rule].number, placed.clue.rule == "ratio"
    shown = placed.clue.values and not (callable(usual) and placed.clue.value == usual(placed.puzzle.size))
    yield _disc(placed.middle, 0.15 if shown else 0.11, BLACK if is_black else WHITE, "ink", Layer.DISCS)
    if shown:
        yield _text(str(placed.clue.value), placed.middle, 0.22, WHITE if is_black else BLACK, bold=True)


def xv(placed: Placed) -> Iterator[Shape]:
    yield _disc(placed.middle, 0.16, "paper", None, Layer.DISCS)
    yield _text("X" if placed.clue.value == 10 else "V", placed.middle, 0.3, bold=True)


def quadruple(placed: Placed) -> Iterator[Shape]:
    symbols = [placed.puzzle.symbols[digit - 1] for digit in sorted(placed.clue.values)]
    rows = [" ".join(symbols[at : at + 2]) for at in range(0, len(symbols), 2)]
    yield _disc(placed.middle, 0.28, "paper", "ink", Layer.DISCS)
    for at, row in enumerate(rows):
        yield _text(row, placed.middle + 0.2j * (at - (len(rows) - 1) / 2), 0.2)


def outside(placed: Placed) -> Iterator[Shape]:
    """The number stands just before the clue's first cell. For a diagonal it has an arrow."""
    first, size = placed.cells[0], placed.puzzle.size
    inward = complex(math.copysign(1, size / 2 - first.real), math.copysign(1, size / 2 - first.imag))
    step = placed.cells[1] - first if placed.cells[1:] else -inward.conjugate()  # one cell is a corner's diagonal
    if not (step.real and step.imag):
        yield from _beside_a_row(placed, step)
        return
    tip = first - 0.57 * step
    yield _text(str(placed.clue.value), first - 1.03 * step, 0.9 * OUTSIDE_SIZE)
    yield from (_line([tip - 0.2 * step, tip], "ink", 0.03), _line(_chevron(tip, step, 0.1), "ink", 0.03))


def _beside_a_row(placed: Placed, step: complex) -> Iterator[Shape]:
    """An X-sum is in a circle, and a skyscraper clue in a square. A second clue for a row stands further out."""
    clue, variant = placed.clue, placed.puzzle.variant
    earlier = sum(
        each.cells == clue.cells and RULES[each.rule].form == "row" for each in variant[: variant.index(clue)]
    )
    centre = placed.cells[0] - (0.85 if clue.rule == "sandwich" and not earlier else 0.95 + 0.75 * earlier) * step
    if clue.rule == "x-sum":
        yield _disc(centre, 0.34, "paper", "ink", Layer.LINES)
    elif clue.rule == "skyscraper":
        yield dataclasses.replace(_box(centre, 0.3 + 0.3j, "paper", Layer.LINES), stroke="ink", width=0.025)
    yield _text(str(clue.value), centre, OUTSIDE_SIZE if clue.rule == "sandwich" else 0.9 * OUTSIDE_SIZE)


def diagonal(placed: Placed) -> Iterator[Shape]:
    size = placed.puzzle.size
    ends = (size * 1j, size) if placed.clue.rule == "rising-diagonal" else (0, size + size * 1j)
    for row, col, _ in placed.puzzle.geometry.corners:
        yield _line([complex(col, row) + end for end in ends], "#6fb7e8", PEN, Layer.TINTS)


DRAWINGS: dict[str, Drawing] = {
    # The default for each form of clue.
    "grid": lambda placed: [],
    "cell": lambda placed: [_disc(placed.middle, 0.38, GREY, None, Layer.TINTS)],
    "pair": dot,
    "group": shaded,
    "clone": clone,
    "corner": quadruple,
    "line": line,
    "arrow": arrow,
    "diagonal": outside,
    "row": outside,
    # The rules that have a drawing of their own.
    "cage": cage,
    "even": lambda placed: [_box(placed.middle, 0.36 + 0.36j, GREY, Layer.TINTS)],
    "minimum": extreme,
    "maximum": extreme,
    "xv": xv,
    "thermometer": thermometer,
    "slow-thermometer": slow_thermometer,
    "between": between,
    "double-arrow": double_arrow,
    "row-indexer": indexer,
    "column-indexer": indexer,
    "box-indexer": indexer,
    "rising-diagonal": diagonal,
    "falling-diagonal": diagonal,
}
# Thin lines go on top.
DRAWN_LAST = {"whispers": 1, "palindrome": 2, "region-sum": 3, "between": 4, "double-arrow": 4, "arrow": 4, "cage": 5}


def _drawing_for(rule: str) -> Drawing:
    return DRAWINGS.get(rule) or DRAWINGS[RULES[rule].form]
