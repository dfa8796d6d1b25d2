"""The primitives are a closed set, and no code that must know them all has a default case."""

import pickle

import pytest

from proofs.kernel import derivative, oracle, terms
from proofs.kernel.binding import symbol
from proofs.kernel.definedness import obligations
from proofs.kernel.errors import KernelError
from proofs.kernel.normal_form import normalise
from proofs.kernel.primitives import Op
from proofs.kernel.terms import Term, make, node
from proofs.models.evaluation.evaluator import Evaluator
from proofs.models.numbers.arithmetic import EXACT, FUNCTIONS, operation
from proofs.models.numbers.floats import FloatArithmetic
from proofs.models.unrolled import running
from proofs.models.unrolled.graph import Graph
from proofs.models.unrolled.grounding import Grounder
from proofs.notation import to_sympy, to_text

x = symbol("x")


def zeta_of_x():
    """The term that there would be if a primitive were added to the enum and nowhere else."""
    term, model = object.__new__(Term), node("exp", x)
    for field in ("args", "data", "free", "loose", "shape", "size", "sort"):
        object.__setattr__(term, field, getattr(model, field))
    object.__setattr__(term, "op", "zeta")
    return term


PLACES = {
    "sorts": lambda term: terms._signature(term.op),
    "derivative": lambda term: derivative._differentiate(term, x),
    "definedness": lambda term: obligations(term, {}),
    "normal form": normalise,
    "oracle": lambda term: oracle._Script("linear").value(term),
    "evaluator": lambda term: Evaluator({}).value(term),
    "arithmetic": lambda term: operation(EXACT, term.op),
    "grounding": lambda term: Grounder(Graph(100), {}, {}, 1).value(term),
    "the search's floats": lambda term: running._on_floats(term.op),
    "printing": to_text,
    "sympy": to_sympy,
}


@pytest.mark.parametrize("place", PLACES)
def test_an_unknown_primitive_gets_no_default(place):
    with pytest.raises(AssertionError, match="zeta"):
        PLACES[place](zeta_of_x())


def test_only_a_primitive_makes_a_term():
    with pytest.raises(KernelError, match="'zeta' is not a primitive"):
        make("zeta", None, x)


def test_a_string_and_its_member_make_the_same_term():
    term = make("exp", None, x)
    assert term is make(Op.EXP, None, x) is pickle.loads(pickle.dumps(term))
    assert term.op is Op.EXP and term.op == "exp"


def test_the_oracle_refuses_what_is_not_in_normal_form():
    with pytest.raises(KernelError, match="not in normal form"):
        oracle._Script("linear").value(x < 1)


@pytest.mark.parametrize("arithmetic", [EXACT, FloatArithmetic(1e-12)])
def test_each_function_is_the_method_of_its_name(arithmetic):
    assert [operation(arithmetic, op) for op in FUNCTIONS] == [getattr(arithmetic, op) for op in FUNCTIONS]
