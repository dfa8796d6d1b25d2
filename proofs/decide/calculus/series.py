"""Summing a series: by its partial sums, or as a multiple of the tail of a standard one."""

from contextlib import suppress
from typing import Any

import sympy

from proofs.decide.calculus.checking import equal, put_in, shown
from proofs.decide.calculus.limits import limit, value_of
from proofs.decide.calculus.symbolic import Bridge, NoTranslation, as_a_power
from proofs.decide.context import Context
from proofs.decide.rewrite.laws import apply_law
from proofs.decide.shapes import closed, mentions
from proofs.kernel.binding import Lambda, bind, fresh, substitute
from proofs.kernel.build import ONE, ZERO, Add, floor, gamma
from proofs.kernel.normal_form import normalise
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term, as_term
from proofs.kernel.theorem import Theorem, axiom, discharge, generalise, oracle
from proofs.library import limits, series
from proofs.notation.calculus import as_series
from proofs.tactics.equality import right_side
from proofs.tactics.rules import at, given, parts

_MAX_SHIFT = 6


def summed(k: Term, term: Term, low: Term, context: Context) -> Theorem | None:
    """Converges(k ↦ term, low, its value)."""
    low, t = normalise(low), fresh(REAL)
    if tests := [atom for atom in closed([normalise(term)], "indicator") if k in atom.free]:
        return _past_the_tests(k, term, low, tests, context) or limit(
            bind("sum", k, term, low, floor(t)), t, context
        )
    if low.op == "number" and any(k in atom.free for atom in closed([term], "gamma")):
        with suppress(NoTranslation):
            if found := _exponential(k, term, int(low.data), context):
                return found
    if (
        mentions(term, "pow")
        and normalise(substitute(term, {k: low})) is ZERO
        and normalise(term) is not ZERO
    ):
        rest = summed(k, term, low + 1, context)
        return rest and with_first(k, term, low, rest)
    if low is not ZERO and (low.op == "number" or (mentions(term, "pow") and context.holds(low >= 0))):
        # A ratio may be 0, so that r^(k − 1) cannot be divided out.
        earlier = summed(k, substitute(term, {k: k + low}), ZERO, context)
        return earlier and shifted(k, substitute(term, {k: k + low}), ZERO, -low, earlier)
    with suppress(NoTranslation):
        if low is ZERO and (found := _by_a_standard_series(k, term, context)):
            return found
    return limit(bind("sum", k, term, low, floor(t)), t, context)


def _past_the_tests(k: Term, term: Term, low: Term, tests: list[Term], context: Context) -> Theorem | None:
    """The first few terms one by one, and then the tail on which each indicator is constant."""
    for skipped in range(_MAX_SHIFT + 1):
        start = normalise(low + skipped)
        settled = [law for test in tests if (law := apply_law(test, context.assuming(start <= k)))]
        if len(settled) == len(tests):
            break
    else:
        return None
    same = put_in(normalise(term), settled)
    plain = normalise(right_side(same))
    if not (known := summed(k, plain, start, context)):
        return None
    law = series.series_congruent(Lambda((k,), plain), Lambda((k,), term), start, value_of(known))
    known = given(law, known, generalise(discharge(same, start <= k), k))
    for first in reversed(range(skipped)):
        known = with_first(k, term, normalise(low + first), known)
    return known


def shifted(k: Term, term: Term, low: Term, shift: Term, known: Theorem) -> Theorem:
    """The same sum, with the index k + shift in its terms."""
    return given(series.series_shifted(Lambda((k,), term), low, shift, value_of(known)), known)


def with_first(k: Term, term: Term, low: Term, rest: Theorem) -> Theorem:
    """From the sum that starts after `low`."""
    law = series.series_first(Lambda((k,), term), low, value_of(rest) + substitute(term, {k: low}))
    return oracle([law, rest], law.conclusion.args[0])


def without_first(k: Term, term: Term, low: Term, whole: Theorem) -> Theorem:
    law = series.series_first(Lambda((k,), term), low, value_of(whole))
    return oracle([law, whole], law.conclusion.args[1])


def of_equal_terms(
    k: Term, term: Term, other: Term, low: Term, known: Theorem, context: Context
) -> Theorem | None:
    """From the sum of the other terms."""
    if not (same := equal(term, other, context.assuming(low <= k))):
        return None
    law = series.series_congruent(Lambda((k,), other), Lambda((k,), term), low, value_of(known))
    return given(law, known, generalise(discharge(same, low <= k), k))


def _exponential(k: Term, term: Term, low: int, context: Context) -> Theorem | None:
    """Of a polynomial times xᵏ/(k + shift)!. Each shift takes one factor k from the polynomial."""
    start, bridge = as_term(low), Bridge(k, context.assuming(low <= k))
    factorials = [atom for atom in closed([normalise(term)], "gamma") if k in atom.free]
    offset = normalise(factorials[0].args[0] - k - 1) if len(factorials) == 1 else k
    if offset.op != "number" or offset.sort is not INT or not 0 <= low + offset.data <= _MAX_SHIFT:
        return None
    if offset is not ZERO:
        moved = substitute(term, {k: k - offset})
        known = _exponential(k, moved, low + int(offset.data), context)
        return known and shifted(k, moved, start + offset, offset, known)
    weight, ratio = as_a_power(bridge.expression(term * factorials[0]), bridge.x)
    if not weight.is_polynomial(bridge.x) or sympy.degree(weight, bridge.x) > _MAX_SHIFT:
        return None
    x = bridge.term(ratio)
    plain = x**k / gamma(k + 1)
    known = _times_powers(k, x, sympy.Poly(weight, bridge.x).all_coeffs()[::-1], bridge, context)
    if known is None:
        return None
    other = bridge.term(weight) * plain
    for skipped in range(low):
        known = without_first(k, other, as_term(skipped), known)
    return of_equal_terms(k, term, other, start, known, context)


