import re
from functools import reduce

import pytest
import sympy

from proofs import (
    INT,
    REAL,
    And,
    ContradictoryHypotheses,
    Each,
    Eq,
    Exists,
    ForAll,
    Indicator,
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
    to_text,
    trace,
    verify,
)
from proofs.catalogue.checking import check_entry
from proofs.catalogue.claim import claim
from proofs.notation import SET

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


def ratio_of_sums(p):
    """Whether this is defined rests on a fact that only the proof shows."""
    size = p.size("n")
    w = p.family("w", (0, size))
    p.given(Eq(w[0], 1))
    p.given(Each(size, lambda k: Eq(w[k], w[k - 1] * (1 + w[k - 1] ** 2))))
    with p.induction("k", lambda k: w[k] > 0, 0, stop=size) as k:
        p.have(w[k + 1] > 0, "both factors are positive")
    return p.have(Each(size, lambda k: Eq(w[k] / w[k], 1)), "cancel", p.last)


def false_in_a_block(p):
    size = p.size("n")
    w = p.family("w", size)
    p.given(Each(size, lambda k: w[k] > 0))
    with p.each("i", size) as k, p.assume(w[k] < 2):
        p.have(w[k] ** 2 < w[k], "a slip")
    return p.last


def with_an_outline(p):
    y = p.real("y")
    p.given(y > 1)
    p.example(y=2)
    p.twin("it is above 2", conclusion=y > 2)
    p.goal(1 / y < 1)
    p.defined(p.have(y > 0, "it is above 1"))
    return p.calc(1).gt(1 / y, "divide")


@pytest.mark.parametrize("script", [ratio_of_sums, with_an_outline])
def test_a_proof_is_proved_as_a_theorem_and_as_a_claim(script):
    assert verify(theorem(script)) and verify(claim("test.same")(script))
    assert check_entry(claim("test.same")(script)).verdict == "proved"


def test_a_false_step_in_a_block_shows_its_counterexample():
    found = r"could not prove wᵢ² < wᵢ: it is refuted with n = 1, w₁ = 1, i = 1:  left = 1, right = 1"
    with pytest.raises(ProofError, match=found):
        verify(theorem(false_in_a_block))
    (problem,) = check_entry(claim("test.slip")(false_in_a_block)).problems
    assert re.search(rf"{found} \(test_verification.py, line \d+\)", problem)


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        (Exists(REAL, lambda a: a > x), "proved"),
        (Exists(REAL, lambda a: And(x < a, a < x + 1)), "proved"),
        (Exists(REAL, lambda a: And(a < x, 2 * a < -3)), "proved"),
        (Exists(INT, lambda k: k > x), "proved"),
        (ForAll(REAL, lambda b: Exists(REAL, lambda a: Eq(3 * a + b, x))), "proved"),
        (ForAll(SET, lambda S: Sum(d, lambda j: Indicator(S(j))) <= d), "proved"),
        (ForAll({-1, 1}, lambda y: Eq((y * x) ** 2, x**2)), "proved"),
        (ForAll(sympy.Interval(0, 1), lambda q: q**2 <= q), "proved"),
        (ForAll(sympy.Interval.open(0, 2), lambda q: q**2 <= q), "refuted"),
        (Exists(range(3), lambda k: k > x), "refuted"),
    ],
)
def test_quantifiers(formula, verdict):
    assert verify(scope.statement(formula)).verdict == verdict


def test_no_witness_is_made_up():
    assert not verify(scope.statement(Exists(REAL, lambda a: And(x < a, a < x))))
    assert not verify(scope.statement(Exists(INT, lambda k: And(x < k, k < x + 1))))


def test_a_member_a_lone_witness_and_a_theorem_as_text():
    @theorem
    def larger(p):
        y = p.real("y")
        Z = p.define_family("Z", lambda k: y + k, 3)
        return p.exhibit(Exists(REAL, lambda a: a > y), Z[1], "one more")

    assert verify(larger)
    assert to_text(larger) == "Let y ∈ ℝ.\nThen ∃ a ∈ ℝ, y < a."
    assert str(larger).endswith("Proof\n  ∃ a ∈ ℝ, y < a    [one more]")


def obtained(p):
    return p.obtain(p.prove(Exists(REAL, lambda a: a > 0)), "c")


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        (lambda p: obtained(p) + 1, r"write `\(c,\), fact = p.obtain"),
        (lambda p: 2 * obtained(p)[0], r"write `\(c,\), fact = p.obtain"),
        (lambda p: p.real("y") < obtained(p), r"write `\(c,\), fact = p.obtain"),
        (lambda p: p.calc(1).le(2, "up").ge(0, "down"), "split it into two chains"),
        (lambda p: p.have(p.real("y") ** 2 >= 0, p.prove(exp(0) > 0)), "its reason as text"),
        (lambda p: p.use(below_its_square), "call it with a value for each"),
        (lambda p: p.exhibit(Exists(REAL, lambda a: a > 0), [1, 2], "two"), "a witness is left over"),
        (lambda p: ForAll(p.subset("S", 3), lambda k: k > 0), r"Each\(n, lambda i: Implies\(S\(i\)"),
    ],
)
def test_a_likely_mistake_says_what_to_write(script, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        verify(theorem(script))
