"""Time AdaBoost and the perceptron beside scikit-learn: `python tests/benchmarks/supervised.py`.

The two libraries take turns, with their default threads, and each one's best time counts. The exit
code is 1 if a target is missed or the results differ. The perceptron's targets on noisy labels need the
`fast` extra, and leave out the time that a process takes, once, to load numba.
"""

import sys
import time
import tracemalloc
from functools import partial
from importlib.util import find_spec

import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import Perceptron

from algorithms import adaboost, perceptron

# "About tenfold": ten times the rows no longer fit in the cache, and sorting is n log n.
MOST_GROWTH = 15


def noisy_linear(n, d):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, d))
    return X, np.where(X @ rng.normal(size=d) + rng.normal(size=n) > 0, 1, -1)


def random_labels(n, d):
    rng = np.random.default_rng(0)
    return rng.normal(size=(n, d)), rng.choice([-1, 1], n)


def binary_features(n, d):
    X, y = noisy_linear(n, d)
    return (X > 0).astype(float), y


def separable(n, d, margin=0.1, seed=0, unit_rows=False):
    """Normal rows, without those closer than `margin` to a random hyperplane."""
    rng = np.random.default_rng(seed)
    normal = rng.normal(size=d)
    X = rng.normal(size=(int(n * (2.5 if unit_rows else 1.2)), d))
    if unit_rows:
        X /= np.linalg.norm(X, axis=1, keepdims=True)
    distances = X @ normal / np.linalg.norm(normal)
    kept = np.flatnonzero(np.abs(distances) >= margin)[:n]
    assert len(kept) == n
    return X[kept], np.where(distances[kept] > 0, 1, -1)


def race(calls, repeats):
    """Return the best time and the last result of each call, taking turns."""
    times, results = [np.inf] * len(calls), [None] * len(calls)
    for _ in range(repeats):
        for index, call in enumerate(calls):
            start = time.perf_counter()
            results[index] = call()
            times[index] = min(times[index], time.perf_counter() - start)
    return times, results


def report(name, times, target, agree, remark):
    ours, theirs = times
    holds = agree and (target is None or theirs / ours >= target)
    goal = "" if target is None else f"target {target}x"
    print(
        f"{name:<52}{ours * 1e3:9.1f} ms{theirs * 1e3:10.1f} ms{theirs / ours:8.2f}x  {goal:<13}"
        f"{'ok' if holds else 'FAILED':<7}{remark}",
        flush=True,
    )
    return holds


def compare_adaboost(name, X, y, rounds, repeats, target=None):
    """scikit-learn's stumps minimise the Gini impurity, so the runs are alike rather than equal."""
    calls = [partial(adaboost, X, y, rounds), partial(AdaBoostClassifier(n_estimators=rounds).fit, X, y)]
    times, (run, model) = race(calls, repeats)
    ours, theirs = run.training_errors[-1], 1 - model.score(X, y)
    agree = run.n_rounds == len(model.estimators_) and run.errors[0] <= model.estimator_errors_[0] + 1e-12
    remark = f"training error {ours:.4f} against {theirs:.4f}"
    return report(f"AdaBoost, {name}", times, target, agree and ours <= theirs + 0.02, remark)


def compare_perceptron(name, X, y, repeats, target=None, max_epochs=1000):
    """scikit-learn makes the same passes in the same order, and is spared its own stopping test."""
    epochs = perceptron(X, y, max_epochs=max_epochs).n_epochs
    calls = [
        partial(perceptron, X, y, max_epochs=max_epochs),
        partial(Perceptron(shuffle=False, tol=None, max_iter=epochs).fit, X, y),
    ]
    times, (run, model) = race(calls, repeats)
    same = np.allclose([*run.weights, run.bias], [*model.coef_[0], *model.intercept_], rtol=1e-9)
    remark = f"{run.n_updates} updates in {epochs} epochs, {'the same' if same else 'other'} weights"
    return report(f"Perceptron, {name}", times, target, same, remark)


def peak_bytes(call):
    tracemalloc.start()
    call()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def growth(name, calls, iterations, limit=MOST_GROWTH):
    times, results = race(calls, repeats=2)
    small, large = (seconds / iterations(result) for seconds, result in zip(times, results, strict=True))
    small_peak, large_peak = map(peak_bytes, calls)
    holds = max(large / small, large_peak / small_peak) <= limit
    verdict = "no target" if limit == np.inf else "ok" if holds else "FAILED"
    print(
        f"{name}: {small * 1e3:.1f} to {large * 1e3:.1f} ms an iteration ({large / small:.1f}x), "
        f"{small_peak / 1e6:.0f} to {large_peak / 1e6:.0f} MB beyond the input "
        f"({large_peak / small_peak:.1f}x)  {verdict}",
        flush=True,
    )
    return holds


def main():
    noisy_target = 1 if find_spec("numba") else None
    print(f"{'':<52}{'ours':>12}{'scikit-learn':>13}{'ratio':>9}")
    checks = [
        compare_adaboost("20k x 50, 100 rounds", *noisy_linear(20_000, 50), 100, repeats=2, target=25),
        *(
            compare_perceptron(f"100k x 50, margin 0.1, seed {s}", *separable(100_000, 50, seed=s), 7, 1)
            for s in range(3)
        ),
        compare_adaboost("20k x 50, random labels, 20 rounds", *random_labels(20_000, 50), 20, repeats=1),
        compare_adaboost("20k x 50, binary features, 100 rounds", *binary_features(20_000, 50), 100, 1),
        compare_adaboost("20k x 50, 1 round", *noisy_linear(20_000, 50), 1, repeats=3),
        compare_adaboost("20k x 50, binary features, 1 round", *binary_features(20_000, 50), 1, repeats=3),
        compare_perceptron("100k x 50, rows of length 1", *separable(100_000, 50, unit_rows=True), 7, 1),
        compare_perceptron("10k x 50, margin 0.01", *separable(10_000, 50, margin=0.01), 3),
        compare_perceptron("100k x 50, noisy labels", *noisy_linear(100_000, 50), 5, noisy_target, 5),
        compare_perceptron("20k x 50, random labels", *random_labels(20_000, 50), 5, noisy_target, 5),
        growth(
            "AdaBoost, 20k to 200k rows",
            [partial(adaboost, *noisy_linear(n, 50), 100) for n in (20_000, 200_000)],
            lambda run: run.n_rounds,
        ),
        growth(
            "Perceptron, 100k to 1M rows, first 3 epochs",
            [partial(perceptron, *separable(n, 50), max_epochs=3) for n in (100_000, 1_000_000)],
            lambda run: run.n_epochs,
        ),
        # The two sizes need different numbers of epochs, so the set-up weighs on them differently.
        growth(
            "Perceptron, 100k to 1M rows, to convergence",
            [partial(perceptron, *separable(n, 50)) for n in (100_000, 1_000_000)],
            lambda run: run.n_epochs,
            limit=np.inf,
        ),
    ]
    return 0 if all(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
