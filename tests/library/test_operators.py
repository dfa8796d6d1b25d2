import math
import subprocess
import sys
from fractions import Fraction

import pytest

from proofs.kernel.theorem import replay
from proofs.library.operators import OPERATORS, Kind, operator_facts
from proofs.models import Instance, check, evaluate, find_counterexample
from proofs.notation import And, Eq, Scope, ShapeError, Sum, gradient, to_latex, to_text
from proofs.notation.mathml import mathml
from proofs.tactics.prover import plain_prover

s = Scope()
d, x = s.size("d"), s.real("x")
z, W = s.vector("z", d), s.matrix("W", d, d)
STATEMENT = s.statement(Eq(x, x))
VALUES = Instance(d=2, x=Fraction(-3, 4), z=[1, -2], W=[[1, 2], [3, 4]])
tanh, softmax, logsumexp, ceil = (OPERATORS[name] for name in ("tanh", "softmax", "logsumexp", "ceil"))
TOTAL = math.exp(1) + math.exp(-2)
EXPECTED = {
    "tanh": math.tanh(-0.75),
    "sinh": math.sinh(-0.75),
    "cosh": math.cosh(-0.75),
    "sigmoid": 1 / (1 + math.exp(0.75)),
    "softplus": math.log1p(math.exp(-0.75)),
    "ReLU": 0,
    "ceil": 0,
    "factorial": math.gamma(0.25),
    "binom": math.gamma(4.25) / (math.gamma(2.25) * math.gamma(3)),
    "beta": math.gamma(3.25) * math.gamma(1.25) / math.gamma(4.5),
    "softmax": math.exp(-2) / TOTAL,
    "logsumexp": math.log(TOTAL),
}


def example(operator):
    if len(operator.signature.parameters) == 2:
        return operator(x + 4, x + 2)
    result = operator(*(z if kind is Kind.VECTOR else x for kind in operator.signature.parameters))
    return result[2] if operator.signature.result is Kind.VECTOR else result


@pytest.mark.parametrize("name", OPERATORS)
def test_an_operator_has_its_textbook_value(name):
    assert float(evaluate(example(OPERATORS[name]), STATEMENT, VALUES)) == pytest.approx(EXPECTED[name])


@pytest.mark.parametrize("operator", OPERATORS.values(), ids=OPERATORS)
def test_the_lemmas_of_an_operator_are_fetched_and_replay(operator):
    facts = operator_facts(example(operator) + 1)
    assert len(facts) == len(operator.lemmas) > 0
    assert all(fact.hypotheses == () for fact in facts)
    replay(*facts)
    assert check(s.statement(And(*(fact.conclusion for fact in facts))), VALUES).status == "holds"


@pytest.mark.parametrize("goal", [tanh(x + 1) < 1, x - 1 < ceil(x), OPERATORS["softplus"](2 * x) > 0])
def test_the_lemmas_prove_what_the_body_alone_does_not(goal):
    assert plain_prover(goal, []) is None
    assert plain_prover(goal, operator_facts(goal)) is not None


def test_an_operand_with_a_bound_variable_gives_no_facts():
    assert operator_facts(Sum(d, lambda i: tanh(z[i]))) == []
    assert len(operator_facts(Sum(d, lambda i: softmax(z)[i]))) == len(softmax.lemmas)


def test_spellings_are_words_that_name_one_operator():
    spellings = [spelling for operator in OPERATORS.values() for spelling in operator.spellings]
    assert len(set(spellings)) == len(spellings)
    assert all(len(word.lstrip("\\")) > 2 for word in spellings) and r"\sigma" not in spellings


@pytest.mark.parametrize(
    ("term", "text", "latex"),
    [
        (tanh(x), "tanh(x)", r"\tanh(x)"),
        (tanh(x / 2), "tanh(x/2)", r"\tanh\left(\frac{x}{2}\right)"),
        (OPERATORS["factorial"](d + 1), "(d + 1)!", "(d + 1)!"),
        (OPERATORS["binom"](d, 2), "C(d, 2)", r"\binom{d}{2}"),
        (ceil(x), "⌈x⌉", r"\lceil x \rceil"),
        (tanh(W @ z), "tanh(W z)", r"\tanh(W z)"),
        (softmax(W @ z), "softmax(W z)", r"\operatorname{softmax}(W z)"),
        (softmax(z)[1], "softmax(z)₁", r"\operatorname{softmax}(z)_{1}"),
        (logsumexp(z), "logsumexp(z)", r"\operatorname{logsumexp}(z)"),
    ],
)
def test_an_operator_prints_as_written(term, text, latex):
    for statement in (None, STATEMENT):
        assert (to_text(term, statement), to_latex(term, statement)) == (text, latex)


def test_mathml_has_the_operators_name():
    assert ">tanh</mo>" in mathml(to_latex(tanh(x)))


def test_a_derivative_passes_through_a_vector_operand():
    assert check(s.statement(Eq(gradient(logsumexp(z), z), softmax(z))), VALUES).status == "holds"
    assert find_counterexample(s.statement(Eq(gradient(logsumexp(z), z), z))).instance is not None


@pytest.mark.parametrize("wrong", [lambda: softmax(x), lambda: softmax(W), lambda: tanh(x, x)])
def test_operands_must_fit_the_signature(wrong):
    with pytest.raises(ShapeError):
        wrong()


def test_importing_proves_nothing():
    script = (
        "from proofs.library.operators import OPERATORS; from proofs.kernel.oracle import solve\n"
        "print(solve.cache_info().misses)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "0\n"
