"""A Scramble Squares puzzle as a value. Pieces and cells count from 0 here, and from 1 for a person."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from puzzles.scramble.matching import Matching

SIDES = ("top", "right", "bottom", "left")
Piece: TypeAlias = tuple[str, ...]  # a label for each side


class Spot(NamedTuple):
    """A piece on the board, after so many clockwise quarter turns."""

    piece: int
    turns: int


Board: TypeAlias = tuple[Spot | None, ...]  # row by row


@dataclass(frozen=True)
class Puzzle:
    name: str
    rows: int
    cols: int
    pieces: tuple[Piece, ...]
    matching: Matching
    frame: str | None = None  # the label that faces outward, and only outward

    def edges(self, spot: Spot) -> Piece:
        """The labels that face top, right, bottom and left."""
        return tuple(self.pieces[spot.piece][(side - spot.turns) % 4] for side in range(4))

    def neighbour(self, cell: int, side: int) -> int | None:
        row, col = divmod(cell, self.cols)
        row, col = row + (-1, 0, 1, 0)[side], col + (0, 1, 0, -1)[side]
        return row * self.cols + col if 0 <= row < self.rows and 0 <= col < self.cols else None
