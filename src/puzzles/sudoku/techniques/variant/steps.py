"""The steps that use a variant's clues, in words. `finders` has a function of the same name for each."""

import dataclasses
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator

from backtrack.wording import capital
from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.techniques.deduction import Candidate, Deduction, Position, members
from puzzles.sudoku.techniques.patterns.board import Board, House
from puzzles.sudoku.techniques.variant import finders
from puzzles.sudoku.techniques.variant.clues import Cage, Clues, Part, clues_of
from puzzles.sudoku.techniques.variant.equations import Equation
from puzzles.sudoku.techniques.variant.marks import Marks, Removed
from puzzles.sudoku.techniques.variant.wording import (
    cells_are,
    combinations,
    derivation,
    easy_to_state,
    statement,
)
from puzzles.sudoku.variants.clues import name_of
from puzzles.sudoku.variants.constraints import Different, union
from puzzles.sudoku.variants.narrowing import Narrower

MOST_LISTED = 6  # sets of digits
MOST_COMPARED = 12  # findings of a step that has many, of which the best is shown


def clues_and_marks(board: Board) -> tuple[Clues, Marks]:
    return clues_of(board.context.puzzle), Marks(Position(board.digits, board.candidates), board.layout.size)


def by_rule(board: Board, rule: str) -> Iterator[Deduction]:
    """A clue's constraints make one step. Those of a rule for the whole grid make one step for each causing cell."""
    clues, marks = clues_and_marks(board)
    groups: dict[tuple[Clue, int], list[Part]] = defaultdict(list)
    for removed, part in finders.by_rule(clues, marks, rule):
        if part.clue.cells:
            groups[part.clue, 0] = [each for each in clues.parts_of_rule[rule] if each.clue == part.clue]
        else:
            cause = min(part.narrower.cells, key=lambda cell: (cell in removed, marks.sets[cell].bit_count()))
            groups[part.clue, cause].append(part)
    return _best_first(board, (_by_clue(board, clues, marks, parts) for parts in groups.values()))


def _by_clue(board: Board, clues: Clues, marks: Marks, parts: list[Part]) -> Deduction:
    """Apply some constraints of one clue until nothing changes."""
    narrowers = [clues.simplified(part.narrower, marks) for part in parts]
    clue, sets, cells = parts[0].clue, list(marks.sets), 0
    while used := [at for at, each in enumerate(narrowers) if each.removed(sets)][:1]:
        cells |= parts[used[0]].narrower.cell_set
        for cell, digits in narrowers[used[0]].removed(sets).items():
            sets[cell] ^= digits
    removed = {cell: marks.sets[cell] ^ sets[cell] for cell in members(cells) if marks.sets[cell] != sets[cell]}
    text = f"{statement(clue, clues.geometry)}{_holding(parts[0], clues, marks, board)}."
    place = name_of(clue, clues.geometry) if clue.cells else board.words.cell(next(iter(removed)))
    found = _narrowing(board, text, f"at {place}", cells, removed)
    return dataclasses.replace(found, legend=(name_of(clue, clues.geometry) if clue.cells else "the cells compared",))


def _holding(part: Part, clues: Clues, marks: Marks, board: Board) -> str:
    """The sets of digits that a cage or a renban line can still hold, if they are few."""
    constraint = part.narrower.constraint
    if isinstance(constraint, Different) and len(constraint.cells) == clues.size:
        return f", so those {clues.size} cells hold every digit"
    ways = part.narrower.ways(marks.sets) if Cage(*part) in clues.cages else {}
    if not 0 < len(ways) <= MOST_LISTED:
        return ""
    are_all = len(ways) == len(part.narrower.ways([(1 << clues.size) - 1] * len(marks.sets)))
    held = format(board.words.digits(*ways)) if len(ways) == 1 else combinations(ways, board.words)
    return f", so {'' if are_all else 'with these candidates '}it holds {held}"


def innies_and_outies(board: Board, *most: int) -> Iterator[Deduction]:
    found = []
    for removed, equation in itertools.islice(finders.innies_and_outies(*clues_and_marks(board), *most), MOST_COMPARED):
        text, cells = derivation(equation, board.words), equation.plus | equation.minus
        found.append(_shaded(_narrowing(board, text, f"at the sum of {equation.area.name}", cells, removed), equation))
    return _best_first(board, found)


def _shaded(found: Deduction, source: object) -> Deduction:
    """If the source is an equation, shade its area, its cages, and its innies and outies."""
    if not isinstance(source, Equation):
        return found
    covered = union(each.plus | each.minus for each in source.clues)
    parts = {cell: part for part, cells in enumerate((covered, source.plus, source.minus)) for cell in members(cells)}
    legend = "cages that are added up", "innies", "outies"
    if any(each.clue.rule != "cage" for each in source.clues):
        legend = "clues that are used", "one side of the sum", "its other side"
    return dataclasses.replace(found, parts=parts, area=source.area.cells, legend=legend)


