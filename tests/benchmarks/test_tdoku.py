"""The command against tdoku, on one thread. Ours starts, reads and writes, while tdoku only searches."""

import functools
import random

import numpy as np
import pytest

from puzzles import sudoku
from puzzles.sudoku import solve_many
from puzzles.sudoku.puzzle import written
from tests.benchmarks.conftest import (
    OWN_SETS,
    as_lines,
    best_times,
    disguised,
    puzzle_sets,
    run_command,
    with_baseline,
)
from tests.sudoku import naive

DISTINCT, FEW = 10_000, 1000
TDOKU_SECONDS = 25  # about what it would take for a long file


def ratios(peer, times):
    return ", ".join(f"{name} {peer / seconds:.1f}" for name, seconds in times.items())


@pytest.mark.parametrize("path", puzzle_sets())
def test_a_long_file(path, tdoku, tmp_path, report):
    """The file repeats its puzzles, so tdoku's time for it is that for one repeat, multiplied."""
    grids = disguised(path, DISTINCT)
    lines = as_lines(grids)
    assert (tdoku(lines, 2) == solve_many(grids).counts).all()
    repeats = max(1, round(TDOKU_SECONDS / best_times({"": lambda: tdoku(lines, 2)})[""]))
    np.tile(lines, (repeats, 1)).tofile(tmp_path / "long")
    lines[:FEW].tofile(tmp_path / "short")

    def solve(name, checkout=None, jobs=1):
        (tmp_path / "out").unlink(missing_ok=True)
        with (tmp_path / "out").open("wb") as out:
            run_command("sudoku", tmp_path / name, "--jobs", jobs, "--format", "line", out=out, checkout=checkout)
        assert (tmp_path / "out").stat().st_size >= (tmp_path / name).stat().st_size

    others = {"short": lambda: solve("short"), "tdoku": lambda: tdoku(lines, 2), "two": lambda: solve("long", jobs=2)}
    times = best_times(
        with_baseline(lambda checkout: solve("long", checkout))
        | {"solve_many": lambda: solve_many(grids, jobs=1)}
        | others,
        rounds=5,
    )
    short, peer, two = (times.pop(name) for name in others)
    times["solve_many"] *= repeats
    each = (times["the command"] - short) / (DISTINCT * repeats - FEW)
    report(
        f"{DISTINCT * repeats:,} of {path.stem}, times as fast as tdoku: {ratios(peer * repeats, times)}. "
        f"Level with it at {(short - FEW * each) / (peer / DISTINCT - each):,.0f} puzzles. "
        f"Two threads are {times['the command'] / two:.1f} times as fast as one."
    )


@pytest.mark.parametrize("givens", [19, 18])
def test_counting(givens, tdoku, tmp_path, report):
    """Three random grids with so many givens left, each by a command of its own."""
    rng, counts = random.Random(givens), {}
    grids = np.array([naive.blanked(rng, naive.full_grid(rng), 81 - givens) for _ in range(3)], np.uint8)

    def count(*options, checkout=None):
        for grid in grids.tolist():
            (tmp_path / "saved").unlink(missing_ok=True)
            line = run_command("sudoku", written(grid), "--count", "--format", "line", *options, checkout=checkout)
            assert int(line.split()[-1]) == counts[tuple(grid)]

    def by_tdoku():
        counts.update(zip(map(tuple, grids.tolist()), tdoku(as_lines(grids), 10**12).tolist(), strict=True))

    tdoku(as_lines(grids), 1)
    times = best_times(
        {"tdoku": by_tdoku}
        | with_baseline(lambda checkout: count("--jobs", 1, checkout=checkout))
        | {"with a checkpoint": lambda: count("--jobs", 1, "--checkpoint", tmp_path / "saved")}
        | {"two": lambda: count("--jobs", 2)},
        rounds=2,
    )
    peer, two = times.pop("tdoku"), times.pop("two")
    report(
        f"Counting {sorted(counts.values())} solutions, times as fast as tdoku: {ratios(peer, times)}. "
        f"Two threads are {times['the command'] / two:.1f} times as fast as one."
    )


def test_counting_with_a_limit(report):
    """The grids of 19 givens, within one process. Times are compared for each node."""
    rng = random.Random(19)
    puzzles = [written(naive.blanked(rng, naive.full_grid(rng), 81 - 19)) for _ in range(3)]
    wholes, nodes = [sudoku.solve(puzzle, limit=None, jobs=1) for puzzle in puzzles], {}
    ways = {
        "no limit": lambda _: {"limit": None},
        "a limit that is not reached": lambda whole: {"limit": 2 * whole.solutions},
        "half of the solutions": lambda whole: {"limit": whole.solutions // 2},
        "half of the nodes": lambda whole: {"limit": None, "max_nodes": whole.nodes // 2},
    }

    def count(way):
        nodes[way] = sum(sudoku.solve(whole.puzzle, jobs=1, **ways[way](whole)).nodes for whole in wholes)

    times = best_times({way: functools.partial(count, way) for way in ways}, rounds=7)
    unlimited = times.pop("no limit") / nodes["no limit"]
    shown = ", ".join(f"{way} {seconds / nodes[way] / unlimited:.2f}" for way, seconds in times.items())
    report(f"A count's time for each node, against that with no limit: {shown}.")


def test_a_million_random_puzzles_agree(tdoku, report):
    """Minimal puzzles and grids blanked at random, half of each with one cell changed."""
    rng, size, limit = np.random.default_rng(0), 1_000_000, 300
    minimal = np.concatenate([disguised(path, 5000) for path in OWN_SETS])
    chosen = rng.integers(0, len(minimal), size)
    grids = solve_many(minimal).solutions[chosen] * (rng.random((size, 81)) < rng.uniform(0.3, 0.55, (size, 1)))
    grids[::2] = minimal[chosen[::2]]
    grids[np.arange(size // 2), rng.integers(0, 81, size // 2)] = rng.integers(0, 10, size // 2)
    theirs, proved, counted = tdoku(as_lines(grids), limit), solve_many(grids), solve_many(grids, limit=limit)
    assert (counted.counts == theirs).all()
    assert (proved.counts == theirs.clip(max=2)).all()
    solutions, givens = proved.solutions[theirs > 0], grids[theirs > 0]
    assert ((givens == 0) | (givens == solutions)).all()
    assert (np.sort(solutions[:, naive.houses_of(9, (3, 3))]) == np.arange(1, 10)).all()
    report(f"Puzzles with no solution, one and several: {np.bincount(theirs.clip(max=2)).tolist()}. All agree.")
