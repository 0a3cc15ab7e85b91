"""The links of other programs. Each is built here from its program's format, and compared with the typed form."""

import base64
import json
import random
import zlib
from urllib.parse import quote

import pytest

from backtrack import InputError
from puzzles import sudoku
from puzzles.sudoku.formats.variant_forms import lz_string

BOXES = [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]
SOLVED = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]


def typed(statements="", size=4):
    return sudoku.parse(f"variant sudoku 1; size {size}; {statements}")


def as_read(text):
    return sudoku.parse(text, ignore_unread=True)


def maker_json(*constraints, **more):
    basics = [{"type": 0}, {"type": 1, "regions": BOXES}]
    puzzle = {"type": "sudoku", "size": 4, "cells": [{}] * 16, "constraints": [*basics, *constraints]}
    return {"formatVersion": "1.5.0", "puzzle": puzzle | more}


def maker(*constraints, **more):
    packed = lz_string.pack(json.dumps(maker_json(*constraints, **more))).rstrip("=").replace("/", "-")
    return f"https://sudokumaker.app/?puzzle={quote(packed)}"


def outside(kind, place, value, **more):
    return {"type": kind, "clues": [{"outerCell": place, "value": value, **more}]}


def dots(kind, edges, value, **more):
    return {"type": kind, "clues": [{"edge": edge, "value": value} for edge in edges], **more}


MAKER_RULES = [
    ({"type": 10}, "falling-diagonal"),
    ({"type": 11}, "rising-diagonal"),
    ({"type": 12}, "anti-king"),
    ({"type": 13, "disabled": True}, ""),
    ({"type": 100, "cells": [1, 4]}, "even r1c2 r2c1"),
    ({"type": 102, "cells": [5]}, "maximum r2c2"),
    (dots(200, [1], 2), "difference 2 r1c1 r1c2"),
    (dots(201, [13], 2, negative=[2]), "ratio r2c2 r3c2; negative-ratio"),
    (dots(202, [27], 5, negative=[5, 10]), "v r4c3 r4c4; negative-xv"),
    ({"type": 300, "thermometers": [[1, 0]], "slow": True}, "slow-thermometer r1c2 r1c1"),
    ({"type": 301, "cages": [{"cells": [0, 1], "value": 3}, {"cells": [2, 9], "value": 0}]},
     "cage 3 r1c1 r1c2; cage r1c3 r3c2"),
    ({"type": 302, "groups": [[0, 10], [1, 11]]}, "clone r1c1 r1c2 = r3c3 r3c4"),
    ({"type": 303, "clues": [{"corner": 7, "digits": [1, 2]}]}, "quadruple 1 2 r1c2 r1c3 r2c2 r2c3"),
    ({"type": 305, "cells": [0, 6]}, "extra-region r1c1 r2c3"),
    ({"type": 400, "lines": [[0, 1, 2], [1, 5]]}, "renban r1c1 r1c2 r1c3 r1c2 r2c2"),
    ({"type": 401, "lines": [[0, 1]], "minDifference": 1}, "dutch-whispers r1c1 r1c2"),
    ({"type": 404, "lines": [[0, 1], [2, 1]]}, "region-sum r1c1-r1c3"),
    ({"type": 404, "lines": [[1, 2, 6, 5, 1]]}, "region-sum r1c2 r1c3 r2c3 r2c2 r1c2"),
    ({"type": 406, "lines": [[0, 1]], "groups": [0b10100, 0b01010]}, "parity r1c1 r1c2"),
    ({"type": 406, "lines": [[0, 1]], "groups": [0b10010, 0b100, 0b1000]}, "modular r1c1 r1c2"),
    ({"type": 406, "lines": [[0, 1]], "groups": [0b10, 0b1100, 0b10000]}, "entropic r1c1 r1c2"),
    ({"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 5, 6]]}]}, "arrow r1c1 r2c2 r2c3"),
    ({"type": 409, "lines": [[0, 5, 6]]}, "double-arrow r1c1 r2c2 r2c3"),
    (outside(500, 3, 4, diagonal=1), "little-killer 4 r1c2 r2c1"),
    (outside(500, 35, 9, diagonal=-1), "little-killer 9 r4c4-r1c1"),
    (outside(501, 6, 0), "sandwich 0 r1c1-r1c4"),
    (outside(502, 32, 3), "x-sum 3 r4c2-r1c2"),
    (outside(503, 17, 2), "skyscraper 2 r2c4-r2c1"),
    ({"type": 600, "cells": [1]}, "row-indexer r1c2"),
    ({"type": 4000, "cells": [1]}, ""),
]  # fmt: skip


@pytest.mark.parametrize(("constraint", "statements"), MAKER_RULES)
def test_a_numbered_rule_of_sudokumaker(constraint, statements):
    for text in maker(constraint), json.dumps(maker_json(constraint)):
        assert (puzzle := sudoku.parse(text)) == typed(statements)
        assert not puzzle.not_applied


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (maker({"type": 1000, "definition": {"name": "Mine"}}), "its custom code 'Mine'"),
        (maker({"type": 2000, "lines": [[{"x": 0, "y": 0}]]}), "its drawn lines"),
        (maker({"type": 13, "solverIgnored": True}), "only drawn"),
        (maker({"type": 407, "lines": [[0, 1, 2]]}), "'lockout lines'"),
        (maker({"type": 777}), "the type 777"),
        (maker({"type": 404, "lines": [[0, 1, 2], [1, 5]]}), "branches"),
        (maker({"type": 404, "lines": [[0, 1, 2]], "singleRegionTotals": True}), "one total"),
        (maker({"type": 406, "lines": [[0, 1]], "groups": [0b110, 0b11000]}), "other groups"),
        (maker(dots(202, [], 5, negative=[5])), "bans 5"),
        (maker({"type": 15}, dots(201, [1], 2, overrideNegativeDifferences=False)), "dot of the other colour"),
        (maker(dots(200, [0], 1)), "off the 4x4 grid"),
        (maker(outside(502, 14, 3)), "does not point into"),
        (maker(comment="Cages lie."), "its rules in prose"),
        (maker(type="custom", width=4, height=4, maxDigit=4), "repeat in a row"),
        (maker({"type": 2003}, type="custom", width=4, height=4), "not a square with the digits"),
        (maker(cells=[{"value": digit} for digit in SOLVED]), "a rule is missing"),
        (maker()[:-25], "cut short"),
    ],
    ids=lambda value: value[-20:],
)
def test_sudokumaker_is_not_misread(link, cause):
    with pytest.raises(InputError, match=cause):
        sudoku.parse(link)


