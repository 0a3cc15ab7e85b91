import datetime
import json
import random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.sudoku import formats
from puzzles.sudoku.puzzle import written
from puzzles.sudoku.reading import ReadingOptions
from tests.sudoku import forms
from tests.sudoku.formats.helpers import (
    EVERY_FORM,
    FULL,
    ONE,
    ROWS,
    TWO,
    as_rows,
    givens_from,
    givens_in,
    read,
    some_givens,
)

GRID_FORMS = ["rows", "spaces", "borders", "gaps", "empty cells", "labels", "own drawing", "python", "dashes"]


@pytest.mark.parametrize("form", GRID_FORMS)
@settings(max_examples=20)
@given(seed=st.integers(0, 10**6), at=st.integers(0, 7), damage=st.sampled_from(["short", "long", "cell", "extra"]))
def test_a_damaged_grid_is_never_misread(form, seed, at, damage):
    rows = as_rows(some_givens(seed))
    lines = EVERY_FORM[form](rows).splitlines(keepends=True)
    if damage in ("short", "long"):
        at = [n for n, line in enumerate(lines) if any(c.isdigit() for c in line)][form == "labels" :][min(at, 6)]
        lines[at : at + 1] = [lines[at]] * (2 if damage == "long" else 0)
    elif form == "own drawing":
        return
    else:
        rows[at] = rows[at][1:] if damage == "cell" else ["5", *rows[at]]
        lines = [EVERY_FORM[form](rows)]
    text = "".join(lines) + "\n" + forms.joined(as_rows(TWO), " ")
    found = givens_in(text)
    assert isinstance(found[0], str), text
    assert [givens for givens in found if not isinstance(givens, str)] == [TWO], text


