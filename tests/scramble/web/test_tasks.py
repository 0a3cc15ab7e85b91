import base64
import random

import pytest

from backtrack.web.form import Form
from puzzles import scramble
from puzzles.scramble.web.source import EXAMPLE, draft_of, source_of
from tests.conftest import DATA
from tests.scramble import naive

BUGS = scramble.read(DATA / "scramble/bugs.json")


def with_changes(source, changes):
    edges = source["edges"].split(".")
    for place, number in changes:
        edges[place] = str(number)
    return source | {"edges": ".".join(edges)}


def test_the_example_is_the_sample_file():
    assert source_of(BUGS) == EXAMPLE


@pytest.mark.parametrize(
    "text",
    [
        (DATA / "scramble/framed.txt").read_text(),
        "LgBS LBbg sLGB BglS SgsB GLsb gsbl SlgB lGSL",
        "1 -2 3 4\n-1 2 2 3\n-3 -4 1 2\n4 4 -2 -1",
        "Ant_Top ant_bottom Bee_top BEE_BOTTOM\n" * 4,
        '{"pairs": [["key", "lock"]], "rows": 1, "pieces": [["key", "x", "x", "x"], ["lock", "x", "x", "x"]]}',
        '{"version": 2, "turns": false, "pieces": [[1, 2, 3, 4], [1, 2, 3, 2], [3, 5, 1, 1], [3, 1, 1, 5]]}',
    ],
)
def test_a_file_keeps_its_pieces_and_rules(ask, text):
    source, puzzle = ask("/scramble/read", puzzle=text)["source"], scramble.parse(text)
    assert draft_of(Form(source)).puzzle == puzzle
    assert scramble.parse(base64.b64decode(ask("/scramble/save", source)["content"]).decode()) == puzzle
    assert len(ask("/scramble/open", source)["drawing"]["pieces"]) == len(puzzle.pieces)


@pytest.mark.parametrize(
    ("pictures", "stand_in", "words"),
    [
        ("a b\nA-B\nc\nd", "picture 2", "repeats the name"),
        ("a\n\nc\nd", "picture 2", "needs a name"),
        ("a\n?\nPicture 2\nd", "picture 2b", "needs a name"),
        (f"a\n{'b' * 500}\nc\nd", "picture 2", "too long"),
    ],
    ids=["repeated", "blank", "taken", "long"],
)
def test_a_picture_with_a_bad_name_stays_apart_from_the_others(ask, pictures, stand_in, words):
    look = ask("/scramble/open", EXAMPLE, pictures=pictures)
    assert look["labels"][2:4] == [f"{stand_in}:head", f"{stand_in}:tail"]
    assert [words in note for note in look["notes"]] == [False, True, False, False]
    assert ask("/scramble/solve", EXAMPLE, pictures=pictures) == ask("/scramble/solve", EXAMPLE)


def test_too_few_pictures(ask):
    assert "from 0 to 2" in ask("/scramble/open", EXAMPLE, pictures="a")


@pytest.mark.parametrize(
    ("task", "values", "control"),
    [
        ("read", {"puzzle": "a b c d\n" * 6}, "“Columns”"),
        ("read", {"puzzle": "a b c d\n" * 4, "match": "pairs"}, "“Match”"),
        ("read", {"puzzle": "cat_a cat_b dog_c dog_d\n" * 4}, "“Match”"),
        ("read", {"puzzle": "one two three four\n" + "1 2 3 4\n" * 4}, "“Sides”"),
        ("read", {"puzzle": "top,right,bottom,left\n" + "a,b,c,d\n" * 4, "sides": "NSWE"}, "“Sides”"),
        ("generate", {"rows": "8", "cols": "8", "pictures": "1"}, "“Pictures”"),
    ],
)
def test_a_message_names_a_control_and_no_flag(ask, task, values, control):
    answer = str(ask(f"/scramble/{task}", values))
    assert control in answer
    assert "--" not in answer


def test_a_count_agrees_with_a_naive_one(ask):
    pieces = naive.solvable_pieces(random.Random(3), 2, 2, 2)
    boards, _ = naive.search(pieces, 2, 2, range(4))
    expected = len({naive.class_of(board, 2, 2) for board in boards})
    assert expected > 2
    assert f"exactly {expected} solutions" in ask("/scramble/count", source_of(naive.as_puzzle(pieces, 2, 2)))["words"]


def test_a_count_that_runs_out_of_time_is_not_called_exact(ask, monkeypatch):
    monkeypatch.setattr("puzzles.scramble.web.tasks.COUNT_SECONDS", 0.05)
    count = ask("/scramble/count", source_of(naive.as_puzzle(naive.solvable_pieces(random.Random(3), 6, 6, 2), 6, 6)))
    assert not count["isComplete"]
    assert "exactly" not in count["words"]


def test_heads_alone_do_not_fit_each_other(ask):
    source = {"rows": "1", "cols": "2", "pictures": "ant", "edges": "1.1.1.1.1.1.1.1"}
    assert ask("/scramble/solve", source)["status"] == "unsolvable"


def test_unfinished_pieces_are_not_solved(ask):
    assert "2 edges still to enter" in ask("/scramble/solve", with_changes(EXAMPLE, [(0, 0), (9, 0)]))


@pytest.mark.parametrize("slip", [[(21, 6)], [(1, 7), (3, 4)]], ids=["other half", "anticlockwise"])
def test_a_fix_undoes_the_slip(ask, slip):
    source = with_changes(EXAMPLE, slip)
    fixed = [with_changes(source, fix["changes"]) for fix in ask("/scramble/solve", source)["fixes"]]
    assert EXAMPLE in fixed
    assert all(scramble.solve(draft_of(Form(each)).puzzle, diagnose=False).solutions for each in fixed[:15])


def test_a_piece_entered_twice_is_cleared(ask):
    source = with_changes(EXAMPLE, zip(range(20, 24), EXAMPLE["edges"].split("."), strict=False))
    assert ask("/scramble/solve", source)["fixes"][0]["changes"] == [[20, 0], [21, 0], [22, 0], [23, 0]]
