"""The densities of named laws."""

from proofs.kernel.build import ZERO
from proofs.kernel.terms import Term
from proofs.library.operators.laws import multivariate_normal, normal_density
from proofs.notation import arrays
from proofs.notation.arrays import Array
from proofs.reader.elaborate import values
from proofs.reader.elaborate.translator import Translator
from proofs.reader.elaborate.values import Identity, Value, scalar, square
from proofs.reader.limits import Misfit


def normal(t: Translator, point: Value, mean: Value, spread: Value) -> Value:
    t.assume("the last argument of a normal density is its variance")
    if isinstance(point, Term) and point is not ZERO:
        result: Term = normal_density(point, scalar(mean, "a mean"), scalar(spread, "a variance"))
        return result
    gap = values.combined(point, mean, Term.__sub__, "subtract")
    if not isinstance(gap, Array):
        return normal_density(scalar(gap, "a point"), 0, scalar(spread, "a variance"))  # type: ignore[no-any-return]
    if len(gap.shape) != 1:
        raise Misfit("a normal density is of a number or a vector")
    if isinstance(spread, Identity):
        spread = arrays.identity(gap.shape[0]) * spread.scale
    return values.within_limits(multivariate_normal(gap, square(spread, "a covariance")))
