"""Steps that most courses have, written as they write them, each with a slip."""

import pytest

from proofs import check_text

CONFIRMED = ("proved", "conditional")
LOG_LIKELIHOOD = r"Let $$\ell(\mu, \sigma^2) = -\frac{n}{2} \log \sigma^2 - \frac{(x - \mu)^2}{2 \sigma^2}.$$"
SOFTMAX = r"Let $p_i = \frac{e^{z_i}}{\sum_k e^{z_k}}$."
LAYER = r"Let $z = W x$, $a = f(z)$ and $L = \frac12 \|a - y\|^2$."


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        (
            LOG_LIKELIHOOD,
            r"\frac{\partial \ell}{\partial \sigma^2}"
            r" = \frac{(x - \mu)^2}{2 \sigma^4} - \frac{n}{2 \sigma^2}",
            r"\sigma^4",
            r"\sigma^3",
        ),
        (r"Let $F(w) = w^\top A w$.", r"\nabla F = (A + A^\top) w", "+", "-"),
        (
            "Let $z = w x + b$.",
            r"\frac{\partial L}{\partial w} = \frac{\partial L}{\partial z} x",
            "z} x",
            "z} w",
        ),
        ("Let $Y = X W$.", r"\nabla_X L = (\nabla_Y L) W^\top", r"W^\top", r"W^\top W W^\top"),
        (
            SOFTMAX,
            r"\frac{\partial L}{\partial z_j}"
            r" = \sum_i \frac{\partial L}{\partial p_i} p_i (\delta_{ij} - p_j)",
            r"\sum_i \frac{\partial L}{\partial p_i} p_i (\delta_{ij}",
            r"\frac{\partial L}{\partial p_j} p_j (1",
        ),
        ("", r"\sum (x_i - \bar x)^2 = \sum x_i^2 - n \bar x^2", "- n", "+ n"),
        ("Let $A^\\pi(s) = Q^\\pi(s) - V^\\pi(s)$.", r"A^\pi(t) + V^\pi(t) = Q^\pi(t)", "+", "-"),
        (
            "",
            r"KL(\mathcal N(m, s^2) \| \mathcal N(0, 1)) = \frac12 (m^2 + s^2 - 1 - \log s^2)",
            "- 1",
            "+ 1",
        ),
        ("Let $z = W x$.", r"\nabla_x L = W^\top \nabla_z L", r"W^\top", "W"),
        (
            "",
            r"\sum_{k=1}^n \binom{n-1}{k-1} p^{k-1} q^{n-k} = \sum_{j=0}^{n-1} \binom{n-1}{j} p^j q^{n-1-j}",
            "n-1-j",
            "n-j",
        ),
        (
            "",
            r"\log \sum_z Q(z) \frac{p(x, z)}{Q(z)} \ge \sum_z Q(z) \log \frac{p(x, z)}{Q(z)}",
            r"\ge",
            r"\le",
        ),
        (
            r"We have $$\log p(y \mid m) = -\frac{(y - m)^2}{2}.$$",
            r"\frac{\partial}{\partial m} \log p(y \mid m) = y - m",
            "y - m",
            "m - y",
        ),
        (
            r"Let $R(b) = (y - X b)^\top (y - X b)$.",
            r"\frac{\partial^2 R}{\partial b \partial b^\top} = 2 X^\top X",
            "= 2",
            "=",
        ),
        ("", r"\|y - X w\|^2 = \sum_{i=1}^n (y_i - x_i^\top w)^2", "y_i -", "y_i +"),
        ("", r"\sum_i c_i (q_i^\top x)^2 = x^\top (\sum_i c_i q_i q_i^\top) x", "= x", "= 2 x"),
        ("", r"\tanh'(x) = 1 - \tanh^2(x)", "1 -", "1 +"),
        (LAYER, r"\frac{\partial L}{\partial W} = ((a - y) \odot f'(z)) x^\top", "a - y", "a + y"),
        (
            SOFTMAX,
            r"\sum_i \frac{y_i}{p_i} \frac{\partial p_i}{\partial z_j} = y_j - p_j \sum_i y_i",
            "y_j -",
            "y_j +",
        ),
        (
            "",
            r"\left\| \sum_{i=1}^m \alpha_i x^{(i)} \right\|^2"
            r" = \sum_{i,j=1}^m \alpha_i \alpha_j (x^{(i)})^T x^{(j)}",
            "= ",
            "= 2",
        ),
        (
            "",
            r"R_t + \gamma R_{t+1} + \gamma^2 R_{t+2} + \cdots"
            r" = R_t + \gamma (R_{t+1} + \gamma R_{t+2} + \cdots)",
            r"\gamma (",
            "(",
        ),
        ("", r"\sin x = x - \frac{x^3}{3!} + \frac{x^5}{5!} - \cdots", r"\sin", r"\cos"),
        ("", r"\sum_a \pi(a | s) (r + q(s, a)) = r + \sum_a \pi(a | s) q(s, a)", "= r +", "= r -"),
        ("", r"\sum_{k=1}^K p_k (1 - p_k) = 1 - \sum_{k=1}^K p_k^2", "= 1 -", "= 1 +"),
        ("", r"E[e^{t (X + b)}] = e^{b t} M_X(t)", "e^{b t}", "e^{-b t}"),
        (
            r"We have $$Q_{n+1} = \frac1n \sum_{i=1}^n R_i.$$",
            r"\sum_{i=1}^{n-1} R_i = (n - 1) Q_n",
            "(n - 1)",
            "n",
        ),
        ("", r"e^x = 1 + x + \cdots", "+ x", "- x"),
        ("", r"e^x = 1 + x + \frac{x^2}{2} + \cdots", "{2}", "{3}"),
        ("", r"d\,\mathrm{tr}(X^T A X) = \mathrm{tr}(dX^T A X) + \mathrm{tr}(X^T A\,dX)", ") + ", ") - "),
    ],
)
def test_a_step_is_confirmed_and_its_twin_is_not(context, step, old, new):
    assert check_text(f"{context} Then $${step}$$").steps[-1].verdict in CONFIRMED
    assert check_text(f"{context} Then $${step.replace(old, new)}$$").steps[-1].verdict not in CONFIRMED


def test_declared_numbers_are_not_taken_for_probabilities():
    text = r"Let $p_1, \dots, p_n \in \R$. Then $$\sum_{k=1}^n p_k (1 - p_k) = 1 - \sum_{k=1}^n p_k^2$$"
    assert check_text(text).steps[-1].verdict == "refuted"


def test_a_long_product_that_has_no_matrix_form_is_printed_by_its_indices():
    text = r"Let $G \in \R^{n \times n}$. Then $$G^\top = G^{11} (G + \frac{\partial G}{\partial t})$$"
    assert "∑" in check_text(text).steps[0].reading.text


@pytest.mark.parametrize("words", ["Suppose that", "At a fixed point,", "We solve"])
def test_an_equation_to_solve_is_not_differentiated(words):
    text = rf"Let $f(x) = x^3$. {words} $$f(x) = x.$$ Then $$f'(x) = 1$$"
    assert check_text(text).steps[-1].verdict not in CONFIRMED
