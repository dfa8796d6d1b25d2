"""Integrals, series and limits from Python: each is proved, and has a wrong twin that is not."""

from dataclasses import replace
from fractions import Fraction

import pytest

from proofs import verify
from proofs.decide import attempt
from proofs.kernel.theorem import replay
from proofs.library.operators import OPERATORS
from proofs.notation import (
    INT,
    PI,
    REAL,
    UNBOUNDED,
    Derivative,
    Eq,
    ForAll,
    Implies,
    Indicator,
    Integral,
    Ite,
    Limit,
    Max,
    MaxOver,
    Scope,
    SequenceLimit,
    Series,
    Sum,
    cos,
    exp,
    floor,
    gamma,
    log,
    sin,
    sqrt,
    to_latex,
    to_sympy,
    to_text,
)

s = Scope()
a, b, m, t, r = s.reals("a b m t r")
n = s.size("n")
f, k2 = s.function("f", REAL), s.function("k", REAL, REAL)
u = s.family("u", None)
GIVEN = a > 0, b > 0, abs(r) < 1, n >= 1
HALF = Fraction(1, 2)
factorial, binomial, beta = (OPERATORS[name] for name in ("factorial", "binom", "beta"))


def statement(conclusion, *more):
    return replace(s.statement(conclusion), hypotheses=(*GIVEN, *more))


def normal(x, mean=m, variance=a):
    return exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * PI * variance)


def below(z):
    return Integral(lambda x: normal(x, 0, 1), UNBOUNDED, z)


VALUES = [
    (Integral(lambda x: t * exp(t * x), 0, m), exp(t * m) - 1),
    (Integral(lambda x: x**2 * a * exp(-a * x), 0), 2 / a**2),
    (Integral(lambda x: x**2 * normal(x)), m**2 + a),
    (Integral(lambda x: Max(0, x) ** 2 * normal(x, 0)), a / 2),
    (Integral(lambda x: exp(t * x) * normal(x)), exp(m * t + a * t**2 / 2)),
    (Integral(normal, UNBOUNDED, t), below((t - m) / sqrt(a))),
    (Integral(lambda x: a / (a**2 + x**2)), PI),
    (Integral(lambda x: a * x ** (-a - 1) * log(x), 1), 1 / a),
    (Integral(lambda x: x**a * (1 - x) ** (b - 1), 0, 1), a / (a + b) * beta(a, b)),
    (Integral(lambda x: x**n * exp(-x), 0), factorial(n)),
    (Integral(lambda x: x ** (-a - 1) * exp(-b / x), 0), gamma(a) / b**a),
    (Integral(lambda x: 1 / (1 + exp(-x)), UNBOUNDED, t), log(1 + exp(t))),
    (Integral(lambda x: exp(-a * x) * cos(t * x), 0), a / (a**2 + t**2)),
    (Integral(lambda x: sqrt(1 - x**2), -1, 1), PI / 2),
    (Integral(lambda y: Integral(lambda x: abs(x - y), 0, 1), 0, 1), Fraction(1, 3)),
    (Integral(lambda x: Sum(n, lambda i: x * normal(x, i))), Sum(n, lambda i: i)),
    (Derivative(lambda y: Integral(lambda x: exp(-y * x), 0), a), -1 / a**2),
    (Sum(n, lambda i: 1 / (i * (i + 1))), n / (n + 1)),
    (Sum(n, lambda i: i * binomial(n, i) * r**i * (1 - r) ** (n - i), 0), n * r),
    (Series(lambda i: 1 / (i * (i + 1))), 1),
    (Series(lambda i: i * r ** (i - 1)), 1 / (1 - r) ** 2),
    (Series(lambda i: i**2 * t**i / factorial(i), 0), (t**2 + t) * exp(t)),
    (Series(lambda i: t ** (2 * i) / factorial(2 * i), 0), (exp(t) + exp(-t)) / 2),
    (Series(lambda i: (-1) ** (i + 1) * r**i / i), log(1 + r)),
    (SequenceLimit(lambda i: (1 + t / i) ** i), exp(t)),
    (Limit(lambda x: (1 - cos(x)) / x**2, 0), HALF),
    (Limit(lambda x: sin(x) / x), 0),
    (Limit(lambda x: log(1 + exp(a * x)) / x), a),
    (gamma(a + 2), a * (a + 1) * gamma(a)),
]


