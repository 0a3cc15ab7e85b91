"""Making a command from tables of options, and the options that all the puzzles' commands share."""

import contextlib
import dataclasses
import functools
import math
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import click

from backtrack.cli.interrupt import exit_with, requested
from backtrack.cli.progress import Bar
from backtrack.errors import InputError
from backtrack.frontend.settings import Settings
from backtrack.support.files import keep_apart
from backtrack.support.options import Option, Table, flag, number, table_of
from backtrack.support.orders import parse_order
from backtrack.support.threads import thread_count

STDIN, STDOUT = 0, 1
FILE = click.Argument(["file"], type=click.Path(readable=False))
FILES = click.Argument(["files"], nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False))


class Group(NamedTuple):
    """Options that a command gets as one value. `make` is called with those that are not None."""

    make: Callable[..., Any]
    table: Table


def command(*files: click.Argument, **parameters: Option | Group) -> Callable[[Callable[..., int]], click.Command]:
    """Make a command of a function that takes the files and each parameter by name, and returns the exit status."""
    table: Table = {}
    for name, each in parameters.items():
        table |= each.table if isinstance(each, Group) else {name: each}
    inputs = [*(each.name for each in files), *(name for name in table if table[name].file == "input")]
    outputs = [name for name in table if table[name].file == "output"]

    def decorate(function: Callable[..., int]) -> click.Command:
        @functools.wraps(function)
        def run(**typed: Any) -> None:
            read, written = ([typed[name or ""] for name in names] for names in (inputs, outputs))
            with usage_errors():
                for name, group in parameters.items():
                    if isinstance(group, Group):
                        given = {key: value for key in group.table if (value := typed.pop(key)) is not None}
                        typed[name] = group.make(**given)
                _keep_apart(read, written)
            exit_with(function(**typed))

        return click.command(params=[*files, *map(_click_option, table, table.values())])(run)

    return decorate


def _click_option(name: str, option: Option) -> click.Option:
    def callback(_: object, __: object, given: Any) -> Any:
        try:
            if given is not None and option.check:
                option.check(given)
            return option.parse(given) if given is not None and option.parse else given
        except InputError as error:
            raise click.BadParameter(sentence(error)) from None

    settings: dict[str, Any] = {"is_flag": True} if option.type is bool else {"type": _click_type(option)}
    if option.default is not None or option.type is bool:  # With a default of None, click would require nothing.
        settings["default"] = option.default
    return click.Option(
        [*(option.flags or f"--{name.replace('_', '-')}").split(), name],
        help=option.help,
        metavar=option.metavar,
        multiple=option.repeats,
        required=option.required,
        show_default=option.type in (int, float),
        callback=callback,
        **settings,
    )


def _click_type(option: Option) -> Any:
    if option.choices:
        return click.Choice(list(option.choices), case_sensitive=not option.any_case)
    if option.low is not None:
        return (click.IntRange if option.type is int else click.FloatRange)(option.low, option.high)
    if option.file == "output":
        return click.Path(dir_okay=False, readable=False, writable=True)
    return click.Path(exists=True, dir_okay=False) if option.type is os.PathLike else option.type


def _keep_apart(inputs: Sequence[str | tuple[str, ...] | None], outputs: Sequence[str | None]) -> None:
    """Refuse to write over an input, or to write two things to one file. Standard input and output count too."""
    names = (name for each in inputs for name in (each if isinstance(each, tuple) else [each]))
    others: list[str | int | None] = [STDIN if name == "-" else name for name in names]
    if not any(path.startswith("/dev/") for path in filter(None, outputs)):  # /dev/stdout is named on purpose.
        others.append(STDOUT)
    keep_apart(others, *outputs)


def sentence(error: Exception) -> str:
    return str(error) if str(error).endswith((".", "?")) else f"{error}."


@contextlib.contextmanager
def usage_errors() -> Iterator[None]:
    """Report an `InputError` as a fault of the command line."""
    try:
        yield
    except InputError as error:
        raise click.UsageError(sentence(error)) from None


class Argument(os.PathLike[str]):
    """A FILE argument for a library function that takes a path. Unlike a `Path`, it leaves a link as it was typed."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __fspath__(self) -> str:
        return self._text


def format_option(summary: str, *more: str) -> Option:
    return Option(f"{summary} json is JSON Lines.", default="auto", choices=["auto", "grid", "line", "json", *more])


def order_option(names: Sequence[str], repeats: bool = False) -> Option:
    """It gives one of the names or a tuple of cells. If it `repeats`, it gives a list of those."""
    summary = f"{', '.join(names)}; or cells, from 0, row by row, such as 4,1,3."
    parse, option = functools.partial(parse_order, names=names), Option(flags="--order", metavar="NAME")
    if not repeats:
        return option._replace(help=summary, default="auto", parse=parse)
    summary += " Repeat it; by default, all that apply."
    return option._replace(help=summary, repeats=True, parse=lambda given: list(map(parse, given)))


@dataclass(frozen=True, kw_only=True)
class Options(Settings):
    """The library's settings, with the options that only a command has."""

    first: Annotated[bool, flag("Stop at the first solution, without looking for a second.")] = False
    count: Annotated[bool, flag("Count every solution.")] = False
    every: Annotated[bool, flag("Print every solution as it is found.", "--all")] = False
    limit: Annotated[int | None, number("Cap --count and --all at N solutions.")] = None
    seed: Annotated[int | None, number("Fix any randomness.", low=None)] = None
    jobs: Annotated[int | None, number("Threads; by default, one for each core.")] = None
    format: Annotated[str, format_option("auto draws a single puzzle, and prints a line each for several.")] = "auto"
    interrupt: threading.Event = requested

    def __post_init__(self) -> None:
        if self.first and self.exhaustive:
            raise InputError("--first cannot go with --count or --all")
        if self.limit and not self.exhaustive:
            raise InputError("--limit caps --count or --all; add one of them")
        if self.timeout is not None and math.isnan(self.timeout):
            raise InputError("--timeout needs a number of seconds")
        if not self.exhaustive:
            object.__setattr__(self, "limit", 1 if self.first else 2)
        super().__post_init__()

    @property
    def exhaustive(self) -> bool:
        return self.count or self.every

    @property
    def one_at_a_time(self) -> bool:
        """Whether searches must run one after another, because each writes as it goes or uses the whole cluster."""
        return self.every or self.needs_moves or self.cluster is not None

    @property
    def threads(self) -> int:
        return thread_count(self.jobs)

    @property
    def budget(self) -> dict[str, Any]:
        """The library's keywords that end a job early."""
        return {"max_nodes": self.max_nodes, "timeout": self.timeout, "interrupt": self.interrupt}

    def keywords(self, bar: Bar | None, printer: Callable[[int, Any], object]) -> dict[str, Any]:
        """The keywords of a library's `solve`. A search that has no `bar` is one of many, so it gets one thread."""
        return {each.name: getattr(self, each.name) for each in dataclasses.fields(Settings)} | {
            "jobs": self.threads if bar else 1,
            "progress": bar.search if bar else None,
            "on_solution": printer if self.every else None,
        }


OPTIONS = table_of(Options)


def shared(names: str, **changed: Option | str) -> Group:
    """These `Options`, in this order. A keyword replaces one of them, or only its help."""
    new = {name: OPTIONS[name]._replace(help=each) if isinstance(each, str) else each for name, each in changed.items()}
    return Group(Options, {name: new.get(name, OPTIONS[name]) for name in names.split()})


SEARCH = shared(
    "first count every limit seed max_nodes timeout stats trace html html_events jobs checkpoint cluster format"
)
