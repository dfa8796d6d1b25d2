from fractions import Fraction

import pytest

from proofs.kernel.build import (
    FALSE,
    And,
    Between,
    Derivative,
    Det,
    Each,
    Eq,
    Exists,
    Expect,
    FiniteMoments,
    ForAll,
    Iff,
    Implies,
    Indicator,
    InverseEntry,
    Ite,
    Max,
    MaxOver,
    Min,
    MinOver,
    Ne,
    Not,
    Or,
    Product,
    Some,
    Sum,
    cos,
    exp,
    floor,
    log,
    sign,
    sin,
    sqrt,
)
from proofs.kernel.definedness import obligations
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, OUTCOME, REAL
from proofs.kernel.terms import as_term, make
from tests.kernel.symbols import A, B, M, P, X, a, b, k, m, n, x, y

RANGES = {b: [(as_term(1), n)], M: [None, (k, m)], "Z": [(as_term(0), m)]}
HALF = Fraction(1, 2)
WHOLE = Eq(floor(y), y)


def entries(t):
    return lambda i, j: a[i] * t + a[j] ** 2


REGULAR = Ne(Det(n, entries(x)), 0)


def needs(term, **options):
    return [*map(normalise, obligations(term, RANGES, **options))]


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (exp(x) + abs(x) + sign(x) + floor(x) + Max(x, y) + Indicator(x < y) + a[k] + x**0 + x**3, []),
        (x / x + 0 / x, [Ne(x, 0)]),
        (log(sqrt(x)), [x >= 0, sqrt(x) > 0]),
        (x**-1, [Ne(x, 0)]),
        (x**k, [Or(x > 0, k >= 0, Ne(x, 0))]),
        (x**y, [Or(x > 0, And(Eq(x, 0), y > 0), And(WHOLE, Or(y >= 0, Ne(x, 0))))]),
        (x**HALF, [Or(x > 0, Eq(x, 0), Eq(floor(HALF), HALF))]),
        (b[k + 1], [Between(1, k + 1, n)]),
        (M[1, n], [Between(k, n, m)]),
        (make("named", "Z", 1 / x, k), [Ne(x, 0), Between(0, k, m)]),
        (And(A, B, log(x) > 0), [Implies(And(A, B), x > 0)]),
        (And(log(x) > 0, x > 0), [x > 0]),
        (Or(A, B, log(x) > 0), [Implies(And(Not(A), Not(B)), x > 0)]),
        (Implies(A, log(x) > 0), [Implies(A, x > 0)]),
        (Iff(A, Not(log(x) > 0)), [x > 0]),
        (Ite(A, log(x), log(y)), [Implies(A, x > 0), Implies(Not(A), y > 0)]),
        (Ite(log(x) > 0, 1, 0), [x > 0]),
        (Indicator(x > 0) * log(x), [x > 0]),
        (ForAll(REAL, lambda t: log(t) > 0), [ForAll(REAL, lambda t: t > 0)]),
        (Exists(REAL, lambda t: log(t) > 0), [ForAll(REAL, lambda t: t > 0)]),
        (Sum(n, lambda i: log(a[i]), k), [Each(n, lambda i: a[i] > 0, k)]),
        (Product(floor(log(x)), a, floor(log(y))), [y > 0, x > 0]),
        (sin(x) + cos(x), []),
        (Det(k, lambda i, j: a[i + j]), [k >= 0]),
        (Det(k, lambda _, j: b[j]), [Each(k, lambda _: Each(k, lambda j: Between(1, j, n))), k >= 0]),
        (InverseEntry(n, entries(x), k, m), [n >= 0, Between(1, k, n), Between(1, m, n), REGULAR]),
        (Det(floor(log(x)), entries(y)), [x > 0, floor(log(x)) >= 0]),
        (make("row", ("", INT), x), [FALSE]),
        (MaxOver(n, a, k), [k <= n]),
        (
            MinOver(n, lambda i: log(a[i]), where=lambda i: 1 / a[i] > 0),
            [
                Each(n, lambda i: Ne(a[i], 0)),
                Some(n, lambda i: 1 / a[i] > 0),
                ForAll(INT, lambda i: Implies(And(Between(1, i, n), 1 / a[i] > 0), a[i] > 0)),
            ],
        ),
        (
            Expect(lambda w: log(X(w))),
            [ForAll(OUTCOME, lambda w: X(w) > 0), FiniteMoments(lambda w: log(X(w)))],
        ),
    ],
)
def test_what_a_term_needs(term, expected):
    assert needs(term) == [*map(normalise, expected)]


