"""Finding the steps of a document, and their lines."""

import json

import pytest

from proofs.notation import to_text
from proofs.reader import read_file, read_text

# An equation for a new name would define it, and be no step.
NAMES = r"$a + b + c + d + \text{err} > 0$."


def steps(text, name="notes.md", **options):
    head, rule, body = text.rpartition("---\n")
    found = read_text(f"{head}{rule}Note that {NAMES}\n\n{body}", name, **options).steps
    return [written(step) if step.statement else "unread" for step in found]


def written(step):
    """What was read, so that macros are written out and spacing is gone."""
    return to_text(step.statement.conclusion, step.statement).replace(" ", "")


@pytest.mark.parametrize(
    ("display", "expected"),
    [
        (r"a = b \le c", "a=b b≤c"),
        (r"a &= b \\ &< c.", "a=b b<c"),
        (r"a =& b \\ >& c,", "a=b c<b"),
        (r"a &=& b \\[2pt] &\ne& c \nonumber \\", "a=b b≠c"),
        (r"a &= b \\ &\quad + c \\ &= d", "a=b+c b+c=d"),
        (r"a &= b + \\ &\quad c", "a=b+c"),
        (r"a &= \\ & b", "a=b"),
        (r"a &= b = \\ &= c", "a=b b=c"),
        (r"a &= b \\ -c &= d", "a=b −c=d"),
        (r"a &= b \\ c &= d", "a=b c=d"),
        (r"& a \\ &= b \\ & c \\ &= d", "a=b c=d"),
        (r"& a \\ & + b \\ &= c", "a+b=c"),
        (r"a &= 2 \left( b \right. \\ & \left. + c \right)", "a=2(b+c)"),
        (r"a &= b & c &= d", "a=b c=d"),
        (r"a = b, \quad c = d", "a=b c=d"),
        (r"a = b \qquad \text{and} \qquad c = d", "a=b c=d"),
        (r"a &= b && \text{Jensen} \\ &= c & \text{(as $x = y$)} \label{e}", "a=b b=c"),
        (r"a &= b \\ \intertext{and so} &= c", "a=b b=c"),
        (r"a &= b \\ & \text{by the lemma} \\ &= c", "a=b b=c"),
        (r"a = b \quad \text{(why)} \quad = c", "a=b b=c"),
        (r"a = b \quad (1)", "a=b"),
        (r"a = b \quad + c", "a=b+c"),
        (r"\boxed{a = b}", "a=b"),
        (r"a {\color{red} = b}", "a=b"),
        (r"a \not= b", "a≠b"),
        (r"\text{err} = 2 \text{loss}", "err=2loss"),
        (r"\sum_{i=1}^n 1", ""),
        (r"a \approx b = c", "b=c"),
        (r"a := b", ""),
        (r"a \overset{\text{def}}{=} b", ""),
        (r"a &= (b \\ &= c \\ c &= d)", "unread unread unread"),
        (r"a &= b \\ & c", "unread"),
        (r"a = b \\ c", "unread"),
        (r"a &= b - \\ & - c", "unread"),
        (r"a = b \quad c", "unread"),
        (r"a = 1,000", "a=1000"),
        (r"a, b = c", "unread"),
        (r"a = 3 \text{ times } b", "unread"),
        (r"a &= b & c &= d \\ &= e", "a=b c=d d=exp(1)"),
        (r"= a", "unread"),
        (r"a = \begin{cases} 1 & b = 0 \\ 0 & b \ne 0 \end{cases}", "a=(1ifb=0,else(0ifb≠0,else1/0))"),
    ],
)
@pytest.mark.parametrize("name", ["notes.md", "notes.tex"])
def test_rows(display, expected, name):
    assert steps(rf"\begin{{align*}} {display} \end{{align*}}", name) == expected.split()


@pytest.mark.parametrize("name", ["notes.md", "notes.tex"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\[a = b\] and \[\le c\]", "a=b b≤c"),
        (r"$$a = b$$ $$+ c$$", "a=b+c"),
        (r"\begin{multline} a \\ b = c \\ + d \end{multline}", "ab=c+d"),
        (r"\begin{alignat}{2} a &= b \end{alignat}", "a=b"),
        (r"$$\begin{array}{rcl} a &=& b \\ &=& c \end{array}$$", "a=b b=c"),
        (r"We know $a = b$. Hence $c = d$ and \(x < y\). It costs \$5 = \$5.", "c=d x<y"),
        (r"Let $a > 0$. Assume $$a = b.$$", ""),
        ("$$a = b % = c\n$$", "a=b"),
    ],
)
def test_displays_and_inline_maths(text, expected, name):
    assert steps(text, name) == expected.split()


