"""What a step adds to the picture of a grid: tints on cells, discs on candidates, and arrows between them."""

import dataclasses
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from backtrack.draw.shapes import Circle, Layer, Line, Point, Shape, Text, xy
from puzzles.sudoku.render.figure import Figure
from puzzles.sudoku.techniques.deduction import Branch, Candidate, Claim, Deduction, Link, Position, members
from puzzles.sudoku.techniques.patterns.board import layout_of

COLOURS = "blue", "amber", "violet"  # For the body of a pattern, its key cells and its helpers.
ARROW_WIDTH, ARROW_HEAD, DASHES = 0.026, 0.13, (0.08, 0.055)
BOW, WIDEST_BOW, BOW_PIECES = 0.12, 0.5, 8


class Stage(NamedTuple):
    """A link of a chain, its ending or its result. Its shapes are drawn over those of the stage that it `follows`."""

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
                shapes += (shape for link in branch.links for shape in self._link(link, link is branch.links[0]))
                shapes += self._ending(branch)
        return list(dict.fromkeys([*shapes, *self._result()]))

    def nudge(self) -> list[Shape]:
        """Just the houses and the cells that the nudge names."""
        geometry, text = self.figure.puzzle.geometry, self.step.nudge
        houses = [cells for name, cells in geometry.houses.items() if re.search(rf"\b{name}\b", text)]
        named = {*re.findall(r"r\d+c\d+", text)}
        area = {*itertools.chain(*houses), *members(self.step.area)}
        if not (area or named):  # It names several houses together, as in "rows 1 and 5".
            area = {cell for house in self.step.houses for cell in geometry.houses[house]}
        cells = sorted(area | {cell for cell in geometry.cells if geometry.cell_name(cell) in named})
        return [self.figure.tint(cell, "amber-tint", "nudge") for cell in cells]

    def tints(self) -> list[Shape]:
        area = {cell for house in self.step.houses for cell in self.figure.puzzle.geometry.houses[house]}
        area.update(members(self.step.area))
        return [
            *(self.figure.tint(cell, "house-tint", "house") for cell in sorted(area)),
            *(self.figure.tint(cell, f"{COLOURS[part]}-tint", "pattern") for cell, part in self.step.parts.items()),
            *self._sets(),
        ]

    def legend(self) -> list[tuple[str, str]]:
        """Each colour that the whole step has, and what it means there."""
        step = self.step
        parts = sorted({*step.parts.values(), *range(len(step.sets))})
        meanings = [(f"{COLOURS[part]}-tint", step.legend[part]) for part in parts]
        if step.branches:
            meanings += ("blue-disc", "then true"), ("amber-disc", "then false")
        if step.cases or any(branch.options for branch in step.branches):
            meanings.append(("violet-disc", "the cases"))
        return [*meanings, ("green-tint", "placed") if step.place else ("red-disc", "removed")]

    def stages(self) -> list[Stage]:
        """The step's chains, link by link, and then what they show."""
        step, ends = self.step, dict[int, int]()  # For each depth, the last stage of the latest branch there.
        stages = [Stage(step.cases, self._assumptions(), None)] if step.cases else []
        for branch in step.branches:
            follows, (first, *rest) = ends.get(branch.depth - 1), branch.links
            opening = f"Case {branch.case}: suppose that" if branch.case else "Suppose that"
            told = [(f"{opening} {first.text}.", self._link(first, True))]
            told += ((f"Then {link.text}.", self._link(link, False)) for link in rest)
            if branch.ending:
                failure = f" So case {branch.case} fails." if branch.depth and branch.broken else ""
                told.append((branch.ending + failure, self._ending(branch)))
            for text, drawn in told:
                stages.append(Stage(text, list(drawn), follows))
                follows = ends[branch.depth] = len(stages) - 1
        if step.branches:
            shapes, follows = (self.whole(), None) if step.cases else (self._conclusion(), ends[0])
            stages.append(Stage(step.conclusion, shapes, follows))
        return stages

    def _assumptions(self) -> list[Shape]:
        spots = (spot for branch in self.step.branches for spot in self._spots(branch.links[0].claim))
        return [Circle(*spot, self.radius, fill="violet-disc", layer=Layer.DISCS, role="option") for spot in spots]

    def _conclusion(self) -> list[Shape]:
        """The result. The two ends of a chain each have an arrow to what they rule out."""
        shapes: list[Shape] = []
        peers = layout_of(self.figure.puzzle.geometry).peers
        for end in self.step.ends:
            shapes += self._link(Link(end, (), ""), False)
        for cell, digit in self.step.remove:
            denies = (
                all(peers[cell] >> each & 1 for each in end.cells) if digit == end.digit else end.cells == (cell,)
                for end in self.step.ends
            )
            if all(denies):
                shapes += self._arrows(self.step.ends, [Claim((cell,), digit, False)])
        return [*shapes, *self._result()]

    def _sets(self) -> Iterator[Shape]:
        """Each cell of a set has the set's letter, where no pencil mark is. A cell of two sets has both colours."""
        for cell in self.step.parts if self.step.sets else ():
            own = [(part, name) for part, (name, cells) in enumerate(self.step.sets.items()) if cells >> cell & 1]
            free = [digit for digit in range(self.figure.size) if (cell, digit) not in self.step.marks]
            (x, y), width = self.figure.corner(cell), 1 / len(own)
            spots = [self.figure.spot(cell, digit) for digit in free] + [(x + at / 2, y) for at in range(3)]
            for at, ((part, name), spot) in enumerate(zip(own, spots, strict=False)):
                left, right = x + at * width, x + (at + 1) * width
                corners = (left, y), (right, y), (right, y + 1), (left, y + 1)
                yield Line(corners, closed=True, fill=f"{COLOURS[part]}-tint", layer=Layer.TINTS, role="set")
                yield Circle(*spot, 0.9 * self.radius, fill="quiet", layer=Layer.DISCS)
                yield Text(name, *spot, 0.8 * self.figure.mark_size, "paper", True, layer=Layer.SYMBOLS, role="label")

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

    def _link(self, link: Link, is_assumed: bool) -> Iterator[Shape]:
        """A group's candidates are joined by a band, and an assumption has a ring."""
        colour, group = "blue-disc" if link.claim.true else "amber-disc", self._spots(link.claim)
        if len(group) > 1:
            yield Line(group, cap="round", stroke=colour, width=0.7 * self.radius, layer=Layer.TINTS, role="group")
        for spot in itertools.chain(group, *map(self._spots, link.more)):
            yield Circle(*spot, self.radius, fill=colour, layer=Layer.DISCS, role="claim")
            if is_assumed:
                yield Circle(*spot, self.radius, stroke="ink", width=ARROW_WIDTH, layer=Layer.ARROWS, role="assumed")
        for _, claims in itertools.groupby([link.claim, *link.more], lambda claim: claim.cells):
            yield from self._arrows(link.causes, list(claims))

    def _arrows(self, causes: Sequence[Claim], claims: Sequence[Claim]) -> Iterator[Line]:
        """From each cause to the nearest of these claims."""
        spots = [spot for claim in claims for spot in self._spots(claim)]
        for cause in causes:
            start, end = min(itertools.product(self._spots(cause), spots), key=lambda pair: math.dist(*pair))
            if start != end:
                yield from _arrow(start, end, self.radius, claims[0].true, self.figure.geometry.side)

    def _ending(self, branch: Branch) -> Iterator[Shape]:
        """The options of a split; or a red box around each cell of a broken rule, with its candidates struck out."""
        yield from (self._disc(candidate, "violet-disc", "option") for candidate in branch.options)
        for cell in branch.broken:
            box = self.figure.tint(cell, "bad").points
            yield Line(box, closed=True, stroke="bad", width=0.07, layer=Layer.ARROWS, role="contradiction")
        yield from map(self._slash, branch.contradiction)

    def _spots(self, claim: Claim) -> tuple[Point, ...]:
        return tuple(self.figure.spot(cell, claim.digit) for cell in claim.cells)

    def _disc(self, candidate: Candidate, colour: str, role: str = "") -> Circle:
        return Circle(*self.figure.spot(*candidate), self.radius, fill=colour, layer=Layer.DISCS, role=role)

    def _slash(self, candidate: Candidate) -> Line:
        """A stroke through a removed candidate, for readers who cannot tell the colours apart."""
        (x, y), half = self.figure.spot(*candidate), 0.7 * self.radius
        return Line(((x - half, y + half), (x + half, y - half)), stroke="bad", width=0.02, layer=Layer.ARROWS)


def _arrow(start: Point, end: Point, radius: float, is_solid: bool, side: int) -> Iterator[Line]:
    """An arrow from the rim of one disc to another. It curves, so that arrows along one row do not overlap."""
    first, last = complex(*start), complex(*end)
    middle, bow = (first + last) / 2, 1j * min(BOW, WIDEST_BOW / abs(last - first)) * (last - first)
    stays_on_grid = all(0 < each < side for each in xy(middle - 0.7 * bow))  # A curve goes about half way to its bend.
    bend = middle - bow if stays_on_grid else middle + bow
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
