"""Each pattern by itself, on a grid that is open but for the pattern."""

import dataclasses

import pytest

from puzzles.sudoku.geometry import boxed
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.techniques.table import STEP_TABLE, Pattern
from tests.sudoku.techniques.test_techniques import grid, solve

pytestmark = pytest.mark.usefixtures("plain")

PATTERNS = [row for row in STEP_TABLE if isinstance(row, Pattern)]


def first_step(name, puzzle):
    return next(solve(puzzle, tuple(row for row in PATTERNS if row.name == name))[1], None)


# The technique, a pattern, a change to it after which it must not fire, and what it removes.
CASES = [
    ("x-wing", "r1 5:11,15;r5 5:51,55;c1 5:11,51,91;c5 5:15,55,85", (":51,55", ":51,55,59"), "5 from r8c5 and r9c1"),
    ("swordfish", "r1 5:11,14;r4 5:44,47;r7 5:71,77;c1 5:11,71,91", ("71,77", "72,77"), "r9c1, r9c4 and r9c7"),
    ("jellyfish", "r1 5:11,13;r3 5:33,35;r5 5:55,57;r7 5:71,77", ("71", "72"), "r9c1, r9c3, r9c5 and r9c7"),
    ("skyscraper", "r1 5:11,14;r5 5:51,55", ("51", "59"), "5 from r2c5, r3c5, r4c4 and r6c4"),
    ("2-string-kite", "r1 5:12,17;c1 5:21,71", ("21", "41"), "5 from r7c7"),
    ("turbot-fish", "b1 5:13,22;r5 5:52,57", ("52,", "51,"), "5 from r1c7"),
    ("empty-rectangle", "b1 5:11,12,13,21,31;c5 5:15,75", ("21", "22"), "5 from r7c1"),
    ("xy-wing", "11:12;15:13;51:23", ("51:23", "52:23"), "3 from r5c5"),
    ("xyz-wing", "11:123;15:13;22:23", ("22:23", "52:23"), "3 from r1c2 and r1c3"),
    ("w-wing", "11:12;55:12;r9 1:91,95", ("95", "96"), "2 from r1c5 and r5c1"),
    ("remote-pair", "11:12;15:12;55:12;59:12", ("59:12", "59:13"), "1 and 2 from r1c9 and r5c1"),
    ("simple-colouring", "r1 5:11,15;c5 5:15,55;r5 5:55,52", ("55,52", "55,52,59"), "5 from r2c2, r3c2, r4c1 and r6c1"),
    ("finned-x-wing", "r1 5:11,15;r5 5:51,55,56", ("56", "57"), "5 from r4c5 and r6c5"),
    ("finned-x-wing", "r1 5:11,15;r5 5:51,54,56", ("56", "57"), "5 from r4c5 and r6c5"),
    ("finned-swordfish", "r1 5:11,14;r4 5:44,47;r7 5:71,77,78", ("78", "75,78"), "5 from r8c7 and r9c7"),
    ("finned-jellyfish", "r1 5:11,14;r4 5:44,47;r3 5:37,39;r7 5:71,73,79", ("73", "73,75"), "5 from r8c1 and r9c1"),
    ("unique-rectangle", "11:12;12:12;41:12;42:123", ("12:12;41:12;42", "15:12;41:12;45"), "1 and 2 from r4c2"),
    ("unique-rectangle", "11:12;41:12;12:123;42:123;c2 3:12,42,92", ("42:123", "42:124"), "3 from r9c2"),
    ("unique-rectangle", "11:12;41:12;c2 1:12,42", ("12,42", "12,42,72"), "2 from r1c2 and r4c2"),
    ("hidden-rectangle", "11:12;r4 1:41,42;c2 1:12,42", ("12,42", "12,42,72"), "2 from r4c2"),
    (
        "sue-de-coq",
        "11:1234;12:1234;15:12;21:34;r1 12:11,12,15,19;b1 34:11,12,21,33",
        ("21:34", "21:35"),
        "r1c9; 3 and 4 from r3c3",
    ),
    ("als-xz", "11:12;51:134;55:34;59:234", ("59:234", "59:345"), "2 from r1c9"),
    (
        "als-xy-wing",
        "11:12;15:13;51:245;56:345;59:45",
        ("11:12", "11:16"),
        "3 from r1c6, r2c6, r3c6, r4c5, r5c5 and r6c5",
    ),
    ("x-chain", "r1 5:11,14;r5 5:54,57;r9 5:97,92", ("54,57", "54,57,58"), "5 from r2c2, r3c2, r7c1 and r8c1"),
    ("xy-chain", "11:12;15:23;55:34;59:14", ("59:14", "59:45"), "1 from r1c9 and r5c1"),
    ("aic", "11:12;r5 2:51,55;c5 3:55,95;99:13", ("99:13", "99:14"), "1 from r1c9 and r9c1"),
    ("grouped-aic", "11:12;b2 2:14,15,26,36;76:12", ("26", "25"), "1 from r1c6 and r7c1"),
]


