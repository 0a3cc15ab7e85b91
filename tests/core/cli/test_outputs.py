"""An output replaces only a file of its own kind."""

import os
import subprocess

import pytest
from click.testing import CliRunner

import backtrack as core
from backtrack.cli import search_command
from backtrack.support import files
from puzzles import scramble, sudoku
from tests.assignments import assignment, random_prices
from tests.conftest import COMMAND, DATA

EXAMPLE, BUGS = DATA / "sudoku" / "example.txt", DATA / "scramble" / "bugs.json"
SMALL = "1...3...2..3...1"
TWO_ORDERS = "--order row-major --order column-major --max-nodes 5000"
COMMANDS = [
    "sudoku {small} --trace out.txt",
    "sudoku {small} {small} --trace out.jsonl",
    "sudoku {small} --html out.html",
    "sudoku {small} --count --checkpoint out.json",
    "sudoku {example} --count --checkpoint out.json",
    "sudoku explain {example} --html out.html",
    "sudoku hint {example} --html out.html",
    f"sudoku compare {{small}} {TWO_ORDERS} --html out.html",
    f"sudoku compare {{small}} {TWO_ORDERS} --plot out.png",
    f"sudoku compare {{small}} {TWO_ORDERS} --tree-depth 1 --tree out.svg",
    "sudoku print {example} -o out.pdf",
    "sudoku print {example} -o out.svg",
    "scramble {bugs} --trace out.log",
    "scramble {bugs} --html out.html",
    "scramble {bugs} --checkpoint out.json",
    f"scramble compare {{bugs}} {TWO_ORDERS} --html out.html",
    f"scramble compare {{bugs}} {TWO_ORDERS} --plot out.pdf",
    f"scramble compare {{bugs}} {TWO_ORDERS} --tree-depth 1 --tree out.png",
    "scramble print {bugs} -o out.pdf",
    "scramble generate --seed 1 -o out.json",
    "scramble generate --seed 1 --format line -o out.json",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_keeps_puzzles_and_replaces_its_own_output(backtrack, command, tmp_path):
    *args, name = (word.format(small=SMALL, example=EXAMPLE, bugs=BUGS) for word in command.split())
    path = tmp_path / name
    path.write_text(SMALL)
    done = backtrack(*args, path)
    assert (done.returncode, name in done.stderr, path.read_text()) == (2, True, SMALL)
    assert "solution" not in done.stdout
    path.write_text("")
    if "--checkpoint" in args:  # An empty checkpoint is a damaged one.
        path.unlink()
    assert [backtrack(*args, path).returncode for _ in range(2)] == [0, 0]
    assert path.stat().st_size


PROBLEM = assignment(random_prices(3, seed=1, highest=9))
CALLS = {
    "trace": lambda path: core.trace(PROBLEM, path, plain=True),
    "replay": lambda path: core.replay(PROBLEM, path),
    "checkpoint": lambda path: core.count(PROBLEM, checkpoint=path, plain=True),
    "plot": lambda path: sudoku.compare(SMALL, orders=["row-major"]).plot(path),
    "plot_trees": lambda path: sudoku.compare(SMALL, orders=["row-major"]).plot_trees(path),
    "solve trace": lambda path: sudoku.solve(path, trace=path),
    "solve html": lambda path: scramble.solve(BUGS, html=path),
    "explain": lambda path: sudoku.explain(EXAMPLE, html=path),
    "hint": lambda path: sudoku.hint(EXAMPLE, html=path),
    "compare html": lambda path: sudoku.compare(SMALL, html=path),
    "compare plot": lambda path: scramble.compare(BUGS, plot=path),
    "compare tree": lambda path: scramble.compare(BUGS, tree=path),
    "save_book": lambda path: sudoku.save_book([EXAMPLE], path),
    "sudoku svg": lambda path: sudoku.save_svg(EXAMPLE, path),
    "save_tiles": lambda path: scramble.save_tiles(BUGS, path),
    "scramble svg": lambda path: scramble.save_svg(BUGS, path),
}


@pytest.mark.parametrize("call", CALLS)
def test_the_library_keeps_puzzles(call, tmp_path):
    (path := tmp_path / "mine.svg").write_text(SMALL)
    with pytest.raises((core.InputError, core.CheckpointError), match=r"mine\.svg"):
        CALLS[call](path)
    assert path.read_text() == SMALL


@pytest.mark.parametrize("flag", ["--trace", "--html"])
def test_a_plugin_is_refused_before_it_makes_its_problem(flag, tmp_path):
    (path := tmp_path / "mine.txt").write_text(SMALL)
    done = CliRunner().invoke(search_command(lambda: pytest.fail("it ran")), [flag, str(path)])
    assert (done.exit_code, "written over" in done.stderr, path.read_text()) == (2, True, SMALL)


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("a trace", f"solution,puzzle\n{SMALL},{SMALL}\n".encode()),
        ("a trace", f"solution\n{SMALL}".encode()),
        ("a trace", f"place these first\n{SMALL}\n".encode()),
        ("a trace", ("\n" * 20 + SMALL).encode()),
        ("a trace", f'{{"event": "Spring cup", "puzzle": "{SMALL}"}}\n'.encode()),
        ("a trace", SMALL.encode("utf-16")),
        ("a page from --html", b"<!DOCTYPE html>\n<html><table><tr><td>1<td></table>"),
        ("a plot", b"\x89PNG\r\n\x1a\n a photograph of a puzzle"),
        ("a plot", b"%PDF-1.4\n%\x93\x8c\x8b\x9e a book of puzzles"),
        ("an SVG", b"<?xml version='1.0'?>\n<opensudoku><game data='1'/></opensudoku>"),
        ("a JSON pieces file", b'{"version": 1, "sets": [{"puzzles": []}]}'),
    ],
)
def test_a_file_that_only_looks_like_the_kind_is_kept(kind, content, tmp_path):
    (path := tmp_path / "mine").write_bytes(content)
    with pytest.raises(core.InputError, match=f"is not {kind}"):
        files.check_replaceable(path, kind)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("text", ["solution\n", "\n# search 2\nplace 1\n", "place 1\n  reject 2: no\n" * 9 + "  un"])
def test_a_short_or_unfinished_trace_is_replaced(text, newline, tmp_path):
    (path := tmp_path / "log.txt").write_text(text, newline=newline)
    core.trace(PROBLEM, path, plain=True)
    assert path.read_text().startswith("place 0")


@pytest.mark.skipif(not os.path.exists("/dev/stdout"), reason="needs /dev/stdout")
@pytest.mark.parametrize(("flag", "mark"), [("--trace", '"event"'), ("--html", "<!DOCTYPE html>")])
def test_redirected_standard_output_is_added_to(flag, mark, tmp_path):
    (path := tmp_path / "all.txt").write_text(SMALL)
    with path.open("a") as file:
        subprocess.run([*COMMAND, "sudoku", SMALL, flag, "/dev/stdout"], stdout=file, check=True)
    assert (path.read_text()[:16], mark in path.read_text()) == (SMALL, True)
