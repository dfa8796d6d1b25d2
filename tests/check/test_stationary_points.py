"""An equation that is got by setting to zero a derivative which is not written out."""

import pytest

from proofs import check_text
from tests.check.labelled import CONFIRMED, assert_confirmed_unlike_its_twin, last

RIDGE = r"$$J(w) = \|y - Xw\|^2 + \lambda \|w\|^2$$"
LINE = r"$$f(b_0, b_1) = \sum_{i=1}^n (y_i - b_0 - b_1 x_i)^2$$"
NORMAL = (
    r"$$\ell(\mu, \sigma^2) = -\frac{n}{2} \log \sigma^2 - \frac{1}{2\sigma^2} \sum_{i=1}^n (x_i - \mu)^2$$"
)
STEPS = [
    (
        f"{RIDGE} Setting the gradient to zero gives",
        r"-2X^T(y - Xw) + 2\lambda w = 0",
        r"2\lambda",
        r"\lambda",
    ),
    (f"{RIDGE} The first-order condition is", r"X^TXw + \lambda w = X^Ty", r"+ \lambda", r"- \lambda"),
    (
        r"$$\ell(p) = k \log p + (n - k) \log(1 - p)$$ Differentiating and equating to zero, we get",
        r"\frac{k}{p} - \frac{n-k}{1-p} = 0",
        r"} - \frac",
        r"} + \frac",
    ),
    (
        rf"{NORMAL} Setting the derivative with respect to $\mu$ to zero gives",
        r"\hat\mu = \frac{1}{n} \sum_{i=1}^n x_i",
        "{1}{n}",
        "{2}{n}",
    ),
    (
        r"$$g(a) = n \log a - a s$$ We differentiate and set the result to zero. This gives",
        r"\hat a = \frac{n}{s}",
        r"\frac{n}{s}",
        r"\frac{s}{n}",
    ),
    (
        "We solve\n\n$$\\min_w \\|y - Xw\\|^2$$\n\nSetting the gradient to zero gives",
        "X^TXw = X^Ty",
        "= X",
        "= -X",
    ),
    (
        rf"{LINE} We set $$\frac{{\partial f}}{{\partial b_0}} = 0$$ This gives",
        r"n b_0 + b_1 \sum_{i=1}^n x_i = \sum_{i=1}^n y_i",
        "n b_0",
        "b_0",
    ),
]


@pytest.mark.parametrize(("context", "step", "old", "new"), STEPS)
def test_the_equation_is_confirmed_and_a_slip_in_it_is_caught(context, step, old, new):
    assert_confirmed_unlike_its_twin(context, step, old, new)
    assert last(f"{context} $${step.replace(old, new)}$$").is_flagged


def test_it_rests_on_the_line_of_the_objective():
    step = last(f"{RIDGE}\n\nSetting the gradient to zero gives\n$$X^TXw + \\lambda w = X^Ty$$")
    assert (step.verdict, step.rests_on) == ("conditional", (1,))


@pytest.mark.parametrize(
    "words",
    [
        "We now add a penalty. Setting the gradient to zero gives",
        "Adding a penalty and setting the gradient to zero gives",
        "Setting the gradient of $g$ to zero gives",
    ],
)
@pytest.mark.parametrize("equation", ["X^TXw = X^Ty", "X^TXw + w = X^Ty"])
def test_words_that_may_mean_another_function_leave_it_a_premise(words, equation):
    steps = check_text(rf"$$J(w) = \|y - Xw\|^2$$ {words} $${equation}$$").steps
    assert not any(step.verdict in CONFIRMED or step.is_flagged for step in steps)


@pytest.mark.parametrize("slope", ["", r"Then $$\frac{dR}{dw} = 2(w - a) + 2 c w$$"])
def test_the_solution_for_one_function_does_not_serve_the_next(slope):
    context = (
        r"$$J(w) = (w - a)^2$$ Setting the derivative to zero gives $$\hat w = a$$ "
        rf"Now consider $$R(w) = (w - a)^2 + c w^2$$ {slope} Setting the derivative to zero gives"
    )
    assert_confirmed_unlike_its_twin(context, r"\hat w = \frac{a}{1 + c}", "+ c", "+ 2 c")


@pytest.mark.parametrize(
    ("objective", "words", "equation"),
    [
        ("f(x, a) = (x - a)^2 + 4x", "the derivative", "x = a"),
        ("f(a, b) = a^2 - 2ab + 3b^2", "the derivative", "2a + 2b = 0"),
        ("f(a, b) = a^2 - 2ab + 3b^2", "the derivative with respect to $a$", "2a + 2b = 0"),
        ("f(a, b) = a^2 - 2ab + 3b^2", "the gradient with respect to the first", "2a + 2b = 0"),
    ],
)
def test_only_the_derivatives_that_are_meant_vanish(objective, words, equation):
    steps = check_text(f"$${objective}$$ Setting {words} to zero gives $${equation}$$").steps
    assert not any(step.verdict in CONFIRMED for step in steps)
