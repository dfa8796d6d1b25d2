"""Halfspaces in n dimensions have VC dimension n + 1."""

from proofs.catalogue.claim import ClaimProof, claim
from proofs.catalogue.disproof import ContradictedAt
from proofs.catalogue.vc.radon import add_hulls, radon
from proofs.catalogue.vc.shattering import LABELLING, Family, add_words, named_points, show_dimension
from proofs.kernel.theorem import Theorem
from proofs.library.sums import sum_congruent, sum_nonnegative, weighted_sum_positive
from proofs.notation import (
    FALSE,
    REAL,
    Array,
    Arrays,
    Each,
    Eq,
    Iff,
    Indicator,
    Ite,
    Not,
    Sum,
    Term,
    Vector,
    dot,
)
from proofs.tactics import Proof
from proofs.tactics.rules import at, parts


def _score(a: Term, b: Term, point: Array) -> Term:
    return dot(Array(point.shape, a), point) + b


HALFSPACES = Family(REAL, lambda a, b, x, i: _score(a, b, x[i]) >= 0)


def _simplex(n: Term) -> Arrays:
    """The n unit vectors, and then the origin."""
    return Arrays((n,), lambda i, j: Indicator(Eq(i, j)))


def _origin_is_accepted(p: Proof, shattered: Theorem) -> list[Theorem]:
    _, nothing_accepted = p.obtain(at(shattered, lambda _: FALSE), "a b")
    return [at(nothing_accepted, 2)]


@claim("vc.halfspaces-lower", sources=["hw-1.1"])
def halfspaces_lower(p: ClaimProof) -> Theorem:
    """Halfspaces shatter the n unit vectors and the origin.

    Idea: The offset b alone sets the score ⟨a, x⟩ + b of the origin. After that, coordinate i of a sets the
    score of unit vector i and of no other point. So each point can be given the score 1 or −1, as we please.

    The points x₁, …, xₙ are the unit vectors, and xₙ₊₁ is the origin. S is the set of those to be labelled
    1.
    """
    n = p.size("n")
    add_words(p, HALFSPACES, "halfspace", "halfspaces")
    x = named_points(p, _simplex(n), n + 1)
    p.example(n=2)
    through_origin = Family(REAL, lambda a, _, x, i: dot(Array(x.shape, a), x[i]) >= 0)
    stuck = ContradictedAt({"n": 1}, _origin_is_accepted)
    p.twin("no offset b is needed", conclusion=through_origin.shatters(x, n + 1), disproof=stuck)
    p.goal(HALFSPACES.shatters(x, n + 1))

    with p.fix("S", LABELLING) as S:
        sign = p.define_family("y", lambda i: Ite(S(i), 1, -1), n + 1)
        a, b = p.define("v", Vector(n, lambda j: sign(j) - sign(n + 1))), sign(n + 1)
        scores = p.have(
            Each(n + 1, lambda i: Eq(dot(a, x[i]) + b, sign(i))),
            "⟨v, xᵢ⟩ is vᵢ at a unit vector, and 0 at the origin",
        )
        p.exhibit(
            HALFSPACES.can_give(S, x, n + 1),
            [a, b],
            "take a = v and b = yₙ₊₁: the score of xᵢ is yᵢ, which is positive just in S",
            scores,
        )
    return p.last


