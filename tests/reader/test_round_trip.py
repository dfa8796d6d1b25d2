"""Print a random term, read it back, and get the same term; and never crash on a jumble."""

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from proofs.kernel.normal_form import normalise
from proofs.kernel.terms import as_term
from proofs.notation import (
    Eq,
    Indicator,
    Max,
    MaxOver,
    Product,
    Scope,
    Sum,
    dot,
    exp,
    log,
    norm,
    norm2,
    outer,
    partial,
    sign,
    sqrt,
    to_latex,
    trace,
)
from proofs.reader import read_text

scope = Scope()
n, d = scope.sizes("n d")
a, b = scope.reals("a b")
p, x = scope.family("p", n), scope.vectors("x", n, d)
u, A = scope.vector("u", d), scope.matrix("A", d, d)
CONTEXT = r"""Let $n, d \in \mathbb{N}$, $a, b \in \mathbb{R}$, $p_1, \dots, p_n \in \mathbb{R}$,
$x_1, \dots, x_n \in \mathbb{R}^d$, $u \in \mathbb{R}^d$ and $A \in \mathbb{R}^{d \times d}$. """


def vector(draw, depth, indices):
    def inner():
        return vector(draw, depth - 1, indices)

    leaves = [lambda: u, *(lambda i=i: x[i] for i in indices)]
    nodes = [
        lambda: inner() + inner(),
        lambda: inner() - inner(),
        lambda: inner() * scalar(draw, depth - 1, indices),
        lambda: A @ inner(),
        lambda: A.T @ inner(),
        lambda: Sum(n, lambda i: vector(draw, depth - 1, (*indices, i))),
    ]
    return draw(st.sampled_from(nodes + leaves if depth > 0 else leaves))()


def scalar(draw, depth, indices):
    def inner():
        return scalar(draw, depth - 1, indices)

    def body(i):
        return scalar(draw, depth - 1, (*indices, i))

    def array():
        return vector(draw, depth - 1, indices)

    leaves = [lambda t=t: as_term(t) for t in (a, b, n, 2, -3, Fraction(2, 7), *(p[i] for i in indices))]
    nodes = [
        lambda: inner() + inner(),
        lambda: inner() - inner(),
        lambda: inner() * inner(),
        lambda: inner() / inner(),
        lambda: inner() ** draw(st.sampled_from([2, -1, n, a])),
        lambda: draw(st.sampled_from([exp, log, sqrt, abs, sign]))(inner()),
        lambda: Max(inner(), inner()),
        lambda: Indicator(inner() <= inner()),
        lambda: draw(st.sampled_from([Sum, Product, MaxOver]))(n, body),
        lambda: dot(array(), array()),
        lambda: draw(st.sampled_from([norm, norm2]))(array()),
        lambda: trace(A @ outer(array(), array())),
        lambda: partial(a * inner(), a),
    ]
    return draw(st.sampled_from(nodes if depth > 0 else leaves))()


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_a_printed_term_is_read_back(data):
    equation = Eq(scalar(data.draw, data.draw(st.integers(1, 3)), ()), b)
    latex = to_latex(equation, scope.statement(equation))
    (step,) = read_text(f"{CONTEXT} $${latex}$$").steps
    assert step.statement, (latex, step.unread)
    assert normalise(step.statement.conclusion) is normalise(equation), latex


JUMBLE = r"""a n i u A p_i x_i 1 0 e I d T = \le + - / ( ) { } | \| ^ _ , . & \\ $ $$ \[ \] : ' \sum \max \log
\frac \partial \nabla \top \cdot \dots \in \mathbb{R} \mathbb{E} \text{for} \quad \left \hat \def\m \m #1 %
<!-- --> \begin{align} \end{align} Let Assume Define Hence for and skip"""


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(JUMBLE.split()), max_size=14), st.sampled_from(["$$ @ = a $$", "Let $ @ $."]))
def test_each_step_of_a_jumble_is_read_or_says_why_not(words, frame):
    for name in ("notes.md", "notes.tex"):
        for step in read_text(CONTEXT + frame.replace("@", " ".join(words)), name).steps:
            assert bool(step.statement) != bool(step.unread)
