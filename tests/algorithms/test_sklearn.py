"""The estimators follow scikit-learn's conventions, and give what their functions give."""

import importlib
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import mixture
from sklearn.datasets import load_iris
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import algorithms
from algorithms.sklearn import CEM, AdaBoost, GaussianMixture, KMeans, Perceptron

GROUPS = np.arange(90) % 3
X = np.random.default_rng(0).normal(size=(90, 2)) + np.array([[0, 0], [12, 0], [6, 12]])[GROUPS]


@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize(
    "estimator",
    [
        KMeans(),
        GaussianMixture(),
        CEM(),
        AdaBoost(10),
        Perceptron(max_iter=10),
        Perceptron(max_iter=10, shuffle=True),
    ],
    ids=repr,
)
def test_check_estimator(estimator):
    checks = check_estimator(estimator, on_fail=None)
    assert checks and [(c["check_name"], c["exception"]) for c in checks if c["status"] == "failed"] == []


def search_in_pipeline(estimator, parameter, values, y=None):
    pipeline = Pipeline([("scale", StandardScaler()), ("model", estimator)])
    search = GridSearchCV(pipeline, {f"model__{parameter}": values}, cv=3, error_score="raise")
    return search.fit(pd.DataFrame(X, columns=["a", "b"]), y)


@pytest.mark.parametrize(
    ("estimator", "parameter"),
    [
        (KMeans(random_state=0), "n_clusters"),
        (GaussianMixture(random_state=0), "n_components"),
        (CEM(n_init=3, random_state=np.random.RandomState(0)), "n_components"),
    ],
    ids=["KMeans", "GaussianMixture", "CEM"],
)
def test_grid_search_finds_the_three_groups(estimator, parameter):
    assert search_in_pipeline(estimator, parameter, [1, 2, 3]).best_params_ == {f"model__{parameter}": 3}


@pytest.mark.parametrize(
    ("estimator", "parameter"), [(AdaBoost(), "n_estimators"), (Perceptron(), "max_iter")], ids=repr
)
def test_grid_search_finds_an_accurate_classifier(estimator, parameter):
    assert (
        search_in_pipeline(estimator, parameter, [1, 20], np.where(GROUPS == 2, "in", "out")).best_score_
        > 0.95
    )


def test_estimators_give_their_functions_results():
    y = GROUPS == 1
    for init in "k-means++", "greedy k-means++":
        run = algorithms.kmeans(X, 4, init=init, rng=1)
        assert KMeans(4, init=init, random_state=1).fit(X).inertia_ == run.objective
    for estimator, function in [(GaussianMixture, algorithms.gaussian_mixture), (CEM, algorithms.cem)]:
        fitted = estimator(2, covariance="tied", random_state=1).fit(X)
        assert np.array_equal(fitted.means_, function(X, 2, covariance="tied", init="k-means", rng=1).means)
    assert AdaBoost(3).fit(X, y).result_.hypotheses == algorithms.adaboost(X, y, 3).hypotheses
    assert np.array_equal(Perceptron(rate=2).fit(X, y).coef_[0], algorithms.perceptron(X, y, rate=2).weights)


@pytest.mark.parametrize("classifier", [AdaBoost(), Perceptron()], ids=repr)
def test_more_classes_need_one_against_the_rest(classifier):
    with pytest.raises(ValueError, match="has 3; use OneVsRestClassifier"):
        classifier.fit(X, GROUPS)
    assert OneVsRestClassifier(classifier).fit(X, GROUPS).score(X, GROUPS) == 1


def test_missing_scikit_learn_is_explained(monkeypatch):
    monkeypatch.delitem(sys.modules, "algorithms.sklearn")
    monkeypatch.setitem(sys.modules, "sklearn.base", None)
    with pytest.raises(ImportError, match="needs scikit-learn"):
        importlib.import_module("algorithms.sklearn")


