"""A source is what stands for a puzzle in a request, in a link and in the browser's storage.

It has the `puzzle` as text and any keywords for reading it. It may have the `number` of the puzzle among several, and
`givens` that were typed over those of the text. So the page needs to know no format and no rule.
"""

import contextlib
import dataclasses
import itertools
from collections.abc import Iterable, Iterator

from backtrack import InputError
from backtrack.frontend.settings import Settings
from backtrack.support.text import whole_lines
from backtrack.web.form import Form
from backtrack.web.jobs import Job
from puzzles.sudoku import formats
from puzzles.sudoku.api.reader import singly
from puzzles.sudoku.api.unread import judged
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.reading import READING, ReadingOptions

EXAMPLE = "1....6....4321.7......5.1.4.82...94..7..3..1..31...28.4.5.8......8.2147....6....8"
EXTRA_RULES = {
    "diagonal": "Diagonal",
    "anti_knight": "Anti-knight",
    "anti_king": "Anti-king",
    "nonconsecutive": "Nonconsecutive",
}
MOST_LISTED = 1000  # puzzles of one text
PROOF_SECONDS = 50.0  # less than a task may take, so that the page can offer to go on
GO_ON = "Go on anyway"  # the button that sets `ignore_unread`
CONTROLS = {
    **{f"--{name}": f"the setting “{name.capitalize()}”" for name in ("jigsaw", "box", "size", "symbols", "blank")},
    **{f"--{words.lower()}": f"the extra rule “{words}” under Enter" for words in EXTRA_RULES.values()},
    "--ignore-unread": f"“{GO_ON}”",
}


def listed(form: Form) -> Iterator[Puzzle | InputError]:
    """The puzzles of the text. Unlike `parse`, this never looks whether the text is the name of a file."""
    reading = ReadingOptions(**form.options(READING))
    entries = formats.read(whole_lines([form.text("puzzle").removeprefix("\ufeff")]), reading)
    return itertools.islice(itertools.chain.from_iterable(map(singly, entries)), MOST_LISTED)


def puzzle_of(form: Form, job: Job) -> Puzzle:
    """The puzzle for a task that answers it. Raises `InputError` if what was left out forbids that."""
    puzzle, settings = shown_puzzle(form), Settings(timeout=PROOF_SECONDS, interrupt=job.interrupt)
    return judged(puzzle, form.flag("ignore_unread"), settings)


def shown_puzzle(form: Form) -> Puzzle:
    """The puzzle as it was read. It can be drawn and played, whatever was left out."""
    number = form.optional_number("number", 1, MOST_LISTED) or 1
    puzzle = next(itertools.islice(listed(form), number - 1, None), InputError(f"there is no puzzle {number}"))
    if isinstance(puzzle, InputError):
        raise puzzle if "\n" in form.text("puzzle").strip() else InputError(str(puzzle))
    return with_givens(puzzle, cells(form, "givens", puzzle, puzzle.size)) if form.flag("givens") else puzzle


def source_of(puzzle: Puzzle, form: Form) -> dict[str, str]:
    """The puzzle's own line, if that says all there is to say, and otherwise the source that it came from.

    A rule that was ticked stays out of the line, so that it can be taken off again.
    """
    line = str(_without_ticked_rules(puzzle, form))
    lines = {"puzzle": line, **_values(form, EXTRA_RULES)}, {"puzzle": line, **_values(form, READING)}
    as_read = _values(form, ["puzzle", *READING, "number"])
    says_more = puzzle.not_applied or puzzle.setters_solution or any(puzzle.caption)
    for source in (as_read,) if says_more else (*lines, as_read):
        with contextlib.suppress(InputError):
            same = shown_puzzle(Form(source))
            if same == puzzle and same.symbols[: same.size] == puzzle.symbols[: puzzle.size]:
                return source
    return as_read | _values(form, ["givens"])


def _without_ticked_rules(puzzle: Puzzle, form: Form) -> Puzzle:
    reading = ReadingOptions(**form.options(READING))
    geometry = dataclasses.replace(puzzle.geometry, diagonal=False) if reading.diagonal else puzzle.geometry
    variant = tuple(clue for clue in puzzle.variant if clue not in reading.clues)
    return dataclasses.replace(puzzle, geometry=geometry, variant=variant)


def cells(form: Form, name: str, puzzle: Puzzle, high: int) -> tuple[int, ...]:
    return form.numbers(name, len(puzzle.givens), high)


def with_givens(puzzle: Puzzle, givens: tuple[int, ...]) -> Puzzle:
    """A cell that changes loses any pencil marks that the puzzle came with."""
    every = (1 << puzzle.size) - 1
    marks = puzzle.marks and tuple(
        bits if new == old else 1 << new - 1 if new else every
        for bits, old, new in zip(puzzle.marks, puzzle.givens, givens, strict=True)
    )
    return dataclasses.replace(puzzle, givens=givens, marks=marks)


def _values(form: Form, names: Iterable[str]) -> dict[str, str]:
    return {name: form.text(name) for name in names if form.flag(name)}
