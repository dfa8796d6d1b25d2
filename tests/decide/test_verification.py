from functools import reduce

import pytest
import sympy

from proofs import (
    ContradictoryHypotheses,
    Eq,
    ProofError,
    Scope,
    ShapeError,
    Sum,
    dot,
    exp,
    gradient,
    log,
    norm2,
    theorem,
    trace,
    verify,
)

scope = Scope()
x = scope.real("x")
d, e = scope.sizes("d e")
u, v, A = scope.vector("u", d), scope.vector("v", e), scope.matrix("A", d, e)

t = sympy.Symbol("t")
n = sympy.Symbol("n", integer=True, positive=True)
i, a = sympy.Idx("i", (1, n)), sympy.IndexedBase("a")


def test_a_statement_is_decided_and_echoed():
    decision = verify(scope.statement(Eq(gradient(norm2(u), u), 2 * u)))
    assert decision and repr(decision).startswith("proved\n  Let")
    assert verify(scope.statement(Eq(gradient(norm2(u), u), u))).verdict == "refuted"


@pytest.mark.parametrize(
    ("relation", "assumptions", "verdict"),
    [
        (t**2 >= t, [t >= 1], "proved"),
        (t**2 >= t, (), "refuted"),
        (sympy.log(t) <= t - 1, (), "conditional"),
        (sympy.Sum(a[i], (i, 1, n)) > 0, a[i] > 0, "proved"),
        # An assumption covers its index's own range, and no more.
        (a[n + 1] + sympy.Sum(a[i], (i, 1, n)) > 0, a[i] > 0, "refuted"),
        # Inside the sum t is an integer; outside it is not.
        (t**2 + sympy.Sum(t, (t, 1, 1)) >= t + 1, (), "refuted"),
    ],
)
def test_a_sympy_relation(relation, assumptions, verdict):
    assert verify(relation, assumptions).verdict == verdict


@pytest.mark.parametrize(
    ("attempt", "error", "message"),
    [
        (lambda: verify(x > 0), ValueError, r"pass scope.statement\(formula\)"),
        (lambda: verify(scope.statement(x > 0), [x > 1]), ValueError, "carries its own hypotheses"),
        (lambda: verify("x > 0"), ValueError, "expected a sympy relation"),
        (lambda: verify(t + 1 == 1 + t), ValueError, r"write Eq\(a, b\)"),
        (lambda: scope.statement(x == x), ValueError, r"write Eq\(a, b\)"),
        (lambda: verify(t > 1 / 3), ValueError, "0.3333"),
        (lambda: x ** (1 / 3), ValueError, "0.3333"),
        (lambda: verify(t > 5, [t > 1, t < 0]), ContradictoryHypotheses, "cannot all hold"),
        (lambda: u + v, ShapeError, "cannot add a vector of length d and a vector of length e"),
        (lambda: Eq(u, x), ShapeError, "cannot equate a vector of length d and a scalar"),
        (lambda: A @ u, ShapeError, "cannot multiply a matrix of shape d × e by a vector of length d"),
        (lambda: dot(A, A), ShapeError, "expected a vector"),
        (lambda: trace(A), ShapeError, "needs a square matrix"),
        (lambda: u * u, ShapeError, r"use dot\(u, v\)"),
        (lambda: A[1], ShapeError, "takes 2 indices, not 1"),
        (lambda: scope.integer("x"), ValueError, "the name x is already in use"),
        (lambda: Sum(d, lambda j: reduce(lambda s, _: s + exp(s), range(40), u[j])), ValueError, "parts"),
    ],
)
def test_bad_input_gets_a_clear_error(attempt, error, message):
    with pytest.raises(error, match=message):
        attempt()


@theorem
def below_its_square(p):
    y = p.real("y")
    p.given(y >= 1)
    return p.calc(log(y)).le(y - 1, "the tangent at 1").le(y**2, "y is at least 1").qed()


def test_a_written_proof_is_checked_and_can_be_cited():
    @theorem
    def corollary(p):
        z = p.real("z")
        return p.apply(below_its_square(1 + z**2), "it is at least 1")

    decision = verify(below_its_square)
    assert decision and decision.satisfiable
    assert verify(corollary)


def test_a_theorem_may_return_a_formula_to_be_proved():
    assert verify(theorem(lambda p: exp(p.real("y")) > 0))


def leaked_assumption(p):
    y = p.real("y")
    with p.assume(y > 1):
        return p.have(y > 0, "assumed")


def vacuous(p):
    y = p.real("y")
    p.given(y < y)
    return y > 0


@pytest.mark.parametrize(
    ("script", "error", "message"),
    [
        (lambda p: p.have(p.real("y") ** 2 > 0, "a square"), ProofError, r"(?s)refuted.*y = 0"),
        (lambda p: Eq(0 / p.real("y"), 0), ProofError, "may be undefined: could not prove y ≠ 0"),
        (lambda p: log(y := p.real("y")) <= y, ProofError, "could not prove y > 0"),
        (lambda p: None, ProofError, "must return a theorem or a formula"),
        (leaked_assumption, ProofError, "rests on y > 1"),
        (vacuous, ContradictoryHypotheses, "cannot all hold: y < y"),
    ],
)
def test_a_faulty_proof_is_refused(script, error, message):
    with pytest.raises(error, match=message):
        verify(theorem(script))
