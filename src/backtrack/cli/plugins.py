"""A whole frontend from one function, for other packages."""

import dataclasses
import functools
import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, cast

import click

from backtrack.analysis.events import Scene
from backtrack.analysis.precheck import as_problem, checked, is_model
from backtrack.api import start_task, task_for
from backtrack.cli import output
from backtrack.cli.options import SEARCH, Options, command
from backtrack.cli.progress import Bar
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.engine.protocol import Ceiling
from backtrack.frontend.answer import STOPPED, Answer
from backtrack.frontend.settings import DescribedProblem, Settings, finish, run_search, some_seed
from backtrack.problem import Problem
from backtrack.progress import Progress, Reporter
from backtrack.result import Minimum
from backtrack.run.fingerprint import identity_of
from backtrack.support.options import Option, flag
from backtrack.wording import printable

FLAGS = {
    "minimize": flag("Find the solution of least cost. --all prints each improvement."),
    "unchecked": flag("Drop the checks on the hooks, for speed."),
}


def search_command(make: Callable[..., Problem | Mapping[str, Problem]]) -> click.Command:
    """Turn a function that makes a problem into a command with the shared options. Put it above any click decorators.

    If the function returns several problems by name, `--order` chooses one, and the first is the default. If it has a
    `seed` parameter, that gets `--seed`. Solutions are printed with `str`, or as JSON. `--minimize` needs a problem
    with a `cost` hook. An option of the function's own takes the place of `--minimize` or `--unchecked`.
    """
    own = {name.lstrip("-") for each in getattr(make, "__click_params__", ()) for name in (each.name, *each.opts)}
    flags = {name: option for name, option in FLAGS.items() if name not in own}

    @functools.wraps(make)
    def run(options: Options, order: str | None, **arguments: Any) -> int:
        minimize, unchecked = (name in flags and arguments.pop(name) for name in FLAGS)
        for name in "first", "count", "trace", "html":
            if minimize and getattr(options, name):
                raise click.UsageError(f"--minimize cannot go with --{name}.")
        seed = {"seed": some_seed(options.seed)} if "seed" in inspect.signature(make).parameters else {}
        made = make(**arguments, **seed)
        problems = made if isinstance(made, Mapping) else {type(made).__name__.lower(): made}
        if (name := order or next(iter(problems))) not in problems:
            raise click.BadParameter(f"it is one of {', '.join(problems)}.", param_hint="--order")
        if minimize and is_model(problems[name]):
            raise click.UsageError("--minimize needs a cost, so the plugin must return model.problem(cost=...).")
        printer = output.solution_printer(options.format, data=as_data, line=one_line, drawing=drawing)
        with checked(problems[name], unchecked=unchecked, minimize=minimize):
            answer = (cheapest if minimize else solve)(problems[name], name, options, printer)
        print_answer(answer, options)
        return output.exit_status([answer.status])

    return command(
        options=SEARCH,
        order=Option("The search order, where there is a choice.", metavar="NAME"),
        **flags,
    )(run)


def solve(problem: Problem, order: str, options: Options, printer: Callable[[int, Any], object]) -> Answer:
    with Bar() as bar:
        settings = Settings(**options.keywords(bar, printer))
        if settings.needs_moves:
            problem = as_problem(problem)
            identity = functools.partial(identity_of, ProblemTask(problem), order=order)
            described = DescribedProblem(problem, identity, Scene(), type(problem).__name__, order, _unchanged)
            result = run_search(described, settings)
        else:
            where = settings.jobs, settings.checkpoint, settings.cluster
            result = finish(start_task(task_for(problem), settings.limits, *where, order=order), settings, _unchanged)
    return Answer.of(result, options.stats, solution=result.solution, order=order)


def _unchanged(solution: object) -> object:
    return solution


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


def cheapest(problem: Problem, order: str, options: Options, printer: Callable[[int, Any], object]) -> Cheapest:
    """Under --all, each improvement goes to `printer`."""
    costs: set[float | None] = {None}

    def show(progress: Progress) -> None:
        if options.every and progress.cost not in costs:
            printer(len(costs), progress.solution)
            costs.add(progress.cost)
        bar.search(progress)

    improvements = options.limit if options.exhaustive else None
    limits = dataclasses.replace(options.limits, solutions=improvements, reporter=Reporter(show))
    with Bar() as bar:
        where = options.threads, options.checkpoint, options.cluster
        result = cast(Minimum, start_task(ProblemTask(problem, Ceiling()), limits, *where, order=order).finish())
    answer = Cheapest.of(result, options.stats, solution=result.solution, order=order, cost=result.cost)
    return dataclasses.replace(answer, status="solved") if answer.solutions and not answer.stopped else answer


def print_answer(answer: Answer, options: Options) -> None:
    summary = output.summary(answer, options.exhaustive)
    if options.format == "json":
        output.write(output.json_line(answer.record() | {"solution": as_data(answer.solution)}))
    elif options.format == "line":
        board = one_line(answer.solution) if answer.solutions else "-"
        output.write(output.answer_line(board, answer, options.count, options.every))
        output.notice(summary.rstrip())
    else:
        output.write(drawing(answer.solution) + summary if answer.solutions and not options.every else summary)


def drawing(solution: object) -> str:
    return f"{shown(solution)}\n"


def shown(solution: object) -> str:
    return "\n".join(map(printable, str(solution).splitlines()))


def one_line(solution: object) -> str:
    return shown(solution).replace("\n", "/")


def as_data(solution: object) -> Any:
    return json.loads(
        json.dumps(solution, default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value))
    )
