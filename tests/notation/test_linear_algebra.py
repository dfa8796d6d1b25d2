"""Matrix notation has the value that sympy's explicit matrices give it, and prints as matrices."""

import random
import re
from fractions import Fraction
from itertools import product

import pytest
import sympy as sp

from proofs.models import Instance, Undefined, evaluate
from proofs.notation import (
    TRUE,
    Array,
    Eq,
    Ite,
    Matrix,
    Scope,
    ShapeError,
    Vector,
    cos,
    definite,
    det,
    diag,
    frobenius_norm,
    from_sympy,
    gradient,
    hadamard,
    identity,
    inverse,
    log,
    semidefinite,
    sin,
    symmetric,
    to_latex,
    to_sympy,
    to_text,
    trace,
    zeros,
)

s = Scope()
n, d = s.sizes("n d")
a, b = s.reals("a b")
A, B, D, X = s.matrix("A", d, d), s.matrix("B", d, d), s.matrix("D", n, n), s.matrix("X", n, d)
u, w, y = s.vector("u", d), s.vector("w", d), s.vector("y", n)
STATEMENT = s.statement(TRUE)
VALUES = {
    "n": 3,
    "d": 2,
    "a": 3,
    "b": -2,
    "A": [[1, 4], [-2, 3]],
    "B": [[2, -1], [5, 7]],
    "D": [[2, 1, 0], [-1, 3, 1], [4, 0, 5]],
    "X": [[1, 0], [2, -1], [3, 5]],
    "u": [2, 7],
    "w": [3, -5],
    "y": [1, -4, 2],
}
BLOCKS = Matrix([[A, X.T], [X, D]])


class Explicit(sp.Matrix):
    __mod__ = sp.Matrix.multiply_elementwise


GIVEN = {name: Explicit(given) if isinstance(given, list) else sp.S(given) for name, given in VALUES.items()}
FUNCTIONS = {
    "I": Explicit.eye(2),
    "tr": Explicit.trace,
    "det": Explicit.det,
    "dot": Explicit.dot,
    "diag": lambda m: Explicit.diag(*m) if m.cols == 1 else Explicit(m.diagonal().T),
    "blocks": lambda *rows: sp.BlockMatrix(rows).as_explicit(),
    "S": sp.S,
}


