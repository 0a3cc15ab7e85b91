"""What may have been mistyped in a puzzle that has no solution.

The puzzle that was meant has exactly one. So a statement is the likelier to be wrong, the more slips there are whose
correction leaves exactly one, and the more common those slips are.
"""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from backtrack import Result
from backtrack.limits import Limits
from puzzles.sudoku.checks.searches import Searches, searches_within
from puzzles.sudoku.checks.statements import given, statements_of, with_added, without
from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.puzzle import Puzzle, statement
from puzzles.sudoku.variants.clues import constraints_by_clue
from puzzles.sudoku.variants.constraints import Different, DigitSets
from puzzles.sudoku.variants.rules import RULES

UNASKED_SECONDS, UNASKED_SHOWN = 3.0, 5
NO_SUSPECT = "Without any one given or clue there is still no solution, so more than one is wrong."
# How common each kind of slip is, roughly. These are judgements, and not counts.
WRONG_DIGIT, WRONG_CELL, WRONG_NUMBER, EXTRA = 1.0, 0.7, 0.3, 0.5
SYMMETRIC = 20  # times as likely
OTHER_DOT = {"difference": ("ratio", 2), "ratio": ("difference", 1)}


class Slip(NamedTuple):
    meant: Clue
    weight: float


class Suspect(NamedTuple):
    clue: Clue
    statement: str
    reason: str
    """Such as "without it there is one solution"."""
    likelihood: tuple[bool, bool, float]


def suspects_in(puzzle: Puzzle, searches: Searches) -> list[Suspect]:
    """Each statement without which there is a solution, and each given that clashes. The likeliest comes first."""
    clues, clashing = statements_of(puzzle), _clashing_cells(puzzle)
    results = searches.results([without(puzzle, clue) for clue in clues])
    found = []
    for clue, result in zip(clues, results, strict=True):
        clashes, text = clue.rule == "given" and clue.cells[0] in clashing, statement(clue, puzzle.geometry)
        if result and result.solutions:
            reason, weight = _evidence(clue, without(puzzle, clue), result, searches)
            found.append(Suspect(clue, text, reason, (True, clashes, weight)))
        elif clashes:
            found.append(Suspect(clue, text, "it clashes with another given", (False, True, 0)))
    return sorted(found, key=lambda suspect: suspect.likelihood, reverse=True)


def unasked_suspects(puzzle: Puzzle, limits: Limits) -> tuple[list[Suspect], bool]:
    """Those that are found within a few seconds, and whether that is all of them."""
    with searches_within(dataclasses.replace(limits, seconds=min(limits.most_seconds, UNASKED_SECONDS))) as searches:
        return suspects_in(puzzle, searches), searches.is_complete


def _clashing_cells(puzzle: Puzzle) -> set[int]:
    """Those whose given stands again in a house or a cage, or where a rule such as anti-knight forbids it."""
    constraints = itertools.chain(*constraints_by_clue(puzzle).values())
    return puzzle.clashing_cells(each.cells for each in constraints if isinstance(each, Different | DigitSets))


def _evidence(clue: Clue, rest: Puzzle, result: Result, searches: Searches) -> tuple[str, float]:
    """What speaks for a slip in a statement, and its weight. `result` is that of the puzzle without it."""
    is_given, is_unique = clue.rule == "given", result.solutions == 1
    slips = list(_slips_in_a_given(clue, rest) if is_given else _slips_in_a_clue(clue, rest, result.solution))
    meant = [with_added(rest, slip.meant) for slip in slips]
    weights = {
        slip.meant: slip.weight * _usualness(puzzle)
        for slip, puzzle, each in zip(slips, meant, searches.results(meant), strict=True)
        if each and each.solutions == 1
    }
    weight = sum(weights.values()) + (EXTRA * _usualness(rest) if is_unique else 0)
    if weights:
        likeliest = statement(max(weights, key=weights.__getitem__), rest.geometry)
        return f"with {likeliest} instead, there is one solution", weight
    return f"without it there {'is one solution' if is_unique else 'are several solutions'}", weight


def _usualness(puzzle: Puzzle) -> float:
    """Most puzzles that people copy have symmetric givens."""
    pattern = list(map(bool, puzzle.givens))
    return SYMMETRIC if pattern == pattern[::-1] else 1


def _slips_in_a_given(clue: Clue, rest: Puzzle) -> Iterator[Slip]:
    """Another digit was meant, or a cell beside this one. Those that would clash are left out."""
    (cell,), geometry = clue.cells, rest.geometry
    row, col = geometry.places[cell]
    beside = map(geometry.cell_at.get, [(row, col - 1), (row, col + 1), (row - 1, col), (row + 1, col)])
    slips = [Slip(given(cell, digit), WRONG_DIGIT) for digit in range(1, rest.size + 1) if digit != clue.value]
    slips += [
        Slip(given(near, clue.value), WRONG_CELL) for near in beside if near is not None and not rest.givens[near]
    ]
    for slip in slips:
        seen = (rest.givens[peer] for _, house in geometry.houses_at[slip.meant.cells[0]] for peer in house)
        if slip.meant.value not in seen:
            yield slip


def _slips_in_a_clue(clue: Clue, rest: Puzzle, solution: Sequence[int]) -> Iterator[Slip]:
    """The other kind of dot was meant, or the line's other direction, or another number. Each fits this solution."""
    rule, slips = RULES.get(clue.rule), list[Slip]()
    if clue.rule in OTHER_DOT:
        other, number = OTHER_DOT[clue.rule]
        slips.append(Slip(Clue(other, clue.cells, (number,)), WRONG_DIGIT))
    elif rule and rule.form == "line":
        slips.append(Slip(clue._replace(cells=clue.cells[::-1]), WRONG_DIGIT))
    elif rule and rule.form != "corner" and clue.values:
        for number in (5, 10) if clue.rule == "xv" else range(len(clue.cells) * rest.size + 1):
            weight = WRONG_DIGIT if _is_typed_alike(number, clue.value) else WRONG_NUMBER
            slips.append(Slip(clue._replace(values=(number,)), weight))
    for slip in slips:
        if not Puzzle(rest.geometry, tuple(solution), variant=(slip.meant,)).clash():
            yield slip
            return


def _is_typed_alike(number: int, typed: int) -> bool:
    """Whether one digit is wrong, missing or extra, or two are swapped."""
    shorter, longer = sorted([str(number), str(typed)], key=len)
    if len(shorter) < len(longer):
        return shorter in longer
    return sorted(shorter) == sorted(longer) or sum(map(str.__ne__, shorter, longer)) == 1
