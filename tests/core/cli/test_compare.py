"""`compare` and `--trace`, for both puzzles."""

import csv
import json
from collections import Counter

import pytest

from tests.conftest import DATA

BUGS, EXAMPLE = DATA / "scramble" / "bugs.json", DATA / "sudoku" / "example.txt"
SMALL = "1...........2..3"


def test_the_bug_puzzle(backtrack):
    records = backtrack("scramble", "compare", BUGS, "--format", "json").records
    nodes = {(record["order"], record["symmetry"]): record["nodes"] for record in records}
    assert [nodes[order, on] for order in ("row-major", "center-first") for on in (False, True)] == [
        3603,
        2631,
        2216,
        523,
    ]
    assert {(record["unpruned"], record["agree"]) for record in records} == {(23_781_703_680, True)}
    assert len(records) == 10


def test_the_table_and_the_baseline(backtrack):
    done = backtrack("scramble", "compare", BUGS, "--order", "cross", "--baseline", "--rounds", 2000)
    assert "9! x 4^9 / 4 = 23,781,703,680 boards" in done.stdout
    assert [line.split()[:3] for line in done.stdout.splitlines() if "cross" in line] == [
        ["cross", "off", "8,661"],
        ["cross", "on", "2,202"],
    ]
    assert "of 12 edges, after 20,020 boards in 2,000 rounds" in done.stdout


def test_the_baseline_is_seeded_and_can_solve_a_small_puzzle(backtrack):
    args = "sudoku", "compare", SMALL, "--order", "row-major", "--baseline", "--format", "json"
    one, again = (backtrack(*args).records[-1] | {"seconds": 0} for _ in range(2))
    assert one == again
    assert (one["order"], one["solved"], one["score"], one["perfect"]) == ("baseline", 1, 48, 48)


def test_a_hopeless_order_is_stopped_and_estimated(backtrack):
    done = backtrack("sudoku", "compare", EXAMPLE, "--max-nodes", 5000, "--format", "csv")
    rows = {row["order"]: row for row in csv.DictReader(done.stdout.splitlines())}
    (whole,) = backtrack("sudoku", EXAMPLE, "--order", "row-major", "--format", "json").records
    assert [order for order, row in rows.items() if row["stopped"] == "1"] == ["row-major", "box-major", "random"]
    assert int(rows["row-major"]["estimate"]) == pytest.approx(whole["nodes"], rel=0.1)
    assert (len(rows), done.returncode) == (7, 0)


def test_many_puzzles_with_bad_ones_among_them(backtrack):
    lines = (DATA / "sudoku" / "minimal.txt").read_text().split("\n")[1:6]
    args = "-", "--order", "fewest-candidates", "--format", "json"
    nodes = sorted(record["nodes"] for record in backtrack("sudoku", *args, text="\n".join(lines)).records)
    done = backtrack("sudoku", "compare", *args, text="\n".join([*lines, "11" + "." * 79, "1" * 80]))
    (row,) = done.records
    assert (row["puzzles"], row["nodes"], row["median_nodes"], row["worst_nodes"]) == (
        5,
        sum(nodes),
        nodes[2],
        nodes[4],
    )
    assert ("line 6: the givens clash" in done.stderr, "line 7" in done.stderr, done.returncode) == (True, True, 2)


@pytest.mark.parametrize(("name", "start"), [("plot.png", b"\x89PNG"), ("plot.SVG", b"<?xml"), ("a.pdf", b"%PDF")])
def test_plots(backtrack, tmp_path, name, start):
    backtrack("scramble", "compare", BUGS, "--order", "cross", "--plot", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    "args",
    [
        *(["sudoku", SMALL, "--count", "--order", order] for order in ("box-major", "fewest-candidates", "propagate")),
        *(["scramble", BUGS, "--order", order] for order in ("center-first", "most-constrained")),
    ],
    ids=lambda args: args[-1],
)
def test_tracing_changes_nothing_and_logs_every_node(backtrack, tmp_path, args):
    (record,) = backtrack(*args, "--format", "json", "--trace", tmp_path / "trace.jsonl").records
    events = [json.loads(line) for line in (tmp_path / "trace.jsonl").read_text().splitlines()]
    kinds = Counter(event["event"] for event in events)
    assert [record] == backtrack(*args, "--format", "json").records
    assert (kinds["place"], kinds["undo"], kinds["solution"]) == (record["nodes"], record["nodes"], record["solutions"])
    assert sum("why" in event for event in events) == kinds["reject"]
    assert bool(kinds["reject"]) == (args[-1] != "propagate")


def test_files_that_are_refused_before_any_work(backtrack, tmp_path):
    puzzle, old = tmp_path / "puzzle.txt", tmp_path / "old.txt"
    puzzle.write_text(SMALL)
    old.write_text("place 1\n")
    for args, cause in [
        ([puzzle, "--trace", puzzle], "would be written over"),
        ([puzzle, "--html", tmp_path / "no" / "page.html"], "no folder"),
        ([puzzle, "--html", tmp_path], "is a directory"),
        ([puzzle, "--trace", old, "--order", "lockstep"], "propagate"),
        ([tmp_path / "missing", "--trace", old], "no such file"),
        (["compare", puzzle, "--plot", tmp_path / "plot.txt"], ".png or .svg"),
        (["compare", puzzle, "--tree", tmp_path / "tree.txt"], ".png or .svg"),
        (["compare", EXAMPLE, "--order", "lockstep", "--tree", tmp_path / "a.svg"], "no tree"),
    ]:
        done = backtrack("sudoku", *args)
        assert (cause in done.stderr, done.returncode) == (True, 2)
    assert (puzzle.read_text(), old.read_text()) == (SMALL, "place 1\n")


def test_repeated_choices_are_all_compared(backtrack):
    values = "--values", "ascending", "--values", "descending"
    both = backtrack("sudoku", "compare", EXAMPLE, "--order", "row-major", *values, "--first", "--format", "json")
    alone = [
        backtrack("sudoku", EXAMPLE, "--order", "row-major", "--values", each, "--first", "--format", "json")
        for each in values[1::2]
    ]
    assert [record["order"] for record in both.records] == ["row-major ascending", "row-major descending"]
    assert [record["nodes"] for record in both.records] == [done.records[0]["nodes"] for done in alone]
    both = backtrack("scramble", "compare", BUGS, "--order", "cross", "--symmetry", "--no-symmetry", "--format", "json")
    assert [record["nodes"] for record in both.records] == [8661, 2202]


def test_orders_that_were_stopped_are_not_said_to_agree(backtrack):
    args = "scramble", "compare", BUGS, "--order", "center-first", "--max-nodes"
    none, one, both = (backtrack(*args, nodes) for nodes in (10, 1000, 3000))
    assert ("agree" in none.stdout, "Every order was stopped" in none.stdout, none.returncode) == (False, True, 3)
    assert ("agree" in one.stdout, "Only one order finished" in one.stdout) == (False, True)
    assert "The orders agree: the puzzle has exactly one solution." in both.stdout
    assert {record["agree"] for record in backtrack(*args, 10, "--format", "json").records} == {None}
