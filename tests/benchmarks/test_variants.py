"""Hard variants against Interactive Sudoku Solver: one thread, uniqueness proved by both, set-up included in both.

VARIANT_SET names a file of JSON Lines, in which `puzzle` is the JSON of f-puzzles, `iss` is the same puzzle as that
solver writes it, and `expect` is the solution. ISS names a checkout of that solver, which needs node.
"""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path

import pytest

import backtrack
from puzzles import sudoku

PEER = """
globalThis.self = globalThis;
self.VERSION_PARAM = "";
const { SimpleSolver } = await import("./js/sandbox/simple_solver.js");
for (const puzzle of process.argv.slice(1)) {
  const before = process.cpuUsage();
  Array.from(new SimpleSolver().solutions(puzzle, 2));
  console.log(process.cpuUsage(before).user / 1e6);
}
"""


def test_counting_the_miracle_grids(timed):
    problem = sudoku.problem("." * 81, anti_knight=True, anti_king=True, nonconsecutive=True)
    assert timed("a variant", lambda: backtrack.count(problem)).solutions == 72


@pytest.mark.skipif(not {"ISS", "VARIANT_SET"} <= os.environ.keys(), reason="ISS and VARIANT_SET are not set")
def test_against_interactive_sudoku_solver(benchmark, report):
    cases, own = list(map(json.loads, Path(os.environ["VARIANT_SET"]).read_text().splitlines())), []

    def solve_all():
        for case in cases:
            start = time.process_time()
            answer = sudoku.solve(json.dumps(case["puzzle"]), stats=True)
            own.append(time.process_time() - start)
            assert (answer.status, answer.solution) == ("unique", case["expect"])

    sudoku.solve("." * 16, anti_king=True, stats=True)  # this compiles
    benchmark.pedantic(solve_all, rounds=1)
    command = ["node", "--input-type=module", "-e", PEER, *(case["iss"] for case in cases)]
    peer = list(map(float, subprocess.check_output(command, cwd=os.environ["ISS"], text=True).split()))
    ratios = [theirs / ours for theirs, ours in zip(peer, own, strict=True)]
    report(f"CPU time: {sum(own):.1f} s against {sum(peer):.1f} s, or {sum(peer) / sum(own):.1f} times as fast.")
    report(f"Geometric mean {statistics.geometric_mean(ratios):.1f}; from {min(ratios):.1f} to {max(ratios):.1f}.")
