"""Normal densities with identity covariances (H1) and equal weights (H2)."""

from dataclasses import dataclass

from proofs.catalogue.cem.model import Model
from proofs.catalogue.kmeans.partition import Partition, Points
from proofs.catalogue.kmeans.words import declare_clustering
from proofs.catalogue.normal.density import normaliser
from proofs.kernel.theorem import Theorem
from proofs.library.exponentials import (
    exp_positive,
    log_of_inverse,
    log_of_product,
    log_unique,
)
from proofs.library.reals import inverse_sign, product_positive
from proofs.notation import PI, And, Arrays, Each, Eq, Term, exp, log, norm2, sqrt
from proofs.tactics import Proof, lemma


def _density(squared_distance: Term, d: Term) -> Term:
    return exp(-squared_distance / 2) / sqrt((2 * PI) ** d)


def log_peak(K: Term, d: Term) -> Term:
    return -log(K) - d / 2 * log(2 * PI)


@dataclass(frozen=True)
class Setting:
    """Examples, a partition G of them, and weights that meet H2."""

    points: Points
    G: Partition
    weights: Term
    valid: Term
    uniform: Term

    def model(self, p: Proof, means: Arrays, name: str = "P") -> Model:
        """The normal densities with these means, under H1."""
        n, K, x = self.points.n, self.points.K, self.points.x
        density = p.define_family(
            name,
            lambda i, k: _density(norm2(x[i] - means[k]), self.points.d),
            n,
            K,
            pattern=rf"{name}(x_{{#1}} \mid #2)",
        )
        return Model(n, K, self.weights, density)

    def log_joints(self, p: Proof, model: Model, means: Arrays) -> Theorem:
        points = self.points
        with p.each("i", points.n) as i, p.each("k", points.K) as k:
            distance, joint = norm2(points.x[i] - means[k]), model.joint(i, k)
            law = p.use(
                _log_joint(points.K, points.d, self.weights[k], distance), p.at(self.uniform, k), only=True
            )
            logarithm = Eq(log(joint), -distance / 2 + log_peak(points.K, points.d))
            p.have(And(joint > 0, logarithm), "H1, H2 and the laws of logarithms", law, only=True)
        return p.last

    def definedness(self, p: Proof, *all_means: Arrays) -> list[Theorem]:
        """The densities with these means are defined, and so are their complete log-likelihoods."""
        finite = [p.use(_all_positive(mu=means), self.valid, self.uniform, only=True) for means in all_means]
        return [normaliser(self.points.d), *finite]


def declare_setting(p: Proof) -> Setting:
    points = declare_clustering(p)
    G, weights = points.partition(p, "G"), p.family("pi", points.K)
    valid, uniform = p.given(G.is_valid()), p.given(Each(points.K, lambda k: Eq(weights[k], 1 / points.K)))
    return Setting(points, G, weights, valid, uniform)


@lemma
def _log_joint(p: Proof) -> Theorem:
    K, d = p.sizes("K d")
    weight, distance = p.reals("weight distance")
    p.given(Eq(weight, 1 / K))
    root, bell, density = sqrt((2 * PI) ** d), exp(-distance / 2), _density(distance, d)
    facts = [normaliser(d), exp_positive(-distance / 2), p.use(log_unique(bell, -distance / 2))]
    facts += [law(value) for law in (inverse_sign, log_of_inverse) for value in (K, root)]
    facts += [
        law(*pair)
        for law in (product_positive, log_of_product)
        for pair in ((bell, 1 / root), (weight, density))
    ]
    return p.prove(
        And(weight * density > 0, Eq(log(weight * density), -distance / 2 + log_peak(K, d))), *facts
    )


@lemma
def _all_positive(p: Proof) -> Theorem:
    setting = declare_setting(p)
    mu = setting.points.centres(p, "mu")
    model = setting.model(p, mu)
    return p.prove(model.allows(setting.G.label), setting.log_joints(p, model, mu), setting.valid, only=True)
