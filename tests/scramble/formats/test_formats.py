import itertools
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backtrack.errors import InputError
from puzzles import scramble
from puzzles.scramble.formats.pieces_file import template
from puzzles.scramble.puzzle import SIDES
from tests.scramble import naive

NAMES = ["", "ant", "bee", "red fox", "sea-horse"]
COMPASS = ["north", "east", "south", "west"]
LABELS = {
    "colon": ("halves", lambda n: f"{NAMES[abs(n)].replace(' ', '-')}:{'head' if n > 0 else 'tail'}"),
    "mixed": ("halves", lambda n: f"{NAMES[abs(n)][:3].upper()}_TOP" if n > 0 else f"{NAMES[-n][:3]} bottom"),
    "hyphen": ("halves", lambda n: f"{NAMES[abs(n)][:3]}-{'front' if n > 0 else 'back'}"),
    "german": ("halves", lambda n: f"Käfer{abs(n)}.{'Kopf' if n > 0 else 'Schwanz'}"),
    "letters": ("case", lambda n: " ABCD"[n] if n > 0 else " abcd"[-n]),
    "initials": ("halves", lambda n: " CPFO"[abs(n)] + ("T" if n > 0 else "B")),
    "digits": ("halves", lambda n: " abcd"[abs(n)] + ("1" if n > 0 else "2")),
    "signs": ("halves", lambda n: " LGBS"[abs(n)] + ("+" if n > 0 else "-")),
    "minus": ("halves", lambda n: " LGBS"[n] if n > 0 else "-" + " LGBS"[-n]),
    "primes": ("halves", lambda n: " LGBS"[n] if n > 0 else " LGBS"[-n] + "'"),
    "curly primes": ("halves", lambda n: " LGBS"[n] if n > 0 else " LGBS"[-n] + "’"),
    "joined": ("halves", lambda n: NAMES[abs(n)][:3] + ("Head" if n > 0 else "Tail")),
    "joined German": ("halves", lambda n: NAMES[abs(n)][:3] + ("Kopf" if n > 0 else "Schwanz")),
    "half first": ("halves", lambda n: ("top_" if n > 0 else "bottom_") + NAMES[abs(n)][:3]),
    "slash": ("halves", lambda n: NAMES[abs(n)][:3] + ("/head" if n > 0 else "/tail")),
    "brackets": ("halves", lambda n: NAMES[abs(n)][:3] + (" (head)" if n > 0 else " (tail)")),
    "capitals": ("case", lambda n: NAMES[n][:3].upper() if n > 0 else NAMES[-n][:3]),
    "hashes": ("halves", lambda n: f"#{NAMES[abs(n)][:3]}:{'head' if n > 0 else 'tail'}"),
    "signs behind": ("sign", lambda n: f"{n}+" if n > 0 else f"{-n}-"),
    "numbers": ("sign", lambda n: n),
    "accounts": ("sign", lambda n: f"{n}.0" if n > 0 else f"({-n})"),
}


def lines(pieces, between, start=lambda number: ""):
    return "".join(start(number) + between.join(map(str, piece)) + "\n" for number, piece in enumerate(pieces, 1))


FORMS = {
    "json": lambda pieces: json.dumps({"name": "Bugs", "pieces": pieces}),
    "bare list": json.dumps,
    "objects": lambda pieces: json.dumps([dict(zip(SIDES[::-1], piece[::-1], strict=True)) for piece in pieces]),
    "compass": lambda pieces: json.dumps([{"id": 1} | dict(zip(COMPASS, piece, strict=True)) for piece in pieces]),
    "python": lambda pieces: "[\n" + "".join(f"    {piece},\n" for piece in pieces) + "]\n",
    "csv": lambda pieces: lines(pieces, ","),
    "csv with ids": lambda pieces: lines(pieces, ";", lambda number: f"{number};"),
    "csv with header": lambda pieces: "Top,Right,Bottom,Left\n" + lines(pieces, ","),
    "other columns": lambda pieces: (
        "Bugs,,,,\nid,w,s,e,n\n" + lines([p[::-1] for p in pieces], ",", lambda n: f"P{n},")
    ),
    "assigned": lambda pieces: f"# from a program\ntiles = {list(map(tuple, pieces))}\n",
    "german": lambda pieces: "Oben;Unten;Links;Rechts\n" + lines([[p[0], p[2], p[3], p[1]] for p in pieces], ";"),
    "order in a comment": lambda pieces: "# order: W S E N\n" + lines([p[::-1] for p in pieces], " "),
    "markdown": lambda pieces: (
        "| # | N | E | S | W |\n|--|:-:|--|--|--|\n" + lines(pieces, " | ", lambda n: f"| {n} | ")
    ),
    "a column each": lambda pieces: lines(zip(*pieces, strict=True), ",", lambda number: f"{SIDES[number - 1]},"),
    "named edges": lambda pieces: lines([map("{}={}".format, SIDES[::-1], p[::-1]) for p in pieces], ", "),
    "slashes": lambda pieces: lines(pieces, " / "),
    "quoted": lambda pieces: lines([[f'"{label}"' for label in piece] for piece in pieces], " "),
    "lettered": lambda pieces: lines(pieces, " ", lambda number: f"Tile {chr(64 + number)}: "),
    "with notes": lambda pieces: (
        "Our Zoo Puzzle Set\nfrom the attic\n" + lines(pieces, " ") + "checked twice on Sunday\nDone"
    ),
    "with a footer": lambda pieces: "top,right,bottom,left\n" + lines(pieces, ",") + ",,,\nTyped by me,,,\n",
    "tabs": lambda pieces: lines(pieces, "\t"),
    "text": lambda pieces: lines(pieces, " "),
    "numbered": lambda pieces: "# from the box\n" + lines(pieces, " ", lambda number: f"Piece {number}: "),
    "listed": lambda pieces: "My own puzzle\n\n" + lines(pieces, ", ", lambda number: f"{number}. "),
}


