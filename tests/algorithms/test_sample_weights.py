"""A whole weight stands for that many copies of its row."""

from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from algorithms import adaboost, cem, gaussian_mixture, kmeans, kmeans_plus_plus
from algorithms._kmeans.clusters import Clusters
from tests.algorithms.clustering_data import KINDS, awkward, blobs, column

pytestmark = pytest.mark.filterwarnings("ignore:X has only")

X = blobs(np.random.default_rng(0), 120, 3, spread=1.5)
COPIES = np.random.default_rng(1).integers(4, size=len(X))
REPEATED = X.repeat(COPIES, axis=0)
Y = np.arange(len(X)) % 3 == 0


def test_kmeans_worked_by_hand():
    run = kmeans(column(0, 4, 10, 500), 2, init=column(0, 10), sample_weight=[3, 1, 2, 0])
    assert (run.centers.tolist(), run.labels.tolist(), run.objective) == ([[1], [10]], [0, 0, 1, 1], 12)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "grid"])
def test_kmeans_follows_the_run_on_copies(kind):
    points = awkward(kind, np.random.default_rng(0), len(X), 3)
    run = kmeans(points, 4, init=points[:4], sample_weight=COPIES)
    twin = kmeans(points.repeat(COPIES, axis=0), 4, init=points[:4])
    assert np.array_equal(run.labels.repeat(COPIES), twin.labels)
    assert run.objectives[: twin.n_iter] == pytest.approx(twin.objectives, rel=1e-5)
    assert run.pairwise_objective == pytest.approx(twin.pairwise_objective)


def test_greedy_seeds_ignore_the_order_of_rows_and_how_copies_are_given():
    shuffled = np.random.default_rng(0).permutation(REPEATED)
    run = kmeans(X, 6, init="greedy k-means++", rng=0, sample_weight=COPIES)
    assert np.array_equal(
        run.center_history[0], kmeans(shuffled, 6, init="greedy k-means++", rng=0).center_history[0]
    )


def test_a_heavy_point_leaves_no_trace_in_the_cluster_that_it_left():
    run = kmeans(column(0, 10, 11), 2, init=column(0.5, 0.5), sample_weight=[1, 1e-20, 3e-20])
    assert sorted(run.centers[:, 0]) == pytest.approx([0, 10.75])
    clusters = Clusters(column(0, 10, 11), np.array([[0, 0, 0]]), 2, np.array([1, 1e-20, 3e-20]))
    clusters.move(np.array([0]), np.array([0]), np.array([1]))
    assert clusters.means(previous=np.zeros((1, 2, 1))).ravel() == pytest.approx([10.75, 0])


@pytest.mark.parametrize("init", ["uniform", "k-means++", "greedy k-means++"])
def test_a_row_without_weight_is_never_a_seed(init):
    for seed in range(10):
        run = kmeans(column(0, 1, 100, 200), 2, init=init, rng=seed, sample_weight=[1, 2, 0, 0])
        assert sorted(run.center_history[0, :, 0]) == [0, 1]


def test_weights_multiply_the_chances_of_seeding():
    weights, rng = {0: 1, 1: 4, 3: 2}, np.random.default_rng(0)
    draws = (
        kmeans_plus_plus(column(*weights), 2, rng, sample_weight=[*weights.values()]) for _ in range(1500)
    )
    seen = Counter(tuple(centers[:, 0]) for centers in draws)
    chances = [
        weights[a] / 7 * weights[b] * (a - b) ** 2 / sum(w * (a - c) ** 2 for c, w in weights.items())
        for a, b in seen
    ]
    assert chisquare(list(seen.values()), 1500 * np.array(chances)).pvalue > 0.01


@pytest.mark.parametrize("fit", [gaussian_mixture, cem])
@pytest.mark.parametrize("model", ["full", "tied", "diagonal", "spherical", "identity"])
def test_mixtures_equal_the_fit_on_copies(fit, model):
    options = {"covariance": model, "init": "k-means", "rng": 0}
    run, twin = fit(X, 3, sample_weight=COPIES, **options), fit(REPEATED, 3, **options)
    for name in "weights", "means", "covariances", "log_likelihood":
        assert np.allclose(getattr(run, name), getattr(twin, name), rtol=1e-9)
    assert run.bic(X, COPIES) == pytest.approx(twin.bic(REPEATED))


def test_adaboost_equals_the_run_on_copies():
    run, twin = adaboost(X, Y, 15, sample_weight=COPIES), adaboost(REPEATED, Y.repeat(COPIES), 15)
    assert run.hypotheses == twin.hypotheses
    assert run.alphas == pytest.approx(twin.alphas)
    assert run.training_errors == pytest.approx(twin.training_errors)
    assert run.distribution(1) == pytest.approx(COPIES / COPIES.sum())
    assert run.distribution(9) @ run.mistakes(9) == pytest.approx(run.errors[8])
    assert (run.training_errors <= np.exp(run.log_bounds)).all()


def test_a_hypothesis_that_errs_only_on_weightless_rows_is_perfect():
    run = adaboost(column(0, 1, 2), [0, 1, 0], 5, sample_weight=[1, 1, 0])
    assert (run.stop_reason, run.training_errors.tolist()) == ("perfect hypothesis", [0])


@pytest.mark.parametrize("scale", [1e-250, 3, 1e250])
@pytest.mark.parametrize("weights", [COPIES, np.ones(len(X))], ids=["varied", "equal"])
def test_the_scale_of_the_weights_only_scales_the_totals(scale, weights):
    for fit, total in (kmeans, "objective"), (gaussian_mixture, "log_likelihood"):
        plain, scaled = (fit(X, 3, rng=0, sample_weight=weights * factor) for factor in (1, scale))
        assert np.array_equal(plain.predict(X), scaled.predict(X))
        assert getattr(scaled, total) / scale == pytest.approx(getattr(plain, total))


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, 1], r"3 rows but sample_weight has shape \(2,\)"),
        ([1, -2, 1], r"sample_weight\[1\] is -2"),
        ([1, np.nan, 1], r"sample_weight\[1\] is nan"),
        ([0, 0, 0], "zero for every row"),
        ([0, 1, 0], "k = 2 .* positive weight, 1"),
    ],
)
@pytest.mark.parametrize("fit", [kmeans, gaussian_mixture, cem])
def test_bad_weights(fit, weights, message):
    with pytest.raises(ValueError, match=message):
        fit(column(1, 2, 3), 2, sample_weight=weights)
