"""The algorithms as scikit-learn estimators. Each keeps its function's whole result in `result_`."""

# mypy: allow-subclassing-any

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike

try:
    from sklearn.base import (
        BaseEstimator,
        ClassifierMixin,
        ClassNamePrefixFeaturesOutMixin,
        ClusterMixin,
        DensityMixin,
        TransformerMixin,
    )
    from sklearn.metrics import accuracy_score
    from sklearn.utils import check_random_state
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        "algorithms.sklearn needs scikit-learn 1.6 or later: pip install 'scikit-learn>=1.6'. "
        "The functions in algorithms work without it."
    ) from error

from scipy.spatial.distance import cdist

from algorithms._adaboost.boosting import AdaBoostResult, WeakLearner, adaboost
from algorithms._adaboost.stumps import best_stump
from algorithms._inputs.columns import column_names, in_fitted_order
from algorithms._inputs.labels import Labels
from algorithms._inputs.sample_weights import as_sample_weights
from algorithms._inputs.validation import Floats, Indices
from algorithms._kmeans.lloyd import kmeans
from algorithms._kmeans.seeding import Init, Runs, Seed
from algorithms._mixture.cem import cem
from algorithms._mixture.covariances import CovarianceModel
from algorithms._mixture.em import gaussian_mixture
from algorithms._mixture.result import MixtureResult
from algorithms._mixture.starts import MixtureInit
from algorithms._perceptron.training import PerceptronResult, perceptron

__all__ = ["CEM", "AdaBoost", "GaussianMixture", "KMeans", "Perceptron"]

_RandomState = Seed | np.random.RandomState
_ResultT = TypeVar("_ResultT", bound=AdaBoostResult | PerceptronResult)


