"""What EM and CEM share: the family of mixtures they search, where they start, and what they return."""

import warnings
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.validation import Floats, Indices, as_count, as_floats
from algorithms._kmeans.clusters import Clusters
from algorithms._kmeans.distances import predict_nearest
from algorithms._kmeans.lloyd import kmeans
from algorithms._kmeans.seeding import Seed, starting_centers
from algorithms._mixture.covariances import (
    CovarianceModel,
    diagonals,
    floored_matrices,
    has_correlations,
    likeliest_covariances,
)
from algorithms._mixture.distribution import Mixture

MixtureInit: TypeAlias = Literal["k-means", "k-means++", "uniform"] | ArrayLike

# Within these extents, variances and their floors are normal float64 numbers.
_LEAST_EXTENT, _GREATEST_EXTENT = 1e-140, 1e140
_ROUNDING = 1e-8


@dataclass(frozen=True, eq=False, repr=False)
class MixtureResult(Mixture):
    """A fitted mixture, with the run that led to it.

    Attributes:
        history: the mixture after each iteration, with the start at index 0; n_iter + 1 of them.
        log_likelihoods: the total over the points after each iteration, shape (n_iter,).
        converged: whether the run stopped by its own rule rather than at `max_iter`.
    """

    history: tuple[Mixture, ...]
    log_likelihoods: Floats
    converged: bool

    @property
    def log_likelihood(self) -> float:
        """The last of `log_likelihoods`."""
        return float(self.log_likelihoods[-1])

    @property
    def n_iter(self) -> int:
        """How many M-steps were taken."""
        return len(self.log_likelihoods)

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}(k={len(self.weights)}, log_likelihood={self.log_likelihood:.6g}, "
            f"n_iter={self.n_iter}, converged={self.converged}, floor_active={self.floor_active})"
        )


@dataclass(frozen=True, eq=False)
class Family:
    """The mixtures that one run may choose from. The floor stays fixed, so that every step climbs."""

    model: CovarianceModel
    equal_weights: bool
    floor: Floats

    def likeliest(self, sizes: Floats, means: Floats, spreads: Floats, previous: Mixture) -> Mixture:
        """Take the M-step, given each component's weighted size, mean and covariance."""
        shares = sizes / sizes.sum()
        if not sizes.all():
            kept = previous.covariances if spreads.ndim == 3 else diagonals(previous._covariances.values)
            spreads = np.where(sizes.reshape(-1, *[1] * (spreads.ndim - 1)) > 0, spreads, kept)
        weights = np.full(len(sizes), 1 / len(sizes)) if self.equal_weights else shares
        return Mixture(weights, means, likeliest_covariances(self.model, spreads, shares, self.floor))


def cluster_spreads(X: Floats, labels: Indices, means: Floats, model: CovarianceModel) -> Floats:
    """Return each cluster's covariance about its given mean, as matrices if the model needs them."""
    spreads = []
    for label, mean in enumerate(means):
        offsets = X[labels == label] - mean
        scatter = offsets.T @ offsets if has_correlations(model) else np.einsum("ij,ij->j", offsets, offsets)
        spreads.append(scatter / max(len(offsets), 1))
    return np.array(spreads)


def starting_means(X: Floats, k: int, init: MixtureInit, n_init: int, rng: Seed) -> list[Floats]:
    """Return the means that each of the `n_init` runs starts from."""
    if isinstance(init, str) and init not in ("k-means", "k-means++", "uniform"):
        raise ValueError(f"init must be 'k-means', 'k-means++', 'uniform' or an array of means, not {init!r}")
    if isinstance(init, str) and init == "k-means":
        generator = np.random.default_rng(rng)
        return [kmeans(X, k, rng=generator).centers for _ in range(as_count(n_init, "n_init"))]
    starts = starting_centers(X, k, init, n_init, rng)
    if np.abs(starts - X[0]).max() > _GREATEST_EXTENT:
        raise ValueError(f"init is out of range: a mean lies more than {_GREATEST_EXTENT:g} from the points")
    return list(starts)


