"""The steps that killer guides teach, and the levels of variants."""

import json
import random

import pytest

from backtrack.limits import Limits
from puzzles import sudoku
from puzzles.sudoku.geometry import CLASSIC, Clue
from puzzles.sudoku.levels import VARIANT_LEVELS
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.techniques.deduction import Position
from puzzles.sudoku.techniques.grading import grade
from puzzles.sudoku.techniques.patterns.board import Board, Context
from puzzles.sudoku.techniques.steps import Walkthrough
from puzzles.sudoku.techniques.table import STEP_TABLE, VARIANT_PATTERNS
from tests.conftest import DATA
from tests.sudoku.naive import full_grid
from tests.sudoku.techniques.test_explanations import MIXES, random_variant

pytestmark = pytest.mark.usefixtures("plain")


def found(title, cages, **marks):
    """What the first row of this title finds on an empty grid, where some cells have only these digits."""
    puzzle, candidates = sudoku.parse(f"variant sudoku 1; {cages}"), [511] * 81
    for name, digits in marks.items():
        candidates[int(name[1]) * 9 + int(name[3]) - 10] = sum(1 << int(digit) - 1 for digit in digits)
    board = Board(Context(puzzle, Limits(), ()), Position([0] * 81, candidates))
    return [each for row in VARIANT_PATTERNS if row.title == title for each in row.deductions(board)]


def removed(deduction):
    return {f"{digit + 1} r{cell // 9 + 1}c{cell % 9 + 1}" for cell, digit in deduction.remove}


def test_innies_of_several_cells_give_the_total_and_shade_the_box_and_its_cages():
    step = found("Innies and Outies", "cage 20 r1c1-r1c3 r2c1; cage 21 r2c2 r2c3 r3c1")[0]
    assert step.reason[0].startswith(
        "The digits of box 1 sum to 45. The cage at r1c1 and the cage at r2c2 sum to 41. That gives r3c2 + r3c3 = 4."
    )
    assert removed(step) == {f"{digit} r3c{col}" for digit in (2, 4, 5, 6, 7, 8, 9) for col in (2, 3)}
    assert step.area == sum(1 << cell for cell in CLASSIC.houses["box 1"])
    assert step.parts == dict.fromkeys([0, 1, 2, 9, 10, 11, 18], 0) | {19: 1, 20: 1}


def test_outies_of_several_cells():
    steps = found("Innies and Outies", "cage 30 r1c1-r1c5 r2c1; cage 32 r1c6-r1c9 r2c9")
    step = next(step for step in steps if "r2c1 + r2c9 = 17." in step.reason[0])
    assert removed(step) == {f"{digit} r2c{col}" for digit in range(1, 8) for col in (1, 9)}


def test_a_combination_must_leave_something_for_a_cage_in_its_house():
    step = found("House Combinations", "cage 5 r1c1 r1c2; cage 6 r1c4 r1c5", r1c1="1234", r1c2="1234")[0]
    assert "{1, 4} would leave nothing for r1c4 and r1c5" in step.reason[0]
    assert removed(step) == {"1 r1c1", "4 r1c1", "1 r1c2", "4 r1c2"}
    assert not found("House Combinations", "cage 5 r1c1 r1c2; cage 6 r2c4 r2c5", r1c1="1234", r1c2="1234")


def test_a_combination_must_have_a_digit_that_its_house_has_nowhere_else():
    others = {f"r1c{col}": "12345678" for col in range(3, 10)}
    step = found("House Combinations", "cage 12 r1c1 r1c2", **others)[0]
    assert "They must include 9, which can go nowhere else in row 1. That leaves {3, 9}." in step.reason[0]


def test_a_cage_splits_into_two_sums_that_share_no_digit():
    """Row 1 leaves 4 for two cells of the long cage, so its other two make 7 without a 1 or a 3."""
    step = found("Cage Splitting", "cage 41 r1c1-r1c7; cage 11 r1c8 r1c9 r2c9 r3c9")[0]
    assert "r1c8 + r1c9 = 4, as {1, 3}; and r2c9 + r3c9 = 7, as {1, 6}, {2, 5} or {3, 4}." in step.reason[0]
    assert {each for each in removed(step) if "r2c9" in each} == {f"{digit} r2c9" for digit in (1, 3, 4, 6, 7, 8, 9)}


def random_killer(seed):
    """Cages of up to four cells cover the grid. It may have more solutions than the one that comes with it."""
    rng, cages = random.Random(seed), []
    solution, free = full_grid(rng, (3, 3)), set(range(81))
    while free:
        cage = [min(free)]
        for _ in range(rng.choice([1, 2, 2, 3, 3])):
            near = {cell + step for cell in cage for step in (9, *[1][: cell % 9 < 8], *[-1][: cell % 9 > 0])}
            fitting = [cell for cell in sorted(near & free) if solution[cell] not in (solution[c] for c in cage)]
            cage += rng.sample(fitting, bool(fitting))
        free -= set(cage)
        cages.append(Clue("cage", tuple(sorted(cage)), (sum(solution[cell] for cell in cage),)))
    return Puzzle(CLASSIC, (0,) * 81, variant=tuple(cages)), solution


def assert_agrees_with_explain(puzzle, solution):
    """Every step is true, and the hardest before any trial is as hard as the grader says. Returns the level."""
    rating, position = grade(puzzle)
    assert all(digit in left for digit, left in zip(solution, position.digits_left(), strict=True))
    hardest = 0
    for step in Walkthrough(puzzle, STEP_TABLE, Limits(), solution=solution):
        assert all(solution[cell] != digit + 1 for cell, digit in step.remove), step.reason
        hardest = min(95, max(hardest, step.tenths))
        if step.row.family == "trial":
            break
    assert rating.tenths == hardest
    return rating.level


@pytest.mark.parametrize(("seed", "level"), [(114, "easy"), (31, "medium"), (69, "hard"), (3, "extreme")])
def test_a_killers_level_is_that_of_the_steps_which_explain_shows(seed, level):
    puzzle, solution = random_killer(seed)
    assert assert_agrees_with_explain(puzzle, solution) == level
    levels = list(VARIANT_LEVELS)
    for lower in levels[: levels.index(level)][-1:]:
        assert grade(puzzle, lower).rating is None


def test_other_rules_are_graded_by_the_same_steps():
    puzzle, solution = random_variant(MIXES["lines"] | MIXES["dots"], 1)
    assert_agrees_with_explain(sudoku.parse(json.dumps(puzzle)), solution)


def test_a_variant_has_a_level_and_a_hardest_step_but_no_rating(backtrack):
    path = DATA / "sudoku" / "variant.txt"
    for command in "rate", "explain":
        (record,) = backtrack("sudoku", command, path, "--format", "json").records
        assert (record["rating"], record["minutes"]) == (None, None)
        assert (record["level"], record["hardest"]) == ("medium", "innies-and-outies")
    line = backtrack("sudoku", "rate", path, "--format", "line").stdout
    assert line.endswith(" # medium innies-and-outies\n")
    assert sudoku.parse(line) == sudoku.parse(path.read_text())
    assert sudoku.explain(path, techniques="singles").level is None


def test_grading_stops_at_its_time_limit():
    with pytest.raises(TimeoutError):
        grade(random_killer(0)[0], limits=Limits(seconds=0))
