"""What EM and CEM share: checking the sample, and choosing among the runs."""

import warnings
from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.columns import column_names
from algorithms._inputs.sample_weights import as_sample_weights
from algorithms._inputs.validation import as_matrix
from algorithms._mixture.covariances import CovarianceModel
from algorithms._mixture.family import Sample
from algorithms._mixture.result import MixtureResult
from algorithms._mixture.starts import GREATEST_EXTENT, LEAST_EXTENT

ResultT = TypeVar("ResultT", bound=MixtureResult)


def as_sample(X: ArrayLike, sample_weight: ArrayLike | None, model: CovarianceModel) -> Sample:
    """Check the points and their weights, and refuse features whose variances float64 cannot hold."""
    points = as_matrix(X)
    with np.errstate(over="ignore"):
        extents = np.ptp(points, axis=0)
    # A model with one variance for all features needs only the widest to be in range.
    columns = [int(extents.argmax())] if model in ("spherical", "identity") else range(len(extents))
    for column in columns:
        if extents[column] > 0 and not LEAST_EXTENT <= extents[column] <= GREATEST_EXTENT:
            raise ValueError(
                f"column {column} of X spans {extents[column]:.3g}, outside the range {LEAST_EXTENT:g} to "
                f"{GREATEST_EXTENT:g} in which float64 can hold its variances; rescale it"
            )
    return Sample(points, *as_sample_weights(sample_weight, len(points)), column_names(X))


def best_run(runs: Iterable[ResultT]) -> ResultT:
    """Return the likeliest of the runs with the fewest variances on the floor.

    A collapsed component's likelihood is as large as the floor lets it be, and says nothing of the fit.
    Counting the variances still tells runs apart when a constant or collinear column floors them all.
    """
    return max(runs, key=lambda run: (-run._covariances.floored, run.log_likelihood))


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