def test_inline_checks_all_inline_maths_but_not_context():
    assert steps("Let $a > 0$. Clearly $a = b$ and $c$.", inline=True)[1:] == ["a=b"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("```\n$$a = b$$\n```\n$$c = d$$", "c=d"),
        ("`$$a = b$$` and `$` $$c = d$$", "c=d"),
        ("text\n\n    $$a = b$$\n\n$$c = d$$", "c=d"),
        ("<!-- $$a = b$$ -->\n$$c = d$$", "c=d"),
        ("---\ntitle: $$a = b$$\n---\n$$c = d$$", "c=d"),
        ("```math\na = b\n```", "a=b"),
        ("$$\na\n- b\n> c\n\n= d\n$$", "c<a−b c=d"),
        ("> $$\n> a\n> > b\n> $$", "b<a"),
        ("1. First\n\n   $$\n   a = b\n   $$ {#eq-one}", "a=b"),
        ("It costs $5, or $6.\nHence $a_1 * b_1 = a_1 * c$.", "a₁b₁=a₁c"),
        ("It costs $5. Hence $a = b$.", "a=b"),
        ("$\\newcommand{\\two}[1]{2 #1}$\n$$\\two{a} = b$$", "2a=b"),
        ("\\newcommand{\\two}{2}\n\n$$\\two = b$$", "2=b"),
        ("$$a = b", "unread"),
    ],
)
def test_markdown(text, expected):
    assert steps(text) == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\newcommand{\f}[2][a]{#1 + #2} $$\f{b} = \f[c]d$$", "a+b=c+d"),
        (r"\newcommand\f{a} $$\f = b$$ \renewcommand{\f}{c} $$\f = b$$", "a=b c=b"),
        (r"\def\f#1#2{#2 - #1} $$\f ab = c$$", "b−a=c"),
        (r"\def\be{\begin{equation}} \def\ee{\end{equation}} \be a = b \ee", "a=b"),
        (r"\newenvironment{eq}{\[}{\]} \begin{eq} a = b \end{eq}", "a=b"),
        (r"\DeclareMathOperator*{\sg}{sign} $$\sg(a) = b$$", "sign(a)=b"),
        (r"\DeclarePairedDelimiter\abs{\lvert}{\rvert} $$\abs*{a} = b$$", "|a|=b"),
        (r"\let\old\epsilon \def\epsilon{2 \old} $$\epsilon = b$$", "2ε=b"),
        (r"\def\f{\f} $$\f = a$$ $$b = c$$", "unread b=c"),
        (r"\def\f(#1){#1} $$\f(a) = a$$", "a=a"),
        ("% \\def\\alpha{2} $$a = b$$\n$$2 \\alpha = c$$", "2α=c"),
        (r"\begin{verbatim} $$a = b$$ \end{verbatim} \verb|$| $$c = d$$", "c=d"),
        (r"\iffalse $$a = b$$ \fi $$c = d$$ \end{document} $$a = b$$", "c=d"),
    ],
)
def test_latex(text, expected):
    assert steps(text, "notes.tex") == expected.split()


@pytest.mark.parametrize(
    "text",
    [
        "\\def\\R{\\mathbb{R}}\n% Let $a \\in \\R$ and\n%   $b > 0$.\n$$a = b$$",
        "% Let $a > 0$\n% Let $b > 0$\n$$a = b$$",
        "% Let $a, b > 0$.\n% just a remark\n$$a = b$$",
        "\\begin{lemma}[Name]\\label{l} \\textbf{Let} $a > 0$ % why\nand $b>0$.$$a = b$$ \\end{lemma}",
        "\\section{A} Let $a, b > 0$. \\subsection*{B} $$a = b$$",
    ],
)
def test_latex_context(text):
    (step,) = read_text(text, "notes.tex").steps
    assert (len(step.statement.hypotheses) > 0, step.guesses) == (True, ())


@pytest.mark.parametrize("name", ["notes.md", "notes.tex"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_step_has_the_line_of_its_relation(tmp_path, name, newline):
    lines = [
        "\ufeffSüß — 数学",
        r"\def\eq{=}",
        "",
        r"\begin{align}",
        "2a",
        r"&= b \\ % c",
        "",
        r"&\eq",
        "c",
        r"\end{align}",
    ]
    (tmp_path / name).write_bytes(newline.join(lines).encode())
    assert [step.line for step in read_file(tmp_path / name).steps] == [6, 8]


def test_a_notebook_counts_lines_within_cells_and_keeps_context_across_them():
    cells = [
        {"cell_type": "markdown", "source": "Let $a > 0$."},
        {"cell_type": "code", "source": ["# $$a = 1$$"]},
        {"cell_type": "markdown", "source": ["So\n", "$$a = a$$"]},
    ]
    (step,) = read_text(json.dumps({"cells": cells}), "notes.ipynb").steps
    assert (step.place, step.guesses) == (("notes.ipynb", 2, 3), ())


def test_macros_and_steps_come_from_other_files(tmp_path):
    (tmp_path / "style.sty").write_text(r"\newcommand{\one}{1} $$0 = 1$$")
    (tmp_path / "extra.tex").write_text(r"\newcommand{\two}{2}")
    (tmp_path / "part.tex").write_text("\n$$\\one < \\two$$")
    (tmp_path / "main.tex").write_text(r"\usepackage[x]{amsmath, style} \input{part} \input part ")
    found = read_file(tmp_path / "main.tex", macros=[tmp_path / "extra.tex"]).steps
    assert [(step.place[:2], step.text) for step in found] == [
        ((str(tmp_path / "part.tex"), 2), r"\one < \two")
    ] * 2


def test_well_known_macros_need_no_definition_and_yield_to_the_authors():
    assert steps(r"\[ \abs{a} = a \]", "a.tex") == ["|a|=a"]
    assert steps(r"\providecommand{\N}{a} \[ 2\N = a \]", "a.tex") == ["2a=a"]
