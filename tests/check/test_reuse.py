"""When a letter keeps its formula, and when the text has taken it up in another sense."""

import pytest

from tests.check.labelled import CONFIRMED, last

SQUARE = "Let $f(x) = x^2$ and let $x$ be real."
STEP = "$$f(x + 1) = f(x) + 2 x + 1$$"


@pytest.mark.parametrize(
    "words",
    [
        "These bounds hold for a smooth $f$.",
        "Now take a differentiable $f$.",
        "From now on $f$ may be any polynomial.",
        "We only assume that $f$ is continuous.",
        "\n\n## The general case\n\n",
    ],
)
def test_the_formula_ends(words):
    step = last(f"{SQUARE} {words} {STEP}")
    assert step.verdict == "unknown"


@pytest.mark.parametrize(
    "words",
    [
        "A small step lowers $f$.",
        "In practice $f$ is cheap to evaluate.",
        "For this convex $f$,",
        "\n\n## Generalization error\n\n",
        "\n\n## Other properties\n\n",
    ],
)
def test_the_formula_stays(words):
    assert last(f"{SQUARE} {words} {STEP}").verdict in CONFIRMED


def test_a_name_for_an_expression_outlives_words_on_its_values():
    words = "Here $z$ can be positive or negative."
    assert last(f"Let $w, x$ be real and $z = w x$. {words} $$z^2 = w^2 x^2$$").verdict in CONFIRMED


def test_an_example_that_a_heading_may_have_ended_is_listed_as_a_premise():
    step = last(
        "A swap is $$P = \\begin{pmatrix} 0 & 1 \\\\ 1 & 0 \\end{pmatrix}$$\n\n## Powers\n\n$$P^2 = I$$"
    )
    assert (step.verdict, step.rests_on) == ("conditional", (1,))


def test_equal_indices_that_are_stated_serve_a_proof():
    assert last(r"Let $a \in \mathbb{R}^n$. Let $i = k$. Then $$a_i + a_k = 2 a_k$$").verdict == "proved"
