"""The options that say how to read puzzles."""

import re

import click

from backtrack.cli.options import bundle
from puzzles.sudoku.geometry import SIZES
from puzzles.sudoku.rules import ALPHABETS, Rules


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
    "blank": click.option("--blank", default="", metavar="CHARS", help="More symbols that mean an empty cell."),
    "anti_knight": click.option("--anti-knight", is_flag=True, help="Cells a knight's move apart differ."),
    "anti_king": click.option("--anti-king", is_flag=True, help="Cells a king's move apart differ."),
    "nonconsecutive": click.option("--nonconsecutive", is_flag=True, help="Neighbours are not consecutive digits."),
    "ignore_unread": click.option("--ignore-unread", is_flag=True, help="Answer even if a rule was left out."),
}
rules_options = bundle(Rules, "rules", RULES)
files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False))
