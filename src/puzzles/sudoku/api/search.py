"""Searching a puzzle that has been read. Every function of the library that needs a solution comes through here."""

import dataclasses
import functools
import threading
import weakref
from typing import Any

from backtrack import Result, jit
from backtrack.frontend.answer import NO_SEARCH
from backtrack.frontend.settings import DescribedProblem, Settings, finish, run_search
from backtrack.limits import Limits
from backtrack.run.start import start
from backtrack.support.threads import thread_count
from puzzles.sudoku.puzzle import Puzzle, written
from puzzles.sudoku.results import rule_fields
from puzzles.sudoku.search.classic import was_given_up
from puzzles.sudoku.search.orders import NOT_DEPTH_FIRST, Plan

_proofs = weakref.WeakKeyDictionary[Puzzle, tuple[Result, str]]()  # those that `proof` has finished


def proof(puzzle: Puzzle, max_nodes: int | None, timeout: float, interrupt: threading.Event | None) -> Result:
    """The usual search for two solutions. It is kept, since a command that follows would often repeat it."""
    found = search(puzzle, Plan(), Settings(max_nodes=max_nodes, timeout=timeout, interrupt=interrupt))
    if not found[0].stopped:
        _proofs[puzzle] = found
    return found[0]


def search(puzzle: Puzzle, plan: Plan, settings: Settings) -> tuple[Result, str]:
    """The result, and the order that gave it."""
    if _proofs and plan == Plan() and (known := _proofs.get(puzzle)) and _would_repeat(known[0], settings):
        return known
    if plan.order == "auto" and plan.order_name(puzzle) in NOT_DEPTH_FIRST:  # a checkpoint goes on in its own order
        saved = settings.saved_as(functools.partial(plan.on_the_driver().identity, puzzle))
        plan = plan.on_the_driver() if saved and saved.is_resumable() else plan
    order = plan.order_name(puzzle)
    if puzzle.clash():
        return NO_SEARCH, order
    if order in NOT_DEPTH_FIRST:
        result = _search_without_scene(puzzle, plan, settings)
        if plan.order == "auto" and order == "lockstep" and was_given_up(result):
            return _search_without_scene(puzzle, plan.on_the_driver(), settings, afresh=True), "propagate"
        return result, order
    from puzzles.sudoku.render.scene import scene_for

    identity, scene = functools.partial(plan.identity, puzzle), scene_for(puzzle, order)
    described = DescribedProblem(plan.problem(puzzle), identity, scene, puzzle.title, order, written)
    with jit.compile_late(puzzle.variant):  # its search takes longer to compile than the others
        return run_search(described, settings), order


def _search_without_scene(puzzle: Puzzle, plan: Plan, settings: Settings, afresh: bool = False) -> Result:
    jobs = 1 if settings.on_solution else thread_count(settings.jobs)  # listing takes longer than finding
    limits, saved = settings.limits, settings.saved_as(functools.partial(plan.identity, puzzle), afresh)
    with jit.compile_now(settings.wants_compiled_code), jit.compile_late(plan.order_name(puzzle) == "learn"):
        return finish(start(plan.task(puzzle, limits), limits, jobs, saved, settings.cluster), settings, written)


def _would_repeat(result: Result, settings: Settings) -> bool:
    """Whether the usual search would give this result under these settings, and nothing else."""
    wants_more = settings.stats or settings.needs_moves or settings.on_solution or settings.checkpoint
    in_budget = settings.max_nodes is None or result.nodes < settings.max_nodes
    return settings.limit == 2 and settings.cluster is None and in_budget and not wants_more


def answer_fields(puzzle: Puzzle, result: Result, order: str) -> dict[str, Any]:
    """The fields of an `Answer` that are Sudoku's own."""
    solution = written(result.solution) if result.solution else None
    error = None if result.solutions or result.nodes else puzzle.clash()
    fields = {"solution": solution, "order": order, "puzzle": puzzle, "line": puzzle.line, "error": error}
    return fields | rule_fields(puzzle)


def given_up(result: Result, limits: Limits) -> Result:
    """The result of a search, once the work that followed it has been stopped."""
    return dataclasses.replace(result, stopped="interrupt" if limits.interrupted else "time")
