"""The vocabulary of K-means: points, their clusters, and the two objectives."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from proofs.library.assignments import Labels, is_assignment
from proofs.library.finite import INDEX_MAP
from proofs.notation import (
    INT,
    REAL,
    And,
    Arrays,
    Each,
    Eq,
    Exists,
    ForAll,
    FunctionSort,
    Implies,
    Indicator,
    Ite,
    Scope,
    Sum,
    Term,
    norm2,
)

CENTRES = FunctionSort((INT, INT), REAL)


@dataclass(frozen=True)
class Points:
    """n points in d dimensions, to be put into K clusters. With `in_words`, a cluster's size is a notion."""

    n: Term
    d: Term
    K: Term
    x: Arrays
    in_words: bool = False

    def centres(self, p: Scope, name: str) -> Arrays:
        return p.vectors(name, count=self.K, dim=self.d)

    def as_centres(self, entries: Callable[..., Term]) -> Arrays:
        return Arrays((self.d,), entries)

    def partition(self, p: Scope, name: str, sizes: str = "n") -> "Partition":
        """Declare a label for each point. `sizes` is the letter for the sizes of its clusters."""
        labels = p.family(name, self.n, sort=INT, pattern=f"{name}(#1)")
        unnamed = Partition(self, labels)
        named = p.define_family(
            f"{sizes}_k", unnamed.size, self.K, pattern=f"{sizes}_{{#1}}", printed=not self.in_words
        )
        return replace(unnamed, named_size=named)


def declare_points(p: Scope) -> Points:
    n, d, K = p.sizes("n d K")
    return Points(n, d, K, p.vectors("x", count=n, dim=d))


@dataclass(frozen=True)
class Partition:
    """Point i is in cluster `label(i)`. A cluster may be empty."""

    points: Points
    label: Labels
    named_size: Callable[[Term], Term] | None = None

    def member(self, i: Term, k: Term) -> Term:
        return Indicator(Eq(self.label(i), k))

    def total(self, k: Term, value: Callable[[Term], Term]) -> Term:
        """A sum over the points of cluster k."""
        return Sum(self.points.n, lambda i: self.member(i, k) * value(i))

    def size(self, k: Term) -> Term:
        return self.named_size(k) if self.named_size else Sum(self.points.n, lambda i: self.member(i, k))

    def cost(self, centres: Arrays, k: Term) -> Term:
        return self.total(k, lambda i: norm2(self.points.x[i] - centres[k]))

    def point_cost(self, centres: Arrays, i: Term) -> Term:
        return Sum(self.points.K, lambda k: self.member(i, k) * norm2(self.points.x[i] - centres[k]))

    def omega(self, centres: Arrays) -> Term:
        """The centroid objective, Eq. 6 of the homework."""
        return Sum(self.points.K, lambda k: self.cost(centres, k))

    def move_cost(self, old: Arrays, new: Arrays, k: Term) -> Term:
        return self.size(k) * norm2(old[k] - new[k])

    def total_move_cost(self, old: Arrays, new: Arrays) -> Term:
        return Sum(self.points.K, lambda k: self.move_cost(old, new, k))

    def pair_cost(self, k: Term) -> Term:
        n, x = self.points.n, self.points.x
        return Sum(n, lambda i: Sum(n, lambda j: self.member(i, k) * self.member(j, k) * norm2(x[i] - x[j])))

    def mean_pair_cost(self, k: Term) -> Term:
        return Ite(self.size(k) > 0, self.pair_cost(k) / self.size(k), 0)

    def phi(self) -> Term:
        """The pairwise objective, Eq. 4 of the homework. An empty cluster adds nothing."""
        return Sum(self.points.K, lambda k: self.mean_pair_cost(k))

    def centroid(self, k: Term, component: Term) -> Term:
        return self.total(k, lambda i: self.points.x[i][component]) / self.size(k)

    def is_valid(self) -> Term:
        return is_assignment(self.label, self.points.n, self.points.K)

    def is_centroid(self, centres: Arrays, k: Term) -> Term:
        total = Sum(self.points.n, lambda i: self.member(i, k) * self.points.x[i])
        return Implies(self.size(k) > 0, Eq(centres[k], total / self.size(k)))

    def has_centroids(self, centres: Arrays) -> Term:
        """Lloyd's Step 2. The centre of an empty cluster may be anywhere."""
        return Each(self.points.K, lambda k: self.is_centroid(centres, k))

    def is_nearest(self, centres: Arrays) -> Term:
        """Lloyd's Step 1. Ties may be broken in any way."""
        x = self.points.x

        def is_nearest_to(i: Term) -> Term:
            own = norm2(x[i] - centres[self.label(i)])
            return Each(self.points.K, lambda k: own <= norm2(x[i] - centres[k]))

        return And(self.is_valid(), Each(self.points.n, lambda i: is_nearest_to(i)))


def is_below_omega(value: Term, points: Points) -> Term:
    def whatever_the_centres(g: Partition) -> Term:
        return Implies(g.is_valid(), ForAll(CENTRES, lambda nu: value <= g.omega(points.as_centres(nu))))

    return ForAll(INDEX_MAP, lambda g: whatever_the_centres(Partition(points, g)))


def is_below_phi(value: Term, points: Points) -> Term:
    return ForAll(
        INDEX_MAP, lambda h: Implies(Partition(points, h).is_valid(), value <= Partition(points, h).phi())
    )


def is_least_omega(value: Term, points: Points) -> Term:
    def attained_by(f: Partition) -> Term:
        return And(f.is_valid(), Exists(CENTRES, lambda mu: Eq(value, f.omega(points.as_centres(mu)))))

    return And(Exists(INDEX_MAP, lambda f: attained_by(Partition(points, f))), is_below_omega(value, points))
