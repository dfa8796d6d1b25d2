"""What a form can stand for, and arithmetic on those things."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from proofs.kernel.binding import fresh, substitute
from proofs.kernel.build import ONE, ZERO, Not
from proofs.kernel.sorts import INT
from proofs.kernel.terms import BINDERS, Term, node
from proofs.notation import arrays
from proofs.notation.arrays import Array, ShapeError
from proofs.notation.arrays import Row as Row
from proofs.notation.blocks import Blocks, outer_of_blocks
from proofs.notation.linear_algebra import definite, semidefinite
from proofs.reader.limits import MAX_BINDERS, MAX_TERM_SIZE, Misfit, PastALimit, Unread
from proofs.reader.resolve.expressions import DEFINITE


@dataclass(frozen=True)
class Identity:
    """A multiple of the identity matrix, of the size that its place needs."""

    scale: Term = ONE


class NoProduct(Misfit):
    """Two arrays cannot be multiplied."""


Value = Term | Array | Row | Identity
_ORDERS = {"<": "lt", r"\le": "le", ">": "lt", r"\ge": "le"} | {
    sign: "le" if "eq" in sign else "lt" for sign in DEFINITE
}


def described(value: Value) -> str:
    match value:
        case Term():
            return "a number"
        case Row(vector):
            return f"a row of length {vector.shape[0]!r}"
        case Identity():
            return "a matrix"
    kind = "a vector of length" if len(value.shape) == 1 else "a matrix of shape"
    return f"{kind} {' × '.join(map(repr, value.shape))}"


def scalar(value: Value, what: str) -> Term:
    if not isinstance(value, Term):
        raise Misfit(f"{what} must be a number, not {described(value)}")
    return value


def array_of(value: Value) -> Array | None:
    return value.vector if isinstance(value, Row) else value if isinstance(value, Array) else None


def any_entry(value: Value) -> Term:
    if array := array_of(value):
        return array[tuple(fresh(INT) for _ in array.shape)]
    return value.scale if isinstance(value, Identity) else scalar(value, "")


def entrywise(value: Value, change: Callable[[Term], Term]) -> Value:
    match value:
        case Term():
            return change(value)
        case Row(vector):
            return Row(settled(vector.map(change)))
        case Identity():
            raise Unread("the size of the identity matrix is not clear")
    return settled(value.map(change))


def linear(value: Value, change: Callable[[Term], Term]) -> Value:
    """As `entrywise`, for a change that keeps zeros."""
    return Identity(change(value.scale)) if isinstance(value, Identity) else entrywise(value, change)


def settled(array: Array) -> Array:
    """The same array, with its entry worked out once: nested closures would do it again for every use."""
    index = tuple(fresh(INT) for _ in array.shape)
    entry = within_limits(array[index])
    return replace(array, entry=lambda *at: substitute(entry, dict(zip(index, at, strict=True))))


def within_limits(term: Term) -> Term:
    if term.size > MAX_TERM_SIZE:
        raise PastALimit(f"it has more than {MAX_TERM_SIZE:,} parts when it is written out")
    if term.size > 3 * MAX_BINDERS and _depth(term, {}) > MAX_BINDERS:
        raise PastALimit(f"its sums, matrix products and derivatives are nested more than {MAX_BINDERS} deep")
    return term


def _depth(term: Term, known: dict[Term, int]) -> int:
    if term not in known:
        known[term] = (term.op in BINDERS) + max((_depth(arg, known) for arg in term.args), default=0)
    return known[term]


def transposed(value: Value) -> Value:
    match value:
        case Row(vector):
            return vector
        case Array():
            return Row(value) if len(value.shape) == 1 else value.T
    return value


def _like(value: Value, other: Value) -> Value:
    """0 and I take the shape of what they meet."""
    array = array_of(other)
    if value is ZERO and isinstance(other, Identity):
        return Identity(ZERO)
    if value is ZERO and array:
        return Row(arrays.zeros(*array.shape)) if isinstance(other, Row) else arrays.zeros(*array.shape)
    if isinstance(value, Identity) and array and len(array.shape) == 2 and array.shape[0] is array.shape[1]:
        unit = arrays.identity(array.shape[0])
        return unit if value.scale is ONE else unit * value.scale
    return value


def combined(left: Value, right: Value, join: Callable[[Term, Term], Term], verb: str) -> Value:
    """Entry by entry, for two values of one shape."""
    left, right = _like(left, right), _like(right, left)
    if isinstance(left, Term) and isinstance(right, Term):
        return join(left, right)
    if isinstance(left, Identity) and isinstance(right, Identity):
        return Identity(join(left.scale, right.scale))
    first, second = array_of(left), array_of(right)
    if (
        not first
        or not second
        or isinstance(left, Row) != isinstance(right, Row)
        or first.shape != second.shape
    ):
        raise Misfit(f"cannot {verb} {described(left)} and {described(right)}")
    result = first.paired(second, join)
    return Row(result) if isinstance(left, Row) else result


def added(left: Value, right: Value) -> Value:
    if isinstance(left, Array) and isinstance(right, Array) and left.shape == right.shape:
        return left + right
    return combined(left, right, Term.__add__, "add")


def multiplied(factors: Sequence[Value], dots: Sequence[bool]) -> Value:
    """From left to right. A row that fits nothing before it waits for the vector after it."""
    stack: list[Value] = []
    for has_a_dot, factor in zip((False, *dots), factors, strict=True):
        while stack and (product := _product(stack[-1], factor, has_a_dot)) is not None:
            stack.pop()
            factor, has_a_dot = product, False
        if stack and not isinstance(factor, Row):
            raise NoProduct(f"cannot multiply {described(stack[-1])} by {described(factor)}")
        stack.append(factor)
    if len(stack) > 1:
        raise NoProduct(f"cannot multiply {described(stack[-2])} by {described(stack[-1])}")
    return stack[0]


def _product(left: Value, right: Value, has_a_dot: bool) -> Value | None:
    if isinstance(left, Term):
        return right * left if isinstance(right, Array) else linear(right, lambda entry: left * entry)
    if isinstance(right, Term):
        return left * right if isinstance(left, Array) else linear(left, lambda entry: entry * right)
    if isinstance(left, Identity):
        return (
            None
            if isinstance(right, Row)
            else right
            if left.scale is ONE
            else _product(left.scale, right, False)
        )
    if isinstance(right, Identity):
        is_a_column = isinstance(left, Array) and len(left.shape) == 1
        return None if is_a_column else left if right.scale is ONE else _product(left, right.scale, False)
    try:
        return _of_arrays(left, right, has_a_dot)
    except ShapeError:
        return None


def _of_arrays(left: Array | Row, right: Array | Row, has_a_dot: bool) -> Value | None:
    if isinstance(right, Row):
        if isinstance(left, Row):
            return within_limits(arrays.dot(left.vector, right.vector)) if has_a_dot else None
        if isinstance(left, Blocks) and isinstance(right.vector, Blocks) and len(left.shape) == 1:
            return outer_of_blocks(left, right.vector)
        return arrays.outer(left, right.vector)
    if isinstance(left, Row):
        is_a_vector = len(right.shape) == 1
        return (
            within_limits(arrays.dot(left.vector, right))
            if is_a_vector
            else Row(settled(right.T @ left.vector))
        )
    if len(left.shape) == len(right.shape) == 1 and has_a_dot:
        return within_limits(arrays.dot(left, right))
    return settled(left @ right)


def for_each_entry(value: Value, test: Callable[[Term], Term]) -> Term:
    array = array_of(value)
    return test(scalar(value, "it")) if array is None else array.map(test).everywhere()


def total(value: Value) -> Term:
    """The sum of all entries."""
    array = array_of(value)
    return scalar(value, "it") if array is None else within_limits(array.total())


def square(value: Value, what: str) -> Array:
    if not isinstance(value, Array) or len(value.shape) != 2 or value.shape[0] is not value.shape[1]:
        raise Misfit(f"{what} needs a square matrix of known size, not {described(value)}")
    return value


def compared(sign: str, left: Value, right: Value) -> Term:
    """Arrays are equal, or in order, entry by entry."""
    if sign == r"\ne":
        return Not(compared("=", left, right))
    if sign in (">", r"\ge", r"\succ", r"\succeq"):
        left, right = right, left
    if sign in DEFINITE and (is_matrix(left) or is_matrix(right)):
        gap = combined(right, left, Term.__sub__, "compare")
        if isinstance(gap, Identity):
            return node(_ORDERS[sign], ZERO, gap.scale)
        return (definite if _ORDERS[sign] == "lt" else semidefinite)(
            square(right if left is ZERO else gap, "an order")
        )
    op = "eq" if sign == "=" else _ORDERS[sign]
    if op != "eq" and (is_matrix(left) or is_matrix(right)):
        raise Unread("an order between matrices is not read")
    if op != "eq" and isinstance(right, Term) and array_of(left):
        return for_each_entry(left, lambda entry: node(op, entry, right))
    if op != "eq" and isinstance(left, Term) and array_of(right):
        return for_each_entry(right, lambda entry: node(op, left, entry))
    pairs = combined(left, right, lambda a, b: node(op, a, b), "compare")
    return pairs.scale if isinstance(pairs, Identity) else for_each_entry(pairs, lambda formula: formula)


def is_matrix(value: Value) -> bool:
    return isinstance(value, Identity) or (isinstance(value, Array) and len(value.shape) == 2)
