"""A user's steps as a page, and results in Jupyter."""

import json
import re
from html import unescape

import pytest
import sympy

from proofs import Eq, theorem, verify
from proofs.reader.results import FileResult, Notice, StepResult
from proofs.report.derivation_page import derivation_page


def body(text, name="notes.md", *findings):
    steps = tuple(finding for finding in findings if isinstance(finding, StepResult))
    result = FileResult(name, steps, tuple(finding for finding in findings if finding not in steps))
    page = derivation_page([result], show=False, texts={name: text})
    assert "cannot be shown" not in page
    return re.sub(r'<div class="name">.*?</div>|<p class="finding">.*?</p>', "", page.partition("<main>")[2])


def words(markup):
    return " ".join(unescape(re.sub("<[^>]*>", "", markup)).split())


def signs(markup):
    return re.findall(r'<m[ion] class="(\w+)"[^>]*>([^<]*)', markup)


def test_without_its_file_the_page_still_has_every_finding(notes_page):
    assert "Its text cannot be shown: it cannot be opened" in notes_page
    assert "<h1>1 slip and 1 suspect in 5 steps</h1>" in notes_page
    in_order = ["premise", "definition", "conditional", "proved", "suspect", "refuted", "unread", "skipped"]
    assert re.findall(r'class="card (\w+)"', notes_page) == in_order
    assert re.search(r"with n = 1, .*left = ", notes_page)
    assert r"\sum_i x_i <mark>+</mark> n u" in notes_page


def test_suspects_repairs_and_what_a_step_rests_on_are_shown(notes_page, checked_notes):
    for markup in (notes_page, checked_notes._repr_html_()):
        for text in ("another sign", r"\sum_i x_i - n u", "u^2 + 2 u + 1", "resting on lines 1, 2"):
            assert text in words(markup)
        assert "provided that u ≠ 0" in markup
        assert "taken on trust" in markup


def test_a_repair_shows_what_it_changes(notes_page):
    assert r"\sum_i x_i <mark>-</mark> n u" in notes_page


def test_the_users_text_stays_text(notes_page, checked_notes):
    for markup in (notes_page, checked_notes._repr_html_()):
        assert not re.search("<img|<i>", markup)
        assert "&lt;img src" in markup
        assert "&lt;i&gt;notes" in markup


def test_results_render_in_jupyter(results):
    @theorem
    def doubling(p):
        x = p.real("x")
        return Eq(x + x, 2 * x)

    x = sympy.Symbol("x", real=True)
    assert re.search(r"refuted.*<msup>.*with x = ", verify(x**2 >= x)._repr_html_())
    assert re.search("doubling.*Then.*<math", doubling._repr_html_())
    assert all(f"<b>{result.verdict}: " in result._repr_html_() for result in results)


def test_each_step_is_marked_at_its_own_sign_and_a_slip_where_it_is_at_fault(paper_page):
    verdicts = [kind for kind, text in signs(paper_page) if text == "="]
    assert verdicts == ["refuted", "proved", "proved", "refuted", "proved", "refuted", "proved"]
    assert ("fault", "+") in signs(paper_page.partition("A lemma</h2>")[2])


def test_the_summary_leads_to_the_slips_in_the_order_of_the_page(paper_page):
    summary, _, document = paper_page.partition("</header>")
    targets = re.findall(r'<li><a href="#([^"]+)"', summary)
    places = [document.index(f'id="{target}"') for target in targets]
    assert len(places) == 3
    assert places == sorted(places)
    assert re.search(r"cut.ipynb was not checked.*chapter.tex, line 1", words(summary))
    assert "its JSON breaks on line 1" in document
    ids = re.findall(r' id="([^"]+)"', paper_page)
    assert len(ids) == len(set(ids))