def test_sudokumaker_has_givens_a_solution_and_a_caption():
    cells = [{"value": digit, "given": at > 3} for at, digit in enumerate(SOLVED)]
    puzzle = sudoku.parse(maker(cells=cells, name="Dawn 🌅", author="Ann"))
    assert (puzzle.givens, puzzle.setters_solution) == ((0, 0, 0, 0, *SOLVED[4:]), tuple(SOLVED))
    assert puzzle.caption == ("Dawn 🌅", "Ann", "")


PAD_JSON = {
    "id": "a1",
    "cellSize": 50,
    "cells": [[{"value": 1}, {}, {}, {}], [{}] * 4, [{}] * 4, [{}, {}, {}, {"value": "2"}]],
    "regions": [[divmod(cell, 4) for cell in range(16) if BOXES[cell] == box] for box in range(4)],
    "cages": [{"cells": [[0, 1], [0, 2]], "value": "5"}, {"value": "title: Ann's: t,f"}],
}
PAD_SHORT = (
    "{id:'a1',cs:50,ce:[[{v:1},,,],[,,,],[,,,],[,,,{v:2}]],"
    "re:[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]],"
    "ca:[{ce:[[0,1],[0,2]],v:5,unique:t},{v:'title: Ann\\'s: t,f'}]}"
)


def pad(**more):
    return "https://sudokupad.app/scl" + lz_string.pack(json.dumps(PAD_JSON | more))


