"""`stored_results.pickle` holds one result of each kind, fitted on `X` and written by commit 0da85d3."""

import pickle
from pathlib import Path

import pytest

X = [[0, 0], [1, 2], [2, 1], [1, 0], [9, 9], [10, 12], [12, 10], [11, 9]]


@pytest.fixture(scope="module")
def stored():
    return pickle.loads((Path(__file__).parent / "stored_results.pickle").read_bytes())


@pytest.mark.parametrize("name", ["kmeans", "optimal", "em", "cem", "adaboost", "perceptron"])
def test_a_stored_model_still_predicts(stored, name):
    assert stored[name].predict(X).tolist() == [0] * 4 + [1] * 4


def test_the_other_stored_results_still_answer(stored):
    assert stored["novikoff"].separable and stored["descent"].converged
    assert stored["radon"].holds_for(X)
    for family in "halfspaces", "boxes":
        shattering = stored[family].shattering
        assert all(h.predict(shattering.points) == labels for labels, h in shattering.classifiers.items())


def test_a_mixture_stored_without_its_parameter_count_says_so(stored):
    with pytest.raises(ValueError, match="fit it again"):
        stored["em"].bic(X)
