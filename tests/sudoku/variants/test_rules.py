"""The search against the naive checkers."""

import json
import random

import pytest

import backtrack
from puzzles import sudoku
from puzzles.sudoku.variants.rules import RULES
from tests.sudoku.variants import naive
from tests.sudoku.variants.naive import CHECKERS, EMPTY_4, SPARSE_6, WHOLE_GRID, random_puzzle

CLUES = [key for key in CHECKERS if key not in WHOLE_GRID]


def found(puzzle, **keywords):
    problem = sudoku.problem(puzzle, **keywords)
    return sorted("".join(map(str, each)) for each in backtrack.solutions(problem))


def agrees(puzzle, **keywords):
    """Returns how many solutions it has."""
    parsed, expected = sudoku.parse(json.dumps(puzzle)), naive.solutions(puzzle)
    assert ([] if parsed.clash() else found(parsed, **keywords)) == expected, str(parsed)
    assert sudoku.parse(str(parsed)) == parsed
    return len(expected)


def test_every_rule_has_a_checker():
    assert {rule.key or "negative" for rule in RULES.values()} == set(CHECKERS)


@pytest.mark.parametrize("key", CHECKERS)
def test_a_rule_alone_leaves_the_solutions_that_its_checker_passes(key):
    for seed in range(1 if key in WHOLE_GRID[:-1] else 4):
        agrees(random_puzzle(EMPTY_4, [key], seed))
        agrees(random_puzzle(SPARSE_6, [key], seed))


@pytest.mark.parametrize("order", ["propagate", "column-major", "fewest-candidates"])
def test_random_mixes_of_rules_have_the_naive_solutions(order):
    counts = []
    for seed in range(40):
        rng = random.Random(f"{order} {seed}")
        keys = rng.sample(CLUES, rng.randint(2, 5)) + rng.sample(WHOLE_GRID, rng.random() < 0.2)
        puzzle = random_puzzle(rng.choice([EMPTY_4, SPARSE_6]), keys, seed, each=1)
        counts.append(agrees(puzzle, order=order, values=rng.choice(["ascending", "random"])))
    assert sum(count > 0 for count in counts) > 15
    assert 0 in counts


