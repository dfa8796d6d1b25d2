"""EM for any family of densities never lowers the likelihood."""

from proofs.catalogue.cem.model import (
    Model,
    add_words,
    declare_model,
    joint_below_evidence,
    log_of_share,
    weighted_log,
)
from proofs.catalogue.claim import ClaimProof, claim
from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import log_below_tangents
from proofs.library.reals import inverse, inverse_sign
from proofs.library.termwise import added_up
from proofs.notation import FALSE, And, Each, Eq, Implies, Sum, Term, log
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced
from proofs.tactics.proof import Fact
from proofs.tactics.rules import at, parts


@lemma
def _share(p: Proof) -> Theorem:
    part, whole = p.reals("part whole")
    p.given(And(part >= 0, whole > 0))
    return p.prove(And(part / whole >= 0, Implies(part / whole > 0, part > 0)), inverse_sign(whole))


@lemma
def _by_bayes(p: Proof) -> Theorem:
    """A class's joint density is its posterior times the total, before and after."""
    old, old_total, new, new_total = p.reals("old old_total new new_total")
    r, r_new = old / old_total, new / new_total
    p.given(And(old > 0, old_total > 0, new > 0, new_total > 0))
    logs = [p.use(log_of_share(*pair)) for pair in ((old, old_total), (new, new_total))]
    ratio = p.use(log_of_share(r_new, r), *logs)
    change = p.prove(Eq(log(new) - log(old), log(new_total) - log(old_total) + log(r_new / r)), ratio, *logs)
    return replaced(change, lambda value: r * value)


@lemma
def _log_of_ratio(p: Proof) -> Theorem:
    r, r_new = p.reals("r r_new")
    p.given(And(r > 0, r_new > 0))
    _, ratio = parts(p.use(log_of_share(r_new, r)))
    scaled = replaced(ratio, lambda value: r * value)
    return p.prove(r * log(r_new / r) <= r_new - r, p.use(log_below_tangents(r_new, r)), scaled)


