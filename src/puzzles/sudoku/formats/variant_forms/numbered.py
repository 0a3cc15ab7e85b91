"""What the readers of programs that number their cells have in common. Cells count from 0, row by row."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from backtrack import InputError
from backtrack.wording import quoted
from puzzles.sudoku.formats.variant_forms.parts import looking_in
from puzzles.sudoku.geometry import SIZES, Clue
from puzzles.sudoku.unread import a_rule
from puzzles.sudoku.variants.rules import dutch_gap

Stated: TypeAlias = Iterator[Clue | str]
"""Clues, and a phrase for each thing that was left out."""

OTHER_DOTS = "its negative rule where there is a dot of the other colour"


def member(members: dict[str, Any], key: str, kind: type, default: Any = None) -> Any:
    """The value under a key. It may be absent only if there is a default."""
    value = default if members.get(key) is None else members[key]
    if not isinstance(value, kind):
        raise InputError(f"the key {quoted(key)} has {quoted(value)}, which its program does not write")
    return value


def items(members: dict[str, Any], key: str, kind: type) -> list[Any]:
    """The list under a key, or an empty one."""
    return [member({key: item}, key, kind) for item in member(members, key, list, [])]


def size_of(value: object) -> int:
    if not isinstance(value, int) or value not in SIZES:
        raise InputError(f"the size is from {SIZES[0]} to {SIZES[-1]}, not {quoted(value)}")
    return value


def cells(numbers: Iterable[Any], size: int) -> tuple[int, ...]:
    numbers = tuple(numbers)
    for number in numbers:
        if not isinstance(number, int) or not 0 <= number < size**2:
            raise InputError(f"a clue has the cell {quoted(number)}, which is off the {size}x{size} grid")
    return numbers


def cells_at(places: Iterable[Any], size: int) -> tuple[int, ...]:
    """From a row and a column for each."""

    def cell(place: Any) -> int:
        match place:
            case [int(row), int(col)] if 0 <= row < size and 0 <= col < size:
                return row * size + col
        raise InputError(f"a clue has the place {quoted(place)}, which is off the {size}x{size} grid")

    return tuple(map(cell, places))


def around(row: int, col: int, size: int) -> tuple[int, ...]:
    """The four cells that meet at the top left corner of a cell."""
    return cells_at(itertools.product((row - 1, row), (col - 1, col)), size)


def seen_from(row: int, col: int, size: int, slope: int = 0) -> tuple[int, ...]:
    """The cells that a place just outside the grid looks along. A slope of 1 rises to the right, and -1 falls."""
    steps = ((-slope, 1), (slope, -1)) if slope else ((0, 1), (1, 0), (0, -1), (-1, 0))
    rays = (looking_in((row, col), step, size) for step in steps)
    if (0 <= row < size and 0 <= col < size) or not (found := max(rays, key=len)):
        raise InputError(f"a clue at r{row + 1}c{col + 1} does not point into the grid")
    return found


def whispers(line: tuple[int, ...], gap: int, size: int) -> Clue:
    return Clue("dutch-whispers" if gap == dutch_gap(size) else "whispers", line, (gap,))


def joined(rule: str, lines: Iterable[Sequence[int]]) -> Stated:
    """Lines that share a cell are one line. Only a renban line may branch."""
    for walk in _walks(lines):
        is_a_loop = walk[0] == walk[-1] and rule != "palindrome"
        if rule == "renban" or len(set(walk)) == len(walk) - is_a_loop:
            yield Clue(rule, walk)
        else:
            yield a_rule(f"{quoted(rule)} on a line that branches")


def _walks(lines: Iterable[Sequence[int]]) -> Iterator[tuple[int, ...]]:
    """For each set of lines that touch, a walk along all of them. It turns back where it has to."""
    unwalked: dict[int, set[int]] = defaultdict(set)
    for one, other in itertools.chain(*map(itertools.pairwise, lines)):
        if one != other:
            unwalked[one].add(other)
            unwalked[other].add(one)
    for start in sorted(unwalked, key=lambda cell: len(unwalked[cell])):  # The ends of lines come first.
        walk, way_back, length = [start], list[int](), 0
        while unwalked[walk[-1]] or way_back:
            if unwalked[here := walk[-1]]:
                unwalked[here].remove(onward := min(unwalked[here]))
                unwalked[onward].remove(here)
                way_back.append(here)
                walk.append(onward)
                length = len(walk)
            else:
                walk.append(way_back.pop())
        if length:
            yield tuple(walk[:length])
