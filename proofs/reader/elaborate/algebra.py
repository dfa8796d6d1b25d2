"""The values of linear algebra: inverses and roots, determinants, blocks, rows and extreme eigenvalues."""

from collections.abc import Sequence
from fractions import Fraction

from proofs.kernel.binding import bind, fresh
from proofs.kernel.build import ONE, ZERO, And, Between, Implies, Indicator, sqrt
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import expand
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term
from proofs.notation import arrays, linear_algebra
from proofs.notation.arrays import Array, Eq, ShapeError
from proofs.notation.blocks import Block, Blocks, Matrix, shape_of
from proofs.notation.linear_algebra import semidefinite, symmetric
from proofs.reader.elaborate import values
from proofs.reader.elaborate.chosen import CannotChoose, chosen
from proofs.reader.elaborate.translator import Env, Translator
from proofs.reader.elaborate.values import Identity, Row, Value, array_of, settled, square
from proofs.reader.infer.rules import Kind
from proofs.reader.limits import MAX_BINDERS, Misfit, Unread
from proofs.reader.resolve import forms
from proofs.reader.syntax.printing import to_latex

OF_A_MATRIX = ("tr", "det", "diag", "pinv", "spectral norm", "largest eigenvalue", "least eigenvalue")


def _text(form: forms.Power | forms.Apply | forms.Norm) -> str:
    return to_latex(form.node) if form.node else "…"


def _source(matrix: Array) -> Term:
    """A formula that is the same for equal matrices."""
    return normalise(matrix.map(lambda entry: entry >= 0).everywhere())


def power(t: Translator, base: Array, exponent: Term) -> Value | None:
    """Whole powers and halves. None for any other."""
    matrix, number = square(base, "a power"), normalise(exponent)
    if number.op != "number":
        return _any_power(t, matrix, exponent) if exponent.sort is INT else None
    if (2 * number.data).denominator != 1 or abs(number.data) > MAX_BINDERS:
        return None
    if _is_diagonal(matrix) and number.data != 1:
        return linear_algebra.diag(
            matrix.diagonal().map(lambda entry: _to_the(normalise(entry), number.data))
        )
    times = number.data
    if times.denominator == 2:
        matrix, times = _root(t, matrix), 2 * times
    factor = settled(linear_algebra.inverse(matrix)) if times < 0 else matrix
    count = abs(int(times))
    return values.multiplied([factor] * count, [False] * (count - 1)) if count else Identity()


def _is_diagonal(matrix: Array) -> bool:
    row, column = fresh(INT), fresh(INT)
    delta, monomials = normalise(Indicator(Eq(row, column))), expand(normalise(matrix[row, column]))
    return bool(monomials) and all(delta in monomial for monomial in monomials)


def _to_the(entry: Term, times: Fraction) -> Term:
    base, count = (sqrt(entry), 2 * times) if times.denominator == 2 else (entry, times)
    return (1 / base if count < 0 else base) ** abs(count)


def _any_power(t: Translator, matrix: Array, exponent: Term) -> Array:
    """The powers of one matrix are a family, which a recurrence defines as far as it is needed."""
    source = _source(matrix)
    if any(variable.op == "fresh" for variable in source.free):
        raise CannotChoose
    if (family := t.symbols.find(("powers", source))) is None:
        ranges = [None, *((ONE, size) for size in matrix.shape)]
        family = t.symbols.add(
            ("powers", source), r"\mathrm{power}", [INT] * 3, REAL, ranges, 2
        ).declaration.symbol

    def member(k: Term) -> Array:
        return Array(matrix.shape, lambda i, j: family(k, i, j))

    k, is_bound = fresh(INT), any(variable.op == "fresh" for variable in exponent.free)
    needed = k >= 0 if is_bound else Between(0, k, exponent - 1)
    steps = [Eq(member(k + 1), product) for product in (matrix @ member(k), member(k) @ matrix)]
    laws = [bind("forall", k, Implies(needed, step), name="k") for step in steps]
    t.symbols.origins[family].implied += [Eq(member(ZERO), arrays.identity(matrix.shape[0])), *laws]
    t.doubt("the exponent of a matrix may be negative", is_slight=True)
    return member(exponent)


def _root(t: Translator, matrix: Array) -> Array:
    def says(root: Value) -> list[Term]:
        assert isinstance(root, Array)
        return [symmetric(root), semidefinite(root), Eq(matrix, root @ root)]

    proviso = "each matrix under a square root is symmetric and semidefinite"
    root = chosen(t, r"\mathrm{root}", _source(matrix), matrix.shape, says, proviso=proviso, identity="root")
    return square(root, "a root")


def of_a_matrix(t: Translator, form: forms.Apply | forms.Norm, name: str, operand: Value) -> Value:
    if isinstance(operand, Term) and name in ("tr", "det"):
        return operand
    if isinstance(operand, Identity) and (size := _only_size(t, form)) is not None:
        t.assume("I has the size of the matrices beside it")
        t.doubt("I may have another size")
        operand = values.linear(arrays.identity(size), operand.scale.__mul__)
    if (array := array_of(operand)) is None:
        raise Unread(f"the size of {values.described(operand)} is not clear")
    match name:
        case "tr":
            return values.within_limits(arrays.trace(square(operand, "a trace")))
        case "det":
            return values.within_limits(linear_algebra.det(square(operand, "a determinant")))
        case "diag":
            return linear_algebra.diag(array)
        case "pinv":
            t.assume(f"{_text(form)} is a pseudo-inverse")
            return _pseudo_inverse(t, _text(form), array)
    if name != "spectral norm" and not _may_be_symmetric(t, form, array):
        raise CannotChoose
    return _extreme(t, _text(form), name, array)


