"""MathML that can wrap, and in which a stranger's LaTeX stays text."""

from xml.etree.ElementTree import fromstring

import pytest

from proofs.notation.mathml import mathml, prose, typeset


def parsed(markup):
    return fromstring(f"<p>{markup.replace('<wbr>', '')}</p>")


def pieces(latex):
    return ["".join(math.itertext()) for math in parsed(mathml(latex))]


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{</math><script>alert(1)</script>}",
        r"\text{&#x3c;img src=x&#x3e;}",
        r"\href{javascript:alert(1)}{x}",
        r"\style{position:fixed}{x}",
        r'\color{red" onclick="alert(1)}{x}',
        r'\hspace{1em" onclick="alert(1)}',
        r"\operatorname{<b>}",
        r"\left( <script> \frac{",
    ],
)
def test_markup_in_a_formula_stays_text(latex):
    elements = list(parsed(mathml(latex)).iter())[1:]
    assert elements
    assert all(element.tag.startswith("m") or element.tag == "code" for element in elements)
    assert not {name for element in elements for name in element.attrib} & {"href", "style", "onclick", "src"}


def test_nothing_of_the_text_is_lost():
    assert pieces(r"\text{<b>&</b>}") == ["<b>&</b>"]
    assert "".join(parsed(prose("a <b> costs $5, Z_t")).itertext()) == "a <b> costs $5, Zt"


def test_a_formula_breaks_before_its_signs_but_not_inside_a_range():
    assert pieces(r"-a + b \le -c \quad \text{for } i = 1, \dots, n + 1") == [
        "−a",
        "+b",
        "≤−c",
        "for\xa0i=1,…,n+1",
    ]


def test_fonts_are_characters_because_browsers_ignore_the_attribute():
    assert pieces(r"\mathbf{1} \boldsymbol{\mu} \mathbb{1}") == ["𝟏𝝁𝟙"]


def test_a_script_on_a_matrix_goes_on_the_whole_of_it():
    (power,) = parsed(mathml(r"\begin{pmatrix} a & b \end{pmatrix}^T")).iter("msup")
    assert ["".join(part.itertext()) for part in power] == ["(ab)", "T"]


def test_a_phantom_is_not_drawn_and_a_missing_argument_shows_the_source():
    assert parsed(mathml(r"\phantom{x}")).find(".//mphantom") is not None
    assert mathml(r"\frac{a}") == r"<code>\frac{a}</code>"


def test_only_the_classes_that_the_caller_names_are_kept():
    assert "class" not in mathml(r"\class{proved}=")
    assert '<mo class="proved"' in typeset(r"\class{proved}=", classes=["proved"])
