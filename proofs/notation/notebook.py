"""How terms, arrays, statements and theorems show themselves at the prompt and in Jupyter."""

from collections.abc import Iterable

from markupsafe import Markup

from proofs.kernel.terms import Term
from proofs.kernel.theorem import Theorem
from proofs.notation.arrays import Array, Row
from proofs.notation.mathml import mathml
from proofs.notation.printing import to_latex
from proofs.notation.sentences import Sentence, sentences
from proofs.notation.statement import Statement


def _displayed(lines: Iterable[Sentence]) -> str:
    """Lines that each start with a few words, as LaTeX for `_repr_latex_`."""
    rows = r" \\ ".join(rf"\text{{{words}}} & \displaystyle {maths}" for words, maths in lines)
    return rf"$$\begin{{array}}{{ll}} {rows} \end{{array}}$$"


def as_html(heading: str, rows: Iterable[Sentence] = (), remarks: Iterable[str] = ()) -> str:
    """For `_repr_html_`: plain text, around rows that each hold some words and a formula."""
    row = Markup('<tr><td style="color: grey">{}</td><td style="text-align: left">{}</td></tr>')
    table = Markup().join(row.format(words, mathml(latex)) for words, latex in rows)
    below = Markup().join(Markup("<div>{}</div>").format(remark) for remark in remarks)
    # These classes keep MathJax off a dollar sign in the text.
    frame = Markup('<div class="tex2jax_ignore mathjax_ignore"><b>{}</b><table>{}</table>{}</div>')
    return str(frame.format(heading, table, below))


def typeset(shown: Term | Array | Row | Statement | Theorem) -> str:
    """For `_repr_latex_`."""
    if isinstance(shown, Statement):
        return _displayed(sentences(shown))
    if isinstance(shown, Theorem):
        assumed = [("Assume", to_latex(hypothesis)) for hypothesis in shown.hypotheses]
        return _displayed([*assumed, ("", rf"\vdash {to_latex(shown.conclusion)}")])
    return rf"$\displaystyle {to_latex(shown)}$"
