"""Limits as t → ∞, and rates of growth.

Like(f, L, c) says that f/exp(L) tends to c, and Vanishes(L) that exp(L) tends to 0, that is, L → −∞.
"""

from collections.abc import Callable, Sequence
from functools import reduce

from proofs.kernel.binding import fresh, instantiate, substitute
from proofs.kernel.build import (
    ZERO,
    And,
    Body,
    Derivative,
    Eq,
    Eventually,
    ForAll,
    Iff,
    Implies,
    Max,
    Ne,
    Tends,
    exp,
    floor,
    log,
)
from proofs.kernel.sorts import REAL
from proofs.kernel.terms import Operand, Term, as_term
from proofs.kernel.theorem import (
    Theorem,
    assume,
    axiom,
    differentiate,
    discharge,
    generalise,
    modus_ponens,
    oracle,
)
from proofs.library.exponentials import (
    exp_monotone,
    exp_of_log,
    exp_of_sum,
    exp_positive,
    exp_tangent,
    exp_zero,
    log_of_product,
    log_unique,
)
from proofs.library.reals import inverse
from proofs.library.sums import summand
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at, body_at, eliminate, exhibit, given, parts, restate


def Like(function: Body, scale: Body, value: Operand) -> Term:
    return Tends(lambda t: function(t) * exp(-as_term(scale(t))), value)


def Vanishes(exponent: Body) -> Term:
    return Tends(lambda t: exp(exponent(t)), 0)


def holding_at(eventual: Theorem, t: Term) -> Term:
    """P(t), if the theorem says that P holds eventually."""
    return body_at(body_at(eventual.conclusion, 0), t).args[1]


def eventually(t: Term, shown: Theorem, guards: Sequence[Theorem] = ()) -> Theorem:
    """What was shown of t holds eventually, if it assumes of t only what the guards say holds eventually."""
    starts = [fresh(REAL) for _ in guards]
    start = reduce(Max, starts) if starts else ZERO
    claim = shown.conclusion
    for guard, own in zip(guards, starts, strict=True):
        holds = given(at(assume(body_at(guard.conclusion, own)), t), assume(start < t))
        shown = modus_ponens(discharge(shown, holds.conclusion), holds)
    goal = Eventually(lambda s: substitute(claim, {t: s}))
    found = exhibit(goal, start, generalise(discharge(shown, start < t), t))
    for guard, own in zip(guards, starts, strict=True):
        found = eliminate(guard, own, found)
    return found


def sum_and_product(first: Theorem, second: Theorem) -> list[Theorem]:
    """The limits of the sum and of the product of two functions that have limits."""
    (u, x), (v, y) = ((summand(each.conclusion), each.conclusion.args[1]) for each in (first, second))
    return parts(given(at(axiom("limit-laws"), u, v, x, y), first, second))


def continued(slope: Theorem, tending: Theorem) -> Theorem:
    """u(v(t)) → u(x), if u has a slope at x and v(t) → x."""
    functions = (summand(each.conclusion) for each in (slope, tending))
    return given(at(axiom("continuity"), *functions, *slope.conclusion.args[1:]), slope, tending)


def stays_positive(tending: Theorem, positive: Theorem) -> Theorem:
    law = at(axiom("limit-sign"), summand(tending.conclusion), tending.conclusion.args[1])
    return given(law, tending, positive)


def _squeezed(
    p: Proof, goal: Term, known: Theorem, facts: Callable[[Term], Sequence[Theorem]], *guards: Theorem
) -> Theorem:
    """A function is eventually as close to its limit as one that is known to converge."""
    t = fresh(REAL)
    u, v = (summand(formula) for formula in (known.conclusion, goal))
    x, y = known.conclusion.args[1], goal.args[1]
    is_closer = abs(instantiate(goal, t)[0] - y) <= abs(instantiate(known.conclusion, t)[0] - x)
    shown = p.prove(is_closer, *facts(t), *(assume(holding_at(guard, t)) for guard in guards))
    return restate(given(at(axiom("limit-squeeze"), u, v, x, y), known, eventually(t, shown, guards)), goal)


def _equal(
    p: Proof, goal: Term, known: Theorem, facts: Callable[[Term], Sequence[Theorem]], *guards: Theorem
) -> Theorem:
    t = fresh(REAL)
    is_same = Eq(instantiate(goal, t)[0], instantiate(known.conclusion, t)[0])
    shown = p.prove(is_same, *facts(t), *(assume(holding_at(guard, t)) for guard in guards))
    law = of_equals(summand(known.conclusion), summand(goal), goal.args[1])
    return given(law, known, eventually(t, shown, guards))


def _through(p: Proof, function: Body, tending: Theorem) -> Theorem:
    return continued(p.use(differentiate(Derivative(function, tending.conclusion.args[1]))), tending)


def _functions(p: Proof, names: str) -> list[Term]:
    return [p.function(name, REAL) for name in names.split()]


