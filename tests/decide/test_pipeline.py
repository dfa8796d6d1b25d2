from dataclasses import replace
from functools import reduce

import pytest

from proofs.decide import ContradictoryHypotheses, certify, decide, needed_hypotheses, proving
from proofs.kernel.binding import symbol
from proofs.kernel.errors import KernelError
from proofs.kernel.theorem import assume, oracle, replay
from proofs.models import check
from proofs.notation import (
    INT,
    REAL,
    TRUE,
    Declaration,
    Derivative,
    Each,
    Eq,
    Exists,
    Expect,
    ForAll,
    Indicator,
    Ite,
    Max,
    MaxOver,
    Ne,
    Scope,
    Statement,
    Sum,
    exp,
    floor,
    log,
    partial,
    sign,
    sqrt,
)
from proofs.tactics import ProofError

scope = Scope()
x, y = scope.reals("x y")
n = scope.size("n")
a = scope.family("a", n)
f = scope.function("f", REAL)
X = scope.random_variable("X")


def claim(conclusion, *hypotheses):
    """The statement, with only those of the scope's symbols and hypotheses that it needs."""
    used = conclusion.free.union(*[hypothesis.free for hypothesis in hypotheses])
    used |= {n} if a in used else set()
    declarations = tuple(d for d in scope.declarations if d.symbol in used)
    return Statement(
        declarations, (*[h for h in scope.hypotheses if h.free <= used], *hypotheses), conclusion
    )


def test_proved():
    statement = claim(Sum(n, lambda i: a[i] ** 2) / x >= 0, x > 0)
    decision = decide(statement)
    assert decision and decision.satisfiable and decision.trials > 0 and x.free <= decision.used[-1].free
    assert decision.theorem.conclusion is statement.conclusion
    replay(decision.theorem)


def test_refuted():
    statement = claim(Eq(Sum(n, a) ** 2, Sum(n, lambda i: a[i] ** 2)))
    decision = decide(statement)
    assert not decision and (decision.verdict, decision.theorem) == ("refuted", None)
    assert check(statement, decision.counterexample).status == "fails"
    assert "n = 2" in repr(decision)


def test_without_refute_a_counterexample_is_only_reported():
    decision = decide(claim(x > 0), refute=False)
    assert decision.verdict == "unknown" and decision.counterexample is not None


def test_unknown():
    decision = decide(claim(Eq(sign(x - x), 0)))
    assert decision.verdict == "unknown" and "it survived" in repr(decision)


@pytest.mark.parametrize(
    ("conclusion", "condition"),
    [
        (Eq(x / x, 1), Ne(x, 0)),
        (Eq(0 * log(x), 0), x > 0),
        (Eq(sqrt(x) ** 2, x), x >= 0),
        (Eq(Derivative(abs, x) ** 2, 1), Ne(x, 0)),
    ],
)
def test_conditional(conclusion, condition):
    decision = decide(claim(conclusion))
    assert not decision and (decision.verdict, decision.conditions) == ("conditional", (condition,))
    assert f"provided that {condition!r}" in repr(decision)
    assert decide(claim(conclusion, condition))


@pytest.mark.parametrize(
    "term",
    [
        1 / (x - x),
        log(-(x**2)),
        a[n + 1],
        MaxOver(n, a, n + 1),
        Derivative(abs, 0),
        Derivative(lambda t: MaxOver(1, lambda _: t), x),
        partial(Sum(n, a), a[0]),
    ],
)
def test_what_is_defined_nowhere_is_unknown(term):
    decision = decide(claim(Eq(0 * term, 0)))
    assert decision.verdict == "unknown" and "defined nowhere" in decision.note


def test_a_hypothesis_implies_what_it_has_no_value_without():
    assert decide(claim(x > 0, log(x) < y))


def test_contradictory_hypotheses_are_named():
    with pytest.raises(ContradictoryHypotheses, match=r"cannot all hold: x > 1; x < 0$"):
        decide(claim(x > y, x > 1, y > 0, x < 0))
    with pytest.raises(ContradictoryHypotheses):
        decide(claim(x > 0, Each(n, lambda i: a[i + 1] > a[i])))


@pytest.mark.parametrize(
    "hypotheses",
    [
        [Each(n, lambda i: a[i] > 1), Eq(Sum(n, lambda i: a[i]), 1)],
        [Each(n, lambda i: Each(n, lambda j: Ne(a[i], a[j])))],
        [ForAll(REAL, lambda z: f(z) > f(-z))],
        [Expect(lambda w: X(w) ** 2) < Expect(X) ** 2],
        [Each(n - 1, lambda i: a[i + 1] < a[i]), a[n] > a[1]],
    ],
    ids=["in a total", "on the diagonal", "at zero", "by Cauchy-Schwarz", "by induction"],
)
def test_a_hidden_contradiction_proves_nothing(hypotheses):
    with pytest.raises(ContradictoryHypotheses):
        decide(claim(x**2 >= 0, *hypotheses))


def test_it_is_said_when_no_values_meet_the_hypotheses():
    decision = decide(claim(x >= 0, Eq(exp(x), 2 + x), x > 0))
    assert not decision.satisfiable and "no values that meet the hypotheses" in decision.note


RAMP_SLOPE = Derivative(lambda t: Max(0, t) ** 2, x)
DISGUISED_ONE = Derivative(lambda t: Ite(Eq(t, 0), 0, t), x)


@pytest.mark.parametrize("hypothesis", [Eq(RAMP_SLOPE, 0), Eq(DISGUISED_ONE, 1)])
def test_a_derivative_in_a_hypothesis_may_be_at_a_kink(hypothesis):
    decision = decide(claim(Ne(x, 0), hypothesis))
    assert decision.verdict == "unknown" and "a hypothesis was not used" in decision.note
    assert decide(claim(x * x >= 0, hypothesis))


