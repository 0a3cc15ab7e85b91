"""The keywords that every puzzle's `solve` has, and running a search as they say."""

import contextlib
import dataclasses
import logging
import os
import random
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from backtrack import jit
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.errors import InputError
from backtrack.limits import MOST_EVENTS, Limits
from backtrack.problem import Problem
from backtrack.progress import Progress, Reporter
from backtrack.result import Result
from backtrack.run.start import start
from backtrack.run.walk import Search
from backtrack.support.files import FilePath, check_replaceable, keep_apart
from backtrack.support.options import Option, flag, number, output_file
from backtrack.support.threads import thread_count
from backtrack.wording import counted

if TYPE_CHECKING:
    from backtrack.analysis.events import Scene
    from backtrack.analysis.recorder import Recording
    from backtrack.analysis.tracer import Trace
    from backtrack.run.checkpoint import Checkpoint
    from backtrack.run.identity import Identity

log = logging.getLogger("backtrack")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """`docs/python.md` describes each of these."""

    limit: int | None = 2
    max_nodes: Annotated[int | None, number("Give up on a puzzle past N nodes.", low=0)] = None
    timeout: Annotated[float | None, Option("Give up on a puzzle past this.", float, low=0, metavar="SECONDS")] = None
    interrupt: threading.Event | None = None
    jobs: int | None = 1
    stats: Annotated[bool, flag("Add nodes by depth, dead ends, time and nodes a second.")] = False
    trace: Annotated[
        "FilePath | Trace | None",  # An open `Trace` lets many searches share a file.
        output_file("Log every event: JSON Lines, or indented text for .txt and .log.", "a trace"),
    ] = None
    html: Annotated[FilePath | None, output_file("Write a page that replays the search.", "a page from --html")] = None
    html_events: Annotated[int, number("Cut a replay after N events.")] = MOST_EVENTS
    checkpoint: Annotated[
        FilePath | None, output_file("Save the search there as it goes; the same command resumes it.")
    ] = None
    cluster: Annotated[str | None, Option("Search on the workers of this Dask scheduler.", metavar="ADDRESS")] = None
    progress: Callable[[Progress], object] | None = None
    on_solution: Callable[[int, Any], object] | None = None

    def __post_init__(self) -> None:
        if self.trace and (self.checkpoint or self.cluster is not None):
            raise InputError("--trace logs a whole search in order, so it cannot go with --checkpoint or --cluster")
        thread_count(self.jobs)
        if self.html_events < 1:
            raise ValueError("html_events must be at least 1")
        keep_apart([], self.trace if isinstance(self.trace, str | os.PathLike) else None, self.html, self.checkpoint)
        check_replaceable(self.html, "a page from --html")

    @property
    def limits(self) -> Limits:
        reporter = Reporter(self.progress) if self.progress else None
        return Limits(self.limit, self.max_nodes, self.timeout, self.interrupt, reporter)

    @property
    def wants_compiled_code(self) -> bool:
        """A time is worth reporting only for compiled code, and a cluster is only for long jobs."""
        return self.stats or self.cluster is not None

    def saved_as(self, identity: "Callable[[], Identity]", afresh: bool = False) -> "Checkpoint | None":
        if not self.checkpoint:
            return None
        from backtrack.run.checkpoint import Checkpoint

        return Checkpoint(self.checkpoint, identity(), afresh)

    @property
    def needs_moves(self) -> bool:
        """Whether the search has to be one of moves, on the depth-first driver."""
        return bool(self.trace or self.html)


def some_seed(seed: int | None) -> int:
    """The seed that was given, or a new one, which is logged so that the run can be repeated."""
    if seed is None:
        seed = random.randrange(1_000_000)
        log.info(f"Using --seed {seed}.")
    return seed


class DescribedProblem(NamedTuple):
    """One puzzle in one order, with what a checkpoint, a trace and a replay need to know about it."""

    problem: Problem
    identity: "Callable[[], Identity]"  # for a checkpoint
    scene: "Scene"  # for a trace or a replay
    title: str  # of the puzzle
    order: str
    read: Callable[[Any], Any]  # turns a solution of the problem into the one that `on_solution` gets


def open_trace(trace: "FilePath | Trace | None") -> "contextlib.AbstractContextManager[Trace | None]":
    """Open the file for a `with` block. A trace that is open already stays open after the block."""
    if not isinstance(trace, str | os.PathLike):
        return contextlib.nullcontext(trace)
    from backtrack.analysis.tracer import Trace

    return contextlib.closing(Trace(trace)) if trace else contextlib.nullcontext()


def run_search(described: DescribedProblem, settings: Settings) -> Result:
    """Search to the end, and write the files that are asked for."""
    with jit.compile_now(settings.wants_compiled_code), open_trace(settings.trace) as trace:
        if trace:
            search: Search = trace.search(described.problem, settings.limits, described.scene)
        else:
            saved, threads = settings.saved_as(described.identity), thread_count(settings.jobs)
            search = start(ProblemTask(described.problem), settings.limits, threads, saved, settings.cluster)
        result = finish(search, settings, described.read)
    if settings.html and not settings.limits.interrupted:
        from backtrack.analysis.recorder import write_page

        notes = described.scene.advice(result)
        recording = record_again(described.order, described.problem, described.scene, result, settings)
        write_page(settings.html, described.title, [recording], notes)
        for note in notes:
            log.info(note)
    return result


def finish(search: Search, settings: Settings, read: Callable[[Any], Any]) -> Result:
    """Run a search to its end. Solutions are numbered from 1, and a resumed search continues the numbering."""
    if (so_far := search.result).nodes:
        log.info(f"Resuming after {counted(so_far.nodes, 'node')} and {counted(so_far.solutions, 'solution')}.")
    if settings.on_solution:
        for index, solution in enumerate(search, so_far.solutions + 1):
            settings.on_solution(index, read(solution))
    return search.finish()


def record_again(name: str, problem: Problem, scene: "Scene", result: Result, settings: Settings) -> "Recording":
    """Repeat the start of a search that has run at full speed, for a replay."""
    from backtrack.analysis.recorder import Recording

    nodes = result.nodes if result.stopped else None
    limits = dataclasses.replace(settings.limits, nodes=nodes, seconds=None, reporter=None)
    return Recording(name, problem, limits, scene, settings.html_events, result)