@pytest.mark.parametrize("keys", [["killercage"], ["killercage", "arrow"], ["littlekillersum", "xv", "regionsumline"]])
def test_implied_sums_lose_no_solution(keys):
    assert sum(agrees(random_puzzle(SPARSE_6, keys, seed, each=9 // len(keys))) for seed in range(20)) > 3


@pytest.mark.parametrize("negative", [{"negative": ["ratio"]}, {"nonconsecutive": True}, {"negative": ["xv"]}])
def test_a_negative_rule_spares_the_pairs_that_are_marked(negative):
    grid = naive.completions(SPARSE_6)[7]
    pairs = [[naive.name(a), naive.name(b)] for a in grid for b in grid.around(a, naive.SIDES[:2])]
    puzzle = random_puzzle(SPARSE_6, [], 0) | negative
    for key, more in ("ratio", {}), ("difference", {}), ("xv", {"value": "X"}), ("xv", {"value": "V"}):
        clues = ({"cells": pair} | more for pair in pairs)
        puzzle.setdefault(key, []).extend(clue for clue in clues if CHECKERS[key](grid, clue, puzzle))
    assert agrees(puzzle) >= 1


def test_the_published_count_of_miracle_grids():
    """Anti-knight, anti-king and nonconsecutive together allow 72 grids."""
    miracle = sudoku.problem("." * 81, anti_knight=True, anti_king=True, nonconsecutive=True)
    assert backtrack.count(miracle).solutions == 72


@pytest.mark.parametrize("size", [16, 25])
def test_large_grids_take_their_highest_digits(size):
    total = size * (size + 1) // 2 // 2
    clues = f"cage {total} r1c1-r1c{size // 2}; cage {2 * size - 1} r3c1 r4c1; thermo r3c1 r4c1; arrow r6c6 r7c7 r8c9"
    problem = sudoku.problem(f"variant sudoku 1; size {size}; {clues}; little-killer {2 * size + 1} r1c3-r3c1")
    digits = backtrack.first(problem, max_nodes=200_000).solution
    rows = [digits[at : at + size] for at in range(0, size**2, size)]
    assert all(len(set(line)) == size for line in (*rows, *zip(*rows, strict=True)))
    assert (sum(rows[0][: size // 2]), rows[2][0], rows[3][0]) == (total, size - 1, size)
    assert (rows[5][5], rows[0][2] + rows[1][1]) == (rows[6][6] + rows[7][8], size + 2)


@pytest.mark.parametrize(
    ("clue", "count"),
    [
        ("renban r1c1 r1c2 r2c2 r2c1 r1c1", 288),  # a loop round a box
        ("region-sum r1c2 r1c3 r2c3 r2c2 r1c2", None),
        ("thermo r1c1 r1c2 r1c1", 0),
        ("whispers r1c1 r1c1", 0),
        ("between r1c1 r1c2 r1c1", 0),
        ("parity r1c1 r1c2 r2c2 r1c1", 0),
        ("parity r1c1 r1c2 r2c2 r2c1 r1c1", sum(g[1, 1] % 2 == g[2, 2] % 2 for g in naive.completions(EMPTY_4))),
        ("nabner r1c1 r1c2 r1c1", 144),
        ("clone r1c1 = r1c1", 288),
        ("arrow r1c1 r1c1", 288),
    ],
)
def test_a_line_may_come_back_to_a_cell(clue, count):
    if count is None:
        count = sum(g[1, 2] + g[2, 2] == g[1, 3] + g[2, 3] for g in naive.completions(EMPTY_4))
    assert sudoku.solve(f"variant sudoku 1; size 4; {clue}", limit=None).solutions == count


@pytest.mark.parametrize("size", [9, 12])
def test_a_nabner_line_on_a_larger_grid(size):
    """On 9x9 it is a list of sets, and above that a relation for each two cells."""
    answer = sudoku.solve(f"variant sudoku 1; size {size}; nabner r1c1 r4c5 r8c9; given 2 r1c1; given 5 r4c5")
    puzzle = answer.puzzle
    allowed = [d for d in range(1, size + 1) if not sudoku.parse(f"{puzzle}; given {d} r8c9").clash()]
    assert allowed == list(range(7, size + 1))
    assert int(answer.solution[7 * size + 8], 36) in allowed


def test_an_outside_clue_with_too_many_arrangements_is_refused_by_name():
    with pytest.raises(backtrack.InputError, match="skyscraper clue from r1c1 to r1c25 has more than the limit"):
        sudoku.solve("variant sudoku 1; size 25; skyscraper 12 r1c1-r1c25")


def test_plain_and_compiled_searches_are_the_same():
    problem = sudoku.problem(json.dumps(random_puzzle(SPARSE_6, ["killercage", "arrow", "quadruple", "ratio"], 1, 1)))
    plain, compiled = (backtrack.count(problem, plain=plain) for plain in (True, False))
    assert plain.nodes > 0
    assert (plain.solution, plain.nodes_by_depth) == (compiled.solution, compiled.nodes_by_depth)


def test_threads_and_a_checkpoint_list_each_solution_once_whatever_is_learnt(tmp_path):
    puzzle = "variant sudoku 1; size 6; grid 123456" + "." * 30 + "; cage 11 r2c2 r3c2 r3c3; arrow r5c5 r4c4 r4c3"
    expected, listed = found(puzzle, order="row-major"), []
    keywords = {"limit": None, "on_solution": lambda _, solution: listed.append(solution)}
    assert sudoku.solve(puzzle, jobs=2, **keywords).solutions == len(expected) > 400
    assert sorted(listed) == expected
    listed.clear()
    while not (answer := sudoku.solve(puzzle, checkpoint=tmp_path / "saved", max_nodes=100, **keywords)).complete:
        assert answer.stopped == "nodes"
    assert sorted(listed) == expected
    with pytest.raises(backtrack.CheckpointError, match="another puzzle"):
        sudoku.solve(puzzle.replace("cage 11", "cage 12"), checkpoint=tmp_path / "saved")


@pytest.mark.parametrize("seed", range(4))
def test_candidates_are_the_digits_of_all_the_solutions(seed):
    puzzle = random_puzzle(SPARSE_6, ["killercage", "thermometer"][: seed % 3], seed, each=1)
    columns = zip(*naive.solutions(puzzle), strict=True)
    expected = tuple(tuple(sorted(map(int, set(digits)))) for digits in columns)
    assert sudoku.solve(json.dumps(puzzle), candidates=True).candidates == (expected or None)


def test_candidates_that_run_out_of_nodes_are_not_given():
    answer = sudoku.solve("." * 36, anti_king=True, candidates=True, max_nodes=60)
    assert (answer.status, answer.candidates, answer.nodes) == ("stopped", None, 60)
