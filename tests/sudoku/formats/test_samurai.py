"""Reading a samurai."""

import json

import pytest

from puzzles import sudoku
from puzzles.sudoku.geometry import SAMURAI, Clue
from puzzles.sudoku.puzzle import STANDARD
from puzzles.sudoku.render.terminal import draw
from tests.sudoku import forms
from tests.sudoku.formats.helpers import ONE, ROWS, givens_in, read
from tests.sudoku.samurai import GIVENS, PATH, PICTURE, PLACES

LINE = "".join(PICTURE).replace(" ", "")
HEADER = "variant sudoku 1\n"


def table(blank, gap):
    """With None for the gap, the rows have only their own cells."""
    symbols = {".": blank, " ": gap}
    return [[symbols.get(each, each) for each in row if gap is not None or each != " "] for row in PICTURE]


def text(between, blank, gap, trimmed=False):
    rows = (between.join(row) for row in table(blank, gap))
    return "".join((row.rstrip() if trimmed else row) + "\n" for row in rows)


def in_boxes(wall, gap):
    return "".join(wall.join(map("".join, zip(*[iter(row)] * 3, strict=True))) + "\n" for row in table(".", gap))


def in_bands(whole, between):
    rows = whole.splitlines(keepends=True)
    return between.join("".join(rows[at : at + 3]) for at in range(0, 21, 3))


def numbers(gap):
    return [[int(each) for each in row] for row in table("0", gap)]


