import re
from urllib.parse import quote

import numpy as np
import pytest

from puzzles.sudoku.geometry import boxed
from puzzles.sudoku.puzzle import written
from tests.sudoku import forms
from tests.sudoku.formats.helpers import FULL, LINE, ONE, ROWS, TWO, givens_from, givens_in, read, some_givens

BLANKS = [cell for cell, digit in enumerate(ONE) if not digit]


def solo_id(givens, parameters="3x3"):
    text = re.sub(r"\.+", lambda run: chr(ord("a") - 1 + len(run[0])), "".join(f"_{d}_" if d else "." for d in givens))
    return parameters + ":" + re.sub(r"_(?=[a-z])|(?<=[a-z])_", "", text.replace("__", "_").strip("_"))


def packed(numbers, base):
    return "".join(np.base_repr(number, base).lower().rjust(2, "0") for number in numbers)


NOTATIONS = {
    "digits": forms.line(ROWS, "0"),
    "dots": LINE,
    "solo": solo_id(ONE),
    "hodoku": f":0000:x:{LINE}:::",
    "sudokuwiki": "S9B" + packed(ONE, 36),
    "older sudokuwiki": packed([1 << digit | 1 if digit else 1022 for digit in ONE], 32),
}


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize(
    "pattern",
    ["{}", "https://example.org/play/?s={}", "http://example.org/a.htm?level=3&bd={}&t=1700000000",
     "www.example.org/{}/", "example.org/solo.html#{}", "https://example.org/#/play/{}"],
)  # fmt: skip
def test_a_notation_alone_or_in_a_link(notation, pattern):
    text = pattern.format(NOTATIONS[notation] if pattern == "{}" else quote(NOTATIONS[notation]))
    assert givens_from(text) == [ONE]
    assert givens_in(f"{text}\n{written(TWO)}\n" * 30) == [ONE, TWO] * 30
    if pattern != "{}":
        assert givens_in(f"Try [this]({text}), or <{text}>.\n1. {text} # hard\n") == [ONE, ONE]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://example.org/puzzles/12", "never fetched"),
        (f"https://example.org/?p={LINE[1:]}", "80 cells"),
        (solo_id(ONE, "3x3k"), "no cages"),
        (solo_id(ONE) + "5a", "Solo id has"),
        (NOTATIONS["sudokuwiki"][:-2], "160 characters"),
        ("S9B" + "zz" * 81, "damaged"),
        (f":0100:8:+{LINE[1:]}:::", "80 cells"),
        (f":0100:8:{LINE}:12 345::", "'12'"),
    ],
    ids=lambda value: value[:24],
)
def test_the_message_names_the_cause(text, cause):
    (message,) = givens_from(text)
    assert cause in message


@pytest.mark.parametrize("page", ["killersudoku.aspx", "SudokuX.aspx", "anti-knight/daily"])
def test_a_link_to_a_variants_page_names_what_was_left_out(page):
    (puzzle,) = read(f"https://example.org/{page}?bd={LINE}")
    assert puzzle.not_applied == (f"the linked page '{page.split('.')[0].split('/')[0]}'",)


def test_a_link_that_has_passed_for_a_path():
    assert givens_from(f"https:/example.de/x/play?bd={LINE}") == [ONE]


@pytest.mark.parametrize("pattern", [":0100:8:{}:{}:823::", ":0901-1:x:{}:{}:::5", "{}:{}"])
@pytest.mark.parametrize("placed", [0, 2])
def test_hodoku_progress(pattern, placed):
    grid = "".join(f"+{FULL[cell]}" if cell in BLANKS[:placed] else text for cell, text in enumerate(LINE))
    removed = " ".join(f"{digit}{BLANKS[-1] // 9 + 1}{BLANKS[-1] % 9 + 1}" for digit in (1, 9))
    for puzzle in read((pattern.format(grid, removed) + "\n") * 50):
        assert puzzle.givens == tuple(FULL[c] if c in BLANKS[:placed] else given for c, given in enumerate(ONE))
        assert [puzzle.marks[cell] for cell in BLANKS[-2:]] == [0b111111111, 0b011111110]


def test_sudokuwiki_progress():
    (puzzle,) = read("S9B" + packed([9, 10, 18, 18 + 0b101, *[0] * 77], 36))
    assert puzzle.marks[:5] == (1 << 8, 1, 1 << 8, 0b101, 0b111111111)


@pytest.mark.parametrize(
    ("parameters", "box", "diagonal"), [("2x3", (2, 3), False), ("3x2xdb", (3, 2), True), ("4x4", (4, 4), False)]
)
def test_a_solo_id_states_its_shape(parameters, box, diagonal):
    givens = some_givens(1, box[0] * box[1])
    saved = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :4:Solo\nPARAMS  :3:{}\nDESC    :9:{}\n"
    for text in solo_id(givens, parameters), saved.format(*solo_id(givens, parameters).split(":")):
        (puzzle,) = read(text)
        assert (puzzle.givens, puzzle.geometry) == (givens, boxed(box[0] * box[1], box, diagonal))


def test_a_jigsaw_that_solo_made():
    (puzzle,) = read("6jx:a2c1j4b5j6c1a,aababaafaaed_c__b_c_ca_")
    assert (puzzle.geometry.region_word, puzzle.geometry.diagonal) == ("region", True)
    assert puzzle.givens[:6] == (0, 2, 0, 0, 0, 1)
    assert "".join(map(str, puzzle.geometry.regions)) == "001122 001122 001122 344444 333554 335555".replace(" ", "")


@pytest.mark.parametrize("between", ["/", "-", "%0A"])
def test_a_link_that_parts_the_rows(between):
    assert givens_from("https://example.org/" + between.join(map("".join, ROWS))) == [ONE]


def test_a_link_with_no_puzzle_gets_a_warning(caplog):
    assert givens_in(f"https://example.org/thread/{'1234' * 8}\n{LINE}") == [ONE]
    assert "line 1 holds no puzzle" in caplog.text
