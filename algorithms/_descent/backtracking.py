"""Backtracking line search under Armijo's condition, and a gradient descent that uses it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from algorithms._inputs.arguments import as_between
from algorithms._inputs.validation import Floats, as_count, as_floats, as_tolerance, read_only

Objective = Callable[[Floats], float]
Gradient = Callable[[Floats], ArrayLike]
StopReason = Literal["gradient within tol", "no step lowers f", "max_iter reached"]


@dataclass(frozen=True, eq=False, repr=False)
class LineSearchResult:
    """A search from `start` along `direction` for a step t with f(x + t d) <= f(x) + armijo t slope.

    Attributes:
        step: the last of the `trials` if it met the condition, and 0 if none did.
        point, value: where that step leads, and f there.
        trials, trial_values: every step tried, in order, and f at each.
        slope: the inner product of the gradient and the direction.
    """

    step: float
    point: Floats
    value: float
    trials: Floats
    trial_values: Floats
    start: Floats
    start_value: float
    direction: Floats
    slope: float
    armijo: float

    @property
    def accepted(self) -> bool:
        """Whether some step met the condition."""
        return self.step > 0

    def __repr__(self) -> str:
        return f"LineSearchResult(step={self.step:.6g}, value={self.value:.6g}, n_trials={len(self.trials)})"


@dataclass(frozen=True, eq=False, repr=False)
class DescentResult:
    """A run of gradient descent.

    Attributes:
        points, values, gradient_norms: the start and every iterate, with f and |grad f| at each.
        searches: the line search that led to each iterate.
    """

    points: Floats
    values: Floats
    gradient_norms: Floats
    searches: tuple[LineSearchResult, ...]
    stop_reason: StopReason

    @property
    def point(self) -> Floats:
        """The last iterate."""
        return self.points[-1, ...]

    @property
    def value(self) -> float:
        """f at the last iterate."""
        return float(self.values[-1])

    @property
    def n_iter(self) -> int:
        """The number of steps taken."""
        return len(self.searches)

    @property
    def converged(self) -> bool:
        """Whether the gradient's norm came within the tolerance."""
        return self.stop_reason == "gradient within tol"

    def __repr__(self) -> str:
        return (
            f"DescentResult(value={self.value:.6g}, n_iter={self.n_iter}, stop_reason={self.stop_reason!r})"
        )


def backtracking_line_search(
    f: Objective,
    gradient: Gradient | ArrayLike,
    x: ArrayLike,
    direction: ArrayLike | None = None,
    *,
    step: float = 1.0,
    shrink: float = 0.5,
    armijo: float = 1e-4,
    max_trials: int = 10_000,
) -> LineSearchResult:
    """Multiply `step` by `shrink` until it lowers `f` by at least `armijo` of what the slope promises.

    `gradient` is a function or its value at `x`, and `direction` defaults to its negative. A trial
    where `f` is NaN or infinite, as outside its domain, is rejected like any other. The search gives
    up once the step is too small to move `x`.
    """
    step = as_between(step, "step", 0)
    shrink, armijo = as_between(shrink, "shrink", 0, 1), as_between(armijo, "armijo", 0, 1)
    max_trials = as_count(max_trials, "max_trials")
    x, start_value = _start(f, x)
    slopes = _shaped_like(x, gradient(x) if callable(gradient) else gradient, "gradient")
    direction = _frozen(-slopes) if direction is None else _shaped_like(x, direction, "direction")
    slope = _slope(slopes, direction)

    trials, values = [], []
    for _ in range(max_trials):
        point, value = _trial(f, x, step, direction)
        trials.append(step)
        values.append(value)
        # Rounding must not pass off no progress as enough, as f(x) + armijo t slope == f(x) would.
        lowers = -math.inf < value < start_value and value - start_value <= armijo * step * slope
        if lowers or not direction.any():
            break
        if np.array_equal(point, x) or len(trials) == max_trials:
            step, point, value = 0.0, x, start_value
            break
        step *= shrink
    return LineSearchResult(
        step, point, value, _frozen(trials), _frozen(values), x, start_value, direction, slope, armijo
    )


def gradient_descent(
    f: Objective,
    gradient: Gradient,
    x: ArrayLike,
    *,
    tol: float = 1e-6,
    max_iter: int = 1000,
    step: float = 1.0,
    shrink: float = 0.5,
    armijo: float = 1e-4,
) -> DescentResult:
    """Minimise `f` from `x` by steepest descent, until the gradient's norm is at most `tol`.

    Each step is chosen by `backtracking_line_search`, with the same `step`, `shrink` and `armijo`.
    """
    tol = as_tolerance(tol, "tol")
    max_iter = as_count(max_iter, "max_iter", minimum=0)
    start, start_value = _start(f, x)
    point, norms = start, []
    searches: list[LineSearchResult] = []
    stop_reason: StopReason
    while True:
        slopes = _shaped_like(point, gradient(point), "gradient")
        norms.append(float(np.hypot.reduce(slopes.ravel(), initial=0)))
        if norms[-1] <= tol or len(searches) == max_iter:
            stop_reason = "gradient within tol" if norms[-1] <= tol else "max_iter reached"
            break
        search = backtracking_line_search(f, slopes, point, step=step, shrink=shrink, armijo=armijo)
        if not search.accepted:
            stop_reason = "no step lowers f"
            break
        searches.append(search)
        point = search.point
    return DescentResult(
        points=_frozen([start, *(search.point for search in searches)]),
        values=_frozen([start_value, *(search.value for search in searches)]),
        gradient_norms=_frozen(norms),
        searches=tuple(searches),
        stop_reason=stop_reason,
    )


def _start(f: Objective, x: ArrayLike) -> tuple[Floats, float]:
    start = _frozen(as_floats(x, "x"))
    if start.size == 0:
        raise ValueError(f"x is empty: its shape is {start.shape}")
    value = _value(f, start)
    if not math.isfinite(value):
        raise ValueError(f"f must be finite at the start, but is {value}")
    return start, value


def _slope(slopes: Floats, direction: Floats) -> float:
    with np.errstate(over="ignore", invalid="ignore"):
        slope = float(np.vdot(slopes, direction))
    if not math.isfinite(slope):
        raise ValueError(f"the slope overflows: the gradient reaches {np.abs(slopes).max():.3g}; rescale f")
    if slope >= 0 and not np.array_equal(direction, -slopes):
        raise ValueError(f"direction must lead downhill, but its inner product with the gradient is {slope}")
    return slope


def _trial(f: Objective, x: Floats, step: float, direction: Floats) -> tuple[Floats, float]:
    """Return the point that a step leads to and f there, or NaN where f is undefined or overflows."""
    with np.errstate(all="ignore"):
        point = _frozen(x + step * direction)
        try:
            return point, _value(f, point) if np.isfinite(point).all() else math.nan
        except (ArithmeticError, ValueError):  # the math module's way to say what numpy says with NaN
            return point, math.nan


def _value(f: Objective, x: Floats) -> float:
    value = np.asarray(f(x), dtype=np.float64)
    if value.size != 1:
        raise ValueError(f"f must return one number, not an array of shape {value.shape}")
    return value.item()


def _shaped_like(x: Floats, values: ArrayLike, name: str) -> Floats:
    array = as_floats(values, name)
    if array.shape != x.shape:
        raise ValueError(f"{name} has shape {array.shape}, but x has shape {x.shape}")
    return _frozen(array)


def _frozen(values: ArrayLike) -> Floats:
    return read_only(np.array(values, dtype=np.float64))
