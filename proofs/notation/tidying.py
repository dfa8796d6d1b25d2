"""Arithmetic that substitution leaves undone, such as n + 1 + 1 and 0 η ρ. Only proofs are tidied."""

from fractions import Fraction

from proofs.kernel.build import ONE, ZERO, Add, Mul
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term, as_term
from proofs.notation.patterns import operands


def tidied(term: Term) -> Term:
    """An equal term, with the numbers in its outermost operation worked out."""
    match term.op, term.args:
        case "add", _ if term.sort is INT:
            values = [(part, _value(part)) for part in operands(term)]
            numbers = [value for _, value in values if value is not None]
            if len(numbers) < 2 and 0 not in numbers:
                return term
            total = sum(numbers)
            return Add(*(part for part, value in values if value is None), *[as_term(total)] * bool(total))
        case "add", _ if ZERO in (parts := [*map(tidied, operands(term))]):
            return Add(*(part for part in parts if part is not ZERO))
        case "mul", _:
            factors = [*map(tidied, operands(term))]
            if ZERO in factors:
                return ZERO
            return Mul(*(f for f in factors if f is not ONE)) if ONE in factors else term
        case "pow", (base, exponent) if exponent in (ZERO, ONE):
            return ONE if exponent is ZERO else base
        case "not", (inner,) if inner.op in ("le", "lt"):
            return inner.args[1] < inner.args[0] if inner.op == "le" else inner.args[1] <= inner.args[0]
    return term


def _value(term: Term) -> Fraction | None:
    if term.op == "mul" and len(term.args) == 2 and all(arg.op == "number" for arg in term.args):
        return Fraction(term.args[0].data * term.args[1].data)
    return term.data if term.op == "number" else None
