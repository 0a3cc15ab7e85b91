"""What the JSON of f-puzzles holds beside its givens and its rules: drawings, prose, a title and a solution."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from backtrack.wording import quoted
from puzzles.sudoku.formats import variants
from puzzles.sudoku.formats.variant_forms.parts import caption_of, name_before, text_of
from puzzles.sudoku.geometry import Clue, cell_name
from puzzles.sudoku.puzzle import STANDARD, Caption
from puzzles.sudoku.reading import ReadingOptions
from puzzles.sudoku.unread import a_rule, letters
from puzzles.sudoku.variants.rules import RULES

Members: TypeAlias = dict[str, Any]

COLOURS, NOT_GIVEN = "its cell colours", "its digits that are not marked as given"
DRAWINGS = {"line": "lines", "circle": "circles", "rectangle": "rectangles", "text": "text", "cage": "cages"}
FOG = ("fogofwar", "foglight", "fog", "fow")  # It only hides clues from a player.
NOT_RULES = ("size", "grid", "solution", "highlightConflicts", "disabledlogic", "truecandidatesoptions", *FOG)
ABOUT = ("title", "author", "ruleset", "metadata", "successMessage", "id", "source", "date", "url", "version")
CELL_KEYS = {"value", "given", "region", "givenPencilMarks", "centerPencilMarks", "cornerPencilMarks", "highlight"}
NOTES = ("title", "author", "rules", "solution", "msgcorrect")  # SudokuPad keeps these in the values of drawn cages.
# An editor draws a copy of these rules for programs that do not know them. It marks the copy with the rule's name,
# under `fromConstraint`, or else with one of the `COPY_MARKS`.
NEWER_RULES = ("renban", "whispers", "region-sum", "entropic", "slow-thermometer")
COPY_MARKS = ("isNewConstraint", "fromRangskSolver")


def left_out(
    others: Members, cells: Sequence[Members], clues: Sequence[Clue], options: ReadingOptions
) -> Iterator[str]:
    """A phrase for whatever may mean something to a person. `others` are the members that hold no known rule."""
    size = round(len(cells) ** 0.5)
    for key, value in others.items():
        if key in DRAWINGS:
            entries = value if isinstance(value, list) else [value]
            if not all(is_a_note(entry) or _is_a_copy(entry, clues, size) for entry in entries):
                yield f"its drawn {DRAWINGS[key]}"
        elif key not in NOT_RULES:
            yield from unknown(key, value, options)
    yield from variants.unread_members(_notes(others), options)
    if any(cell[key] for cell in cells for key in cell.keys() - CELL_KEYS):
        yield COLOURS
    if any(cell.get("value") and not cell.get("given") for cell in cells):
        yield NOT_GIVEN


def unknown(key: str, value: Any, options: ReadingOptions) -> tuple[str, ...]:
    """In this format a switch or a list of cells is always a rule, and any other key that is not known may be one."""
    if key in ABOUT:
        return variants.unread_members({key: value}, options)
    if value is True or variants.names_cells(value):
        return (a_rule(quoted(key)),)
    return variants.unread_members({key: value}, options) or (
        () if variants.is_about_play(key) else (f"its key {quoted(key)}",)
    )


def solution_in(members: Members, size: int) -> tuple[int, ...] | None:
    """The setter's solution, if it has a digit for every cell."""
    digits = {name: digit for digit in range(1, size + 1) for name in (str(digit), STANDARD[digit - 1])}
    for place in _places(members):
        texts = [text.upper() for text in _flattened(place.get("solution"))]
        texts = list("".join(texts[0].replace(",", " ").split())) if len(texts) == 1 else texts
        if len(texts) == size**2 and all(text in digits for text in texts):
            return tuple(digits[text] for text in texts)
    return None


def caption_in(members: Members) -> Caption:
    def first(*keys: str) -> Any:
        return next((place[key] for place in _places(members) for key in keys if place.get(key)), "")

    return caption_of(first("title"), first("author"), first("ruleset", "rules"))


def _places(members: Members) -> tuple[Members, ...]:
    """Where a title, prose or a solution may be."""
    metadata = members.get("metadata")
    return members, metadata if isinstance(metadata, dict) else {}, _notes(members)


def _flattened(value: Any) -> Iterable[str]:
    return [text for item in value for text in _flattened(item)] if isinstance(value, list) else [text_of(value)]


def _notes(members: Members) -> dict[str, str]:
    """Those that stand in drawn cages, such as `rules: ...`. A long one may take several."""
    cages, notes = members.get("cage"), dict.fromkeys(NOTES, "")
    for cage in filter(is_a_note, cages if isinstance(cages, list) else []):
        name, _, text = cage["value"].partition(":")
        if (name := name.strip().lower()) in notes:
            notes[name] += text
    return notes


def is_a_note(entry: Any) -> bool:
    match entry:
        case {"value": str(value)}:
            name, colon, _ = value.lower().partition(":")
            return name.strip() in (NOTES if colon else FOG)
    return False


def _is_a_copy(entry: Any, clues: Sequence[Clue], size: int) -> bool:
    """Whether it is marked as the copy of a rule, and lies on clues of that rule."""
    if not isinstance(entry, dict):
        return False
    copied = _rules_copied(entry)
    applied = [clue for clue in clues if clue.rule in copied]
    lines = [[cell_name(cell, size).upper() for cell in clue.cells] for clue in applied]
    match entry:
        case {"lines": [*drawn]} if copied:
            return all(line in lines or (isinstance(line, list) and line[::-1] in lines) for line in drawn)
        case {"cells": [*drawn]} if copied:
            outside = [name_before(clue.cells, size) for clue in applied if RULES[clue.rule].form == "row"]
            return set(map(str, drawn)) <= {*outside, *itertools.chain(*lines)}
    return False


def _rules_copied(entry: Members) -> Sequence[str]:
    """An editor exports Dutch whispers as `whispers` with a number, and keeps their own name on the copy."""
    if name := letters(entry.get("fromConstraint") or ""):
        names = {name, name.removeprefix("german").removeprefix("dutch")}
        return [rule.name for rule in RULES.values() if names & set(map(letters, (rule.name, rule.key, rule.noun)))]
    return NEWER_RULES if any(entry.get(mark) for mark in COPY_MARKS) else ()
