"""`--redundant` and `--suspects`, against a naive solver."""

import itertools
import random

import pytest

from puzzles import sudoku
from tests.sudoku import naive

pytestmark = pytest.mark.usefixtures("plain")

CLASHING = "1214.41..1.34.2."  # Its r1c3 should be 3.
START = "variant sudoku 1; size 4; "
CAGES = [
    "cage 4 r1c1 r2c1",
    "cage 6 r1c2 r2c2",
    "cage 4 r1c3 r2c3",
    "cage 9 r1c4 r2c4 r3c4",
    "cage 9 r3c1 r4c1 r4c2",
    "cage 5 r3c2 r3c3",
    "cage 3 r4c3 r4c4",
    "given 1 r1c1",
    "given 2 r1c2",
    "given 4 r3c3",
]  # of the grid 1234 3412 2143 4321
FULL = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"


def counts_without_each(givens, size=4, box=(2, 2)):
    """For each given as a statement, whether there are 0, 1 or 2 solutions without it."""
    houses, counts = naive.houses_of(size, box), {}
    for cell, digit in enumerate(givens):
        if digit:
            rest = [*givens[:cell], 0, *givens[cell + 1 :]]
            name = f"given {digit} r{cell // size + 1}c{cell % size + 1}"
            counts[name] = sum(naive.obeys(grid, rest, houses) for grid in GRIDS)
    return counts


def all_grids():
    rows = list(itertools.permutations(range(1, 5)))
    bands = [a + b for a in rows for b in rows if {*a[:2], *b[:2]} == {1, 2, 3, 4}]
    return [top + low for top in bands for low in bands if all(len({*(top + low)[c::4]}) == 4 for c in range(4))]


GRIDS = all_grids()


def line(givens):
    return "".join(str(digit or ".") for digit in givens)


@pytest.mark.parametrize("seed", range(4))
def test_redundant_givens(seed):
    rng = random.Random(seed)
    givens = naive.blanked(rng, list(rng.choice(GRIDS)), 8)
    expected = [name for name, count in counts_without_each(givens).items() if count == 1]
    assert list(sudoku.solve(line(givens), redundant=True).redundant) == expected


def test_suspects_are_the_givens_without_which_there_is_a_solution():
    givens = [1, 2, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 3, 0]
    answer = sudoku.solve(line(givens), suspects=True)
    expected = {name for name, count in counts_without_each(givens).items() if count}
    assert (answer.status, answer.error, set(answer.suspects)) == ("unsolvable", None, expected)
    assert len(expected) > 1


def test_a_given_that_clashes_is_a_suspect_after_the_one_whose_removal_solves_it():
    assert sudoku.solve(CLASHING, suspects=True).suspects == (
        "given 1 r1c3",
        "given 1 r1c1",
        "given 1 r2c3",
    )
    two_clashes = sudoku.solve("11............22", suspects=True)
    assert two_clashes.suspects == ("given 1 r1c1", "given 1 r1c2", "given 2 r4c3", "given 2 r4c4")
    knights = sudoku.solve(START + "anti-knight; given 1 r1c1 r2c3", suspects=True)
    assert set(knights.suspects) == {"given 1 r1c1", "given 1 r2c3", "anti-knight"}


def test_cages_that_do_not_total_what_the_grid_does(backtrack):
    assert sudoku.solve(START + "; ".join(CAGES)).status == "unique"
    mistyped = START + "; ".join(CAGES).replace("cage 9 r3c1", "cage 8 r3c1")
    done = backtrack("sudoku", "-", text=mistyped)
    assert done.returncode == 1
    assert "The cages cover the grid and total 39, not 40." in done.stdout
    assert "first:\n  cage 8 r3c1 r4c1 r4c2: with cage 9 r3c1 r4c1 r4c2 instead, there is one solution" in done.stdout
    assert sudoku.solve(mistyped + "; cage 3 r1c1 r1c2").error is None


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("thermometer r1c3 r1c2 r1c1", "thermometer r1c1 r1c2 r1c3"), ("ratio 2 r1c3 r1c4", "difference 1 r1c3 r1c4")],
)
def test_a_line_the_wrong_way_round_and_the_wrong_dot(backtrack, typed, meant):
    shown = backtrack("sudoku", "-", text=START + "; ".join([*CAGES, typed])).stdout
    assert f"\n  {typed}: with {meant} instead, there is one solution" in shown


def test_redundant_clues_are_statements_that_can_be_struck_out():
    statements = [*CAGES[:3], "given 1 r1c1", "marks 2 3 r3c1", "thermometer r4c4 r4c3 r4c2 r4c1", "given 2 r1c2"]
    found = sudoku.solve(START + "; ".join(statements), redundant=True).redundant
    others = {each: START + "; ".join(other for other in statements if other != each) for each in statements}
    assert set(found) == {each for each, text in others.items() if sudoku.solve(text).status == "unique"}
    assert 0 < len(found) < len(statements)


def test_a_check_that_does_not_apply_finds_nothing():
    several = sudoku.solve("1" + "." * 15, redundant=True, suspects=True).record()
    assert (several["redundant"], several["suspects"]) == ([], [])
    assert not {"redundant", "suspects"} & set(sudoku.solve("11" + "." * 14).record())


def test_a_limit_stops_a_check_and_keeps_what_was_found():
    puzzle = "12.4.4....4.4..1"
    whole = sudoku.solve(puzzle, redundant=True)
    part = sudoku.solve(puzzle, redundant=True, max_nodes=whole.nodes + 1)
    assert (whole.status, part.status, part.stopped) == ("unique", "stopped", "nodes")
    assert set(part.redundant) <= set(whole.redundant)


def test_the_time_for_unasked_suspects_is_bounded(backtrack, monkeypatch):
    monkeypatch.setattr("puzzles.sudoku.checks.searches.Searches._goes_on", lambda _: False)
    done = backtrack("sudoku", "12.....3......3.")
    assert (done.returncode, "There was not time to try every" in done.stdout) == (1, True)


@pytest.mark.parametrize("form", ["json", "line"])
def test_a_file_of_lines_gives_what_each_puzzle_does(backtrack, form):
    puzzles = ["." + FULL[1:], "3" + FULL[1:-1] + "."]
    command = "sudoku", "-", "--suspects", "--format", form
    together = backtrack(*command, text="\n".join(puzzles * 2) + "\n").stdout.splitlines()
    singly = backtrack(*command, "--timeout", 60, text="\n".join(puzzles * 2) + "\n").stdout.splitlines()
    assert together == singly
    assert ("given 3 r1c1" in together[0], "given 3 r1c1" in together[1]) == (False, True)


def test_the_page_names_and_marks_the_suspects(ask):
    found = ask("sudoku/suspects", {"puzzle": CLASHING})
    assert found["words"].startswith("Check these:\ngiven 1 r1c3: with given 3 r1c3 instead")
    assert found["cells"] == [2, 0, 6]
