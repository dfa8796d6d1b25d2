"""With identity covariances (H1) and equal weights (H2), CEM is K-means."""

from proofs.catalogue.cem.model import add_words, log_of_share
from proofs.catalogue.cem.unit_normals import Setting, declare_setting, log_peak
from proofs.catalogue.claim import ClaimProof, claim
from proofs.catalogue.kmeans.lloyd import move_cost_nonnegative
from proofs.catalogue.kmeans.objectives import cost_of_other_centres
from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import (
    exp_of_log,
    exp_of_sum,
    log_monotone,
)
from proofs.library.sums import sum_positive, zero_sum_has_zero_terms
from proofs.library.termwise import added_up
from proofs.notation import And, Arrays, Each, Eq, Iff, Implies, Term, exp, log, norm2
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at, given

_LINE = {"n": 3, "d": 1, "K": 2, "x": [[0], [4], [7]], "G": [1, 1, 2], "pi": ["1/2", "1/2"], "mu": [[2], [7]]}


@claim("cem.likelihood-is-objective", sources=["exam-4.5"])
def likelihood_is_objective(p: ClaimProof) -> Theorem:
    """Under H1 and H2 the complete log-likelihood is −ω/2 plus a constant.

    Idea: With identity covariances (H1) the logarithm of a normal density is a constant less half the
    squared distance from its mean. With equal weights (H2) the logarithm of a weight is constant too.

    G is the partition, ω is the objective of K-means, and c depends on neither the means nor the partition.
    """
    setting = declare_setting(p)
    points, G = setting.points, setting.G
    mu = points.centres(p, "mu")
    model, peak = setting.model(p, mu), log_peak(points.K, points.d)
    likelihood = p.define(r"\mathcal{L}", model.complete_likelihood(G.label))
    omega, constant = p.define("omega", G.omega(mu), printed=False), p.define("c", points.n * peak)
    p.example(_LINE)
    p.twin("without the half", conclusion=Eq(likelihood, -omega + constant), counterexample=_LINE)
    p.twin("without H2", drop=setting.uniform, counterexample=_LINE | {"pi": ["1/4", "3/4"]})
    p.departure("H1 is put into the density from the start: the determinant is 1, and the inverse drops out.")
    p.second_opinion(n=2, d=2, K=2)
    goal = p.goal(Eq(likelihood, -omega / 2 + constant))

    logarithms = setting.log_joints(p, model, mu)
    p.defined(*setting.definedness(p, mu))
    with p.each("i", points.n) as i:
        own = Eq(log(model.joint(i, G.label(i))), -G.point_cost(mu, i) / 2 + peak)
        p.have(
            own,
            "take k = G(i); the sum has only that term",
            at(logarithms, i, G.label(i)),
            p.at(setting.valid, i),
            only=True,
        )
    return p.have(goal, "add over the examples", added_up(p.last), only=True)


def _two_likelihoods(p: ClaimProof) -> tuple[Setting, Arrays, Arrays, Term, Term]:
    setting = declare_setting(p)
    mu, nu = setting.points.centres(p, "mu"), setting.points.centres(p, "nu")
    models = setting.model(p, mu), setting.model(p, nu, "P'")
    at_mu, at_nu = (
        p.define(rf"\mathcal{{L}}({name})", model.complete_likelihood(setting.G.label))
        for name, model in zip((r"\mu", r"\nu"), models, strict=True)
    )
    return setting, mu, nu, at_mu, at_nu


