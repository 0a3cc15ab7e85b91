"""The main paths, in a browser."""

from playwright.sync_api import expect

from puzzles import scramble
from tests.sudoku.web.test_page import click

NAME = "<img src=x>"


def test_entering_and_saving(tab):
    tab.goto("/scramble/#tab=new")
    tab.locator("#blank").get_by_label("Rows").select_option("1")
    tab.locator("#blank").get_by_label("Columns").select_option("2")
    click(tab, "Start with empty pieces")
    tab.get_by_label("Name of picture 1").fill("b")
    expect(tab.locator("#entered")).to_contain_text("Two pictures are called")
    expect(tab.get_by_label("Name of picture 1")).to_have_value("b")
    tab.get_by_label("Name of picture 1").fill(NAME)
    click(tab, f"{NAME}:head", "B:tail")
    tab.keyboard.type("55")
    tab.reload()
    expect(tab.get_by_role("button", name="4 edges to go")).to_be_disabled()
    tab.keyboard.type("277")
    click(tab, "D:head")
    tab.get_by_role("button", name="Piece 2, left edge").click(position={"x": 10, "y": 80})
    click(tab, "C:head", "Solve it")
    expect(tab.locator("#verdict")).to_contain_text("exactly one")
    with tab.expect_download() as download:
        click(tab, "Save", "Save the pieces file")
    pieces = (f"{NAME}:head", "B:tail", "C:head", "C:head"), (f"{NAME}:tail", "D:head", "D:head", "C:head")
    assert scramble.read(download.value.path()).pieces == pieces


def test_a_slip_is_applied_and_the_solution_revealed(tab):
    tab.goto("/")
    tab.get_by_text("Solve this one").click()
    expect(tab.locator("#verdict")).to_contain_text("exactly one")
    click(tab, "Pieces")
    for key in [*["ArrowDown"] * 5, "ArrowRight", "6"]:
        tab.locator("#finish").press(key)
    click(tab, "Solve it")
    tab.get_by_role("button", name="Piece 6, right edge: ladybug:tail; apply").click(position={"x": 100, "y": 55})
    click(tab, "Reveal one piece")
    expect(tab.locator("#layout li")).to_have_text(["Row 1, place 1 Piece 9, ¼ turn right"])
    click(tab, "Show the solution")
    expect(tab.locator("#layout li").nth(4)).to_have_text("Row 2, place 2 Piece 6, not turned")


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
    expect(tab.frame_locator("iframe").locator(".stage h2")).to_have_text(["row-major", "center-first"])
    click(tab, "← Back to the puzzle")
    expect(tab.get_by_role("row", name="nodes").first).to_contain_text("523")
