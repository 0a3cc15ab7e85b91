"""`--checkpoint`, `--cluster` and the progress bar, on real processes."""

import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest

from tests.conftest import COMMAND, DATA, TESTS

FRAMED, BUGS = DATA / "scramble" / "framed.txt", DATA / "scramble" / "bugs.json"
SEARCH = "scramble", FRAMED, "--no-symmetry", "--order", "row-major", "--stats", "--format", "json"
SPARSE = "..524.9.........7..6.79.......68......9..1.....4.....3...9.2.............2......."
COUNT = "sudoku", SPARSE, "--count", "--stats", "--format", "json"
FIXTURES = TESTS / "fixtures"
# The command, saving after every slice.
SAVING_OFTEN = "import backtrack.run.scheduler as s, backtrack.cli.main as m; s.SAVE_SECONDS = 0; m.main()"


def untimed(record):
    return {key: value for key, value in record.items() if "second" not in key}


@pytest.fixture(scope="module")
def whole(backtrack):
    *solutions, record = backtrack(*SEARCH, "--all", "--jobs", 1).records
    return solutions, untimed(record)


def start(*args, stdout=subprocess.PIPE):
    argv = [sys.executable, "-c", SAVING_OFTEN, *map(str, args)]
    return subprocess.Popen(argv, stdout=stdout, stderr=subprocess.DEVNULL, text=True)


def saved_nodes(path):
    return sum(json.loads(path.read_text())["totals"]["nodes_by_depth"]) if path.exists() else 0


def wait_until(condition, process):
    while process.poll() is None and not condition():
        time.sleep(0.005)