def _times_powers(k: Term, x: Term, weights: list[Any], bridge: Bridge, context: Context) -> Theorem | None:
    """Of P(k) xᵏ/k! from 0, for P with these coefficients. That for k Q(k) is x times that for Q(k + 1)."""
    plain = x**k / gamma(k + 1)
    first = limits.sum_and_product(
        limits.of_constant(bridge.term(weights[0])), at(axiom("exponential-series"), x)
    )[1]
    if len(weights) == 1:
        return first
    quotient = sympy.Poly(weights[:0:-1], bridge.x)
    later = _times_powers(k, x, quotient.shift(1).all_coeffs()[::-1], bridge, context)
    if later is None:
        return None
    rest = k * Add(*(bridge.term(weight) * k**n for n, weight in enumerate(weights[1:]))) * plain
    scaled = limits.sum_and_product(limits.of_constant(x), later)[1]
    body = x * bridge.term(quotient.shift(1).as_expr()) * plain
    known = of_equal_terms(k, substitute(rest, {k: k + 1}), body, ZERO, scaled, context)
    if known is None:
        return None
    from_one = shifted(k, substitute(rest, {k: k + 1}), ZERO, as_term(-1), known)
    return limits.sum_and_product(first, with_first(k, rest, ZERO, from_one))[0]


def _by_a_standard_series(k: Term, term: Term, context: Context) -> Theorem | None:
    """c xᵏ over a linear function of k, its factorial or its square."""
    bridge = Bridge(k, context.assuming(k >= 0))
    weight, ratio = as_a_power(bridge.expression(term), bridge.x)
    scale, divisor = weight.as_independent(bridge.x, as_Add=False)
    divisor, power = (1 / divisor).as_base_exp()
    is_factorial = divisor.func == sympy.gamma
    line = divisor.args[0] - 1 if is_factorial else divisor
    pace, first = line.diff(bridge.x), line.subs(bridge.x, 0)
    if pace not in (1, 2) or not first.is_Integer or not 0 <= first <= _MAX_SHIFT:
        return None
    if power != 1:
        is_basel = (power, ratio, pace, is_factorial) == (2, 1, 1, False)
        standard = (axiom("basel"), 1, sympy.S.One) if is_basel else None
    else:
        standard = _standard(ratio, int(pace), int(first), is_factorial, bridge, context)
    if standard is None or first < standard[1]:
        return None
    known, start, x = standard
    for _ in range((first - start) // pace):
        own = _term_of(known, k)
        known = shifted(k, own, ONE, ONE, without_first(k, own, ZERO, known))
    sign = -1 if pace == 2 and _is_alternating(ratio) and (first - start) % 4 else 1
    factor = bridge.term(sign * scale / x**first)
    scaled = limits.sum_and_product(limits.of_constant(factor), known)[1]
    return of_equal_terms(k, term, factor * _term_of(known, k), ZERO, scaled, context)


def _is_alternating(ratio: Any) -> bool:
    return bool(ratio.could_extract_minus_sign())


def _term_of(known: Theorem, k: Term) -> Term:
    """Of a theorem that is about one series, as it is written."""
    found = as_series(known.conclusion)
    assert found
    return substitute(found[1], {found[0]: k})


def _standard(
    ratio: Any, pace: int, first: int, is_factorial: bool, bridge: Bridge, context: Context
) -> tuple[Theorem, int, Any] | None:
    """A series of ± xʲ/j or ± xʲ/j!, where j = pace · k + start. With it come that start and x."""
    name = "exponential-series" if is_factorial else "logarithm-series"
    if pace == 1:
        whole = _met(at(axiom(name), bridge.term(ratio)), context)
        return (whole, int(not is_factorial), ratio) if whole else None
    size = -ratio if _is_alternating(ratio) else ratio
    x = sympy.Mul(*(base ** (power / 2) for base, power in size.as_powers_dict().items()))
    start, value = first % 2, bridge.term(x)
    if not is_factorial and not start:
        return None
    if _is_alternating(ratio):
        law = at(axiom("cosine-and-sine-series" if is_factorial else "arctangent-series"), value)
        found = parts(law)[start] if is_factorial else _met(law, context)
        return (found, start, x) if found else None
    halves = [half for sign in (1, -1) if (half := _met(at(axiom(name), sign * value), context))]
    if len(halves) < 2:
        return None
    k, weights = bridge.variable, (ONE / 2, as_term((-1) ** start) / 2)
    part = Add(*(weight * _term_of(half, k) for weight, half in zip(weights, halves, strict=True)))
    scaled = (
        limits.sum_and_product(limits.of_constant(w), half)[1]
        for w, half in zip(weights, halves, strict=True)
    )
    mean = limits.sum_and_product(*scaled)[0]
    return given(series.series_paired(Lambda((k,), part), value_of(mean)), mean), start, x


def _met(law: Theorem, context: Context) -> Theorem | None:
    if law.conclusion.op != "implies":
        return law
    premise = shown(law.conclusion.args[0], context)
    return premise and given(law, premise)
