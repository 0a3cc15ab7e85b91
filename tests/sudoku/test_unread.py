import pytest

from puzzles.sudoku.unread import variants_in


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("Anti-knight Sudoku", {"anti-knight"}),
        ("ANTI KING, non-consecutive", {"anti-king", "nonconsecutive"}),
        ("Knight's move", {"anti-knight"}),
        ("Killer #12", {"cage"}),
        ("Sudoku X", {"diagonal"}),
        ("X-Sudoku 7", {"diagonal"}),
        ("Thermosudoku", {"thermometer"}),
        ("Arrow Sudoku", {"arrow"}),
        ("Skyscraper Sudoku", {"skyscraper"}),
        *((title, set()) for title in ("Very hard", "Skyscraper example", "Skyscraper", "X-Wing", "Sudoku X-Wing")),
        *((title, set()) for title in ("Sudoku 9 x 9", "Symmetry: diagonal", "Grid 01", "Evening Star", "By Ann King")),
    ],
)
def test_the_variants_that_a_title_names(title, names):
    assert variants_in(title) == names
