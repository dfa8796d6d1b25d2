import pytest

from proofs.kernel.binding import Lambda, substitute
from proofs.kernel.build import (
    Derivative,
    Det,
    Eq,
    Expect,
    Indicator,
    InverseEntry,
    Ite,
    Max,
    Min,
    Product,
    Sum,
    cos,
    exp,
    floor,
    log,
    sign,
    sin,
    sqrt,
)
from proofs.kernel.derivative import expand_derivative
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import as_term, make
from tests.kernel.symbols import A, M, X, a, k, m, n, x, y


def moved(t):
    return lambda i, j: t * M[i, j] + a[i]


def undone(i, j):
    return InverseEntry(n, moved(x), i, j)


@pytest.mark.parametrize(
    ("body", "slope"),
    [
        (lambda t: x * y, 0),
        (lambda t: make("named", "c", t * t, t), 2 * x),
        (lambda t: make("mul", None, t, y, exp(t)) + t, y * exp(x) + x * y * exp(x) + 1),
        (lambda t: 1 / (3 * t), -3 / (3 * x) / (3 * x)),
        (lambda t: exp(3 * t), 3 * exp(3 * x)),
        (lambda t: log(3 * t), 3 / (3 * x)),
        (lambda t: sqrt(3 * t), 3 / sqrt(3 * x) / 2),
        (lambda t: sin(3 * t) + cos(2 * t), 3 * cos(3 * x) - 2 * sin(2 * x)),
        (
            lambda t: Det(n, moved(t)),
            Det(n, moved(x)) * Sum(n, lambda i: Sum(n, lambda j: undone(i, j) * M[j, i])),
        ),
        (
            lambda t: Sum(m, lambda row: InverseEntry(n, moved(t), row, k)),
            -Sum(m, lambda row: Sum(n, lambda i: Sum(n, lambda j: undone(row, i) * M[i, j] * undone(j, k)))),
        ),
        (lambda t: (3 * t) ** y, 3 * y * (3 * x) ** (y - 1)),
        (lambda t: y ** (3 * t), 3 * y ** (3 * x) * log(y)),
        (lambda t: abs(3 * t), Ite(x >= 0, 3, -3)),
        (lambda t: Max(2 * t, 3 * t + y), Ite(x + y <= 0, 2, 3)),
        (lambda t: Min(2 * t, 3 * t + y), Ite(x + y >= 0, 2, 3)),
        (lambda t: Ite(A, t, t * t), Ite(A, 1, 2 * x)),
        (lambda t: floor(t) + sign(t) + Indicator(t > 0), 0),
        (lambda t: Sum(n, lambda i: a[i] * t * t, k), 2 * x * Sum(n, a, k)),
        (lambda t: Expect(lambda w: (X(w) - t) ** 2), 2 * x - 2 * Expect(X)),
        (
            lambda t: Product(n, lambda i: a[i] * t, k),
            Sum(n, lambda i: a[i] * Product(n, lambda j: Ite(Eq(i, j), 1, a[j] * x), k), k),
        ),
        (lambda t: Derivative(lambda s: s**3, t), 6 * x),
        (lambda t: t * Derivative(lambda s: s + t, 1), 1),
    ],
)
def test_the_rules(body, slope):
    assert normalise(Derivative(body, x)) is normalise(as_term(slope))


@pytest.mark.parametrize(
    "values", [{y: x}, {y: Derivative(exp, x)}, {x: y, y: x}, {y: as_term(0)}, {a: Lambda((k,), k * x)}]
)
def test_expanding_commutes_with_substitution(values):
    term = Derivative(lambda t: t**y * Product(n, lambda i: a[i] + t * y), x)
    assert normalise(substitute(term, values)) is normalise(substitute(expand_derivative(term), values))