def _only_size(t: Translator, side: forms.Form) -> Term | None:
    """That of the square matrices on the other side."""
    steps = [step for step in t.nearby[:1] if side in step.parts and t.glossary.worry("I") is None]
    keys = {ref.key for step in steps for ref in step.refs if t.typing.kind(ref.key) is Kind.MATRIX}
    sizes = {size for key in keys for size in t.shape(key, key.base)}
    return sizes.pop() if len(sizes) == 1 else None


def _may_be_symmetric(t: Translator, form: forms.Form, matrix: Array) -> bool:
    """Whether it is so by its form, or the text says so of each of its matrices."""
    facts = (*t.glossary.view.facts, *t.glossary.view.offers)
    said = {fact.formula for fact in facts}
    names = [ref for ref in form.refs if t.typing.kind(ref.key) is Kind.MATRIX]
    is_said = all(forms.Compare("=", ref, forms.Transpose(ref)) in said for ref in names)
    return is_said or normalise(symmetric(matrix)) is normalise(Eq(matrix, matrix))


def _pseudo_inverse(t: Translator, text: str, matrix: Array) -> Value:
    def penrose(other: Value) -> list[Term]:
        assert isinstance(other, Array)
        undo = [Eq(matrix @ other @ matrix, matrix), Eq(other @ matrix @ other, other)]
        return [*undo, symmetric(matrix @ other), symmetric(other @ matrix)]

    return chosen(t, text, _source(matrix), matrix.shape[::-1], penrose, identity="pseudo-inverse")


def _extreme(t: Translator, text: str, name: str, matrix: Array) -> Value:
    """A bound on the quadratic form, which a unit eigenvector attains."""
    is_a_norm = name == "spectral norm"
    form = matrix.T @ matrix if is_a_norm else square(matrix, "an eigenvalue")

    def says(extreme: Value) -> list[Term]:
        assert isinstance(extreme, Term)
        level = extreme**2 if is_a_norm else extreme
        gap = level * arrays.identity(form.shape[0]) - form
        vector = chosen(
            t, f"v({text})", _source(matrix), form.shape[:1], lambda _: [], identity=(name, "vector")
        )
        assert isinstance(vector, Array)
        attained = [Eq(arrays.norm2(vector), 1), Eq(form @ vector, level * vector)]
        bound = semidefinite(-gap if name == "least eigenvalue" else gap)
        return [extreme >= 0 if is_a_norm else symmetric(matrix), bound, *attained]

    proviso = "" if is_a_norm else f"the matrix in {text} is symmetric"
    return chosen(t, text, _source(matrix), (), says, proviso=proviso, identity=name)


def line(t: Translator, form: forms.Line, env: Env) -> Value:
    matrix, index = t.value(form.matrix, env), t.whole(form.index, env, "an index")
    if not isinstance(matrix, Array) or len(matrix.shape) != 2:
        raise Misfit(f"{values.described(matrix)} has no rows and columns")
    lines = matrix.T if form.axis else matrix
    return Array(lines.shape[1:], lambda k: lines[index, k])


def grid(t: Translator, form: forms.Grid, env: Env) -> Value:
    rows = [[t.value(cell, env) for cell in row] for row in form.rows]
    heights = [_size(row, 0) for row in rows]
    widths = [_size(column, 1) for column in zip(*rows, strict=True)]
    for k in range(len(rows)) if len(rows) == form.width else ():
        heights[k], widths[k] = _either(heights[k], widths[k]), _either(widths[k], heights[k])
    blocks = [
        [_block(cell, h, w) for cell, w in zip(row, widths, strict=True)]
        for row, h in zip(rows, heights, strict=True)
    ]
    try:
        if len(rows) == 1 and heights[0] is ONE:
            return Row(Matrix([[block.vector if isinstance(block, Row) else block] for block in blocks[0]]))
        return Matrix(blocks)
    except ShapeError as error:
        raise Misfit(str(error)) from None


def _either(first: Term | None, second: Term | None) -> Term | None:
    return second if first is None else first


def _size(cells: Sequence[Value], axis: int) -> Term | None:
    """0 and I take their sizes from their neighbours."""
    sizes = (shape_of(cell)[axis] for cell in cells if cell is not ZERO and not isinstance(cell, Identity))
    return next(sizes, None)


def _block(cell: Value, height: Term | None, width: Term | None) -> Block:
    if isinstance(cell, Identity):
        if (size := _either(height, width)) is None:
            raise Unread("the size of an identity block is not clear")
        return arrays.identity(size) * cell.scale
    if cell is not ZERO or (_either(height, ONE) is ONE and _either(width, ONE) is ONE):
        return cell
    if height is None or width is None:
        raise Unread("the size of a block of zeros is not clear")
    return arrays.zeros(height, width)


def undoing(t: Translator, form: forms.Compare, env: Env) -> Term | None:
    """N is the inverse of a block matrix M if MN = I, and R is the root of M if R ⪰ 0 and RR = M."""
    for side, other in ((form.left, form.right), (form.right, form.left)) if form.sign == "=" else ():
        if isinstance(side, forms.Power) and forms.with_offset(side.exponent) == (None, Fraction(-1)):
            matrix = t.value(side.base, env)
            if isinstance(matrix, Blocks) and not matrix.is_of_numbers:
                product = values.multiplied([matrix, t.value(other, env)], [False])
                return values.compared("=", product, Identity())
        if isinstance(side, forms.Power) and side.exponent == forms.Divide(forms.number(1), forms.number(2)):
            matrix, root = t.value(side.base, env), t.value(other, env)
            if isinstance(matrix, Array) and isinstance(root, Array) and matrix.shape == root.shape:
                t.doubt("a matrix may have other square roots")
                return And(symmetric(root), semidefinite(root), Eq(root @ root, matrix))
    return None
