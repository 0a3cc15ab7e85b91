"""`backtrack sudoku print`."""

from typing import Any

import click

from backtrack import InputError
from backtrack.cli import interrupt, output
from backtrack.cli.options import Argument, Options, checked_by, keep_apart, shared_options
from backtrack.cli.printing import Printing, printing_options
from backtrack.cli.progress import Bar
from backtrack.draw.pdf import parse_length
from backtrack.frontend.settings import Settings
from backtrack.wording import printable
from puzzles.sudoku.cli.options import files_argument, rules_options
from puzzles.sudoku.rules import ALPHABETS, Rules


@click.command("print")
@files_argument
@printing_options
@click.option("--subtitle")
@click.option("--author")
@click.option("--copyright", help="The text of a copyright page.")
@click.option("--how-to-play", is_flag=True, default=None, help="Add a page on how to play.")
@click.option("--per-page", type=click.Choice([1, 2, 4, 6]), help="By default, what suits each grid: at most 4.")
@click.option(
    "--gutter",
    callback=checked_by(parse_length),
    metavar="LENGTH",
    help="Added to the inner margin, for the binding; by default, what the number of pages needs.",
)
@click.option("--large-print", is_flag=True, default=None, help="No type under 16 points.")
@click.option("--print-symbols", type=click.Choice(list(ALPHABETS)), help="The symbols to print a large grid with.")
@click.option("--show-minutes", is_flag=True, default=None, help="Add each classic puzzle's expected time.")
@rules_options
@shared_options("max_nodes", "timeout", "jobs")
def print_(files: tuple[str, ...], printing: Printing, rules: Rules, options: Options, **design: Any) -> None:
    """Print a book as .pdf, from a .toml recipe or with a chapter for each file; or one puzzle as .svg.

    \b
    Examples:
      backtrack sudoku generate -n 40 | backtrack sudoku print - -o book.pdf --title "Sunday Sudoku"
      backtrack sudoku print book.toml -o book.pdf
    """
    from puzzles.sudoku.api.paper import save_book, save_only_svg
    from puzzles.sudoku.api.proofs import UnprintableError

    keep_apart([*files, printing.font], printing.output)
    arguments, path, status = list(map(Argument, files)), printing.output, 0
    with Bar(None) as bar:
        try:
            if printing.kind(".pdf", ".svg") == ".svg":
                settings = Settings(**options.budget)
                save_only_svg(arguments, path, printing.title, design["print_symbols"], settings, **vars(rules))
            else:
                keywords = printing.keywords | design | options.budget | vars(rules)
                save_book(arguments, path, **keywords, jobs=options.threads, progress=lambda text: bar.update(0, text))
        except InputError as error:
            for line in str(error).splitlines():
                output.notice(f"Error: {line}")
            statuses = [fault.status for fault in error.faults] if isinstance(error, UnprintableError) else ["invalid"]
            status = output.exit_status(statuses)
    if status or interrupt.requested.is_set():
        output.notice(f"Nothing was written to {printable(path)}.")
    interrupt.exit_with(status)
