"""A sparse puzzle with no solution, which lockstep hands over to `propagate`."""

import threading

import numpy as np
import pytest

from backtrack import jit
from puzzles import sudoku
from puzzles.sudoku.generator.counter import Counter
from puzzles.sudoku.geometry import CLASSIC
from puzzles.sudoku.search.classic import HAND_OVER_NODES
from tests.conftest import DATA

SPARSE = "............2..7......7...2...............2..........7..7..2...2....7............"
MINIMAL = (DATA / "sudoku" / "minimal.txt").read_text().split("\n")[1:80]


@pytest.fixture(autouse=True)
def compiled():
    with jit.compile_now():
        yield


def test_lockstep_alone_is_lost_in_it():
    assert sudoku.solve(SPARSE, order="lockstep", max_nodes=20 * HAND_OVER_NODES).status == "stopped"


@pytest.mark.parametrize("keywords", [{}, {"limit": None, "jobs": 2}, {"on_solution": print}, {"values": "descending"}])
def test_the_answer_is_that_of_propagate(keywords):
    answer = sudoku.solve(SPARSE, **keywords)
    assert (answer.status, answer) == ("unsolvable", sudoku.solve(SPARSE, order="propagate", **keywords))
    assert sudoku.rate(SPARSE).status == sudoku.hint(SPARSE).status == "unsolvable"


@pytest.mark.parametrize("max_nodes", [None, HAND_OVER_NODES // 3, HAND_OVER_NODES])
def test_the_checkpoint_is_handed_over_too(max_nodes, tmp_path):
    answers = [sudoku.solve(SPARSE, max_nodes=max_nodes, checkpoint=tmp_path / "saved") for _ in range(5)]
    assert answers[-2] == answers[-1] == sudoku.solve(SPARSE, order="propagate")


@pytest.mark.parametrize("command", ["solve", "rate"])
def test_among_many_on_any_number_of_threads(backtrack, command):
    text = "\n".join([*MINIMAL[:60], SPARSE, *MINIMAL[60:]])
    one, three = (backtrack("sudoku", command, "-", "--jobs", jobs, "--format", "json", text=text) for jobs in (1, 3))
    (alone,) = backtrack("sudoku", command, SPARSE, "--format", "json").records
    assert (one.stdout, one.records[60], alone["order"]) == (three.stdout, alone | {"line": 61}, "propagate")
    assert "Order propagate" in backtrack("sudoku", command, "-", text=text).stderr


def test_solve_many_and_the_generator():
    answers = sudoku.solve_many([MINIMAL[0], SPARSE])
    assert (answers.counts.tolist(), answers.complete.all(), answers.stopped.any()) == ([1, 0], True, False)
    rows = np.array([sudoku.parse(SPARSE).givens], np.uint8)
    assert Counter(CLASSIC, threading.Event()).count(rows)[0].tolist() == [0]
