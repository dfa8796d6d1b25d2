"""Lemma 1, and what it says about the two objectives of K-means."""

from proofs.catalogue.claim import ClaimProof, claim, helper_lemma
from proofs.catalogue.kmeans.partition import CENTRES
from proofs.catalogue.kmeans.words import declare_clustering
from proofs.kernel.theorem import Theorem
from proofs.library.assignments import agree
from proofs.library.reals import inverse
from proofs.library.sums import sum_congruent, sum_nonnegative, zero_sum_has_zero_terms
from proofs.library.termwise import added_up
from proofs.notation import BOOL, Between, Eq, Exists, Implies, Indicator, Ite, Sum, dot, norm2, zeros
from proofs.tactics import Proof, lemma
from proofs.tactics.equality import replaced


@lemma
def _sum_over_nothing(p: Proof) -> Theorem:
    n = p.integer("n")
    member, value = p.family("member", None, sort=BOOL), p.family("value", None)
    p.given(Sum(n, lambda i: Indicator(member(i))) <= 0)
    nobody = p.use(zero_sum_has_zero_terms(lambda i: Indicator(member(i)), 1, n))
    return p.use(sum_congruent(lambda i: Indicator(member(i)) * value(i), lambda _: 0, 1, n), nobody)


@lemma
def _undivided(p: Proof) -> Theorem:
    mean, total, count = p.reals("mean total count")
    p.given(count >= 0)
    p.given(Implies(count > 0, Eq(mean, total / count)))
    p.given(Implies(count <= 0, Eq(total, 0)))
    return p.prove(Eq(total, count * mean), inverse(count))


@lemma
def _twice(p: Proof) -> Theorem:
    pairs, cost, count = p.reals("pairs cost count")
    p.given(Eq(pairs, 2 * count * cost))
    p.given(Implies(count <= 0, Eq(cost, 0)))
    return p.prove(Eq(Ite(count > 0, pairs / count, 0), 2 * cost), inverse(count))


@helper_lemma
def around_the_mean(p: Proof) -> Theorem:
    """The homework's Lemma 1 for points with weights, whose weighted mean is m."""
    n, d = p.sizes("n d")
    x, w = p.vectors("x", count=n, dim=d), p.family("w", n)
    m, s = p.vector("m", d), p.vector("s", d)
    weight, total = Sum(n, lambda i: w[i]), Sum(n, lambda i: w[i] * x[i])
    balanced = p.given(Eq(total, weight * m))
    spread = Sum(n, lambda i: w[i] * norm2(x[i] - m))
    cross = dot(Sum(n, lambda i: w[i] * (x[i] - m)), m - s)

    with p.each("j", d) as j:
        scaled = replaced(p.use(p.at(balanced, j), only=True), lambda value: value * (m[j] - s[j]))
        deviation = Sum(n, lambda i: w[i] * (x[i][j] - m[j]))
        p.have(Eq(deviation * (m[j] - s[j]), 0), "deviations from the mean add up to 0", scaled, only=True)
    vanishes = added_up(p.last)
    return (
        p.calc(Sum(n, lambda i: w[i] * norm2(x[i] - s)))
        .eq(spread + 2 * cross + weight * norm2(m - s), "write xᵢ − s = (xᵢ − m) + (m − s), and expand")
        .eq(
            spread + weight * norm2(m - s),
            "the cross term is 0, coordinate by coordinate",
            vanishes,
            only=True,
        )
        .qed()
    )


