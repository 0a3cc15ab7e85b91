"""Framed boards, row by row with no symmetry breaking, up to NODES nodes.

FRAMED_BOARDS names pieces files, as PATH names folders, to use in place of the project's own.
"""

import json
import os
from pathlib import Path

import numba
import numpy as np
import pytest

import backtrack
from puzzles import scramble
from tests.benchmarks.conftest import best_times, run_command, with_baseline
from tests.conftest import DATA

PATHS = list(map(Path, os.environ.get("FRAMED_BOARDS", str(DATA / "scramble" / "framed.txt")).split(os.pathsep)))
NODES = 500_000_000


def fit_table(puzzle):
    """Turned pieces, sorted by their top and left edges and by whether their right and bottom edges are the frame."""
    turned = np.array([np.roll(np.array(piece, int), turns) for piece in puzzle.pieces for turns in range(4)])
    labels, (top, right, bottom, left) = turned.max() + 1, turned.T
    keys = ((2 * (right == 0) + (bottom == 0)) * labels + top) * labels + left
    order = np.argsort(keys, kind="stable")
    return labels, np.searchsorted(keys[order], np.arange(4 * labels**2 + 1)), order // 4, right[order], bottom[order]


@numba.njit
def hand_written(rows, cols, labels, starts, pieces, rights, bottoms):
    cells, u = rows * cols, np.uint64
    kinds = np.array([2 * (cell % cols == cols - 1) + (cell >= cells - cols) for cell in range(cells)])
    at, end, used = np.zeros(cells, np.int64), np.zeros(cells, np.int64), np.zeros(cells, np.bool_)
    below, depth, nodes, boards = np.zeros(cells + cols, np.int64), 0, 0, 0
    at[0], end[0] = starts[0], starts[1]
    while depth >= 0 and nodes < NODES:
        i, last = at[u(depth)], end[u(depth)]
        while i < last and used[u(pieces[u(i)])]:
            i += 1
        if i == last:
            depth -= 1
            if depth >= 0:
                used[u(pieces[u(at[u(depth)] - 1)])] = False
            continue
        at[u(depth)], nodes = i + 1, nodes + 1
        if depth == cells - 1:
            boards += 1
            continue
        used[u(pieces[u(i)])], below[u(depth + cols)] = True, bottoms[u(i)]
        depth += 1
        key = u((kinds[u(depth)] * labels + below[u(depth)]) * labels + rights[u(i)])
        at[u(depth)], end[u(depth)] = starts[key], starts[key + u(1)]
    return boards, nodes


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_framed(path, report, monkeypatch):
    puzzle = scramble.read(path)
    problem = scramble.problem(puzzle, order="row-major", symmetry=False)
    totals = hand_written(puzzle.rows, puzzle.cols, *fit_table(puzzle))

    def count(skips=True):
        with monkeypatch.context() as patch:
            if not skips:
                patch.setattr("backtrack.engine.dfs.skipping.SKIPPABLE", [])
            result = backtrack.count(problem, max_nodes=NODES)
        assert (result.full_boards, result.nodes) == totals

    def command(checkout):
        options = "--order", "row-major", "--no-symmetry", "--max-nodes", NODES, "--jobs", 1, "--format", "json"
        assert json.loads(run_command("scramble", path, "--count", *options, checkout=checkout))["nodes"] == totals[1]

    def rate(jobs):
        result = backtrack.count(problem, timeout=3, jobs=jobs)
        return result.nodes / result.seconds

    searches = {
        "the search": count,
        "depth first only": lambda: count(skips=False),
        "a hand-written loop": lambda: hand_written(puzzle.rows, puzzle.cols, *fit_table(puzzle)),
    }
    times = best_times(searches | with_baseline(command))
    rates = ", ".join(f"{name} {totals[1] / seconds / 1e6:.0f}" for name, seconds in times.items())
    two = max(rate(2) for _ in range(3)) / max(rate(1) for _ in range(3))
    report(f"{path.stem}, million nodes a second: {rates}. Two threads are {two:.1f} times as fast as one.")
