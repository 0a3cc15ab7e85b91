"""What the library returns. Pieces count from 1 here, as they do in the records that `--format json` prints."""

import dataclasses
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from backtrack.frontend import answer
from backtrack.frontend.answer import Value
from backtrack.notebook import Drawable
from backtrack.wording import counted
from puzzles.scramble.puzzle import SIDES, Board, Puzzle, Spot


class Placement(NamedTuple):
    """A piece on the board, after so many clockwise quarter turns."""

    piece: int
    turns: int


Rows: TypeAlias = tuple[tuple[Placement | None, ...], ...]
"""A board, row by row. Only a partial board has None, for an empty cell."""


def rows_of(board: Board, cols: int) -> Rows:
    placed = tuple(spot and Placement(spot.piece + 1, spot.turns) for spot in board)
    return tuple(placed[at : at + cols] for at in range(0, len(placed), cols))


def board_of(rows: Rows) -> Board:
    return tuple(placed and Spot(placed.piece - 1, placed.turns) for row in rows for placed in row)


def rows_record(rows: Rows | None) -> list[list[dict[str, int] | None]] | None:
    return None if rows is None else [[placed._asdict() if placed else None for placed in row] for row in rows]


@dataclass(frozen=True)
class Correction:
    """A change to one edge that gives the puzzle a solution."""

    piece: int
    side: str
    from_: str
    to: str
    swapped: bool
    """Whether the new label is the other half of the same picture."""

    def record(self) -> dict[str, Any]:
        return {"piece": self.piece, "side": self.side, "from": self.from_, "to": self.to}


@dataclass(frozen=True)
class Slip:
    """A mistake with whole pieces, without which the puzzle would have a solution."""

    kind: Literal["twice", "sides", "anticlockwise"]
    pieces: tuple[int, ...]
    """It is empty if the slip concerns them all."""
    text: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer(answer.Answer, Drawable):
    """What `solve` found."""

    solution: Rows | None
    arrangements: int
    """The full boards reached. `solutions` counts only those that look different, up to turning the board."""
    match: str
    """The matching rule."""
    sides: tuple[str, ...] | None = field(default=None, compare=False)
    """The order in which the edges were read, if it is not clockwise from the top."""
    puzzle: Puzzle = field(repr=False)
    # The rest are None unless the puzzle has no solution, and the cause was looked for.
    partial: Rows | None = None
    """The fullest partial board that was found."""
    partial_is_fullest: bool | None = field(default=None, repr=False)
    corrections: tuple[Correction, ...] | None = None
    corrections_complete: bool | None = None
    """Whether every correction and every slip was tried to the end."""
    slips: tuple[Slip, ...] | None = None

    @property
    def likely(self) -> tuple[Correction, ...]:
        """The corrections to check first. Nothing tells them apart, so whatever shows one must show them all.

        They are the swapped halves, and the changes to edges that nothing fits. If there are none, and no slip with
        whole pieces either, then every correction is as likely as the next.
        """
        odd = {(piece + 1, SIDES[side]) for piece, side in self.puzzle.unmatched_edges()}
        corrections = self.corrections or ()
        likely = tuple(each for each in corrections if each.swapped or (each.piece, each.side) in odd)
        return likely if likely or self.slips else corrections

    def record(self) -> dict[str, Any]:
        record = super().record() | {"solution": rows_record(self.solution)}
        record |= {"arrangements": self.arrangements, "match": self.match}
        if self.sides:
            record["sides"] = list(self.sides)
        if self.corrections is not None:
            record["partial"] = rows_record(self.partial)
            record["corrections"] = [correction.record() for correction in self.corrections]
            record["likely"] = [correction.record() for correction in self.likely]
            record["corrections_complete"] = self.corrections_complete
            record["slips"] = [dataclasses.asdict(slip) | {"pieces": list(slip.pieces)} for slip in self.slips or ()]
        return record

    @property
    def _board(self) -> Board:
        """What there is to draw: the solution, or else the partial board, or else the pieces as they were given."""
        rows = self.solution or self.partial
        return board_of(rows) if rows else self.puzzle.unsolved


@dataclass(frozen=True, kw_only=True, repr=False)
class Generated(Value, Drawable):
    """A new puzzle, which has exactly one solution."""

    puzzle: Puzzle
    nodes: int
    """The size of the search that proved it."""

    def caption(self) -> str:
        return f"One solution, proved in {counted(self.nodes, 'node')}."
