"""`backtrack sudoku generate` and `print`."""

import functools
from typing import Any

from backtrack import InputError
from backtrack.cli import interrupt, output
from backtrack.cli.making import OUTPUT, AttemptsDisplay, checked_ending, only_given, report_unprinted
from backtrack.cli.options import FILES, Argument, Group, Options, command, shared
from backtrack.cli.progress import Bar
from backtrack.support.options import Option, flag, number
from backtrack.wording import printable
from puzzles import sudoku
from puzzles.sudoku.generator.choices import REQUEST
from puzzles.sudoku.reading import READING, ReadingOptions
from puzzles.sudoku.render.book.values import Design
from puzzles.sudoku.render.terminal import draw
from puzzles.sudoku.results import Generated


@command(
    n=number("How many puzzles.", default=1, flags="-n"),
    **REQUEST | {"pattern": REQUEST["pattern"]._replace(parse=Argument)},
    exclude=Option("Make none of the puzzles in this file.", repeats=True, metavar="FILE"),
    ignore_unread=flag("Exclude a puzzle even if a rule in its file was left out."),
    options=shared("seed timeout jobs format", timeout="Stop after this, and keep what was made."),
)
def generate(n: int, exclude: tuple[str, ...], options: Options, **request: Any) -> int:
    """Make new puzzles, each proved to have one solution.

    \b
    Examples:
      backtrack sudoku generate -n 20 --level medium --symmetry rotate180
      backtrack sudoku generate --variant killer --level hard
    """
    form = options.format if options.format != "auto" else "grid" if n == 1 else "line"
    display, on_puzzle = AttemptsDisplay(n), functools.partial(print_puzzle, form, "\n" if n > 1 else "")
    display.run(sudoku.generate, options, n=n, **request, exclude=map(Argument, exclude), on_puzzle=on_puzzle)
    return display.report()


def print_puzzle(form: str, gap: str, made: Generated) -> None:
    puzzle = made.puzzle
    if form == "grid" and made.is_typed:  # A drawing in text would not show its clues.
        output.write(f"{sudoku.convert(puzzle, 'typed')}\n# {made.caption()}\n{gap}")
    elif form == "grid":
        output.write(f"{draw(puzzle.givens, puzzle.geometry, puzzle.symbols)}{made.caption()}\n{gap}")
    else:
        output.write(output.json_line(made.record()) if form == "json" else f"{made.text}\n")


@command(
    FILES,
    path=OUTPUT,
    design=only_given(Design),
    reading=Group(ReadingOptions, READING),
    options=shared("max_nodes timeout jobs"),
)
def print_command(
    files: tuple[str, ...], path: str, design: dict[str, Any], reading: ReadingOptions, options: Options
) -> int:
    """Print a book as .pdf, from a .toml recipe or with a chapter for each file; or one puzzle as .svg.

    \b
    Examples:
      backtrack sudoku generate -n 40 | backtrack sudoku print - -o book.pdf --title "Sunday Sudoku"
      backtrack sudoku print book.toml -o book.pdf
    """
    from puzzles.sudoku.api.paper import save_book, save_only_svg

    arguments, status = list(map(Argument, files)), 0
    with Bar(None) as bar:
        try:
            if checked_ending(path, ".pdf", ".svg") == ".svg":
                title, symbols = design.get("title"), design.get("print_symbols")
                save_only_svg(arguments, path, title, symbols, options, **vars(reading))
            else:
                keywords = design | options.budget | vars(reading)
                save_book(arguments, path, **keywords, jobs=options.threads, progress=lambda text: bar.update(0, text))
        except InputError as error:
            status = report_unprinted(error)
    if status or interrupt.requested.is_set():
        output.notice(f"Nothing was written to {printable(path)}.")
    return status
