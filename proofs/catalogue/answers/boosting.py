"""AdaBoost on the homework's nine points and on the exam's five examples."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from proofs.catalogue.answers.course_data import NINE_LABELS, NINE_POINT_ROUNDS, NINE_POINTS
from proofs.catalogue.answers.rounding import agree, cell, latex, vector
from proofs.catalogue.answers.working import Answer, Confirmation, Table, Working

if TYPE_CHECKING:
    from algorithms import AdaBoostResult, Stump

# The exam says only that h_1 errs on one example of five. On these, the best stump errs on the first.
_FIVE_POINTS = ((3,), (1,), (2,), (4,), (5,))
_FIVE_LABELS = (1, -1, -1, -1, -1)


class _Round(NamedTuple):
    before: list[Fraction]
    error: Fraction
    after: list[Fraction]
    training_error: Fraction


def nine_points() -> Working:
    """Fill in the homework's Table 1."""
    from algorithms import adaboost

    run = adaboost(NINE_POINTS, NINE_LABELS, NINE_POINT_ROUNDS)
    stumps = _stumps(run)
    exact = list(_exact_rounds([_mistakes(h.feature, h.threshold, h.sign) for h in stumps]))
    rounds = range(1, run.n_rounds + 1)
    table = Table(
        r"Table 1: each round's error, vote weight and distribution, and the training error of $H$ after it",
        (
            "$t$",
            r"$\epsilon_t$",
            r"$\alpha_t$",
            *(f"$D_t({i})$" for i in range(1, 10)),
            r"$\mathrm{err}_S(H)$",
        ),
        tuple(
            tuple(map(cell, (t, run.errors[t - 1], run.alphas[t - 1], *run.distribution(t), error)))
            for t, error in zip(rounds, run.training_errors, strict=True)
        ),
    )
    weights = [weight for t in rounds for weight in run.distribution(t)]
    sample = "; ".join(f"${vector(x)}$: ${y:+d}$" for x, y in zip(NINE_POINTS, NINE_LABELS, strict=True))
    return Working(
        paragraphs=(
            rf"After {run.n_rounds} rounds the vote $H = \mathrm{{sign}}(\sum_t \alpha_t h_t)$ has training "
            f"error {cell(run.training_errors[-1])}.",
            f"The points $(x_1, x_2)$ and their labels are, in order, {sample}.",
            "Each round takes a stump of least weighted error; a tie goes to the first coordinate. "
            + " ".join(f"$h_{t}$ says $+1$ {_where(stump)}." for t, stump in enumerate(stumps, 1)),
        ),
        tables=(table,),
        confirmations=(
            Confirmation("every round ran", len(exact) == NINE_POINT_ROUNDS),
            Confirmation(
                "no stump has a smaller weighted error",
                all(step.error == _least_stump_error(step.before) for step in exact),
            ),
            *_error_and_alpha(run, exact),
            Confirmation("the distributions", agree(weights, [w for step in exact for w in step.before])),
            Confirmation(
                "the training errors", agree(run.training_errors.tolist(), [s.training_error for s in exact])
            ),
        ),
    )


def first_round() -> Working:
    """Give the error and the weight of a first classifier that errs on one example of five."""
    run, exact = _five_examples()
    error, alpha = run.errors[0], run.alphas[0]
    return Working(
        paragraphs=(
            rf"$\epsilon_1 = {latex(error)}$ and $\alpha_1 = \log {latex(math.exp(alpha))} "
            rf"\approx {alpha:.4f}$.",
            r"Only the misclassified example counts in the error, so $\epsilon_1 = D_1(1)$. Then "
            r"$\alpha_1 = \frac{1}{2} \log \frac{1 - \epsilon_1}{\epsilon_1}$.",
        ),
        confirmations=_error_and_alpha(run, [exact]),
    )


