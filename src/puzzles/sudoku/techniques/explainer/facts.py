"""Turning the arrays of a `Finding` into a `Deduction`."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

from backtrack.wording import Listed
from puzzles.sudoku.geometry import Geometry
from puzzles.sudoku.techniques.deduction import (
    Branch,
    Candidate,
    Claim,
    Deduction,
    Node,
    Position,
    StrongLink,
    members,
)
from puzzles.sudoku.techniques.explainer import finding as slots
from puzzles.sudoku.techniques.explainer.finding import HELPER, KEY, NONE, PLAIN, Finding, Form
from puzzles.sudoku.techniques.explainer.grid import house_names
from puzzles.sudoku.techniques.explainer.trees import PATTERN_NAMES
from puzzles.sudoku.techniques.wording import Words, why_last


class Inference(NamedTuple):
    """A row of `Finding.links`. An assumption has no parent."""

    branch: int
    turn: int  # the order in which the node was found within its branch
    node: int
    parent: int
    reason: int


def candidate_of(node: int) -> Candidate:
    return Candidate(*divmod(node >> 1, 9))


def claim_of(node: int) -> Claim:
    return candidate_of(node).claim(bool(node & 1))


class Facts:
    """Its properties are the fields that the text of a `Form` can use."""

    def __init__(self, words: Words, geometry: Geometry, finding: Finding) -> None:
        self._words, self._names = words, house_names(geometry)
        self._facts, counts = finding.facts.tolist(), finding.counts.tolist()
        self._parts = dict(sorted(finding.shown[: counts[slots.SHOWN]].tolist()))
        self._links = sorted(map(Inference._make, finding.links[: counts[slots.LINKS]].tolist()))
        removals = finding.removals[: counts[slots.KEPT]].tolist()
        self._remove = sorted(Candidate(cell, digit) for cell, digits in removals for digit in members(digits))
        placed = Candidate(self._facts[slots.CELL], self._facts[slots.DIGIT])
        self._place = [] if placed.cell == NONE else [placed]
        self._branches = self._read_branches()
        self.form: int = self._facts[slots.FORM]
        self.bonus: int = self._facts[slots.BONUS]

    def __getitem__(self, field: str) -> object:
        return getattr(self, field)

    def _playing(self, *parts: int) -> Listed:
        return Listed(self._words.cell(cell) for cell, part in self._parts.items() if part in parts)

    def _lines(self, numbers: Iterable[int]) -> Listed:
        return Listed(str(number + 1) for number in sorted(set(numbers)))

    cell = property(lambda self: self._words.cell(self._facts[slots.CELL]))
    digit = property(lambda self: self._words.digit(self._facts[slots.DIGIT]))
    digits = property(lambda self: self._words.digits(self._facts[slots.DIGITS]))
    extra = property(lambda self: self._words.digits(self._facts[slots.EXTRA]))
    house = property(lambda self: self._names[self._facts[slots.HOUSE]])
    other = property(lambda self: self._names[self._facts[slots.OTHER]])
    third = property(lambda self: self._names[self._facts[slots.THIRD]])
    cells = property(lambda self: self._playing(PLAIN))
    keys = property(lambda self: self._playing(KEY))
    helpers = property(lambda self: self._playing(HELPER))
    ring = property(lambda self: self._playing(PLAIN, KEY))
    rows = property(lambda self: self._lines(cell // 9 for cell in self._parts))
    columns = property(lambda self: self._lines(cell % 9 for cell in self._parts))
    removed = property(lambda self: Listed(map(self._words.candidate, self._remove)))
    clash = property(lambda self: self._words.candidate(self._branches[0].contradiction[0]))
    conclusion = property(lambda self: self._words.claim(claim_of(self._links[-1].node)))

    @property
    def proof(self) -> str:
        """A paragraph for each assumption."""
        texts = ([link.text for link in branch.links] for branch in self._branches)
        return "".join(f"If {first}: {'; '.join(rest) or 'that is so already'}.\n" for first, *rest in texts)

    def _read_branches(self) -> list[Branch]:
        """The two halves of a contradiction share their assumption, and so make one branch."""
        trees: dict[int, list[Inference]] = {}
        for _, group in itertools.groupby(self._links, key=lambda link: link.branch):
            root, *rest = group
            trees.setdefault(root.node, []).extend(rest)
        branches = [self._branch(root, inferences) for root, inferences in trees.items()]
        return (
            [each._replace(case=str(number)) for number, each in enumerate(branches, 1)] if branches[1:] else branches
        )

    def _branch(self, root: int, inferences: list[Inference]) -> Branch:
        links = [self._words.link(claim_of(root))]
        for _, group in itertools.groupby(sorted(inferences, key=lambda each: each.turn), lambda each: each.turn):
            rows = list(group)  # one for each parent
            claim, causes = claim_of(rows[-1].node), dict.fromkeys(claim_of(row.parent) for row in rows)
            links.append(self._words.link(claim, causes, self._why(rows[-1])))
        cells, digit, true = links[-1].claim
        if not any(link.claim == (cells, digit, not true) for link in links):
            return Branch(links)
        ending = f"That is a contradiction: {self._words.cell(cells[0])} both is and is not {self._words.digit(digit)}."
        return Branch(links, (Candidate(cells[0], digit),), ending=ending, broken=cells)

    def _why(self, link: Inference) -> str:
        if link.node & 1:
            return why_last("" if link.reason < 81 else self._names[(link.reason - 81) // 9])
        if not link.parent & 1:
            return f"by {PATTERN_NAMES[link.reason]}"
        return self._words.why_false(claim_of(link.node), claim_of(link.parent))

    @property
    def eureka(self) -> str:
        """A single chain in Eureka notation. Its strong links are the ones that lead to a true candidate."""
        chain = []
        for link in self._links[1:]:
            if link.node & 1:
                start, end = (Node(digit, 1 << cell) for cell, digit in map(candidate_of, (link.parent, link.node)))
                chain.append(StrongLink(start, end, within=start.cells & end.cells))
        return self._words.eureka(chain, self._remove, self._place)

    def _cases(self) -> str:
        """Why one of several assumptions must hold."""
        words, assumed = self._words, [branch.links[0].claim for branch in self._branches]
        if len(assumed) < 2:
            return ""
        if not all(claim.true for claim in assumed):
            return f"Either {words.claim(assumed[0]._replace(true=True))}, or it is not. Follow both cases."
        cells, digits = sum({1 << claim.cells[0] for claim in assumed}), sum({1 << claim.digit for claim in assumed})
        if cells.bit_count() == 1:
            return f"{words.cells(cells)} is {words.digits(digits):or}. Follow each case."
        return f"The {words.digits(digits)} of {self.house} is in {words.cells(cells):or}. Follow each case."

    def _conclusion(self) -> str:
        outcome = self._words.outcome(self._remove, self._place)
        if len(self._branches) > 1:
            return f"{'Either way' if len(self._branches) == 2 else 'In every case'}, {outcome}."
        if self._branches[0].contradiction:
            return f"So the supposition is false: {outcome}."
        return f"The links run in a circle, so either all of them hold or none does. Either way, {outcome}."

    def _where(self) -> str:
        if self._links:
            return f"starting from {self._words.cell(candidate_of(self._links[0].node).cell)}"
        return f"in {self.house}" if self._facts[slots.HOUSE] != NONE else f"at {self.ring or self.cell}"

    def _houses(self, is_fish: bool) -> list[str]:
        if is_fish:
            return [*(f"row {row}" for row in self.rows), *(f"column {column}" for column in self.columns)]
        houses = (self._facts[at] for at in (slots.HOUSE, slots.OTHER, slots.THIRD))
        return [self._names[house] for house in houses if house != NONE]

    def deduction(self, form: Form, before: Position, is_fish: bool) -> Deduction:
        digits = self._facts[slots.DIGITS] | self._facts[slots.EXTRA]
        return Deduction(
            reason=form.text.format_map(self).split("\n"),
            nudge=f"Look {self._where()}.",
            place=self._place,
            remove=self._remove,
            parts=self._parts,
            marks={
                Candidate(cell, digit): part
                for cell, part in self._parts.items()
                for digit in members(before.candidates[cell] & digits)
            },
            houses=self._houses(is_fish),
            branches=self._branches,
            cases=self._cases(),
            conclusion=self._conclusion() if self._branches else "",
        )
