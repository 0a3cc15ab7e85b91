"""`backtrack scramble`."""

import os
import sys
from dataclasses import dataclass

import click

from backtrack.cli import interrupt, output
from backtrack.cli.compare import Extras, Tournament, compare_options
from backtrack.cli.main import SolvesByDefault
from backtrack.cli.observer import Observer
from backtrack.cli.options import Options, Order, bundle, keep_apart, order_option, search_options
from backtrack.text import InputError, name_of, printable, read_pieces
from puzzles.scramble import comparing, reading, typos
from puzzles.scramble.answering import Answerer
from puzzles.scramble.matching import RULES
from puzzles.scramble.orders import ORDERS, cells_in
from puzzles.scramble.puzzle import Puzzle
from puzzles.scramble.template import template as blank_file

SIDE = click.IntRange(1, reading.MOST_PIECES)


@dataclass(frozen=True)
class Reader:
    match: str | None
    rows: int | None
    cols: int | None

    def read(self, file: str) -> Puzzle:
        puzzle = reading.read(interrupt.until_requested(read_pieces(file)), self.match, self.rows, self.cols)
        for warning in typos.warnings(puzzle):
            output.notice(f"Warning: {InputError(warning).located(name_of(file))}")
        return puzzle


READING = {
    "match": click.option("--match", type=click.Choice(RULES), help="Which labels fit; by default, told from them."),
    "rows": click.option("--rows", type=SIDE, metavar="N", help="For an oblong board, if the file does not say."),
    "cols": click.option("--cols", type=SIDE, metavar="N", help="Likewise."),
}
reader_options = bundle(Reader, "reader", READING)


@click.group(cls=SolvesByDefault, subcommand_metavar="[solve] FILE | COMMAND ...")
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
@reader_options
@search_options
def solve(file: str, order: Order, no_symmetry: bool, reader: Reader, options: Options) -> None:
    """Solve a puzzle, and prove that its solution is the only one.

    FILE has the pieces as JSON, CSV or text; - is standard input.

    \b
    Example:
      backtrack scramble solve pieces.json --count --order row-major
    """
    keep_apart([file], options.trace, options.html)
    try:
        with Observer(options) as observer:
            status = Answerer(reader.read(file), order, not no_symmetry, options).run(observer)
    except InputError as error:
        status, message = "invalid", error.located(name_of(file))
        if not interrupt.requested.is_set():
            output.notice(f"Error: {message}")
            if options.format == "json":
                output.write(output.json_line(output.invalid_record(message) | {"arrangements": 0}))
    sys.exit(output.INTERRUPTED if interrupt.requested.is_set() else output.exit_status([status]))


@scramble.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False))
@order_option(ORDERS, default=None)
@click.option("--symmetry/--no-symmetry", default=None, help="Only with symmetry breaking, or only without.")
@reader_options
@compare_options
def compare(
    files: tuple[str, ...], named: list[Order], symmetry: bool | None, reader: Reader, options: Options, extras: Extras
) -> None:
    """Compare search orders on the same puzzles, with and without symmetry breaking.

    \b
    Example:
      backtrack scramble compare pieces.json --order row-major --order center-first --html race.html
    """
    keep_apart(files, options.html, extras.plot)
    tournament, names, puzzles = Tournament(options, extras), [], []
    for file in files:
        try:
            puzzle = reader.read(file)
            for order in named:
                cells_in(order, puzzle)
        except InputError as error:
            tournament.leave_out("invalid", error.located(name_of(file)))
            continue
        names.append(printable(os.path.basename(name_of(file))))
        puzzles.append(puzzle)
    wanted, symmetries = named or comparing.orders_for(puzzles), [False, True] if symmetry is None else [symmetry]
    contests = (comparing.contest(*pair, wanted, symmetries) for pair in zip(names, puzzles, strict=True))
    sys.exit(tournament.finish(contests, len(puzzles)))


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
