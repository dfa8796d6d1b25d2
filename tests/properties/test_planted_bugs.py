"""The properties can fail: each of these slips, planted in `algorithms`, breaks the claims listed with it."""

import inspect
import math
import pkgutil
import re
import textwrap

import pytest

from algorithms._perceptron import passes
from proofs.catalogue.registry import claims, select
from proofs.empirical.properties.bindings import binding_of
from proofs.empirical.properties.trials import run_trials
from proofs.empirical.runner import check_catalogue

# The function, a piece of its source, the slip, and the claims that notice.
BUGS = {
    "alpha is doubled": (
        "_adaboost.boosting:adaboost",
        "log_error) / 2",
        "log_error)",
        "adaboost.half-error adaboost.normaliser adaboost.alpha-minimises adaboost.product-bound "
        "adaboost.training-error",
    ),
    "the weights are not normalised": (
        "_adaboost.boosting:AdaBoostResult.distribution",
        " + self.log_normalizers[index]",
        "",
        "adaboost.final-weights adaboost.error-bound",
    ),
    "the error is off in the tenth digit": (
        "_adaboost.boosting:adaboost",
        "errors.append(error)",
        "errors.append(error + 1e-10)",
        "adaboost.half-error",
    ),
    "the training error is the last hypothesis's": (
        "_adaboost.boosting:adaboost",
        "margins <= 0",
        "wrong",
        "adaboost.error-bound learning.no-perfect-fit",
    ),
    "means divide by one too many": (
        "_kmeans.clusters:Clusters.means",
        "self._centroids",
        "self._sums / (self._sizes + 1)[:, None]",
        "kmeans.distance-to-any-point kmeans.centroid-step kmeans.pairwise-descent kmeans.termination "
        "cem.means-maximise cem.m-step-is-step-2 cem.convergence",
    ),
    "means are rounded to float32": (
        "_kmeans.clusters:Clusters.means",
        "return means",
        "return means.astype(np.float32).astype(float)",
        "kmeans.centroid-step",
    ),
    "labels are not looked at again": (
        "_kmeans.assignment:DirectAssignment.move_to",
        "nearest_centers(self._X, centers[0])",
        "self.labels[0]",
        "kmeans.assignment-step kmeans.descent cem.c-step-is-step-1",
    ),
    "pairs are counted once": (
        "_kmeans.lloyd:_result",
        "2 * ",
        "",
        "kmeans.pairwise-objective",
    ),
    "a run stops after one iteration": (
        "_kmeans.lloyd:_lloyd",
        "moves.rows.size == 0",
        "True",
        "kmeans.termination",
    ),
    "the exact search takes the first partition": (
        "_kmeans.optimal:_best_partition",
        "(costs[remaining ^ rests] + others[rests])",
        "np.isinf(costs[remaining ^ rests] + others[rests])",
        "kmeans.same-minimisers kmeans.optimum-exists kmeans.more-clusters",
    ),
    "the density lacks its constant": (
        "_mixture.distribution:log_peaks",
        "2 * math.pi",
        "math.pi",
        "cem.likelihood-is-objective em.ascent em.gaussian-ascent mixture.mean",
    ),
    "the C-step ignores the weights": (
        "_mixture.distribution:classify",
        "joint.argmax(axis=0)",
        "nearest_centers(X, mixture.means)",
        "cem.ascent cem.gaussian-ascent",
    ),
    "CEM's covariances are unbiased": (
        "_mixture.family:Sample.cluster_spreads",
        "(size or 1)",
        "max(size - 1, 1)",
        "cem.convergence cem.gaussian-ascent",
    ),
    "EM's means overshoot": (
        "_mixture.expectation:_expectations",
        "about + steps",
        "about + 3 * steps",
        "em.ascent em.gaussian-ascent",
    ),
    "the mixture's mean is unweighted": (
        "_mixture.distribution:Mixture.mean",
        "self.weights @ self.means",
        "self.means.mean(axis=0)",
        "mixture.mean mixture.gaussian-mean mixture.line-mean",
    ),
    "the covariance lacks the spread of the means": (
        "_mixture.distribution:Mixture.covariance",
        " + (self.weights * offsets.T) @ offsets",
        "",
        "mixture.covariance mixture.gaussian-covariance mixture.line-variance",
    ),
    "the perceptron wants a margin": (
        "_perceptron.passes:Trainer._learn_from",
        "self.bias) > 0",
        "self.bias) > 1",
        "perceptron.novikoff",
    ),
    "the bias moves the wrong way": (
        "_perceptron.passes:Trainer._learn_from",
        "bias +=",
        "bias -=",
        "perceptron.novikoff",
    ),
    "the bound is not squared": (
        "_perceptron.novikoff:_exactly",
        "_decimal(squared_radius / squared_margin)",
        "_decimal(squared_radius / squared_margin).sqrt()",
        "perceptron.novikoff",
    ),
    "any decrease is accepted": (
        "_descent.backtracking:backtracking_line_search",
        "<= armijo * step * slope",
        "<= 0",
        "optimisation.short-steps-pass optimisation.backtracking-ends",
    ),
    "good steps are rejected": (
        "_descent.backtracking:backtracking_line_search",
        "if lowers or",
        "if lowers and len(trials) > 1 or",
        "optimisation.short-steps-pass",
    ),
    "Radon's weights keep their signs": (
        "_geometry.radon:find_partition",
        "abs(weight)",
        "weight",
        "vc.radon",
    ),
    "the certificate's labelling is not the impossible one": (
        "_geometry.shattering:_shattering",
        "i in members",
        "i == 0",
        "vc.halfspaces-upper vc.boxes-upper",
    ),
    "classifiers give the opposite labelling": (
        "_geometry.shattering:_Classifiers.__getitem__",
        "return replace(classifier, feature_names=self.names)",
        "return self.realise([1 - label for label in labelling])",
        "vc.halfspaces-lower vc.boxes-lower vc.halfspaces vc.boxes",
    ),
}

