"""A whole frontend from one function, for other packages."""

import functools
import inspect
import json
from collections.abc import Callable, Mapping
from typing import Any

import click

from backtrack.analysis.events import Scene
from backtrack.analysis.precheck import checked
from backtrack.cli import interrupt, output
from backtrack.cli.minimum import cheapest, refuse_conflicts
from backtrack.cli.options import Options, keep_apart, search_options
from backtrack.cli.progress import Bar
from backtrack.engine.dfs.engine import ProblemTask
from backtrack.frontend.answer import Answer
from backtrack.frontend.quota import some_seed
from backtrack.frontend.settings import Settings, Subject, run_search
from backtrack.problem import Problem
from backtrack.run.fingerprint import identity_of
from backtrack.wording import printable


def search_command(make: Callable[..., Problem | Mapping[str, Problem]]) -> click.Command:
    """Turn a function that makes a problem into a command with the shared options. Put it above any click decorators.

    If the function returns several problems by name, `--order` chooses one, and the first is the default. If it has a
    `seed` parameter, that gets `--seed`. Solutions are printed with `str`, or as JSON. `--minimize` needs a problem
    with a `cost` hook.
    """

    @functools.wraps(make)
    def run(options: Options, order: str | None, minimize: bool, unchecked: bool, **arguments: Any) -> None:
        if minimize:
            refuse_conflicts(options)
        keep_apart([], *options.files)
        seed = {"seed": some_seed(options.seed)} if "seed" in inspect.signature(make).parameters else {}
        made = make(**arguments, **seed)
        problems = made if isinstance(made, Mapping) else {type(made).__name__.lower(): made}
        if (name := order or next(iter(problems))) not in problems:
            raise click.BadParameter(f"it is one of {', '.join(problems)}.", param_hint="--order")
        printer = output.solution_printer(options.format, data=as_data, line=one_line, drawing=drawing)
        with checked(problems[name], unchecked=unchecked, minimize=minimize):
            answer = (cheapest if minimize else solve)(problems[name], name, options, printer)
        print_answer(answer, options)
        interrupt.exit_with(output.exit_status([answer.status]))

    order_option = click.option("--order", metavar="NAME", help="The search order, where there is a choice.")
    minimize_option = click.option(
        "--minimize", is_flag=True, help="Find the solution of least cost. --all prints each improvement."
    )
    unchecked_option = click.option("--unchecked", is_flag=True, help="Drop the checks on the hooks, for speed.")
    return click.command()(search_options(order_option(minimize_option(unchecked_option(run)))))


def solve(problem: Problem, order: str, options: Options, printer: Callable[[int, Any], object]) -> Answer:
    identity = functools.partial(identity_of, ProblemTask(problem), order=order)
    subject = Subject(problem, identity, Scene(), type(problem).__name__, order, read=lambda solution: solution)
    with Bar() as bar:
        result = run_search(subject, Settings(**options.keywords(bar, printer)))
    return Answer.of(result, options.stats, solution=result.solution, order=order)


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
