"""Making a point plain: small whole numbers where they will do, and short fractions elsewhere."""

from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np

from proofs.models.numbers.reals import Irrational, Number, Rational, plain
from proofs.models.search.domains import numbers
from proofs.models.search.problem import Point, Problem
from proofs.models.unrolled.graph import positions, support_of
from proofs.models.unrolled.running import Floats, as_float

_DENOMINATORS = np.array([1, 2, 3, 4, 5, 6, 8, 10, 7, 9, 12, 20])
_POWERS_OF_TEN = np.array([10.0**k for k in range(12)])
_PLAINEST = numbers("0 1 -1 2 -2 1/2 3 -1/2 -3 4 5 1/4 3/4 1/3 10 1/10 100")
_MAX_WORK = 40_000
_MAX_EXACT_CHECKS = 30


def ugliness(values: Floats) -> Floats:
    """About the number of bits that it takes to write each column down."""
    total: Floats = (np.fmin(_bits(values), 12 + _bits(values**2)) + (values < 0) / 4).sum(axis=0)
    return total


def _bits(values: Floats) -> Floats:
    """As a short fraction or as a decimal, whichever takes fewer."""
    sizes = np.abs(values)
    reciprocals = _least_factor(1 / sizes, _DENOMINATORS[:1]) / sizes
    denominators = np.fmin(_least_factor(sizes, _DENOMINATORS), np.where(sizes < 1, reciprocals, np.inf))
    exponents = np.floor(np.log10(sizes) + 1e-13)
    digits = np.log2(np.fmin(_least_factor(sizes / 10.0**exponents, _POWERS_OF_TEN), 1e20))
    as_fraction = np.log2(denominators * (1 + sizes * denominators))
    bits: Floats = np.fmin(as_fraction, 5 + 2 * digits + np.abs(np.log2(sizes)))
    return bits + np.where(sizes > 1000, digits, 0)


def _least_factor(values: Floats, factors: Floats) -> Floats:
    """The first factor that makes each value whole, or infinity."""
    scaled = values[..., None] * factors
    is_whole = np.abs(scaled - np.rint(scaled)) <= 1e-14 * scaled
    return np.where(is_whole.any(axis=-1), factors[is_whole.argmax(axis=-1)], np.inf)


def as_rational(value: float) -> Rational:
    """The plain number that a float most likely stands for."""
    if value.is_integer() and abs(value) < 1e15:
        return int(value)
    fraction = Fraction(value).limit_denominator(1000)
    return plain(fraction if abs(fraction - value) <= 1e-14 * abs(value) else Fraction(f"{value:.15g}"))


def as_floats(points: list[Point]) -> Floats:
    return np.array([[as_float(x) for x in point] for point in points]).reshape(len(points), -1).T


def shrink(problem: Problem, point: Point, is_confirmed: Callable[[Point], bool]) -> Point:
    """A plainer point that is still confirmed. Floats lead the way, as long as they are right."""
    slack, margin, _ = problem.measure(as_floats([point]))
    if slack[0] > 0 > margin[0]:
        *path, last = [point, *_descend(problem, point, None)]
        if not path or is_confirmed(last):
            return last
    return [point, *_descend(problem, point, is_confirmed)][-1]


def _descend(problem: Problem, point: Point, is_confirmed: Callable[[Point], bool] | None) -> Iterator[Point]:
    used = positions(support_of(problem.values))
    families = [rows for rows in problem.families if len(rows) > 1]
    groups = [*[used] * (len(used) > 1), *families, *[[position] for position in used]]
    work, checks, is_changed = 0, 0, True
    while is_changed:
        is_changed = False
        for rows in groups:
            changes = _changes(problem, point, rows)
            points = np.repeat(as_floats([point]), 1 + len(changes), axis=1)
            points[rows, 1:] = as_floats(changes) if changes else 0
            slack, margin, values = problem.measure(points)
            costs = ugliness(values) + ugliness(points[rows]) / 4
            is_promising = (
                (slack > 0) & (margin < 0) if is_confirmed is None else (slack > -1e-9) & (margin < 1e-9)
            )
            for column in np.argsort(costs, kind="stable"):
                if not costs[column] < costs[0] - 1e-9 or checks > _MAX_EXACT_CHECKS:
                    break
                if is_promising[column]:
                    changed = dict(zip(rows, changes[column - 1], strict=True))
                    trial = [changed.get(position, value) for position, value in enumerate(point)]
                    checks += is_confirmed is not None
                    if is_confirmed is None or is_confirmed(trial):
                        point, is_changed = trial, True
                        yield point
                        break
            work += problem.program.cost + 30 * len(rows) + 4 * len(point) + 100
            if work > _MAX_WORK:
                return


def _changes(problem: Problem, point: Point, rows: list[int]) -> list[Point]:
    """Other values for some coordinates: one plain number for them all, or each rounded."""
    present = [point[row] for row in rows]
    floats = [as_float(value) for value in present]
    if not np.isfinite(floats).all():
        return []
    largest = max(map(abs, floats)) or 1.0
    variants = [[x / largest * size for x in floats] for size in (1, 2, 4, 10)] if len(rows) > 1 else []
    changes: list[list[Number]] = [[value] * len(rows) for value in _PLAINEST]
    changes += [[round(x) for x in variant] for variant in variants]
    changes += [[int(k == place) for k in range(len(rows))] for place in range(min(len(rows), 3))]
    digits = (1, 2, 3, 4, 6, 8, 10, 12) if len(rows) == 1 else (1, 2, 4)
    changes += [[plain(Fraction(f"{x:.{count}g}")) for x in floats] for count in digits]
    changes += [[round(x * share) for x in floats] for share in (1, 0.9, 0.5, 0.1)]
    if len(rows) == 1:
        digit, exponent = f"{floats[0]:.0e}".split("e")
        nearby = [Fraction(f"{int(digit) + step}e{exponent}") for step in (-1, 1)]
        nearby += [Fraction(f"{'-' * (floats[0] < 0)}1e{int(exponent) + step}") for step in (-1, 0, 1)]
        changes += [[plain(value)] for value in nearby]
        changes += [[round(floats[0]) + step] for step in (-1, 1)]
        changes += [[plain(Fraction(floats[0]).limit_denominator(most))] for most in (4, 10, 100)]
    domains = [problem.domains[row] for row in rows]
    allowed = [
        tuple(
            new if not isinstance(new, Irrational) and new in domain else old
            for new, old, domain in zip(change, present, domains, strict=True)
        )
        for change in changes
    ]
    return list(dict.fromkeys(allowed))
