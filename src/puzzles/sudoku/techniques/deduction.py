"""One deduction for a person: what it does, why, and what a drawing of it needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple


class Candidate(NamedTuple):
    cell: int
    digit: int  # from 0

    def claim(self, true: bool) -> "Claim":
        return Claim((self.cell,), self.digit, true)


class Position(NamedTuple):
    digits: list[int]  # from 1; 0 is a blank
    candidates: list[int]  # a filled cell has none

    def digits_left(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, its digit or its candidates, from 1."""
        cells = zip(self.digits, self.candidates, strict=True)
        return tuple((digit,) if digit else tuple(bit + 1 for bit in members(bits)) for digit, bits in cells)


class Claim(NamedTuple):
    """The statement that one of these cells holds the digit, or that none does. Most claims are about one cell."""

    cells: tuple[int, ...]
    digit: int
    true: bool


class Node(NamedTuple):
    """A digit in a set of cells. It is true if one of them holds the digit."""

    digit: int
    cells: int

    def claim(self, true: bool) -> Claim:
        return Claim(tuple(members(self.cells)), self.digit, true)


class StrongLink(NamedTuple):
    """If `start` is false, `end` is true. They are a digit's only places in a house, or two digits of some cells."""

    start: Node
    end: Node
    house: str = ""  # if they are a digit's places
    within: int = 0  # if they are two digits: the cell with two candidates, or the almost locked set


class Link(NamedTuple):
    claim: Claim
    causes: tuple[Claim, ...]  # the earlier claims that it follows from
    text: str
    more: tuple[Claim, ...] = ()  # any other candidates that the same sentence rules out


class Branch(NamedTuple):
    """An assumption and then what follows from it, in order."""

    links: list[Link]
    contradiction: tuple[Candidate, ...] = ()  # where it breaks the rules, if it does
    depth: int = 0  # a case of a trial continues the nearest earlier branch whose depth is one less
    case: str = ""  # its number, such as "2.1", if it is one of several cases
    ending: str = ""  # what rule it breaks, or why it splits into cases
    broken: tuple[int, ...] = ()  # the cells of the rule that it breaks
    options: tuple[Candidate, ...] = ()  # one of which is true, if it splits


@dataclass(frozen=True, kw_only=True)
class Deduction:
    reason: list[str]  # in paragraphs
    nudge: str
    place: list[Candidate] = field(default_factory=list)
    remove: list[Candidate] = field(default_factory=list)
    parts: dict[int, int] = field(default_factory=dict)  # each cell of the pattern, and the part that it plays
    marks: dict[Candidate, int] = field(default_factory=dict)  # each candidate of the pattern, and its part
    houses: list[str] = field(default_factory=list)
    area: int = 0  # more cells to shade as the houses are
    legend: tuple[str, ...] = ("the pattern", "its key cells", "its other cells")  # what each part is
    sets: dict[str, int] = field(default_factory=dict)  # the cells of each part that the text calls by a letter
    branches: list[Branch] = field(default_factory=list)
    cases: str = ""  # why there are several branches from the start, if there are
    conclusion: str = ""  # what the branches show, for the end of a walk through them
    ends: tuple[Claim, ...] = ()  # one of which is true, if that is what they show


def members(bits: int) -> Iterator[int]:
    """The numbers in a bit set, from the lowest."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