@pytest.mark.parametrize("start", ["https://sudokupad.app/scl", "https://sudokupad.app/?puzzleid=ctc", "scl"])
@pytest.mark.parametrize("text", [json.dumps(PAD_JSON), PAD_SHORT])
def test_sudokupads_own_json_in_full_or_short(start, text):
    puzzle = sudoku.parse(start + lz_string.pack(text))
    assert puzzle == typed("given 1 r1c1; given 2 r4c4; cage 5 r1c2 r1c3")
    assert puzzle.caption.title == "Ann's: t,f"


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"lines": [{"wayPoints": [[0, 0], [1, 1]]}]}, "its drawn lines"),
        ({"cages": [{"cells": [[0, 0]], "value": 3, "unique": False}]}, "its drawn cages"),
        ({"cages": [{"cells": [[0, 0]], "value": "<3"}]}, "'<3'"),
        ({"metadata": {"rules": "Digits rise."}}, "its rules in prose"),
        ({"metadata": {"norowcol": True}}, "not a square whose rows"),
        ({"global": ["antiratio"]}, "'antiratio'"),
        ({"regions": PAD_JSON["regions"][:3]}, "do not cover"),
        ({"regions": []}, "regions that are only drawn"),
        ({"wormholes": [[0, 1], [2, 3]]}, "'wormholes'"),
    ],
)
def test_sudokupad_is_not_misread(more, cause):
    with pytest.raises(InputError, match=cause):
        sudoku.parse(pad(**more))


def coach_link(text):
    return "https://sudoku.coach/en/play/SCv7_32_" + base64.b32hexencode(zlib.compress(text)).decode().lower().strip(
        "="
    )


def coach(*constraints, **more):
    return coach_link(json.dumps({"gridSize": 4, "givenConstraints": constraints} | more).encode())


def segment(kind, cells=(), settings=None, **parameters):
    return {"type": kind, "segments": [{"cells": cells, "parameters": parameters}], "settings": settings or {}}


COACH_RULES = [
    (segment("antiKnight"), "anti-knight"),
    (segment("odd", [0, 5]), "odd r1c1 r2c2"),
    (segment("cage", [0, 1], sum="3"), "cage 3 r1c1 r1c2"),
    (segment("twoCellSum", [0, 1], sum=5), "v r1c1 r1c2"),
    (segment("twoCellSum", [0, 1], sum=6), "cage 6 r1c1 r1c2"),
    (segment("greaterLess", [1, 0]), "thermometer r1c2 r1c1"),
    (segment("difference", [0, 1], {"negativeConstraint": True}), "difference r1c1 r1c2; nonconsecutive"),
    (segment("ratio", [0, 1], ratio=3), "ratio 3 r1c1 r1c2"),
    (segment("whisper", [0, 1], {"difference": 2}), "whispers r1c1 r1c2"),
    (segment("quadruple", [1], digits="12"), "quadruple 1 2 r1c2 r1c3 r2c2 r2c3"),
    (segment("pillArrow", [0, 1, 2, 7]), "arrow r1c1 r1c2 = r1c3 r2c4"),
    (segment("sandwich", side="bottom", index=1, value=0), "sandwich 0 r4c2-r1c2"),
    (segment("littleKiller", [[2, -1]], positive=True, value=4), "little-killer 4 r1c2 r2c1"),
]


@pytest.mark.parametrize(("constraint", "statements"), COACH_RULES)
def test_a_rule_of_sudoku_coach(constraint, statements):
    link = coach(constraint, givenDigits="0" * 15 + "4", userDigits="1" + "0" * 15)
    assert sudoku.parse(link) == typed(f"given 4 r4c4; {statements}")


def short(line):
    """Each digit, or blank, with up to five blanks after it."""
    packed = ""
    while line:
        blanks = min(5, len(line) - 1 - len(line[1:].lstrip("0")))
        packed += "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx"[int(line[0]) + 10 * blanks]
        line = line[1 + blanks :]
    return packed


LINE = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
KILLER = "A<B<C<D<5" + "^^^^^^^^v" + "^^^^^^^^6" + "j<<<<<<<<" * 6
SOLO_KILLER = f"2x2k:1o,abbba{'_' * 12},3a7a7a3a3a7a7a3a"


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (f"https://sudokuexchange.com/play/?d=2&s={short(LINE)}", LINE),
        (f"https://sudokuexchange.com/play/?s={LINE}", LINE),
        (f"https://sudokupad.app/scf{short(LINE)}", LINE),
        (f"scf{short(LINE)}x", f"variant sudoku 1; grid {LINE}; diagonal"),
        ("https://puzz.link/p?sudoku/4/4/1h.q4", "1..............4"),
        ("http://pzv.jp/p.html?sudoku/16/16/-10a" + "z" * 12 + "t", "variant sudoku 1; grid GA" + "." * 254),
        (coach(regions=list(map(int, "0001201122312333"))), "variant sudoku 1; size 4; regions 0001201122312333"),
    ],
    ids=lambda value: value[:30],
)
def test_a_short_form_is_read_from_a_file_or_an_argument(text, plain, backtrack):
    assert sudoku.parse(text) == sudoku.parse(plain)
    assert backtrack("sudoku", "convert", text, "--to", "typed").stdout.strip() == sudoku.convert(plain, "typed")


