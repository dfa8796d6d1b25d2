"""Standard forms for sums and products: from 1 to a limit without a constant, with the index unshifted."""

from proofs.decide.arithmetic.aggregates import Inside, domain_of
from proofs.decide.arithmetic.algebra import factor_list, factored
from proofs.decide.arithmetic.premises import use
from proofs.decide.context import Context
from proofs.decide.shapes import factors, mentions, polynomial
from proofs.kernel.binding import bind, open_binder
from proofs.kernel.build import ONE, ZERO, Eq, Mul, Ne
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem
from proofs.library import powers, sums
from proofs.tactics.equality import chained, flipped, right_side
from proofs.tactics.facts import subterms
from proofs.tactics.rules import given, parts, restate

_MAX_PEELED = 12


def standard_range(big: Term, context: Context, may_shift: bool) -> Theorem | None:
    _, low, high = big.args
    if found := use(sums.empty(big), context):
        return found
    if big.op == "sum" and may_shift and (found := _reindexed(big)):
        return found
    length, excess = normalise(high - low), polynomial(high).get((), 0)
    if (length.op == "number" and length.data < _MAX_PEELED) or (0 < excess <= _MAX_PEELED and high.free):
        return use(sums.last_term(big), context)
    if big.op == "prod":
        starts_early = low.op == "number" and -_MAX_PEELED < low.data < 1
        return use(sums.product_first(sums.summand(big), low, high), context) if starts_early else None
    index, (body, *_) = open_binder(big)
    if -_MAX_PEELED <= excess < 0 and high.free:
        return _solved_for(big, use(sums.last_term(bind("sum", index, body, low, high + 1)), context))
    if low.op == "number" and -_MAX_PEELED < low.data < 1:
        return use(sums.sum_split(sums.summand(big), low, high, 0), context)
    if low is not ONE:
        return _solved_for(big, use(sums.sum_split(sums.summand(big), 1, high, low - 1), context))
    power = len(factors(body))
    if set(factors(body)) == {index} and power <= 3 and (closed_forms := use(sums.power_sums(high), context)):
        return parts(closed_forms)[power - 1]
    return None


def _solved_for(big: Term, equation: Theorem | None) -> Theorem | None:
    """From whole = big + rest to big = whole - rest."""
    if equation is None:
        return None
    whole, pieces = equation.conclusion.args
    return restate(equation, Eq(big, normalise(big + whole - pieces)))


def _reindexed(total: Term) -> Theorem | None:
    index, (body, low, high) = open_binder(total)
    places = [
        polynomial(argument)
        for part in subterms(body)
        for argument in (part.args[1:] if part.op == "apply" else ())
        if argument.sort is INT and not argument.loose and index in argument.free
        if (index,) in polynomial(argument)
    ]
    if not places and low is ZERO and polynomial(high).get(()) == -1 and mentions(body, "gamma"):
        return sums.sum_shifted(sums.summand(total), low, high, ONE)  # to the range 1, ..., n of its like
    slopes = {place[(index,)] for place in places}
    if slopes not in ({1}, {-1}):
        return None
    offsets = [normalise(sum((Mul(c, *m) for m, c in p.items() if m != (index,)), ZERO)) for p in places]
    if any(index in offset.free or normalise(offset - offsets[0]).op != "number" for offset in offsets):
        return None
    least = min(offsets, key=lambda offset: normalise(offset - offsets[0]).data)
    if slopes == {-1}:
        return sums.sum_reflected(sums.summand(total), low, high, least)
    return None if least is ZERO else sums.sum_shifted(sums.summand(total), low, high, least)


def product_law(product: Term, context: Context) -> Theorem | None:
    """A product of positive terms becomes the exponential of a sum; any other is split into its factors."""
    inside = Inside(domain_of(product), context)
    body, (low, high) = inside.body(product), inside.domain
    if each := inside.everywhere(body > 0):
        return given(sums.product_as_exponential(inside.function(body), low, high), each)
    if inside.variable not in body.free:
        law = use(powers.whole_power(body, high), context) if low is ONE else None
        return law and flipped(law)
    if body.op == "inv" and (each := inside.everywhere(Ne(body.args[0], 0))):
        return given(sums.product_of_inverses(inside.function(body.args[0]), low, high), each)
    if not (equation := factored(body, inside.context)):
        return None
    scale, found = factor_list(equation)
    first, *rest = found if scale == 1 and found else [right_side(equation).args[0], *found]
    if not rest or (len(found) == 1 and scale == -1):
        return None
    split = sums.product_of_products(inside.function(first), inside.function(Mul(*rest)), low, high)
    return chained(inside.equal_totals(equation, "prod"), split)
