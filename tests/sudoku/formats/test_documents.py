import itertools
import json

import pytest

from backtrack.errors import InputError
from puzzles.sudoku import formats
from puzzles.sudoku.geometry import boxed
from puzzles.sudoku.puzzle import written
from puzzles.sudoku.reading import ReadingOptions
from tests.sudoku import forms
from tests.sudoku.formats.helpers import FULL, ONE, ROWS, TWO, as_rows, givens_in, read, some_givens


def test_json_and_xml_puzzles_know_their_lines():
    assert [puzzle.line for puzzle in read(json.dumps([written(ONE), written(TWO)], indent=1))] == [2, 3]
    game = f'<game data="{written(ONE)}"/>\n'
    assert [puzzle.line for puzzle in read(f"<opensudoku>\n{game}{game}</opensudoku>")] == [2, 3]


def test_a_saved_opensudoku_game_gives_its_givens():
    cells = "".join(f"{given or 7}|-|{int(not given)}|" for given in ONE)
    assert givens_in(f'<opensudoku version="2"><game data="version: 1&#10;{cells}"/></opensudoku>') == [ONE]


def test_a_newer_opensudoku_game():
    cells = "".join(f"{given or 7}|3|0|{int(not given)}|" for given in ONE)
    text = f'<opensudoku2><folder name="a"><game cells_data="version: 4&#10;{cells}"/></folder></opensudoku2>'
    assert givens_in(text) == [ONE]


def ksudoku(givens, kind):
    values = "".join(chr(ord("a") + digit) if digit else "_" for digit in givens)
    graph = f'<graph type="{"sudoku" if kind == "Plain" else "custom"}" specific-type="{kind}"/>'
    return f"<!DOCTYPE ksudoku>\n<ksudoku><game><puzzle>{graph}<values>{values}</values></puzzle></game></ksudoku>"


@pytest.mark.parametrize("size", [4, 9, 16, 25])
def test_a_saved_ksudoku_game(size):
    assert givens_in(ksudoku(some_givens(1, size), "Plain")) == [some_givens(1, size)]


def test_the_variants_of_ksudoku():
    assert read(ksudoku(ONE, "XSudoku"))[0].geometry == boxed(9, diagonal=True)
    assert "'KillerSudoku'" in givens_in(ksudoku(ONE, "KillerSudoku"))[0]


def test_a_page_with_a_table_for_each_box():
    boxes = [[forms.html([row[c : c + 3] for row in ROWS[r : r + 3]]) for c in (0, 3, 6)] for r in (0, 3, 6)]
    page = f"<!DOCTYPE html><script>a = '{written(TWO)}'</script><table><tr><td>Menu<td>{forms.html(boxes)}</table>"
    assert givens_in(page) == [ONE]


def test_each_table_of_a_page_is_read_or_reported():
    one, short, two = read(forms.html(ROWS) + forms.html(ROWS[:8]) + forms.html(as_rows(TWO)))
    assert (one.givens, one.line, two.givens, two.line) == (ONE, 2, TWO, 23)
    assert "8 rows of 9" in str(short)


def test_minizinc_data_with_more_than_the_givens():
    puzzle, solution = (f"array2d(1..9, 1..9, {list(digits)});\n" for digits in (ONE, FULL))
    assert givens_in(f"% old = {solution}solution = {solution}x = {puzzle}" * 2) == [ONE, ONE]
    assert "'cages'" in read(f"x = {puzzle}cages = [| 3, 1, 2 | 4, 3, 4 |];")[0].not_applied[0]
    assert "80 cells" in givens_in(f"x = array2d(1..9, 1..9, {list(ONE[1:])});")[0]


@pytest.mark.parametrize("opening", ["<table>\n", "x = [|\n", "SAVEFILE:\n", "<ksudoku>\n"])
def test_a_document_has_a_size_limit(opening):
    with pytest.raises(InputError, match="longer than the limit"):
        list(formats.read(itertools.chain([opening], itertools.repeat("1" * 2**22 + "\n")), ReadingOptions()))
