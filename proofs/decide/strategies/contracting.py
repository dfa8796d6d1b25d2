"""aₙ ≤ rⁿ a₀ from aₖ₊₁ ≤ r aₖ, however long a member or the factor is when written out."""

from proofs.decide.arithmetic.aggregates import Inside
from proofs.decide.context import Context, Prove
from proofs.decide.shapes import comparison
from proofs.kernel.binding import substitute
from proofs.kernel.build import ZERO
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, oracle
from proofs.library.powers import contraction
from proofs.tactics.facts import subterms
from proofs.tactics.rules import at, given


def by_contraction(goal: Term, context: Context, prove: Prove) -> Theorem | None:
    compared = comparison(goal)
    if compared is None or compared.relation != ">=":
        return None
    for power in (part for part in subterms(compared.large) if part.op == "pow" and not part.loose):
        factor, count = power.args
        if (
            count.sort is not INT
            or len(count.free) != 1
            or not count.free <= compared.small.free - factor.free
        ):
            continue
        (counter,) = count.free

        def member(k: Term, counter: Term = counter, count: Term = count) -> Term:
            return substitute(compared.small, {counter: normalise(k + counter - count)})

        if (
            normalise(counter - count).op != "number"
            or normalise(compared.large - power * member(ZERO)) is not ZERO
        ):
            continue
        each = Inside((ZERO, normalise(count - 1)), context)
        step = member(each.variable + 1) <= factor * member(each.variable)
        signs = [context.holds(number >= 0) for number in (count, factor)]
        if all(signs) and (
            shown := _from_an_instance(step, each.variable, each.context) or prove(step, each.context)
        ):
            law = contraction(member, factor, count)
            return oracle([given(law, *filter(None, signs), each.context.close(shown))], goal)
    return None


def _from_an_instance(step: Term, index: Term, context: Context) -> Theorem | None:
    for fact in (fact for fact in context.universal if fact.conclusion.data[1:2] == (INT,)):
        for offset in (0, 1, -1):
            instance = at(fact, index + offset)
            formula = instance.conclusion
            is_the_step = formula.op == "implies" and normalise(formula.args[1]) is normalise(step)
            if is_the_step and (in_range := context.holds(formula.args[0])):
                return oracle([instance, in_range], step)
    return None