@pytest.mark.parametrize("mode", ["--count", "--all"])
def test_kill_9_at_random_moments(mode, whole, tmp_path):
    path, rng, lines, kills = tmp_path / "saved", random.Random(mode), [], 0
    while not (lines and "status" in lines[-1]):
        goal = saved_nodes(path) + rng.randrange(whole[1]["nodes"] // 4, whole[1]["nodes"] // 2)
        with (tmp_path / "out").open("w") as out:
            process = start(*SEARCH, mode, "--checkpoint", path, "--jobs", rng.randint(1, 3), stdout=out)
        wait_until(lambda goal=goal: saved_nodes(path) > goal, process)
        time.sleep(rng.random() / 30)
        process.kill()
        kills += process.wait() == -signal.SIGKILL
        lines += [json.loads(line) for line in (tmp_path / "out").read_text().split("\n")[:-1]]
    assert (untimed(lines.pop()), kills > 0) == (whole[1], True)
    distinct = {json.dumps(line): line for line in lines}.values()
    assert list(distinct) == (whole[0] if mode == "--all" else [])


def test_kill_9_in_a_lockstep_count(backtrack, tmp_path):
    path, rng, kills, printed = tmp_path / "saved", random.Random(0), 0, ""
    (whole,) = backtrack(*COUNT, "--jobs", 1).records
    while not printed:
        goal = saved_nodes(path) + rng.randrange(whole["nodes"] // 4, whole["nodes"] // 2)
        process = start(*COUNT, "--checkpoint", path, "--jobs", rng.randint(1, 3))
        wait_until(lambda goal=goal: saved_nodes(path) > goal, process)
        process.kill()
        printed, kills = process.communicate()[0], kills + (process.returncode == -signal.SIGKILL)
    assert (untimed(json.loads(printed)), kills > 0) == (untimed(whole), True)


@pytest.mark.parametrize("number", [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")])
def test_a_signal_saves_all_that_is_reported(number, tmp_path):
    path = tmp_path / "saved"
    process = start("sudoku", "." * 81, "--count", "--checkpoint", path, "--format", "json")
    wait_until(lambda: saved_nodes(path) > 10_000, process)
    process.send_signal(number)
    process.send_signal(number)  # as `timeout` does
    record = json.loads(process.communicate()[0])
    assert (process.returncode, record["status"], record["order"]) == (128 + number, "stopped", "lockstep")
    assert saved_nodes(path) == record["nodes"]


def test_version_1_files_resume(backtrack, whole, tmp_path):
    for name in "scramble", "sudoku":
        shutil.copy(FIXTURES / f"checkpoint-1-{name}.json", tmp_path / name)
    done = backtrack(
        "scramble", FRAMED, "--count", "--checkpoint", tmp_path / "scramble", "--stats", "--format", "json"
    )
    assert "Resuming after" in done.stderr
    assert untimed(done.records[0]) == untimed(
        backtrack("scramble", FRAMED, "--count", "--stats", "--format", "json").records[0]
    )
    *rest, record = backtrack(
        "sudoku", "." * 16, "--all", "--checkpoint", tmp_path / "sudoku", "--format", "json"
    ).records
    assert ([line["index"] for line in rest], record["solutions"]) == (list(range(101, 289)), 288)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["scramble", FRAMED], "another puzzle"),
        (["scramble", BUGS, "--order", "cross"], "another order (center-first, not cross)"),
        (["scramble", BUGS, "--no-symmetry"], "another symmetry rule"),
        (["sudoku", "." * 16], "another problem"),
        (["sudoku", "." * 16, "." * 16], "one puzzle"),
    ],
)
def test_another_search_is_refused(backtrack, args, cause, tmp_path):
    backtrack("scramble", BUGS, "--count", "--max-nodes", 100, "--checkpoint", tmp_path / "saved")
    before = (tmp_path / "saved").read_text()
    done = backtrack(*args, "--count", "--checkpoint", tmp_path / "saved")
    assert (done.returncode, cause in done.stderr, (tmp_path / "saved").read_text()) == (2, True, before)


@pytest.mark.parametrize("args", [["--count"], ["--count", "--order", "row-major"]])
def test_a_terminal_shows_progress(args):
    ours, theirs = pytest.importorskip("pty").openpty()
    argv = [*COMMAND, "sudoku", "." * 81, *args, "--timeout", "60"]
    process = subprocess.Popen(argv, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm", "COLUMNS": "120"})
    os.close(theirs)
    shown = b""
    while not all(word in shown for word in (b"%", b"nodes/s", b"solutions")):
        shown += os.read(ours, 4096)
    process.send_signal(signal.SIGINT)
    while b"Stopped by Ctrl-C" not in shown:
        shown += os.read(ours, 4096)
    assert process.wait() == 130


def test_a_cluster_loses_nothing_when_a_worker_dies(backtrack, whole, tmp_path):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, processes=True) as cluster:
        address, path = cluster.scheduler_address, tmp_path / "saved"
        argv = (
            sys.executable,
            "-m",
            "dask",
            "worker",
            address,
            "--nthreads=1",
            "--no-nanny",
            "--no-dashboard",
            "--host=127.0.0.1",
        )
        workers = [subprocess.Popen(argv, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            cluster.wait_for_workers(2, timeout=100)
            process = start(*SEARCH, "--all", "--cluster", address, "--checkpoint", path)
            wait_until(lambda: saved_nodes(path) > 5_000_000, process)
            workers[0].kill()
            assert saved_nodes(path) < whole[1]["nodes"]
            *solutions, record = map(json.loads, process.communicate()[0].splitlines())
            assert (solutions, untimed(record), process.returncode) == (*whole, 0)
            remote, local = (backtrack(*COUNT, *where).records[0] for where in (["--cluster", address], []))
            assert untimed(remote) == untimed(local)
        finally:
            for worker in workers:
                worker.kill()


def test_an_unreachable_scheduler(backtrack):
    pytest.importorskip("distributed")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = backtrack("scramble", BUGS, "--count", "--cluster", f"tcp://127.0.0.1:{unused.getsockname()[1]}")
    assert (done.returncode, "cannot reach the Dask scheduler" in done.stderr) == (2, True)
