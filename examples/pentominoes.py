"""The twelve pentominoes in a 6x10 box: an exact cover. A move is a piece's number, above the set of cells it takes.

The first empty cell is always filled next. X must lie in one quarter of the box, which leaves one of each four mirror
images.
"""

from typing import NamedTuple

import numpy as np

import backtrack
from backtrack import FULL, Constant, lowest_bit

ROWS, COLS, CELLS = 10, 6, 60
NAMES = "FILNPTUVWXYZ"
SHAPES = """
.##/##./.#.  #####        ####/#...    ###./..##    ###/##.    ###/.#./.#.
#.#/###      ###/#../#..  ##./.##/..#  .#./###/.#.  ####/.#..  ##./.#./.##
"""


class Pentominoes(NamedTuple):
    starts: Constant[np.ndarray]  # where the placings that begin at each cell are in `placings`
    placings: Constant[np.ndarray]
    taken: np.ndarray  # the set of cells, and the set of pieces

    def max_depth(self) -> int:
        return len(NAMES)

    def max_moves(self) -> int:
        return int(np.diff(self.starts).max())

    def moves(self, depth: int, out: np.ndarray) -> int:
        if depth == len(NAMES):
            return FULL
        cell, listed = lowest_bit(~self.taken[0]), 0
        for move in self.placings[self.starts[cell] : self.starts[cell + 1]]:
            out[listed] = move
            listed += move & self.taken[0] == 0
        return listed

    def check(self, depth: int, move: int) -> bool:
        return not self.taken[1] >> (move >> CELLS & 15) & 1

    def place(self, depth: int, move: int) -> None:
        self.taken[0] ^= move & (1 << CELLS) - 1
        self.taken[1] ^= 1 << (move >> CELLS & 15)

    def undo(self, depth: int, move: int) -> None:
        self.place(depth, move)

    def solution(self, path: tuple[int, ...]) -> str:
        letters = [NAMES[move >> CELLS & 15] for cell in range(CELLS) for move in path if move >> cell & 1]
        return "\n".join("".join(letters[col::COLS]) for col in range(COLS))


def pentominoes() -> Pentominoes:
    moves = set()
    for number, text in enumerate(SHAPES.split()):
        shape = np.array([[mark == "#" for mark in line] for line in text.split("/")])
        for turned in (np.rot90(side, turns) for side in (shape, shape.T) for turns in range(4)):
            for top, left in np.ndindex(ROWS + 1 - turned.shape[0], COLS + 1 - turned.shape[1]):
                if NAMES[number] != "X" or (top + 1 < ROWS / 2 and left + 1 < COLS / 2):
                    cells = (np.argwhere(turned) + np.array([top, left])) @ (COLS, 1)
                    moves.add(number << CELLS | sum(1 << cell for cell in cells.tolist()))
    placings = np.array(sorted(moves, key=lambda move: (lowest_bit(move), move)), np.uint64).view(np.int64)
    starts = np.searchsorted([lowest_bit(move) for move in placings], np.arange(CELLS + 1))
    return Pentominoes(starts, placings, np.zeros(2, np.int64))


if __name__ == "__main__":
    result = backtrack.count(pentominoes(), jobs=None)
    print(f"{result.solution}\n{result.solutions:,} ways, in {result.seconds:.2f} s")
