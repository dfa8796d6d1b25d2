"""The sample that a mixture is fitted to, and the family of mixtures that the M-step chooses from."""

from dataclasses import dataclass

import numpy as np

from algorithms._inputs.columns import Names
from algorithms._inputs.sample_weights import total_mass
from algorithms._inputs.validation import Floats, Indices
from algorithms._mixture.covariances import (
    CovarianceModel,
    diagonals,
    has_correlations,
    likeliest_covariances,
)
from algorithms._mixture.distribution import Mixture


@dataclass(frozen=True, eq=False)
class Sample:
    """Points whose weights are `unit` times their `masses`, which are None if they are all equal."""

    X: Floats
    masses: Floats | None
    unit: float
    names: Names

    @property
    def mass(self) -> float:
        """The sum of the masses."""
        return total_mass(self.masses, len(self.X))

    def without_weightless(self) -> "Sample":
        """Return the points that count."""
        if self.masses is None or self.masses.all():
            return self
        return Sample(self.X[self.masses > 0], self.masses[self.masses > 0], self.unit, self.names)

    def cluster_sizes(self, labels: Indices, k: int) -> Floats:
        """Return each cluster's mass."""
        return np.bincount(labels, self.masses, k).astype(np.float64)

    def cluster_spreads(self, labels: Indices, means: Floats, model: CovarianceModel) -> Floats:
        """Return each cluster's covariance about its given mean, as matrices if the model needs them."""
        spreads = []
        for label, (mean, size) in enumerate(zip(means, self.cluster_sizes(labels, len(means)), strict=True)):
            own = labels == label
            offsets = self.X[own] - mean
            weighted = offsets if self.masses is None else offsets * self.masses[own, None]
            scatter = (
                weighted.T @ offsets if has_correlations(model) else np.einsum("ij,ij->j", weighted, offsets)
            )
            spreads.append(scatter / (size or 1))
        return np.array(spreads)


@dataclass(frozen=True, eq=False)
class Family:
    """The mixtures that a fit may choose from. The floor stays fixed, so that every step climbs."""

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
        covariances = likeliest_covariances(self.model, spreads, shares, self.floor)
        return Mixture(weights, means, covariances, feature_names=previous.feature_names)

    def n_parameters(self, k: int) -> int:
        """Count the free parameters of a mixture with k components."""
        d = len(self.floor)
        matrix = d * (d + 1) // 2
        spread = {"full": k * matrix, "tied": matrix, "diagonal": k * d, "spherical": k, "identity": 0}
        return k * d + spread[self.model] + (0 if self.equal_weights else k - 1)
