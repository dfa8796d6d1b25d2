"""Classic learning algorithms whose results carry their whole trace. They need only numpy and scipy."""

from algorithms._adaboost.boosting import AdaBoostResult, adaboost
from algorithms._adaboost.stumps import Stump, best_stump
from algorithms._descent.backtracking import (
    DescentResult,
    LineSearchResult,
    backtracking_line_search,
    gradient_descent,
)
from algorithms._geometry.boxes import Box, ExtremePoints
from algorithms._geometry.halfspaces import Halfspace
from algorithms._geometry.radon import RadonPartition, radon_partition
from algorithms._geometry.shattering import Shattering, VCSearchResult, count_dichotomies, shatters, vc_search
from algorithms._kmeans.lloyd import KMeansResult, kmeans
from algorithms._kmeans.optimal import OptimalClustering, optimal_kmeans
from algorithms._kmeans.seeding import kmeans_plus_plus
from algorithms._mixture.cem import CEMResult, cem
from algorithms._mixture.distribution import Mixture
from algorithms._mixture.em import gaussian_mixture
from algorithms._mixture.result import MixtureResult
from algorithms._perceptron.novikoff import NovikoffBound, novikoff_bound
from algorithms._perceptron.training import PerceptronResult, perceptron
from algorithms._pickles import answer_to_former_names as _answer_to_former_names

_answer_to_former_names()

__all__ = [
    "AdaBoostResult",
    "Box",
    "CEMResult",
    "DescentResult",
    "ExtremePoints",
    "Halfspace",
    "KMeansResult",
    "LineSearchResult",
    "Mixture",
    "MixtureResult",
    "NovikoffBound",
    "OptimalClustering",
    "PerceptronResult",
    "RadonPartition",
    "Shattering",
    "Stump",
    "VCSearchResult",
    "adaboost",
    "backtracking_line_search",
    "best_stump",
    "cem",
    "count_dichotomies",
    "gaussian_mixture",
    "gradient_descent",
    "kmeans",
    "kmeans_plus_plus",
    "novikoff_bound",
    "optimal_kmeans",
    "perceptron",
    "radon_partition",
    "shatters",
    "vc_search",
]
