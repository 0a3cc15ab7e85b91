"""Supposing a digit, and following singles and clues, the nearest first, until a rule is broken.

Each deduction is recorded. The contradiction is then traced back through their reasons, and only the losses that it
needs are kept.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

from puzzles.sudoku.geometry import Clue
from puzzles.sudoku.techniques.deduction import Candidate, members
from puzzles.sudoku.techniques.patterns.board import House, only
from puzzles.sudoku.techniques.variant.clues import Clues
from puzzles.sudoku.techniques.variant.equations import Equation
from puzzles.sudoku.techniques.variant.marks import Marks
from puzzles.sudoku.variants.narrowing import Narrower

MOST_RULE_USES = 40  # in one trial, before the unneeded ones are dropped
EQUATIONS = 4, 4  # the most blank cells in one that a trial uses, and the most houses in its area

Losses = dict[int, int]  # some cells, and digits that each has lost


class Rule(NamedTuple):
    source: Clue | Equation
    narrower: Narrower


Cause = Rule | House | Candidate | None
"""A rule, a house that has no other place for a digit, a filled peer, or else the supposition."""


class Entry(NamedTuple):
    """A cell loses some digits."""

    cell: int
    gone: int
    left: int
    cause: Cause
    before: Sequence[int]  # every cell's digits when a rule was used

    @property
    def fills(self) -> bool:
        """Whether it says which digit the cell has, and not just which it lacks."""
        return self.cause is None or isinstance(self.cause, House)


class NoPlace(NamedTuple):
    house: House
    digit: int


Contradiction = int | NoPlace | Rule  # a cell with no candidate, a digit with no place, or a rule that cannot be met


class Kept(NamedTuple):
    """The part of an entry that is needed, and the earlier losses that it follows from."""

    entry: Entry
    gone: int
    because: Losses


class Proof(NamedTuple):
    tried: Candidate
    kept: list[Kept]  # The supposition is the first.
    contradiction: Contradiction


class Trials:
    """What the trials from one position share."""

    def __init__(self, clues: Clues, marks: Marks) -> None:
        self.clues, self.marks = clues, marks
        self.houses_at = [[house for house in clues.houses if house.cells >> c & 1] for c in range(len(marks.sets))]
        self.rules_at: dict[int, dict[Narrower, Rule]] = defaultdict(dict)
        for rule in self._rules():
            for cell in members(rule.narrower.cell_set & marks.blanks):
                self.rules_at[cell][rule.narrower] = rule

    def _rules(self) -> list[Rule]:
        clues, marks, (most_blanks, most_houses) = self.clues, self.marks, EQUATIONS
        rules: dict[object, Rule] = {}
        for clue, narrower in clues.parts:
            if not narrower.is_house:
                rules.setdefault(narrower.constraint, Rule(clue, clues.simplified(narrower, marks)))
        for each in clues.equations(most_houses):
            if 0 < ((each.plus | each.minus) & marks.blanks).bit_count() <= most_blanks:
                narrower = clues.sum_of_blanks(each, marks)
                rules.setdefault(narrower.constraint, Rule(each, narrower))
        return list(rules.values())


class Trial:
    def __init__(self, trials: Trials, tried: Candidate) -> None:
        self._trials, self._tried, self._opening = trials, tried, trials.marks.sets
        self._sets, self._places = list(self._opening), list(trials.marks.places)
        self._unseen, self._waiting = deque[Entry](), dict[Narrower, Rule]()
        self._trail: list[Entry] = []
        self._remove(tried.cell, self._sets[tried.cell] ^ 1 << tried.digit, None)
        self.contradiction = self._follow()

    def _remove(self, cell: int, gone: int, cause: Cause, before: Sequence[int] = ()) -> None:
        self._sets[cell] &= ~gone
        for digit in members(gone):
            self._places[digit] &= ~(1 << cell)
        self._trail.append(Entry(cell, gone, self._sets[cell], cause, before))
        self._unseen.append(self._trail[-1])

    def _follow(self) -> Contradiction | None:
        """Singles go before rules, since they are easier to read."""
        uses = 0
        while self._unseen or (self._waiting and uses < MOST_RULE_USES):
            if self._unseen:
                if (broken := self._follow_singles(self._unseen.popleft())) is not None:
                    return broken
                continue
            rule = self._waiting.pop(next(iter(self._waiting)))
            if removed := rule.narrower.removed(self._sets):
                if not all(rule.narrower.left(self._sets)):
                    return rule
                uses, before = uses + 1, tuple(self._sets)
                for cell, gone in removed.items():
                    self._remove(cell, gone, rule, before)
        return None

    def _follow_singles(self, entry: Entry) -> Contradiction | None:
        cell, sets = entry.cell, self._sets
        if sets[cell].bit_count() == 1:
            filled = Candidate(cell, only(sets[cell]))
            for peer in members(self._trials.clues.layout.peers[cell] & self._places[filled.digit]):
                self._remove(peer, sets[cell], filled)
                if not sets[peer]:
                    return peer
        for house in self._trials.houses_at[cell]:
            for digit in members(entry.gone):
                places = self._places[digit] & house.cells
                if places.bit_count() < 2 and not self._trials.marks.placed_in(house.cells) >> digit & 1:
                    if not places:
                        return NoPlace(house, digit)
                    if others := sets[only(places)] ^ 1 << digit:
                        self._remove(only(places), others, house)
        self._waiting |= self._trials.rules_at[cell]
        return None

    def proof(self) -> Proof:
        """Call this only if there is a contradiction."""
        assert self.contradiction is not None
        needed, kept = defaultdict(int, self._behind_contradiction(self.contradiction)), []
        for entry in reversed(self._trail):
            # Filling a cell stands for all that the cell lost before, too.
            lost = self._opening[entry.cell] ^ entry.left if entry.fills else entry.gone
            if (gone := needed[entry.cell] & lost) or entry.cause is None:
                needed[entry.cell] ^= gone
                kept.append(Kept(entry, lost if entry.fills else gone, self._behind(entry, gone)))
                for cell, digits in kept[-1].because.items():
                    needed[cell] |= digits
        return Proof(self._tried, kept[::-1], self.contradiction)

    def _behind_contradiction(self, broken: Contradiction) -> Losses:
        if isinstance(broken, Rule):
            return self._behind_rule(broken.narrower, self._sets, broken.narrower.cells[0], -1)
        if isinstance(broken, NoPlace):
            return self._trials.marks.losing(1 << broken.digit, broken.house.cells)
        return {broken: self._opening[broken]}

    def _behind(self, entry: Entry, gone: int) -> Losses:
        cause = entry.cause
        if isinstance(cause, Rule):
            return self._behind_rule(cause.narrower, entry.before, entry.cell, gone)
        if isinstance(cause, House):
            return self._trials.marks.losing(entry.left, cause.cells ^ 1 << entry.cell)
        return {cause.cell: self._opening[cause.cell] ^ 1 << cause.digit} if cause else {}

    def _behind_rule(self, narrower: Narrower, sets: Sequence[int], cell: int, gone: int) -> Losses:
        """The losses that the model gives as its reason, without those that the deduction does not need."""
        position = list(self._opening)
        for each, digits in narrower.losses_behind(sets, cell, gone).items():
            position[each] &= ~digits
        for each in narrower.cells:
            lost = self._opening[each] ^ position[each]
            for spare in (lost, *(1 << digit for digit in members(lost))):
                had, position[each] = position[each], position[each] | spare
                if narrower.left(position)[narrower.cells.index(cell)] & gone:
                    position[each] = had
        return {each: lost for each in narrower.cells if (lost := self._opening[each] ^ position[each])}
