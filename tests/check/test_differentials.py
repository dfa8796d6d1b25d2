"""Differentials, and gradients that do not name their variable."""

import pytest

from tests.check.labelled import CONFIRMED, assert_confirmed_unlike_its_twin, last


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        ("", r"\tr(x^T A \, dx) + \tr(dx^T A x) = \tr(x^T A \, dx) + \tr(x^T A^T dx)", "A^T dx", "A dx"),
        (r"Let $x \in \R^d$.", r"x^T A \, dx + dx^T A x = x^T (A + A^T) dx", "A^T)", "A)"),
        ("", r"x^T A \delta x + \delta x^T A x = x^T (A + A^T) \delta x", "A^T)", "A)"),
        ("", r"d \tr(B^{-1}) = \tr(-B^{-1} dB B^{-1})", "(-B", "(B"),
        ("", r"\mathrm{d}(XY) = (\mathrm{d}X) Y + X \mathrm{d}Y", r"(\mathrm{d}X) Y", r"Y \mathrm{d}X"),
        ("", r"\partial(XY) = (\partial X) Y + X \partial Y", r" + X \partial Y", ""),
        ("", r"d(X^T X) = dX^T X + X^T dX", "dX^T X + ", "2 "),
        ("", r"d(x^T A x) = dx^T A x + x^T A dx", "dx^T A x +", "x^T A dx +"),
        ("", r"d \log \det X = \tr(X^{-1} dX)", "X^{-1}", "X"),
        ("", r"d(u / v) = \frac{v du - u dv}{v^2}", "- u", "+ u"),
        ("", r"d \log 2 + d \log \pi = d \log (2 \pi)", r"2 \pi", r"2 + \pi"),
        ("", r"\nabla (x^T A x) = (A + A^T) x", "A^T)", "A)"),
        ("", r"\nabla \frac12 \|x\|^2 = x", "= x", "= 2 x"),
        ("", r"\nabla (w^T x) = x", "= x", "= w"),
        ("", r"\nabla (y - Xw)^T (y - Xw) = -2 X^T (y - Xw)", "-2", "2"),
        ("", r"\nabla [f(Ax + b)] = A^T \nabla f(Ax + b)", "A^T ", ""),
        ("", r"\nabla \log p(x | \theta) = \frac{\nabla p(x | \theta)}{p(x | \theta)}", "= ", "= -"),
    ],
)
def test_a_step_is_confirmed_and_its_slip_is_not(context, step, old, new):
    assert_confirmed_unlike_its_twin(context, step, old, new)


@pytest.mark.parametrize(
    "text",
    [
        "$$d(AB) = A dB$$",
        "$$d(XY) = X dY$$",
        "For a Brownian motion, $$d(W^2) = 2 W dW$$",
        r"$$\softplus(x + y) = \softplus(x) + \softplus(y)$$",
        r"$$\nabla (x^2 + y^2) = 2 x$$",
    ],
)
def test_an_operator_is_no_factor(text):
    assert last(text).verdict not in CONFIRMED


def test_a_gradient_in_another_variable_is_no_slip():
    text = r"Let $w, x \in \R^n$. $$\nabla (w^T x) = w$$"
    assert not last(text).is_flagged
