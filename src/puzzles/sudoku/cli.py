"""`backtrack sudoku`."""

import re
import sys

import click

from backtrack.cli.compare import Extras, Tournament, compare_options
from backtrack.cli.main import SolvesByDefault
from backtrack.cli.options import Options, Order, bundle, keep_apart, order_option, search_options
from puzzles.sudoku import comparing
from puzzles.sudoku.geometry import SIZES
from puzzles.sudoku.orders import ORDERS, VALUES, Plan
from puzzles.sudoku.reading.symbols import ALPHABETS, Rules
from puzzles.sudoku.run import Run
from puzzles.sudoku.sources import Sources


def parse_box(context: click.Context, _: object, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,2})[xX×](\d{1,2})", text)
    if not match or int(match[1]) * int(match[2]) not in SIZES:
        raise click.BadParameter(f"give a height and a width, such as 2x3, for {SIZES[0]} to {SIZES[-1]} cells.")
    if context.params.get("jigsaw"):
        raise click.UsageError("--box cannot go with --jigsaw, whose map gives the regions.")
    return int(match[1]), int(match[2])


SIZE = click.IntRange(SIZES[0], SIZES[-1])
RULES = {
    "box": click.option("--box", callback=parse_box, metavar="HxW", help="The shape of a box, if not the usual one."),
    "diagonal": click.option("--diagonal", is_flag=True, help="Both diagonals hold every digit too."),
    "jigsaw": click.option("--jigsaw", is_flag=True, is_eager=True, help="Each puzzle is followed by its region map."),
    "size": click.option("--size", type=SIZE, metavar="N", help="The grid's side, if in doubt."),
    "symbols": click.option("--symbols", type=click.Choice(list(ALPHABETS)), help="The digits' symbols, if in doubt."),
}
rules_options = bundle(Rules, "rules", RULES)
files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False))
values_option = click.option("--values", type=click.Choice(VALUES), default="ascending", help="The order of digits.")


@click.group(cls=SolvesByDefault, subcommand_metavar="[solve] FILE... | COMMAND ...")
def sudoku() -> None:
    """Solve Sudoku from 4x4 to 25x25, one puzzle or millions.

    \b
    Examples:
      backtrack sudoku puzzle.txt
      backtrack sudoku many.txt --format json
    """


@sudoku.command()
@files_argument
@order_option(ORDERS, default="auto")
@values_option
@rules_options
@search_options
def solve(files: tuple[str, ...], order: Order, values: str, rules: Rules, options: Options) -> None:
    """Solve each puzzle, and prove that its solution is the only one.

    FILE is a file in any common form, - for standard input, or a puzzle's own characters.

    \b
    Example:
      backtrack sudoku solve puzzle.txt --order fewest-candidates --stats
    """
    keep_apart(files, options.trace, options.html)
    if options.trace or options.html:
        if order == "lockstep":
            raise click.UsageError("--order lockstep has no --trace or --html; propagate makes the same inferences.")
        order = "propagate" if order == "auto" else order
    plan = Plan(order, values, options.some_seed() if "random" in (order, values) else 0)
    sys.exit(Run(Sources(files, rules), plan, options).finish())


@sudoku.command()
@files_argument
@order_option(ORDERS, default=None)
@values_option
@rules_options
@compare_options
def compare(
    files: tuple[str, ...], named: list[Order], values: str, rules: Rules, options: Options, extras: Extras
) -> None:
    """Compare search orders on the same puzzles.

    \b
    Example:
      backtrack sudoku compare puzzle.txt --baseline --plot depths.png
    """
    keep_apart(files, options.html, extras.plot)
    sys.exit(comparing.compare(Sources(files, rules), named, values, Tournament(options, extras)))
