"""The main paths, in a browser."""

import json
import re
import threading
from urllib.parse import quote

import pypdf
import pytest
from playwright.sync_api import expect

from puzzles import sudoku
from puzzles.sudoku.web.source import EXAMPLE
from tests.conftest import DATA

SMALL = "1..4.4...1.33.4."
ROWS = "12.4", ".41.", ".1.3", "4.2."
UNRATED = "1..............."  # It has many solutions, so the page starts no rating beside a test's own task.

pytestmark = pytest.mark.usefixtures("plain")


def click(tab, *names):
    for name in names:
        tab.get_by_role("button", name=name, exact=True).or_(tab.get_by_role("tab", name=name)).click()


def cell(tab, row, col):
    return tab.locator(f"[role=gridcell][aria-label^='Row {row}, column {col}:']")


def holds(tab, row, col, words):
    expect(cell(tab, row, col)).to_have_accessible_name(f"Row {row}, column {col}: {words}")


def wait_for_the_player_to_close(tab):
    """Its entry leaves the browser's history a moment after it is hidden."""
    expect(tab.locator("#viewer")).to_be_hidden()
    tab.evaluate("history.state?.isPlayer && new Promise((done) => addEventListener('popstate', () => done()))")


def paste(tab, text):
    script = """text => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    tab.evaluate(script, text)


def test_entering_by_keyboard(tab):
    tab.goto("/")
    tab.get_by_role("region", name="Sudoku").get_by_text("Enter your own").click()
    tab.locator("#blank select").select_option("4")
    click(tab, "Start an empty grid")
    expect(tab.get_by_role("gridcell")).to_have_count(16)
    tab.keyboard.type("11")
    holds(tab, 1, 1, "1, given, clash")
    expect(tab.locator("#verdict")).to_contain_text("r1c1 and r1c2 are both 1")
    tab.keyboard.press("Backspace")
    expect(tab.locator("#verdict")).to_contain_text("more than one solution")
    tab.keyboard.type("2 4 41  1 34 2 ")
    expect(tab.locator("#verdict")).to_contain_text("exactly one")
    assert tab.url.endswith("puzzle=12.4.41..1.34.2.")
    click(tab, "Link")
    link = tab.locator("#link").input_value()
    assert link.endswith("2.&v=1")
    tab.goto("/")
    tab.goto(link)
    click(tab, "Play this puzzle")
    expect(tab.get_by_role("button", name="Undo")).to_be_disabled()


def test_playing_survives_a_reload(tab):
    tab.goto("/")
    tab.get_by_text("Play this one").click()
    expect(tab.locator("#rating")).to_contain_text(re.compile(r"4.2, hard.* \d+ minutes"))
    cell(tab, 1, 2).click()
    click(tab, "9", "Marks")
    cell(tab, 1, 3).click()
    click(tab, "7")
    tab.keyboard.press("9")
    tab.reload()
    holds(tab, 1, 3, "marks 7 9")
    click(tab, "Undo")
    holds(tab, 1, 3, "marks 7")
    click(tab, "Redo", "Check my entries")
    holds(tab, 1, 2, "9, wrong")
    click(tab, "Erase what is wrong")
    tab.get_by_label("Automatic pencil marks").check()
    holds(tab, 1, 2, "marks 2 5 9")
    click(tab, "Hint")
    expect(tab.locator("#hint-text")).to_have_text("Look in box 3.")
    shaded = tab.locator(".nudge").evaluate_all("all => all.map(each => each.getBBox()).map(({ x, y }) => [x, y])")
    assert sorted(shaded) == [[x, y] for x in (600, 700, 800) for y in (0, 100, 200)]
    tab.keyboard.press("Space")
    expect(tab.locator("#pencil")).to_have_attribute("aria-pressed", "true")
    expect(tab.locator(".placed")).to_have_count(0)
    click(tab, "Show me")
    expect(tab.locator(".placed")).to_have_count(1)
    click(tab, "Apply")
    holds(tab, 1, 7, "8")
    tab.goto("/")
    tab.get_by_text("Continue: 9 × 9, hard; 1 of").click()
    holds(tab, 1, 7, "8")


def test_a_puzzle_is_begun_in_one_tab_and_finished_in_another(tab):
    solution, other = "1234341221434321", tab.context.new_page()
    for page in tab, other:
        page.goto(f"/sudoku/#puzzle=..{solution[2:]}")
        expect(page.locator("#rating")).to_contain_text("easy")
    tab.evaluate("void (window.heard = new Promise(done => addEventListener('storage', () => done())))")
    click(other, solution[0])
    tab.evaluate("heard.then(() => dispatchEvent(new Event('focus')))")
    holds(tab, 1, 1, solution[0])
    click(tab, solution[1])
    expect(tab.locator("#advice")).to_contain_text("Solved")


def test_pasting_and_bad_input(tab):
    tab.goto("/sudoku/#v=1&puzzle=%3Cimg+src%3Dx%3E")
    expect(tab.locator("#notice")).to_contain_text("The link cannot be opened")
    click(tab, "Enter")
    tab.get_by_label("Or paste or drop a puzzle").fill(EXAMPLE[:-1])
    click(tab, "Read it")
    expect(tab.locator("#load .message")).to_contain_text("80")
    tab.reload()
    expect(tab.get_by_label("Or paste or drop a puzzle")).to_have_value(EXAMPLE[:-1])
    tab.locator("#file").set_input_files(DATA / "sudoku/16x16.txt")
    expect(tab.get_by_role("gridcell")).to_have_count(256)
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "two.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    tab.evaluate(drop, f"{SMALL}\n4...............\n")
    tab.get_by_label("Which puzzle, from 1 to 2").fill("2")
    tab.keyboard.press("Enter")
    holds(tab, 1, 1, "4, given")


def test_generating_explaining_watching_and_printing(tab, japanese_font):
    tab.goto(f"/sudoku/#puzzle={UNRATED}&tab=new")
    form, player = tab.locator("#generate"), tab.frame_locator("iframe")
    form.get_by_label("Size").select_option("6")
    form.get_by_label("Seed").fill("7")
    click(tab, "Make a puzzle")
    expect(tab.locator("#advice")).to_contain_text("seed 7")
    (made,) = sudoku.generate(size=6, level="easy", clues="newspaper", symmetry="rotate180", seed=7)
    assert tab.url.endswith(f"puzzle={made.puzzle}")
    click(tab, "Solve", "Show the solution")
    expect(cell(tab, 6, 6)).to_have_accessible_name(re.compile(f": {made.solution[-1]}"))
    click(tab, "Explain it step by step")
    player.get_by_role("button", name="End").click()
    expect(player.locator("#ending")).to_contain_text("Solved in")
    tab.keyboard.press("Escape")
    wait_for_the_player_to_close(tab)
    click(tab, "Watch", "Watch the search")
    expect(player.locator(".stage h2")).to_have_text(["row-major", "fewest-candidates"])
    click(tab, "← Back to the puzzle")
    expect(tab.get_by_role("row", name="dead ends")).to_be_visible()
    click(tab, "Solve", "Count the solutions")
    expect(tab.locator("#counted")).to_have_text("It has exactly 1 solution.")
    click(tab, "Print")
    tab.get_by_label("Language").select_option("ja")
    tab.get_by_label("for Amazon KDP").check()
    with tab.expect_download() as download:
        click(tab, "Download this puzzle as PDF")
    book = pypdf.PdfReader(download.value.path())
    assert (book.outline, "解答" in book.pages[-1].extract_text()) == ([], True)


def test_cancelling_stops_the_work_and_another_tab_is_answered_meanwhile(tab, monkeypatch):
    def endless(count, interrupt, **_):
        if interrupt.wait(100):
            stopped.set()
        return []

    stopped = threading.Event()
    monkeypatch.setattr(sudoku, "generate", endless)
    tab.goto(f"/sudoku/#puzzle={UNRATED}&tab=new")
    click(tab, "Make a puzzle")
    expect(tab.locator("#doing")).to_have_text("Making a puzzle")
    other = tab.context.new_page()
    other.goto(f"/sudoku/#puzzle={'.' * 15}1")
    expect(other.locator("#verdict")).to_contain_text("more than one")
    assert not stopped.is_set()
    click(tab, "Cancel")
    expect(tab.locator("#generate .message")).to_have_text("Cancelled.")
    assert stopped.wait(10)


def test_a_count_shows_its_progress_and_can_be_cancelled(tab):
    tab.goto(f"/sudoku/#puzzle=1{'.' * 35}&tab=solve")
    click(tab, "Count the solutions")
    expect(tab.locator("#so-far")).to_contain_text(re.compile(r"[1-9][\d,]* solutions so far"))
    click(tab, "Cancel")
    expect(tab.locator("#counted")).to_have_text(re.compile(r"Cancelled. It has at least [\d,]+ solutions."))


def test_going_on_under_the_rules_that_were_read(tab):
    tab.goto(f"/sudoku/#puzzle={UNRATED}&tab=enter")
    tab.locator("#text").fill(json.dumps({"puzzle": "1" + "." * 15, "type": "wormhole"}))
    click(tab, "Read it")
    expect(tab.locator("#verdict")).to_contain_text("Without the key 'type' with the value 'wormhole'")
    tab.reload()
    expect(tab.locator("#verdict")).to_contain_text("which cannot be applied")
    click(tab, "Go on anyway")
    expect(tab.locator("#verdict")).to_contain_text("It has more than one solution. This is answered without the key")
    tab.reload()
    expect(tab.locator("#verdict")).to_contain_text("This is answered without the key")
    expect(tab.locator("#go-on")).to_be_hidden()


def test_a_tick_changes_the_grid_on_the_screen_and_no_other(tab):
    tab.goto("/sudoku/#puzzle=1.........1.....&tab=enter")
    diagonal, verdict = tab.get_by_label("Diagonal"), tab.locator("#verdict")
    expect(verdict).to_contain_text("more than one")
    diagonal.check()
    holds(tab, 3, 3, "1, given, clash")
    expect(verdict).to_contain_text("falling diagonal")
    diagonal.uncheck()
    holds(tab, 3, 3, "1, given")
    diagonal.check()
    expect(tab.locator("#rules")).to_contain_text("diagonal")
    paste(tab, "variant sudoku 1; size 4; anti-knight")
    expect(tab.locator("#extra-rules").get_by_label("Anti-knight")).to_be_checked()
    expect(tab.locator("#extra-rules").get_by_label("Anti-knight")).to_be_disabled()
    expect(diagonal).not_to_be_checked()


def test_zoom_keeps_the_numbers_and_brings_the_nudge_into_view(tab):
    def is_in_view(element):
        box, view = element.bounding_box(), tab.locator(".scroller").bounding_box()
        return all(0 <= box[at] - view[at] <= view[side] - box[side] for at, side in (("x", "width"), ("y", "height")))

    grid = "1234564561232315645642313126456453.."
    tab.goto(f"/sudoku/#puzzle={grid}")
    tab.locator(".scroller").evaluate("each => each.style.setProperty('--zoomed', '900px')")  # as for a large grid
    tab.locator("#zoom").dispatch_event("click")
    tab.locator(".scroller").evaluate("each => each.scrollTo(0, 0)")
    click(tab, "Hint")
    expect(tab.locator("#hint-text")).to_have_text("Look in column 5.")
    expect(tab.locator(".row-number").first).to_be_in_viewport()
    assert is_in_view(tab.locator(".nudge").first)
    assert not is_in_view(cell(tab, 1, 1))


def test_a_title_the_rules_and_what_was_left_out_stay_in_view(tab):
    rules = "<b>Circles</b> are odd."
    grid = [[{"value": int(digit), "given": True} if digit != "." else {} for digit in row] for row in ROWS]
    about = {"title": "Rings", "author": "Us", "ruleset": rules, "circle": [{"cells": ["R1C1"]}]}
    tab.goto("/sudoku/#puzzle=" + quote(json.dumps({"size": 4, "grid": grid, **about})))
    expect(tab.locator("#verdict")).to_contain_text("exactly one")
    click(tab, "3", "Solve")
    tab.reload()
    expect(tab.locator("#title")).to_have_text("Rings, by Us")
    expect(tab.locator("#rules dd")).to_have_text([rules, "Only the usual rules of Sudoku.", "Its drawn circles."])


def test_the_page_notices_when_the_server_is_back(tab):
    tab.add_init_script("""{
        const real = fetch, wait = setTimeout;
        window.fetch = (...values) => (window.isDown ? Promise.reject(new TypeError()) : real(...values));
        window.setTimeout = (action, ms) => wait(action, ms / 20);
    }""")
    tab.goto(f"/sudoku/#puzzle={UNRATED}&tab=enter")
    expect(tab.locator("#verdict")).to_contain_text("more than one")
    tab.evaluate("window.isDown = true")
    tab.keyboard.press("1")
    click(tab, "Start an empty grid")
    expect(tab.get_by_text("The server does not answer")).to_have_count(2)
    tab.evaluate("window.isDown = false")
    expect(tab.locator("#verdict")).to_contain_text("r1c1 and r1c2 are both 1")
    expect(tab.get_by_text("The server does not answer")).to_have_count(0)


def test_sharing_a_puzzle(tab):
    puzzle = "variant sudoku 1; size 4; cage 3 r1c1 r1c2"
    tab.goto(f"/sudoku#v=1&puzzle={quote(puzzle)}")
    expect(tab.get_by_role("gridcell")).to_have_count(16)
    click(tab, "Share")
    tab.locator("#share [name=title]").fill("Dawn")
    click(tab, "Share this puzzle")
    expect(tab.locator("#open-shared")).to_have_attribute("href", sudoku.convert(puzzle, "sudokupad", title="Dawn"))
    tab.locator("#share select").select_option("line")
    expect(tab.locator("#shared")).to_be_hidden()
    click(tab, "Share this puzzle")
    expect(tab.locator("#share .message")).to_contain_text("cannot hold the rule 'cage'")


def test_entering_and_playing_a_samurai(tab):
    tab.goto("/sudoku/#start=blank")
    tab.locator("#blank select").select_option("samurai")
    click(tab, "Start an empty grid")
    expect(tab.get_by_role("gridcell")).to_have_count(369)
    tab.keyboard.type("1234567891")
    holds(tab, 1, 13, "1, given")  # The next cell is across the gap, and in another grid.
    for key in "ArrowLeft", "ArrowLeft", "ArrowUp":
        tab.keyboard.press(key)
    expect(cell(tab, 21, 9)).to_be_focused()
    click(tab, "Play this puzzle")
    paste(tab, (DATA / "sudoku" / "samurai.txt").read_text())
    expect(tab.locator("#rating")).to_contain_text("edium")
    cell(tab, 21, 21).click()
    tab.keyboard.type("1")
    click(tab, "Check my entries")
    holds(tab, 21, 21, "1, wrong")
