"""Two arrays that differ are a positive distance apart."""

from functools import lru_cache

from proofs.decide.shapes import comparison
from proofs.kernel.binding import Lambda, fresh
from proofs.kernel.build import Between
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, assume, discharge, generalise, modus_ponens, oracle
from proofs.library import reals, sums
from proofs.notation.patterns import bounded
from proofs.tactics.rules import body_at, eliminate, exposed, given


def distance(fact: Theorem) -> Theorem | None:
    """∑ (uⱼ − vⱼ)² > 0, if the fact says that uⱼ ≠ vⱼ for some j."""
    law = _law(fact.conclusion) if fact.conclusion.op == "exists" else None
    return law and modus_ponens(law, fact)


@lru_cache(maxsize=1 << 8)
def _law(formula: Term) -> Theorem | None:
    signs = _signs(assume(formula))
    return discharge(signs[0], formula) if signs else None


def _signs(fact: Theorem) -> tuple[Theorem, Theorem] | None:
    """That the sum of squares is positive, and that it is not negative even without the fact."""
    formula = fact.conclusion
    if (compared := comparison(formula)) and compared.relation == "!=":
        return given(reals.square_positive(compared.gap), fact), reals.square_nonnegative(compared.gap)
    if formula.op != "exists" or formula.data[1] is not INT:
        return None
    index = fresh(INT)
    here = assume(body_at(formula, index))
    if (found := bounded(index, here.conclusion, "and")) is None:
        return None
    low, high, rest = found
    if (inner := _signs(exposed(oracle([here], rest)))) is None:
        return None
    positive, weak = inner
    term = comparison(weak.conclusion)
    assert term
    function = Lambda((index,), term.large)
    each = generalise(discharge(weak, Between(low, index, high)), index)
    total = given(sums.sum_nonnegative(function, low, high), each)
    below = given(sums.term_below_sum(function, low, high, index), each, here)
    whole = total.conclusion.args[1]
    return eliminate(fact, index, oracle([below, positive], whole > 0)), total
