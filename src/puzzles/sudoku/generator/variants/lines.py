"""Thermometers and arrows. No two share a cell or cross, and each goes where there is the most room."""

import itertools
import random
from collections.abc import Sequence
from typing import NamedTuple

from puzzles.sudoku.generator.variants.canvas import Canvas, Cells
from puzzles.sudoku.geometry import Clue


class Style(NamedTuple):
    lengths: tuple[int, ...]  # in cells on a 9x9, with the bulb or the circle; one is drawn at random
    slanting: float  # how likely a line is to take diagonal steps


STYLES = {"thermometer": Style((3, 4, 4, 4, 5, 5, 5, 6, 6, 7), 0.25), "arrow": Style((3, 3, 3, 4, 4, 4), 0.5)}
HEADINGS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))  # clockwise, in eighths of a turn
COVERED = 0.42  # the share of the cells that lines take, when there are no other clues
STRAIGHT_ON = 0.62  # how likely a line is to keep its heading at a cell
SKETCHES = 12  # of a line, from which the one with the most room is kept
SHORTEST = 3


def new_lines(rules: Sequence[str], share: float, canvas: Canvas, rng: random.Random) -> list[list[Clue]]:
    """Each list is a line and its images. The rules take turns, and `share` scales how many lines there are."""
    drawn: list[list[Clue]] = []
    lines: list[Cells] = []
    for _ in canvas.cells if rules else ():
        if len(drawn) >= len(rules) and sum(map(len, lines)) >= share * COVERED * len(canvas.cells):
            break
        rule = rules[len(drawn) % len(rules)]
        if images := _roomiest(STYLES[rule], lines, canvas, rng):
            lines += images
            drawn.append([Clue(rule, cells, others=cells[:1] if rule == "arrow" else ()) for cells in images])
    return drawn


def _roomiest(style: Style, lines: list[Cells], canvas: Canvas, rng: random.Random) -> list[Cells] | None:
    length = max(SHORTEST, min(rng.choice(style.lengths), (3 * canvas.geometry.size + 1) // 4))
    is_slanting = rng.random() < style.slanting
    sketches = filter(None, (_sketch(length, is_slanting, canvas, rng) for _ in range(SKETCHES)))
    choices = [list(dict.fromkeys(canvas.images(cells))) for cells in sketches]
    fitting = [images for images in choices if _are_apart([*lines, *images], canvas)]
    best = min(fitting, key=lambda images: _contacts(images[0], [*lines, *images[1:]], canvas), default=None)
    return best if best and 2 * _contacts(best[0], [*lines, *best[1:]], canvas) <= length else None


def _sketch(length: int, is_slanting: bool, canvas: Canvas, rng: random.Random) -> Cells | None:
    """A walk that bends gently. None if it leaves the grid."""
    geometry, bend = canvas.geometry, 1 if is_slanting else 2
    places, heading = [rng.choice(geometry.places)], rng.randrange(0, 8, bend)
    while len(places) < length:
        (row, col), (down, across) = places[-1], HEADINGS[heading % 8]
        if not all(place in geometry.cell_at for place in itertools.product((row, row + down), (col, col + across))):
            return None
        places.append((row + down, col + across))
        heading += 0 if rng.random() < STRAIGHT_ON else rng.choice((-bend, bend))
    return tuple(geometry.cell_at[place] for place in places)


def _are_apart(lines: list[Cells], canvas: Canvas) -> bool:
    """Whether no cell is used twice, and no two diagonal steps have the same middle."""
    cells, places = [cell for line in lines for cell in line], canvas.geometry.places
    steps = [(places[one], places[other]) for line in lines for one, other in itertools.pairwise(line)]
    middles = {(start[0] + end[0], start[1] + end[1]) for start, end in steps}
    return len(set(cells)) == len(cells) and len(middles) == len(steps)


def _contacts(line: Cells, others: list[Cells], canvas: Canvas) -> int:
    """How many sides its cells share with those of the other lines."""
    taken = {cell for other in others for cell in other}
    return sum(near in taken for cell in line for near in canvas.beside[cell])
