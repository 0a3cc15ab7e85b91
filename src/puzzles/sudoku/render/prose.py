"""The rules in words, for the reader of a book or a page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from backtrack.wording import Listed
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.render.variant import colour_word
from puzzles.sudoku.variants.rules import RULES

HOW_TO_PLAY = """\
Fill the empty cells so that every row, every column and every heavily outlined box holds each digit exactly once. \
Each puzzle has one solution, and you can reach it by reasoning alone.

To begin, pick a digit and a box that lacks it. Rule out each row and column that already has that digit. If only one \
cell of the box is left, the digit goes there. The same works for a row or a column.

When that runs dry, pick a cell and see which digits its row, column and box still allow. If there is only one, write \
it in. In harder puzzles, note each cell's candidates in pencil, and cross them off as you go."""


def how_to_play(puzzles: Sequence[Puzzle]) -> str:
    """The usual rules, and the symbols of any grid that does not use 1 to 9."""
    alphabets = sorted({puzzle.symbols[: puzzle.size] for puzzle in puzzles}, key=lambda each: (len(each), each))
    notes = [f"A {len(each)}x{len(each)} grid uses {Listed(each)}." for each in alphabets if each != tuple("123456789")]
    if any(map(rules_of, puzzles)):
        notes.append("Where a puzzle has further rules, they are printed under it.")
    return f"{HOW_TO_PLAY}\n\n{' '.join(notes)}"


def rules_of(puzzle: Puzzle) -> str:
    """What a solver needs to know beyond the usual rules."""
    sentences = []
    if "jigsaw" in puzzle.geometry.features():
        sentences.append("Each outlined region holds every digit once.")
    if puzzle.geometry.diagonal:
        sentences.append("Each shaded diagonal holds every digit once.")
    return " ".join([*sentences, *_variant_rules(puzzle)])


def _variant_rules(puzzle: Puzzle) -> Iterator[str]:
    """A sentence for each kind of clue that the puzzle has."""
    numbers = defaultdict(set)
    for clue in puzzle.variant:
        numbers[clue.rule].add(clue.value)
    for name, values in numbers.items():
        rule = RULES[name]
        noun = f"{colour_word(name)} {rule.noun or name}".strip()
        value = "its digits" if rule.form == "corner" else "its number"
        if callable(rule.number) and (rule.form == "line" or len(values) == 1):
            value = " or ".join(map(str, sorted(values)))
        elif callable(rule.number):
            value = f"its number, or else {rule.number(puzzle.size)},"
        text = rule.statement.format(clue=f"each {noun}", value=value).rstrip(",")
        yield f"{text[0].upper()}{text[1:]}{', with no repeats' if name == 'cage' else ''}."
