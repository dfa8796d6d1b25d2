import os
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import count

import pytest

from proofs.kernel.errors import TooLarge
from proofs.kernel.normal_form import normalise
from proofs.models import Instance, Search, check, complete, evaluate, find_counterexample, find_instance
from proofs.models.numbers import reals
from proofs.models.numbers.arithmetic import EXACT
from proofs.notation import (
    INT,
    OUTCOME,
    REAL,
    And,
    Declaration,
    Each,
    Eq,
    Expect,
    FiniteMoments,
    ForAll,
    Ne,
    Product,
    Scope,
    Statement,
    Sum,
    exp,
    log,
    sign,
)
from tests.models.cases import simplex, statements
from tests.models.random_terms import SYMBOLS, Terms

CASES = {name: (is_true, statement) for name, is_true, statement in statements()}
TRUE = [name for name, (is_true, _) in CASES.items() if is_true]
FALSE = [name for name in CASES if name not in TRUE]


@pytest.mark.parametrize("name", FALSE)
def test_a_false_statement_is_refuted(name):
    statement = CASES[name][1]
    search = find_counterexample(statement, thorough=True)
    assert check(statement, search.instance).status == "fails"
    assert search.failure is not None
    assert search.instance.written(statement)


@pytest.mark.parametrize("name", TRUE)
def test_a_true_statement_survives_real_trials(name):
    statement = CASES[name][1]
    search = find_counterexample(statement, thorough=name.startswith(("undefined", "fine")))
    assert search.instance is None
    assert search.trials > 0
    assert check(statement, search.witness).meets_hypotheses
    assert search.samples
    for sample in search.samples:
        assert check(statement, sample, tolerance=1e-12).status not in ("unmet", "fails")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("scalars-1", {"x": "1", "y": "1"}),
        ("scalars-4", {"x": "123/7"}),
        ("no_float_will_do-1", {"x": "e"}),
        ("no_float_will_do-5", {"x": "9e-41"}),
        ("sums-4", {"n": "83"}),
        ("termwise-2", {"n": "1", "a_1": "0", "b_1": "1"}),
        ("sums-2", {"n": "12"} | {f"x_{i}" if i < 10 else f"x_{{{i}}}": "1" for i in range(1, 13)}),
    ],
)
def test_a_counterexample_is_small_and_plain(name, expected):
    statement = CASES[name][1]
    assert find_counterexample(statement, thorough=True).instance.written(statement) == expected


def test_random_identities_survive_and_their_lookalikes_do_not():
    declarations = tuple(map(Declaration, SYMBOLS))
    refuted = 0
    for seed in range(20):
        terms = Terms(seed)
        term = terms.number(3)
        with suppress(TooLarge):
            assert (
                find_counterexample(Statement(declarations, (), Eq(term, normalise(term)))).instance is None
            )
        refuted += bool(
            find_counterexample(Statement(declarations, (), Eq(term, terms.lookalike(term)))).instance
        )
    assert refuted >= 7


def test_the_answer_depends_on_neither_hashing_nor_earlier_searches():
    names = ["distributions-3", "moments-3", "functions-2", "scalars-5", "descent-2"]
    script = (
        "import sys; from proofs.models import find_counterexample;"
        "from tests.models.cases import statements;"
        "cases = {name: statement for name, _, statement in statements()};"
        "print([find_counterexample(cases[name], thorough=True).instance for name in sys.argv[1:]])"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONUTF8": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script, *names], env=environment, encoding="utf-8"
    )
    assert printed.strip() == str(
        [find_counterexample(CASES[name][1], thorough=True).instance for name in names]
    )


def test_nothing_is_refuted_under_a_contradiction_even_an_unrelated_one():
    s = Scope()
    x, k = s.real("x"), s.integer("k")
    s.given(And(3 * k > 1, 3 * k < 3))
    assert find_counterexample(s.statement(x > 0), thorough=True) == Search()
    assert find_instance(s.statement(x > 0)) is None


def test_a_hypothesis_about_other_symbols_can_limit_a_shared_size():
    s = Scope()
    n = s.size("n")
    x, p = s.family("x", n), simplex(s, "p", n)
    s.given(Each(n, lambda i: p[i] >= 1))
    assert find_counterexample(s.statement(Eq(Sum(n, x), x[1]))).instance is None


