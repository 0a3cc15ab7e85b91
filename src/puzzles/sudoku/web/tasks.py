"""Solving, counting, explaining, watching, generating, printing and sharing."""

from collections.abc import Sequence

from backtrack import InputError
from backtrack.limits import NODE_BUDGET
from backtrack.web.form import Form
from backtrack.web.jobs import Job, Json
from backtrack.web.page import COUNT_SECONDS, count_in_words, download, race, replay
from backtrack.wording import Listed
from puzzles import sudoku
from puzzles.sudoku.generator.choices import KINDS
from puzzles.sudoku.geometry import SAMURAI
from puzzles.sudoku.levels import LEVELS
from puzzles.sudoku.puzzle import MOST_TITLE, Puzzle, digits_in
from puzzles.sudoku.unread import PROSE
from puzzles.sudoku.web.play import in_words, require_unique, unread_note
from puzzles.sudoku.web.source import puzzle_of

ORDERS = {
    "row-major": "Row by row",
    "column-major": "Column by column",
    "box-major": "Box by box",
    "random": "Cells at random",
    "fewest-candidates": "Tightest cell first",
    "propagate": "Forced cells first",
}
SHARE_FORMS = {
    "sudokupad": "A link to play in SudokuPad",
    "f-puzzles": "A link to edit in f-puzzles",
    "typed": "Text in the typed form",
    "line": "One plain line",
}
PAPERS = "A4", "Letter", "A5"
LANGUAGES = {"en": "English", "ja": "日本語"}
MOST_PUZZLES = 60  # in a book


def solve(form: Form, job: Job) -> Json:
    answer = sudoku.solve(puzzle_of(form, job), interrupt=job.interrupt, progress=job.on_search)
    if not answer.solution:
        raise InputError(in_words(answer))
    return {"digits": digits_in(answer.solution), "status": answer.status}


def count(form: Form, job: Job) -> Json:
    puzzle = puzzle_of(form, job)
    answer = sudoku.solve(puzzle, limit=None, timeout=COUNT_SECONDS, interrupt=job.interrupt, progress=job.on_count)
    return count_in_words(answer.solutions, answer.complete, unread_note(puzzle, form))


def explain(form: Form, job: Job) -> Json:
    path = job.folder / "steps.html"
    require_unique(sudoku.explain(puzzle_of(form, job), html=path, interrupt=job.interrupt), "logic cannot solve it")
    return replay(path)


def watch(form: Form, job: Job) -> Json:
    """One order as far as its first solution, or a race of two."""
    puzzle, path = puzzle_of(form, job), job.folder / "search.html"
    order, rival = form.choice("order", ORDERS), form.choice("rival", ["", *ORDERS])
    if clash := puzzle.clash():
        raise InputError(clash)
    if order == rival:
        raise InputError("a race needs two different orders")
    if rival:
        return race(sudoku.compare(puzzle, orders=[order, rival], limit=1, html=path, interrupt=job.interrupt), path)
    sudoku.solve(
        puzzle, order=order, limit=1, max_nodes=NODE_BUDGET, html=path, interrupt=job.interrupt, progress=job.on_search
    )
    return replay(path)


def generate(form: Form, job: Job) -> Json:
    seed = form.seed()
    (made,) = _generated(form, job, 1, seed)
    return {"puzzle": made.text, "seed": seed}


def print_(form: Form, job: Job) -> Json:
    puzzle = puzzle_of(form, job)
    require_unique(sudoku.solve(puzzle, interrupt=job.interrupt, progress=job.on_search), "it is not printed")
    return _pdf([puzzle], "sudoku.pdf", form, job, per_page=1)


def book(form: Form, job: Job) -> Json:
    seed = form.seed()
    puzzles = [made.puzzle for made in _generated(form, job, form.number("count", 1, MOST_PUZZLES), seed)]
    return {**_pdf(puzzles, "sudoku-book.pdf", form, job, form.optional_number("per_page", 1, 6)), "seed": seed}


def share(form: Form, job: Job) -> Json:
    puzzle, to = puzzle_of(form, job), form.choice("to", SHARE_FORMS)
    title, author = (form.text(name, MOST_TITLE) or None for name in ("title", "author"))
    text = sudoku.convert(
        puzzle, to, solution=form.flag("solution"), title=title, author=author, interrupt=job.interrupt
    )
    unread = Listed(phrase for phrase in puzzle.not_applied if phrase != PROSE or to == "line")
    warning = f"This leaves out {unread}." if unread else ""
    return {"text": text, "link": text if text.startswith("https://") else None, "warning": warning}


def _generated(form: Form, job: Job, count: int, seed: int) -> list[sudoku.Generated]:
    """With a level and no number of clues, a puzzle has as many as a newspaper's would."""
    size, level = form.number("size", 4, 25), form.choice("level", ["", *LEVELS]) or None
    kinds = [kind for kind in KINDS if form.flag(kind)]
    clues = form.optional_number("clues", 1, len(SAMURAI.cells) if "samurai" in kinds else size**2)
    return sudoku.generate(
        count,
        variant=kinds,
        level=level,
        clues="newspaper" if level and not clues else clues,
        size=size,
        symmetry="rotate180" if form.flag("symmetric") else "none",
        seed=seed,
        interrupt=job.interrupt,
        progress=job.on_attempts,
    )


def _pdf(puzzles: Sequence[Puzzle], name: str, form: Form, job: Job, per_page: int | None) -> Json:
    sudoku.save_book(
        puzzles,
        job.folder / name,
        title=form.text("title", MOST_TITLE),
        paper=form.choice("paper", PAPERS),
        per_page=per_page,
        language=form.choice("language", ["", *LANGUAGES]) or None,
        bookmarks=not form.flag("bare"),
        metadata=not form.flag("bare"),
        solutions=form.flag("solutions"),
        interrupt=job.interrupt,
        progress=job.on_words,
    )
    return download(job.folder / name)
