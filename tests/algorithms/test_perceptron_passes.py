"""The compiled loop makes the updates that numpy makes, whenever it takes over."""

import math
import sys

import numpy as np
import pytest

from algorithms import perceptron
from algorithms._perceptron import passes

RNG = np.random.default_rng(0)
SAMPLES = {
    "normal": RNG.normal(size=(200, 30)),
    "whole numbers, with exact ties": RNG.integers(-1, 2, size=(200, 5)),
    "tenths, with ties that rounding breaks": RNG.integers(-2, 3, size=(300, 9)) / 10,
    "large whole numbers": RNG.integers(-1, 2, size=(200, 6)) * (2.0**40 + 1),
    "tiny beside ordinary": RNG.normal(size=(200, 3)) * 10.0 ** RNG.choice([0, -160], size=(200, 1)),
}


def train(monkeypatch, X, patience, fit_bias=True):
    monkeypatch.setattr(passes, "COMPILER", passes.Compiler(patience))
    y = np.random.default_rng(1).integers(2, size=len(X))
    run = perceptron(X, y, max_epochs=8, fit_bias=fit_bias)
    return run.updates.tolist(), run.updates_per_epoch.tolist(), run.weights.tolist(), run.bias


@pytest.mark.parametrize("fit_bias", [True, False])
@pytest.mark.parametrize("name", SAMPLES)
def test_the_same_updates(monkeypatch, name, fit_bias):
    pytest.importorskip("numba")
    expected = train(monkeypatch, SAMPLES[name], math.inf, fit_bias)
    for patience in 0, 137:
        assert train(monkeypatch, SAMPLES[name], patience, fit_bias) == expected
        assert passes.COMPILER.patience == 0 and passes.COMPILER.loop is not None


def test_without_numba_numpy_carries_on(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.delitem(sys.modules, "algorithms._perceptron.compiled", raising=False)
    assert train(monkeypatch, SAMPLES["normal"], math.inf) == train(monkeypatch, SAMPLES["normal"], 137)
    assert passes.COMPILER.patience < 0 and passes.COMPILER.loop is None
