"""Comparing search orders on the same puzzles."""

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, Unpack

from backtrack.comparison import Case, Comparison, Entrant, Extras, compare_cases
from backtrack.frontend.settings import Settings
from backtrack.limits import BASELINE_ROUNDS, MOST_EVENTS, NODE_BUDGET, SECONDS_BUDGET, Limits
from backtrack.support.files import FilePath
from puzzles.sudoku.api.reader import PuzzleLike, Reading, parse_within
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.render.scene import scene_for
from puzzles.sudoku.search.baseline import shuffled_rows
from puzzles.sudoku.search.orders import NOT_DEPTH_FIRST, ORDERS, Plan

T = TypeVar("T")


def compare(
    *puzzles: PuzzleLike,
    orders: Sequence[str | Iterable[int]] = (),
    values: Sequence[str] = ("ascending",),
    seed: int = 0,
    limit: int | None = 2,
    max_nodes: int | None = NODE_BUDGET,
    timeout: float | None = SECONDS_BUDGET,
    interrupt: threading.Event | None = None,
    baseline: bool = False,
    rounds: int = BASELINE_ROUNDS,
    plot: FilePath | None = None,
    tree: FilePath | None = None,
    tree_depth: int | None = None,
    html: FilePath | None = None,
    html_events: int = MOST_EVENTS,
    progress: Callable[[int], object] | None = None,
    **reading: Unpack[Reading],
) -> Comparison:
    """Search each puzzle in each of the `orders`, with each order of digits in `values`, and return a `Comparison`.

    By default the orders are all that apply. `progress` hears how many puzzles are done. The other keywords are the
    options of `backtrack sudoku compare`.
    """
    settings = Settings(
        limit=limit, max_nodes=max_nodes, timeout=timeout, interrupt=interrupt, html=html, html_events=html_events
    )
    parsed = [parse_within(settings, puzzle, reading) for puzzle in puzzles]
    usual = {Plan().order_name(puzzle) for puzzle in parsed}
    fastest = usual.pop() if len(usual) == 1 else "propagate"
    named = _listed(orders) or [order for order in ORDERS[1:] if order not in NOT_DEPTH_FIRST or order == fastest]
    wanted = (fastest if order == "auto" else order for order in named)
    plans = list(dict.fromkeys(Plan.of(order, digits, seed) for order in wanted for digits in _listed(values)))
    for puzzle in parsed:
        if clash := puzzle.clash():
            raise puzzle.error(clash)
        if baseline and puzzle.variant:
            raise puzzle.error("the baseline scores only houses, so it cannot take a variant puzzle")
        for plan in plans:
            plan.check(puzzle)
    cases = (_case(puzzle, plans, settings.limits) for puzzle in parsed)
    return compare_cases(cases, settings, Extras(plot, tree, tree_depth, baseline, rounds), seed, progress)


def _listed(names: Sequence[T] | str) -> list[T | str]:
    return [names] if isinstance(names, str) else list(names)


def _case(puzzle: Puzzle, plans: Sequence[Plan], limits: Limits) -> Case:
    several_values, entrants = len({plan.values for plan in plans}) > 1, []
    for plan in plans:
        order = plan.order_name(puzzle)
        entrants.append(Entrant(f"{order} {plan.values}" if several_values else order, plan.task(puzzle, limits)))
    blanks = puzzle.givens.count(0)
    return Case(
        name=puzzle.title,
        entrants=entrants,
        unpruned=puzzle.size**blanks,
        formula=f"{puzzle.size}^{blanks}",
        scene=lambda entrant: scene_for(puzzle, entrant.order.split()[0]),
        look=tuple,
        boards=shuffled_rows(puzzle),
        unit="digits in houses",
    )
