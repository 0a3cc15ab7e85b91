"""The steps that use a variant's clues. Each finding has `removed`, and what it takes to put it in words."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.techniques.deduction import members
from puzzles.sudoku.techniques.patterns.board import House
from puzzles.sudoku.techniques.variant.clues import Cage, Clues, Part
from puzzles.sudoku.techniques.variant.equations import ClueSum, Equation
from puzzles.sudoku.techniques.variant.marks import Marks, Removed
from puzzles.sudoku.variants.constraints import DigitSets, Sum, digits_of, set_of, union
from puzzles.sudoku.variants.narrowing import Narrower
from puzzles.sudoku.variants.rules import RULES

HIDDEN_CAGES = 4, 3  # the most blank cells in one, and the most houses in its area
FEW_CANDIDATES = 3  # in a cell that is compared with a cage's combinations


class ByRule(NamedTuple):
    removed: Removed
    part: Part


def by_rule(clues: Clues, marks: Marks, rule: str) -> Iterator[ByRule]:
    """What one constraint of one clue removes from its own cells."""
    for part in clues.parts_of_rule[rule]:
        if part.narrower.cell_set & marks.fresh and (
            removed := clues.simplified(part.narrower, marks).removed(marks.sets)
        ):
            yield ByRule(removed, part)


class ByEquation(NamedTuple):
    removed: Removed
    equation: Equation


def innies_and_outies(clues: Clues, marks: Marks, most_blanks: int, most_houses: int) -> Iterator[ByEquation]:
    for each in clues.equations(most_houses):
        cells = each.plus | each.minus
        is_short = cells & marks.fresh and 0 < (cells & marks.blanks).bit_count() <= most_blanks
        if is_short and (removed := clues.sum_of_blanks(each, marks).removed(marks.sets)):
            yield ByEquation(removed, each)


def hidden_cages(clues: Clues, marks: Marks, most_blanks: int, most_houses: int) -> Iterator[Cage]:
    """The equations whose blank cells all differ, and are not just those of a real cage."""
    seen = {cage.narrower.cell_set & marks.blanks for cage in clues.cages}
    for each in clues.equations(most_houses):
        blanks = (each.plus | each.minus) & marks.blanks
        is_new = blanks not in seen and 1 < blanks.bit_count() <= most_blanks and blanks & each.plus in (0, blanks)
        if is_new and (narrower := clues.as_cage(clues.sum_of_blanks(each, marks).constraint)):
            seen.add(blanks)
            yield Cage(each, narrower)


class Required(NamedTuple):
    removed: Removed
    holder: House | Clue | Equation
    cells: int  # of the holder
    places: int
    digits: int


def required_digit(clues: Clues, marks: Marks, in_hidden_cages: bool = False) -> Iterator[Required]:
    """If some cells must hold a digit between them, remove it from every cell that sees all of its places."""
    needs = _needs_of(hidden_cages(clues, marks, *HIDDEN_CAGES), marks) if in_hidden_cages else _needs(clues, marks)
    for holder, cells, needed in needs:
        digits_at: dict[int, int] = {}
        for digit in members(needed):
            places = marks.places[digit] & cells
            if places and clues.seeing(places) & marks.places[digit]:
                digits_at[places] = digits_at.get(places, 0) | 1 << digit
        for places, digits in digits_at.items():
            if removed := marks.losing(digits, clues.seeing(places)):
                yield Required(removed, holder, cells, places, digits)


def _needs(clues: Clues, marks: Marks) -> Iterator[tuple[House | Clue | Equation, int, int]]:
    """Groups of cells, each with the digits that it must hold and that are not placed in it."""
    for house in clues.houses:
        if house.cells & marks.fresh:
            yield house, house.cells, (1 << clues.size) - 1 & ~marks.placed_in(house.cells)
    for clue, narrower in clues.parts:
        if RULES[clue.rule].form == "corner":
            yield clue, narrower.cell_set, set_of(clue.values) & ~marks.placed_in(narrower.cell_set)
    yield from _needs_of(clues.cages, marks)


def _needs_of(cages: Iterable[Cage], marks: Marks) -> Iterator[tuple[Clue | Equation, int, int]]:
    for source, narrower in cages:
        is_fresh = isinstance(source, Equation) or narrower.cell_set & marks.fresh
        if is_fresh and (ways := blank_ways(narrower, marks)):
            yield source, narrower.cell_set, ~union(~digits for digits in ways)


def blank_ways(cage: Narrower, marks: Marks) -> dict[int, tuple[int, ...]]:
    """Each set of digits that a cage's blank cells can hold, and what it leaves to all of its cells."""
    placed = marks.placed_in(cage.cell_set)
    return {digits & ~placed: left for digits, left in cage.ways(marks.sets).items()}


