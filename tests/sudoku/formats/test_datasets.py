import csv
import io

import pytest

from puzzles.sudoku.puzzle import written
from tests.sudoku import forms
from tests.sudoku.formats.helpers import FULL, LINE, ONE, ROWS, TWO, givens_in, read


def test_a_header_names_the_column():
    half = written(FULL[:40] + TWO[40:])
    text = f"clues,progress,quizzes\n36,{half},{written(ONE)}\n36,{half},\n36,{half},4.3E+78\n"
    one, empty, rounded = givens_in(text)
    assert one == ONE
    assert "column is empty" in empty
    assert "rounded" in rounded


def table(delimiter, *rows):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "note", ["#2 Tuesday", "Sudoku #3", "# 4", "a // b", "50 %", 'took 12,\n\nsaid "no"\nthen', "#a\nb"]
)
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("heading", ["name", "#"])
def test_no_note_loses_a_row(note, delimiter, order, heading):
    rows = [[heading, "Puzzle"], *[[note, LINE], ["plain", written(TWO)]] * 25]
    assert givens_in(table(delimiter, *(row[::order] for row in rows))) == [ONE, TWO] * 25


def test_a_quote_that_is_never_closed_loses_no_row():
    assert givens_in(f'puzzle,note\n{LINE},"oops\n{written(TWO)},fine\n# the end\n') == [ONE, TWO]


HEADINGS = [
    [f"c{cell}" for cell in range(81)],
    [f"R{row}C{col}" for row in range(1, 10) for col in range(1, 10)],
    [f"{row}{col}" for row in "ABCDEFGHI" for col in range(1, 10)],
    [str(cell) for cell in range(81)],
]


@pytest.mark.parametrize("headings", HEADINGS, ids=lambda headings: headings[0])
@pytest.mark.parametrize("blank", ["0", ""])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_column_for_each_cell(headings, blank, delimiter):
    solution = [f"sol_{cell}" for cell in range(81)]
    rows = [[7, *FULL, *(digit or blank for digit in givens), "easy"] for givens in (ONE, TWO)]
    text = "My puzzles\n" + table(delimiter, ["id", *solution, *headings, "level"], *rows, rows[0][2:])
    assert givens_in(text) == [ONE, TWO, "the row has 162 fields, and the header has 164"]
    assert givens_in(table(delimiter, ["", *headings], [0, *(digit or blank for digit in ONE)])) == [ONE]


@pytest.mark.parametrize(
    "value", [list(ONE), forms.numbers(ROWS), f"https://example.org/#{LINE}", forms.joined(ROWS, "")]
)
def test_what_a_field_may_hold(value):
    assert (
        givens_in(table(",", ["order", "puzzle", "solution"], *[[list(range(50)), value, list(FULL)]] * 2)) == [ONE] * 2
    )


def test_a_column_that_carries_a_rule():
    *plain, killer = read("puzzle,cages\n" + f"{LINE},\n" * 100 + f"{LINE},12=r1c1 r1c2\n")
    assert [(puzzle.givens, puzzle.not_applied) for puzzle in plain] == [(ONE, ())] * 100
    assert "the column 'cages'" in killer.not_applied[0]


def test_a_markdown_table_of_puzzles():
    assert givens_in(f"| # | puzzle |\n|---|---|\n| 1 | `{LINE}` |\n| 2 | {written(TWO)} |\n") == [ONE, TWO]


@pytest.mark.parametrize("headings", HEADINGS[:3], ids=lambda headings: headings[0])
def test_columns_of_cells_that_are_reversed_or_short(headings):
    assert givens_in(table(",", headings[::-1], ONE[::-1])) == [ONE]
    assert givens_in(table(",", ["id", *headings[:80]], [1, *ONE[:80]])) == ["it has 80 cells, and a 9x9 puzzle has 81"]


PAIRS = [f"r{row}c{column} r{row + 1}c{column}" for row in (2, 5, 8) for column in range(1, 10)]
DOTS = "variant sudoku 1; " + "; ".join(f"difference 1 {pair}" for pair in PAIRS)


@pytest.mark.parametrize("form", ["{}", '{{"puzzle": "{}"}}', '"{}"', '"{}",', "7,{}"])
def test_the_statements_of_a_typed_puzzle_are_no_header(form, backtrack):
    header = "id,puzzle\n" * form.startswith("7")
    text = header + "".join(form.format(each) + "\n" for each in (LINE, DOTS, LINE, DOTS))
    records = backtrack("sudoku", "-", "--format", "json", "--max-nodes", 0, text=text).records
    assert [record.get("rules") for record in records] == [None, ["difference"]] * 2
    assert not any(record.get("not_applied") for record in records)


def test_a_typed_puzzle_after_other_text_is_refused():
    assert "must start its line" in givens_in(f"Monday: {DOTS}\n")[0]


def test_a_header_with_no_rows_is_listed_as_passed_over(backtrack):
    done = backtrack("sudoku", "-", text=f"{LINE}\n{','.join(f'c{cell}' for cell in range(81))}\n")
    assert "Passed over line 2" in done.stderr


def test_typed_jigsaws_in_a_column_of_a_sheet():
    row = "variant sudoku 1; size 4; regions 1122112233443344,,\n"
    assert [puzzle.size for puzzle in read(row * 2)] == [4, 4]


@pytest.mark.parametrize(
    "text",
    [
        'variant sudoku 1,,\r\nsize 4,,\r\n,,\r\n"regions aaab cabb",,\r\nregions ccdb cddd,,\r\n',
        "variant sudoku 1\nsize 4\nregions a a a b c a b b c c d b c d d d,,",
        ',"variant sudoku 1; size 4; regions aaabcabbccdbcddd",,',
        "variant sudoku 1; size 4; regions aaabcabbcc,bc,,,",
    ],
)
def test_commas_after_a_jigsaws_map_are_padding_unless_they_name_a_region(text):
    assert read(text) == read("variant sudoku 1; size 4; regions aaabcabbccdbcddd")


def test_a_title_in_a_column_of_a_sheet():
    (puzzle,) = read("variant sudoku 1,,\n# title: Cages,,\nsize 4,,\ncage 3 r1c1 r1c2,,\n")
    assert (puzzle.caption.title, puzzle.rules) == ("Cages", ("cage",))
