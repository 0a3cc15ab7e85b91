"""`backtrack scramble solve`."""

import functools
from typing import Any

from backtrack import InputError
from backtrack.cli import interrupt, output
from backtrack.cli.options import FILE, SEARCH, Group, Options, command, order_option
from backtrack.cli.progress import Bar
from backtrack.support.options import flag, table_of
from backtrack.support.orders import Order
from puzzles import scramble
from puzzles.scramble.api.search import checked_order
from puzzles.scramble.formats.draft import Overrides
from puzzles.scramble.puzzle import Puzzle
from puzzles.scramble.render import report
from puzzles.scramble.results import Answer, rows_record
from puzzles.scramble.search.orders import ORDERS

READING = Group(dict, table_of(Overrides))


def read(file: str, reading: dict[str, Any]) -> Puzzle:
    """Read the puzzle, and show its warnings. Ctrl-C ends the command, even if it is waiting on a pipe."""
    puzzle = next(interrupt.until_requested(scramble.read(each, **reading) for each in [file]), None)
    if puzzle is None:
        interrupt.exit_with(output.INTERRUPTED)
    for warning in puzzle.warnings:
        output.notice(f"Warning: {InputError(warning).located(puzzle.source)}")
    return puzzle


@command(
    FILE,
    order=order_option(ORDERS),
    no_symmetry=flag("Also try turned boards, identical pieces and identical turns."),
    reading=READING,
    options=SEARCH,
)
def solve(file: str, order: Order, no_symmetry: bool, reading: dict[str, Any], options: Options) -> int:
    """Solve a puzzle, and prove that its solution is the only one.

    FILE has the pieces as JSON, CSV, .xlsx or text; - is standard input.

    \b
    Example:
      backtrack scramble solve pieces.json --count --order row-major
    """
    try:
        puzzle = read(file, reading)
        answer = search(puzzle, checked_order(order, puzzle), not no_symmetry, options)
    except InputError as error:
        output.notice(f"Error: {error}")
        if options.format == "json":
            output.write(output.json_line(output.invalid_record(str(error)) | {"arrangements": 0}))
        return output.BAD_INPUT
    print_answer(answer, not no_symmetry, options)
    return output.exit_status([answer.status])


def search(puzzle: Puzzle, order: Order, symmetry: bool, options: Options) -> Answer:
    """The title is printed first, because under --all each solution is printed as it is found."""
    if options.format in ("auto", "grid") and puzzle.name:
        output.write(f"{puzzle.name}\n")
    drawing = functools.partial(report.drawing, puzzle=puzzle)
    printer = output.solution_printer(options.format, data=rows_record, line=report.line, drawing=drawing)
    with Bar() as bar:
        keywords = options.keywords(bar, printer)
        return scramble.solve(puzzle, order=order, symmetry=symmetry, diagnose=options.format != "line", **keywords)


def print_answer(answer: Answer, symmetry: bool, options: Options) -> None:
    if options.format == "json":
        output.write(output.json_line(answer.record()))
        return
    order = answer.order if symmetry else f"{answer.order} without symmetry breaking"
    summary = output.summary(answer, options.exhaustive, order)
    if options.exhaustive or options.stats:
        summary += f"Arrangements reached: {answer.arrangements:,}\n"
    summary += report.rules(answer)
    if options.format == "line":
        line = report.line(answer.solution) if answer.solution else "-"
        output.write(output.answer_line(line, answer, options.count, options.every))
        output.notice(summary.rstrip())
    elif answer.solution:
        board = "" if options.every else report.drawing(answer.solution, answer.puzzle)
        output.write(board + report.LEGEND + summary + report.IF_NO_FIT)
    else:
        output.write(summary + report.advice(answer))
