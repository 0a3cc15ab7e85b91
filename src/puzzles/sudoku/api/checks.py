"""The checks that follow a search: redundant givens and clues, and suspects."""

import dataclasses
from typing import Any

from backtrack import Result
from backtrack.limits import Limits
from backtrack.result import Reason
from puzzles.sudoku.checks.redundant import redundant_in
from puzzles.sudoku.checks.searches import searches_within
from puzzles.sudoku.checks.suspects import suspects_in
from puzzles.sudoku.puzzle import Puzzle


def checked(
    puzzle: Puzzle, result: Result, limits: Limits, redundant: bool, suspects: bool
) -> tuple[Result, dict[str, Any]]:
    """The result, which is stopped if a limit cut the checks short, and an `Answer`'s fields for what was found."""
    fields: dict[str, Any] = {name: () for name, asked in (("redundant", redundant), ("suspects", suspects)) if asked}
    nodes = None if limits.nodes is None else max(0, limits.nodes - result.nodes)
    seconds = None if limits.seconds is None else max(0, limits.seconds - result.seconds)
    with searches_within(Limits(None, nodes, seconds, limits.interrupt)) as searches:
        if redundant and result.solutions == 1 and not result.stopped:
            fields["redundant"] = redundant_in(puzzle, result.solution, searches)
        if suspects and not result.solutions and not result.stopped:
            found = suspects_in(puzzle, searches)
            fields |= {"suspects": tuple(each.statement for each in found), "_suspects": found}
    if searches.is_complete:
        return result, fields
    is_out_of_nodes = nodes is not None and searches.nodes >= nodes
    reason: Reason = "interrupt" if limits.interrupted else "nodes" if is_out_of_nodes else "time"
    return dataclasses.replace(result, stopped=reason), fields
