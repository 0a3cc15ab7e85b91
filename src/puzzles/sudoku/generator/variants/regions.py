"""A jigsaw's regions. They start as boxes, and neighbours trade cells as long as both stay compact."""

import math
import random
from collections import Counter
from collections.abc import Sequence

from puzzles.sudoku.generator.variants.canvas import Canvas, canvas_of
from puzzles.sudoku.geometry import Geometry, jigsaw

TRIES_PER_CELL = 3
SLACK = 1.5  # A region's outline is at most so many times as long as that of a square with the same area.


def new_regions(canvas: Canvas, rng: random.Random, digits: Sequence[int] | None = None) -> Geometry | None:
    """None if too many of them are still rectangles. If there are `digits`, those stay a solution."""
    boxes = canvas.geometry
    if digits or not _is_symmetric(boxes.regions, canvas):
        canvas = canvas_of(boxes, "none")
    regions = list(boxes.regions)
    for _ in range(TRIES_PER_CELL * len(regions)):
        if trade := _some_trade(regions, canvas, rng, digits):
            regions = _traded(regions, *trade, canvas) or regions
    rectangles = sum(math.prod(_extent(_cells_of(region, regions), boxes)) == boxes.size for region in set(regions))
    return jigsaw(boxes.size, list(map(str, regions)), boxes.diagonal) if rectangles <= 1 else None


def _some_trade(
    regions: list[int], canvas: Canvas, rng: random.Random, digits: Sequence[int] | None
) -> tuple[int, int] | None:
    """Two cells, each of which lies beside the other's region."""
    one, across = rng.sample(rng.choice([pair for pair in canvas.pairs if regions[pair[0]] != regions[pair[1]]]), 2)
    others = [
        cell
        for cell in _cells_of(regions[across], regions)
        if any(regions[near] == regions[one] and near != one for near in canvas.beside[cell])
        and (not digits or digits[cell] == digits[one])
    ]
    return (one, rng.choice(others)) if others else None


def _traded(regions: list[int], one: int, other: int, canvas: Canvas) -> list[int] | None:
    """The regions after that trade and its images, if they are still good."""
    after = regions.copy()
    for first, second in canvas.images((one, other)):
        after[first], after[second] = regions[second], regions[first]
    is_good = all(_is_compact(_cells_of(regions[cell], after), canvas) for cell in (one, other))
    return after if is_good and _is_symmetric(after, canvas) and Counter(after) == Counter(regions) else None


def _cells_of(region: int, regions: Sequence[int]) -> list[int]:
    return [cell for cell, own in enumerate(regions) if own == region]


def _is_symmetric(regions: Sequence[int], canvas: Canvas) -> bool:
    """Whether every image of a region is a region."""
    count = len(set(regions))
    return all(len({(regions[cell], regions[each[cell]]) for cell in canvas.cells}) == count for each in canvas.maps)


def _is_compact(cells: list[int], canvas: Canvas) -> bool:
    """Whether they are connected, with a short outline."""
    left, reached, outline = set(cells[1:]), cells[:1], 4 * len(cells)
    for cell in reached:
        inside = [near for near in canvas.beside[cell] if near in cells]
        outline -= len(inside)
        reached += [near for near in inside if near in left]
        left.difference_update(inside)
    is_short = outline <= SLACK * 4 * math.sqrt(len(cells))
    return not left and is_short and max(_extent(cells, canvas.geometry)) <= math.isqrt(len(cells)) + 2


def _extent(cells: list[int], geometry: Geometry) -> list[int]:
    """How many rows they span, and how many columns."""
    return [max(each) - min(each) + 1 for each in zip(*(geometry.places[cell] for cell in cells), strict=True)]
