"""The digits that each cell has in some solution, which is what a setter needs to place the next clue."""

import dataclasses
import itertools
from collections.abc import Sequence

import numpy as np

from backtrack import Result, jit
from backtrack.frontend.settings import Settings
from backtrack.limits import Limits
from backtrack.run.walk import Walk
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.search.orders import LARGEST_WITHOUT_LEARNING, inferring
from puzzles.sudoku.variants.constraints import digits_of


def true_candidates(
    puzzle: Puzzle, so_far: Result, settings: Settings
) -> tuple[Result, tuple[tuple[int, ...], ...] | None]:
    """Go on from a search. The result gains the nodes and time of this work, and says if a limit stopped it.

    Each cell in turn is kept to the digits that no solution has shown there yet, until that leaves no solution.
    """
    if so_far.stopped or not so_far.solutions:
        return so_far, None
    possible, seen = puzzle.candidates().tolist(), [1 << digit - 1 for digit in so_far.solution]
    for cell in range(0 if so_far.complete and so_far.solutions == 1 else len(seen)):
        while unseen := possible[cell] & ~seen[cell]:
            found = _search(puzzle, [*possible[:cell], unseen, *possible[cell + 1 :]], seen, so_far, settings)
            so_far = _with_work_of(so_far, found)
            if found.stopped:
                return so_far, None
            if found.solution:
                seen = [digits | 1 << digit - 1 for digits, digit in zip(seen, found.solution, strict=True)]
            else:
                possible[cell] = seen[cell]
    return so_far, tuple(tuple(digits_of(digits)) for digits in seen)


def _with_work_of(so_far: Result, more: Result) -> Result:
    depths = itertools.zip_longest(so_far.nodes_by_depth, more.nodes_by_depth, fillvalue=0)
    return dataclasses.replace(
        so_far,
        nodes=so_far.nodes + more.nodes,
        nodes_by_depth=tuple(map(sum, depths)),
        dead_ends=so_far.dead_ends + more.dead_ends,
        seconds=so_far.seconds + more.seconds,
        conflicts=so_far.conflicts + more.conflicts,
        restarts=so_far.restarts + more.restarts,
        stopped=more.stopped,
    )


def _search(puzzle: Puzzle, marks: Sequence[int], seen: Sequence[int], so_far: Result, settings: Settings) -> Result:
    """Every cell tries its unseen digits first, so that one solution shows many."""
    values = [sorted(range(1, puzzle.size + 1), key=lambda digit: digits >> digit - 1 & 1) for digits in seen]
    nodes = None if settings.max_nodes is None else max(0, settings.max_nodes - so_far.nodes)
    seconds = None if settings.timeout is None else max(0, settings.timeout - so_far.seconds)
    learns = puzzle.size > LARGEST_WITHOUT_LEARNING
    task = inferring(dataclasses.replace(puzzle, marks=tuple(marks)), np.array(values, np.uint8), learns)
    with jit.compile_now(settings.wants_compiled_code), jit.compile_late(puzzle.variant or learns):
        return Walk(task, Limits(1, nodes, seconds, settings.interrupt)).finish()
