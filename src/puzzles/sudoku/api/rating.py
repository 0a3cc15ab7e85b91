"""Rating a puzzle, once a search has proved that it has exactly one solution."""

import threading
from typing import NamedTuple, Unpack

import numpy as np

from backtrack import Result, jit
from backtrack.frontend.answer import status_of
from backtrack.frontend.settings import Settings
from backtrack.limits import Limits
from puzzles.sudoku.api.reader import PuzzleLike, Reading, parse_within
from puzzles.sudoku.api.search import answer_fields, given_up, search
from puzzles.sudoku.geometry import CLASSIC
from puzzles.sudoku.levels import Rating
from puzzles.sudoku.puzzle import FEW, Block, Puzzle
from puzzles.sudoku.results import Rated
from puzzles.sudoku.search.classic import Searched, search_rows
from puzzles.sudoku.search.orders import Plan
from puzzles.sudoku.techniques.ratings import minutes_of, minutes_of_puzzle, rating_of, rating_of_puzzle
from puzzles.sudoku.techniques.solver import efforts, solver_for


def rate(
    puzzle: PuzzleLike,
    *,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    **reading: Unpack[Reading],
) -> Rated:
    """Rate a puzzle by its hardest step, on the Sudoku Explainer scale, and say how long a person takes.

    A variant gets only a level and its hardest step, on a scale of our own.
    """
    settings = Settings(max_nodes=max_nodes, timeout=timeout, interrupt=interrupt)
    puzzle = parse_within(settings, puzzle, reading)
    result, order = search(puzzle, Plan(), settings)
    rating = rating_of_puzzle(puzzle, settings.limits) if status_of(result) == "unique" else None
    return _rated(puzzle, result, order, rating, minutes_of_puzzle(puzzle, result.solution, rating), settings.limits)


class RatedBlock(NamedTuple):
    """The ratings of a run of lines from a long file. The tables have the rows whose puzzles are unique."""

    block: Block
    limits: Limits
    searched: Searched
    ratings: dict[int, Rating | None]
    minutes: dict[int, float | None]

    def each(self) -> list[Rated]:
        """As `rate` gives them."""
        block, limits, searched, ratings, minutes = self
        return [
            _rated(block.puzzle(row), result, searched.order(row), ratings.get(row), minutes.get(row), limits)
            for row, result in enumerate(searched.results())
        ]


def rate_block(block: Block, limits: Limits) -> RatedBlock | None:
    """None if it is interrupted."""
    with jit.compile_now(len(block) > FEW):
        searched = search_rows(block.givens, limits)
        answers = searched.answers()
        unique = np.flatnonzero(answers.complete & (answers.counts == 1)).tolist()
        work = solver_for(CLASSIC).rate(block.givens[unique], np.full(81, 0x1FF), limits)
        if limits.interrupted:
            return None
        played = efforts(block.givens[unique], answers.solutions[unique])
    ratings = {row: rating_of(outcome, CLASSIC) for row, outcome in zip(unique, work.outcomes.tolist(), strict=True)}
    minutes = {row: minutes_of(effort, ratings[row]) for row, effort in zip(unique, played, strict=True)}
    return RatedBlock(block, limits, searched, ratings, minutes)


def _rated(
    puzzle: Puzzle, result: Result, order: str, rating: Rating | None, minutes: float | None, limits: Limits
) -> Rated:
    if not rating and status_of(result) == "unique":
        result = given_up(result, limits)
    return Rated.of(result, **answer_fields(puzzle, result, order), **Rated._fields_for(rating), minutes=minutes)
