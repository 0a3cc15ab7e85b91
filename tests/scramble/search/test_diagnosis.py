"""Looking into a puzzle with no solution."""

import itertools
import random

import pytest

from puzzles import scramble
from puzzles.scramble.puzzle import SIDES
from puzzles.scramble.render.report import advice
from puzzles.scramble.search import diagnosis
from puzzles.scramble.web.source import EXAMPLE
from tests.conftest import DATA
from tests.scramble import naive

EDGES = list(itertools.product(range(9), range(4)))
NUMBERS = [(number + 1) // 2 * (-1) ** number for number in map(int, EXAMPLE["edges"].split("."))]
PUZZLES = {
    "bugs": [NUMBERS[at : at + 4] for at in range(0, 36, 4)],
    "four pictures": naive.solvable_pieces(random.Random(1), 3, 3, 4),
    "six pictures": naive.solvable_pieces(random.Random(2), 3, 3, 6),
}


def with_swap(pieces, edge):
    return tuple(tuple(-n if (p, s) == edge else n for s, n in enumerate(piece)) for p, piece in enumerate(pieces))


def marked(answer):
    """The likely edges in the record. The terminal must list the same ones first."""
    edges = [(each["piece"], each["side"]) for each in answer.record()["likely"]]
    listed = advice(answer).partition("Check these edges")[2].partition("\n\n")[0].splitlines()[1:]
    assert [line.partition(":")[0] for line in listed] == [f"  piece {p}, {s}" for p, s in dict.fromkeys(edges)]
    return {(piece - 1, SIDES.index(side)) for piece, side in edges}


@pytest.mark.parametrize("name", PUZZLES)
def test_after_any_swap_the_true_edge_is_marked(name, monkeypatch):
    monkeypatch.setattr(diagnosis, "CORRECTION_NODES", 40 * 9 * diagnosis.TABLE_NODES)  # Enough for the swaps alone.
    monkeypatch.setattr(diagnosis, "SLIP_NODES", 0)
    for edge in EDGES:
        typed = with_swap(PUZZLES[name], edge)
        answer = scramble.solve(naive.as_puzzle(typed, 3, 3))
        assert bool(answer.solutions) == naive.is_solvable(typed, 3)
        assert answer.solutions or edge in marked(answer)


def test_every_swap_that_would_help_is_marked():
    typed = with_swap(PUZZLES["bugs"], (7, 0))
    expected = {edge for edge in EDGES if naive.is_solvable(with_swap(typed, edge), 3)}
    assert len(expected) > 8
    assert marked(scramble.solve(naive.as_puzzle(typed, 3, 3))) == expected


def test_a_label_that_fits_nothing_is_as_likely_as_a_swap():
    answer = scramble.solve((DATA / "scramble" / "bugs.json").read_text().replace("spider:head", "spidr:head", 1))
    assert scramble.Correction(1, "left", "spidr:head", "spider:head", False) in answer.likely


def test_where_labels_have_no_halves_every_correction_is_likely(plain):
    answer = scramble.solve("5 1 5 1\n6 1 6 1\n5 2 5 2\n6 2 6 2", rows=1, turns=False, match="same")
    assert marked(answer) == set(itertools.product(range(4), (1, 3)))


def test_a_swapped_half_is_among_the_first_corrections():
    answer = scramble.solve((DATA / "scramble" / "bugs.json").read_text().replace("per:tail", "per:head", 1))
    assert (answer.solutions, answer.corrections_complete, answer.partial_is_fullest) == (0, True, True)
    assert sum(answer.partial, ()).count(None) == 1
    assert scramble.Correction(1, "right", "grasshopper:head", "grasshopper:tail", True) in answer.corrections
    swapped = [correction.swapped for correction in answer.corrections]
    assert swapped == sorted(swapped, reverse=True)


@pytest.mark.parametrize("seed", range(5))
def test_corrections_are_exactly_those_that_a_naive_solver_finds(seed):
    rng = random.Random(seed)
    while True:
        pieces = [[rng.choice([-3, -2, -1, 1, 2, 3]) for _ in range(4)] for _ in range(4)]
        if not naive.search(pieces, 2, 2, range(4))[0]:
            break
    labels, expected = {sign * edge for piece in pieces for edge in piece for sign in (1, -1)}, set()
    for piece, side, label in ((p, s, n) for p in range(4) for s in range(4) for n in labels):
        changed = [[label if (p, s) == (piece, side) else pieces[p][s] for s in range(4)] for p in range(4)]
        if naive.search(changed, 2, 2, range(4))[0]:
            expected.add((piece + 1, SIDES[side], str(label)))
    answer = scramble.solve(naive.as_puzzle(pieces, 2, 2))
    assert {(each.piece, each.side, each.to) for each in answer.corrections} == expected


def test_the_fullest_board_when_nothing_fits_is_a_chequerboard():
    answer = scramble.solve(naive.as_puzzle([(1, 1, 1, 1)] * 9, 3, 3))
    assert [spot is not None for spot in sum(answer.partial, ())] == [True, False] * 4 + [True]
    assert (answer.partial_is_fullest, answer.corrections) == (True, ())
