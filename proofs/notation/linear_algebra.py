"""Inverses, determinants, diagonals, entrywise products, and what can be said of a matrix."""

from collections.abc import Callable, Sequence

from proofs.kernel import build
from proofs.kernel.build import ONE, Add, And, Det, Indicator, InverseEntry, sqrt
from proofs.kernel.terms import Term
from proofs.notation.arrays import Array, Eq, ShapeError
from proofs.notation.blocks import Blocks, Matrix

_MAX_WRITTEN_OUT = 5  # a determinant of this size has 120 terms
_MAX_SMALL = 3  # for a matrix that is only named, beyond which its algebra is quicker than its entries


def _side(matrix: Array, what: str) -> Term:
    if not isinstance(matrix, Array) or len(matrix.shape) != 2 or matrix.shape[0] is not matrix.shape[1]:
        raise ShapeError(f"{what} needs a square matrix, but got {matrix!r}")
    return matrix.shape[0]


def _lines(matrix: Array) -> list[int] | None:
    """The rows of a small matrix of known size."""
    size = matrix.shape[0]
    is_of_blocks = isinstance(matrix, Blocks) and not matrix.is_of_numbers
    is_small = size.op == "number" and 1 <= size.data <= (
        _MAX_WRITTEN_OUT if isinstance(matrix, Blocks) else _MAX_SMALL
    )
    return [*range(1, int(size.data) + 1)] if is_small and not is_of_blocks else None


def _minor(entry: Callable[[int, int], Term], rows: Sequence[int], columns: Sequence[int]) -> Term:
    if len(rows) < 2:
        return entry(rows[0], columns[0]) if rows else ONE
    terms = [
        entry(rows[0], column) * _minor(entry, rows[1:], [other for other in columns if other != column])
        for column in columns
    ]
    return Add(*(-term if position % 2 else term for position, term in enumerate(terms)))


def det(matrix: Array) -> Term:
    """The determinant of a square matrix."""
    size = _side(matrix, "a determinant")
    if lines := _lines(matrix):
        return _minor(lambda i, j: matrix[i, j], lines, lines)
    return Det(size, matrix.entry)


def inverse(matrix: Array) -> Array:
    """The inverse of a square matrix. It has a value only where the determinant is not 0."""
    size = _side(matrix, "an inverse")
    if not (lines := _lines(matrix)):
        return Array(matrix.shape, lambda i, j: InverseEntry(size, matrix.entry, i, j))

    def cofactor(row: int, column: int) -> Term:
        rows, columns = ([other for other in lines if other != line] for line in (row, column))
        minor = _minor(lambda i, j: matrix[i, j], rows, columns)
        return -minor if (row + column) % 2 else minor

    return Matrix([[cofactor(column, row) for column in lines] for row in lines]) / det(matrix)


def diag(array: Array) -> Array:
    """The diagonal matrix of a vector, or the diagonal of a square matrix."""
    if not isinstance(array, Array) or len(array.shape) == 2:
        _side(array, "a diagonal")
        return array.diagonal()
    if isinstance(array, Blocks) and (lines := _lines(array)):
        return Matrix([[array[i] if i == j else 0 for j in lines] for i in lines])
    return Array(array.shape * 2, lambda i, j: Indicator(build.Eq(i, j)) * array[i])


def hadamard(left: Array, right: Array) -> Array:
    """The entrywise product of two vectors or matrices."""
    if not isinstance(left, Array) or not isinstance(right, Array) or left.shape != right.shape:
        raise ShapeError(f"an entrywise product needs one shape, but got {left!r} and {right!r}")
    return left.paired(right, Term.__mul__)


def frobenius_norm(matrix: Array) -> Term:
    """The square root of the sum of the squared entries."""
    return sqrt(matrix.map(lambda entry: entry**2).total())


def symmetric(matrix: Array) -> Term:
    """The formula A = Aᵀ."""
    _side(matrix, "symmetry")
    return Eq(matrix, matrix.T)


def semidefinite(matrix: Array) -> Term:
    """vᵀAv ≥ 0 for all v. It does not say that A is symmetric."""
    return build.Definite(_side(matrix, "definiteness"), matrix.entry, strictly=False)


def definite(matrix: Array) -> Term:
    """vᵀAv > 0 for all v but 0. It does not say that A is symmetric."""
    return And(semidefinite(matrix), build.Definite(matrix.shape[0], matrix.entry, strictly=True))
