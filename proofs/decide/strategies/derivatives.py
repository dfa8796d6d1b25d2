"""Inequalities in one variable, by the sign of a derivative between it and a point where they are tight."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from proofs.decide.arithmetic.premises import known_sign
from proofs.decide.context import Context, Prove, remembered
from proofs.decide.rewrite.simplify import simplified
from proofs.decide.shapes import closed, comparison, mentions, vanishes
from proofs.decide.strategies.direct import directly
from proofs.kernel.binding import Lambda, substitute
from proofs.kernel.build import ONE, ZERO, Derivative, Eq
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import is_expandable_power, order
from proofs.kernel.sorts import REAL
from proofs.kernel.terms import BINDERS, Term
from proofs.kernel.theorem import Theorem, differentiate, modus_ponens, oracle
from proofs.library import slopes
from proofs.tactics.equality import identical, right_side
from proofs.tactics.prover import decompose
from proofs.tactics.rules import body_at, given

_CURVED = ("exp", "log", "sin", "cos", "arctan", "pow")
_ROUGH = ("abs", "max", "min", "sign", "floor", "indicator", "ite", "gamma", "apply", *BINDERS)
_MAX_SIZE = 90  # nodes
_MAX_SYMBOLS = 3
_MAX_ROUNDS = 2  # each takes one derivative or two


@dataclass(frozen=True)
class Curve:
    """A formula as a function of x."""

    x: Term
    body: Term

    def __call__(self, point: Term) -> Term:
        return substitute(self.body, {self.x: point})

    @property
    def function(self) -> Lambda:
        return Lambda((self.x,), self.body)

    @property
    def is_smooth(self) -> bool:
        """Whether the variable stands only under functions that the kernel differentiates without cases."""
        return not any(self.x in part.free for part in closed([self.body], *_ROUGH))

    @cached_property
    def slope(self) -> "Curve":
        return Curve(self.x, normalise(Derivative(self, self.x)))

    def has_a_slope(self, point: Term, context: Context) -> Theorem | None:
        law = differentiate(Derivative(self, point))
        defined = decompose(law.conclusion.args[0], context, lambda part, inner: inner.holds(part))
        return defined and modus_ponens(law, defined)


class _Segment:
    """An arbitrary point z between two others, which has the sign that they share."""

    def __init__(self, start: Term, end: Term, context: Context) -> None:
        self._between, z = context.for_a_real(lambda z: slopes.on_segment(start, z, end))
        signs = [*filter(None, (known_sign(point, context) for point in (start, end)))]
        known = [*signs, *self._between.theorems[len(context.theorems) :]]
        shown = (context.ask(known, claim) for claim in (z > 0, z >= 0, z < 0, z <= 0) if len(signs) == 2)
        self.z, self.context = z, self._between.add(*islice(filter(None, shown), 1))

    def meeting(self, law: Theorem, *facts: Theorem) -> Theorem:
        """The conclusion of a law that asks for the facts all along the segment."""
        wanted = body_at(law.conclusion.args[0], self.z).args[1]
        return given(law, self._between.close(oracle(facts, wanted)))


def above_its_tangent(curve: Curve, start: Term, end: Term, context: Context, prove: Prove) -> Theorem | None:
    """That at `end` it is above its tangent at `start`, since it is convex between them."""
    bend = curve.slope.slope
    if not all(context.plausible(bend(point) >= 0) for point in (end, start)):
        return None
    along = _Segment(start, end, context)
    smooth = [*filter(None, (each.has_a_slope(along.z, along.context) for each in (curve, curve.slope)))]
    if len(smooth) < 2 or not (convex := prove(bend(along.z) >= 0, along.context)):
        return None
    law = slopes.above_its_tangent(curve.function, curve.slope.function, bend.function, start, end)
    return along.meeting(law, *smooth, convex)


def _rising(curve: Curve, start: Term, end: Term, context: Context, prove: Prove) -> Theorem | None:
    if not context.plausible((end - start) * curve.slope(end) >= 0):
        return None
    along = _Segment(start, end, context)
    smooth = curve.has_a_slope(along.z, along.context)
    if not smooth or not (signed := prove((end - start) * curve.slope(along.z) >= 0, along.context)):
        return None
    law = slopes.rises_with_its_slope(curve.function, curve.slope.function, start, end)
    return along.meeting(law, smooth, signed)


def by_derivatives(goal: Term, context: Context, _: Prove) -> Theorem | None:
    return _by_derivatives(goal, context, _MAX_ROUNDS)


@remembered
def _by_derivatives(goal: Term, context: Context, rounds: int) -> Theorem | None:
    """The sign of a derivative gets no search, so that a goal which fails here costs little."""

    def prove(sign: Term, inner: Context) -> Theorem | None:
        return directly(sign, inner) or (_by_derivatives(sign, inner, rounds - 1) if rounds > 1 else None)

    compared = comparison(goal)
    if compared is None or compared.relation != ">=" or mentions(goal, "apply", *BINDERS):
        return None
    same = _in_simplest_form(compared.gap, context)
    for curve, start, is_tight in _tight_points(right_side(same), context):
        is_flat = _zero(curve.slope(start) * (curve.x - start), context)
        if is_flat and (bound := above_its_tangent(curve, start, curve.x, context, prove)):
            return oracle([same, is_tight, is_flat, bound], goal)
        if bound := _rising(curve, start, curve.x, context, prove):
            return oracle([same, is_tight, bound], goal)
    return None


def _in_simplest_form(term: Term, context: Context) -> Theorem:
    return simplified(term, context, False) or identical(term, normalise(term))


def _zero(term: Term, context: Context) -> Theorem | None:
    if not context.plausible(Eq(term, 0)):
        return None
    same = _in_simplest_form(term, context)
    return same if vanishes(right_side(same)) else None


def _tight_points(gap: Term, context: Context) -> Iterator[tuple[Curve, Term, Theorem]]:
    """The gap as a function of a symbol, with 0, 1 or another symbol at which it vanishes."""
    symbols = sorted((symbol for symbol in gap.free if symbol.sort is REAL), key=order)
    if gap.size > _MAX_SIZE or len(symbols) > _MAX_SYMBOLS:
        return
    curved = [part for part in closed([gap], *_CURVED) if not is_expandable_power(part)]
    for x in symbols:
        curve = Curve(x, gap)
        if curve.is_smooth and any(x in part.free for part in curved):
            for start in (ZERO, ONE, *(symbol for symbol in symbols if symbol is not x)):
                if is_tight := _zero(curve(start), context):
                    yield curve, start, is_tight