@claim("kmeans.distance-to-any-point", sources=["hw-4.1.1"])
def distance_to_any_point(p: ClaimProof) -> Theorem:
    """Lemma 1: moving a centre from the mean to s costs n times the squared distance moved.

    Idea: Go from each point to s by way of the mean, and expand the square. The cross terms cancel, because
    the deviations from the mean sum to 0.
    """
    n, d = p.sizes("n d")
    x, s = p.vectors("x", count=n, dim=d), p.vector("s", d)
    mean = p.define(r"\bar{x}", Sum(n, lambda i: x[i]) / n)
    extra_cost = Sum(n, lambda i: norm2(x[i] - s)) - Sum(n, lambda i: norm2(x[i] - mean))
    p.example(n=3, d=2, x=[[0, 0], [3, 0], [0, 6]], s=[2, 5])
    p.twin(
        "without the factor n",
        conclusion=Eq(extra_cost, norm2(mean - s)),
        counterexample={"n": 2, "d": 1, "x": [[0], [2]], "s": [0]},
    )
    p.second_opinion(n=3, d=2)
    goal = p.goal(Eq(extra_cost, n * norm2(mean - s)))

    spread, cross = Sum(n, lambda i: norm2(x[i] - mean)), dot(Sum(n, lambda i: x[i] - mean), mean - s)
    balanced = p.have(
        Eq(Sum(n, lambda i: x[i] - mean), zeros(d)), "the xᵢ sum to n times their mean", inverse(n)
    )
    with p.routine(), p.each("j", d) as j:
        scaled = replaced(p.use(p.at(balanced, j), only=True), lambda value: value * (mean[j] - s[j]))
        p.have(Eq(scaled.conclusion.args[0], 0), "a coordinate of the cross term", scaled, only=True)
    vanishes = added_up(p.last)
    expanded = (
        p.calc(Sum(n, lambda i: norm2(x[i] - s)))
        .eq(
            spread + 2 * cross + n * norm2(mean - s),
            "write xᵢ − s = (xᵢ − x̄) + (x̄ − s), and expand",
            only=True,
        )
        .eq(spread + n * norm2(mean - s), "the sum in the cross term is 0", vanishes, only=True)
        .qed()
    )
    return p.have(goal, "rearrange", expanded, only=True)


@helper_lemma
def cluster_lemma(p: Proof) -> Theorem:
    """The homework's Lemma 1 for one cluster, which may be empty."""
    points = declare_clustering(p)
    n, d, x = points.n, points.d, points.x
    f, mu = points.partition(p, "f"), points.centres(p, "mu")
    k, s = p.integer("k"), p.vector("s", d)
    p.given(Between(1, k, points.K))
    centred = p.given(f.has_centroids(mu))

    counted = p.use(sum_nonnegative(lambda i: f.member(i, k), 1, n), only=True)
    with p.each("j", d) as j:
        total = f.total(k, lambda i: x[i][j])
        if_empty = _sum_over_nothing(n, lambda i: Eq(f.label(i), k), lambda i: x[i][j])
        otherwise = p.at(centred, k, j)
        balanced = p.use(_undivided(mu[k][j], total, f.size(k)), counted, if_empty, otherwise, only=True)
        p.have(Eq(total, f.size(k) * mu[k][j]), "the centre is the mean, or both sides are 0", balanced)
    expanded = p.use(around_the_mean(n, d, x, lambda i: f.member(i, k), mu[k], s), p.last, only=True)
    moved = Eq(f.total(k, lambda i: norm2(x[i] - s)), f.cost(mu, k) + f.size(k) * norm2(mu[k] - s))
    return p.have(moved, "expand around the mean, with weight 1 in the cluster and 0 outside", expanded)


