"""CEM for a mixture of Gaussians climbs, by its update formulas."""

from proofs.catalogue.cem.ascent import c_step_is_best
from proofs.catalogue.cem.m_step import declare_gaussians, m_step
from proofs.catalogue.cem.model import Model, add_words, declare_labels, weighted_log
from proofs.catalogue.claim import ClaimProof, claim
from proofs.catalogue.kmeans.partition import declare_points
from proofs.kernel.theorem import Theorem
from proofs.library.assignments import is_assignment
from proofs.library.exponentials import log_of_multiple
from proofs.library.reals import product_positive
from proofs.library.termwise import added_up
from proofs.notation import Each, Eq, Implies, Sum, log
from proofs.tactics.rules import at, parts

_UNIT = [[1, 0], [0, 1]]
# Two triangles. The C-step takes the third point back to its own.
_TRIANGLES = {
    "n": 6,
    "d": 2,
    "K": 2,
    "x": [[0, 0], [3, 0], [0, 3], [9, 0], [12, 0], [12, 3]],
    "G": [1, 1, 2, 2, 2, 2],
    "G'": [1, 1, 1, 2, 2, 2],
    "pi": ["1/3", "2/3"],
    "mu": [[0, 0], [9, 0]],
    "Sigma": [_UNIT, [[2, 1], [1, 2]]],
    r"\pi'": ["1/2", "1/2"],
    r"\mu'": [[1, 1], [11, 1]],
    r"\Sigma'": [[[2, -1], [-1, 2]], [[2, 1], [1, 2]]],
}
# One class, whose parameters are already the best.
AT_REST = {
    "n": 2,
    "d": 1,
    "K": 1,
    "x": [[-1], [1]],
    "pi": [1],
    "mu": [[0]],
    "Sigma": [[[1]]],
    r"\pi'": [1],
    r"\mu'": [[0]],
    r"\Sigma'": [[[1]]],
}
REGULAR = (
    "The new covariances must have positive determinants. They are never negative, but are 0 if a class's "
    "points lie in one hyperplane, and then there is no density. No floor is put under them."
)


@claim("cem.gaussian-ascent", sources=["exam-4.2"])
def gaussian_ascent(p: ClaimProof) -> Theorem:
    """For Gaussians with full covariances, CEM's updates never lower the complete log-likelihood.

    Idea: The C-step cannot lose, as for any densities. The M-step cannot either, because a class's share,
    mean and covariance are the parameters under which its examples are likeliest.

    The C-step takes the partition G to G′. The M-step gives each class of G′ its share of the examples,
    their mean and their covariance. An empty class gets the weight 0.

    The M-step's lemma is shared with EM. There a share rᵢₖ of example i goes to class k, and Q is the sum of
    rᵢₖ log(πₖ P(xᵢ ∣ k)). Here each share is 1 or 0, as G′ says, and then Q is ℒ.
    """
    points = declare_points(p)
    n, K = points.n, points.K
    old, new = declare_gaussians(p, points), declare_gaussians(p, points, "'")
    model = old.model.with_named_posterior(p)
    G, G_new = declare_labels(p, "G", n), points.partition(p, "G'", sizes="N")
    before = p.define(r"\mathcal{L}(\Theta, G)", model.complete_likelihood(G))
    between = p.define(r"\mathcal{L}(\Theta, G')", model.complete_likelihood(G_new.label))
    after = p.define(r"\mathcal{L}(\Theta', G')", new.model.complete_likelihood(G_new.label))
    add_words(p)
    weights, valid = p.given(old.has_weights()), p.given(old.has_covariances())
    labelled, allowed = p.given(is_assignment(G, n, K)), p.given(Each(n, lambda i: old.pi[G(i)] > 0))
    c_step = p.given(model.is_c_step(G_new.label))
    new_weights, moments = (
        p.given(new.weights_from(G_new.size)),
        p.given(new.moments_from(G_new.member, G_new.size)),
    )
    regular = p.given(new.is_regular())
    at_rest = AT_REST | {"G": [1, 1], "G'": [1, 1]}
    p.example(_TRIANGLES)
    p.twin(
        "the moments divide by N − 1",
        replace={moments: new.moments_from(G_new.member, lambda k: G_new.size(k) - 1)},
        counterexample=at_rest | {r"\Sigma'": [[[2]]]},
    )
    p.twin("it always rises", conclusion=before < after, counterexample=at_rest)
    p.departure(REGULAR)
    p.goal(before <= after)

    defined, positive = old.densities(p, old.regularity(p, valid))
    signs = p.prove(model.is_nonnegative(), weights, positive, only=True)
    with p.routine(), p.each("i", n) as i:
        factors = p.at(allowed, i), at(positive, i, G(i)), p.at(labelled, i)
        law = product_positive(old.pi[G(i)], model.density(i, G(i)))
        p.apply(law, "a normal density is positive", *factors, only=True)
    finite = p.last
    law = c_step_is_best(n, K, model.weight, model.density, G, G_new.label)
    evidence, still_finite, gain, _ = parts(p.use(law, signs, labelled, finite, c_step, only=True))
    in_range, _ = parts(p.fact(c_step))
    with p.routine(), p.each("i", n) as i:
        own = G_new.label(i)
        law = log_of_multiple(model.density(i, own), old.pi[own])
        facts = at(still_finite, i), at(positive, i, own), at(in_range, i)
        p.have(
            old.pi[own] > 0, "the C-step picks no class of weight 0", p.use(law, *facts, only=True), only=True
        )
    shares = p.prove(
        Each(n, lambda i: Each(K, lambda k: Implies(G_new.member(i, k) > 0, old.pi[k] > 0))),
        p.last,
        only=True,
    )
    known = shares, in_range, weights, valid, regular, new_weights, moments
    best, possible = parts(p.use(m_step(r=G_new.member), *known, only=True))

    def as_expected(of: Model) -> Theorem:
        """Q is the complete log-likelihood, if each example is wholly in its class."""
        with p.routine(), p.each("i", n) as i:
            row = Sum(K, lambda k: weighted_log(G_new.member(i, k), of.joint(i, k)))
            p.have(Eq(row, log(of.joint(i, G_new.label(i)))), "one term is left", at(in_range, i), only=True)
        return added_up(p.last)

    same = as_expected(model), as_expected(new.model)
    with p.routine(), p.each("i", n) as i:
        ranges = at(possible, i, G_new.label(i)), at(in_range, i)
        p.have(new.model.joint(i, G_new.label(i)) > 0, "its class is not empty", *ranges, only=True)
    per_index = (
        defined,
        new.densities(p, regular)[0],
        evidence,
        finite,
        still_finite,
        p.last,
        in_range,
        p.fact(labelled),
    )
    p.defined(*per_index)
    return (
        p.calc(before)
        .le(between, "the C-step gives each example its likeliest class", gain, only=True)
        .le(
            after,
            "the update formulas maximise Q, which is ℒ if each example is wholly in its class",
            best,
            *same,
            only=True,
        )
        .qed()
    )