def start(
    X: Floats, means: Floats, model: CovarianceModel, equal_weights: bool, floor: float
) -> tuple[Family, Mixture]:
    """Start from equal weights and the covariance of the points about their nearest means."""
    k = len(means)
    labels = predict_nearest(X, means)
    shares = np.bincount(labels, minlength=k) / len(X)
    centroids = Clusters(X - X[0], labels[None], k).means(previous=means[None])[0]
    within = shares @ cluster_spreads(X - X[0], labels, centroids, "diagonal")
    family = Family(model, equal_weights, _least_variances(X, within, floor))
    pooled = np.tensordot(shares, cluster_spreads(X, labels, means, model), axes=1)[None]
    return family, Mixture(
        np.full(k, 1 / k), means, likeliest_covariances(model, pooled, np.ones(1), family.floor)
    )


def _least_variances(X: Floats, within: Floats, floor: float) -> Floats:
    """Scale the floor by each feature's variance within clusters, which distant groups do not inflate."""
    scales = np.where(within > _LEAST_EXTENT**2, within, (X - X[0]).var(axis=0))
    scales = np.where(scales > 0, scales, scales[scales > 0].min() if scales.any() else 1.0)
    resolution = np.spacing(np.abs(X).max(axis=0) * (np.ptp(X, axis=0) > 0))
    least: Floats = np.maximum(floor * scales, resolution**2).clip(min=np.finfo(float).tiny)
    return least


def with_given_parameters(
    mixture: Mixture, family: Family, weights: ArrayLike | None, covariances: ArrayLike | None
) -> Mixture:
    """Replace the starting weights and covariances by the caller's own, where given."""
    k, d = mixture.means.shape
    if family.equal_weights and weights is not None:
        raise ValueError("init_weights cannot be given with equal_weights=True, which holds each at 1/k")
    return Mixture(
        mixture.weights if weights is None else _as_weights(weights, k),
        mixture.means,
        mixture._covariances
        if covariances is None
        else floored_matrices(_as_covariances(covariances, (k, d, d)), family.floor),
    )


def _as_weights(values: ArrayLike, k: int) -> Floats:
    weights = as_floats(values, "init_weights")
    if weights.shape != (k,) or weights.min() < 0 or abs(weights.sum() - 1) > 1e-6:
        raise ValueError(f"init_weights must be k = {k} non-negative numbers that sum to 1, not {weights}")
    return weights / float(weights.sum())


def _as_covariances(values: ArrayLike, shape: tuple[int, int, int]) -> Floats:
    matrices = as_floats(values, "init_covariances")
    if matrices.shape != shape:
        raise ValueError(f"init_covariances must have shape (k, d, d) = {shape}, not {matrices.shape}")
    for index, matrix in enumerate(matrices):
        slack = _ROUNDING * np.abs(matrix).max()
        if np.abs(matrix - matrix.T).max() > slack or np.linalg.eigvalsh(matrix)[0] < -slack:
            raise ValueError(f"init_covariances[{index}] is not symmetric and positive semi-definite")
    return matrices


def check_range(X: Floats, model: CovarianceModel) -> None:
    """Refuse features whose variances float64 cannot hold."""
    with np.errstate(over="ignore"):
        extents = np.ptp(X, axis=0)
    # A model with one variance for all features needs only the widest to be in range.
    columns = [int(extents.argmax())] if model in ("spherical", "identity") else range(len(extents))
    for column in columns:
        if extents[column] > 0 and not _LEAST_EXTENT <= extents[column] <= _GREATEST_EXTENT:
            raise ValueError(
                f"column {column} of X spans {extents[column]:.3g}, outside the range {_LEAST_EXTENT:g} to "
                f"{_GREATEST_EXTENT:g} in which float64 can hold its variances; rescale it"
            )


def warn_if_degenerate(result: MixtureResult, unused: int) -> None:
    """Tell the caller of `gaussian_mixture` or `cem` about an active floor and about unused components."""
    if result.floor_active:
        message = (
            "the covariance floor is active: some component's points are (nearly) equal or collinear, "
            "so the log-likelihood depends on `floor`"
        )
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    if unused:
        message = f"{unused} of k = {len(result.weights)} components ended with no points; try another init"
        warnings.warn(message, RuntimeWarning, stacklevel=3)
