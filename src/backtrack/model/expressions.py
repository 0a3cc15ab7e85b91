"""What a user writes: variables, sums of them, and conditions. They only describe; nothing here searches."""

import functools
import heapq
import itertools
import numbers
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn

import numpy as np

from backtrack.errors import ProblemError

LARGEST = 10**12
"""The limit on the size of any value or sum."""

_serial_numbers = itertools.count()


def whole_number(value: object, what: str = "a model") -> int:
    if not isinstance(value, numbers.Integral | np.bool_):
        advice = "; multiply every number by 10 or 100 to make it whole" if isinstance(value, numbers.Real) else ""
        raise TypeError(f"{what} takes integers, not the {type(value).__name__} {value!r:.40}{advice}")
    if abs(int(value)) > LARGEST:
        raise ProblemError(f"{value} is past the limit of {LARGEST:,}")
    return int(value)


def _binary(method: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """An operator whose other side may also be a NumPy array."""

    @functools.wraps(method)
    def apply(self: Any, other: Any) -> Any:
        if isinstance(other, np.ndarray):
            return as_array([method(self, each) for each in other.flat], other.shape)[()]
        return method(self, other)

    return apply


class Expression:
    """An integer that depends on the variables of one model: a constant, plus parts that each have a weight."""

    __array_ufunc__ = None  # so that NumPy leaves an operator to this class

    def __init__(
        self, model_id: int, low: int, high: int, parts: Sequence[tuple[int, "Expression"]] = (), constant: int = 0
    ):
        self.model_id, self.low, self.high, self.parts, self.constant = model_id, low, high, parts, constant
        self.serial_number = next(_serial_numbers)

    def __hash__(self) -> int:
        return self.serial_number

    def terms(self) -> tuple[dict["Expression", int], int]:
        """The weight of each variable, `abs` and condition in it, and its constant.

        Later parts go first, so each is opened once, however often it is used.
        """
        weights, queue, terms, constant = {self: 1}, [(-self.serial_number, self)], {}, 0
        while queue:
            _, each = heapq.heappop(queue)
            weight = weights.pop(each)
            constant += weight * (each.low if each.low == each.high else each.constant)
            if each.low < each.high and not each.parts and weight:
                terms[each] = weight
            for factor, part in each.parts if each.low < each.high else ():
                if part not in weights:
                    heapq.heappush(queue, (-part.serial_number, part))
                weights[part] = weights.get(part, 0) + weight * factor
        return dict(reversed(terms.items())), constant

    def inputs(self) -> Sequence["Expression"]:
        """What its value is worked out from."""
        return list(self.terms()[0])

    def value(self, of: Callable[["Variable"], Any]) -> Any:
        """Given the value of each variable, which may be an array of values."""
        terms, constant = self.terms()
        return sum((weight * each.value(of) for each, weight in terms.items()), constant)

    def plus(self, weight: int, other: Any, own_weight: int = 1, limit: int = LARGEST) -> "Expression":
        """`own_weight * self + weight * other`."""
        parts, constant = [(own_weight, self)], 0
        if isinstance(other, Expression):
            self.check_same_model(other)
            parts.append((weight, other))
        else:
            constant = weight * whole_number(other)
        low = constant + sum(factor * (part.low if factor > 0 else part.high) for factor, part in parts)
        high = constant + sum(factor * (part.high if factor > 0 else part.low) for factor, part in parts)
        if max(-low, high) > limit:
            raise ProblemError(f"this sum could reach {max(low, high, key=abs):,}, past the limit of {LARGEST:,}")
        return Expression(self.model_id, low, high, parts, constant)

    def check_same_model(self, other: "Expression") -> None:
        if other.model_id != self.model_id:
            raise ProblemError("this mixes the variables of two models")

    def _times(self, other: Any) -> "Expression":
        if isinstance(other, Expression):
            raise TypeError(
                "two variables cannot be multiplied; list their products with model.table, or use & on conditions"
            )
        return self.plus(0, 0, whole_number(other))

    def _minus(self, other: Any, offset: int = 0, sign: int = 1) -> "Expression":
        difference = self.plus(-sign, other, sign, 2 * LARGEST)
        return difference.plus(1, offset, 1, 3 * LARGEST) if offset else difference

    def _unsupported(self, *_: object) -> NoReturn:
        raise TypeError("a model has only +, -, abs and * by an integer; state anything else with model.table")

    __add__ = __radd__ = _binary(lambda self, other: self.plus(1, other))
    __sub__ = _binary(lambda self, other: self.plus(-1, other))
    __rsub__ = _binary(lambda self, other: self.plus(1, other, -1))
    __mul__ = __rmul__ = _binary(_times)
    __eq__ = _binary(lambda self, other: Comparison(self._minus(other), is_equality=True))
    __ne__ = _binary(lambda self, other: ~(self == other))
    __le__ = _binary(lambda self, other: Comparison(self._minus(other)))
    __lt__ = _binary(lambda self, other: Comparison(self._minus(other, 1)))
    __ge__ = _binary(lambda self, other: Comparison(self._minus(other, 0, -1)))
    __gt__ = _binary(lambda self, other: Comparison(self._minus(other, 1, -1)))
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __pow__ = __rpow__ = _unsupported

    def __neg__(self) -> "Expression":
        return self.plus(0, 0, -1)

    def __pos__(self) -> "Expression":
        return self

    def __abs__(self) -> "Expression":
        return self if self.low >= 0 else -self if self.high <= 0 else Absolute(self)

    def __or__(self, other: Any) -> "Condition":
        raise TypeError("| and & join conditions, each in brackets of its own, as in (x == 1) | (y == 2)")

    __ror__ = __and__ = __rand__ = __or__

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "this has no truth value until the model is solved, so `and`, `or`, `not`, `if`, `in`, `min`, `max` and "
            "chained comparisons cannot be used; write &, | and ~, as in (0 <= x) & (x <= 3)"
        )

    def __index__(self) -> NoReturn:
        raise TypeError("a variable cannot be an index or an int; use model.table, or solution[x] after solving")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} from {self.low} to {self.high}>"


