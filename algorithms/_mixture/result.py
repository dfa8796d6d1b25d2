"""A fitted mixture, with the run that led to it."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.sample_weights import as_sample_weights
from algorithms._inputs.validation import Floats
from algorithms._mixture.distribution import Mixture


@dataclass(frozen=True, eq=False, repr=False)
class MixtureResult(Mixture):
    """A fitted mixture, with the run that led to it.

    Attributes:
        history: the mixture after each iteration, with the start at index 0; n_iter + 1 of them.
        log_likelihoods: the total over the points after each iteration, shape (n_iter,).
        converged: whether the run stopped by its own rule rather than at `max_iter`.
        n_parameters: how many free parameters the model has.
    """

    history: tuple[Mixture, ...]
    log_likelihoods: Floats
    converged: bool
    n_parameters: int | None = field(default=None, kw_only=True)

    @property
    def log_likelihood(self) -> float:
        """The last of `log_likelihoods`."""
        return float(self.log_likelihoods[-1])

    @property
    def n_iter(self) -> int:
        """How many M-steps were taken."""
        return len(self.log_likelihoods)

    def bic(self, X: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the Bayesian information criterion on X, −2 log L + parameters × log n; lower is better."""
        log_likelihood, n, parameters = self._evidence(X, sample_weight)
        return parameters * math.log(n) - 2 * log_likelihood

    def aic(self, X: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return Akaike's information criterion on X, −2 log L + 2 × parameters; lower is better."""
        log_likelihood, _, parameters = self._evidence(X, sample_weight)
        return 2 * parameters - 2 * log_likelihood

    def _evidence(self, X: ArrayLike, sample_weight: ArrayLike | None) -> tuple[float, float, int]:
        if self.n_parameters is None:
            raise ValueError("this result was stored without its number of parameters; fit it again")
        log_densities = self.log_density(X)
        weights = as_sample_weights(sample_weight, len(log_densities))
        return weights.total(log_densities), weights.total(np.ones_like(log_densities)), self.n_parameters

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}(k={len(self.weights)}, log_likelihood={self.log_likelihood:.6g}, "
            f"n_iter={self.n_iter}, converged={self.converged}, floor_active={self.floor_active})"
        )
