"""Tokens back to the author's LaTeX."""

import pytest

from proofs.reader.source import as_written, parse_document, tokenize

MACROS = r"\def\x{\mathbf{x}} \newcommand{\sq}[1]{{#1}^2} \def\s{\sq} \newcommand{\eq}[1]{\[#1\]} "


@pytest.fixture
def tokens(formulas):
    return lambda text: formulas(parse_document(MACROS + text, "notes.tex"))[0].tokens


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("a &= b \\nonumber \\\\[2pt]\n &+ c % why\n\\label{e} \\tag*{1}", "a = b + c"),
        (r"\begin{aligned} a \end{aligned}", "a"),
        (r"\begin{pmatrix} a & b \\ c & d \end{pmatrix}", None),
        (r"\sum_{\substack{i \\ j}} \alpha x", None),
        (r"\left( a \right.", None),
        (r"\left( a + {b", "( a + {b}"),
        (r"a} \right.", "{a}"),
    ],
)
def test_layout_goes_and_the_rest_is_balanced(latex, expected):
    assert as_written(tokenize(latex)) == (expected or latex)


@pytest.mark.parametrize("latex", [r"\sq{\x + y} = \x", r"\s{a} + \sq b", r"\norm{\sq{\x}} \in \R"])
def test_whole_calls_are_shown_as_calls(tokens, latex):
    assert as_written(tokens(f"${latex}$")) == latex


def test_an_edit_expands_only_the_call_that_it_touches(tokens):
    (minus,) = tokenize("-")
    edited = [minus if token.text == "+" else token for token in tokens(r"$\sq{\x + y} = \sq{z}$")]
    assert as_written(edited) == r"{\x - y}^2 = \sq{z}"


def test_a_call_that_is_cut_is_expanded(tokens):
    assert as_written(tokens(r"$\sq{\x}$")[:-2]) == r"{\x}"


def test_a_call_that_opens_the_display_is_not_part_of_it(tokens):
    assert as_written(tokens(r"\eq{\x = y}")) == r"\x = y"


def test_a_body_has_the_span_of_its_call_and_an_argument_its_own(tokens):
    spans = {token.text: token.source.text[token.start : token.end] for token in tokens(r"$\sq{a}$")}
    assert (spans["2"], spans["a"]) == (r"\sq{a}", "a")
