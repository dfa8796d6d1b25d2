import math
from contextlib import suppress
from fractions import Fraction
from random import Random

import mpmath
import numpy as np
import pytest

from proofs.kernel.terms import as_term
from proofs.models import Cases, Instance, Undecided, Undefined, check, evaluate
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.numbers import reals
from proofs.models.numbers.arithmetic import EXACT
from proofs.models.numbers.floats import FloatArithmetic, Rounded
from proofs.models.numbers.roots import Root
from proofs.models.numbers.truth import NoValue
from proofs.models.unrolled.graph import Graph
from proofs.models.unrolled.grounding import Grounder
from proofs.models.unrolled.running import Program
from proofs.notation import (
    INT,
    OUTCOME,
    PI,
    REAL,
    TRUE,
    Each,
    Eq,
    Exists,
    Expect,
    ForAll,
    Implies,
    Indicator,
    Ite,
    MaxOver,
    Product,
    Scope,
    Sum,
    cos,
    exp,
    floor,
    log,
    norm2,
    partial,
    sign,
    sin,
    sqrt,
)
from tests.models.random_terms import ALGEBRA, ANALYSIS, ANGLES_AND_MATRICES, BINDING, Terms, random_model

NOTHING = Scope().statement(TRUE)
two = as_term(2)


def value(term):
    return evaluate(term, NOTHING, Instance())


@pytest.mark.parametrize(
    "formula",
    [
        Eq(sqrt(2) * sqrt(8), 4),
        Eq(log(6), log(2) + log(3)),
        Eq(exp(log(5) / 2), sqrt(5)),
        Eq(1 / (1 + exp(-1)) + 1 / (1 + exp(1)), 1),
        Eq(floor(100 * PI), 314),
        Eq(sin(0) + sin(-PI / 2) + 3 * cos(2 * PI) + cos(PI / 2), 2),
        sin(355) < 0,
        Eq(as_term(0) ** 0, 1),
        Eq((-two) ** -3, Fraction(-1, 8)),
        Eq(Sum(2, lambda i: i, 5), 0),
        Eq(Product(0, lambda i: i), 1),
        Eq(Sum(2, lambda i: Ite(i > 0, 1 / i, 0), 0), Fraction(3, 2)),
        Implies(two < 0, log(-1) > 0),
        log(1 + two**-200) > 0,
        exp(PI * sqrt(163)) < 262537412640768744,
        ForAll(REAL, lambda x: x**2 + 1 >= 2 * x),
        Exists(REAL, lambda x: Eq(x**2, 2)),
    ],
    ids=repr,
)
def test_exact_facts(formula):
    assert value(formula) is True


@pytest.mark.parametrize(
    "term",
    [1 / (two - 2), 0 * log(0), sqrt(-1), sign(0), (-two) ** Fraction(1, 3), MaxOver(0, lambda i: i)],
    ids=repr,
)
def test_undefined_terms(term):
    with pytest.raises(Undefined):
        value(term)


def test_what_cannot_be_told_is_not_guessed():
    assert value(Eq(sqrt(3 + 2 * sqrt(2)), 1 + sqrt(2))) is None
    assert value(sqrt(3 + 2 * sqrt(2)) < 1 + sqrt(2)) is None
    assert value(ForAll(REAL, lambda x: exp(x) + exp(-x) >= 2 + x**2)) is None


@pytest.mark.parametrize(
    "term",
    [
        Sum(10**12, lambda i: i),
        Sum(10**4, lambda i: 1 / i**9),
        Product(10**5, lambda i: i),
        floor(exp(exp(exp(exp(9))))),
        floor(sin(two**1000)),
        floor(two**two**two**two**two**two),
    ],
    ids=range(6),
)
def test_huge_terms_are_undecided(term):
    with pytest.raises(Undecided):
        value(term)