@lemma
def past(p: Proof) -> Theorem:
    a, t = p.real("a"), fresh(REAL)
    return exhibit(Eventually(lambda s: a < s), a, generalise(oracle([], Implies(a < t, a < t)), t))


@lemma
def of_constant(p: Proof) -> Theorem:
    c = p.real("c")
    return _squeezed(p, Tends(lambda _: c, c), at(axiom("limit-of-reciprocal"), 0), lambda _: [])


@lemma
def of_equals(p: Proof) -> Theorem:
    (f, g), c = _functions(p, "f g"), p.real("c")
    known, same = p.given(Tends(f, c)), p.given(Eventually(lambda t: Eq(g(t), f(t))))
    return _squeezed(p, Tends(g, c), assume(known), lambda _: [], assume(same))


@lemma
def flat_scale(p: Proof) -> Theorem:
    (f,), c = _functions(p, "f"), p.real("c")
    plain, flat = Tends(f, c), Like(f, lambda _: 0, c)
    ways = [(plain, flat), (flat, plain)]
    shown = [discharge(_squeezed(p, b, assume(a), lambda _: [exp_zero()]), a) for a, b in ways]
    return oracle(shown, Iff(plain, flat))


@lemma
def like_itself(p: Proof) -> Theorem:
    (f,) = _functions(p, "f")
    positive = assume(p.given(Eventually(lambda t: f(t) > 0)))

    def facts(t: Term) -> list[Theorem]:
        return [exp_of_log(f(t)), exp_of_sum(log(f(t)), -log(f(t))), exp_zero()]

    return _squeezed(p, Like(f, lambda t: log(f(t)), 1), of_constant(1), facts, positive)


@lemma
def like_product(p: Proof) -> Theorem:
    (f, g, L, M), (c, d) = _functions(p, "f g L M"), p.reals("c d")
    _, product = sum_and_product(assume(p.given(Like(f, L, c))), assume(p.given(Like(g, M, d))))
    goal = Like(lambda t: f(t) * g(t), lambda t: L(t) + M(t), c * d)
    return _equal(p, goal, product, lambda t: [exp_of_sum(-L(t), -M(t))])


@lemma
def negligible(p: Proof) -> Theorem:
    (f, L, M), c = _functions(p, "f L M"), p.real("c")
    known = assume(p.given(Like(f, L, c))), assume(p.given(Vanishes(lambda t: L(t) - M(t))))
    return _equal(p, Like(f, M, 0), sum_and_product(*known)[1], lambda t: [exp_of_sum(-L(t), L(t) - M(t))])


@lemma
def like_positive(p: Proof) -> Theorem:
    (f, L), c, t = _functions(p, "f L"), p.real("c"), fresh(REAL)
    scaled = stays_positive(assume(p.given(Like(f, L, c))), assume(p.given(c > 0)))
    return eventually(t, p.prove(f(t) > 0, assume(holding_at(scaled, t)), exp_positive(-L(t))), [scaled])


@lemma
def like_inverse(p: Proof) -> Theorem:
    (f, L), c = _functions(p, "f L"), p.real("c")
    known = assume(p.given(Like(f, L, c)))
    p.given(Ne(c, 0))
    nonzero = stays_positive(sum_and_product(known, known)[1], p.prove(c * c > 0))

    def facts(t: Term) -> list[Theorem]:
        return [inverse(f(t)), inverse(f(t) * exp(-L(t))), exp_of_sum(L(t), -L(t)), exp_zero()]

    goal = Like(lambda t: 1 / f(t), lambda t: -L(t), 1 / c)
    return _equal(p, goal, _through(p, lambda x: 1 / x, known), facts, nonzero)


@lemma
def like_logarithm(p: Proof) -> Theorem:
    (f, L), c = _functions(p, "f L"), p.real("c")
    known = assume(p.given(Like(f, L, c)))
    p.given(c > 0)

    def facts(t: Term) -> list[Theorem]:
        return [log_of_product(f(t), exp(-L(t))), log_unique(exp(-L(t)), -L(t)), exp_positive(-L(t))]

    goal = Tends(lambda t: log(f(t)) - L(t), log(c))
    return _equal(p, goal, _through(p, log, known), facts, p.use(like_positive(f, L, c)))


@lemma
def like_exponential(p: Proof) -> Theorem:
    (f, L), c = _functions(p, "f L"), p.real("c")
    known = _through(p, exp, assume(p.given(Tends(lambda t: f(t) - L(t), c))))
    return _equal(p, Like(lambda t: exp(f(t)), L, exp(c)), known, lambda t: [exp_of_sum(f(t), -L(t))])


@lemma
def logarithm_grows(p: Proof) -> Theorem:
    """exp(−log t) is 1/t."""

    def facts(t: Term) -> list[Theorem]:
        return [exp_of_log(t), exp_of_sum(log(t), -log(t)), exp_zero(), inverse(t)]

    return _equal(p, Vanishes(lambda t: -log(t)), at(axiom("limit-of-reciprocal"), 0), facts, past(0))


