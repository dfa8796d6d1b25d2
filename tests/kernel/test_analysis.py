"""The axioms of limits and integrals at examples, and the ways in which such axioms are known to go wrong."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest

from proofs.decide.automation import prove
from proofs.kernel.analysis import analysis
from proofs.kernel.binding import fresh, instantiate, substitute, symbol
from proofs.kernel.build import (
    FALSE,
    ONE,
    UNBOUNDED,
    Derivative,
    Eq,
    Indicator,
    Integrable,
    Integral,
    Sum,
    Tends,
    arctan,
    binder,
    cos,
    exp,
    floor,
    gamma,
    log,
    sin,
    sqrt,
)
from proofs.kernel.definedness import obligations
from proofs.kernel.errors import KernelError
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import BOOL, REAL, FunctionSort
from proofs.kernel.terms import as_term, make
from proofs.kernel.theorem import axiom, differentiate, replay
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.numbers.truth import LIKELY
from proofs.notation import Limit, Series
from proofs.notation.calculus import as_eventually
from proofs.notation.patterns import subterms
from proofs.tactics.rules import at, body_at, parts

x, y = symbol("x"), symbol("y")
f = symbol("f", FunctionSort((REAL,), REAL))
g = symbol("g", FunctionSort((REAL, REAL), REAL))
HALF, STEP = Fraction(1, 2), Fraction(1, 10**12)
GRID = [Fraction(k, 4) for k in range(-14, 15)]


def number(term):
    """The evaluator has no bounds for an inner integral over the line, so the outer one is summed here."""
    if term.op == "integral" and term.args[0].op == "integral":
        low, high = (
            far if end.sort is BOOL else number(end) for end, far in zip(term.args[1:], (-5, 5), strict=True)
        )
        nodes, weights = np.polynomial.legendre.leggauss(28)
        points = (Fraction(low + (high - low) * (1 + node) / 2) for node in nodes)
        return (high - low) / 2 * weights @ [number(instantiate(term, as_term(point))[0]) for point in points]
    return float(Evaluator({}).value(term))


def holds(formula):
    """Slopes are found by differences, and all reals are a grid."""
    match formula.op, formula.args:
        case "and", args:
            return all(map(holds, args))
        case "or", args:
            return any(map(holds, args))
        case "not", (inner,):
            return not holds(inner)
        case "implies", (premise, conclusion):
            return not holds(premise) or holds(conclusion)
        case "iff", (left, right):
            return holds(left) == holds(right)
        case "forall", _:
            return all(holds(body_at(formula, point)) for point in GRID)
        case "exists", _:
            assert as_eventually(formula)
            return all(holds(body_at(body_at(formula, 20), t)) for t in (21, 50))
        case "slope", (_, point, value):
            heights = [instantiate(formula, point + step)[0] for step in (0, STEP, -STEP)]
            rises = ((heights[1] - heights[0]) / STEP, (heights[0] - heights[2]) / STEP)
            return all(number(rise) == pytest.approx(number(value), rel=1e-6, abs=1e-6) for rise in rises)
        case "tends", (body, value) if body.op == "integral":
            return number(instantiate(formula, as_term(100))[0]) == pytest.approx(number(value), abs=1e-5)
        case "joint", _:
            return True  # of the one bell that is tried
        case "eq", (left, right):
            return number(left) == pytest.approx(number(right), rel=1e-3, abs=1e-6)
    return Evaluator({}).value(formula) >= LIKELY


def bell(t):
    return exp(-(t**2))


def ends_of(function, shape):
    """Its values at 1/2 or −∞, and at 2 or ∞."""
    low = Limit(function, side=-1) if shape > 1 else function(as_term(HALF))
    return [low, Limit(function) if shape % 2 else function(as_term(2))]


def affine(shape):
    """A bell on the image of the range under 1 − 2t, which falls."""
    return lambda t: (
        (1 if shape > 1 else Indicator(t < 0)) * (1 if shape % 2 else Indicator(t > -3)) * bell(t - 1)
    )


def rising(t):
    return 2 + 1 / t


# For each axiom, values for its variables at which its premise holds.
EXAMPLES = {
    "limit": [(rising, 2)],
    "limit-of-reciprocal": [(3,)],
    "limit-laws": [(rising, lambda t: (1 + 1 / t) ** t, 2, exp(1))],
    "limit-squeeze": [(rising, lambda t: 5 + sin(t) / t, 2, 5)],
    "limit-sign": [(lambda t: 1 - 5 / t, 1)],
    "limit-along": [(rising, log, 2)],
    "geometric-decay": [(Fraction(-2, 3), 5), (0, -1)],
    "exponential-series": [(-2,), (0,), (HALF,)],
    "logarithm-series": [(HALF,), (Fraction(-3, 4),)],
    "cosine-and-sine-series": [(2,), (-HALF,)],
    "arctangent-series": [(HALF,), (Fraction(-2, 3),)],
    "basel": [()],
    "slope": [(exp, 1, exp(1)), (abs, 0, 1), (sin, 0, 2)],
    "continuity": [(log, rising, 2, HALF)],
    "slope-laws": [(exp, sin, 1, exp(1), cos(1))],
    "chain-rule": [(lambda t: t**2, log, 3, 6, Fraction(1, 9))],
    "l-hopital": [
        (lambda t: sin(2 / t), lambda t: 1 / t, lambda t: -2 * cos(2 / t) / t**2, lambda t: -1 / t**2, 2)
    ],
    "integral-of-equals": [(bell, lambda t: bell(t) + Indicator(Eq(t, 1)), 1, 0)],
    "integrable-closed": [(bell, lambda t: 1 / (1 + t**2), -2)],
    "integral-positive": [(bell,)],
    "integral-tails": [(lambda t: 1 / (1 + t**4),)],
    "fundamental": [(sin, cos, 0, 2), (sin, cos, 1, -1), (sin, cos, 1, 1)],
    "fundamental-improper": [
        (arctan, lambda t: 1 / (1 + t**2), HALF, 2, *ends_of(arctan, shape)) for shape in range(4)
    ],
    "substitution": [
        (affine(shape), lambda t: 1 - 2 * t, lambda _: -2, lambda t: (1 - t) / 2, HALF, 2)
        for shape in range(4)
    ],
    "fubini": [(lambda s, t: (1 + s) * exp(s * t - s**2 - t**2), HALF, 2)] * 4,
    "gamma-recurrence": [(Fraction(1, 3),), (sqrt(2),)],
    "gamma-values": [()],
    "gamma-integral": [(HALF, 3), (Fraction(7, 3), HALF)],
    "beta-integral": [(HALF, Fraction(3, 2)), (3, Fraction(2, 3))],
    "gaussian-integral": [(3, -1)],
    "arctangent": [(-3,), (HALF,)],
    "arctangent-symmetry": [(3,), (-HALF,), (0,)],
}
BY_RANGE = ("fundamental-improper", "substitution", "fubini")


def instances(name):
    laws = parts(axiom(name)) if name in BY_RANGE else [axiom(name)] * len(EXAMPLES[name])
    return [at(law, *values).conclusion for law, values in zip(laws, EXAMPLES[name], strict=True)]


@pytest.mark.parametrize("name", dict(analysis()))
def test_an_axiom_holds_at_examples_that_meet_its_premise(name):
    for instance in instances(name):
        premise, conclusion = instance.args if instance.op == "implies" else (instance, instance)
        assert holds(premise) and holds(conclusion), instance


@pytest.mark.parametrize(
    ("law", "values"),
    [
        (axiom("limit-sign"), (lambda t: -1 / t, 0)),
        (axiom("limit-along"), (rising, rising, 2)),
        (axiom("geometric-decay"), (2, -1)),
        (axiom("logarithm-series"), (Fraction(3, 2),)),
        (axiom("continuity"), (floor, lambda t: 1 - 1 / t, 1, 0)),
        (axiom("integral-positive"), (lambda t: (t - 1) * bell(t),)),
        (axiom("fundamental"), (lambda t: Indicator(t > 0), lambda _: 0, -1, 1)),
        (
            parts(axiom("substitution"))[3],
            (bell, lambda t: t**2, lambda t: 2 * t, lambda t: sqrt(abs(t)), 0, 0),
        ),
        (parts(axiom("substitution"))[3], (bell, exp, exp, lambda t: log(abs(t) + STEP), 0, 0)),
        (axiom("gamma-integral"), (1, -1)),
    ],
)
def test_a_premise_excludes_the_usual_counterexample(law, values):
    assert not holds(at(law, *values).conclusion.args[0])


def test_the_values_of_gamma_and_the_arctangent_are_those_of_their_integrals():
    for point in (Fraction(Random(seed).randint(3, 40), 10) for seed in range(3)):
        area = Integral(lambda t, point=point: t ** (point - 1) * exp(-t), 0)
        assert number(gamma(point)) == pytest.approx(number(area), rel=1e-4)
        assert number(arctan(point)) == pytest.approx(number(Integral(lambda t: 1 / (1 + t**2), 0, point)))


def test_a_derivative_is_a_slope_only_where_it_is_defined():
    law = differentiate(Derivative(abs, x))
    replay(law)
    assert normalise(law.conclusion.args[0]) is not normalise(ONE > 0)
    assert not holds(differentiate(Derivative(abs, 0)).conclusion.args[0])
    assert holds(differentiate(Derivative(lambda t: t * log(t), 2)).conclusion.args[1])
    with pytest.raises(KernelError, match="not a derivative"):
        differentiate(x + 1)


@pytest.mark.parametrize(
    "goal",
    [
        Eq(Integral(lambda t: f(t + 1)), Integral(f)),
        Eq(2 * Integral(lambda t: f(2 * t)), Integral(f)),
        Integral(lambda t: f(t) ** 2) >= 0,
        Integral(lambda _: 1, 0) >= 0,
        Eq(Integral(lambda t: t / (1 + t**2)), 0),
        Integrable(lambda t: t / (1 + t**2)),
        Eq(Integral(lambda t: 1 / t**2, -1, 1), -2),
        Eq(Series(lambda k: 2**k, 0), -1),
        Eq(
            Integral(lambda s: Integral(lambda t: g(s, t), 0, 1), 0, 1),
            Integral(lambda t: Integral(lambda s: g(s, t), 0, 1), 0, 1),
        ),
        Tends(sin, 0),
        FALSE,
    ],
    ids=repr,
)
def test_only_linearity_holds_of_what_may_diverge(goal):
    """With translation, scaling or positivity, linearity would give 0 = 1."""
    assert prove(goal, [], effort=500) is None


def test_the_normal_form_is_linear_and_adds_ranges_but_swaps_nothing():
    assert normalise(Integral(lambda t: 2 * f(t) + x * f(t), 0, y) - (2 + x) * Integral(f, 0, y)).data == 0
    assert normalise(Integral(f, UNBOUNDED, x) + Integral(f, x, y) + Integral(f, y) - Integral(f)).data == 0
    orders = [
        Integral(lambda s: Integral(lambda t: g(s, t))),
        Integral(lambda t: Integral(lambda s: g(s, t))),
    ]
    assert normalise(orders[0]) is not normalise(orders[1])


def test_an_end_that_moves_sweeps_out_the_integrand():
    swept = Derivative(lambda s: Integral(f, -s, s**2), x)
    assert normalise(swept) is normalise(2 * x * f(x**2) + f(-x))
    assert FALSE in obligations(Derivative(lambda s: Sum(floor(s), f), x), {})


def test_a_limit_that_moves_has_no_slope_for_free():
    moving = Derivative(lambda s: Series(lambda k: s**k, 0), x)
    assert normalise(moving).op != "number"
    assert [o.op for o in obligations(moving, {})][-1] == "slope"


@pytest.mark.parametrize(
    "body", [lambda s: Integral(lambda t: exp(-s * t), 0), lambda s: Integral(lambda t: s * f(t), 0, 1)]
)
def test_an_exchange_is_asked_for_and_a_second_one_is_refused(body):
    assert "slope" in [o.op for o in obligations(Derivative(body, x), {})]
    assert FALSE in obligations(Derivative(lambda s: Derivative(body, s), x), {})


@pytest.mark.parametrize("ahead", [1000, 2000, 3000])
@pytest.mark.parametrize("whole", [lambda body: Integral(body, 0), Limit], ids=["integral", "limit"])
def test_the_rule_captures_no_variable_that_has_yet_to_be_handed_out(whole, ahead):
    """With s for y the premise is about 0, and holds."""
    rate = Derivative(lambda s: whole(lambda t: (s - y) ** 3 * exp(-((s - y) ** 2) * t) / (t + y**2)), y)
    law = differentiate(rate).conclusion
    early = {y: make("fresh", (fresh(REAL).data[0] + ahead, REAL))}
    assert differentiate(substitute(rate, early)).conclusion is substitute(law, early)


def test_a_continuous_integrand_gives_no_second_derivative():
    def area(end):
        return Integral(lambda s: Integral(lambda t: abs(s) * t, 0, 1), -1, end)

    assert FALSE in obligations(Derivative(lambda s: Derivative(area, s), x), {})


def test_a_smooth_integrand_on_a_bounded_range_needs_no_exchange():
    needs = obligations(Derivative(lambda s: Integral(lambda t: log(s + t), 0, s), x), {})
    assert needs and not any(part.op == "slope" for part in subterms(*needs))


def test_gamma_has_no_derivative_and_joint_integrability_needs_an_inner_integral():
    with pytest.raises(KernelError, match="Γ"):
        Derivative(gamma, x)
    with pytest.raises(KernelError, match="inner integral"):
        binder("joint", REAL, lambda t: t > 0, 0, 1)
