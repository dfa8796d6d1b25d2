"""Notation and declarations as authors have them, each of which could be taken for something else."""

import pytest

from proofs import check_text
from tests.check.labelled import CONFIRMED, assert_confirmed_unlike_its_twin, last, last_step

VECTORS = r"Let $g, u \in \R^n$."
SHIFTED = r"(u u^T + c I) g = u (u^T g) + c g"
FILLER = "We go on with the next topic. " * 25


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        (rf"{VECTORS} Here $I$ is the $n \times n$ identity matrix.", SHIFTED, "+ c g", "- c g"),
        (rf"{VECTORS} Here $I \in \R^{{n \times n}}$ denotes the identity.", SHIFTED, "+ c g", "- c g"),
        ("", r"\sum_1^n (x_i - c) = \sum_1^n x_i - \sum_1^n c", r"- \sum_1^n c", "- c"),
        ("", r"P(\{X = x, Y = y\}) = P(\{X = x \mid Y = y\}) P(\{Y = y\})", r"P(\{Y = y", r"P(\{X = x"),
        ("", r"\sum_0^\infty \frac{x^k}{k!} = e^x", "_0", "_1"),
        ("", r"\sum_{i=0}^n \left(\begin{array}{c} n \\ i \end{array}\right) = 2^n", "2^n", "2^{n+1}"),
        ("", r"\frac{\delta}{\delta x} x^3 = 3 x^2", "3 x", "2 x"),
        ("", r"\frac{\delta}{\delta + 1} + \frac{1}{\delta + 1} = 1", "= 1", "= 2"),
        (
            r"The penalty is $\sum_j \beta_j^2$.",
            r"\sum_{i=1}^N (y_i - \beta_0 - \beta^T x_i) = \sum_{i=1}^N (y_i - \beta^T x_i) - N \beta_0",
            r"N \beta_0",
            r"\beta_0",
        ),
        ("Let $f(x, y) = x^2 y$.", r"\nabla f(x, y) = (2 x y, x^2)", "2 x y, x^2", "x^2, 2 x y"),
        (
            "Let $f(x, y) = x^2 y$.",
            r"\nabla^2 f = \begin{pmatrix} 2y & 2x \\ 2x & 0 \end{pmatrix}",
            "& 0",
            "& 1",
        ),
        ("Let $f(a) = a^T X^T X a$.", r"\nabla \nabla^\top f(a) = 2 X^T X", "2 X", "X"),
        ("", r"x^T A x - 2 b^T x = (x - A^{-1} b)^T A (x - A^{-1} b) - b^T A^{-1} b", ") - b", ") + b"),
        (
            r"Let $B = (\mathbf{b}_1 \ldots \mathbf{b}_m) \in \R^{n \times m}$.",
            r"\sum_{j=1}^m \sum_{i=1}^n B_{i,j}^2 = \sum_{j=1}^m \mathbf{b}_j^\top \mathbf{b}_j",
            "}^2",
            "}",
        ),
        (
            r"Suppose $$e_{k+1} \le (1 - \mu/L) e_k.$$ By induction,",
            r"e_k \le (1 - \mu/L)^k e_0",
            "^k",
            "^{k+1}",
        ),
        (
            r"Let $X = \mu + \sigma Z$. Now let $X \sim \text{Bin}(n, p)$.",
            r"E[X^2] = n p (1 - p) + n^2 p^2",
            "n^2 p^2",
            "n p^2",
        ),
        (
            rf"Take $$\mu = \begin{{bmatrix}} \mu_1 \\ \mu_2 \end{{bmatrix}}.$$ {FILLER}"
            r"The model has a vector $\mu \in \R^d$, a matrix $A \in \R^{d \times k}$ and $z \in \R^k$.",
            r"(\mu + A z)^T \mu = \mu^T \mu + z^T A^T \mu",
            "+ z",
            "- z",
        ),
        (r"Let $w \in \R^d$. Now back to matrix form.", r"\nabla_w w^T w = 2 w", "2 w", "w"),
        (r"Let $w \in \R^d$. The search wraps around the learner.", r"\nabla_w w^T w = 2 w", "2 w", "w"),
        (r"Here $u \odot v$ denotes the entrywise product.", "(a + b)^2 = a^2 + 2 a b + b^2", "2 a b", "a b"),
        (
            r"The score $\tilde p(x)$ does not sum to one.",
            r"p(z \mid x) = \frac{p(x \mid z) p(z)}{p(x)}",
            "{p(x)}",
            "{p(z)}",
        ),
    ],
)
def test_a_step_is_confirmed_and_its_twin_is_not(context, step, old, new):
    assert_confirmed_unlike_its_twin(context, step, old, new)


@pytest.mark.parametrize("fence", ["$`{}`$", "$`\n{}\n`$", "$$`{}`$$", "${}$"])
def test_maths_that_stands_alone_is_a_display(fence):
    step = last("Expanding the square:\n\n" + fence.format("(a + b)^2 = a^2 + 2ab + b^2") + "\n")
    assert step.verdict in CONFIRMED and "`" not in step.text


def test_a_delta_for_a_partial_is_shown_as_it_was_typed():
    assert last_step("", r"\frac{\delta}{\delta x} x^3 = 3 x^2").text.startswith(r"\frac{\delta}")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $I_{nk}$ be an indicator. $$\sum_{n=1}^N x_n \sum_{k=1}^K I_{nk} = \sum_{n=1}^N x_n$$",
        "We have $$|Q A Q^T| = |Q| |A| |Q^T|$$",
        r"We have $$\det(U \Lambda U^T) = \det(\Lambda)$$",
        r"We have $$\text{tr}((X^T X)^{-1} X^T X) = \text{tr}(I_p)$$",
        r"Let $X = U D V^T$ be the SVD. $$V D^2 V^T + \lambda I_p = V D^2 V^T + \lambda V V^T$$",
        r"Two points give $$2 = a + b$$ With a third, the system of equations becomes $$2 = a + 2b$$",
    ],
)
def test_a_true_step_is_no_slip(text):
    steps = check_text(text).steps
    assert not any(step.is_flagged or "could not be checked" in step.reason for step in steps)


def test_a_row_that_is_cut_short_is_a_suspect():
    rows = r"(a + b)^2 &= a^2 + 2ab + \\ &= b^2 + 2ab + a^2"
    assert check_text(rf"We have \begin{{align}} {rows} \end{{align}}").steps[0].suspect


@pytest.mark.parametrize(("decimal", "is_a_slip"), [(".00024", False), (".0024", True), ("0", False)])
def test_a_small_number_with_its_point_misplaced_is_a_slip(decimal, is_a_slip):
    steps = check_text(rf"We get $$\frac{{624}}{{2598960}} \approx {decimal}$$").steps
    assert any(step.is_flagged for step in steps) == is_a_slip
