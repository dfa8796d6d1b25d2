"""AdaBoost for two classes, with the record of every round."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

from algorithms._adaboost.stumps import Stump, StumpSearch, best_stump
from algorithms._inputs.arguments import as_queries
from algorithms._inputs.columns import Names, column_names
from algorithms._inputs.labels import Labels, as_signs, labels_from_scores
from algorithms._inputs.sample_weights import as_sample_weights, total_mass
from algorithms._inputs.validation import Floats, as_count, as_matrix, read_only

Hypothesis = Callable[[Floats], ArrayLike]
WeakLearner = Callable[[Floats, Floats, Floats], Hypothesis]
StopReason = Literal["all rounds ran", "perfect hypothesis", "no edge over guessing"]

# An error this close to 1/2 is 1/2 up to rounding.
_NO_EDGE = 1e-13


@dataclass(frozen=True, eq=False, repr=False)
class AdaBoostResult:
    """A run of AdaBoost. Entry t - 1 of each sequence belongs to round t.

    Attributes:
        hypotheses: h_t, each a function from a matrix to a vector of -1 and +1.
        errors: eps_t, the error of h_t under D_t.
        alphas: the weights of the hypotheses in the vote.
        log_normalizers: log Z_t.
        training_errors: the share of D_1 that the vote gets wrong after round t; a tie is wrong.
        stop_reason: why the run ended.
        classes: the labels that stand for -1 and +1.
        signs: the training labels as -1 and +1.
        feature_names: the columns of the data frame that was fitted, if it was one.
    """

    hypotheses: tuple[Hypothesis, ...]
    errors: Floats
    alphas: Floats
    log_normalizers: Floats
    training_errors: Floats
    stop_reason: StopReason
    classes: Labels
    signs: Floats
    n_features: int
    _packed_mistakes: tuple[NDArray[np.uint8], ...]
    feature_names: Names = field(default=None, kw_only=True)
    _masses: Floats | None = field(default=None, kw_only=True)

    @property
    def n_rounds(self) -> int:
        """The number of rounds that ran."""
        return len(self.hypotheses)

    @property
    def normalizers(self) -> Floats:
        """Z_t, the sum that each round divides its new weights by."""
        return np.exp(self.log_normalizers)

    @property
    def log_bounds(self) -> Floats:
        """log(Z_1 ... Z_t), the bound on the training error, which would underflow without the log."""
        return np.cumsum(self.log_normalizers)

    def mistakes(self, t: int) -> NDArray[np.bool_]:
        """Return which training rows h_t gets wrong, for t from 1 to `n_rounds`."""
        packed = self._packed_mistakes[_as_round(t, self.n_rounds) - 1]
        return np.unpackbits(packed, count=len(self.signs)).astype(bool)

    def distribution(self, t: int) -> Floats:
        """Return D_t, for t from 1 (uniform, or the sample's weights) to `n_rounds` + 1."""
        log_weights = _first_log_weights(self._masses, len(self.signs))
        for index in range(_as_round(t, self.n_rounds + 1) - 1):
            agreement = 1 - 2.0 * self.mistakes(index + 1)
            log_weights -= self.alphas[index] * agreement + self.log_normalizers[index]
        return np.exp(log_weights)

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return the vote, the sum of alpha_t h_t(x), for each row of `X`."""
        matrix = as_queries(X, self.n_features, self.feature_names)
        return sum(self._ballots(matrix), np.zeros(len(matrix)))

    def predict(self, X: ArrayLike) -> Labels:
        """Return the class that wins the vote for each row of `X`; a tie goes to `classes[0]`."""
        return labels_from_scores(self.decision_function(X), self.classes)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return each class's probability, shape (n, 2), taking the vote for half the log-odds.

        That is what the vote estimates, since half the log-odds minimise the expected exponential loss.
        """
        return _probabilities(self.decision_function(X))

    def staged_decision_function(self, X: ArrayLike) -> Iterator[Floats]:
        """Yield the vote after each round."""
        return accumulate(self._ballots(as_queries(X, self.n_features, self.feature_names)))

    def staged_predict(self, X: ArrayLike) -> Iterator[Labels]:
        """Yield what `predict` would return after each round."""
        return (labels_from_scores(votes, self.classes) for votes in self.staged_decision_function(X))

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        """Yield what `predict_proba` would return after each round."""
        return map(_probabilities, self.staged_decision_function(X))

    def _ballots(self, matrix: Floats) -> Iterator[Floats]:
        for alpha, hypothesis in zip(self.alphas, self.hypotheses, strict=True):
            yield alpha * _outputs(hypothesis, matrix)

    def __repr__(self) -> str:
        error = f"training_error={self.training_errors[-1]:.4g}, " if self.n_rounds else ""
        return f"AdaBoostResult(n_rounds={self.n_rounds}, {error}stop_reason={self.stop_reason!r})"


def adaboost(
    X: ArrayLike,
    y: ArrayLike,
    rounds: int,
    *,
    weak_learner: WeakLearner = best_stump,
    sample_weight: ArrayLike | None = None,
) -> AdaBoostResult:
    """Run up to `rounds` rounds of AdaBoost on the rows of `X` and their two classes `y`.

    `weak_learner(X, signs, weights)` returns a hypothesis h, and h(X) is a vector of -1 and +1.
    D_1 is in proportion to `sample_weight`, and the learner never sees a row whose weight is 0.

    The run ends early in two cases. A hypothesis with error 1/2 would change nothing, and is not
    kept. One with error 0 would get an infinite alpha; it is kept, with an alpha that outvotes all
    the others together. An error above 1/2 just gives a negative alpha.
    """
    X, names = as_matrix(X), column_names(X)
    signs, classes = as_signs(y, len(X))
    rounds = as_count(rounds, "rounds", minimum=0)
    masses = as_sample_weights(sample_weight, len(X)).masses
    counted = slice(None) if masses is None or masses.all() else masses > 0
    learn = _prepared(weak_learner, X[counted], signs[counted])

    log_weights = _first_log_weights(masses, len(X))
    margins = np.zeros(len(X))
    hypotheses, packed_mistakes = [], []
    alphas: list[float] = []
    errors, log_normalizers, training_errors = [], [], []
    stop_reason: StopReason = "all rounds ran"
    for _ in range(rounds):
        hypothesis = learn(np.exp(log_weights[counted]))
        agreement = signs * _outputs(hypothesis, X)
        wrong = agreement < 0
        log_error, log_accuracy = (
            _log_sum(log_weights.compress(wrong)),
            _log_sum(log_weights.compress(~wrong)),
        )
        error = math.exp(log_error)
        if abs(error - 0.5) <= _NO_EDGE:
            stop_reason = "no edge over guessing"
            break
        alpha = (log_accuracy - log_error) / 2
        if perfect := math.isinf(alpha):
            error, alpha = float(alpha < 0), math.copysign(1 + math.fsum(map(abs, alphas)), alpha)
        log_normalizer = np.logaddexp(log_error + alpha, log_accuracy - alpha)
        log_weights -= alpha * agreement + log_normalizer
        margins += alpha * agreement

        hypotheses.append(hypothesis)
        packed_mistakes.append(np.packbits(wrong))
        errors.append(error)
        alphas.append(alpha)
        log_normalizers.append(log_normalizer)
        training_errors.append(_share(margins <= 0, masses))
        if perfect:
            stop_reason = "perfect hypothesis"
            break

    return AdaBoostResult(
        hypotheses=tuple(replace(h, feature_names=names) if type(h) is Stump else h for h in hypotheses),
        errors=read_only(np.array(errors)),
        alphas=read_only(np.array(alphas)),
        log_normalizers=read_only(np.array(log_normalizers)),
        training_errors=read_only(np.array(training_errors)),
        stop_reason=stop_reason,
        classes=classes,
        signs=signs,
        n_features=X.shape[1],
        _packed_mistakes=tuple(packed_mistakes),
        feature_names=names,
        _masses=masses,
    )


def _prepared(weak_learner: WeakLearner, X: Floats, signs: Floats) -> Callable[[Floats], Hypothesis]:
    """Fix the learner's sample, which lets the stump search sort it only once."""
    if weak_learner is best_stump:
        return StumpSearch(X, signs).best
    if not callable(weak_learner):
        raise TypeError(f"weak_learner must be a function (X, signs, weights) -> h, not {weak_learner!r}")
    return lambda weights: weak_learner(X, signs, weights)


def _outputs(hypothesis: Hypothesis, X: Floats) -> Floats:
    if not callable(hypothesis):
        raise TypeError(f"weak_learner must return a function, such as model.predict, not {hypothesis!r}")
    outputs = np.asarray(hypothesis(X), dtype=np.float64)
    if outputs.shape != (len(X),):
        raise ValueError(f"a hypothesis must give shape ({len(X)},) for {len(X)} rows, not {outputs.shape}")
    is_sign = np.abs(outputs) == 1
    if not is_sign.all():
        row = is_sign.argmin()
        raise ValueError(f"a hypothesis must give -1 or +1, but gave {outputs[row]} for row {row}")
    return outputs


def _probabilities(votes: Floats) -> Floats:
    return np.column_stack([expit(-2 * votes), expit(2 * votes)])


def _share(rows: NDArray[np.bool_], masses: Floats | None) -> float:
    return float(np.count_nonzero(rows) / len(rows) if masses is None else masses @ rows / masses.sum())


def _first_log_weights(masses: Floats | None, n_rows: int) -> Floats:
    with np.errstate(divide="ignore"):
        logs = np.zeros(n_rows) if masses is None else np.log(masses)
    return logs - math.log(total_mass(masses, n_rows))


def _log_sum(logs: Floats) -> float:
    """Return log(sum(exp(logs))); scipy's logsumexp would cost as much as the rest of a round."""
    largest = float(logs.max(initial=-math.inf))
    if largest == -math.inf:
        return largest
    return largest + math.log(np.exp(logs - largest).sum())


def _as_round(t: int, last: int) -> int:
    if as_count(t, "t") > last:
        raise ValueError(f"t must be at most {last}, not {t}")
    return int(t)
