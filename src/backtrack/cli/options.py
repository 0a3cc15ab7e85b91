"""The options that frontends share."""

import contextlib
import functools
import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import click

from backtrack.cli import interrupt
from backtrack.cli.progress import Bar
from backtrack.errors import InputError
from backtrack.limits import MOST_EVENTS, Limits
from backtrack.support import files
from backtrack.support.orders import Order, parse_order
from backtrack.support.threads import thread_count
from backtrack.wording import quoted

Decorator: TypeAlias = Callable[[Any], Any]

STDIN, STDOUT = 0, 1
OUTPUT_FILE = click.Path(dir_okay=False, readable=False, writable=True)
OUTPUT_KINDS: dict[str, files.Kind] = {
    "--trace": "a trace",
    "--html": "a page from --html",
    "--plot": "a plot",
    "--tree": "a plot",
}


class Argument(os.PathLike[str]):
    """A FILE argument for a library function that takes a path. Unlike a `Path`, it leaves a link as it was typed."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __fspath__(self) -> str:
        return self._text


def sentence(error: Exception) -> str:
    return str(error) if str(error).endswith((".", "?")) else f"{error}."


@contextlib.contextmanager
def usage_errors() -> Iterator[None]:
    """Report an `InputError` as a fault of the command line."""
    try:
        yield
    except InputError as error:
        raise click.UsageError(sentence(error)) from None


def parsed_by(parse: Callable[[Any], Any]) -> Callable[..., Any]:
    """An option's callback, for a parser that raises `InputError`."""

    def callback(_: object, __: object, given: Any) -> Any:
        try:
            return None if given is None else parse(given)
        except InputError as error:
            raise click.BadParameter(sentence(error)) from None

    return callback


def checked_by(parse: Callable[[Any], object]) -> Callable[..., Any]:
    """As `parsed_by`, but the command gets the text as it was typed, to hand to the library."""
    return parsed_by(lambda given: (parse(given), given)[1])


def output_option(*names: str, kind: files.Kind | None = None, **settings: Any) -> Decorator:
    """A file to write. One that cannot be written, or holds something of another kind, is refused before any work."""

    def check(path: str) -> None:
        if not (path and os.path.isdir(os.path.dirname(path) or ".")):
            raise InputError(f"there is no folder to hold {quoted(path, 200)}")
        if written := kind or OUTPUT_KINDS.get(names[0]):
            files.check_replaceable(path, written)

    return click.option(*names, type=OUTPUT_FILE, callback=checked_by(check), metavar="FILE", **settings)


def number_option(name: str, least: int | None, summary: str, **settings: Any) -> Decorator:
    kind = int if least is None else click.IntRange(least)
    return click.option(name, type=kind, metavar="N", help=summary, show_default=True, **settings)


def format_option(summary: str, *more: str) -> Decorator:
    formats = click.Choice(["auto", "grid", "line", "json", *more])
    return click.option("--format", type=formats, default="auto", help=f"{summary} json is JSON Lines.")


def timeout_option(summary: str, **settings: Any) -> Decorator:
    seconds = click.FloatRange(0)
    return click.option("--timeout", type=seconds, metavar="SECONDS", help=summary, show_default=True, **settings)


OPTIONS = {
    "first": click.option("--first", is_flag=True, help="Stop at the first solution, without looking for a second."),
    "count": click.option("--count", is_flag=True, help="Count every solution."),
    "every": click.option("--all", "every", is_flag=True, help="Print every solution as it is found."),
    "limit": number_option("--limit", 1, "Cap --count and --all at N solutions."),
    "seed": number_option("--seed", None, "Fix any randomness."),
    "max_nodes": number_option("--max-nodes", 0, "Give up on a puzzle past N nodes."),
    "timeout": timeout_option("Give up on a puzzle past this."),
    "stats": click.option("--stats", is_flag=True, help="Add nodes by depth, dead ends, time and nodes a second."),
    "trace": output_option("--trace", help="Log every event: JSON Lines, or indented text for .txt and .log."),
    "html": output_option("--html", help="Write a page that replays the search."),
    "html_events": number_option("--html-events", 1, "Cut a replay after N events.", default=MOST_EVENTS),
    "jobs": number_option("--jobs", 1, "Threads; by default, one for each core."),
    "checkpoint": output_option("--checkpoint", help="Save the search there as it goes; the same command resumes it."),
    "cluster": click.option("--cluster", metavar="ADDRESS", help="Search on the workers of this Dask scheduler."),
    "format": format_option("auto draws a single puzzle, and prints a line each for several."),
}


