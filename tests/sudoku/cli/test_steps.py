"""`rate`, `explain` and `hint`."""

import re

import pytest

from puzzles import sudoku
from tests.conftest import DATA
from tests.sudoku.techniques.test_techniques import INKALA, RATED

EXAMPLE = DATA / "sudoku" / "example.txt"
PUZZLE = "".join(re.findall(r"[\d.]", EXAMPLE.read_text()))
SOLUTION = "831627549549318726627495138315764982492581367786239415278943651154876293963152874"
EASY = RATED[0][0]
LOOSE, CLASHING = "1" + "." * 80, "11" + "." * 79


def test_rate_keeps_every_puzzle_in_its_place(backtrack):
    lines = "\n".join([text for text, _ in RATED] + [INKALA, LOOSE, CLASHING, PUZZLE[:-2]]) + "\n"
    done = backtrack("sudoku", "rate", "-", "--format", "json", text=lines)
    *rated, beyond, loose, clashing, short = done.records
    assert [record["rating"] for record in rated] == [float(rating) for _, rating in RATED]
    assert (beyond["rating"], beyond["at_least"], beyond["level"]) == (None, 9.5, "extreme")
    assert [(r["status"], r["rating"]) for r in (loose, clashing)] == [("multiple", None), ("unsolvable", None)]
    assert (short["status"], done.returncode) == ("invalid", 2)
    assert backtrack("sudoku", "rate", "-", "--format", "json", "--jobs", 1, text=lines).stdout == done.stdout
    written = backtrack("sudoku", "rate", "-", text=lines).stdout
    assert f"{INKALA} at least 9.5 extreme\n" in written
    again = backtrack("sudoku", "-", "--format", "json", text=written).records
    assert [record["puzzle"] for record in again] == [record["puzzle"] for record in done.records]


def test_rate_gives_up_at_the_timeout(backtrack):
    done = backtrack("sudoku", "rate", INKALA, "--timeout", 0.002, "--format", "json")
    assert (done.records[0]["status"], done.records[0]["rating"], done.returncode) == ("stopped", None, 3)


def test_other_grids_get_a_lower_level(backtrack):
    assert (
        "at least 3.2, hard or harder" in backtrack("sudoku", "rate", "--jigsaw", DATA / "sudoku" / "jigsaw.txt").stdout
    )
    assert "Rating 1.0, easy" in backtrack("sudoku", "rate", ".234341221434321").stdout


def test_explain_fills_the_grid_and_counts_its_steps(backtrack):
    (record,) = backtrack("sudoku", "explain", EXAMPLE, "--format", "json").records
    placed = {9 * row + col - 10: str(digit) for step in record["steps"] for row, col, digit in step["place"]}
    assert "".join(placed.get(cell, given) for cell, given in enumerate(PUZZLE)) == SOLUTION
    assert (record["rating"], record["level"], record["hardest"]) == (7.2, "expert", "forcing-chain")
    assert {"2-string-kite", "aic"} <= {step["technique"] for step in record["steps"]}
    text = backtrack("sudoku", "explain", EXAMPLE).stdout
    counts = re.findall(r"^ +(\d+)  \w", text.partition("Solved in")[2], re.MULTILINE)
    assert sum(map(int, counts)) == len(record["steps"])


def test_the_explainers_own_steps_give_the_rating(backtrack):
    (record,) = backtrack("sudoku", "explain", EXAMPLE, "--techniques", "explainer", "--format", "json").records
    hardest = max(record["steps"], key=lambda step: step["rating"])
    assert (hardest["rating"], hardest["technique"]) == (record["rating"], record["hardest"]) == (7.2, "forcing-chain")
    assert "Eureka: (" in hardest["text"]


def test_other_grids_are_explained_to_the_end(backtrack):
    args = "sudoku", "explain", "--jigsaw", DATA / "sudoku" / "jigsaw.txt", "--format", "json"
    (record,) = backtrack(*args).records
    assert (record["stuck"], record["at_least"]) == (False, 3.2)
    (record,) = backtrack(*args, "--techniques", "explainer").records
    assert (record["stuck"], record["at_least"], record["next_technique"]) == (True, 3.2, "2-string-kite")


def test_next_gives_one_deduction(backtrack):
    args = "sudoku", "hint", EXAMPLE, "--techniques", "locked candidates", "--format", "json"
    (whole,), (first,) = backtrack(*args).records, backtrack(*args, "--next").records
    assert (first["steps"], first["stuck"]) == (whole["steps"][:1], False)
    assert (len(whole["steps"]) > 1, whole["stuck"], whole["next_technique"]) == (True, True, "hidden-single")


def test_a_limited_table_gets_stuck_and_its_candidates_read_back(backtrack):
    done = backtrack("sudoku", "explain", EXAMPLE, "--techniques", "Singles, naked pairs", "--format", "json")
    (record,) = done.records
    assert (record["stuck"], record["rating"], record["next_technique"]) == (True, None, "pointing")
    assert {step["technique"] for step in record["steps"]} <= {
        "full-house",
        "hidden-single",
        "naked-single",
        "naked-pair",
    }
    assert all(int(digit) in marks for digit, marks in zip(SOLUTION, record["candidates"], strict=True))
    for none in "none", "":
        text = backtrack("sudoku", "explain", EXAMPLE, "--techniques", none, "--format", "line").stdout
        assert "opening candidates" in text
        assert backtrack("sudoku", "-", "--format", "line", text=text).stdout == SOLUTION + "\n"


