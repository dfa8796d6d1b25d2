"""Chains of argmins, argmaxes and minima, which are decided by their objectives."""

import pytest

from proofs import check_text

SQUARES = r"\sum_{i=1}^n (y_i - w x_i)^2"
LIKELIHOOD = r"\prod_{i=1}^n p(x_i \mid \theta)"
BELLS = r"\prod_{i=1}^n \frac{1}{\sqrt{2\pi}\sigma} \exp\left(-\frac{(y_i - w x_i)^2}{2\sigma^2}\right)"


@pytest.mark.parametrize(
    ("step", "old", "new"),
    [
        (rf"\arg\max_\theta {LIKELIHOOD} = \arg\min_\theta -\sum_{{i=1}}^n \log p(x_i \mid \theta)", "-", ""),
        (rf"\arg\max_w {BELLS} = \arg\min_w \frac1n {SQUARES}", r"\frac1n", r"-\frac1n"),
        (r"\arg\max_z p(z \mid x) = \arg\max_z \log p(x \mid z) + \log p(z)", "+", "-"),
        (
            r"\arg\min_k \|x - \mu_k\|^2 = \arg\max_k \mu_k^\top x - \frac12 \|\mu_k\|^2",
            r"- \frac",
            r"+ \frac",
        ),
        (
            r"\arg\min_{w,b} (y - w - b)^2 + w^2 = \arg\min_{w,b} \frac12 (w + b - y)^2 + \frac{w^2}{2}",
            "+ b",
            "- b",
        ),
        (r"\min_{t > 0} e^{t^2} e^{-tc} = \min_{t > 0} e^{t^2 - ct}", "- ct", "+ ct"),
    ],
)
def test_a_step_between_optima_is_confirmed_and_its_slip_is_a_suspect(step, old, new):
    assert check_text(f"$${step}$$").steps[-1].verdict in ("proved", "conditional")
    slip = check_text(f"$${step.replace(old, new)}$$").steps[-1]
    assert slip.verdict == "unknown" and slip.suspect


@pytest.mark.parametrize(
    "step",
    [
        r"\min_w (w - a)^2 = \min_w (w + a)^2",
        r"\arg\min_w (w - a)^2 = \arg\min_w (w - a)^2 (2 + w^2)",
    ],
)
def test_optima_may_agree_where_their_objectives_do_not(step):
    assert not check_text(rf"Let $a \in \R$. Then $${step}$$").steps[-1].is_flagged


@pytest.mark.parametrize(
    "step",
    [
        r"\arg\min_w (w - a)^2 = \arg\min_w a (w - a)^2",
        r"\arg\min_{w > 0} (w - a)^2 = \arg\min_w (w - a)^2",
        r"\min_w (w - a)^2 + 1 = \min_w 2 (w - a)^2 + 2",
        r"\arg\min_{w,b} w^2 + (b - 1)^2 = \arg\min_{w,b} w^2 + b^2",
    ],
)
def test_optima_that_differ_are_not_confirmed(step):
    assert check_text(rf"Let $a \in \R$. Then $${step}$$").steps[-1].verdict not in ("proved", "conditional")


def test_a_value_of_the_letter_elsewhere_does_not_fix_the_variable():
    text = r"Assume $w = 0$. Then $$\min_w (w - 1)^2 = \min_w (w^2 + 1)$$"
    assert check_text(text).steps[-1].verdict not in ("proved", "conditional")
