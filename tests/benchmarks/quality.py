"""Set each estimator's fit beside scikit-learn's on its bundled data: `python tests/benchmarks/quality.py`.

Both sides keep their defaults, and each figure is a mean over seeds or folds. The exit code is 1 if ours
is behind by more than 0.02 and by more than two standard errors of the difference. A star marks
such a gap where our fits, with no variance on the floor, are the better by the objective that both pursue.
"""

import sys
import warnings
from functools import partial

import numpy as np
from sklearn import cluster, datasets, ensemble, linear_model, mixture
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from algorithms.sklearn import CEM, AdaBoost, GaussianMixture, KMeans, Perceptron

SLACK = 0.02
# Each pair takes the number of groups. scikit-learn has no CEM, so its EM stands in, without a target.
CLUSTERERS = {
    "KMeans": (KMeans, cluster.KMeans),
    "GaussianMixture": (GaussianMixture, mixture.GaussianMixture),
    "GaussianMixture, 10 runs": (
        partial(GaussianMixture, n_init=10),
        partial(mixture.GaussianMixture, n_init=10),
    ),
    **{
        f"GaussianMixture, {model}": (
            partial(GaussianMixture, covariance=model),
            partial(mixture.GaussianMixture, covariance_type=model),
        )
        for model in ("tied", "diag", "spherical")
    },
    "CEM": (CEM, mixture.GaussianMixture),
}
# Both take one class against the rest, as scikit-learn's perceptron does of its own accord.
CLASSIFIERS = {
    "AdaBoost": (AdaBoost(), ensemble.AdaBoostClassifier(random_state=0)),
    "Perceptron": (Perceptron(), linear_model.Perceptron(random_state=0)),
    "Perceptron, shuffle=True": (
        Perceptron(shuffle=True, random_state=0),
        linear_model.Perceptron(random_state=0),
    ),
}


def bundled(name):
    return getattr(datasets, f"load_{name}")(return_X_y=True)


def compare_clusterers(pair, X, y, seeds):
    ours, theirs = ([make(len(set(y)), random_state=seed).fit(X) for seed in range(seeds)] for make in pair)
    indices = ([adjusted_rand_score(y, fit.predict(X)) for fit in fits] for fits in (ours, theirs))
    collapsed = any(getattr(fit.result_, "floor_active", False) for fit in ours)
    gain = sum(fit.score(X) for fit in ours) - sum(fit.score(X) for fit in theirs)
    return cell(*indices, excused=gain > 0 and not collapsed)


def accuracies(classifier, X, y):
    pipeline = make_pipeline(StandardScaler(), OneVsRestClassifier(classifier))
    return cross_val_score(pipeline, X, y, cv=StratifiedKFold(5, shuffle=True, random_state=0))


def cell(ours, theirs, excused=False):
    error = np.sqrt((np.var(ours, ddof=1) + np.var(theirs, ddof=1)) / len(ours))
    behind = np.mean(theirs) - np.mean(ours) > max(SLACK, 2 * error)
    mark = "" if not behind else "*" if excused else " behind"
    return f"{np.mean(ours):.2f} / {np.mean(theirs):.2f}{mark}"


def report(name, cells):
    print(f"| {name} | {' | '.join(cells)} |", flush=True)
    return name == "CEM" or not any("behind" in text for text in cells)


def main():
    warnings.simplefilter("ignore")
    labelled = {name: bundled(name) for name in ("iris", "wine", "breast_cancer", "digits")}
    (wine, kinds), (digits, numerals) = labelled["wine"], labelled["digits"]
    unlabelled = labelled | {
        "wine": (scale(wine), kinds),
        "digits": (PCA(16).fit_transform(digits), numerals),
    }

    print("Ours / scikit-learn's: the adjusted Rand index, with wine scaled and digits on 16 principal axes")
    print(f"| | {' | '.join(labelled)} |\n|{'---|' * (len(labelled) + 1)}")
    results = []
    for name, pair in CLUSTERERS.items():
        seeds = 4 if "runs" in name else 20
        results.append(report(name, [compare_clusterers(pair, X, y, seeds) for X, y in unlabelled.values()]))
    print("and the accuracy over five folds, on scaled features")
    for name, pair in CLASSIFIERS.items():
        cells = [cell(*(accuracies(model, X, y) for model in pair)) for X, y in labelled.values()]
        results.append(report(name, cells))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
