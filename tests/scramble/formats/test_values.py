"""JSON and MiniZinc."""

import json

import pytest

from backtrack import InputError
from puzzles import scramble
from puzzles.scramble.formats.pieces_file import to_json
from tests.conftest import DATA
from tests.scramble.formats.test_formats import fitting_edges

BUGS = scramble.read(DATA / "scramble" / "bugs.json")
NAMES = ["ladybug", "grasshopper", "bee", "spider"]
EDGES = {
    "pair": lambda name, head: [name, int(head)],
    "half first": lambda name, head: ["head" if head else "tail", name],
    "numbers": lambda name, head: [NAMES.index(name), 1 if head else -1],
    "signs": lambda name, head: [NAMES.index(name), "+" if head else "-"],
    "object": lambda name, head: {"half": 1 + head, "picture": NAMES.index(name)},
    "flag": lambda name, head: {"bug": name, "isHead": head},
}


def pieces_with(edge):
    return [[EDGES[edge](label[:-5], label.endswith("head")) for label in piece] for piece in BUGS.pieces]


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("written", [json.dumps, repr, lambda pieces: pieces])
def test_an_edge_in_two_parts(edge, written):
    assert fitting_edges(scramble.parse(written(pieces_with(edge)))) == fitting_edges(BUGS)


def test_pairs_in_plain_text():
    text = "\n".join(" ".join(f"({name}, {half})" for name, half in piece) for piece in pieces_with("pair"))
    assert fitting_edges(scramble.parse(text)) == fitting_edges(BUGS)


@pytest.mark.parametrize("more", [{"fixed": [[0, 0, 1]]}, {"Hints": {"5": 2}}, {"wrap": True}, {"border": 0}])
def test_a_key_with_a_rule_is_refused_by_name(more):
    with pytest.raises(InputError, match=f"the key '{next(iter(more))}' holds a rule"):
        scramble.parse({"pieces": BUGS.pieces} | more)


@pytest.mark.parametrize("key", ["fixed", "count"])
def test_so_is_one_in_a_piece(key):
    pieces = [{"edges": piece, "count": 1, "fixed": False} for piece in BUGS.pieces]
    assert scramble.parse(pieces).pieces == BUGS.pieces
    pieces[4][key] = 2
    with pytest.raises(InputError, match=f"'{key}' of piece 5"):
        scramble.parse(pieces)


def test_other_keys_do_no_harm():
    more = {"id": 7, "difficulty": "hard", "fixed": [], "tags": ["bugs"], "width": 300, "height": 300, "art": {"a": 1}}
    puzzle = scramble.parse({"name": "Bugs", "pieces": BUGS.pieces} | more)
    assert (puzzle, puzzle.notes) == (BUGS, ("the key 'art' was passed over",))


def test_keys_that_are_followed():
    more = {"allowRotation": False, "sides": "left,top,right,bottom", "match": "Same", "width": 2, "height": 1}
    puzzle = scramble.parse({"pieces": ["abCD", "efGH"]} | more)
    assert (puzzle.pieces[0], puzzle.turns, puzzle.matching.rule, puzzle.cols) == (tuple("bCDa"), False, "same", 2)


@pytest.mark.parametrize("more", [{}, {"turns": False}, {"match": "same"}, {"pairs": [["bee:head", "bee:tail"]]}])
@pytest.mark.parametrize("version", [1, 2])
def test_a_pieces_file_reads_back_and_is_written_as_the_current_version(more, version):
    puzzle = scramble.parse({"version": version, "pieces": BUGS.pieces} | more)
    assert (scramble.parse(to_json(puzzle)), json.loads(to_json(puzzle, one_line=True))["version"]) == (puzzle, 2)


@pytest.mark.parametrize(
    "text",
    [
        "% a board\nH = 1; W = 2;\nTiles = [| 1, 2, 3, 4,\n | 5, 6, 7, 2, |]; % the end",
        "n=1;m=2;n_colours=7; /* two; pieces */ t = array2d(1..2, 1..4, [1,2,3,4,5,6,7,2])",
    ],
)
def test_minizinc(text):
    puzzle = scramble.parse(text)
    assert (puzzle.rows, puzzle.cols, puzzle.pieces) == (1, 2, (tuple("1234"), tuple("5672")))
    with pytest.raises(InputError, match="'clues'"):
        scramble.parse(text + "\n; clues = [| 1, 1, 1, 0 |];")
