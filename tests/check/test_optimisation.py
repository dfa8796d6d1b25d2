"""Properties of functions, optima and recurrences in prose: true steps are confirmed, and twins flagged."""

import pytest

from tests.check.labelled import CONFIRMED, last

POINTS = r"Let $x, y \in \mathbb{R}^d$. "


def function(words):
    return POINTS + rf"Let $f : \mathbb{{R}}^d \to \mathbb{{R}}$ be {words}. "


@pytest.mark.parametrize(
    ("context", "step", "old", "new"),
    [
        (
            function("$L$-smooth"),
            r"f(x - \frac{1}{L} \nabla f(x)) \le f(x) - \frac{1}{2L} \|\nabla f(x)\|^2",
            "{2L}",
            "{L}",
        ),
        (function("convex"), r"f(x + y) + f(x - y) \ge 2 f(x)", r"\ge", r"\le"),
        (
            function(r"differentiable and $\mu$-strongly convex"),
            r"\langle \nabla f(x) - \nabla f(y), x - y \rangle \ge \mu \|x - y\|^2",
            r"\ge \mu",
            r"\ge 2 \mu",
        ),
        (function("$G$-Lipschitz"), r"f(x) - f(y) \le G \|x - y\|", r"\le", r"\ge"),
        (
            POINTS + r"The function $f$ is convex and differentiable on $\mathbb{R}^d$.",
            r"f(x) - f(y) \le \nabla f(x)^\top (x - y)",
            r"\nabla f(x)",
            r"\nabla f(y)",
        ),
        (
            r"Let $a > 0$ and $b \in \mathbb{R}$.",
            r"\arg\min_{t \in \mathbb{R}} (a t^2 - 2 b t) = b / a",
            "b / a",
            "a b",
        ),
        (
            POINTS,
            r"\sup_{z \in \mathbb{R}^d} (y^\top z - \frac12 \|z\|^2) = \frac12 \|y\|^2",
            r"= \frac12",
            "=",
        ),
        (
            r"Let $T \in \mathbb{N}$ and $q \in (0, 1)$. Let $a_t \ge 0$ for $t = 0, \dots, T$. "
            r"Assume $a_{t+1} \le q a_t$ for $t = 0, \dots, T - 1$.",
            r"a_T \le q^T a_0",
            "q^T",
            "q^{T+1}",
        ),
    ],
)
def test_a_step_is_confirmed_and_its_twin_flagged(context, step, old, new):
    assert last(f"{context} $${step}$$").verdict in CONFIRMED
    assert last(f"{context} $${step.replace(old, new)}$$").is_flagged


def test_a_gradient_belongs_to_its_function_in_a_counterexample():
    """A gradient that is just a second function would break this, which is too long a leap to prove."""
    step = r"$$\|\nabla f(x) - \nabla f(y)\|^4 \le L^2 \langle \nabla f(x) - \nabla f(y), x - y \rangle^2$$"
    assert not last(function("convex and $L$-smooth") + step).is_flagged


def test_a_minimum_that_is_not_attained_proves_nothing():
    assert last(r"$$\min_{t \in \mathbb{R}} t = 7$$").verdict not in CONFIRMED


def test_a_failing_step_is_a_suspect_only_beside_one_that_was_confirmed():
    context = r"Let $x \in \mathbb{R}$ be the score. "
    slip = r"$$(x + 1)^2 \le x^2 + 1$$"
    assert last(context + r"$$(x + 1)^2 = x^2 + 2 x + 1$$ Tidying, " + slip).suspect
    assert not last(context + slip).suspect
