"""Exact arithmetic on unsigned integers in users' code.

Numba subtracts two `uint8` values as `uint64`, so that 1 - 2 is huge, and it compares a `uint64` with a signed integer
as floats. Here small unsigned integers count as signed, as they do in plain Python. A `uint64` that meets a signed
integer takes whichever of the two types suits the operation, and a value that this would change raises an error.
"""

import functools
import operator
from typing import Any

from numba import types

IN_PLACE = {
    operator.iadd: operator.add,
    operator.isub: operator.sub,
    operator.imul: operator.mul,
    operator.iand: operator.and_,
    operator.ior: operator.or_,
    operator.ixor: operator.xor,
    operator.ifloordiv: operator.floordiv,
    operator.imod: operator.mod,
    operator.ipow: operator.pow,
    operator.ilshift: operator.lshift,
}
ARITHMETIC = {operator.add: "sadd", operator.sub: "ssub", operator.mul: "smul"}  # with LLVM's names for them
BITWISE = {operator.and_, operator.or_, operator.xor}
DIVISIONS = {operator.floordiv, operator.mod, divmod}
EQUALITIES = {operator.eq, operator.ne}
ORDERINGS = {operator.lt, operator.le, operator.gt, operator.ge}
CHOICES = {min, max, range}
ADJUSTED = {*ARITHMETIC, *BITWISE, *DIVISIONS, *EQUALITIES, *ORDERINGS, *CHOICES, operator.pow}

INEXACT = (
    "this line mixes a uint64 with a signed integer, or takes it below zero, and the result would not be exact; "
    "use signed arrays, or write np.uint64(...) or np.int64(...) around the numbers to say which you mean"
)


def operation_of(function: Any) -> Any:
    """The operator or built-in function that numba's own description of one stands for."""
    key = getattr(function, "typing_key", function)
    return IN_PLACE.get(key, key)


def operand_types(operation: Any, operands: tuple[Any, ...]) -> tuple[Any, ...]:
    """The types that the operands are converted to before the operation."""
    kinds = [types.unliteral(each) for each in operands]
    if operation is operator.contains and kinds[1] in types.integer_domain:
        element = getattr(kinds[0], "dtype", None)
        is_mixed = element in types.integer_domain and types.uint64 in (element, kinds[1])
        return (operands[0], types.int64 if element in types.signed_domain else types.uint64) if is_mixed else operands
    if not (types.unsigned_domain.intersection(kinds) and set(kinds) <= {*types.integer_domain, types.boolean}):
        return operands
    if operation is operator.neg or (operation is operator.invert and kinds != [types.uint64]):
        return (types.int64,)
    if operation not in ADJUSTED:
        return operands
    stays_unsigned = (
        operation in BITWISE
        or operation in EQUALITIES
        or (operation in DIVISIONS and kinds[0] == types.uint64)
        or not types.signed_domain.intersection(kinds)
    )
    return (types.uint64 if types.uint64 in kinds and stays_unsigned else types.int64,) * len(kinds)


def loses_digits(sources: tuple[Any, ...], result: Any) -> bool:
    """Whether numba has made floats of values that were all integers, as it does for whole arrays and for tuples."""
    return "uint64" in str(sources) and "float" not in str(sources) and "float" in str(result)


