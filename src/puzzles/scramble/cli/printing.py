"""`backtrack scramble print`."""

from typing import Any

import click

from backtrack import InputError
from backtrack.cli import interrupt, output
from backtrack.cli.options import Options, checked_by, keep_apart, shared_options
from backtrack.cli.printing import Printing, printing_options
from backtrack.draw.pdf import parse_length
from puzzles.scramble.cli.options import Reader, reader_options


@click.command("print")
@click.argument("file", type=click.Path(readable=False))
@printing_options
@click.option("--pictures", metavar="FOLDER", help="It has an image for each picture, such as ant.png for ant:head.")
@click.option(
    "--tile-size", callback=checked_by(parse_length), metavar="LENGTH", help="A tile's side, such as 2in or 50mm."
)
@click.option("--crop-marks", is_flag=True, help="Mark the cuts in the margins, and leave out the tiles' outlines.")
@reader_options
@shared_options("max_nodes", "timeout")
def print_(file: str, printing: Printing, reader: Reader, options: Options, **tiles: Any) -> None:
    """Print tiles to cut out, with the solution on its own page.

    \b
    Example:
      backtrack scramble print pieces.json -o tiles.pdf
    """
    from puzzles.scramble.api.paper import UnprintableError, save_tiles

    keep_apart([file, printing.font], printing.output)
    printing.kind(".pdf")
    status = 0
    try:
        save_tiles(reader.read(file), printing.output, **printing.keywords, **tiles, **options.budget)
    except InputError as error:
        for line in str(error).splitlines():
            output.notice(f"Error: {line}")
        if not isinstance(error, UnprintableError):
            interrupt.exit_with(output.BAD_INPUT)
        status = output.exit_status([error.status])
    if status or interrupt.requested.is_set():
        output.notice("Nothing was written. --no-solutions prints the tiles alone.")
    interrupt.exit_with(status)