# These take generated values, or a run's edges alone, which may be any.
ABOUT_NO_ALGORITHM = {"learning.occam", "adaboost.rounds", *(entry.id for entry in select(["inequalities"]))}


def plant(monkeypatch, bug):
    # Earlier tests may have brought in the compiled loop, which would go round the perceptron's slips.
    monkeypatch.setattr(passes, "COMPILER", passes.Compiler(math.inf))
    name, right, wrong, _ = BUGS[bug]
    function = pkgutil.resolve_name(f"algorithms.{name}")
    function = getattr(function, "fget", function)
    source = textwrap.dedent(inspect.getsource(function)).removeprefix("@property\n")
    assert right in source
    defined = {}
    exec(source.replace(right, wrong), function.__globals__, defined)
    monkeypatch.setattr(function, "__code__", defined[function.__name__].__code__)


@pytest.mark.parametrize(("bug", "id"), [(bug, id) for bug, (*_, ids) in BUGS.items() for id in ids.split()])
def test_the_default_trials_catch_the_bug(monkeypatch, bug, id):
    plant(monkeypatch, bug)
    claim = claims()[id]
    tally = run_trials(claim.statement, binding_of(claim), trials=50, shrink=False)
    assert tally.cause is not None
    assert not isinstance(tally.cause, NameError | TypeError | AttributeError), "the slip is no valid code"


def test_every_claim_about_an_algorithm_catches_some_bug():
    assert {id for *_, ids in BUGS.values() for id in ids.split()} == set(claims()) - ABOUT_NO_ALGORITHM


def test_a_bug_fails_the_catalogue_with_the_broken_rule_and_a_small_input(monkeypatch):
    plant(monkeypatch, "means divide by one too many")
    (result,) = check_catalogue(select(["kmeans.centroid-step"]), trials=50)
    assert result.certified and result.verdict == "failed" and not result.numeric.passed
    assert result.numeric.detail.startswith("the hypothesis “ν are the centroids of f” is false at k = 1")
    assert re.search(r"X=array\(\[\[[-.\d]+\], \[[-.\d]+\]\]\), k=1", result.numeric.detail)
