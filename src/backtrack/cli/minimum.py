"""`--minimize`, for a command that `search_command` makes."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

import click

from backtrack.api import start_task
from backtrack.cli.options import Options
from backtrack.cli.progress import Bar
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.engine.protocol import Ceiling
from backtrack.frontend.answer import STOPPED, Answer
from backtrack.problem import Problem
from backtrack.progress import Progress, Reporter
from backtrack.result import Minimum


@dataclass(frozen=True, kw_only=True, repr=False)
class Cheapest(Answer):
    """Its `solution` is the best that was found, and `complete` says that none is better."""

    cost: float | None

    def record(self) -> dict[str, Any]:
        return super().record() | {"cost": self.cost}

    def verdict(self, exhaustive: bool = False) -> str:
        if not self.solutions:
            return super().verdict(exhaustive)
        if self.complete:
            return f"Cost {self.cost}, which is the least."
        ending = STOPPED[self.stopped] if self.stopped else "Ended at --limit"
        return f"{ending}, with cost {self.cost} as the least so far."


def refuse_conflicts(options: Options) -> None:
    for name in "first", "count", "trace", "html":
        if getattr(options, name):
            raise click.UsageError(f"--minimize cannot go with --{name}.")


def cheapest(problem: Problem, order: str, options: Options, printer: Callable[[int, Any], object]) -> Cheapest:
    """Under --all, each improvement goes to `printer`."""
    costs: set[float | None] = {None}

    def show(progress: Progress) -> None:
        if options.every and progress.cost not in costs:
            printer(len(costs), progress.solution)
            costs.add(progress.cost)
        bar.search(progress)

    limits = dataclasses.replace(options.limits, solutions=options.limit, reporter=Reporter(show))
    with Bar() as bar:
        where = options.threads, options.checkpoint, options.cluster
        result = cast(Minimum, start_task(ProblemTask(problem, Ceiling()), limits, *where, order=order).finish())
    answer = Cheapest.of(result, options.stats, solution=result.solution, order=order, cost=result.cost)
    return dataclasses.replace(answer, status="solved") if answer.solutions and not answer.stopped else answer
