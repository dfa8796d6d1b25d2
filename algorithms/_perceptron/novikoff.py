"""The radius and the best margin of a sample, and Novikoff's bound on the perceptron's updates."""

import math
import sys
from dataclasses import dataclass, replace
from decimal import Context, Decimal, localcontext
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from algorithms._geometry.rational import cleared, combination, dot
from algorithms._inputs.labels import as_signs
from algorithms._inputs.validation import Floats, Indices, as_matrix, read_only
from algorithms._perceptron.nearest_point import approximate_weights, exact_weights

# Exact arithmetic takes milliseconds on this many entries, and up to seconds at this rank.
_ALWAYS_EXACT_SIZE = 300
_LARGEST_EXACT_RANK = 21
_ACCURACY = 1e-8


@dataclass(frozen=True, eq=False, repr=False)
class NovikoffBound:
    """Novikoff's bound (R / rho)^2, with the bias as one more coordinate: x becomes (x, 1).

    Attributes:
        radius: R, the length of the longest (x, 1).
        margin: rho, the least y (weights.x + bias); 0 if no separator was found.
        bound: the most updates that the perceptron can make from zero; infinite without a separator.
        weights, bias: the best separator, which together have length 1; or zero without one.
        support, support_weights: rows and convex weights that combine the vectors y (x, 1) into one
            of length rho, which shows that no separator does better.
        exact: whether the problem was solved in rational arithmetic and only then rounded.
    """

    radius: float
    margin: float
    bound: float
    weights: Floats
    bias: float
    support: Indices
    support_weights: Floats
    exact: bool

    @property
    def separable(self) -> bool:
        """Whether a separator was found."""
        return bool(self.bias or self.weights.any())

    def __repr__(self) -> str:
        return f"NovikoffBound(radius={self.radius:.6g}, margin={self.margin:.6g}, bound={self.bound:.6g})"


def novikoff_bound(X: ArrayLike, y: ArrayLike, *, fit_bias: bool = True) -> NovikoffBound:
    """Find the best separator of the rows of `X` by their two classes `y`, and the bound it gives.

    Small samples are solved exactly, and so are those with up to 20 features that floating point
    cannot settle to eight digits. Otherwise the margin is one that the separator attains in spite of
    rounding, so the bound can only be too large.
    """
    X = as_matrix(X)
    signs, _ = as_signs(y, len(X))
    vectors = signs[:, None] * np.column_stack([X, np.full(len(X), float(fit_bias))])
    estimate, settled = _in_floating_point(vectors)
    if vectors.size <= _ALWAYS_EXACT_SIZE or (not settled and min(vectors.shape) <= _LARGEST_EXACT_RANK):
        with localcontext(Context(prec=30)):
            return _exactly(vectors, estimate)
    return estimate


def _in_floating_point(vectors: Floats) -> tuple[NovikoffBound, bool]:
    """Return an estimate, and whether its separator and its support agree on the margin."""
    scale = float(np.abs(vectors).max()) or 1.0
    vectors = vectors / scale
    radius = float(np.linalg.norm(vectors, axis=1).max())
    support, support_weights = approximate_weights(vectors)
    # The nearest point has the separator's direction too, but loses its digits when the margin is small.
    separator = np.linalg.lstsq(vectors[support], np.ones(len(support)))[0].astype(np.float64)
    separator /= math.hypot(*separator) or 1.0
    rounding = 2 * (vectors.shape[1] + 2) * sys.float_info.epsilon * radius
    margin = float((vectors @ separator).min()) - rounding
    if not margin > 0:
        margin, separator = 0.0, np.zeros_like(separator)
    estimate = NovikoffBound(
        radius=radius * scale,
        margin=margin * scale,
        bound=(radius / margin) ** 2 if margin else math.inf,
        weights=read_only(separator[:-1]),
        bias=float(separator[-1]),
        support=read_only(np.sort(support)),
        support_weights=read_only(support_weights[np.argsort(support)]),
        exact=False,
    )
    return estimate, margin > (1 - _ACCURACY) * math.hypot(*(support_weights @ vectors[support]))


def _exactly(vectors: Floats, estimate: NovikoffBound) -> NovikoffBound:
    integers, scale = cleared([list(map(Fraction, row)) for row in vectors.tolist()])
    guess = dict(zip(estimate.support.tolist(), map(Fraction, estimate.support_weights), strict=True))
    weights = dict(sorted(exact_weights(integers, guess).items()))
    point = combination(list(weights.values()), (integers[i] for i in weights))
    squared_margin = dot(point, point)
    length = _decimal(squared_margin).sqrt()
    separator = np.array([float(_decimal(value) / (length or 1)) for value in point])
    squared_radius = max(dot(row, row) for row in integers)
    return replace(
        estimate,
        margin=float(length / scale),
        bound=float(_decimal(squared_radius / squared_margin)) if squared_margin else math.inf,
        weights=read_only(separator[:-1]),
        bias=float(separator[-1]),
        support=read_only(np.array(list(weights))),
        support_weights=read_only(np.array(list(weights.values()), dtype=np.float64)),
        exact=True,
    )


def _decimal(value: Fraction) -> Decimal:
    """Round to a decimal, whose range, unlike a float's, holds the squares of all floats."""
    return Decimal(value.numerator) / value.denominator
