import json
import time
from urllib.parse import quote

import pytest

from backtrack import InputError
from puzzles import sudoku
from puzzles.sudoku.formats.variant_forms import lz_string
from tests.sudoku import naive

BLANK = {"size": 4, "grid": [[{}] * 4] * 4}
CAGED = "variant sudoku 1; size 4; cage 3 r1c1 r1c2"
# `BLANK` with that cage and a title, packed by the lz-string library.
PACKED = (
    "N4IgzglgXgpiBcAWANCALhNAbO8QGEBDAMwEuACARkvMCTCEVAcwCcIATBAbU+AF9k+A/nwC6yHsMlCxEoXNHjBSySLEgA1hCw5m"
    "AY0KNcPELpjawXEACVK+Sg2u2ATCDUA3QlgCuuEAGYQXhFeIA==="
)


def with_cell(**cell):
    return {"grid": [[cell, {}, {}, {}], *[[{}] * 4] * 3]}


@pytest.mark.parametrize(
    "link",
    [
        f"https://www.f-puzzles.com/?load={PACKED}",
        f"f-puzzles.com/?load={PACKED.replace('+', ' ')}",
        f"https://sudokupad.app/fpuzzles{quote(PACKED, safe='')}?setting-nogrid=1",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{PACKED}",
        f"Try [this one](https://sudokupad.app/fpuz{PACKED}) next.",
        PACKED,
    ],
)
def test_a_link_is_read_as_a_file_or_as_an_argument(link, backtrack):
    assert sudoku.parse(link) == sudoku.parse(CAGED)
    assert backtrack("sudoku", link, "--count", "--format", "json").records[0]["solutions"] == 48


@pytest.mark.parametrize("data", ["Ab//cd", "Ab/1e+05/cd", "Ab%2Bcd"])
@pytest.mark.parametrize("start", ["", "https://www.f-puzzles.com/?load="])
def test_packed_data_is_not_tidied_as_text_is(start, data, monkeypatch):
    seen = []
    monkeypatch.setattr(lz_string, "unpack", lambda packed, _: seen.append(packed) or (json.dumps(BLANK), 0))
    sudoku.parse(f"# {start}N4IgzglgXgpi is left out\n{start}N4IgzglgXgpi{data}")
    assert seen == ["N4IgzglgXgpi" + data.replace("%2B", "+")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://sudokupad.app/abc123xyz", "choose Export"),
        ("https://f-puzzles.com/?id=yabc1234", "choose Export"),
        ("https://sudokupad.app/pack" + PACKED, "choose Export"),
        (f"https://www.f-puzzles.com/?load={PACKED[:-30]}", "cut short"),
        ("3x3::k:" + "3587:14:" * 40, "each of 81 cells"),
        ("variant sudoku 2\ncage 3 r1c1 r1c2", "not a version"),
        ("variant sudoku 1\n\ncaeg 3 r1c1 r1c2", "line 3: the rule 'caeg' is not known"),
        ("variant sudoku 1\nANTIKNIGT", "is not known"),
        ("variant sudoku 1; cage(3) r1c1 r1c2", r"'cage\(3\)' is not known"),
        ("variant sudoku 1; cage3 r1c1 r1c2", "'cage3' is not known"),
        ("variant sudoku 1; anti-knight=0", "'anti-knight=0' is not known"),
        ("variant sudoku 1; --anti-king", "'--anti-king' is not known"),
        ("variant sudoku 1; anti-king?", "is not known"),
        ("variant sudoku 1; diagonal/", "'diagonal/' is not known"),
        ("variant sudoku 1; diagonal 1", "cannot take '1'"),
        ("variant sudoku 1; size 5; region-sum r1c1 r2c1", "'region-sum' on cells that have no regions"),
        ("variant sudoku 1; cage 3 r1c1 r1c10", "r1c10, which is off the 9x9 grid"),
        ("variant sudoku 1; cage 3 r1c1 r1c1", "lists r1c1 twice"),
        ("variant sudoku 1; thermo 3 r1c1 r1c2", "takes no number"),
        ("variant sudoku 1; thermo r1c1-r2c3", "not along a row"),
        ("variant sudoku 1; sandwich 3 r1c1-r1c5", "whole row or column"),
        ("variant sudoku 1; little-killer r1c2 r2c1", "needs a number"),
        ("variant sudoku 1; size 4; grid 1...", "has 4 cells"),
        ("variant sudoku 1; size 16; arrow r1c1 r1c2 = r2c2", "pill"),
        ("1...\n....\n....\n....\ncage 3 r1c1 r1c2", "start the file with"),
    ],
)
def test_text_that_cannot_be_read_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        sudoku.parse(text)


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"lockout": [{"lines": [["R1C1", "R1C2"]]}]}, "without the rule 'lockout'"),
        ({"negative": ["sandwich"]}, "the rule 'sandwich' in the key 'negative'"),
        ({"odd": [{"cell": "R5C1"}]}, "odd 1 has the cell r5c1"),
        ({"killercage": [{"cells": ["R1C1"], "value": "<3"}]}, "'<3'"),
        ({"killercage": {"cells": 3}}, "not laid out"),
        ({"thermometer": [{"lines": "R1C1"}]}, "not laid out"),
        ({"antiknight": "false"}, "true or false"),
        ({"sandwichsum": [{"cell": "R2C2", "value": "3"}]}, "not just outside"),
        ({"clone": [{"cells": ["R1C1"], "cloneCells": []}]}, "its copy has 0"),
        ({"size": 9}, "9 rows"),
        (with_cell(value=5, given=True), "r1c1 has 5"),
        (with_cell(region=1), "cells, not 4"),
    ],
)
def test_json_that_cannot_be_read_gets_its_cause(members, cause):
    with pytest.raises(InputError, match=cause):
        sudoku.parse(json.dumps(BLANK | members))


