"""Integrals, limits, series and expansions in notes that declare nothing."""

import pytest

from proofs import check_text
from tests.check.labelled import CONFIRMED, last_step


def steps_of(text):
    steps = check_text(text.replace("$$", "\n$$\n")).steps
    assert steps and not any("could not be checked" in step.reason for step in steps)
    return steps


def is_flagged(steps):
    return any(step.verdict == "refuted" or step.suspect for step in steps)


@pytest.mark.parametrize(
    "text",
    [
        r"$$\int_0^\infty x e^{-ax} dx = \left[-\frac{x}{a} e^{-ax}\right]_0^\infty + \frac1{a^2}$$",
        r"$$\int_0^1 \log x\,dx = \big[x \log x - x\big]_0^1 = -1$$",
        r"$$\int_a^b u(x) v'(x)\,dx = u(x)v(x)\Big|_a^b - \int_a^b u'(x) v(x)\,dx$$",
        r"$$\int_a^b \frac{x^2}{b-a} dx = \frac{a^2+ab+b^2}{3}$$",
        r"$$\int_{\mathbb{R}} e^{-x^2} dx = \Gamma(1/2)$$",
        r"$$\int (a f(x) + g(x))\,dx = a \int f(x)\,dx + \int g(x)\,dx$$",
        r"$$\int x e^x\,dx = x e^x - \int e^x\,dx = (x-1) e^x + C$$",
        r"$$\int_0^\infty \int_t^\infty f(x)\,dx\,dt = \int_0^\infty x f(x)\,dx$$",
        r"$$f(x+h) - f(x) = h \int_0^1 f'(x+th)\,dt$$",
        r"Let $f(x) \ge 0$ and $a>0$. Then $$\int_a^\infty x f(x)dx \ge a\int_a^\infty f(x)dx$$",
        r"$$\left.\frac{d}{dt} e^{\mu t + t^2/2}\right|_{t=0} = \mu$$",
        r"$$\sum_{k \ge 0} \gamma^k = \frac{1}{1-\gamma}$$",
        r"$$\sum_{k=0}^\infty \gamma^k r_{t+k} = r_t + \gamma \sum_{k=0}^\infty \gamma^k r_{t+k+1}$$",
        r"$$\lim_{p \to 0} p \log p = 0$$",
        r"$$\lim_{h \to 0} \frac{f(x+h) - f(x)}{h} = f'(x)$$",
        r"$$\lim_{\beta\to\infty} \frac1\beta \log(1+e^{\beta x}) = \max(0,x)$$",
        r"$$\int_1^\infty \frac{dx}{x} = \infty$$",
        r"$$e^x = 1 + x + \frac{x^2}{2} + O(x^3)$$",
        r"$$\frac{f(x+h) - f(x-h)}{2h} = f'(x) + o(h)$$",
        r"$$\binom{n}{k} = \binom{n-1}{k-1} + \binom{n-1}{k}$$",
    ],
)
def test_a_true_step_is_confirmed(text):
    assert all(step.verdict in CONFIRMED for step in steps_of(text))


@pytest.mark.parametrize(
    "text",
    [
        r"$$\int_0^1 x^2 dx = \frac12$$",
        r"$$\int_0^\infty x^2 \lambda e^{-\lambda x} dx = \frac{1}{\lambda^2}$$",
        r"$$\int_a^b u(x)v'(x)dx = [u(x)v(x)]_a^b + \int_a^b u'(x)v(x)dx$$",
        r"$$\int_{-\infty}^\infty g(2x)dx = 2\int_{-\infty}^\infty g(u)du$$",
        r"$$\int x \cos x\,dx = x \sin x - \cos x + C$$",
        r"$$\int_{-\infty}^\infty \frac{x}{\pi(1+x^2)} dx = 0$$",
        r"$$\int_{-1}^1 \frac{dx}{x^2} = -2$$",
        r"$$\sum_{k=0}^\infty k^2 \frac{\lambda^k}{k!} = \lambda^2 e^\lambda$$",
        r"$$\log(1+x) = x + \frac{x^2}{2} + O(x^3)$$",
    ],
)
def test_a_slip_is_caught(text):
    steps = steps_of(text)
    assert is_flagged(steps) and not any(step.verdict in CONFIRMED for step in steps)


@pytest.mark.parametrize(
    "text",
    [
        r"$$\int_0^1 f g\,dx = \int_0^1 f\,dx \int_0^1 g\,dx$$",
        r"$$\int_0^1 y\,dx = y$$",
        r"$$\lim_{n \to \infty} \bar{x} = \mu$$",
        r"$$\int \lambda e^{-\lambda x} dx = 1$$",
        r"The density is $f(x) = 2x$ on $[0,1]$, so $$\int_{-\infty}^\infty f(x) dx = 1$$",
        r"Hence $$\int_0^m \lambda e^{-\lambda x} dx = \frac12$$",
        r"Hence $$5!! = 15$$",
        r"Let $n$ be a positive integer. Then $$\binom{n}{n+1} = 0$$",
    ],
)
def test_what_may_mean_something_else_is_left_alone(text):
    steps = steps_of(text)
    assert not is_flagged(steps) and not any(step.verdict in CONFIRMED for step in steps)


SMOOTH = r"Let $f : \R^d \to \R$ be differentiable. Let $x, y \in \R^d$ and $A \in \R^{d \times d}$."
ALONG_A_LINE = r"f(y) - f(x) = \int_0^1 \nabla f(x + t(y - x))^T (y - x) \, dt"


@pytest.mark.parametrize(("inner", "factor"), [("2x", "2"), ("-x", "-"), ("Ax", "A^T")])
def test_the_gradient_of_a_bare_call_has_the_chain_rule(inner, factor):
    context = f"{SMOOTH} Define $g(x) = f({inner})$."
    assert last_step(context, rf"\nabla g(x) = {factor} \nabla f({inner})").verdict == "proved"
    assert last_step(context, rf"\nabla g(x) = \nabla f({inner})").verdict == "refuted"


@pytest.mark.parametrize("words", ["differentiable at $x$", "differentiable on a set $U$"])
def test_a_line_integral_lists_the_slopes_that_were_not_given(words):
    step = last_step(SMOOTH.replace("differentiable", words), ALONG_A_LINE)
    assert step.verdict == "conditional" and "at every point that the integral passes" in repr(step)


@pytest.mark.parametrize("words", ["differentiable a.e.", "piecewise differentiable"])
def test_a_definition_does_not_hide_a_rough_slope(words):
    context = SMOOTH.replace("differentiable", words) + r" Define $g(t) = \nabla f(x + t(y - x))^T (y - x)$."
    assert last_step(context, r"f(y) - f(x) = \int_0^1 g(t) \, dt").verdict == "unknown"
