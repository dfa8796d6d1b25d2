"""Integrals that are known to exist, with their values, and the laws that lead from some to others."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from proofs.decide.calculus.checking import equal, shown
from proofs.decide.calculus.limits import limit
from proofs.decide.calculus.slopes import slope, slope_of
from proofs.decide.context import Context
from proofs.kernel.binding import Lambda, bind, fresh, instantiate, substitute
from proofs.kernel.build import (
    ONE,
    UNBOUNDED,
    ZERO,
    Add,
    And,
    Between,
    Eq,
    Indicator,
    Inside,
    Max,
    Min,
    Ne,
    Or,
)
from proofs.kernel.normal_form import weight
from proofs.kernel.sorts import BOOL, REAL
from proofs.kernel.terms import Term, make
from proofs.kernel.theorem import Theorem, assume, axiom, discharge, generalise, modus_ponens, oracle
from proofs.library import integrals
from proofs.library.limits import continued
from proofs.tactics.equality import chained, combination, replaced, right_side
from proofs.tactics.rules import at, given, parts, restate


def integrable(integral: Term) -> Term:
    return make("integrable", integral.data, *integral.args)


def density(integral: Term) -> Lambda:
    """The integrand on the whole line."""
    x = fresh(REAL)
    body, low, high = instantiate(integral, x)
    return Lambda((x,), weight(low, x, high) * body)


@dataclass(frozen=True)
class Area:
    """`equation` says that the integral has its value, and `exists` that it converges."""

    exists: Theorem
    equation: Theorem

    @staticmethod
    def of(both: Theorem) -> "Area":
        return Area(*(oracle([both], part) for part in both.conclusion.args))

    @property
    def integral(self) -> Term:
        return self.equation.conclusion.args[0]

    @property
    def value(self) -> Term:
        return right_side(self.equation)


def combined(multiples: Sequence[tuple[Term, Area]], integral: Term) -> Area:
    """The integral must have the normal form of the sum of the multiples. Their ranges may differ."""
    exists, x, total = integrals.zero_is_integrable(), fresh(REAL), ZERO
    for scale, area in multiples:
        own = density(area.integral)
        exists = integrals.integrable_combination(scale, own, Lambda((x,), total), area.exists, exists)
        total += scale * substitute(own.body, {own.parameters[0]: x})
    value = Add(*(scale * area.value for scale, area in multiples))
    equation = combination(Eq(integral, value), [(scale, area.equation) for scale, area in multiples])
    return Area(restate(exists, integrable(integral)), equation)


class Range:
    """The context of an arbitrary point `x` strictly between two ends, and the ways back out of it."""

    def __init__(self, low: Term, high: Term, outer: Context) -> None:
        self.low, self.high, self.outer = low, high, outer
        self.is_bounded = BOOL not in (low.sort, high.sort)
        self.order = outer.holds(low <= high) if self.is_bounded else oracle([], And())
        self.context, self.x = outer.for_a_real(self._inside)

    def _inside(self, x: Term) -> Term:
        return (
            And(self.low < x, x < self.high)
            if self.is_bounded and self.order
            else Inside(self.low, x, self.high)
        )

    def _as_in_the_axioms(self, x: Term) -> Term:
        """They do not know the order of the ends."""
        if not self.is_bounded:
            return self._inside(x)
        return Or(And(self.low < x, x < self.high), And(self.high < x, x < self.low))

    @cached_property
    def strict_order(self) -> Theorem | None:
        return self.outer.holds(self.low < self.high) if self.is_bounded else self.order

    @property
    def ends(self) -> list[Term]:
        """With 0 for one that is infinite, where any number will do."""
        return [ZERO if end.sort is BOOL else end for end in (self.low, self.high)]

    @property
    def shape(self) -> int:
        """Its place in an axiom that has a part for each kind of range."""
        return 2 * (self.low.sort is BOOL) + (self.high.sort is BOOL)

    def body(self, integral: Term) -> Term:
        return instantiate(integral, self.x)[0]

    def function(self, body: Term) -> Lambda:
        return Lambda((self.x,), body)

    def integral(self, body: Term) -> Term:
        return bind("integral", self.x, body, self.low, self.high)

    def wherever(self, condition: Term, theorem: Theorem) -> Theorem:
        """∀x (condition → the theorem), where the condition keeps x inside."""
        inside = oracle([assume(condition), *filter(None, [self.order])], self._inside(self.x))
        theorem = modus_ponens(discharge(theorem, inside.conclusion), inside)
        return generalise(discharge(theorem, condition), self.x)

    def _counts(self) -> tuple[Lambda, Term]:
        own = weight(self.low, self.x, self.high)
        return self.function(own), And(*(Ne(self.x, end) for end in self.ends), Ne(own, 0))

    def agreement(self, equation: Theorem) -> tuple[Theorem, Theorem]:
        """From f = g inside: their integrals are equal, and one exists if the other does."""
        (own, counts), sides = self._counts(), equation.conclusion.args
        law = integrals.integrals_agree(own, *map(self.function, sides), *self.ends)
        same, both = parts(given(law, self.wherever(counts, equation)))
        return restate(same, Eq(*map(self.integral, sides))), both

    def transferred(self, equation: Theorem, area: Area, integral: Term) -> Area:
        """From f = g inside and the area under g, that under f."""
        same, both = self.agreement(equation)
        exists = oracle([both, area.exists], integrable(integral))
        return Area(exists, restate(chained(same, area.equation), Eq(integral, area.value)))

    def nonnegative(self, body: Term, sign: Theorem, exists: Theorem) -> Theorem:
        """From body ≥ 0 inside. The ends must be in order."""
        assert self.order
        own, counts = self._counts()
        signs = oracle([assume(counts), self.order, restate(sign, body >= 0)], And(own.body > 0, body >= 0))
        law = integrals.integral_nonnegative(own, self.function(body), *self.ends)
        return restate(given(law, exists, self.wherever(counts, signs)), self.integral(body) >= 0)

    def by_antiderivative(self, primitive: Term) -> Area | None:
        """The area under its slope."""
        return (self._by_its_values(primitive) if self.is_bounded else None) or self._by_its_limits(primitive)

    def _by_its_values(self, primitive: Term) -> Area | None:
        def between(z: Term) -> Term:
            return Between(Min(self.low, self.high), z, Max(self.low, self.high))

        closed, z = self.outer.for_a_real(between)
        closed = (
            closed.add(oracle([assume(between(z)), self.order], Between(self.low, z, self.high)))
            if self.order
            else closed
        )
        if not (rate := slope(primitive, self.x, z, closed)):
            return None
        law = at(
            axiom("fundamental"), self.function(primitive), Lambda((z,), slope_of(rate)), self.low, self.high
        )
        return Area.of(given(law, generalise(discharge(rate, between(z)), z)))

    def _by_its_limits(self, primitive: Term) -> Area | None:
        if not self.strict_order or not (rate := slope(primitive, self.x, self.x, self.context)):
            return None
        first = self._limit_at(primitive, self.low, 1)
        if not first or not (last := self._limit_at(primitive, self.high, -1)):
            return None
        functions = self.function(primitive), self.function(slope_of(rate))
        values = (each.conclusion.args[1] for each in (first, last))
        law = at(parts(axiom("fundamental-improper"))[self.shape], *functions, *self.ends, *values)
        inside = self.wherever(self._as_in_the_axioms(self.x), rate)
        return Area.of(given(law, self.strict_order, inside, first, last))

    def _limit_at(self, function: Term, end: Term, inwards: int) -> Theorem | None:
        t = fresh(REAL)
        if end.sort is BOOL:
            return limit(substitute(function, {self.x: -inwards * t}), t, self.outer)
        path = end + inwards / t
        if (rate := slope(function, self.x, end, self.outer)) and (near := limit(path, t, self.outer, end)):
            return continued(rate, near)
        return limit(substitute(function, {self.x: path}), t, self.outer)

    def by_substitution(self, forward: Term, backward: Term, image: "Range", area: Area) -> Area | None:
        """The area under g(forward) |forward′|, from that under g on the image."""
        y = image.x
        rate = slope(forward, self.x, self.x, self.context)
        if not (self.strict_order and image.order and rate):
            return None
        moving = shown(Ne(slope_of(rate), 0), self.context)
        lands = moving and shown(image._inside(forward), self.context)
        returns = lands and shown(self._inside(backward), image.context)
        undoes = returns and equal(substitute(forward, {self.x: backward}), y, image.context)
        if not (moving and lands and returns and undoes):
            return None
        body = image.body(area.integral)
        cut = Indicator(image._inside(y)) * body
        opened = image._without_its_ends(body, area)
        reached = And(self._as_in_the_axioms(backward), undoes.conclusion)
        onto = discharge(oracle([returns, undoes], reached), image._inside(y))
        onto = generalise(oracle([onto], Or(Eq(cut, 0), reached)), y)
        monotone = self.wherever(
            self._as_in_the_axioms(self.x),
            oracle([rate, moving], And(rate.conclusion, moving.conclusion)),
        )
        functions = (
            image.function(cut),
            self.function(forward),
            self.function(slope_of(rate)),
            image.function(backward),
        )
        law = at(parts(axiom("substitution"))[self.shape], *functions, *self.ends)
        found = Area.of(given(law, self.strict_order, monotone, onto, opened.exists))
        composite = substitute(body, {y: forward}) * abs(slope_of(rate))
        is_one = oracle([lands], Eq(ONE, Indicator(image._inside(forward))))
        valued = Area(found.exists, chained(found.equation, opened.equation))
        return self.transferred(replaced(is_one, composite.__mul__), valued, self.integral(composite))

    def _without_its_ends(self, body: Term, area: Area) -> Area:
        """The same area, as that over the line under a function which is 0 off the open range."""
        assert self.order
        cut, own = Indicator(self._inside(self.x)), weight(self.low, self.x, self.high)
        is_apart = And(*(Ne(self.x, end) for end in self.ends))
        same = replaced(oracle([assume(is_apart), self.order], Eq(cut, own)), body.__mul__)
        law = at(
            axiom("integral-of-equals"), self.function(cut * body), self.function(own * body), *self.ends
        )
        equation, both = parts(given(law, generalise(discharge(same, is_apart), self.x)))
        integral = bind("integral", self.x, cut * body, UNBOUNDED, UNBOUNDED)
        return Area(oracle([both, area.exists], integrable(integral)), chained(equation, area.equation))
