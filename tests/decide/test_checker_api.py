"""What a checker of documents asks for: cheap attempts, few premises, and the conditions of earlier steps."""

import pytest

from proofs.decide import ContradictoryHypotheses, attempt, decide, fewest_of, pipeline, relevant
from proofs.kernel.theorem import replay
from proofs.models import check
from proofs.notation import Eq, Ne, Scope, exp, log, sqrt


def scalars(names="x y z"):
    scope = Scope()
    return scope, *scope.reals(names)


def chain(length):
    scope = Scope()
    x = [scope.real(f"x_{k}") for k in range(length + 1)]
    for k in range(length):
        scope.given(x[k] < x[k + 1])
    return scope, x


def test_without_search_the_prover_stands_alone(monkeypatch):
    monkeypatch.delattr(pipeline, "find_counterexample")
    s, x, y, _ = scalars()
    false = decide(s.statement(Eq((x + y) ** 2, x**2 + y**2)), search=False)
    assert (false.verdict, false.counterexample, false.trials) == ("unknown", None, 0)
    assert decide(s.statement(x**2 + y**2 >= 2 * x * y), search=False)


def test_an_attempt_gives_each_verdict():
    s, x, *_ = scalars()
    goals = [exp(x) > x, Eq(x / x, 1), x > 0, Eq(0 / (x - x), 0)]
    verdicts = [attempt(s.statement(goal)).verdict for goal in goals]
    assert verdicts == ["proved", "conditional", "refuted", "unknown"]
    assert attempt(s.statement(exp(x) > x), effort=0).verdict == "unknown"


def test_used_counts_obligations_and_presuppositions():
    s, x, y, _ = scalars()
    positive, logged = s.given(x > 1), s.given(log(y) < 3)
    assert decide(s.statement(Eq(0 / x, 0))).used == (positive,)
    assert decide(s.statement(y > 0)).used == (logged,)


def test_fewest_of_keeps_only_the_optional_hypotheses_that_are_needed():
    s, x, y, z = scalars()
    stated, needed, idle, defining = map(s.given, [x > y, y > 2, x < z + 7, z > 0])
    decision = fewest_of(decide(s.statement(x + 0 / z > 1)), [needed, idle, defining])
    assert decision.used == (stated, needed, defining) and decision.statement.hypotheses[2] is idle
    replay(decision.theorem)
    assert fewest_of(decision, [idle]) is decision


def test_fewest_of_finds_another_proof():
    s, x, y, _ = scalars()
    s.given(Eq(x, y**2 + 1))
    premise = s.given(x > 0)
    decision = decide(s.statement(x > 0))
    assert premise in decision.used and premise not in fewest_of(decision, [premise]).used


def test_a_condition_is_inherited_only_if_it_is_used():
    s, x, y, _ = scalars()
    s.given(Eq(y, x * log(x)))
    earlier = decide(s.statement(x * log(x) >= x - 1))
    assert earlier.conditions == (x > 0,)
    assert decide(s.statement(y >= x - 1), [earlier]).conditions == (x > 0,)
    assert decide(s.statement(exp(y) > y), [earlier]).verdict == "proved"


def test_a_condition_does_not_prove_itself():
    s, x, *_ = scalars()
    known = [decide(s.statement(Eq(exp(log(x)), x))), decide(s.statement(Eq(sqrt(x) ** 2, x)))]
    for goal in (x > 0, x**3 >= 0, Ne(x, -1)):
        assert decide(s.statement(goal), known, search=False).verdict == "unknown"
    assert decide(s.statement(x + 0 * log(x) > 0)).verdict == "unknown"


def test_relevant_takes_the_nearest_hypotheses():
    s, x = chain(40)
    assert relevant(s.statement(x[38] < x[40]), 3).hypotheses == tuple(s.hypotheses[37:])
    assert len(decide(s.statement(x[38] < x[40])).used) < 12


def test_the_selection_widens_on_failure():
    s, x = chain(40)
    assert len(decide(s.statement(x[0] < x[40])).used) == 40
    s.given(x[0] > 0)
    assert decide(s.statement(Eq(x[40] / x[40], 1))) and attempt(s.statement(Eq(x[40] / x[40], 1)))


def test_a_counterexample_meets_the_far_hypotheses():
    s, x = chain(20)
    s.given(s.real("u") > 3)
    statement = s.statement(x[20] < x[19] + 1)
    assert check(statement, decide(statement).counterexample).status == "fails"


@pytest.mark.parametrize("is_linked", [True, False])
def test_a_far_contradiction_is_reported(is_linked):
    s, x = chain(20)
    assert decide(s.statement(x[18] < x[20]))
    far = x[0] if is_linked else s.real("u")
    s.given(far**2 < 0)
    for method in (decide, attempt):
        with pytest.raises(ContradictoryHypotheses):
            method(s.statement(x[18] < x[20]))