def test_a_paper_keeps_its_title_theorems_numbers_and_footnotes(paper_page):
    text = words(paper_page.partition("<main>")[2])
    for shown in ("On ℓ2 & squares", "Lemma (Halves).", "(a−b)2=(a−b)(a−b) (1)", "(*)", "We used (1)."):
        assert shown in text.replace("∗", "*")
    assert "line 4 Both are real." in text
    assert "unknown-command" not in paper_page.partition("<main>")[2]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "# One\n## Two", r"<h2[^>]*>One</h2>\s*<h3[^>]*>Two"),
        ("a.md", "---\ntitle: 'My notes'\n---\nText", '<h2 class="title">My notes<'),
        ("a.md", "A **b:** *c* 2*3", '<span class="bold">b:</span> <span class="italic">c</span> 2[*]3'),
        ("a.md", "**a $x$ b** c", '</math></span><span class="bold"> b</span> c'),
        ("a.md", "3. c\n4. d\n\n- e", r'<ol class="" start="3">(<li>.*?</li>){2}</ol>\s*<ul'),
        ("a.md", "| a | b |\n|--|--|\n| | d |", r"<tr><td></td><td><div[^>]*> ?d"),
        ("a.md", "Use `a<b`:\n\n```py\nif x:\n  y\n```", '"code">a&lt;b<.*<pre[^>]*>if x:\n  y</pre>'),
        ("a.md", "![a cat](cat.png) [@bishop]", '"picture">a cat<.*"citation">bishop<'),
        ("a.md", "Text[^n]\n\n[^n]: A note.", "Footnotes.*n. A note."),
        ("a.qmd", "::: {#lem-a}\n## Named\nBody.\n:::", r"Lemma \(Named\).</b> Body"),
        ("a.tex", r"``a''---{\bf b} \verb|c--|", '“a”—<span class="bold"> b</span> <span class="code">c--<'),
        ("a.tex", r"\begin{tabular}{cc} a & \\ & d \end{tabular}", r"</tr>\s*<tr><td></td><td><div[^>]*> ?d"),
        ("a.tex", r"\begin{description}\item[Bias] is bad\end{description}", '"title">Bias</b> +is bad'),
        ("a.tex", r"\[ a \label{e} \] By (\ref{e}).", r'By \(<a href="[^"]*">1</a>\)'),
        ("a.tex", r"\begin{frame}{Slide} Text \end{frame}", r"<h2[^>]*>Slide</h2>"),
    ],
)
def test_prose_keeps_its_shape(name, text, expected):
    assert re.search(expected, body(text, name), re.DOTALL)


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"\text{if $x^2 > 0$, 5\% {more}}", "if x2>0, 5% more"),
        (r"a := b \not= c \mid\mid d", "a≔b≠c‖d"),
        (r"\operatorname*{arg\,max}_x \textcolor{red}{y} \Big\{ z \Big\}", "argmaxxy{z}"),
        (r"\left\{ \begin{aligned} a &< b \\[1ex] c &> d \end{aligned} \right.", "{a<bc>d"),
        (r"\mine{x}", r"\minex"),
        (r"\frac{a}", r"\frac{a}"),
        (r"\begin{CD} A @>>> B \end{CD}", r"\begin{CD} A @>>> B \end{CD}"),
    ],
)
def test_maths_is_typeset_or_else_shown_as_its_source(latex, shown):
    assert words(body(f"$${latex}$$")) == shown


def test_a_notebook_has_its_code_between_its_prose_and_its_steps_in_their_cells():
    cells = [("markdown", "$$a = b$$"), ("code", "fit(x)"), ("markdown", "$$c = d$$"), ("code", "plot()")]
    text = json.dumps({"cells": [{"cell_type": kind, "source": [source]} for kind, source in cells]})
    markup = body(text, "a.ipynb", StepResult("a.ipynb", 1, 3, "c = d", "proved", column=5))
    assert re.match(
        r"a=b code in cell 2, 1 linefit\(x\) c=d proved .*cell 3, line 1.*plot\(\)$", words(markup)
    )
    assert signs(markup) == [("proved", "=")]


def test_a_finding_with_no_formula_goes_with_its_paragraph_and_comments_stay_hidden():
    remark = Notice("notes.md", 3, None, "remark", "", "look here", 4)
    text = words(body("First <!-- private $x$ -->\n\nSecond one\n\nThird", "notes.md", remark))
    assert re.fullmatch("First Second one remark.*look here Third", text)


@pytest.mark.parametrize("name", ["a.md", "a.tex", "a.ipynb"])
def test_nothing_in_a_document_becomes_markup_or_a_verdict(name):
    text = (
        "# &lt;iframe&gt; [x](javascript:go) <img src=x onerror=go alt='\"><u>'> \u202e\n\n"
        r"$$\text{</math><script>} \class{proved}{=} \href{javascript:go}{x} \tag{<script>}$$ `<script>`"
    )
    if name == "a.ipynb":
        text = json.dumps(
            {"cells": [{"cell_type": k, "source": text + "\ud800"} for k in ("markdown", "code")]}
        )
    markup = body(text, name)
    assert "&lt;script&gt;" in markup.encode().decode()
    assert not re.search('<(script|img|iframe|u)\\b|href="[^#]|class="proved|\u202e', markup)
