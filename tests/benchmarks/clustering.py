"""Time K-means and mixture EM beside scikit-learn: `python tests/benchmarks/clustering.py [FACES.csv]`.

The two libraries take turns from the same start, with their default threads, and each one's best time
counts. Without the face file, generated images of the same size stand in. The exit code is 1 if a target
is missed or the results differ.
"""

import sys
import warnings
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture
from supervised import growth, race, report

from algorithms import gaussian_mixture, kmeans
from proofs.catalogue.generated_images import generated_images
from proofs.empirical.table import read_table

FACES = Path(__file__).parents[3] / "shared" / "data" / "kmeans_data.csv"


def blobs(n, d, k, spread, one_start_each=False):
    """Unit normal blobs whose centres have the given deviation, and k of the points to start from."""
    rng = np.random.default_rng(0)
    centers, labels = spread * rng.normal(size=(k, d)), rng.integers(k, size=n)
    X = centers[labels] + rng.normal(size=(n, d))
    rows = np.unique(labels, return_index=True)[1] if one_start_each else rng.choice(n, k, replace=False)
    return X, X[rows]


def compare_restarts(name, X, init, target):
    """Each library draws its own seeds, so the best objectives are close rather than equal."""
    theirs = KMeans(5, init="random" if init == "uniform" else "k-means++", n_init=15, tol=0, random_state=0)
    times, (run, model) = race(
        [partial(kmeans, X, 5, init=init, n_init=15, rng=0), partial(theirs.fit, X)], 3
    )
    ratio = run.objective / model.inertia_
    return report(
        f"K-means, {name}, 15 x {init}", times, target, ratio < 1.001, f"objective ratio {ratio:.6f}"
    )


def compare_kmeans(name, X, start, repeats, target=None):
    theirs = KMeans(len(start), init=start, n_init=1, max_iter=50, tol=0)
    calls = [partial(kmeans, X, len(start), init=start, max_iter=50), partial(theirs.fit, X)]
    times, (run, model) = race(calls, repeats)
    same = np.array_equal(run.labels, model.labels_)
    remark = f"{run.n_iter} iterations, {'the same' if same else 'other'} labels"
    return report(f"K-means, {name}", times, target, same, remark)


def compare_em(name, X, start, repeats, target=None, covariance="full"):
    ours = partial(gaussian_mixture, X, len(start), covariance=covariance, init=start, tol=0)
    first = ours(max_iter=1).history[0]
    precisions = np.linalg.inv(first.covariances)
    theirs = GaussianMixture(
        len(start),
        covariance_type=covariance,
        weights_init=first.weights,
        means_init=first.means,
        precisions_init=precisions if covariance == "full" else precisions.diagonal(axis1=1, axis2=2),
        init_params="random_from_data",
        reg_covar=0,
        tol=0,
        max_iter=20,
    )
    times, (run, model) = race([partial(ours, max_iter=20), partial(theirs.fit, X)], repeats)
    gap = np.abs(run.means - model.means_).max()
    return report(f"EM, {name}", times, target, gap < 1e-8, f"means within {gap:.0e}")


def tenfold(name, fit, n, d, k, spread):
    calls = [partial(fit, X, k, init=start) for X, start in (blobs(m, d, k, spread) for m in (n, 10 * n))]
    return growth(name, calls, lambda run: run.n_iter)


def main():
    warnings.simplefilter("ignore", ConvergenceWarning)
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else FACES
    name, images = (
        ("faces", read_table(path)) if path.exists() else ("generated images", generated_images(2429))
    )
    print(f"{'':<52}{'ours':>12}{'scikit-learn':>13}{'ratio':>9}")
    results = [
        compare_restarts(name, images, "k-means++", target=2),
        compare_restarts(name, images, "uniform", target=2),
        compare_kmeans("100k x 64, k = 50, spread 1", *blobs(100_000, 64, 50, 1), 3, target=1.2),
        compare_kmeans("200k x 2, k = 20, spread 3", *blobs(200_000, 2, 20, 3), 7, target=1.5),
        compare_em("50k x 16, K = 8", *blobs(50_000, 16, 8, 1), 2, target=2.5),
        compare_em("50k x 16, K = 8, diagonal", *blobs(50_000, 16, 8, 1), 2, target=1.2, covariance="diag"),
        compare_kmeans("150 x 4, k = 3", *blobs(150, 4, 3, 1), 30, target=1),
        compare_kmeans("5k x 8, k = 10", *blobs(5000, 8, 10, 1), 20, target=0.7),
    ]
    print("Cases without a target, chosen not to suit us:")
    results += [
        compare_kmeans("100k x 64, k = 50, spread 0.3", *blobs(100_000, 64, 50, 0.3), 2),
        compare_kmeans("200k x 2, k = 20, spread 1", *blobs(200_000, 2, 20, 1), 3),
        compare_kmeans("150 x 4, k = 3, spread 0.3", *blobs(150, 4, 3, 0.3), 30),
        compare_kmeans("1k x 4, k = 5", *blobs(1000, 4, 5, 1), 20),
        compare_restarts(name, images, "greedy k-means++", target=None),
        compare_kmeans("100k x 64, k = 5, well apart", *blobs(100_000, 64, 5, 10, one_start_each=True), 3),
        compare_em("5k x 128, K = 4", *blobs(5000, 128, 4, 0.2, one_start_each=True), 1),
    ]
    print("Ten times the rows:")
    results += [
        tenfold("K-means, 100k x 64, k = 50", partial(kmeans, max_iter=10), 100_000, 64, 50, 1),
        tenfold("K-means, 200k x 2, k = 20", partial(kmeans, max_iter=20), 200_000, 2, 20, 3),
        tenfold("EM, 50k x 16, K = 8", partial(gaussian_mixture, max_iter=4, tol=0), 50_000, 16, 8, 1),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