@lemma
def grows_positive(p: Proof) -> Theorem:
    (M,), t = _functions(p, "M"), fresh(REAL)
    known = assume(p.given(Vanishes(lambda t: -M(t))))
    rest = sum_and_product(of_constant(1), sum_and_product(of_constant(-1), known)[1])[0]
    small = stays_positive(rest, oracle([], rest.conclusion.args[1] > 0))
    return eventually(t, p.prove(M(t) > 0, assume(holding_at(small, t)), exp_tangent(-M(t))), [small])


@lemma
def falls(p: Proof) -> Theorem:
    """A negative multiple of a growing scale tends to −∞."""
    (f, M), c = _functions(p, "f M"), p.real("c")
    known, grows = assume(p.given(Like(f, M, c))), assume(p.given(Vanishes(lambda t: -M(t))))
    p.given(c < 0)
    reciprocal = p.use(like_inverse(f, M, c))
    small = sum_and_product(reciprocal, grows)[1]
    opposite = sum_and_product(of_constant(-1), known)[1]
    negative = p.use(like_positive(lambda t: -f(t), M, -c), opposite)
    flat = _equal(p, Tends(lambda t: 1 / f(t), 0), small, lambda t: [exp_of_sum(M(t), -M(t)), exp_zero()])

    def facts(t: Term) -> list[Theorem]:
        laws = exp_tangent(-f(t)), exp_of_sum(f(t), -f(t)), exp_zero(), exp_positive(f(t)), inverse(f(t))
        below = p.prove(Implies(f(t) < 0, exp(f(t)) <= -1 / f(t)), *laws)
        return [below, exp_positive(f(t))]

    return _squeezed(p, Vanishes(f), flat, facts, negative)


@lemma
def below_its_exponential(p: Proof) -> Theorem:
    """M = o(exp M), since M ≤ 2 exp(M/2)."""
    (M,) = _functions(p, "M")
    grows = assume(p.given(Vanishes(lambda t: -M(t))))
    half = given(multiple_grows(M, as_term(1) / 2), grows)
    bound = sum_and_product(of_constant(2), half)[1]

    def facts(t: Term) -> list[Theorem]:
        root = exp(-M(t) / 2)
        laws = exp_tangent(M(t) / 2), exp_of_sum(M(t) / 2, -M(t) / 2), exp_of_sum(-M(t) / 2, -M(t) / 2)
        is_between = And(M(t) * exp(-M(t)) >= 0, M(t) * exp(-M(t)) <= 2 * root)
        return [p.prove(Implies(M(t) > 0, is_between), *laws, exp_zero(), exp_positive(-M(t) / 2))]

    return _squeezed(p, Like(M, M, 0), bound, facts, given(grows_positive(M), grows))


@lemma
def exponential_decay(p: Proof) -> Theorem:
    k = p.real("k")
    p.given(k > 0)
    linear = sum_and_product(of_constant(-k), given(like_itself(lambda t: t), past(0)))[1]
    return p.use(falls(lambda t: -k * t, log, -k), linear, logarithm_grows())


@lemma
def multiple_grows(p: Proof) -> Theorem:
    (M,), k = _functions(p, "M"), p.real("k")
    grows = assume(p.given(Vanishes(lambda t: -M(t))))
    p.given(k > 0)
    return given(at(axiom("limit-along"), lambda t: exp(-k * t), M, 0), p.use(exponential_decay(k)), grows)


@lemma
def like_bounded(p: Proof) -> Theorem:
    f, M = _functions(p, "f M")
    bounded = p.given(ForAll(REAL, lambda t: abs(f(t)) <= 1))
    grows = assume(p.given(Vanishes(lambda t: -M(t))))

    def facts(t: Term) -> list[Theorem]:
        scaled = f(t) * exp(-M(t))
        return [
            p.prove(And(-exp(-M(t)) <= scaled, scaled <= exp(-M(t))), p.at(bounded, t), exp_positive(-M(t)))
        ]

    return _squeezed(p, Like(f, M, 0), grows, facts)


@lemma
def shifted_floor_grows(p: Proof) -> Theorem:
    """⌊t⌋ + a → ∞."""
    a = p.real("a")
    bound = sum_and_product(of_constant(exp(1 - a)), p.use(exponential_decay(1)))[1]

    def facts(t: Term) -> list[Theorem]:
        lowest = -floor(t) - a
        return [
            at(axiom("floor"), t),
            exp_of_sum(1 - a, -t),
            exp_monotone(lowest, 1 - a - t),
            exp_positive(lowest),
        ]

    return _squeezed(p, Vanishes(lambda t: -floor(t) - a), bound, facts)


@lemma
def like_of_equals(p: Proof) -> Theorem:
    (f, g, L), c = _functions(p, "f g L"), p.real("c")
    known, same = p.given(Like(f, L, c)), p.given(Eventually(lambda t: Eq(g(t), f(t))))
    return _equal(p, Like(g, L, c), assume(known), lambda _: [], assume(same))
