"""Checking a puzzle's clues, and naming them."""

import functools
import itertools
import math

from backtrack import InputError
from backtrack.wording import counted
from puzzles.sudoku.geometry import Clue, Geometry
from puzzles.sudoku.variants.constraints import Constraint
from puzzles.sudoku.variants.meanings import Layout
from puzzles.sudoku.variants.narrowing import narrowed
from puzzles.sudoku.variants.rules import RULES, Form

MOST_CLUES = 1200
MOST_NUMBER = 9999
LONGEST_PILL = 3
LONGEST_LINE = 200


def name_of(clue: Clue, geometry: Geometry) -> str:
    """Such as "the cage at r1c1"."""
    rule = RULES[clue.rule]
    noun, cells = rule.noun or rule.name, list(map(geometry.cell_name, clue.cells))
    if rule.form == "pair" and len(cells) == 2:
        return f"the {noun} between {cells[0]} and {cells[1]}"
    if rule.form in ("line", "arrow", "diagonal", "row") and len(cells) > 1:
        return f"the {noun} from {cells[0]} to {cells[-1]}"
    return f"the {noun} at {geometry.cell_name(min(clue.cells))}" if cells else f"the {noun} rule"


def checked(clue: Clue, geometry: Geometry) -> Clue:
    """The clue, with the usual number if it has none. Raises `InputError` if it does not have its rule's form."""
    rule, size, places = RULES[clue.rule], geometry.size, geometry.places
    if geometry.corners[1:] and (rule.form in ("diagonal", "row") or rule.name.endswith("indexer")):
        raise InputError(f"the rule '{rule.name}' needs a single grid, so it cannot be on a {geometry.name}")
    if not clue.values and callable(rule.number):
        clue = clue._replace(values=(rule.number(size),))
    if fault := _fault_in_cells(clue, rule.form, geometry) or _fault_in_numbers(clue, size):
        raise InputError(f"{name_of(clue, geometry)} {fault}")
    if rule.form == "arrow":  # its line starts from the nearest cell of its pill
        start = min(sorted(clue.others), key=lambda cell: math.dist(places[cell], places[clue.cells[1]]))
        return clue._replace(cells=(start, *clue.cells[1:]), others=tuple(sorted(clue.others)))
    return clue


def _fault_in_cells(clue: Clue, form: Form, geometry: Geometry) -> str | None:
    cells, count = clue.cells, len(clue.cells)
    fewest, most = {"grid": (0, 0), "cell": (1, 1), "pair": (2, 2), "corner": (4, 4)}.get(form, (1, LONGEST_LINE))
    if not fewest <= count <= most:
        return f"has {counted(count, 'cell')}, and needs {most if fewest == most else f'{fewest} to {most}'}"
    if form not in ("line", "arrow") and len(set(cells)) < count:
        return f"lists {geometry.cell_name(max(cells, key=cells.count))} twice"
    if form == "clone" and len(clue.others) != count:
        return f"has {counted(count, 'cell')}, and its copy has {len(clue.others)}"
    if form == "arrow":
        return _fault_in_arrow(clue, geometry.size)
    if clue.others and form != "clone":
        return "has a second list of cells, which only an arrow or a clone can have"
    if form in ("diagonal", "row") and not _crosses_the_grid(cells, form == "diagonal", geometry):
        return f"must run along a whole {'diagonal' if form == 'diagonal' else 'row or column'}"
    return None


def _fault_in_arrow(clue: Clue, size: int) -> str | None:
    if clue.cells[0] not in clue.others or len(clue.cells) < 2:
        return "must start in its circle, and go on from there"
    if len(clue.others) > LONGEST_PILL or len(set(clue.others)) < len(clue.others):
        return f"needs a circle of 1 to {LONGEST_PILL} different cells"
    return "has a pill, which cannot be read as a number above 9x9" if len(clue.others) > 1 and size > 9 else None


def _crosses_the_grid(cells: tuple[int, ...], slanting: bool, geometry: Geometry) -> bool:
    start = geometry.places[cells[0]]
    steps = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step) and all(step) == slanting]
    return any(
        geometry.ray(start, (down, across)) == cells and (start[0] - down, start[1] - across) not in geometry.cell_at
        for down, across in steps
    )


def _fault_in_numbers(clue: Clue, size: int) -> str | None:
    rule = RULES[clue.rule]
    if not clue.values:
        return "needs a number" if rule.number == "needed" else None
    if rule.form == "corner":
        return None if len(clue.values) <= 4 and all(1 <= d <= size for d in clue.values) else "needs 1 to 4 digits"
    if rule.number == "none" or len(clue.values) > 1:
        return f"takes {'no' if rule.number == 'none' else 'only one'} number"
    if clue.rule == "xv" and clue.value not in (5, 10):
        return "is neither X (10) nor V (5)"
    return None if 0 <= clue.value <= MOST_NUMBER else f"needs a number from 0 to {MOST_NUMBER}"


@functools.lru_cache(maxsize=8)
def constraints_by_clue(puzzle: Layout) -> dict[Clue, list[Constraint]]:
    """Raises `InputError` for a clue that is too large."""
    found = {}
    for clue in puzzle.variant:
        try:
            found[clue] = list(RULES[clue.rule].meaning(clue, puzzle))
        except InputError as error:
            raise puzzle.error(f"{name_of(clue, puzzle.geometry)} {error}") from None
    return found


def clash(puzzle: Layout, given: list[int]) -> str | None:
    """Which clue cannot be met by itself, or with the givens that lie on it. `given` has each cell's candidates."""
    empty = [(1 << puzzle.size) - 1] * len(given)
    for clue, constraints in constraints_by_clue(puzzle).items():
        if broken := _broken(constraints, given, puzzle.size):
            name = name_of(clue, puzzle.geometry)
            if _broken(constraints, empty, puzzle.size):
                return f"{name} is impossible: no digits fit it"
            where = "" if clue.cells else " at " + " and ".join(map(puzzle.geometry.cell_name, broken.cells[:2]))
            return f"the givens break {name}{where if len(broken.cells) == 2 else ''}"
    return _wrong_total(puzzle)


def _wrong_total(puzzle: Layout) -> str | None:
    """Cages that cover the grid once must total what its digits do, which is 405 on a 9x9."""
    cages, cells = [clue for clue in puzzle.variant if clue.rule == "cage" and clue.values], puzzle.geometry.cells
    total, needed = sum(cage.value for cage in cages), len(cells) * (puzzle.size + 1) // 2
    if total != needed and sorted(cell for cage in cages for cell in cage.cells) == list(cells):
        return f"the cages cover the grid and total {total}, not {needed}"
    return None


def _broken(constraints: list[Constraint], candidates: list[int], size: int) -> Constraint | None:
    """The first that leaves a cell with no candidate, when they are applied in turn."""
    candidates = candidates.copy()
    for constraint in constraints:
        for cell, left in zip(constraint.cells, narrowed(constraint, candidates, size), strict=True):
            candidates[cell] &= left
            if not candidates[cell]:
                return constraint
    return None
