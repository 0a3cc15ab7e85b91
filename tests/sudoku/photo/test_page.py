import base64

from playwright.sync_api import expect

from tests.sudoku.photo.drawn import PUZZLE, Sheet, saved
from tests.sudoku.web.test_page import click, holds


def test_from_a_large_photograph_to_a_hint(tab):
    large = saved(Sheet("55" + PUZZLE[2:]).image.resize((700, 700)), "BMP")  # The page must make it smaller.
    tab.goto("/sudoku/#start=blank")
    with tab.expect_file_chooser() as chooser:
        click(tab, "Take a photo")
    chooser.value.set_files({"name": "photo.bmp", "mimeType": "image/bmp", "buffer": large})
    holds(tab, 1, 1, "5, given, doubtful")
    expect(tab.get_by_role("img", name="The picture, straightened")).to_be_visible()
    click(tab, "5", "3")  # Each moves on to the next doubtful cell.
    holds(tab, 1, 1, "5, given")
    holds(tab, 1, 2, "3, given")
    click(tab, "Play this puzzle", "Hint")
    expect(tab.locator("#hint-title")).to_contain_text("Single")


def test_a_file_that_is_no_picture(ask):
    assert "damaged or cut short" in ask("/sudoku/photo", file=base64.b64encode(PUZZLE.encode()).decode())