class ExactTyping:
    """Numba's typing context, with the rules of this file."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, args: tuple[Any, ...], keywords: Any) -> Any:
        operation = operation_of(function)
        signature = self._context.resolve_function_type(function, operand_types(operation, args), keywords)
        return None if signature and operation in ADJUSTED and loses_digits(args, signature.return_type) else signature

    def unify_pairs(self, one: Any, other: Any) -> Any:
        """The type of a variable that is given both. One that starts at 0 and then takes a `uint64` is a `uint64`."""
        unified = self._context.unify_pairs(one, other)
        if not loses_digits((one, other), unified):
            return unified
        if isinstance(unified, types.Float):
            signed = other if types.unliteral(one) == types.uint64 else one
            return types.uint64 if getattr(signed, "literal_value", -1) >= 0 else types.int64
        return None

    def unify_types(self, *kinds: Any) -> Any:
        unified = self._context.unify_types(*kinds)
        return functools.reduce(self.unify_pairs, sorted(kinds, key=str)) if loses_digits(kinds, unified) else unified


class Guards:
    """Writes the tests that raise an error where a conversion or a result would be inexact, for one function.

    `code` is the `UsersLowering` of `internals`, which knows how numba represents statements and variables.
    """

    def __init__(self, code: Any) -> None:
        self.code, self.builder, self.type_of = code, code.builder, code.type_of
        self.masked: set[str] = set()  # the variables so far that hold the result of `&`, `|` or `^`

    def before_operation(self, operation: Any, operands: list[Any], target: Any) -> None:
        if operation in BITWISE:
            self.masked.add(target.name)
        if not any(self.type_of(each) in types.unsigned_domain for each in operands):
            return
        wanted = operand_types(operation, tuple(map(self.type_of, operands)))
        if operation in ORDERINGS | EQUALITIES:
            self.compare(operation, operands)
        elif operation in (*ARITHMETIC, operator.neg) and self.only_bits_matter(target, set()):
            return
        elif operation in (*ARITHMETIC, *DIVISIONS, *CHOICES, operator.neg, operator.pow):
            for operand, kind in zip(operands, wanted, strict=True):
                self.convert(operand, kind)
            if operation in ARITHMETIC and wanted[0] in types.integer_domain:
                self.calculate(operation, operands, wanted[0])

    def corrected(self, operation: Any, operands: list[Any], result: Any) -> Any:
        """The result of an operator. A signed comparison is the wrong way round for a `uint64` of 2**63 or more."""
        if operation in ORDERINGS and (pair := self.mixed(operands)):
            return self.builder.xor(result, self.has_top_bit(pair[0]))
        return result

    def only_bits_matter(self, variable: Any, seen: set[str]) -> bool:
        """Whether a value is only masked or stored as a `uint64`, as in `x & (x - 1)`, so that wrapping is right."""
        for operation, target in self.code.uses_of(variable) if variable.name not in seen else ():
            if operation is operator.setitem:
                is_harmless = getattr(self.type_of(target), "dtype", None) == types.uint64
            elif operation in (*ARITHMETIC, *BITWISE, operator.lshift, operator.invert):
                is_harmless = operation is operator.and_ or self.only_bits_matter(target, seen | {variable.name})
            else:
                is_harmless = False
            if not is_harmless:
                return False
        return True

    def convert(self, variable: Any, wanted: Any) -> None:
        kinds = {self.type_of(variable), wanted}
        if types.uint64 in kinds and kinds & types.signed_domain:
            self.code.refuse_if(self.has_top_bit(variable), INEXACT)

    def calculate(self, operation: Any, operands: list[Any], kind: Any) -> None:
        """Sums and products of two `uint64` wrap, as they do in NumPy."""
        if kind.signed or operation is operator.sub:
            instruction = getattr(self.builder, f"{ARITHMETIC[operation] if kind.signed else 'usub'}_with_overflow")
            self.code.refuse_if(self.builder.extract_value(instruction(*map(self.code.bits_of, operands)), 1), INEXACT)

    def compare(self, operation: Any, operands: list[Any]) -> None:
        """With both top bits set the signed number may be negative, or may be `1 << 63`.

        Only `(board & mask) == mask` shows that the bits are meant.
        """
        if (pair := self.mixed(operands)) and (operation in ORDERINGS or pair[0].name not in self.masked):
            self.code.refuse_if(self.builder.and_(*map(self.has_top_bit, pair)), INEXACT)

    def mixed(self, operands: list[Any]) -> list[Any] | None:
        """The `uint64` operand and the signed one, if there is one of each."""
        pair = sorted(operands, key=lambda each: self.type_of(each) != types.uint64)
        return pair if self.type_of(pair[0]) == types.uint64 and self.type_of(pair[1]) in types.signed_domain else None

    def has_top_bit(self, variable: Any) -> Any:
        bits = self.code.bits_of(variable)
        return self.builder.icmp_signed("<", bits, bits.type(0))
