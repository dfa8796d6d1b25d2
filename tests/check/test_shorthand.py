"""Notation that says less than it means."""

import pytest

from tests.check.labelled import CONFIRMED, assert_confirmed_unlike_its_twin, last

PAIRS = r"\sum_{(x, y) \in D}"


@pytest.mark.parametrize(
    ("step", "old", "new"),
    [
        (rf"\nabla_w {PAIRS} (y - w^T x)^2 = -2 {PAIRS} (y - w^T x) x", "-2", "2"),
        (rf"{PAIRS} 1 = |D|", "1", "2"),
        (r"\sum_{y \in \{-1, 1\}} e^{y z} = e^z + e^{-z}", "{-z}", "z"),
        (r"(x^2 e^x)' = 2 x e^x + x^2 e^x", "2 x e", "x e"),
        (r"[f(g(x))]' = f'(g(x)) g'(x)", " g'(x)", ""),
        (r"(a \pm b)^2 = a^2 \pm 2 a b + b^2", r"\pm 2", r"\mp 2"),
        (r"10 \pm 1.96 \cdot \frac{2}{10} = 10 \pm 0.392", "392", "196"),
        (r"\frac{d}{dx} \tan^{-1} x = \frac{1}{1 + x^2}", "1 + ", "1 - "),
        (r"(1, 2) \cdot (3, 4) = 11", "11", "10"),
        (r"\int_z q(z) \log \frac{p(z)}{q(z)} = \int_z q(z) \log p(z) - \int_z q(z) \log q(z)", " - ", " + "),
        (r"p(x_1^n \mid \theta) = \frac{p(x_1^n, \theta)}{p(\theta)}", r"{p(\theta)}", "{p(x_1^n)}"),
        (r"P(D \mid +) = \frac{P(+ \mid D) P(D)}{P(+)}", "{P(+)}", "{P(D)}"),
        (r"KL(p, q) = \sum_x p(x) \log \frac{p(x)}{q(x)}", "= ", "= -"),
        (
            r"\log \mathcal{N}(x, 0, \sigma^2) = -\frac12 \log(2 \pi \sigma^2) - \frac{x^2}{2 \sigma^2}",
            ") -",
            ") +",
        ),
    ],
)
def test_a_step_is_confirmed_and_its_slip_is_not(step, old, new):
    assert_confirmed_unlike_its_twin("", step, old, new)


@pytest.mark.parametrize(
    "text",
    [
        rf"Let $\hat y = w x$. $${PAIRS} \hat y = |D| \hat y$$",
        rf"$${PAIRS} x y = |D| x y$$",
        "Let $a$ be a function of $x$. $$(a x)' = a$$",
    ],
)
def test_what_varies_unseen_is_not_held_fixed(text):
    assert last(text).verdict not in CONFIRMED


@pytest.mark.parametrize("step", ["(x^2)' = 2 x x'", r"-(a \pm b) = -a \pm b"])
def test_another_sense_is_no_slip(step):
    assert not last(f"$${step}$$").is_flagged
