"""Closing an inequality between expectations with a bound that holds at each outcome."""

from itertools import chain, islice

from proofs.decide.arithmetic.aggregates import Inside
from proofs.decide.context import Context, Prove, remembered
from proofs.decide.shapes import comparison, mentions
from proofs.decide.strategies.direct import directly
from proofs.decide.strategies.jensen import jensen_bounds
from proofs.decide.strategies.tails import exponential_bounds, tail_bounds
from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem

_MAX_BOUNDS = 6


def with_averaged_bounds(goal: Term, context: Context, _: Prove) -> Theorem | None:
    compared = comparison(goal)
    return _averaged(goal, context) if compared and compared.is_order and mentions(goal, "expect") else None


@remembered
def _averaged(goal: Term, context: Context) -> Theorem | None:
    """Each bound alone, since polynomial arithmetic takes few, and then all of them."""
    inside, tried = Inside((), context), dict[Term, Theorem]()
    bounds = chain(*(kind(goal, inside) for kind in (tail_bounds, exponential_bounds, jensen_bounds)))
    for bound in islice(filter(None, bounds), _MAX_BOUNDS):
        is_new = tried.setdefault(normalise(bound.conclusion), bound) is bound
        if is_new and (found := directly(goal, context, (bound,))):
            return found
    return directly(goal, context, (*tried.values(),)) if len(tried) > 1 else None
