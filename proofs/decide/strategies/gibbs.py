"""Gibbs' inequality for a joint law, where sums over its marginals are read as parts of the joint sum."""

from fractions import Fraction

from proofs.decide.arithmetic.aggregates import Inside, domain_of
from proofs.decide.arithmetic.premises import use
from proofs.decide.burden import nested_sums
from proofs.decide.context import Context, Domain, Prove
from proofs.decide.rewrite.simplify import simple
from proofs.decide.shapes import comparison, factors, mentions, polynomial
from proofs.decide.strategies.direct import directly
from proofs.kernel.build import Mul, log
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem
from proofs.library import exponentials, reals
from proofs.tactics.rules import given, parts


def by_gibbs(goal: Term, context: Context, _: Prove) -> Theorem | None:
    """All the logs make one ratio r, and ∑ p (1/r − 1 − log(1/r)) is not negative."""
    compared = comparison(goal)
    if compared is None or compared.relation != ">=" or not mentions(goal, "log") or nested_sums(goal) < 2:
        return None
    totals = [
        (atom, scale)
        for monomial, scale in polynomial(simple(compared.gap, context, False)).items()
        for atom in monomial
        if atom.op == "sum" and mentions(atom, "log")
    ]
    deepest = max((total for total, _ in totals), key=lambda total: len(_domains(total)), default=None)
    if deepest is None or len(domains := _domains(deepest)) < 2:
        return None
    levels: list[Inside] = []
    for domain in domains:
        levels.append(Inside(domain, levels[-1].context if levels else context))
    ratio = _ratio(totals, levels)
    weight = Mul(*(part for part in factors(_opened(deepest, levels)) if part.op != "log"))
    innermost = levels[-1].context
    signed = ratio is not None and innermost.holds(weight >= 0)
    if ratio is None or not signed or not (law := use(exponentials.log_bounds(ratio), innermost)):
        return None
    slack = ratio - 1 - log(ratio)
    body = weight * slack
    shown: Theorem | None = given(reals.product_sign(weight, slack), signed, parts(law)[0])
    for level in reversed(levels):
        shown, body = shown and level.nonnegative_total(body, shown), level.total(body)
    return shown and directly(goal, context, (shown,))


def _domains(term: Term) -> list[Domain]:
    """Of a nested sum over a box, outermost first."""
    if term.op != "sum" or any(limit.loose for limit in term.args[1:]):
        return []
    return [domain_of(term), *_domains(term.args[0])]


def _opened(total: Term, levels: list[Inside]) -> Term:
    """Its term, at the indices of the joint sum that have the same ranges."""
    free = list(levels)
    while total.op == "sum" and (level := next((f for f in free if f.domain == domain_of(total)), None)):
        free.remove(level)
        total = level.body(total)
    return total


def _ratio(totals: list[tuple[Term, Fraction]], levels: list[Inside]) -> Term | None:
    """What has minus the sum of the logs for its log."""
    powers, unit = [], min(abs(scale) for _, scale in totals)
    for total, scale in totals:
        logs = [part for part in factors(_opened(total, levels)) if part.op == "log"]
        if len(logs) != 1 or abs(scale) != unit:
            return None
        powers.append(1 / logs[0].args[0] if scale > 0 else logs[0].args[0])
    return Mul(*powers)
