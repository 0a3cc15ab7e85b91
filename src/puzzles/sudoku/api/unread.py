"""Whether a puzzle is answered when part of its file was left out. Every reader of the library comes through here.

A further rule only takes solutions away. So if the rules that were read leave just one, it is still the answer. With
none or several, the verdict would be about another puzzle.
"""

import dataclasses
import logging

from backtrack import InputError
from backtrack.frontend.answer import status_of
from backtrack.frontend.settings import Settings
from backtrack.wording import Listed
from puzzles.sudoku.formats.variants import is_ordinary
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.unread import PROSE, a_rule, is_a_rule, still_unread, variants_in

MOST_SECONDS = 60.0  # for the proof, if the user has set no timeout
OTHER_SOLUTION = a_rule("that leads to its setter's solution")
OPTIONS = ("diagonal", "jigsaw", "anti-knight", "anti-king", "nonconsecutive")
FINDINGS = {
    "multiple": "has more than one solution",
    "unsolvable": "has no solution",
    "stopped": "was not proved unique before the search was stopped",
}


def admitted(puzzle: Puzzle, ignore_unread: bool, settings: Settings, as_set: Puzzle | None = None) -> Puzzle:
    """As `judged`, with a warning that names what was left out."""
    puzzle = judged(puzzle, ignore_unread, settings, as_set)
    if warning := warning_for(puzzle, ignore_unread):
        logging.getLogger("backtrack").warning(f"Warning: {puzzle.error(warning)}.")
    return puzzle


def judged(puzzle: Puzzle, ignore_unread: bool, settings: Settings, as_set: Puzzle | None = None) -> Puzzle:
    """The puzzle with its final `not_applied`, if it may be answered.

    Otherwise this raises an `InputError` that has `not_applied` too. Only the limits of `settings` count. If the
    puzzle holds a player's own digits, `as_set` is the one that has to be unique.
    """
    if not (puzzle.not_applied or puzzle.setters_solution):
        return puzzle
    puzzle = dataclasses.replace(puzzle, not_applied=_without_own_prose(still_unread(puzzle), puzzle))
    proved = dataclasses.replace(as_set, variant=as_set.variant or puzzle.variant) if as_set else puzzle
    is_surely_other = any(map(is_a_rule, puzzle.not_applied))
    finding = None
    if puzzle.setters_solution and not proved.is_solved_by(puzzle.setters_solution):
        finding = "does not allow its setter's solution"
    elif puzzle.setters_solution or (puzzle.not_applied and not ignore_unread and not is_surely_other):
        finding = _finding(proved, settings, must_end=bool(puzzle.not_applied) and not ignore_unread)
    if finding and puzzle.setters_solution and finding != FINDINGS["stopped"]:
        puzzle = dataclasses.replace(puzzle, not_applied=(*puzzle.not_applied, OTHER_SOLUTION))
    if ignore_unread or not (finding or is_surely_other):
        return puzzle
    raise _refusal(puzzle, finding)


def warning_for(puzzle: Puzzle, ignore_unread: bool) -> str | None:
    """Nearly every published variant has prose, so that alone gets no warning once the puzzle is proved unique."""
    if not puzzle.not_applied or (puzzle.not_applied == (PROSE,) and not ignore_unread):
        return None
    return f"this is answered without {Listed(puzzle.not_applied)}"


def _without_own_prose(phrases: tuple[str, ...], puzzle: Puzzle) -> tuple[str, ...]:
    """The prose that `convert` writes only restates the clues, so a draft reads back even if it is not unique."""
    if PROSE not in phrases or is_ordinary(puzzle.caption.rules):
        return phrases
    from puzzles.sudoku.render.prose import setters_words

    return tuple(phrase for phrase in phrases if phrase != PROSE or setters_words(puzzle))


def _finding(puzzle: Puzzle, settings: Settings, must_end: bool) -> str | None:
    """What speaks against the puzzle's being unique, if anything. A search that is stopped does if it `must_end`."""
    from puzzles.sudoku.api.search import proof  # Reading starts sooner without the search.

    seconds = MOST_SECONDS if settings.timeout is None else settings.timeout
    status = status_of(proof(puzzle, settings.max_nodes, seconds, settings.interrupt))
    return FINDINGS.get(status) if must_end or status != "stopped" else None


def _refusal(puzzle: Puzzle, finding: str | None) -> InputError:
    named = Listed(phrase for phrase in puzzle.not_applied if not (finding and phrase == OTHER_SOLUTION))
    if not named:
        cause = f"under the rules that were read, the puzzle {finding}, so a rule is missing or a clue is wrong"
    else:
        cause = f"without {named}, which cannot be applied, the puzzle {finding or 'is another one'}"
    error = puzzle.error(f"{cause}; use {_option_for(puzzle)}--ignore-unread to answer under the rules that were read")
    vars(error).update(not_applied=puzzle.not_applied, line=puzzle.line if puzzle.source else None)
    return error


def _option_for(puzzle: Puzzle) -> str:
    """The start of the advice, if an option states a rule that was left out."""
    text = ", ".join(phrase.replace("'", " ") for phrase in puzzle.not_applied)
    named = variants_in(text) - {*puzzle.rules, *puzzle.geometry.features()}
    options = Listed(f"--{option}" for option in OPTIONS if option in named)
    options += ["--box"] if "the boxes" in text else []
    return f"{options} if that is its rule, or " if options else ""
