"""Radon partitions, shattering and counting, against hand-worked cases and brute force."""

import math
import pickle
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms import count_dichotomies, novikoff_bound, radon_partition, shatters, vc_search

SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]]
FAMILIES = ["halfspaces", "boxes"]


def point_sets(coordinates, sizes):
    return st.integers(1, 3).flatmap(
        lambda d: st.lists(st.tuples(*[coordinates] * d), min_size=sizes(d)[0], max_size=sizes(d)[1])
    )


def achievable(points, labelling, family):
    """Decide one labelling by a method that the shattering code does not use."""
    points, chosen = np.array(points), np.array(labelling, dtype=bool)
    if family == "halfspaces":
        return novikoff_bound(points, chosen).separable
    if not chosen.any():
        return True
    inside = (points[chosen].min(axis=0) <= points) & (points <= points[chosen].max(axis=0))
    return np.array_equal(inside.all(axis=1), chosen)


def test_diagonals_of_a_square_cross_in_the_middle():
    partition, half = radon_partition(SQUARE), Fraction(1, 2)
    assert (partition.first, partition.second) == ((0, 2), (1, 3))
    assert (partition.point, partition.weights) == ((half, half), (half,) * 4)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.sampled_from(
        [st.integers(0, 1), st.fractions(max_denominator=9), st.floats(allow_nan=False, allow_infinity=False)]
    ).flatmap(lambda coordinates: point_sets(coordinates, lambda d: (d + 2, d + 4)))
)
def test_any_n_plus_two_points_have_a_partition(points):
    partition = radon_partition(points)
    assert sorted(partition.first + partition.second) == list(range(len(points)))
    assert min(partition.weights) >= 0 and len(repr(partition)) < 200
    for part in (partition.first, partition.second):
        assert sum(partition.weights[i] for i in part) == 1
        for axis, value in enumerate(partition.point):
            assert sum(partition.weights[i] * Fraction(points[i][axis]) for i in part) == value


def test_fewer_points_need_to_be_dependent():
    assert radon_partition([[0, 0, 0], [2, 2, 2], [1, 1, 1]]).point == (1, 1, 1)
    with pytest.raises(ValueError, match=r"3 points in R\^2 are affinely independent"):
        radon_partition(SQUARE[:3])


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=40, deadline=None, derandomize=True)
@given(point_sets(st.integers(-2, 2), lambda d: (1, d + 3)))
def test_shattering_and_counting_agree_with_brute_force(family, points):
    achieved = {bits for bits in product((0, 1), repeat=len(points)) if achievable(points, bits, family)}
    result = shatters(points, family)
    assert count_dichotomies(points, family) == len(achieved)
    assert bool(result) == (len(achieved) == 2 ** len(points))
    if result:
        assert {classifier.predict(points) for classifier in result.classifiers.values()} == achieved
    else:
        assert result.labelling not in achieved and result.certificate.holds_for(points)


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=40, deadline=None, derandomize=True)
@given(point_sets(st.integers(-3, 3), lambda d: (1, 8)))
def test_search_finds_a_largest_shattered_subset(family, points):
    found = vc_search(points, family)
    assert found.shattering and found.shattering.points == tuple(points[i] for i in found.indices)
    assert not any(shatters(subset, family) for subset in combinations(points, found.dimension + 1))


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_search_of_the_grid_reaches_the_vc_dimensions(n):
    grid = list(product([-1, 0, 1], repeat=n))
    assert [vc_search(grid, family).dimension for family in FAMILIES] == [n + 1, 2 * n]


@pytest.mark.parametrize(("m", "d"), [(30, 1), (40, 2), (15, 3), (10, 6), (70, 69)])
def test_general_position_gives_covers_count(m, d):
    points = [[t**k for k in range(1, d + 1)] for t in range(m)] if d < 10 else np.eye(m, d)
    assert count_dichotomies(points, "halfspaces") == 2 * sum(math.comb(m - 1, k) for k in range(d + 1))


@pytest.mark.parametrize(("n", "threshold_functions"), [(2, 14), (3, 104), (4, 1882)])
def test_corners_of_a_cube_give_the_threshold_functions(n, threshold_functions):
    assert count_dichotomies(list(product([0, 1], repeat=n)), "halfspaces") == threshold_functions


def test_many_classifiers_are_built_on_demand():
    cross = np.vstack([np.eye(20), -np.eye(20)])
    classifiers = pickle.loads(pickle.dumps(shatters(cross, "boxes"))).classifiers
    assert len(classifiers) == 2**40 and classifiers[(1, 0) * 20].predict(cross) == (1, 0) * 20
    assert (1, 0) not in classifiers and (2,) * 40 not in classifiers


def test_nothing_is_rounded():
    big = 2**60
    assert shatters([[0, 0], [1, 1], [2, 2 + 2**-51]], "halfspaces")
    assert shatters(np.array([[big], [big + 1]]), "boxes")
    assert shatters(pd.DataFrame({"a": [big, big + 1], "b": [0.5, 0.5]}), "boxes")
    assert not shatters([[0, 0], [Decimal("0.1"), Decimal("0.3")], [1, 3]], "halfspaces")
    assert not shatters(np.array(SQUARE, dtype=bool), "halfspaces")


def test_false_certificates_fail_their_check():
    radon, extremes = radon_partition(SQUARE), shatters([[0], [1], [2]], "boxes").certificate
    assert (extremes.inside, extremes.lowest, extremes.highest) == (1, (0,), (2,))
    for changes in [{"point": (0, 0)}, {"second": (1,)}, {"weights": (1, 1, 0, 0)}, {"second": (0, 2)}]:
        assert not replace(radon, **changes).holds_for(SQUARE)
    for changes in [{"inside": 0}, {"lowest": (1,)}, {"lowest": (2,)}, {"highest": ()}, {"highest": (-2,)}]:
        assert not replace(extremes, **changes).holds_for([[0], [1], [2]])


@pytest.mark.parametrize(
    ("points", "family", "message"),
    [
        ([], "boxes", "empty"),
        ([[1, 2], [3]], "boxes", "ragged: its rows have 1 to 2"),
        ([1, 2], "boxes", r"2-D.*\(2,\)"),
        ([[1], [math.nan]], "boxes", r"points\[1, 0\] .* not nan"),
        ([[math.inf]], "halfspaces", "not inf"),
        ([["1"]], "boxes", "not '1'"),
        (SQUARE, "balls", "'halfspaces' or 'boxes', not 'balls'"),
        (np.random.default_rng(0).integers(99, size=(100, 10)), "halfspaces", "too many .* 100 points"),
    ],
)
def test_bad_input_is_named(points, family, message):
    with pytest.raises(ValueError, match=message):
        count_dichotomies(points, family)


def test_many_dimensions():
    points = np.random.default_rng(0).normal(size=(102, 100))
    assert radon_partition(points).holds_for(points)
    simplex = points[:31, :30]
    assert shatters(simplex, "halfspaces").classifiers[(1,) + (0,) * 30].predict(simplex) == (1,) + (0,) * 30
    assert vc_search(np.vstack([simplex[:1], simplex[:1], simplex[1:]]), "halfspaces").indices == (
        0,
        *range(2, 32),
    )


@pytest.mark.parametrize("convert", [np.asarray, list])
def test_past_the_limits_exact_work_is_refused(convert):
    with pytest.raises(ValueError, match=r"503 points in R\^501, where the limit is 500"):
        radon_partition(convert(np.ones((503, 501))))
    with pytest.raises(ValueError, match=r"too large .* a 151 x 302 system"):
        shatters(convert(np.random.default_rng(0).normal(size=(151, 150))), "halfspaces")
