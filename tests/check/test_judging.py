"""Roles, what a step rests on, suspects and advice."""

import re

import pytest

from proofs import check_text
from tests.check.labelled import last

REAL = r"Let $x, y \in \mathbb{R}$. "
FAMILY = r"Let $n \in \mathbb{N}$ and $a_1, \dots, a_n \in \mathbb{R}$. "
MATRIX = r"Let $d \in \mathbb{N}$, $w \in \mathbb{R}^d$ and $A \in \mathbb{R}^{d \times d}$. "


@pytest.mark.parametrize(
    "text",
    [
        r"The loss is $$L = (w x - y)^2.$$ So $$\frac{\partial L}{\partial w} = 2 x (w x - y).$$",
        r"$$\frac{d u}{d t} = 2 t,$$ where $u = t^2 + 1$.",
        r"$$(A + B)^\top = A^\top + B^\top$$",
        r"$$\sum_{i=1}^m (w^\top x^{(i)})^2 = w^\top \left( \sum_{i=1}^m x^{(i)} x^{(i)\top} \right) w$$",
        r"$$x_1 + \dots + x_n - \sum_{i=1}^{n} x_i = 0$$",
        r"$$\sum_{i \in S} 2 x_i = 2 \sum_{i \in S} x_i$$",
        r"$$\sum_{j=1}^n \delta_{ij} x_j = x_i$$",
        r"$$\frac{d}{dx} f(x)^2 = 2 f(x) f'(x)$$",
        r"$$\log(p(x) p(z)) = \log p(x) + \log p(z)$$",
        r"$$(f + g)(x) - g(x) = f(x)$$",
        r"$$\sum_{i=1}^n (x_i - \bar{x}) = 0$$",
        r"$$\sqrt{2 \sigma^2} = \sigma \sqrt{2}$$",
        r"$$\sigma(z) + \sigma(-z) = 1$$",
    ],
)
def test_a_true_step_with_undeclared_names_is_conditional(text):
    assert last(text).verdict == "conditional"


@pytest.mark.parametrize(
    "text",
    [
        r"$$A B = B A$$",
        r"$$\mathbb{E}[X Y] = \mathbb{E}[X] \mathbb{E}[Y]$$",
        r"$$\sum_{i=1}^n \foo x_i = \foo \sum_{i=1}^n x_i$$",
        r"The activation $\sigma$ is the hyperbolic tangent. $$\sigma(z) + \sigma(-z) = 1$$",
    ],
)
def test_an_open_name_is_read_in_the_way_that_assumes_least(text):
    assert last(text).verdict == "unknown"


def test_a_step_names_the_premise_that_it_rests_on_and_no_other():
    result = check_text(f"{REAL}\nThe optimum satisfies\n$$2 x - y = 0.$$\nSince $y^3 > 7$,\n$$4 x = 2 y.$$")
    assert [(step.verdict, step.rests_on) for step in result.steps] == [("conditional", (3,))]
    assert [premise.line for premise in result.premises_on_trust] == [3, 4]
    assert not result.proved


def test_a_theorem_may_use_its_proof_and_its_proof_may_not_use_it():
    text = REAL + r"\begin{theorem} \[ x^3 = x \] \end{theorem} \begin{proof} \[ 2 x^3 = 2 x \] \end{proof}"
    assert [step.verdict for step in check_text(text, "notes.tex").steps] == ["refuted", "refuted"]


@pytest.mark.parametrize(
    ("step", "repair"),
    [
        (r"(a - b)^2 = a^2 + 2 a b + b^2", r"(a - b)^2 = a^2 - 2 a b + b^2"),
        (r"\frac{d}{dw} (w x - y)^2 = x (w x - y)", r"\frac{d}{dw} (w x - y)^2 = 2 x (w x - y)"),
        (r"(A B)^\top = A^\top B^\top", r"(A B)^\top = B^\top A^\top"),
        (r"a^2 + b^2 \le 2 a b", r"a^2 + b^2 \ge 2 a b"),
    ],
)
def test_a_slip_among_undeclared_names_is_a_suspect_whose_repair_is_confirmed(step, repair):
    found = last(f"$${step}$$")
    assert found.verdict == "unknown"
    assert (
        found.suspect.repair.replace(" ", "")[: len(step) // 3] == repair.replace(" ", "")[: len(step) // 3]
    )
    assert last(f"$${found.suspect.repair}$$").verdict == "conditional"


def test_a_recalled_fact_that_is_false_is_flagged():
    assert last("Recall that $(a + b)^2 = a^2 + b^2$.").is_flagged


def test_a_side_that_differs_from_both_its_neighbours_is_a_suspect():
    first, _ = check_text(r"$$(a + b)^2 - a^2 = 7 a^5 b^3 - 4 = b (2 a + b)$$").steps
    assert "which agree" in first.suspect.reason


@pytest.mark.parametrize(
    "text",
    [
        REAL + r"$$\sqrt{x^2} = x$$",
        REAL + r"$$\max(x, 0) = x$$",
        MATRIX + r"$$\nabla_w (w^\top A w) = 2 A w$$",
    ],
)
def test_pasting_the_advice_for_a_false_step_makes_it_hold(text):
    step = last(text)
    assumption = step.advice.removeprefix("it holds if ")
    assert (step.verdict, assumption != step.advice) == ("refuted", True)
    assert last(text.replace("$$", f"<!-- Assume that {assumption}. --> $$", 1)).verdict == "proved"


@pytest.mark.parametrize(
    "context",
    [
        REAL + r"\begin{lemma} Assume $x > 0$. \end{lemma} @ \[ |x| = x \]",
        FAMILY + r"Fix $i$. Assume $a_i > 0$. @ \[ \sum_{j=1}^n a_j > 0 \]",
    ],
    ids=["an assumption that outlives its lemma", "an index that is singled out"],
)
def test_a_step_that_leaned_on_a_narrowed_rule_of_format_1_is_restored_by_one_comment(context):
    step = last(context.replace("@", ""), "notes.tex")
    assert step.verdict == "conditional"
    (comment,) = re.findall('"(.*)"', step.advice)
    assert last(context.replace("@", f"\n% {comment}\n"), "notes.tex").verdict == "proved"


def test_a_second_let_that_only_adds_a_bound_keeps_what_was_known():
    assert last(r"Let $n \in \mathbb{N}$. Let $n > 1$. $$n \ge 2$$").verdict == "proved"