FORMS = {
    "spaces in the gaps": text("", ".", " ", trimmed=True),
    "dots in the gaps": text("", "0", "."),
    "dots everywhere": text("", ".", "."),
    "no gaps": text("", "0", None),
    "stars and no gaps": text("", "*", None),
    "dashes for blanks": text("", "-", " "),
    "x in the gaps": text(" ", "0", "x"),
    "-1 in the gaps": text(" ", "0", "-1"),
    "no gaps after the middle grid": "".join(row.rstrip().replace(" ", "-") + "\n" for row in PICTURE),
    "spaced": text(" ", ".", " "),
    "spaces for blanks": text("", " ", " ", trimmed=True),
    "spaced with spaces for blanks": text(" ", " ", " "),
    "boxes": in_boxes(" ", " "),
    "walls": in_boxes("|", " "),
    "walls and rules": in_bands(in_boxes("|", " "), "-" * 21 + "\n"),
    "bands": in_bands(text(" ", ".", " "), "\n"),
    "bands with dots": in_bands(text("", "0", "."), "\n"),
    "our drawing": draw(GIVENS, SAMURAI, "123456789") + "Rules applied: samurai.\n",
    "csv": text(",", "", ""),
    "csv with zeros": text(";", "0", ""),
    "csv with no gaps": text(",", "0", None),
    "tabs, trimmed": text("\t", "", "", trimmed=True),
    "a sheet with a margin": forms.joined([[""] * 21, *table("", ""), [""] * 21], ",", start=",", end=",,"),
    "labelled sheet": forms.labelled(table("", ""), ",", ""),
    "labelled short rows": forms.labelled(table(".", None), " ", "."),
    "html": forms.html(table(".", ".")),
    "a title": "Samurai Sudoku No. 12\n\n" + text("", ".", " "),
    "a line": LINE,
    "a line with its gaps": "".join(PICTURE).replace(" ", "."),
    "json": json.dumps(numbers("-1")),
    "json with no gaps": json.dumps({"type": "samurai", "puzzle": numbers(None)}),
    "json strings": json.dumps(PICTURE, indent=1),
    "typed": HEADER + "samurai\n" + text("", ".", " "),
    "typed with dots": HEADER + text(" ", "0", "."),
    "typed givens": HEADER
    + "Samurai\n"
    + "".join(f"given {d} r{row + 1}c{col + 1}\n" for d, (row, col) in zip(GIVENS, PLACES, strict=True) if d),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form(form):
    (puzzle,) = read(FORMS[form])
    assert (puzzle.geometry, puzzle.givens, puzzle.marks) == (SAMURAI, GIVENS, None)


@pytest.mark.parametrize("form", ["spaces in the gaps", "dots in the gaps", "no gaps", "csv with zeros"])
def test_several_beside_a_classic_one(form):
    assert givens_in(FORMS[form] * 2 + "\n" + forms.joined(ROWS, "")) == [GIVENS, GIVENS, ONE]


def changed(form, line, edit):
    rows = FORMS[form].splitlines()
    return "\n".join([*rows[: line - 1], *edit(rows[line - 1]), *rows[line:]])


@pytest.mark.parametrize(
    ("damaged", "message"),
    [
        (changed("no gaps", 2, lambda row: [row[1:]]), "line 2 has 17 cells, and that row of this samurai needs 18"),
        (changed("no gaps", 11, lambda row: [row + "0"]), "line 11 has 10 cells, and that row of this samurai needs 9"),
        (changed("no gaps", 8, lambda row: []), "this samurai has 20 rows, and needs 21"),
        (changed("dots in the gaps", 2, lambda row: [row[3:]]), "line 2 has 18 cells"),
        (changed("dots in the gaps", 2, lambda row: [row[:9] + "5" + row[10:]]), "r2c10 is not empty"),
        (changed("dots in the gaps", 9, lambda row: [row[:-1] + "O"]), "r9c21 is 'O', which is not a digit of a sam"),
        (text("", "0", "#"), "use --blank '#'"),
        (LINE[1:], "it has 368 cells, and a samurai has 369"),
        (HEADER + "samurai\n" + LINE[1:], "the grid has 368 cells, and a samurai needs 369"),
        (HEADER + "samurai\ngiven 1 r1c10", "r1c10, which is off the samurai"),
        (HEADER + "samurai\ncage 9 r1c9-r1c13", "is not along a row"),
        (HEADER + "samurai\nsize 6", "it takes no size or regions"),
        (HEADER + "samurai\nsandwich 9 r1c1-r1c9", "'sandwich' needs a single grid"),
    ],
)
def test_a_slip_is_named(damaged, message):
    errors = givens_in(damaged)
    assert errors
    assert all(message in error for error in errors)


def test_a_grid_of_21_digits_is_not_taken_for_one():
    empty, full = "." * 441, "".join(STANDARD[(row + col) % 21] for row in range(21) for col in range(21))
    puzzles = [*read(empty), *read(full), *read(FORMS["dots everywhere"], size=21), *read(HEADER + "size 21")]
    assert [puzzle.size for puzzle in puzzles] == [21] * 4


def test_options():
    assert givens_in(LINE, box=(3, 3), size=9) == [GIVENS]
    assert givens_in(text("", "0", "#"), blank="#") == [GIVENS]
    assert "cannot go with --jigsaw" in givens_in(f"{LINE}\n{LINE}", jigsaw=True)[0]


@pytest.mark.parametrize("form", ["typed", "line"])
def test_converted_and_read_back(plain, form):
    puzzle = sudoku.parse(PATH)
    marked = sudoku.parse(f"{puzzle}; marks 1 2 3 r{PLACES[GIVENS.index(0)][0] + 1}c{GIVENS.index(0) + 1}")
    assert sudoku.parse(sudoku.convert(puzzle, form, solution=True, title="Samurai")) == puzzle
    assert sudoku.parse(sudoku.convert(marked, form)) == marked != puzzle


def test_clues_are_kept_in_the_typed_form():
    puzzle = sudoku.parse("variant sudoku 1; samurai; diagonal; cage 10 r7c9-r7c11; anti-king")
    cage = Clue("cage", tuple(PLACES.index((6, col)) for col in (8, 9, 10)), (10,))
    assert (puzzle.rules, puzzle.variant[0]) == (("samurai", "diagonal", "cage", "anti-king"), cage)
    assert sudoku.parse(sudoku.convert(puzzle, "typed")) == sudoku.parse(str(puzzle)) == puzzle


@pytest.mark.parametrize("form", ["sudokupad", "f-puzzles"])
def test_a_link_is_refused_by_name(backtrack, form):
    done = backtrack("sudoku", "convert", PATH, "--to", form)
    assert (done.returncode, done.stdout) == (2, "")
    assert "cannot hold a samurai; the typed form can" in done.stderr
