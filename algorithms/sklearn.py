"""The algorithms as scikit-learn estimators. Each keeps its function's whole result in `result_`."""

# mypy: allow-subclassing-any

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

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
from algorithms._inputs.labels import Labels
from algorithms._inputs.validation import Floats, Indices
from algorithms._kmeans.lloyd import kmeans
from algorithms._kmeans.seeding import Init, Seed
from algorithms._mixture.cem import cem
from algorithms._mixture.covariances import CovarianceModel
from algorithms._mixture.em import gaussian_mixture
from algorithms._mixture.fitting import MixtureInit, MixtureResult
from algorithms._perceptron.training import PerceptronResult, perceptron

__all__ = ["CEM", "AdaBoost", "GaussianMixture", "KMeans", "Perceptron"]

_RandomState = Seed | np.random.RandomState


@dataclass(eq=False, repr=False)
class KMeans(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):
    """`kmeans` as a clusterer, and as a transformer to the distances from the centres."""

    n_clusters: int = 8
    _: KW_ONLY
    init: Init = "k-means++"
    n_init: int = 1
    max_iter: int = 300
    random_state: _RandomState = None

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Cluster the rows of `X`."""
        self.result_ = kmeans(validate_data(self, X), self.n_clusters, **_options(self, "n_clusters"))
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

    def score(self, X: ArrayLike, y: object = None) -> float:
        """Return minus the sum of squared distances to the nearest centres."""
        return -float(cdist(_queries(self, X), self.cluster_centers_, "sqeuclidean").min(axis=1).sum())


@dataclass(eq=False, repr=False)
class _Mixture(DensityMixin, BaseEstimator):
    """What a mixture takes and offers, whichever algorithm fits it."""

    n_components: int = 1
    _: KW_ONLY
    covariance: CovarianceModel = "full"
    equal_weights: bool = False
    init: MixtureInit = "k-means"
    n_init: int = 1
    max_iter: int = 100
    tol: float = 1e-6
    floor: float = 1e-8
    random_state: _RandomState = None

    def _keep(self, result: MixtureResult) -> Self:
        self.result_ = result
        self.weights_, self.means_, self.covariances_ = result.weights, result.means, result.covariances
        self.n_iter_, self.converged_ = result.n_iter, result.converged
        return self

    def fit_predict(self, X: ArrayLike, y: object = None) -> Indices:
        """Fit, and return the likeliest component of each row."""
        self.fit(X)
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

    def score(self, X: ArrayLike, y: object = None) -> float:
        """Return the mean log-likelihood of the rows."""
        return float(self.score_samples(X).mean())


class GaussianMixture(_Mixture):
    """`gaussian_mixture` as a density estimator."""

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Fit the mixture to the rows of `X` by EM."""
        options = _options(self, "n_components")
        return self._keep(gaussian_mixture(validate_data(self, X), self.n_components, **options))


@dataclass(eq=False, repr=False, kw_only=True)
class CEM(_Mixture):
    """`cem` as a density estimator that also keeps its partition, in `labels_`."""

    init: MixtureInit = "k-means++"
    max_iter: int = 300
    tol: float = 0.0

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Partition the rows of `X` by CEM."""
        result = cem(validate_data(self, X), self.n_components, **_options(self, "n_components"))
        self.labels_ = result.labels
        return self._keep(result)


class _TwoClassClassifier(ClassifierMixin, BaseEstimator):
    """What the two classifiers share. `OneVsRestClassifier` extends either to more classes."""

    result_: AdaBoostResult | PerceptronResult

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
class AdaBoost(_TwoClassClassifier):
    """`adaboost` as a classifier, for at most `n_estimators` rounds."""

    n_estimators: int = 50
    _: KW_ONLY
    weak_learner: WeakLearner | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Boost the weak learner, which is `best_stump` unless another was given."""
        learner = best_stump if self.weak_learner is None else self.weak_learner
        self.result_ = adaboost(*self._sample(X, y), self.n_estimators, weak_learner=learner)
        return self


@dataclass(eq=False, repr=False, kw_only=True)
class Perceptron(_TwoClassClassifier):
    """`perceptron` as a classifier, for at most `max_iter` passes over the rows."""

    rate: float = 1.0
    max_iter: int = 1000
    fit_intercept: bool = True

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train from zero, on the rows in their order."""
        self.result_ = run = perceptron(
            *self._sample(X, y), rate=self.rate, max_epochs=self.max_iter, fit_bias=self.fit_intercept
        )
        self.coef_, self.intercept_ = run.weights[None], np.array([run.bias])
        self.n_iter_, self.converged_ = run.n_epochs, run.converged
        return self


def _queries(estimator: BaseEstimator, X: ArrayLike) -> Floats:
    check_is_fitted(estimator, "result_")
    points: Floats = validate_data(estimator, X, reset=False, dtype=np.float64)
    return points


def _options(estimator: BaseEstimator, count: str) -> dict[str, Any]:
    """Return the estimator's parameters, other than its `count` of clusters, as its function's keywords."""
    options: dict[str, Any] = estimator.get_params()
    del options[count]
    seed = options.pop("random_state")
    return options | {"rng": seed.randint(2**31 - 1) if isinstance(seed, np.random.RandomState) else seed}
