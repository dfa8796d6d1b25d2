"""How much each row counts: a weight of 2 stands for two copies of it, and 0 leaves it out."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.validation import Floats, as_floats


class SampleWeights(NamedTuple):
    """Row i weighs `unit * masses[i]`. The masses are below 2, or None if every row weighs the same."""

    masses: Floats | None
    unit: float

    def total(self, values: Floats) -> float:
        """Return the weighted sum of one value for each row."""
        return self.unit * weighted_sum(values, self.masses)


def as_sample_weights(values: ArrayLike | None, n_rows: int) -> SampleWeights:
    """Check the weights, and take out their scale so that it cannot overflow a sum."""
    if values is None:
        return SampleWeights(None, 1.0)
    weights = as_floats(values, "sample_weight")
    if weights.shape != (n_rows,):
        raise ValueError(f"X has {n_rows} rows but sample_weight has shape {weights.shape}")
    least, greatest = float(weights.min()), float(weights.max())
    if least < 0:
        raise ValueError(
            f"sample_weight must not be negative, but sample_weight[{weights.argmin()}] is {least}"
        )
    if greatest == 0:
        raise ValueError("sample_weight is zero for every row")
    if least == greatest:
        return SampleWeights(None, greatest)
    unit = math.ldexp(0.5, math.frexp(greatest)[1])  # Dividing by a power of two rounds nothing.
    return SampleWeights(weights / unit, unit)


def weighted_sum(values: Floats, masses: Floats | None) -> float:
    """Return ∑ mass × value, in which a row of mass 0 adds nothing even if its value is infinite."""
    return float(values.sum() if masses is None else masses @ np.where(masses > 0, values, 0))


def total_mass(masses: Floats | None, n_rows: int) -> float:
    """Return the sum of the masses."""
    return float(n_rows if masses is None else masses.sum())
