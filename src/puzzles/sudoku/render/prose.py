"""The rules in words, for the reader of a book or a page."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from backtrack.wording import Listed, sentence
from puzzles.sudoku.formats.variants import is_ordinary
from puzzles.sudoku.puzzle import Puzzle
from puzzles.sudoku.reading import ALPHABETS
from puzzles.sudoku.render.looks import LOOKS
from puzzles.sudoku.unread import PROSE, still_unread
from puzzles.sudoku.variants.constraints import digits_of
from puzzles.sudoku.variants.meanings import thirds
from puzzles.sudoku.variants.rules import RULES

SETTER = "In the setter's words:"
GRID_RULES = {
    "samurai": "Each of the five 9x9 grids follows the usual rules. A box where two grids overlap belongs to both.",
    "jigsaw": "Each outlined region holds every digit once.",
    "diagonal": "Each shaded diagonal holds every digit once.",
}


def rules_of(puzzle: Puzzle) -> str:
    """What a solver needs to know beyond the usual rules."""
    return " ".join(sentences_of(puzzle).values())


def sentences_of(puzzle: Puzzle) -> dict[str, str]:
    """A sentence for each of its rules, by the rule's name."""
    of_the_grid = {name: GRID_RULES[name] for name in puzzle.geometry.features() if name in GRID_RULES}
    return of_the_grid | dict(_variant_rules(puzzle))


def for_sharing(puzzle: Puzzle) -> str:
    """All its rules, for a link. The setter's own words follow, since they may have a rule that was left out."""
    ours, theirs = " ".join(_shared_sentences(puzzle)), setters_words(puzzle)
    return f"{ours}\n\n{SETTER} {theirs}" if theirs else ours


def setters_words(puzzle: Puzzle) -> str:
    """What the prose in its file says, beyond the usual rules and what `for_sharing` says of its clues."""
    ours, _, theirs = puzzle.caption.rules.partition(SETTER)
    for each in _shared_sentences(puzzle):
        ours = ours.replace(each, "")
    return theirs.strip() if is_ordinary(ours) else f"{ours.strip()} {theirs.strip()}".strip()


def not_applied(puzzle: Puzzle) -> str:
    """A sentence that lists what was left out, if anything. It omits prose that can be shown beside it."""
    unread = Listed(phrase for phrase in still_unread(puzzle) if not (phrase == PROSE and puzzle.caption.rules))
    return sentence(f"{unread}") if unread else ""


def entropic_ranges(puzzle: Puzzle) -> list[str]:
    """The low, middle and high digits, such as "1-3"."""
    runs = ([puzzle.symbols[digit - 1] for digit in digits_of(group)] for group in thirds(puzzle.size))
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else run[0] for run in runs]


def _shared_sentences(puzzle: Puzzle) -> list[str]:
    sentences = sentences_of(replace(puzzle, symbols=ALPHABETS["numbers"]))
    if puzzle.geometry.diagonal:
        sentences["diagonal"] = "No digit repeats on either of the two long diagonals."  # A link does not shade them.
    if puzzle.marks:
        sentences["marks"] = "A cell that has pencil marks holds one of those digits."
    return ["Normal sudoku rules apply.", *sentences.values()]


def _variant_rules(puzzle: Puzzle) -> Iterator[tuple[str, str]]:
    numbers = defaultdict(set)
    for clue in puzzle.variant:
        numbers[clue.rule].add(clue.value)
    for name, values in numbers.items():
        rule = RULES[name]
        value = "its digits" if rule.form == "corner" else "its number"
        if callable(rule.number) and len(values) == 1:
            value = str(*values)
        elif callable(rule.number):
            value = f"its number, or else {rule.number(puzzle.size)},"
        if name == "cage" and values == {0}:
            yield name, "No digit repeats in a cage."
            continue
        text = rule.statement.format(clue=f"each {_noun(name)}", value=value).rstrip(",")
        yield name, sentence(text + _more_about(name, puzzle))


def _noun(name: str) -> str:
    """A rule's clue, with the words by which a reader finds it in the picture."""
    noun, look = RULES[name].noun or name, LOOKS.get(name)
    if not look:
        return noun
    return (
        f"{look.word} {noun} ({look.letter})" if look.letter and RULES[name].form == "line" else f"{look.word} {noun}"
    )


def _more_about(name: str, puzzle: Puzzle) -> str:
    if name == "entropic":
        return f" ({Listed(entropic_ranges(puzzle))})"
    if name in ("x-sum", "skyscraper"):
        return ", looking along its row or column"
    return {"cage": ", with no repeats", "box-indexer": ", counting row by row"}.get(name, "")
