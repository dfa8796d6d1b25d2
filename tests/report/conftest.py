"""A key made from a part of the catalogue, with every figure, and a page of a user's steps."""

import pickle

import pytest

from proofs.catalogue.checking import check_entries
from proofs.catalogue.registry import select
from proofs.check.documents import check_file
from proofs.reader.results import (
    ContextEntry,
    Counterexample,
    Excerpt,
    FileResult,
    Notice,
    StepResult,
    Suspect,
    Written,
)
from proofs.report.derivation_page import derivation_page
from proofs.report.figures import exhibits
from proofs.report.key import key_page

MARKUP = "<img src=x onerror=alert(1)>"
PAPER = {
    "macros.sty": r"\newcommand{\sq}[1]{\left(#1\right)^2} \newcommand{\chain}{a + a = 2a = 3a}",
    "paper.tex": r"""\documentclass{article} \newtheorem{lem}{Lemma} \title{On $\ell_2$ \& squares}
\begin{document}
\section{Squares}
Let $a, b \in \mathbb{R}$.\footnote{Both are \emph{real}.}
\input{chapter}
\section{A lemma}
\begin{lem}[Halves] \[ \frac{a}{2} + \frac{a}{2} = a \] \end{lem}
\begin{align}
\sq{a-b} &= (a-b)(a-b) \label{product} \\[2pt]
  &= a^2 + 2ab + b^2 \tag{$\ast$}
\end{align}
We used \eqref{product}.
\[ \chain \]
\end{document}
""",
    "chapter.tex": r"\begin{enumerate} \item Hence $a (a + 1) = a^2 + 1$. \end{enumerate}",
    "table.md": "Let $x \\in \\mathbb{R}$.\n\n| a | b |\n|--|--|\n| | Hence $x + x = 2x$ |\n\n"
    + "$\\sqrt{"
    + " + ".join("abcdefghijklmnopqrstuvw")
    + "}$\n\n"
    + "$$\\frac{"
    + " + ".join("abcdefghijklmnopqrstuvw")
    + "}{2}$$\n\n```\n"
    + "code " * 60
    + "\n```\n",
    "cut.ipynb": "{",
}


@pytest.fixture(scope="session")
def results():
    return list(check_entries(select(["adaboost.half-error", "hw-2.6", "exam-2.2", "exam-1.4"])))


@pytest.fixture(scope="session")
def shown():
    return exhibits()


@pytest.fixture(scope="session")
def key(results, shown):
    return key_page(results, shown)


@pytest.fixture(scope="session")
def checked_notes():
    """One finding of each kind, with markup wherever the author's text can stand."""
    file = "<i>notes</i>.md"

    def step(line, text, verdict, **rest):
        return StepResult(file, line, None, text, verdict, **rest)

    steps = (
        step(
            3,
            r"\frac{u}{u} = 1",
            "conditional",
            reading=Written("u/u = 1", r"\frac{u}{u} = 1"),
            conditions=(Written("u ≠ 0", r"u \ne 0"),),
            guesses=("u is a real number",),
            rests_on=(1, 2),
        ),
        step(4, "u + u = 2 u", "proved", reading=Written("u + u = 2 u", "u + u = 2 u")),
        step(
            5,
            r"\sum_i (x_i - u) = \sum_i x_i + n u",
            "unknown",
            reading=Written("∑ᵢ (xᵢ − u) = ∑ᵢ xᵢ + n u", r"\sum_i (x_i - u) = \sum_i x_i + n u"),
            counterexample=Counterexample({"n": "1", "u": "1", "x_1": "0"}, "", "-1", "1"),
            suspect=Suspect("it holds with another sign", r"\sum_i (x_i - u) = \sum_i x_i - n u"),
            excerpt=Excerpt(5, rf"  &= \sum_i x_i + n u % {MARKUP}", 17, 18),
            column=4,
        ),
        step(
            6,
            r"(u + 1)^2 = u^2 + u + 1",
            "refuted",
            reading=Written("(u + 1)² = u² + u + 1", "(u + 1)^2 = u^2 + u + 1"),
            counterexample=Counterexample({"u": "1"}, "", "4", "3"),
            repair=rf"(u + 1)^2 = u^2 + 2 u + 1 \text{{{MARKUP}}}",
            excerpt=Excerpt(6, "$$(u + 1)^2 = u^2 + u + 1$$", 21, 22),
        ),
        step(7, rf"\text{{{MARKUP}}} \ge 0", "unread", reason="it has words in it"),
    )
    context = (
        ContextEntry(file, 1, None, 3, "premise", f"y = a u {MARKUP}", "y = a u", True, True),
        ContextEntry(file, 2, None, 5, "definition", "v := 2 u", "v = 2 u"),
    )
    return FileResult(file, steps, (Notice(file, 8, None, "skipped"),), context=context)


@pytest.fixture(scope="session")
def notes_page(checked_notes):
    """The findings alone, as the file is not there."""
    return derivation_page([checked_notes], show=True)


@pytest.fixture(scope="session")
def paper_page(tmp_path_factory):
    """A paper with a macro file and a chapter, a Markdown file, and a file that cannot be read."""
    folder = tmp_path_factory.mktemp("paper")
    for name, text in PAPER.items():
        (folder / name).write_text(text, encoding="utf-8")
    macros = [folder / "macros.sty"]
    results = [check_file(folder / name, macros=macros) for name in ("paper.tex", "table.md", "cut.ipynb")]
    return derivation_page(pickle.loads(pickle.dumps(results)), show=False, macros=macros)
