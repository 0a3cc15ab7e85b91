"""A Scramble Squares puzzle as a value. Pieces and cells count from 0 here, and from 1 for a person."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from backtrack.notebook import Drawable
from backtrack.wording import quoted
from puzzles.scramble.matching import Matching

SIDES = ("top", "right", "bottom", "left")
# The orders in which people list edges. Every other order is one of these, turned or mirrored.
SIDE_ORDERS: tuple[tuple[str, ...], ...] = (
    SIDES,
    ("top", "bottom", "left", "right"),
    ("top", "left", "right", "bottom"),
)
FACING = ("up", "right", "down", "left")  # Where a piece's top edge faces, after 0 to 3 turns.
ARROWS = "↑→↓←"  # For each of `FACING`.
MOST_PIECES = 1024
MOST_PICTURES = 500  # In a puzzle that is generated.
MOST_WARNINGS = 20

Piece: TypeAlias = tuple[str, ...]  # A label for each side, clockwise from the top.


def turned(piece: Piece, turns: int) -> Piece:
    """The labels that face top, right, bottom and left after so many clockwise quarter turns."""
    return piece[-turns:] + piece[:-turns]


def clockwise(piece: Piece, order: Sequence[str]) -> Piece:
    """A piece whose edges are listed in this order, listed clockwise from the top."""
    return tuple(piece[order.index(side)] for side in SIDES)


def repeated_pieces(pieces: Sequence[Piece], turns: bool = True) -> list[tuple[int, int]]:
    """Each piece that repeats an earlier one, as the earlier piece's number and its own."""
    first: dict[Piece, int] = {}
    keys = [min(turned(piece, times) for times in range(4)) if turns else piece for piece in pieces]
    return [(first[key], number) for number, key in enumerate(keys) if first.setdefault(key, number) != number]


class Spot(NamedTuple):
    """A piece on the board, after so many clockwise quarter turns."""

    piece: int
    turns: int


Board: TypeAlias = tuple[Spot | None, ...]  # The cells, row by row. None is an empty one.


@dataclass(frozen=True, repr=False)
class Puzzle(Drawable):
    """Pieces, the board that they fill, and the rules. `parse` and `read` make one."""

    name: str
    rows: int
    cols: int
    pieces: tuple[Piece, ...]
    matching: Matching
    frame: str | None = None  # The label that faces outward, and only outward.
    turns: bool = True  # Whether pieces may be turned. In TetraVex they may not.
    sides: tuple[str, ...] = field(default=SIDES, compare=False)  # The order in which the file listed the edges.
    notes: tuple[str, ...] = field(default=(), compare=False)  # Warnings about what the file had besides pieces.
    source: str = field(default="", compare=False)  # The file that it came from.

    def __repr__(self) -> str:
        features = [f"{self.rows}x{self.cols}", self.matching.description]
        if self.frame is not None:
            features.append(f"frame {self.frame!r}")
        if not self.turns:
            features.append("no turns")
        return f"<Puzzle {self.title!r}, {', '.join(features)}>"

    @property
    def unsolved(self) -> Board:
        """The pieces in their order, not turned."""
        return tuple(Spot(piece, 0) for piece in range(len(self.pieces)))

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the file had besides pieces, and the labels that nothing fits, which may be typing mistakes."""
        odd = self.unmatched_edges() if len(self.pieces) > 1 else []
        known = {label for piece in self.pieces for label in piece} - {self.pieces[piece][side] for piece, side in odd}
        texts = [
            f"piece {piece + 1}, {SIDES[side]}: {_nothing_fits(self.pieces[piece][side], known)}"
            for piece, side in odd[:MOST_WARNINGS]
        ]
        if len(odd) > MOST_WARNINGS:
            texts.append(f"and {len(odd) - MOST_WARNINGS} more edges that nothing fits")
        return (*self.notes, *texts)

    @property
    def title(self) -> str:
        return self.name or "Scramble Squares"

    @property
    def board_turns(self) -> int:
        """In how many ways a solved board can lie, all of which count as one solution."""
        if not self.turns:
            return 1
        return 4 if self.rows == self.cols else 2

    def edges(self, spot: Spot) -> Piece:
        """The labels that face top, right, bottom and left."""
        return turned(self.pieces[spot.piece], spot.turns)

    def neighbour(self, cell: int, side: int) -> int | None:
        """The cell on that side of this one, or None at the border."""
        row, col = divmod(cell, self.cols)
        row, col = row + (-1, 0, 1, 0)[side], col + (0, 1, 0, -1)[side]
        return row * self.cols + col if 0 <= row < self.rows and 0 <= col < self.cols else None

    def unmatched_edges(self) -> list[tuple[int, int]]:
        """The piece and side of each label that no other piece has a mate for."""
        matching = self.matching
        owners: dict[str, set[int]] = {}
        for number, piece in enumerate(self.pieces):
            for label in piece:
                owners.setdefault(matching.picture(label), set()).add(number)
        return [
            (number, side)
            for number, piece in enumerate(self.pieces)
            for side, label in enumerate(piece)
            if label != self.frame
            and not any(owners.get(mate, set()) - {number} for mate in matching.mates(matching.picture(label)))
        ]


def _nothing_fits(label: str, known: set[str]) -> str:
    import difflib

    folded = {each.casefold(): each for each in sorted(known)}
    nearest = difflib.get_close_matches(label.casefold(), folded, n=1, cutoff=0)
    hint = f"; the nearest label is {quoted(folded[nearest[0]], 60)}" if nearest else ""
    return f"nothing fits {quoted(label, 60)}{hint}"
