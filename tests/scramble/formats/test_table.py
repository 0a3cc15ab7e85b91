"""Every line of a text is read or reported."""

import json

import openpyxl
import pytest

from backtrack import InputError
from puzzles import scramble
from tests.conftest import DATA

BUGS = scramble.read(DATA / "scramble" / "bugs.json")
LETTERS = "LgBS LBbg sLGB BglS SgsB GLsb gsbl SlgB lGSL".replace(" ", "\n")
DIGITS = ["0123", "4501", "2345", "6789", "1357", "2468", "9021", "3311", "7007"]


def lines(between=" ", start="", end=""):
    return "".join(start.format(n) + between.join(piece) + end + "\n" for n, piece in enumerate(BUGS.pieces, 1))


@pytest.mark.parametrize("text", [lines(), lines(","), lines(" ", "{}. "), LETTERS + "\n", "\n".join(DIGITS) + "\n"])
@pytest.mark.parametrize("note", ["Done", "END", "Bugs", "checked twice on Sunday", "9 pieces in all, I hope"])
def test_a_closing_note_is_reported(text, note):
    puzzle = scramble.parse(text + note)
    assert (puzzle.pieces, puzzle.notes) == (
        scramble.parse(text).pieces,
        (f"line 10, '{note}', was not read as a piece",),
    )


def test_a_title_and_a_legend():
    puzzle = scramble.parse("Ant, Bee, Cat, Dog\n\nSymbols: A, B, C, D\n" + lines(", ", "{}: "))
    assert (puzzle.name, puzzle.pieces, len(puzzle.notes)) == ("Ant, Bee, Cat, Dog", BUGS.pieces, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lines() + "cow:head pig:tail hen:head", "piece 10 has 3 edges"),
        ("cow:head pig:tail hen:head fox:tail\n" + lines(), "10 pieces"),
        (lines() + " ".join(BUGS.pieces[2]), "pieces 3 and 10 are the same"),
        (lines(",")[:60] + "\ntop,right,bottom,left\n" + lines(","), "above the header"),
        ("4\n" + "\n".join(map(" ".join, DIGITS)), "a 4x4 board takes 16"),
        ("yläosa,alaosa,vasen,oikea\n" + lines(","), "--sides"),
        ("lado alto,lado bajo,lado diestro,lado zurdo\n" + lines(","), "--sides"),
        ("x\n" * 400_000, "limit is 5,000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_looks_like_data_is_not_passed_over(text, cause):
    with pytest.raises(InputError, match=cause):
        scramble.parse(text)


def test_an_unknown_header_is_read_in_the_order_that_is_given():
    text = "ylä,ala,vasen,oikea\n" + "".join(f"{t},{b},{left},{r}\n" for t, r, b, left in BUGS.pieces)
    assert scramble.parse(text, sides="top,bottom,left,right").pieces == BUGS.pieces


def test_a_header_outranks_the_flag():
    puzzle = scramble.parse("top,right,bottom,left\n" + lines(","), sides="NSWE")
    assert (puzzle.pieces, "--sides was not used" in puzzle.notes[0]) == (BUGS.pieces, True)


@pytest.mark.parametrize(
    "text",
    [
        lines(",", "#{},"),
        lines(",", "#P{},"),
        lines(",", "Piece # {},"),
        lines(",", end=" # checked, twice"),
        "#,top,right,bottom,left,note\n" + lines(",", "{},", ',"see # 4, and // 5"'),
        "note,top,right,bottom,left\n" + lines(",", "box # {},"),
        "id,top,right,bottom,left\n" + lines(",", "p{},").replace("p3", "#p3"),
        "id,top,right,bottom,left\n" + lines(",", "#p{},"),
        "#" + lines(",").splitlines()[0] + "\n" + lines(","),
    ],
)
def test_a_hash_in_a_field_is_no_comment(text):
    assert scramble.parse(text).pieces == BUGS.pieces


@pytest.mark.parametrize(
    "text",
    [
        "edge1,edge2,edge3,edge4\n" + lines(","),
        lines('","', '"{}: ', '"'),
        lines(",", end=",checked"),
        lines(",", "{} "),
        "Garden bugs\nMore garden bugs\n" + lines(),
        lines("/"),
        "Small Garden Bugs Inside\n\n" + lines(),
        "Pictures: bee:head spider:head ladybug:head bee:tail\n" + lines(),
        f"```json\n// from the box\n{json.dumps(BUGS.pieces)}\n```\n",
    ],
)
def test_ordinary_variations(text):
    assert scramble.parse(text).pieces == BUGS.pieces


def test_a_column_for_each_picture_and_each_half():
    header = ",".join(f"{side}_picture,{side}_half" for side in ("top", "right", "bottom", "left"))
    assert scramble.parse(header + "\n" + lines(",").replace(":", ",")).pieces == BUGS.pieces


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(DIGITS),
        "3\n" + "\n".join(DIGITS),
        "3 3\n" + "\n".join(map(" ".join, DIGITS)),
        " ".join(DIGITS),
        "\n".join(" ".join(DIGITS[at : at + 3]) for at in (0, 3, 6)),
    ],
)
def test_tetravex(text):
    puzzle = scramble.parse(text, sides="top,left,right,bottom", turns=False)
    assert puzzle.pieces == tuple((top, right, bottom, left) for top, left, right, bottom in DIGITS)
    assert (puzzle.frame, puzzle.matching.rule, puzzle.turns, puzzle.notes) == (None, "same", False, ())


