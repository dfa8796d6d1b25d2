"""The densities of named laws."""

from proofs.kernel.build import PI
from proofs.library.operators.record import Kind, Operator, Signature
from proofs.notation import Term, det, exp, inverse, sqrt
from proofs.notation.arrays import Array, dot

normal_density: Operator = Operator(
    name="normal_density",
    spellings=(),
    signature=Signature((Kind.NUMBER,) * 3, Kind.NUMBER),
    body=lambda x, mean, variance: exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * PI * variance),
    template=r"\mathcal{N}\left(#1; #2, #3\right)",
    lemmas=(),
)


def multivariate_normal(gap: Array, covariance: Array) -> Term:
    """The density at a point that is `gap` away from the mean."""
    height = exp(-dot(gap, inverse(covariance) @ gap) / 2)
    return height / (sqrt(2 * PI) ** gap.shape[0] * sqrt(det(covariance)))
