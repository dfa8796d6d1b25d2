"""The axioms of limits, slopes, integrals, Γ and the arctangent.

Limits and integrals are linear in the normal form. Where one does not exist, it is any linear extension,
so each axiom that says more than linearity asks for existence.
"""

from collections.abc import Iterator

from proofs.kernel.binding import symbol
from proofs.kernel.build import (
    ONE,
    PI,
    UNBOUNDED,
    And,
    Between,
    Body,
    Eq,
    Eventually,
    ForAll,
    HasIntegral,
    HasSlope,
    Iff,
    Implies,
    Inside,
    Integrable,
    Integral,
    Max,
    Min,
    Ne,
    Or,
    Sum,
    Tends,
    arctan,
    binder,
    cos,
    exp,
    floor,
    for_all,
    gamma,
    log,
    sin,
    sqrt,
)
from proofs.kernel.sorts import REAL, FunctionSort
from proofs.kernel.terms import Term

x, y, z, low, high = map(symbol, "xyzab")
u, v, du, dv = (symbol(name, FunctionSort((REAL,), REAL)) for name in ("u", "v", "u'", "v'"))
_Axioms = Iterator[tuple[str, Term]]


def _limits() -> _Axioms:
    yield "limit", for_all(u, x, Implies(Tends(u, x), Eq(binder("limit", REAL, u), x)))
    yield "limit-of-reciprocal", for_all(x, Tends(lambda t: x + 1 / t, x))
    laws = And(Tends(lambda t: u(t) + v(t), x + y), Tends(lambda t: u(t) * v(t), x * y))
    yield "limit-laws", for_all(u, v, x, y, Implies(And(Tends(u, x), Tends(v, y)), laws))
    is_closer = Eventually(lambda t: abs(v(t) - y) <= abs(u(t) - x))
    yield "limit-squeeze", for_all(u, v, x, y, Implies(And(Tends(u, x), is_closer), Tends(v, y)))
    yield "limit-sign", for_all(u, x, Implies(And(Tends(u, x), x > 0), Eventually(lambda t: u(t) > 0)))
    along = And(Tends(u, x), Tends(lambda t: exp(-v(t)), 0))
    yield "limit-along", for_all(u, v, x, Implies(along, Tends(lambda t: u(v(t)), x)))
    yield "geometric-decay", for_all(x, y, Implies(abs(x) < 1, Tends(lambda t: t**y * x ** floor(t), 0)))


def _series() -> _Axioms:
    def adds_up(term: Body, value: Term) -> Term:
        return Tends(lambda t: Sum(floor(t), term, 0), value)

    def alternating(first: int, divisor: Body, value: Term) -> Term:
        return adds_up(lambda k: (-1) ** k * x ** (2 * k + first) / divisor(2 * k + first), value)

    yield "exponential-series", for_all(x, adds_up(lambda k: x**k / gamma(k + 1), exp(x)))
    mercator = adds_up(lambda k: x ** (k + 1) / (k + 1), -log(1 - x))
    yield "logarithm-series", for_all(x, Implies(And(x >= -1, x < 1), mercator))
    waves = (alternating(first, lambda j: gamma(j + 1), wave(x)) for first, wave in enumerate((cos, sin)))
    yield "cosine-and-sine-series", for_all(x, And(*waves))
    yield "arctangent-series", for_all(x, Implies(abs(x) <= 1, alternating(1, lambda j: j, arctan(x))))
    yield "basel", adds_up(lambda k: 1 / (k + 1) ** 2, PI**2 / 6)


def _slopes() -> _Axioms:
    def from_side(side: int) -> Term:
        return Tends(lambda t: side * t * (u(x + side / t) - u(x)), y)

    slope = HasSlope(u, x, y)
    yield "slope", for_all(u, x, y, Iff(slope, And(from_side(1), from_side(-1))))
    yield "continuity", for_all(u, v, x, y, Implies(And(slope, Tends(v, x)), Tends(lambda t: u(v(t)), u(x))))
    laws = HasSlope(lambda t: u(t) + v(t), x, y + z), HasSlope(lambda t: u(t) * v(t), x, y * v(x) + u(x) * z)
    yield "slope-laws", for_all(u, v, x, y, z, Implies(And(slope, HasSlope(v, x, z)), And(*laws)))
    chained = HasSlope(lambda t: v(u(t)), x, y * z)
    yield "chain-rule", for_all(u, v, x, y, z, Implies(And(slope, HasSlope(v, u(x), z)), chained))
    smooth = Eventually(lambda t: And(HasSlope(u, t, du(t)), HasSlope(v, t, dv(t)), Ne(dv(t), 0)))
    needed = And(Tends(u, 0), Tends(v, 0), smooth, Tends(lambda t: du(t) / dv(t), x))
    yield "l-hopital", for_all(u, v, du, dv, x, Implies(needed, Tends(lambda t: u(t) / v(t), x)))