def test_scf_may_have_windows_a_title_and_an_author():
    puzzle = sudoku.parse(f"https://sudokupad.app/scf{short(LINE)}*wtSix%20**%20seven*aAnn")
    assert [clue.cells[::4] for clue in puzzle.variant] == [(10, 20, 30), (14, 24, 34), (46, 56, 66), (50, 60, 70)]
    assert puzzle.caption == ("Six * seven", "Ann", "")


def test_a_killer_line_with_arrows():
    cages = {clue.cells: clue.value for clue in sudoku.parse(f"{KILLER} Monday").variant}
    assert (cages[0, 1, 9, 10, 18, 19], cages[8,], cages[17, 26], cages[tuple(range(72, 81))]) == (10, 5, 6, 45)
    assert len(cages) == 12


def test_a_killer_id_of_solo():
    halves = [f"r{row}c{col} r{row}c{col + 1}" for row in (1, 2, 3, 4) for col in (1, 3)]
    cages = "; ".join(f"cage {total} {cells}" for total, cells in zip("37733773", halves, strict=True))
    assert sudoku.parse(SOLO_KILLER) == typed(f"given 1 r1c1; {cages}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (coach(segment("lockoutLine", [0, 1, 2])), "'lockoutLine'"),
        (coach(segment("cosmeticLine", [[0, 0], [1, 1]])), "its drawings"),
        (coach(segment("cage", [0, 1], sum=">3")), "'>3'"),
        (coach(segment("twoCellSum", [0, 1], {"negativeConstraint": True}, sum=5)), "all clues of the type"),
        (coach()[:-6], "cut short"),
        (coach().replace("SCv7", "SCv5"), "only SCv7"),
        (coach_link(b" " * 30_000_000), "limit of 1,000,000"),
        (f"https://sudokuexchange.com/play/?s={short(LINE)[:-1]}", "80 cells"),
        (f"https://sudokuexchange.com/play/?s={short(LINE)}1", "more than 81"),
        (f"https://sudokupad.app/scf{short(LINE)[:-2]}", "cut short"),
        (f"https://sudokupad.app/scf{short(LINE)}*k", "the letter 'k'"),
        ("https://puzz.link/p?sudoku/4/4/1h.q", "15 cells"),
        ("https://puzz.link/p?sudoku/4/6/1h.q", "4x6"),
        (KILLER[:-1], "80 characters"),
        ("<" + KILLER[1:], "r1c1 lead to no sum"),
        (">" + KILLER[1:], "r1c1 lead to no sum"),
        (SOLO_KILLER.replace(",3a7a", ",b7a"), "cage at r1c1"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_damaged_or_richer_link_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        sudoku.parse(text)


def spoilt(value, rng):
    """The same JSON, with one value somewhere in it replaced."""
    if not (value and isinstance(value, list | dict)) or rng.random() < 0.1:
        return rng.choice([None, True, -1, 99, 1.5, "x", "", [], [[]], {}, [{}], [None], {"a": 1}])
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[key] = spoilt(copy[key], rng)
    return copy


SPOILT = 300


def test_spoilt_json_is_read_or_refused_and_never_crashes():
    rng, refused = random.Random(1), 0
    for _ in range(SPOILT):
        document = rng.choice(
            [
                maker_json(spoilt(rng.choice(MAKER_RULES)[0], rng)),
                spoilt(maker_json(), rng),
                spoilt(json.loads(json.dumps(PAD_JSON)), rng),
                spoilt({"gridSize": 4, "givenDigits": "0" * 16, "givenConstraints": [rng.choice(COACH_RULES)[0]]}, rng),
            ]
        )
        try:
            as_read(json.dumps(document))
        except InputError:
            refused += 1
    assert 0 < refused < SPOILT


@pytest.mark.parametrize("around", ["Try {}.", "`{}`", "1,{},easy", '{{"puzzle": "{}"}}'])
@pytest.mark.parametrize(
    "text", [KILLER, f"https://sudokupad.app/scf{short(LINE)}", "https://puzz.link/p?sudoku/4/4/1h.q4"], ids=len
)
def test_a_short_form_may_stand_in_other_text(around, text):
    assert sudoku.parse(around.format(text)) == sudoku.parse(text)
