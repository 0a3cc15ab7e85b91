import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backtrack.errors import InputError
from backtrack.support.text import read_pieces
from puzzles.sudoku import formats
from puzzles.sudoku.puzzle import Block, written
from puzzles.sudoku.reading import ALPHABETS, ReadingOptions
from tests.sudoku import forms
from tests.sudoku.formats.helpers import EVERY_FORM, FULL, ONE, ROWS, THREE, TWO, as_rows, givens_in, read, some_givens


@pytest.mark.parametrize("form", EVERY_FORM)
@settings(max_examples=10)
@given(seed=st.integers(0, 10**6), size=st.sampled_from([9, 9, 4, 6, 8, 12, 16, 25]), data=st.data())
def test_a_puzzle_in_any_form_reads_back(form, seed, size, data):
    alphabets = {"numbers"} if form in forms.NUMERIC else {"1-9A-P", "A-P"} | ({"0-F"} if size == 16 else set())
    if form in forms.SPACED:
        alphabets.add("numbers")
    alphabet = data.draw(st.sampled_from(sorted(alphabets - ({"A-P"} if size == 25 else set()))))
    givens = some_givens(seed, size)
    text = EVERY_FORM[form](as_rows(givens, ALPHABETS[alphabet]))
    assert givens_in(text) == [givens], text


@pytest.mark.parametrize("between", ["", "\n", "Grid 02\n", "\n# next\n", "\n==========\n\n"])
@pytest.mark.parametrize("form", ["rows", "spaces", "borders", "forum", "empty cells", "labels", "line", "python"])
def test_several_puzzles(form, between):
    assert givens_in(between.join(EVERY_FORM[form](as_rows(g)) for g in (ONE, TWO, THREE))) == [ONE, TWO, THREE]


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        (written(ONE), {"jigsaw": True}, "no region map"),
        (f"{written(ONE)} {'1' * 81}", {"jigsaw": True}, "has 81 cells, not 9"),
        (f"{written(ONE)} {''.join(str(cell // 9) for cell in range(81))}", {}, "--jigsaw"),
        (written(ONE), {"box": (2, 3)}, "--box 2x3"),
        ("1" + "." * 48, {}, "has no boxes"),
        (forms.joined([["#N/A", *ROWS[0][1:]], *ROWS[1:]], ","), {}, "r1c1 is '#N/A'"),
        (forms.joined(ROWS[:8], " "), {}, "8 rows of 9"),
        (forms.joined([*ROWS[:4], ROWS[4][1:], *ROWS[5:]], ""), {}, "line 5 has 8 cells"),
        (forms.joined([["1"] * 30] * 30, " "), {}, "largest grid"),
        (json.dumps({"puzzle": [*ROWS[:8], ROWS[8][1:]]}), {}, "row 9 has 8 cells"),
        ('<opensudoku><game data="123"/></opensudoku>', {}, "3 cells"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_message_names_the_cause(text, rules, cause):
    (message,) = givens_in(text, **rules)
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\n", "empty"),
        ("Dear Ann,\nno puzzle today.", "no Sudoku"),
        ('{"name": "none"}', "no Sudoku"),
        ('{\n "puzzle": [1, 2,,\n 3]}', "not valid JSON"),
        ("[" * 100_000, "nested deeper"),
        ("<a>" * 100, "nested deeper"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><opensudoku>&b;</opensudoku>', "entity"),
        ("<opensudoku><game>", "not valid XML"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_cannot_be_read(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    path = tmp_path / "puzzle"
    path.write_text("# Rätsel\n" + forms.joined(ROWS, " ") + f"{written(TWO)} très dur", encoding, newline=newline)
    assert [(p.givens, p.line) for p in formats.read(read_pieces(str(path)), ReadingOptions())] == [(ONE, 2), (TWO, 11)]


FRAGMENTS = st.sampled_from(
    [written(ONE), forms.line(ROWS, "0"), written(FULL), written(ONE)[1:], "53..7....", "5,3,,,7,,,,",
     "1.2.3.4.....4..1",
     *",;\t |:#\"'[]{}<>-=+/!%x0.19é·", "\n", "\n", "\n", "puzzle", "Grid 01", "7.5", "//", "null",
     "[State]", "---+---", "N/A", ":113 478", ":0100:8:", "5.3E+80", "5307" + "0" * 77, "#2 "]
)  # fmt: skip


@settings(max_examples=300)
@given(st.lists(FRAGMENTS, max_size=25).map("".join) | st.text(), st.sampled_from([{}, {"jigsaw": True}, {"size": 4}]))
def test_any_text_gives_puzzles_or_a_clean_error(text, rules):
    try:
        entries = read(text, **rules)
    except InputError as error:
        entries = [error]
    assert entries
    for entry in entries:
        assert str(entry) if isinstance(entry, InputError) else len(entry.givens) == entry.geometry.size**2


@settings(max_examples=300)
@given(st.sampled_from(["", "puzzle,x\n", "id;puzzle\n"]), st.lists(FRAGMENTS, max_size=8).map("".join))
def test_the_scanner_agrees_with_the_text_reader(header, line):
    good = "1;" * header.startswith("id") + written(TWO) + "\n"
    text = header + good * 2 + line + "\n" + good

    def outcome(worth_scanning):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(formats.text, "WORTH_SCANNING", worth_scanning)
            return [(entry.line, getattr(entry, "givens", None)) for entry in read(text)]

    assert outcome(0) == outcome(10**9)


@pytest.mark.parametrize(
    "pattern",
    [
        "{p}",
        "{p} # easy",
        "{p} #Easy",
        "3,{p},{s},1.5",
        '"{p}","{s}"',
        "ab12 {p}  7.2",
        "{p}\n#Easy, from page 12 of the book",
    ],
)
def test_common_lines_take_the_fast_path(pattern):
    text = (pattern.format(p=written(ONE), s=written(FULL)) + "\n") * 100
    assert [len(e) for e in formats.read([text], ReadingOptions()) if isinstance(e, Block)] == [99]
