"""Each of the Explainer's techniques by itself, on a grid that is open but for its pattern."""

import re

import numpy as np
import pytest

from backtrack.limits import Limits
from puzzles.sudoku.geometry import CLASSIC, boxed, jigsaw
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.techniques.steps import Walkthrough
from puzzles.sudoku.techniques.table import TABLE
from tests.conftest import DATA
from tests.sudoku import naive

pytestmark = pytest.mark.usefixtures("plain")

BY_NAME = {row.name: row for row in TABLE}
RATED = [line.split() for line in (DATA / "sudoku" / "rated.txt").read_text().splitlines()[1:]]
HOUSES = naive.houses_of(9, (3, 3))
INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."  # 2012; it rates 10.7


def classic(text):
    return Puzzle(CLASSIC, tuple(int(c) for c in text.replace(".", "0")))


def grid(rules):
    """`11=5` is a given in r1c1, `11:25` are its only candidates, and `r1 5:11,14` the only places of 5 in row 1."""
    givens, marks = [0] * 81, [511] * 81

    def cell(text):
        return 9 * int(text[0]) + int(text[1]) - 10

    for rule in map(str.strip, rules.split(";")):
        if "=" in rule:
            givens[cell(rule)] = int(rule[3])
        elif rule[0].isdigit():
            marks[cell(rule)] = sum(1 << int(digit) - 1 for digit in rule[3:])
        else:
            house, digits, places = re.split("[ :]", rule)
            name = {"r": "row", "c": "column", "b": "box"}[house[0]]
            for other in set(CLASSIC.houses[f"{name} {house[1]}"]) - set(map(cell, places.split(","))):
                marks[other] &= ~sum(1 << int(digit) - 1 for digit in digits)
    return Puzzle(CLASSIC, tuple(givens), tuple(marks))


def solve(puzzle, rows):
    """The opening position, and the steps."""
    walkthrough = Walkthrough(puzzle, tuple(rows), Limits())
    return walkthrough.position, iter(walkthrough)


def first_step(name, puzzle):
    return next(solve(puzzle, [BY_NAME[name]])[1], None)


# The technique, a pattern, a change to it after which it must not fire, and the last sentence of the step.
CASES = [
    ("full-house", "11=1;12=2;13=3;14=4;15=5;16=6;17=7;18=8", ("18=8", "28=8"), "Place 9 in r1c9."),
    ("hidden-single", "b1 5:22", ("22", "22,33"), "Place 5 in r2c2."),
    ("direct-pointing", "b1 5:11,12;b2 5:14,25", ("12", "32"), "Place 5 in r2c5."),
    ("direct-claiming", "r1 5:11,12;r2 5:21,27", ("12", "14"), "Place 5 in r2c7."),
    ("direct-hidden-pair", "r1 12:11,15;r1 3:11,19", ("11,19", "11,18,19"), "Place 3 in r1c9."),
    ("naked-single", "55:7", ("7", "78"), "Place 7 in r5c5."),
    ("direct-hidden-triple", "r1 123:11,14,17;r1 4:11,19", ("17", "17,18"), "Place 4 in r1c9."),
    ("pointing", "b1 5:11,12", ("12", "22"), "Remove 5 from r1c4, r1c5, r1c6, r1c7, r1c8 and r1c9."),
    ("claiming", "r1 5:11,12", ("12", "14"), "Remove 5 from r2c1, r2c2, r2c3, r3c1, r3c2 and r3c3."),
    ("naked-pair", "11:12;15:12;r1 12:11,15,19", ("15:12", "15:13"), "Remove 1 and 2 from r1c9."),
    ("x-wing", "r1 5:11,15;r5 5:51,55;c1 5:11,51,91;c5 5:15,55,85", (":51,55", ":51,55,59"), "5 from r8c5 and r9c1."),
    ("hidden-pair", "11:123;15:124;r1 12:11,15", ("11,15", "11,15,19"), "Remove 3 from r1c1; 4 from r1c5."),
    ("naked-triple", "11:12;14:23;17:13;r1 123:11,14,17,19", ("17:13", "17:14"), "Remove 1, 2 and 3 from r1c9."),
    ("swordfish", "r1 5:11,14;r4 5:44,47;r7 5:71,77", ("71", "72"), "r9c1, r9c4 and r9c7."),
    ("hidden-triple", "11:129;14:23;17:13;r1 123:11,14,17", ("14,17", "14,17,18"), "Remove 9 from r1c1."),
    ("xy-wing", "11:12;15:13;51:23", ("51:23", "52:23"), "Remove 3 from r5c5."),
    ("xyz-wing", "11:123;15:13;22:23", ("22:23", "52:23"), "Remove 3 from r1c2 and r1c3."),
    ("unique-rectangle", "11:12;12:12;41:12;42:123", ("12:12;41:12;42", "15:12;41:12;45"), "1 and 2 from r4c2."),
    ("unique-rectangle", "11:12;41:12;12:123;42:123;c2 3:12,42,92", ("42:123", "42:124"), "Remove 3 from r9c2."),
    ("unique-rectangle", "11:12;41:12;12:123;42:124;72:34;c2 34:12,42,72,92", ("72:34", "72:35"), "3 and 4 from r9c2."),
    ("unique-rectangle", "11:12;41:12;c2 1:12,42", ("12,42", "12,42,72"), "Remove 2 from r1c2 and r4c2."),
    (
        "unique-rectangle",
        "11:12;12:12;42:12;43:12;73:12;71:123;41:9;72:9;13:9",
        ("43:12", "43:13"),
        "Remove 1 and 2 from r7c1.",
    ),
    ("naked-quad", "11:12;13:23;15:34;17:14;r1 1234:11,13,15,17,19", ("17:14", "17:15"), "1, 2, 3 and 4 from r1c9."),
    ("jellyfish", "r1 5:11,13;r3 5:33,35;r5 5:55,57;r7 5:71,77", ("71", "72"), "r9c1, r9c3, r9c5 and r9c7."),
    ("hidden-quad", "11:129;13:23;15:34;17:14;r1 1234:11,13,15,17", ("15,17", "15,17,18"), "Remove 9 from r1c1."),
    ("aligned-pair-exclusion", "11:12;15:13;19:23", ("19:23", "19:24"), "Remove 3 from r1c2."),
    ("static-chains", "r1 5:11,14;r5 5:51,55", ("51", "59"), "Remove 5 from r2c5."),
    ("static-chains", "11:12;15:23;55:34;59:14", ("59:14", "59:45"), "Remove 1 from r1c9."),
    ("aligned-triplet-exclusion", "11:12;13:12;15:123;18:124", ("13:12", "13:56"), "1, 2, 3 and 4 from r1c2."),
]
# As plain Python these take most of a minute each, so `test_soundness.py` runs them compiled.
FORCING_CASES = [
    ("nishio", "b1 5:11,12,13", ("13", "33"), "Remove 5 from r1c4."),
    ("multiple-chains", "11:123;12:14;13:24;21:34", ("21:34", "21:35"), "Remove 4 from r2c2."),
    ("dynamic-chains", "11:12;14:13;17:123", ("17:123", "17:1234"), "Remove 2 from r1c8."),
    ("dynamic-chains-plus", "11:123;14:123;17:123", ("17:123", "17:1234"), "Remove 1 from r1c2."),
]


