"""Lines that are no part of a puzzle: titles, notes and footers."""

import logging

import pytest

from puzzles.sudoku import formats
from puzzles.sudoku.puzzle import Block, written
from puzzles.sudoku.reading import ReadingOptions
from tests.sudoku import forms
from tests.sudoku.formats.helpers import FULL, LINE, ONE, ROWS, TWO, as_rows, givens_in, read, some_givens

GRID, OTHER = forms.joined(ROWS, " "), forms.joined(as_rows(TWO), " ")


def marked(text, **rules):
    return ["knight" in "".join(puzzle.not_applied).lower() for puzzle in read(text, **rules)]


@pytest.mark.parametrize(
    "text",
    [
        f"Anti-knight Sudoku\n{GRID}",
        f"# Anti-knight\n\nby Ann\nNormal rules apply too.\n{GRID}",
        f"{GRID}\nRules: anti-knight\n",
        f"{LINE}\n# anti-knight\n",
        forms.noted(GRID, " (anti-knight)"),
        forms.noted(GRID, " # anti-knight", 0),
        f"{LINE} anti-knight",
        "Anti-knight no. 4,,,,,,,,\n" + forms.joined(ROWS, ",", ""),
        f"<html><title>Anti-knight\nSudoku</title>{forms.html(ROWS)}",
        f"<h1>Anti-knight</h1>{forms.html(ROWS)}",
        f"name,puzzle\nAnti-knight #4,{LINE}",
        f'<opensudoku><name>Anti-knight</name><game data="{LINE}"/></opensudoku>',
    ],
    ids=range(12),
)
def test_a_variant_that_is_named_beside_a_puzzle(text):
    assert givens_in(text) == [ONE]
    assert marked(text) == [True]
    assert marked(text, anti_knight=True) == [False]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Monday\n{GRID}Anti-knight\n{OTHER}", [False, True]),
        (f"{GRID}\nAnti-knight\n\n{OTHER}", [False, True]),
        (f"Anti-knight\nGrid 1\n{GRID}Grid 2\n{OTHER}\nClassic\n{GRID}", [True, True, False]),
        (f"{GRID}Anti-knight rules\n\n# classic\n{OTHER}", [True, False]),
    ],
    ids=range(4),
)
def test_which_puzzles_a_title_belongs_to(text, expected):
    assert marked(text) == expected


@pytest.mark.parametrize("header", ["", "puzzle,name\n"])
def test_the_fast_path_misses_no_name(header):
    plain = f"{LINE},easy\n" * 100
    assert marked(f"{header}{plain}{LINE},Anti-knight\n{plain}") == [False] * 100 + [True] + [False] * 100
    assert marked(f"{header}{plain}\n# Anti-knight\n{plain}") == [False] * 100 + [True] * 100
    assert marked(f"# Anti-knight\n{header}{plain}") == [True] * 100


def test_a_name_among_many_ids():
    ids = ["".join("ghjkmnpqrs"[int(digit)] for digit in str(number)) for number in range(300)]
    text = "".join(f"{name} {LINE}\n" for name in [*ids, "Knight's move", *ids])
    assert marked(text) == [False] * 300 + [True] + [False] * 300


def test_the_name_of_a_technique_keeps_the_fast_path():
    entries = formats.read([f"{LINE} # X-Wing, hard\n" * 100], ReadingOptions())
    assert [len(entry) for entry in entries if isinstance(entry, Block)] == [99]


def test_unused_lines_are_reported_once(caplog):
    caplog.set_level(logging.INFO, "backtrack")
    assert givens_in("# a comment\n" + "".join(f"Grid {n}\n{GRID}" for n in range(50))) == [ONE] * 50
    assert caplog.messages == ["Passed over line 2 'Grid 0', line 12 'Grid 1', line 22 'Grid 2' and 47 more lines."]


def test_a_clean_file_gets_no_report(caplog):
    caplog.set_level(logging.INFO, "backtrack")
    assert givens_in("# a comment\n" + forms.SPACED["forum"](ROWS)) == [ONE]
    assert caplog.messages == []


@pytest.mark.parametrize(
    "extra",
    [
        "[History]\nr1c1=3\nr1c2=4\n\n",
        "[History]\n",
        f"[Solution]\n{written(FULL)}\n",
        f"[State]\n{forms.joined(as_rows(FULL), '')}",
        "[PencilMarks]\n" + ",,12345,,,,,,\n" * 9 + "[History]\nr1c1=3\n",
    ],
    ids=range(5),
)
@pytest.mark.parametrize("following", [OTHER, written(TWO)], ids=["grid", "line"])
def test_puzzles_after_a_section_of_a_saved_game(extra, following):
    assert givens_in(f"[Puzzle]\n{forms.joined(ROWS, '')}{extra}{following}") == [ONE, TWO]


@pytest.mark.parametrize("note", [" ED=1.5/1.2/1.2", " 7.2", " ok", " easy", " (12)"])
@pytest.mark.parametrize("between", ["", " "])
@pytest.mark.parametrize("size", [9, 16])
def test_a_note_after_the_last_row(size, between, note):
    givens = some_givens(1, size)
    assert givens_in(forms.noted(forms.joined(as_rows(givens), between), note)) == [givens]


@pytest.mark.parametrize("unit", ["-", "%", "kg"])
def test_a_row_of_units_is_no_puzzle(unit):
    header, cells = ",".join(f"c{cell}" for cell in range(81)), ",".join(map(str, ONE))
    assert givens_in(f"{header}\n{','.join([unit] * 81)}\n{cells}") == [ONE]
    assert givens_in(f"id,puzzle,rating\n-,,{unit}\n1,{LINE},2.5") == [ONE]


def test_a_row_of_dashes_under_a_sheet_s_header():
    assert givens_in("a,b,c,d,e,f,g,h,i\n" + "-," * 8 + "-\n" + forms.joined(ROWS, ",", "")) == [ONE]
