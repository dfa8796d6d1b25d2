"""The best clustering: it exists, both objectives agree on it, and more clusters never make it worse."""

from dataclasses import replace
from functools import partial

from proofs.catalogue.claim import ClaimProof, claim, helper_lemma
from proofs.catalogue.disproof import ContradictedAt
from proofs.catalogue.kmeans.lloyd import centroid_step
from proofs.catalogue.kmeans.objectives import centroids_exist, pairwise_objective, same_labels_same_cost
from proofs.catalogue.kmeans.partition import CENTRES, Partition, is_below_omega, is_below_phi, is_least_omega
from proofs.catalogue.kmeans.words import add_words_for_any_count, declare_clustering
from proofs.kernel.build import ONE
from proofs.kernel.theorem import Theorem
from proofs.library.assignments import Labels, agree, assignment_count, assignments_are_listed
from proofs.library.extrema import extremum_attained, extremum_bounds
from proofs.library.finite import INDEX_MAP
from proofs.library.termwise import added_up
from proofs.notation import (
    REAL,
    And,
    Between,
    Eq,
    Exists,
    Implies,
    MinOver,
    Term,
)
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at, body_at, parts


def _origin_is_better(p: Proof, is_least: Theorem) -> list[Theorem]:
    return [at(is_least, lambda _: 1, lambda *_: 0)]


def _point_has_no_cluster(p: Proof, exists: Theorem) -> list[Theorem]:
    _, least = p.obtain(exists, "Omega")
    _, attaining = p.obtain(parts(least)[0], "f")
    return [at(parts(attaining)[0], 1)]


@helper_lemma
def phi_is_least(p: Proof) -> Theorem:
    """φ is at most 2ω, wherever the centres are."""
    points = declare_clustering(p)
    f, mu = points.partition(p, "f"), points.centres(p, "mu")
    (means,), centred = p.obtain(p.use(centroids_exist()), "nu", "take the centroids")
    doubled = p.use(pairwise_objective(mu=means), centred, only=True)
    best = p.use(centroid_step(nu=means), centred, only=True)
    return (
        p.calc(f.phi())
        .eq(2 * f.omega(points.as_centres(means)), "φ is twice ω at the centroids", doubled, only=True)
        .le(2 * f.omega(mu), "no centres are better than the centroids", best, only=True)
        .qed()
    )


@claim("kmeans.same-minimisers", sources=["hw-4.1.2"])
def same_minimisers(p: ClaimProof) -> Theorem:
    """Minimising φ is the same as minimising ω.

    Idea: For any assignment, φ is at most 2ω wherever the centres are, and equal to 2ω at the centroids. So
    φ is twice the least ω that the assignment can have, and each objective ranks the assignments in the same
    order.

    If an assignment and some centres minimise ω, the assignment minimises φ. If an assignment minimises φ,
    then with its centroids it minimises ω.
    """
    points = declare_clustering(p)
    f, mu = points.partition(p, "f"), points.centres(p, "mu")
    p.given(f.is_valid())
    phi, omega = p.define("varphi", f.phi(), printed=False), p.define("omega", f.omega(mu), printed=False)
    best_omega = p.define(r"\mathrm{Least}(\omega)", is_below_omega(omega, points), printed=False)
    best_phi = p.define(r"\mathrm{Least}(\varphi)", is_below_phi(phi, points), printed=False)
    p.example(n=3, d=1, K=2, x=[[0], [4], [7]], f=[1, 2, 2], mu=[[0], ["11/2"]])
    p.twin(
        "whatever the centres",
        conclusion=Implies(best_phi, best_omega),
        disproof=ContradictedAt(
            {"n": 1, "d": 1, "K": 1, "x": [[0]], "f": [1], "mu": [[1]]},
            _origin_is_better,
            {"x": lambda *_: 0, "f": lambda *_: 1, "mu": lambda *_: 1},
        ),
    )
    goal = p.goal(And(Implies(best_omega, best_phi), Implies(And(best_phi, f.has_centroids(mu)), best_omega)))

    with p.assume(best_omega) as least, p.fix("h", INDEX_MAP) as labels:
        h = Partition(points, labels)
        with p.assume(h.is_valid()) as valid:
            (means,), centred = p.obtain(
                p.use(centroids_exist(f=labels), only=True), "nu", "take the means of its clusters"
            )
            no_worse = p.use(at(least, labels, means), valid, only=True)
            doubled = p.use(pairwise_objective(f=labels, mu=means), centred, only=True)
            (
                p.calc(phi)
                .le(
                    2 * omega, "φ is at most 2ω, for any centres", p.use(phi_is_least(), only=True), only=True
                )
                .le(2 * h.omega(points.as_centres(means)), "(f, μ) minimises ω", no_worse, only=True)
                .eq(h.phi(), "φ is twice ω at the centroids", doubled, only=True)
                .qed()
            )
    forwards = p.have(Implies(best_omega, best_phi), "h was any assignment", p.last, only=True)
    with p.assume(And(best_phi, f.has_centroids(mu))) as both, p.fix("g", INDEX_MAP) as labels:
        g, (least, centred) = Partition(points, labels), parts(both)
        with p.assume(g.is_valid()) as valid, p.fix("nu", CENTRES) as nu:
            doubled = p.use(pairwise_objective(), centred, only=True)
            below = p.use(phi_is_least(f=labels, mu=nu), only=True)
            (
                p.calc(omega)
                .eq(phi / 2, "φ is twice ω at the centroids", doubled, only=True)
                .le(g.phi() / 2, "f minimises φ", p.use(at(least, labels), valid, only=True), only=True)
                .le(g.omega(points.as_centres(nu)), "φ is at most 2ω, for any centres", below, only=True)
                .qed()
            )
    backwards = p.have(goal.args[1], "g and ν were any", p.last, only=True)
    return p.prove(goal, forwards, backwards, only=True)


