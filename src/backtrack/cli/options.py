"""The options that every frontend's `solve` takes."""

import functools
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

import click

from backtrack.cli import interrupt
from backtrack.cli.output import notice
from backtrack.result import Limits
from backtrack.text import quoted
from backtrack.threads import usable_cores

MOST_JOBS = 256

OPTIONS = (
    click.option("--first", is_flag=True, help="Stop at the first solution, without looking for a second."),
    click.option("--count", is_flag=True, help="Count every solution."),
    click.option("--all", "every", is_flag=True, help="Print every solution as it is found."),
    click.option("--limit", type=click.IntRange(1), metavar="N", help="Cap --count and --all at N solutions."),
    click.option("--seed", type=int, metavar="N", help="Fix any randomness."),
    click.option("--max-nodes", type=click.IntRange(0), metavar="N", help="Give up on a puzzle past N nodes."),
    click.option("--timeout", type=click.FloatRange(0), metavar="SECONDS", help="Give up on a puzzle past this."),
    click.option("--stats", is_flag=True, help="Add nodes by depth, dead ends, time and nodes a second."),
    click.option("--jobs", type=click.IntRange(1), metavar="N", help="Threads; by default, one for each core."),
    click.option(
        "--format",
        type=click.Choice(["auto", "grid", "line", "json"]),
        default="auto",
        help="auto draws a single puzzle, and prints a line each for several. json is JSON Lines.",
    ),
)


@dataclass(frozen=True)
class Options:
    first: bool
    count: bool
    every: bool
    limit: int | None
    seed: int | None
    max_nodes: int | None
    timeout: float | None
    stats: bool
    jobs: int | None
    format: str

    def __post_init__(self) -> None:
        if self.first and self.exhaustive:
            raise click.UsageError("--first cannot go with --count or --all.")
        if self.limit and not self.exhaustive:
            raise click.UsageError("--limit caps --count or --all; add one of them.")
        if self.timeout is not None and math.isnan(self.timeout):
            raise click.UsageError("--timeout needs a number of seconds.")

    @property
    def exhaustive(self) -> bool:
        return self.count or self.every

    @property
    def limits(self) -> Limits:
        solutions = self.limit if self.exhaustive else 1 if self.first else 2
        return Limits(solutions, self.max_nodes, self.timeout, interrupt.requested)

    @property
    def threads(self) -> int:
        return min(self.jobs or usable_cores(), MOST_JOBS)

    def some_seed(self) -> int:
        """The seed that was given, or a new one, which is reported so that the run can be repeated."""
        if self.seed is not None:
            return self.seed
        seed = random.randrange(1_000_000)
        notice(f"Using --seed {seed}.")
        return seed


def search_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the shared options to a command, which gets them as one argument, `options`."""

    @functools.wraps(command)
    def bundled(**arguments: Any) -> None:
        command(options=Options(**{field.name: arguments.pop(field.name) for field in fields(Options)}), **arguments)

    return functools.reduce(lambda inner, option: option(inner), reversed(OPTIONS), bundled)


def order_name(order: str | tuple[int, ...]) -> str:
    return order if isinstance(order, str) else ",".join(map(str, order))


def order_option(names: Sequence[str], default: str) -> Callable[..., Any]:
    """`--order`, which gives one of the names or a tuple of cells."""

    def parse(_: object, __: object, text: str) -> str | tuple[int, ...]:
        if text in names:
            return text
        try:
            cells = tuple(int(cell) for cell in text.split(","))
        except ValueError:
            raise click.BadParameter(f"{quoted(text)} is not {', '.join(names)}, or a list of cells.") from None
        if min(cells) < 0 or len(set(cells)) < len(cells):
            raise click.BadParameter("a list of cells counts from 0, and names each cell once.")
        return cells

    summary = f"{', '.join(names)}; or cells, from 0, row by row, such as 4,1,3."
    return click.option("--order", default=default, callback=parse, metavar="NAME", help=summary)
