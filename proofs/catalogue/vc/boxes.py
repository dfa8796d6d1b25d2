"""Axis-aligned boxes in n dimensions have VC dimension 2n."""

from collections.abc import Callable
from itertools import pairwise

from proofs.catalogue.claim import ClaimProof, claim, helper_lemma
from proofs.catalogue.disproof import ContradictedAt
from proofs.catalogue.vc.shattering import LABELLING, REALS, Family, add_words, named_points, show_dimension
from proofs.kernel.theorem import Theorem
from proofs.library.finite import INDEX_MAP, argmax_exists, finite_choice, some_value_is_missed
from proofs.notation import (
    FALSE,
    INT,
    And,
    Arrays,
    Between,
    Each,
    Eq,
    Exists,
    Iff,
    Implies,
    Indicator,
    Ite,
    Ne,
    Not,
    Scope,
    Some,
    Term,
)
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at, parts, restate

_Bounds = Callable[[Term], Term]


def _in_box(a: _Bounds, b: _Bounds, x: Arrays, i: Term) -> Term:
    return Each(x.shape[0], lambda j: Between(a(j), x[i][j], b(j)))


BOXES = Family(REALS, _in_box)


def _add_words(p: Scope) -> None:
    s = Scope()
    n, m, i = s.integers("n m i")
    x, a, b = s.vectors("x", count=m, dim=n), s.family("a", n), s.family("b", n)
    s.notion(r"#1_{#2} \text{ is in the box from } #3 \text{ to } #4", _in_box(a, b, x, i), x, i, a, b)
    p.notions += s.notions
    add_words(p, BOXES, "box", "boxes")


def _cross(n: Term) -> Arrays:
    """The n unit vectors, and then their negatives."""
    return Arrays((n,), lambda i, j: Indicator(Eq(i, j)) - Indicator(Eq(i, n + j)))


def _lower_point_is_accepted(p: Proof, shattered: Theorem) -> list[Theorem]:
    """On the line, an upper limit that admits 1 admits −1."""
    _, only_first = p.obtain(at(shattered, lambda i: Eq(i, 1)), "a b")
    first, second = (p.use(at(only_first, i)) for i in (1, 2))
    accepted = restate(first, first.conclusion.args[1])
    return [second, p.prove(second.conclusion.args[1], at(accepted, 1), only=True)]


@claim("vc.boxes-lower", sources=["hw-1.2"])
def boxes_lower(p: ClaimProof) -> Theorem:
    """Boxes shatter the n unit vectors and their negatives.

    Idea: Each point lies on an axis, at 1 or at −1, and so has one face of the box to itself. Start from the
    box that is just the origin, and push a face out by 1 wherever its point is to be inside.

    The points x₁, …, xₙ are the unit vectors, and xₙ₊ⱼ is −xⱼ. S is the set of those to be labelled 1.
    """
    n = p.size("n")
    _add_words(p)
    x = named_points(p, _cross(n), 2 * n)
    p.example(n=2)
    no_floor = Family(REALS, lambda _, b, x, i: Each(n, lambda j: x[i][j] <= b(j)))
    stuck = ContradictedAt({"n": 1}, _lower_point_is_accepted)
    p.twin("upper limits are enough", conclusion=no_floor.shatters(x, 2 * n), disproof=stuck)
    p.goal(BOXES.shatters(x, 2 * n))

    with p.fix("S", LABELLING) as S:
        a = p.define_family("l", lambda j: -Indicator(S(n + j)), n)
        b = p.define_family("u", lambda j: Indicator(S(j)), n)
        with p.each("i", 2 * n) as i:
            inside = _in_box(a, b, x, i)
            with p.assume(S(i)):
                p.have(inside, "the box reaches out to xᵢ on its axis, and holds 0 on every other", only=True)
            if_chosen = p.last
            with p.assume(inside) as within:
                own_axis = at(within, Ite(i <= n, i, i - n))
                p.have(
                    S(i),
                    "on its axis xᵢ is at ±1, and the box reaches there only if i is in S",
                    own_axis,
                    only=True,
                )
            p.have(Iff(S(i), inside), "both directions", if_chosen, p.last, only=True)
        p.exhibit(BOXES.can_give(S, x, 2 * n), [a, b], "take the box from l to u", p.last)
    return p.last


def _is_extreme(x: Arrays, m: Term, j: Term, k: Term, highest: bool) -> Term:
    """On axis j, no point is beyond x_k."""
    return And(Between(1, k, m), Each(m, lambda i: x[i][j] <= x[k][j] if highest else x[k][j] <= x[i][j]))


def _add_extremes(p: Scope) -> None:
    s = Scope()
    n, m, j, k = s.integers("n m j k")
    x = s.vectors("x", count=m, dim=n)
    for word in ("lowest", "highest"):
        words = rf"x_{{#1}} \text{{ is a {word} point on axis }} #2"
        s.notion(words, _is_extreme(x, m, j, k, highest=word == "highest"), k, j)
    p.notions += s.notions


def _extremes_exist(x: Arrays, m: Term, highest: bool) -> Term:
    return Exists(INDEX_MAP, lambda k: Each(x.shape[0], lambda j: _is_extreme(x, m, j, k(j), highest)))


