"""What the page asks for. A board is a tile for each cell: `4 * piece + turns` with pieces from 0, or -1 for none."""

import dataclasses

from backtrack import InputError
from backtrack.support.options import table_of
from backtrack.web.form import Form
from backtrack.web.jobs import Job, Json
from backtrack.web.page import COUNT_SECONDS, count_in_words, download, race
from puzzles import scramble
from puzzles.scramble import formats
from puzzles.scramble.formats.draft import Overrides
from puzzles.scramble.puzzle import MOST_PICTURES
from puzzles.scramble.render.report import rules_of
from puzzles.scramble.render.svg import board_svg, tile_parts
from puzzles.scramble.results import Rows, board_of
from puzzles.scramble.web.fixes import fixes
from puzzles.scramble.web.source import EXAMPLE, draft_of, names_in_use, source_of

ORDERS = {
    "row-major": "Row by row",
    "center-first": "Centre first",
    "column-major": "Column by column",
    "most-constrained": "Fewest choices first",
}
PAPERS = "A4", "Letter"
MOST_SIDE = 8  # of a board that is entered or generated here
SOLVE_SECONDS = 40.0  # It is less than a job's limit, so that the slips found by then are still shown.


def example() -> str:
    puzzle = draft_of(Form(EXAMPLE)).puzzle
    return board_svg(puzzle.unsolved, puzzle)


def read(form: Form, job: Job) -> Json:
    """Unlike `parse`, this never looks whether the text is the name of a file."""
    puzzle = formats.from_text(form.text("puzzle"), Overrides(**form.options(table_of(Overrides))))
    return {"source": source_of(puzzle), "warnings": [job.in_page_words(each) for each in puzzle.warnings]}


def open_(form: Form, job: Job) -> Json:
    """The labels and their drawings. To get the unused ones drawn too, the first piece is given every label."""
    puzzle, labels = draft_of(form)
    every_label = dataclasses.replace(puzzle, pieces=(tuple(labels), *[()] * (len(puzzle.pieces) - 1)))
    notes = [] if form.flag("labels") else [note for _, note in names_in_use(form.text("pictures").split("\n"))]
    return {"labels": labels, "notes": notes, "drawing": tile_parts(every_label), "rules": rules_of(puzzle)}


def save(form: Form, job: Job) -> Json:
    (path := job.folder / "pieces.json").write_text(scramble.to_json(draft_of(form).finished()), encoding="utf-8")
    return download(path)


def solve(form: Form, job: Job) -> Json:
    draft = draft_of(form)
    answer = scramble.solve(draft.finished(), timeout=SOLVE_SECONDS, interrupt=job.interrupt, progress=job.on_search)
    if answer.stopped and not answer.solution:
        raise InputError(f"no solution was found in {SOLVE_SECONDS:g} seconds; the command has no such limit")
    return {
        "status": answer.status,
        "board": answer.solution and _tiles(answer.solution),
        **fixes(answer, draft),
        "triedAll": answer.corrections_complete,
    }


def count(form: Form, job: Job) -> Json:
    puzzle = draft_of(form).finished()
    answer = scramble.solve(
        puzzle, limit=None, diagnose=False, timeout=COUNT_SECONDS, interrupt=job.interrupt, progress=job.on_count
    )
    return count_in_words(answer.solutions, answer.complete, "Boards that look alike, however turned, count as one.")


def race_(form: Form, job: Job) -> Json:
    orders, path = [form.choice("order", ORDERS), form.choice("rival", ORDERS)], job.folder / "race.html"
    if orders[0] == orders[1]:
        raise InputError("a race needs two different orders")
    puzzle, symmetry = draft_of(form).finished(), form.flag("symmetry")
    return race(scramble.compare(puzzle, orders=orders, symmetry=symmetry, html=path, interrupt=job.interrupt), path)


def generate(form: Form, job: Job) -> Json:
    seed = form.seed()
    made = scramble.generate(
        rows=form.number("rows", 1, MOST_SIDE),
        cols=form.number("cols", 1, MOST_SIDE),
        pictures=form.optional_number("pictures", 1, MOST_PICTURES),
        seed=seed,
        interrupt=job.interrupt,
        progress=job.on_attempts,
    )
    return {"source": made and source_of(made.puzzle), "seed": seed}


def print_(form: Form, job: Job) -> Json:
    puzzle, path = draft_of(form).finished(), job.folder / "tiles.pdf"
    paper, solutions = form.choice("paper", PAPERS), form.flag("solutions")
    scramble.save_tiles(puzzle, path, paper=paper, solutions=solutions, interrupt=job.interrupt)
    return download(path)


def _tiles(rows: Rows) -> list[int]:
    return [4 * spot.piece + spot.turns if spot else -1 for spot in board_of(rows)]
