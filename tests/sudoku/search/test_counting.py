"""Counting a classic puzzle many solutions at a time, in one piece and in slices."""

import dataclasses
import json
import random
import shutil
import threading

import numpy as np
import pytest

import backtrack
from backtrack import jit
from backtrack.jit.plain import as_plain
from backtrack.run.identity import digest
from puzzles import sudoku
from puzzles.sudoku.search.band_count import band_counter
from tests.conftest import TESTS
from tests.sudoku import naive

LOOSE = "..524.9.........7..6.79.......68......9..1..6..4.....3...9.2.............2......."  # tdoku counts 1,146,429
SMALL = "..524.9.........7..6.79.......68......9..1..6..4.....3...9.2....9.......42...7..1"
ONE_OPEN_BAND = "834215679251697438796384215567428193129736854348159726" + "." * 27


@pytest.fixture(autouse=True)
def compiled():
    with jit.compile_now():
        yield


def whole(puzzle, **keywords):
    return dataclasses.replace(sudoku.solve(puzzle, **{"limit": None} | keywords, stats=True), seconds=0)


def product(counter, state):
    return counter.product(state, 1)


def test_settled_stacks_against_the_general_search():
    """Each cell has the digits of its column in its box, less a few at random."""
    rng, counter, counts = random.Random(0), band_counter(3), []
    for _ in range(40):
        bits = 1 << np.array(naive.full_grid(rng)) - 1
        state = np.repeat(np.bitwise_or.reduce(bits.reshape(3, 3, 9), axis=1), 3, axis=0).ravel().astype(np.uint16)
        for cell in rng.sample(range(81), 24):
            state[cell] = bits[cell]
        loose = rng.choice(np.flatnonzero(state != bits))
        state[loose] ^= bits[loose]
        marks = "".join(str(d + 1) if digits >> d & 1 else "." for digits in state.tolist() for d in range(9))
        counts.append(as_plain(product)(counter, state))
        assert counts[-1] == sudoku.solve(marks, order="propagate", limit=None).solutions
    assert (min(counts), len(set(counts)) > 7) == (0, True)


def test_a_published_count():
    """Felgenhauer and Jarvis give 108,374,976 completions of this band, for each of 72 orders of the rows below."""
    assert whole("123456789456789123789123456" + "." * 54, jobs=2).solutions == 72 * 108_374_976


def test_rows_and_columns_are_counted_alike():
    assert whole(LOOSE).solutions == whole(np.reshape(list(LOOSE), (9, 9)).T.tolist()).solutions == 1_146_429


@pytest.mark.parametrize("limit", [1, 2, 3, 1000, 77_777, 1_146_429])
def test_a_limit_is_never_passed(limit):
    answer, many = sudoku.solve(LOOSE, limit=limit), sudoku.solve_many([LOOSE], limit=limit)
    assert (answer.solutions, answer.complete, answer.solution) == (limit, False, whole(LOOSE).solution)
    assert (many.counts[0], many.nodes[0]) == (limit, answer.nodes)


@pytest.mark.parametrize(
    ("puzzle", "limit", "asks"), [(LOOSE, None, True), (LOOSE, 100, False), (ONE_OPEN_BAND, None, False)]
)
def test_a_large_count_asks_early_for_its_code(puzzle, limit, asks, monkeypatch, plain):
    asked = threading.Event()
    monkeypatch.setattr(jit.Runner, "expect_long_job", lambda _: asked.set())
    monkeypatch.setattr("backtrack.limits.Pace.SLICE", 0)  # so that the slices do not depend on the clock
    sudoku.solve(puzzle, limit=limit, interrupt=asked)
    assert asked.is_set() == asks


def test_threads_change_nothing():
    assert whole(LOOSE, jobs=3) == whole(LOOSE)
    assert whole("." * 81, timeout=0.1, jobs=2).status == "stopped"


@pytest.mark.parametrize(("puzzle", "each"), [(SMALL, {"max_nodes": 97}), (LOOSE, {"timeout": 0.002, "jobs": 2})])
def test_many_short_runs_make_one_count(puzzle, each, tmp_path):
    runs = 1
    while not (answer := whole(puzzle, checkpoint=tmp_path / "saved", **each)).complete:
        runs += 1
    assert (answer, runs > 2) == (whole(puzzle), True)


def test_runs_that_are_resumed_stop_where_one_lane_would(tmp_path):
    for nodes in range(20_001, 70_000, 20_001):
        answer = whole(LOOSE, max_nodes=20_001, checkpoint=tmp_path / "saved")
        alone = sudoku.solve_many([LOOSE], limit=None, max_nodes=nodes)
        assert (answer.solutions, answer.nodes, answer.stopped) == (alone.counts[0], nodes, "nodes")


def test_a_limit_can_be_raised(tmp_path):
    for limit in 1, 2, 3, 500, 100_000:
        assert whole(LOOSE, limit=limit, checkpoint=tmp_path / "saved").solutions == limit
    assert whole(LOOSE, checkpoint=tmp_path / "saved") == whole(LOOSE)


def test_a_listing_resumes_in_its_order(tmp_path):
    straight, resumed = [], []
    sudoku.solve(SMALL, limit=None, on_solution=lambda *found: straight.append(found))
    keywords = {"limit": None, "on_solution": lambda *found: resumed.append(found), "checkpoint": tmp_path / "saved"}
    while not sudoku.solve(SMALL, max_nodes=1111, **keywords).complete:
        assert resumed == straight[: len(resumed)]
    assert (resumed, len(straight)) == (straight, whole(SMALL, order="propagate").solutions)


@pytest.mark.parametrize(("version", "order"), [(1, "propagate"), (3, "lockstep")])
def test_stored_checkpoints_resume(version, order, tmp_path):
    saved = shutil.copy(TESTS / "fixtures" / f"checkpoint-{version}-classic.json", tmp_path)
    answer = whole(SMALL, checkpoint=saved)
    assert (answer.solutions, answer.complete, answer.order) == (whole(SMALL).solutions, True, order)


@pytest.mark.parametrize(
    "row", [[3, 1, *[511] * 81, 1], [3, 1, 4], [0, 1, *[0] * 81, 1], [-1, 0, *[0] * 81, 1], [3, 1, *[0] * 82]]
)
def test_a_state_that_is_not_of_the_puzzle_is_refused(row, tmp_path):
    body = json.loads((TESTS / "fixtures" / "checkpoint-3-classic.json").read_text()) | {"pending": [{"rows": [row]}]}
    del body["sha256"]
    (tmp_path / "saved").write_text(json.dumps(body | {"sha256": digest(body)}))
    with pytest.raises(backtrack.CheckpointError, match="does not allow"):
        whole(SMALL, checkpoint=tmp_path / "saved")