def test_exact_numbers_agree_with_long_decimals():
    operations = [
        (lambda u, v: u + v,) * 2,
        (lambda u, v: u - v,) * 2,
        (lambda u, v: u * v,) * 2,
        (lambda u, _: EXACT.inv(u), lambda u, _: 1 / u),
        (lambda u, _: EXACT.sqrt(u * u), lambda u, _: abs(u)),
        (lambda u, _: EXACT.sqrt(u), lambda u, _: mpmath.sqrt(u)),
        (lambda u, _: EXACT.log(u), lambda u, _: mpmath.log(u)),
        (lambda u, _: EXACT.exp(u), lambda u, _: mpmath.exp(u)),
        (lambda u, _: EXACT.pow(u, -2), lambda u, _: u**-2),
        (EXACT.pow, mpmath.power),
        (lambda u, _: EXACT.sin(u), lambda u, _: mpmath.sin(u)),
        (lambda u, _: EXACT.cos(u), lambda u, _: mpmath.cos(u)),
    ]
    compared = 0
    with mpmath.workdps(60):
        for seed in range(150):
            random = Random(seed)
            pairs = [(x, mpmath.mpf(x.numerator) / x.denominator) for x in (2, -3, 12, Fraction(-1, 2))]
            for _ in range(12):
                (exactly, roughly), (u, v) = random.choice(operations), random.choices(pairs[-6:], k=2)
                with suppress(NoValue):
                    result = exactly(u[0], v[0])
                    if reals.sign(result) and 1e-6 < abs(float(result)) < 1e3:
                        pairs.append((result, roughly(u[1], v[1])))
                        assert float(result) == pytest.approx(complex(pairs[-1][1]), rel=1e-12)
                        compared += 1
    assert compared > 1000


def test_an_algebraic_root_meets_its_own_polynomial_and_no_other():
    coefficients = tuple(map(Fraction, (-1, -1, 0, 0, 0, 1)))
    x = reals.algebraic(Root(coefficients, Fraction(1), Fraction(2)))
    assert float(x) == pytest.approx(1.1673039782614187, rel=1e-15)
    assert reals.sign(EXACT.pow(x, 10) - (x + 1) * (x + 1)) == 0
    assert reals.sign(EXACT.pow(x, 4) - 1 - EXACT.inv(x)) == 0
    assert reals.sign(EXACT.pow(x, 6) - x - 1) == 1
    with pytest.raises(Undecided):
        Root(coefficients, Fraction(2), Fraction(3))


@pytest.mark.parametrize("kinds", [f"{ALGEBRA} {BINDING} {ANALYSIS}", f"add mul sum {ANGLES_AND_MATRICES}"])
def test_floats_and_unrolling_agree_with_exact_values(kinds):
    compared = 0
    for seed in range(150):
        term, model = Terms(seed, kinds).number(3), random_model(seed)
        with suppress(NoValue):
            expected = model.value(term)
            grounder = Grounder(Graph(10**6), {}, model.values, 3)
            grounder.weights = list(model.weights)
            program = Program([grounder.value(term)])
            with np.errstate(all="ignore"):
                assert program.floats(np.empty((0, 1)))[0, 0] == pytest.approx(float(expected), abs=1e-9)
            assert reals.sign(program.exact([])[0] - expected) == 0

            floats = FloatArithmetic(1e-15)
            rough = Evaluator({}, floats)
            rough.values = {symbol: in_floats(given, floats) for symbol, given in model.values.items()}
            rough.weights = [*map(floats.number, model.weights)]
            assert not floats.compare(rough.value(term), floats.number(expected))
            compared += 1
    assert compared > 75


def in_floats(given, floats):
    if callable(given):
        return lambda *key: in_floats(given(*key), floats)
    return floats.number(given) if isinstance(given, Fraction) else given


def spread(factor):
    s = Scope()
    n, d = s.sizes("n d")
    x = s.vectors("x", n, d)
    mean = Sum(n, lambda i: x[i]) / n
    return s.statement(
        Eq(Sum(n, lambda i: norm2(x[i] - mean)), Sum(n, lambda i: norm2(x[i])) - factor * n * norm2(mean))
    )


