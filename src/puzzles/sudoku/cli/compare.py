"""`backtrack sudoku compare`."""

from typing import Any

from backtrack import InputError
from backtrack.cli import interrupt, output
from backtrack.cli.compare import COMPARE, run_compare
from backtrack.cli.options import FILES, Options, command, order_option
from backtrack.support.options import Option
from backtrack.support.orders import Order
from puzzles import sudoku
from puzzles.sudoku.api.reader import as_read, entries, singly
from puzzles.sudoku.cli.run import READING_OPTIONS
from puzzles.sudoku.formats.sources import Sources
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.search.orders import ORDERS, VALUES, Plan


@command(
    FILES,
    orders=order_option(ORDERS, repeats=True),
    values=Option("The order of digits. Repeat it.", default=["ascending"], choices=VALUES, repeats=True),
    reading=READING_OPTIONS,
    **COMPARE,
)
def compare(
    files: tuple[str, ...],
    orders: list[Order],
    values: Any,
    reading: ReadingOptions,
    options: Options,
    extras: dict[str, Any],
) -> int:
    """Compare search orders on the same puzzles.

    \b
    Example:
      backtrack sudoku compare puzzle.txt --baseline --plot depths.png
    """
    puzzles, left_out = [], []
    stream = (each for entry in entries(Sources(files, reading), options) for each in singly(entry))
    for entry in interrupt.until_requested(stream):
        if fault := fault_of(entry, orders):
            left_out.append(fault[0])
            output.notice(f"Error: {fault[1]}")
        elif isinstance(entry, Puzzle):
            puzzles.append(entry)
            if entry.scan and not entry.scan.sentences():  # Otherwise its warning has shown it.
                output.notice(as_read(entry))
    return run_compare(sudoku.compare, puzzles, left_out, options, orders=orders, values=values, **extras)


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
