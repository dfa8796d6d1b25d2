"""The inequalities of probability and calculus: each is confirmed, and its false twin is not."""

import pytest

from tests.check.labelled import CONFIRMED, assert_confirmed_unlike_its_twin, last

VARIABLE = "Let $X$ be a random variable. "
POSITIVE = "Let $X$ be a random variable with $X > 0$. "
MOMENTS = r"Let $X$ be a random variable with mean $\mu$ and variance $\sigma^2$, where $\sigma > 0$. "
BOUNDED = r"Let $X$ be a random variable with $a \le X \le b$ and $\mathbb{E}[X] = 0$. Let $s > 0$. "


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        (POSITIVE, r"\mathbb{E}[\log X] \le \log \mathbb{E}[X]", r"\le", r"\ge"),
        (POSITIVE, r"\mathbb{E}[1/X] \ge 1/\mathbb{E}[X]", r"\ge", r"\le"),
        (VARIABLE, r"e^{\mathbb{E}[X]} \le \mathbb{E}[e^X]", r"\le", r"\ge"),
        (POSITIVE, r"\mathbb{E}[X]^3 \le \mathbb{E}[X^3]", r"\le", r"\ge"),
        (VARIABLE + "Let $f$ be convex.", r"f(\mathbb{E}[X]) \le \mathbb{E}[f(X)]", r"\le", r"\ge"),
        (MOMENTS + "Let $k > 0$.", r"P(|X - \mu| \ge k \sigma) \le \frac{1}{k^2}", "k^2", "k^3"),
        (MOMENTS + "Let $t > 0$.", r"P(X - \mu \ge t) \le \frac{\sigma^2}{\sigma^2 + t^2}", "+ t", "+ 2 t"),
        (BOUNDED, r"\mathbb{E}[e^{s X}] \le e^{s^2 (b - a)^2 / 8}", "/ 8", "/ 9"),
        ("", r"H(X \mid Y) \le H(X)", r"\le", r"\ge"),
        ("", r"I(X; Y) \ge 0", r"\ge", r"\le"),
        (r"Let $x \ge 0$.", r"\log(1 + x) \ge x - \frac{x^2}{2}", "{2}", "{3}"),
        (r"Let $x \ge 0$.", r"e^x \ge 1 + x + \frac{x^2}{2}", r"\frac{x^2}{2}", "x^2"),
        (r"Let $x \in \mathbb{R}$.", r"\cos x \ge 1 - \frac{x^2}{2}", "{2}", "{3}"),
        (
            r"Let $\lambda > 0$.",
            r"\sum_{k=0}^\infty k \frac{\lambda^k e^{-\lambda}}{k!} = \lambda",
            r"= \lambda",
            r"= \lambda^2",
        ),
    ],
)
def test_an_inequality_is_confirmed_and_its_twin_is_not(context, step, old, new):
    assert_confirmed_unlike_its_twin(context, step, old, new)


@pytest.mark.parametrize(
    "text",
    [
        VARIABLE + r"$$\mathbb{E}[X]^3 \le \mathbb{E}[X^3]$$",
        VARIABLE + r"Let $f$ be a function. $$f(\mathbb{E}[X]) \le \mathbb{E}[f(X)]$$",
        r"Let $x > -1$. $$\log(1 + x) \ge x - \frac{x^2}{2}$$",
        r"Let $X$ be a random variable with $a \le X \le b$. $$\mathbb{E}[e^X] \le e^{(b - a)^2 / 8}$$",
    ],
)
def test_an_inequality_is_not_confirmed_without_its_hypothesis(text):
    assert last(text).verdict not in CONFIRMED