@claim("cem.means-maximise", sources=["exam-4.6"])
def means_maximise(p: ClaimProof) -> Theorem:
    """Under H1 and H2 the means of the classes maximise the complete log-likelihood.

    Idea: Maximising −ω/2 plus a constant is minimising ω. By Lemma 1 of the homework
    (kmeans.distance-to-any-point), the squared distances in a class are least about its mean.

    The centres μ are the centroids, that is the means of the classes, and ν are any others.
    """
    setting, mu, nu, at_means, elsewhere = _two_likelihoods(p)
    G = setting.G
    centred = p.given(G.has_centroids(mu))
    loss = G.total_move_cost(mu, nu) / 2
    p.example(_LINE, nu=[[0], [5]])
    p.twin(
        "any centres maximise it",
        drop=centred,
        conclusion=elsewhere <= at_means,
        counterexample=_LINE | {"mu": [[0], [7]], "nu": [[2], [7]]},
    )
    p.second_opinion(n=3, d=1, K=2)
    goal = p.goal(And(Eq(elsewhere, at_means - loss), elsewhere <= at_means))

    p.defined(*setting.definedness(p, mu, nu))
    hypotheses = setting.valid, setting.uniform
    as_omega = [p.use(likelihood_is_objective(mu=centres), *hypotheses, only=True) for centres in (mu, nu)]
    split = p.use(cost_of_other_centres(f=G.label), centred, only=True)
    lost = (
        p.calc(at_means - elsewhere)
        .eq((G.omega(nu) - G.omega(mu)) / 2, "each is −ω/2 plus the same constant", *as_omega, only=True)
        .eq(loss, "Lemma 1 in each class", split, only=True)
        .qed()
    )
    moves = added_up(p.use(move_cost_nonnegative(f=G.label), only=True))
    lower = p.have(elsewhere <= at_means, "no size or squared distance is negative", lost, moves, only=True)
    return p.prove(goal, lost, lower, only=True)


@lemma
def _costs_nothing(p: Proof) -> Theorem:
    """If moving a centre is free, then its cluster is empty or it stays put."""
    d = p.size("d")
    size, mu, nu, mean = p.real("size"), p.vector("mu", d), p.vector("nu", d), p.vector("mean", d)
    centred = p.given(Implies(size > 0, Eq(mu, mean)))
    distance = norm2(mu - nu)
    p.given(size * distance <= 0)
    with p.assume(size > 0):
        short = p.prove(distance <= 0, only=True)
        zeros = p.use(zero_sum_has_zero_terms(lambda j: (mu[j] - nu[j]) ** 2, 1, d), short, only=True)
        with p.each("j", d) as j:
            equal = p.prove(Eq(mu[j], nu[j]), at(zeros, j), only=True)
            p.have(Eq(nu[j], mean[j]), "its square is 0", equal, p.at(centred, j), only=True)
    return p.last


@claim("cem.m-step-is-step-2", sources=["exam-4.7"])
def m_step_is_step_2(p: ClaimProof) -> Theorem:
    """Under H1 and H2 the M-step is Step 2 of K-means.

    Idea: Other centres lose half of each class's size times the squared distance from its mean. They lose
    nothing only if each class that is not empty has its mean as its centre.

    The means μ attain the maximum. Centres ν attain it too just when they are the centroids of all the
    classes that are not empty.
    """
    setting, mu, nu, at_means, elsewhere = _two_likelihoods(p)
    points, G = setting.points, setting.G
    centred = p.given(G.has_centroids(mu))
    maximal = Eq(elsewhere, at_means)
    one_empty = _LINE | {"G": [1, 1, 1], "mu": [["11/3"], [0]], "nu": [["11/3"], [9]]}
    p.example(one_empty)
    p.twin(
        "the maximiser is unique, even if a class is empty",
        conclusion=Implies(maximal, Each(points.K, lambda k: Eq(nu[k], mu[k]))),
        counterexample=one_empty,
    )
    p.second_opinion(n=2, d=1, K=2)
    goal = p.goal(Iff(maximal, G.has_centroids(nu)))

    p.defined(*setting.definedness(p, mu, nu))
    lost = p.use(means_maximise(), setting.valid, setting.uniform, centred, only=True)
    signs = p.use(move_cost_nonnegative(f=G.label), only=True)

    def cost(k: Term) -> Term:
        return G.move_cost(mu, nu, k)

    with p.assume(maximal):
        nothing = p.use(zero_sum_has_zero_terms(cost, 1, points.K), signs, lost, only=True)
        with p.each("k", points.K) as k:
            free = p.have(
                Eq(cost(k), 0),
                "the losses against μ add up to 0, and none is negative",
                at(nothing, k),
                only=True,
            )
            law = _costs_nothing(points.d, G.size(k), mu[k], nu[k], lambda j: G.centroid(k, j))
            stays = given(law, p.prove(law.conclusion.args[0], free, p.at(centred, k), only=True))
            p.have(G.is_centroid(nu, k), "if the class is not empty, νₖ is μₖ, its mean", stays, only=True)
    forwards = p.last
    with p.assume(G.has_centroids(nu)) as centroids:
        swapped = means_maximise(mu=nu, nu=mu)
        no_worse = p.use(swapped, setting.valid, setting.uniform, centroids, only=True)
        p.have(maximal, "then ν maximises ℒ, as μ does", lost, no_worse, only=True)
    return p.have(goal, "both directions", forwards, p.last, only=True)


