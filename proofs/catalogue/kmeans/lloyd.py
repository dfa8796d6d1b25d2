"""Lloyd's algorithm: neither step raises the objective, and it stops."""

from functools import partial

from proofs.catalogue.claim import ClaimProof, claim
from proofs.catalogue.kmeans.objectives import (
    cost_of_other_centres,
    pairwise_objective,
    same_labels_same_cost,
)
from proofs.catalogue.kmeans.partition import Partition
from proofs.catalogue.kmeans.words import declare_clustering
from proofs.kernel.theorem import Theorem
from proofs.library.assignments import an_assignment_repeats, rises_throughout
from proofs.library.reals import product_sign, square_nonnegative
from proofs.library.sums import sum_nonnegative
from proofs.library.termwise import added_up
from proofs.notation import FALSE, INT, Arrays, Each, Implies, Ne, Term, norm2
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import parts

# Neither step changes the clusters {0, 4} and {7}, though {0} and {4, 7} are better.
_STUCK = {"n": 3, "d": 1, "K": 2, "x": [[0], [4], [7]], "f": [1, 1, 2], "mu": [[2], [7]]}
# Step 1 takes both points away from the middle cluster.
_SQUEEZED = {
    "n": 4,
    "d": 1,
    "K": 3,
    "x": [[0], [1], [9], [10]],
    "f": [1, 2, 2, 3],
    "mu": [[0], [5], [10]],
    "g": [1, 1, 3, 3],
}


@claim("kmeans.assignment-step", sources=["hw-4.1.3"])
def assignment_step(p: ClaimProof) -> Theorem:
    """Step 1 does not increase ω.

    Idea: ω is a sum over the points of the squared distance to the point's own centre. With the centres
    fixed, going to a nearest one makes no term larger.

    The centres are μ. The assignment is f before the step, and g after it.
    """
    points = declare_clustering(p)
    f, mu, g = points.partition(p, "f"), points.centres(p, "mu"), points.partition(p, "g", "m")
    valid = p.given(f.is_valid())
    nearest = p.given(g.is_nearest(mu))
    before, after = (
        p.define("omega", f.omega(mu), printed=False),
        p.define(r"\omega'", g.omega(mu), printed=False),
    )
    p.example(_SQUEEZED)
    p.twin(
        "for any new assignment",
        replace={nearest: g.is_valid()},
        counterexample={**_STUCK, "g": [1, 2, 2]},
    )
    p.loose(
        "The homework says that Step 1 decreases ω. It leaves ω as it is if no point has a nearer centre.",
        conclusion=after < before,
        counterexample={**_STUCK, "g": [1, 1, 2]},
    )
    p.loose(
        "Step 2 divides by each cluster's size, but Step 1 can empty a cluster. Its centre is then free.",
        conclusion=Implies(Each(points.K, lambda k: f.size(k) > 0), Each(points.K, lambda k: g.size(k) > 0)),
        counterexample=_SQUEEZED,
    )
    goal = p.goal(after <= before)

    with p.each("i", points.n) as i:
        distances = [norm2(points.x[i] - mu[h.label(i)]) for h in (g, f)]
        closer = p.have(distances[0] <= distances[1], "its new centre is a nearest one")
        p.have(
            g.point_cost(mu, i) <= f.point_cost(mu, i), "each sum has one term that is not 0", closer, valid
        )
    return p.have(goal, "add over the points", added_up(p.last), only=True)


@lemma
def move_cost_nonnegative(p: Proof) -> Theorem:
    points = declare_clustering(p)
    f, mu, nu = points.partition(p, "f"), points.centres(p, "mu"), points.centres(p, "nu")
    with p.each("k", points.K) as k:
        size = p.use(sum_nonnegative(lambda i: f.member(i, k), 1, points.n))
        with p.each("j", points.d) as j:
            p.apply(square_nonnegative(mu[k][j] - nu[k][j]), "a square")
        distance = p.use(sum_nonnegative(lambda j: (mu[k][j] - nu[k][j]) ** 2, 1, points.d), p.last)
        p.apply(product_sign(f.size(k), norm2(mu[k] - nu[k])), "neither is negative", size, distance)
    return p.last