def assert_fires(name, rules, change, ending):
    assert first_step(name, grid(rules)).paragraphs[-1].endswith(ending)
    assert first_step(name, grid(rules.replace(*change, 1))) is None


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_a_technique_fires_on_its_pattern_and_not_beside_it(case):
    assert_fires(*case)


def test_every_technique_has_a_case():
    assert {case[0] for case in CASES + FORCING_CASES} | {"bug"} == BY_NAME.keys()


@pytest.mark.parametrize(
    ("rules", "title", "rating"),
    [
        ("r1 5:11,14;r5 5:51,55", "Skyscraper", 66),
        ("r1 5:12,17;c1 5:21,71", "2-String Kite", 66),
        ("11:12;15:23;55:34;59:14", "XY-Chain", 72),
        ("11:12;15:23;55:34;51:14", "XY-Cycle", 66),
    ],
)
def test_chains_go_by_their_familiar_names(rules, title, rating):
    step = first_step("static-chains", grid(rules))
    assert (step.title, step.tenths) == (title, rating)


def test_a_subset_is_found_even_where_a_technique_that_is_not_chosen_would_cover_it():
    puzzle = grid("11=4;12=5;13=6;14=7;15=8;16=9;17:12;18:12;b3 12:17,18,19")
    assert first_step("naked-pair", puzzle).paragraphs[-1] == "Remove 1 and 2 from r1c9."
    puzzle = grid("11=4;12=5;13=6;14=7;15=8;21=9;16:12;17:12")
    assert first_step("naked-pair", puzzle).houses == ["row 1"]


def test_an_aligned_pair_can_have_more_peers_than_a_house_has_cells():
    puzzle = grid("11:123;12:45;13:14;14:15;15:67;16:78;17:89;18:69;19:68;21:67;22:78;23:89;31:69")
    assert first_step("aligned-pair-exclusion", puzzle).paragraphs[-1] == "Remove 1 from r1c1."


def test_intersections_with_a_diagonal_or_a_region():
    marks = np.full(81, 511)
    marks[[30, 40, 50, 60, 70, 80]] ^= 1
    step = first_step("claiming", Puzzle(boxed(9, None, True), (0,) * 81, tuple(marks)))
    assert (step.houses, [cell for cell, _ in step.remove]) == (
        ["the falling diagonal", "box 1"],
        [1, 2, 9, 11, 18, 19],
    )
    step = first_step(
        "pointing", Puzzle(jigsaw(4, list("AAABCABBCCDBCDDD")), (0,) * 16, (15,) * 5 + (14,) + (15,) * 10)
    )
    assert step.paragraphs[-1] == "Remove 1 from r1c4."
