"""`backtrack scramble generate` and `template`, which both give a pieces file."""

import sys

import click

from backtrack.cli import interrupt, output
from backtrack.cli.attempts import AttemptsDisplay
from backtrack.cli.options import (
    Options,
    format_option,
    number_option,
    output_option,
    shared_options,
    timeout_option,
    usage_errors,
)
from backtrack.support.files import save
from puzzles import scramble
from puzzles.scramble.cli.options import SIDE, no_turns_option
from puzzles.scramble.puzzle import MOST_PICTURES

rows_option = click.option("--rows", type=SIDE, default=3, show_default=True, metavar="N")
cols_option = click.option("--cols", type=SIDE, metavar="N", help="By default, as many as rows.")


@click.command()
@rows_option
@cols_option
@no_turns_option
def template(rows: int, cols: int | None, no_turns: bool) -> None:
    """Print a pieces file to fill in.

    \b
    Example:
      backtrack scramble template > pieces.json
    """
    with usage_errors():
        output.write(scramble.template(rows=rows, cols=cols, turns=not no_turns))


@click.command()
@rows_option
@cols_option
@no_turns_option
@click.option(
    "--pictures", type=click.IntRange(1, MOST_PICTURES), metavar="N", help="By default 4, or more on a large board."
)
@number_option("--hardest-of", 1, "Make N, and keep the one with the largest search tree.", default=1)
@output_option(
    "-o", "--output", "path", kind="a JSON pieces file", help="The pieces file to write; by default, standard output."
)
@shared_options(
    "seed",
    "jobs",
    timeout=timeout_option("Stop after this, and keep the hardest so far."),
    format=format_option("auto and grid have a line for each piece; the others are one line."),
)
def generate(
    rows: int,
    cols: int | None,
    no_turns: bool,
    pictures: int | None,
    hardest_of: int,
    path: str | None,
    options: Options,
) -> None:
    """Make a puzzle that has exactly one solution, up to turning the board.

    \b
    Example:
      backtrack scramble generate --hardest-of 100 -o pieces.json
    """
    with usage_errors(), AttemptsDisplay(hardest_of) as display:
        made = scramble.generate(
            rows=rows,
            cols=cols,
            pictures=pictures,
            turns=not no_turns,
            hardest_of=hardest_of,
            seed=options.seed,
            timeout=options.timeout,
            interrupt=interrupt.requested,
            jobs=options.threads,
            progress=display,
        )
    if made:
        text = scramble.to_json(made, one_line=options.format in ("line", "json"))
        if path:
            save(path, text)
        else:
            output.write(text)
        output.notice(made.caption())
    sys.exit(display.report())
