"""All the defined operators, and their lemmas at the places where a term uses them."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType

from proofs.kernel.binding import Lambda, Value
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem
from proofs.library.operators.activations import relu, sigmoid, softplus
from proofs.library.operators.counting import beta, binomial, factorial
from proofs.library.operators.hyperbolic import cosh, sinh, tanh
from proofs.library.operators.normalising import logsumexp, softmax
from proofs.library.operators.record import Operator
from proofs.library.operators.rounding import ceil
from proofs.notation.patterns import opened, subterms
from proofs.notation.templates import is_templated, operands_and_components

OPERATORS: Mapping[str, Operator] = MappingProxyType(
    {
        each.name: each
        for each in (
            tanh,
            sinh,
            cosh,
            sigmoid,
            softplus,
            relu,
            softmax,
            logsumexp,
            ceil,
            factorial,
            binomial,
            beta,
        )
    }
)
_BY_TEMPLATE = {operator.template: operator for operator in OPERATORS.values()}


def operator_facts(*terms: Term) -> list[Theorem]:
    """The lemmas of each operator in the terms, at its operands. They rest on no hypothesis.

    Pass terms as written: the normal form has no operators left. Operands that hold a bound variable
    are passed over, so ask again once the binder has been opened.
    """
    uses = dict.fromkeys(
        (_BY_TEMPLATE[part.data], operands_and_components(part)[0])
        for part in subterms(*terms)
        if is_templated(part) and part.data in _BY_TEMPLATE
    )
    return [
        lemma(*_values(operands))
        for operator, operands in uses
        if not any(operand.loose for operand in operands)
        for lemma in operator.lemmas
    ]


def _values(operands: tuple[Term, ...]) -> Iterator[Value]:
    for operand in operands:
        if operand.op == "vector":
            index, (entry, _, length) = opened(operand)
            yield length
            yield Lambda((index,), entry)
        else:
            yield operand
