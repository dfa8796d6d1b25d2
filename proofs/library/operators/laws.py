"""Named laws. Each density is the formula on its support, and the rates are not scales."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from proofs.kernel.build import ONE, PI, TRUE, UNBOUNDED, ZERO
from proofs.library.operators.counting import beta, binomial, factorial
from proofs.library.operators.record import Kind, Operator, Signature
from proofs.notation import And, Product, Sum, Term, det, exp, gamma, inverse, sqrt
from proofs.notation.arrays import Array, dot
from proofs.notation.templates import arity


@dataclass(frozen=True)
class Law:
    """`density` takes the point and then the parameters. `support` and `allows` take the parameters."""

    density: Operator
    support: Callable[..., tuple[Term, Term]]
    allows: Callable[..., Term]
    is_discrete: bool = False

    @property
    def parameters(self) -> int:
        return len(self.density.signature.parameters) - 1


def _density(name: str, spellings: str, template: str, body: Callable[..., Term]) -> Operator:
    signature = Signature((Kind.NUMBER,) * arity(template), Kind.NUMBER)
    return Operator(name, tuple(spellings.split()), signature, body, template, lemmas=())


def _positive(*parameters: Term) -> Term:
    return And(*(parameter > 0 for parameter in parameters))


_LAWS = (
    Law(
        _density(
            "normal",
            "n normal norm gauss gaussian",
            r"\mathcal{N}\left(#1; #2, #3\right)",
            lambda x, mean, variance: exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * PI * variance),
        ),
        support=lambda mean, variance: (UNBOUNDED, UNBOUNDED),
        allows=lambda mean, variance: TRUE if variance.op == "number" else variance > 0,
    ),
    Law(
        _density(
            "uniform", "u uni unif uniform", r"\mathrm{U}\left(#1; #2, #3\right)", lambda x, a, b: 1 / (b - a)
        ),
        support=lambda a, b: (a, b),
        allows=lambda a, b: a < b,
    ),
    Law(
        _density(
            "exponential",
            "exp expo expon exponential",
            r"\mathrm{Exp}\left(#1; #2\right)",
            lambda x, rate: rate * exp(-rate * x),
        ),
        support=lambda rate: (ZERO, UNBOUNDED),
        allows=_positive,
    ),
    Law(
        _density(
            "gamma",
            "ga gam gamma",
            r"\mathrm{Gam}\left(#1; #2, #3\right)",
            lambda x, shape, rate: rate**shape / gamma(shape) * x ** (shape - 1) * exp(-rate * x),
        ),
        support=lambda shape, rate: (ZERO, UNBOUNDED),
        allows=_positive,
    ),
    Law(
        _density(
            "beta",
            "bet beta",
            r"\mathrm{Beta}\left(#1; #2, #3\right)",
            lambda x, a, b: x ** (a - 1) * (1 - x) ** (b - 1) / beta(a, b),
        ),
        support=lambda a, b: (ZERO, ONE),
        allows=_positive,
    ),
    Law(
        _density(
            "bernoulli",
            "ber bern bernoulli",
            r"\mathrm{Bern}\left(#1; #2\right)",
            lambda x, p: p**x * (1 - p) ** (1 - x),
        ),
        support=lambda p: (ZERO, ONE),
        allows=lambda p: And(p >= 0, p <= 1),
        is_discrete=True,
    ),
    Law(
        _density(
            "binomial",
            "bin binom binomial",
            r"\mathrm{Bin}\left(#1; #2, #3\right)",
            lambda k, n, p: binomial(n, k) * p**k * (1 - p) ** (n - k),
        ),
        support=lambda n, p: (ZERO, n),
        allows=lambda n, p: And(n >= 0, p >= 0, p <= 1),
        is_discrete=True,
    ),
    Law(
        _density(
            "poisson",
            "po poi pois poiss poisson",
            r"\mathrm{Poisson}\left(#1; #2\right)",
            lambda k, mean: exp(-mean) * mean**k / factorial(k),
        ),
        support=lambda mean: (ZERO, UNBOUNDED),
        allows=_positive,
        is_discrete=True,
    ),
)
LAWS: Mapping[str, Law] = MappingProxyType({law.density.name: law for law in _LAWS})


def multivariate_normal(gap: Array, covariance: Array) -> Term:
    """The density at a point that is `gap` away from the mean."""
    height = exp(-dot(gap, inverse(covariance) @ gap) / 2)
    return height / (sqrt(2 * PI) ** gap.shape[0] * sqrt(det(covariance)))


def normal_with_precision(gap: Array, precision: Array) -> Term:
    return exp(-dot(gap, precision @ gap) / 2) * sqrt(det(precision)) / sqrt(2 * PI) ** gap.shape[0]


def categorical(one_hot: Array, chances: Array) -> Term:
    return Product(one_hot.shape[0], lambda k: chances[k] ** one_hot[k])


def dirichlet(point: Array, counts: Array) -> Term:
    size = point.shape[0]
    scale = gamma(Sum(size, lambda k: counts[k])) / Product(size, lambda k: gamma(counts[k]))
    return scale * Product(size, lambda k: point[k] ** (counts[k] - 1))
