"""`backtrack sudoku`."""

import re
import sys

import click

from backtrack.cli.main import SolvesByDefault
from backtrack.cli.options import Options, order_option, search_options
from puzzles.sudoku.geometry import SIZES
from puzzles.sudoku.orders import ORDERS, VALUES, Plan
from puzzles.sudoku.reading.symbols import ALPHABETS, Rules
from puzzles.sudoku.run import Run
from puzzles.sudoku.sources import Sources


def parse_box(_: object, __: object, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,2})[xX×](\d{1,2})", text)
    if not match or int(match[1]) * int(match[2]) not in SIZES:
        raise click.BadParameter(f"give a height and a width, such as 2x3, for {SIZES[0]} to {SIZES[-1]} cells.")
    return int(match[1]), int(match[2])


@click.group(cls=SolvesByDefault, subcommand_metavar="[solve] FILE...")
def sudoku() -> None:
    """Solve Sudoku from 4x4 to 25x25, one puzzle or millions.

    \b
    Examples:
      backtrack sudoku puzzle.txt
      backtrack sudoku many.txt --format json
    """


@sudoku.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False))
@order_option(ORDERS, default="auto")
@click.option("--values", type=click.Choice(VALUES), default="ascending", help="The order in which to try digits.")
@click.option("--box", callback=parse_box, metavar="HxW", help="The shape of a box, if not the usual one.")
@click.option("--diagonal", is_flag=True, help="Both diagonals hold every digit too.")
@click.option("--jigsaw", is_flag=True, help="Each puzzle is followed by its region map.")
@click.option("--size", type=click.IntRange(SIZES[0], SIZES[-1]), metavar="N", help="The grid's side, if in doubt.")
@click.option("--symbols", type=click.Choice(list(ALPHABETS)), help="How the digits are written, if in doubt.")
@search_options
def solve(
    files: tuple[str, ...],
    order: str | tuple[int, ...],
    values: str,
    box: tuple[int, int] | None,
    diagonal: bool,
    jigsaw: bool,
    size: int | None,
    symbols: str | None,
    options: Options,
) -> None:
    """Solve each puzzle, and prove that its solution is the only one.

    FILE is a file in any common form, - for standard input, or a puzzle's own characters.

    \b
    Example:
      backtrack sudoku solve puzzle.txt --order fewest-candidates --stats
    """
    if box and jigsaw:
        raise click.UsageError("--box cannot go with --jigsaw, whose map gives the regions.")
    plan = Plan(order, values, options.some_seed() if "random" in (order, values) else 0)
    sys.exit(Run(Sources(files, Rules(box, diagonal, jigsaw, size, symbols)), plan, options).finish())
