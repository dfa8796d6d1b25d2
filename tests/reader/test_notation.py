"""Each form of notation against a term that is built without the reader, or against a plainer spelling."""

from fractions import Fraction

import pytest

from proofs.kernel.normal_form import normalise
from proofs.reader import check_text, read_text

CONTEXT = r"""
Let $n, d, K, T \in \mathbb{N}$, $a, b, c \in \mathbb{R}$, $u, v, w \in \mathbb{R}^d$.
Let $A, B \in \mathbb{R}^{d \times d}$ and $M \in \mathbb{R}^{n \times d}$. Let $X, Y$ be random variables.
Let $p_i, q_i \in \mathbb{R}$, $x_i \in \mathbb{R}^d$ and $y^{(i)} \in \mathbb{R}^d$ for $i = 1, \dots, n$.
Let $r_{ik} \in \mathbb{R}$ for $i = 1, \dots, n$ and $k = 1, \dots, K$.
Let $D_t(i) \in \mathbb{R}$ for $t = 0, \dots, T+1$ and $i = 1, \dots, n$.
Let $f : \mathbb{R}^d \to \mathbb{R}$ and $g : \mathbb{R} \to \mathbb{R}$.
Let $\hat{a}, a', a^*, a_0, \mathbf{a}, \hat{\boldsymbol{\mu}}, \text{err}, \lambda_{\max} \in \mathbb{R}$.
Define $\sigma(z) = \frac{1}{1 + e^{-z}}$. Define $L = \|w\|^2$. Define $s = a b$.
Define $h(w) = \|w\|^2$. Let $m(t) \in \R^d$ for $t = 1, \dots, T$.

"""


def read(*sides):
    return read_text(CONTEXT + "\n\n".join(f"$${side} = 0$$" for side in sides)).steps