@pytest.mark.parametrize(
    ("clue", "error"),
    [
        ("cage 8 r1c1 r1c2", "the cage at r1c1 is impossible"),
        ("thermo r1c1-r1c4 r2c4", "the thermometer from r1c1 to r2c4 is impossible"),
        ("sandwich 4 r1c1-r1c4", "the sandwich from r1c1 to r1c4 is impossible"),
        ("given 1 r1c1 r2c3; anti-knight", "the givens break the anti-knight rule at r1c1 and r2c3"),
        ("given 2 r1c1; odd r1c1", "the givens break the grey circle at r1c1"),
    ],
)
def test_an_impossible_clue_is_named(clue, error):
    answer = sudoku.solve(f"variant sudoku 1; size 4; {clue}")
    assert answer.status == "unsolvable"
    assert answer.error.startswith(error)


def test_a_link_that_unpacks_to_too_much_is_refused_quickly():
    """After its first character, each code stands for the last phrase with one character more."""
    codes = [(0, 2), (ord("{"), 8), *((code, code.bit_length()) for code in range(4, 30_000))]
    bits = "".join(f"{code:0{width}b}"[::-1] for code, width in codes)
    packed, start = "".join(lz_string.ALPHABET[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6)), time.time()
    with pytest.raises(InputError, match="limit of 1,000,000"):
        lz_string.unpack(packed, 1_000_000)
    assert time.time() - start < 10


LINE = {"lines": [["R1C1", "R1C2"]]}
CAGE = {"killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}


def as_read(members):
    return sudoku.parse(json.dumps(BLANK | members), ignore_unread=True)


@pytest.mark.parametrize(
    ("members", "phrases"),
    [
        ({"renban": [LINE], "line": [LINE | {"fromConstraint": "Renban"}]}, []),
        ({"whispers": [LINE], "line": [{"lines": [["R1C2", "R1C1"]], "fromConstraint": "German Whispers"}]}, []),
        ({"renban": [LINE], "line": [LINE | {"isNewConstraint": True}]}, []),
        ({"renban": [LINE], "line": [LINE]}, ["its drawn lines"]),
        ({"renban": [LINE], "line": [LINE | {"fromConstraint": "Whispers"}]}, ["its drawn lines"]),
        ({"thermometer": [LINE], "line": [LINE | {"isNewConstraint": True}]}, ["its drawn lines"]),
        ({"cage": [{"cells": ["R1C1"], "value": "3"}], "circle": [{}]}, ["its drawn cages", "its drawn circles"]),
        ({"cage": [{"value": "title: Dawn"}, {"value": "rules: Digits rise."}]}, ["its rules in prose"]),
        ({"ruleset": "Normal Sudoku rules apply."}, []),
        ({"ruleset": "斜めも"}, ["its rules in prose"]),
        ({"metadata": {"author": "Me", "rules": "Digits rise."}}, ["its rules in prose"]),
        ({"metadata": {"antiknight": True}}, ["the rule in the key 'antiknight'"]),
        ({"fogofwar": ["R1C1"], "foglight": ["R2C2"], "negative": ["foglight"], "scores": [[1, 2]]}, []),
        ({"totals": 15}, ["its key 'totals'"]),
        ({"title": "Killer at dawn"}, ["the title 'Killer at dawn'"]),
        ({"title": "Killer at dawn", **CAGE}, []),
        ({"killercage": [{"cells": ["R1C1"], "value": "?"}]}, []),
        ({"sandwichsum": [{"cell": "R0C1"}]}, ["its sandwich that has no value"]),
        (with_cell(value=1), ["its digits that are not marked as given"]),
        (with_cell(c="#FF0000"), ["its cell colours"]),
    ],
)
def test_what_is_left_out_is_named_exactly(members, phrases):
    assert list(as_read(members).not_applied) == phrases


def test_a_cage_whose_value_is_no_number_has_no_repeats():
    for value in "?", "<5":
        puzzle = as_read({"killercage": [{"cells": ["R1C1", "R2C3"], "value": value}]})
        assert puzzle == sudoku.parse("variant sudoku 1; size 4; cage r1c1 r2c3")
    assert as_read({"ratio": [{"cells": ["R1C1", "R1C2"], "value": "a"}]}).variant == ()


@pytest.mark.parametrize("number", [float, str])
def test_numbers_may_be_written_another_way(number):
    cage = {"killercage": [{"cells": ["R1C1", "R1C2"], "value": number(3)}]}
    puzzle = as_read({"size": number(4), **cage, **with_cell(value=number(1), given=True)})
    assert puzzle == sudoku.parse(f"{CAGED}; given 1 r1c1")


def test_cells_with_no_region():
    """There are 576 Latin squares of order 4. The naive solver counts those whose first box has no repeats."""
    grid = [[{"region": None}] * 4] * 4
    assert sudoku.solve(json.dumps(BLANK | {"grid": grid}), limit=None).solutions == 576
    one_box = [[{}, {}, *grid[0][2:]]] * 2 + grid[2:]
    expected, _ = naive.search([0] * 16, [*naive.houses_of(4, (1, 4)), [0, 1, 4, 5]])
    assert sudoku.solve(json.dumps(BLANK | {"grid": one_box}), limit=None).solutions == len(expected)
    puzzle = as_read({"grid": grid, "regionsumline": [{"lines": [["R1C1", "R2C1", "R2C2"]]}]})
    assert (puzzle.variant, puzzle.not_applied) == ((), ("the rule 'region-sum' on cells that have no regions",))


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("diagonal+", "rising-diagonal"),
        ("Diagonal-", "falling-diagonal"),
        ("diagonal+; diagonal-", "diagonals"),
        ('"Anti_Knight",,', "anti-knight"),
        ("killer-cage, 3, r1c1, r1c2", "cage 3 r1c1 r1c2"),
        ("cage 0 r1c1 r2c3", "cage r1c1 r2c3"),
        ("//cage 3 r1c1 r1c2; anti-king", ""),
        ("% anti-king", ""),
        ("odd r1c1 // not; even r1c2", "odd r1c1"),
        ("regions %%//%%//aabbaabb", ""),
    ],
)
def test_names_and_comments_in_the_typed_form(typed, plain):
    text = f"// Mine\nvariant sudoku 1 % small\nsize 4\n{typed}"
    assert sudoku.parse(text) == sudoku.parse(f"variant sudoku 1; size 4; {plain}")


