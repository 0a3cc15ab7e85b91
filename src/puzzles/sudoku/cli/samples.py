"""A small job of each kind. `backtrack compile` runs them compiled, which leaves their machine code in the cache."""

import os
import tempfile
from collections.abc import Iterator

from backtrack.cli.options import Options
from puzzles import sudoku
from puzzles.sudoku import formats
from puzzles.sudoku.cli.solve import SolveReport
from puzzles.sudoku.geometry import CLASSIC
from puzzles.sudoku.puzzle import Block
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.search.orders import Plan
from puzzles.sudoku.techniques.solver import Solver

PUZZLE = "..1.2.5.9.4...87.........3....76...2.9....3..78.2.9...2789...5..5.........31...7."
ORDERS = "row-major", "fewest-candidates", "propagate"  # the other fixed orders share the code of the first


def sample_jobs() -> Iterator[str]:
    """Yields the name of each kind of job once it has run."""
    report = SolveReport(Options(), "line", True, None, plan=Plan(), trace=None)
    for entry in formats.read([f"{PUZZLE}\n" * 100], ReadingOptions()):
        if isinstance(entry, Block):
            report.block(entry)
    yield "solve"
    sudoku.generate(size=4, seed=0)
    yield "generate"
    for order in ORDERS:
        with tempfile.TemporaryDirectory() as folder:
            for _ in range(2):  # resuming takes the same code as sharing a search between threads
                sudoku.solve("." * 16, order=order, max_nodes=1, checkpoint=os.path.join(folder, "saved"))
        sudoku.solve(PUZZLE, order=order, max_nodes=1, trace=os.devnull)
    yield "orders, threads and traces"
    variant = sudoku.parse("." * 36, anti_knight=True)
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(2):
            sudoku.solve(variant, max_nodes=1, checkpoint=os.path.join(folder, "saved"))
    sudoku.solve(variant, max_nodes=1, trace=os.devnull)
    sudoku.solve(variant, order="learn", max_nodes=1)
    yield "variants, large grids and models"
    sudoku.compare(PUZZLE, orders=ORDERS, max_nodes=0, baseline=True, rounds=1)
    yield "compare"
    Solver(CLASSIC).load_code()  # This takes longest, and `backtrack web` can best do without it.
    sudoku.rate(PUZZLE)
    yield "rate, hint and explain"
