"""Densities that are written out from a law or an earlier formula, and laws that give more than means."""

import pytest

from tests.check.labelled import CONFIRMED, last_step

BELL = r"\frac{1}{\sqrt{2\pi\sigma^2}} \exp(-\frac{(y_i - w^\top x_i)^2}{2\sigma^2})"
COIN = r"The observations are independent, and $$p(x \mid \mu) = \mu^x (1-\mu)^{1-x}.$$ So"
COUNTS = r"$$P(X = k) = \frac{\lambda^k e^{-\lambda}}{k!}, \quad k = 0, 1, 2, \dots$$ Then"
ENTROPY = r"Define the entropy of $X$ with density $f$ by $$h(X) = -\int f(x) \log f(x) \, dx.$$"


@pytest.mark.parametrize(
    ("words", "formula", "old", "new"),
    [
        (
            r"The model is $$y_i = w^\top x_i + \epsilon_i$$ where $\epsilon_i \sim N(0, \sigma^2)$. Then",
            rf"p(y_i \mid x_i, w) = {BELL}",
            r"{2\sigma^2})",
            r"{\sigma^2})",
        ),
        (r"Let $y_i \sim N(w^\top x_i, \sigma^2)$. Then", rf"p(y_i \mid x_i, w) = {BELL}", "y_i -", "y_i +"),
        (COIN, r"p(D \mid \mu) = \prod_{n=1}^N \mu^{x_n} (1-\mu)^{1-x_n}", "1-x_n", "x_n"),
        (COIN, r"p(D \mid \mu) = \prod_{n=1}^N p(x_n \mid \mu)", "^N", "^{N-1}"),
        (
            r"Let $X_1, \dots, X_n$ be iid exponential with rate $\lambda$. Then",
            r"\prod_{i=1}^n f(x_i \mid \lambda) = \prod_{i=1}^n \lambda e^{-\lambda x_i}",
            "{-",
            "{",
        ),
        (
            r"Let $y \mid \theta \sim \mathrm{Bin}(n, \theta)$ and $\theta \sim \mathrm{Beta}(a, b)$. Then",
            r"p(\theta \mid y) \propto \theta^{y + a - 1} (1-\theta)^{n - y + b - 1}",
            "y + a - 1",
            "y + a",
        ),
        (COUNTS, r"P(X = 2) = \frac{\lambda^2 e^{-\lambda}}{2}", "{2}", "{3}"),
        (COUNTS, r"E[X] = \sum_{k=0}^\infty k \frac{\lambda^k e^{-\lambda}}{k!}", "k=0", "k=2"),
        (
            r"Let $X \sim \mathrm{Exp}(\lambda)$ and $Y = X^2$. For $y > 0$,",
            r"P(Y \le y) = 1 - e^{-\lambda \sqrt{y}}",
            r"\sqrt{y}",
            "y",
        ),
        (
            r"Let $X$ have the density $p_X$, and let $Y = e^X$. For $y > 0$,",
            r"P(Y \le y) = \int_{-\infty}^{\log y} p_X(x) dx = \int_0^y \frac{p_X(\log u)}{u} du",
            "{u}",
            "{1}",
        ),
        (r"Define $M_X(t) := E[e^{tX}]$. Let $Z \sim N(0, 1)$. Then", "M_Z(t) = e^{t^2/2}", "/2", ""),
        (rf"{ENTROPY} Let $Y \sim \mathrm{{Exp}}(\lambda)$. Then", r"h(Y) = 1 - \log \lambda", "1 -", "1 +"),
    ],
)
def test_a_step_is_confirmed_and_its_twin_is_not(words, formula, old, new):
    assert last_step(words, formula).verdict in CONFIRMED
    assert last_step(words, formula.replace(old, new)).verdict not in CONFIRMED


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        (
            r"Let $x \sim N(\mu, 1)$ and $\mu \sim N(0, 1)$.",
            r"p(x) = \frac{1}{\sqrt{2\pi}} e^{-(x - \mu)^2/2}",
        ),
        (r"Let $x \sim N(0, 1)$.", r"p(x \mid y) = \frac{1}{\sqrt{2\pi}} e^{-x^2/2}"),
        ("The likelihood is", r"p(D \mid \theta) = \prod_{i=1}^n p(x_i \mid \theta)"),
    ],
)
def test_a_law_gives_no_marginal_or_posterior_and_independence_is_not_assumed(words, formula):
    assert last_step(words, formula).verdict not in CONFIRMED


def test_a_slip_in_a_likelihood_has_its_repair():
    step = last_step(COIN, r"\log p(D \mid \mu) = \sum_{n=1}^N (x_n \log \mu - (1 - x_n) \log(1 - \mu))")
    assert r"\mu + (1 - x_n)" in step.suspect.repair
