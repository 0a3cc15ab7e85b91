"""The boards for the baseline in `compare`, which mutates full boards at random instead of searching."""

from typing import NamedTuple

import numpy as np

from backtrack.support.rng import below, shuffle
from puzzles.scramble.search.tiles import Tiles


class ShuffledPieces(NamedTuple):
    """Full boards of tiles. The score counts the edges that fit: inner ones, and outer ones if there is a frame."""

    edges: np.ndarray
    fit: np.ndarray
    joints: np.ndarray  # Each row is a cell, one of its sides, and the neighbour there.
    rim: np.ndarray  # Each row is a cell, and a side of it that must show the frame.
    frame: int
    size: int
    turns: int  # The ways in which a piece may lie: 4 or 1.

    def cells(self) -> int:
        return self.size

    def perfect(self) -> int:
        return len(self.joints) + len(self.rim)

    def deal(self, board: np.ndarray, rng: np.ndarray) -> None:
        for cell in range(self.size):
            board[cell] = 4 * cell + below(rng, self.turns)
        shuffle(rng, board)

    def mutate(self, board: np.ndarray, rng: np.ndarray) -> None:
        """Swap two pieces and turn them at random; half of the time, go on to do it again."""
        for _ in range(self.size):
            one, other = below(rng, self.size), below(rng, self.size)
            board[one], board[other] = board[other] ^ below(rng, self.turns), board[one] ^ below(rng, self.turns)
            if below(rng, 2):
                break

    def score(self, board: np.ndarray) -> int:
        score = 0
        for joint in self.joints:
            mine, theirs = self.edges[board[joint[0]], joint[1]], self.edges[board[joint[2]], joint[1] ^ 2]
            score += self.fit[mine, theirs] and mine != self.frame
        for outer in self.rim:
            score += self.edges[board[outer[0]], outer[1]] == self.frame
        return score


def shuffled_pieces(tiles: Tiles) -> ShuffledPieces:
    cells, sides = np.nonzero((tiles.neighbours < tiles.cells) & np.array([False, True, True, False]))
    joints = np.column_stack([cells, sides, tiles.neighbours[cells, sides]])
    rim = np.argwhere((tiles.neighbours == tiles.cells) & (tiles.frame is not None)).copy()
    frame = -1 if tiles.frame is None else tiles.frame
    return ShuffledPieces(
        tiles.edges.copy(), tiles.fit, joints, rim, frame, tiles.cells, 4 if tiles.puzzle.turns else 1
    )