def fitting_edges(puzzle):
    pictures = [puzzle.matching.picture(label) for piece in puzzle.pieces for label in piece]
    return [[other in mates for other in pictures] for mates in map(puzzle.matching.mates, pictures)]


@pytest.mark.parametrize("form", FORMS)
def test_pieces_in_any_form_read_back(form):
    for labels, side in itertools.product(LABELS, (2, 3, 4)):
        check_reads_back(form, labels, side, random.Random(f"{form} {labels}"))


def check_reads_back(form, labels, side, rng):
    numbers = naive.solvable_pieces(rng, side, side, 4)
    while sum(-n in sum(numbers, ()) for n in {*sum(numbers, ())}) < 6:  # Too few pairs would not be plain.
        numbers = naive.solvable_pieces(rng, side, side, 4)
    rule, label = LABELS[labels]
    text = FORMS[form]([list(map(label, piece)) for piece in numbers])
    puzzle, edges = scramble.parse(text), [edge for piece in numbers for edge in piece]
    assert (puzzle.rows, puzzle.cols, puzzle.matching.rule) == (side, side, rule), text
    assert fitting_edges(puzzle) == [[one == -other for other in edges] for one in edges], text


BUGS = "LgBS LBbg sLGB BglS SgsB GLsb gsbl SlgB lGSL".split()  # noqa: SIM905


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(BUGS),
        " ".join(BUGS),
        "Bug puzzle\n" + "\n".join(f"{number} {piece}" for number, piece in enumerate(BUGS, 1)),
        "\n".join(" ".join(BUGS[at : at + 3]) for at in (0, 3, 6)),
        json.dumps(BUGS),
    ],
)
def test_letters_run_together(text):
    assert scramble.parse(text).pieces == tuple(map(tuple, BUGS))


def test_four_words_of_four_letters_are_one_piece():
    assert scramble.parse("blue pink gray cyan\n" * 4).pieces == (("blue", "pink", "gray", "cyan"),) * 4


@pytest.mark.parametrize(
    ("labels", "more", "rule", "fitting", "clashing"),
    [
        (["sun", "moon", "x", "y"], {"pairs": [["sun", "moon"]]}, "pairs", ("moon", "sun"), ("x", "x")),
        (["a:head", "a:tail", "sky", "b:head"], {}, "halves", ("sky", "sky"), ("a:head", "a:head")),
        ([1, -1, 0, 2], {}, "sign", ("0", "0"), ("2", "2")),
        ([1, 2, 3, 4], {}, "same", ("2", "2"), ("1", "2")),
        (["A", "B", "C", "D"], {}, "same", ("A", "A"), ("A", "B")),
        (
            ["light blue", "dark red", "pale green", "dark grey"],
            {},
            "same",
            ("dark red",) * 2,
            ("dark red", "dark grey"),
        ),
    ],
)
def test_the_first_rule_that_applies(labels, more, rule, fitting, clashing):
    matching = scramble.parse(json.dumps({"pieces": [labels] * 4} | more)).matching
    assert matching.rule == rule
    for (one, other), expected in (fitting, True), (clashing, False):
        assert (matching.picture(other) in matching.mates(matching.picture(one))) == expected


def test_match_overrides_the_rule():
    assert scramble.parse("\n".join(BUGS), match="same").matching.mates("A") == ["A"]
    with pytest.raises(InputError, match="pairs"):
        scramble.parse("\n".join(BUGS), match="pairs")


