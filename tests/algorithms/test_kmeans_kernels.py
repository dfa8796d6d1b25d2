"""Each fast kernel of K-means against a naive version."""

from fractions import Fraction

import numpy as np
import pytest

from algorithms import kmeans
from algorithms._kmeans.assignment import BoundedAssignment, DirectAssignment, SweptAssignment
from algorithms._kmeans.clusters import Clusters
from algorithms._kmeans.distances import DistancesToRows
from algorithms._kmeans.screen import Screen
from tests.algorithms.clustering_data import KINDS, awkward, blobs

pytestmark = pytest.mark.filterwarnings("ignore:X has only")


def distances(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2)


def assert_nearest(X, centers, labels):
    table = distances(X, centers)
    assert (table[np.arange(len(X)), labels] <= table.min(axis=1) * (1 + 1e-14)).all()


def assert_means(X, labels, centers):
    for label in np.unique(labels):
        members = X[labels == label]
        exact = np.array([float(sum(map(Fraction, values)) / len(members)) for values in members.T])
        slack = 1e-11 * np.ptp(members, axis=0).max() + 2 * np.spacing(np.abs(exact))
        assert (np.abs(centers[label] - exact) <= slack).all()


def pairwise(X, labels):
    clusters = [X[labels == label] for label in np.unique(labels)]
    return sum(distances(members, members).sum() / len(members) for members in clusters)


def cases(kind, count):
    for seed in range(count):
        rng = np.random.default_rng(seed)
        n = int(rng.integers(2, 90))
        yield rng, awkward(kind, rng, n, int(rng.choice([1, 2, 7]))), int(rng.integers(1, min(n, 9) + 1))


@pytest.mark.parametrize("kind", KINDS)
def test_every_iteration_is_lloyds(kind):
    for rng, X, k in cases(kind, 15):
        run = kmeans(X, k, init="uniform", n_init=int(rng.choice([1, 4])), rng=rng)
        assert run.converged
        assert_nearest(X, run.center_history[0], run.labels_at(0))
        for t in range(1, run.n_iter + 1):
            centers, labels = run.center_history[t], run.labels_at(t)
            assert_means(X, run.labels_at(t - 1), centers)
            assert_nearest(X, centers, labels)
            assert run.objectives[t - 1] == pytest.approx(
                ((X - centers[labels]) ** 2).sum(), rel=1e-10, abs=0
            )
            assert run.pairwise_objectives[t - 1] == pytest.approx(pairwise(X, labels), rel=1e-10, abs=0)
        assert np.array_equal(run.predict(X), run.labels)


@pytest.mark.parametrize("kind", KINDS)
def test_a_positive_lead_is_a_true_lower_bound(kind):
    settled = 0
    for rng, X, k in cases(kind, 25):
        centers = X[rng.integers(len(X), size=(2, k + 1))]
        screen = Screen(X, centers)
        for run, labels, leads in zip(centers, *screen.nearest(np.arange(len(X)), centers), strict=True):
            table, sure = np.sqrt(distances(X, run)) * screen.scale, leads > 0
            ranked = np.sort(table, axis=1)
            assert np.array_equal(labels[sure], table.argmin(axis=1)[sure])
            assert (leads <= ranked[:, 1] - ranked[:, 0])[sure].all()
            settled += sure.sum()
    assert settled > 0


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("way", "runs"), [(BoundedAssignment, 3), (SweptAssignment, 3), (DirectAssignment, 1)]
)
def test_the_assignment_follows_wandering_centres(kind, way, runs):
    for rng, X, k in cases(kind, 5):
        centers = X[rng.integers(len(X), size=(runs, k))]
        assignment = way(X if way is DirectAssignment else Screen(X, centers), centers)
        for _ in range(15):
            pull = 10.0 ** rng.integers(-9, 0) * rng.integers(2, size=(runs, k, 1))
            centers = centers + pull * (X[rng.integers(len(X), size=(runs, k))] - centers)
            labels = assignment.labels.copy()
            moves = assignment.move_to(centers)
            assert np.array_equal(labels[moves.runs, moves.rows], moves.old)
            labels[moves.runs, moves.rows] = moves.new
            assert np.array_equal(labels, assignment.labels)
            for run in range(runs):
                assert_nearest(X, centers[run], labels[run])


@pytest.mark.parametrize("kind", KINDS)
def test_running_sums_survive_arbitrary_moves(kind):
    for rng, X, k in cases(kind, 4):
        labels = rng.integers(k, size=(1, len(X)))
        clusters = Clusters(X, labels, k)
        for _ in range(10):
            rows = np.flatnonzero(X[:, 0] >= rng.choice(X[:, 0]))
            labels[0, rows] = rng.integers(k)
            clusters.move(np.zeros_like(rows), rows, labels[0, rows])
            assert_means(X, labels[0], clusters.means(previous=X[None, :k])[0])
            assert 2 * clusters.totals.scatters.sum() == pytest.approx(
                pairwise(X, labels[0]), rel=1e-10, abs=0
            )


@pytest.mark.parametrize(("n", "d", "k"), [(20_000, 2, 12), (1500, 40, 6), (900, 3, 300), (12, 17_000, 3)])
def test_whole_runs_match_naive_lloyd(n, d, k):
    X = blobs(np.random.default_rng(0), n, d, spread=0.5)
    run = kmeans(X, k, init=X[:k], max_iter=12)
    centers = X[:k]
    for _ in range(run.n_iter):
        labels = distances(X, centers).argmin(axis=1)
        centers = np.array([X[labels == label].mean(axis=0) for label in range(k)])
    assert np.allclose(run.centers, centers, rtol=0, atol=1e-11)
    assert np.array_equal(run.labels, distances(X, centers).argmin(axis=1))


@pytest.mark.parametrize("max_iter", [3, 300])
def test_runs_side_by_side_equal_runs_one_at_a_time(max_iter):
    X = blobs(np.random.default_rng(1), 3000, 5, spread=1)
    rng = np.random.default_rng(2)
    alone = min((kmeans(X, 9, max_iter=max_iter, rng=rng) for _ in range(12)), key=lambda run: run.objective)
    together = kmeans(X, 9, n_init=12, max_iter=max_iter, rng=2)
    assert np.array_equal(together.center_history, alone.center_history)
    assert np.array_equal(together.labels_at(1), alone.labels_at(1))
    assert together.converged == alone.converged


@pytest.mark.parametrize("kind", KINDS)
def test_the_distances_of_greedy_seeding_keep_nine_digits(kind):
    for rng, X, k in cases(kind, 10):
        rows = rng.integers(len(X), size=k)
        measured = DistancesToRows(X, origin=X[-1])(rows)
        assert np.allclose(measured, distances(X, X[rows]).T, rtol=1e-8, atol=0)


def test_greedy_seeds_start_lower_than_plain_ones():
    X = blobs(np.random.default_rng(0), 300, 4, k=10)
    plain, greedy = (
        [
            distances(X, kmeans(X, 10, init=init, rng=seed).center_history[0]).min(axis=1).sum()
            for seed in range(20)
        ]
        for init in ("k-means++", "greedy k-means++")
    )
    assert np.mean(greedy) < 0.85 * np.mean(plain)
