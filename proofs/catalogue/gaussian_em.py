"""EM for a mixture of Gaussians climbs, by its update formulas."""

from proofs.catalogue.cem.gaussian_ascent import AT_REST, REGULAR
from proofs.catalogue.cem.m_step import declare_gaussians, m_step
from proofs.catalogue.claim import ClaimProof, Values, claim
from proofs.catalogue.em import ascent
from proofs.catalogue.kmeans.partition import declare_points
from proofs.kernel.theorem import Theorem
from proofs.library.reals import inverse, inverse_sign, product_sign
from proofs.library.sums import weighted_sum_of_positives
from proofs.library.termwise import added_up
from proofs.models.numbers import reals
from proofs.notation import And, Eq, Implies, Sum, log
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced
from proofs.tactics.rules import at, parts


def _two_points() -> Values:
    """Unit Gaussians on the points ±1. Each keeps the share e²/(1 + e²) of its own point."""
    mean = 1 - 2 * reals.power(1 + reals.exp(2), -1)
    start = {
        "n": 2,
        "d": 1,
        "K": 2,
        "x": [[-1], [1]],
        "pi": ["1/2"] * 2,
        "mu": [[-1], [1]],
        "Sigma": [[[1]]] * 2,
    }
    return start | {r"\pi'": ["1/2"] * 2, r"\mu'": [[-mean], [mean]], r"\Sigma'": [[[1 - mean * mean]]] * 2}


@lemma
def _posterior(p: Proof) -> Theorem:
    weight, value, whole = p.reals("weight value whole")
    p.given(And(weight >= 0, value > 0, whole > 0))
    r = weight * value / whole
    return p.prove(And(r >= 0, Implies(r > 0, weight > 0)), inverse_sign(whole))


@claim("em.gaussian-ascent")
def gaussian_ascent(p: ClaimProof) -> Theorem:
    """For Gaussians with full covariances, EM's updates never lower the likelihood.

    Idea: The update formulas give the parameters that maximise Q, the expected complete log-likelihood. So
    they do not lower Q, which is all that em.ascent asks of an M-step.

    The E-step finds the posteriors r. With them as the examples' weights, the M-step gives each class its
    share of the examples, their mean and their covariance. A prime marks the new values, and ℓ is the
    log-likelihood.
    """
    points = declare_points(p)
    n, K = points.n, points.K
    old, new = declare_gaussians(p, points), declare_gaussians(p, points, "'")
    model = old.model.with_named_posterior(p)
    r = model.posterior
    N = p.define_family("N", lambda k: Sum(n, lambda i: r(i, k)), K)
    before = p.define(r"\ell", Sum(n, lambda i: log(model.evidence(i))))
    after = p.define(r"\ell'", Sum(n, lambda i: log(new.model.evidence(i))))
    weights, valid = p.given(old.has_weights()), p.given(old.has_covariances())
    new_weights, moments = p.given(new.weights_from(N)), p.given(new.moments_from(r, N))
    regular = p.given(new.is_regular())
    p.example(_two_points())
    p.twin(
        "the moments divide by N − 1",
        replace={moments: new.moments_from(r, lambda k: N(k) - 1)},
        counterexample=AT_REST | {r"\Sigma'": [[[2]]]},
    )
    p.twin("it always rises", conclusion=before < after, counterexample=AT_REST)
    p.departure(REGULAR)
    goal = p.goal(before <= after)

    (defined, positive), (new_defined, new_positive) = (
        old.densities(p, old.regularity(p, valid)),
        new.densities(p, regular),
    )
    signs, total = parts(p.fact(weights))
    with p.routine(), p.each("i", n) as i:
        law = weighted_sum_of_positives(old.pi, lambda k: model.density(i, k), 1, K)
        p.apply(
            law, "a normal density is positive", signs, total, p.use(at(positive, i), only=True), only=True
        )
    possible = p.last
    with p.routine(), p.each("i", n) as i, p.each("k", K) as k:
        law = _posterior(old.pi[k], model.density(i, k), model.evidence(i))
        share = p.use(law, at(signs, k), at(positive, i, k), at(possible, i), only=True)
        p.have(And(r(i, k) >= 0, Implies(r(i, k) > 0, old.pi[k] > 0)), "by its factors", share, only=True)
    shares = p.last
    with p.each("i", n) as i:
        divisor = inverse(model.evidence(i)), at(possible, i)
        p.have(Eq(Sum(K, lambda k: r(i, k)), 1), "the E-step normalises", *divisor, only=True)
    normalised = p.last
    known = shares, normalised, weights, valid, regular, new_weights, moments
    best, finite = parts(p.use(m_step(r=r), *known, only=True))
    Q, Q_new = p.define("Q", model.expected_likelihood(r)), p.define("Q'", new.model.expected_likelihood(r))
    p.have(Q_new >= Q, "the update formulas maximise Q", best, only=True)
    with p.routine(), p.each("k", K) as k:
        with p.each("i", n) as i:
            p.have(r(i, k) >= 0, "as above", at(shares, i, k), only=True)
        facts = added_up(p.last), product_sign(N(k), 1 / n), inverse_sign(n), p.at(new_weights, k)
        p.have(new.pi[k] >= 0, "it is their mean", *facts, only=True)
    new_signs = p.last
    sizes = added_up(p.fact(new_weights)), replaced(added_up(normalised), lambda value: value / n), inverse(n)
    new_total = p.prove(Eq(Sum(K, lambda k: new.pi[k]), 1), *sizes, only=True)
    with p.routine(), p.each("i", n) as i:
        law = weighted_sum_of_positives(new.pi, lambda k: new.model.density(i, k), 1, K)
        densities = p.use(at(new_positive, i), only=True)
        p.apply(law, "so the new likelihood is finite", new_signs, new_total, densities, only=True)
    p.defined(defined, new_defined, possible, p.last)
    law = ascent(n, K, old.pi, model.density, new.pi, new.model.density)
    premises = signs, positive, new_signs, new_positive, possible, finite, best
    return p.have(goal, "EM climbs whenever Q does", p.use(law, *premises, only=True), only=True)
