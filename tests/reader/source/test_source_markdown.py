"""Markdown in its dialects, notebooks, and run-in titles."""

import json

import pytest

from proofs.reader.source import parse_document


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("```\n$$a$$\n```\n$$c$$", "c"),
        ("```{r, echo=FALSE}\nx$a + y$b\n```\n```{python}\n$a$\n```\n$c$", "c"),
        ("`$$a$$` and `$` $$c$$", "c"),
        ("text\n\n    $$a$$\n\n$$c$$", "c"),
        ("<!-- $$a$$ -->\n$$c$$", "c"),
        ("---\ntitle: $$a$$\n---\n$$c$$", "c"),
        ("~~$a$~~ <del>$b$</del> c[^1] ^[$d$] $e$\n\n[^1]: $f$\n$g$", "e"),
        ("{% comment %} $a$ {% endcomment %} {% raw %}$$b$${% endraw %}", "b"),
        ("```math\na = b\n```\n$`c`$ {math}`d`", "a=b c d"),
        ("$$\na\n- b\n> c\n\n= d\n$$", "a-b>c=d"),
        ("> $$\n> a\n> > b\n> $$", "a>b"),
        ("- item\n\n    $$a$$\n\n<div>\n\n    $$b$$\n</div>", "a b"),
        ('=== "Tab"\n\n    $$a$$', "a"),
        ("It costs $5, or $6.\nHence $a_1 * b_1$.", "a_1*b_1"),
        (r"It costs \$5 or $5. Hence $a = b$.", "a=b"),
        (r"\\(x\_i\\) and \\[ \\{ a \\} \\] but \[12\]", r"x_i \{a\}"),
        (r"\\(\\alpha\\) and $\text{a\_b}$", r"\alpha \text{a\_b}"),
        ("$a &lt; b &amp;&gt; c$ $α ≤ β$", "a<b>c α≤β"),
        ("$\\newcommand{\\two}[1]{2 #1}$\n$$\\two{a}$$", "2a"),
        ("\\newcommand{\\two}{\n2}\n\\begin{align} \\two \\end{align}", "2"),
        ("---\nheader-includes:\n  - \\newcommand{\\two}{2}\n---\n$\\two$", "2"),
        ("---\nmath:\n  '\\two': '2'\n---\n$\\two$", "2"),
        ('<script>MathJax = {tex: {macros: {r: "1", rr: "2"}}}</script>\n$\\rr$', "2"),
        ("{% math %} a {% endmath %} and {% m %}b{% em %}, {%m%}c{%em%}", "a b c"),
        ('{% katex display %} a {% endkatex %} <script type="math/tex">b</script>', "a b"),
        ("```{=latex}\n\\[ a \\]\n```", "a"),
        ("$$a = b\n\n# Next\n$c$", "fault c"),
    ],
)
def test_formulas(maths, text, expected):
    assert maths(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Let $x>0$. Then $$|x| = x$$", [False, True]),
        ("$$a = b$$ $$+ c$$", [True, True]),
        ("Hence $$a = b$$ and so $$c = d$$.", [True, True]),
        ("For $$x$$ with $$x > 0$$,\n\n$$|x| = x$$", [False, False, True]),
    ],
)
def test_double_dollars_are_inline_only_in_the_kramdown_style(formulas, text, expected):
    assert [formula.is_displayed for formula in formulas(parse_document(text, "notes.md"))] == expected


