import random

import pytest

from tests.sudoku import forms, naive
from tests.sudoku.formats.helpers import ONE, THREE, TWO, as_rows, givens_in

EMPTY = ",,,,,,,,\n"


def sparse(rng):
    """About 25 givens, and often an empty row at an edge or inside."""
    givens = naive.blanked(rng, naive.full_grid(rng), 54)
    empty = rng.choice([0, 0, 1, 4, 7, 8, 8, None, None])
    return tuple(0 if cell // 9 == empty else digit for cell, digit in enumerate(givens))


def stacked(grids, gap=0):
    return (EMPTY * gap).join(forms.joined(as_rows(grid), ",", "") for grid in grids).splitlines(keepends=True)


@pytest.mark.parametrize("stray", [EMPTY, "\n"])
@pytest.mark.parametrize("gap", [0, 1, 2])
@pytest.mark.parametrize("seed", range(6))
def test_a_stray_row_anywhere_in_a_stack_never_gives_another_puzzle(seed, gap, stray):
    rng = random.Random(seed)
    grids = [sparse(rng) for _ in range(2 + seed % 3)]
    lines = stacked(grids, gap)
    for at in range(len(lines) + 1):
        found = givens_in("".join([*lines[:at], stray, *lines[at:]]))
        assert found == grids or any(isinstance(each, str) for each in found), at
        assert all(isinstance(each, str) or each in grids for each in found), at


@pytest.mark.parametrize("seed", range(20))
def test_a_stack_with_no_spare_row_has_one_reading(seed):
    grids = [sparse(random.Random(seed + more)) for more in range(4)]
    assert givens_in("".join(stacked(grids))) == grids


def test_the_only_empty_row_is_the_stray_one():
    lines = stacked([ONE, THREE])
    assert givens_in("".join([*lines[:4], EMPTY, *lines[4:]])) == [ONE, THREE]


def test_the_edit_that_a_refusal_names_settles_it():
    first = (*[0] * 9, *ONE[9:])
    lines = stacked([first, THREE], gap=1)
    assert "write 0 in its empty cells" in givens_in("".join(lines))[0]
    assert givens_in(forms.joined(as_rows(first), ",", "0") + "".join(lines[9:])) == [first, THREE]


def test_gaps_of_any_height():
    assert givens_in("".join([*stacked([ONE, THREE], 3), *[EMPTY] * 12, *stacked([ONE])])) == [ONE, THREE, ONE]


@pytest.mark.parametrize("gap", [1, 2])
def test_a_stack_too_long_to_hold(gap):
    grids = [ONE, TWO, THREE] * 130
    assert givens_in("".join(stacked(grids, gap))) == grids


@pytest.mark.parametrize("error", ["#N/A", "N/A"])
def test_an_error_alone_in_its_row_is_no_title(error):
    lines = stacked([ONE])
    assert givens_in("".join([lines[0], f",,,,,,,,{error}\n", *lines[2:]]))[0].startswith(f"r2c9 is '{error}'")