@claim("kmeans.centroid-step", sources=["hw-4.1.3"])
def centroid_step(p: ClaimProof) -> Theorem:
    """Step 2 does not increase ω.

    Idea: By Lemma 1 of the homework (kmeans.distance-to-any-point), a cluster costs least with its centre at
    its centroid, which is the mean of its points.
    Any other centre adds the cluster's size times the squared distance from the centroid.

    The assignment is f. The centres are μ before the step, and ν after it. The centre of an empty cluster
    may go anywhere.
    """
    points = declare_clustering(p)
    f, mu, nu = points.partition(p, "f"), points.centres(p, "mu"), points.centres(p, "nu")
    centred = p.given(f.has_centroids(nu))
    before, after = (
        p.define("omega", f.omega(mu), printed=False),
        p.define(r"\omega'", f.omega(nu), printed=False),
    )
    p.example(_STUCK, mu=[[4], [8]], nu=[[2], [7]])
    p.twin("for any new centres", drop=centred, counterexample={**_STUCK, "nu": [[0], [7]]})
    p.loose(
        "The homework says that Step 2 decreases ω. It leaves ω as it is if the centres are the centroids.",
        conclusion=after < before,
        counterexample={**_STUCK, "nu": [[2], [7]]},
    )
    p.goal(after <= before)

    moves = p.use(move_cost_nonnegative(f=f.label, mu=nu, nu=mu), only=True)
    extra = f.total_move_cost(nu, mu)
    split = p.use(cost_of_other_centres(f=f.label, mu=nu, nu=mu), centred, only=True)
    return (
        p.calc(after)
        .le(after + extra, "no size or squared distance is negative", added_up(moves), only=True)
        .eq(before, "the centre of each cluster moves from ν to μ, at the cost in Lemma 1", split, only=True)
        .qed()
    )


@claim("kmeans.descent", sources=["hw-4.1.3"])
def descent(p: ClaimProof) -> Theorem:
    """A whole iteration does not increase ω, with each point at its nearest centre before and after.

    Idea: Take the two steps one after the other.

    Step 2 takes the centres from μ to ν, and then Step 1 takes the assignment from g to h.
    """
    points = declare_clustering(p)
    mu, g = points.centres(p, "mu"), points.partition(p, "g")
    nu, h = points.centres(p, "nu"), points.partition(p, "h", "m")
    nearest, centred = p.given(g.is_nearest(mu)), p.given(g.has_centroids(nu))
    nearest_again = p.given(h.is_nearest(nu))
    before, after = (
        p.define("omega", g.omega(mu), printed=False),
        p.define(r"\omega'", h.omega(nu), printed=False),
    )
    start = {"n": 3, "d": 1, "K": 2, "x": [[0], [1], [7]], "mu": [[0], [1]], "g": [1, 2, 2]}
    p.example(start, nu=[[0], [4]], h=[1, 1, 2])
    p.twin("for any new centres", drop=centred, counterexample=start | {"nu": [[0], [20]], "h": [1, 1, 1]})
    p.goal(after <= before)

    step_1 = p.use(assignment_step(f=g.label, mu=nu, g=h.label), nearest, nearest_again, only=True)
    return (
        p.calc(after)
        .le(g.omega(nu), "Step 1 does not increase ω", step_1, only=True)
        .le(before, "nor does Step 2", p.use(centroid_step(f=g.label), centred, only=True), only=True)
        .qed()
    )


@claim("kmeans.pairwise-descent", sources=["hw-4.1.3"])
def pairwise_descent(p: ClaimProof) -> Theorem:
    """Step 1 does not increase φ, once the centres are the centroids.

    Idea: At the centroids φ is 2ω, and ω does not increase.

    Step 1 takes the assignment from f to g. Step 2 cannot change φ, which depends on the assignment alone.
    """
    points = declare_clustering(p)
    f, mu = points.partition(p, "f"), points.centres(p, "mu")
    g, nu = points.partition(p, "g", "m"), points.centres(p, "nu")
    valid, centred = p.given(f.is_valid()), p.given(f.has_centroids(mu))
    nearest, moved = p.given(g.is_nearest(mu)), p.given(g.has_centroids(nu))
    before, after = p.define("varphi", f.phi(), printed=False), p.define(r"\varphi'", g.phi(), printed=False)
    after_step_2 = p.define(r"\varphi''", g.phi(), printed=False)
    squeezed = {**_SQUEEZED, "nu": [["1/2"], [5], ["19/2"]]}
    p.example(squeezed)
    p.twin(
        "from centres that are not the centroids",
        drop=centred,
        counterexample={**_STUCK, "f": [1, 2, 2], "g": [1, 1, 2], "nu": [[2], [7]]},
    )
    p.loose(
        "The homework lets one argue with φ, but Step 2 cannot decrease φ, which has no centres in it.",
        conclusion=after_step_2 < after,
        counterexample=squeezed,
    )
    p.goal(after <= before)

    new = p.use(pairwise_objective(f=g.label, mu=nu), moved, only=True)
    step_2 = p.use(centroid_step(f=g.label), moved, only=True)
    step_1 = p.use(assignment_step(), valid, nearest, only=True)
    return (
        p.calc(after)
        .eq(2 * g.omega(nu), "φ is twice ω at the centroids", new, only=True)
        .le(2 * g.omega(mu), "Step 2 does not increase ω", step_2, only=True)
        .le(2 * f.omega(mu), "nor does Step 1", step_1, only=True)
        .eq(
            before,
            "φ is twice ω at the centroids",
            p.use(pairwise_objective(), centred, only=True),
            only=True,
        )
        .qed()
    )