class Variable(Expression):
    def __init__(self, model_id: int, index: int, values: Sequence[int]) -> None:
        """`values` are in ascending order."""
        super().__init__(model_id, *((values[0], values[-1]) if values else (0, 0)))
        self.index, self.values = index, values

    def inputs(self) -> Sequence[Expression]:
        return ()

    def value(self, of: Callable[["Variable"], Any]) -> Any:
        return of(self)


class Absolute(Expression):
    def __init__(self, inner: Expression) -> None:
        super().__init__(inner.model_id, 0, max(-inner.low, inner.high))
        self.inner = inner

    def inputs(self) -> Sequence[Expression]:
        return (self.inner,)

    def value(self, of: Callable[[Variable], Any]) -> Any:
        return abs(self.inner.value(of))


class Condition(Expression):
    """As a number it is 1 if it holds, and else 0."""

    def __init__(self, model_id: int) -> None:
        super().__init__(model_id, 0, 1)

    def __invert__(self) -> "Condition":
        return Not(self)

    def _and(self, other: Any) -> "Condition":
        return All([self, self._as_condition(other)])

    def _or(self, other: Any) -> "Condition":
        return ~All([~self, ~self._as_condition(other)])

    def _as_condition(self, other: Any) -> "Condition":
        if isinstance(other, bool | np.bool_):
            return Comparison(Expression(self.model_id, int(not other), int(not other)))
        if not isinstance(other, Condition):
            return Expression.__or__(self, other)
        self.check_same_model(other)
        return other

    __and__ = __rand__ = _binary(_and)
    __or__ = __ror__ = _binary(_or)


class Comparison(Condition):
    """An expression is at most 0, or is 0."""

    def __init__(self, difference: Expression, is_equality: bool = False) -> None:
        super().__init__(difference.model_id)
        self.difference, self.is_equality = difference, is_equality

    def inputs(self) -> Sequence[Expression]:
        return (self.difference,)

    def value(self, of: Callable[[Variable], Any]) -> Any:
        return 1 * (operator.eq if self.is_equality else operator.le)(self.difference.value(of), 0)


class Not(Condition):
    def __init__(self, inner: Condition) -> None:
        super().__init__(inner.model_id)
        self.inner = inner

    def __invert__(self) -> Condition:
        return self.inner

    def inputs(self) -> Sequence[Expression]:
        return (self.inner,)

    def value(self, of: Callable[[Variable], Any]) -> Any:
        return 1 - self.inner.value(of)


class All(Condition):
    def __init__(self, conditions: Sequence[Condition]) -> None:
        super().__init__(conditions[0].model_id)
        self.conditions: list[Condition] = []
        for each in conditions:
            self.conditions += each.conditions if isinstance(each, All) else [each]

    def inputs(self) -> Sequence[Expression]:
        return self.conditions

    def value(self, of: Callable[[Variable], Any]) -> Any:
        return functools.reduce(operator.and_, (each.value(of) for each in self.conditions))


def variables_in(expression: Expression) -> Iterator[Variable]:
    """One may come several times."""
    if isinstance(expression, Variable):
        yield expression
    for each in expression.inputs():
        yield from variables_in(each)


class Array(np.ndarray):
    """An array of expressions. A comparison gives an array of conditions, where NumPy would ask for their truth."""

    def __array_ufunc__(self, ufunc: np.ufunc, method: Any, *inputs: Any, **kwargs: Any) -> Any:
        if ufunc in (np.equal, np.not_equal, np.less, np.less_equal, np.greater, np.greater_equal):
            kwargs["dtype"] = object
        inputs = tuple(as_array([each], ()) if isinstance(each, Expression) else each for each in inputs)
        if "out" in kwargs:
            kwargs["out"] = tuple(map(np.asarray, kwargs["out"]))
        result = getattr(ufunc, method)(*map(np.asarray, inputs), **kwargs)
        return result.view(Array) if isinstance(result, np.ndarray) else result

    def __array_function__(self, function: Any, kinds: Any, args: Any, keywords: Any) -> Any:
        result = super().__array_function__(function, kinds, args, keywords)
        return result.view(Array) if isinstance(result, np.ndarray) and result.dtype == object else result


def as_array(items: Sequence[object], shape: Any) -> Array:
    return np.fromiter(items, object, len(items)).reshape(shape).view(Array)
