"""What may have gone wrong in entering a puzzle that has no solution, and the edges as they would be without it."""

from collections.abc import Iterator, Sequence

from backtrack.web.jobs import Json
from puzzles.scramble.puzzle import SIDES, Piece
from puzzles.scramble.results import Answer, Correction, Slip
from puzzles.scramble.search.diagnosis import slip_trials
from puzzles.scramble.web.source import Draft

MOST_UNLIKELY = 200


def fixes(answer: Answer, draft: Draft) -> Json:
    """All the likely fixes, and some of the rest. Each has words, and changes: an edge's place and its new number."""
    likely = answer.likely
    unlikely = [each for each in answer.corrections or () if each not in likely]
    return {
        "fixes": [*_slips(answer.slips or (), draft), *(_correction(each, draft) for each in likely)],
        "unlikely": [_correction(each, draft) for each in unlikely[:MOST_UNLIKELY]],
    }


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