@pytest.mark.parametrize("blank", ".0-_*")
@pytest.mark.parametrize("between", ["", " ", ","])
@pytest.mark.parametrize("row", [0, 4, 8])
def test_a_row_of_blanks_is_not_a_rule(blank, between, row):
    givens = tuple(0 if cell // 9 == row else digit for cell, digit in enumerate(ONE))
    assert givens_in(forms.joined(as_rows(givens), between, blank)) == [givens]
    assert givens_in(forms.banded(as_rows(givens), "---+---+---", "|", between.strip(","), blank)) == [givens]


@pytest.mark.parametrize("empty", [range(9), range(72, 81), range(0, 81, 9), range(8, 81, 9), range(81)])
def test_a_sheet_with_an_empty_edge(empty):
    givens = tuple(0 if cell in empty else digit for cell, digit in enumerate(ONE))
    assert givens_in(forms.joined(as_rows(givens), ",", "")) == [givens]


def test_a_first_row_that_counts_up_is_not_a_header():
    givens = (*range(1, 10), *[0] * 71, 5)
    assert givens_in(forms.joined(as_rows(givens), ",", "0")) == [givens]
    assert givens_in("1,2,3,4,5,6,7,8,9\n" + forms.joined(ROWS, ",", "0")) == [ONE]


def test_tabs_trimmed_from_the_ends_of_lines():
    assert givens_in("\n".join(line.rstrip() for line in forms.joined(ROWS, "\t", "").splitlines())) == [ONE]


def test_pencil_marks():
    rng = random.Random(1)
    marks = [sorted({digit, *rng.sample(range(1, 10), rng.randrange(5))}) for digit in FULL]
    cells = ["".join(map(str, cell)) for cell in marks]
    texts = [
        forms.banded([cells[at : at + 9] for at in range(0, 81, 9)], "+----+----+", " | ", "  ", outer=True),
        "".join(str(digit) if digit in cell else "." for cell in marks for digit in range(1, 10)),
        json.dumps([marks[at : at + 9] for at in range(0, 81, 9)]),
    ]
    for text in texts:
        (puzzle,) = read(text)
        assert puzzle.marks == tuple(sum(1 << digit - 1 for digit in cell) for cell in marks)


def test_one_cell_with_two_digits_is_a_slip():
    assert "r1c1 is '53'" in givens_in(forms.joined([["53", *ROWS[0][1:]], *ROWS[1:]], ",", "0"))[0]


def test_a_sheet_whose_edge_is_unclear():
    givens = tuple(cell // 9 + 1 if 0 < cell % 9 == cell // 9 else 0 for cell in range(81))
    assert "unclear" in givens_in(forms.joined(as_rows(givens), ",", "", end=","))[0]


@pytest.mark.parametrize("form", ["rows", "gaps", "forum"])
def test_a_long_file_of_grids_is_read_as_it_comes(form):
    pieces = iter([EVERY_FORM[form](ROWS) + "\n" * (form == "gaps")] * 1000)
    entries = formats.read(pieces, ReadingOptions())
    assert next(entries).givens == ONE
    assert next(pieces, None)
    assert [puzzle.givens for puzzle in entries] == [ONE] * 998


def without(givens, cells):
    return tuple(0 if cell in cells else digit for cell, digit in enumerate(givens))


TOP, BOTTOM, LEFT, RIGHT = range(9), range(72, 81), range(0, 81, 9), range(8, 81, 9)


@pytest.mark.parametrize("gap", [0, 1, 2])
@pytest.mark.parametrize("delimiter", ",;\t")
@settings(max_examples=15)
@given(empty=st.lists(st.sampled_from([(), TOP, BOTTOM, range(36, 45)]), min_size=2, max_size=4))
def test_grids_stacked_in_a_sheet_do_not_slip(gap, delimiter, empty):
    grids = [without(some_givens(seed), cells) for seed, cells in enumerate(empty)]
    text = ((delimiter * 8 + "\n") * gap).join(forms.joined(as_rows(grid), delimiter, "") for grid in grids)
    for found, grid in zip(givens_in(text), grids, strict=True):
        assert found == grid or (gap and "unclear" in found and {TOP, BOTTOM} & set(empty))


@pytest.mark.parametrize("empty", [(), TOP, BOTTOM, LEFT, RIGHT])
@pytest.mark.parametrize(("top", "left"), [(1, 1), (3, 2)])
@pytest.mark.parametrize("grid", [ONE, TWO])
def test_a_grid_in_a_workbook(tmp_path, empty, top, left, grid):
    book, givens = openpyxl.Workbook(), without(grid, empty)
    if top > 1:
        book.active["A1"] = datetime.date(2024, 3, 9) if empty else "Saturday"
    for cell, digit in enumerate(givens):
        if digit:
            book.active.cell(top + cell // 9, left + cell % 9, digit)
    more = book.create_sheet()
    for row in ["name", "puzzle"], ["#2", written(TWO)], ["three", 5.3e80]:
        more.append(row)
    book.save(tmp_path / "book")
    first, second, rounded = givens_from(tmp_path / "book")
    if (grid, empty) == (ONE, TOP):  # one row lower it repeats no given either
        assert "unclear" in first
    else:
        assert first == givens
    assert second == TWO
    assert "rounded" in rounded


SPACES = {
    "boxed": lambda rows: forms.banded(rows, "+-------+-------+-------+", " | ", blank=" ", outer=True).replace(
        "\n ", "\n"
    ),
    "walls": lambda rows: forms.banded(rows, "------+-------+------", " | ", blank=" "),
    "compact": lambda rows: forms.banded(rows, "---+---+---", "|", "", " "),
    "box drawing": lambda rows: forms.banded(rows, "├───┼───┼───┤", "│", "", " ", outer=True),
    "bands": lambda rows: forms.banded(rows, "", "   ", blank=" "),
    "bare": lambda rows: forms.joined(rows, "", " "),
    "trimmed": lambda rows: "Monday\n" + "\n".join(map(str.rstrip, forms.joined(rows, " ", " ").splitlines())) + "\n",
    "line": lambda rows: forms.line(rows, " ") + "\n",
}


@pytest.mark.parametrize("form", SPACES)
@pytest.mark.parametrize("empty", [(), range(4, 81, 9), LEFT])
def test_spaces_for_blanks(form, empty):
    grids = [without(ONE, empty), TWO]
    assert givens_in("\n".join(SPACES[form](as_rows(grid)) for grid in grids)) == grids


def test_a_full_grid_that_has_lost_a_digit_has_no_blank():
    rows = as_rows(FULL)
    assert "has 8 cells" in givens_in(forms.joined([*rows[:8], rows[8][:8]], " "))[0]


@pytest.mark.parametrize("note", [" [easy]", " (12 min)", " [ok]", "  <- wrong?", " easy", "\tsee page 3", " très dur"])
@pytest.mark.parametrize("form", ["rows", "spaces", "borders", "tabs", "labels"])
@pytest.mark.parametrize("at", [1, -1])
def test_a_note_beside_a_row(form, note, at):
    note = "," + note.strip() if form == "labels" else note
    assert givens_in(forms.noted(EVERY_FORM[form](ROWS), note, at)) == [ONE]


@pytest.mark.parametrize("word", ["five", "five,"])
def test_a_word_in_a_cell_is_not_a_note(word):
    rows = [*ROWS[:4], [*ROWS[4][:8], word], *ROWS[5:]]
    assert not any(isinstance(found, tuple) for found in givens_in(forms.joined(rows, ",", "")))


@pytest.mark.parametrize("blank", "eoz#+@")
@pytest.mark.parametrize("between", ["", " ", ",", None])
def test_a_blank_that_the_user_names(blank, between):
    text = forms.line(ROWS, blank) if between is None else forms.joined(ROWS, between, blank)
    assert givens_in("Puzzle of the week\n" + text, blank=blank) == [ONE]
    assert givens_in(
        json.dumps({"puzzle": [[blank if c == "." else c for c in row] for row in ROWS]}), blank=blank
    ) == [ONE]
    if blank in "eoz":
        assert "--blank" in givens_in("Puzzle of the week\n" + text)[0]


def test_the_moves_of_a_simple_sudoku_game_are_not_puzzles():
    moves = "".join(f"I{cell:02}5\n" for cell in range(4)) + "".join(f"E{cell}002\n" for cell in range(10, 16))
    assert givens_in(EVERY_FORM["simple sudoku"](ROWS) + "\n" + moves) == [ONE]


def test_sudocue_progress():
    cells = [
        str(given or "u" + str(digit) if cell % 2 else f"{digit}{digit % 9 + 1}")
        for cell, (given, digit) in enumerate(zip(ONE, FULL, strict=True))
    ]
    (puzzle,) = read(forms.joined([cells[at : at + 9] for at in range(0, 81, 9)], " "))
    assert puzzle.givens == tuple((ONE[cell] or FULL[cell]) if cell % 2 else 0 for cell in range(81))
    assert puzzle.marks[0].bit_count() == 2


def test_a_sheet_with_empty_rows_and_columns_between_its_boxes():
    assert givens_in(forms.banded(ROWS, "," * 10, ",,", ",", "")) == [ONE]


def test_a_long_file_of_grids_with_spaces_for_blanks():
    assert givens_in(SPACES["boxed"](ROWS) * 300) == [ONE] * 300


@pytest.mark.parametrize("blank", ["□", "▢", "☐", "⬜", "◻\ufe0f", "○", "〇"])
@pytest.mark.parametrize("between", ["", " ", ","])
def test_a_square_or_a_circle_as_a_blank(blank, between):
    assert givens_in(forms.joined(ROWS, between, blank) + forms.line(ROWS, blank)) == [ONE, ONE]


@pytest.mark.parametrize("text", [forms.joined(ROWS, " ", "·"), forms.line(ROWS, "·")], ids=["grid", "line"])
def test_blanks_in_a_legacy_encoding(tmp_path, text):
    (tmp_path / "puzzle").write_text(text, "cp1252")
    assert "UTF-8" in givens_from(tmp_path / "puzzle")[0]