@pytest.mark.parametrize(("name", "advice"), [("x-wimg", "Did you mean x-wing?"), ("x-cycle", "name static-chains")])
def test_a_technique_that_cannot_be_chosen(backtrack, name, advice):
    done = backtrack("sudoku", "explain", EXAMPLE, "--techniques", name)
    assert (done.returncode, advice in done.stderr) == (2, True)


@pytest.mark.parametrize("command", ["explain", "hint"])
def test_no_step_is_taken_without_exactly_one_solution(backtrack, command):
    done = backtrack("sudoku", command, LOOSE, CLASHING, "--format", "json")
    assert [(record["status"], record["steps"]) for record in done.records] == [("multiple", []), ("unsolvable", [])]
    assert "--givens" in backtrack("sudoku", command, "3" + PUZZLE[1:]).stdout


def test_each_hint_of_a_solve_leads_to_a_true_digit(backtrack):
    (record,) = backtrack("sudoku", "explain", EXAMPLE, "--format", "json").records
    grids = [PUZZLE]
    for row, col, digit in (place for step in record["steps"] for place in step["place"]):
        grids.append(grids[-1][: 9 * row + col - 10] + str(digit) + grids[-1][9 * row + col - 9 :])
    *hints, full = backtrack("sudoku", "hint", "-", "--format", "json", text="\n".join(grids)).records
    for grid, hint in zip(grids, hints, strict=False):
        *before, ((row, col, digit),) = (step["place"] for step in hint["steps"])
        assert (any(before), grid[9 * row + col - 10], hint["solution"]) == (False, ".", None)
        assert SOLUTION[9 * row + col - 10] == str(digit)
    assert full["steps"] == []


def test_a_nudge_has_no_digit(backtrack):
    assert (
        backtrack("sudoku", "hint", EXAMPLE, "--nudge", "--format", "line").stdout
        == "1. Hidden Single (1.2): Look in box 1.\n"
    )
    (step,) = backtrack("sudoku", "hint", EXAMPLE, "--nudge", "--format", "json").records[0]["steps"]
    assert (step["place"], step["remove"], step["text"]) == ([], [], "Look in box 1.")


def test_wrong_entries_come_first(backtrack):
    ways = [EXAMPLE, "--set", "r1c1=8", "--set", "R1C2 = 6"], ["86" + PUZZLE[2:], "--givens", EXAMPLE]
    for args in *ways, [EXAMPLE, "--givens", "86" + PUZZLE[2:]]:
        (record,) = backtrack("sudoku", "hint", *args, "--format", "json").records
        assert (record["wrong"], record["steps"], record["solution"]) == ([[1, 2, 6]], [], None)
    assert (
        backtrack("sudoku", "hint", *ways[0], "--format", "line").stdout
        == "Wrong: 6 in r1c2. Erase it, and ask again.\n"
    )


def test_pencil_marks_are_used_and_checked(backtrack):
    def marked(first):
        return " ".join([first, *(given.replace(".", "123456789") for given in PUZZLE[1:])])

    args = "sudoku", "hint", "-", "--givens", EXAMPLE, "--format", "json"
    assert backtrack(*args, text=marked("36")).records[0]["wrong_marks"] == [[1, 1]]
    (step,) = backtrack(*args, "--techniques", "naked-single", text=marked("18")).records[0]["steps"]
    assert step["place"] == [[1, 1, 8]]


@pytest.mark.parametrize(
    ("entry", "cause"), [("r1c3=2", "r1c3 is given as 1"), ("r10c1=2", "does not fit"), ("r1c1", "not like r4c1=7")]
)
def test_an_entry_that_cannot_be(backtrack, entry, cause):
    done = backtrack("sudoku", "hint", EXAMPLE, "--set", entry)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_the_page(backtrack, visit, tmp_path):
    source = tmp_path / "<img src=x onerror=alert(1)>.txt"
    source.write_text(PUZZLE)
    (record,) = backtrack("sudoku", "explain", source, "--html", tmp_path / "page.html", "--format", "json").records
    page = visit(tmp_path / "page.html")
    assert source.name in page.inner_text("h1")
    assert page.locator(".mark").count() > 2 * PUZZLE.count(".")
    for technique, part in ("xy-wing", ".pattern"), ("aic", ".arrow"):
        number, step = next((n, s) for n, s in enumerate(record["steps"], 1) if s["technique"] == technique)
        page.click(f"#list li:nth-child({number})")
        assert " ".join(page.locator("#text p").all_inner_texts()) == step["text"]
        assert page.locator(".removed").count() == len(step["remove"])
        assert page.locator(part).count() == (3 if part == ".pattern" else 5)
    page.keyboard.press("End")
    assert sorted(page.locator("#board .digit").all_text_contents()) == sorted(SOLUTION)


@pytest.mark.parametrize("nudge", [False, True])
def test_the_picture_of_a_hint_opens_on_the_hint(visit, tmp_path, nudge):
    (step,) = sudoku.hint(PUZZLE, techniques="aic", next=True, nudge=nudge, html=tmp_path / "hint.html").steps
    page = visit(tmp_path / "hint.html")
    assert " ".join(page.locator("#text p").all_inner_texts()) == step.text
    assert page.locator(".removed").count() == len(step.remove)
    assert bool(page.locator(".arrow").count()) == bool(page.locator(".mark").count()) != nudge


def test_a_hint_about_a_mistake_has_no_picture(backtrack, tmp_path):
    done = backtrack("sudoku", "hint", EXAMPLE, "--set", "r1c2=6", "--html", tmp_path / "hint.html")
    assert ("Wrong" in done.stdout, (tmp_path / "hint.html").exists()) == (True, False)
