"""The properties can fail: each of these slips, planted in `algorithms`, breaks the claims listed with it."""

import inspect
import pkgutil
import textwrap

import pytest

from proofs.catalogue.registry import claims, select
from proofs.empirical.properties.bindings import binding_of
from proofs.empirical.properties.trials import run_trials
from proofs.empirical.runner import check_catalogue

# The function, a piece of its source, the slip, and the claims that notice.
BUGS = {
    "alpha is doubled": (
        "_adaboost:adaboost",
        "log_error) / 2",
        "log_error)",
        "adaboost.half-error adaboost.normaliser adaboost.alpha-minimises adaboost.product-bound "
        "adaboost.training-error",
    ),
    "the weights are not normalised": (
        "_adaboost:AdaBoostResult.distribution",
        " + self.log_normalizers[index]",
        "",
        "adaboost.final-weights adaboost.error-bound",
    ),
    "the error is off in the tenth digit": (
        "_adaboost:adaboost",
        "errors.append(error)",
        "errors.append(error + 1e-10)",
        "adaboost.half-error",
    ),
    "the training error is the last hypothesis's": (
        "_adaboost:adaboost",
        "margins <= 0",
        "wrong",
        "adaboost.error-bound learning.no-perfect-fit",
    ),
    "means divide by one too many": (
        "_clusters:Clusters.means",
        "np.maximum(self._sizes, 1)",
        "(self._sizes + 1)",
        "kmeans.distance-to-any-point kmeans.centroid-step kmeans.pairwise-descent kmeans.termination "
        "cem.means-maximise cem.m-step-is-step-2 cem.convergence",
    ),
    "means are rounded to float32": (
        "_clusters:Clusters.means",
        "return means",
        "return means.astype(np.float32).astype(float)",
        "kmeans.centroid-step",
    ),
    "labels are not looked at again": (
        "_assignment:Assignment._expired",
        "self._expiry[run] <=",
        "np.inf <=",
        "kmeans.assignment-step kmeans.descent cem.c-step-is-step-1",
    ),
    "pairs are counted once": (
        "_clusters:Clusters.pairwise_objectives",
        "2 * ",
        "",
        "kmeans.pairwise-objective",
    ),
    "a run stops after one iteration": (
        "_kmeans:_lloyd",
        "moves.rows.size == 0",
        "True",
        "kmeans.termination",
    ),
    "the exact search takes the first partition": (
        "_optimal:_best_partition",
        "(costs[remaining ^ rests] + others[rests])",
        "np.isinf(costs[remaining ^ rests] + others[rests])",
        "kmeans.same-minimisers kmeans.optimum-exists kmeans.more-clusters",
    ),
    "the density lacks its constant": (
        "_mixture:log_peaks",
        "2 * math.pi",
        "math.pi",
        "cem.likelihood-is-objective em.ascent em.gaussian-ascent mixture.mean",
    ),
    "the C-step ignores the weights": (
        "_mixture:classify",
        "joint.argmax(axis=0)",
        "nearest_centers(X, mixture.means)",
        "cem.ascent cem.gaussian-ascent",
    ),
    "CEM's covariances are unbiased": (
        "_mixture_fit:cluster_spreads",
        "max(len(offsets), 1)",
        "max(len(offsets) - 1, 1)",
        "cem.convergence cem.gaussian-ascent",
    ),
    "EM's means overshoot": (
        "_em:_moments",
        "about + steps",
        "about + 3 * steps",
        "em.ascent em.gaussian-ascent",
    ),
    "the mixture's mean is unweighted": (
        "_mixture:Mixture.mean",
        "self.weights @ self.means",
        "self.means.mean(axis=0)",
        "mixture.mean mixture.gaussian-mean mixture.line-mean",
    ),
    "the covariance lacks the spread of the means": (
        "_mixture:Mixture.covariance",
        " + (self.weights * offsets.T) @ offsets",
        "",
        "mixture.covariance mixture.gaussian-covariance mixture.line-variance",
    ),
    "the perceptron wants a margin": (
        "_perceptron:perceptron",
        "+ bias) <= 0",
        "+ bias) <= 1",
        "perceptron.novikoff",
    ),
    "the bias moves the wrong way": ("_perceptron:perceptron", "bias +=", "bias -=", "perceptron.novikoff"),
    "the bound is not squared": (
        "_novikoff:_exactly",
        "_decimal(squared_radius / squared_margin)",
        "_decimal(squared_radius / squared_margin).sqrt()",
        "perceptron.novikoff",
    ),
    "any decrease is accepted": (
        "_descent:backtracking_line_search",
        "<= armijo * step * slope",
        "<= 0",
        "optimisation.short-steps-pass optimisation.backtracking-ends",
    ),
    "good steps are rejected": (
        "_descent:backtracking_line_search",
        "if lowers or",
        "if lowers and len(trials) > 1 or",
        "optimisation.short-steps-pass",
    ),
    "Radon's weights keep their signs": ("_radon:find_partition", "abs(weight)", "weight", "vc.radon"),
    "the certificate's labelling is not the impossible one": (
        "_shattering:shatters",
        "i in members",
        "i == 0",
        "vc.halfspaces-upper vc.boxes-upper",
    ),
    "classifiers give the opposite labelling": (
        "_shattering:_Classifiers.__getitem__",
        "return classifier",
        "return self.realise([1 - label for label in labelling])",
        "vc.halfspaces-lower vc.boxes-lower vc.halfspaces vc.boxes",
    ),
}

# These take generated values, or a run's edges alone, which may be any.
ABOUT_NO_ALGORITHM = {"learning.occam", "adaboost.rounds", *(entry.id for entry in select(["inequalities"]))}


def plant(monkeypatch, bug):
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
    assert result.numeric.detail.startswith("the hypothesis nₖ > 0 ⟹ νₖ = ")
    assert "X=array([[0.0], [1.0]]), k=1" in result.numeric.detail