def _integrals() -> _Axioms:
    same = ForAll(REAL, lambda t: Implies(And(Ne(t, x), Ne(t, y)), Eq(u(t), v(t))))
    alike = And(Eq(Integral(u), Integral(v)), Iff(Integrable(u), Integrable(v)))
    yield "integral-of-equals", for_all(u, v, x, y, Implies(same, alike))
    built = And(Integrable(lambda t: x * u(t) + v(t)), Integrable(u, UNBOUNDED, x))
    yield "integrable-closed", for_all(u, v, x, Implies(And(Integrable(u), Integrable(v)), built))
    nonnegative = ForAll(REAL, lambda t: u(t) >= 0)
    yield "integral-positive", for_all(u, Implies(And(Integrable(u), nonnegative), Integral(u) >= 0))
    tails = Tends(lambda t: Integral(u, t), 0), Tends(lambda t: Integral(u, UNBOUNDED, -t), 0)
    yield "integral-tails", for_all(u, Implies(Integrable(u), And(*tails)))
    between = Between(Min(low, high), z, Max(low, high))
    primitive = for_all(z, Implies(between, HasSlope(u, z, du(z))))
    yield (
        "fundamental",
        for_all(u, du, low, high, Implies(primitive, HasIntegral(du, low, high, u(high) - u(low)))),
    )
    ranges = [(start, end) for start in (low, UNBOUNDED) for end in (high, UNBOUNDED)]
    yield "fundamental-improper", And(*(_improper(*ends) for ends in ranges))
    yield "substitution", And(*(_substitution(*ends) for ends in ranges))
    yield "fubini", And(*(_fubini(*ends) for ends in ranges))


def _improper(start: Term, end: Term) -> Term:
    primitive = ForAll(REAL, lambda t: Implies(Inside(start, t, end), HasSlope(u, t, du(t))))
    first = Tends(lambda t: u(-t if start is UNBOUNDED else start + 1 / t), x)
    last = Tends(lambda t: u(t if end is UNBOUNDED else end - 1 / t), y)
    needed = And(*([] if UNBOUNDED in {start, end} else [start < end]), primitive, first, last)
    return for_all(u, du, low, high, x, y, Implies(needed, HasIntegral(du, start, end, y - x)))


def _substitution(start: Term, end: Term) -> Term:
    """v maps the range one to one, and u is 0 off its image. `back` undoes it."""
    back = symbol("w", u.sort)
    monotone = for_all(z, Implies(Inside(start, z, end), And(HasSlope(v, z, dv(z)), Ne(dv(z), 0))))
    onto = for_all(z, Or(Eq(u(z), 0), And(Inside(start, back(z), end), Eq(v(back(z)), z))))
    needed = And(*([] if UNBOUNDED in {start, end} else [start < end]), monotone, onto, Integrable(u))
    changed = HasIntegral(lambda t: u(v(t)) * abs(dv(t)), start, end, Integral(u))
    return for_all(u, v, dv, back, low, high, Implies(needed, changed))


def _fubini(start: Term, end: Term) -> Term:
    f = symbol("f", FunctionSort((REAL, REAL), REAL))
    converges = binder("joint", REAL, lambda s: Integrable(lambda t: f(s, t)), start, end)
    turned = Integral(lambda t: Integral(lambda s: f(s, t), start, end))
    return for_all(
        f,
        low,
        high,
        Implies(converges, Eq(Integral(lambda s: Integral(lambda t: f(s, t)), start, end), turned)),
    )


def _special_functions() -> _Axioms:
    yield "gamma-recurrence", for_all(x, Implies(x > 0, And(gamma(x) > 0, Eq(gamma(x + 1), x * gamma(x)))))
    yield "gamma-values", And(Eq(gamma(1), 1), Eq(gamma(ONE / 2), sqrt(PI)))
    euler = HasIntegral(lambda t: t ** (x - 1) * exp(-y * t), 0, UNBOUNDED, gamma(x) / y**x)
    yield "gamma-integral", for_all(x, y, Implies(And(x > 0, y > 0), euler))
    beta = HasIntegral(lambda t: t ** (x - 1) * (1 - t) ** (y - 1), 0, 1, gamma(x) * gamma(y) / gamma(x + y))
    yield "beta-integral", for_all(x, y, Implies(And(x > 0, y > 0), beta))
    ends = (UNBOUNDED, y), (y, UNBOUNDED)
    halves = (HasIntegral(lambda t: exp(-x * (t - y) ** 2), *half, sqrt(PI / x) / 2) for half in ends)
    yield "gaussian-integral", for_all(x, y, Implies(x > 0, And(*halves)))
    angle = arctan(x)
    yield "arctangent", for_all(x, And(abs(angle) < PI / 2, Eq(sin(angle), x * cos(angle))))
    turned = Implies(x > 0, And(angle > 0, Eq(angle + arctan(1 / x), PI / 2)))
    yield "arctangent-symmetry", for_all(x, And(Eq(arctan(-x), -angle), turned))


def analysis() -> _Axioms:
    for topic in (_limits, _series, _slopes, _integrals, _special_functions):
        yield from topic()
