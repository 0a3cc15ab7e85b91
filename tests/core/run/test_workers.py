"""A cluster that misbehaves."""

import socket
from concurrent.futures import Future, ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import backtrack
from backtrack.run import workers
from puzzles import sudoku
from tests.problems import queens

distributed = pytest.importorskip("distributed")


def test_an_address_that_accepts_and_never_answers(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(backtrack.ClusterError, match="cannot reach"):
        backtrack.count(queens(5), cluster=f"tcp://127.0.0.1:{silent.getsockname()[1]}")


def cluster_that_loses(slices, monkeypatch):
    """Dask gives up on a task once four workers have died under it. This one does so for the first few."""
    pool, losses = ThreadPoolExecutor(1), iter(range(slices))

    def submit(work):
        if next(losses, None) is None:
            return pool.submit(work)
        lost = Future()
        lost.set_exception(distributed.KilledWorker("slice", SimpleNamespace(address="worker"), 3))
        return lost

    executor = SimpleNamespace(submit=submit)
    client = SimpleNamespace(get_executor=lambda pure: executor, nthreads=lambda: {"worker": 1}, close=pool.shutdown)
    monkeypatch.setattr(workers, "_connect", lambda address: client)
    monkeypatch.setattr("backtrack.run.scheduler.OWN_SLICES", 0)
    return "tcp://127.0.0.1:1"


def test_a_slice_that_dask_gives_up_on_is_run_again(monkeypatch):
    result = backtrack.count(queens(8), cluster=cluster_that_loses(5, monkeypatch))
    assert (result.solutions, result.nodes) == (92, 2056)


def test_a_lost_slice_of_a_lockstep_count_is_run_again(monkeypatch):
    puzzle = "..524.9.........7..6.79.......68......9..1..6..4.....3...9.2.............2......."
    answer = sudoku.solve(puzzle, limit=None, cluster=cluster_that_loses(5, monkeypatch))
    assert (answer.solutions, answer.order, answer) == (1_146_429, "lockstep", sudoku.solve(puzzle, limit=None))


def test_a_search_that_kills_every_worker_ends(monkeypatch):
    with pytest.raises(backtrack.ClusterError, match="KilledWorker"):
        backtrack.count(queens(8), cluster=cluster_that_loses(10**9, monkeypatch))
