"""Steps that are settled by what earlier lines worked out, or by the one place where their sides differ."""

import pytest

from proofs import check_text
from tests.check.labelled import CONFIRMED, last_step

GRAM = r"X^T X = \sum_{i=1}^n x_i x_i^T"
RIDGE = r"U D V^T {} V D U^T y"


@pytest.mark.parametrize(
    ("words", "formula", "old", "new"),
    [
        (
            "We have",
            RIDGE.format("(V D^2 V^T + c V V^T)^{-1}") + " = " + RIDGE.format("(V (D^2 + c I) V^T)^{-1}"),
            "(D^2 +",
            "(D +",
        ),
        (
            r"We are given $$\nabla J(w) = \sum_{i=1}^n (w^T x_i - y_i) x_i.$$ Hence",
            r"\nabla^2 J(w) = \sum_{i=1}^n x_i x_i^T",
            r"= \sum",
            r"= 2 \sum",
        ),
        (
            r"We need $$X^T y - X^T X w = 0.$$ Solving for the weights gives",
            r"w^* = (X^T X)^{-1} X^T y",
            "^{-1}",
            "",
        ),
        (r"Let $$X = \begin{bmatrix} x_1^T \\ \vdots \\ x_n^T \end{bmatrix}.$$ Then", GRAM, "X^T X", "X X^T"),
        (
            r"Let $$X = \begin{bmatrix} - & x_1^T & - \\ & \vdots & \\ - & x_n^T & - \end{bmatrix}.$$ Then",
            GRAM,
            "X^T X",
            "X X^T",
        ),
        (r"Let $X = (x_1, \dots, x_n)^T$ with $x_i \in \mathbb{R}^d$. Then", GRAM, "X^T X", "X X^T"),
        ("We have", r"(A_{n \times p} B_{p \times m})^T = B_{p \times m}^T A_{n \times p}^T", "m}^T", "m}"),
        ("We have", r"\|2 f(x)) \|^2 = 4 \|f(x)\|^2", "4", "2"),
        (
            "We have",
            r"\sum\displaylimits_{i=1}^n (x_i + 1) = n + \sum\displaylimits_{i=1}^n x_i",
            "n +",
            "1 +",
        ),
        (r"Let $h(x) = \sigma(w^T x)$.", r"\nabla_w \log h(x) = (1 - h(x)) x", "1 -", "1 +"),
        ("For $p, q > 0$,", r"\log{p - \log{q}} = \log \frac{p}{q}", "{p}{q}", "{q}{p}"),
        (r"Let $y = f(x) + e$. Dropping the argument,", "(y - g)^2 = (f + e - g)^2", "+ e", "- e"),
        (
            r"The matrix $\mathbf{I} - \mathbf{H}$ is symmetric and idempotent. We have",
            r"\mathbf{y} - \mathbf{H} \mathbf{y} = (\mathbf{I} - \mathbf{H}) \mathbf{y}",
            "I} -",
            "I} +",
        ),
        (
            r"Assume $f(y) \ge f(x) + \nabla f(x)^T (y - x)$ for all $x, y \in \text{dom}(f)$. Then",
            r"f(u) \le f(v) + \nabla f(u)^T (u - v)",
            "(u - v)",
            "(v - u)",
        ),
        ("We have", r"\frac{\partial \log(w^T x)}{\partial (w^T x)} = \frac{1}{w^T x}", "{1}", "{2}"),
        ("We have", r"\sum_{t=0}^\infty 0.9^t = 10", "t=0", "t=1"),
        ("We have", r"\lim_{x \to \infty} x \, 0.95^x = 0", "0.95", "1.05"),
        (
            r"Let $f : \mathbb{R}^d \to \mathbb{R}$ be differentiable. Then",
            r"f(y) - f(x) = \int_0^1 \langle \nabla f(x + t (y - x)), y - x \rangle \, dt",
            "+ t ",
            "+ t^2 ",
        ),
    ],
)
def test_a_step_is_confirmed_and_its_twin_is_not(words, formula, old, new):
    assert last_step(words, formula).verdict in CONFIRMED
    steps = check_text(f"{words}\n$${formula.replace(old, new)}$$").steps
    assert not steps or steps[-1].verdict not in CONFIRMED


def test_an_equation_at_one_point_is_not_put_under_a_derivative():
    step = last_step("At the root we need $$x^2 + x = 2.$$ Then", r"\frac{d}{dx} (x^2 + x) = 0")
    assert step.verdict not in CONFIRMED


def test_a_stray_bracket_never_refutes():
    step = last_step(r"Let $a, b \in \mathbb{R}$. Then", "2 a + b) = 2 a + 2 b")
    assert step.verdict == "unread"
    assert not step.is_flagged


@pytest.mark.parametrize(
    ("words", "formula"),
    [
        ("We have", r"\frac{d (x^2 + x)}{d (x^2)} = 1"),
        ("Let $a = e^{w x}$.", r"\frac{d (a + w x)}{d (w x)} = 1"),
    ],
)
def test_a_derivative_in_an_expression_holds_none_of_its_names_fixed(words, formula):
    assert last_step(words, formula).verdict not in CONFIRMED


def test_a_quantity_that_is_to_be_least_is_checked_in_its_two_forms():
    text = r"We seek the $k$ for which $$(x - \mu_k)^2 = x^2 {} 2 x \mu_k + \mu_k^2$$ is smallest."
    assert check_text(text.format("-")).steps[-1].verdict in CONFIRMED
    assert check_text(text.format("+")).steps[-1].suspect
