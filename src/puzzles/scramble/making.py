"""Generating puzzles: cut up a random solved board, and keep it if the pieces fit together in no other way."""

import json
import math
import random
from typing import NamedTuple

from backtrack import Search
from backtrack.result import Limits
from backtrack.text import InputError
from puzzles.scramble import matching, orders
from puzzles.scramble.puzzle import Piece, Puzzle
from puzzles.scramble.reading.json_file import VERSION
from puzzles.scramble.tiles import Tiles

PICTURES = "ant bee cat dog eel fox gnu hen ibis jay koi lynx mole newt owl pig quail rat seal toad urial vole wasp yak"
HALVES = "head", "tail"
USUAL_PICTURES = 4
MOST_PICTURES = 500
QUICK_SEARCH = 3e6  # nodes


class Shape(NamedTuple):
    rows: int
    cols: int
    pictures: int

    def check(self) -> None:
        labels, pieces = 2 * self.pictures, self.rows * self.cols
        if pieces > (different := (labels**4 - labels**2) // 4):
            raise InputError(f"--pictures {self.pictures} makes only {different} different pieces, not {pieces}")

    def log_nodes(self) -> list[float]:
        """For each depth of a search along the short side, the logarithm of the boards that fit by chance."""
        pieces, width, levels = self.rows * self.cols, min(self.rows, self.cols), [-math.log(4)]
        for cell in range(pieces):
            edges = (cell >= width) + (cell % width > 0)
            levels.append(levels[-1] + math.log(4 * (pieces - cell)) - edges * math.log(2 * self.pictures))
        return levels

    def is_practical(self) -> bool:
        """Whether a second solution is not too likely, and the search that rules it out is quick."""
        levels = self.log_nodes()
        return levels[-1] < math.log(2) and max(levels) < math.log(QUICK_SEARCH)


def practical_pictures(rows: int, cols: int) -> int:
    counts = range(USUAL_PICTURES, MOST_PICTURES)
    return next((count for count in counts if Shape(rows, cols, count).is_practical()), MOST_PICTURES)


def turned(piece: Piece, turns: int) -> Piece:
    return piece[-turns:] + piece[:-turns]


def cut_up(shape: Shape, chance: random.Random) -> list[Piece] | None:
    """The shuffled pieces of a random board. None if two look alike, in any turn, or a picture goes unused."""
    words, pieces, looks = PICTURES.split(), [], set()
    names = [words[at % len(words)] + str(at // len(words) or "") for at in range(shape.pictures)]
    labels = [f"{name}:{half}" for name in names for half in HALVES]
    numbers: list[list[int]] = []
    for cell in range(shape.rows * shape.cols):
        for _ in range(20):
            edges = [int(chance.random() * len(labels)) for _ in range(4)]
            edges[0] = numbers[cell - shape.cols][2] ^ 1 if cell >= shape.cols else edges[0]
            edges[3] = numbers[cell - 1][1] ^ 1 if cell % shape.cols else edges[3]
            turns = [turned(tuple(labels[edge] for edge in edges), times) for times in range(4)]
            if len(set(turns)) == 4 and turns[0] not in looks:
                break
        else:
            return None
        numbers.append(edges)
        looks.update(turns)
        pieces.append(turns[int(chance.random() * 4)])
    used = {edge // 2 for edges in numbers for edge in edges}
    lonely = {edge ^ 1 for edges in numbers for edge in edges} - {edge for edges in numbers for edge in edges}
    roomy = len(pieces) >= 2 * shape.pictures  # enough edges that every half can be expected to appear
    return None if roomy and (len(used) < shape.pictures or lonely) else sorted(pieces, key=lambda _: chance.random())


def attempt(shape: Shape, seed: int, number: int, limits: Limits) -> tuple[int, Puzzle] | None:
    """A puzzle with one solution and the size of its search tree, or None."""
    pieces = cut_up(shape, random.Random(f"scramble {seed} {number}"))
    if not pieces:
        return None
    rule = matching.choose([label for piece in pieces for label in piece], None, None)
    puzzle = Puzzle(f"Scramble Squares {seed}", shape.rows, shape.cols, tuple(pieces), rule)
    tiles = Tiles(puzzle)
    result = Search(orders.problem(tiles, orders.resolve("auto", tiles)), limits).finish()
    return (result.nodes, puzzle) if result.complete and result.solutions == 1 else None


def pieces_file(puzzle: Puzzle, one_line: bool) -> str:
    heading = {"version": VERSION, "name": puzzle.name, "rows": puzzle.rows, "cols": puzzle.cols}
    if one_line:
        return json.dumps(heading | {"pieces": puzzle.pieces}) + "\n"
    members = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in heading.items())
    pieces = ",\n".join(f"    {json.dumps(piece)}" for piece in puzzle.pieces)
    return f'{{\n{members}  "pieces": [\n{pieces}\n  ]\n}}\n'
