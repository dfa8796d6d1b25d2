"""A hypothesis implies only what it says."""

import pytest

from proofs.decide import attempt, decide
from proofs.notation import (
    And,
    Each,
    Eq,
    Iff,
    Implies,
    Indicator,
    Ite,
    Not,
    Or,
    Scope,
    Some,
    Statement,
    Sum,
    log,
)

scope = Scope()
x, y = scope.reals("x y")
n = scope.size("n")
p, q = scope.family("p", n), scope.family("q", n)


def statement(conclusion, *hypotheses):
    return Statement(tuple(scope.declarations), (*scope.hypotheses, *hypotheses), conclusion)


def verdict(conclusion, *hypotheses, **options):
    return decide(statement(conclusion, *hypotheses), **options).verdict


@pytest.mark.parametrize(
    "hypothesis",
    [
        Or(log(x) > 5, x**2 < 1),
        Implies(log(x) > 5, y > 0),
        Not(And(log(x) > 5, y > 0)),
        Each(n, lambda i: Or(log(x) > p[i], p[i] > 0)),
        Some(n, lambda i: Or(log(x) > p[i], p[i] > 0)),
    ],
)
def test_an_undefined_branch_beside_a_true_one_is_met(hypothesis):
    assert verdict(x > 0, hypothesis) == "refuted"
    assert verdict(x > 0, hypothesis, search=False) == "unknown"


@pytest.mark.parametrize(
    "hypothesis",
    [
        Iff(log(x) > 0, x > 1),
        Eq(y, Ite(log(x) > 0, 1, 2)),
        Eq(y, Indicator(Or(log(x) > 5, x**2 < 1))),
        Eq(y, Indicator(x > 0) * log(x)),
    ],
)
def test_a_test_need_not_be_defined(hypothesis):
    assert verdict(x > 0, hypothesis, search=False) == "unknown"


def test_a_witness_says_nothing_of_the_other_indices():
    assert verdict(p[1] > 0, Some(n, lambda i: log(p[i]) > 0)) == "refuted"


def test_the_only_branch_left_is_defined():
    assert verdict(x > -1, Or(log(x) > 5, x**2 < 1)) == "proved"
    assert verdict(x > 0, Or(log(x) > 5, log(x) < y)) == "proved"
    assert verdict(x > 0, Implies(y > 0, log(x) > 5), y > 1) == "proved"


ENTROPY = (x >= 0, x <= 1, Eq(y, -x * log(x)))
WEIGHTS = Each(n, lambda i: p[i] >= 0)


@pytest.mark.parametrize(
    ("conclusion", "hypotheses"),
    [
        (x > 0, ENTROPY),
        (x**2 + x > 0, ENTROPY),
        (y > 0, (*ENTROPY, x < 1)),
        (p[1] > 0, (WEIGHTS, Eq(y, -Sum(n, lambda i: p[i] * log(p[i]))))),
        (Sum(n, p) > 0, (WEIGHTS, Eq(y, Sum(n, lambda i: p[i] * log(p[i] / q[i]))))),
        (q[1] ** 2 > 0, (WEIGHTS, Eq(y, Sum(n, lambda i: p[i] * log(p[i] / q[i]))))),
    ],
)
def test_zero_log_zero_presupposes_nothing_strict(conclusion, hypotheses):
    assert attempt(statement(conclusion, *hypotheses)).verdict == "unknown"


def test_the_strict_part_is_a_condition_only_where_it_is_needed():
    assert verdict(Eq(2 * y, y + y), *ENTROPY) == "proved"
    assert verdict(x >= 0, Eq(y, x * log(x))) == "proved"
    assert verdict(Eq(y, x * log(1 / x)), *ENTROPY) == "conditional"