@claim("vc.halfspaces-upper", sources=["hw-1.1"])
def halfspaces_upper(p: ClaimProof) -> Theorem:
    """Halfspaces shatter no set of n + 2 or more points in n dimensions.

    Idea: Radon's theorem splits the points into two parts whose convex hulls share a point z. A halfspace
    and its complement are both convex. So a halfspace that held just the first part would hold z, and so
    would its complement.

    The score of a point x is ⟨a, x⟩ + b. The halfspace holds the points whose score is at least 0.
    """
    n, m = p.size("n"), p.integer("m")
    x = p.vectors("x", count=m, dim=n)
    add_words(p, HALFSPACES, "halfspace", "halfspaces")
    add_hulls(p)
    enough = p.given(m >= n + 2)
    p.example(n=1, m=3, x=[[0], [1], [2]])
    corners = {"n": 2, "m": 3, "x": [[1, 0], [0, 1], [0, 0]]}
    triangle = ContradictedAt(corners, lambda *_: [halfspaces_lower(2)], {"x": _simplex(n).entry})
    p.twin("no n + 1 points are shattered", replace={enough: m >= n + 1}, disproof=triangle)
    goal = p.goal(Not(HALFSPACES.shatters(x, m)))

    with p.assume(HALFSPACES.shatters(x, m), "for a contradiction") as shattered:
        reason = "Radon's theorem, for the first n + 2 points"
        (S,), hulls_meet = p.obtain(p.use(radon(n, x), only=True), "S", reason)
        (w,), meeting = p.obtain(hulls_meet, "w", "the common point is a weighted mean of each part")
        (a, b), _ = p.obtain(
            at(shattered, S), "a b", "the points are shattered, so some halfspace picks out S"
        )

        def inside(i: Term) -> Term:
            return Indicator(S(i)) * w[i]

        def outside(i: Term) -> Term:
            return Indicator(Not(S(i))) * w[i]

        def score(i: Term) -> Term:
            return _score(a, b, x[i])

        first, second = Sum(n + 2, lambda i: inside(i) * x[i]), Sum(n + 2, lambda i: outside(i) * x[i])
        common = p.define("z", first)
        above = p.use(sum_nonnegative(lambda i: inside(i) * score(i), 1, n + 2))
        below = p.use(weighted_sum_positive(outside, lambda i: -score(i), 1, n + 2))
        _, inside_total, outside_total, same_point = parts(meeting)
        same = p.use(sum_congruent(lambda j: a[j] * first[j], lambda j: a[j] * second[j], 1, n), same_point)
        absurd = (
            p.calc(0)
            .le(
                Sum(n + 2, lambda i: inside(i) * score(i)),
                "no point of S has a negative score",
                above,
                only=True,
            )
            .eq(
                _score(a, b, common),
                "the score is linear, and the weights in S sum to 1",
                inside_total,
                only=True,
            )
            .eq(
                Sum(n + 2, lambda i: outside(i) * score(i)),
                "z is a weighted mean of the other points too",
                outside_total,
                same,
                only=True,
            )
            .lt(0, "each of those has a negative score, and some weight is positive", below, only=True)
            .qed()
        )
        p.have(FALSE, "the chain says 0 < 0", absurd, only=True)
    return p.have(goal, "the supposition was false", p.last, only=True)


@claim("vc.halfspaces", sources=["hw-1.1"])
def halfspaces(p: ClaimProof) -> Theorem:
    """Halfspaces in n dimensions have VC dimension n + 1.

    That is, they shatter some m points exactly when m is at most n + 1. This joins the two bounds.
    """
    n, m = p.size("n"), p.size("m", minimum=0)
    add_words(p, HALFSPACES, "halfspace", "halfspaces")
    p.example(n=2, m=3)
    possible = HALFSPACES.shatters_some(m, n)
    three = ContradictedAt({"n": 2, "m": 3}, lambda *_: [halfspaces(2, 3)])
    four = ContradictedAt({"n": 2, "m": 4}, lambda *_: [halfspaces(2, 4)])
    p.twin("the dimension is n", conclusion=Iff(possible, m <= n), disproof=three)
    p.twin("the dimension is n + 2", conclusion=Iff(possible, m <= n + 2), disproof=four)
    p.goal(Iff(possible, m <= n + 1))
    lower = p.use(halfspaces_lower(n))
    return show_dimension(p, HALFSPACES, m, n + 1, _simplex(n), lower, lambda x: halfspaces_upper(n, m, x))
