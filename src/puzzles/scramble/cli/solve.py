"""`backtrack scramble solve`."""

import functools

import click

from backtrack import InputError
from backtrack.cli import interrupt, output
from backtrack.cli.options import Options, keep_apart, order_option, search_options
from backtrack.cli.progress import Bar
from backtrack.support.orders import Order
from puzzles import scramble
from puzzles.scramble.api.search import checked_order
from puzzles.scramble.cli.options import Reader, reader_options
from puzzles.scramble.puzzle import Puzzle
from puzzles.scramble.render import report
from puzzles.scramble.results import Answer, rows_record
from puzzles.scramble.search.orders import ORDERS


@click.command()
@click.argument("file", type=click.Path(readable=False))
@order_option(ORDERS, default="auto")
@click.option("--no-symmetry", is_flag=True, help="Also try turned boards, identical pieces and identical turns.")
@reader_options
@search_options
def solve(file: str, order: Order, no_symmetry: bool, reader: Reader, options: Options) -> None:
    """Solve a puzzle, and prove that its solution is the only one.

    FILE has the pieces as JSON, CSV, .xlsx or text; - is standard input.

    \b
    Example:
      backtrack scramble solve pieces.json --count --order row-major
    """
    keep_apart([file], *options.files)
    try:
        puzzle = reader.read(file)
        answer = search(puzzle, checked_order(order, puzzle), not no_symmetry, options)
    except InputError as error:
        output.notice(f"Error: {error}")
        if options.format == "json":
            output.write(output.json_line(output.invalid_record(str(error)) | {"arrangements": 0}))
        interrupt.exit_with(output.BAD_INPUT)
    print_answer(answer, not no_symmetry, options)
    interrupt.exit_with(output.exit_status([answer.status]))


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
        output.write(board + report.LEGEND + summary)
    else:
        output.write(summary + report.advice(answer))