@pytest.mark.parametrize("estimator", [KMeans(9), GaussianMixture(4, max_iter=2), CEM(4)], ids=repr)
@pytest.mark.filterwarnings("ignore:the covariance floor")
def test_no_random_state_means_numpys_global_one(estimator):
    state = np.random.get_state()
    labels = []
    for seed in 0, 0, 1:
        np.random.seed(seed)
        labels.append(estimator.fit_predict(X).tolist())
    np.random.set_state(state)
    assert labels[0] == labels[1] != labels[2]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("n_init", "seeds"), [(1, 30), (10, 5)])
def test_em_finds_the_species_of_iris(n_init, seeds):
    flowers, species = load_iris(return_X_y=True)
    for seed in range(seeds):
        labels = GaussianMixture(3, n_init=n_init, random_state=seed).fit_predict(flowers)
        assert adjusted_rand_score(species, labels) > 0.9


@pytest.mark.filterwarnings("ignore:the covariance floor")
@pytest.mark.parametrize("constant_columns", [0, 1])
def test_a_collapsed_run_does_not_win(constant_columns):
    flowers, species = load_iris(return_X_y=True)
    flowers = np.hstack([flowers, np.ones((150, constant_columns))])
    rng = np.random.default_rng(0)
    runs = [algorithms.gaussian_mixture(flowers, 3, init="uniform", rng=rng) for _ in range(15)]
    best = algorithms.gaussian_mixture(flowers, 3, init="uniform", n_init=15, rng=0)
    assert max(run.log_likelihood for run in runs) > best.log_likelihood + 50
    assert adjusted_rand_score(species, best.predict(flowers)) > 0.9


@pytest.mark.parametrize("covariance", ["full", "tied", "diag", "spherical"])
def test_bic_and_aic_are_scikit_learns(covariance):
    ours = GaussianMixture(3, covariance=covariance, random_state=0).fit(X)
    theirs = mixture.GaussianMixture(3, covariance_type=covariance, reg_covar=0, random_state=0).fit(X)
    assert (ours.bic(X[:50]), ours.aic(X)) == pytest.approx((theirs.bic(X[:50]), theirs.aic(X)))


def test_fixed_parameters_are_not_counted():
    assert algorithms.cem(X, 3, covariance="identity", equal_weights=True, rng=0).n_parameters == 6


@pytest.mark.parametrize(("init", "runs"), [("uniform", 10), ("k-means++", 1)])
def test_random_seeds_and_automatic_restarts(init, runs):
    model = KMeans(9, init=init.replace("uniform", "random"), n_init="auto", random_state=0).fit(X)
    assert model.inertia_ == algorithms.kmeans(X, 9, init=init, n_init=runs, rng=0).objective
    assert KMeans(3, init=X[:3], n_init="auto").fit(X).n_iter_ == 1


def test_adaboosts_stages_are_the_shorter_runs():
    y = np.where(X.sum(axis=1) % 5 > 2, "high", "low")
    model, shorter = AdaBoost(4).fit(X, y), [AdaBoost(rounds).fit(X, y) for rounds in range(1, 5)]
    for method in "predict", "predict_proba", "decision_function":
        stages = list(getattr(model, f"staged_{method}")(X))
        assert np.array_equal(stages, [getattr(run, method)(X) for run in shorter])
    assert list(model.staged_score(X, y)) == [run.score(X, y) for run in shorter]


def test_one_round_gives_its_accuracy_as_the_probability():
    model = AdaBoost(1).fit([[0], [0], [1], [1], [1]], ["a", "a", "b", "b", "a"])
    assert np.allclose(model.predict_proba([[0], [1]]), [[0.8, 0.2], [0.2, 0.8]])


def test_shuffling_helps_the_perceptron_on_rows_sorted_by_class():
    flowers, species = load_iris(return_X_y=True)
    flowers = StandardScaler().fit_transform(flowers)
    in_order, shuffled = (
        OneVsRestClassifier(Perceptron(max_iter=30, shuffle=shuffle, random_state=0)).fit(flowers, species)
        for shuffle in (False, True)
    )
    assert shuffled.score(flowers, species) > in_order.score(flowers, species) + 0.1
    model = shuffled.estimators_[1]
    run = algorithms.perceptron(flowers[model.order_], species[model.order_] == 1, max_epochs=30)
    assert np.array_equal(run.weights, model.coef_[0])
