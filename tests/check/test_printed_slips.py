"""Kinds of slip that books have printed, each beside the step as it should be."""

import pytest

from tests.check.labelled import last

SPREAD = r"Let $X$ have mean $\mu$ and variance $\sigma^2$. For $\epsilon > 0$,"
CARDS = "If we ignore the order of the cards, there are $52$ of them. The chance is"


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        ("Hence", r"\text{tr}(S) = \sum_{k=1}^d \lambda_k u_k", "{k=1}", "{i=1}"),
        ("", r"Cov(X, Y) = E[(X - E[X])(Y - E[Y])] = E[XY] - E[X]E[Y]", "- E[X]E[Y]", "- E[XY]"),
        (SPREAD, r"P(|X - \mu| \ge \epsilon) \le \frac{\sigma^2}{\epsilon^2}", r"\epsilon^2", r"\epsilon"),
        (
            "",
            r"\frac{(a + b)^2 - 2 a b}{s^2} = \left(\frac{a}{s}\right)^2 + \left(\frac{b}{s}\right)^2",
            r"}{s}\right",
            r"}{s^2}\right",
        ),
        (
            r"Let $x, w \in \R^d$ and $y \in \R$.",
            r"\nabla_w (w^\top x - y)^2 = 2 x x^\top w - 2 x y",
            r"\top w - 2",
            r"\top - 2",
        ),
        (CARDS, r"\frac{624}{2598960} = \frac{1}{4165} \approx .00024", ".00024", ".0024"),
    ],
)
def test_it_is_flagged_unlike_the_right_step(context, step, old, new):
    assert old in step
    assert not last(f"{context} $${step}$$").is_flagged
    assert last(f"{context} $${step.replace(old, new)}$$").is_flagged


@pytest.mark.parametrize(
    "step",
    [
        r"\sum_{i=1}^k f(x_i) = \sum_{i=1}^k f(x_k)",
        r"n \lambda_k = \sum_{i=1}^n \lambda_k",
        r"1 + 2 (2, 1) \cdot (a, b)^\top = 1 + 4 a + 2 b",
    ],
)
def test_a_step_that_only_looks_so_is_not_called_malformed(step):
    suspect = last(f"Hence $${step}$$").suspect
    assert suspect is None or not ("runs over" in suspect.reason or "transpose" in suspect.reason)


def test_a_letter_that_was_random_may_count_the_terms_of_a_later_sum():
    text = (
        r"Let $y_1, y_2, n$ be independent random variables. $$S = \sum_{i=1}^n x_i$$ "
        r"Then $$(x_i - m)^2 = x_i^2 - 2 x_i m + m^2$$"
    )
    assert last(text).verdict == "conditional"
