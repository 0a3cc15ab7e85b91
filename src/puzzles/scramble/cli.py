"""`backtrack scramble`."""

import sys

import click

from backtrack.cli import interrupt, output
from backtrack.cli.main import SolvesByDefault
from backtrack.cli.options import Options, order_option, search_options
from backtrack.text import InputError, name_of, read_pieces
from puzzles.scramble import reading, typos
from puzzles.scramble.answering import Answerer
from puzzles.scramble.matching import RULES
from puzzles.scramble.orders import ORDERS, Order
from puzzles.scramble.template import template as blank_file

SIDE = click.IntRange(1, reading.MOST_PIECES)


@click.group(cls=SolvesByDefault, subcommand_metavar="[solve] FILE | template")
def scramble() -> None:
    """Solve Scramble Squares and other edge-matching puzzles.

    \b
    Examples:
      backtrack scramble template > pieces.json
      backtrack scramble pieces.json
    """


@scramble.command()
@click.argument("file", type=click.Path(readable=False))
@order_option(ORDERS, default="auto")
@click.option("--no-symmetry", is_flag=True, help="Also try turned boards, identical pieces and identical turns.")
@click.option("--match", type=click.Choice(RULES), help="Which labels fit; by default, told from the labels.")
@click.option("--rows", type=SIDE, metavar="N", help="For an oblong board, if the file does not say.")
@click.option("--cols", type=SIDE, metavar="N", help="Likewise.")
@search_options
def solve(
    file: str, order: Order, no_symmetry: bool, match: str | None, rows: int | None, cols: int | None, options: Options
) -> None:
    """Solve a puzzle, and prove that its solution is the only one.

    FILE has the pieces as JSON, CSV or text; - is standard input.

    \b
    Example:
      backtrack scramble solve pieces.json --count --order row-major
    """
    try:
        pieces = interrupt.until_requested(read_pieces(file))
        puzzle = reading.read(pieces, match, rows, cols)
        for warning in typos.warnings(puzzle):
            output.notice(f"Warning: {InputError(warning).located(name_of(file))}")
        status = Answerer(puzzle, order, not no_symmetry, options).run()
    except InputError as error:
        status, message = "invalid", error.located(name_of(file))
        if not interrupt.requested.is_set():
            output.notice(f"Error: {message}")
            if options.format == "json":
                output.write(output.json_line(output.invalid_record(message) | {"arrangements": 0}))
    sys.exit(output.INTERRUPTED if interrupt.requested.is_set() else output.exit_status([status]))


@scramble.command()
@click.option("--rows", type=SIDE, default=3, show_default=True, metavar="N")
@click.option("--cols", type=SIDE, metavar="N", help="By default, as many as rows.")
def template(rows: int, cols: int | None) -> None:
    """Print a pieces file to fill in.

    \b
    Example:
      backtrack scramble template > pieces.json
    """
    if rows * (cols or rows) > reading.MOST_PIECES:
        raise click.UsageError(f"A board has at most {reading.MOST_PIECES:,} pieces.")
    output.write(blank_file(rows, cols or rows))