@dataclass(eq=False, repr=False)
class KMeans(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):
    """`kmeans` as a clusterer, and as a transformer to the distances from the centres.

    It seeds greedily by default, which is what scikit-learn calls k-means++.
    """

    n_clusters: int = 8
    _: KW_ONLY
    init: Init = "greedy k-means++"
    n_init: Runs = 1
    max_iter: int = 300
    random_state: _RandomState = None

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        """Cluster the rows of `X`."""
        options = _options(self, "n_clusters", X, sample_weight)
        self.result_ = kmeans(validate_data(self, X), self.n_clusters, **options)
        self.cluster_centers_, self.labels_ = self.result_.centers, self.result_.labels
        self.inertia_, self.n_iter_ = self.result_.objective, self.result_.n_iter
        self._n_features_out = len(self.cluster_centers_)
        return self

    def predict(self, X: ArrayLike) -> Indices:
        """Return the nearest centre of each row."""
        points = _queries(self, X)
        return self.result_.predict(points)

    def transform(self, X: ArrayLike) -> Floats:
        """Return each row's distance to each centre."""
        return np.asarray(cdist(_queries(self, X), self.cluster_centers_), dtype=np.float64)

    def score(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> float:
        """Return minus the sum of squared distances to the nearest centres."""
        costs = cdist(_queries(self, X), self.cluster_centers_, "sqeuclidean").min(axis=1)
        return -as_sample_weights(sample_weight, len(costs)).total(costs)


@dataclass(eq=False, repr=False)
class _Mixture(DensityMixin, BaseEstimator):
    """What a mixture takes and offers, whichever algorithm fits it."""

    n_components: int = 1
    _: KW_ONLY
    covariance: CovarianceModel = "full"
    equal_weights: bool = False
    init: MixtureInit = "k-means"
    n_init: Runs = 1
    max_iter: int = 100
    tol: float = 1e-6
    floor: float = 1e-8
    random_state: _RandomState = None

    def _keep(self, result: MixtureResult) -> Self:
        self.result_ = result
        self.weights_, self.means_, self.covariances_ = result.weights, result.means, result.covariances
        self.n_iter_, self.converged_ = result.n_iter, result.converged
        return self

    def fit_predict(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Indices:
        """Fit, and return the likeliest component of each row."""
        self.fit(X, sample_weight=sample_weight)
        return self.predict(X)

    def predict(self, X: ArrayLike) -> Indices:
        """Return the likeliest component of each row."""
        points = _queries(self, X)
        return self.result_.predict(points)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each component's posterior probability for each row."""
        points = _queries(self, X)
        return self.result_.posteriors(points)

    def score_samples(self, X: ArrayLike) -> Floats:
        """Return the log of the mixture's density at each row."""
        points = _queries(self, X)
        return self.result_.log_density(points)

    def score(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> float:
        """Return the mean log-likelihood of the rows."""
        log_densities = self.score_samples(X)
        weights = as_sample_weights(sample_weight, len(log_densities))
        return weights.total(log_densities) / weights.total(np.ones_like(log_densities))

    def bic(self, X: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the Bayesian information criterion on the rows; lower is better."""
        points = _queries(self, X)
        return self.result_.bic(points, sample_weight)

    def aic(self, X: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return Akaike's information criterion on the rows; lower is better."""
        points = _queries(self, X)
        return self.result_.aic(points, sample_weight)


class GaussianMixture(_Mixture):
    """`gaussian_mixture` as a density estimator."""

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        """Fit the mixture to the rows of `X` by EM."""
        options = _options(self, "n_components", X, sample_weight)
        return self._keep(gaussian_mixture(validate_data(self, X), self.n_components, **options))


@dataclass(eq=False, repr=False, kw_only=True)
class CEM(_Mixture):
    """`cem` as a density estimator that also keeps its partition, in `labels_`."""

    max_iter: int = 300
    tol: float = 0.0

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        """Partition the rows of `X` by CEM."""
        options = _options(self, "n_components", X, sample_weight)
        result = cem(validate_data(self, X), self.n_components, **options)
        self.labels_ = result.labels
        return self._keep(result)


class _TwoClassClassifier(ClassifierMixin, BaseEstimator, Generic[_ResultT]):
    """What the two classifiers share. `OneVsRestClassifier` extends either to more classes."""

    result_: _ResultT

    def _sample(self, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Labels]:
        points, labels = validate_data(self, X, y)
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        if len(self.classes_) != 2:
            found = "1 class" if len(self.classes_) == 1 else f"{len(self.classes_)}; use OneVsRestClassifier"
            raise ValueError(f"Only binary classification is supported: y needs 2 classes, but has {found}")
        return points, labels

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return a score for each row, which is positive for `classes_[1]`."""
        points = _queries(self, X)
        return self.result_.decision_function(points)

    def predict(self, X: ArrayLike) -> Labels:
        """Return the class of each row."""
        points = _queries(self, X)
        return self.result_.predict(points)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


@dataclass(eq=False, repr=False)
class AdaBoost(_TwoClassClassifier[AdaBoostResult]):
    """`adaboost` as a classifier, for at most `n_estimators` rounds."""

    n_estimators: int = 50
    _: KW_ONLY
    weak_learner: WeakLearner | None = None

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Boost the weak learner, which is `best_stump` unless another was given."""
        learner = best_stump if self.weak_learner is None else self.weak_learner
        self.result_ = adaboost(
            *self._sample(X, y), self.n_estimators, weak_learner=learner, sample_weight=sample_weight
        )
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each class's probability for each row, taking the vote for half the log-odds."""
        points = _queries(self, X)
        return self.result_.predict_proba(points)

    def staged_decision_function(self, X: ArrayLike) -> Iterator[Floats]:
        """Yield the scores after each round."""
        points = _queries(self, X)
        return self.result_.staged_decision_function(points)

    def staged_predict(self, X: ArrayLike) -> Iterator[Labels]:
        """Yield the classes after each round."""
        points = _queries(self, X)
        return self.result_.staged_predict(points)

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        """Yield the probabilities after each round."""
        points = _queries(self, X)
        return self.result_.staged_predict_proba(points)

    def staged_score(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        """Yield the accuracy after each round."""
        return (accuracy_score(y, labels, sample_weight=sample_weight) for labels in self.staged_predict(X))


@dataclass(eq=False, repr=False, kw_only=True)
class Perceptron(_TwoClassClassifier[PerceptronResult]):
    """`perceptron` as a classifier, for at most `max_iter` passes over the rows."""

    rate: float = 1.0
    max_iter: int = 1000
    fit_intercept: bool = True
    shuffle: bool = False
    random_state: _RandomState = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train from zero, on the rows in their order, or in one random order, `order_`, if `shuffle`."""
        points, labels = self._sample(X, y)
        self.order_ = np.arange(len(points))
        if self.shuffle:
            np.random.default_rng(_seed(self.random_state)).shuffle(self.order_)
            points, labels = points[self.order_], labels[self.order_]
        self.result_ = run = perceptron(
            points, labels, rate=self.rate, max_epochs=self.max_iter, fit_bias=self.fit_intercept
        )
        self.coef_, self.intercept_ = run.weights[None], np.array([run.bias])
        self.n_iter_, self.converged_ = run.n_epochs, run.converged
        return self


def _queries(estimator: BaseEstimator, X: ArrayLike) -> Floats:
    check_is_fitted(estimator, "result_")
    points: Floats = validate_data(estimator, X, reset=False, dtype=np.float64)
    return points


def _seed(random_state: _RandomState) -> Seed:
    """Draw a seed from a `RandomState`. None stands for the global one, which `np.random.seed` sets."""
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int(check_random_state(random_state).randint(2**31 - 1))
    return random_state


def _options(
    estimator: BaseEstimator, count: str, X: ArrayLike, sample_weight: ArrayLike | None
) -> dict[str, Any]:
    """Return the estimator's parameters, other than its `count` of clusters, as its function's keywords."""
    options: dict[str, Any] = estimator.get_params()
    del options[count]
    seed = _seed(options.pop("random_state"))
    init = in_fitted_order(options["init"], column_names(X), "init")
    return options | {"init": init, "rng": seed, "sample_weight": sample_weight}
