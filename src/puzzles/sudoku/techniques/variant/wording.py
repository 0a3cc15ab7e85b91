"""Clues, sums and sets of candidates in words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from backtrack.wording import Listed, capital, counted
from puzzles.sudoku.geometry import Clue, Geometry
from puzzles.sudoku.techniques.deduction import members
from puzzles.sudoku.techniques.variant.equations import Equation
from puzzles.sudoku.techniques.wording import Words
from puzzles.sudoku.variants.clues import name_of
from puzzles.sudoku.variants.constraints import Constraint, Sum
from puzzles.sudoku.variants.rules import RULES

FEW_DIGITS = 4
MOST_NAMED = 3  # cages


def statement(clue: Clue, geometry: Geometry) -> str:
    """What a clue says, with no full stop."""
    name, text = name_of(clue, geometry), RULES[clue.rule].statement
    if clue.rule == "cage":
        name = name.replace("cage", f"cage of {counted(len(clue.cells), 'cell')}")
        text = text if clue.values else RULES["extra-region"].statement
    return capital(text.format(clue=name, value=Listed(map(str, clue.values))))


def derivation(equation: Equation, words: Words) -> str:
    """How the sum of an area and those of its clues give an equation."""
    area, totals = equation.area, [each for each in equation.clues if not each.minus]
    text = f"The digits of {area.name} sum to {area.total}."
    if totals:
        verb = "sum" if totals[1:] else "sums"
        text += f" {capital(_clues_on(equation, words))} {verb} to {sum(each.total for each in totals)}."
    others = Listed(name_of(each.clue, words.geometry) for each in equation.clues if each.minus)
    return f"{text} {f'With {others}, that' if others else 'That'} gives {as_equation(equation.as_sum(), words)}."


def _clues_on(equation: Equation, words: Words) -> str:
    """The clues with a total that an equation uses. Many of them are counted, and not named."""
    totals, area = [each for each in equation.clues if not each.minus], equation.area
    if len(totals) <= MOST_NAMED:
        return format(Listed(name_of(each.clue, words.geometry) for each in totals))
    noun = "cage" if all(each.clue.rule == "cage" for each in totals) else "clue"
    crossing = Listed(name_of(each.clue, words.geometry) for each in totals if each.plus & ~area.cells)
    if crossing and not equation.plus:
        return f"the {counted(len(totals), noun)} that cover them"
    inside = [f"the {counted(len(totals) - len(crossing), noun)} inside them"] if len(crossing) < len(totals) else []
    return format(Listed([*inside, *crossing]))


def as_equation(constraint: Constraint, words: Words) -> str:
    """Such as "r1c1 + r1c2 = r2c1 + 4"."""
    assert isinstance(constraint, Sum)
    sides: dict[bool, list[str]] = {True: [], False: []}
    for cell, weight in constraint.terms():
        sides[weight > 0].append(words.cell(cell) if abs(weight) == 1 else f"{abs(weight)} × {words.cell(cell)}")
    if constraint.total:
        sides[constraint.total < 0].append(str(abs(constraint.total)))
    is_first_positive = max(constraint.weights) > 0
    return " = ".join(" + ".join(sides[side]) or "0" for side in (is_first_positive, not is_first_positive))


def combinations(sets: Iterable[int], words: Words, last: str = "or") -> str:
    """Such as "{1, 5} or {2, 4}"."""
    listed = sorted(list(members(digits)) for digits in sets)
    return format(Listed(f"{{{', '.join(map(words.digit, digits))}}}" for digits in listed), last)


def cells_are(left: Mapping[int, int], words: Words) -> str:
    """Such as "r1c1 is 4; r1c2 and r1c3 are each 1 or 2"."""
    alike = defaultdict(list)
    for cell, digits in left.items():
        alike[digits].append(words.cell(cell))
    return "; ".join(
        f"{Listed(cells)} {'are each' if cells[1:] else 'is'} {one_of(digits, words)}"
        for digits, cells in alike.items()
    )


def one_of(digits: int, words: Words) -> str:
    listed = words.digits(digits)
    return f"from {listed[0]} to {listed[-1]}" if _is_run(digits) and len(listed) > 3 else f"{listed:or}"


def easy_to_state(sets: Mapping[int, int]) -> dict[int, int]:
    """The cells whose candidates are few, or form a run."""
    return {cell: digits for cell, digits in sets.items() if digits.bit_count() <= FEW_DIGITS or _is_run(digits)}


def _is_run(digits: int) -> bool:
    return digits.bit_count() == digits.bit_length() - next(members(digits))
