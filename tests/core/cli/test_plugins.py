"""A package that is built and installed apart from this one."""

import os
import subprocess
import sys

import click
import pytest

from backtrack.cli.main import backtrack as group
from tests.conftest import DATA, TESTS


@pytest.fixture(scope="module")
def run(backtrack, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    flags = "--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--target", folder
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, TESTS / "plugin"], check=True)
    path = os.pathsep.join([str(folder), *os.environ.get("PYTHONPATH", "").split(os.pathsep)])
    return lambda *args: backtrack(*args, env={"PYTHONPATH": path, "NUMBA_DISABLE_JIT": "1"})


def test_it_gets_the_shared_options(run, tmp_path):
    assert run("words", 3, "--all", "--format", "line").stdout.split() == ["aaa", "aab", "aba", "baa", "bab"]
    assert run("words", 3, "--first", "--order", "descending").stdout.startswith("bab\nSolved;")
    stopped = run("words", 15, "--count", "--max-nodes", 1000, "--checkpoint", tmp_path / "saved")
    (record,) = run("words", 15, "--count", "--checkpoint", tmp_path / "saved", "--stats", "--format", "json").records
    assert (stopped.returncode, record["solutions"], record["solution"]) == (3, 1597, "a" * 15)  # Fibonacci
    run("words", 2, "--trace", tmp_path / "log.txt", "--html", tmp_path / "page.html")
    assert (tmp_path / "log.txt").read_text().startswith("place 0")
    assert "Words" in (tmp_path / "page.html").read_text()


def test_a_broken_plugin_breaks_nothing_else(run):
    assert {"words", "List", "broken", "(Broken;", "Sudoku,"} <= set(run("--help").stdout.split())
    done = run("broken", "--count", "x")
    assert (done.returncode, "backtrack_words:missing cannot be loaded" in done.stderr) == (2, True)
    assert "Unique solution" in run("sudoku", DATA / "sudoku" / "example.txt").stdout


def test_every_command_has_an_example():
    context = click.Context(group)
    frontends = [group.get_command(context, name) for name in ("sudoku", "scramble")]
    for command in (
        group,
        *frontends,
        *(each.get_command(context, name) for each in frontends for name in each.list_commands(context)),
    ):
        assert "Example" in command.help, command.name


def test_shell_completion(backtrack):
    def offered(line):
        env = {"_BACKTRACK_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return backtrack(env=env).stdout.split()

    assert offered("backtrack su") == ["plain,sudoku"]
    assert "plain,generate" in offered("backtrack sudoku gen")
    assert offered("backtrack sudoku generate --level ea") == ["plain,easy"]
    assert offered("backtrack sudoku puzzle.txt --cou") == ["plain,--count"]
    assert "file,puz" in offered("backtrack sudoku puz")
