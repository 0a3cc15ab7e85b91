import base64
import dataclasses
import io
import json
import re

import openpyxl
import pypdf
import pytest

from backtrack.web.form import Form
from puzzles import sudoku
from puzzles.sudoku.puzzle import Caption
from puzzles.sudoku.web.source import EXAMPLE, EXTRA_RULES, shown_puzzle
from tests.conftest import DATA

SMALL = "1..4.4...1.33.4."


def dotted(numbers):
    return ".".join(map(str, numbers))


@pytest.mark.parametrize(
    ("text", "keywords"),
    [
        ((DATA / "sudoku/example.txt").read_text(), {}),
        ((DATA / "sudoku/16x16.txt").read_text("utf-8"), {}),
        ((DATA / "sudoku/jigsaw.txt").read_text(), {"jigsaw": True}),
        (SMALL.translate(str.maketrans("1234", "ABCD")), {}),
        ((DATA / "sudoku/variant.txt").read_text(), {"anti_king": True}),
        ("." * 36, {"diagonal": True, "box": (3, 2)}),
    ],
)
def test_a_source_stands_for_the_same_puzzle(ask, text, keywords):
    values = {name: "3x2" if name == "box" else "on" for name in keywords}
    opened, expected = ask("/sudoku/open", values, puzzle=text), sudoku.parse(text, **keywords)
    assert shown_puzzle(Form(opened["source"])) == expected
    assert opened["symbols"] == list(expected.symbols[: expected.size])


def test_one_shown_puzzle_many_gets_a_short_link(ask):
    path = DATA / "sudoku/minimal.txt"
    opened, puzzles = ask("/sudoku/open", puzzle=path.read_text(), number="150"), list(sudoku.read(path))
    assert (opened["source"], opened["count"]) == ({"puzzle": str(puzzles[149])}, len(puzzles))


def test_a_variant_shows_its_rules_and_its_level(ask):
    text = (DATA / "sudoku/variant.txt").read_text()
    assert ask("/sudoku/open", puzzle=text)["rules"] == ["cage", "thermometer", "arrow"]
    assert ask("/sudoku/rate", puzzle=text)["level"] == "medium"


def test_the_page_is_told_which_cells_a_variant_makes_differ(ask):
    text = "variant sudoku 1; size 6; anti-knight; cage 6 r1c3 r1c4 r2c4; palindrome r3c1 r6c6"
    groups = [set(group) for group in ask("/sudoku/open", puzzle=text)["groups"]]
    assert [cells in groups for cells in ({0, 13}, {2, 3, 9}, {12, 35})] == [True, True, False]


@pytest.mark.parametrize("text", ["1" + "." * 15, "variant sudoku 1; size 4; cage 3 r1c1 r1c2"])
@pytest.mark.parametrize("rule", EXTRA_RULES)
def test_a_ticked_rule_can_be_taken_off_again(ask, text, rule):
    opened = ask("/sudoku/open", {rule: "on"}, puzzle=text)
    assert opened["caption"]["extraRules"] == {rule: "ticked"}
    assert shown_puzzle(Form(opened["source"] | {rule: ""})) == sudoku.parse(text)


@pytest.mark.parametrize("setters", ["", "The circle is odd."])
def test_a_link_of_our_own_shows_its_rules_once(ask, setters):
    puzzle = sudoku.parse("variant sudoku 1; size 4; cage 3 r1c1 r1c2")
    link = sudoku.convert(dataclasses.replace(puzzle, caption=Caption(rules=setters)), "sudokupad")
    caption = ask("/sudoku/open", puzzle=link)["caption"]
    assert (caption["prose"], caption["notApplied"]) == (setters, "")
    assert caption["legend"].startswith("Each cage sums")


def test_only_a_grid_with_no_clue_at_all_goes_without_a_verdict(ask, plain):
    killer = ask("/sudoku/verdict", puzzle="variant sudoku 1; size 4; cage 3 r1c1 r1c2")
    assert killer["words"] == "It has more than one solution."
    assert ask("/sudoku/verdict", puzzle="." * 16)["status"] == "empty"