@lemma
def _same_labels_no_worse(p: Proof) -> Theorem:
    """By way of ω, which unlike φ does not divide by the sizes of the clusters."""
    points = declare_clustering(p)
    f, g = points.partition(p, "f"), points.partition(p, "g", "m")
    same = p.given(agree(f.label, g.label, points.n))
    (means,), centred = p.obtain(p.use(centroids_exist(f=g.label), only=True), "nu")
    nu = points.as_centres(means)
    below = p.use(phi_is_least(mu=nu), only=True)
    relabelled = p.use(same_labels_same_cost(mu=nu), same, only=True)
    doubled = p.use(pairwise_objective(f=g.label, mu=nu), centred, only=True)
    return p.prove(f.phi() <= g.phi(), below, relabelled, doubled, only=True)


@helper_lemma
def _best_assignment_exists(p: Proof) -> Theorem:
    """Some assignment minimises φ.

    Idea: There are only Kⁿ assignments, and a finite list of numbers has a least one.

    List the assignments as a₁, a₂, …, and let b be a place in the list where φ is least.
    """
    points = declare_clustering(p)
    n, K, count = points.n, points.K, assignment_count(points.n, points.K)
    with p.routine():
        (listing,), complete = p.obtain(p.use(assignments_are_listed(n, K)), "a")

    def entry(c: Term) -> Partition:
        return Partition(points, partial(listing, c))

    def locate(labels: Labels, name: str) -> tuple[Term, Theorem, Theorem]:
        """The place of an assignment in the list, that it is there, and that the entry is valid."""
        (c,), found = p.obtain(p.use(at(complete, labels)), name)
        with p.each("i", n) as i:
            p.have(Between(1, listing(c, i), K), "it is that assignment's label", at(parts(found)[-1], i))
        return c, found, p.last

    least = MinOver(count, lambda c: entry(c).phi(), where=lambda c: entry(c).is_valid())
    with p.routine():
        first, *listed = locate(lambda _: ONE, "c_0")
        (best,), chosen = p.obtain(p.use(extremum_attained(least, first), *listed, only=True), "b")
    _, _, is_valid, is_least = parts(chosen)
    f = entry(best)
    valid = p.have(f.is_valid(), "it is entry b of the list", is_valid, only=True)
    with p.fix("g", INDEX_MAP) as labels, p.assume((g := Partition(points, labels)).is_valid()):
        with p.routine():
            c, found, is_listed = locate(labels, "c")
        same = p.have(agree(entry(c).label, labels, n), "g is in the list, at some place c", found, only=True)
        lowest = p.use(at(extremum_bounds(least), c), found, is_listed, only=True)
        no_worse = p.use(_same_labels_no_worse(f=entry(c).label, g=labels), same, only=True)
        (
            p.calc(f.phi())
            .le(entry(c).phi(), "by the choice of b", is_least, lowest, only=True)
            .le(g.phi(), "the labels agree, and φ(g) is 2ω at their centroids", no_worse, only=True)
            .qed()
        )

    def is_best(f: Partition) -> Term:
        return And(f.is_valid(), is_below_phi(f.phi(), points))

    some = Exists(INDEX_MAP, lambda f: is_best(Partition(points, f)))
    return p.exhibit(some, f.label, "take entry b of the list", valid, p.last)


