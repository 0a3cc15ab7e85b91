"""The library's values as HTML for a notebook. It has no script, since a notebook may refuse to run one."""

from collections.abc import Sequence
from typing import NamedTuple

from backtrack.draw.pages import render_template
from backtrack.draw.shapes import Shape
from puzzles.sudoku.puzzle import Puzzle, digits_in
from puzzles.sudoku.render import svg
from puzzles.sudoku.render.figure import Figure, figure_of, pencil_marks
from puzzles.sudoku.results import Answer, Generated, Rated
from puzzles.sudoku.step_results import Explanation, Hint, Step, Steps


class Card(NamedTuple):
    """A picture, and the text beside it."""

    shapes: list[Shape]
    paragraphs: Sequence[str]
    heading: str = ""


def html_of(value: Puzzle | Answer | Generated | Step) -> str:
    """A `Hint`, an `Explanation` and a `Rated` are each an `Answer` too, so their cases come before it."""
    match value:
        case Puzzle():
            return _board(value)
        case Generated():
            return _board(value.puzzle, caption=value.caption())
        case Step():
            return _html([_step_card(value)])
        case Hint():
            return _hint(value)
        case Explanation():
            return _explanation(value)
        case Rated():
            return _board(value.puzzle, caption=value._sentences() or value.verdict())
        case Answer():
            solution = digits_in(value.solution) if value.solution else None
            return _board(value.puzzle, solution, value.error or value.verdict())


def _board(puzzle: Puzzle, solution: Sequence[int] | None = None, caption: str = "") -> str:
    return _html([Card(figure_of(puzzle, solution), [caption] if caption else [])])


def _explanation(answer: Explanation) -> str:
    """How it ended, the hardest step, and a folded list of all the steps."""
    if not answer._last:
        return _board(answer.puzzle, caption=answer.error or answer.verdict())
    cards = [_ending_card(answer, answer.puzzle)]
    if answer.steps:
        number, hardest = max(enumerate(answer.steps, 1), key=lambda pair: pair[1].rating)
        cards.append(_step_card(hardest, f"The hardest is step {number}: "))
    return _html(cards, answer.steps)


def _hint(answer: Hint) -> str:
    """The mistakes, or else a picture for each step. Nudges share one picture, of the player's own grid."""
    grid = answer._grid
    if answer.wrong or answer.wrong_marks:
        return _html([_mistakes_card(answer)])
    if not answer._last:
        return _board(answer.puzzle, caption=answer.error or answer.verdict())
    ending = [answer.ending()] if answer.stuck or answer.stopped else []
    if answer.steps and not answer.steps[0]._deduction:
        nudges = [f"{each.title}: {each.text}" for each in answer.steps]
        return _html([Card(_as_filled(answer.puzzle, grid), nudges + ending)])
    cards = [_step_card(each, f"{number}. ") for number, each in enumerate(answer.steps, 1)]
    if ending:
        cards.append(_ending_card(answer, grid))
    return _html(cards or [Card(_as_filled(answer.puzzle, grid), ["The grid is full, and it is the solution."])])


def _step_card(step: Step, label: str = "") -> Card:
    """A nudge shows no candidates but the player's own, since they could give its answer away."""
    from puzzles.sudoku.render.highlights import Highlights  # Drawing a puzzle does not import the techniques.

    if not step._deduction:
        return Card(_as_filled(step._puzzle, step._puzzle), step.paragraphs, label + step.title)
    figure = Figure(step._puzzle)
    highlights = Highlights(figure, step._deduction)
    shapes = figure.numbered_frame() + figure.contents(*highlights.position(step._before)) + highlights.whole()
    return Card(shapes, step.paragraphs, label + step.title)


def _ending_card(answer: Steps, puzzle: Puzzle) -> Card:
    assert answer._last
    figure = Figure(puzzle)
    return Card(figure.numbered_frame() + figure.contents(*answer._last), [answer.ending()])


def _mistakes_card(answer: Hint) -> Card:
    figure = Figure(answer.puzzle)
    cells = (figure.geometry.cell_at[row - 1, col - 1] for row, col, *_ in (*answer.wrong, *answer.wrong_marks))
    tints = [figure.tint(cell, "red-tint", "wrong") for cell in cells]
    return Card([*_as_filled(answer.puzzle, answer._grid), *tints], answer._mistakes())


def _as_filled(puzzle: Puzzle, grid: Puzzle) -> list[Shape]:
    figure = Figure(puzzle)
    return figure.numbered_frame() + figure.contents(grid.givens, pencil_marks(grid))


def _html(cards: list[Card], listed: Sequence[Step] = ()) -> str:
    pictures = [(card, svg.for_notebook(card.shapes, card.heading or "Sudoku")) for card in cards]
    steps = [(each.title, each.text) for each in listed]
    return render_template("puzzles.sudoku.render/notebook.html", pictures=pictures, steps=steps)