@pytest.mark.parametrize("sides", ["top,left", "top,top,left,right", "a,b,c,d", ""])
def test_sides_must_name_each_once(sides):
    with pytest.raises(InputError, match="each side once"):
        scramble.parse(LETTERS, sides=sides)


@pytest.mark.parametrize(
    "rows",
    [
        [["Bugs"], [], [None, "Piece", "Left", "Top", "Right", "Bottom"]]
        + [[None, number, piece[3], *piece[:3]] for number, piece in enumerate(BUGS.pieces, 1)],
        [["Bugs"]] + [[number, ", ".join(piece)] for number, piece in enumerate(BUGS.pieces, 1)],
    ],
)
def test_a_workbook(rows, tmp_path):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(tmp_path / "pieces.xlsx")
    assert scramble.read(tmp_path / "pieces.xlsx") == BUGS


@pytest.mark.parametrize(
    ("text", "more", "cause"),
    [
        (lines() + "bee:head bee:tail are twins\n", {"cols": 1}, "as 9 pieces or as 10; give --rows"),
        (lines() + "".join(f"#{line}\n" for line in lines().split("\n")[:7]), {}, "as 9 pieces or as 16"),
        ("# north south west east\n# NESW\n" + lines(), {}, "line 2: two comments give different orders"),
    ],
    ids=["a last line", "hashes", "orders"],
)
def test_two_readings_are_refused(text, more, cause):
    with pytest.raises(InputError, match=cause):
        scramble.parse(text, **more)


def test_a_title_does_not_stand_in_for_a_missing_piece():
    with pytest.raises(InputError, match="it has 8 pieces"):
        scramble.parse("A few garden colours\n" + "red blue green pink\nblue red pink pink\n" * 4)


@pytest.mark.parametrize(
    "text",
    [
        "Ladybug Bee Spider Grasshopper\n\n" + lines(),
        "id top right bottom left\n" + lines(" ", "{} "),
        "top,right,bottom,left,note\n" + lines(",", end=',"bent at\none corner"'),
        "| **Top** | **Right** | **Bottom** | **Left** |\n|---|---|---|---|\n" + lines("` | `", "| `", "` |"),
        lines(",", "{},", ",checked"),
    ],
    ids=lambda text: text[:20],
)
def test_more_variations(text):
    assert scramble.parse(text).pieces == BUGS.pieces
