"""`backtrack sudoku compare`."""

import functools

import click

from backtrack import InputError
from backtrack.cli import interrupt, output
from backtrack.cli.compare import Extras, compare_options, run_compare
from backtrack.cli.options import Options, keep_apart, order_option
from backtrack.frontend.settings import Settings
from backtrack.support.orders import Order
from puzzles import sudoku
from puzzles.sudoku.api.reader import entries, singly
from puzzles.sudoku.cli.options import files_argument, rules_options
from puzzles.sudoku.formats.sources import Sources
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.rules import Rules
from puzzles.sudoku.search.orders import ORDERS, VALUES, Plan


@click.command()
@files_argument
@order_option(ORDERS, default=None)
@click.option(
    "--values", type=click.Choice(VALUES), multiple=True, default=["ascending"], help="The order of digits. Repeat it."
)
@rules_options
@compare_options
def compare(
    files: tuple[str, ...], named: list[Order], values: tuple[str, ...], rules: Rules, options: Options, extras: Extras
) -> None:
    """Compare search orders on the same puzzles.

    \b
    Example:
      backtrack sudoku compare puzzle.txt --baseline --plot depths.png
    """
    keep_apart(files, options.html, extras.plot, extras.tree)
    puzzles, left_out = [], []
    stream = (each for entry in entries(Sources(files, rules), Settings(**options.budget)) for each in singly(entry))
    for entry in interrupt.until_requested(stream):
        if fault := fault_of(entry, named):
            left_out.append(fault[0])
            output.notice(f"Error: {fault[1]}")
        elif isinstance(entry, Puzzle):
            puzzles.append(entry)
    call = functools.partial(sudoku.compare, *puzzles, orders=named, values=values)
    run_compare(call, len(puzzles), left_out, options, extras)


def fault_of(entry: Puzzle | InputError, orders: list[Order]) -> tuple[str, InputError] | None:
    """The status of a puzzle that cannot take part, and the reason."""
    if isinstance(entry, InputError):
        return "invalid", entry
    try:
        for order in orders:
            Plan(order).check(entry)
    except InputError as error:
        return "invalid", error
    return ("unsolvable", entry.error(clash)) if (clash := entry.clash()) else None
