"""The replay page, in Chromium."""

import json

import pytest

import backtrack as core
from puzzles import scramble, sudoku
from tests.conftest import DATA
from tests.problems import queens

BUGS, EXAMPLE = DATA / "scramble" / "bugs.json", DATA / "sudoku" / "example.txt"
MARKUP = "</script><img src=x onerror=alert(1)><!--{{7*7}}&amp;"


def digits(page):
    return "".join(page.locator(".board .digit").all_text_contents())


def test_the_controls(backtrack, visit, tmp_path):
    args = "sudoku", EXAMPLE, "--order", "fewest-candidates", "--first", "--format", "json"
    (record,) = backtrack(*args, "--html", tmp_path / "page.html").records
    page = visit(tmp_path / "page.html")
    opening = page.inner_html(".board")
    page.click("#forward")
    page.keyboard.press("ArrowRight")
    page.click("#back")
    assert page.inner_text("#position").startswith("Step 1 of")
    assert page.inner_text(".said").startswith("Reject 1 in r")
    assert page.locator(".clash").count() == 1
    page.keyboard.press("End")
    assert page.inner_text(".count").startswith(f"{record['nodes']} nodes")
    assert digits(page) == record["solution"]
    page.fill("#scrub", "0")
    assert page.inner_html(".board") == opening
    for key in "+++++++- ":
        page.keyboard.press(key)
    assert page.input_value("#speed") == "3000"
    page.locator(".said.solution").wait_for()
    assert page.inner_text("#play") == "Play"


def test_a_race_with_markup_for_names(backtrack, visit, tmp_path):
    text = BUGS.read_text().replace("spider", MARKUP).replace("Bugs", MARKUP)
    orders = "--order", "row-major", "--order", "center-first", "--symmetry"
    backtrack("scramble", "compare", "-", *orders, "--html", tmp_path / "page.html", text=text)
    page = visit(tmp_path / "page.html")
    assert page.title() == page.inner_text("h1") == json.loads(text)["name"]
    assert 20 < int(page.get_attribute("#scrub", "max")) / int(page.input_value("#speed")) <= 60
    page.fill("#scrub", "1502")
    assert page.locator(".clash").count() == 2
    assert f"{MARKUP}:head" in page.locator(".board text").all_text_contents()
    assert page.locator("img").count() == 0
    page.uncheck("#rejects")
    assert page.locator(".tree path").count() == 0
    page.click("#end")
    assert [count.split()[0] for count in page.locator(".count").all_inner_texts()] == ["2,631", "523"]
    assert page.inner_text("#verdict").endswith("wins with 523 nodes; row-major takes 2,108 more (5.0 times as many).")


def test_a_long_search_is_cut_and_says_so(backtrack, visit, tmp_path):
    backtrack("sudoku", EXAMPLE, "--order", "row-major", "--html", tmp_path / "page.html", "--html-events", 1234)
    page = visit(tmp_path / "page.html")
    assert "cut after its first 1,234 events" in page.inner_text(".cut")
    assert "9,846 nodes" in page.inner_text(".outcome")
    page.click("#solution")
    assert digits(page) == sudoku.solve(EXAMPLE.read_text()).solution
    assert page.inner_text(".said") == "The replay is cut here. Later the search ended. This is its solution."
    assert page.inner_text(".count") == "9,846 nodes, 1 solution in all"


@pytest.mark.parametrize(("events", "start"), [(1000, "The"), (20, "The replay is cut here. Later the")])
def test_a_stopped_search_does_not_deny_a_solution(visit, tmp_path, plain, events, start):
    answer = scramble.solve(BUGS.read_text(), max_nodes=10, html=tmp_path / "page.html", html_events=events)
    page = visit(tmp_path / "page.html")
    page.keyboard.press("End")
    assert page.inner_text(".said") == f"{start} search was stopped by a limit, so there may still be a solution."
    assert page.inner_text(".count").startswith(f"{answer.nodes} nodes")
    assert "in all" not in page.inner_text(".count")
    assert "--" not in page.inner_text("body")


