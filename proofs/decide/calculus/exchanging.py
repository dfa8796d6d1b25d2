"""Exchanging an integral with another, or with a derivative."""

from contextlib import suppress

from proofs.decide.calculus.areas import Range
from proofs.decide.calculus.convergence import candidates
from proofs.decide.calculus.evaluating import evaluated, outermost
from proofs.decide.calculus.gathering import gatherings
from proofs.decide.calculus.limits import eventually
from proofs.decide.calculus.slopes import slope, slope_of
from proofs.decide.context import Context
from proofs.decide.shapes import comparison, mentions
from proofs.kernel.binding import Lambda, bind, fresh, instantiate, substitute
from proofs.kernel.build import ZERO, And, Eq, Ne
from proofs.kernel.normal_form import normalise, weight
from proofs.kernel.sorts import BOOL, REAL
from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem, assume, axiom, discharge, generalise, oracle
from proofs.library import limits
from proofs.library.sums import summand
from proofs.notation.patterns import subterms
from proofs.tactics.equality import chained, replaced, right_side
from proofs.tactics.rules import at, given, parts, restate


class Double:
    """An integral whose integrand is a multiple of another. Raises ValueError for any other."""

    def __init__(self, integral: Term, context: Context) -> None:
        self.integral, self.outer = integral, Range(integral.args[1], integral.args[2], context)
        found = [*gatherings(self.outer.body(integral), self.outer.context)]
        if len(found) != 1 or normalise(found[0].rest) is not ZERO:
            raise ValueError("it is no double integral")
        self.inner, self.body = found[0].span, found[0].body
        self.x, self.y = self.outer.x, self.inner.x
        self.region = weight(self.outer.low, self.x, self.outer.high) * weight(
            self.inner.low, self.y, self.inner.high
        )

    @property
    def condition(self) -> Term:
        """That it converges absolutely."""
        names = [part.data[0] for part in subterms(self.integral) if part.op == "integral"]
        line = bind("integrable", self.y, self.body, self.inner.low, self.inner.high, name=names[1])
        return bind("joint", self.x, line, self.outer.low, self.outer.high, name=names[0])

    def turned_ranges(self) -> tuple[tuple[Term, Term], tuple[Term, Term]] | None:
        """Those of y and then of x, for a rectangle or a triangle."""
        (a, b), (c, d) = (map(normalise, (span.low, span.high)) for span in (self.outer, self.inner))
        if self.x not in c.free | d.free:
            return (c, d), (a, b)
        if c is a and d is self.x:
            return (a, b), (self.y, b)
        return ((a, b), (a, self.y)) if c is self.x and d is b else None


def doubles(formula: Term, context: Context) -> list[Double]:
    found = []
    for part in outermost(formula):
        with suppress(ValueError):
            found += (
                [Double(part, context)]
                if part.op == "integral" and mentions(part.args[0], "integral")
                else []
            )
    return found


def swapped(double: Double, context: Context) -> Theorem | None:
    """The double integral equals that in the other order, if it is known to converge absolutely."""
    x, y, ranges = double.x, double.y, double.turned_ranges()
    if ranges is None or not (converges := context.lookup(double.condition)):
        return None
    (low, high), (start, end) = ranges
    density = Lambda((x, y), weight(double.inner.low, y, double.inner.high) * double.body)
    fubini = given(at(parts(axiom("fubini"))[double.outer.shape], density, *double.outer.ends), converges)
    region = weight(low, y, high) * weight(start, x, end)
    across, along = ([ZERO if e.sort is BOOL else e for e in ends] for ends in ((start, end), (low, high)))
    is_apart, is_within = And(*(Ne(x, e) for e in across)), And(*(Ne(y, e) for e in along))
    same = context.ask(
        [assume(is_apart), assume(is_within), *filter(None, [double.outer.order])], Eq(double.region, region)
    )
    if same is None:
        return None
    equation = replaced(same, double.body.__mul__)
    for variable, condition, points in ((x, is_apart, across), (y, is_within, along)):
        law = at(
            axiom("integral-of-equals"),
            *(Lambda((variable,), side) for side in equation.conclusion.args),
            *points,
        )
        equation = parts(given(law, generalise(discharge(equation, condition), variable)))[0]
    turned = bind("integral", y, bind("integral", x, double.body, start, end), low, high)
    return restate(chained(fubini, equation), Eq(double.integral, turned))


def true_slope(function: Term, context: Context) -> Theorem | None:
    """The slope of an integral or a series in a parameter, from its closed form near the point."""
    s, point = fresh(REAL), function.args[1]
    body = instantiate(function, s)[0]
    near = And(*_near(body, s, point, context))
    closed_form = evaluated(body, context.assuming(near))
    if not closed_form or not (known := slope(right_side(closed_form), s, point, context)):
        return None
    everywhere = generalise(discharge(closed_form, near), s)
    laws = [
        at(axiom("slope"), Lambda((s,), side), point, slope_of(known)) for side in closed_form.conclusion.args
    ]
    here = context.holds(substitute(near, {s: point}))
    sides = []
    for side, wanted, given_ in zip((1, -1), *(law.conclusion.args[1].args for law in laws), strict=True):
        t = fresh(REAL)
        if not here or not (guard := eventually(substitute(near, {s: point + side / t}), t, context)):
            return None
        values = (
            given(at(everywhere, point + side / t), assume(limits.holding_at(guard, t))),
            given(at(everywhere, point), here),
        )
        rise = oracle(values, Eq(*(a - b for a, b in zip(*(v.conclusion.args for v in values), strict=True))))
        same = limits.eventually(t, replaced(rise, (side * t).__mul__), [guard])
        law = limits.of_equals(summand(given_), summand(wanted), slope_of(known))
        sides.append(given(law, laws[1], known, same))
    return oracle([laws[0], *sides], laws[0].conclusion.args[0])


def _near(body: Term, s: Term, point: Term, context: Context) -> list[Term]:
    """Strict inequalities that hold at the point, and may be needed for a closed form."""
    facts = (fact.conclusion for fact in context.ground if point in fact.conclusion.free)
    strict = [substitute(f, {point: s}) for f in facts if (c := comparison(f)) and c.relation in (">", "!=")]
    likely = [candidate for candidate in candidates(body) if s in candidate.free]
    return [f for f in dict.fromkeys([*strict, *likely]) if context.holds(substitute(f, {s: point}))]
