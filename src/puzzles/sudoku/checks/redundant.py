"""The givens and clues that could go, one at a time."""

from collections.abc import Sequence

from puzzles.sudoku.checks.searches import Searches
from puzzles.sudoku.checks.statements import statements_of, without
from puzzles.sudoku.puzzle import Puzzle, statement


def redundant_in(puzzle: Puzzle, solution: Sequence[int], searches: Searches) -> tuple[str, ...]:
    """Without each of these, this is still the only solution.

    It could be another, since taking a dot away adds a constraint if the rules say that every dot is shown.
    """
    clues = statements_of(puzzle)
    results = searches.results([without(puzzle, clue) for clue in clues])
    return tuple(
        statement(clue, puzzle.geometry)
        for clue, result in zip(clues, results, strict=True)
        if result and result.solutions == 1 and tuple(result.solution) == tuple(solution)
    )
