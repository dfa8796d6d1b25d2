import pickle
import tracemalloc
from collections import Counter
from dataclasses import FrozenInstanceError
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from scipy.stats import chisquare

from algorithms import cem, gaussian_mixture, kmeans, kmeans_plus_plus, optimal_kmeans
from algorithms._kmeans.seeding import sample_multinomial
from tests.algorithms.clustering_data import blobs, column, groups, published

pytestmark = pytest.mark.filterwarnings("error")


def test_a_run_worked_by_hand():
    run = kmeans(column(0, 2, 10, 12), 2, init=column(0, 2))
    assert run.center_history[:, :, 0].tolist() == [[0, 2], [0, 8], [1, 11]]
    assert [run.labels_at(t).tolist() for t in range(3)] == [[0, 1, 1, 1], [0, 0, 1, 1], [0, 0, 1, 1]]
    assert run.objectives.tolist() == [24, 4]
    assert run.pairwise_objectives.tolist() == [8, 8]
    assert repr(run) == "KMeansResult(k=2, objective=4, n_iter=2, converged=True)"
    assert run.predict(column(5.9, 6, 6.1)).tolist() == [0, 0, 1]
    with pytest.raises(ValueError, match="at most n_iter = 2, not 3"):
        run.labels_at(3)


def test_a_run_cut_short_says_so():
    run = kmeans(column(0, 2, 10, 12), 2, init=column(0, 2), max_iter=1)
    assert (run.converged, run.objective, run.labels.tolist()) == (False, 24, [0, 0, 1, 1])


def test_a_fixed_point_need_not_be_optimal():
    assert kmeans(column(0, 4, 7), 2, init=column(2, 7)).objective == 8
    assert optimal_kmeans(column(0, 4, 7), 2).objective == 4.5


@pytest.mark.parametrize("offset", [1e9, -1e12, 1e14])
def test_a_large_offset(offset):
    X = offset + np.repeat([0.0, 1.0], 50)[:, None] + 0.02 * np.random.default_rng(0).normal(size=(100, 2))
    run = kmeans(X, 2, rng=0)
    assert groups(run.labels) == [list(range(50)), list(range(50, 100))]
    assert np.array_equal(run.predict(X), run.labels)


@pytest.mark.parametrize("gap", [1e4, 1e8, 1e10])
def test_distant_groups(gap):
    X = np.vstack([column(0, 0.1, 1, 1.1), column(0, 0.1, 1, 1.1) + gap])
    for result in kmeans(X, 4, init=X[::2]), optimal_kmeans(X, 4):
        assert groups(result.labels) == [[0, 1], [2, 3], [4, 5], [6, 7]]
        assert result.objective == pytest.approx(0.02, rel=1e-4)


@pytest.mark.parametrize(
    "start", [(0, 15, 500), (0, 500, 600), (5, 5, 5), (0, 15, 1e200), (1e30, 2e30, 3e30)]
)
def test_empty_clusters_are_refilled(start):
    run = kmeans(column(0, 1, 10, 11, 20, 21), 3, init=column(*start))
    assert len(groups(run.labels)) == 3
    assert (np.diff(run.objectives) <= 0).all()
    assert run.objective == 1.5


@pytest.mark.parametrize("init", ["k-means++", "uniform"])
@pytest.mark.parametrize("values", [(0.1, 0.7, 1e9 / 3), (0.1,), (0,)])
def test_too_few_distinct_points(init, values):
    with pytest.warns(RuntimeWarning, match=f"only {len(values)} distinct"):
        run = kmeans(column(*values * 7), 5, init=init, rng=0)
    assert run.objective == 0
    assert run.converged
    assert np.isfinite(run.centers).all()


@pytest.mark.parametrize("scale", [1e160, 1e-170, 1.9e307, 5e-324])
def test_extreme_scales(scale):
    X = column(1, 3, 7, 9) * scale
    with pytest.warns(RuntimeWarning, match="outside the range of float64"):
        run = kmeans(X, 2, n_init=5, rng=0)
    assert groups(run.labels) == groups(run.predict(X)) == [[0, 1], [2, 3]]
    assert np.sort(run.centers[:, 0]) / scale == pytest.approx([2, 8])
    with pytest.raises(ValueError, match="range of float64"):
        optimal_kmeans(X, 2)


@pytest.mark.parametrize("power", [-480, -150, 440, 480])
def test_a_power_of_two_changes_nothing(power):
    X = blobs(np.random.default_rng(0), 60, 3)
    plain, scaled = kmeans(X, 4, rng=0), kmeans(np.ldexp(X, power), 4, rng=0)
    assert np.array_equal(np.ldexp(plain.center_history, power), scaled.center_history)
    assert np.array_equal(np.ldexp(plain.objectives, 2 * power), scaled.objectives)


def test_distances_that_underflow_are_refused():
    with pytest.raises(ValueError, match="too wide a range"):
        kmeans(column(1e-200, 2e-200, 8e-200, 9e-200, 1e200), 3, rng=0)


def test_far_queries_go_to_the_centre_on_their_side():
    run = kmeans(column(0, 1), 2, init=column(0, 1))
    assert run.predict(column(1e20, -1e20, 1e300, -1e300, 0.6)).tolist() == [1, 0, 1, 0, 1]


def test_float32_is_summed_in_float64():
    X = np.random.default_rng(0).random((2_000_000, 1), dtype=np.float32)
    run = kmeans(X, 2, max_iter=1, rng=0)
    assert run.objective == pytest.approx(((X.astype(float) - run.centers[run.labels]) ** 2).sum(), rel=1e-10)


