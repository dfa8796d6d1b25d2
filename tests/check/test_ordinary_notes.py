"""Notation and wording that public notes use all the time."""

import pytest

from proofs import check_text
from tests.check.labelled import assert_confirmed_unlike_its_twin, last


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        ("We have", r"\frac{x^{a-1}}{c x^{d-1}} = \frac1c x^{a-d}", "a-d", "a+d"),
        ("We have", r"q^{20} r^{b} q^{a-1} r^{c} e^{-q} = q^{19+a} r^{b+c} e^{-q}", "19", "20"),
        ("We have", r"\mathrm{tr}(\Sigma^{-1}\Sigma) = \mathrm{tr}(I_n)", "(I", "(2 I"),
        ("We have", r"SD(3X) = 3 SD(X)", "= 3", "= 9"),
        ("We have", r"P(\lambda T \le t) = P(T \le t/\lambda)", "t/", "t "),
        ("We have", r"P(X + b \le y) = F_X(y - b)", "y - b", "y + b"),
        ("We have", r"P(X = 0 \cap Y = 1) = P(X = 0 \mid Y = 1) P(Y = 1)", "P(Y = 1)", "P(X = 0)"),
        ("We have", r"E[X^2] = \int_{-\infty}^{\infty} x^2 f_\mathrm{X}(x) dx", "x^2", "x"),
        (
            "We have",
            r"p(\mathbf{x}) = \sum_{T} p(\mathbf{x} \mid \mathbf{T}) p(\mathbf{T})",
            r" p(\mathbf{T})",
            "",
        ),
        (
            r"Let $\tau = 1/\sigma^2$. Then",
            r"p(\beta, \tau \mid y) \propto p(y \mid \beta, \tau) p(\beta, \tau)",
            r" p(\beta, \tau)",
            "",
        ),
        (
            r"Recall $\int_0^1 g(x) dx$ and $\lambda > 0$. Also",
            r"\left[ e^{-\lambda x} \right]_0^{+\infty} = -1",
            "-1",
            "1",
        ),
        (
            r"Suppose that for all $i$ and $j$ $$\pi_i P_{ij} = \pi_j P_{ji}.$$ Then",
            r"\sum_{i=1}^n \pi_i P_{ij} = \pi_j \sum_{i=1}^n P_{ji}",
            "P_{ji}",
            "P_{ij}",
        ),
        (
            r"For centred data $x_1,\dots,x_n \in \R^d$ with covariance"
            r" $C = \frac1n \sum_{i=1}^n x_i x_i^\top$, find the best $u$. We have",
            r"\frac1n \sum_{i=1}^n (u^\top x_i)^2 = u^\top C u",
            r"\frac1n",
            "",
        ),
        (
            r"This is hard for very complex probabilities $p(x \mid t)$. So",
            r"p(t \mid x) = \frac{p(x \mid t) p(t)}{p(x)}",
            " p(t)}",
            "}",
        ),
        (
            r"Let $a > 0$. The survival function of $Y$ at $x$ has $a$ in it:",
            r"\int_0^\infty a e^{-a x} dx = 1",
            "= 1",
            "= a",
        ),
        (
            r"The convolution of $f$ and $g$ at $z$ is written $f * g$. Now",
            r"(z + 1)^2 = z^2 + 2z + 1",
            "2z",
            "z",
        ),
    ],
)
def test_it_is_confirmed_unlike_its_twin(context, step, old, new):
    assert_confirmed_unlike_its_twin(context, step, old, new)


def test_a_star_is_no_product_in_a_text_on_convolution():
    assert last(r"We study convolution. We have $$a * (b c) = (a * b) c$$").verdict == "unknown"


def test_a_letter_after_a_matrix_is_a_vector():
    assert "y − X β" in last(r"We have $$(y - X\beta)^T y = y^T (y - X\beta)$$").reading.text


def test_a_model_that_is_considered_is_a_premise():
    text = r"Given a linear regression model with independent observations $$y - X b = e.$$"
    assert not check_text(text).steps


def test_a_conditional_mean_of_a_sum_is_checked_without_trouble():
    step = last(r"Let $X_1, \dots, X_n$ be i.i.d. Then $$E\left[\sum_{i=1}^n X_i \mid N\right] = N \mu$$")
    assert "could not be checked" not in step.reason


@pytest.mark.parametrize(
    "text",
    [
        r"For $a > 0$ we have $$g(y) = h(y/a) \frac{1}{a}.$$ If $a < 0$ the sign turns."
        r" Now the chain rule yields $$g(y) = -h(y/a) \frac{1}{a} = h(y/a) \frac{1}{|a|}.$$",
        r"Here $W$ is an identically distributed copy of $V$. Let $x = E(V)$ and $q = 1 - p$. Then"
        r" $$x = 1 + p E(0) + q E(W) = 1 + q x$$",
    ],
)
def test_another_case_or_a_copy_is_no_slip(text):
    assert not any(step.is_flagged for step in check_text(text).steps)


@pytest.mark.parametrize(
    ("said", "step"),
    [
        ("Assume $t > 0$.", "b + 1 > 1"),
        ("Assume $t = 0$.", "b + 1 = 1"),
        (r"Assume $t \in \mathbb{N}$.", "b + 1 > 0"),
        ("Assume that $t$ is an integer.", r"\lfloor b \rfloor = b"),
        ("Suppose that $t$ is large.", "b + 1 > 1"),
    ],
)
def test_what_is_assumed_of_a_defined_name_bears_on_what_it_is_made_of(said, step):
    start = r"Let $b \in \mathbb{R}$. Let $t = b$."
    assert not check_text(f"{start} {said} Then $${step}$$").steps[-1].is_flagged
    assert check_text(f"{start} Then $${step}$$").steps[-1].verdict == "refuted"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (r"Let $b \in \R$. Let $t \in \R$ satisfy $t^2 = b^2$. Then $$|t| = |b|$$", "proved"),
        (r"Let $A$ be an $n \times n$ matrix. Given that $A = A^T$, we have $$A + A^T = 2A$$", "proved"),
        (r"Let $x \in \R^d$. Norms are nonnegative. Hence $$\|x\|^2 = x^T x$$", "proved"),
        (r"Let $a, b > 0$. Putting everything together, $$\frac1a + \frac1b = \frac{a-b}{ab}$$", "refuted"),
    ],
)
def test_everyday_words_keep_their_everyday_sense(text, verdict):
    assert check_text(text).steps[-1].verdict == verdict
