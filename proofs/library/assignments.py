"""There are only Kⁿ ways to assign n things to K classes, so a score on them cannot rise for ever."""

from collections.abc import Callable
from functools import partial

from proofs.kernel.theorem import Theorem, axiom
from proofs.library.finite import INDEX_MAP, finite_choice, pigeonhole
from proofs.library.powers import whole_power
from proofs.library.reals import inverse
from proofs.library.sums import empty, last_term, product_of_positives
from proofs.notation import (
    INT,
    And,
    Between,
    Each,
    Eq,
    Exists,
    ForAll,
    FunctionSort,
    Implies,
    Ite,
    Product,
    Some,
    Term,
    floor,
)
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at, parts

Labels = Callable[[Term], Term]

_LIST_OF_ASSIGNMENTS = FunctionSort((INT, INT), INT)


def is_assignment(f: Labels, n: Term | int, K: Term) -> Term:
    return Each(n, lambda i: Between(1, f(i), K))


def agree(f: Labels, g: Labels, n: Term | int) -> Term:
    return Each(n, lambda i: Eq(f(i), g(i)))


def assignment_count(n: Term | int, K: Term) -> Term:
    """Kⁿ, as an integer."""
    return Product(n, lambda _: K)


@lemma
def _last_digit(p: Proof) -> Theorem:
    """Appending a digit in base K to a number can be undone."""
    K, count, place, digit = p.integers("K count place digit")
    p.given(And(Between(1, place, count), Between(1, digit, K)))
    longer = K * (place - 1) + digit
    ratio = (longer - 1) / K
    near = p.prove(And(place - 1 <= ratio, ratio < place), inverse(K))
    quotient = p.prove(Eq(floor(ratio), place - 1), near, at(axiom("floor"), ratio))
    remainder = Eq(longer - K * floor(ratio), digit)
    return p.prove(And(Between(1, longer, count * K), quotient.conclusion, remainder), quotient)


@lemma
def assignments_are_listed(p: Proof) -> Theorem:
    """Some list of length Kⁿ has every assignment in it."""
    n, K = p.size("n", minimum=0), p.size("K")

    def occurs(f: Labels, listing: Callable[..., Term], m: Term | int) -> Term:
        return Some(assignment_count(m, K), lambda c: agree(partial(listing, c), f, m))

    def listed(m: Term | int) -> Term:
        return Exists(
            _LIST_OF_ASSIGNMENTS,
            lambda e: ForAll(INDEX_MAP, lambda f: Implies(is_assignment(f, m, K), occurs(f, e, m))),
        )

    with p.fix("f", INDEX_MAP) as f:
        p.exhibit(occurs(f, lambda *_: K, 0), [1], "nothing is assigned", empty(assignment_count(0, K)))
        p.have(Implies(is_assignment(f, 0, K), p.last.conclusion), "so", p.last)
    base = p.exhibit(listed(0), [lambda *_: K], "one entry is enough", p.last)

    with p.induction("m", listed, 0, base) as m:
        (shorter,), complete = p.obtain(p.last, "shorter")

        def longer(c: Term, i: Term) -> Term:
            return Ite(i <= m, shorter(floor((c - 1) / K) + 1, i), c - K * floor((c - 1) / K))

        with p.fix("f", INDEX_MAP) as f, p.assume(is_assignment(f, m + 1, K)) as valid:
            (place,), found = p.obtain(p.use(at(complete, f), valid, only=True), "place")
            digits = _last_digit(K, assignment_count(m, K), place, f(m + 1))
            facts = p.use(digits, found, at(valid, m + 1), only=True), last_term(assignment_count(m + 1, K))
            p.exhibit(occurs(f, longer, m + 1), [K * (place - 1) + f(m + 1)], "append a digit", *facts)
        p.exhibit(listed(m + 1), [longer], "follow each entry by each class", p.last)
    return p.use(at(p.last, n))


@lemma
def an_assignment_repeats(p: Proof) -> Theorem:
    """Of more than Kⁿ assignments, two are the same."""
    n, K, T = p.sizes("n K T")
    f = p.family("f", None, None, sort=INT)
    valid = p.given(Each(T, lambda t: is_assignment(partial(f, t), n, K)))
    p.given(K**n < T)
    count = assignment_count(n, K)
    (listing,), complete = p.obtain(p.use(assignments_are_listed(n, K), only=True), "listing")

    def is_at(t: Term, c: Term) -> Term:
        return And(Between(1, c, count), agree(partial(listing, c), partial(f, t), n))

    def repeats(s: Term, t: Term) -> Term:
        return And(And(s >= 1, s < t, t <= T), agree(partial(f, s), partial(f, t), n))

    with p.each("t", T) as t:
        p.apply(at(complete, partial(f, t)), "it is listed", p.use(p.at(valid, t), only=True), only=True)
    (place,), placed = p.obtain(p.use(finite_choice(is_at, T), p.last, only=True), "place")
    few = p.prove(count < T, whole_power(K, n), only=True)
    positive = p.use(product_of_positives(lambda _: K, 1, n), only=True)
    (s,), collision = p.obtain(p.use(pigeonhole(place, count), placed, positive, few, only=True), "s")
    (t,), _ = p.obtain(parts(collision)[-1], "t")
    entries = [p.use(at(placed, u), few, only=True) for u in (s, t)]
    same = p.prove(repeats(s, t), few, *entries, only=True)
    twice = Exists(INT, lambda s: Exists(INT, lambda t: repeats(s, t)))
    return p.exhibit(twice, [s, t], "they have one place in the list", same)


@lemma
def rises_throughout(p: Proof) -> Theorem:
    """A score that rises at every step is higher at any later time."""
    score, (T, s, t) = p.family("score", None), p.integers("T s t")
    rising = p.given(Each(T - 1, lambda u: score(u) < score(u + 1)))
    p.given(And(s >= 1, s < t, t <= T))
    with p.induction("u", lambda u: score(s) < score(u), s + 1, p.at(rising, s), stop=T) as u:
        p.have(score(s) < score(u + 1), "the score rises", p.at(rising, u), only=True)
    return p.use(at(p.last, t), only=True)
