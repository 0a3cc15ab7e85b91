"""The command itself. It imports only the frontend that is asked for."""

import errno
import gc
import logging
import os
import pkgutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NoReturn

import click
from click.shell_completion import CompletionItem

from backtrack import CheckpointError, ClusterError, InputError, ProblemError, jit
from backtrack.cli import interrupt, progress, streams
from backtrack.cli.output import BAD_INPUT, INTERRUPTED, Notices, notice
from backtrack.errors import MissingExtraError
from backtrack.jit import loader
from backtrack.wording import printable, quoted

OWN_FRONTENDS = {name: f"puzzles.{name}.cli:{name}" for name in ("scramble", "sudoku")}


def plugins() -> dict[str, str]:
    """The frontends of other packages. Looking for them takes a seventh of a short run, so it is put off."""
    from importlib.metadata import entry_points

    return {point.name: f"{point.module}:{point.attr or ''}" for point in entry_points(group="backtrack.frontends")}


class Frontends(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*OWN_FRONTENDS, *plugins(), *self.commands})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Our own frontends win a clash of names, and one that cannot be loaded fails only when it is run."""
        if not (place := OWN_FRONTENDS.get(cmd_name) or plugins().get(cmd_name)):
            return self.commands.get(cmd_name)
        try:
            if isinstance(command := pkgutil.resolve_name(place), click.Command):
                return command
            raise TypeError("it is not a click command")
        except (Exception, SystemExit) as error:
            return broken(cmd_name, printable(f"{place} cannot be loaded: {type(error).__name__}: {error}"))


def broken(name: str, cause: str) -> click.Command:
    @click.command(name, short_help="(Broken; run it to see why.)", add_help_option=False)
    @click.argument("arguments", nargs=-1)
    def command(arguments: object) -> None:
        notice(f"Error: the plugin {cause}")
        sys.exit(BAD_INPUT)

    command.ignore_unknown_options = True
    return command


class SolvesByDefault(click.Group):
    """A frontend's commands. Arguments that do not begin with the name of one go to `solve`.

    `modules` says where in the `package` each command is, as `module:name`, so that only the one that runs is imported.
    `page` says where its `Page` for `backtrack web` is, as `package.module:name`.
    """

    def __init__(self, *args: Any, package: str, modules: Mapping[str, str], page: str = "", **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.package, self.modules, self.page = package, modules, page

    def sample_jobs(self) -> Iterator[str]:
        """Run a small job of each kind, and yield its name."""
        return self._load("samples:sample_jobs")()

    def _load(self, where: str) -> Any:
        return pkgutil.resolve_name(f"{self.package}.{where}")

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self.modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self._load(self.modules[cmd_name]) if cmd_name in self.modules else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in self.modules and args[0] not in ctx.help_option_names:
            args = ["solve", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """A command's name or, failing that, a file's."""
        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        self._load(self.modules["solve"]).format_options(ctx, formatter)


@click.group(cls=Frontends, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="backtrack-puzzles")
def backtrack() -> None:
    """Solve puzzles by depth-first search.

    \b
    Examples:
      backtrack web
      backtrack sudoku puzzle.txt
      backtrack scramble pieces.json
    """


def puzzle_groups(ctx: click.Context) -> dict[str, SolvesByDefault]:
    commands = {name: backtrack.get_command(ctx, name) for name in backtrack.list_commands(ctx)}
    return {name: command for name, command in commands.items() if isinstance(command, SolvesByDefault)}


@backtrack.command("compile")
@click.argument("frontends", nargs=-1, metavar="[PUZZLE]...")
@click.option("--background", is_flag=True, hidden=True)
@click.pass_context
def compile_(ctx: click.Context, frontends: tuple[str, ...], background: bool) -> None:
    """Fill the compile cache ahead of time, so that no later run waits.

    \b
    Examples:
      backtrack compile
      NUMBA_CACHE_DIR=/opt/cache backtrack compile sudoku
    """
    from backtrack.jit import cache

    if background:
        _run_in_background()
    groups = puzzle_groups(ctx)
    if unknown := set(frontends) - groups.keys():
        raise click.BadParameter(f"{quoted(min(unknown))} is not {' or '.join(groups)}.", param_hint="PUZZLE")
    if loader.DISABLED:
        raise click.UsageError("NUMBA_DISABLE_JIT is set, so nothing can be compiled.")
    try:
        cache.check_writable()
    except OSError as error:
        raise click.UsageError(printable(f"{cache.folder()} cannot be written: {error.strerror}.")) from None
    logging.getLogger("backtrack").setLevel(logging.WARNING)  # The notices of the sample jobs would only confuse.
    with jit.compile_now():
        for name in frontends or groups:
            for job in interrupt.until_requested(groups[name].sample_jobs()):
                notice(f"Ready: {name} {job}")
    if not interrupt.requested.is_set():
        notice(printable(f"The machine code is in {cache.folder()}."))
    interrupt.exit_with(0)


def _run_in_background() -> None:
    """For the child of `backtrack web`."""
    from backtrack.jit.beside import end_with_parent

    if hasattr(os, "nice"):
        os.nice(10)  # It is not the lowest, since a request may be waiting for what this is compiling.
    end_with_parent()


@backtrack.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8642, metavar="N", help="8642, or 0 for any free one.")
@click.option("--phone", is_flag=True, help="Let a phone on this network in, and show a QR code for it.")
@click.option("--host", metavar="ADDRESS", help="Listen there, for any device that has the link.")
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
@click.pass_context
def web(ctx: click.Context, port: int, phone: bool, host: str | None, no_open: bool) -> None:
    """Enter, play, solve, watch, generate and print in a browser.

    \b
    Examples:
      backtrack web
      backtrack web --phone
    """
    from backtrack.cli.web import serve

    if host is not None and not host.strip():
        raise click.BadParameter("it is empty.", param_hint="--host")
    pages = {name: pkgutil.resolve_name(group.page) for name, group in puzzle_groups(ctx).items() if group.page}
    serve(pages, host, port, opens=not (no_open or phone), for_phone=phone)


def run(args: Sequence[str] | None = None) -> None:
    """Run the command, and end with `SystemExit`."""
    try:
        backtrack(args, prog_name="backtrack")
    except SystemExit as ending:
        sys.exit(interrupt.exit_status if ending.code == INTERRUPTED else ending.code)
    except (MissingExtraError, CheckpointError, ClusterError, InputError, ProblemError) as error:
        notice(f"Error: {error}")
        sys.exit(BAD_INPUT)


def main() -> None:
    """Run as a whole process: this takes over its signals, its standard streams and the library's logger."""
    streams.install()
    interrupt.install()
    log = logging.getLogger("backtrack")
    log.handlers, log.level, log.propagate = [Notices()], logging.INFO, False
    logging.getLogger("distributed.client").disabled = True  # its tracebacks repeat what `ClusterError` says
    try:
        try:
            with jit.using(wait=progress.wait_for_compiler):
                run()
        finally:
            sys.stdout.flush()
    except OSError as error:  # Input reports its own errors, so this is a full disk or the like.
        closed = error.errno == errno.EBADF
        notice("Standard input or output is closed." if closed else f"Cannot write the output: {error.strerror}")
        _end_with_output_lost()
    except SystemExit:
        if streams.failures:
            _end_with_output_lost()
        raise
    finally:
        gc.freeze()  # collecting numba's objects on the way out takes longer than solving


def _end_with_output_lost() -> NoReturn:
    """An ordinary exit would try to write the lost output again, and print Python's own error."""
    os._exit(interrupt.exit_status if interrupt.was_signalled() else BAD_INPUT)
