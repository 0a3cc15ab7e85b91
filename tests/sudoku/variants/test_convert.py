import json
from urllib.parse import unquote

import pytest

from backtrack import InputError
from puzzles import sudoku
from puzzles.sudoku.formats.variant_forms import lz_string
from tests.sudoku.variants import naive
from tests.sudoku.variants.test_reading import BLANK, PACKED

START = "variant sudoku 1; size 4; "
UNIQUE = START + "grid ....341221434321; cage 3 r1c1 r1c2"


def inside(link):
    packed = unquote(link[link.index("N4") :]).rstrip("=")
    return json.loads(lz_string.unpack(packed, 10**6)[0])


def test_packing_is_that_of_the_library():
    assert lz_string.pack(lz_string.unpack(PACKED.rstrip("="), 10**6)[0]) == PACKED


@pytest.mark.parametrize("key", naive.CHECKERS)
def test_a_link_means_to_the_naive_checker_what_its_puzzle_did(key):
    original = naive.random_puzzle(naive.EMPTY_4, [key], 1, each=1)
    link = sudoku.convert(json.dumps(original), "sudokupad")
    written = inside(link)
    if key == "dutchwhispers":  # They are written as whispers with a number.
        assert written["whispers"][0]["value"] == "1"
        written["dutchwhispers"] = written.pop("whispers")
    assert naive.solutions(written) == naive.solutions(original)
    assert (back := sudoku.parse(link)) == sudoku.parse(json.dumps(original))
    assert not back.not_applied


@pytest.mark.parametrize("form", ["sudokupad", "f-puzzles", "typed"])
@pytest.mark.parametrize(
    "statements",
    [
        "regions aaabcabbccdbcddd; diagonal; marks 1 2 r4c4; given 3 r1c1",
        "regions aaaabbbbccccdddd; little-killer 3 r1c4; little-killer 4 r4c1; little-killer 2 r1c1",
        "x-sum 3 r4c2-r1c2; skyscraper 2 r2c4-r2c1; sandwich 0 r1c1-r1c4",
        "arrow r1c1 r1c2 = r2c2-r2c4; difference 2 r3c1 r3c2; negative-xv",
    ],
)
def test_a_puzzle_reads_back_the_same(form, statements):
    puzzle = sudoku.parse(START + statements)
    back = sudoku.parse(sudoku.convert(puzzle, form, title="Dawn; #1 // 🌅", author="Ann\nLee"), ignore_unread=True)
    assert (back.geometry, back.givens, back.marks) == (puzzle.geometry, puzzle.givens, puzzle.marks)
    assert set(back.variant) == set(puzzle.variant)
    assert back.caption[:2] == ("Dawn; #1 // 🌅", "Ann Lee")


def test_a_link_has_the_rules_in_prose_and_the_solution_only_if_asked():
    members = inside(sudoku.convert(UNIQUE, "f-puzzles"))
    assert members["ruleset"] == "Normal sudoku rules apply. Each cage sums to its number, with no repeats."
    assert "solution" not in members
    assert inside(sudoku.convert(UNIQUE, "f-puzzles", solution=True))["solution"] == [*map(int, "1234341221434321")]


def test_the_setters_own_words_are_kept_once():
    link = sudoku.convert(json.dumps(BLANK | {"ruleset": "Mind the fog."}), "sudokupad", ignore_unread=True)
    assert inside(link)["ruleset"] == "Normal sudoku rules apply.\n\nIn the setter's words: Mind the fog."
    assert sudoku.convert(link, "sudokupad", ignore_unread=True) == link
    with pytest.raises(InputError, match="its rules in prose"):
        sudoku.parse(link)


def test_prose_about_a_clue_that_has_gone_is_left_out():
    members = inside(sudoku.convert(START + "cage 3 r1c1 r1c2; anti-king", "f-puzzles"))
    with pytest.raises(InputError, match="its rules in prose"):
        sudoku.parse(json.dumps(members | {"antiking": False}))


def test_a_newer_rule_is_drawn_too():
    members = inside(sudoku.convert(START + "zipper r1c1-r1c3; x-sum 3 r4c2-r1c2", "sudokupad"))
    assert members["line"][0]["lines"] == [["R1C1", "R1C2", "R1C3"]]
    assert [(*each["cells"], each["value"]) for each in members["text"]] == [
        ("R1C1", "R1C2", "Z"),
        ("R5C2", "◯"),
        ("R5C2", "3"),
    ]


@pytest.mark.parametrize("statements", ["grid ....341221434321", "marks 1 2 r1c1; given 3 r2c2"])
def test_a_plain_line_reads_back(statements):
    puzzle = sudoku.parse(START + statements)
    assert sudoku.parse(sudoku.convert(puzzle, "line", title="Dawn", solution=not puzzle.marks)) == puzzle


@pytest.mark.parametrize(
    ("form", "statements", "cause"),
    [
        ("line", "cage 3 r1c1 r1c2; anti-king", "the rule 'cage' and the rule 'anti-king'"),
        ("line", "regions aaabcabbccdbcddd", "the rule 'jigsaw'"),
        ("line", "diagonal", "the rule 'diagonal'"),
        ("f-puzzles", "parity r1c1 r1c2", "the rule 'parity'"),
        ("f-puzzles", "whispers 3 r1c1 r1c2", "the rule 'whispers' with the number 3"),
        ("sudokupad", "ratio r1c1 r3c3", "the rule 'ratio' .* not neighbours"),
        ("sudokupad", "difference 0 r1c1 r1c2", "whose number is 0"),
        ("sudokupad", "sandwich 0 r1c1-r1c4; x-sum 3 r1c1-r1c4", "the rule 'x-sum' .* same place"),
        ("pdf", "", "the form is one of"),
    ],
)
def test_a_form_that_cannot_hold_a_rule_is_refused(form, statements, cause):
    with pytest.raises(InputError, match=cause):
        sudoku.convert(START + statements, form)


def test_the_command_goes_on_after_a_puzzle_that_is_refused(backtrack):
    done = backtrack("sudoku", "convert", "-", "--to", "sudokupad", "--solution", text=f"{START}\n{UNIQUE}\n")
    assert (done.returncode, done.stdout) == (2, sudoku.convert(UNIQUE, "sudokupad", solution=True) + "\n")
    assert "line 1: the solution cannot be included, since the puzzle has more than one" in done.stderr
