"""Vectors and matrices of symbolic size, as functions from indices to scalar terms."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, overload

from proofs.kernel import build
from proofs.kernel.binding import Lambda, bind, fresh, substitute
from proofs.kernel.build import Between, Implies, Indicator, binder, parameter_name, sqrt
from proofs.kernel.sorts import INT, OUTCOME, REAL, FunctionSort
from proofs.kernel.terms import Operand, Term, as_term
from proofs.notation import matrices
from proofs.notation.displayed import Displayed

# Binders over the components of an array have this name, so that printers can hide the components.
COMPONENT = "#"
# The binder of a `partial` has this name, which tells a derivative in a symbol from one at a point.
PARTIAL = "∂"


class ShapeError(ValueError):
    """The shapes in an expression do not fit."""


@dataclass(frozen=True, eq=False, repr=False)
class Array(Displayed):
    """A vector (one size) or a matrix (two). Indices start at 1.

    `expression` records how it was built, if that is known. It means the same as the entries.
    """

    shape: tuple[Term, ...]
    entry: Callable[..., Term]
    expression: matrices.Expression | None = None

    __iter__ = None
    __array_ufunc__ = None

    def __getitem__(self, index: Operand | tuple[Operand, ...]) -> Term:
        indices = index if isinstance(index, tuple) else (index,)
        if len(indices) != len(self.shape):
            raise _shape_error(f"{_describe(self)} takes {len(self.shape)} indices, not {len(indices)}", self)
        return as_term(self.entry(*map(as_term, indices)))

    @property
    def tree(self) -> matrices.Expression:
        """The expression or, failing that, a leaf that holds the entries."""
        return self.expression or matrices.Entries(self.shape, self.entry)

    def map(self, change: Callable[[Term], Term], expression: matrices.Expression | None = None) -> Array:
        """Change each entry. `expression` is for a change that has a form of its own."""
        expression = expression or matrices.Entrywise(change, self.tree)
        return Array(self.shape, lambda *index: change(self[index]), expression)

    def paired(self, other: Array, join: Callable[[Term, Term], Term]) -> Array:
        """Join the entries of two arrays of one shape."""
        if type(other) is not Array:
            return other.paired(self, lambda theirs, mine: join(mine, theirs))
        return Array(self.shape, lambda *index: join(self[index], other[index]))

    def everywhere(self) -> Term:
        """For an array of formulas, that they all hold."""
        index = tuple(fresh(INT) for _ in self.shape)
        formula = self[index]
        for component, size in zip(index[::-1], self.shape[::-1], strict=True):
            formula = bind("forall", component, Implies(Between(1, component, size), formula), name=COMPONENT)
        return formula

    def total(self) -> Term:
        """The sum of all entries."""
        index = tuple(fresh(INT) for _ in self.shape)
        total = self[index]
        for component, size in zip(index[::-1], self.shape[::-1], strict=True):
            total = bind("sum", component, total, build.ONE, size, name=COMPONENT)
        return total

    def diagonal(self) -> Array:
        return Array(self.shape[:1], lambda j: self[j, j])

    def __add__(self, other: Array) -> Array:
        _require_same_shape("add", self, other)
        return Array(
            self.shape, lambda *index: self[index] + other[index], matrices.Plus(self.tree, other.tree)
        )

    __radd__ = __add__

    def __sub__(self, other: Array) -> Array:
        _require_same_shape("subtract", self, other)
        return Array(
            self.shape, lambda *index: self[index] - other[index], matrices.Minus(self.tree, other.tree)
        )

    def __neg__(self) -> Array:
        return self.map(lambda entry: -entry, matrices.Scaled(as_term(-1), self.tree))

    def __mul__(self, scalar: Operand) -> Array:
        if isinstance(scalar, Array):
            raise ShapeError("* scales an array by a number: use dot(u, v), outer(u, v) or A @ B")
        factor = as_term(scalar)
        return self.map(lambda entry: factor * entry, matrices.Scaled(factor, self.tree))

    __rmul__ = __mul__

    def __truediv__(self, scalar: Operand) -> Array:
        divisor = as_term(scalar)
        return self.map(lambda entry: entry / divisor, matrices.Scaled(1 / divisor, self.tree))

    def __matmul__(self, other: Array) -> Array:
        """A matrix times a matrix or a vector."""
        if isinstance(other, Row):
            return NotImplemented
        if len(self.shape) != 2 or not isinstance(other, Array) or self.shape[1] is not other.shape[0]:
            raise _shape_error(f"cannot multiply {_describe(self)} by {_describe(other)}", self, other)
        return Array(
            (self.shape[0], *other.shape[1:]),
            lambda row, *column: _contract(self.shape[1], lambda j: self[row, j] * other[(j, *column)]),
            matrices.Times(self.tree, other.tree),
        )

    @property
    def T(self) -> Any:
        """A matrix, or for a vector a Row."""
        if len(self.shape) == 1:
            return Row(self)
        return Array(self.shape[::-1], lambda row, column: self[column, row], matrices.Transposed(self.tree))


@dataclass(frozen=True, repr=False)
class Row(Displayed):
    """A transposed vector, as in `w.T @ w` and `u @ v.T`."""

    vector: Array
    __array_ufunc__ = None

    @property
    def entry(self) -> Callable[..., Term]:
        return self.vector.entry

    @property
    def T(self) -> Array:
        return self.vector

    def __add__(self, other: Row) -> Row:
        return Row(self.vector + _column(other))

    def __sub__(self, other: Row) -> Row:
        return Row(self.vector - _column(other))

    def __neg__(self) -> Row:
        return Row(-self.vector)

    def __mul__(self, scalar: Operand) -> Row:
        return Row(self.vector * scalar)

    __rmul__ = __mul__

    def __truediv__(self, scalar: Operand) -> Row:
        return Row(self.vector / scalar)

    def __matmul__(self, other: Array) -> Any:
        """A number, or with a matrix another Row."""
        is_a_matrix = isinstance(other, Array) and len(other.shape) == 2
        return Row(other.T @ self.vector) if is_a_matrix else dot(self.vector, other)

    def __rmatmul__(self, column: Array) -> Array:
        return outer(column, self.vector)


def _column(row: object) -> Array:
    if not isinstance(row, Row):
        raise ShapeError(f"a row cannot be combined with {_describe(row)}")
    return row.vector


@dataclass(frozen=True, eq=False)
class Arrays:
    """An indexed family of vectors or matrices."""

    shape: tuple[Term, ...]
    entry: Callable[..., Term]  # takes the member's indices, then the component's
    name: str = ""
    pattern: str = ""

    __iter__ = None

    def __getitem__(self, index: Operand | tuple[Operand, ...]) -> Array:
        member = index if isinstance(index, tuple) else (index,)

        def entry(*component: Term) -> Term:
            return self.entry(*member, *component)

        if not self.name:
            return Array(self.shape, entry)
        indices = tuple(map(as_term, member))
        return Array(self.shape, entry, matrices.Symbol(self.name, indices, self.shape, entry, self.pattern))


Quantity = TypeVar("Quantity", Term, Array)


def _describe(value: object) -> str:
    if not isinstance(value, Array):
        return "a row" if isinstance(value, Row) else "a scalar"
    kind = "vector of length" if len(value.shape) == 1 else "matrix of shape"
    return f"a {kind} {' × '.join(map(repr, value.shape))}"


def _shape_error(problem: str, *operands: object) -> ShapeError:
    """The message ends with the operands, if it is known how they were written."""
    if any(isinstance(operand, Array) and operand.expression is None for operand in operands):
        return ShapeError(problem)
    return ShapeError(f"{problem} ({' and '.join(map(repr, operands))})")


def _require_same_shape(verb: str, left: object, right: object) -> None:
    if not (isinstance(left, Array) and isinstance(right, Array) and left.shape == right.shape):
        raise _shape_error(f"cannot {verb} {_describe(left)} and {_describe(right)}", left, right)


def _length(value: Array) -> Term:
    if not isinstance(value, Array) or len(value.shape) != 1:
        raise _shape_error(f"expected a vector, but got {_describe(value)}", value)
    return value.shape[0]


def _contract(size: Term, body: build.Body) -> Term:
    return binder("sum", INT, body, 1, size, name=COMPONENT)


def Vector(length: Operand, entry: Callable[[Term], Operand]) -> Array:
    """The vector whose component j is `entry(j)`."""
    return Array((as_term(length),), lambda j: as_term(entry(j)))


def identity(size: Operand) -> Array:
    """The identity matrix."""
    side = as_term(size)
    return Array((side, side), lambda row, column: Indicator(build.Eq(row, column)), matrices.Identity(side))


def zeros(*shape: Operand) -> Array:
    """The zero vector of one size, or the zero matrix of two."""
    sizes = tuple(map(as_term, shape))
    return Array(sizes, lambda *_: build.ZERO, matrices.Zero(sizes))


def dot(left: Array, right: Array) -> Term:
    """The inner product of two vectors."""
    _require_same_shape("take the inner product of", left, right)
    _length(left)
    return left.paired(right, Term.__mul__).total()


def norm2(vector: Array) -> Term:
    """The squared Euclidean norm."""
    return _contract(_length(vector), lambda j: vector[j] ** 2)


def norm(vector: Array) -> Term:
    """The Euclidean norm."""
    return sqrt(norm2(vector))


def outer(left: Array, right: Array) -> Array:
    """The matrix u vᵀ."""
    return Array(
        (_length(left), _length(right)),
        lambda row, column: left[row] * right[column],
        matrices.Outer(left.tree, right.tree),
    )


def trace(matrix: Array) -> Term:
    """The sum of the diagonal of a square matrix."""
    if len(matrix.shape) != 2 or matrix.shape[0] is not matrix.shape[1]:
        raise _shape_error(f"a trace needs a square matrix, but got {_describe(matrix)}", matrix)
    return matrix.diagonal().total()


def pack(vector: Array) -> Term:
    """A vector as one term, to be the argument of an unknown function."""
    return binder("vector", INT, lambda j: vector[j], 1, _length(vector), name=COMPONENT)


def Eq(left: Operand | Array | Row, right: Operand | Array | Row) -> Term:
    """An equation. Arrays are equal when all their components are."""
    if isinstance(left, Row) or isinstance(right, Row):
        return Eq(_column(left), _column(right))
    if not isinstance(left, Array) and not isinstance(right, Array):
        return build.Eq(left, right)
    _require_same_shape("equate", left, right)
    assert isinstance(left, Array) and isinstance(right, Array)
    return left.paired(right, build.Eq).everywhere()


def bind_entries(op: str, variable: Term, body: Any, *rest: Operand, name: str = "") -> Any:
    """Bind `variable` in a scalar, or in each entry of an array."""
    if not isinstance(body, Array):
        return bind(op, variable, as_term(body), *map(as_term, rest), name=name)
    if any(variable in size.free for size in body.shape):
        raise ShapeError("the terms do not all have one shape")
    expression: matrices.Expression | None = None
    if op == "sum":
        low, high = map(as_term, rest)
        expression = matrices.Summed(variable, body.tree, low, high, name)
    elif op == "expect":
        expression = matrices.Expected(variable, body.tree)
    return Array(
        body.shape, lambda *index: bind_entries(op, variable, body[index], *rest, name=name), expression
    )


@overload
def Sum(high: Operand, body: Callable[[Term], Operand], low: Operand = 1) -> Term: ...
@overload
def Sum(high: Operand, body: Callable[[Term], Array], low: Operand = 1) -> Array: ...
def Sum(high: Operand, body: Callable[[Term], Any], low: Operand = 1) -> Any:
    """The sum of scalars or arrays from `low` to `high`; it is 0 when the range is empty."""
    index = fresh(INT)
    return bind_entries("sum", index, body(index), low, high, name=parameter_name(body))


@overload
def Expect(body: Callable[[Term], Operand]) -> Term: ...
@overload
def Expect(body: Callable[[Term], Array]) -> Array: ...
def Expect(body: Callable[[Term], Any]) -> Any:
    """The expectation of a scalar or array that depends on the outcome."""
    outcome = fresh(OUTCOME)
    return bind_entries("expect", outcome, body(outcome), name=parameter_name(body))


def partial(expression: Term, variable: Term) -> Term:
    """The derivative of `expression` in a real symbol, or in one entry such as `w[j]` of a family."""
    if variable.op != "apply":
        name = PARTIAL if variable.op == "symbol" else "t"
        return binder(
            "derivative", REAL, lambda t: substitute(expression, {variable: t}), variable, name=name
        )
    family, *place = variable.args
    assert isinstance(family.sort, FunctionSort)
    index = tuple(map(fresh, family.sort.parameters))
    here = Indicator(build.And(*map(build.Eq, index, place)))
    # The step starts at 0, written so that the derivative is defined only if the entry exists.
    return binder(
        "derivative",
        REAL,
        lambda t: substitute(expression, {family: Lambda(index, family(*index) + t * here)}),
        0 * variable,
        name=PARTIAL,
    )


def gradient(expression: Term, variable: Array) -> Array:
    """The `partial` derivatives in each entry of a declared vector or matrix."""
    return variable.map(lambda entry: partial(expression, entry))
