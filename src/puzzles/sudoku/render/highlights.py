"""What a step adds to the picture of a grid: tints on cells, discs on candidates, and arrows between them."""

import dataclasses
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from backtrack.draw.shapes import Circle, Layer, Line, Point, Shape, xy
from backtrack.wording import Listed
from puzzles.sudoku.render.figure import Figure
from puzzles.sudoku.techniques.deduction import Branch, Candidate, Claim, Deduction, Link, Position

COLOURS = "blue", "amber", "violet"  # For the body of a pattern, its key cells and its helpers.
ARROW_WIDTH, ARROW_HEAD, DASHES = 0.026, 0.13, (0.08, 0.055)
BOW, WIDEST_BOW, BOW_PIECES = 0.12, 0.5, 8


class Stage(NamedTuple):
    """One link of a chain, or its contradiction. Its shapes are drawn over those of the stage that it `follows`."""

    text: str
    shapes: list[Shape]
    follows: int | None


class Highlights:
    def __init__(self, figure: Figure, step: Deduction) -> None:
        self.figure, self.step, self.radius = figure, step, 0.53 * figure.mark_space

    def position(self, before: Position) -> Position:
        """What the cells show. A cell that the step fills shows no pencil marks, unless a chain needs them."""
        emptied = {cell for cell, _ in self.step.place if not self.step.branches}
        return Position(before.digits, [0 if cell in emptied else each for cell, each in enumerate(before.candidates)])

    def whole(self) -> list[Shape]:
        """The step at a glance. The cases of a trial would hide each other, so only its start is drawn."""
        shapes = self.tints()
        if not self.step.branches:  # In a chain, the colour of a disc says whether its candidate is true.
            marks = (each for each in self.step.marks.items() if each[0].cell not in dict(self.step.place))
            shapes += (self._disc(candidate, f"{COLOURS[part]}-disc") for candidate, part in marks)
        for branch in self.step.branches:
            if not branch.depth:
                shapes += (shape for link in branch.links for shape in self._link(link))
                shapes += self._contradiction(branch)
        return list(dict.fromkeys([*shapes, *self._result()]))

    def tints(self) -> list[Shape]:
        area = {cell for house in self.step.houses for cell in self.figure.puzzle.geometry.houses[house]}
        return [
            *(self.figure.tint(cell, "house-tint", "house") for cell in sorted(area)),
            *(self.figure.tint(cell, f"{COLOURS[part]}-tint", "pattern") for cell, part in self.step.parts.items()),
        ]

    def stages(self) -> list[Stage]:
        """The step's chains, link by link."""
        stages: list[Stage] = []
        ends: dict[int, int] = {}  # For each depth, the last stage of the latest branch there.
        for branch in self.step.branches:
            follows = ends.get(branch.depth - 1)
            for link in branch.links:
                text = f"Then {link.text}." if link.causes else f"Suppose that {link.text}."
                stages.append(Stage(text, list(self._link(link)), follows))
                follows = ends[branch.depth] = len(stages) - 1
            if branch.contradiction:
                text = f"That is a contradiction: {self._broken_rule(branch)}."
                stages.append(Stage(text, list(self._contradiction(branch)), follows))
        return stages

    def _result(self) -> Iterator[Shape]:
        for candidate in self.step.remove:
            yield self._disc(candidate, "red-disc", "removed")
            yield self._slash(candidate)
        for cell, digit in self.step.place:
            yield self.figure.tint(cell, "green-tint", "placed")
            if self.step.branches:
                yield self._disc(Candidate(cell, digit), "green-disc")
            else:
                yield self.figure.digit(cell, digit, "good")

    def _link(self, link: Link) -> Iterator[Shape]:
        """A group's candidates are joined by a band, and an assumption has a ring."""
        colour, spots = "blue-disc" if link.claim.true else "amber-disc", self._spots(link.claim)
        if len(spots) > 1:
            yield Line(spots, cap="round", stroke=colour, width=0.7 * self.radius, layer=Layer.TINTS, role="group")
        for spot in spots:
            yield Circle(*spot, self.radius, fill=colour, layer=Layer.DISCS, role="claim")
            if not link.causes:
                yield Circle(*spot, self.radius, stroke="ink", width=ARROW_WIDTH, layer=Layer.ARROWS, role="assumed")
        for cause in link.causes:
            start, end = min(itertools.product(self._spots(cause), spots), key=lambda pair: math.dist(*pair))
            if start != end:
                yield from _arrow(start, end, self.radius, link.claim.true)

    def _contradiction(self, branch: Branch) -> Iterator[Shape]:
        """A red box around each cell in which the rules are broken, and a stroke through its candidates."""
        for cell in dict(branch.contradiction):
            box = self.figure.tint(cell, "bad").points
            yield Line(box, closed=True, stroke="bad", width=0.07, layer=Layer.ARROWS, role="contradiction")
        yield from map(self._slash, branch.contradiction)

    def _broken_rule(self, branch: Branch) -> str:
        puzzle, (cell, digit) = self.figure.puzzle, branch.contradiction[0]
        cells = Listed(map(puzzle.geometry.cell_name, dict(branch.contradiction)))
        if branch.links[-1].claim[:2] == ((cell,), digit):
            return f"{cells} both is and is not {puzzle.symbols[digit]}"
        if len(cells) == 1:
            return f"{cells} has no candidate left"
        return f"{puzzle.symbols[digit]} must go in {cells:or}, and cannot"

    def _spots(self, claim: Claim) -> tuple[Point, ...]:
        return tuple(self.figure.spot(cell, claim.digit) for cell in claim.cells)

    def _disc(self, candidate: Candidate, colour: str, role: str = "") -> Circle:
        return Circle(*self.figure.spot(*candidate), self.radius, fill=colour, layer=Layer.DISCS, role=role)

    def _slash(self, candidate: Candidate) -> Line:
        """A stroke through a removed candidate, for readers who cannot tell the colours apart."""
        (x, y), half = self.figure.spot(*candidate), 0.7 * self.radius
        return Line(((x - half, y + half), (x + half, y - half)), stroke="bad", width=0.02, layer=Layer.ARROWS)


def _arrow(start: Point, end: Point, radius: float, is_solid: bool) -> Iterator[Line]:
    """An arrow from the rim of one disc to another. It curves, so that arrows along one row do not overlap."""
    first, last = complex(*start), complex(*end)
    bend = (first + last) / 2 - 1j * min(BOW, WIDEST_BOW / abs(last - first)) * (last - first)
    clearance = min(0.85 * radius, 0.3 * abs(last - first))  # Two marks of one cell may touch.
    heading = (last - bend) / abs(last - bend)
    tail, tip = first + clearance * (bend - first) / abs(bend - first), last - clearance * heading
    head = min(ARROW_HEAD, abs(tip - tail)) * heading
    neck, shares = tip - head, (piece / BOW_PIECES for piece in range(BOW_PIECES + 1))
    curve = ((1 - t) ** 2 * tail + 2 * t * (1 - t) * bend + t**2 * neck for t in shares)
    shaft = Line(tuple(map(xy, curve)), stroke="move", width=ARROW_WIDTH, layer=Layer.ARROWS, role="arrow")
    if not is_solid:
        shaft = dataclasses.replace(shaft, stroke="amber-line", dashes=DASHES, cap="butt")
    yield shaft
    corners = tip, neck + 0.45j * head, neck - 0.45j * head
    yield Line(tuple(map(xy, corners)), closed=True, fill=shaft.stroke, layer=Layer.ARROWS)
