"""Matrices in prose: each true step is confirmed, and its twin is flagged."""

import pytest

from tests.check.labelled import CONFIRMED, last

SQUARE = r"Let $A, B \in \mathbb{R}^{n \times n}$ and $u, v \in \mathbb{R}^n$. "
TALL = r"Let $X \in \mathbb{R}^{n \times d}$"
SVD = (
    r"Let $U \in \mathbb{R}^{m \times r}$ and $V \in \mathbb{R}^{n \times r}$ have orthonormal columns. "
    r"Let $S \in \mathbb{R}^{r \times r}$ be diagonal with entries $s_1 \ge \dots \ge s_r > 0$. "
    r"Let $A = U S V^\top$. "
)
MAP = r"Let $M \in \mathbb{R}^{m \times n}$ and $u \in \mathbb{R}^n$. "


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        (SQUARE + "Let $A$ be invertible.", r"A^{-\top} A^\top u = u", r"-\top", "-1"),
        (SQUARE, r"|A B| = \det(A) \det(B)", r") \det", r") + \det"),
        (SQUARE, r"\operatorname{diag}(u) v = u \odot v", r"\odot v", r"\odot u"),
        (SQUARE + "Let $A$ be orthogonal.", r"\|A B\|_F^2 = \|B\|_F^2", r"= \|B", r"= \|A"),
        (SQUARE + r"Let $A \succeq 0$.", r"B^\top A B \succeq 0", r"B^\top", "B"),
        (SQUARE + "Let $v$ be an eigenvector of $A$ with eigenvalue $2$.", "A^3 v = 8 v", "8", "6"),
        (SQUARE + "Let $A$ be symmetric positive definite.", "A^{1/2} A^{1/2} = A", "= A", "= A^2"),
        (SQUARE, r"\|A u\|^2 \le \|A\|_F^2 \|u\|^2", r"\le", r"\ge"),
        (SQUARE, r"(A B)_{ij} = A_{i,:} B_{:,j}", "B_{:,j}", "A_{:,j}"),
        (TALL + " have full column rank.", r"\operatorname{tr}(X (X^\top X)^{-1} X^\top) = d", "= d", "= n"),
        (TALL + r" be a matrix with rows $x_1, \dots, x_n$.", r"X^\top X = \sum_i x_i x_i^\top", "= ", "= 2"),
        (SVD, r"\|A\|_F^2 = \sum_{i=1}^r s_i^2", "s_i^2", "s_i"),
        (
            r"Let $a, b \in \mathbb{R}$.",
            r"\det \begin{pmatrix} a & b \\ b & a \end{pmatrix} = a^2 - b^2",
            "- b^2",
            "+ b^2",
        ),
        (
            r"Let $p \in \mathbb{R}^K$ be a probability vector.",
            r"\sum_{k=1}^K (p_k + 1) = K + 1",
            "K + 1",
            "K",
        ),
    ],
)
def test_a_step_is_confirmed_and_its_twin_flagged(context, step, old, new):
    assert last(f"{context} $${step}$$").verdict in CONFIRMED
    assert last(f"{context} $${step.replace(old, new)}$$").is_flagged


@pytest.mark.parametrize("function", ["A^{-1}", r"A^\dagger", "A^{1/2}"])
def test_an_inverse_or_a_root_moves_with_its_matrix(function):
    assert last(SQUARE + rf"$$\nabla_A (u^\top {function} v) = 0$$").verdict not in CONFIRMED


def test_symmetry_is_not_used_under_a_derivative_in_the_matrix():
    context = SQUARE + "Let $A$ be symmetric. "
    assert last(context + r"$$\nabla_A (u^\top A v - v^\top A u) = 0$$").verdict == "unknown"


def test_an_inverse_that_exists_only_at_size_one_confirms_nothing():
    assert last(SQUARE + r"$$(u u^\top)^{-1} u u^\top v = v$$").verdict == "unknown"


def test_a_slip_that_equal_sizes_hide_is_found():
    step = last(TALL + r". $$\operatorname{tr}(X^\top X + I) = \operatorname{tr}(X X^\top + I)$$")
    assert step.verdict == "refuted"


@pytest.mark.parametrize("jacobian", ["M", r"M^\top"])
def test_a_jacobian_is_right_in_either_layout(jacobian):
    assert last(MAP + rf"$$\frac{{\partial (M u)}}{{\partial u}} = {jacobian}$$").verdict in CONFIRMED


@pytest.mark.parametrize(
    "choice",
    [
        "The derivative has the same shape as the matrix.",
        "We use the denominator layout.",
        r"$$\frac{\partial}{\partial A} u^\top A v = u v^\top$$",
    ],
)
def test_a_layout_that_was_chosen_is_kept(choice):
    text = SQUARE + choice + r" $$\frac{\partial}{\partial A} \operatorname{tr}(A B) = B$$"
    assert "other layout" in last(text).suspect.reason
    assert last(text.replace("= B$", r"= B^\top$")).verdict in CONFIRMED
