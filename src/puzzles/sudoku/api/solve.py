"""Solving one puzzle by search."""

import threading
from collections.abc import Callable, Iterable
from typing import Any, Unpack

from backtrack import InputError, Problem, Progress
from backtrack.frontend.settings import Settings
from backtrack.limits import MOST_EVENTS
from backtrack.support.files import FilePath
from puzzles.sudoku.api.reader import PuzzleLike, Reading, parse, parse_within
from puzzles.sudoku.api.search import answer_fields, search
from puzzles.sudoku.results import Answer
from puzzles.sudoku.search.orders import NOT_DEPTH_FIRST, Plan


def solve(
    puzzle: PuzzleLike,
    *,
    order: str | Iterable[int] = "auto",
    values: str = "ascending",
    seed: int = 0,
    limit: int | None = 2,
    candidates: bool = False,
    redundant: bool = False,
    suspects: bool = False,
    on_solution: Callable[[int, str], object] | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    stats: bool = False,
    trace: FilePath | None = None,
    html: FilePath | None = None,
    html_events: int = MOST_EVENTS,
    jobs: int | None = 1,
    checkpoint: FilePath | None = None,
    cluster: str | None = None,
    progress: Callable[[Progress], object] | None = None,
    **reading: Unpack[Reading],
) -> Answer:
    """Solve a puzzle, and by default prove that its solution is the only one.

    The search ends at `limit` solutions: 1 takes the first, and None counts them all. `on_solution` gets the number
    and the line of each as it is found. With `candidates`, the answer has every digit that some solution has in each
    cell. With `redundant` it lists the givens and clues that a unique puzzle could do without, and with `suspects`
    those that may be why there is no solution. The other keywords are the options of `backtrack sudoku solve`.
    """
    settings = Settings(
        limit=limit,
        max_nodes=max_nodes,
        timeout=timeout,
        interrupt=interrupt,
        jobs=jobs,
        stats=stats,
        trace=trace,
        html=html,
        html_events=html_events,
        checkpoint=checkpoint,
        cluster=cluster,
        progress=progress,
        on_solution=on_solution,
    )
    plan = Plan.of(order, values, seed)
    puzzle, plan = parse_within(settings, puzzle, reading), plan.on_the_driver() if settings.needs_moves else plan
    plan.check(puzzle)
    result, used = search(puzzle, plan, settings)
    digits = None
    if candidates:
        from puzzles.sudoku.api.candidates import true_candidates

        result, digits = true_candidates(puzzle, result, settings)
    found: dict[str, Any] = {}
    if redundant or suspects:
        from puzzles.sudoku.api.checks import checked

        result, found = checked(puzzle, result, settings.limits, redundant, suspects)
    return Answer.of(result, stats, **answer_fields(puzzle, result, used), candidates=digits, **found)


def problem(
    puzzle: PuzzleLike,
    *,
    order: str | Iterable[int] = "auto",
    values: str = "ascending",
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Problem:
    """The puzzle in one search order, for `backtrack.count`, `compare` and the rest. A solution is a tuple of digits.

    `auto` is `propagate` here. Raises `InputError` if the givens clash.
    """
    puzzle, plan = parse(puzzle, **reading), Plan.of(order, values, seed)
    if plan.order in NOT_DEPTH_FIRST:
        raise InputError(f"{plan.order} has a driver of its own, and is not a problem for the core; use propagate")
    if clash := puzzle.clash():
        raise puzzle.error(clash)
    return plan.problem(puzzle)
