"""Threads, progress and checkpoints from Python: whatever happens, the results are those of one walk."""

import dataclasses
import itertools
import json
import random
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import backtrack
from backtrack import progress as progress_module
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.engine.dfs.subtrees import Subtrees
from backtrack.jit import Mode
from backtrack.limits import Limits
from backtrack.run import scheduler as sharing
from backtrack.run.identity import digest
from backtrack.run.workers import Slice
from examples.langford import langford
from puzzles.sudoku.geometry import boxed
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.orders import Plan
from tests.problems import queens, tree

PROBLEMS = {
    "queens": queens(9),
    "langford": langford(8),
    "dense": tree(3, 7, banned=1),
    "inferring": Plan().problem(Puzzle(boxed(4), (0,) * 16)),
    "full at once": tree(3, 0),
    "dead at once": tree(0, 3),
    "no solution": langford(6),
}


def untimed(result):
    return dataclasses.replace(result, seconds=0)


@pytest.fixture
def short_slices(monkeypatch):
    """Small problems are then cut up as often as large ones are."""
    monkeypatch.setattr(sharing, "OWN_SLICE", 0)
    monkeypatch.setattr(sharing, "MOST_HELD", 7)
    monkeypatch.setattr(sharing.Threads, "longest_slice", 1e-9)


@settings(max_examples=40)
@given(st.sampled_from(list(PROBLEMS)), st.integers(0, 10**6))
def test_any_way_of_cutting_a_tree_covers_it_once(name, seed):
    rng, pending, found, nodes, dead_ends = random.Random(seed), [Subtrees()], [], 0, 0
    while pending:
        report = Slice(
            ProblemTask(PROBLEMS[name]), pending.pop(0), Limits(nodes=rng.randint(1, 400)), 10**6, Mode("now")
        ).run()
        found += [each.solution for each in report.found]
        nodes, dead_ends = nodes + report.totals.nodes, dead_ends + report.totals.dead_ends
        pending[:0] = filter(None, report.left.cut(rng.randint(0, len(report.left))) if report.left else ())
    whole = backtrack.solutions(PROBLEMS[name])
    assert (found, nodes, dead_ends) == (list(whole), whole.result.nodes, whole.result.dead_ends)


@pytest.mark.usefixtures("short_slices")
@pytest.mark.parametrize("jobs", [2, 5])
@pytest.mark.parametrize("name", PROBLEMS)
def test_threads_change_nothing(name, jobs):
    problem = PROBLEMS[name]
    assert untimed(backtrack.count(problem, jobs=jobs)) == untimed(backtrack.count(problem))
    shared, alone = backtrack.solutions(problem, jobs=jobs), backtrack.solutions(problem)
    assert list(shared) == list(alone)
    assert untimed(shared.result) == untimed(alone.result)


@pytest.mark.usefixtures("short_slices")
def test_finishing_after_a_few_solutions():
    search = backtrack.solutions(queens(9), jobs=3)
    assert list(itertools.islice(search, 30)) == list(backtrack.solutions(queens(9), limit=30))
    assert search.result.solutions >= 30
    assert untimed(search.finish()) == untimed(backtrack.count(queens(9)))


@pytest.mark.parametrize("limits", [{"limit": 5}, {"limit": 352}, {"max_nodes": 1000}, {"max_nodes": 0}])
def test_a_limit_ends_it_where_a_walk_ends(limits, tmp_path):
    saved = backtrack.count(queens(9), jobs=2, checkpoint=tmp_path / "saved", **limits)
    assert untimed(saved) == untimed(backtrack.count(queens(9), **limits))


@pytest.mark.parametrize("jobs", [1, 2])
def test_progress_rises(jobs, monkeypatch):
    monkeypatch.setattr(progress_module, "INTERVAL", 0)
    heard = []
    result = backtrack.count(tree(5, 10), jobs=jobs, progress=heard.append)
    assert len(heard) > 2
    assert [each.fraction for each in heard] == sorted(each.fraction for each in heard)
    assert all(each.fraction == pytest.approx(each.nodes / result.nodes, abs=1e-4) for each in heard)


@pytest.mark.usefixtures("short_slices")
@pytest.mark.parametrize("name", PROBLEMS)
def test_resuming_again_and_again(name, tmp_path):
    problem, rng, listed = PROBLEMS[name], random.Random(0), []
    for _ in range(1000):
        stop = threading.Event()
        search = backtrack.solutions(problem, jobs=rng.randint(1, 3), checkpoint=tmp_path / "saved", interrupt=stop)
        assert search.result.solutions == len(listed)
        for solution in search:
            listed.append(solution)
            if rng.random() < 0.02:
                stop.set()
        if search.result.complete:
            break
    alone = backtrack.solutions(problem)
    assert (listed, untimed(search.result)) == (list(alone), untimed(alone.result))
    assert untimed(backtrack.count(problem, checkpoint=tmp_path / "saved")) == untimed(alone.result)


@pytest.mark.parametrize("plain", [False, True])
def test_each_run_has_its_own_nodes(plain, tmp_path):
    runs = [backtrack.count(queens(7), max_nodes=200, checkpoint=tmp_path / "saved", plain=plain) for _ in range(3)]
    assert [run.stopped for run in runs] == ["nodes", "nodes", None]
    assert untimed(runs[-1]) == untimed(backtrack.count(queens(7)))


def test_an_exception_saves_the_search(tmp_path, monkeypatch):
    def press_ctrl_c(progress):
        if progress.nodes:
            raise KeyboardInterrupt

    monkeypatch.setattr(progress_module, "INTERVAL", 0)
    with pytest.raises(KeyboardInterrupt):
        backtrack.count(queens(12), jobs=2, checkpoint=tmp_path / "saved", progress=press_ctrl_c)
    assert json.loads((tmp_path / "saved").read_text())["totals"]["nodes_by_depth"]
    assert untimed(backtrack.count(queens(12), checkpoint=tmp_path / "saved")) == untimed(backtrack.count(queens(12)))


def resealed(text, **changes):
    body = {key: value for key, value in json.loads(text).items() if key != "sha256"} | changes
    return json.dumps(body | {"sha256": digest(body)})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[1, 2]", "damaged"),
        (lambda text: text.replace('"dead_ends": ', '"dead_ends": 1'), "damaged"),
        (lambda text: resealed(text, version=99), "version '99'"),
        (lambda text: resealed(text, search={"problem": "Langford", "puzzle": "0"}), "another puzzle"),
        (lambda text: resealed(text, pending=[{"path": [0, 0], "untried": [[], [], [3]], "widths": [9] * 3}]), "moves"),
    ],
)
def test_a_bad_checkpoint_is_refused_and_left(change, cause, tmp_path):
    path = tmp_path / "saved"
    backtrack.count(langford(8), max_nodes=500, checkpoint=path)
    path.write_text(text := change(path.read_text()))
    with pytest.raises(backtrack.CheckpointError, match=cause):
        backtrack.count(langford(8), checkpoint=path)
    assert path.read_text() == text


def test_solutions_that_were_only_counted_cannot_be_listed(tmp_path):
    backtrack.count(queens(8), limit=5, checkpoint=tmp_path / "saved")
    with pytest.raises(backtrack.CheckpointError, match="without listing"):
        next(backtrack.solutions(queens(8), checkpoint=tmp_path / "saved"))
