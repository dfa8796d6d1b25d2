"""Radon's theorem, from the linear dependence of the points with a 1 appended."""

from collections.abc import Callable

from proofs.catalogue.claim import ClaimProof, claim, helper_lemma
from proofs.catalogue.disproof import ContradictedAt
from proofs.catalogue.vc.shattering import LABELLING, POINT_LIST, REALS, Labelling
from proofs.kernel.terms import as_term, make
from proofs.kernel.theorem import Theorem
from proofs.library.dependence import linear_dependence
from proofs.library.reals import inverse, inverse_sign
from proofs.library.sums import empty, last_term, term_below_sum
from proofs.notation import (
    And,
    Arrays,
    Each,
    Eq,
    Exists,
    Indicator,
    Ite,
    Ne,
    Not,
    Scope,
    Some,
    Sum,
    Term,
    Vector,
    zeros,
)
from proofs.tactics import Proof
from proofs.tactics.rules import at, parts


def hulls_meet_at(part: Labelling, weight: Callable[[Term], Term], x: Arrays, m: Term) -> Term:
    """The weights are convex on the part and on the rest, and combine both into the same point."""
    return And(
        Each(m, lambda i: weight(i) >= 0),
        Eq(Sum(m, lambda i: Indicator(part(i)) * weight(i)), 1),
        Eq(Sum(m, lambda i: Indicator(Not(part(i))) * weight(i)), 1),
        Eq(
            Sum(m, lambda i: Indicator(part(i)) * weight(i) * x[i]),
            Sum(m, lambda i: Indicator(Not(part(i))) * weight(i) * x[i]),
        ),
    )


def _hulls_meet(part: Labelling, x: Arrays, m: Term) -> Term:
    return Exists(REALS, lambda w: hulls_meet_at(part, w, x, m))


def has_radon_partition(x: Arrays, m: Term) -> Term:
    return Exists(LABELLING, lambda S: _hulls_meet(S, x, m))


def add_hulls(p: Scope) -> None:
    """Have a Radon partition and its weights print in the textbook's words."""
    s = Scope()
    n, m = s.integers("n m")
    x, S = s.vectors("x", count=m, dim=n), s.subset("S", m)
    words = rf"#3 \text{{ splits }} {POINT_LIST} \text{{ into two parts whose convex hulls meet}}"
    s.notion(words, _hulls_meet(S, x, m), x, m, S)
    t = s.real("t")
    s.notion("|#1|", Ite(t > 0, t, -t), t)
    p.notions += s.notions


def _affinely_dependent(x: Arrays, m: Term) -> Term:
    def is_dependence(c: Term) -> Term:
        vanishes = Eq(Sum(m, lambda i: c[i] * x[i]), zeros(*x.shape))
        return And(Some(m, lambda i: Ne(c[i], 0)), Eq(Sum(m, lambda i: c[i]), 0), vanishes)

    return Exists(REALS, is_dependence)


@helper_lemma
def affine_dependence(p: Proof) -> Theorem:
    """Some combination of n + 2 points in n dimensions is 0, with coefficients that add up to 0."""
    n = p.size("n")
    x = p.vectors("x", count=n + 2, dim=n)
    z = p.define_family("z", lambda i: Vector(n + 1, lambda j: Ite(j <= n, x[i][j], 1)), n + 2)
    lifted = linear_dependence(lambda i, j: z[i][j], n + 1)
    reason = "n + 2 vectors in n + 1 dimensions are linearly dependent"
    (c,), dependence = p.obtain(p.use(lifted), "c", reason)
    _, vanishes = parts(dependence)
    with p.each("j", n) as j:
        p.have(Eq(Sum(n + 2, lambda i: c[i] * x[i][j]), 0), "there zᵢ is xᵢ", at(vanishes, j), only=True)
    coordinates = p.last
    ones = p.have(
        Eq(Sum(n + 2, lambda i: c[i]), 0), "the last coordinate is 1", at(vanishes, n + 1), only=True
    )
    return p.exhibit(_affinely_dependent(x, n + 2), c, "this c will do", coordinates, ones)


def _two_terms(p: Proof, partition: Theorem) -> list[Theorem]:
    """A Radon partition of two points on the line, with its sums written out."""
    _, meeting = p.obtain(partition, "S w")
    _, first, second, same_point = parts(meeting)
    equations = [first, second, p.use(at(same_point, 1))]
    sums = [side for equation in equations for side in equation.conclusion.args if side.op == "sum"]
    laws = [*enumerate([empty, last_term, last_term])]
    return equations + [
        law(make("sum", s.data, *s.args[:2], as_term(high))) for s in sums for high, law in laws
    ]


@claim("vc.radon", sources=["hw-1.1"])
def radon(p: ClaimProof) -> Theorem:
    """Radon's theorem: any n + 2 points in n dimensions split into two parts whose convex hulls meet.

    Idea: So many points satisfy a linear relation ∑ cᵢ xᵢ = 0 whose coefficients sum to 0. Put its positive
    terms on one side and its negative terms on the other. After scaling, each side is a weighted mean, and
    the two are the same point.

    One part has the points with an index in S, and the other the rest.
    """
    n = p.size("n")
    x = p.vectors("x", count=n + 2, dim=n)
    add_hulls(p)
    p.example(n=2, x=[[0, 0], [1, 0], [0, 1], [1, 1]])
    apart = ContradictedAt({"n": 1, "x": [[1], [2], [3]]}, _two_terms, {"x": lambda i, _: i})
    p.twin("n + 1 points are enough", conclusion=has_radon_partition(x, n + 1), disproof=apart)
    p.departure("The homework offers this theorem as a hint. Here it is proved, and points may coincide.")
    goal = p.goal(has_radon_partition(x, n + 2))

    reason = "the n + 2 vectors (xᵢ, 1) in n + 1 dimensions are linearly dependent"
    (c,), dependence = p.obtain(p.use(affine_dependence(n, x)), "c", reason)
    nonzero, balanced, vanishes = parts(dependence)
    (k,), _ = p.obtain(nonzero, "k", "not all the coefficients are 0")

    def size(i: Term) -> Term:
        return Ite(c[i] > 0, c[i], -c[i])

    total = p.define("s", Sum(n + 2, lambda i: Indicator(c[i] > 0) * c[i]))
    one_term = p.use(term_below_sum(size, 1, n + 2, k), only=True)
    reason = "the coefficients sum to 0 and cₖ is not 0, so one is positive"
    positive = p.have(total > 0, reason, one_term, balanced, only=True)

    weight = p.define_family("lambda", lambda i: size(i) / total, n + 2)
    signs, first, second, same_point = hulls_meet_at(lambda i: c[i] > 0, weight, x, n + 2).args
    scaling = inverse(total), positive, balanced
    shown = (
        p.have(signs, "s is positive", inverse_sign(total), positive, only=True),
        p.have(
            And(first, second),
            "the positive coefficients sum to s, and so the others to −s",
            *scaling,
            only=True,
        ),
        p.have(
            same_point, "move the negative terms of ∑ cᵢ xᵢ = 0 across, and divide by s", vanishes, only=True
        ),
    )
    return p.exhibit(goal, [lambda i: c[i] > 0, weight], "take S = {i : cᵢ > 0}, with the weights λ", *shown)
