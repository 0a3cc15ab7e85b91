"""The main paths, in a browser."""

import random
from urllib.parse import urlencode

from playwright.sync_api import expect

from puzzles import scramble
from puzzles.scramble.web.source import source_of
from tests.scramble import naive
from tests.sudoku.web.test_page import click

NAME = "<img src=x>"


def edge(tab, name):
    return tab.get_by_role("button", name=name)


def click_edge(tab, name):
    """An edge's button is a square that is cut to a triangle, so its middle would miss."""
    box = edge(tab, name).bounding_box()
    side = edge(tab, name).evaluate("button => Number(button.style.getPropertyValue('--side'))")
    x, y = [(0.5, 0.1), (0.9, 0.5), (0.5, 0.9), (0.1, 0.5)][side]
    tab.mouse.click(box["x"] + x * box["width"], box["y"] + y * box["height"])


def start_empty(tab, rows, cols):
    tab.goto("/scramble/#tab=new")
    tab.locator("#blank").get_by_label("Rows").select_option(str(rows))
    tab.locator("#blank").get_by_label("Columns").select_option(str(cols))
    click(tab, "Start with empty pieces")
    expect(tab.locator("#finish")).to_have_text(f"{4 * rows * cols} edges to go")


def test_entering_and_saving(tab):
    start_empty(tab, 1, 2)
    tab.get_by_label("Name of picture 3").fill("d")
    tab.get_by_label("Name of picture 1").fill(NAME)
    expect(tab.locator("#naming")).to_contain_text("Picture 4 repeats the name 'D'")
    click(tab, f"{NAME}:head", "B:tail")
    tab.keyboard.type("55")
    tab.reload()
    expect(tab.get_by_role("button", name="4 edges to go")).to_be_disabled()
    assert [field.input_value() for field in tab.locator("#palette input").all()] == [NAME, "B", "d", "D"]
    click(tab, "Undo", "Redo")
    tab.keyboard.type("277")
    tab.get_by_label("Name of picture 3").fill("C")
    tab.get_by_role("button", name="D:head", exact=True).dblclick()  # The second click must not reach piece 1.
    click_edge(tab, "Piece 2, left edge: D:head")
    click(tab, "C:head", "Solve it")
    expect(tab.locator("#verdict")).to_contain_text("exactly one")
    with tab.expect_download() as download:
        click(tab, "Save", "Save the pieces file")
    pieces = (f"{NAME}:head", "B:tail", "C:head", "C:head"), (f"{NAME}:tail", "D:head", "D:head", "C:head")
    assert scramble.read(download.value.path()).pieces == pieces


def test_the_palette_stays_still_and_the_edge_stays_in_view(tab):
    start_empty(tab, 6, 2)
    half = tab.get_by_role("button", name="A:head", exact=True)
    for pieces_on in 0, 10, 1:
        for _ in range(pieces_on):
            tab.keyboard.press("ArrowDown")
        box = half.bounding_box()
        half.click()
        assert half.bounding_box() == box
        expect(tab.locator("#edges > :has([aria-current=true])")).to_be_in_viewport(ratio=0.99)
        tab.evaluate("scrollBy(0, 50)")
    expect(tab.locator("#asking")).to_contain_text("Piece 12, left edge")


def test_a_swap_is_applied_and_taken_back(tab):
    tab.goto("/")
    tab.get_by_text("Solve this one").click()
    expect(tab.locator("#verdict")).to_contain_text("exactly one")
    click(tab, "Pieces")
    for key in [*["ArrowDown"] * 7, "8"]:
        tab.keyboard.press(key)
    click(tab, "Solve it")
    expect(tab.locator("#verdict")).to_contain_text("any one of these 15 mistakes")
    expect(tab.locator(".suspect")).to_have_count(16)  # One edge is in two of them, and two of them have two edges.
    tab.evaluate("scrollTo(0, 0)")
    click_edge(tab, "Piece 8, top edge: spider:tail; may be wrong")
    click(tab, "Reveal one piece")
    expect(tab.locator("#layout li")).to_have_text(["Row 1, place 1 Piece 9, ¼ turn right"])
    click(tab, "Show the solution")
    expect(tab.locator("#layout li").nth(4)).to_have_text("Row 2, place 2 Piece 6, not turned")
    expect(tab.get_by_text("If two of your pieces do not fit")).to_be_visible()
    tab.evaluate("scrollTo(0, 0)")
    click_edge(tab, "Piece 9, top edge")
    expect(tab.locator("#asking")).to_contain_text("Piece 9, top edge")
    tab.get_by_label("Name of picture 4").fill("tick")
    click(tab, "Solve", "Undo the change that was applied")
    expect(edge(tab, "Piece 8, top edge: tick:tail; may be wrong")).to_be_enabled()


def test_loading_generating_and_racing(tab):
    tab.goto("/scramble/#tab=new")
    tab.get_by_label("Seed").fill("5")
    click(tab, "Make a puzzle")
    label = scramble.generate(seed=5).puzzle.pieces[8][3]
    expect(tab.get_by_role("button", name=f"Piece 9, left edge: {label}")).to_be_visible()
    click(tab, "New")
    tab.get_by_label("Or paste or drop a file").fill("LgBS LBbg sLGB BglS SgsB GLsb gsbl SlgB lGSL")
    click(tab, "Read it")
    expect(tab.get_by_role("button", name="Piece 1, right edge: g")).to_be_visible()
    click(tab, "Race", "Start the race")
    orders = ["row-major", "center-first"]
    expect(tab.frame_locator("iframe").locator(".stage h2")).to_have_text(orders)
    tab.evaluate("history.back()")
    expect(tab.locator("#viewer")).to_be_hidden()
    expect(tab.get_by_role("row", name="nodes").first).to_contain_text("523")
    expect(tab.locator("#race option:checked")).to_contain_text(orders)
    expect(tab.locator("#table th[scope=col]")).to_have_text(orders)
    click(tab, "Recent")
    expect(tab.locator("#recent svg")).to_have_count(3)
    assert len({picture.inner_html() for picture in tab.locator("#recent svg").all()}) == 3


def test_a_count_shows_progress_and_can_be_cancelled(tab):
    source = source_of(naive.as_puzzle(naive.solvable_pieces(random.Random(3), 5, 5, 1), 5, 5))
    tab.goto(f"/scramble/#tab=solve&{urlencode(source)}")
    click(tab, "Count the solutions")
    expect(tab.locator("#so-far")).to_contain_text("solutions so far")
    click(tab, "Cancel")
    expect(tab.locator("#counted")).to_contain_text("Cancelled. It has at least")