@claim("kmeans.optimum-exists", sources=["hw-4.1.4"])
def optimum_exists(p: ClaimProof) -> Theorem:
    """Ω(K) exists: some assignment and centres attain the least value of ω.

    Idea: The centres range over infinitely many places, but each assignment has best centres, its centroids,
    where ω is φ/2. That leaves a minimum of φ over finitely many assignments.
    """
    points = declare_clustering(p)
    K = points.K
    p.example(n=3, d=1, K=2, x=[[0], [4], [7]])
    p.twin(
        "with no clusters",
        replace={K >= 1: K >= 0},
        disproof=ContradictedAt(
            {"n": 1, "d": 1, "K": 0, "x": [[0]]}, _point_has_no_cluster, {"x": lambda *_: 0}
        ),
    )
    p.departure("The homework takes it for granted that the minimum is attained. Here that is proved.")
    goal = p.goal(Exists(REAL, lambda Omega: is_least_omega(Omega, points)))

    reason = "there are only finitely many assignments"
    (labels,), chosen = p.obtain(p.use(_best_assignment_exists(), only=True), "f", reason)
    f, (valid, least_phi) = Partition(points, labels), parts(chosen)
    (means,), centred = p.obtain(p.use(centroids_exist(f=labels), only=True), "mu", "take the means")
    optimum = f.omega(points.as_centres(means))
    doubled = p.use(pairwise_objective(f=labels, mu=means), centred, only=True)
    with p.fix("g", INDEX_MAP) as other, p.assume((g := Partition(points, other)).is_valid()) as is_valid:
        no_better = p.use(at(least_phi, other), is_valid, only=True)
        with p.fix("nu", CENTRES) as nu:
            below = p.use(phi_is_least(f=other, mu=nu), only=True)
            (
                p.calc(optimum)
                .eq(f.phi() / 2, "φ is twice ω at the centroids", doubled, only=True)
                .le(g.phi() / 2, "f minimises φ", no_better, only=True)
                .le(g.omega(points.as_centres(nu)), "φ is at most 2ω, for any centres", below, only=True)
                .qed()
            )
    attaining, is_lowest = is_least_omega(optimum, points).args
    bound = p.have(is_lowest, "g and ν were any", p.last, only=True)
    with p.routine():
        with_centres = p.exhibit(body_at(attaining, labels).args[1], means, "these centres")
        attained = p.exhibit(attaining, labels, "this assignment", valid, with_centres)
    return p.exhibit(goal, optimum, "take Ω = ω(f, μ)", attained, bound)


@claim("kmeans.more-clusters", sources=["hw-4.1.4"])
def more_clusters(p: ClaimProof) -> Theorem:
    """Ω(K), the least value of ω with K clusters, does not increase with K.

    Idea: A best clustering with K clusters is also a clustering with L ≥ K clusters, of which the further
    ones are empty. Its cost is still Ω(K), and a best clustering with L clusters costs no more.

    The subscript of ω is the number of clusters. Best clusterings exist, by kmeans.optimum-exists.
    """
    points = declare_clustering(p)
    add_words_for_any_count(p)
    more = replace(points, K=p.integer("L"))
    p.given(points.K <= more.K)
    f, mu = points.partition(p, "f"), points.centres(p, "mu")
    finer, more_centres = more.partition(p, "f'", "m"), more.centres(p, r"\mu'")
    valid = p.given(f.is_valid())
    p.given(finer.is_valid())
    few_cost, more_cost = (
        p.define(r"\Omega(K)", f.omega(mu)),
        p.define(r"\Omega(L)", finer.omega(more_centres)),
    )
    both_least = And(
        p.define(r"\mathrm{Least}(K)", is_below_omega(few_cost, points), printed=False),
        p.define(r"\mathrm{Least}(L)", is_below_omega(more_cost, more), printed=False),
    )
    line = {"n": 3, "d": 1, "K": 1, "L": 2, "x": [[0], [4], [7]], "f": [1, 1, 1], "mu": [["11/3"]]}
    p.example(line | {"f'": [1, 2, 2], r"\mu'": [[0], ["11/2"]]})
    p.twin(
        "for clusterings that are not the best",
        conclusion=more_cost <= few_cost,
        counterexample=line | {"f'": [1, 2, 2], r"\mu'": [[0], [0]]},
    )
    p.goal(Implies(both_least, more_cost <= few_cost))

    with p.assume(both_least) as least:
        padded = Partition(more, f.label)
        still_valid = p.have(
            padded.is_valid(), "K ≤ L, so f just leaves the further clusters empty", valid, only=True
        )
        with p.routine(), p.each("i", points.n) as i:
            p.have(
                Eq(padded.point_cost(mu, i), f.point_cost(mu, i)), "it has the same centre", valid, only=True
            )
        same_cost = added_up(p.last)
        lowest = p.use(at(parts(least)[1], f.label, mu), still_valid, only=True)
        (
            p.calc(more_cost)
            .le(
                padded.omega(mu),
                "(f′, μ′) is best, so it is no worse than f with μ and any further centres",
                lowest,
                only=True,
            )
            .eq(few_cost, "an empty cluster adds nothing to ω", same_cost, only=True)
            .qed()
        )
    return p.last
