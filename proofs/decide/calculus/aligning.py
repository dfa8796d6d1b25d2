"""Series of unknown terms: bringing them to one start, and comparing them term by term."""

from dataclasses import dataclass

from proofs.decide.calculus.checking import shown
from proofs.decide.calculus.evaluating import as_limit, outermost
from proofs.decide.calculus.gathering import multiples_in
from proofs.decide.calculus.limits import value_of
from proofs.decide.calculus.series import shifted, summed, without_first
from proofs.decide.context import Context
from proofs.decide.rewrite.simplify import simplified
from proofs.decide.shapes import Comparison, closed, polynomial
from proofs.kernel.binding import Lambda, fresh, substitute
from proofs.kernel.build import ONE, ZERO, Add, Eq
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term, make
from proofs.kernel.theorem import Theorem, discharge, generalise, oracle
from proofs.library import limits, series
from proofs.notation.calculus import as_series
from proofs.tactics.equality import combination, right_side
from proofs.tactics.rules import given, restate

_MAX_PEELED = 3


@dataclass(frozen=True)
class _Known:
    """The theorem says that the sums of the term from 0 converge."""

    term: Term
    theorem: Theorem


def _from_zero(limit: Term, k: Term, context: Context) -> _Known | None:
    """With the series itself for the value."""
    found, exists = as_series(limit), context.lookup(make("tends", limit.data, *limit.args, limit))
    if found is None or exists is None:
        return None
    index, term, low = found
    return _Known(substitute(term, {index: k + low}), shifted(index, term, low, low, exists))


def aligned(goal: Term, context: Context) -> list[Theorem]:
    """Equations after which the members of a family stand at the same place in each series."""
    k = fresh(INT)
    known = {
        part: own for part in outermost(goal) if part.op == "limit" and (own := _from_zero(part, k, context))
    }
    offsets = {part: _offset(own.term, k) for part, own in known.items()}
    equations = []
    for part, own in known.items():
        for _ in range(min(max(offsets.values()) - offsets[part], _MAX_PEELED)):
            rest = without_first(k, own.term, ZERO, own.theorem)
            own = _Known(substitute(own.term, {k: k + 1}), shifted(k, own.term, ONE, ONE, rest))
        if same := simplified(own.term, context.assuming(k >= 0), True):
            functions = (Lambda((k,), side) for side in same.conclusion.args)
            law = series.series_congruent(*functions, 0, value_of(own.theorem))
            own = _Known(right_side(same), given(law, own.theorem, generalise(discharge(same, k >= 0), k)))
        value = as_limit(own.theorem)
        equations.append(
            restate(value, Eq(part, value.conclusion.args[0] + normalise(part - right_side(value))))
        )
    return equations


def _offset(term: Term, k: Term) -> int:
    places = (place for call in closed([term], "apply") for place in call.args[1:] if k in place.free)
    return min((int(polynomial(place).get((), 0)) for place in places), default=0)


def termwise(goal: Comparison, context: Context) -> Theorem | None:
    """A series is not negative if no term is. What stands outside may be shared out geometrically."""
    k, (multiples, rest) = fresh(INT), multiples_in(goal.gap, lambda part: as_series(part) is not None)
    known = [(scale, own) for scale, part in multiples if (own := _from_zero(part, k, context))]
    if not known or len(known) < len(multiples):
        return None
    if (total := _nonnegative(known, k, context)) and (sign := shown(rest >= 0, context)):
        return oracle([total, sign], goal.formula)
    powers = (atom for _, own in known for atom in closed([own.term], "pow") if k in atom.args[1].free)
    for ratio in dict.fromkeys(power.args[0] for power in powers):
        unit = summed(k, (1 - ratio) * ratio**k, ZERO, context)
        is_one = unit and shown(Eq(value_of(unit), 1), context)
        if (
            unit
            and is_one
            and (total := _nonnegative([*known, (rest, _Known((1 - ratio) * ratio**k, unit))], k, context))
        ):
            return oracle(
                [total, combination(Eq(rest * value_of(unit), rest), [(rest, is_one)])], goal.formula
            )
    return None


def _nonnegative(multiples: list[tuple[Term, _Known]], k: Term, context: Context) -> Theorem | None:
    term = Add(*(scale * own.term for scale, own in multiples))
    if not (sign := shown(term >= 0, context.assuming(k >= 0))):
        return None
    total = limits.of_constant(0)
    for scale, own in multiples:
        scaled = limits.sum_and_product(limits.of_constant(scale), own.theorem)[1]
        total = limits.sum_and_product(total, scaled)[0]
    law = series.series_nonnegative(Lambda((k,), term), 0, value_of(total))
    return given(law, total, generalise(discharge(sign, k >= 0), k))