def test_memory_stays_near_the_size_of_the_data():
    X = blobs(np.random.default_rng(0), 20_000, 32)
    tracemalloc.start()
    kmeans(X, 200, init="uniform", max_iter=2, rng=0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * X.nbytes


@pytest.mark.parametrize(
    "convert", [np.ndarray.tolist, pd.DataFrame, np.float32, np.uint8, np.asfortranarray]
)
def test_any_array_like_gives_the_same_run(convert):
    X = np.random.default_rng(0).integers(256, size=(40, 3))
    assert np.array_equal(kmeans(convert(X), 3, rng=0).center_history, kmeans(X, 3, rng=0).center_history)


@pytest.mark.parametrize("fit", [kmeans, cem, gaussian_mixture])
def test_results_are_frozen_and_share_nothing_with_the_input(fit):
    X = blobs(np.random.default_rng(0), 60, 2)
    original, init = X.copy(), X[:3].copy()
    run = fit(X, 3, init=init)
    labels = run.predict(X)
    assert np.array_equal(X, original)
    X[:], init[:] = 0, 0
    assert np.array_equal(pickle.loads(pickle.dumps(run)).predict(original), labels)
    with pytest.raises(FrozenInstanceError):
        run.converged = False
    with pytest.raises(ValueError, match="read-only"):
        (run.centers if fit is kmeans else run.means)[0] = 0


@pytest.mark.parametrize("fit", [kmeans, kmeans_plus_plus, optimal_kmeans, gaussian_mixture, cem])
@pytest.mark.parametrize(
    ("X", "k", "message"),
    [
        ([[1, 2], [3, np.nan]], 1, r"X\[1, 1\] is nan"),
        ([[1, 2], [3]], 1, "row 0 has 2 values but row 1 has 1"),
        ([], 1, "empty"),
        ([1, 2], 1, r"2-D.*\(2,\)"),
        ([["1", "a"]], 1, r"real numbers: X\[0, 1\] is 'a'"),
        (pd.DataFrame({"a": [1.0, 2.0], "b": pd.array([1, None])}), 1, r"X\[1, 1\] is (<NA>|nan)"),
        ([[1j]], 1, "real numbers"),
        (np.ma.masked_equal([[1], [2]], 2), 1, "masked"),
        ([[1], [2]], 3, "k = 3 .* n = 2"),
        ([[1], [2]], 0, "at least 1, not 0"),
        ([[1], [2]], 1.5, "integer, not 1.5"),
    ],
)
def test_bad_data(fit, X, k, message):
    with pytest.raises(ValueError, match=message):
        fit(X, k)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"init": "best"}, "not 'best'"),
        ({"init": [[1, 2]]}, r"\(2, 1\), but has shape \(1, 2\)"),
        ({"init": [[1], [2]], "n_init": 3}, "repeat one run"),
        ({"max_iter": 0}, "max_iter must be at least 1"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        kmeans(column(1, 2, 3), 2, **options)


def test_a_sparse_matrix_is_named():
    with pytest.raises(TypeError, match="sparse"):
        kmeans(csr_array(np.eye(3)), 2)


def test_seeding_has_the_d_squared_distribution():
    values, draws, rng = (0, 1, 3), 2000, np.random.default_rng(0)
    seen = Counter(tuple(kmeans_plus_plus(column(*values), 2, rng)[:, 0]) for _ in range(draws))
    chances = {(a, b): (a - b) ** 2 / sum((a - c) ** 2 for c in values) / 3 for a, b in seen}
    assert len(seen) == 6
    assert chisquare(list(seen.values()), [draws * chances[pair] for pair in seen]).pvalue > 0.01


def test_the_sampler_never_draws_a_weight_of_zero():
    class Extremes:
        def random(self, size):
            return np.array([0, 0.25, np.nextafter(1, 0)])

    assert sample_multinomial(np.array([0, 1, 0, 3, 0.0]), 3, Extremes()).tolist() == [1, 3, 3]


@pytest.mark.parametrize("seed", range(8))
def test_the_optimum_is_the_least_over_all_labellings(seed):
    X = np.random.default_rng(seed).integers(5, size=(6, 2)).astype(float)
    for k in range(1, 5):
        member = np.array(list(product(range(k), repeat=6)))[:, None] == np.arange(k)[:, None]
        explained = ((member @ X) ** 2).sum(axis=2) / np.maximum(member.sum(axis=2), 1)
        best = optimal_kmeans(X, k)
        assert best.objective == pytest.approx((X**2).sum() - explained.sum(axis=1).max())
        assert best.objective == pytest.approx(((X - best.centers[best.labels]) ** 2).sum())
        assert len(groups(best.labels)) == k


def test_the_optimum_at_its_limits():
    X = column(*range(17))
    assert optimal_kmeans(X[:1], 1).objective == optimal_kmeans(X[:5], 5).objective == 0
    assert optimal_kmeans(X[:16], 4).objective == 20
    with pytest.raises(ValueError, match="at most 16 points, but X has 17"):
        optimal_kmeans(X, 2)


def test_ruspini():
    table = published("ruspini")
    for k, omega in zip(table["K"], table["omega"], strict=True):
        run = kmeans(table["X"], k, n_init=3000 if k > 6 else 300, rng=0)
        assert run.objective == pytest.approx(omega, rel=1e-10)