@claim("kmeans.pairwise-objective", sources=["hw-4.1.2"])
def pairwise_objective(p: ClaimProof) -> Theorem:
    """The pairwise objective φ is twice the centroid objective ω, when the centres are the centroids.

    Idea: In one cluster, use Lemma 1 with each of the cluster's points as s, and add up. Both terms of the
    lemma then give the cluster's size times its part of ω.

    The assignment f puts point i in cluster f(i), and nₖ(f) is the size of cluster k. The centroid of a
    cluster is the mean of its points.
    """
    points = declare_clustering(p)
    n, x = points.n, points.x
    f, mu = points.partition(p, "f"), points.centres(p, "mu")
    centred = p.given(f.has_centroids(mu))
    phi, omega = p.define("varphi", f.phi(), printed=False), p.define("omega", f.omega(mu), printed=False)
    pair = {"n": 2, "d": 1, "K": 1, "x": [[0], [2]], "f": [1, 1]}
    p.example(n=3, d=1, K=3, x=[[0], [4], [7]], f=[1, 1, 3], mu=[[2], [100], [7]])
    p.twin("for any centres", drop=centred, counterexample={**pair, "mu": [[0]]})
    p.twin("the two objectives are equal", conclusion=Eq(phi, omega), counterexample={**pair, "mu": [[1]]})
    p.departure(
        "Eq. 4 divides by the size of each cluster; here an empty cluster adds 0. The homework compares only "
        "the minimisers, which the factor 2 does not move: it is there because Eq. 4 counts each pair twice."
    )
    goal = p.goal(Eq(phi, 2 * omega))

    with p.each("k", points.K) as k:
        with p.each("j", n) as j:
            around_j = p.use(cluster_lemma(f=f.label, mu=mu, k=k, s=x[j]), centred, only=True)
            weighted = replaced(around_j, lambda value: f.member(j, k) * value)
            distances = f.member(j, k) * f.total(k, lambda i: norm2(x[i] - x[j]))
            split = f.member(j, k) * (f.cost(mu, k) + f.size(k) * norm2(mu[k] - x[j]))
            p.have(Eq(distances, split), "Lemma 1 in cluster k, with s = xⱼ", weighted, only=True)
        pairs = p.have(
            Eq(f.pair_cost(k), 2 * f.size(k) * f.cost(mu, k)),
            "add over j: each of the two terms on the right gives half",
            added_up(p.last),
        )
        if_empty = _sum_over_nothing(n, lambda i: Eq(f.label(i), k), lambda i: norm2(x[i] - mu[k]))
        divided = p.use(_twice(f.pair_cost(k), f.cost(mu, k), f.size(k)), pairs, if_empty, only=True)
        p.have(
            Eq(f.mean_pair_cost(k), 2 * f.cost(mu, k)),
            "divide by the size; an empty cluster costs 0",
            divided,
        )
    return p.have(goal, "add over the clusters", added_up(p.last))


@helper_lemma
def cost_of_other_centres(p: Proof) -> Theorem:
    """Centres ν cost more than the centroids μ, by each cluster's size times its squared move."""
    points = declare_clustering(p)
    f, mu, nu = points.partition(p, "f"), points.centres(p, "mu"), points.centres(p, "nu")
    centred = p.given(f.has_centroids(mu))
    with p.each("k", points.K) as k:
        moved = p.use(cluster_lemma(f=f.label, mu=mu, k=k, s=nu[k]), centred, only=True)
        p.have(
            Eq(f.cost(nu, k), f.cost(mu, k) + f.move_cost(mu, nu, k)), "move centre k from μₖ to νₖ", moved
        )
    extra = f.total_move_cost(mu, nu)
    return p.have(Eq(f.omega(nu), f.omega(mu) + extra), "add over the clusters", added_up(p.last))


@helper_lemma
def centroids_exist(p: Proof) -> Theorem:
    """Every partition has centroids."""
    points = declare_clustering(p)
    f = points.partition(p, "f")
    some = Exists(CENTRES, lambda mu: f.has_centroids(points.as_centres(mu)))
    return p.exhibit(some, [f.centroid], "take the means")


@helper_lemma
def same_labels_same_cost(p: Proof) -> Theorem:
    """ω depends on nothing but the centres and the n labels."""
    points = declare_clustering(p)
    f, g, mu = points.partition(p, "f"), points.partition(p, "g", "m"), points.centres(p, "mu")
    p.given(agree(f.label, g.label, points.n))
    with p.each("i", points.n) as i:
        p.have(Eq(f.point_cost(mu, i), g.point_cost(mu, i)), "the labels agree")
    return p.have(Eq(f.omega(mu), g.omega(mu)), "add over the points", added_up(p.last), only=True)