@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (1e8, 1), (0, 1e-100), (0, 1e100)])
def test_tolerances_follow_the_size_of_the_terms(offset, scale):
    instance = Instance(n=20, d=3, x=offset + scale * (1 + np.random.default_rng(0).normal(size=(20, 3))))
    assert check(spread(1), instance, tolerance=1e-12).status == "holds"
    assert check(spread(1 + Fraction(1, 10**8)), instance, tolerance=1e-12).status == "fails"


def test_a_check_says_what_is_at_fault_and_where():
    s = Scope()
    n = s.size("n")
    x = s.family("x", n)
    statement = s.statement(Each(n, lambda i: 1 / x[i] <= 1))
    result = check(statement, Instance(n=2, x=[1, "1/3"]))
    assert (result.status, str(result.failure)) == ("fails", "at i = 2: left = 3, right = 1")
    assert check(statement, Instance(n=0, x=[])).status == "unmet"
    assert check(statement, Instance(n=2, x=["1/3", 0])).status == "undefined"
    assert check(s.statement(x[n + 1] > 0), Instance(n=1, x=[1])).status == "undefined"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"n": 2, "d": 1, "x": [[1]]}, "x needs 2 entries, but has 1"),
        ({"n": 1, "d": 1, "x": [1]}, r"x\[1\] needs a list"),
        ({"n": 1.5}, "n needs a whole number"),
        ({"n": 1, "d": 1, "x": [["one"]]}, "x needs a number"),
        ({"n": 1, "d": 1}, "no value was given for x"),
        ({"m": 1}, "the statement has no m"),
    ],
)
def test_values_that_do_not_fit_get_a_clear_error(values, message):
    with pytest.raises(ValueError, match=message):
        check(spread(1), Instance(values))


@pytest.mark.parametrize("bad", [math.nan, math.inf])
@pytest.mark.parametrize("tolerance", [None, 1e-12])
def test_a_value_that_is_no_number_is_undefined(bad, tolerance):
    assert check(spread(1), Instance(n=1, d=1, x=[[bad]]), tolerance=tolerance).status == "undefined"


def test_witnesses_stand_for_a_quantifier():
    statement = Scope().statement(ForAll(REAL, lambda x: Exists(REAL, lambda y: Eq(exp(y), x))))
    witnesses = {"x": lambda _: Cases([0.5, 3.0]), "y": lambda outer: math.log(outer["x"])}
    assert check(statement, Instance(), tolerance=1e-12).status == "undecided"
    assert check(statement, Instance(), tolerance=1e-12, witnesses=witnesses).status == "holds"
    assert (
        check(statement, Instance(), tolerance=1e-12, witnesses=witnesses | {"y": lambda _: 0}).status
        == "fails"
    )


def test_outcomes_are_counted_from_any_family_of_random_variables():
    s = Scope()
    x = s.function("x", INT, OUTCOME)
    mean, statement = Expect(lambda w: x(1, w)), s.statement(TRUE)
    assert evaluate(mean, statement, Instance(x=[[1, 2, 6]])) == 3
    assert evaluate(mean, statement, Instance({"x": [[0, 4]]}, ["3/4", "1/4"])) == 1


def test_a_derivative_counts_only_where_the_function_is_smooth():
    s = Scope()
    x = s.real("x")
    statement = s.statement(TRUE)
    assert evaluate(partial(x**3 + abs(x), x), statement, Instance(x=-2)) == 11
    for function in (abs(x), sqrt(x), Indicator(x > 0), 0 * log(x)):
        with pytest.raises(Undefined):
            evaluate(partial(function, x), statement, Instance(x=0))


def test_an_unsure_sign_or_floor_can_be_used_further():
    arithmetic, unsure = FloatArithmetic(1e-12), Rounded(1e-20, 1.5)
    assert float(arithmetic.abs(arithmetic.sign(unsure))) == 1
    assert float(arithmetic.abs(arithmetic.floor(unsure))) == 0
