"""The steps page, in Chromium, worked from the keyboard."""

import json
import re

import pytest

from puzzles import sudoku
from tests.conftest import DATA

pytestmark = pytest.mark.usefixtures("plain")

PUZZLE = (DATA / "sudoku" / "example.txt").read_text()
X_WING = "1.....569492.561.8.561.924...964.8.1.64.1....218.356.4.4.5...169.5.614.2621.....5"


def cells(page, selector):
    """The row and column, from 1, of each of some squares."""
    corners = page.locator(selector).evaluate_all("all => all.map(({ points }) => [points[0].y, points[0].x])")
    return {(y // 100 + 1, x // 100 + 1) for y, x in corners}


def tab_to(page, selector):
    for _ in range(20):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"{selector} cannot be reached")


@pytest.mark.parametrize("technique", ["forcing-chain", "trial"])
def test_a_chain_is_walked_to_its_contradiction_and_its_result(visit, tmp_path, technique):
    (step,) = sudoku.hint(PUZZLE, techniques=technique, next=True, html=tmp_path / "page.html").steps
    page = visit(tmp_path / "page.html")
    whole, broken = page.inner_html("#board"), cells(page, ".contradiction")
    page.keyboard.press("n")
    links = int(re.match(r"1 of (\d+)\. Suppose that", page.inner_text("#link"))[1])
    assert (page.locator(".assumed").count(), page.locator(".arrow, .removed").count()) == (1, 0)
    for number in range(2, links - 1):
        page.keyboard.press("n")
        assert page.inner_text("#link").removeprefix(f"{number} of {links}. Then ").rstrip(".") in step.text
        assert (page.locator(".claim").count(), cells(page, ".contradiction")) == (number, set())
    page.keyboard.press("n")
    named = {(int(row), int(col)) for row, col in re.findall(r"r(\d)c(\d)", page.inner_text("#link"))}
    assert cells(page, ".contradiction") == named == broken != set()
    page.keyboard.press("n")
    ((row, col, digit),) = step.remove
    assert page.inner_text("#link").endswith(f"So the supposition is false: r{row}c{col} is not {digit}.")
    assert page.locator(".removed").count() == 1
    page.keyboard.press("n")
    assert page.inner_html("#board") == whole


def test_an_x_wing_shades_both_its_rows_and_both_its_columns(visit, tmp_path):
    sudoku.hint(X_WING, techniques="x-wing", next=True, html=tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    rows, cols = map(set, zip(*cells(page, ".pattern"), strict=True))
    lines = {(row, col) for row in range(1, 10) for col in range(1, 10) if row in rows or col in cols}
    assert (len(rows), len(cols), cells(page, ".house")) == (2, 2, lines)


def test_every_control_works_from_the_keyboard(visit, tmp_path):
    steps = sudoku.explain(PUZZLE, html=tmp_path / "page.html").steps
    hardest = 1 + steps.index(max(steps, key=lambda step: step.rating))
    page = visit(tmp_path / "page.html")
    for selector, key, position in ("#forward", " ", 1), ("#end", "Enter", len(steps)), ("#scrub", "Home", 0):
        tab_to(page, selector)
        page.keyboard.press(key)
        assert (page.input_value("#scrub"), page.inner_text("#play")) == (str(position), "Play")
    tab_to(page, "#hardest a")
    page.keyboard.press("Enter")
    assert page.inner_text("h2").startswith(f"{hardest}. {steps[hardest - 1].title}")
    tab_to(page, "#list a")
    page.keyboard.press("ArrowLeft")
    assert page.inner_text("#list a:focus").startswith(steps[hardest - 2].title)
    page.keyboard.press("h")
    tab_to(page, "#speed")
    page.keyboard.press("End")
    assert (page.input_value("#speed"), page.input_value("#scrub")) == ("10", str(hardest))
    tab_to(page, "#link-forward")
    page.keyboard.press(" ")
    assert page.inner_text("#link").startswith("1 of")


def test_the_pencil_marks_of_a_large_grid_can_be_read_on_a_phone(visit, tmp_path):
    sudoku.hint((DATA / "sudoku" / "16x16.txt").read_text(), html=tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    pixels = "mark => mark.getAttribute('font-size') * mark.getScreenCTM().a"
    assert page.locator(".mark").first.evaluate(pixels) > 9.9
    view, placed = (page.locator(each).bounding_box() for each in ("#board", ".placed"))
    assert all(0 <= placed[at] - view[at] <= view["width"] - placed["width"] for at in "xy")
    assert view["y"] + view["height"] < 640
    page.keyboard.press("z")
    assert page.locator("#board svg").bounding_box()["width"] <= 360


def test_a_zoomed_killer_keeps_its_numbers_its_rules_and_its_address(visit, tmp_path):
    puzzle = f"variant sudoku 1; grid {X_WING}; cage 3 r9c2 r9c3"
    sudoku.explain(puzzle, html=tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    assert "Each cage sums to its number" in page.inner_text("#rules")
    page.evaluate("document.getElementById('board').scrollTo(999, 999)")
    page.wait_for_selector("#board g:has(> .row-number) rect[opacity='1']")
    view = page.locator("#board").bounding_box()
    for number in (page.locator(kind).last.bounding_box() for kind in (".row-number", ".column-number")):
        assert all(0 <= number[at] - view[at] < view["width"] for at in "xy")
    page.keyboard.press("End")
    page.wait_for_url(f"**/page.html#{page.input_value('#scrub')}")
    assert not re.search(r"\d\.\d|--", page.inner_text("main"))


def test_a_linked_puzzle_has_its_title_its_prose_and_what_was_not_applied(tmp_path):
    rows = "12.4", ".41.", ".1.3", "4.2."
    grid = [[{} if digit == "." else {"value": int(digit), "given": True} for digit in row] for row in rows]
    about = {"title": "<Rings>", "ruleset": "A <circle> is odd.", "circle": [{"cells": ["R1C1"]}]}
    sudoku.explain(json.dumps({"size": 4, "grid": grid, **about}), html=tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text("utf-8")
    for words in "<h1>&lt;Rings&gt;</h1>", "A &lt;circle&gt; is odd.", "<b>Not applied.</b> Its drawn circles.":
        assert words in page