def test_counting(ask, plain, monkeypatch):
    """There are 288 grids of 4x4, and each of the 12 ordered pairs of digits begins as many of them."""
    assert ask("/sudoku/count", puzzle="12" + "." * 14) == {"words": "It has exactly 24 solutions.", "isComplete": True}
    assert ask("/sudoku/count", puzzle="11" + "." * 14)["words"] == "It has no solution."
    monkeypatch.setattr("puzzles.sudoku.web.tasks.COUNT_SECONDS", 0.05)
    cut = ask("/sudoku/count", puzzle="." * 36)
    assert not cut["isComplete"]
    assert "Counting was stopped" in cut["words"]


def test_a_workbook(ask):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in range(9):
        book.active.append([int(cell) if cell != "." else None for cell in EXAMPLE[9 * row : 9 * row + 9]])
    book.save(content)
    text = ask("/sudoku/upload", file=base64.b64encode(content.getvalue()).decode())["text"]
    assert ask("/sudoku/open", puzzle=text)["source"] == {"puzzle": EXAMPLE}


@pytest.mark.parametrize(
    ("first_row", "words"), [([1, 0, 0, 0], "more than one"), ([1, 0, 0, 1], "r1c1 and r1c4 are both 1")]
)
def test_givens_are_typed_over_the_text(ask, first_row, words):
    source = {"puzzle": SMALL, "givens": dotted(first_row + [0] * 12)}
    assert words in ask("/sudoku/verdict", source)["words"]
    for task in "hint", "check", "explain", "print":
        assert words in ask(f"/sudoku/{task}", source, digits=source["givens"], marks=dotted([0] * 16))


def test_hints_build_on_marks_until_the_puzzle_is_solved(ask):
    digits, marks, removals = list(sudoku.parse(EXAMPLE).givens), [0] * 81, 0
    for _ in range(100):
        if not (step := ask("/sudoku/hint", puzzle=EXAMPLE, digits=dotted(digits), marks=dotted(marks)).get("step")):
            break
        for cell, digit in step["remove"]:
            marks[cell], removals = (marks[cell] or step["candidates"][cell]) & ~(1 << digit - 1), removals + 1
        for cell, digit in step["place"]:
            digits[cell] = digit
    assert ("".join(map(str, digits)), removals > 0) == (sudoku.solve(EXAMPLE).solution, True)


def test_a_book_repeats_with_its_seed(ask):
    values = {"size": "6", "level": "easy", "count": "3", "paper": "A5", "title": "<b>Mine</b>", "solutions": "on"}
    first = ask("/sudoku/book", values)
    again = ask("/sudoku/book", values, seed=str(first["seed"]))
    texts = [
        [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(base64.b64decode(each["content"]))).pages]
        for each in (first, again)
    ]
    assert texts[0] == texts[1]
    assert "<b>Mine</b>" in texts[0][0]


@pytest.mark.parametrize("task", ["solve", "count", "explain", "rate", "hint", "check", "watch", "print"])
def test_no_task_answers_a_puzzle_whose_rule_was_left_out(ask, task):
    text = json.dumps({"puzzle": "1" + "." * 15, "type": "Anti-king"})
    source = ask("/sudoku/open", puzzle=text)["source"]
    assert shown_puzzle(Form(source)).not_applied == ("the key 'type' with the value 'Anti-king'",)
    message = ask(f"/sudoku/{task}", source)
    assert "use the extra rule “Anti-king” under Enter if that is its rule, or “Go on anyway”" in message


@pytest.mark.parametrize(
    "text", ["." * 25, json.dumps(list("~" + SMALL[1:])), json.dumps({"puzzle": SMALL, "box": [4, 1]})]
)
def test_a_message_names_no_option_of_the_command(ask, text):
    message = ask("/sudoku/solve", puzzle=text)
    assert "the setting “B" in message
    assert "--" not in message


def test_a_puzzle_is_printed_in_japanese_and_without_metadata(ask, plain, japanese_font):
    values = {"puzzle": "12.4.41..1.34.2.", "paper": "A5", "title": "Mine", "solutions": "on"}
    usual, chosen = (
        pypdf.PdfReader(io.BytesIO(base64.b64decode(ask("/sudoku/print", values | more)["content"])))
        for more in ({}, {"language": "ja", "bare": "on"})
    )
    assert [bool(each.metadata and each.metadata.title) for each in (usual, chosen)] == [True, False]
    assert [bool(each.outline) for each in (usual, chosen)] == [True, False]
    assert [bool(re.search("[一-鿿]", each.pages[-1].extract_text())) for each in (usual, chosen)] == [False, True]