@pytest.mark.parametrize(
    "text",
    ["$$a$$ {#e}", "$$a$$ (e)", "```{math}\n:label: e\na\n```", r"\begin{equation} a(\#e) \end{equation}"],
)
def test_a_label_joins_its_formula(formulas, text):
    (formula,) = formulas(parse_document(text, "notes.md"))
    assert "".join(token.text for token in formula.tokens) == r"a\label{e}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# A\na\n## B\nb\n\nC\n==\nc", "SECTION(A)[a | SECTION(B)[b]] | SECTION(C)[c]"),
        ("a\n\n---\nb\n\n***\nc", "a | FRAME[b] | FRAME[c]"),
        ("$$a$$\n---\nb", "$$a$$ | FRAME[b]"),
        ("## Problem formulation\n## Part 2", "SECTION(Problem formulation)[] | SECTION(Part 2)[]"),
        ("## Problem 2\na\n## Solution\nb", "PROBLEM(Problem 2)[a | PROOF(Solution)[b]]"),
        ("## Theorem\na\n### Proof\nb", "THEOREM(Theorem)[a] | PROOF(Proof)[b]"),
        ("### Case $x>0$\na", "CASE(Case $x>0$)[a]"),
        ("1. a\n   - b\n2. c\n\nd", "ITEM[a | ITEM[b]] | ITEM[c] | d"),
        ("| a | $|b|$ |\n|---|---|\n| c | d |", "ITEM[a] | ITEM[$|b|$] | ITEM[c] | ITEM[d]"),
        ("::: {#thm-a}\na\n:::\n::: {.proof}\nb\n:::\nc", "THEOREM[a] | PROOF[b] | c"),
        ("````{prf:lemma} Name\na\n```{note}\nb\n```\n````\nc", "THEOREM(Name)[a | ASIDE[b]] | c"),
        ('??? note "Proof"\n    a\n\nb', "PROOF(Proof)[a] | b"),
        ('<div class="definition">\na\n</div>\nb', "DEFINITION[a] | b"),
        ("<details>\n<summary>Proof</summary>\n\na\n</details>\nb", "PROOF(Proof)[a] | b"),
        ("::: {.callout-tip}\n## Solution\na\n:::\nb", "PROOF(Solution)[a] | b"),
        ("> [!NOTE]\n> a", "ASIDE[a]"),
        ("> **Lemma.** a\n\nb", "THEOREM(Lemma.)[a] | b"),
        (r"By @eq-a, {eq}`b`, \@ref(eq:c) and $\eqref{d}$.", "By @eq-a, @b, @eq:c and @d."),
        ("A [link](u), `code`, ![p](q) &amp; **bold**.", "A link, [other], [other] & bold."),
        ("<!-- Let $a > 0$. -->\nb", "<Let $a > 0$.> b"),
    ],
)
def test_structure(sketch, text, expected):
    assert sketch(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Problem 1.** a\n\nb\n\nExercise 2. c", "PROBLEM(Problem 1.)[a | b] | PROBLEM(Exercise 2.)[c]"),
        ("a. Problem 2 concerns b.", "a. | PROBLEM[Problem 2 concerns b.]"),
        (
            "Problem 1. a\n\n**(a)** b\n\n(i) c\n\n(b) d\n\nSolution: e",
            "PROBLEM(Problem 1.)[a | PART((a))[b | PART((i))[c]] | PART((b))[d] | PROOF(Solution:)[e]]",
        ),
        (
            "(a) b\n\nSolution: c\n\n(b) d\n\nSolution: e",
            "PART((a))[b | PROOF(Solution:)[c]] | PART((b))[d | PROOF(Solution:)[e]]",
        ),
        ("**Problem 1.** a\n\n1. b\n2. c", "PROBLEM(Problem 1.)[a | PART[b] | PART[c]]"),
        (
            "Case 1: $x>0$. Then a. Case 2: $x<0$. Then b.",
            "CASE(Case 1: $x>0$.)[Then a.] | CASE(Case 2: $x<0$.)[Then b.]",
        ),
        ("**Case 2.** Here a.", "CASE(Case 2.)[Here a.]"),
        ("**Case $x > 0$.** $|x| = x$.", "CASE(Case $x > 0$.)[$|x| = x$.]"),
        ("Case 1: $x > 0$, so a.", "CASE(Case 1: $x > 0$,)[so a.]"),
        (
            "Base case. a\n\nInductive step. b\n\nCase 1: c",
            "CASE(Base case.)[a] | CASE(Inductive step.)[b | CASE(Case 1:)[c]]",
        ),
        (
            "**Lemma 3 (Name).** a\n\n$$b$$\n\nwhere c\n\n- d\n\nNext",
            "THEOREM(Lemma 3 (Name).)[a | $$b$$ | where c | ITEM[d]] | Next",
        ),
        (
            "**Theorem:** a\n\nB\n\n*Proof.* c $\\square$\n\nd",
            "THEOREM(Theorem:)[a | B] | PROOF(Proof.)[c] | d",
        ),
        (
            "Theorem. a\n\nProof. b\n\nClaim. c\n\nProof. d ∎ e\n\nLemma. f",
            "THEOREM(Theorem.)[a] | PROOF(Proof.)[b | THEOREM(Claim.)[c] | PROOF(Proof.)[d] | e]"
            " | THEOREM(Lemma.)[f]",
        ),
        ("**Assumption 1.** a\n\nB", "ASSUMPTION(Assumption 1.)[a] | B"),
        ("**Example** A\n\nB\n\n**Remark.** c\n\nD", "EXAMPLE(Example)[A | B | ASIDE(Remark.)[c] | D]"),
    ],
)
def test_run_in_titles(sketch, text, expected):
    assert sketch(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Theorem 3 says so.",
        "**Theorem 3** says so.",
        "It follows from\nLemma 2. Then a.",
        "As in Case 1: a.",
        "(a) follows from Jensen's inequality.",
        "Note that a.",
        "Example code is below.",
    ],
)
def test_a_mention_is_no_title(sketch, text):
    assert "[" not in sketch(text)


def test_two_displays_within_one_pair_of_dollars_are_two_rows(formulas):
    text = r"$$\begin{align}a\end{align}\begin{align}b\end{align}$$"
    (formula,) = formulas(parse_document(text, "notes.md"))
    assert r"\\" in [token.text for token in formula.tokens]


def test_a_run_in_division_is_not_marked():
    run_in, heading = parse_document("Proof. a\n\n# Proof", "notes.md").blocks
    assert (run_in.is_marked, heading.is_marked) == (False, True)


@pytest.mark.parametrize("name", ["notes.md", "notes.tex"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_tokens_have_their_lines_and_columns(formulas, name, newline):
    lines = [
        "\ufeffSüß — 数学",
        r"\def\eq{=}",
        "",
        r"\begin{align}",
        r"a &= b \\ % c",
        "",
        r"&\eq c \end{align}",
    ]
    (formula,) = formulas(parse_document(newline.join(lines), name))
    places = [token.place for token in formula.tokens if token.text == "="]
    assert [(place.line, place.column) for place in places] == [(5, 4), (7, 2)]


def test_words_after_a_run_in_title_have_their_column():
    (proof,) = parse_document("\n**Proof.**  So it is.", "notes.md").blocks
    assert proof.blocks[0].content[0].place == ("notes.md", 2, None, 13)


def test_a_notebook_counts_lines_within_cells_and_keeps_sections_across_them(formulas):
    cells = [
        {"cell_type": "markdown", "source": "# A"},
        {"cell_type": "code", "source": ["# $$a = 1$$"]},
        {"cell_type": "markdown", "source": ["So\n", "$$a = a$$"]},
    ]
    document = parse_document(json.dumps({"cells": cells}), "notes.ipynb")
    assert len(document.blocks) == 1
    assert [formula.place for formula in formulas(document)] == [("notes.ipynb", 2, 3, 1)]
