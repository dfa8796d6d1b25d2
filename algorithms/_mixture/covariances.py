"""The covariances of a mixture's components, each kept with the factor that whitens it.

Offsets from the components' means have shape (k, d, n) throughout.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np

from algorithms._inputs.validation import Floats

CovarianceModel: TypeAlias = Literal["full", "tied", "diagonal", "spherical", "identity"]


def as_covariance_model(name: str) -> CovarianceModel:
    """Return the model with this name, or with scikit-learn's spelling of it."""
    models: tuple[CovarianceModel, ...] = get_args(CovarianceModel)
    for model in models:
        if model == ("diagonal" if name == "diag" else name):
            return model
    raise ValueError(f"covariance must be one of {', '.join(map(repr, models))}, not {name!r}")


def has_correlations(model: CovarianceModel) -> bool:
    """Say whether the model needs whole matrices, rather than their diagonals."""
    return model in ("full", "tied")


@dataclass(frozen=True, eq=False, repr=False)
class Covariances:
    """One covariance for each component, or a single one that they share.

    Attributes:
        values: matrices of shape (k or 1, d, d), or diagonals of shape (k or 1, d).
        whiteners: W with W Σ Wᵀ = I, in the same shape.
        log_determinants: shape (k or 1,).
        floored: how many variances, along their own axes, the floor raised.
    """

    values: Floats
    whiteners: Floats
    log_determinants: Floats
    floored: int

    @property
    def matrices(self) -> Floats:
        """The covariances, shape (k or 1, d, d)."""
        return self.values if self.values.ndim == 3 else self.values[:, None] * np.eye(self.values.shape[1])

    def mahalanobis(self, offsets: Floats) -> Floats:
        """Return (x − μ)ᵀ Σ⁻¹ (x − μ), shape (k, n)."""
        white = self.whiteners @ offsets if self.values.ndim == 3 else self.whiteners[:, :, None] * offsets
        distances: Floats = np.einsum("kdn,kdn->kn", white, white)
        return distances

    def colour(self, noise: Floats, component: int) -> Floats:
        """Give rows of standard normal noise the covariance of one component."""
        whitener = self.whiteners[component % len(self.whiteners)]
        coloured: Floats = np.linalg.solve(whitener, noise.T).T if whitener.ndim == 2 else noise / whitener
        return coloured


def diagonals(values: Floats) -> Floats:
    """Return the variances, shape (k, d), of matrices or of diagonals."""
    return values.diagonal(axis1=1, axis2=2) if values.ndim == 3 else values


def likeliest_covariances(
    model: CovarianceModel, spreads: Floats, shares: Floats, floor: Floats
) -> Covariances:
    """Return the model's likeliest covariances among those with Σ ⪰ diag(floor).

    Raising eigenvalues to the floor solves that constrained problem exactly, so EM and CEM still climb;
    adding a constant to the diagonal would not.

    Args:
        spreads: each component's own covariance, as matrices if the model has correlations.
        shares: each component's share of the points.
        floor: the least variance of each feature.
    """
    match model:
        case "full":
            return floored_matrices(spreads, floor)
        case "tied":
            return floored_matrices(np.tensordot(shares, spreads, axes=1)[None], floor)
        case "diagonal":
            return _floored_diagonals(spreads, floor)
        case "spherical":
            return _floored_diagonals(spreads.mean(axis=1, keepdims=True), np.full_like(floor, floor.mean()))
        case "identity":
            return _floored_diagonals(np.ones((1, len(floor))), np.zeros_like(floor))


def floored_matrices(matrices: Floats, floor: Floats) -> Covariances:
    """Raise each eigenvalue to 1, in the units where the floor is the identity."""
    unit = np.sqrt(floor)
    matrices = (matrices + matrices.mT) / 2
    variances, axes = np.linalg.eigh(matrices / unit / unit[:, None])
    shortfall = np.maximum(1 - variances, 0)
    variances = np.maximum(variances, 1)
    lift = axes * unit[:, None] * np.sqrt(shortfall)[:, None]
    return Covariances(
        values=matrices + lift @ lift.mT,
        whiteners=np.ascontiguousarray(axes.mT / np.sqrt(variances)[:, :, None] / unit),
        log_determinants=np.log(variances).sum(axis=1) + np.log(floor).sum(),
        floored=int(np.count_nonzero(shortfall)),
    )


def _floored_diagonals(variances: Floats, floor: Floats) -> Covariances:
    raised = np.maximum(variances, floor)
    return Covariances(
        raised, 1 / np.sqrt(raised), np.log(raised).sum(axis=1), int(np.count_nonzero(variances < floor))
    )
