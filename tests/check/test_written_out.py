"""Matrices with dots, norms that are left open, and logs of densities."""

import pytest

from tests.check.labelled import assert_confirmed_unlike_its_twin, last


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