@pytest.mark.parametrize(("term", "value"), VALUES, ids=[to_text(term) for term, _ in VALUES])
def test_a_value_is_proved_with_its_existence_and_another_is_not(term, value):
    decision = attempt(statement(Eq(term, value)), search=False)
    assert decision.verdict == "proved"
    replay(decision.theorem, *decision.definedness)
    assert attempt(statement(Eq(term, value + Fraction(1, 10)))).theorem is None


def double(turned):
    if turned:
        return Integral(lambda y: Integral(lambda x: k2(x, y), y, 1), 0, 1)
    return Integral(lambda x: Integral(lambda y: k2(x, y), 0, x), 0, 1)


NONNEGATIVE = ForAll(REAL, lambda x: f(x) >= 0)
BOUNDED = ForAll(INT, lambda i: abs(u(i)) <= b)


@pytest.mark.parametrize(
    ("claim", "condition"),
    [
        (statement(Eq(Integral(lambda x: m * f(x) + normal(x)), m * Integral(f) + 1)), "converges"),
        (statement(Eq(Integral(lambda x: f((x - m) / a)), a * Integral(f))), "converges"),
        (statement(Integral(lambda x: x * f(x), a) >= a * Integral(f, a), NONNEGATIVE), "converges"),
        (statement(Eq(double(False), double(True))), "converges absolutely"),
        (statement(Eq(Derivative(lambda y: Integral(f, 0, y), m), f(m))), "lim"),
        (
            statement(Eq(Series(lambda i: r**i * u(i), 0), u(0) + r * Series(lambda i: r**i * u(i + 1), 0))),
            "converges",
        ),
        (statement(abs(Series(lambda i: r**i * u(i), 0)) <= b / (1 - r), BOUNDED, r >= 0), "converges"),
        (statement(Eq(Integral(lambda x: exp(-t * x), 0), 1 / t)), "t > 0"),
        (statement(Eq(Series(lambda i: t**i, 0), 1 / (1 - t))), "|t| < 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_a_reader_would_grant_is_listed(claim, condition):
    decision = attempt(claim)
    assert decision.verdict == "conditional"
    assert any(condition in to_text(each) for each in decision.conditions)
    replay(decision.theorem)


def test_integrals_that_are_written_out_are_not_swapped_on_trust():
    def ratio(x, y):
        return (x - y) / (x + y) ** 3

    first = Integral(lambda x: Integral(lambda y: ratio(x, y), 0, 1), 0, 1)
    second = Integral(lambda y: Integral(lambda x: ratio(x, y), 0, 1), 0, 1)
    assert attempt(statement(Eq(first, second))).theorem is None
    assert attempt(statement(Eq(first, -second))).verdict == "proved"


def test_a_condition_that_nothing_meets_confirms_nothing():
    """The mean of Cauchy's density is 0 if it exists, and it does not."""
    cauchy = ForAll(REAL, lambda x: Eq(f(x), 1 / (1 + x**2)))
    mean = Integral(lambda x: x * f(x))
    assert attempt(statement(Eq(mean + mean, 2 * mean), cauchy)).theorem is None
    assert attempt(statement(Eq(mean + mean, 2 * mean))).verdict == "conditional"
    heavy = Integral(lambda x: x / (1 + x**2))
    assert attempt(statement(Eq(heavy - heavy, 0))).is_nowhere_defined


def test_a_condition_is_no_narrower_than_convergence():
    assert verify(statement(Eq(Integral(lambda x: exp(-(t**2) * x**2)), sqrt(PI) / t))).verdict == "refuted"


def test_no_sign_is_asked_of_ends_that_may_both_be_negative():
    assert (
        verify(statement(Eq(Integral(lambda x: 1 / x**2, m, t), 1 / abs(m) - 1 / abs(t)))).verdict
        == "refuted"
    )


@pytest.mark.parametrize(
    ("function", "under_the_sign"),
    [
        (lambda y: Integral(lambda x: Indicator(x < y) * f(x)), 0),
        (lambda y: Integral(lambda x: MaxOver(2, lambda i: y * i) * f(x)), 0),
        (lambda y: Integral(lambda x: abs(y) * f(x)), Integral(f)),
        (lambda y: Integral(lambda x: abs(y * x) * f(x), 0), Integral(lambda x: x * f(x), 0)),
        (lambda y: Series(lambda i: floor(y) * u(i)), 0),
        (lambda y: Series(lambda i: abs(y) * u(i)), Series(u)),
    ],
)
def test_no_exchange_is_granted_across_a_jump_or_on_a_kink(function, under_the_sign):
    """f = 0 meets the condition of the exchange, and next to no other function does."""
    assert attempt(statement(Eq(Derivative(function, 0), under_the_sign))).theorem is None


def test_a_kink_at_one_point_of_the_range_does_not_bar_an_exchange():
    rate = Derivative(lambda y: Integral(lambda x: abs(y - x) * f(x)), m)
    claim = Eq(rate, Integral(lambda x: Ite(m - x >= 0, 1, -1) * f(x)))
    assert attempt(statement(claim)).verdict == "conditional"


@pytest.mark.parametrize(
    "claim",
    [
        Eq(Integral(lambda x: 1 / x, -1, 1), 0),
        Eq(Integral(sin), 0),
        Eq(Integral(lambda x: f(x + 1) - f(x)), 0),
        Eq(Series(lambda i: 1 / (2 * i - 1)) - Series(lambda i: 1 / (2 * i)), log(2)),
        Eq(Series(lambda i: 1 / (4 * i - 3) + 1 / (4 * i - 1) - 1 / (2 * i)), log(2)),
        Eq(Series(lambda i: u(i + 1) - u(i)), -u(1)),
        Eq(Limit(lambda x: abs(x) / x, 0), 1),
        Eq(Limit(lambda x: sin(PI * x)), 0),
        Eq(Derivative(lambda y: Integral(lambda x: y**3 * exp(-(y**2) * x), 0), 0), 0),
        Eq(Derivative(lambda y: Limit(lambda x: sin(y * x) / x), 0), 1),
    ],
    ids=to_text,
)
def test_a_textbook_fallacy_is_not_confirmed(claim):
    assert attempt(statement(claim), search=False).theorem is None


def test_a_bound_follows_from_the_slope_of_its_other_side():
    assert attempt(statement(Implies(a > 0, Integral(lambda x: exp(-(x**2) / 2), a) <= exp(-(a**2) / 2) / a)))


@pytest.mark.parametrize(
    ("term", "text", "latex"),
    [
        (Integral(lambda x: f(x), 0), "∫₀^∞ f(x) dx", r"\int_{0}^{\infty} f(x) \, dx"),
        (Series(lambda i: r**i, 0), "∑ᵢ₌₀^∞ rⁱ", r"\sum_{i=0}^{\infty} r^{i}"),
        (Limit(lambda x: f(x), a), "lim_{x → a} f(x)", r"\lim_{x \to a} f(x)"),
        (Limit(lambda x: f(x), 0, -1), "lim_{x → 0⁻} f(x)", r"\lim_{x \to 0^{-}} f(x)"),
        (Limit(lambda x: f(x), side=-1), "lim_{x → −∞} f(x)", r"\lim_{x \to -\infty} f(x)"),
        (SequenceLimit(lambda j: u(j)), "lim_{j → ∞} uⱼ", r"\lim_{j \to \infty} u_{j}"),
        (gamma(a), "Γ(a)", r"\Gamma(a)"),
    ],
)
def test_each_prints_as_written(term, text, latex):
    assert (to_text(term), to_latex(term)) == (text, latex)


def test_sympy_finds_the_same_value():
    assert to_sympy(Integral(lambda x: x * exp(-x), 0)).doit() == 1
