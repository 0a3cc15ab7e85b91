"""Writing a puzzle in another form, to share it."""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias, Unpack
from urllib.parse import quote

from backtrack import InputError
from backtrack.frontend.answer import status_of
from backtrack.frontend.settings import Settings
from backtrack.wording import Listed, quoted
from puzzles.sudoku.api.reader import PuzzleLike, Reading, parse_within
from puzzles.sudoku.api.unread import FINDINGS
from puzzles.sudoku.formats import writing
from puzzles.sudoku.formats.variant_forms import lz_string, parts
from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.render import fpuzzles, prose
from puzzles.sudoku.variants.clues import name_of
from puzzles.sudoku.variants.rules import RULES, dutch_gap, german_gap

Solution: TypeAlias = Sequence[int] | None

LARGEST_IN_FPUZZLES = 16


def convert(
    puzzle: PuzzleLike,
    to: str,
    *,
    solution: bool = False,
    title: str | None = None,
    author: str | None = None,
    max_nodes: int | None = None,
    timeout: float | None = None,
    interrupt: threading.Event | None = None,
    **reading: Unpack[Reading],
) -> str:
    """A puzzle as a link for `sudokupad` or `f-puzzles`, in the `typed` form, or as a plain `line`.

    `title` and `author` replace the puzzle's own. Raises `InputError` if the form cannot hold one of its rules, or if
    its `solution` is asked for and it does not have exactly one.
    """
    if to not in FORMS:
        raise InputError(f"the form is one of {', '.join(FORMS)}, not {quoted(to)}")
    settings = Settings(max_nodes=max_nodes, timeout=timeout, interrupt=interrupt)
    puzzle, form = parse_within(settings, puzzle, reading), FORMS[to]
    if missing := Listed(dict.fromkeys(form.cannot_hold(puzzle))):
        raise puzzle.error(f"{form.noun} cannot hold {missing}; the typed form can")
    own = puzzle.caption
    caption = parts.caption_of(
        own.title if title is None else title, own.author if author is None else author, own.rules
    )
    return form.write(replace(puzzle, caption=caption), _only_solution(puzzle, settings) if solution else None)


def _only_solution(puzzle: Puzzle, settings: Settings) -> Solution:
    from puzzles.sudoku.api.search import search  # Without a solution, a link is written sooner.
    from puzzles.sudoku.search.orders import Plan

    result, _ = search(puzzle, Plan(), settings)
    if finding := FINDINGS.get(status_of(result)):
        raise puzzle.error(f"the solution cannot be included, since the puzzle {finding}")
    return tuple(result.solution)


def _packed(puzzle: Puzzle, solution: Solution) -> str:
    members = fpuzzles.members_of(puzzle, prose.for_sharing(puzzle), solution)
    return lz_string.pack(json.dumps(members, separators=(",", ":")))


def _sudokupad_link(puzzle: Puzzle, solution: Solution) -> str:
    """SudokuPad takes an extra region to hold the digits from 1 up, so a smaller one becomes a cage with no sum."""
    clues = (
        clue._replace(rule="cage") if clue.rule == "extra-region" and len(clue.cells) < puzzle.size else clue
        for clue in puzzle.variant
    )
    return "https://sudokupad.app/fpuzzles" + quote(_packed(replace(puzzle, variant=tuple(clues)), solution), safe="")


def _fpuzzles_link(puzzle: Puzzle, solution: Solution) -> str:
    return "https://www.f-puzzles.com/?load=" + _packed(puzzle, solution)


def _typed(puzzle: Puzzle, solution: Solution) -> str:
    return writing.typed_text(puzzle, prose.for_sharing(puzzle), solution)


def _not_in_a_line(puzzle: Puzzle) -> Iterator[str]:
    """The number of its cells says that it is a samurai."""
    return (f"the rule {quoted(name)}" for name in puzzle.rules or puzzle.geometry.features() if name != "samurai")


def _not_in_a_link(puzzle: Puzzle) -> Iterator[str]:
    size, taken = puzzle.size, set()
    if puzzle.geometry.corners[1:]:
        yield f"a {puzzle.geometry.name}"
        return
    if 0 in (puzzle.marks or ()):
        yield "a cell with no pencil mark left"
    for clue in puzzle.variant:
        fault = _why_not_drawn(clue, size)
        if RULES[clue.rule].form in ("row", "diagonal"):
            place = parts.name_before(clue.cells, size)
            fault = "which stands in the same place as another clue" if place in taken else fault
            taken.add(place)
        if fault:
            yield f"the rule {quoted(clue.rule)} for {name_of(clue, puzzle.geometry)}, {fault}"


def _why_not_drawn(clue: Clue, size: int) -> str | None:
    form = RULES[clue.rule].form
    rows, cols = {cell // size for cell in clue.cells}, {cell % size for cell in clue.cells}
    span = sorted(max(each) - min(each) for each in (rows, cols) if each)
    if (form == "pair" and span != [0, 1]) or (form == "corner" and span != [1, 1]):
        return "whose cells are not neighbours"
    if form == "line" and len(clue.cells) == 1:
        return "which has only one cell"
    return "whose number is 0" if clue.values == (0,) and form != "row" else None


def _not_in_fpuzzles(puzzle: Puzzle) -> Iterator[str]:
    """Its add-on for the newer rules has no parity lines, and only two kinds of whispers."""
    size = puzzle.size
    if size > LARGEST_IN_FPUZZLES:
        yield f"a grid above {LARGEST_IN_FPUZZLES}x{LARGEST_IN_FPUZZLES}"
    for clue in puzzle.variant:
        if clue.rule == "parity":
            yield f"the rule {quoted(clue.rule)}"
        elif clue.rule.endswith("whispers") and clue.value not in (german_gap(size), dutch_gap(size)):
            yield f"the rule {quoted(clue.rule)} with the number {clue.value}"
    yield from _not_in_a_link(puzzle)


class Form(NamedTuple):
    noun: str
    write: Callable[[Puzzle, Solution], str]
    cannot_hold: Callable[[Puzzle], Iterator[str]]


FORMS = {
    "sudokupad": Form("a link for SudokuPad", _sudokupad_link, _not_in_a_link),
    "f-puzzles": Form("a link for f-puzzles", _fpuzzles_link, _not_in_fpuzzles),
    "typed": Form("the typed form", _typed, lambda _: iter(())),
    "line": Form("a plain line", writing.plain_line, _not_in_a_line),
}
