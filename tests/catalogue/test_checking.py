"""Each thing that can be wrong with an entry fails its row, and says why."""

from types import SimpleNamespace

import pytest

from proofs.catalogue.answers import Answer, Confirmation, Working
from proofs.catalogue.checking import check_entries, check_entry
from proofs.catalogue.claim import claim
from proofs.catalogue.results import Numeric
from proofs.kernel import oracle
from proofs.kernel.theorem import Theorem, assume
from proofs.notation import Eq


def forged(formula):
    theorem = object.__new__(Theorem)
    fields = {"hypotheses": (), "premises": (), "rule": "oracle", "options": (formula, "real", 1000)}
    for name, value in {**fields, "conclusion": formula}.items():
        object.__setattr__(theorem, name, value)
    return theorem


def square(goal=lambda x: x**2 > 1, proof=None, example=2, twin=lambda x: {"conclusion": x > 2}, sympy=False):
    """x > 1 gives x² > 1, unless a part is swapped for a faulty one."""

    @claim("test.square")
    def script(p):
        x = p.real("x")
        p.given(x > 1)
        if example is not None:
            p.example(x=example)
        if twin:
            p.twin("a twin", **twin(x))
        if sympy:
            p.second_opinion()
        stated = p.goal(goal(x))
        return proof(stated) if proof else p.have(stated, "by arithmetic")

    return script


def test_a_sound_claim_is_proved_and_its_twin_refuted_by_search():
    result = check_entry(square(sympy=True), replay=True)
    assert (result.verdict, result.problems, result.example) == ("proved", (), {"x": "2"})
    assert (result.twins[0].by, result.sympy.verdict) == ("counterexample", "agrees")


def test_an_example_and_a_twin_may_be_left_out():
    result = check_entry(square(example=None, twin=None))
    assert (result.verdict, result.note) == ("proved", "")


def test_without_an_example_contradictory_hypotheses_still_fail():
    @claim("test.vacuous")
    def vacuous(p):
        x = p.real("x")
        p.given(x < x)
        return x > 0

    assert "cannot all hold" in check_entry(vacuous).problems[0]


WRONG_DISPROOF = SimpleNamespace(values={}, theorem=lambda statement: assume(statement.conclusion))


@pytest.mark.parametrize(
    ("fault", "problem"),
    [
        ({"goal": lambda x: x + 1 / 3 > 1}, "could not be stated: 0.3333333333333333"),
        ({"goal": lambda x: x**2 > 2}, "the proof fails: could not prove"),
        ({"proof": assume}, "not among its hypotheses"),
        ({"proof": lambda goal: 1 / 0}, "the proof fails: ZeroDivisionError"),
        ({"goal": lambda x: Eq(1 / (x - 3), 1 / (x - 3))}, "may be undefined"),
        ({"example": 0}, "the example fails: unmet"),
        ({"twin": lambda x: {"conclusion": x > 0}}, "no counterexample was found"),
        ({"twin": lambda x: {"conclusion": x > 2, "counterexample": {"x": 3}}}, "the check gives holds"),
        ({"twin": lambda x: {"conclusion": x > 2, "counterexample": {"x": 0}}}, "the check gives unmet"),
        ({"twin": lambda x: {"drop": x > 5}}, "not a hypothesis"),
        ({"twin": lambda x: {"disproof": WRONG_DISPROOF}}, "shows something else"),
    ],
)
def test_a_fault_fails_the_row(fault, problem):
    result = check_entry(square(**fault))
    assert result.verdict == "failed"
    assert any(problem in found for found in result.problems), result.problems


def test_replay_catches_a_forged_theorem():
    result = check_entry(square(goal=lambda x: x**2 > 2, proof=forged), replay=True)
    assert (result.verdict, result.certified) == ("failed", False)
    assert "the oracle does not confirm" in result.problems[0]


def test_sympy_catches_a_forged_theorem_without_the_kernel():
    result = check_entry(square(goal=lambda x: x**2 > 5, proof=forged, example=3, sympy=True))
    assert (result.verdict, result.sympy.verdict) == ("failed", "disagrees")


def test_replay_asks_z3_again():
    entry = square()
    check_entry(entry, replay=True)
    oracle.solve("(assert true)", "linear", 1)
    check_entry(entry, replay=True)
    asked = oracle.solve.cache_info().misses
    oracle.solve("(assert true)", "linear", 1)
    assert 0 < asked < oracle.solve.cache_info().misses


@pytest.mark.parametrize(
    ("numeric", "verdict"), [(Numeric(True, 9), "proved"), (Numeric(False, 9), "failed")]
)
def test_the_numeric_column_counts(numeric, verdict):
    (result,) = check_entries([square()], numeric=lambda _: numeric)
    assert (result.verdict, result.numeric) == (verdict, numeric)


@pytest.mark.parametrize(
    ("work", "compute", "verdict"),
    [
        (lambda: Working((), (), (Confirmation("sum", True),)), True, "computed"),
        (lambda: Working((), (), (Confirmation("sum", False),)), True, "failed"),
        (lambda: 1 / 0, True, "failed"),
        (lambda: 1 / 0, False, "skipped"),
    ],
)
def test_answers(work, compute, verdict):
    (result,) = check_entries([Answer("test.sum", (), "A sum", "computed", work)], compute=compute)
    assert (result.verdict, bool(result.problems)) == (verdict, verdict == "failed")
