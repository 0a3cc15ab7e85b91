"""The command's output is lost, or it is told to end by a signal."""

import json
import os
import signal
import subprocess
import sys

import pytest

from tests.conftest import COMMAND, DATA

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full and POSIX signals")

EXAMPLE, BUGS = DATA / "sudoku" / "example.txt", DATA / "scramble" / "bugs.json"
SMALL, UNSOLVABLE = "1...3...2..3...1", "11" + "." * 14


def shell(redirection, *args, **streams):
    argv = ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND, *map(str, args)]
    done = subprocess.run(argv, text=True, timeout=100, **{"stdout": -1, "stderr": -1} | streams)
    assert "Traceback" not in (done.stderr or "")
    assert "Exception ignored" not in (done.stderr or "")
    return done


@pytest.mark.parametrize(("redirection", "cause"), [(">&-", "is closed"), (">/dev/full", "No space left")])
@pytest.mark.parametrize("args", [["--help"], ["sudoku", UNSOLVABLE, SMALL, "--jobs", 2], ["scramble", "template"]])
def test_results_that_cannot_be_written(redirection, cause, args):
    done = shell(redirection, *args)
    assert (done.returncode, cause in done.stderr) == (2, True)


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_lost_messages_do_not_lose_the_results(redirection):
    done = shell(redirection, "sudoku", SMALL, UNSOLVABLE)
    assert (done.returncode, len(done.stdout.splitlines())) == (2, 2)
    assert shell(redirection, "sudoku", "--no-such-option").returncode == 2


@pytest.mark.parametrize("puzzle", ["sudoku", "scramble"])
def test_a_closed_standard_input(puzzle):
    done = shell("<&-", puzzle, "-")
    assert (done.returncode, "standard input" in done.stderr) == (2, True)


def test_a_closed_stream_that_is_not_needed_does_no_harm(tmp_path):
    assert shell("<&- >&-", "sudoku", "print", EXAMPLE, "-o", tmp_path / "a.svg").returncode == 0
    assert (tmp_path / "a.svg").read_text().rstrip().endswith("</svg>")


@pytest.mark.parametrize("flag", ["--trace", "--html", "--checkpoint"])
def test_a_file_on_a_full_disk(flag):
    assert shell("", "scramble", BUGS, flag, "/dev/full").returncode == 2


def test_a_broken_pipe_where_there_is_no_sigpipe():
    """That is so on Windows, and click would end with status 1."""
    script = "import signal; del signal.SIGPIPE; from backtrack.__main__ import main; main()"
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-c", script, "sudoku", SMALL], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")


# The command, which sends itself a signal once three puzzles have been generated.
SIGNALLED = """if True:
    import os, sys
    from backtrack.__main__ import main
    from backtrack.frontend.quota import Quota
    add, number = Quota.add, int(sys.argv.pop())
    def add_and_signal(quota, *counts):
        add(quota, *counts)
        if quota.made >= 3 and not quota.stop.is_set():
            os.kill(os.getpid(), number)
            quota.stop.wait(1)
    Quota.add = add_and_signal
    main()"""


def signalled(name, *args, **settings):
    argv = [sys.executable, "-c", SIGNALLED, *map(str, args), str(int(getattr(signal, name)))]
    env = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    return subprocess.run(argv, text=True, timeout=100, env=env, **{"stdout": -1, "stderr": -1} | settings)


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_keeps_a_chapter_in_progress_though_the_terminal_has_gone(name, status, tmp_path):
    (tmp_path / "book.toml").write_text("version = 1\n[[chapter]]\ncount = 5\nseed = 1\nsize = 4")
    with open("/dev/full", "w") as full:
        done = signalled(name, "sudoku", "print", tmp_path / "book.toml", "-o", tmp_path / "book.pdf", stderr=full)
    (chapter,) = json.loads((tmp_path / "book.puzzles.json").read_text())["sets"]
    assert (done.returncode, len(chapter["puzzles"]) >= 3, (tmp_path / "book.pdf").exists()) == (status, True, False)


def test_a_signal_keeps_the_hardest_puzzle_so_far(tmp_path):
    done = signalled("SIGTERM", "scramble", "generate", "--hardest-of", 5000, "-o", tmp_path / "a.json")
    assert (done.returncode, "Stopped by SIGTERM" in done.stderr) == (143, True)
    assert len(json.loads((tmp_path / "a.json").read_text())["pieces"]) == 9


def test_under_nohup_a_hangup_is_ignored():
    args = "sudoku", "generate", "--size", 4, "-n", 4
    done = signalled("SIGHUP", *args, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    assert (done.returncode, len(done.stdout.split())) == (0, 4)


def test_sigterm_ends_work_that_does_not_stop_by_itself():
    script = """if True:
        import signal, time
        from backtrack.cli import interrupt
        interrupt.GRACE_SECONDS = 0.01
        interrupt.install()
        signal.raise_signal(signal.SIGTERM)
        time.sleep(100)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 143
