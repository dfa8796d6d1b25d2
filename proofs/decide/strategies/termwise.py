"""Reading the gap between two sides as one sum or expectation, and going term by term."""

from itertools import permutations

from proofs.decide.arithmetic.aggregates import Inside, domain_of, domains
from proofs.decide.arithmetic.premises import use
from proofs.decide.context import Context, Prove
from proofs.decide.rewrite.simplify import simplified
from proofs.decide.shapes import Comparison, closed, comparison, vanishes
from proofs.kernel.build import ONE, Add, Eq
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library import reals
from proofs.tactics.equality import combination, identical, right_side, substituted
from proofs.tactics.rules import restate

_MAX_WEIGHTINGS = 3


def termwise(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    compared = comparison(goal)
    if compared is None or compared.relation == "!=":
        return None
    for domain in domains(compared.gap):
        inside = Inside(domain, context)
        for body, rest in inside.readings(compared.gap):
            found = _separately(compared, inside, body, rest, prove)
            if not found and not vanishes(rest):
                found = _sharing_the_rest(compared, inside, body, rest, prove)
            elif not found and compared.is_order:
                found = _adding_nothing(compared, inside, body, prove)
            if found:
                return restate(found, goal)
    return None


def total_of(how: Comparison, inside: Inside, body: Term, prove: Prove) -> Theorem | None:
    """The total stands in the relation to 0, since each term does."""
    shown = prove(how.of(body), inside.context)
    if shown is None:
        return None
    if how.relation == "=":
        return inside.equal_totals(shown)
    return (inside.positive_total if how.relation == ">" else inside.nonnegative_total)(body, shown)


def _separately(goal: Comparison, inside: Inside, body: Term, rest: Term, prove: Prove) -> Theorem | None:
    for for_terms, for_rest in dict.fromkeys([(goal, goal.weak), (goal.weak, goal)]):
        if not inside.context.plausible(for_terms.of(body)) or not inside.outer.plausible(for_rest.of(rest)):
            continue
        if (remainder := prove(for_rest.of(rest), inside.outer)) and (
            total := total_of(for_terms, inside, body, prove)
        ):
            return oracle([total, remainder], goal.formula)
    return None


def _sharing_the_rest(
    goal: Comparison, inside: Inside, body: Term, rest: Term, prove: Prove
) -> Theorem | None:
    """Give each term its share of what stands outside the sum."""
    context = inside.outer
    for weight in weightings(goal.gap, inside):
        mass = simplified(inside.total(weight), context, True) or identical(*[inside.total(weight)] * 2)
        size = right_side(mass)
        shared = body + rest * weight / size
        if not inside.context.plausible(goal.of(shared)) or not (
            inverse := use(reals.inverse(size), context)
        ):
            continue
        if total := total_of(goal, inside, shared, prove):
            same = combination(Eq(inside.total(shared), goal.gap), [(rest, inverse), (rest / size, mass)])
            return substituted(same, goal.of, total)
    return None


def _adding_nothing(goal: Comparison, inside: Inside, body: Term, prove: Prove) -> Theorem | None:
    """Add the difference of two weightings with one total, as in Gibbs' inequality."""
    for first, second in permutations(weightings(goal.gap, inside)[1:3], 2):
        shifted = body + first - second
        if inside.context.plausible(goal.of(shifted)):
            same = inside.outer.holds(Eq(inside.total(first), inside.total(second)))
            if same and (total := total_of(goal, inside, shifted, prove)):
                return oracle([total, same], goal.formula)
    return None


def weightings(term: Term, inside: Inside) -> list[Term]:
    """Equal weights, the terms of sums that are given, and those of sums that the term divides by."""
    if not inside.domain:
        return [ONE]
    given = [fact.conclusion for fact in inside.outer.ground if fact.conclusion.op == "eq"]
    totals = closed([*given, *closed([term], "inv")], "sum")
    weights = [inside.body(total) for total in totals if domain_of(total) == inside.domain]
    weights = [*dict.fromkeys(weights)]
    return [ONE, *weights[:_MAX_WEIGHTINGS], *([Add(*weights)] if len(weights) == 2 else [])]