@claim("kmeans.termination", sources=["hw-4.1.5"])
def termination(p: ClaimProof) -> Theorem:
    """Lloyd's algorithm stops, after at most Kⁿ + 1 iterations.

    Idea: After Step 2 the objective depends on the assignment alone. It falls at every iteration that does
    not stop the algorithm, so an assignment can never come back. But more than Kⁿ iterations would have to
    repeat one.

    Iteration t makes the assignment fₜ by Step 1, and then the centres μ⁽ᵗ⁾ by Step 2. The last assumption
    says that the algorithm is still running after T iterations. That forces T ≤ Kⁿ, so iteration Kⁿ + 1 is
    the last that it can make.
    """
    points = declare_clustering(p)
    n, K, T = points.n, points.K, p.size("T")
    f = p.family("f", T, n, sort=INT, pattern="f_{#1}(#2)")
    mu = p.arrays("mu", (0, T), K, shape=(points.d,), pattern=r"\mu^{(#1)}_{#2}")
    size = p.define_family("n_k", lambda t, k: Partition(points, partial(f, t)).size(k), T, K, printed=False)

    def clusters(t: Term) -> Partition:
        return Partition(points, partial(f, t), partial(size, t))

    def centres(t: Term) -> Arrays:
        return points.as_centres(partial(mu.entry, t))

    omega = p.define_family("omega", lambda t: clusters(t).omega(centres(t)), T)
    step_1 = p.given(Each(T, lambda t: clusters(t).is_nearest(centres(t - 1))))
    step_2 = p.given(Each(T, lambda t: clusters(t).has_centroids(centres(t))))
    running = p.given(Each(T - 1, lambda t: Ne(omega(t + 1), omega(t))))
    p.example(
        _STUCK,
        T=2,
        x=[[0], [1], [7]],
        f=[[1, 2, 2], [1, 1, 2]],
        mu=[[[0], [1]], [[0], [4]], [["1/2"], [7]]],
    )
    alone = {"n": 1, "d": 1, "K": 1, "x": [[0]], "T": 2, "f": [[1], [1]], "mu": [[[0]]] * 3}
    p.twin("without the stopping rule", drop=running, counterexample=alone)
    p.twin("without Step 2", drop=step_2, counterexample={**alone, "mu": [[[0]], [[1]], [[2]]]})
    goal = p.goal(K**n >= T)

    def no_better(t: Term, other: Arrays, *in_range: Theorem) -> Theorem:
        centred = p.use(p.at(step_2, t), *in_range, only=True)
        return p.use(centroid_step(f=partial(f, t), mu=other, nu=centres(t)), centred, only=True)

    with p.routine(), p.each("t", T) as t:
        p.have(clusters(t).is_valid(), "Step 1", p.use(p.at(step_1, t), only=True), only=True)
    valid = p.last
    with p.each("t", T - 1) as t:
        labels = p.use(p.at(valid, t), only=True), p.use(p.at(step_1, t + 1), only=True)
        assigned = p.use(
            assignment_step(f=partial(f, t), mu=centres(t), g=partial(f, t + 1)), *labels, only=True
        )
        halfway, centred = clusters(t + 1).omega(centres(t)), no_better(t + 1, centres(t))
        lower = (
            p.calc(omega(t + 1))
            .le(halfway, "Step 2 does not increase ω", centred, only=True)
            .le(omega(t), "nor does Step 1", assigned, only=True)
            .qed()
        )
        reason = "the algorithm has not stopped, so the two differ"
        p.have(omega(t + 1) < omega(t), reason, lower, p.at(running, t), only=True)
    falling = p.last
    with p.assume(K**n < T, "for a contradiction"):
        reason = "the pigeonhole principle: K choices for each of n points make only Kⁿ assignments"
        (s, t), repeated = p.obtain(p.use(an_assignment_repeats(n, K, T, f), valid, only=True), "s t", reason)
        *in_order, same = parts(repeated)
        fallen = p.use(rises_throughout(lambda u: -omega(u), T, s, t), falling, *in_order, only=True)
        relabelled = p.use(
            same_labels_same_cost(f=partial(f, s), g=partial(f, t), mu=centres(t)), same, only=True
        )
        crossed, best = clusters(s).omega(centres(t)), no_better(s, centres(t), *in_order)
        absurd = (
            p.calc(omega(t))
            .lt(omega(s), "ω falls at each iteration from s to t", fallen, only=True)
            .le(crossed, "no centres are better for fₛ than its centroids", best, only=True)
            .eq(omega(t), "fₛ and fₜ are the same", relabelled, only=True)
            .qed()
        )
        p.have(FALSE, "the chain says ωₜ < ωₜ", absurd, only=True)
    return p.have(goal, "the supposition was false", p.last, only=True)
