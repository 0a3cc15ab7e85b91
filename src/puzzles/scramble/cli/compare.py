"""`backtrack scramble compare`."""

from typing import Any

from backtrack import InputError
from backtrack.cli import output
from backtrack.cli.compare import COMPARE, run_compare
from backtrack.cli.options import FILES, Options, command, order_option
from backtrack.support.options import flag
from backtrack.support.orders import Order
from puzzles import scramble
from puzzles.scramble.api.search import checked_order
from puzzles.scramble.cli.solve import READING, read
from puzzles.scramble.search.orders import ORDERS


@command(
    FILES,
    orders=order_option(ORDERS, repeats=True),
    symmetry=flag("Only with symmetry breaking."),
    no_symmetry=flag("Only without it."),
    reading=READING,
    **COMPARE,
)
def compare(
    files: tuple[str, ...],
    orders: list[Order],
    symmetry: bool,
    no_symmetry: bool,
    reading: dict[str, Any],
    options: Options,
    extras: dict[str, Any],
) -> int:
    """Compare search orders on the same puzzles, with and without symmetry breaking.

    \b
    Example:
      backtrack scramble compare pieces.json --order row-major --order center-first --html race.html
    """
    puzzles, left_out = [], []
    for file in files:
        try:
            puzzle = read(file, reading)
            for order in orders:
                checked_order(order, puzzle)
            puzzles.append(puzzle)
        except InputError as error:
            left_out.append("invalid")
            output.notice(f"Error: {error}")
    chosen = None if symmetry == no_symmetry else symmetry
    return run_compare(scramble.compare, puzzles, left_out, options, orders=orders, symmetry=chosen, **extras)
