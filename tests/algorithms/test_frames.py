"""Whatever was fitted on a data frame finds its columns by name, and a sparse matrix is called one."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import algorithms as a
from algorithms.sklearn import KMeans

Y = np.arange(40) % 2
FRAME = pd.DataFrame(
    np.random.default_rng(0).normal(size=(40, 2)) + np.outer(Y - 0.5, [8, -8]), columns=["u", "v"]
)
QUESTIONS = {
    "kmeans": lambda X: a.kmeans(X, 2, rng=0).predict,
    "optimal": lambda X: a.optimal_kmeans(X[:8], 2).predict,
    "em": lambda X: a.gaussian_mixture(X, 2, rng=0).predict,
    "posteriors": lambda X: a.gaussian_mixture(X, 2, rng=0).posteriors,
    "bic": lambda X: a.gaussian_mixture(X, 2, rng=0).bic,
    "em's start": lambda X: a.gaussian_mixture(X, 2, rng=0).history[0].log_density,
    "cem": lambda X: a.cem(X, 2, rng=0).predict,
    "cem's step": lambda X: a.cem(X, 2, rng=0).history[1].predict,
    "adaboost": lambda X: a.adaboost(X, Y, 20).predict,
    "stages": lambda X: lambda queries: list(a.adaboost(X, Y, 20).staged_predict(queries)),
    "hypothesis": lambda X: a.adaboost(X, Y, 20).hypotheses[0],
    "stump": lambda X: a.best_stump(X, Y, np.ones(40)),
    "perceptron": lambda X: a.perceptron(X, Y).predict,
    "halfspace": lambda X: a.shatters(X[:2], "halfspaces").classifiers[0, 1].predict,
    "box": lambda X: a.vc_search(X[:2], "boxes").shattering.classifiers[0, 1].predict,
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_columns_are_matched_by_name(name):
    ask, values = QUESTIONS[name](FRAME), FRAME.to_numpy()
    assert not np.array_equal(ask(values[:, ::-1]), ask(values))
    for queries in FRAME, FRAME[["v", "u"]], pd.DataFrame(values):
        assert np.array_equal(ask(queries), ask(values))
    with pytest.raises(ValueError, match=r"missing: \['v'\]; unseen: \['w'\]"):
        ask(FRAME.rename(columns={"v": "w"}))


def test_numbered_columns_are_matched_too():
    frame = pd.DataFrame(FRAME.to_numpy())
    assert np.array_equal(a.perceptron(frame, Y).predict(frame[[1, 0]]), Y)


def test_starting_centres_are_matched_by_name():
    init = FRAME[["v", "u"]][:2]
    assert np.array_equal(a.kmeans(FRAME, 2, init=init).center_history[0], FRAME[:2])
    assert np.array_equal(a.gaussian_mixture(FRAME, 2, init=init).history[0].means, FRAME[:2])
    assert np.array_equal(KMeans(2, init=init).fit(FRAME).result_.center_history[0], FRAME[:2])


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_sparse_matrix_is_named(name):
    sparse = csr_array(FRAME.to_numpy())
    with pytest.raises(TypeError, match="is a sparse matrix"):
        QUESTIONS[name](sparse)(FRAME)
    with pytest.raises(TypeError, match="is a sparse matrix"):
        QUESTIONS[name](FRAME)(sparse)
