"""Integrals, series and limits by balls: each bound holds the true value, and no value is made up."""

import math
from fractions import Fraction

import pytest
from mpmath.libmp import to_float

from proofs.kernel.build import HasSlope
from proofs.models import Instance, check, evaluate, find_counterexample
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.evaluation.writing import written_sides
from proofs.models.numbers import reals
from proofs.models.numbers.truth import Diverges, NoValue, Undecided
from proofs.notation import (
    REAL,
    Derivative,
    Eq,
    Integral,
    Limit,
    Max,
    Scope,
    SequenceLimit,
    Series,
    arctan,
    cos,
    exp,
    floor,
    gamma,
    log,
    sin,
    sqrt,
)

HALF = Fraction(1, 2)


def value(term):
    return Evaluator({}).value(term)


@pytest.mark.parametrize(
    ("term", "expected", "width"),
    [
        (Integral(sqrt, 1, 4), 14 / 3, 1e-7),  # 4.6694 if the branch cut is ignored
        (Integral(sqrt, 4, 0), -16 / 3, 1e-5),
        (Integral(lambda x: exp(-((x - 30) ** 2))), math.sqrt(math.pi), 1e-5),
        (Integral(lambda x: 1 / (1 + x**2)), math.pi, 1e-5),
        (Integral(lambda x: x**-HALF * (1 - x) ** -HALF, 0, 1), math.pi, 1e-5),
        (Integral(lambda x: x ** Fraction(-3, 2) * log(x), 1), 4, 1e-5),
        (Integral(lambda x: x ** Fraction(-11, 10), 1), 10, 0.5),
        (Integral(lambda x: Max(x, 0) * exp(-abs(x - 1))), 2 + 1 / math.e, 1e-5),
        (Integral(lambda x: exp(-x - exp(-x))), 1, 1e-5),
        (Integral(lambda x: exp(-(log(x) ** 2) / 2), 0), math.sqrt(2 * math.pi * math.e), 1e-5),
        (Integral(lambda x: sin(x) * exp(-x), 0), 0.5, 1e-5),
        (Integral(lambda x: Integral(lambda y: exp(y), 0, x), 0, 1), math.e - 2, 1e-6),
        (Series(lambda k: 1 / k**2), math.pi**2 / 6, 1e-2),
        (Series(lambda k: k * 3**k / gamma(k + 1), 0), 3 * math.exp(3), 1e-6),
        (Series(lambda k: (-1) ** k / 2**k, 20), 2**-20 / 1.5, 1e-9),
        (Derivative(lambda a: Integral(lambda x: exp(-a * x), 0), 2), -0.25, 1e-5),
        (gamma(Fraction(7, 3)) + arctan(2), math.gamma(7 / 3) + math.atan(2), 1e-12),
    ],
    ids=repr,
)
def test_a_ball_holds_the_true_value_and_is_narrow(term, expected, width):
    low, high = map(to_float, reals.enclosure(value(term), 64))
    assert low - 1e-14 <= expected <= high + 1e-14 and high - low < width


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (SequenceLimit(lambda n: (1 + 2 / n) ** n), exp(2)),
        (Limit(lambda x: (1 - cos(x)) / x**2, 0), gamma(1) / 2),
        (Limit(lambda x: x * log(x), 0, 1), log(1)),
        (Limit(arctan, side=-1), 2 * arctan(-1)),
        (Limit(lambda x: sqrt(x**2 + x) - x), gamma(1) / 2),
        (SequenceLimit(lambda n: 10**n / gamma(n)), log(1)),
    ],
    ids=repr,
)
def test_a_limit_is_exact(term, expected):
    assert reals.sign(value(term) - value(expected)) == 0


@pytest.mark.parametrize(
    "term",
    [
        Integral(lambda x: x / (1 + x**2)),
        Integral(lambda x: 1 / x**2, -1, 1),
        Integral(lambda x: 1 / x, 0, 1),
        Series(lambda k: 1 / k),
        Limit(log),
    ],
    ids=repr,
)
def test_what_is_infinite_diverges(term):
    with pytest.raises(Diverges):
        value(term)


@pytest.mark.parametrize(
    "term",
    [
        Integral(cos, 0),
        Integral(log, -1, 1),
        Integral(lambda x: 0 * sqrt(x), -1, 1),
        Series(lambda k: (-1) ** k),
        Series(lambda k: 1 / (k - 3) ** 2),
        Limit(sin),
        Limit(lambda x: x - floor(x)),
        Limit(lambda x: abs(x) / x, 0),
        Derivative(lambda w: Integral(lambda x: sin(w * x) / x, 0), 1),
    ],
    ids=repr,
)
def test_what_has_no_value_gets_none(term):
    with pytest.raises(NoValue):
        value(term)


def test_jumps_far_out_in_a_tail_are_not_differentiated_away():
    """Under the sign the slope is 0. The jumps make it 1.2."""

    def area(s):
        return Integral(lambda t: floor((t + s) / 10**30) * 10**90 / t**3, 1)

    for term in Derivative(area, 1), HasSlope(area, 1, Derivative(area, 1)):
        with pytest.raises(NoValue):
            value(term)


def test_two_integrals_that_agree_are_never_told_apart_nor_taken_for_one():
    first, second = (value(Integral(f, 0, 1)) for f in (lambda x: x, lambda x: 1 - x))
    with pytest.raises(Undecided):
        reals.sign(first - second)


def test_a_wide_ball_prints_only_the_digits_that_it_has():
    assert len(written_sides(value(Series(lambda k: 1 / k**2)), 2)[0]) < len("1.64493…")


def test_the_search_refutes_with_balls_and_floats_agree():
    s = Scope()
    rate = s.real("rate")
    moment = Integral(lambda x: x**2 * rate * exp(-rate * x), 0)
    assert find_counterexample(s.statement(Eq(moment, 2 / rate**2))).instance is None
    wrong = s.statement(Eq(moment, 2 / rate))
    assert check(wrong, find_counterexample(wrong).instance).status == "fails"
    assert evaluate(moment, wrong, Instance(rate=0.5), tolerance=1e-12) == pytest.approx(8)


def test_an_unknown_function_on_the_line_is_tried_as_a_bell():
    s = Scope()
    f = s.function("f", REAL)
    wrong = s.statement(Eq(Integral(lambda x: f(2 * x)), Integral(f)))
    assert "exp" in find_counterexample(wrong).instance.written(wrong)["f"]
