"""Notation that says less than it means."""

import pytest

from proofs import check_text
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


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        ("", r"\frac{d}{dw} (\frac12 (w - t)^2 = w - t", "= w - t", "= t - w"),
        ("", r"E\left[ (2 X + Y \right] = 2 E[X] + E[Y]", "= 2", "= 3"),
        ("", r"\sum_{\{i | y_i > 0\}} 2 u_i = 2 \sum_{\{i | y_i > 0\}} u_i", "= 2", "= 3"),
        (
            "",
            r"\nabla_{z_i} (\log \sum_j e^{z_j} - z_y) = \nabla_{z_i} \log \sum_j e^{z_j} - \nabla_{z_i} z_y",
            r" - \nabla_{z_i} z_y",
            "",
        ),
        (
            r"Let $q_i = e^{z_i} / \sum_j e^{z_j}$. Where $i = k$,"
            r" $$\frac{\partial q_i}{\partial z_k} = q_i (1 - q_i)$$ Now let $i \ne k$.",
            r"\frac{\partial q_i}{\partial z_k} = -q_i q_k",
            "-q_i q_k",
            "q_i (1 - q_i)",
        ),
    ],
)
def test_loose_writing_is_read_as_it_was_meant(context, step, old, new):
    assert_confirmed_unlike_its_twin(context, step, old, new)


def test_single_dollars_on_lines_of_their_own_make_a_display():
    assert last("It expands:\n$\n(a + b)^2 = a^2 + 2 a b + b^2\n$\nas usual.").verdict in CONFIRMED


@pytest.mark.parametrize(
    ("equal", "other"),
    [
        ("Let $i = k$.", r"For $i \ne k$,"),
        ("Suppose $k = i$.", r"If $i \ne k$ then"),
        ("The slope (where $i = k$) is", r"and (where $i \ne k$),"),
        ("Take $i = k$.", "Off the diagonal,"),
        ("Let $i = k$.", "Otherwise,"),
    ],
)
def test_a_step_for_equal_indices_is_of_no_use_in_the_other_case(equal, other):
    step = "\n$$\\frac{\\partial q_i}{\\partial z_k} = q_i (1 - q_i)$$\n"
    first, second = check_text(rf"Let $q_i = e^{{z_i}} / \sum_j e^{{z_j}}$. {equal}{step}{other}{step}").steps
    assert first.verdict in CONFIRMED
    assert second.verdict not in CONFIRMED
