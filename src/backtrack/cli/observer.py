"""`--trace` and `--html`, for the searches of one command."""

from typing import Self

from backtrack.cli import output
from backtrack.cli.options import Options
from backtrack.problem import Problem
from backtrack.result import Limits, Result
from backtrack.search import Search
from backtrack.study.replaying import Recording, write_page
from backtrack.study.tracing import Trace
from backtrack.study.watching import Scene

ONE_PUZZLE = "The page shows the first puzzle only."


def record_again(name: str, problem: Problem, scene: Scene, result: Result, options: Options) -> Recording:
    """Repeat the start of a search that has run at full speed."""
    limits = Limits(options.limits.solutions, result.nodes if result.stopped else None, None, options.limits.interrupt)
    outcome = f"The whole search: {output.counted(result.nodes, 'node')}. {output.verdict(result, options.exhaustive)}"
    return Recording(name, problem, limits, scene, options.html_events, outcome.partition(" --count")[0])


class Observer:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._trace = Trace(options.trace) if options.trace else None
        self._pages = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._trace:
            self._trace.close()

    def search(self, problem: Problem, scene: Scene) -> Search:
        limits = self._options.limits
        return self._trace.search(problem, limits, scene) if self._trace else Search(problem, limits)

    def wants_page(self) -> bool:
        """Whether to write a page for the puzzle in hand: one is wanted, and this is the first."""
        self._pages += 1
        wanted = bool(self._options.html) and not self._options.limits.interrupted
        if wanted and self._pages == 2:
            output.notice(ONE_PUZZLE)
        return wanted and self._pages == 1

    def replay(self, title: str, order: str, problem: Problem, scene: Scene, result: Result) -> None:
        options = self._options
        if not (options.html and self.wants_page()):
            return
        notes = scene.advice(result)
        write_page(options.html, title, [record_again(order, problem, scene, result, options)], notes)
        for note in notes:
            output.notice(note)
