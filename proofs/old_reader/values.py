"""Arithmetic on numbers, vectors and matrices, with the shapes checked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

from proofs.kernel.binding import fresh
from proofs.kernel.build import ONE, ZERO, Add, Mul, Ne, Not, inv
from proofs.kernel.sorts import INT
from proofs.kernel.terms import BINDERS, Term, as_term
from proofs.notation.arrays import Array, Eq, dot, identity, outer
from proofs.old_reader.limits import MAX_BINDERS, MAX_TERM_SIZE, Unread

_MAX_MATRIX_POWER = 8
_COMPARISONS: dict[str, Callable[[Term, Term], Term]] = {
    "=": Eq,
    r"\ne": Ne,
    r"\le": Term.__le__,
    "<": Term.__lt__,
    r"\ge": Term.__ge__,
    ">": Term.__gt__,
}


@dataclass(frozen=True)
class Row:
    """A transposed vector."""

    column: Array


@dataclass(frozen=True)
class Identity:
    """A multiple of `I`, whose size is not known yet."""

    scale: Term = ONE


@dataclass(frozen=True)
class Divisor:
    """What follows a slash, among the factors of a product."""

    value: Term


Value = Term | Array | Row | Identity


class Misfit(Unread):
    """Shapes do not fit. Another guess at an undeclared name among the operands may mend that."""

    def __init__(self, action: str, *operands: Value) -> None:
        for operand in operands:
            action = action.replace("{}", described(operand), 1)
        super().__init__(action)
        self.operands = operands


def described(value: Value) -> str:
    if isinstance(value, Term | Identity):
        return "a number" if isinstance(value, Term) else "an identity matrix of unknown size"
    kind = (
        "matrix of shape"
        if len(shape_of(value)) == 2
        else "row " * isinstance(value, Row) + "vector of length"
    )
    return f"a {kind} {' × '.join(map(repr, shape_of(value)))}"


def shape_of(value: Value) -> tuple[Term, ...]:
    return value.shape if isinstance(value, Array) else value.column.shape if isinstance(value, Row) else ()


def any_entry(value: Value) -> Term:
    """An entry at unspecified indices, to see what a value depends on."""
    if isinstance(value, Term | Identity):
        return value if isinstance(value, Term) else value.scale
    return (value.column if isinstance(value, Row) else value)[tuple(fresh(INT) for _ in shape_of(value))]


def entrywise(value: Value, change: Callable[[Term], Term]) -> Value:
    """Apply a linear map of numbers to each entry."""
    if isinstance(value, Row):
        return Row(value.column.map(change))
    if isinstance(value, Identity):
        return Identity(change(value.scale))
    return change(value) if isinstance(value, Term) else value.map(change)


def scalar(value: Value, role: str) -> Term:
    if not isinstance(value, Term):
        raise Misfit(f"{role} must be a number, not {{}}", value)
    return value


def vector(value: Value, role: str) -> Array:
    if not isinstance(value, Array) or len(value.shape) != 1:
        raise Misfit(f"{role} must be a vector, not {{}}", value)
    return value


def negated(value: Value) -> Value:
    if isinstance(value, Term) and value.op == "number":
        return as_term(-value.data)
    return entrywise(value, Term.__neg__)


def transposed(value: Value) -> Value:
    if isinstance(value, Array):
        return value.T if len(value.shape) == 2 else Row(value)
    return value.column if isinstance(value, Row) else value


def alike(action: str, left: Value, right: Value) -> tuple[Value, Value]:
    """Both in one shape, which `0` and `I` take from the other."""

    def fitted(value: Value, other: Value) -> Value:
        shape = shape_of(other)
        if value is ZERO and not isinstance(other, Term):
            return entrywise(other, lambda _: ZERO)
        if isinstance(value, Identity) and len(shape) == 2 and shape[0] is shape[1]:
            return identity(shape[0]) if value.scale is ONE else identity(shape[0]) * value.scale
        return value

    first, second = fitted(left, right), fitted(right, left)
    if type(first) is not type(second) or shape_of(first) != shape_of(second):
        raise Misfit(f"cannot {action} {{}} and {{}}", left, right)
    return first, second


def added(values: Sequence[Value]) -> Value:
    numbers = [value for value in values if isinstance(value, Term)]
    return Add(*numbers) if len(numbers) == len(values) else reduce(_plus, values)


def _plus(left: Value, right: Value) -> Value:
    match alike("add", left, right):
        case Row(first), Row(second):
            return Row(first + second)
        case Identity(first_scale), Identity(second_scale):
            return Identity(first_scale + second_scale)
        case Array() as first, Array() as second:
            return first + second
        case _:
            return ZERO if left is right is ZERO else scalar(left, "a term") + scalar(right, "a term")


def quotient(numerator: Value, denominator: Value) -> Value:
    return multiplied([numerator, Divisor(scalar(denominator, "a divisor"))])


def multiplied(factors: Sequence[Value | Divisor]) -> Value:
    """Factors side by side. A row that meets a column gives a number, wherever in the run they stand."""
    numbers: list[Term] = []
    arrays: list[Value] = []
    divisors: list[Term] = []
    for factor in factors:
        if isinstance(factor, Divisor):
            exact = numbers and numbers[-1].op == factor.value.op == "number" and factor.value is not ZERO
            if exact and not arrays:
                numbers[-1] = as_term(numbers[-1].data / factor.value.data)
            else:
                (divisors if arrays else numbers).append(inv(factor.value))
        elif isinstance(factor, Term):
            numbers.append(factor)
        elif arrays and isinstance(arrays[-1], Row) and not isinstance(factor, Row):
            result = _times(arrays.pop(), factor)
            numbers.append(result) if isinstance(result, Term) else arrays.append(result)
        else:
            arrays.append(factor)
    if not arrays:
        return Mul(*numbers, *divisors)
    return entrywise(
        reduce(_times, arrays), lambda entry: Mul(*numbers, *[entry] * (entry is not ONE), *divisors)
    )


def _times(left: Value, right: Value) -> Value:
    if isinstance(left, Identity | Term) or isinstance(right, Identity):
        scale, other = (left, right) if isinstance(left, Identity | Term) else (right, left)
        factor = any_entry(scale)
        return other if factor is ONE else entrywise(other, lambda entry: factor * entry)
    is_column = isinstance(left, Array) and len(left.shape) == 1
    if isinstance(left, Array) and is_column and isinstance(right, Row):
        return outer(left, right.column)
    if isinstance(right, Array) and not is_column and shape_of(left)[-1] is right.shape[0]:
        if isinstance(left, Array):
            return left @ right
        return dot(left.column, right) if len(right.shape) == 1 else Row(right.T @ left.column)
    raise Misfit("cannot multiply {} by {}", left, right)


def inner_product(left: Value, right: Value) -> Term:
    first, second = alike("take the inner product of", left, right)
    return dot(
        vector(first, "each side of an inner product"), vector(second, "each side of an inner product")
    )


def entrywise_product(left: Value, right: Value) -> Value:
    first, second = alike("take the entrywise product of", left, right)
    if not isinstance(first, Array) or not isinstance(second, Array):
        raise Misfit("an entrywise product needs vectors or matrices, not {} and {}", left, right)
    return Array(first.shape, lambda *at: first[at] * second[at])


def dotted(runs: Sequence[Sequence[Value | Divisor]]) -> Value:
    """Runs of factors with a dot between them, which between two vectors is their inner product."""
    if len(runs) == 1 or all(isinstance(factor, Term | Divisor) for run in runs for factor in run):
        return multiplied([factor for run in runs for factor in run])
    values = [*map(multiplied, runs)]
    columns = [k for k, value in enumerate(values) if isinstance(value, Array) and len(value.shape) == 1]
    if len(columns) == 2 and sum(not isinstance(value, Term) for value in values) == 2:
        second = values.pop(columns[1])
        values[columns[0]] = inner_product(values[columns[0]], second)
    return multiplied(values)


def raised(base: Value, exponent: Term) -> Value:
    if isinstance(base, Term):
        return base**exponent
    shape = shape_of(base)
    if len(shape) == 2 and exponent.op == "number" and exponent.data < 0:
        raise Unread("matrix inverses are not read")
    small = exponent.op == "number" and exponent.data in range(1, _MAX_MATRIX_POWER + 1)
    if len(shape) != 2 or not small:
        raise Misfit("cannot raise {} to this power", base)
    return multiplied([base] * int(exponent.data))


def related(left: Value, relation: str, right: Value) -> Term:
    first, second = (v.column if isinstance(v, Row) else v for v in alike("compare", left, right))
    if isinstance(first, Term) and isinstance(second, Term):
        return _COMPARISONS[relation](first, second)
    if isinstance(first, Identity) or isinstance(second, Identity) or relation not in ("=", r"\ne"):
        raise Misfit(f"{relation} does not compare {{}} with {{}}", left, right)
    return Eq(first, second) if relation == "=" else Not(Eq(first, second))


def within_limit(term: Term) -> Term:
    """The term, unless it would be too long or too deep with every shared part written out."""
    if term.size > MAX_TERM_SIZE:
        raise Unread(f"with its definitions written out it has more than {MAX_TERM_SIZE:,} parts")
    if _binder_depth(term) > MAX_BINDERS:
        raise Unread(f"sums, matrix products and derivatives are nested more than {MAX_BINDERS} deep in it")
    return term


@lru_cache(maxsize=1 << 14)
def _binder_depth(term: Term) -> int:
    return (term.op in BINDERS) + max(map(_binder_depth, term.args), default=0)