def test_one_slip_does_not_change_the_rule():
    puzzle = scramble.parse(lines([["L", "gg", "B", "S"], *BUGS[1:]], " "))
    assert puzzle.matching.rule == "case"
    assert list(puzzle.warnings) == ["piece 1, right: nothing fits 'gg'; the nearest label is 'g'"]


def test_labels_in_a_legacy_encoding_need_a_rule_that_the_bytes_cannot_change(tmp_path):
    path = tmp_path / "pieces"
    path.write_text("Bär Bör Bür Bär\n" * 4, "cp1252")
    assert len(set(scramble.read(path, match="same").pieces[0])) == 3
    with pytest.raises(InputError, match="not UTF-8"):
        scramble.read(path)
    path.write_text("# Bären\n" + "Bär:head Bör:tail Bär:tail Bör:head\n" * 4, "cp1252")
    assert fitting_edges(scramble.read(path))[0][:4] == [False, False, True, False]
    path.write_text("ylä,ala,vasen,oikea\n" + lines(BUGS, ","), "cp1252")
    with pytest.raises(InputError, match="line 1: this is not UTF-8"):
        scramble.read(path)


def test_an_oblong_board():
    text = "\n".join(BUGS[:6])
    assert (scramble.parse(text, cols=3).rows, scramble.parse("2 3\n" + text).rows) == (2, 3)


def test_the_template_reads_once_it_is_filled_in():
    with pytest.raises(InputError, match="piece 1 has no label for its top edge"):
        scramble.parse(template(2, 3))
    puzzle = scramble.parse(template(2, 3).replace('""', '"ant:head"'))
    assert (puzzle.rows, puzzle.cols, len(puzzle.pieces)) == (2, 3, 6)


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("", "empty", None),
        ("\n".join(BUGS[:8]), "8 pieces, and a 3x3 board takes 9", None),
        (json.dumps({"rows": 2, "cols": 4, "pieces": BUGS}), "9 pieces, and a 2x4 board takes 8", None),
        (lines([BUGS[0], BUGS[1][:3], *BUGS[2:]], " "), "piece 2 has 3 edges", 2),
        (lines([BUGS[0][:3], *BUGS[1:]], " "), "piece 1 has 3 edges", 1),
        (lines([BUGS[0], ["a", "", "b", "c"], *BUGS[2:]], ","), "piece 2 has no label for its right edge", 2),
        ("id,right,bottom,left\n" + lines(BUGS, ","), "no column for the top edge", 1),
        ('{"pieces": [\n["a", "b", "c", "d"]\n["a"]]}', "not valid JSON", 3),
        ('[{"top": 1, "top": 2}]', "appears twice", None),
        (json.dumps([[1, 2, 3, [4]]]), "not text or a number", 1),
        (json.dumps({"version": 3, "pieces": BUGS}), "version", None),
        (json.dumps({"rows": -3, "pieces": BUGS}), "whole number", None),
        ("AbCd\n" * 1089, "limit is 1,024", None),
        ("[" * 50_000, "nested deeper", 1),
        ("a" * 2_000_000, "limit of 1,000,000", None),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_message_names_the_cause(text, cause, line):
    with pytest.raises(InputError, match=cause) as caught:
        scramble.parse(text)
    assert caught.value.line == line


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 3) | st.floats() | st.sampled_from(["a", "A", "a:head", "AbCd", ""]),
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.dictionaries(st.sampled_from(["pieces", "rows", "pairs", "frame", "name", "edges", *SIDES]), inner)
    ),
)
FRAGMENTS = st.sampled_from(
    [*",; \t\n\n|:#\"'[]{}()-1²", "AbCd", "a b c d\n", "top,right,bottom,left\n", "ant:head", "2 2\n"]
)


@settings(max_examples=500)
@given(st.text() | st.lists(FRAGMENTS, max_size=20).map("".join) | JSON.map(json.dumps))
def test_any_text_gives_a_puzzle_or_a_clean_error(text):
    try:
        puzzle = scramble.parse(text)
    except InputError as error:
        message = error.located("file")
        assert message.isprintable()
    else:
        assert len(puzzle.pieces) == puzzle.rows * puzzle.cols
        assert len(puzzle.warnings) <= 4 * len(puzzle.pieces) + len(puzzle.notes)


ACCOUNTS = "(1, (2), 3, (4)),\n(2, (1), 4, 3),\n((3), 4, 1, 2),\n(4, (3), (1), 2),\n"


def test_negatives_in_brackets_within_a_piece_in_brackets():
    assert scramble.parse(ACCOUNTS).pieces == scramble.parse("1 -2 3 -4\n2 -1 4 3\n-3 4 1 2\n4 -3 -1 2").pieces


def test_a_number_in_brackets_is_refused_in_python():
    with pytest.raises(InputError, match="positive or negative"):
        scramble.parse(f"pieces = [\n{ACCOUNTS}]")
