"""Names that a transpose or a product shows to be arrays are not made numbers so that a step fits."""

import pytest

from proofs import check_text
from tests.check.labelled import CONFIRMED, last


@pytest.mark.parametrize(
    "formula",
    [
        r"(x - \mu)^T \Sigma^{-1} = \Sigma^{-1} (x - \mu)",
        r"\sum_{i=1}^n (x_i - \mu)^\top \Sigma^{-1} = \Sigma^{-1} \sum_{i=1}^n (x_i - \mu)^\top",
        r"\Sigma^{-1} (x - \mu) = (x - \mu) \Sigma^{-1}",
        r"(x - \mu)^T (y - z) = (x - \mu) (y - z)",
        r"(\alpha x)^T y = \alpha x y",
        r"\phi(x)^T \phi(y) = \phi(x) \phi(y)",
        r"(1 - \gamma)^T (1 - \gamma)^T = (1 - \gamma)^2",
        "x^T A = A x^T",
        "(A x)^T = A x",
        "(A B C)^T = A^T B^T C^T",
    ],
)
def test_a_step_that_holds_only_without_its_transposes_or_order_is_not_confirmed(formula):
    assert last(f"We have $${formula}$$").verdict not in CONFIRMED


@pytest.mark.parametrize(
    "formula",
    [
        r"(x - \mu)^T \Sigma^{-1} y = x^T \Sigma^{-1} y - \mu^T \Sigma^{-1} y",
        r"(\sum_i x_i)^T w = w^T \sum_i x_i",
        r"(1 - \gamma)^T (1 - \gamma) = (1 - \gamma) (1 - \gamma)^T",
        r"\sum_{i=1}^n w_i A_{ik} = \sum_{i=1}^n w_i (A^\top)_{ki}",
        "(x^T y + b)^T = y^T x + b",
    ],
)
def test_its_true_kin_are_confirmed(formula):
    assert last(f"We have $${formula}$$").verdict in CONFIRMED


def test_a_declared_number_may_be_transposed():
    assert last(r"Let $a, b \in \mathbb{R}$. Then $$(a b)^\top = b a$$").verdict in CONFIRMED


def test_three_transposed_capitals_are_matrices():
    (step,) = check_text("We have $$(A B C)^T = C^T B^T A^T$$").steps
    assert step.reading.text == "(A B C)ᵀ = Cᵀ Bᵀ Aᵀ"


def test_an_inner_product_stays_one_where_t_counts_rounds():
    step = last(r"Run it for $T$ iterations. We have $$\theta^T \phi = \phi^T \theta$$")
    assert step.reading.text == "⟨θ, ϕ⟩ = ⟨ϕ, θ⟩"