def test_a_link_whose_double_slashes_became_single():
    """Characters whose bits are nearly all ones make the slashes."""
    author = "Ann \uffff Lee \u7fff and \ufffe others \ubfff"
    data = lz_string.pack(json.dumps({"author": author} | BLANK | CAGE, ensure_ascii=False))
    assert data.count("//") >= 2
    link = f"https://www.f-puzzles.com/?load={data}"
    assert sudoku.parse(link) == sudoku.parse(link.replace("//", "/")) == sudoku.parse(CAGED)


def test_regions_marks_and_diagonals_are_those_of_the_other_forms():
    grid = [[{"region": int(region)} for region in row] for row in ("0001", "2011", "2231", "2333")]
    grid[0][0]["givenPencilMarks"] = [1, 3]
    puzzle = sudoku.parse(json.dumps({"size": 4, "grid": grid, "diagonal+": True, "diagonal-": True}))
    assert puzzle.geometry == sudoku.parse(f"{'.' * 16}\naaabcabbccdbcddd", jigsaw=True, diagonal=True).geometry
    assert (puzzle.variant, puzzle.marks[:2]) == ((), (0b101, 0b1111))


def test_a_killer_line_has_cages_and_may_have_diagonals():
    codes = "768:768:" + ":".join(map(str, range(1, 15))) + ":"
    assert sudoku.parse(f"2x2::k:{codes}") == sudoku.parse(CAGED)
    assert sudoku.parse(f"2x2:d:k:{codes}") == sudoku.parse(CAGED, diagonal=True)


def test_a_typed_file_may_be_untidy_and_hold_several_puzzles(tmp_path):
    text = "# Mine\r\nVariant Sudoku 1\r\n1 . | . .\r\n. . | . .\r\n----+----\r\n0000\r\n.. ..\r\n\r\n"
    text += "Killer: 3, R1C1R1C2  # a corner\r\nAnti-Knight\r\nV r4c1 - r4c2\r\nvariant sudoku 1\r\nthermo r1c1 r1c2"
    (tmp_path / "mine.txt").write_text(text, "utf-8-sig", newline="")
    first, second = sudoku.read(tmp_path / "mine.txt")
    assert first == sudoku.parse(f"{CAGED}; anti-knight; xv 5 r4c1 r4c2; given 1 r1c1")
    assert (second.size, second.rules, second.line) == (9, ("thermometer",), 12)


def test_a_record_reads_back_with_its_rules():
    puzzle = sudoku.parse(f"{CAGED}; regions aaabcabbccdbcddd; marks 1 2 r4c4; diagonal; arrow r3c1 r3c2 = r4c2-r4c4")
    record = sudoku.solve(puzzle).record()
    assert record["rules"] == ["jigsaw", "diagonal", "cage", "arrow"]
    assert sudoku.parse(json.dumps(record)) == puzzle
