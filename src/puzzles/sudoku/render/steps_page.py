"""A page that steps through a solve, or shows a hint."""

from collections.abc import Sequence
from typing import Any

from backtrack.draw.pages import render_template
from backtrack.draw.shapes import Shape
from backtrack.draw.svg import svg_element
from backtrack.support.files import FilePath, save
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.render.figure import Figure, pencil_marks
from puzzles.sudoku.render.highlights import Highlights
from puzzles.sudoku.render.prose import not_applied, rules_of, setters_words
from puzzles.sudoku.render.svg import grid_drawing
from puzzles.sudoku.techniques.deduction import Position
from puzzles.sudoku.techniques.steps import Step

SCRIPTS = "puzzles.sudoku.render/grid.js", "puzzles.sudoku.render/steps.js"


def write(
    path: FilePath, puzzle: Puzzle, opening: Position, steps: Sequence[Step], ending: str, start: int = 0
) -> None:
    """The page opens at step `start`. Step 0 shows the opening candidates."""
    figure = Figure(puzzle)
    if steps and not steps[0].action:  # A nudge shows only the player's own marks, since ours could give it away.
        opening = Position(opening.digits, pencil_marks(puzzle))
    distinct: dict[Shape, int] = {}  # Most shapes recur, so each is kept once, and a picture lists their numbers.

    def numbered(shapes: list[Shape]) -> list[int]:
        return [distinct.setdefault(shape, len(distinct)) for shape in shapes]

    def drawn(step: Step, before: Position) -> dict[str, Any]:
        highlights = Highlights(figure, step)
        return {
            "title": step.title,
            "rating": step.tenths,
            "paragraphs": step.paragraphs,
            "position": highlights.position(before),
            "whole": numbered(highlights.whole() if step.action else highlights.nudge()),
            "legend": highlights.legend() if step.action else [],
            "tints": numbered(highlights.tints()) if step.branches else [],
            "stages": [stage._asdict() | {"shapes": numbered(stage.shapes)} for stage in highlights.stages()],
        }

    listed = list(map(drawn, steps, [opening, *(step.after for step in steps)]))
    data = {"drawing": grid_drawing(puzzle), "opening": opening, "steps": listed, "ending": ending, "start": start}
    data["shapes"] = list(map(svg_element, distinct))
    rules = {"Rules": rules_of(puzzle), "The setter's rules": setters_words(puzzle), "Not applied": not_applied(puzzle)}
    values = {"title": puzzle.title, "rules": rules, "scripts": SCRIPTS, "data": data}
    save(path, render_template("puzzles.sudoku.render/steps.html", **values))