def test_an_obligation_is_written_without_an_idle_guard():
    assert obligations(1 + log(x), {}) == (x > 0,)
    assert obligations(ForAll(REAL, lambda t: log(t) > 0), {}) == (ForAll(REAL, lambda t: t > 0),)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (lambda t: t * abs(y) * sign(y) * floor(y) * Max(y, 0) * sqrt(y) * Indicator(Each(n, P)), [y >= 0]),
        (sqrt, [x > 0]),
        (abs, [Ne(x, 0)]),
        (sign, [Ne(x, 0)]),
        (floor, [Ne(x, floor(x))]),
        (lambda t: Max(t, 1) + Min(2, t), [Ne(x, 1), Ne(x, 2)]),
        (
            lambda t: Indicator(Eq(t, 1)) + Indicator(t <= 2) + Ite(t < 3, 0, t),
            [Ne(x, 1), Ne(x, 2), Ne(x, 3)],
        ),
        (lambda t: y**t, [y > 0]),
        (lambda t: t**y, [Or(x > 0, And(WHOLE, Or(y >= 0, Ne(x, 0))))]),
        (lambda t: Derivative(lambda s: abs(s - t) + abs(t), y), [Ne(x, y), Ne(x, 0)]),
        (lambda t: Derivative(exp, abs(t)), [Ne(x, 0)]),
        (lambda t: Sum(n, lambda i: abs(t - i)), [Each(n, lambda i: Ne(x, i))]),
        (lambda t: Product(n, lambda i: t - i), []),
        (lambda t: Sum(floor(t), a), [FALSE]),
        (lambda t: Sum(n, a, floor(t)), [FALSE]),
        (lambda t: Det(n, entries(t)), [n >= 0, REGULAR]),
        (lambda t: t * Det(n, entries(x)), [n >= 0]),
        (lambda t: Det(floor(t), entries(x)), [FALSE]),
        (lambda t: InverseEntry(n, entries(x), 1, floor(t)), [FALSE]),
        (lambda t: Expect(lambda w: Det(n, entries(t * X(w)))), [FALSE]),
        (lambda t: MaxOver(n, lambda i: i * t), [FALSE]),
        (lambda t: Indicator(Exists(REAL, lambda s: Eq(s * s, t))), [FALSE]),
        (lambda t: Expect(lambda w: exp(t * X(w))), [FALSE]),
        (lambda t: Expect(lambda w: X(w) + exp(t) ** 2), [FALSE]),
        (lambda t: Expect(lambda w: X(w) * t**-1), [FALSE]),
        (lambda t: Expect(lambda w: X(w) * t**HALF), [FALSE]),
        (lambda t: Expect(lambda w: X(w) * t**n), [FALSE]),
        (
            lambda t: Expect(lambda w: Sum(n, lambda _: (X(w) - t) ** 2 + t**0)),
            [ForAll(REAL, lambda t: FiniteMoments(lambda w: Sum(n, lambda _: (X(w) - t) ** 2 + 1)))],
        ),
    ],
)
def test_what_a_derivative_needs(body, expected):
    assert needs(Derivative(body, x)) == [*map(normalise, expected)]


def test_smoothness_and_moments_do_not_follow_from_having_a_value():
    term = Derivative(lambda t: t * abs(t) + sqrt(t), 1 / x) + Expect(lambda w: X(w) / y)
    assert needs(term, only_necessary=True) == [*map(normalise, [Ne(x, 0), 1 / x >= 0, Ne(y, 0)])]


def test_a_determinant_can_have_a_derivative_where_it_is_zero():
    assert needs(Derivative(lambda t: Det(n, entries(t)), x), only_necessary=True) == [normalise(n >= 0)]


def test_a_second_derivative_of_an_expectation_needs_moments_for_both_variables():
    term = Derivative(lambda s: Derivative(lambda t: Expect(lambda w: s * t * X(w)), y), x)
    finite = ForAll(REAL, lambda t: ForAll(REAL, lambda s: FiniteMoments(lambda w: s * t * X(w))))
    assert needs(term) == [normalise(finite)]