def test_nothing_rests_on_the_sign_of_zero_or_on_an_undefined_hypothesis():
    s = Scope()
    x = s.real("x")
    assert find_counterexample(s.statement(Ne(sign(x - x), 0)), thorough=True).instance is None
    s.given(0 * log(x) <= 1)
    assert find_counterexample(s.statement(x > 0), thorough=True).instance is None


def test_an_instance_meets_further_conditions():
    s = Scope()
    x, y = s.reals("x y")
    s.given(x < y)
    statement = s.statement(x < 0)
    condition = Eq(x**2 + y**2, 1000)
    assert evaluate(And(x < y, condition), statement, find_instance(statement, [condition])) is True
    assert find_instance(statement, [y < x]) is None


def test_changing_a_result_does_not_change_the_next():
    statement = CASES["sums-5"][1]
    find_counterexample(statement).instance["x"].clear()
    assert len(find_counterexample(statement).instance["x"]) == 2


def test_what_equations_determine_is_filled_in():
    statement = CASES["boosting-1"][1]
    instance = complete(statement, Instance(m=2, T=2, alpha=[1, "1/2"], u=[[1, -1], [-1, -1]]))
    assert instance["D"][0] == [Fraction(1, 2)] * 2
    assert check(statement, instance).status == "holds"
    with pytest.raises(ValueError, match="no values of D"):
        complete(statement, Instance(m=1, T=1, alpha=[0], u=[[1]], Z=[2]))


def huge_statements():
    s = Scope()
    x, n = s.real("x"), s.size("n")
    a = s.family("a", n)
    yield s.statement(x ** (10**100) >= -1)
    yield s.statement(exp(exp(exp(exp(x**2 + 9)))) > x)
    yield s.statement(n ** (n ** (n**n)) >= n)
    yield s.statement(Sum(10**12, lambda i: x**2 / i) >= 0)
    yield s.statement(Product(10**9 * n, lambda i: i) >= 1)
    yield s.statement(Sum(n**9, lambda i: 1 / i**2) <= 2)
    yield s.statement(10**3000 * x**2 + Fraction(1, 10**3000) > 0)
    yield s.statement(reduce(lambda inner, _: abs(inner + 1), range(400), x) >= 0)
    s.given(n >= 10**15)
    yield s.statement(Sum(n, lambda i: a[i] ** 2) >= 0)


@pytest.mark.parametrize("statement", list(huge_statements()), ids=count())
def test_huge_numbers_and_sizes_end_without_a_verdict(statement):
    assert find_counterexample(statement, thorough=True).instance is None


def test_points_where_the_conclusion_was_not_evaluated_are_no_trials():
    s = Scope()
    x = s.real("x")
    for conclusion in (log(-(x**2)) > 0, ForAll(REAL, lambda y: exp(y) + exp(-y) >= 2 + y**2 - x**2)):
        assert find_counterexample(s.statement(conclusion)).trials == 0


def test_probabilities_that_were_solved_for_can_be_used_with_floats():
    s = Scope()
    n, X, rate = s.size("n"), s.function("X", INT, OUTCOME), s.real("l")

    def joint(w):
        return Product(n, lambda i: exp(rate * X(i, w)))

    def of_total(w):
        return exp(rate * Sum(n, lambda i: X(i, w)))

    factored = Product(n, lambda i: Expect(lambda w: exp(rate * X(i, w))))
    each = Each(n, lambda i: FiniteMoments(lambda w: exp(rate * X(i, w))))
    for hypothesis in FiniteMoments(joint), FiniteMoments(of_total), each, Eq(Expect(joint), factored):
        s.given(hypothesis)
    statement = s.statement(Eq(Expect(of_total), factored))
    for sample in find_counterexample(statement, thorough=True).samples:
        assert check(statement, sample, tolerance=1e-12).status != "fails"


@pytest.mark.parametrize("power", range(100, 106))
def test_an_exact_probability_is_judged_exactly_however_it_rounds(power):
    s = Scope()
    X = s.random_variable("X")
    statement = s.statement(Expect(X) > 0)
    tiny = EXACT.sqrt(reals.exp(power) + 1) - reals.exp(Fraction(power, 2))
    tiny *= tiny
    assert check(statement, Instance({"X": [1, 1]}, (tiny, tiny * -1 + 1)), tolerance=1e-12).status != "unmet"
    with pytest.raises(ValueError, match="probabilities"):
        check(statement, Instance({"X": [1, 1]}, (tiny * -1, tiny + 1)), tolerance=1e-12)
