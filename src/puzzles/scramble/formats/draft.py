"""From what a file says to a puzzle: the board's shape, the order of the sides, the frame and the matching rule."""

import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from backtrack import InputError
from backtrack.support.options import Option, number
from backtrack.wording import printable, quoted
from puzzles.scramble.formats import frames, rules
from puzzles.scramble.formats.labels import tidy
from puzzles.scramble.formats.sides import parse_sides
from puzzles.scramble.matching import RULES, Pair
from puzzles.scramble.puzzle import MOST_PIECES, SIDES, Piece, Puzzle, clockwise, repeated_pieces

NO_FRAME = "none"
MOST_NOTES = 5
NO_TURNS = Option("Pieces keep their rotation, as in TetraVex.", bool, flags="--no-turns", parse=operator.not_)
SIDES_HELP = "The order of a piece's edges in the file; by default top,right,bottom,left."


@dataclass(frozen=True)
class Overrides:
    """What the user says about a file. It overrides what the file says or suggests."""

    match: Annotated[str | None, Option("Which labels fit; by default, told from them.", choices=RULES)] = None
    rows: Annotated[int | None, number("For an oblong board, if the file does not say.", high=MOST_PIECES)] = None
    cols: Annotated[int | None, number("Likewise.", high=MOST_PIECES)] = None
    frame: Annotated[str | int | None, Option("The label that faces outward, or none.", metavar="LABEL")] = None
    sides: Annotated[str | Sequence[str] | None, Option(SIDES_HELP, metavar="ORDER", parse=parse_sides)] = None
    turns: Annotated[bool | None, NO_TURNS] = None

    def __post_init__(self) -> None:
        if self.match not in (None, *RULES):
            raise InputError(f"{quoted(self.match)} is not a matching rule: {', '.join(RULES)}")
        if any(side is not None and side not in range(1, MOST_PIECES + 1) for side in (self.rows, self.cols)):
            raise InputError(f"rows and columns are whole numbers from 1 to {MOST_PIECES:,}")


@dataclass
class Draft:
    """What a file says, before its parts are checked against each other."""

    pieces: list[Piece] = field(default_factory=list)
    name: str = ""
    rows: int | None = None
    cols: int | None = None
    frame: str | None = None
    pairs: list[Pair] | None = None
    match: str | None = None
    turns: bool = True
    sides: tuple[str, ...] | None = None  # The order of the edges in `pieces`, if the file states it once for all.
    names_sides: bool = False  # Each edge came with the name of its side, so `pieces` are clockwise already.
    can_name_frame: bool = False  # If the format cannot, a frame is told from the pieces.
    passed_over: list[str] = field(default_factory=list)  # A warning for each line, column or key that was not used.

    def shape(self, overrides: Overrides) -> tuple[int | None, int | None]:
        """The rows and columns that have been stated."""
        return (overrides.rows, overrides.cols) if overrides.rows or overrides.cols else (self.rows, self.cols)


def fills_board(count: int, rows: int | None, cols: int | None) -> bool:
    """Whether so many pieces make a board. With neither side stated, it is square."""
    if rows and cols:
        return count == rows * cols
    return count > 0 and (count % side == 0 if (side := rows or cols) else math.isqrt(count) ** 2 == count)


def assemble(draft: Draft, overrides: Overrides) -> Puzzle:
    notes = draft.passed_over[:MOST_NOTES]
    if len(draft.passed_over) > MOST_NOTES:
        notes.append(f"and {len(draft.passed_over) - MOST_NOTES:,} more were passed over")
    rows, cols = _board(draft.pieces, *draft.shape(overrides), notes)
    sides = draft.sides if overrides.sides is None else parse_sides(overrides.sides)
    if draft.names_sides:
        sides = SIDES
        if overrides.sides is not None:
            notes.append("it names the side of each edge, so --sides was not used")

    frame = draft.frame if overrides.frame is None else None if overrides.frame == NO_FRAME else tidy(overrides.frame)
    may_have_zero_frame = not draft.can_name_frame and (overrides.frame is None or frame == frames.ZERO)
    is_piece_list = may_have_zero_frame and frames.has_zeros_of_frame(draft.pieces, rows, cols)
    sides = sides or (frames.likely_order(draft.pieces) if is_piece_list else SIDES)
    pieces = tuple(clockwise(piece, sides) for piece in draft.pieces)
    if is_piece_list and frames.has_corners(pieces):
        frame = frames.ZERO

    labels = [label for piece in pieces for label in piece]
    if frame is not None and frame not in labels:
        raise InputError("no piece has the label that is given as the frame")
    matching = rules.choose([label for label in labels if label != frame], draft.pairs, overrides.match or draft.match)
    turns = draft.turns if overrides.turns is None else overrides.turns
    return Puzzle(printable(draft.name), rows, cols, pieces, matching, frame, turns, sides, tuple(notes))


def _board(pieces: list[Piece], rows: int | None, cols: int | None, notes: list[str]) -> tuple[int, int]:
    count = len(pieces)
    if not count:
        raise InputError("no pieces were found in it")
    if fills_board(count, rows, cols):
        rows = rows or (count // cols if cols else math.isqrt(count))
        return rows, count // rows
    if rows and cols:
        cause = f"and a {rows}x{cols} board takes {rows * cols}"
    elif rows or cols:
        cause = f"which do not make {rows or cols} {'rows' if rows else 'columns'}"
    else:
        side = max(2, round(math.sqrt(count)))
        cause = f"and a {side}x{side} board takes {side**2}; for an oblong board, give --rows and --cols"
    repeats = repeated_pieces(pieces) if fills_board(count - 1, rows, cols) else []
    hints = [f"pieces {one + 1} and {other + 1} are the same" for one, other in repeats[:3]]
    raise InputError("; ".join([f"it has {count} pieces, {cause}", *hints, *notes]))
