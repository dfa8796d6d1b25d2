"""Looking for a contradiction among hypotheses for which no values were found."""

from collections.abc import Iterator, Sequence
from itertools import islice

from proofs.decide.arithmetic.indices import by_ranges
from proofs.decide.arithmetic.premises import range_of
from proofs.decide.automation import SHORT_EFFORT, prove
from proofs.decide.shapes import comparison, is_endless, mentions
from proofs.kernel.build import FALSE
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term, as_term
from proofs.kernel.theorem import Theorem, assume, oracle
from proofs.tactics.facts import is_universal
from proofs.tactics.rules import at, given, parts

_MAX_CORNERS = 8  # of one hypothesis
_MAX_DENIALS = 6


def contradiction(hypotheses: Sequence[Term]) -> Theorem | None:
    facts = [part for hypothesis in reversed(hypotheses) for part in parts(assume(hypothesis))]
    universal = [fact for fact in facts if is_universal(fact.conclusion)]
    corners = {fact: [*islice(_corners(fact, facts), _MAX_CORNERS)] for fact in universal}
    harmless = {c for fact in universal if _only_defines(fact, facts) for c in corners[fact]}
    facts += [corner for fact in universal for corner in corners[fact]]
    if found := prove(FALSE, facts, effort=SHORT_EFFORT):
        return found
    # The strategies are steered by their goal, and "false" gives them nothing to go by.
    for fact, opposite in islice(_denials([f for f in facts if f not in harmless]), _MAX_DENIALS):
        if found := prove(opposite, [other for other in facts if other is not fact], effort=SHORT_EFFORT):
            return oracle([fact, found], FALSE)
    return None


def _only_defines(fact: Theorem, facts: Sequence[Theorem]) -> bool:
    """Whether it is a formula or a recurrence for a function of which nothing else is said."""
    formula = fact.conclusion
    while formula.op in ("forall", "implies"):
        formula = formula.args[-1]
    if formula.op != "eq" or formula.args[0].op != "apply" or not is_endless(fact.conclusion):
        return False
    function = formula.args[0].args[0]
    return all(other is fact or function not in other.conclusion.free for other in facts)


def _corners(fact: Theorem, facts: Sequence[Theorem]) -> Iterator[Theorem]:
    """Instances at the ends of the index ranges, and at 0, 1 and -1 for a real variable."""
    formula = fact.conclusion
    if formula.op == "forall" and formula.data[1] in (INT, REAL):
        for value in range_of(formula) or map(as_term, (0, 1, -1)):
            yield from _corners(at(fact, value), facts)
    elif formula.op == "implies" and (met := by_ranges(formula.args[0], facts)):
        yield from (corner for part in parts(given(fact, met)) for corner in _corners(part, facts))
    elif not is_universal(formula):
        yield fact


def _denials(facts: Sequence[Theorem]) -> Iterator[tuple[Theorem, Term]]:
    likely = [f for f in facts if mentions(f.conclusion, "apply", "sum", "prod", "expect", "exp", "log")]
    curved = [f for f in facts if f not in likely and mentions(f.conclusion, "pow", "inv", "sqrt")]
    for fact in (*likely, *curved):
        if compared := comparison(fact.conclusion):
            large, small = compared.large, compared.small
            if compared.relation == "=":
                yield from ((fact, large > small), (fact, large < small))
            elif compared.is_order:
                yield fact, large <= small if compared.relation == ">" else large < small
