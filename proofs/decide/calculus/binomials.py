"""Sums of a polynomial in k times C(n, k) xᵏ yⁿ⁻ᵏ."""

from contextlib import suppress
from typing import Any

import sympy

from proofs.decide.arithmetic.aggregates import Inside, domain_of
from proofs.decide.arithmetic.premises import use
from proofs.decide.calculus.checking import equal
from proofs.decide.calculus.symbolic import Bridge, NoTranslation, as_a_power
from proofs.decide.context import Context, remembered
from proofs.kernel.binding import Lambda, substitute
from proofs.kernel.build import ZERO, Eq, gamma
from proofs.kernel.terms import Term, as_term
from proofs.kernel.theorem import Theorem, modus_ponens
from proofs.library import binomials, sums
from proofs.tactics.equality import combination
from proofs.tactics.prover import decompose

_MAX_DEGREE = 4


def _term(n: Term, k: Term, x: Term, y: Term) -> Term:
    return gamma(n + 1) / (gamma(k + 1) * gamma(n - k + 1)) * x**k * y ** (n - k)


@remembered
def binomial_sum(total: Term, context: Context) -> Theorem | None:
    low, n = domain_of(total)
    inside = Inside((low, n), context)
    k, body = inside.variable, inside.body(total)
    if low is not ZERO or not (parts := _read(body, n, inside)):
        return None
    weight, x, y, bridge = parts
    quotient, constant = _reduced(weight, bridge.x, *map(bridge.expression, (n, x, y)))
    factor, scale, term = bridge.term(quotient), bridge.term(constant), _term(n, k, x, y)
    balanced = factor * k * y * term - substitute(factor, {k: k + 1}) * (n - k) * x * term
    if not (same := equal(body, balanced + scale * term, inside.context)) or not (
        whole := _whole(n, x, y, context)
    ):
        return None
    multiples = [(as_term(1), inside.equal_totals(same)), (scale, whole)]
    if quotient != 0:
        falling = substitute(factor, {k: k + 1}) * (n - k) * x * term
        law = binomials.shifted_weights(Lambda((k,), factor * y * term), Lambda((k,), falling), n - 1)
        if not (steps := _by_algebra(law.conclusion.args[0], context)):
            return None
        last = use(sums.last_term(inside.total(falling)), context)
        multiples += [(as_term(1), modus_ponens(law, steps)), *([(as_term(-1), last)] if last else [])]
    return combination(Eq(total, scale * (x + y) ** n), multiples)


def _read(body: Term, n: Term, inside: Inside) -> tuple[Any, Term, Term, Bridge] | None:
    """The polynomial, x and y. A power with −k in its exponent is one of y."""
    k, bridge = inside.variable, Bridge(inside.variable, inside.context)
    with suppress(NoTranslation):
        rest = sympy.factor_terms(bridge.expression(body * gamma(k + 1) * gamma(n - k + 1) / gamma(n + 1)))
        falling = [f for f in sympy.Mul.make_args(rest) if f.is_Pow and f.exp.diff(bridge.x) == -1]
        y = sympy.Mul(*(factor.base for factor in falling))
        weight, x = as_a_power(rest / y ** bridge.expression(n - k), bridge.x)
        if weight.is_polynomial(bridge.x) and sympy.degree(weight, bridge.x) <= _MAX_DEGREE:
            return weight, bridge.term(x), bridge.term(y), bridge
    return None


def _reduced(weight: Any, k: Any, n: Any, x: Any, y: Any) -> tuple[Any, Any]:
    """Q and c with weight = Q(k) k y − Q(k + 1) (n − k) x + c. All but c adds up to 0."""
    quotient, rest = sympy.S.Zero, sympy.expand_mul(sympy.expand_multinomial(weight))
    for power in range(max(0, sympy.degree(rest, k)), 0, -1):
        step = rest.coeff(k, power) / (x + y) * k ** (power - 1)
        lower = sympy.expand(step.subs(k, k + 1) * (n - k) * x - step * k * y + rest, power_exp=False)
        quotient, rest = quotient + step, sum((lower.coeff(k, j) * k**j for j in range(power)), sympy.S.Zero)
    return quotient, rest


def _whole(n: Term, x: Term, y: Term, context: Context) -> Theorem | None:
    law = binomials.binomial_theorem(lambda m, k: _term(m, k, x, y), x, y, n)
    needed = _by_algebra(law.conclusion.args[0], context)
    return needed and modus_ponens(law, needed)


def _by_algebra(formula: Term, context: Context) -> Theorem | None:
    def finish(part: Term, inner: Context) -> Theorem | None:
        return equal(part.args[0], part.args[1], inner) if part.op == "eq" else inner.holds(part)

    return decompose(formula, context, finish)