@pytest.mark.parametrize(
    ("written", "meaning"),
    [
        (r"\frac12 a + \tfrac{b}{4} + \dfrac a b", r"0.5 a + 0.25 b + a / b"),
        (r"a \cdot b \times c", "a b c"),
        (r"a b / c \cdot a", r"\frac{a b}{c} a"),
        (r"a / b / c", r"\frac{\frac{a}{b}}{c}"),
        ("-a^2", "-(a^2)"),
        ("a - b - c", "(a - b) - c"),
        ("a - -b + -c", "a + b - c"),
        (r"a \cdot -b", "-(a b)"),
        ("a^2b", "a^{2} b"),
        ("a^T", "a^{(T + 0)}"),
        ("a(b + c)", "a b + a c"),
        (r"p_1(a + b)", "p_1 a + p_1 b"),
        (r"e^{a} + \mathrm{e}^b + \exp{-c}", r"\exp(a) + \exp(b) + \exp(-c)"),
        (r"\ln a \log b", r"\log(a) \log(b)"),
        (r"\log a^2 + b", r"\log(a^2) + b"),
        (r"\log^2 a", r"(\log a)^2"),
        (r"\log_2 a", r"\log a / \log 2"),
        (r"\log a \cdot b", r"b \log(a)"),
        (r"\log(a) b", r"b \log(a)"),
        (r"\log \sigma(a)", r"\log(\sigma(a))"),
        (r"\log \log a", r"\log(\log(a))"),
        (r"\log \sum_i p_i q_i + a", r"a + \log\left(\sum_{i=1}^n p_i q_i\right)"),
        (r"\sigma(a)^2", r"(\sigma(a))^2"),
        (r"\sigma\left[a\right]", r"\frac{1}{1 + \exp(-a)}"),
        (r"|a||b| + \lvert c \rvert", r"\left|a\right| \left|b\right| + \big| c \big|"),
        (r"||a| - |b||", r"\left| \left|a\right| - \left|b\right| \right|"),
        (r"|a| - 2|b|", r"\left|a\right| - 2 \left|b\right|"),
        (r"\max\{a, b, c\} + \min(a, b)^2", r"\max(\max(a, b), c) + (\min(a, b))^2"),
        (r"\text{sgn}(a) + \mathrm{sign}\, b", r"\operatorname{sign}(a) + \operatorname{sign}(b)"),
        (r"\sum_i p_i q_i + a", r"a + \sum_{i=1}^n (p_i q_i)"),
        (r"\sum_i -p_i", r"-\sum_{i=1}^n p_i"),
        (r"\sum\limits^n_{i=1} p_i + \sum_{1 \le i \le n} q_i", r"\sum_{i \in [n]} (p_i + q_i)"),
        (r"\sum_{i,k} r_{i,k}", r"\sum_{i=1}^n \sum_{k=1}^K r_{ik}"),
        (r"\sum_{i,j=1}^n p_i q_j", r"\sum_i \sum_j p_i q_j"),
        (r"\sum_t D_t(1)", r"\sum_{t=0}^{T+1} D_t(1)"),
        (r"\sum_t (D_{t+1}(1) - D_t(1))", r"\sum_{t=0}^{T} (D_{t+1}(1) - D_t(1))"),
        (r"\sum_{i=1}^n \sum_{j \ne i} p_j", r"\sum_{i=1}^n \sum_{j : j \ne i} p_j"),
        (r"\sum_{1 \le i < j \le n} p_i q_j", r"\sum_{i,j : i < j} p_i q_j"),
        (r"\sum_{\substack{i=1 \\ i \ne 2}}^n p_i", r"\sum_{i : i \ne 2} p_i"),
        (r"\prod_i p_i / n", r"\prod_{i=1}^n (p_i / n)"),
        (r"\max_i p_i q_i - a", r"\max_{1 \le i \le n} (p_i q_i) - a"),
        (r"\mathbb{1}[a > 0] + \mathbf{1}\{b > 0\}", r"\mathbb{I}(a > 0) + \mathbf{1}_{\{b > 0\}}"),
        (r"\mathbb{1}[a > 0 \text{ and } b > 0]", r"\mathbbm{1}_{a > 0, b > 0}"),
        (r"||u||^2 + \lVert v \rVert_2^2", r"u^\top u + \langle v, v \rangle"),
        (r"\|u\|_1 + \|u\|_\infty + \|M\|_F^2", r"\sum_j |u_j| + \max_j |u_j| + \sum_{i,j} M_{ij}^2"),
        (r"||u||\,||v||", r"\|u\| \|v\|"),
        (r"u^T v + u \cdot v + u^{\mathsf{T}} \cdot v", r"3 \sum_j u_j v_j"),
        (r"u^\top A v", r"\sum_{i,j} u_i A_{ij} v_j"),
        (r"u^\top A^\top B v", r"(A u)^\top (B v)"),
        (r"\operatorname{tr}(u v^\top A)", r"v^\top A u"),
        (r"\|A u^\top v w\|^2", r"(u^\top v)^2 \|A w\|^2"),
        (r"\|(I - A) u + 0\|^2", r"\|u - A u\|^2"),
        (r"\operatorname{tr}(A + a I)", r"\operatorname{tr}(A) + \operatorname{tr}(a I_d)"),
        (r"x_{1,2} + (x_1)_2 + y^{(1)}_2 + [A u]_1", r"2 x_{1,2} + y_2^{(1)} + \sum_j A_{1j} u_j"),
        (r"{y^{(1)}}^T u + y^{(1)T} u", r"2 (y^{(1)})^\top u"),
        (r"f(u + v) g(a)", r"g(a) \cdot f(u + v)"),
        (r"\frac{d}{da} a^2 b + c", "2 a b + c"),
        (r"\frac{\mathrm{d}^2}{\mathrm{d}a^2} a^3", "6 a"),
        (r"\frac{\partial^2 s}{\partial a \partial b}", "1"),
        (r"\frac{\partial}{\partial s} (s - c)^2", "2 (s - c)"),
        (r"u^\top \nabla_w L", r"u^\top \frac{\partial L}{\partial w}"),
        (r"\mathbb{E}(X Y) + E[X]^2", r"\mathbb{E}[X Y] + (\mathbb{E} X)^2"),
        (r"\mathrm{Var}[X] + \text{Cov}(X, Y)", r"\mathbb{E}[X^2 + X Y] - \mathbb{E}[X] \mathbb{E}[X + Y]"),
        (r"\widehat a + a^\prime + a^{\ast 2} + {\bf a}", r"\hat{a} + a' + (a^*)^2 + \mathbf a"),
        (r"\bm{\hat{\mu}} + \text{err} \lambda_\max", r"\hat{\boldsymbol\mu} + \lambda_{\max} \, \text{err}"),
        (r"\underbrace{a + b}_{c = 1} + {\color{red} c} \, \textcolor{blue}{a b}", "a + b + a b c"),
        (r"\Bigl( a + b \Bigr) \! \left\{ c \right\}", "(a + b) c"),
        ("a – b", "a - b"),
        ("a × b − c", "a b - c"),
        (r"a^\frac12 + \text{\textup{err}}", r"a^{1/2} + \text{err}"),
        (r"\mathbb{E}_X[X^2] + E_{X, Y}[X Y]", r"\mathbb{E}[X^2] + \mathbb{E}[X Y]"),
        (r"w^\top (a u \odot v \odot w) + \|u^{\odot 2}\|^2", r"\sum_j a u_j v_j w_j^2 + \sum_j u_j^4"),
        (r"\nabla h(2 u)^\top v", r"4 \langle u, v \rangle"),
        (r"\nabla f(u)^T v", r"\langle \nabla_u f(u), v \rangle"),
        (r"m^T(1) u", r"m(1) \cdot u"),
    ],
)
def test_two_spellings_mean_the_same(written, meaning):
    first, second = read(written, meaning)
    assert (first.unread, second.unread) == ("", "")
    assert first.guesses == second.guesses == ("f is a differentiable function",) * (r"\nabla f" in written)
    assert normalise(first.statement.conclusion) is normalise(second.statement.conclusion)


