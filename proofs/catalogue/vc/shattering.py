"""What it means for a family of classifiers to shatter points. A labelling is the set S of its 1s."""

from collections.abc import Callable
from dataclasses import dataclass

from proofs.kernel.binding import fresh
from proofs.kernel.sorts import Sort
from proofs.kernel.terms import Operand, as_term
from proofs.kernel.theorem import Theorem, generalise, oracle
from proofs.notation import BOOL, INT, REAL, Arrays, Each, Exists, ForAll, FunctionSort, Iff, Scope, Term
from proofs.tactics import Proof
from proofs.tactics.rules import at, body_at

LABELLING = FunctionSort((INT,), BOOL)
REALS = FunctionSort((INT,), REAL)
POINTS = FunctionSort((INT, INT), REAL)

POINT_LIST = r"#1_{1}, \dots, #1_{#2}"

Labelling = Callable[[Term], Term]


@dataclass(frozen=True)
class Family:
    """Classifiers with a vector a and a parameter b; `accepts(a, b, x, i)` says that x_i gets a 1."""

    sort_of_b: Sort
    accepts: Callable[[Term, Term, Arrays, Term], Term]

    def gives(self, a: Term, b: Term, labelling: Labelling, x: Arrays, m: Operand) -> Term:
        return Each(m, lambda i: Iff(labelling(i), self.accepts(a, b, x, i)))

    def can_give(self, labelling: Labelling, x: Arrays, m: Operand) -> Term:
        return Exists(REALS, lambda a: Exists(self.sort_of_b, lambda b: self.gives(a, b, labelling, x, m)))

    def shatters(self, x: Arrays, m: Operand) -> Term:
        return ForAll(LABELLING, lambda S: self.can_give(S, x, m))

    def shatters_some(self, m: Operand, n: Operand) -> Term:
        """Some m points in n dimensions are shattered."""
        return Exists(POINTS, lambda x: self.shatters(Arrays((as_term(n),), x), m))


def add_words(p: Scope, family: Family, one: str, many: str) -> None:
    """Have the family's formulas print in the textbook's words. `one` and `many` name its members."""
    s = Scope()
    s.notions = p.notions
    n, m = s.integers("n m")
    x, S = s.vectors("x", count=m, dim=n), s.subset("S", m)
    picks = rf"\text{{some {one} picks out }} #3 \text{{ from }} {POINT_LIST}"
    s.notion(picks, family.can_give(S, x, m), x, m, S)
    shatter, denial = (rf"\text{{{many} {verb} }} {POINT_LIST}" for verb in ("shatter", "do not shatter"))
    s.notion(shatter, family.shatters(x, m), x, m, denial=denial)
    some = rf"\text{{{many} shatter some set of }} #1 \text{{ points in }} \mathbb{{R}}^{{n}}"
    s.notion(some, family.shatters_some(m, n), m)


def named_points(p: Proof, points: Arrays, count: Term, name: str = "x") -> Arrays:
    """The same points, printed under a name."""
    point = p.define_family(name, lambda i: points[i], count)
    return Arrays(points.shape, lambda i, j: point(i)[j])


def show_dimension(
    p: Proof,
    family: Family,
    m: Term,
    dimension: Term,
    points: Arrays,
    lower: Theorem,
    upper: Callable[[Term], Theorem],
) -> Theorem:
    """Some m points are shattered exactly when m ≤ dimension.

    `lower` says that the first `dimension` of `points` are shattered, and `upper(x)` that no more of x are.
    """
    possible = family.shatters_some(m, *points.shape)
    with p.assume(possible) as shattered:
        (x,), these = p.obtain(shattered, "x")
        p.have(m <= dimension, "no larger set is shattered", upper(x), these, only=True)
    no_more = p.last
    with p.assume(m <= dimension) as few:
        z = named_points(p, points, dimension, "z")
        whole = p.have(family.shatters(z, dimension), "they are the lower bound's points", lower, only=True)
        with p.routine(), p.fix("S", LABELLING) as S:
            (a, b), labelled = p.obtain(at(whole, S), "a b")
            i = fresh(INT)
            one = oracle([at(labelled, i), few], body_at(family.gives(a, b, S, z, m), i))
            p.exhibit(family.can_give(S, z, m), [a, b], "the same classifier will do", generalise(one, i))
        p.have(family.shatters(z, m), "a part of a shattered set is shattered", p.last, only=True)
        p.exhibit(possible, [z], "these are such points", p.last)
    return p.have(Iff(possible, m <= dimension), "both directions", no_more, p.last, only=True)
