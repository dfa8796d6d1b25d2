"""Limits as t → ∞, by the leading term of each part. Where leading terms cancel, by L'Hôpital's rule."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import and_

from proofs.decide.arithmetic.algebra import factor_list, factored, quotient
from proofs.decide.calculus.checking import equal, shown, with_values
from proofs.decide.calculus.slopes import is_explicit, slope, slope_of
from proofs.decide.calculus.telescoping import telescoped
from proofs.decide.conditions.signs import any_sign
from proofs.decide.context import Context
from proofs.decide.rewrite.laws import apply_law, cases_of
from proofs.decide.rewrite.simplify import simple, simplified
from proofs.decide.shapes import atoms, closed, comparison, factors, mentions, polynomial, summands
from proofs.kernel.binding import Lambda, bind, fresh, instantiate, substitute
from proofs.kernel.build import ONE, PI, ZERO, Add, And, Eq, Ite, Mul, Ne, arctan, exp, floor, inv, log
from proofs.kernel.errors import KernelError
from proofs.kernel.normal_form import normalise
from proofs.kernel.polynomial import is_expandable_power
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Term, make
from proofs.kernel.theorem import Theorem, assume, axiom, differentiate, discharge, generalise, oracle
from proofs.library import angles, exponentials, integrals, limits, powers, reals
from proofs.library.limits import holding_at, sum_and_product
from proofs.library.sums import summand
from proofs.tactics.equality import combination, flipped, replaced, substituted
from proofs.tactics.rules import at, given, negation, parts, restate, unfolded

_START = 2  # past it, log t is positive
_STEP_COST, _PARTS_PER_UNIT = 2, 4
_MAX_REFINED = 300  # parts
_MAX_REFINEMENTS = 6
_BEATEN_POWER = 12  # of t, by a geometric sequence whose ratio may be 0


class _Stuck(Exception):
    pass


def _needed(theorem: Theorem | None) -> Theorem:
    if theorem is None:
        raise _Stuck
    return theorem


@dataclass(frozen=True)
class Rate:
    """The theorem says that a term over exp(scale) tends to the value, which may be 0."""

    scale: Term
    theorem: Theorem

    @property
    def value(self) -> Term:
        return self.theorem.conclusion.args[1]


def value_of(tending: Theorem) -> Term:
    return tending.conclusion.args[1]


def with_value(tending: Theorem, equation: Theorem) -> Theorem:
    formula = tending.conclusion
    return substituted(equation, lambda value: make("tends", formula.data, formula.args[0], value), tending)


def limit(term: Term, t: Term, context: Context, value: Term | None = None) -> Theorem | None:
    """Tends(t ↦ term, the value or else whatever is found)."""
    rough, found = Asymptotics(t, context, refinements=0), None
    with suppress(_Stuck):
        found = rough.limit(term)
    found = found or _over_the_reals(term, t, context)
    with suppress(_Stuck):
        if not found and rough.met_a_zero:
            found = Asymptotics(t, context, _MAX_REFINEMENTS).limit(term)
    if found is None or value is None:
        return found
    same = equal(value_of(found), value, context)
    return same and with_value(found, same)


def _over_the_reals(term: Term, t: Term, context: Context) -> Theorem | None:
    """A sequence has no slope, but the function that it is taken from may."""
    x = fresh(REAL)
    try:
        function = with_values(term, {floor(t): x})
    except KernelError:
        return None
    if x not in function.free or t in function.free or not (found := limit(function, x, context)):
        return None
    law = at(axiom("limit-along"), Lambda((x,), function), floor, value_of(found))
    return given(law, found, limits.shifted_floor_grows(0))


def eventually(formula: Term, t: Term, context: Context) -> Theorem | None:
    with suppress(_Stuck):
        return Asymptotics(t, context, _MAX_REFINEMENTS).eventually(formula)
    return None


class Asymptotics:
    """Each method raises _Stuck if it fails. `refinements` bounds the search behind terms that cancel."""

    def __init__(self, t: Term, context: Context, refinements: int) -> None:
        self.t, self.context, self.refinements = t, context, refinements
        self.far = context.assuming(t > _START)
        self.met_a_zero = False
        self._rates: dict[Term, Rate | None] = {}

    def _of(self, *terms: Term) -> list[Lambda]:
        return [Lambda((self.t,), term) for term in terms]

    def limit(self, term: Term) -> Theorem:
        return self._as_a_limit(term, self.rate(term))

    def _as_a_limit(self, term: Term, rate: Rate) -> Theorem:
        if rate.scale is not ZERO:
            rate = self._beside(term, rate, ZERO, self._vanishing(rate.scale))
        law = limits.flat_scale(*self._of(term), rate.value)
        return oracle([law, rate.theorem], law.conclusion.args[0])

    def eventually(self, formula: Term) -> Theorem:
        formula = unfolded(formula)
        if formula.op == "and":
            return self._following(formula, [*map(self.eventually, formula.args)])
        if plain := self.far.holds(formula) if formula.op != "forall" else shown(formula, self.far):
            return limits.eventually(self.t, restate(plain, formula), [limits.past(_START)])
        if self._has_a_factorial(formula):
            with suppress(_Stuck):
                return self._given([floor(self.t) > _BEATEN_POWER], lambda far: far.holds(formula))
        if (compared := comparison(formula)) and compared.is_order and compared.small.op == "abs":
            sides = (compared.of(compared.large, sign * compared.small.args[0]) for sign in (1, -1))
            return self._following(formula, [*map(self.eventually, sides)])
        if compared:
            return self._following(formula, [self._signed(compared.gap, any_side=compared.relation == "!=")])
        for branch in _branches(formula):
            with suppress(_Stuck):
                return self._following(formula, [self.eventually(branch)])
        raise _Stuck

    def _signed(self, term: Term, *, any_side: bool = False) -> Theorem:
        rate = self.rate(term)
        sign, known = any_sign(rate.value, True, self.context) or (0, None)
        if known is None or (sign < 0 and not any_side):
            raise _Stuck
        scaled = sum_and_product(limits.of_constant(sign), rate.theorem)[1]
        return given(
            limits.like_positive(*self._of(sign * term, rate.scale), sign * rate.value), scaled, known
        )

    def _following(self, formula: Term, guards: Sequence[Theorem], *laws: Theorem) -> Theorem:
        assumed = [assume(holding_at(guard, self.t)) for guard in guards]
        return limits.eventually(self.t, _needed(self.context.ask([*assumed, *laws], formula)), guards)

    def _given(self, needs: Sequence[Term], derive: Callable[[Context], Theorem | None]) -> Theorem:
        """Something that is derived where the formulas hold, as they eventually do."""
        guards = [limits.past(_START), *map(self.eventually, needs)]
        inner = self.context.add(*(assume(holding_at(guard, self.t)) for guard in guards))
        return limits.eventually(self.t, _needed(derive(inner)), guards)

    def rate(self, term: Term) -> Rate:
        term = unfolded(term)
        if term not in self._rates:
            self._rates[term] = None
            self.context.effort.spend(_STEP_COST + term.size // _PARTS_PER_UNIT)
            try:
                self._rates[term] = self._refined(term, self._tidied(self._by_its_form(term)))
            except _Stuck:
                self._rates[term] = self._flat(term, _needed(self._known(term)))
        if (found := self._rates[term]) is None:
            raise _Stuck
        return found

    def _tidied(self, rate: Rate) -> Rate:
        value = rate.value
        # Taken apart into the logs of primes, log 0.9 would lose its evident sign.
        found = [*atoms(normalise(value))] if not value.free else []
        is_a_log = len(found) == 1 and found[0].op == "log" and found[0].args[0].sort is not INT
        simpler = None if is_a_log else simplified(value, self.context, False)
        equation = simpler or oracle([], Eq(value, normalise(value)))
        return Rate(normalise(rate.scale), with_value(rate.theorem, equation))

    def _flat(self, term: Term, tending: Theorem) -> Rate:
        law = limits.flat_scale(*self._of(term), value_of(tending))
        return Rate(ZERO, oracle([law, tending], law.conclusion.args[1]))

    def _by_its_form(self, term: Term) -> Rate:
        t = self.t
        if t not in term.free:
            return self._flat(term, limits.of_constant(term))
        if term in (t, log(t)):
            return Rate(log(term), given(limits.like_itself(*self._of(term)), self.eventually(term > 0)))
        if term is log(log(t)):
            return Rate(term, given(limits.below_its_exponential(*self._of(term)), self._vanishing(-term)))
        if term.op == "mul" and self._has_a_factorial(term):
            return self._with_factorials(term)
        if len(operands := factors(term)) != 1 or operands[0] is not term:
            return self._of_product(operands)
        match term.op, term.args:
            case "add", _:
                return self._of_sum(term)
            case "inv", (divisor,):
                rate = self.rate(divisor)
                law = limits.like_inverse(*self._of(divisor, rate.scale), rate.value)
                return Rate(
                    -rate.scale, given(law, rate.theorem, _needed(shown(Ne(rate.value, 0), self.context)))
                )
            case "exp", (exponent,):
                scale, rest = self._split(exponent)
                return Rate(
                    scale, given(limits.like_exponential(*self._of(exponent, scale), value_of(rest)), rest)
                )
            case "log", _:
                return self._from_its_split(term)
            case "pow" | "sqrt", _:
                return self._of_power(term)
            case "sin" | "cos" | "arctan" | "apply", _:
                return self._of_function(term)
            case "integral", _:
                return self._of_area(term)
            case "floor", (argument,):
                return self._of_terms(
                    [
                        (argument, self.rate(argument)),
                        self._bounded(term - argument, at(axiom("floor"), argument)),
                    ]
                )
            case "abs" | "max" | "min" | "sign" | "indicator", _:
                return self._by_cases(term)
            case "sum", _ if normalise(term).op == "sum":
                _, low, high = term.args
                return self._as(term, self._given([low - 1 <= high], lambda inner: telescoped(term, inner)))
            case "sum" | "ite" | "derivative", _:
                return self.rate(normalise(term))
        raise _Stuck

    def _has_a_factorial(self, term: Term) -> bool:
        return any(self.t in part.free for part in closed([term], "gamma"))

    def _with_factorials(self, term: Term) -> Rate:
        """They cancel by simplifying. Other factors are kept out of that, since it takes powers apart."""
        others = [part for part in factors(term) if not self._has_a_factorial(part)]
        if any(self.t in part.free for part in others):
            with suppress(_Stuck):
                return self._of_product([Mul(*filter(self._has_a_factorial, factors(term))), *others])
        needs = [floor(self.t) > _BEATEN_POWER]
        return self._as(term, self._given(needs, lambda far: simplified(term, far, False)))

    def _known(self, term: Term) -> Theorem | None:
        facts = [fact for fact in self.context.theorems if fact.conclusion.op == "tends"]
        bodies = (
            (fact, instantiate(fact.conclusion, self.t)[0]) for fact in facts if not is_explicit(term, self.t)
        )
        return next((fact for fact, body in bodies if normalise(body - term) is ZERO), None)

    def _as(self, term: Term, same: Theorem) -> Rate:
        """The rate of what the term eventually equals."""
        other = holding_at(same, self.t).args[1]
        rate = self.rate(other)
        law = limits.like_of_equals(*self._of(other, term, rate.scale), rate.value)
        return Rate(rate.scale, given(law, rate.theorem, same))

    def _of_product(self, operands: Sequence[Term]) -> Rate:
        product = Mul(*(operand for operand in operands if self.t not in operand.free))
        found = self.rate(product)
        for operand in (operand for operand in operands if self.t in operand.free):
            rate = self.rate(operand)
            law = limits.like_product(
                *self._of(product, operand, found.scale, rate.scale), found.value, rate.value
            )
            product, found = (
                product * operand,
                Rate(found.scale + rate.scale, given(law, found.theorem, rate.theorem)),
            )
        return found

    def _of_sum(self, term: Term) -> Rate:
        if (plain := normalise(term)).size < term.size and len(polynomial(plain)) < len(summands(term)):
            return self.rate(plain)
        found = self._tidied(self._of_terms([(each, self.rate(each)) for each in summands(term)]))
        if found.value is ZERO and found.scale is not ZERO and mentions(term, "log"):
            with suppress(_Stuck):
                return self._from_its_split(term)
        return found

    def _of_terms(self, terms: Sequence[tuple[Term, Rate]]) -> Rate:
        (total, found), *others = terms
        for term, rate in others:
            if (gap := normalise(rate.scale - found.scale)) is not ZERO:
                try:
                    rate = self._beside(term, rate, found.scale, self._vanishing(gap))
                except _Stuck:
                    found = self._beside(total, found, rate.scale, self._vanishing(normalise(-gap)))
            total, found = total + term, Rate(rate.scale, sum_and_product(found.theorem, rate.theorem)[0])
        return found

    def _beside(self, term: Term, rate: Rate, scale: Term, vanishing: Theorem) -> Rate:
        law = limits.negligible(*self._of(term, rate.scale, scale), rate.value)
        return Rate(scale, given(law, rate.theorem, vanishing))

    def _vanishing(self, exponent: Term) -> Theorem:
        """That exp(exponent) tends to 0."""
        t, exponent = self.t, normalise(exponent)
        if exponent is normalise(-log(t)):
            return limits.logarithm_grows()
        if exponent is normalise(-log(log(t))):
            grows = limits.logarithm_grows()
            return given(at(axiom("limit-along"), lambda s: exp(-log(s)), log, 0), grows)
        if t not in (multiple := normalise(with_values(exponent, {log(log(t)): -ONE}))).free:
            is_positive = _needed(self.context.holds(multiple > 0) if t in exponent.free else None)
            return given(
                limits.multiple_grows(lambda s: log(log(s)), multiple),
                self._vanishing(-log(log(t))),
                is_positive,
            )
        rate = self.rate(exponent)
        is_negative = _needed(self.context.holds(rate.value < 0))
        law = limits.falls(*self._of(exponent, rate.scale), rate.value)
        return given(law, rate.theorem, self._vanishing(-rate.scale), is_negative)

    def _split(self, term: Term) -> tuple[Term, Theorem]:
        """The part of a term that has no limit, and the theorem that the rest has one."""
        term, operands = unfolded(term), factors(term)
        moving = [operand for operand in operands if self.t in operand.free]
        if len(moving) == 1 and len(operands) > 1:
            scale, rest = self._split(moving[0])
            multiple = Mul(*(operand for operand in operands if self.t not in operand.free))
            return multiple * scale, sum_and_product(limits.of_constant(multiple), rest)[1]
        if term.op == "log" and moving and term is not log(log(self.t)):
            rate = self.rate(term.args[0])
            law = limits.like_logarithm(*self._of(term.args[0], rate.scale), rate.value)
            return rate.scale, given(law, rate.theorem, _needed(shown(rate.value > 0, self.context)))
        with suppress(_Stuck):
            return ZERO, self.limit(term)
        terms = summands(term if term.op == "add" else normalise(term))
        if len(terms) == 1:
            return term, limits.of_constant(0)
        scales, rests = zip(*map(self._split, terms), strict=True)
        return Add(*scales), reduce(lambda left, right: sum_and_product(left, right)[0], rests)

    def _from_its_split(self, term: Term) -> Rate:
        scale, rest = self._split(term)
        if (scale := normalise(scale)) is ZERO:
            return self._flat(term, rest)
        return self._of_terms([(scale, self.rate(scale)), (term - scale, self._flat(term - scale, rest))])

    def _of_power(self, term: Term) -> Rate:
        base, exponent = term.args if term.op == "pow" else (term.args[0], normalise(ONE / 2))
        if (whole := normalise(exponent)).op == "number" and whole.sort is INT and whole.data < 0:
            return self.rate((1 / base) ** int(-whole.data))
        with suppress(_Stuck):
            laws = (
                powers.real_power(base, exponent),
                *([powers.half_power(base)] if term.op == "sqrt" else []),
            )
            return self._as(
                term, self._following(Eq(term, exp(exponent * log(base))), [self.eventually(base > 0)], *laws)
            )
        if self.t in base.free or exponent.sort is not INT:
            raise _Stuck
        if normalise(base) is normalise(-ONE) and whole is floor(self.t):
            square = given(powers.alternating_square(whole), assume(whole >= 0))
            sign = Ite(whole >= 0, term, 0)
            bound = _needed(self.context.ask([discharge(square, whole >= 0)], abs(sign) <= 1, "real"))
            self._rates[sign] = self._bounded(sign, bound)[1]
            return self._as(term, self._following(Eq(term, sign), [self.eventually(whole >= 0)]))
        if whole is not floor(self.t):
            return self._as(
                term, self._given([floor(self.t) >= 0], lambda inner: apply_law(normalise(term), inner))
            )
        decay = given(
            at(axiom("geometric-decay"), base, _BEATEN_POWER), _needed(shown(abs(base) < 1, self.context))
        )
        scaled = replaced(
            flipped(given(powers.real_power(self.t, _BEATEN_POWER), assume(self.t > _START))), term.__mul__
        )
        law = limits.of_equals(*self._of(*scaled.conclusion.args[::-1]), 0)
        return Rate(
            -_BEATEN_POWER * log(self.t),
            given(law, decay, limits.eventually(self.t, scaled, [limits.past(_START)])),
        )

    def _of_function(self, term: Term) -> Rate:
        moving = [position for position, argument in enumerate(term.args) if self.t in argument.free]
        argument, y = term.args[moving[0]], fresh(REAL)
        if len(moving) > 1 or (term.op == "apply" and argument.sort is not REAL):
            raise _Stuck
        with suppress(_Stuck):
            inner = self.limit(argument)
            outer = make(term.op, None, *term.args[: moving[0]], y, *term.args[moving[0] + 1 :])
            return self._flat(
                term, limits.continued(_needed(slope(outer, y, value_of(inner), self.context)), inner)
            )
        if term.op in ("sin", "cos"):
            return self._bounded(term, angles.within_one(argument))[1]
        for side in (1, -1) if term.op == "arctan" else ():
            with suppress(_Stuck):
                guard, far = self.eventually(side * argument > 0), side * argument
                turned = Eq(term, side * (PI / 2 - arctan(1 / far)))
                self.limit(1 / far)
                return self._as(term, self._following(turned, [guard], at(axiom("arctangent-symmetry"), far)))
        raise _Stuck

    def _of_area(self, term: Term) -> Rate:
        """Under the standard bell, up to a point that leaves for either infinity."""
        end = term.args[2]
        for side, tail in zip((1, -1), parts(integrals.bell_tails()), strict=True):
            if normalise(instantiate(tail.conclusion, side * end)[0] - term) is ZERO:
                with suppress(_Stuck):
                    law = at(
                        axiom("limit-along"), summand(tail.conclusion), *self._of(side * end), value_of(tail)
                    )
                    return self._flat(term, given(law, tail, self._vanishing(-side * end)))
        raise _Stuck

    def _bounded(self, term: Term, law: Theorem) -> tuple[Term, Rate]:
        slowest = log(log(self.t))
        is_bounded = generalise(oracle([law], abs(term) <= 1), self.t)
        return term, Rate(
            slowest,
            given(limits.like_bounded(*self._of(term, slowest)), is_bounded, self._vanishing(-slowest)),
        )

    def _by_cases(self, term: Term) -> Rate:
        sign = [at(axiom("sign"), term.args[0])] if term.op == "sign" else []
        for condition, value in cases_of(term):
            with suppress(_Stuck):
                return self._as(term, self._following(Eq(term, value), [self.eventually(condition)], *sign))
        raise _Stuck

    def _refined(self, term: Term, rate: Rate) -> Rate:
        if (
            rate.value is not ZERO
            or self.t not in term.free
            or term.op in ("mul", "pow", "floor")
            or term is log(log(self.t))
        ):
            return rate
        self.met_a_zero = True
        if not self.refinements or term.size > _MAX_REFINED:
            return rate
        self.refinements -= 1
        try:
            for method in self._ways_to_refine(term, rate):
                with suppress(_Stuck):
                    return self._tidied(method(term, rate))
            return rate
        finally:
            self.refinements += 1

    def _ways_to_refine(self, term: Term, rate: Rate) -> Sequence[Callable[[Term, Rate], Rate]]:
        """The slopes of a rational function cancel as it does."""
        functions = closed([term], "exp", "log", "sqrt", "pow", "sin", "cos", "arctan", "apply")
        is_rational = all(is_expandable_power(part) or self.t not in part.free for part in functions)
        if not is_rational and term.op == "add" and self._vanishing_divisor(term) is not None:
            return (self._by_clearing,)
        with suppress(_Stuck):
            if not is_rational and (rate.scale is ZERO or self._vanishing(rate.scale)):
                return self._by_its_slope, self._by_l_hopital
        return self._by_factoring, self._by_dividing

    def _vanishing_divisor(self, term: Term) -> Term | None:
        """Such as the h of a difference quotient, as an inverse."""
        for atom in atoms(normalise(term)):
            with suppress(_Stuck):
                if atom.op == "inv" and self.t in atom.free and value_of(self.limit(atom.args[0])) is ZERO:
                    return atom
        return None

    def _by_clearing(self, term: Term, _: Rate) -> Rate:
        inverse, terms = self._vanishing_divisor(term), polynomial(term)
        assert inverse is not None
        (divisor,), power = inverse.args, max(monomial.count(inverse) for monomial in terms)
        cleared = (
            Mul(c, *(a for a in m if a is not inverse), divisor ** (power - m.count(inverse)))
            for m, c in terms.items()
        )
        product = normalise(Add(*cleared)) * inverse**power
        return self._as(term, self._given([Ne(divisor, 0)], lambda inner: equal(term, product, inner)))

    def _by_its_slope(self, term: Term, _: Rate) -> Rate:
        """F(1/t) is like F′(0)/t, if F(0) is 0."""
        t, h = self.t, fresh(REAL)
        function = with_values(term, {inv(t): h})
        if t in function.free:
            raise _Stuck
        known = _needed(slope(function, h, ZERO, self.context))
        if simple(slope_of(known), self.context, False) is ZERO:
            raise _Stuck
        law = at(axiom("slope"), Lambda((h,), function), 0, slope_of(known))
        quotient = oracle([law, known], law.conclusion.args[1].args[0])
        at_zero = _needed(equal(substitute(function, {h: ZERO}), ZERO, self.context))
        undone = given(exponentials.exp_of_log(t), assume(t > _START))
        rise = instantiate(quotient.conclusion, t)[0]
        same = combination(Eq(term * exp(log(t)), rise), [(term, undone), (t, at_zero)])
        law = limits.of_equals(*self._of(rise, term * exp(log(t))), slope_of(known))
        return Rate(-log(t), given(law, quotient, limits.eventually(t, same, [limits.past(_START)])))

    def _by_factoring(self, term: Term, _: Rate) -> Rate:
        def as_a_product(inner: Context) -> Theorem | None:
            equation = factored(term, inner)
            moving = [f for f in factor_list(equation)[1] if self.t in f.free] if equation else []
            return equation if len(moving) != 1 or moving[0].op != "add" else None

        if term.op != "add":
            raise _Stuck
        divisors = [Ne(atom.args[0], 0) for atom in closed([normalise(term)], "inv") if self.t in atom.free]
        return self._as(term, self._given(divisors, as_a_product))

    def _by_dividing(self, term: Term, rate: Rate) -> Rate:
        """Terms that cancel at a whole power of t are made flat first."""
        power = normalise(with_values(rate.scale, {log(self.t): ONE}))
        if power.op != "number" or power.sort is not INT or power.data <= 0 or term.op != "add":
            raise _Stuck
        flat = normalise(term * (1 / self.t) ** power)
        product = self.t**power * flat
        undone = given(reals.inverse(self.t), assume(self.t > _START))
        same = combination(
            Eq(term, product),
            [(-term * Add(*((self.t / self.t) ** k for k in range(int(power.data)))), undone)],
        )
        return self._as(term, limits.eventually(self.t, same, [limits.past(_START)]))

    def _by_l_hopital(self, term: Term, rate: Rate) -> Rate:
        """Against exp(scale), where the scale is read off the slope."""
        t = self.t
        top = self._slope(term)
        scale = self.rate(du := self._slope_term(top)).scale
        if t not in with_values(scale, {log(t): ONE}).free:
            scale = normalise(scale + log(t))
        bottom, vanishing = self._slope(exp(scale)), self._vanishing(scale)
        dv = self._slope_term(bottom)
        guards = [top, bottom, self.eventually(Ne(dv, 0))]
        smooth = self._following(And(*(holding_at(guard, t) for guard in guards)), guards)
        ratio = self.limit(du / dv)
        law = at(axiom("l-hopital"), *self._of(term, exp(scale), du, dv), value_of(ratio))
        quotient = given(law, self._as_a_limit(term, rate), vanishing, smooth, ratio)
        same = limits.eventually(t, replaced(exponentials.exp_of_negative(scale), term.__mul__))
        law = limits.of_equals(*self._of(term / exp(scale), term * exp(-scale)), value_of(ratio))
        return Rate(scale, given(law, quotient, same))

    def _slope(self, term: Term) -> Theorem:
        """That it eventually has a slope."""
        if not is_explicit(term, self.t):
            return self._given([], lambda inner: slope(term, self.t, self.t, inner))
        function = bind("limit", self.t, term)
        law = differentiate(make("derivative", function.data, *function.args, self.t))
        guard = self.eventually(law.conclusion.args[0])
        return limits.eventually(self.t, given(law, assume(holding_at(guard, self.t))), [guard])

    def _slope_term(self, eventual: Theorem) -> Term:
        """With common factors outside, such as the 1/t² of the chain rule, so that the terms stay flat."""
        whole = normalise(holding_at(eventual, self.t).args[2])
        common = Mul(*reduce(and_, map(Counter, polynomial(whole) or [()])).elements())
        inside = quotient(whole, common) if whole.op == "add" else None
        return whole if inside is None else inside * common


def _branches(formula: Term) -> Sequence[Term]:
    if formula.op == "implies":
        return [formula.args[1], negation(formula.args[0])]
    if formula.op == "not" and formula.args[0].op in ("and", "or", "not"):
        inner = formula.args[0]
        return [*map(negation, inner.args)] if inner.op == "and" else [negation(inner)]
    return formula.args if formula.op == "or" else ()