@claim("em.ascent")
def ascent(p: ClaimProof) -> Theorem:
    """An iteration of EM never lowers the likelihood.

    Idea: By Bayes' rule, what the log-likelihood ℓ gains is what Q gains, plus the Kullback-Leibler
    divergence of the old posteriors from the new. That divergence is not negative, because log u ≤ u − 1. So
    ℓ gains at least as much as Q, and the M-step does not lower Q.

    Class k has the weight πₖ, and gives example i the density P(xᵢ ∣ k). The mixture's density is p, and the
    E-step finds the posteriors r. Q is the expected complete log-likelihood under those posteriors. A prime
    marks the values after the M-step. The assumptions before the last keep the logarithms finite.
    """
    n, K = p.sizes("n K")
    old, new = (
        declare_model(p, n, K, prime).with_named_evidence(p, prime).with_named_posterior(p, prime)
        for prime in ("", "'")
    )
    r, r_new = old.posterior, new.posterior
    add_words(p)

    def expected(model: Model, i: Term) -> Term:
        return Sum(K, lambda k: weighted_log(r(i, k), model.joint(i, k)))

    Q = p.define("Q", old.expected_likelihood(r))
    Q_new = p.define("Q'", new.expected_likelihood(r))
    before = p.define(r"\ell", Sum(n, lambda i: log(old.evidence(i))))
    after = p.define(r"\ell'", Sum(n, lambda i: log(new.evidence(i))))
    nonnegative = p.given(old.is_nonnegative()), p.given(new.is_nonnegative())
    possible = p.given(Each(n, lambda i: old.evidence(i) > 0))
    finite = p.given(Each(n, lambda i: Each(K, lambda k: Implies(r(i, k) > 0, new.joint(i, k) > 0))))
    m_step = p.given(Q_new >= Q)
    halves, densities = ["1/2", "1/2"], [[3, 1], [1, 0]]
    rest = {"n": 2, "K": 2, r"\pi": halves, r"\pi'": halves, "P": densities, "P'": densities}
    p.example(rest | {r"\pi'": ["7/8", "1/8"]})
    p.twin("with any new parameters", drop=m_step, counterexample=rest | {r"\pi'": ["1/8", "7/8"]})
    p.twin("it always rises", conclusion=before < after, counterexample=rest)
    goal = p.goal(before <= after)

    old_bounds, new_bounds = (
        p.use(joint_below_evidence(n, K, model.weight, model.density), signs, only=True)
        for model, signs in zip((old, new), nonnegative, strict=True)
    )

    def sums_to_one(model: Model, is_positive: Fact) -> Theorem:
        with p.each("i", n) as i:
            divisor = inverse(model.evidence(i)), p.at(is_positive, i)
            p.have(Eq(Sum(K, lambda k: model.posterior(i, k)), 1), "it is normalised", *divisor, only=True)
        return p.last

    with p.routine():
        with p.each("i", n) as i, p.each("k", K) as k:
            share = _share(old.joint(i, k), old.evidence(i)), at(old_bounds, i, k), p.at(possible, i)
            p.have(
                And(r(i, k) >= 0, Implies(r(i, k) > 0, old.joint(i, k) > 0)),
                "so Q is finite",
                *share,
                only=True,
            )
        shares, normalised = p.last, sums_to_one(old, possible)
        with p.each("i", n) as i:
            with p.assume(new.evidence(i) <= 0):
                with p.each("k", K) as k:
                    facts = at(new_bounds, i, k), p.at(finite, i, k)
                    p.have(r(i, k) <= 0, "its new density is 0", *facts, only=True)
                p.have(FALSE, "the posteriors add up to 1", added_up(p.last), at(normalised, i), only=True)
            p.have(new.evidence(i) > 0, "so the new likelihood is finite", p.last, only=True)
        still_possible = p.last
        new_normalised = sums_to_one(new, still_possible)

    gain = p.define_family("g", lambda i: log(new.evidence(i)) - log(old.evidence(i)), n)

    def bound(i: Term, k: Term) -> Term:
        return r(i, k) * gain(i) + r_new(i, k) - r(i, k)

    with p.each("i", n) as i:
        with p.each("k", K) as k:
            joints = old.joint(i, k), new.joint(i, k)
            known = at(shares, i, k), p.at(finite, i, k), p.at(possible, i), at(still_possible, i)
            with p.assume(r(i, k) > 0):
                bayes = p.use(
                    _by_bayes(joints[0], old.evidence(i), joints[1], new.evidence(i)), *known, only=True
                )
                positive = log_of_share(joints[1], new.evidence(i))
                tangent = p.use(_log_of_ratio(r(i, k), r_new(i, k)), positive, *known, only=True)
                split = r(i, k) * gain(i) + r(i, k) * log(r_new(i, k) / r(i, k))
                (
                    p.calc(r(i, k) * (log(joints[1]) - log(joints[0])))
                    .eq(split, "Bayes' rule: π P = r p, and π′ P′ = r′ p′", bayes, only=True)
                    .le(bound(i, k), "log u ≤ u − 1, for u = r′/r", tangent, only=True)
                    .qed()
                )
            if_positive = p.last
            with p.routine():
                with p.assume(Eq(r(i, k), 0)) as nothing:
                    signs = _share(joints[1], new.evidence(i)), at(new_bounds, i, k), *known
                    no_gain = replaced(nothing, lambda value: value * gain(i))
                    p.have(bound(i, k) >= 0, "only r′ is left", no_gain, *signs, only=True)
                change = weighted_log(r(i, k), joints[1]) - weighted_log(r(i, k), joints[0])
                p.have(change <= bound(i, k), "in both cases", if_positive, p.last, known[0], only=True)
        total, ones = (
            added_up(p.last),
            [p.use(at(fact, i), only=True) for fact in (normalised, new_normalised)],
        )
        scaled = replaced(ones[0], lambda value: value * gain(i))
        reason = "add over the classes; where r = 0, the term on the right is r′ ≥ 0"
        (
            p.calc(expected(new, i) - expected(old, i))
            .le(Sum(K, lambda k: bound(i, k)), reason, total, only=True)
            .eq(gain(i), "the old posteriors sum to 1, and so do the new", scaled, *ones, only=True)
            .qed()
        )
    gains = added_up(p.last)
    rise = (
        p.calc(after - before)
        .eq(Sum(n, lambda i: gain(i)), "by the definitions", only=True)
        .ge(Q_new - Q, "add over the examples", gains, only=True)
        .ge(0, "the M-step does not lower Q", only=True)
        .qed()
    )
    return p.prove(goal, rise, only=True)
