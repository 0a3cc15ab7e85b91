"""Whole solves, checked against the Explainer's ratings and against a solver that shares nothing with the product.

These are the only tests in this folder that compile the Explainer's stages, so the forcing chains' cases are here too.
"""

import dataclasses
import functools
import itertools
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backtrack.limits import Limits
from puzzles.sudoku.geometry import CLASSIC, boxed, jigsaw
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.techniques.patterns.board import Context
from puzzles.sudoku.techniques.ratings import rating_of_puzzle as rate
from puzzles.sudoku.techniques.solver import Solver
from puzzles.sudoku.techniques.table import STEP_TABLE, TABLE
from tests.sudoku import naive
from tests.sudoku.techniques.test_patterns import PATTERNS
from tests.sudoku.techniques.test_techniques import (
    FORCING_CASES,
    HOUSES,
    INKALA,
    RATED,
    assert_fires,
    classic,
    first_step,
    grid,
    solve,
)

pytestmark = pytest.mark.usefixtures("compiled_stages")

GEOMETRIES = {
    "classic": CLASSIC,
    "8x8": boxed(8),
    "diagonal": boxed(8, None, True),
    "jigsaw": jigsaw(6, list("AAAABBACCABBCCDDBBCCDDDEFFDEEEFFFFEE")),
}


@functools.cache
def peers_in(geometry):
    houses = naive.houses_of(geometry.size, None, geometry.diagonal, geometry.regions)
    cells = range(geometry.size**2)
    return [{peer for house in houses if cell in house for peer in house} - {cell} for cell in cells]


def fillings(options, peers, decided=None):
    """Each way to choose a digit from every cell's bit set of options, so that no two peers are alike."""
    options, decided = list(options), decided or [cell for cell, bits in enumerate(options) if bits.bit_count() == 1]
    for cell in decided:
        for peer in peers[cell]:
            if options[peer] & options[cell]:
                options[peer] ^= options[cell]
                if not options[peer]:
                    return
                if options[peer].bit_count() == 1:
                    decided.append(peer)
    undecided = [(bits.bit_count(), cell) for cell, bits in enumerate(options) if bits.bit_count() > 1]
    if not undecided:
        yield [bits.bit_length() for bits in options]
        return
    _, cell = min(undecided)
    for digit in range(options[cell].bit_length()):
        if options[cell] >> digit & 1:
            yield from fillings([*options[:cell], 1 << digit, *options[cell + 1 :]], peers, [cell])


def solutions(puzzle, most):
    return list(itertools.islice(fillings(puzzle.candidates().tolist(), peers_in(puzzle.geometry)), most))


@functools.cache
def solution_of(text):
    return solutions(classic(text), 1)[0]


