"""Matrices that are written out, entry by entry or block by block. Arithmetic on them goes by blocks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from proofs.kernel.binding import fresh, substitute
from proofs.kernel.build import ONE, ZERO, Add, And, Ite
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Operand, Term, as_term
from proofs.notation import matrices
from proofs.notation.arrays import Array, Row, ShapeError, identity
from proofs.notation.patterns import Axis, replaced

Sizes = tuple[Term, ...]
Cells = tuple[tuple[Array, ...], ...]
Block = Operand | Array | Row


@dataclass(frozen=True, eq=False, repr=False)
class Blocks(Array):
    """Each cell is a matrix. A number is one of size 1 × 1, and a vector has one column."""

    cells: Cells = ()

    @property
    def heights(self) -> Sizes:
        return tuple(row[0].shape[0] for row in self.cells)

    @property
    def widths(self) -> Sizes:
        return tuple(cell.shape[1] for cell in self.cells[0])

    @property
    def is_of_numbers(self) -> bool:
        return all(size is ONE for size in (*self.heights, *self.widths))

    def __getitem__(self, index: Operand | tuple[Operand, ...]) -> Term:
        """The formula for the entries would give the nearest one for an index that is out of range."""
        places = map(as_term, index if isinstance(index, tuple) else (index,))
        for place, size in zip(places, self.shape, strict=False):
            if place.op == "number" and (place.data < 1 or (size.op == "number" and place.data > size.data)):
                raise ShapeError(f"the index {place!r} is not in 1, …, {size!r}")
        return super().__getitem__(index)

    def _like(self, cell: Callable[[int, int], Array]) -> Blocks:
        return _assembled(len(self.heights), len(self.widths), cell, is_a_vector=len(self.shape) == 1)

    def map(self, change: Callable[[Term], Term], expression: matrices.Expression | None = None) -> Blocks:
        return self._like(lambda r, c: self.cells[r][c].map(change))

    def paired(self, other: Array, join: Callable[[Term, Term], Term]) -> Blocks:
        if not isinstance(other, Array) or other.shape != self.shape:
            raise ShapeError("the two arrays do not have one shape")
        theirs = _cut(other, self.heights, self.widths)
        return self._like(lambda r, c: self.cells[r][c].paired(theirs[r][c], join))

    def everywhere(self) -> Term:
        return And(*(cell if isinstance(cell, Term) else cell.everywhere() for cell in self._squeezed()))

    def total(self) -> Term:
        return Add(*(cell if isinstance(cell, Term) else cell.total() for cell in self._squeezed()))

    def _squeezed(self) -> Iterator[Term | Array]:
        return (_squeezed(cell) for row in self.cells for cell in row)

    def diagonal(self) -> Array:
        square = _cut(self, self.heights, self.heights)
        return _assembled(len(square), 1, lambda r, _: _as_matrix(square[r][r].diagonal()), is_a_vector=True)

    def __add__(self, other: Array) -> Array:
        return self.paired(other, Term.__add__)

    __radd__ = __add__

    def __sub__(self, other: Array) -> Array:
        return self.paired(other, Term.__sub__)

    def __rsub__(self, other: Array) -> Array:
        return self.paired(other, Term.__rsub__)

    def __matmul__(self, other: Array) -> Array:
        return NotImplemented if isinstance(other, Row) else _product(self, other, self.widths)

    def __rmatmul__(self, other: Array) -> Array:
        return _product(other, self, self.heights)

    @property
    def T(self) -> Any:
        if len(self.shape) == 1:
            return Row(self)
        return _assembled(len(self.widths), len(self.heights), lambda r, c: self.cells[c][r].T)


def Matrix(rows: Sequence[Sequence[Block]]) -> Blocks:
    """`Matrix([[a, b], [c, d]])`, of numbers or of blocks. With one column of vectors, it is a vector."""
    cells = [[_as_matrix(block) for block in row] for row in rows]
    if not cells or len({len(row) for row in cells}) != 1 or not cells[0]:
        raise ShapeError("the rows of a matrix must have one length")
    for lines, axis in ((cells, 0), (zip(*cells, strict=True), 1)):
        if any(len({cell.shape[axis] for cell in line}) > 1 for line in lines):
            raise ShapeError("the blocks of a matrix do not fit together")
    is_a_vector = len(cells[0]) == 1 and cells[0][0].shape[1] is ONE
    return _assembled(len(cells), len(cells[0]), lambda r, c: cells[r][c], is_a_vector=is_a_vector)


def shape_of(block: Block) -> Sizes:
    return _as_matrix(block).shape


def _as_matrix(block: Block) -> Array:
    if isinstance(block, Row):
        return Array((ONE, *block.vector.shape), lambda _, j: block.vector[j])
    if not isinstance(block, Array):
        return Array((ONE, ONE), lambda *_: as_term(block))
    if len(block.shape) == 1:
        return Array((*block.shape, ONE), lambda i, _: block[i])
    return Array(block.shape, block.entry)


def _squeezed(cell: Array) -> Term | Array:
    height, width = cell.shape
    if width is ONE:
        return cell[1, 1] if height is ONE else Array((height,), lambda i: cell[i, 1])
    return Array((width,), lambda j: cell[1, j]) if height is ONE else cell


def _settled(cell: Array) -> Array:
    """With its entry worked out once, since each use of a nested closure would do it again."""
    index = tuple(ONE if size is ONE else fresh(INT) for size in cell.shape)
    entry = cell[index]
    return Array(
        cell.shape,
        lambda *at: substitute(
            entry, {old: new for old, new in zip(index, at, strict=True) if old is not ONE}
        ),
    )


def _assembled(
    rows: int, columns: int, cell: Callable[[int, int], Array], *, is_a_vector: bool = False
) -> Blocks:
    cells = tuple(tuple(_settled(cell(r, c)) for c in range(columns)) for r in range(rows))
    heights, widths = [row[0].shape[0] for row in cells], [first.shape[1] for first in cells[0]]

    def entry(row: Term, column: Term = ONE) -> Term:
        return _picked(row, heights, lambda r, i: _picked(column, widths, lambda c, j: cells[r][c][i, j]))

    shape = (_sum(heights),) if is_a_vector else (_sum(heights), _sum(widths))
    return Blocks(shape, entry, cells=cells)


def _sum(sizes: Sequence[Term]) -> Term:
    return as_term(sum(size.data for size in sizes)) if all(s.op == "number" for s in sizes) else Add(*sizes)


def _picked(index: Term, sizes: Sequence[Term], inside: Callable[[int, Term], Term], first: int = 0) -> Term:
    """The value in the part that the index falls in, at its place there."""
    start, end = _sum(sizes[:first]), _sum(sizes[: first + 1])
    here = inside(first, _shifted(index, start) if first else index)
    if first == len(sizes) - 1:
        return here
    if index.op == end.op == "number":
        return here if index.data <= end.data else _picked(index, sizes, inside, first + 1)
    return Ite(index <= end, here, _picked(index, sizes, inside, first + 1))


def _shifted(index: Term, start: Term) -> Term:
    return _sum([index, as_term(-start.data) if start.op == "number" else -start])


def parts_along(entry: Term, axis: Axis) -> list[tuple[Term, Axis]]:
    """The blocks that `_picked` chose from, each with an axis of its own. Any other entry is one block."""
    index, size = axis
    ends, parts, rest = list[Term](), list[Term](), entry
    while rest.op == "ite" and rest.args[0].op == "le" and rest.args[0].args[0] is index:
        condition, part, rest = rest.args
        ends.append(condition.args[1])
        parts.append(part)
    ends.append(size)
    if all(end.op == "number" for end in ends):
        sizes = tuple(as_term(end.data - start.data) for start, end in pairwise([ZERO, *ends]))
    else:
        sizes = size.args if size.op == "add" else ()
    is_in_order = all(part.data > 0 for part in sizes if part.op == "number")
    if not parts or not is_in_order or ends != [_sum(sizes[: k + 1]) for k in range(len(sizes))]:
        return [(entry, axis)]
    own = fresh(INT)
    places = [index, *(_shifted(index, start) for start in ends[:-1])]
    blocks = [replaced(part, place, own) for part, place in zip([*parts, rest], places, strict=True)]
    if any(index in block.free for block in blocks):
        return [(entry, axis)]
    return [(block, (own, length)) for block, length in zip(blocks, sizes, strict=True)]


def _cut(array: Array, heights: Sizes, widths: Sizes) -> Cells:
    if isinstance(array, Blocks) and (array.heights, array.widths) == (heights, widths):
        return array.cells
    whole = _as_matrix(array)

    def cell(r: int, c: int) -> Array:
        shape = heights[r], widths[c]
        if heights == widths and (scale := _as_multiple_of_identity(array.tree)) is not None:
            unit = _as_matrix(1) if shape[0] is ONE else identity(shape[0])
            return unit * scale if r == c else Array(shape, lambda *_: ZERO)
        return Array(shape, lambda i, j: whole[_sum([i, *heights[:r]]), _sum([j, *widths[:c]])])

    return tuple(tuple(cell(r, c) for c in range(len(widths))) for r in range(len(heights)))


def _as_multiple_of_identity(tree: matrices.Expression) -> Term | None:
    if isinstance(tree, matrices.Scaled) and isinstance(tree.operand, matrices.Identity):
        return tree.factor
    return ONE if isinstance(tree, matrices.Identity) else None


def _product(left: Array, right: Array, inner: Sizes) -> Blocks:
    if not isinstance(right, Array) or len(left.shape) != 2 or left.shape[1] is not right.shape[0]:
        raise ShapeError("the two arrays cannot be multiplied")
    heights = left.heights if isinstance(left, Blocks) else left.shape[:1]
    widths = right.widths if isinstance(right, Blocks) else right.shape[1:] or (ONE,)
    first, second = _cut(left, heights, inner), _cut(right, inner, widths)

    def cell(r: int, c: int) -> Array:
        terms = [_times(first[r][k], second[k][c]) for k in range(len(inner))]
        return Array((heights[r], widths[c]), lambda i, j: Add(*(term[i, j] for term in terms)))

    return _assembled(len(heights), len(widths), cell, is_a_vector=len(right.shape) == 1)


def outer_of_blocks(left: Blocks, right: Blocks) -> Blocks:
    return _assembled(
        len(left.heights), len(right.heights), lambda r, c: _times(left.cells[r][0], right.cells[c][0].T)
    )


def _times(left: Array, right: Array) -> Array:
    if left.shape[1] is ONE:
        return Array((left.shape[0], right.shape[1]), lambda i, j: left[i, 1] * right[1, j])
    return left @ right
