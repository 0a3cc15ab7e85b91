"""A problem that is stated as variables and constraints, and its solutions."""

import functools
import inspect
import itertools
import linecache
import os
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from backtrack import jit
from backtrack.engine.protocol import Ceiling
from backtrack.errors import ProblemError
from backtrack.limits import Limits
from backtrack.model.builder import Flat
from backtrack.model.engine import LearningTask
from backtrack.model.expressions import Array, Condition, Expression, Variable, as_array, whole_number
from backtrack.model.flatten import Flattener
from backtrack.model.network import NEGATED, slot_of, value_of
from backtrack.model.problem import ORDERS, Propagating, propagating
from backtrack.problem import Problem
from backtrack.run.walk import Walk
from backtrack.wording import Listed, quoted

MOST_VARIABLES = 250_000
MOST_LISTED_VALUES = 65_536  # of a variable; a range with a step of 1 may have more
MOST_CELLS = 5_000_000  # in all the tables, and in the steps of all the automata


class Solution:
    """The values of a model's variables. Index it by a variable, an expression, or a list or an array of them."""

    def __init__(self, model_id: int, values: np.ndarray) -> None:
        self._model_id, self._values = model_id, values

    def __getitem__(self, what: Any) -> Any:
        if isinstance(what, Expression):
            if what.model_id != self._model_id:
                raise ProblemError("this solution is of another model")
            return int(what.value(self._value_of))
        if isinstance(what, Iterable) and not isinstance(what, str):
            return np.array([self[each] for each in what], np.int64)
        return whole_number(what, "a solution")

    def __iter__(self) -> Iterator[int]:
        """The values of the variables, in the order in which they were made."""
        return iter(self._values.tolist())

    def tolist(self) -> list[int]:
        return list(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"Solution({np.array2string(self._values, separator=', ', threshold=100)})"

    def _value_of(self, variable: Variable) -> int:
        if variable.index >= len(self._values):
            raise ProblemError("this variable was made after the search")
        return self._values.item(variable.index)


def read_solution(
    model_id: int, slots: np.ndarray, bases: np.ndarray, first_bound: int, domains: np.ndarray
) -> Solution:
    mine = np.asarray(domains)[slots]
    return Solution(model_id, np.asarray(bases) + np.where(slots < first_bound, np.bitwise_count(mine - 1), mine))


class ModelProblem(Propagating):
    """A model as an ordinary problem."""

    __slots__ = ()
    _is_slow_to_compile = True
    _without_cost = "this problem has no cost; give one to model.problem(cost=...)"

    def solution(self, path: tuple[int, ...]) -> Solution:
        (model_id,), bases = self.reading[0].tolist(), self.reading[1]
        slots = self.choices.items[: len(bases)]
        return read_solution(model_id, slots, bases, self.store.network.first_bound, self.store.domains)

    def describe(self, depth: int, move: int) -> str:
        slot, bases = slot_of(move), self.reading[1]
        found = np.flatnonzero(self.choices.items[: len(bases)] == slot)
        name, base = (f"x{found[0]}", bases[found[0]]) if len(found) else (f"helper {slot}", 0)
        signs = (">=", "<") if self.store.is_bound(slot) else ("=", "!=")
        return f"{name} {signs[bool(move & NEGATED)]} {base + value_of(move)}"


class CostedModelProblem(ModelProblem):
    __slots__ = ()

    def cost(self, depth: int) -> int:
        return self.bound(depth)


@dataclass(frozen=True, eq=False, repr=False)
class Constraint:
    """One condition, `all_different`, `table` or `regular` of a model. It prints as the line that added it."""

    number: int
    """Its position among the model's constraints, from 0."""
    file: str
    line: int
    _flatten: Callable[[Flattener], object] = field(repr=False)

    def __repr__(self) -> str:
        source = linecache.getline(self.file, self.line).strip()
        return f"constraint {self.number}, from {os.path.basename(self.file)}, line {self.line}: {source}".rstrip(": ")


class Model:
    """Integer variables, and constraints on them. It goes wherever a problem does, and a search does not change it."""

    def __init__(self) -> None:
        self._id = int.from_bytes(os.urandom(7))
        self._variables: list[Variable] = []
        self._constraints: list[Constraint] = []
        self._cells = 0

    def __repr__(self) -> str:
        return f"<Model of {len(self._variables):,} variables and {len(self._constraints):,} constraints>"

    def variable(self, values: Iterable[int]) -> Variable:
        """A new variable that takes one of these integers."""
        return self._new_variables(1, values)[0]

    def variables(self, shape: int | Sequence[int], values: Iterable[int]) -> Array:
        """A NumPy array of new variables, each of which takes one of these integers."""
        return as_array(self._new_variables(np.broadcast_to(0, shape).size, values), shape)

    def add(self, *conditions: Condition | bool | Iterable[Any]) -> None:
        """These conditions must hold. Each may also be a list or an array of them."""
        found = list(_flat(conditions))
        for each in found:
            if not isinstance(each, Condition | bool | np.bool_):
                raise TypeError(f"add takes conditions, such as x <= 3, and this is {each!r:.60}")
        for each in self._own(found):
            self._note(functools.partial(_require, each))

    def all_different(self, expressions: Iterable[Any]) -> None:
        """No two of these are equal. They may be a list or an array of any shape."""
        self._note(functools.partial(_all_different, self._own(_flat([expressions]))))

    def table(self, variables: Iterable[Any], rows: Iterable[Iterable[int]]) -> None:
        """Together the variables take the values of one of the rows."""
        columns, checked = self._own(_flat([variables])), []
        for row in rows:
            checked.append(tuple(whole_number(value, "a table") for value in row))
            if len(checked[-1]) != len(columns):
                raise ProblemError(f"the row {quoted(checked[-1])} does not have {len(columns)} values")
            self._check_cells(len(checked) * len(columns))
        self._cells += len(checked) * len(columns)
        self._note(functools.partial(_table, columns, checked))

    def regular(
        self,
        variables: Iterable[Any],
        transitions: Mapping[tuple[Any, int], Hashable],
        start: Hashable,
        accept: Collection[Any],
    ) -> None:
        """The variables' values spell a word that leads from the state `start` to one of the states `accept`.

        `transitions` maps a state and a value to the next state. A value that it does not list is not allowed there.
        """
        letters, numbers, steps = self._own(_flat([variables])), {start: 0}, {}
        if isinstance(accept, str) or not isinstance(accept, Iterable):
            raise TypeError(f"accept is a collection of states, so write {{{accept!r}}}")
        if not isinstance(transitions, Mapping) or not all(type(key) is tuple and len(key) == 2 for key in transitions):
            raise TypeError("transitions is a dictionary from (state, value) to the next state")
        self._check_cells(3 * len(transitions) * len(letters))
        for (state, value), after in transitions.items():
            key = numbers.setdefault(state, len(numbers)), whole_number(value, "an automaton")
            steps[key] = numbers.setdefault(after, len(numbers))
        self._cells += 3 * len(transitions) * len(letters)
        self._note(functools.partial(_regular, letters, steps, {numbers[each] for each in accept if each in numbers}))

    def problem(self, order: str = "most-conflicts", cost: Expression | None = None) -> Problem:
        """The model as an ordinary problem, whose search propagates but does not learn.

        It branches on the variable that is the `first-open`, or has the `fewest-values`, or has had to do with the
        `most-conflicts`. With a `cost`, it can be minimised.
        """
        if order not in ORDERS:
            raise ValueError(f"the order is {Listed(ORDERS):or}, not {quoted(order)}")
        flat, slots, bases, objective = self._flatten(self._constraints, cost)
        wired, widest = flat.network, int(flat.domains.max()).bit_length()
        every = [*range(wired.first_bound), *range(wired.first_bound, len(flat.domains), 2)]
        choices = [slots.tolist(), sorted({*every} - {*slots.tolist()})]
        more = {"reading": (np.array([self._id]), bases), "objective": objective or (wired.always, 0)}
        kind, values = CostedModelProblem if objective else ModelProblem, np.arange(max(widest, 2), dtype=np.uint8)
        return propagating(kind, flat, choices, ORDERS.index(order), values[None], **more)

    def conflict(self, timeout: float | None = None) -> list[Constraint] | None:
        """Some constraints that cannot all hold, or None if the model has a solution.

        Without any one of them the others can hold. `timeout` limits each of the searches that this takes; a
        constraint whose search is stopped is kept, and if the first search is stopped this raises `TimeoutError`.
        """

        def search(constraints: list[Constraint]) -> Any:
            return Walk(self._task(constraints=constraints), Limits(1, seconds=timeout)).count()

        def needed(kept: list[Constraint], doubtful: list[Constraint], has_grown: bool) -> list[Constraint]:
            """Junker's QuickXplain: those of the doubtful constraints that the kept ones need, in order to conflict."""
            if has_grown and search(kept).complete:
                return []
            if len(doubtful) <= 1:
                return doubtful
            first, second = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
            later = needed(kept + first, second, True)
            return needed(kept + later, first, bool(later)) + later

        with jit.compile_late():
            whole = search(self._constraints)
            if whole.stopped:
                raise TimeoutError("the search was stopped before it could tell whether the model has a solution")
            return needed([], self._constraints, True) if whole.complete else None

    def _task(
        self,
        cost: Expression | None = None,
        ceiling: Ceiling | None = None,
        seed: int | None = None,
        constraints: list[Constraint] | None = None,
    ) -> LearningTask:
        flat, slots, bases, objective = self._flatten(self._constraints if constraints is None else constraints, cost)
        read = functools.partial(read_solution, self._id, slots, bases, flat.network.first_bound)
        return LearningTask(flat, read, objective, ceiling, seed=seed)

    def _flatten(
        self, constraints: list[Constraint], cost: Expression | None
    ) -> tuple[Flat, np.ndarray, np.ndarray, tuple[int, int] | None]:
        """The network; each variable's slot and base; and the same two for the cost."""
        flattener = Flattener(self._variables)
        for constraint in constraints:
            constraint._flatten(flattener)
        objective = None if cost is None else flattener.integer(*self._own([cost]))
        flat, placed = flattener.finish(), flattener.builder.placed
        slots = np.array([placed(each.slot) for each in flattener.variables], np.int64)
        bases = np.array([each.base for each in flattener.variables], np.int64)
        return flat, slots, bases, objective and (placed(objective.slot), objective.base)

    def _new_variables(self, count: int, values: Iterable[int]) -> list[Variable]:
        if len(self._variables) + count > MOST_VARIABLES:
            raise ProblemError(f"a model has at most {MOST_VARIABLES:,} variables")
        domain, first = _domain(values), len(self._variables)
        self._variables += (Variable(self._id, first + at, domain) for at in range(count))
        return self._variables[first:]

    def _own(self, items: Iterable[Any]) -> list[Any]:
        """Expressions of this model, and integers."""
        found = [each if isinstance(each, Expression) else whole_number(each) for each in items]
        if any(isinstance(each, Expression) and each.model_id != self._id for each in found):
            raise ProblemError("this has a variable of another model")
        return found

    def _check_cells(self, more: int) -> None:
        if self._cells + more > MOST_CELLS:
            raise ProblemError(f"the tables and automata of a model have at most {MOST_CELLS:,} cells in all")

    def _note(self, flatten: Callable[[Flattener], object]) -> None:
        """Add a constraint, with the line that called the method which called this."""
        caller: Any = inspect.currentframe()
        caller = caller.f_back.f_back
        self._constraints.append(
            Constraint(len(self._constraints), caller.f_code.co_filename, caller.f_lineno, flatten)
        )


def _domain(values: Iterable[int]) -> Sequence[int]:
    """In ascending order."""
    if not isinstance(values, Iterable):
        raise TypeError(f"a variable takes a collection of values, such as range(10), not {values!r:.40}")
    if isinstance(values, range) and abs(values.step) == 1:
        for end in *values[:1], *values[-1:]:
            whole_number(end)
        return values[:: values.step]
    listed = [whole_number(value, "a variable") for value in itertools.islice(values, MOST_LISTED_VALUES + 1)]
    if len(listed) > MOST_LISTED_VALUES:
        raise ProblemError(f"a variable has at most {MOST_LISTED_VALUES:,} values, unless they are a range(low, high)")
    return sorted(set(listed))


def _flat(items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        if isinstance(item, Iterable) and not isinstance(item, str | bytes):
            yield from _flat(item.flat if isinstance(item, np.ndarray) else item)
        else:
            yield item


def _require(condition: Condition | int, flattener: Flattener) -> None:
    if isinstance(condition, Condition):
        flattener.require(condition)
    elif not condition:
        flattener.builder.fail()


def _all_different(expressions: list[Any], flattener: Flattener) -> None:
    flattener.all_different(expressions)


def _table(columns: list[Any], rows: list[tuple[int, ...]], flattener: Flattener) -> None:
    flattener.table(list(map(flattener.integer, columns)), rows)


def _regular(letters: list[Any], steps: dict[tuple[int, int], int], accept: set[int], flattener: Flattener) -> None:
    flattener.regular(list(map(flattener.integer, letters)), steps, 0, accept)
