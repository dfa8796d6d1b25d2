"""Named laws and given densities: means and probabilities are worked out from them."""

import pytest
from scipy import stats

from proofs import Scope, check_text
from proofs.library.operators.laws import LAWS
from proofs.models import Instance, evaluate
from tests.check.labelled import CONFIRMED, assert_confirmed_unlike_its_twin, last

WAITING = r"Let $X \sim \mathrm{Exp}(\lambda)$ and $s > 0$."
RAMP = "Let $X$ have the density $f(x) = 2x$ for $0 < x < 1$."


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("normal", (0.5, 1, 4), stats.norm(1, 2).pdf(0.5)),
        ("uniform", (1, 0, 4), 0.25),
        ("exponential", (0.5, 3), stats.expon(scale=1 / 3).pdf(0.5)),
        ("gamma", (0.5, 2.5, 3), stats.gamma(2.5, scale=1 / 3).pdf(0.5)),
        ("beta", (0.25, 2.5, 3), stats.beta(2.5, 3).pdf(0.25)),
        ("bernoulli", (0, 0.25), 0.75),
        ("binomial", (2, 5, 0.25), stats.binom(5, 0.25).pmf(2)),
        ("poisson", (2, 1.5), stats.poisson(1.5).pmf(2)),
    ],
)
def test_a_density_agrees_with_scipy(name, values, expected):
    density = LAWS[name].density(*values)
    found = evaluate(density, Scope().statement(density >= 0), Instance(), tolerance=1e-12)
    assert float(found) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        (WAITING, r"\mathbb{E}[X^2] = \frac{2}{\lambda^2}", "{2}", "{1}"),
        (WAITING, r"P(X > s) = e^{-\lambda s}", ">", r"\le"),
        (WAITING, r"\mathbb{E}[X^2] = \int_{-\infty}^\infty x^2 f_X(x) dx", "x^2 f", "x f"),
        (r"Let $X \sim \mathcal{N}(m, s^2)$.", r"\mathbb{E}[e^{tX}] = e^{m t + s^2 t^2/2}", "/2", ""),
        ("If $Z$ is standard normal, then", r"\mathbb{E}[Z^4] = 3", "3", "4"),
        (r"Let $X \sim \mathrm{Gamma}(a, b)$.", r"\Var(X) = \frac{a}{b^2}", "{a}", "{a^2}"),
        (r"Let $T \sim \mathrm{Beta}(a, b)$.", r"\mathbb{E}[T] = \frac{a}{a + b}", "{a}{", "{b}{"),
        (r"Let $N \sim \mathrm{Poisson}(m)$.", r"\mathbb{E}[N (N - 1)] = m^2", "m^2", "m^2 + m"),
        (r"Let $K \sim \mathrm{Bin}(n, p)$.", r"\mathbb{E}[e^{tK}] = (1 - p + p e^t)^n", "1 - p", "1"),
        ("Let $U$ be uniform on $[0, 1]$.", r"\mathbb{E}[-\log U] = 1", "= 1", "= 2"),
        (RAMP, r"\Var(X) = \frac{1}{18}", "18", "2"),
        ("", r"\log \mathrm{Bern}(y \mid p) = y \log p + (1 - y) \log(1 - p)", "+", "-"),
        ("", r"\log \mathrm{Cat}(z \mid \pi) = \sum_k z_k \log \pi_k", r"z_k \log \pi_k", r"\pi_k z_k"),
        ("", r"\log \mathrm{Gam}(x; a, b) = a \log b - \log \Gamma(a) + (a - 1) \log x - b x", "- b", "+ b"),
        ("", r"\Var(X) = \sum_x (x - \mathbb{E}[X])^2 P(X = x)", "^2", ""),
        ("", r"\mathbb{E}[X Y] = \sum_x \sum_y x y p(x, y)", "x y p", "x p"),
        ("Let $a > 0$.", r"\mathbb{E}[X^2] \ge \int_{X > a} X^2 d\mathbb{P}", r"\ge", r"\le"),
        ("", r"\int_A 2 f(x) d\mu(x) = 2 \int_A f(x) d\mu(x)", r"2 \int_A", r"2 \int_B"),
        ("", r"p(z \mid x, \theta^t) p(x \mid \theta^t) = p(x, z \mid \theta^t)", "z \\mid \\theta^t", "z"),
    ],
)
def test_a_step_is_confirmed_and_its_twin_is_not(context, step, old, new):
    assert_confirmed_unlike_its_twin(context, step, old, new)


@pytest.mark.parametrize(
    "text",
    [
        WAITING + r" Now let $X \sim \mathrm{Cauchy}(0, 1)$. Then $$\mathbb{E}[X^2] = \frac{2}{\lambda^2}$$",
        WAITING + r" Now let $X$ be any positive random variable. $$\mathbb{E}[X^2] = 2 \mathbb{E}[X]^2$$",
        r"If $Z$ is standard normal, it has light tails. Another one may not. $$\mathbb{E}[Z^4] = 3$$",
        r"Let $X \sim \mathrm{Gamma}(a, b)$, with scale $b$. Then $$\mathbb{E}[X] = \frac{a}{b}$$",
        r"$$\mathbb{E}[X] = \int_{-\infty}^\infty x f_Y(x) dx$$",
        r"$$\int_A e^x dx > 0$$",
        r"$$\int_A f(x) d\mu(x) = \int_A f(x) d\nu(x)$$",
    ],
)
def test_a_law_is_not_used_where_it_may_not_hold(text):
    assert last(text).verdict not in CONFIRMED


@pytest.mark.parametrize(
    "text",
    [
        r"Let $X \sim \mathrm{Gamma}(\alpha, \beta)$. Then $$\mathbb{E}[X] = \alpha \beta$$",
        r"Let $X$ and $Y$ be standard normal variables. Then $$\mathbb{E}[X^4 + Y^4] = 6$$",
        r"$$\int_{\mathbb{R}^d} f(x - a) dx = \int_{\mathbb{R}^d} f(x + a) dx$$",
        r"$$\sum_{n=1}^\infty 2^n 2^{-n} = \sum_{n=1}^\infty 1 = \infty$$",
    ],
)
def test_a_true_step_that_is_out_of_reach_is_not_flagged(text):
    assert not any(step.is_flagged for step in check_text(text).steps)


def test_a_wrong_moment_gets_its_repair():
    step = last(WAITING + r" Then $$\mathbb{E}[X^2] = \frac{1}{\lambda^2}$$")
    assert step.suspect.repair == r"\mathbb{E}[X^2] = \frac{2}{\lambda^2}"
