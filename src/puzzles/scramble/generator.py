"""Making puzzles that have exactly one solution.

An attempt cuts up a random solved board, and keeps it if the pieces fit together in no other way.
"""

import bisect
import itertools
import math
import random
from collections.abc import Iterable
from typing import NamedTuple

from backtrack import InputError
from backtrack.limits import Limits
from backtrack.run.walk import walk_to_end
from puzzles.scramble.matching import HEADS_AND_TAILS
from puzzles.scramble.puzzle import MOST_PICTURES, Piece, Puzzle, repeated_pieces, turned
from puzzles.scramble.results import Generated
from puzzles.scramble.search import orders
from puzzles.scramble.search.tiles import Tiles

USUAL_PICTURES = 4
QUICK_SEARCH, LONG_SEARCH = 1e5, 1e8  # How many partial boards a search has at its widest depth.
PICTURES = "ant bee cat dog eel fox gnu hen ibis jay koi lynx mole newt owl pig quail rat seal toad urial vole wasp yak"
HALVES = "head", "tail"


class Shape(NamedTuple):
    rows: int
    cols: int
    pictures: int
    turns: bool = True

    def check(self) -> None:
        """Refuse a number of pictures that cannot make a puzzle."""
        if not 1 <= self.pictures <= MOST_PICTURES:
            raise InputError(f"a puzzle has from 1 to {MOST_PICTURES} pictures")
        labels, pieces = 2 * self.pictures, self.rows * self.cols
        if pieces > (different := (labels**4 - labels**2) // 4 if self.turns else labels**4):
            raise InputError(f"--pictures {self.pictures} makes only {different} different pieces, not {pieces}")
        if self.pictures > (edges := 2 * pieces + self.rows + self.cols):
            raise InputError(f"a {self.rows}x{self.cols} board has room for {edges} pictures at most")

    def log_boards(self, order: Iterable[int]) -> list[float]:
        """For each depth of a search, the logarithm of how many boards fit by chance, up to turning."""
        filled: set[tuple[int, int]] = set()
        pieces, ways = self.rows * self.cols, 4 if self.turns else 1
        levels = [-math.log(ways)]
        for row, col in (divmod(cell, self.cols) for cell in itertools.islice(order, pieces)):
            edges = len(filled & {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)})
            levels.append(levels[-1] + math.log(ways * (pieces - len(filled))) - edges * math.log(2 * self.pictures))
            filled.add((row, col))
        return levels

    def is_practical(self, widest: float = LONG_SEARCH) -> bool:
        """Whether a second solution is not too likely, and the search that rules it out not too long."""
        searches = self.log_boards(itertools.count()), self.log_boards(orders.spiral(self.rows, self.cols))
        return searches[0][-1] < math.log(2) and min(map(max, searches)) < math.log(widest)


def practical_pictures(rows: int, cols: int, turns: bool = True) -> int:
    """The fewest that make a puzzle quickly. In a strip, any picture that repeats can let the pieces change places."""
    if min(rows, cols) == 1:
        return min(MOST_PICTURES, 3 * rows * cols + 1)
    shapes = [Shape(rows, cols, count, turns) for count in range(MOST_PICTURES)]
    return bisect.bisect(shapes, False, USUAL_PICTURES, key=lambda shape: shape.is_practical(QUICK_SEARCH))


def cut_up(shape: Shape, rng: random.Random) -> list[Piece] | None:
    """The shuffled pieces of a random board; None if two look alike, or one looks the same when it is turned.

    Only `random()` is drawn on, whose sequence for a seed is the same in every Python.
    """
    rows, cols, words = shape.rows, shape.cols, PICTURES.split()
    names = [words[at % len(words)] + str(at // len(words) or "") for at in range(shape.pictures)]
    # A point has doubled coordinates, so that the edges of cell (1, 1) are (0, 1), (1, 2), (2, 1) and (1, 0).
    edges = [(y, x) for y in range(2 * rows + 1) for x in range(2 * cols + 1) if (y + x) % 2]
    edges.sort(key=lambda edge: (edge[0] % (2 * rows) == 0 or edge[1] % (2 * cols) == 0, rng.random()))
    # Every picture is used once, on the inner edges first, before any is drawn at random.
    dealt = itertools.chain(names, (names[int(rng.random() * len(names))] for _ in edges))
    pictures = {edge: (name, rng.random() < 0.5) for edge, name in zip(edges, dealt, strict=False)}
    pieces = []
    for y, x in itertools.product(range(1, 2 * rows, 2), range(1, 2 * cols, 2)):
        around = (pictures[edge] for edge in ((y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)))
        labels = tuple(f"{name}:{HALVES[flipped ^ (side < 2)]}" for side, (name, flipped) in enumerate(around))
        pieces.append(turned(labels, int(rng.random() * 4)) if shape.turns else labels)
    if repeated_pieces(pieces, shape.turns) or (shape.turns and any(piece == turned(piece, 2) for piece in pieces)):
        return None
    return sorted(pieces, key=lambda _: rng.random())


def attempt(shape: Shape, seed: int, limits: Limits, number: int) -> Generated | None:
    """The attempt with this number, which gives None unless its puzzle has exactly one solution."""
    pieces = cut_up(shape, random.Random(f"scramble {seed} {number}"))
    if not pieces:
        return None
    puzzle = Puzzle(
        f"Scramble Squares {seed}", shape.rows, shape.cols, tuple(pieces), HEADS_AND_TAILS, turns=shape.turns
    )
    tiles = Tiles(puzzle)
    result = walk_to_end(orders.problem(tiles, orders.resolve("auto", tiles)), limits)
    return Generated(puzzle=puzzle, nodes=result.nodes) if result.complete and result.solutions == 1 else None
