"""Matrices with dots, norms that are left open, and logs of densities."""

import pytest

from tests.check.labelled import CONFIRMED, assert_confirmed_unlike_its_twin, last


def matrix(*rows):
    return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"


ENTRIES = matrix(r"a_{11} & \cdots & a_{1n}", r"\vdots & \ddots & \vdots", r"a_{m1} & \cdots & a_{mn}")
DESIGN = matrix("1 & x_1", "1 & x_2", r"\vdots & \vdots", "1 & x_n")
SUMS = matrix(r"n & \sum_{i=1}^n x_i", r"\sum_{i=1}^n x_i & \sum_{i=1}^n x_i^2")
ROWS, VECTOR = matrix("a_1^T", r"\vdots", "a_m^T"), matrix("x_1", r"\vdots", "x_n")
PRODUCT = matrix(r"\sum_{j=1}^n a_{1j} x_j", r"\vdots", r"\sum_{j=1}^n a_{mj} x_j")
COLUMNS = matrix(r"\mathbf{a}_1 & \cdots & \mathbf{a}_n")
DIAGONAL = matrix("s_1 & & 0", r"& \ddots &", "0 & & s_n")
NORM = r"Let $\|\cdot\|$ be any norm, and $t \in [0, 1]$."
BELL = r"\frac{1}{\sqrt{2\pi}\sigma} \exp\left(-\frac{x^2}{2\sigma^2}\right)"


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        ("", rf"\|{ROWS} x\|^2 = \sum_{{i=1}}^m (a_i^T x)^2", "x)^2", "x)"),
        ("", f"{ENTRIES} {VECTOR} = {PRODUCT}", "= ", "= -"),
        (f"$$X = {DESIGN}$$", f"X^T X = {SUMS}", "}n &", "}1 &"),
        ("", rf"{COLUMNS} {VECTOR} = \sum_{{i=1}}^n x_i \mathbf{{a}}_i", "x_i ", ""),
        ("", rf"\tr {DIAGONAL} = \sum_{{i=1}}^n s_i", "i=1", "i=2"),
        (NORM, r"\|t x + (1 - t) y\| \le t \|x\| + (1 - t) \|y\|", r"\le", r"\ge"),
        (NORM, r"\|-2 x\| = 2 \|x\|", "= 2", "= 4"),
        ("", rf"\log {BELL} = -\log(\sqrt{{2\pi}}\sigma) - \frac{{x^2}}{{2\sigma^2}}", ") - ", ") + "),
        ("", r"\log p(\theta | D) \propto \log p(D | \theta) + \log p(\theta)", "+", "-"),
        ("", r"l(\theta) = 3 \theta^k \propto \theta^k", r"\propto \theta^k", r"\propto \theta^{2k}"),
    ],
)
def test_a_step_is_confirmed_and_its_slip_is_not(context, step, old, new):
    assert_confirmed_unlike_its_twin(context, step, old, new)


def test_a_mean_may_spell_out_a_law_that_was_not_named():
    step = r"E[z] = \int_0^\infty z \frac{1}{2^{k/2} \Gamma(k/2)} z^{k/2-1} e^{-z/2} dz"
    assert not last(f"$${step}$$").is_flagged


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        ("", r"\sqrt{1 + x} = 1 + \frac{x}{2} - \frac{x^2}{8} + \cdots", "{8}", "{7}"),
        ("", r"\tr(A A^{-1}) = \tr(I)", "(I)", "(2 I)"),
        ("", r"2 (a + b) + O(\eta \delta) = 2 a + 2 b + O(\eta \delta)", "2 b", "b"),
        ("", r"\sup_{1 \le i \le n} (x_i + y_i) \le \max_{i=1}^n x_i + \max_{i=1}^n y_i", r") \le", r") \ge"),
        ("", r"\prod_{i=1}^n \theta^{y_i} = \theta^{n \bar{y}}", "{n ", "{"),
        ("Suppose $f$ is convex.", r"2 f(t x + (1 - t) y) \le 2 t f(x) + 2 (1 - t) f(y)", r"\le", r"\ge"),
        ("", r"\nabla_{\bbeta} \|\by - \bX \bbeta\|^2 = -2 \bX^T (\by - \bX \bbeta)", "-2", "2"),
        ("", r"\pdv{(x^2 y)}{x} = 2 x y", "2 x y", "x y"),
        (r"Let $f(x) = \sum_{j=1}^n x_j^2$.", r"\nabla_i f(x) = 2 x_i", "2 x_i", "x_i"),
        (r"$$(a + b)^2 = (a + b)(a + b) =$$", "= a^2 + 2 a b + b^2", "2 a b", "a b"),
        (r"$$(a + b)^2 = a^2 +$$", "+ 2 a b + b^2", "2 a b", "a b"),
        (r"记 $u = a + b$，所以", "2 u = 2 a + 2 b", "2 b", "b"),
        (
            r"We say that $X$ is exponential if it has the density $$f(x; r) = r e^{-r x}$$ Then",
            r"\log f(x; r) = \log r - r x",
            "- r x",
            "+ r x",
        ),
        (
            r"Recall that $z_k = b_k + \sum_j a_j w_{jk}$. Then",
            r"\frac{\partial}{\partial w_{ij}} g_k(z_k) = g_k'(z_k) \frac{\partial z_k}{\partial w_{ij}}",
            "g_k'",
            "g_k",
        ),
    ],
)
def test_usual_shorthand_is_read(context, step, old, new):
    assert_confirmed_unlike_its_twin(context, step, old, new)


@pytest.mark.parametrize(
    "text",
    [
        r"$$\frac{\cos h - 1}{h} = -\frac{h}{2} + \frac{h^3}{4} - \ldots$$",
        r"Write $(x, y)$ for a point of $\foo$. $$h' = 3 (3 x + 2) \cdot 3 = 27 x + 5$$",
        r"The probability that he does not win is $$\binom{8}{5} = \frac{8!}{5! (5 - 3)!}$$",
        r"$$KL(q(z | x) \| p(z | x)) = \sum_z p(z) \log \frac{q(z | x)}{p(z | x)}$$",
    ],
)
def test_a_printed_slip_is_flagged(text):
    assert last(text).is_flagged


def test_a_link_does_not_lean_on_a_broken_one_before_it():
    assert last(r"$$u - u = s^2 + 4 s^2 + v - v = 4 s^2 + v - v$$").verdict not in CONFIRMED
