"""Solving the event in an integrand for its variable, as exp(x) ≤ y is by x ≤ log y."""

from collections.abc import Callable

from proofs.decide.arithmetic.algebra import quotient
from proofs.decide.calculus.areas import Range
from proofs.decide.calculus.checking import put_in, shown
from proofs.decide.shapes import Comparison, closed, comparison, polynomial
from proofs.kernel.build import Eq, Indicator, exp, log, sqrt
from proofs.kernel.polynomial import as_sum
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, discharge, oracle

_INVERSES: dict[str, Callable[[Term], Term]] = {
    "exp": log,
    "log": exp,
    "sqrt": lambda level: level**2,
    "inv": lambda level: 1 / level,
}


def with_an_event_solved(body: Term, span: Range) -> Theorem | None:
    """That the integrand equals one in which a function around the variable has been undone."""
    for indicator in closed([body], "indicator"):
        event = indicator.args[0]
        compared = comparison(event)
        if compared is None or not compared.is_order or not (sides := _undone(compared.gap, span.x)):
            continue
        for large, small in (sides, sides[::-1]):
            solved = Comparison(large, compared.relation, small).formula
            forth = shown(solved, span.context.assuming(event))
            if forth and (back := shown(event, span.context.assuming(solved))):
                both = [discharge(forth, event), discharge(back, solved)]
                return put_in(body, [oracle(both, Eq(indicator, Indicator(solved)))])
    return None


def _undone(gap: Term, x: Term) -> tuple[Term, Term] | None:
    """The argument of the one function that has x in it, and its value where the gap is 0."""
    terms = polynomial(gap)
    moving = {monomial: scale for monomial, scale in terms.items() if any(x in a.free for a in monomial)}
    inside = {tuple(atom for atom in monomial if x in atom.free) for monomial in moving}
    if len(inside) != 1:
        return None
    (first, *others), rest = inside.pop(), gap - as_sum(moving)
    is_a_square = others == [first]
    if not is_a_square and (others or first.op not in _INVERSES):
        return None
    if (scale := quotient(as_sum(moving), first * first if is_a_square else first)) is None:
        return None
    level = as_sum(polynomial(-rest / scale))
    return (first, sqrt(level)) if is_a_square else (first.args[0], _INVERSES[first.op](level))