@lemma
def _from_logs(p: Proof) -> Theorem:
    a, b, gap = p.reals("a b gap")
    p.given(And(a > 0, b > 0, Eq(log(a), log(b) + gap)))
    return p.prove(Eq(a, b * exp(gap)), exp_of_log(a), exp_of_log(b), exp_of_sum(log(b), gap))


@claim("cem.c-step-is-step-1", sources=["exam-4.7"])
def c_step_is_step_1(p: ClaimProof) -> Theorem:
    """Under H1 and H2 the C-step is Step 1 of K-means: the likeliest classes have the nearest means.

    Idea: The logarithm of a posterior is minus half the squared distance from the class's mean, plus a part
    that is the same for all classes. So the largest posterior goes with the smallest distance.

    The posterior of class k for example i is rᵢₖ.
    """
    setting = declare_setting(p)
    points, G = setting.points, setting.G
    n, K, x, mu = points.n, points.K, points.x, points.centres(p, "mu")
    model = setting.model(p, mu).with_named_posterior(p)
    r = model.posterior
    add_words(p)

    def distance(i: Term, k: Term) -> Term:
        return norm2(x[i] - mu[k])

    def log_odds(i: Term, k: Term, j: Term) -> Term:
        return (distance(i, j) - distance(i, k)) / 2

    def odds(i: Term, k: Term, j: Term) -> Term:
        return Eq(r(i, k), r(i, j) * exp(log_odds(i, k, j)))

    every_odds = Each(n, lambda i: Each(K, lambda k: Each(K, lambda j: odds(i, k, j))))
    same_step = Iff(model.is_c_step(G.label), G.is_nearest(mu))
    p.example(_LINE)
    p.twin(
        "without H2",
        drop=setting.uniform,
        conclusion=Implies(G.is_nearest(mu), model.is_c_step(G.label)),
        counterexample=_LINE | {"pi": ["1/100", "99/100"]},
    )
    p.second_opinion(n=1, d=2, K=2)
    goal = p.goal(And(every_odds, same_step))

    logarithms = setting.log_joints(p, model, mu)
    with p.routine(), p.each("i", n) as i:
        terms = p.use(at(logarithms, i), only=True)
        total = p.use(sum_positive(lambda k: model.joint(i, k), 1, K), terms, only=True)
        p.have(model.evidence(i) > 0, "a sum of positive terms", total, only=True)
    evidence = p.last
    with p.each("i", n) as i, p.each("k", K) as k:
        facts = log_of_share(model.joint(i, k), model.evidence(i)), at(evidence, i), at(logarithms, i, k)
        rest = log_peak(K, points.d) - log(model.evidence(i))
        p.have(
            And(r(i, k) > 0, Eq(log(r(i, k)), -distance(i, k) / 2 + rest)),
            "divide by the sum over the classes; the bracket does not depend on k",
            *facts,
            only=True,
        )
    posteriors = p.last
    with p.each("i", n) as i, p.each("k", K) as k, p.each("j", K) as j:
        facts = _from_logs(r(i, k), r(i, j), log_odds(i, k, j)), at(posteriors, i, k), at(posteriors, i, j)
        p.have(odds(i, k, j), "subtract the logarithms for k and j", *facts, only=True)
    all_odds = p.last
    p.defined(*setting.definedness(p), evidence)
    with p.each("i", n) as i, p.each("k", K) as k:
        own = G.label(i)
        facts = log_monotone(r(i, k), r(i, own)), at(posteriors, i, k), at(posteriors, i, own)
        order = Iff(r(i, k) <= r(i, own), distance(i, own) <= distance(i, k))
        p.have(order, "the logarithm is increasing", *facts, p.at(setting.valid, i), only=True)
    same = p.have(same_step, "that holds for every example and class", p.last, setting.valid, only=True)
    return p.prove(goal, all_odds, same, only=True)
