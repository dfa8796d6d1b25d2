"""EM for any family of densities never lowers the likelihood."""

from proofs.catalogue.cem.model import Model, declare_model, joint_below_evidence, log_of_share, weighted_log
from proofs.catalogue.claim import ClaimProof, claim
from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import log_below_tangents
from proofs.library.reals import inverse, inverse_sign
from proofs.library.termwise import added_up
from proofs.notation import FALSE, And, Each, Eq, Implies, Sum, Term, log
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced
from proofs.tactics.rules import at, parts


@lemma
def _share(p: Proof) -> Theorem:
    part, whole = p.reals("part whole")
    p.given(And(part >= 0, whole > 0))
    return p.prove(And(part / whole >= 0, Implies(part / whole > 0, part > 0)), inverse_sign(whole))


@lemma
def _one_class(p: Proof) -> Theorem:
    """log u ≤ u − 1, for u the ratio of a class's new posterior to its old one."""
    old, old_total, new, new_total = p.reals("old old_total new new_total")
    r, r_new = old / old_total, new / new_total
    p.given(And(old >= 0, old_total > 0, new >= 0, new_total > 0, Implies(r > 0, new > 0)))
    bound = weighted_log(r, new) - weighted_log(r, old) <= r * (log(new_total) - log(old_total)) + r_new - r
    signs = p.use(_share(old, old_total)), p.use(_share(new, new_total))
    with p.assume(r > 0):
        logs = [p.use(log_of_share(*pair), *signs) for pair in ((old, old_total), (new, new_total))]
        scaled = [replaced(parts(law)[1], lambda value: r * value) for law in logs]
        p.have(bound, "a tangent", p.use(log_below_tangents(r_new, r), *logs), *scaled)
    if_positive = p.last
    with p.assume(Eq(r, 0)) as nothing:
        p.have(
            bound,
            "only r' is left",
            replaced(nothing, lambda value: value * (log(new_total) - log(old_total))),
            *signs,
        )
    return p.prove(bound, if_positive, p.last, *signs)


@claim("em.ascent")
def ascent(p: ClaimProof) -> Theorem:
    """An iteration of EM never lowers the likelihood.

    The parameters give class k the probability π and example i the density P in it. The E-step finds the
    posteriors r. The M-step gives π' and P', which do not lower Q, the expected complete log-likelihood.
    """
    n, K = p.sizes("n K")
    old, new = declare_model(p, n, K).with_named_posterior(p), declare_model(p, n, K, "'")
    r = old.posterior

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

    with p.each("i", n) as i, p.each("k", K) as k:
        share = _share(old.joint(i, k), old.evidence(i)), at(old_bounds, i, k), p.at(possible, i)
        p.have(Implies(r(i, k) > 0, old.joint(i, k) > 0), "so Q is finite", *share, only=True)
    p.defined(p.last)
    with p.each("i", n) as i:
        divisor = inverse(old.evidence(i)), p.at(possible, i)
        p.have(Eq(Sum(K, lambda k: r(i, k)), 1), "the E-step normalises", *divisor, only=True)
    normalised = p.last
    with p.each("i", n) as i:
        with p.assume(new.evidence(i) <= 0):
            with p.each("k", K) as k:
                p.have(
                    r(i, k) <= 0, "its new density is 0", at(new_bounds, i, k), p.at(finite, i, k), only=True
                )
            p.have(FALSE, "the posteriors add up to 1", added_up(p.last), at(normalised, i), only=True)
        p.have(new.evidence(i) > 0, "so the new likelihood is finite", p.last, only=True)
    still_possible = p.last
    p.defined(still_possible)

    with p.each("i", n) as i:
        gain = log(new.evidence(i)) - log(old.evidence(i))
        with p.each("k", K) as k:
            law = _one_class(old.joint(i, k), old.evidence(i), new.joint(i, k), new.evidence(i))
            facts = at(old_bounds, i, k), at(new_bounds, i, k), p.at(possible, i), at(still_possible, i)
            change = weighted_log(r(i, k), new.joint(i, k)) - weighted_log(r(i, k), old.joint(i, k))
            p.have(
                change <= r(i, k) * gain + new.posterior(i, k) - r(i, k),
                "log u ≤ u − 1, for u the ratio of the new posterior to the old",
                p.use(law, *facts, p.at(finite, i, k), only=True),
                only=True,
            )
        total, one = added_up(p.last), p.use(at(normalised, i), only=True)
        sums = replaced(one, lambda value: value * gain), inverse(new.evidence(i)), at(still_possible, i)
        reason = "add over the classes: both posteriors add up to 1"
        p.have(expected(new, i) - expected(old, i) <= gain, reason, total, one, *sums, only=True)
    bound = p.have(Q_new - Q <= after - before, "add over the examples", added_up(p.last), only=True)
    return p.have(goal, "the M-step does not lower Q", bound, only=True)
