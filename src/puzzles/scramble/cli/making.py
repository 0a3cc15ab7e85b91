"""`backtrack scramble template`, `generate` and `print`."""

from typing import Any

from backtrack import InputError
from backtrack.cli import interrupt, output
from backtrack.cli.making import OUTPUT, AttemptsDisplay, checked_ending, only_given, report_unprinted
from backtrack.cli.options import FILE, Group, Options, command, format_option, shared, usage_errors
from backtrack.draw.pdf import Printing, parse_length
from backtrack.support.files import save
from backtrack.support.options import Option, flag, number, output_file
from puzzles import scramble
from puzzles.scramble.cli.solve import READING, read
from puzzles.scramble.formats.draft import NO_TURNS
from puzzles.scramble.puzzle import MOST_PICTURES, MOST_PIECES

BOARD = {
    "rows": number(None, high=MOST_PIECES, default=3),
    "cols": number("By default, as many as rows.", high=MOST_PIECES),
    "turns": NO_TURNS,
}


@command(board=Group(dict, BOARD))
def template(board: dict[str, Any]) -> int:
    """Print a pieces file to fill in.

    \b
    Example:
      backtrack scramble template > pieces.json
    """
    with usage_errors():
        output.write(scramble.template(**board))
    return 0


@command(
    board=Group(dict, BOARD),
    pictures=number("By default 4, or more on a large board.", high=MOST_PICTURES),
    hardest_of=number("Make N, and keep the one with the largest search tree.", default=1),
    path=output_file(
        "The pieces file to write; by default, standard output.", "a JSON pieces file", flags="-o --output"
    ),
    options=shared(
        "seed timeout jobs format",
        timeout="Stop after this, and keep the hardest so far.",
        format=format_option("auto and grid have a line for each piece; the others are one line."),
    ),
)
def generate(board: dict[str, Any], pictures: int | None, hardest_of: int, path: str | None, options: Options) -> int:
    """Make a puzzle that has exactly one solution, up to turning the board.

    \b
    Example:
      backtrack scramble generate --hardest-of 100 -o pieces.json
    """
    display = AttemptsDisplay(hardest_of)
    if made := display.run(scramble.generate, options, **board, pictures=pictures, hardest_of=hardest_of):
        text = scramble.to_json(made, one_line=options.format in ("line", "json"))
        if path:
            save(path, text)
        else:
            output.write(text)
        output.notice(made.caption())
    return display.report()


@command(
    FILE,
    path=OUTPUT,
    printing=only_given(Printing),
    pictures=Option("It has an image for each picture, such as ant.png for ant:head.", metavar="FOLDER"),
    tile_size=Option("A tile's side, such as 2in or 50mm.", metavar="LENGTH", check=parse_length),
    crop_marks=flag("Mark the cuts in the margins, and leave out the tiles' outlines."),
    reading=READING,
    options=shared("max_nodes timeout"),
)
def print_command(
    file: str, path: str, printing: dict[str, Any], reading: dict[str, Any], options: Options, **tiles: Any
) -> int:
    """Print tiles to cut out, with the solution on its own page.

    \b
    Example:
      backtrack scramble print pieces.json -o tiles.pdf
    """
    checked_ending(path, ".pdf")
    status = 0
    try:
        scramble.save_tiles(read(file, reading), path, **printing, **tiles, **options.budget)
    except InputError as error:
        if (status := report_unprinted(error)) == output.BAD_INPUT:
            return status
    if status or interrupt.requested.is_set():
        output.notice("Nothing was written. --no-solutions prints the tiles alone.")
    return status
