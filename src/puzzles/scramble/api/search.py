"""Solving one puzzle."""

import dataclasses
import functools
import threading
from collections.abc import Callable, Iterable
from typing import Unpack

from backtrack import Problem, Progress
from backtrack.analysis.records import name_of
from backtrack.frontend.settings import DescribedProblem, Settings, run_search
from backtrack.limits import MOST_EVENTS
from backtrack.support.files import FilePath
from backtrack.support.orders import Order, order_name, parse_order
from puzzles.scramble.api.reader import PuzzleLike, Reading, errors_within, parse
from puzzles.scramble.puzzle import SIDES, Puzzle
from puzzles.scramble.render.scene import BoardScene
from puzzles.scramble.results import Answer, Rows, rows_of
from puzzles.scramble.search import orders
from puzzles.scramble.search.tiles import Tiles


def solve(
    puzzle: PuzzleLike,
    *,
    order: str | Iterable[int] = "auto",
    symmetry: bool = True,
    diagnose: bool = True,
    limit: int | None = 2,
    on_solution: Callable[[int, Rows], object] | None = None,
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
    and the rows of each as it is found. If there is none, `diagnose` looks for the typing mistake behind that. The
    other keywords are the options of `backtrack scramble solve`.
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
    puzzle = parse(puzzle, **reading)
    tiles = Tiles(puzzle)
    used = orders.resolve(checked_order(order, puzzle), tiles)
    make = orders.general_problem if trace or html else orders.problem
    described = DescribedProblem(
        problem=make(tiles, used, symmetry),
        identity=functools.partial(orders.identity, tiles, used, symmetry),
        scene=BoardScene(puzzle),
        title=puzzle.title,
        order=name_of(order_name(used), symmetry),
        read=lambda solution: rows_of(tiles.board(solution), puzzle.cols),
    )
    result = run_search(described, settings)
    answer = Answer.of(
        result,
        stats,
        solution=described.read(result.solution) if result.solution else None,
        order=order_name(used),
        arrangements=result.full_boards,
        match=puzzle.matching.rule,
        sides=None if puzzle.sides == SIDES else puzzle.sides,
        puzzle=puzzle,
    )
    if diagnose and answer.status == "unsolvable":
        from puzzles.scramble.search.diagnosis import with_diagnosis

        limits = dataclasses.replace(settings.limits, seconds=max(0.0, settings.limits.most_seconds - result.seconds))
        return with_diagnosis(answer, orders.resolve("auto", tiles), limits)
    return answer


def problem(
    puzzle: PuzzleLike, *, order: str | Iterable[int] = "auto", symmetry: bool = True, **reading: Unpack[Reading]
) -> Problem:
    """The puzzle in one search order, for `backtrack.count`, `compare` and the rest.

    A solution is a tuple with `4 * piece + turns` for each cell, row by row, where pieces count from 0.
    """
    tiles = Tiles(parse(puzzle, **reading))
    return orders.problem(tiles, orders.resolve(checked_order(order, tiles.puzzle), tiles), symmetry)


def checked_order(order: str | Iterable[int], puzzle: Puzzle) -> Order:
    """Raises `InputError` if there is no such order, or it does not suit the board."""
    parsed = parse_order(order, orders.ORDERS)
    with errors_within(puzzle.source):
        orders.cells_in(parsed, puzzle)
    return parsed
