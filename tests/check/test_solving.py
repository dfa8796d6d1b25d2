"""Solving an equation row by row, and setting a derivative to zero."""

import pytest

from proofs import check_text
from tests.check.labelled import CONFIRMED, last

MEAN = r"Its derivative is $$\frac{\partial \ell}{\partial \mu} = \sum_{i=1}^n (x_i - \mu).$$"
RIDGE = r"The gradient is $$\nabla_w J = X^T(Xw - y) + \lambda w.$$"
SPREAD = (
    r"We get $$\frac{\partial \ell}{\partial \sigma^2}"
    r" = -\frac{n}{2\sigma^2} + \frac{1}{2\sigma^4}\sum_{i=1}^n (x_i-\mu)^2.$$"
)
BOOSTING = r"We get $$\frac{dZ}{d\alpha} = -(1-\epsilon) e^{-\alpha} + \epsilon e^{\alpha}.$$"


@pytest.mark.parametrize(
    ("slope", "solution", "old", "new"),
    [
        (MEAN, r"\hat\mu = \frac{1}{n}\sum_{i=1}^n x_i", "{1}", "{2}"),
        (RIDGE, r"w^* = (X^TX + \lambda I)^{-1}X^Ty", "+", "-"),
        (RIDGE, r"X^TXw + \lambda w = X^Ty", "= X", "= -X"),
        (SPREAD, r"\hat\sigma^2 = \frac{1}{n}\sum_{i=1}^n (x_i-\hat\mu)^2", "{n}", "{2n}"),
        (BOOSTING, r"\alpha = \frac12 \log\frac{1-\epsilon}{\epsilon}", r"\frac12", ""),
    ],
)
def test_a_solution_is_checked_against_the_derivative(slope, solution, old, new):
    right, wrong = (
        last(f"{slope}\nSetting this to zero gives $${text}.$$")
        for text in (solution, solution.replace(old, new))
    )
    assert (right.verdict, right.rests_on) == ("conditional", (1,))
    assert wrong.line == 2 and wrong.verdict == "unknown" and wrong.suspect


def test_an_inline_solution_is_shown_only_if_it_is_a_slip():
    text = r"We have $$\frac{d\ell}{dp} = \frac{k}{p} - \frac{n-k}{1-p} = 0,$$" + "\nso the MLE is "
    assert last(text + r"$\hat p = \frac{k}{n}$.").line == 1
    assert last(text + r"$\hat p = \frac{n}{k}$.").suspect


def test_one_root_of_several_is_no_slip():
    text = r"Let $x$ be a real number. Then $$f'(x) = x(1-x).$$ Setting this to zero gives $$x = 1.$$"
    assert not any(step.is_flagged for step in check_text(text).steps)


def test_a_derivative_is_not_zero_unless_the_text_says_so():
    text = MEAN + "\nOne might take " + r"$$\mu = \frac{1}{n}\sum_{i=1}^n x_i.$$"
    assert not any(step.line == 2 and step.verdict in CONFIRMED for step in check_text(text).steps)


@pytest.mark.parametrize(
    ("above", "row", "old", "new"),
    [
        (r"0 = X^T Y S^{-1} - X^T X B S^{-1}", r"X^T X B = X^T Y", "= X", "= -X"),
        (r"X^T X B = X^T Y", r"B = (X^T X)^{-1} X^T Y", "^{-1}", ""),
        (r"0 = \frac{1}{a} \sum_{i=1}^n g_i + c", r"a = -\frac{1}{c} \sum_{i=1}^n g_i", "-", ""),
    ],
)
def test_a_row_follows_from_the_one_above(above, row, old, new):
    opening = r"Let $Y$ be an $n \times v$ matrix and $X$ an $n \times p$ matrix. We must solve "
    right, wrong = (
        last(opening + rf"$$\begin{{split}} {above} \\ {text} \end{{split}}$$")
        for text in (row, row.replace(old, new))
    )
    assert right.verdict in CONFIRMED
    assert wrong.suspect


def test_a_slip_in_the_derivative_does_not_make_the_right_solution_one():
    text = (
        r"Let $J(w) = (y - w x)^2$. Then $$\frac{dJ}{dw} = -2x(y - wx) = -2xy - 2wx^2.$$"
        "\nSetting it to zero gives $$w x^2 = x y.$$"
    )
    assert [step.line for step in check_text(text).steps if step.is_flagged] == [1]
