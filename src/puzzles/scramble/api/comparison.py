"""Comparing search orders on the same puzzles."""

import math
import os
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Unpack

from backtrack.comparison import Case, Comparison, Entrant, Extras, compare_cases
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.frontend.settings import Settings
from backtrack.limits import BASELINE_ROUNDS, MOST_EVENTS, NODE_BUDGET, SECONDS_BUDGET
from backtrack.support.files import FilePath
from backtrack.support.orders import Order, order_name
from backtrack.wording import printable
from puzzles.scramble.api.reader import PuzzleLike, Reading, parse
from puzzles.scramble.api.search import checked_order
from puzzles.scramble.puzzle import Puzzle
from puzzles.scramble.render.scene import BoardScene
from puzzles.scramble.search.baseline import shuffled_pieces
from puzzles.scramble.search.orders import ORDERS, general_problem, resolve
from puzzles.scramble.search.tiles import Tiles


def compare(
    *puzzles: PuzzleLike,
    orders: Sequence[str | Iterable[int]] = (),
    symmetry: bool | None = None,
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
    """Search each puzzle in each of the `orders`, and return a `Comparison`.

    By default the orders are all that apply, each with symmetry breaking and without. `progress` hears how many puzzles
    are done. The other keywords are the options of `backtrack scramble compare`.
    """
    parsed = [parse(puzzle, **reading) for puzzle in puzzles]
    all_3x3 = all((puzzle.rows, puzzle.cols) == (3, 3) for puzzle in parsed)
    named = [orders] if isinstance(orders, str) else orders or [one for one in ORDERS[1:] if one != "cross" or all_3x3]
    wanted = list(dict.fromkeys(checked_order(order, puzzle) for order in named for puzzle in parsed))
    symmetries = [False, True] if symmetry is None else [symmetry]
    settings = Settings(
        limit=limit, max_nodes=max_nodes, timeout=timeout, interrupt=interrupt, html=html, html_events=html_events
    )
    cases = (_case(puzzle, wanted, symmetries) for puzzle in parsed)
    return compare_cases(cases, settings, Extras(plot, tree, tree_depth, baseline, rounds), seed, progress)


def _case(puzzle: Puzzle, orders: Sequence[Order], symmetries: Sequence[bool]) -> Case:
    tiles, count = Tiles(puzzle), len(puzzle.pieces)
    unpruned, formula = math.factorial(count), f"{count}!"
    if puzzle.turns:
        unpruned, formula = unpruned * 4**count // puzzle.board_turns, f"{formula} x 4^{count} / {puzzle.board_turns}"
    return Case(
        name=puzzle.name or printable(os.path.basename(puzzle.source)) or puzzle.title,
        entrants=[
            Entrant(order_name(order), ProblemTask(general_problem(tiles, resolve(order, tiles), symmetry)), symmetry)
            for order in orders
            for symmetry in symmetries
        ],
        unpruned=unpruned,
        formula=formula,
        scene=lambda _: BoardScene(puzzle),
        look=tiles.board,
        boards=shuffled_pieces(tiles),
        unit="edges",
    )