def required_digit(board: Board, *settings: bool) -> Iterator[Deduction]:
    (clues, marks), words, found = clues_and_marks(board), board.words, []
    for removed, holder, cells, places, digits in finders.required_digit(clues, marks, *settings):
        name = holder.name if isinstance(holder, House) else _name(holder, cells, board)
        text = f"{_introduction(holder, board)}{capital(name)} must hold {words.digits(digits)}, "
        text += f"which can only go in {words.cells(places):or}. "
        seen = "all of those" if places.bit_count() > 1 else "that one"
        text += f"So a cell that sees {seen} cannot be {words.digits(digits):or}."
        deduction = Deduction(
            reason=[text],
            nudge=f"Look at what {name} must hold.",
            remove=_candidates(removed),
            parts=dict.fromkeys(members(cells), 0),
            marks={Candidate(cell, digit): 0 for cell in members(places) for digit in members(digits)},
            legend=(name,),
        )
        found.append(_shaded(deduction, holder))
    return _best_first(board, found)


def house_combinations(board: Board) -> Iterator[Deduction]:
    clues, marks = clues_and_marks(board)
    findings = sorted(finders.house_combinations(clues, marks), key=_effort)
    return (_in_a_house(board, marks, each) for each in findings)


def _effort(found: finders.Combinations) -> tuple[int, int]:
    """Real cages are easier than hidden ones, and few neighbours than many."""
    cages = [found.cage, *(other.cage for other, _ in found.clashes)]
    return sum(isinstance(cage.source, Equation) for cage in cages if cage), len(cages)


def _in_a_house(board: Board, marks: Marks, found: finders.Combinations) -> Deduction:
    words, house, (source, narrower) = board.words, found.house.name, found.cage
    sentences = [_options(found.cage, board, marks)]
    if found.needed:
        digits = words.digits(found.needed)
        sentences.append(f"They must include {digits}, which can go nowhere else in {house}.")
    for other, clashing in found.clashes:
        cells, sets = words.cells(other.blanks), combinations(clashing, words, "and")
        known = _options(other.cage, board, marks) if other.cage else f"{cells} is {words.digits(sum(other.ways)):or}."
        sentences += known, f"So in {house}, {sets} would leave nothing for {cells}."
    sentences.append(f"That leaves {combinations(found.kept, words)}.")
    name, others = _name(source, narrower.cell_set, board), union(other.blanks for other, _ in found.clashes)
    return Deduction(
        reason=[" ".join(sentences)],
        nudge=f"Look at the combinations of {name}, with {house}.",
        remove=_candidates(found.removed),
        parts=dict.fromkeys(members(others), 1) | dict.fromkeys(narrower.cells, 0),
        area=found.house.cells,
        legend=(name, f"its neighbours in {house}"),
    )


def _options(cage: Cage, board: Board, marks: Marks) -> str:
    """Where a cage comes from, and what its blank cells can hold."""
    words, (source, narrower) = board.words, cage
    opening = _introduction(source, board) if isinstance(source, Equation) else f"{statement(source, words.geometry)}. "
    blanks = narrower.cell_set & marks.blanks
    ways = combinations(finders.blank_ways(narrower, marks), words)
    verb = "hold" if blanks.bit_count() > 1 else "holds"
    return f"{opening}With these candidates, {words.cells(blanks)} {verb} {ways}."


def cage_splitting(board: Board) -> Iterator[Deduction]:
    (clues, marks), words = clues_and_marks(board), board.words

    def side(cells: Narrower) -> str:
        ways = combinations(cells.ways(marks.sets), words)
        return f"{' + '.join(words.cells(cells.cell_set))} = {finders.total_of(cells)}, as {ways}"

    for removed, clue, equation, part, rest in finders.cage_splitting(clues, marks):
        text = (
            f"{derivation(equation, words)} {statement(clue, clues.geometry)}, so its blank cells split in two: "
            f"{side(part)}; and {side(rest)}. The two parts cannot share a digit."
        )
        yield Deduction(
            reason=[text],
            nudge=f"Look at {name_of(clue, clues.geometry)}, with the sum of {equation.area.name}.",
            remove=_candidates(removed),
            parts=dict.fromkeys(part.cells, 1) | dict.fromkeys(rest.cells, 2),
            area=equation.area.cells,
            legend=("", "one part of the cage", "the other part"),
        )


def _name(source: Clue | Equation, cells: int, board: Board) -> str:
    """Of a clue, or of a hidden cage."""
    return format(board.words.cells(cells)) if isinstance(source, Equation) else name_of(source, board.words.geometry)


def _introduction(source: object, board: Board) -> str:
    return f"{derivation(source, board.words)} " if isinstance(source, Equation) else ""


def _narrowing(board: Board, text: str, where: str, cells: int, removed: Removed) -> Deduction:
    """`text` states the rule. The cells that it does not change are the premises, and the others the conclusion."""
    now, words = board.cells_as_sets(), board.words
    unchanged = (cell for cell in members(cells) if cell not in removed)
    known = {cell: now[cell] for cell in unchanged if now[cell].bit_count() < board.layout.size}
    known = known if len(known) <= 2 else easy_to_state(known)
    left = easy_to_state({cell: now[cell] & ~digits for cell, digits in removed.items()})
    premises = f" Now {cells_are(known, words)}." if known else ""
    conclusion = f" So {cells_are(left, words)}." if left else ""
    return Deduction(
        reason=[text + premises + conclusion],
        nudge=f"Look {where}.",
        remove=_candidates(removed),
        parts=dict.fromkeys(members(cells), 0),
    )


def _candidates(removed: Removed) -> list[Candidate]:
    return [Candidate(cell, digit) for cell in sorted(removed) for digit in members(removed[cell])]


def _best_first(board: Board, found: Iterable[Deduction]) -> Iterator[Deduction]:
    return iter(sorted(found, key=lambda each: (not board.leaves_a_single(each), -len(each.remove))))
