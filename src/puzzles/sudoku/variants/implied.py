"""Constraints that follow from a puzzle's own. They change no answer, but shorten the search."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from puzzles.sudoku.geometry import Geometry, houses_name
from puzzles.sudoku.variants.constraints import Constraint, DigitSets, Pair, Sum, digits_of
from puzzles.sudoku.variants.meanings import SIDES

# A long sum seldom removes a candidate, so it is worth its time only where there are few short ones.
SHORT_SUM, LONG_SUM = 6, 9  # cells
ENOUGH_SUMS, MOST_SUMS = 12, 200
MOST_BOXES = 4


class Area(NamedTuple):
    """Houses that do not overlap, so that the sum of their digits is known."""

    name: str
    cells: frozenset[int]
    total: int


def as_sum(constraint: Constraint) -> Sum | None:
    """The constraint's sum, if it fixes one."""
    if isinstance(constraint, Sum):
        return constraint
    totals = set()
    if isinstance(constraint, DigitSets):
        totals = {sum(digits_of(digits)) for digits in constraint.sets}
    elif isinstance(constraint, Pair) and all(row.bit_count() < 2 for row in constraint.partners):
        totals = {digit + row.bit_length() for digit, row in enumerate(constraint.partners, 1) if row}
    return Sum.of(((cell, 1) for cell in constraint.cells), totals.pop()) if len(totals) == 1 else None


def implied_sums(constraints: Iterable[Constraint], geometry: Geometry) -> dict[Sum, Area]:
    """The sums of the few cells by which some houses differ from the cages that cover them: innies and outies."""
    sums = [each for each in map(as_sum, constraints) if each and each.cells]
    sums += [_negated(each) for each in sums if min(each.weights) < 0]
    table, found = np.zeros((len(sums), len(geometry.cells)), np.int32), dict[Sum, Area]()
    for row, each in zip(table, sums, strict=True):
        row[list(each.cells)] = each.weights
    for area in areas(geometry) if sums else ():
        rest = _shortened(area, sums, table)
        if set(rest.cells) != area.cells and len(rest.cells) <= LONG_SUM and (rest.cells or rest.total):
            found.setdefault(rest if sum(rest.weights) >= 0 else _negated(rest), area)
    kept: dict[Sum, Area] = {}
    for each in sorted(found, key=lambda each: len(each.cells)):
        has_room = len(kept) < (MOST_SUMS if len(each.cells) <= SHORT_SUM else ENOUGH_SUMS)
        if has_room and not any(_is_part(other, each) for other in (*sums, *kept)):
            kept[each] = found[each]
    return kept


def _is_part(part: Sum, whole: Sum) -> bool:
    """Whether the whole says nothing that the part and some other sum do not."""
    if part.cells == whole.cells:
        return whole in (part, _negated(part))
    return set(part.cells) < set(whole.cells) and any(
        set(each.terms()) < set(whole.terms()) for each in (part, _negated(part))
    )


def _negated(each: Sum) -> Sum:
    return Sum(each.cells, tuple(-weight for weight in each.weights), -each.total)


def _shortened(area: Area, sums: Sequence[Sum], table: np.ndarray) -> Sum:
    """The area's sum, less each of the sums that makes it shorter, the best first. `table` has their weights."""
    weights, total = np.zeros(table.shape[1], np.int32), area.total
    weights[list(area.cells)] = 1
    growth = np.abs(weights - table).sum(axis=1) - len(area.cells)
    near = np.count_nonzero(table[:, weights > 0], axis=1)
    left = weights.tolist()
    for each in (sums[at] for at in growth.argsort(kind="stable").tolist() if near[at]):
        if sum([abs(left[cell] - weight) - abs(left[cell]) for cell, weight in each.terms()]) < 0:
            total -= each.total
            for cell, weight in each.terms():
                left[cell] -= weight
    return Sum(tuple(itertools.compress(range(len(left)), left)), tuple(filter(None, left)), total)


def areas(geometry: Geometry) -> Iterator[Area]:
    """Each house; runs of a grid's rows and of its columns, up to the whole grid; and a few boxes that touch."""
    size, houses = geometry.size, geometry.houses
    groups = [[name] for name in houses]
    runs = [slice(start, end) for start, end in itertools.combinations(range(size + 1), 2) if end - start > 1]
    runs = [run for run in runs if size <= 9 or run.stop - run.start < 5 or run.start == 0]
    for grid in geometry.grids:
        groups += [list(lines)[run] for lines in (grid.rows, grid.columns) for run in runs]
    box_names = {geometry.regions[cells[0]]: name for name, cells in geometry.boxes.items()}
    groups += [[box_names[box] for box in boxes] for boxes in _touching_boxes(geometry)]
    for group in sorted(groups, key=len):
        cells = frozenset(cell for name in group for cell in houses[name])
        yield Area(houses_name(group), cells, len(group) * size * (size + 1) // 2)


def _touching_boxes(geometry: Geometry) -> list[tuple[int, ...]]:
    touching = {(geometry.regions[one], geometry.regions[other]) for one, other in geometry.apart(SIDES)}
    touching |= {(other, one) for one, other in touching}
    groups = {frozenset(pair) for pair in touching}
    for _ in range(MOST_BOXES - 2):
        groups |= {group | {other} for group in groups for one, other in touching if one in group}
    return sorted(tuple(sorted(group)) for group in groups if len(group) > 1)