def random_marks(geometry, solution, rng):
    """A puzzle of pencil marks alone, with as many as leave it one solution."""
    marks = [1 << digit - 1 for digit in solution]
    for _ in range(len(solution) * geometry.size // 2):
        cell, digit = rng.randrange(len(marks)), rng.randrange(geometry.size)
        if not any(fillings([*marks[:cell], 1 << digit, *marks[cell + 1 :]], peers_in(geometry))):
            marks[cell] |= 1 << digit
    return Puzzle(geometry, (0,) * len(marks), tuple(marks))


def assert_true_steps(puzzle, solution, chosen, most=1000):
    position, steps = solve(puzzle, chosen)
    for step, _ in zip(steps, range(most), strict=False):
        assert step.place or step.remove
        assert all(solution[cell] == digit + 1 for cell, digit in step.place), step.paragraphs
        assert all(position.candidates[cell] >> digit & 1 for cell, digit in step.remove), step.paragraphs
        assert all(solution[cell] != digit + 1 for cell, digit in step.remove), step.paragraphs
        position = step.after
    return position


@pytest.mark.parametrize("case", FORCING_CASES, ids=lambda case: case[0])
def test_a_forcing_chain_fires_on_its_pattern_and_not_beside_it(case):
    assert_fires(*case)


def test_patterns_are_what_dynamic_chains_lack():
    assert first_step("dynamic-chains", grid("11:123;14:123;17:123")) is None
    assert "by naked pair" in first_step("dynamic-chains-plus", grid("11:123;14:123;17:123")).paragraphs[1]


def test_ratings_are_the_explainers():
    assert [rate(classic(text), Limits()).number for text, _ in RATED] == [rating for _, rating in RATED]
    assert rate(classic(INKALA), Limits()).record() == {
        "rating": None,
        "at_least": 9.5,
        "level": "extreme",
        "hardest": None,
    }


def test_what_a_finder_leaves_to_an_easier_one_changes_no_step():
    """A solver that is given its rows assumes nothing about the easier ones, and so skips no pattern."""
    givens = np.array([classic(text).givens for text, _ in RATED], np.uint8)
    quick, thorough = (Solver(CLASSIC, rows).rate(givens, np.full(81, 511), Limits()) for rows in (None, TABLE))
    assert (quick.used == thorough.used).all()
    assert (quick.outcomes == thorough.outcomes).all()


def test_the_whole_table_reaches_the_solution():
    for text, _ in RATED:
        assert assert_true_steps(classic(text), solution_of(text), TABLE).digits == solution_of(text)


@settings(max_examples=100)
@given(st.sampled_from([text for text, _ in RATED] + [INKALA]), st.sampled_from(TABLE), st.integers(0, 10**6))
def test_no_technique_contradicts_the_solution(text, technique, seed):
    """Random pencil marks and gaps in the table lead each technique into positions that the scale never shows it."""
    rng, solution = random.Random(seed), solution_of(text)
    puzzle = classic(text)
    marks = tuple(511 & ~(1 << rng.randrange(40)) | 1 << digit - 1 for digit in solution)
    chosen = [technique, *rng.sample(TABLE, rng.randrange(4))]
    assert_true_steps(dataclasses.replace(puzzle, marks=marks), solution, chosen, most=25)


@pytest.mark.parametrize("text", [text for text, rating in RATED if "5.6" <= rating <= "6.1"])
def test_bug_fires_on_a_grave_and_not_with_one_more_candidate(text):
    position, steps = solve(classic(text), TABLE)
    for step in steps:
        if step.title == "BUG":
            break
        position = step.after
    grave = Puzzle(CLASSIC, tuple(position.digits), tuple(position.candidates))
    assert first_step("bug", grave).remove == step.remove
    assert first_step("bug", dataclasses.replace(grave, givens=(0,) * 27 + grave.givens[27:], marks=None)) is None


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 4), (4, 4), (5, 5)])
def test_other_sizes(box):
    rng, size = random.Random(0), box[0] * box[1]
    solution = naive.full_grid(rng, box)
    puzzles = (Puzzle(boxed(size), naive.blanked(rng, solution, size**2 * 2 // 5)) for _ in range(2000))
    puzzle = next(each for each in puzzles if len(solutions(each, 2)) == 1)
    assert assert_true_steps(puzzle, solution, STEP_TABLE).digits == solution


@pytest.mark.parametrize("kind", GEOMETRIES)
def test_no_pattern_contradicts_the_solution(kind, monkeypatch):
    # These puzzles have no givens, so they need their pencil marks. Saying so saves compiling the search.
    monkeypatch.setattr(Context, "_is_unique_without_marks", False)
    rng, geometry = random.Random(kind), GEOMETRIES[kind]
    (solution,) = solutions(Puzzle(geometry, (0,) * geometry.size**2), 1)
    puzzle = random_marks(geometry, solution, rng)
    assert assert_true_steps(puzzle, solution, STEP_TABLE).digits == solution
    moved = [
        row for row in PATTERNS if assert_true_steps(puzzle, solution, (row,), most=4).candidates != [*puzzle.marks]
    ]
    assert len(moved) >= 10


def test_patterns_in_any_order_reach_the_solution():
    rng = random.Random(0)
    for text, _ in RATED[-12::4]:
        solution = solution_of(text)
        position = assert_true_steps(classic(text), solution, (*rng.sample(PATTERNS[:-1], 6), PATTERNS[-1]), most=15)
        assert all(bits >> digit - 1 & 1 for bits, digit in zip(position.candidates, solution, strict=True) if bits)


def replay(branches, opening):
    """Check the first branch and its cases, taking them from the list. `opening` has each blank cell's candidates."""
    branch, left = branches.pop(0), {cell: set(digits) for cell, digits in opening.items()}

    def choices():
        yield from ({(cell, digit) for digit in digits} for cell, digits in left.items())
        for house in HOUSES:
            for digit in {digit for cell in house for digit in opening.get(cell, ())}:
                yield {(cell, digit) for cell in house if digit in left.get(cell, ())}

    for link in branch.links:
        (cell,), digit, _ = link.claim
        assert link is branch.links[0] or {(cell, digit)} in choices()
        for peer in {peer for house in HOUSES if cell in house for peer in house} & left.keys():
            left[peer].discard(digit)
        left[cell] = {digit}
    cases = set()
    while branches and branches[0].depth > branch.depth:
        (cell,), digit, _ = branches[0].links[0].claim
        cases.add((cell, digit))
        replay(branches, left)
    assert cases in choices()
    assert bool(cases) != bool(branch.contradiction)


def test_the_hardest_puzzle_ends_and_its_trials_can_be_checked():
    position, steps = solve(classic(INKALA), (*TABLE, PATTERNS[-1]))
    cases = []
    for step in steps:
        if step.title == "Trial":
            left = {
                cell: {d for d in range(9) if bits >> d & 1} for cell, bits in enumerate(position.candidates) if bits
            }
            (cell,), digit, _ = step.branches[0].links[0].claim
            assert step.remove == [(cell, digit)]
            assert step.reason[0].startswith("This is a trial")
            replay(list(step.branches), left)
            cases.append(len(step.branches))
        position = step.after
    assert naive.obeys(position.digits, classic(INKALA).givens, HOUSES)
    assert max(cases) > 1