def test_decimals_are_exact():
    (step,) = read("0.1")
    assert step.statement.conclusion.args[0].data == Fraction(1, 10)


def test_accents_fonts_and_case_tell_names_apart():
    (step,) = read(r"a + \hat{a} + a' + a^* + a_0 + \mathbf{a} + A_{11}")
    assert len(step.statement.conclusion.free) == 7


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("a^10", "braces"),
        (r"2\frac{1}{2}", "mixed number"),
        ("1e-3", "power of ten"),
        ("|2|a| - b|", "bars"),
        (r"\sum_{i=1}^a p_i", "whole number"),
        ("u + a", "cannot add"),
        ("u v", "cannot multiply"),
        ("M^T u", "cannot multiply"),
        (r"u \times v", "cannot multiply"),
        ("u^2", "power"),
        ("x_{2i}", "comma"),
        (r"a \odot u", "entrywise"),
        (r"\frac{d}{dn} n^2", "real variable"),
        ("(a + b", "not closed"),
    ],
)
def test_what_has_no_meaning_is_unread(written, reason):
    (step,) = read(written)
    assert step.statement is None
    assert reason in step.unread


@pytest.mark.parametrize(
    "written",
    [
        r"\log 2\pi",
        r"\log a b",
        r"\log 1/a",
        r"\log(a)^2",
        "1/2n",
        r"1/n \sum_i p_i",
        r"\mathbb{E}(X - a)^2",
        "{a + b} c",
        r"c - \underbrace{a + b}_{x}",
        r"\sum_i p_i + q_i",
        r"\sum_{i \ne j} p_i p_j",
    ],
)
def test_where_authors_disagree_the_reading_is_named(written):
    (step,) = read(written)
    assert step.doubt.startswith("it was taken that")


@pytest.mark.parametrize(
    "term",
    [
        r"\mathbb{E}[X \mid \operatorname{do}(Y)]",
        r"\mathbb{E}_{X}[X Y]",
        r"\sum_{i=-\infty}^\infty p_i",
        r"\|A\|",
        r"\int_{a > 0} a \, da",
        r"\limsup_{a \to 0} a",
        r"\arg\min_{i, j} p_{ij}",
        r"p(a \mid \operatorname{do}(b))",
    ],
)
def test_the_algebra_around_an_opaque_term_is_conditional_and_never_refuted(term):
    true, false = check_text(CONTEXT + f"$$({term}) + ({term}) = 2 ({term})$$ $$2 ({term}) = 1$$").steps
    assert (true.verdict, false.verdict) == ("conditional", "unknown")
    assert false.notation


@pytest.mark.parametrize("term", [r"O(n)", r"\text{const}", r"(a \pm b)"])
def test_a_vague_term_is_its_own_each_time(term):
    (step,) = check_text(CONTEXT + f"$${term} - {term} = 0$$").steps
    assert step.verdict == "unknown"


@pytest.mark.parametrize(
    ("step", "guesses"),
    [
        ("x y = y x", "x and y are real numbers"),
        (r"\sum_{i=1}^m 1 = m", ""),
        (r"\|x\|^2 = x^T x", "x is a vector"),
        (
            r"w^T x + b = 0",
            "w and x are vectors; b is a real number",
        ),
        (r"\mathbb{E}[a X] = a \mathbb{E}[X]", "a is a real number; X is a random variable; a is not random"),
        (
            r"\sum_i x_i = \sum_j x_j",
            "x_{i} is a real number; i runs over one finite range; j runs over one finite range",
        ),
    ],
)
def test_undeclared_names_get_the_types_that_they_need(step, guesses):
    (read,) = read_text(f"$${step}$$").steps
    assert "; ".join(read.guesses) == guesses


@pytest.mark.parametrize(
    "name", [r"y_{\cdot j}", r"\bar{y}_{\bullet j \bullet}", "y_{-j}", "y_{(j)}", "y_{j|j}"]
)
def test_a_label_moves_with_the_index_in_it(name):
    true, false = check_text(
        rf"$$\sum_{{j=1}}^n 2 {name} = 2 \sum_{{j=1}}^n {name}$$ $$\sum_{{j=1}}^n {name} = n {name}$$"
    ).steps
    assert (true.verdict, false.verdict) == ("conditional", "unknown")