@helper_lemma
def _highest_points(p: Proof) -> Theorem:
    """Finitely many points include a highest one on each axis."""
    n, m = p.sizes("n m")
    x = p.vectors("x", count=m, dim=n)
    _add_extremes(p)
    with p.each("j", n) as j:
        p.apply(argmax_exists(lambda i: x[i][j], m), "a finite set has a largest member")
    choice = finite_choice(lambda j, k: _is_extreme(x, m, j, k, highest=True), n)
    return p.apply(choice, "choose one for each axis", p.last)


@lemma
def _one_is_left_over(p: Proof) -> Theorem:
    n, m = p.size("n"), p.integer("m")
    low, high = p.family("l", None, sort=INT), p.family("u", None, sort=INT)
    p.given(m >= 2 * n + 1)
    spare = some_value_is_missed(lambda j: Ite(j <= n, low(j), high(j - n)), 2 * n)
    (k,), missed = p.obtain(p.use(spare), "k")
    *_, unchosen = parts(missed)
    with p.each("j", n) as j:
        p.have(And(Ne(low(j), k), Ne(high(j), k)), "neither", at(unchosen, j), at(unchosen, n + j), only=True)
    left_over = Some(m, lambda k: Each(n, lambda j: And(Ne(low(j), k), Ne(high(j), k))))
    return p.exhibit(left_over, k, "this one", p.last)


@claim("vc.boxes-upper", sources=["hw-1.2"])
def boxes_upper(p: ClaimProof) -> Theorem:
    """Boxes shatter no set of 2n + 1 or more points in n dimensions.

    Idea: Pick a lowest and a highest point on every axis. That makes at most 2n points, so one is left over.
    A box that holds the picked points holds that one too, so no box leaves out that one alone.
    """
    n, m = p.size("n"), p.integer("m")
    x = p.vectors("x", count=m, dim=n)
    _add_words(p)
    _add_extremes(p)
    enough = p.given(m >= 2 * n + 1)
    p.example(n=1, m=3, x=[[0], [1], [2]])
    p.twin(
        "no 2n points are shattered",
        replace={enough: m >= 2 * n},
        counterexample={"n": 1, "m": 2, "x": [[0], [1]]},
    )
    goal = p.goal(Not(BOXES.shatters(x, m)))

    mirrored = Arrays(x.shape, lambda i, j: -x[i][j])
    lows = p.prove(_extremes_exist(x, m, highest=False), _highest_points(n, m, mirrored))
    with p.assume(BOXES.shatters(x, m), "for a contradiction") as shattered:
        (low,), lowest = p.obtain(lows, "l", "a lowest point is a highest one of the points −xᵢ")
        (high,), highest = p.obtain(p.use(_highest_points(n, m, x), only=True), "u", "one for each axis")
        reason = "these are at most 2n of the m points"
        (k,), missed = p.obtain(p.use(_one_is_left_over(n, m, low, high), only=True), "k", reason)
        *is_a_point, unchosen = parts(missed)
        reason = "the points are shattered, so some box holds all but xₖ"
        (a, b), labelled = p.obtain(at(shattered, lambda i: Ne(i, k)), "a b", reason)
        with p.each("j", n) as j:
            bounds = []
            for extreme, chosen in ((low(j), lowest), (high(j), highest)):
                *in_range, beyond = parts(p.use(at(chosen, j), only=True))
                is_kept = And(Between(1, extreme, m), Ne(extreme, k))
                if_kept = restate(at(labelled, extreme), Implies(is_kept, _in_box(a, b, x, extreme)))
                inside = p.use(if_kept, at(unchosen, j), *in_range, only=True)
                bounds += [at(inside, j), at(beyond, k)]
            along = a(j), x[low(j)][j], x[k][j], x[high(j)][j], b(j)
            in_order = And(*(lower <= higher for lower, higher in pairwise(along)))
            reason = "the lowest and the highest point are not xₖ, so they are in the box"
            p.have(in_order, reason, *bounds, *is_a_point, only=True)
        held = p.have(_in_box(a, b, x, k), "that holds on every axis", p.last, only=True)
        p.have(FALSE, "the box was to leave xₖ out", held, at(labelled, k), *is_a_point, only=True)
    return p.have(goal, "the supposition was false", p.last, only=True)


@claim("vc.boxes", sources=["hw-1.2"])
def boxes(p: ClaimProof) -> Theorem:
    """Axis-aligned boxes in n dimensions have VC dimension 2n.

    That is, they shatter some m points exactly when m is at most 2n. This joins the two bounds.
    """
    n, m = p.size("n"), p.size("m", minimum=0)
    _add_words(p)
    p.example(n=2, m=4)
    possible = BOXES.shatters_some(m, n)
    four = ContradictedAt({"n": 2, "m": 4}, lambda *_: [boxes(2, 4)])
    five = ContradictedAt({"n": 2, "m": 5}, lambda *_: [boxes(2, 5)])
    p.twin("the dimension is n + 1", conclusion=Iff(possible, m <= n + 1), disproof=four)
    p.twin("the dimension is 2n + 1", conclusion=Iff(possible, m <= 2 * n + 1), disproof=five)
    p.goal(Iff(possible, m <= 2 * n))
    lower = p.use(boxes_lower(n))
    return show_dimension(p, BOXES, m, 2 * n, _cross(n), lower, lambda x: boxes_upper(n, m, x))
