"""The ways in which authors define a function."""

import pytest

from tests.check.labelled import CONFIRMED, assert_confirmed_unlike_its_twin, last

SQUARES = r"Let $$f(x_1, \ldots, x_n) = \sum_{i=1}^n x_i^2$$ Then"
LIKELIHOOD = r"$$L(\theta \mid x_1, \ldots, x_n) = \prod_{i=1}^n \theta e^{-\theta x_i}$$ Then"


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        (SQUARES, r"\frac{\partial f}{\partial x_j} = 2 x_j", "2 x_j", "x_j"),
        (SQUARES, r"\frac{\partial f(x_1, \ldots, x_n)}{\partial x_j} = 2 x_j", "2 x_j", "x_j"),
        (SQUARES, r"2 f(x_1, \dots, x_n) = \sum_{i=1}^n 2 x_i^2", "x_n)", "x_{n-1})"),
        (LIKELIHOOD, r"\log L(2 \mid x_1, \ldots, x_n) = n \log 2 - 2 \sum_{i=1}^n x_i", "n \\log", "\\log"),
        (r"Let $f: x \mapsto x^3$. Then", "f'(x) = 3 x^2", "3 x", "2 x"),
        (r"Let $f: \R \to \R,\ x \mapsto x^3$. Then", "f(2) = 8", "8", "6"),
        (
            r"Let $f: \R^2 \to \R, (x_1, x_2) \mapsto x_1^2 x_2$. Then",
            r"\frac{\partial f}{\partial x_1} = 2 x_1 x_2",
            "2 x_1 x_2",
            "2 x_1",
        ),
        ("$$f(x_1, x_2) = x_1^2 + 3 x_1 x_2$$ so", "f(1, 2) = 7", "7", "8"),
        (
            "$$f(x) = x_1^2 + 3 x_1 x_2$$ so",
            r"\nabla f(x) = \begin{pmatrix} 2 x_1 + 3 x_2 \\ 3 x_1 \end{pmatrix}",
            r"\\ 3",
            r"\\ 2",
        ),
        (r"$$E(w) = \frac{1}{2} (w - a)^2$$ so", r"\frac{dE}{dw} = w - a", "w - a", "w + a"),
        (
            r"$$y = \beta_0 + \beta_1 x_1 + \dots + \beta_p x_p$$ so",
            r"2 y = 2 \beta_0 + 2 \beta_1 x_1 + \dots + 2 \beta_p x_p",
            r"2 \beta_0",
            r"\beta_0",
        ),
    ],
)
def test_a_function_is_written_out(context, step, old, new):
    assert_confirmed_unlike_its_twin(context, step, old, new)


@pytest.mark.parametrize(
    "text",
    [
        rf"{SQUARES} $$2 f(x_1) = \sum_{{i=1}}^n 2 x_i^2$$",
        rf"{LIKELIHOOD} $$\log L(x_1) = n \log x_1 - x_1 \sum_{{i=1}}^n x_i$$",
        r"Let $f: X \mapsto X$. Then $$2 f(a) = 2 a$$",
        rf"{SQUARES} let $g(x) = 2 f(x_1, \ldots, x_n)$. Then $$g(y) - g(x) = 0$$",
        r"Let $f = \sum_{i=1}^n x_i^2$. Let $g(x) = 2 f$. Then $$g(y) - g(x) = 0$$",
        rf"{SQUARES} let $S = 2 f(x_1, \ldots, x_n)$. Likewise $$f(y_1, \ldots, y_m) = \sum_{{j=1}}^m y_j$$"
        r" Then $$S = 2 \sum_{j=1}^m y_j$$",
    ],
)
def test_another_call_of_that_letter_is_not_that_function(text):
    assert last(text).verdict not in CONFIRMED


@pytest.mark.parametrize("predictor", [r"\beta_1 x_1 + \dots + \beta_p x_p", r"\sum_{j=1}^p \beta_j x_j"])
def test_a_letter_that_counted_elsewhere_may_be_a_real_variable(predictor):
    context = f"The predictor is ${predictor}$.\n\n## Coins\n\n"
    assert_confirmed_unlike_its_twin(context, r"\frac{d}{dp} p^2 = 2 p", "= 2 p", "= p")
    assert last(rf"{context}$$\lfloor p \rfloor = p$$").verdict != "proved"