def test_a_derivative_in_a_hypothesis_is_used_where_it_is_smooth():
    assert decide(claim(x < 0, Eq(RAMP_SLOPE, 0), Ne(x, 0)))
    assert decide(claim(Eq(x, 1), Eq(Derivative(lambda t: log(t) - t, x), 0)))


def test_a_mean_in_a_hypothesis_does_not_make_higher_moments_finite():
    second = Expect(lambda w: exp(X(w)) ** 2)
    assert decide(claim(second < second + 1, Expect(lambda w: exp(X(w))) <= 2)).verdict == "conditional"


@pytest.mark.parametrize(
    "statement",
    [
        claim(Eq(f(log(6)), f(log(2) + log(3)))),
        claim(Eq(floor(log(8) / log(2)), 3)),
        claim(Exists(INT, lambda j: j > 10**9 * x * x)),
        claim(x <= 0, ForAll(REAL, lambda t: x < exp(t))),
    ],
)
def test_what_rounding_or_a_finite_search_would_refute_is_not_refuted(statement):
    assert decide(statement).verdict in ("proved", "unknown")


@pytest.mark.parametrize(
    "conclusion",
    [
        Eq(Sum(n - 2, lambda _: 1), n - 2),
        Eq(Sum(n, lambda i: Indicator(Eq(i, x))), Indicator(x >= 1) * Indicator(x <= n)),
        Eq(Derivative(lambda t: t * Derivative(lambda s: s + t, 1), 1), 2),
        Eq(Expect(lambda w: Expect(lambda v: X(w) * X(v))), Expect(lambda w: X(w) ** 2)),
    ],
)
def test_slips_with_binders_are_refuted(conclusion):
    assert decide(claim(conclusion)).verdict == "refuted"


def test_only_confirmed_decisions_whose_hypotheses_stand_are_known(monkeypatch):
    standing, lapsed = decide(claim(x > -1, x > 0)), decide(claim(x > 1, x > 2))
    others = [lapsed, decide(claim(Eq(sqrt(y) ** 2, y))), decide(claim(x > 5, x > 0))]
    offered, prove = set(), proving.prove

    def watched(goal, facts, samples=None, lemmas=(), *effort):
        offered.update(lemmas)
        return prove(goal, facts, samples, lemmas, *effort)

    monkeypatch.setattr(proving, "prove", watched)
    assert decide(claim(x > -2, x > 0), known=[standing, *others])
    assert offered == {standing.theorem}


def test_an_earlier_step_may_mention_symbols_that_the_next_lacks():
    earlier = decide(claim(x * Sum(n, lambda i: a[i] ** 2) >= 0, x >= 0))
    assert earlier
    statement = claim(Eq(y / y, 1), x >= 0, n >= 1)
    assert decide(statement, known=[earlier]).verdict == "conditional"


def test_a_prover_that_cheats_is_caught(monkeypatch):
    monkeypatch.setattr(proving, "prove", lambda goal, *_, **__: assume(goal))
    with pytest.raises(ProofError, match="not among the hypotheses"):
        decide(claim(x * x >= 0))


def test_needed_hypotheses_include_those_for_definedness():
    assert needed_hypotheses(decide(claim(Eq(0 / x, 0), y > 0, x > 1))) == (x > 1,)


@pytest.mark.parametrize(
    "term",
    [(x + y + n + a[1] + f(x)) ** 100, reduce(lambda t, _: abs(t) + 1, range(3000), x)],
    ids=["wide", "deep"],
)
def test_what_is_too_large_is_unknown(term):
    decision = decide(claim(term >= 0))
    assert decision.verdict == "unknown" and decision.note.startswith("too large to prove")


def test_a_statement_is_well_formed():
    with pytest.raises(ValueError, match="two symbols are called x"):
        Statement((Declaration(x), Declaration(symbol("x", INT))), (), TRUE)
    with pytest.raises(ValueError, match="uses y, which is not declared"):
        replace(claim(x > 0), conclusion=x > y)
    with pytest.raises(ValueError, match="is a number, where a formula is needed"):
        claim(x + 1)


def test_certify_accepts_a_proof_and_shows_definedness_itself():
    theorem = oracle([], Eq(0 / x, 0))
    assert certify(claim(Eq(0 / x, 0), x > 0), theorem).theorem is theorem


@pytest.mark.parametrize(
    ("statement", "theorem", "facts", "message"),
    [
        (claim(x > 0), oracle([], x <= x), [], "the proof shows x ≤ x, not x > 0"),
        (claim(x > 0), assume(x > 0), [], "rests on x > 0"),
        (claim(x > 0), x > 0, [], "only a theorem"),
        (claim(Eq(0 / x, 0)), oracle([], Eq(0 / x, 0)), [], "may be undefined: could not prove x ≠ 0"),
        (claim(Eq(0 / x, 0)), oracle([], Eq(0 / x, 0)), [assume(x > 0)], "rests on x > 0"),
        (claim(x <= x, 1 / x > 0), oracle([], x <= x), [], "may be undefined"),
        (
            claim(Ne(x, 0), Eq(DISGUISED_ONE, 1)),
            oracle([assume(Eq(DISGUISED_ONE, 1))], Ne(x, 0)),
            [],
            "a derivative in a hypothesis may be undefined",
        ),
    ],
)
def test_certify_refuses(statement, theorem, facts, message):
    with pytest.raises(ProofError, match=message):
        certify(statement, theorem, facts)


def test_certify_replays():
    forged = assume(x > 0)
    object.__setattr__(forged, "hypotheses", ())
    with pytest.raises(KernelError, match="assume does not give"):
        certify(claim(x > 0), forged)
