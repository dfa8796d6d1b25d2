"""The normal density in d dimensions, its sign and its logarithm."""

from proofs.kernel.theorem import Theorem, axiom
from proofs.library.exponentials import exp_positive, log_of_inverse, log_of_product, log_of_root, log_unique
from proofs.library.powers import real_power
from proofs.library.reals import inverse_sign, product_positive, root_sign
from proofs.notation import PI, And, Array, Eq, Term, definite, det, dot, exp, inverse, log, sqrt, symmetric
from proofs.tactics import Proof, lemma
from proofs.tactics.rules import at


def form(matrix: Array, vector: Array) -> Term:
    """vᵀAv."""
    return dot(vector, matrix @ vector)


def is_covariance(matrix: Array) -> Term:
    return And(symmetric(matrix), definite(matrix))


def _density(d: Term, distance: Term, volume: Term) -> Term:
    return exp(-distance / 2) / sqrt((2 * PI) ** d * volume)


def density(x: Array, mean: Array, covariance: Array) -> Term:
    return _density(x.shape[0], form(inverse(covariance), x - mean), det(covariance))


def log_density(x: Array, mean: Array, covariance: Array) -> Term:
    return -(x.shape[0] * log(2 * PI) + log(det(covariance)) + form(inverse(covariance), x - mean)) / 2


def positive_determinant(covariance: Array) -> Theorem:
    """If it is definite, its determinant is positive."""
    return at(axiom("det-positive"), covariance.shape[0], covariance)


@lemma
def normaliser(p: Proof) -> Theorem:
    d = p.integer("d")
    power = (2 * PI) ** d
    circle = p.prove(2 * PI > 0, axiom("pi-bounds"))
    as_exponential = p.use(real_power(2 * PI, d), circle)
    positive = p.prove(power > 0, as_exponential, exp_positive(d * log(2 * PI)))
    facts = p.use(log_unique(power, d * log(2 * PI)), as_exponential), log_of_root(power), root_sign(power)
    halved = Eq(log(sqrt(power)), d / 2 * log(2 * PI))
    return p.prove(And(2 * PI > 0, power > 0, sqrt(power) > 0, halved), circle, positive, *facts)


@lemma
def divisor_positive(p: Proof) -> Theorem:
    """The density has a value if the determinant, `volume`, is positive."""
    d, volume = p.integer("d"), p.real("volume")
    p.given(volume > 0)
    square = (2 * PI) ** d * volume
    facts = normaliser(d), product_positive((2 * PI) ** d, volume), root_sign(square)
    return p.prove(And(2 * PI > 0, square > 0, sqrt(square) > 0), *facts)


@lemma
def _logarithm(p: Proof) -> Theorem:
    d, (distance, volume) = p.integer("d"), p.reals("distance volume")
    p.given(volume > 0)
    power, bell, value = (2 * PI) ** d, exp(-distance / 2), _density(d, distance, volume)
    root = sqrt(power * volume)
    facts = [normaliser(d), p.use(divisor_positive(d, volume)), exp_positive(-distance / 2)]
    facts += [p.use(log_unique(bell, -distance / 2)), inverse_sign(root), log_of_inverse(root)]
    facts += [product_positive(bell, 1 / root), log_of_product(bell, 1 / root), log_of_product(power, volume)]
    facts += [log_of_root(power), log_of_root(power * volume)]
    return p.prove(And(value > 0, Eq(log(value), -(d * log(2 * PI) + log(volume) + distance) / 2)), *facts)


def logarithm(x: Array, mean: Array, covariance: Array) -> Theorem:
    """If the determinant is positive, then so is the density, and its logarithm is `log_density`."""
    return _logarithm(x.shape[0], form(inverse(covariance), x - mean), det(covariance))