def second_distribution() -> Working:
    """Give the weights of the five examples after that round."""
    run, exact = _five_examples()
    weights = run.distribution(2).tolist()
    return Working(
        paragraphs=(
            f"$D_2(1) = {latex(weights[0])}$ for the misclassified example, and $D_2(i) = "
            f"{latex(weights[1])}$ for each of the other four.",
            rf"The misclassified example's weight is multiplied by $e^{{\alpha_1}} = "
            rf"{latex(math.exp(run.alphas[0]))}$ and the others' by its inverse. Then all are divided by "
            f"their sum, $Z_1 = {latex(run.normalizers[0])}$.",
        ),
        confirmations=(
            Confirmation("the new weights", agree(weights, exact.after)),
            Confirmation(
                "the normaliser", agree([run.normalizers[0] ** 2], [4 * exact.error * (1 - exact.error)])
            ),
        ),
    )


def _five_examples() -> tuple[AdaBoostResult, _Round]:
    from algorithms import adaboost

    return adaboost(_FIVE_POINTS, _FIVE_LABELS, 1), next(_exact_rounds([[True, False, False, False, False]]))


def _exact_rounds(mistakes: Sequence[Sequence[bool]]) -> Iterator[_Round]:
    """Run AdaBoost in fractions, given which examples each hypothesis gets wrong.

    No logarithm is needed: the update gives the wrong examples and the right ones half the weight
    each, and a vote is right when the product of the odds that it stands for is above 1.
    """
    size = len(mistakes[0])
    weights, odds = [Fraction(1, size)] * size, [Fraction(1)] * size
    for wrong in mistakes:
        error = _weight_of(wrong, weights)
        if not 0 < error < 1:
            return
        shares = [error if is_wrong else 1 - error for is_wrong in wrong]
        after = [weight / (2 * share) for weight, share in zip(weights, shares, strict=True)]
        odds = [so_far * share / (1 - share) for so_far, share in zip(odds, shares, strict=True)]
        yield _Round(weights, error, after, Fraction(sum(value <= 1 for value in odds), size))
        weights = after


def _error_and_alpha(run: AdaBoostResult, exact: Sequence[_Round]) -> tuple[Confirmation, ...]:
    odds = [math.exp(2 * alpha) for alpha in run.alphas]
    return (
        Confirmation("the weighted errors", agree(run.errors.tolist(), [step.error for step in exact])),
        Confirmation("the vote weights", agree(odds, [(1 - step.error) / step.error for step in exact])),
    )


def _least_stump_error(weights: Sequence[Fraction]) -> Fraction:
    return min(
        _weight_of(_mistakes(feature, point[feature], sign), weights)
        for point in NINE_POINTS
        for feature in (0, 1)
        for sign in (1, -1)
    )


def _mistakes(feature: int, threshold: float, sign: int) -> list[bool]:
    outputs = [sign if point[feature] > threshold else -sign for point in NINE_POINTS]
    return [output != label for output, label in zip(outputs, NINE_LABELS, strict=True)]


def _weight_of(wrong: Sequence[bool], weights: Sequence[Fraction]) -> Fraction:
    return sum((weight for weight, is_wrong in zip(weights, wrong, strict=True) if is_wrong), Fraction(0))


def _stumps(run: AdaBoostResult) -> list[Stump]:
    from algorithms import Stump

    return [hypothesis for hypothesis in run.hypotheses if isinstance(hypothesis, Stump)]


def _where(stump: Stump) -> str:
    relation = ">" if stump.sign > 0 else r"\le"
    return f"where $x_{stump.feature + 1} {relation} {stump.threshold:g}$"


ANSWERS = (
    Answer("adaboost.nine-points", ("hw-2.6",), "Three rounds on nine points", "computed", nine_points),
    Answer("adaboost.first-round", ("exam-3.1",), "One mistake in five examples", "computed", first_round),
    Answer(
        "adaboost.second-distribution",
        ("exam-3.2",),
        "The weights after one round",
        "computed",
        second_distribution,
    ),
)
