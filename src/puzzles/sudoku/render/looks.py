"""How the clues of similar rules are told apart. The drawing, the rules in prose and a shared link all follow this."""

import itertools
from typing import NamedTuple

from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.variants.rules import RULES

GREY = "grey-clue"


class Look(NamedTuple):
    """Print may be grey, so clues of one shape also differ in their width or have a letter."""

    word: str  # as the rules in prose name it
    colour: str = "ink"
    width: float = 0.26  # of a line
    letter: str = ""


LOOKS = {
    "renban": Look("broad purple", "purple-clue", 0.34),
    "whispers": Look("green", "green-clue", 0.22),
    "region-sum": Look("narrow blue", "blue-clue", 0.12),
    "palindrome": Look("grey", GREY, 0.17),
    "dutch-whispers": Look("orange", "orange-clue", letter="D"),
    "entropic": Look("peach", "peach-clue", letter="E"),
    "modular": Look("teal", "teal-clue", letter="M"),
    "parity": Look("red", "red-disc", letter="P"),
    "nabner": Look("yellow", "amber-disc", letter="N"),
    "zipper": Look("violet", "violet-disc", letter="Z"),
    "slow-thermometer": Look("blue", "blue-disc", 0.34),
    "double-arrow": Look("pink", "#d0689e", 0.05),
    "row-indexer": Look("green", "green-tint", letter="R"),
    "column-indexer": Look("red", "red-tint", letter="C"),
    "box-indexer": Look("blue", "blue-tint", letter="B"),
    "x-sum": Look("circled"),
    "skyscraper": Look("boxed"),
}
OTHER_LOOK = Look("", "#b0a080")  # for a line that has no row above


class Label(NamedTuple):
    text: str
    cells: tuple[int, ...]  # It stands midway between these.


def line_label(clue: Clue, puzzle: Puzzle) -> Label | None:
    """A line's letter, and its number if the rules in prose do not state that. It keeps clear of dots, if it can."""
    text, usual = LOOKS.get(clue.rule, OTHER_LOOK).letter, RULES[clue.rule].number
    numbers = {each.value for each in puzzle.variant if each.rule == clue.rule}
    if callable(usual) and len(numbers) > 1 and clue.value != usual(puzzle.size):
        text += str(clue.value)
    if not text or len(clue.cells) < 2:
        return None
    marks = [set(each.cells) for each in puzzle.variant if RULES[each.rule].form in ("pair", "corner")]
    steps = itertools.pairwise(clue.cells)
    return Label(text, min(steps, key=lambda step: any(mark.issuperset(step) for mark in marks)))