def value(quantity):
    if not isinstance(quantity, Array):
        return evaluate(quantity, STATEMENT, Instance(VALUES))
    sizes = [*map(value, quantity.shape)]
    entries = [value(quantity[at]) for at in product(*(range(1, size + 1) for size in sizes))]
    return sp.Matrix(sizes[0], len(entries) // sizes[0], entries)


def explicitly(code):
    return eval(code, {**FUNCTIONS, **GIVEN})


def as_python(text):
    text = re.sub(r"(?<=[\w)⟩¹]) (?:· )?(?=[\w(⟨])", " * ", text).replace("⁻¹", ".inv()")
    for sign, code in {"ᵀ": ".T", "⊙": "%", "−": "-", "⟨": "dot(", "⟩": ")", "1/": "S(1)/"}.items():
        text = text.replace(sign, code)
    return text


@pytest.mark.parametrize(
    ("quantity", "text", "code"),
    [
        (w.T @ w, "⟨w, w⟩", "w.dot(w)"),
        (w.T @ A @ u, "⟨Aᵀ w, u⟩", "(w.T * A * u)[0]"),
        ((w.T - 2 * u.T / a) @ u, "⟨w − 2 u/a, u⟩", "(w - 2 * u / a).dot(u)"),
        (u @ y.T, "u yᵀ", "u * y.T"),
        ((u @ y.T).T, "(u yᵀ)ᵀ", "y * u.T"),
        (0.5 * w, "(1/2) w", "w / 2"),
        (0.1 * a, "(1/10) a", "a / 10"),
        ((X @ A).T, "(X A)ᵀ", "A.T * X.T"),
        (trace(A @ B @ A.T), "tr(A B Aᵀ)", "(A * B * A.T).trace()"),
        (inverse(A @ B).T, "((A B)⁻¹)ᵀ", "(A * B).inv().T"),
        (inverse(A)[1, 2], "(A⁻¹)_{1,2}", "A.inv()[0, 1]"),
        (inverse(X.T @ X + a * identity(d)) @ X.T @ y, "(Xᵀ X + a I)⁻¹ Xᵀ y", "(X.T*X + a*I).inv()*X.T*y"),
        (det(D + y @ y.T), "det(D + y yᵀ)", "(D + y * y.T).det()"),
        (diag(w) @ A, "diag(w) A", "I.diag(3, -5) * A"),
        (diag(A @ B), "diag(A B)", "(A * B).diagonal().T"),
        (A @ hadamard(A, B), "A (A ⊙ B)", "A * (A % B)"),
        (frobenius_norm(X @ A) ** 2, "‖X A‖_F²", "(X * A).norm() ** 2"),
        (gradient(log(det(A)), A), "∇_A log(det(A))", "A.inv().T"),
        (Matrix([[a, b], [1, 0]]), "[a, b; 1, 0]", "type(I)([[a, b], [1, 0]])"),
        (det(Matrix([[a, b], [1, 5]])), "a · 5 − b · 1", "5 * a - b"),
        (Matrix([[w], [y]]), "[w; y]", "w.col_join(y)"),
        (BLOCKS, "[A, Xᵀ; X, D]", "blocks([A, X.T], [X, D])"),
        (det(BLOCKS), "det([A, Xᵀ; X, D])", "blocks([A, X.T], [X, D]).det()"),
        (inverse(BLOCKS), "[A, Xᵀ; X, D]⁻¹", "blocks([A, X.T], [X, D]).inv()"),
        (
            BLOCKS.T - identity(d + n),
            "[Aᵀ − I, Xᵀ − 0; X − 0, Dᵀ − I]",
            "blocks([A, X.T], [X, D]).T - I.eye(5)",
        ),
        (BLOCKS @ Matrix([[w], [y]]), "[A w + Xᵀ y; X w + D y]", "blocks([A, X.T], [X, D]) * w.col_join(y)"),
        (trace(BLOCKS), "tr(A) + tr(D)", "A.trace() + D.trace()"),
        (Matrix([[A, u], [w.T, a]]), "[A, u; wᵀ, a]", "blocks([A, u], [w.T, a * I.eye(1)])"),
        (Matrix([[X, zeros(n, d), y]]), "[X, 0, y]", "blocks([X, 0 * X, y])"),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_what_a_form_prints_as_and_comes_to(quantity, text, code):
    assert to_text(quantity, STATEMENT) == text
    assert value(quantity) == explicitly(code)


def test_a_small_matrix_is_inverted_by_its_cofactors():
    rows = VALUES["D"]
    assert value(inverse(Matrix(rows))) == sp.Matrix(rows).inv()
    assert value(det(Matrix(rows))) == sp.Matrix(rows).det()


@pytest.mark.parametrize(
    "entry", [inverse(u @ w.T)[1, 1], inverse(A)[3, 1], inverse(Matrix([[a, a], [b, b]]))[1, 1]]
)
def test_an_inverse_has_a_value_only_where_it_exists(entry):
    with pytest.raises(Undefined):
        value(entry)


@pytest.mark.parametrize(
    ("formula", "text", "holds"),
    [
        (symmetric(X.T @ X), "Xᵀ X = (Xᵀ X)ᵀ", True),
        (symmetric(A), "A = Aᵀ", False),
        (semidefinite(X @ X.T), "X Xᵀ ⪰ 0", True),
        (definite(X @ X.T), "X Xᵀ ≻ 0", False),
        (definite(A), "A ≻ 0", True),
        (semidefinite(Matrix([[a, b], [b, 1]])), "[a, b; b, 1] ⪰ 0", False),
        (Eq(w.T @ A, u.T), "Aᵀ w = u", False),
        (Eq(inverse(A @ B), inverse(B) @ inverse(A)), "(A B)⁻¹ = B⁻¹ A⁻¹", True),
        (Eq(BLOCKS @ Matrix([[w], [y]]), Matrix([[u], [y]])), "A w + Xᵀ y = u and X w + D y = y", False),
        (sin(a) < cos(b), "sin(a) < cos(b)", False),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_what_a_formula_prints_as_and_comes_to(formula, text, holds):
    assert to_text(formula, STATEMENT) == text
    assert value(formula) is holds


def matrix(rng, depth):
    def part():
        return matrix(rng, depth - 1)

    if depth <= 0:
        return rng.choice([A, A, B, B, identity(d), X.T @ X])
    return rng.choice(
        [
            lambda: part().T,
            lambda: (part() @ part()).T,
            lambda: part() @ part(),
            lambda: part() - part(),
            lambda: a * part() / b,
            lambda: inverse(part() + 20 * identity(d)),
            lambda: hadamard(part(), part()),
            lambda: diag(vector(rng, depth - 1)),
            lambda: vector(rng, depth - 1) @ vector(rng, depth - 1).T,
        ]
    )()


def vector(rng, depth):
    def part():
        return vector(rng, depth - 1)

    if depth <= 0:
        return rng.choice([u, w])
    return rng.choice(
        [
            lambda: matrix(rng, depth - 1) @ part(),
            lambda: (part().T @ matrix(rng, depth - 1)).T,
            lambda: part() + -part(),
            lambda: diag(matrix(rng, depth - 1)),
            lambda: hadamard(part(), part()),
            lambda: det(matrix(rng, depth - 1)) * part(),
        ]
    )()


def test_a_random_expression_prints_without_components_and_keeps_its_value():
    rng = random.Random(0)
    for _ in range(40):
        for quantity in (matrix(rng, 3), trace(matrix(rng, 2) @ matrix(rng, 1)), vector(rng, 2).T @ w):
            text = to_text(quantity, STATEMENT)
            assert "∑" not in text and " for " not in text
            assert explicitly(as_python(text)) == value(quantity), text


def test_cases_are_printed_as_blocks_only_if_they_are():
    assert " if " in to_text(Vector(d + n, lambda i: Ite(i <= d, w[i], y[i])), STATEMENT)
    assert " if " in to_text(Vector(d + n, lambda i: Ite(i <= n, w[i], y[i - n])), STATEMENT)
    assert " if " in to_text(Vector(3, lambda i: Ite(i <= 1, a, b)), STATEMENT)
    assert " for " in to_text(Vector(d, lambda i: A[i, 1]), STATEMENT)


def test_rows_and_blocks_in_latex():
    assert repr(w.T) == "wᵀ"
    assert to_latex(BLOCKS) == r"\begin{pmatrix} A & X^{\top} \\ X & D \end{pmatrix}"


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: w.T @ y, "length d and a vector of length n"),
        (lambda: w.T @ w.T, "a row"),
        (lambda: w.T + w, "a row cannot be combined"),
        (lambda: Eq(w.T, w), "a row cannot be combined"),
        (lambda: det(X), "square matrix"),
        (lambda: inverse(w), "square matrix"),
        (lambda: diag(a), "square matrix"),
        (lambda: definite(X), "square matrix"),
        (lambda: hadamard(A, X), "one shape"),
        (lambda: hadamard(a, b), "one shape"),
        (lambda: Matrix([]), "one length"),
        (lambda: Matrix([[a, b], [a]]), "one length"),
        (lambda: Matrix([[A, X]]), "do not fit"),
        (lambda: BLOCKS @ w, "cannot be multiplied"),
        (lambda: Matrix([[a, b], [b, a]])[0, 1], "index 0 is not in 1, …, 2"),
        (lambda: Matrix([[a], [b]])[3], "index 3 is not in 1, …, 2"),
    ],
)
def test_what_does_not_fit_is_explained(attempt, message):
    with pytest.raises(ShapeError, match=message):
        attempt()


size = sp.Symbol("d", integer=True, positive=True)
P, Q, v = sp.MatrixSymbol("A", size, size), sp.MatrixSymbol("B", size, size), sp.MatrixSymbol("v", size, 1)
SYMPY_VALUES = {"d": 2, "A": VALUES["A"], "B": VALUES["B"], "v": [[3], [-5]]}


@pytest.mark.parametrize(
    ("relation", "text", "holds"),
    [
        (sp.Eq(sp.Trace(P * Q), sp.Trace(Q * P)), "tr(A B) = tr(B A)", True),
        (sp.Eq(sp.Trace(P**2), -6), "tr(A A) = −6", True),
        (sp.Eq(sp.Inverse(P * Q), Q.I * P.I, evaluate=False), "(A B)⁻¹ = B⁻¹ A⁻¹", True),
        (sp.Eq(sp.Inverse(P * Q), P.I * Q.I), "(A B)⁻¹ = A⁻¹ B⁻¹", False),
        (sp.Eq(sp.Determinant(2 * P), 44), "det(2 A) = 44", True),
        (sp.Eq(P[0, 1], 4), "A_{1,2} = 4", True),
        (sp.Eq(v * v.T, P), "v vᵀ = A", False),
        (sp.Eq(v.T * P * v, v.T * P.T * v), "vᵀ A v = vᵀ Aᵀ v", True),
        (sp.Q.invertible(P), "det(A) ≠ 0", True),
        (sp.Q.positive_definite(P), "A = Aᵀ and A ≻ 0", False),
        (sp.cosh(sp.Trace(P)) > 27, "(exp(tr(A)) + exp(−tr(A)))/2 > 27", True),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_sympys_matrices(relation, text, holds):
    statement = from_sympy(relation)
    values = Instance({part.name: SYMPY_VALUES[part.name] for part in statement.declarations})
    assert to_text(statement.conclusion, statement) == text
    assert evaluate(statement.conclusion, statement, values) is holds


def test_determinants_and_inverses_have_a_sympy_form():
    powers = Array((d, d), lambda i, j: (i + 1) ** j + i)
    for term in (det(powers), inverse(powers)[1, 2]):
        converted = to_sympy(term).subs(sp.Symbol("d", integer=True), 2)
        explicit = converted.replace(lambda part: isinstance(part, sp.FunctionMatrix), sp.ImmutableMatrix)
        assert explicit.doit() == Fraction(value(term))
