"""Probability in prose: true steps are confirmed, their twins are not, and neither is ever refuted."""

import pytest

from tests.check.labelled import CONFIRMED, assert_confirmed_unlike_its_twin, last

VARIABLES = "Let $X$ and $Y$ be random variables. "
SAMPLE = r"Let $X_1, \dots, X_n$ be i.i.d. random variables with mean $\mu$ and variance $v$. "


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        ("", r"p(z \mid x) = \frac{p(x \mid z) p(z)}{p(x)}", "{p(x)}", "{p(z)}"),
        ("", r"p(x) = \sum_z p(x \mid z) p(z)", " p(z)", ""),
        ("", r"p(x) = \int p(x, z) \, dz", "p(x) =", "p(z) ="),
        ("", r"p(z \mid x) = \frac{p(x, z)}{\sum_{z'} p(x, z')}", "p(x, z')", "p(z')"),
        ("", r"\sum_{k=1}^K p(z = k \mid x) = 1", r"z = k \mid x", r"x \mid z = k"),
        ("", r"p(x_{1:t}) = p(x_t \mid x_{1:t-1}) p(x_{1:t-1})", r"\mid x_{1:t-1}", r"\mid x_{t-1}"),
        ("", r"\log p(w_1, \dots, w_N) = \sum_{n=1}^N \log p(w_n \mid w_{<n})", "{n=1}", "{n=2}"),
        ("", r"\log p(x) \ge \mathbb{E}_{q(z)}[\log p(x, z) - \log q(z)]", r"\ge", r"\le"),
        ("", r"\mathrm{KL}(q(z) \| p(z)) \ge 0", r"\ge", r"\le"),
        ("", "I(X; Y) = H(X) - H(X | Y)", "X | Y", "Y | X"),
        ("", r"\sum_x p_\theta(x) \nabla_\theta \log p_\theta(x) = 0", "= 0", "= 1"),
        (
            r"Suppose $x$ and $y$ are independent given $z$.",
            r"p(x \mid y, z) = p(x \mid z)",
            r"x \mid z",
            "x",
        ),
        ("", r"p(\theta \mid x) \propto p(x \mid \theta) p(\theta)", r" p(\theta)", r" p(\theta)^2"),
        ("", r"\log p(\theta \mid x) = \log p(\theta, x) + \text{const}", "= ", "= 2"),
        (
            r"Let $X_1, \dots, X_T$ be a Markov chain.",
            r"p(x_{1:T}) = p(x_1) \prod_{t=2}^T p(x_t \mid x_{t-1})",
            r" \mid x_{t-1}",
            "",
        ),
        (
            r"Suppose $x_1, \dots, x_T$ form a Markov chain.",
            r"p(x_t \mid x_{1:t-1}) = p(x_t \mid x_{t-1})",
            r" \mid x_{t-1}",
            "",
        ),
        (
            r"Let $x_1, \dots, x_n$ be i.i.d. Then",
            r"p(x_{1:n} \mid \theta) = \prod_{i=1}^n p(x_i \mid \theta)",
            r"\theta",
            "y",
        ),
        ("", r"\mathbb{E}[X Y \mid X = x] = x \mathbb{E}[Y \mid X = x]", r"x \mathbb", r"\mathbb"),
        (
            r"Let $u, v \in \mathbb{R}^d$ be independent random vectors.",
            r"\operatorname{Cov}(u + v) = \operatorname{Cov}(u) + \operatorname{Cov}(v)",
            ") + ",
            ") - ",
        ),
        (
            r"Let $X_1, \dots, X_n$ be i.i.d. $\mathcal{N}(m, s^2)$.",
            r"\mathbb{E}[\sum_{i=1}^n X_i^2] = n (m^2 + s^2)",
            "m^2 + ",
            "",
        ),
        ("", r"P(A \cup B) = P(A) + P(B) - P(A \cap B)", "- P", "+ P"),
        ("", r"P(A) = P(A \mid B) P(B) + P(A \mid B^c) P(B^c)", "P(B^c)", "P(B)"),
        ("Let $A$ and $B$ be independent events.", r"P(A \cap B^c) = P(A) (1 - P(B))", r"\cap", r"\cup"),
        (VARIABLES + r"Let $a > 0$.", r"P(|X| \ge a) \le \mathbb{E}[X^2] / a^2", "a^2", "a^3"),
        (VARIABLES, r"\mathbb{E}[X \mathbb{E}[Y \mid X]] = \mathbb{E}[X Y]", "[X \\", "[Y \\"),
        (VARIABLES, r"\Var(Y) = \mathbb{E}[\Var(Y \mid X)] + \Var(\mathbb{E}[Y \mid X])", "+", "-"),
        (SAMPLE, r"\Var(\frac1n \sum_{i=1}^n X_i) = \frac{v}{n}", "{v}{n}", "{v}{n^2}"),
        (r"Let $X \sim \mathrm{Bernoulli}(p)$.", r"\mathbb{E}[e^{t X}] = 1 - p + p e^t", "1 - p", "1"),
        (
            r"Let $s > 0$.",
            r"\log \mathcal{N}(x; 0, s) = -\frac{x^2}{2 s} - \frac12 \log(2 \pi s)",
            "{2 s}",
            "{s}",
        ),
    ],
)
def test_a_step_is_confirmed_and_its_twin_is_not(context, step, old, new):
    assert_confirmed_unlike_its_twin(context, step, old, new)


@pytest.mark.parametrize(
    "text",
    [
        r"$$p(x) \le 1$$",
        r"$$-\int p(x) \log p(x) \, dx \ge 0$$",
        r"$$p(x) > 0$$",
        r"Let $x_1, \dots, x_T$ be a second-order Markov chain. $$p(x_3 \mid x_{1:2}) = p(x_3 \mid x_2)$$",
        r"$$\sum_{k=1}^n P(X = k) = 1$$",
        r"$$\sum_{k=2}^K p(z = k) = 1$$",
        r"$$p(x) p(x' \mid x) = p(x') p(x \mid x')$$",
        r"We draw from a proposal. $$q(y \mid x) q(x) = q(x \mid y) q(y)$$",
        r"$$p(\theta \mid x) \propto p(x)$$",
    ],
)
def test_what_holds_only_of_some_laws_is_not_confirmed(text):
    assert last(text).verdict not in CONFIRMED


@pytest.mark.parametrize(
    "step",
    [
        r"p(w \mid X, y) \propto p(y \mid X, w) p(w)",
        r"p(x, y \mid z) = p(x \mid z) p(y \mid z)",
        r"p(y = 0 \mid x) = 1 - p(y = 1 \mid x)",
    ],
)
def test_a_step_that_a_tacit_model_makes_true_is_not_flagged(step):
    assert not last(rf"$$p(x, y) = p(y \mid x) p(x)$$ Hence $${step}$$").is_flagged


def test_a_slip_in_bayes_rule_gets_its_repair():
    step = last(r"$$p(c \mid o) = \frac{p(o \mid c) p(c)}{p(c)}$$")
    assert (step.verdict, step.suspect.repair) == ("unknown", r"p(c \mid o) = \frac{p(o \mid c) p(c)}{p(o)}")


def test_a_bar_in_the_wrong_place_gets_its_repair():
    step = last(r"$$p(x, z) = p(x, z) p(z)$$")
    assert step.suspect.repair == r"p(x, z) = p(x \mid z) p(z)"
