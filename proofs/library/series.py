"""Infinite series. Converges(f, low, c) says that the sums of f from `low` tend to c."""

from proofs.kernel.binding import fresh
from proofs.kernel.build import FALSE, ONE, Body, Eq, ForAll, Iff, Implies, Sum, Tends, floor
from proofs.kernel.sorts import INT, REAL
from proofs.kernel.terms import Operand, Term
from proofs.kernel.theorem import Theorem, assume, axiom, discharge, oracle
from proofs.library.limits import (
    eventually,
    holding_at,
    multiple_grows,
    of_constant,
    of_equals,
    past,
    shifted_floor_grows,
    stays_positive,
    sum_and_product,
)
from proofs.library.sums import (
    empty,
    last_term,
    sum_congruent,
    sum_nonnegative,
    sum_shifted,
    sum_split,
    summand,
)
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced
from proofs.tactics.rules import at, given, restate


def Converges(term: Body, low: Operand, value: Operand) -> Term:
    return Tends(lambda t: Sum(floor(t), term, low), value)


def _by_sums(goal: Term, known: Theorem, t: Term, same: Theorem, *guards: Theorem) -> Theorem:
    law = of_equals(summand(known.conclusion), summand(goal), goal.args[1])
    return restate(given(law, known, eventually(t, same, guards)), goal)


@lemma
def series_congruent(p: Proof) -> Theorem:
    f, g, low, c = p.family("f", None), p.family("g", None), p.integer("low"), p.real("c")
    known, t = assume(p.given(Converges(f, low, c))), fresh(REAL)
    p.given(ForAll(INT, lambda k: Implies(low <= k, Eq(g(k), f(k)))))
    return _by_sums(Converges(g, low, c), known, t, p.use(sum_congruent(g, f, low, floor(t))))


@lemma
def series_first(p: Proof) -> Theorem:
    f, low, c, t = p.family("f", None), p.integer("low"), p.real("c"), fresh(REAL)
    whole, rest, far = Converges(f, low, c), Converges(f, low + 1, c - f(low)), past(low + 1)
    facts = sum_split(f, low, floor(t), low), last_term(Sum(low, f, low)), empty(Sum(low - 1, f, low))
    reached = at(axiom("floor"), t), assume(holding_at(far, t))
    split = p.prove(Eq(Sum(floor(t), f, low), f(low) + Sum(floor(t), f, low + 1)), *facts, *reached)
    ways = []
    for start, goal, step in ((whole, rest, -f(low)), (rest, whole, f(low))):
        moved = sum_and_product(assume(start), of_constant(step))[0]
        ways.append(discharge(_by_sums(goal, moved, t, split, far), start))
    return oracle(ways, Iff(whole, rest))


@lemma
def series_shifted(p: Proof) -> Theorem:
    f, (low, shift), c = p.family("f", None), p.integers("low shift"), p.real("c")
    known, t = assume(p.given(Converges(f, low, c))), fresh(REAL)
    later = at(axiom("limit-along"), summand(known.conclusion), lambda s: floor(s) + shift, c)
    end = floor(t) + shift
    is_whole = p.prove(Eq(floor(end), end), at(axiom("floor"), end))
    facts = replaced(is_whole, lambda n: Sum(n, f, low)), sum_shifted(f, low, end, -shift)
    same = p.prove(Eq(Sum(floor(t), lambda k: f(k + shift), low - shift), Sum(floor(end), f, low)), *facts)
    goal = Converges(lambda k: f(k + shift), low - shift, c)
    return _by_sums(goal, given(later, known, shifted_floor_grows(shift)), t, same)


@lemma
def series_nonnegative(p: Proof) -> Theorem:
    f, low, c, t = p.family("f", None), p.integer("low"), p.real("c"), fresh(REAL)
    opposite = sum_and_product(of_constant(-1), assume(p.given(Converges(f, low, c))))[1]
    p.given(ForAll(INT, lambda k: Implies(low <= k, f(k) >= 0)))
    with p.assume(c < 0) as negative:
        guard = stays_positive(opposite, negative)
        clash = oracle([assume(holding_at(guard, t)), p.use(sum_nonnegative(f, low, floor(t)))], FALSE)
        (start,), never = p.obtain(eventually(t, clash, [guard]), "start")
        p.have(FALSE, "the sums would be negative from some point on", p.at(never, start + 1), only=True)
    return oracle([p.last], c >= 0)


@lemma
def series_paired(p: Proof) -> Theorem:
    f, c, t = p.family("f", None), p.real("c"), fresh(REAL)
    known, far = assume(p.given(Converges(f, 0, c))), past(0)

    def pair(k: Term) -> Term:
        return f(2 * k) + f(2 * k + 1)

    def claim(n: Term) -> Term:
        return Eq(Sum(n, pair, 0), Sum(2 * n + 1, f, 0))

    with p.induction("n", claim, -1, empty(Sum(-1, pair, 0)), empty(Sum(-1, f, 0))) as n:
        totals = Sum(n + 1, pair, 0), Sum(2 * n + 3, f, 0), Sum(2 * n + 2, f, 0)
        p.have(claim(n + 1), "two more terms", *map(last_term, totals))
    end = 2 * floor(t) + 1
    is_whole = replaced(p.prove(Eq(floor(end), end), at(axiom("floor"), end)), lambda n: Sum(n, f, 0))
    facts = p.at(p.last, floor(t)), is_whole, at(axiom("floor"), t), assume(holding_at(far, t))
    same = p.prove(Eq(Sum(floor(t), pair, 0), Sum(floor(end), f, 0)), *facts)
    grows = p.use(multiple_grows(lambda s: floor(s) + ONE / 2, 2), shifted_floor_grows(ONE / 2))
    later = at(axiom("limit-along"), summand(known.conclusion), lambda s: 2 * floor(s) + 1, c)
    return _by_sums(Converges(pair, 0, c), given(later, known, grows), t, same, far)
