"""Hard variants against Interactive Sudoku Solver: one thread, and uniqueness proved by both.

VARIANT_SET names a file of JSON Lines, in which `puzzle` is the JSON of f-puzzles, `iss` is the same puzzle as that
solver writes it, and `expect` is the solution. ISS names a checkout of that solver, which needs node.
"""

import json
import os
import statistics
import subprocess
from pathlib import Path

import pytest

import backtrack
from puzzles import sudoku
from tests.benchmarks.conftest import best_times, run_command

PEER = """
globalThis.self = globalThis;
self.VERSION_PARAM = "";
const { SimpleSolver } = await import("./js/sandbox/simple_solver.js");
console.log(Array.from(new SimpleSolver().solutions(process.argv[1], 2)).length);
"""


def test_counting_the_miracle_grids(timed):
    problem = sudoku.problem("." * 81, anti_knight=True, anti_king=True, nonconsecutive=True)
    assert timed("a variant", lambda: backtrack.count(problem)).solutions == 72


@pytest.mark.skipif(not {"ISS", "VARIANT_SET"} <= os.environ.keys(), reason="ISS and VARIANT_SET are not set")
def test_against_interactive_sudoku_solver(tmp_path, report):
    """Each side starts a process for each puzzle."""

    def race(case):
        def ours():
            record = json.loads(run_command("sudoku", tmp_path / "puzzle", "--jobs", 1, "--format", "json"))
            assert (record["status"], record["solution"]) == ("unique", case["expect"])

        def theirs():
            argv = "node", "--input-type=module", "-e", PEER, case["iss"]
            assert int(subprocess.check_output(argv, cwd=os.environ["ISS"])) == 1

        (tmp_path / "puzzle").write_text(json.dumps(case["puzzle"]))
        return best_times({"ours": ours, "theirs": theirs}, rounds=1).values()

    sudoku.solve("." * 16, anti_king=True, stats=True)  # this compiles
    cases = map(json.loads, Path(os.environ["VARIANT_SET"]).read_text().splitlines())
    own, peer = zip(*map(race, cases), strict=True)
    ratios = [theirs / ours for theirs, ours in zip(peer, own, strict=True)]
    report(f"Variants: {sum(own):.1f} s against {sum(peer):.1f} s, or {sum(peer) / sum(own):.1f} times as fast.")
    report(f"Geometric mean {statistics.geometric_mean(ratios):.1f}; from {min(ratios):.1f} to {max(ratios):.1f}.")
