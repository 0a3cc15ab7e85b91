"""One attempt: cut up a random solved board, and keep it if the pieces fit together in no other way."""

import itertools
import random

from backtrack.limits import Limits
from backtrack.run.walk import walk_to_end
from puzzles.scramble.generator.shape import Shape
from puzzles.scramble.matching import HEADS_AND_TAILS
from puzzles.scramble.puzzle import Piece, Puzzle, repeated_pieces, turned
from puzzles.scramble.results import Generated
from puzzles.scramble.search import orders
from puzzles.scramble.search.tiles import Tiles

PICTURES = "ant bee cat dog eel fox gnu hen ibis jay koi lynx mole newt owl pig quail rat seal toad urial vole wasp yak"
HALVES = "head", "tail"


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
