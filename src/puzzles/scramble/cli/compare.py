"""`backtrack scramble compare`."""

import functools

import click

from backtrack import InputError
from backtrack.cli import output
from backtrack.cli.compare import Extras, compare_options, run_compare
from backtrack.cli.options import Options, keep_apart, order_option
from backtrack.support.orders import Order
from puzzles import scramble
from puzzles.scramble.api.search import checked_order
from puzzles.scramble.cli.options import Reader, reader_options
from puzzles.scramble.search.orders import ORDERS


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False))
@order_option(ORDERS, default=None)
@click.option("--symmetry", is_flag=True, help="Only with symmetry breaking.")
@click.option("--no-symmetry", is_flag=True, help="Only without it.")
@reader_options
@compare_options
def compare(
    files: tuple[str, ...],
    named: list[Order],
    symmetry: bool,
    no_symmetry: bool,
    reader: Reader,
    options: Options,
    extras: Extras,
) -> None:
    """Compare search orders on the same puzzles, with and without symmetry breaking.

    \b
    Example:
      backtrack scramble compare pieces.json --order row-major --order center-first --html race.html
    """
    keep_apart(files, options.html, extras.plot, extras.tree)
    puzzles, left_out = [], []
    for file in files:
        try:
            puzzle = reader.read(file)
            for order in named:
                checked_order(order, puzzle)
            puzzles.append(puzzle)
        except InputError as error:
            left_out.append("invalid")
            output.notice(f"Error: {error}")
    call = functools.partial(
        scramble.compare, *puzzles, orders=named, symmetry=None if symmetry == no_symmetry else symmetry
    )
    run_compare(call, len(puzzles), left_out, options, extras)