@dataclass(frozen=True)
class Options:
    first: bool = False
    count: bool = False
    every: bool = False
    limit: int | None = None
    seed: int | None = None
    max_nodes: int | None = None
    timeout: float | None = None
    stats: bool = False
    trace: str | None = None
    html: str | None = None
    html_events: int = MOST_EVENTS
    jobs: int | None = None
    checkpoint: str | None = None
    cluster: str | None = None
    format: str = "auto"

    def __post_init__(self) -> None:
        if self.first and self.exhaustive:
            raise click.UsageError("--first cannot go with --count or --all.")
        if self.limit and not self.exhaustive:
            raise click.UsageError("--limit caps --count or --all; add one of them.")
        if self.trace and (self.checkpoint or self.cluster is not None):
            raise click.UsageError(
                "--trace logs a whole search in order, so it cannot go with --checkpoint or --cluster."
            )
        if self.timeout is not None and math.isnan(self.timeout):
            raise click.UsageError("--timeout needs a number of seconds.")

    @property
    def exhaustive(self) -> bool:
        return self.count or self.every

    @property
    def files(self) -> tuple[str | None, ...]:
        """Those that a search writes."""
        return self.trace, self.html, self.checkpoint

    @property
    def needs_moves(self) -> bool:
        """Whether the search has to be one of moves, on the depth-first driver."""
        return bool(self.trace or self.html)

    @property
    def one_at_a_time(self) -> bool:
        """Whether a search writes as it goes, or has the cluster to itself, so that no other can be under way."""
        return self.every or self.needs_moves or self.cluster is not None

    @property
    def limits(self) -> Limits:
        solutions = self.limit if self.exhaustive else 1 if self.first else 2
        return Limits(solutions, self.max_nodes, self.timeout, interrupt.requested)

    @property
    def threads(self) -> int:
        return thread_count(self.jobs)

    @property
    def budget(self) -> dict[str, Any]:
        """The library's keywords that end a job early."""
        return {"max_nodes": self.max_nodes, "timeout": self.timeout, "interrupt": interrupt.requested}

    def keywords(self, bar: Bar | None, printer: Callable[[int, Any], object]) -> dict[str, Any]:
        """The keywords of a library's `solve`. A search that has no `bar` is one of many, so it gets one thread."""
        same = "stats", "trace", "html", "html_events", "checkpoint", "cluster"
        return {
            **self.budget,
            **{name: getattr(self, name) for name in same},
            "limit": self.limits.solutions,
            "jobs": self.threads if bar else 1,
            "progress": bar.search if bar else None,
            "on_solution": printer if self.every else None,
        }


def bundle(kind: type, name: str, options: Mapping[str, Decorator]) -> Decorator:
    """Add options to a command, which gets them as one argument: a `kind` with a field for each."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def bundled(**arguments: Any) -> None:
            command(**{name: kind(**{field: arguments.pop(field) for field in options})}, **arguments)

        return functools.reduce(lambda inner, option: option(inner), reversed(list(options.values())), bundled)

    return decorate


def shared_options(*names: str, **replaced: Decorator) -> Decorator:
    """Some of the shared options, which the command gets as `options`."""
    chosen = {name: option for name, option in (OPTIONS | replaced).items() if name in names or name in replaced}
    return bundle(Options, "options", chosen)


search_options = shared_options(*OPTIONS)


def keep_apart(inputs: Iterable[str | None], *outputs: str | None) -> None:
    """Refuse to write over an input, or to write two things to one file. Standard input and output count too."""
    others: list[str | int | None] = [STDIN if name == "-" else name for name in inputs]
    if not any(path.startswith("/dev/") for path in filter(None, outputs)):  # /dev/stdout is named on purpose
        others.append(STDOUT)
    with usage_errors():
        files.keep_apart(others, *outputs)


def order_option(names: Sequence[str], default: str | None) -> Decorator:
    """`--order`, which gives one of the names or a tuple of cells. With no default it may be repeated."""

    @parsed_by
    def callback(given: Any) -> Order | list[Order]:
        return parse_order(given, names) if default else [parse_order(each, names) for each in given]

    summary = f"{', '.join(names)}; or cells, from 0, row by row, such as 4,1,3."
    if default:
        return click.option("--order", default=default, callback=callback, metavar="NAME", help=summary)
    summary += " Repeat it; by default, all that apply."
    return click.option("--order", "named", multiple=True, callback=callback, metavar="NAME", help=summary)
