"""The tasks for a player. Cells count from 0, and a set of digits is a number with a bit for each."""

import dataclasses
import itertools
from collections.abc import Iterable, Iterator, Sequence

from backtrack import InputError
from backtrack.draw.svg import svg_element
from backtrack.limits import Limits
from backtrack.web.form import Form
from backtrack.web.jobs import Job, Json
from backtrack.web.page import uploaded_text
from backtrack.wording import VERDICTS, sentence
from puzzles import sudoku
from puzzles.sudoku.api.unread import warning_for
from puzzles.sudoku.checks.suspects import NO_SUSPECT, UNASKED_SHOWN, unasked_suspects
from puzzles.sudoku.formats.text.sheets import sheet_text
from puzzles.sudoku.puzzle import Puzzle, digits_in
from puzzles.sudoku.render import svg
from puzzles.sudoku.render.figure import Figure, figure_of, pencil_marks
from puzzles.sudoku.render.highlights import Highlights
from puzzles.sudoku.render.svg import grid_drawing
from puzzles.sudoku.techniques.entries import mistakes
from puzzles.sudoku.variants.clues import constraints_by_clue
from puzzles.sudoku.variants.constraints import never_repeats
from puzzles.sudoku.web.about import caption, sketch
from puzzles.sudoku.web.source import EXAMPLE, cells, listed, puzzle_of, shown_puzzle, source_of, with_givens

EMPTY = "The grid is empty. Under Enter, pick a cell and type its given."


def example() -> str:
    return svg.for_notebook(figure_of(sudoku.parse(EXAMPLE)), "A Sudoku")


def upload(form: Form, job: Job) -> Json:
    return uploaded_text(form, job, sheet_text)


def open_(form: Form, job: Job) -> Json:
    """All that the page needs to show a puzzle, and how many puzzles its text has."""
    puzzle = shown_puzzle(form)
    source = source_of(puzzle, form)
    return {
        "source": source,
        "count": sum(1 for _ in listed(form)),
        "drawing": grid_drawing(puzzle),
        "places": puzzle.geometry.places,
        "symbols": puzzle.symbols[: puzzle.size],
        "groups": [*puzzle.geometry.houses.values(), *_variant_groups(puzzle)],
        "marks": pencil_marks(puzzle),
        "rules": puzzle.rules or puzzle.geometry.features(),
        "caption": caption(puzzle, Form(source)),
        "sketch": sketch(puzzle),
    }


def verdict(form: Form, job: Job) -> Json:
    """Its status is `unread` if the puzzle is refused for what was left out, and `empty` if nothing is entered."""
    source = source_of(shown_puzzle(form), form)
    try:
        puzzle = puzzle_of(form, job)
    except InputError as error:
        if not hasattr(error, "not_applied"):
            raise
        return {"status": "unread", "words": sentence(job.in_page_words(str(error))), "source": source}
    answer = sudoku.solve(puzzle, interrupt=job.interrupt, progress=job.on_search)
    note = unread_note(puzzle, form)
    has_clues = any(puzzle.givens) or puzzle.marks or any(clue.cells for clue in puzzle.variant)
    if answer.status == "multiple" and not (has_clues or note):
        return {"status": "empty", "words": EMPTY, "source": source}
    return {"status": answer.status, "words": f"{in_words(answer)} {note}".strip(), "source": source}


def rate(form: Form, job: Job) -> Json:
    rated = sudoku.rate(puzzle_of(form, job), interrupt=job.interrupt)
    return {"level": rated.level, "words": rated._sentences() or ""}


def suspects(form: Form, job: Job) -> Json:
    """Of a puzzle that has no solution: the likeliest in words, and their cells."""
    found, is_complete = unasked_suspects(puzzle_of(form, job), Limits(interrupt=job.interrupt))
    shown = found[:UNASKED_SHOWN]
    lines = "".join(f"\n{each.statement}: {each.reason}." for each in shown)
    heading = f"Of {len(found)} suspects, check these first:" if found != shown else "Check these:"
    words = f"{heading}{lines}" if shown else NO_SUSPECT if is_complete else ""
    return {
        "words": words if is_complete else f"{words}\nThere was not time to try every clue.".lstrip(),
        "cells": [cell for each in shown for cell in each.clue.cells],
    }


def check(form: Form, job: Job) -> Json:
    """Pencil marks are left alone, since many players note only some candidates."""
    puzzle = puzzle_of(form, job)
    answer = sudoku.solve(puzzle, interrupt=job.interrupt, progress=job.on_search)
    require_unique(answer, "entries cannot be checked")
    wrong, _ = mistakes(_as_played(puzzle, form), digits_in(answer.solution or ""))
    return {"wrong": wrong, "wrongMarks": []}


def hint(form: Form, job: Job) -> Json:
    """The player's mistakes, or else all the stages of one step."""
    puzzle = puzzle_of(form, job)
    found = sudoku.hint(_as_played(puzzle, form), givens=puzzle, next=True, interrupt=job.interrupt)
    require_unique(found, "there is no hint")
    result = {"wrong": _numbers(found.wrong, puzzle), "wrongMarks": _numbers(found.wrong_marks, puzzle)}
    if not found.steps or not (deduction := found.steps[0]._deduction):
        return result
    step, highlights = found.steps[0], Highlights(Figure(puzzle), deduction)
    return {
        **result,
        "step": {
            "title": step.title,
            "nudge": deduction.nudge,
            "nudged": list(map(svg_element, highlights.nudge())),
            "legend": highlights.legend(),
            "paragraphs": step.paragraphs,
            "candidates": highlights.position(step._before).candidates,
            "shapes": list(map(svg_element, highlights.whole())),
            "usesCandidates": bool(deduction.remove or deduction.branches),
            "place": [(cell, digit + 1) for cell, digit in deduction.place],
            "remove": [(cell, digit + 1) for cell, digit in deduction.remove],
        },
    }


def in_words(answer: sudoku.Answer) -> str:
    if answer.error:
        return sentence(answer.error)
    return "The search was stopped." if answer.status == "stopped" else f"It {VERDICTS[answer.status]}."


def unread_note(puzzle: Puzzle, form: Form) -> str:
    """What an answer leaves out, if anything."""
    warning = warning_for(puzzle, form.flag("ignore_unread"))
    return sentence(warning) if warning else ""


def require_unique(answer: sudoku.Answer, consequence: str) -> None:
    if answer.status != "unique":
        raise InputError(f"{in_words(answer).removesuffix('.')}, so {consequence}; compare the givens with your copy")


def _variant_groups(puzzle: Puzzle) -> Iterator[Sequence[int]]:
    """The cells that a variant's rules make differ, as a house does. The page finds clashes and candidates by them."""
    constraints = itertools.chain.from_iterable(constraints_by_clue(puzzle).values())
    return (each.cells for each in constraints if never_repeats(each))


def _as_played(puzzle: Puzzle, form: Form) -> Puzzle:
    """The puzzle with the player's digits and pencil marks. A cell with neither may hold anything."""
    every = (1 << puzzle.size) - 1
    digits, marks = cells(form, "digits", puzzle, puzzle.size), cells(form, "marks", puzzle, every)
    marked = dataclasses.replace(puzzle, givens=(0,) * len(digits), marks=tuple(bits or every for bits in marks))
    played = with_givens(marked, digits)
    return played if any(marks) else dataclasses.replace(played, marks=None)


def _numbers(places: Iterable[Sequence[int]], puzzle: Puzzle) -> list[int]:
    return [puzzle.geometry.cell_at[row - 1, col - 1] for row, col, *_ in places]
