"""A model's constraints in terms of the few kinds of propagator.

Every helper variable that this adds is a function of the user's variables. So each solution of the model is exactly one
solution of the network, and counts are exact.
"""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from backtrack.model.builder import FIRST_BOUND, Builder, Fact, Flat, bits_of, union
from backtrack.model.expressions import Absolute, All, Comparison, Condition, Expression, Not, Variable, variables_in
from backtrack.model.network import ELSEWHERE, EVERY_BIT, SET_SIZE
from backtrack.model.sums import TOP

MOST_WORDS = 70  # into which the values of an `all_different` are cut; past that it compares each pair
BITS = 1 << np.arange(SET_SIZE)

Terms = dict[tuple[int, int], int]  # the weight of each slot, with the values for which it counts as 1, or else 0


class Integer(NamedTuple):
    """A slot, and the value that its lowest bit or its unmoved bound stands for."""

    slot: int
    base: int

    @property
    def is_set(self) -> bool:
        return self.slot < FIRST_BOUND


class Flattener:
    def __init__(self, variables: Sequence[Variable]) -> None:
        self.builder = Builder()
        self.variables = [self.new_integer(each.values) for each in variables]
        self._integers: dict[Expression, Integer] = {}
        self._facts: dict[Hashable, Fact] = {}
        self._words: dict[tuple[Integer, int], int] = {}
        self._inequalities: list[Expression] = []  # that must be at most 0

    def finish(self) -> Flat:
        self._bound_sums()
        return self.builder.finish(thorough=True)

    def _bound_sums(self) -> None:
        """An inequality also bounds the helper for the same sum: `a < b` says that the one for `b - a` is positive."""
        helpers = {}
        for expression, made in self._integers.items():
            parts, constant = expression.terms()
            for sign in 1, -1:
                helpers[_key(parts, sign)] = made.slot, sign, sign * (constant - made.base)
        for parts, constant in (each.terms() for each in self._inequalities) if helpers else ():
            if len(parts) > 1 and (helper := helpers.get(_key(parts, 1))):
                slot, sign, offset = helper
                self.linear({(slot, 0): sign}, offset - constant)

    def new_integer(self, values: Sequence[int]) -> Integer:
        """`values` are in ascending order."""
        builder = self.builder
        if not values:
            builder.fail()
            return Integer(builder.always, 0)
        low, high = values[0], values[-1]
        has_gaps = len(values) <= high - low
        if high - low < SET_SIZE:
            base = 0 if low >= 0 and high < SET_SIZE and (high <= TOP or high - low > TOP) else low
            bits = sum(1 << value - base for value in values) if has_gaps else (2 << high - low) - 1 << low - base
            return Integer(builder.set_slot(bits), base)
        slot = builder.bound_slots(high - low)
        for below, above in itertools.pairwise(values if has_gaps else ()):
            if above > below + 1:
                builder.nogood([(slot, below + 1 - low), (slot + 1, high - above + 1)])
        return Integer(slot, low)

    def values_of(self, integer: Integer) -> Sequence[int]:
        if integer.is_set:
            return [integer.base + bit for bit in bits_of(self.builder.domains[integer.slot])]
        return range(integer.base, integer.base + self.builder.span(integer.slot) + 1)

    def integer(self, expression: Expression | int) -> Integer:
        """A variable that has the value of an expression."""
        if isinstance(expression, Variable):
            return self.variables[expression.index]
        if not isinstance(expression, Expression):
            return Integer(self.builder.always, expression)
        if expression not in self._integers:
            self._integers[expression] = self._new_integer_for(expression)
        return self._integers[expression]

    def _new_integer_for(self, expression: Expression) -> Integer:
        terms, constant = ({}, 0) if isinstance(expression, Absolute) else self.terms(expression)
        if not isinstance(expression, Absolute) and list(terms.values()) in ([], [1]):
            slot, counted = next(iter(terms), (self.builder.always, 0))
            if not counted:
                return Integer(slot, constant)
        made = self.new_integer(range(expression.low, expression.high + 1))
        if made.is_set and (tabulated := self.tabulate(expression)):
            slots, values = tabulated
            rows = ((*(1 << bit for bit in bits), int(values[bits])) for bits in np.ndindex(values.shape))
            fitting = (
                (*row, 1 << value - made.base) for *row, value in rows if expression.low <= value <= expression.high
            )
            self.builder.table([*slots, made.slot], fitting)
        elif isinstance(expression, Absolute):
            terms, constant = self.terms(expression.inner)
            is_positive = self.set_fact(self.at_most(negative(terms), constant))
            for sign, condition in (1, is_positive), (-1, self.builder.negated(is_positive)):
                difference = {key: sign * weight for key, weight in terms.items()} | {(made.slot, 0): -1}
                self.linear(difference, made.base - sign * constant)
                self.linear(negative(difference), sign * constant - made.base, condition)
        else:
            self.equal(terms | {(made.slot, 0): -1}, made.base - constant)
        return made

    def tabulate(self, expression: Expression) -> tuple[list[int], np.ndarray] | None:
        """If it depends on just one or two set slots: those, and its value for each of their bits."""
        found: dict[Variable, Integer] = {}
        for variable in variables_in(expression):
            found[variable] = self.variables[variable.index]
            if len(found) > 2 or not found[variable].is_set:
                return None
        ranges = [np.arange(each.base, variable.high + 1) for variable, each in found.items()]
        values = expression.value(dict(zip(found, np.ix_(*ranges), strict=True)).__getitem__) if found else None
        if values is None:
            return None
        return [each.slot for each in found.values()], np.broadcast_to(values, tuple(map(len, ranges)))

    def terms(self, expression: Expression) -> tuple[Terms, int]:
        parts, constant = expression.terms()
        terms: Terms = defaultdict(int)
        for part, weight in parts.items():
            if isinstance(part, Condition):
                slot, lost = self.set_fact(self.fact(part))
                counted = self.builder.domains[slot] & ~lost
                terms[slot, counted] += weight if counted else 0
            else:
                slot, base = self.integer(part)
                terms[slot, 0] += weight
                constant += weight * base
        return {key: weight for key, weight in terms.items() if weight}, constant

    def linear(self, terms: Terms, most: int, condition: Fact | None = None) -> None:
        self.builder.linear(((slot, weight, counted) for (slot, counted), weight in terms.items()), most, condition)

    def equal(self, terms: Terms, total: int) -> None:
        domains = self.builder.domains
        is_small = all(slot < FIRST_BOUND and not counted and domains[slot] >> TOP + 1 == 0 for slot, counted in terms)
        if is_small and len(terms) <= TOP and any(domains[slot].bit_count() > 2 for slot, _ in terms):
            self.builder.exact_sum({slot: weight for (slot, _), weight in terms.items()}, total)
        else:
            self.linear(terms, total)
            self.linear(negative(terms), -total)

    def new_fact(self) -> Fact:
        """That a new variable of 0 or 1 is 1."""
        return self.builder.set_slot(0b11), 0b01

    def set_fact(self, fact: Fact) -> Fact:
        """The same fact, about a set slot."""
        return fact if fact[0] < FIRST_BOUND else self.all_of([fact])

    def all_of(self, facts: Sequence[Fact]) -> Fact:
        if (key := frozenset(facts)) not in self._facts:
            builder, made = self.builder, self.new_fact()
            for fact in facts:
                builder.nogood([made, builder.negated(fact)])
            builder.nogood([*facts, builder.negated(made)])
            self._facts[key] = made
        return self._facts[key]

    def at_most(self, terms: Terms, most: int) -> Fact:
        """The fact that these terms add up to at most so much."""
        if len(terms) == 1 and (slot := next(iter(terms))[0]) >= FIRST_BOUND:
            (weight,) = terms.values()
            return self.builder.negated((slot, most // weight + 1)) if weight > 0 else (slot, -(most // -weight))
        if (key := (frozenset(terms.items()), most)) not in self._facts:
            self._facts[key] = made = self.new_fact()
            self.linear(terms, most, made)
            self.linear(negative(terms), -most - 1, self.builder.negated(made))
        return self._facts[key]

    def fact(self, condition: Condition) -> Fact:
        """A fact that holds just when the condition does."""
        if condition not in self._facts:
            self._facts[condition] = self._new_fact_for(condition)
        return self._facts[condition]

    def _new_fact_for(self, condition: Condition) -> Fact:
        if isinstance(condition, Not):
            return self.builder.negated(self.fact(condition.inner))
        is_inequality = isinstance(condition, Comparison) and not condition.is_equality
        tabulated = self.tabulate(condition)
        if tabulated and len(tabulated[0]) == 1:
            return tabulated[0][0], EVERY_BIT & ~as_sets(tabulated[1])
        if isinstance(condition, All):
            return self.all_of(list(map(self.fact, condition.conditions)))
        if tabulated and not is_inequality:
            made, partners = self.new_fact(), as_sets(tabulated[1])
            rows = [
                row for bit, yes in enumerate(partners) for row in ((1 << bit, yes, 2), (1 << bit, EVERY_BIT & ~yes, 1))
            ]
            self.builder.table([*tabulated[0], made[0]], rows)
            return made
        assert isinstance(condition, Comparison)
        terms, constant = self.terms(condition.difference)
        if is_inequality:
            return self.at_most(terms, -constant)
        if len(terms) == 1 and (slot := next(iter(terms))[0]) >= FIRST_BOUND:
            distance, remainder = divmod(-constant, terms[slot, 0])
            if not remainder and 0 <= distance <= self.builder.span(slot):
                word = self.word(Integer(slot, 0), distance - distance % SET_SIZE)
                return word, EVERY_BIT & ~(1 << distance % SET_SIZE)
        return self.all_of([self.at_most(terms, -constant), self.at_most(negative(terms), constant)])

    def require(self, condition: Condition) -> None:
        if isinstance(condition, All):
            for each in condition.conditions:
                self.require(each)
            return
        if isinstance(condition, Comparison) and not condition.is_equality:
            self._inequalities.append(condition.difference)
        tabulated, opposite = self.tabulate(condition), ~condition
        if tabulated and len(tabulated[0]) == 2:
            self.builder.pair(tabulated[0][0], tabulated[0][1], as_sets(tabulated[1]))
        elif tabulated:
            self.builder.keep(tabulated[0][0], as_sets(tabulated[1]))
        elif isinstance(opposite, All):
            self.builder.nogood(list(map(self.fact, opposite.conditions)))
        elif isinstance(condition, Comparison):
            terms, constant = self.terms(condition.difference)
            (self.equal if condition.is_equality else self.linear)(terms, -constant)
        elif isinstance(opposite, Comparison) and not opposite.is_equality:
            terms, constant = self.terms(opposite.difference)
            self.linear(negative(terms), constant - 1)
        else:
            self.builder.nogood([self.fact(opposite)])

    def word(self, integer: Integer, start: int) -> int:
        """A set slot whose bit `b` says that the variable is `start + b`."""
        if integer.is_set and integer.base == start:
            return integer.slot
        builder, offset = self.builder, start - integer.base
        if (key := (integer._replace(base=0), offset)) not in self._words:
            if integer.is_set:
                shifted = range(-offset, builder.domains[integer.slot].bit_length() - offset)
                partners = [1 << bit if 0 <= bit < SET_SIZE else ELSEWHERE for bit in shifted]
                self._words[key] = builder.set_slot(
                    union(partners[bit] for bit in bits_of(builder.domains[integer.slot]))
                )
                builder.pair(integer.slot, self._words[key], partners)
            else:
                inside = range(max(0, -offset), min(SET_SIZE, builder.span(integer.slot) - offset + 1))
                self._words[key] = builder.set_slot(sum(1 << bit for bit in inside) | ELSEWHERE)
                builder.link(self._words[key], integer.slot, offset)
        return self._words[key]

    def all_different(self, expressions: Sequence[Expression | int]) -> None:
        integers = list(map(self.integer, expressions))
        ranges = [self.values_of(each) for each in integers]
        if len(integers) < 2:
            return
        low, high = min(each[0] for each in ranges), max(each[-1] for each in ranges)
        if high - low >= MOST_WORDS * SET_SIZE:
            for one, other in itertools.combinations(integers, 2):
                terms = {(one.slot, 0): 1, (other.slot, 0): -1} if one.slot != other.slot else {}
                gap = other.base - one.base
                self.builder.nogood([self.at_most(terms, gap), self.at_most(negative(terms), -gap)])
            return
        bases = [each.base for each in integers if each.base <= low and high < each.base + SET_SIZE]
        groups = []
        for start in range(max(bases, key=bases.count) if bases else low, high + 1, SET_SIZE):
            slots = [
                self.word(each, start)
                for each, values in zip(integers, ranges, strict=True)
                if values[0] < start + SET_SIZE and values[-1] >= start
            ]
            groups.append((slots, union(self.builder.domains[slot] for slot in slots) & ~ELSEWHERE))
        spare = sum(values.bit_count() for _, values in groups) - len(integers)
        if spare < 0:
            self.builder.fail()
        for slots, values in groups:
            self.builder.differ(slots) if spare or not slots else self.builder.house(slots, values)

    def table(self, integers: Sequence[Integer], rows: Sequence[Sequence[int]]) -> None:
        """A variable with bounds has a column for each word of its values that the rows use."""
        allowed = [set(self.values_of(each)) if each.is_set else self.values_of(each) for each in integers]
        rows = [row for row in rows if all(value in values for value, values in zip(row, allowed, strict=True))]
        if not rows:
            return self.builder.fail()
        slots, columns = [], []
        for integer, values in zip(integers, zip(*rows, strict=True), strict=True):
            for start in sorted({value - (value - integer.base) % SET_SIZE for value in set(values)}):
                slots.append(self.word(integer, start))
                columns.append([1 << value - start if 0 <= value - start < SET_SIZE else ELSEWHERE for value in values])
        if slots:
            self.builder.table(slots, zip(*columns, strict=True))

    def regular(
        self, letters: Sequence[Integer], transitions: Mapping[tuple[int, int], int], start: int, accept: set[int]
    ) -> None:
        """The state between each two letters is a variable, over the states that some accepted word has there."""
        leaving = defaultdict(list)
        for (state, value), after in transitions.items():
            leaving[state].append((state, after, value))
        steps, reached = [], {start}
        for letter in letters:
            values = self.values_of(letter)
            steps.append([step for state in sorted(reached) for step in leaving[state] if step[2] in values])
            reached = {after for _, after, _ in steps[-1]}
        states = [sorted(reached & accept)]
        for at in reversed(range(len(letters))):
            useful = set(states[-1])
            steps[at] = [step for step in steps[at] if step[1] in useful]
            states.append(sorted({state for state, _, _ in steps[at]}))
        numbers = [{state: number for number, state in enumerate(each)} for each in reversed(states)]
        integers = [self.new_integer(range(len(each))) for each in numbers]
        for at, letter in enumerate(letters):
            rows = [(numbers[at][state], numbers[at + 1][after], value) for state, after, value in steps[at]]
            self.table([integers[at], integers[at + 1], letter], rows)


def _key(parts: dict[Expression, int], sign: int) -> frozenset[tuple[int, int]]:
    return frozenset((part.serial_number, sign * weight) for part, weight in parts.items())


def negative(terms: Terms) -> Terms:
    return {key: -weight for key, weight in terms.items()}


def as_sets(truths: np.ndarray) -> Any:
    """The last axis as the bits of a number."""
    return (truths @ BITS[: truths.shape[-1]]).tolist()