def _kept_to(cage: Narrower, ways: Iterable[tuple[int, ...]], marks: Marks) -> Removed:
    """What a cage's cells lose if it is filled in one of these ways."""
    left = zip(cage.cells, map(union, zip(*ways, strict=True)), strict=False)
    return {cell: marks.sets[cell] & ~digits for cell, digits in left if marks.sets[cell] & ~digits}


class Neighbour(NamedTuple):
    """A cage, or else one cell, that lies within a house, and the sets of digits that it can take from that house."""

    cage: Cage | None
    blanks: int
    ways: list[int]


class Combinations(NamedTuple):
    removed: Removed
    cage: Cage
    house: House
    needed: int  # digits that have no place in the house outside the cage
    clashes: list[tuple[Neighbour, list[int]]]  # each with the cage's sets that would leave it nothing
    kept: list[int]


def house_combinations(clues: Clues, marks: Marks) -> Iterator[Combinations]:
    """Rule out a cage's combinations that lack a digit which a house needs from it, or leave a neighbour nothing."""
    every = [
        Neighbour(cage, cage.narrower.cell_set & marks.blanks, list(blank_ways(cage.narrower, marks)))
        for cage in (*clues.cages, *hidden_cages(clues, marks, *HIDDEN_CAGES))
    ]
    for cell in members(marks.blanks):
        if marks.sets[cell].bit_count() <= FEW_CANDIDATES:
            every.append(Neighbour(None, 1 << cell, [1 << digit for digit in members(marks.sets[cell])]))
    for house in clues.houses:
        touching = [each for each in every if each.blanks & house.cells]
        within = [each for each in touching if not each.blanks & ~house.cells]
        for each in touching:
            if each.cage and each.ways[1:]:
                others = [other for other in within if not other.blanks & each.blanks] if each in within else []
                yield from _combinations(each.cage, house, others, marks)


def _combinations(cage: Cage, house: House, neighbours: list[Neighbour], marks: Marks) -> Iterator[Combinations]:
    ways, outside = blank_ways(cage.narrower, marks), house.cells & ~cage.narrower.cell_set
    confined = (digit for digit, places in enumerate(marks.places) if places & house.cells and not places & outside)
    needed = union(1 << digit for digit in confined) & union(~digits for digits in ways)
    kept, clashes = [digits for digits in ways if not needed & ~digits], []
    for other in neighbours:
        if clashing := [digits for digits in kept if all(digits & theirs for theirs in other.ways)]:
            kept = [digits for digits in kept if digits not in clashing]
            clashes.append((other, clashing))
    if len(kept) < len(ways) and (removed := _kept_to(cage.narrower, (ways[digits] for digits in kept), marks)):
        yield Combinations(removed, cage, house, needed, clashes, kept)


class Split(NamedTuple):
    removed: Removed
    clue: Clue
    equation: Equation
    part: Narrower  # the blank cells of the equation
    rest: Narrower  # the other blank cells of the cage


def cage_splitting(clues: Clues, marks: Marks) -> Iterator[Split]:
    """If an equation gives the sum of part of a cage, the rest has a known sum too, and the two share no digit."""
    cages = [each for each in clues.sums if each.clue.rule == "cage" and (each.plus & marks.blanks).bit_count() > 2]
    for equation, part in hidden_cages(clues, marks, clues.size, len(clues.houses)) if cages else ():
        assert isinstance(equation, Equation)
        for cage in cages:
            rest = _rest_of(cage, part, clues, marks)
            if rest and (removed := _apart_from(part, rest, marks) | _apart_from(rest, part, marks)):
                yield Split(removed, cage.clue, equation, part, rest)


def _rest_of(cage: ClueSum, part: Narrower, clues: Clues, marks: Marks) -> Narrower | None:
    """The blank cells of a cage that are not in a part of it. None if it is no part, or there are none."""
    others = cage.plus & ~part.cell_set
    if part.cell_set & ~cage.plus or not others & marks.blanks:
        return None
    rest = Sum.of(((cell, 1) for cell in members(others)), cage.total - total_of(part))
    return clues.as_cage(clues.sum_of_blanks(rest, marks).constraint)


def total_of(cage: Narrower) -> int:
    """Of a cage that was made from a sum."""
    assert isinstance(cage.constraint, DigitSets)
    return sum(digits_of(cage.constraint.sets[0])) if cage.constraint.sets else 0


def _apart_from(cage: Narrower, other: Narrower, marks: Marks) -> Removed:
    theirs = other.ways(marks.sets)
    ways = (left for digits, left in cage.ways(marks.sets).items() if not all(digits & each for each in theirs))
    return _kept_to(cage, ways, marks)
