"""`backtrack sudoku generate`."""

import functools
import re
import sys
from typing import Any

import click

from backtrack.cli import interrupt, output
from backtrack.cli.attempts import AttemptsDisplay
from backtrack.cli.options import (
    Argument,
    Decorator,
    Options,
    number_option,
    shared_options,
    timeout_option,
    usage_errors,
)
from backtrack.wording import quoted
from puzzles import sudoku
from puzzles.sudoku.generator.clues import NEWSPAPER
from puzzles.sudoku.generator.shapes import SIZES, SYMMETRIES
from puzzles.sudoku.levels import LEVELS
from puzzles.sudoku.render.terminal import draw
from puzzles.sudoku.results import Generated


def range_option(name: str, number: str, example: str, summary: str, *words: str) -> Decorator:
    """`LOW-HIGH`, one number for both, or one of the words."""

    def parse(_: object, __: object, text: str | None) -> tuple[float, float] | str | None:
        if text is None or text.lower() in words:
            return text
        match = re.fullmatch(rf"\s*({number})\s*(?:(?:[-–]|\.\.)\s*({number})\s*)?", text)
        if not match or float(match[1]) > float(match[2] or match[1]):
            raise click.BadParameter(f"{quoted(text)} is not a number or a rising range, such as {example}.")
        return float(match[1]), float(match[2] or match[1])

    return click.option(name, callback=parse, metavar="|".join(["LOW-HIGH", *words]), help=summary)


@click.command()
@number_option("-n", 1, "How many puzzles.", default=1)
@range_option(
    "--clues",
    r"\d{1,3}",
    "24-28 or newspaper",
    "So many givens, or the level's usual; by default, none to spare.",
    NEWSPAPER,
)
@click.option("--level", type=click.Choice(list(LEVELS), case_sensitive=False))
@range_option("--rating", r"\d{1,2}(?:\.\d0?)?", "2.6-4.0", "On the Sudoku Explainer scale.")
@range_option("--minutes", r"\d{1,3}(?:\.\d0?)?", "5-10", "The time that a practised person is expected to take.")
@click.option(
    "--needs", multiple=True, metavar="TECHNIQUE", help="It takes this; without a level or rating, nothing harder."
)
@click.option("--symmetry", type=click.Choice(list(SYMMETRIES)), default="none", help="Of the givens.")
@click.option("--pattern", metavar="FILE", help="A grid with x for each given and . for each blank.")
@click.option("--size", type=click.Choice(SIZES), help="The grid's side; by default 9.")
@click.option("--diagonal", is_flag=True, help="Both diagonals hold every digit too.")
@click.option("--exclude", multiple=True, metavar="FILE", help="Make none of the puzzles in this file.")
@click.option("--ignore-unread", is_flag=True, help="Exclude a puzzle even if a rule in its file was left out.")
@shared_options("seed", "jobs", "format", timeout=timeout_option("Stop after this, and keep what was made."))
def generate(n: int, pattern: str | None, exclude: tuple[str, ...], options: Options, **wishes: Any) -> None:
    """Make new puzzles, each proved to have one solution.

    \b
    Example:
      backtrack sudoku generate -n 20 --level medium --symmetry rotate180
    """
    form = options.format if options.format != "auto" else "grid" if n == 1 else "line"
    with usage_errors(), AttemptsDisplay(n) as display:
        sudoku.generate(
            n,
            **wishes,
            pattern=None if pattern is None else Argument(pattern),
            exclude=map(Argument, exclude),
            seed=options.seed,
            timeout=options.timeout,
            interrupt=interrupt.requested,
            jobs=options.threads,
            progress=display,
            on_puzzle=functools.partial(print_puzzle, form, "\n" if n > 1 else ""),
        )
    sys.exit(display.report())


def print_puzzle(form: str, gap: str, made: Generated) -> None:
    puzzle = made.puzzle
    if form == "grid":
        output.write(f"{draw(puzzle.givens, puzzle.geometry, puzzle.symbols)}{made.caption()}\n{gap}")
    else:
        output.write(output.json_line(made.record()) if form == "json" else f"{puzzle}\n")
