"""sympy's matrix expressions as arrays. Its rows and columns count from 0, and ours from 1."""

from collections.abc import Callable
from functools import reduce
from operator import add
from typing import Any

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from proofs.kernel.binding import symbol
from proofs.kernel.build import ONE, And, Ne, Not
from proofs.kernel.sorts import INT, REAL, FunctionSort
from proofs.kernel.terms import Term
from proofs.notation import linear_algebra
from proofs.notation.arrays import Array, Eq, identity, trace, zeros
from proofs.notation.blocks import Matrix
from proofs.notation.linear_algebra import det, hadamard, inverse
from proofs.notation.statement import Declaration

_MAX_POWER = 8


def _orthogonal(matrix: Array) -> Term:
    unit = identity(matrix.shape[0])
    return And(Eq(matrix.T @ matrix, unit), Eq(matrix @ matrix.T, unit))


_PROPERTIES: dict[str, Callable[[Array], Term]] = {
    "symmetric": linear_algebra.symmetric,
    "invertible": lambda matrix: Ne(det(matrix), 0),
    "orthogonal": _orthogonal,
    "positive_definite": lambda m: And(linear_algebra.symmetric(m), linear_algebra.definite(m)),
}


def sizes_in(expression: Any) -> set[Any]:
    matrices = expression.atoms(sympy.MatrixSymbol, sympy.Identity, sympy.ZeroMatrix)
    return {name for matrix in matrices for size in matrix.shape for name in sympy.S(size).free_symbols}


def _is_a_matrix(expression: Any) -> bool:
    return isinstance(expression, sympy.MatrixExpr | sympy.MatrixBase)


class MatrixReader:
    """`scalar` reads the numbers in a matrix expression."""

    def __init__(self, scalar: Callable[[Any], Term]) -> None:
        self.scalar = scalar
        self.declarations: dict[Any, Declaration] = {}
        self._sizes: dict[Term, None] = {}

    def size_bounds(self) -> list[Term]:
        return [size >= 1 for size in self._sizes if size.free]

    def term(self, expression: Any) -> Term | None:
        """A number or a formula that is made from matrices, and None for any other."""
        match expression:
            case sympy.Trace():
                return trace(self.array(expression.arg))
            case sympy.Determinant():
                return det(self.array(expression.arg))
            case MatrixElement():
                return self.array(expression.parent)[tuple(self.scalar(i + 1) for i in expression.indices)]
            case sympy.Eq() | sympy.Ne() if any(map(_is_a_matrix, expression.args)):
                equation = Eq(*map(self.array, expression.args))
                return equation if isinstance(expression, sympy.Eq) else Not(equation)
            case sympy.AppliedPredicate() if expression.function.name in _PROPERTIES:
                return _PROPERTIES[expression.function.name](self.array(*expression.arguments))
        if _is_a_matrix(expression):
            raise ValueError(f"{expression} is a matrix, where a number is needed: take its entry [0, 0]")
        return None

    def array(self, expression: Any) -> Array:
        match expression:
            case sympy.MatrixSymbol():
                return self._symbol(expression)
            case sympy.Identity():
                return identity(self._shape(expression)[0])
            case sympy.ZeroMatrix():
                return zeros(*self._shape(expression))
            case sympy.MatrixBase():
                written = Matrix([[*map(self.scalar, row)] for row in expression.tolist()])
                return Array(self._shape(expression), written.entry) if expression.cols == 1 else written
            case sympy.Transpose():
                transposed: Array = self.array(expression.arg).T
                return transposed
            case sympy.MatAdd():
                return reduce(add, map(self.array, expression.args))
            case sympy.HadamardProduct():
                return reduce(hadamard, map(self.array, expression.args))
            case sympy.MatMul():
                product = reduce(_times, map(self.array, filter(_is_a_matrix, expression.args)))
                scale = [self.scalar(factor) for factor in expression.args if not _is_a_matrix(factor)]
                return reduce(lambda scaled, factor: scaled * factor, scale, product)
            case sympy.MatPow() if expression.exp.is_Integer and 0 < abs(expression.exp) <= _MAX_POWER:
                base = self.array(expression.base)
                return reduce(_times, [base if expression.exp > 0 else inverse(base)] * abs(expression.exp))
        raise ValueError(f"{expression} is not supported as a matrix ({type(expression).__name__})")

    def _shape(self, matrix: Any) -> tuple[Term, ...]:
        shape = tuple(self.scalar(sympy.S(size)) for size in matrix.shape)
        self._sizes |= dict.fromkeys(shape)
        return shape

    def _symbol(self, matrix: Any) -> Array:
        shape, function = self._shape(matrix), symbol(matrix.name, FunctionSort((INT, INT), REAL))
        self.declarations[matrix] = Declaration(function, tuple((ONE, size) for size in shape), axes=2)
        return Array(shape, function)


def _times(left: Array, right: Array) -> Array:
    """A sum over one index is left out, so that u vᵀ is the outer product."""
    if left.shape[1] is ONE is right.shape[0]:
        return Array((left.shape[0], right.shape[1]), lambda i, j: left[i, 1] * right[1, j])
    return left @ right
