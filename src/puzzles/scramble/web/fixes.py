"""What may have gone wrong in entering a puzzle that has no solution, and the edges as they would be without it."""

from collections.abc import Iterator, Sequence

from backtrack.web.jobs import Json
from puzzles.scramble.puzzle import SIDES, Piece
from puzzles.scramble.results import Answer, Correction, Slip
from puzzles.scramble.search.diagnosis import slip_trials
from puzzles.scramble.web.source import Draft

MOST_FIXES = 200


def fixes(answer: Answer, draft: Draft) -> list[Json]:
    """The likeliest come first. Each has its words, and changes: the place of an edge, and its new label's number."""
    corrections, slips = answer.corrections or (), answer.slips or ()
    found = [
        *_slips([slip for slip in slips if slip.kind == "twice"], draft),
        *(_correction(each, draft) for each in corrections if each.swapped),
        *_slips([slip for slip in slips if slip.kind != "twice"], draft),
        *(_correction(each, draft) for each in corrections[:MOST_FIXES] if not each.swapped),
    ]
    return found[:MOST_FIXES]


def _correction(correction: Correction, draft: Draft) -> Json:
    place = 4 * (correction.piece - 1) + SIDES.index(correction.side)
    words = f"Piece {correction.piece}, {correction.side} edge: {correction.to}, not {correction.from_}?"
    return {"words": words, "changes": [(place, *draft.edges([(correction.to,)]))]}


def _slips(slips: Sequence[Slip], draft: Draft) -> Iterator[Json]:
    for slip, tiles in slip_trials(draft.puzzle) if slips else ():
        if slip not in slips:
            continue
        if slip.kind == "twice":
            first, second = slip.pieces
            words = f"Pieces {first} and {second} are the same. Clear piece {second}, and enter the one left out?"
            yield {"words": words, "changes": [(4 * (second - 1) + side, 0) for side in range(4)]}
        elif slip.kind == "anticlockwise":
            words = f"Piece {slip.pieces[0]}: are its left and right edges the wrong way round?"
            yield {"words": words, "changes": _changes(draft, tiles.puzzle.pieces)}
        else:
            words = "Did the file list the edges of every piece in another order?"
            yield {"words": words, "changes": _changes(draft, tiles.puzzle.pieces)}


def _changes(draft: Draft, pieces: Sequence[Piece]) -> list[tuple[int, int]]:
    pairs = zip(draft.edges(draft.puzzle.pieces), draft.edges(pieces), strict=True)
    return [(place, new) for place, (old, new) in enumerate(pairs) if new != old]
