"""What `--redundant` and `--suspects` print."""

from collections.abc import Sequence

from backtrack.limits import Limits
from puzzles.sudoku.checks.suspects import NO_SUSPECT, UNASKED_SHOWN, Suspect, unasked_suspects
from puzzles.sudoku.results import Answer


def in_full(answer: Answer) -> str:
    """For a person, under the grid."""
    text, is_complete = "", not answer.stopped
    if answer.redundant:
        text += "Any one of these could go, and the puzzle would still be unique:\n"
        text += "".join(f"  {statement}\n" for statement in answer.redundant)
    elif answer.redundant is not None and is_complete:
        is_minimal = answer.status == "unique"
        text += "Every given and clue is needed.\n" if is_minimal else "Only a unique puzzle has redundant clues.\n"
    if answer.suspects is not None and answer.solutions:
        text += "It has a solution, so there are no suspects.\n"
    elif answer.suspects or (answer.suspects is not None and is_complete):
        text += _suspects(answer._suspects)
    return text


def unasked(answer: Answer, limits: Limits) -> str:
    """The first few suspects of a puzzle that has no solution."""
    found, is_complete = unasked_suspects(answer.puzzle, limits)
    text = _suspects(found[:UNASKED_SHOWN]) if found or is_complete else ""
    if not is_complete:
        return f"{text}There was not time to try every given and clue as a suspect; --suspects does that.\n"
    return f"{text}--suspects lists all {len(found)}.\n" if found[UNASKED_SHOWN:] else text


def _suspects(found: Sequence[Suspect]) -> str:
    if not found:
        return f"{NO_SUSPECT}\n"
    return "Suspects, the likeliest first:\n" + "".join(f"  {each.statement}: {each.reason}\n" for each in found)