@pytest.mark.parametrize(("name", "rules", "change", "ending"), CASES)
def test_a_pattern_fires_where_it_is_and_not_beside_it(name, rules, change, ending):
    step = first_step(name, grid(rules))
    assert step.action.endswith(f"{ending}.")
    assert step.row.name == name
    assert first_step(name, grid(rules.replace(*change, 1))) is None


def test_every_pattern_has_a_case():
    assert {case[0] for case in CASES} | {"trial"} == {row.name for row in PATTERNS}


def test_a_fish_names_all_of_its_lines_and_its_fins():
    step = first_step("finned-x-wing", grid("r1 5:11,15;r5 5:51,54,56"))
    assert step.houses == ["row 1", "row 5", "column 1", "column 5"]
    assert step.marks == {(0, 4): 0, (4, 4): 0, (36, 4): 0, (39, 4): 1, (41, 4): 1}
    assert "sashimi" in step.reason[0]


def test_a_chain_is_told_link_by_link_and_in_eureka():
    step = first_step("grouped-aic", grid("11:12;b2 2:14,15,26,36;76:12"))
    assert step.reason[1] == "Eureka: (1=2)r1c1 - (2)r1c45=(2)r23c6 - (2=1)r7c6 => r1c6,r7c1<>1."
    assert [link.text for link in step.branches[0].links] == [
        "r1c1 is not 1",
        "r1c1 is 2 (last candidate)",
        "r1c4 and r1c5 are not 2 (they see r1c1)",
        "r2c6 or r3c6 is 2 (last place in box 2)",
        "r7c6 is not 2 (sees r2c6 and r3c6)",
        "r7c6 is 1 (last candidate)",
    ]
    assert step.conclusion == "So r1c1 is 1, or else r7c6 is 1. Either way, r1c6 and r7c1 are not 1."


def test_a_loop_removes_at_each_of_its_weak_links():
    step = first_step("xy-chain", grid("11:12;15:23;55:34;51:14"))
    assert {digit + 1 for _, digit in step.remove} == {1, 2, 3, 4}


def test_a_diagonal_is_a_house_like_any_other():
    puzzle = grid("11:12;55:13;19:23")
    assert first_step("xy-wing", puzzle) is None
    step = first_step("xy-wing", dataclasses.replace(puzzle, geometry=boxed(9, None, True)))
    assert (4, 2) in step.remove


def test_no_rectangle_is_used_where_the_swap_would_break_a_rule():
    puzzle = grid("11:12;12:12;41:12;42:123")
    assert first_step("unique-rectangle", dataclasses.replace(puzzle, geometry=boxed(9, None, True))) is None
    # Only the pencil marks say that r4c2 is not 2, and they may be what gives this puzzle one solution.
    assert first_step("unique-rectangle", grid("11:12;12:12;41:12;42:13")) is None


def test_large_grids_use_their_own_symbols():
    marks = [(1 << 16) - 1] * 256
    for cell, digits in (0, (9, 10)), (10, (10, 11)), (170, (11, 9)):
        marks[cell] = sum(1 << digit for digit in digits)
    step = first_step("xy-chain", Puzzle(boxed(16), (0,) * 256, tuple(marks)))
    assert step.reason[1] == "Eureka: (A=B)r1c1 - (B=C)r1c11 - (C=A)r11c11 => r11c1<>A."