def test_propagation_with_nothing_to_watch(backtrack, visit, tmp_path):
    done = backtrack("sudoku", "12343412214343..", "--html", tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    assert "row-major" in done.stderr
    assert page.inner_text(".note").endswith("Try the order row-major.")
    page.click("#forward")
    assert page.inner_text(".said") == "Inference fills 2 cells before any move."


def test_any_problem_gets_a_replay_of_its_tree(visit, tmp_path):
    core.replay(queens(6), tmp_path / "page.html", limit=1)
    page = visit(tmp_path / "page.html")
    page.click("#end")
    assert page.locator(".path li").all_inner_texts() == ["2", "8", "32", "1", "4", "16"]
    assert page.inner_text(".count") == "31 nodes, 0 rejected, 1 solution"


PAGES = {
    "sudoku": lambda html: sudoku.solve(EXAMPLE.read_text(), order="fewest-candidates", html=html),
    "sudoku race": lambda html: sudoku.compare(
        EXAMPLE.read_text(), orders=["propagate", "fewest-candidates"], html=html
    ),
    "scramble": lambda html: scramble.solve(BUGS.read_text(), order="center-first", html=html, html_events=500),
    "scramble race": lambda html: scramble.compare(
        BUGS.read_text(), orders=["row-major", "center-first"], symmetry=True, html=html, html_events=12_000
    ),
    "own": lambda html: core.replay(queens(6), html),
    "own race": lambda html: core.replay({"six": queens(6), "five": queens(5)}, html),
}


@pytest.mark.parametrize("name", PAGES)
def test_a_replay_keeps_its_place_fits_a_phone_and_ends_on_a_solution(visit, tmp_path, name):
    PAGES[name](tmp_path / "page.html")
    page = visit(tmp_path / "page.html")

    def nodes():
        return [int(count.split()[0].replace(",", "")) for count in page.locator(".count").all_inner_texts()]

    page.fill("#scrub", "150")
    before, counts = page.inner_html("main"), nodes()
    assert "wins with" not in page.text_content("#verdict") or name in ("sudoku race", "own race")
    page.keyboard.press("r")
    assert (page.is_checked("#rejects"), nodes()) == (False, counts)
    page.keyboard.press("r")
    assert page.inner_html("main") == before
    page.keyboard.press("r")
    page.keyboard.press("ArrowRight")
    assert all(0 <= now - then <= 1 for now, then in zip(nodes(), counts, strict=True))
    page.keyboard.press("End")
    assert page.locator(".said.solution").count() == len(counts)
    if name == "scramble race":  # One of its replays is cut.
        assert nodes() == [2631, 523]
    assert page.is_visible("#verdict") == ("race" in name)
    boxes = [each.bounding_box() for each in page.locator("nav, .board").all()]
    assert all(0 <= box["y"] < box["y"] + box["height"] <= 640 for box in boxes)


def test_solutions_are_marked_and_can_be_jumped_to(visit, tmp_path):
    core.replay(queens(6), tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    assert page.locator("#marks line").count() == 4
    for number in 1, 2, 3, 4, 1:
        page.keyboard.press("s")
        assert page.inner_text(".said") == f"Solution {number}."
    first, mark = page.inner_text(".path"), page.locator("#marks line").first.bounding_box()
    page.mouse.click(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2)
    assert page.inner_text(".said") == "Solution 4."
    page.keyboard.press("End")
    assert (page.inner_text(".path"), page.inner_text(".count")) == (first, "152 nodes, 0 rejected, 4 solutions")


def test_a_search_without_a_solution_says_so(visit, tmp_path):
    core.replay(queens(3), tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    page.keyboard.press("End")
    assert page.inner_text(".said") == "The search ended. It found no solution."
    assert page.is_disabled("#solution")
